/* Headers and footers run with their entry, are not counted, and are seen. */
#include "support/judging.h"

#include <stdio.h>
#include <string.h>

#define MARK "\\0357\\0273\\0277"
#define FUNCTION IN_SCRATCH "printf 'f(){ unscramble;}' >in/a.sh; "

/* ==== Joining ============================================================= */

TEST(the_parts_are_joined_with_a_newline_only_where_one_is_lacking)
{
    const char *cases[][4] = {{"h", "s", "f", "h\ns\nf"},
                              {"h\\n", "s\\n", "f\\n", "h\ns\nf\n"},
                              {"h", "s", "-", "h\ns"},
                              {"", "s", "", "s"},
                              {"h", "", "f", "h\nf"},
                              {MARK "h\\r\\ni\\r\\n", MARK "s\\r\\n",
                               MARK "f\\r\\n", "h\ni\ns\r\nf\n"},
                              {"h", "#!a\\ns", "-", "#!a\nh\ns"},
                              {"h", MARK "#!a", "f", "#!a\nh\nf"},
                              {"#!b\\nh", "#!a\\ns", "-", "#!b\nh\ns"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_prints(run("", SCRIPT "join.sh '%s' '%s' '%s'", cases[i][0],
                          cases[i][1], cases[i][2]),
                      0, cases[i][3]);
}

TEST(a_footer_picks_the_function_and_a_header_may_name_it)
{
    need_language("JavaScript");
    need_language("Python");
    need_language("Ruby");
    assert_prints(run("", IN_SCRATCH "take joined; verdicts in/joined"), 0,
                  "continued.py\tPython function (+27)\tok\n"
                  "pick.js\tJavaScript function (+2)\tok\n"
                  "pick.rb\tRuby function (+2)\tok\n");
}

TEST(the_headers_first_line_chooses_the_interpreter_for_any_extension)
{
    assert_prints(run("#!sh -e\n", IN_SCRATCH
                      "echo unscramble >in/a.xyz; printf "
                      "'#!no-sh\\nunscramble' >in/b.py; "
                      "tee in/a.xyz.header >in/b.py.header; verdicts in"),
                  0, "a.xyz\tsh -e\tok\nb.py\tsh -e\tok\n");
}

TEST(a_headers_flags_are_split_as_env_splits_them)
{
    need_language("awk");
    assert_prints(run("#!awk -v none='' -v 'two=a b'",
                      IN_SCRATCH "cat >in/a.header; head -n 9 grids >one; "
                                 "echo 'END{print length(none two)-2}' >in/a; "
                                 "verdicts --grids one in | cut -f 3"),
                  0, "ok\n");
}

TEST(the_limit_is_on_the_joined_source)
{
    const char *script = FUNCTION
        "{ echo f\\;exit; yes; } | head -c %d >in/a.sh.footer; rank in";
    int room = (16 << 20) - (int)strlen("f(){ unscramble;}\n");
    assert_int_equal(run("", script, room)->status, 0);
    const struct result *result = run("", script, room + 1);
    assert_int_equal(result->status, 2);
    assert_contains(result->err, "16 MiB at most");
}

/* ==== The table =========================================================== */

TEST(only_the_source_is_counted_and_the_language_shows_the_rest)
{
    const char *cases[][2] = {
        {"#!sh\n", "sh (+2)"},
        {"#!/bin/sh\n", "sh (+2)"},
        {"#! /usr/bin/env -S sh -e\n", "sh -e (+2)"},
        {"#!/hidden/env  sh\n", "sh (+11)"},
        {"#!/0123456789abcdef/sh\n", "sh (+20)"},
        {"\xEF\xBB\xBF#!sh -e -u \r\n:\r\n", "sh -e -u (+5)"},
        {"#!sh # code\n", "sh (+9)"},
        {"#!/usr/bin/env -S A=\033 sh -e", "sh A=? -e (+6)"},
        {"#!\n", "sh (+5)"}};
    for (int i = 0; i < COUNT(cases); i++) {
        char row[80];
        snprintf(row, sizeof row, "a.sh\t%s\t17\t17\tok\n", cases[i][1]);
        assert_prints(run(cases[i][0], FUNCTION
                          "cat >in/a.sh.header; echo f >in/a.sh.footer; "
                          "rank --tsv in 2>err | tail -n +2 | cut -f 2-6"),
                      0, row);
    }
}

TEST(every_format_shows_what_was_not_counted)
{
    const char *commands[] = {
        "rank in", "rank --markdown in", "rank --way sh in",
        "rank --save kept in >out; cat kept/in/a.sh/report.txt"};
    for (int i = 0; i < COUNT(commands); i++)
        assert_contains(run("#!sh -e\n",
                            FUNCTION
                            "cat >in/a.sh.header; echo f >in/a.sh.footer; %s",
                            commands[i])
                            ->out,
                        "sh -e (+2)");
}

/* ==== Finding them ======================================================== */

TEST(a_part_gets_no_row_and_no_note_even_if_it_is_named)
{
    assert_prints(
        run("#!sh\n", FUNCTION
            "cat >in/a.sh.header; echo f >in/a.sh.footer; "
            "verdicts in; grep skipped err; verdicts in/a.sh.header in/*; "
            "grep skipped err"),
        1, "a.sh\tsh (+2)\tok\na.sh\tsh (+2)\tok\n");
}

TEST(a_part_with_no_entry_gets_a_note)
{
    const struct result *result =
        run("#!/bin/sh\n",
            IN_SCRATCH "take staged/logs.sh; cat >in/b.sh.header; "
                       "echo x | tee in/c.txt in/c.txt.footer "
                       ">in/b.sh.header.footer; verdicts in; cat err >&2");
    assert_string_equal(result->out, "logs.sh\tsh\tok\n");
    assert_contains(result->err,
                    "b.sh.header: skipped: a header with no entry");
    assert_contains(result->err, "b.sh.header.footer: skipped: a footer with");
    assert_contains(result->err,
                    "c.txt.footer: skipped: a footer with no entry");
}

TEST(a_part_that_cannot_be_read_costs_its_entry_the_row)
{
    const char *cases[][2] = {
        {": >in/a.sh.footer; chmod 0 in/a.sh.footer", "Permission"},
        {"ln -s nowhere in/a.sh.header", "leads nowhere"},
        {"mkfifo in/a.sh.header", "not a regular file"},
        {"mkdir in/a.sh.footer", "not a regular file"}};
    for (int i = 0; i < COUNT(cases); i++) {
        const struct result *result =
            run("",
                IN_SCRATCH "echo unscramble | tee in/a.sh >in/b.sh; %s; "
                           "unprivileged_judge rank --grids grids in",
                cases[i][0]);
        assert_int_equal(result->status, 2);
        assert_contains(result->out, "1  b.sh ");
        assert_null(strstr(result->out, " a.sh"));
        assert_contains(result->err,
                        "in/a.sh: not judged: cannot read in/a.sh.");
        assert_contains(result->err, cases[i][1]);
        assert_null(strstr(result->err, "skipped"));
    }
}

/* ==== Reports and saved results =========================================== */

TEST(a_report_says_how_many_lines_the_header_adds)
{
    const char *cases[][3] = {{"a\\nb\\n", "oops", "adds 2 lines "},
                              {"a", "oops", "adds 1 line "},
                              {"#!sh\\n:\\n", "#!bash\\noops", "adds 1 line "}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_contains(
            run("",
                IN_SCRATCH
                "printf '%s' >a.sh.header; printf '%s' >a.sh; rank a.sh",
                cases[i][0], cases[i][1])
                ->out,
            cases[i][2]);
}

TEST(the_repeat_command_runs_the_parts_too)
{
    assert_contains(run("", FUNCTION
                        "echo 'f; echo 2' >in/a.sh.footer; verdicts in; repeat")
                        ->out,
                    "  stdout: \"12\\n\"\n");
}

TEST(a_changed_part_has_its_entry_judged_afresh)
{
    const char *cases[][2] = {
        {":", ": ok\n"},
        {"echo : >in/logs.sh.header", "logs : ok\n"},
        {"echo 'echo 2' >in/logs.sh.footer", "logs : wrong\n"},
        {"mv in/logs.sh.footer in/logs.sh.header", "logs : ok\n"},
        {"rm in/logs.sh.footer; again >second", ": ok\n"},
        {"printf '#\\r\\n' >in/logs.sh.footer", ": ok\n"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_prints(run("",
                          IN_SCRATCH
                          "take staged/logs.sh; echo '#' >in/logs.sh.footer; "
                          "again >first; %s; again",
                          cases[i][0]),
                      0, cases[i][1]);
}

TEST(a_report_says_when_an_error_is_in_the_header_or_the_footer)
{
    assert_contains(run("", IN_SCRATCH
                        "echo 'int f;' >a.c; printf '\\nmain(){oops}' "
                        ">a.c.footer; rank a.c")
                        ->out,
                    "  note: Line 3 is line 2 of the footer.\n");
    assert_contains(run("", IN_SCRATCH "echo 'main(){}' >a.c; echo 'int 1;' "
                                       ">a.c.header; rank a.c")
                        ->out,
                    "  note: Line 1 is line 1 of the header.\n");
}
