/*
 * A failure's report shows its cause, and the machine's faults are no verdict.
 */
#include "support/judging.h"

#include <string.h>

/* ==== The error is in the excerpt ========================================= */

static void assert_error_shows(const char *entry, const char *error)
{
    const struct result *result = run(
        "", IN_SCRATCH "take errors/%s; RUST_BACKTRACE=1 rank --timeout 60 in",
        entry);
    assert_int_equal(result->status, 1);
    assert_contains(result->out, error);
    assert_null(strchr(result->out, '\t'));
    assert_in_range(strlen(result->out), 1, 8000);
}

#define ERROR_TEST(name, language, entry, error)                               \
    TEST(the_error_shows_in_##name)                                            \
    {                                                                          \
        need_language(language);                                               \
        assert_error_shows(entry, error);                                      \
    }

ERROR_TEST(cpp, "C++", "a.cpp", "error: ")
ERROR_TEST(go, "Go", "a.go", "integer divide by zero")
ERROR_TEST(java, "Java", "a.java", "ArithmeticException: / by zero")
ERROR_TEST(java_with_no_main, "Java", "no-main.java", "has a method main")
ERROR_TEST(javascript, "JavaScript", "a.js", "nosuch is not defined")
ERROR_TEST(lua, "Lua", "a.lua", "attempt to call")
ERROR_TEST(perl, "Perl", "a.pl", "out of luck at")
ERROR_TEST(php, "PHP", "a.php", "Call to undefined function nosuch")
ERROR_TEST(python, "Python", "a.py", "ZeroDivisionError")
ERROR_TEST(ruby, "Ruby", "a.rb", "undefined local variable")
ERROR_TEST(rust, "Rust", "a.rs", "index out of bounds")

TEST(the_error_shows_in_c_and_sh)
{
    assert_error_shows("a.c", "error: expected");
    assert_error_shows("a.sh", "not found\n");
}

static const char *excerpt_of(const char *stderr_text)
{
    return run(stderr_text,
               IN_SCRATCH "cat >said; echo 'cat \"$HERE/said\" >&2' >a.sh; "
                          "rank a.sh | sed -n 's/^    //p'")
        ->out;
}

TEST(a_long_line_keeps_its_ends_and_its_characters_whole)
{
    char line[1000] = "\ta";
    char *end = line + strlen(line);
    for (int i = 0; i < 400; i++)
        end = stpcpy(end, "é");
    stpcpy(end, "z\r\n\n\033\n");
    const char *excerpt = excerpt_of(line);
    assert_contains(excerpt, " aéé");
    assert_contains(excerpt, "é ... é");
    assert_contains(excerpt, "ééz\n?\n");
    assert_in_range(strlen(excerpt), 200, 260);
}

TEST(both_ends_of_a_huge_stderr_are_shown_and_saved)
{
    const struct result *result =
        run("echo first >&2; yes 'a\nb' | head -n 2000000 >&2; echo last >&2",
            IN_SCRATCH "cat >a.sh; rank --save kept a.sh; "
                       "sed -n '1p; $p' kept/a.sh/stderr >&2");
    assert_contains(result->out, "  stderr:\n    first\n    a\n");
    assert_contains(result->out, "    a\n    ...\n    b\n");
    assert_contains(result->out, "    b\n    last\n  repeat: ");
    assert_contains(result->err, "first\nlast\n");
}

/* ==== The grid, and the command that repeats it =========================== */

TEST(the_grid_shown_is_the_shallowest_that_fails)
{
    assert_prints(run("", IN_SCRATCH "take wrong/eight-for-nine.sh; " JUDGE
                                     "rank in | tail -n 9 | unscramble"),
                  0, "9");
}

TEST(an_entry_that_takes_a_look_alike_for_the_target_fails)
{
    assert_contains(
        run("", IN_SCRATCH "take wrong/neighbours.sh; " JUDGE
                           "rank --way sh --count 0 in")
            ->out,
        "(unsolvable: the target with every digit shifted by 1, after");
}

TEST(the_repeat_command_keeps_the_compiler_and_the_options)
{
    const char *cases[][3] = {
        {"export CC='cc -DM=\\\"1\\\"'; take wrong/macro.c", "", "wrong"},
        {"take staged/hangs.sh", "--timeout 0.00001", "timeout"},
        {"echo 'unscramble; echo' >in/a.sh", "--strict", "format"},
        {"take staged/takes-40-mb.sh", "--memory 20", "crash"},
        {"echo 'PRINTF 1' >in/a.x",
         "--build 'x=tr A-Z a-z <\"$1\" >\"$2\"' --language '*/a.x=sh -n "
         "\"$1\"'",
         "wrong"}};
    for (int i = 0; i < COUNT(cases); i++) {
        const struct result *result =
            run("",
                IN_SCRATCH
                "(%s; verdicts %s in) | cut -f 3 >first; echo note >rank; "
                "repeat | awk 'NR == 2 { print $6 }' | cmp - first && "
                "tr -d '\\n' <first",
                cases[i][0], cases[i][1]);
        assert_prints(result, 0, cases[i][2]);
    }
}

TEST(the_repeat_command_keeps_the_way)
{
    need_language("Python");
    const struct result *result =
        run("", IN_SCRATCH "take wrong/loud.py; verdicts in >first; repeat");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "the grid is unsolvable, so there must be no");
}

