/*
 * How rank chooses what runs an entry: its ways, its #! line and the options.
 */
#include "support/judging.h"

#include <stdio.h>

/* ==== Ways ================================================================ */

TEST(the_way_reported_is_the_one_that_got_furthest)
{
    need_language("Python");
    need_language("JavaScript");
    const struct result *result = run(
        "", IN_SCRATCH "take wrong/function.py wrong/idle.py wrong/false.py "
                       "wrong/gives-up.py wrong/raises.js; "
                       "verdicts in; cat err >&2");
    assert_string_equal(result->out, "false.py\tPython function\twrong\n"
                                     "function.py\tPython function\twrong\n"
                                     "gives-up.py\tPython\twrong\n"
                                     "idle.py\tPython\twrong\n"
                                     "raises.js\tJavaScript function\tcrash\n");
    assert_contains(result->err, "in/false.py fails grid 4: ");
    assert_contains(result->err, "  way: JavaScript function; it also fails as "
                                 "JavaScript, JavaScript shell, ");
}

TEST(a_way_that_builds_is_reported_before_one_that_does_not)
{
    need_language("C++");
    assert_prints(run("", IN_SCRATCH "take wrong/silent.C; verdicts in"), 0,
                  "silent.C\tC++\twrong\n");
}

TEST(a_way_that_times_out_is_reported_before_a_silent_one)
{
    need_language("Python");
    assert_prints(
        run("", IN_SCRATCH "take wrong/endless.py; verdicts --timeout 3 in"), 0,
        "endless.py\tPython function\ttimeout\n");
}

/* Two runs in sh, then four in bash. */
TEST(finding_the_way_costs_two_runs_and_adds_no_moves)
{
    need_language("bash");
    assert_prints(
        run("", IN_SCRATCH
            "take staged/logs-in-bash.sh; rank --jobs 1 --tsv in 2>err | "
            "tail -n 1 | cut -f 3,7; wc -l <log"),
        0, "bash\t1.00\n6\n");
}

TEST(a_chance_failure_earns_no_other_way)
{
    assert_prints(run("", IN_SCRATCH "take staged/fails-once.sh; "
                                     "verdicts --jobs 1 in; wc -l <log"),
                  0, "fails-once.sh\tsh\twrong\n2\n");
}

TEST(a_time_out_rules_out_the_ways_of_its_own_interpreter_alone)
{
    need_language("bash");
    assert_prints(run("", IN_SCRATCH
                      "take staged/loops-in-sh.sh; verdicts --timeout 1 in"),
                  0, "loops-in-sh.sh\tbash\tok\n");
    assert_prints(run("", IN_SCRATCH
                      "stand_in hangs ruby; echo x >in/a.rb; verdicts "
                      "--jobs 1 --timeout 1 in; wc -l <log"),
                  0, "a.rb\tRuby\ttimeout\n2\n");
}

/* On the unsolvable grid alone, the missing way's silence would be right. */
TEST(a_later_way_that_is_not_installed_is_left_out)
{
    const struct result *result =
        run("", IN_SCRATCH "stand_in not-installed bash; echo 'echo 1' >a.sh; "
                           "tail -n 9 grids | rank --grids - a.sh");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "  way: sh; bash is not installed\n");
}

TEST(a_first_way_that_is_not_installed_is_trouble)
{
    const struct result *result =
        run("", IN_SCRATCH "stand_in not-installed bash; take staged/logs.sh; "
                           "tail -n 9 grids | rank --grids - --way bash in");
    assert_int_equal(result->status, 2);
    assert_contains(result->err, "interpreter for bash is missing");
}

TEST(the_way_option_binds_only_entries_that_have_that_way)
{
    need_language("bash");
    assert_prints(
        run("", IN_SCRATCH
            "take staged/logs.sh staged/logs-in-bash.sh right/c/old.c; "
            "verdicts --way sh in; verdicts --way BASH in"),
        0,
        "logs-in-bash.sh\tsh\tcrash\nlogs.sh\tsh\tok\nold.c\tC\tok\n"
        "logs-in-bash.sh\tbash\tok\nlogs.sh\tbash\tok\nold.c\tC\tok\n");
    assert_trouble(run("", IN_SCRATCH "take staged/logs.sh; rank --way bsh in"),
                   "--way takes a name");
}

