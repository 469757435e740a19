/* A report shows what tells its author something, and that once. */
#include "support/judging.h"

#include <string.h>

static const char *saved_report(const char *name, const char *source)
{
    return run(source,
               IN_SCRATCH "cat >in/%s; rank --save kept in >out 2>&1; cat "
                          "kept/in/*/report.txt",
               name)
        ->out;
}

static int count(const char *text, const char *part)
{
    int found = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part))
        found++;
    return found;
}

TEST(a_traceback_is_shown_once)
{
    need_language("Python");
    need_language("Python 2");
    need_language("JavaScript");
    const char *report = saved_report("a.py", "def f(s):return s\n1/0");
    assert_int_equal(count(report, "Traceback"), 1);
    assert_int_equal(count(report, "  as Python 2"), 1);
    assert_int_equal(count(saved_report("a.js", "null.x"), "TypeError"), 1);
}

TEST(a_way_that_plainly_does_not_apply_is_left_out)
{
    need_language("Python");
    need_language("Python 2");
    assert_int_equal(
        count(saved_report("a.py", "print(*[],end='');1/0"), "Python 2"), 0);
    assert_int_equal(count(saved_report("a.py", "print 2"), "SyntaxError"), 0);
}

TEST(another_way_that_printed_is_shown_in_full)
{
    need_language("bash");
    const char *report = saved_report("a.sh", "echo {3,4}");
    assert_contains(report, "\nRun as sh, it fails grid 1: ");
    assert_contains(report, "  stdout: \"{3,4}\\n\"\n");
    assert_contains(report, "--way sh in/a.sh\n");
}

TEST(a_shell_script_is_reported_in_the_shell_that_it_was_meant_for)
{
    need_language("bash");
    const char *cases[][2] = {{"a=(1 2)", "a.sh\tbash\twrong\n"},
                              {"a=(1 2);oops", "a.sh\tbash\tcrash\n"},
                              {"[[ 1 ]];echo 2", "a.sh\tbash\twrong\n"},
                              {"echo {3,4}", "a.sh\tbash\twrong\n"},
                              {"echo 2", "a.sh\tsh\twrong\n"},
                              {"oops", "a.sh\tsh\tcrash\n"},
                              {"echo '1\\c'", "a.sh\tsh\twrong\n"}};
    if (run("", "sh -c 'a=(1)' 2>&1")->status == 0)
        skip(); /* this sh is bash */
    for (int i = 0; i < COUNT(cases); i++)
        assert_prints(run(cases[i][0], IN_SCRATCH "cat >a.sh; verdicts a.sh"),
                      0, cases[i][1]);
}

TEST(the_leaders_uncounted_text_stands_under_the_table)
{
    const char *script =
        IN_SCRATCH ": >in/a.sh; cat >in/a.sh.header; echo unscramble >in/b.sh; "
                   "echo '#b' >in/b.sh.footer; rank %s in 2>&1 | grep leads";
    assert_prints(run("unscramble\n", script, ""), 0,
                  "a.sh leads with uncounted text: header \"unscramble\\n\"\n");
    assert_prints(
        run("unscramble #*", script, "--markdown"), 0,
        "a.sh leads with uncounted text: header \"unscramble \\#\\*\"\n");
    assert_prints(run("echo 2", script, "--tsv"), 0,
                  "b.sh leads with uncounted text: footer \"#b\\n\"\n");
}

TEST(a_long_flag_is_cut_and_counted)
{
    const char *out =
        run("", IN_SCRATCH "echo unscramble >a.sh; printf '#!env A=%%0900d sh "
                           "-e\\n' 0 >a.sh.header; rank a.sh")
            ->out;
    assert_contains(out, "000... (+906) ");
    assert_contains(out, "000\"...\n");
    assert_in_range(strcspn(out, "\n"), 0, 140);
}