TEST(the_authors_report_shows_every_way_that_was_tried)
{
    need_language("bash");
    const char *report =
        run("", IN_SCRATCH "take staged/needs-module-in-bash.sh; "
                           "verdicts --save kept in; cat kept/in/*/report.txt")
            ->out;
    assert_contains(report, "    needs bash\n");
    assert_contains(report,
                    "\nRun as bash, it fails grid 1: it printed nothing, "
                    "and ended with status 3\n");
    assert_contains(report, "--way bash in/");
}

/* ==== Whose fault ========================================================= */

TEST(a_failure_that_does_not_recur_stands_and_is_called_so)
{
    const struct result *result =
        run("", IN_SCRATCH "take staged/fails-once.sh; rank --jobs 1 in");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "did not recur");
    assert_contains(result->out, "try --jobs 1");
    result = run("", IN_SCRATCH "take staged/logs-and-fails.sh; rank in");
    assert_int_equal(result->status, 1);
    assert_null(strstr(result->out, "recur"));
}

TEST(the_other_grids_are_still_judged_after_a_time_out_is_forgiven)
{
    assert_contains(run("",
                        IN_SCRATCH "take staged/hangs-once-and-is-wrong.sh; "
                                   "rank --jobs 1 --timeout 1 in")
                        ->out,
                    " fails grid 4: the grid is unsolvable");
}

TEST(a_time_out_counts_only_if_it_recurs)
{
    const char *commands[] = {"rank --jobs 1 in", "rank --jobs 2 in",
                              "judge grids 'sh in/hangs-once.sh'"};
    for (int i = 0; i < COUNT(commands); i++) {
        const struct result *result =
            run("", IN_SCRATCH "take staged/hangs-once.sh; %s --timeout 1",
                commands[i]);
        assert_int_equal(result->status, 0);
        assert_contains(result->out, " 1.00 ");
    }
}

/*
 * The judge stays suspended until another has timed out under the same limit.
 */
TEST(a_run_is_not_charged_while_the_judge_is_suspended)
{
    assert_prints(run("", IN_SCRATCH
                      "take staged/waits.sh; head -n 9 grids >one; " JUDGE
                      "rank --grids one --timeout 1 in >out & await log; "
                      "kill -STOP $!; " JUDGE
                      "--grids one --timeout 1 one 'sleep 200' >other; "
                      "kill -CONT $!; : >go; wait $!; echo $?; cat log"),
                  0, "0\nwaits\n");
}

TEST(a_missing_tool_is_the_judges_trouble_and_no_verdict)
{
    const struct result *result =
        run("", IN_SCRATCH
            "echo unscramble | tee in/a.sh in/b.c in/c.x >in/d.y; "
            "CC=no-cc rank --tsv --language 'x=no-x \"$1\"' "
            "--build 'y=no-y \"$1\"' in >out; echo $?; cut -f 2 out");
    assert_string_equal(result->out, "2\nentry\na.sh\n");
    assert_contains(result->err, "in/b.c: not judged: the compiler");
    assert_contains(result->err, "no-cc");
    assert_contains(result->err, "no-x");
    assert_contains(result->err, "no-y");
}

TEST(a_compiler_that_can_build_nothing_is_trouble_too)
{
    const struct result *result = run(
        "", IN_SCRATCH "take right/c/old.c; CC='cc -lno-such-library' rank in");
    assert_int_equal(result->status, 2);
    assert_contains(result->err, "in/old.c: not judged");
}

TEST(a_runtime_that_cannot_start_under_the_memory_limit_is_trouble)
{
    const char *script =
        IN_SCRATCH "stand_in needs-40-mb lua; echo x >in/a.lua; "
                   "rank --memory %d in";
    const struct result *result = run("", script, 20);
    assert_int_equal(result->status, 2);
    assert_contains(result->err, "in/a.lua: not judged: Lua cannot start under "
                                 "--memory 20: no room to start\n");
    assert_int_equal(run("", script, 80)->status, 1);
}

TEST(a_memory_limit_that_the_system_refuses_is_trouble)
{
    need_plain_build();
    assert_trouble(run("",
                       IN_SCRATCH "take staged/logs.sh; ulimit -d 200000; "
                                  "unprivileged " JUDGE "rank --memory 900 in"),
                   "--memory 900 cannot be used on this system: ");
}
