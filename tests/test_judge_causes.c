/*
 * A failure's report shows its cause, and the machine's faults are no verdict.
 */
#include "support/judging.h"

#include <stdio.h>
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
    for (int i = 0; i < COUNT(cases); i++)
        assert_prints(run(cases[i][0], SCRIPT "repeat-verdict.sh \"$(cat)\" %s",
                          cases[i][1]),
                      0, cases[i][2]);
}

TEST(the_repeat_command_keeps_the_way)
{
    need_language("Python");
    const struct result *result =
        run("", IN_SCRATCH "take wrong/loud.py; verdicts in >first; repeat");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "the grid is unsolvable, so there must be no");
}

/* ==== What to do ========================================================== */

static const char *report_on(const char *name, const char *source)
{
    const struct result *result =
        run(source, IN_SCRATCH "cat >%s; rank %s", name, name);
    assert_int_equal(result->status, 1);
    return result->out;
}

TEST(a_report_names_the_function_that_was_called)
{
    need_language("JavaScript");
    need_language("Python");
    need_language("Ruby");
    const char *cases[][3] = {
        {"a.js", "f=s=>1;zebra=s=>2", "  called: zebra\n"},
        {"a.js", "s=>2", "  called: the last expression\n"},
        {"a.js", "x=1", "; called: no function\n"},
        {"a.py3", "def zebra(s):return 2", "  called: zebra\n"},
        {"a.py3", "f=g=lambda s:2\nf", "  called: f\n"},
        {"a.py3", "\nlambda s:2\ng=len", "  called: the lambda on line 2\n"},
        {"a.py3", "x=1", "; called: no function\n"},
        {"a.rb", "def zebra(s)2 end", "  called: zebra\n"},
        {"a.rb", "zebra=->s{2}", "  called: zebra\n"},
        {"a.rb", "x=1", "; called: no function\n"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_contains(report_on(cases[i][0], cases[i][1]), cases[i][2]);
}

TEST(a_function_that_takes_something_else_is_told_of_footers)
{
    assert_contains(report_on("a.c", "f(char*s,char*m){}"),
                    "A function gets the grid's text alone. For any other "
                    "call, write a.c.footer.\n");
}

TEST(other_failures_are_not_told_of_footers)
{
    need_language("Perl");
    need_language("Python");
    const char *cases[][2] = {
        {"a.c", "main(){oops}"}, {"a.c", "main(){}"},
        {"a.pl", "print 2"},     {"a.pl", "print<>=~/^9/"},
        {"a.pl", "die"},         {"a.pl", "$x=1"},
        {"a.py3", "x=1"},        {"a.c", "f(char*s){oops;}"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_null(strstr(report_on(cases[i][0], cases[i][1]), "footer"));
}

TEST(each_other_way_has_one_line_with_its_error)
{
    need_language("bash");
    const char *cases[][2] = {
        {"printf 'one\\ntwo\\n'", "two"},
        {"printf 'one\\nKeyError: 1\\ntwo\\n'", "KeyError: 1"},
        {"printf ' at error:\\nno x (NameError)\\ntwo\\n'",
         "no x (NameError)"}};
    for (int i = 0; i < COUNT(cases); i++) {
        char source[100];
        char line[200];
        snprintf(source, sizeof source,
                 "[ \"$BASH\" ] && exit 4; %s >&2; exit 3", cases[i][0]);
        snprintf(line, sizeof line,
                 "\n  as sh, it fails grid 1: it printed nothing, and ended "
                 "with status 3; stderr: %s\n",
                 cases[i][1]);
        assert_contains(report_on("a.sh", source), line);
    }
}

/* ==== Whose fault ========================================================= */

TEST(a_failure_that_does_not_recur_stands_and_is_called_so)
{
    const struct result *result =
        run("", IN_SCRATCH "take staged/fails-once.sh; rank --jobs 2 in");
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
    const char *commands[] = {"rank --jobs 1 in", "rank --jobs 2 in"};
    for (int i = 0; i < COUNT(commands); i++) {
        const struct result *result =
            run("", IN_SCRATCH "take staged/hangs-once.sh; %s --timeout 1",
                commands[i]);
        assert_int_equal(result->status, 0);
        assert_contains(result->out, " 1.00 ");
    }
}

/* A run that went on meanwhile would have had more than its time. */
TEST(a_run_is_started_again_after_the_judge_was_suspended)
{
    assert_prints(run("", SCRIPT "suspend-judge.sh STOP"), 1, "S\n0\n2\n");
}

TEST(a_missing_tool_is_the_judges_trouble_and_no_verdict)
{
    const struct result *result = run("", SCRIPT "missing-tools.sh");
    assert_string_equal(result->out, "2\nentry\na.sh\n");
    assert_contains(result->err, "in/b.c: not judged: the compiler");
    assert_contains(result->err, "no-cc");
    assert_contains(result->err, "no-x");
    assert_contains(result->err, "no-y");
}

TEST(a_missing_interpreter_on_the_first_line_of_a_clear_entry_is_trouble)
{
    const char *makes[] = {"cat >in/z.sh", ": >in/z; cat >in/z.header"};
    for (int i = 0; i < COUNT(makes); i++) {
        const struct result *result =
            run("#!/bin/no-sh\n", IN_SCRATCH "take staged/logs.sh; %s; rank in",
                makes[i]);
        assert_int_equal(result->status, 2);
        assert_contains(result->out, "1  logs.sh ");
        assert_contains(result->err, ": not judged: its #! line needs no-sh,");
    }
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
                                 "--memory 20: ");
    assert_int_equal(run("", script, 80)->status, 1);
}

TEST(a_memory_limit_that_the_system_refuses_is_trouble)
{
    need_plain_build();
    assert_trouble(run("",
                       IN_SCRATCH "take staged/logs.sh; ulimit -d 200000; "
                                  "unprivileged_judge rank --memory 900 in"),
                   "--memory 900 cannot be used on this system: ");
}

TEST(a_full_disk_is_the_judges_trouble_and_no_verdict)
{
    assert_trouble(run("", IN_SCRATCH
                       "{ echo unscramble; yes '#' | head -n 9000; } >a.sh; "
                       "trap '' XFSZ; ulimit -f 4; rank a.sh"),
                   "File too large");
}

/* ==== Sources that cannot be parsed ======================================= */

/* Silence is right for these grids, and an error is silent. */
#define UNPARSED_TEST(name, language, entry, source)                           \
    TEST(a_source_that_cannot_be_parsed_fails_in_##name)                       \
    {                                                                          \
        need_language(language);                                               \
        assert_prints(run(source, IN_SCRATCH                                   \
                          "cat >" entry "; tail -n 9 grids | "                 \
                          "verdicts --grids - " entry " | cut -f 3"),          \
                      0, "build\n");                                           \
    }

UNPARSED_TEST(awk, "awk", "a.awk", "{(")
UNPARSED_TEST(javascript, "JavaScript", "a.js", "f=s=>(")
UNPARSED_TEST(lua, "Lua", "a.lua", "x=(")
UNPARSED_TEST(perl, "Perl", "a.pl", "sub f{(")
UNPARSED_TEST(php, "PHP", "a.php", "<?php f(")
UNPARSED_TEST(python, "Python", "a.py", "f=lambda s:(")
UNPARSED_TEST(ruby, "Ruby", "a.rb", "->s{(")

TEST(a_shell_runs_what_it_has_read_before_an_error)
{
    assert_int_equal(try_script("", "unscramble\n)(")->status, 0);
}

TEST(the_way_that_got_furthest_has_the_error_that_its_author_needs)
{
    need_language("Python");
    need_language("Python 2");
    const char *cases[][2] = {
        {"f=lambda s:M if 1else 0", "  way: Python function;"},
        {"print M", "  way: Python 2;"}};
    for (int i = 0; i < COUNT(cases); i++) {
        const char *report = report_on("a.py", cases[i][0]);
        assert_contains(report, cases[i][1]);
        assert_contains(report, "\n    NameError: ");
    }
}