/* ==== #! lines ============================================================ */

/* The first line on stderr is the stand-in's, so it shows the first way. */
TEST(the_interpreter_comes_from_the_first_line_or_else_the_extension)
{
    const char *cases[][4] = {
        {"a.py", "x", "Python", "python3 entry.py"},
        {"A.PL", "x", "Perl", "perl entry.pl"},
        {"a.awk", "x", "awk", "awk -f entry.awk"},
        {"a.bash", "x", "bash", "bash entry.bash"},
        {"a.sh", "#!/no/bash -f\r\n", "bash", "bash -f entry.bash"},
        {"a.sh", "\xEF\xBB\xBF#!bash\n", "bash", "bash entry.bash"},
        {"a", "#!/usr/bin/env python\n", "Python", "python3 entry.py"},
        {"a.py", "#! /no/python2 -u # why\n", "Python 2",
         "python2 -u entry.py2"},
        {"a.txt", "#!/usr/bin/env -S awk -f", "awk", "awk -f entry.awk"},
        {"a", "#!/usr/bin/env -S awk -F '' -f", "awk", "awk -F  -f entry.awk"},
        {"a.pl", "#!perl -p -wT", "Perl", "perl -wT entry.pl"},
        {"a.pl", "#!perl -M5.010 -p", "Perl", "perl -M5.010 entry.pl"},
        {"a.py3", "x", "Python", "python3 entry.py3"},
        {"a.py2", "x", "Python 2", "python2 entry.py2"},
        {"a.pl", "#!-p", "Perl", "perl entry.pl"},
        {"a.gs", "#!/no/golf -q $(:)", "golf", "golf -q $(:) entry.gs"},
        {"a", "#!/usr/bin/env -Sgolf 'a  b'", "golf", "golf a  b entry"}};
    for (int i = 0; i < COUNT(cases); i++) {
        char row[80];
        char call[80];
        const struct result *result =
            run(cases[i][1], SCRIPT "first-call.sh %s", cases[i][0]);
        snprintf(row, sizeof row, "%s\t%s\tcrash\n", cases[i][0], cases[i][2]);
        snprintf(call, sizeof call, "    called as: %s\n", cases[i][3]);
        assert_string_equal(result->out, row);
        assert_contains(result->err, call);
    }
}

TEST(an_interpreters_path_is_used_if_it_exists)
{
    assert_prints(run("", IN_SCRATCH
                      "stand_in shows-call python3; mkdir venv; "
                      "cp \"$top/tests/entries/tools/solves\" venv/python3; "
                      "echo \"#!$HERE/venv/python3\" >in/a.py; "
                      "echo '#!venv/python3' >in/b.py; verdicts in"),
                  0, "a.py\tPython\tok\nb.py\tPython\tok\n");
}

TEST(python_is_python_where_there_is_one)
{
    assert_prints(run("#!/usr/bin/env python\n",
                      IN_SCRATCH "cat >in/a; stand_in shows-call python3; "
                                 "stand_in solves python; verdicts in"),
                  0, "a\tPython\tok\n");
}

TEST(a_first_line_leaves_no_choice_of_interpreter)
{
    assert_prints(run("", IN_SCRATCH "take wrong/bashism.sh; verdicts in; "
                                     "sed -n '/way/p' err"),
                  0, "bashism.sh\tsh\tcrash\n");
}

/* With -e, sh would stop at a first line that it took for a command. */
TEST(a_byte_order_mark_is_kept_from_the_interpreter)
{
    assert_prints(run("\xEF\xBB\xBF#!/bin/sh -e\r\nunscramble",
                      IN_SCRATCH "cat >in/a; verdicts in"),
                  0, "a\tsh\tok\n");
}

