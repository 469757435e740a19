/* Which files rank takes for entries, and what it says of the rest. */
#include "support/judging.h"

#include <string.h>

#define AUTHORS IN_SCRATCH "authors; "
#define FOUR_NAMES "ann/flip.sh\nbob/flip.sh\nbob/late/flip.sh\nflip.sh\n"

TEST(what_is_no_entry_gets_a_note_and_no_row)
{
    const struct result *result = run(
        "", IN_SCRATCH "echo unscramble | tee in/a.sh in/.b.sh >in/notes.md; "
                       "echo '#!/bin/no-sh' >in/z.txt; mkdir in/sub; "
                       "verdicts in; cat err >&2");
    assert_string_equal(result->out, "a.sh\tsh\tok\n");
    assert_contains(result->err, "in/notes.md: skipped: no known language");
    assert_contains(result->err, "z.txt: skipped: no known language");
    assert_contains(result->err, "in/sub: skipped: a folder; see --recursive");
    assert_contains(result->err, "in/.b.sh: skipped: a hidden file");
}

TEST(recursive_takes_subfolders_but_no_hidden_one)
{
    assert_prints(run("", AUTHORS "verdicts -r in | cut -f 1"), 0, FOUR_NAMES);
    assert_prints(run("", AUTHORS "verdicts in --recursive | cut -f 1"), 0,
                  FOUR_NAMES);
    assert_prints(run("", AUTHORS "verdicts in | cut -f 1"), 0, "flip.sh\n");
}

TEST(a_link_to_a_folder_is_never_followed)
{
    assert_prints(run("", SCRIPT "link-loops.sh"), 0,
                  FOUR_NAMES "in/ann/above\nin/self\n");
}

TEST(a_link_is_followed_if_it_is_named_or_stays_within_the_folder)
{
    assert_prints(
        run("", IN_SCRATCH
            "mkdir far in/old; echo unscramble | tee far/a.sh >in/old/b; "
            "ln -s far near; ln -s old/b in/b.sh; verdicts near in"),
        0, "far/a.sh\tsh\tok\nin/b.sh\tsh\tok\n");
}

TEST(a_link_to_a_hidden_file_within_the_folder_is_not_followed)
{
    const struct result *result =
        run("", IN_SCRATCH "mkdir in/.git; echo hunter2 >in/.git/config; "
                           "ln -s .git/config in/a.sh; rank in 2>&1");
    assert_int_equal(result->status, 2);
    assert_contains(result->out, "in/a.sh was not judged: it is a link");
    assert_null(strstr(result->out, "hunter2"));
}

TEST(a_link_out_of_the_folder_gives_nothing_away)
{
    const char *links[] = {"a.sh", "b.sh.header", "b.sh.footer"};
    for (int i = 0; i < COUNT(links); i++) {
        const struct result *result =
            run("",
                IN_SCRATCH "echo hunter2 >private; echo false >in/b.sh; "
                           "ln -s ../private in/%s; rank --save kept in; "
                           "echo \"status $?\"; grep -r hunter2 kept",
                links[i]);
        assert_contains(result->out, " was not judged: ");
        assert_contains(result->out, links[i]);
        assert_contains(result->out, "status 2\n");
        assert_null(strstr(result->out, "hunter2"));
    }
}

TEST(what_may_be_an_entry_but_has_no_row_is_named_below_the_table)
{
    const char *cases[][2] = {
        {"echo x >in/z.jelly", "in/z.jelly was not judged: no known language"},
        {"echo x >in/z", "in/z was not judged: no known language"},
        {"echo '#!/usr/bin/env pyth' >in/z", "its #! line needs pyth,"},
        {"mkfifo in/z.sh", "in/z.sh was not judged: "},
        {"truncate -s 16777217 in/z.sh", "16 MiB at most"},
        /* Too big to read whole. Under a file size limit, it stays at 17M. */
        {"truncate -s 17M in/z.sh; truncate -s 1T in/z.sh", "16 MiB at most"}};
    for (int i = 0; i < COUNT(cases); i++) {
        const struct result *result =
            run("", IN_SCRATCH "take staged/logs.sh; %s; rank in", cases[i][0]);
        assert_int_equal(result->status, 2);
        assert_contains(result->out, "1  logs.sh ");
        assert_contains(result->out, cases[i][1]);
    }
}

TEST(a_file_is_never_taken_for_an_option)
{
    const struct result *result =
        run("", IN_SCRATCH "take staged/logs.sh; cd in; : >./--strict; rank *");
    assert_contains(result->out, "--strict was not judged: ");
    assert_null(strstr(result->out, "no newline allowed"));
}

/* A saved source with a #! line would pass for an entry. */
TEST(saved_results_are_no_entries)
{
    assert_prints(run("", AUTHORS "verdicts -r --save in/kept in >first; "
                                  "verdicts -r in | cut -f 1"),
                  0, FOUR_NAMES);
}

TEST(the_save_folder_is_skipped_even_if_a_save_was_cut_short)
{
    assert_prints(run("", AUTHORS "verdicts -r --save in/kept in >first; "
                                  "sed -i 3,99d in/kept/ann/flip.sh/record; "
                                  "verdicts -r --save in/kept/ in | cut -f 1"),
                  0, FOUR_NAMES);
}

TEST(one_note_covers_the_final_newlines_and_one_the_first_lines)
{
    assert_prints(run("",
                      IN_SCRATCH "printf '#!/bin/sh\\nunscramble\\n' >in/a; "
                                 "printf '#!sh\\nunscramble' >in/b; "
                                 "printf 'unscramble\\n\\n' >in/c.sh; "
                                 "verdicts in >out; grep adds err"),
                  0,
                  "2 entries have a final newline, which adds to their bytes: "
                  "in/a (+1), in/c.sh (+2).\n"
                  "2 entries have a #! line, which adds to their bytes: "
                  "in/a (+10), in/b (+5).\n");
}

static const struct result *rank_with_unreadable(const char *make)
{
    return run("",
               IN_SCRATCH "echo unscramble >in/a.sh; %s; chmod 0 in/z*; "
                          "unprivileged_judge rank -r --grids grids in; "
                          "status=$?; chmod 700 in/z*; exit $status",
               make);
}

TEST(an_unreadable_file_that_is_no_entry_is_only_a_note)
{
    const struct result *result = rank_with_unreadable(": >in/z.txt");
    assert_int_equal(result->status, 0);
    assert_contains(result->err, "in/z.txt: skipped: ");
}

TEST(what_is_unreadable_and_may_be_an_entry_is_trouble_after_the_table)
{
    const char *makes[] = {": >in/z.sh", "mkdir in/z"};
    for (int i = 0; i < COUNT(makes); i++) {
        const struct result *result = rank_with_unreadable(makes[i]);
        assert_int_equal(result->status, 2);
        assert_contains(result->out, "1  a.sh ");
        assert_contains(result->err,
                        ": not judged: cannot read it: Permission");
    }
}

TEST(with_no_utf8_locale_only_ascii_sources_are_judged)
{
    need_plain_build();
    const struct result *result =
        run("", IN_SCRATCH
            "printf unscramble >in/a.sh; printf 'unscramble #é' >in/b.sh; "
            "preload no_locale; rank --tsv in");
    assert_int_equal(result->status, 2);
    assert_contains(result->out, "\ta.sh\tsh\t10\t10\tok\t");
    assert_null(strstr(result->out, "b.sh"));
    assert_contains(result->err, "in/b.sh: not judged: it is not ASCII");
}
