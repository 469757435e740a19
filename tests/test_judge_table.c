/* What the judge prints: sizes, ranks, notes and progress. */
#include "support/judging.h"

#include <string.h>

/* Whatever a file holds, it is then a right entry. */
#define ALL_RIGHT "--language '*=: \"$1\"; unscramble' "

TEST(passing_entries_come_first_and_then_the_smallest)
{
    assert_prints(
        run("", IN_SCRATCH
            "printf : >in/tiny.sh; printf 'unscramble #éé' >in/two.sh; "
            "printf 'unscramble&&printf 11' >in/long.sh; "
            "LC_ALL=C rank --tsv in 2>err | cut -f 2,4-7"),
        0,
        "entry\tbytes\tcharacters\tverdict\tratio\n"
        "two.sh\t16\t14\tok\t1.00\n"
        "long.sh\t21\t21\tok\t2.50\n"
        "tiny.sh\t1\t1\twrong\t-\n");
}

TEST(bytes_characters_or_moves_can_rank)
{
    assert_prints(run("", SCRIPT "rank-by.sh"), 0,
                  "entry b.sh c.sh m.sh\nentry c.sh b.sh m.sh\n"
                  "entry m.sh b.sh c.sh\n");
}

TEST(columns_line_up_on_a_terminal)
{
    assert_prints(run("", IN_SCRATCH "printf unscramble >é図.sh; rank é図.sh | "
                                     "sed -n '1,2s/ *[0-9v][0-9e].*//p'"),
                  0,
                  "rank  entry   language  bytes  characters\n"
                  "   1  é図.sh  sh\n");
}

TEST(notes_say_what_adds_to_a_size)
{
    assert_prints(run("", IN_SCRATCH
                      "printf 'a\\r\\nb\\r\\n' >dos; printf 'a\\r' >cr; "
                      "printf '\\200\\251\\377' >page; "
                      "rank --tsv " ALL_RIGHT "dos page cr 2>notes | "
                      "cut -f 2,4,5; tail -n 3 notes"),
                  0,
                  "entry\tbytes\tcharacters\ncr\t2\t2\npage\t3\t3\ndos\t6\t6\n"
                  "dos has a final newline, which adds 1 to its size.\n"
                  "dos has CRLF line ends, which add 2 to its size.\n"
                  "page is not UTF-8, so each byte counts as a character.\n");
}

TEST(notes_count_a_byte_order_mark_and_every_final_newline)
{
    assert_prints(run("", IN_SCRATCH
                      "printf '\\357\\273\\277a\\nb\\n\\r\\n\\n' >a; "
                      "rank " ALL_RIGHT "a | tail -n 3"),
                  0,
                  "a has 3 final newlines, which add 3 to its size.\n"
                  "a has a byte order mark, which adds 3 bytes or 1 character "
                  "to its size.\n"
                  "a has CRLF line ends, which add 1 to its size.\n");
}

/* The last two are U+202E, which turns text around, and a byte of Latin-1. */
TEST(file_names_stay_text)
{
    assert_prints(run("", IN_SCRATCH "name=$(printf '=$(touch hit) "
                                     "%%%%s\\t\\033*\\342\\200\\256\\351'); "
                                     ": >\"$name\"; rank --tsv " ALL_RIGHT
                                     "\"$name\" 2>err | "
                                     "cut -f 2; [ ! -e hit ]"),
                  0, "entry\n./=$(touch hit) %s??*??\n");
}

TEST(a_repeat_command_keeps_a_final_newline_in_a_name)
{
    assert_contains(run("", IN_SCRATCH "printf '#!/bin/sh\\nfalse' >'in/a\n'; "
                                       "verdicts in >out; repeat")
                        ->out,
                    " fails grid 1: ");
}

TEST(in_markdown_names_are_escaped)
{
    const struct result *result =
        run("a|<b>*$[c].sh", IN_SCRATCH "name=$(cat); : >\"$name\"; "
                                        "rank --markdown \"$name\"");
    assert_int_equal(result->status, 1);
    assert_contains(result->out,
                    "| - | a\\|\\<b\\>\\*&#36;\\[c\\].sh | sh | 0 | ");
}

TEST(a_terminal_sees_progress_which_is_then_erased)
{
    const char *screen =
        run_on_terminal("", IN_SCRATCH
                        "take staged/waits.sh; "
                        "(await log; sleep 1; : >go) & rank --jobs 1 in")
            ->out;
    assert_contains(screen, "\rentry 1 of 1, grid 2 of 4\033[K\r");
    assert_contains(screen, "\r\033[Krank ");
}