/* ==== --language and --build ============================================== */

TEST(a_language_can_be_added_or_replaced)
{
    assert_prints(run("#!/bin/xyz\nunscramble", IN_SCRATCH
                      "cat >in/c; cp in/c in/a.xyz; cp in/c in/b.py; "
                      "verdicts --language 'xyz=sh \"$1\"' "
                      "--language '.py=. \"$1\"' in"),
                  0, "a.xyz\txyz\tok\nb.py\tPython\tok\nc\txyz\tok\n");
}

TEST(a_pattern_picks_out_entries_and_beats_an_extension)
{
    const char *patterns[] = {"*/a.sh", "a.sh", "ann/*", "in/ann/a.sh",
                              "*ann*"};
    for (int i = 0; i < COUNT(patterns); i++)
        assert_prints(
            run(patterns[i], IN_SCRATCH
                "mkdir in/ann; echo unscramble | tee in/ann/a.sh >in/aa.sh; "
                "verdicts -r --language \"$(cat)\"'=sh \"$1\"' "
                "--language 'sh=: \"$1\"' in"),
            0, "aa.sh\tsh\twrong\nann/a.sh\tsh\tok\n");
}

TEST(a_pattern_that_matches_nothing_gets_a_note)
{
    assert_contains(run("",
                        IN_SCRATCH "take staged/logs.sh; "
                                   "rank --language '*/lgos.sh=sh \"$1\"' in")
                        ->err,
                    "the pattern '*/lgos.sh' matches no entry");
}

#define TRANSLATE                                                              \
    "--build 'xyz=echo built | tee -a \"$HERE/log\"; tr A-Z a-z <\"$1\" "      \
    ">\"$2\"' "

TEST(a_build_runs_once_and_its_program_is_run_or_interpreted)
{
    const char *cases[][2] = {
        {"#!/BIN/SH\nUNSCRAMBLE", ""},
        {"UNSCRAMBLE", ""},
        {"#!/BIN/FALSE\nUNSCRAMBLE", "--language 'xyz=sh \"$1\"'"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_prints(run(cases[i][0],
                          IN_SCRATCH "cat >in/a.xyz; verdicts " TRANSLATE
                                     "%s in; cat log",
                          cases[i][1]),
                      0, "a.xyz\txyz\tok\nbuilt\n");
}

TEST(a_build_that_fails_or_leaves_nothing_is_the_verdict_build)
{
    const char *commands[] = {"cp \"$1\" \"$2\"; false", ": \"$1\""};
    for (int i = 0; i < COUNT(commands); i++)
        assert_prints(run(commands[i],
                          IN_SCRATCH "echo unscramble >in/a.xyz; "
                                     "verdicts --build \"xyz=$(cat)\" in"),
                      0, "a.xyz\txyz\tbuild\n");
}

TEST(a_built_program_starts_in_its_own_folder)
{
    assert_prints(run("#!/bin/sh\n[ -f entry ] && unscramble", IN_SCRATCH
                      "cat >in/a.xyz; "
                      "verdicts --build 'xyz=cp \"$1\" \"$2\"' --save kept in; "
                      "ls kept"),
                  0, "a.xyz\txyz\tok\nin\n");
}

TEST(the_organisers_commands_are_named_below_the_table)
{
    assert_contains(run("", IN_SCRATCH "echo unscramble >in/a.x; "
                                       "rank --language 'x=sh \"$1\"' in")
                        ->out,
                    "\nCommand: --language 'x=sh \"$1\"'\n");
}

/* ==== Where a tool lives ================================================== */

#define SHIMMED                                                                \
    IN_SCRATCH "mkdir -p real/bin; stand_in shim python3; echo x >in/a.py3; "  \
               "cp \"$top/tests/entries/tools/solves\" real/bin/python3; "

TEST(a_shim_is_asked_once_and_then_skipped)
{
    const struct result *result = run("", SHIMMED "rank in");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, "\nTools: python3 1.2.3.\n");
}
