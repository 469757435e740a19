/* What the judge prints: sizes, ranks, notes and progress. */
#include "support/judging.h"

TEST(passing_entries_come_first_and_then_the_smallest)
{
    assert_prints(
        run("", IN_SCRATCH
            "printf 1 >tiny; printf 'éé' >'two é'; printf 1234567890 >ten; "
            "LC_ALL=C judge --tsv tiny true ten unscramble "
            "'two é' 'unscramble && printf 11' 2>/dev/null | cut -f 1-6"),
        0,
        "entry\tbytes\tcharacters\tpassed\tmoves\tratio\n"
        "two é\t4\t2\t4/4\t10\t2.50\n"
        "ten\t10\t10\t4/4\t4\t1.00\n"
        "tiny\t1\t1\t1/4\t0\t-\n");
}

TEST(bytes_characters_or_moves_can_rank)
{
    assert_prints(run("", SCRIPT "rank-by.sh"), 0,
                  "entry b c m\nentry c b m\nentry m c b\n");
}

TEST(a_tie_goes_to_the_earlier_entry)
{
    assert_prints(run("", IN_SCRATCH
                      ": >z; : >a; : >m; judge --tsv z unscramble "
                      "a unscramble m unscramble | cut -f 1 | xargs"),
                  0, "entry z a m\n");
}

TEST(columns_line_up_on_a_terminal)
{
    assert_prints(
        run("", IN_SCRATCH
            "printf éé >é図; judge é図 unscramble | sed 's/.......$//'"),
        0,
        "entry  bytes  characters  passed  moves  ratio  \n"
        "é図        4           2     4/4      4   1.00  \n");
}

TEST(sources_are_measured_before_any_entry_runs)
{
    assert_prints(run("", IN_SCRATCH "printf 1 >a; printf 12 >b; judge --tsv "
                                     "a 'printf x >>b; unscramble' "
                                     "b unscramble | cut -f 2 | xargs"),
                  0, "bytes 1 2\n");
}

TEST(notes_say_what_adds_to_a_size)
{
    assert_prints(
        run("", IN_SCRATCH "printf 'a\\r\\nb\\r\\n' >dos; printf 'a\\r' >cr; "
                           "printf '\\200\\251\\377' >page; "
                           "judge --tsv dos unscramble page unscramble "
                           "cr unscramble 2>notes | cut -f 1-3; cat notes"),
        0,
        "entry\tbytes\tcharacters\ncr\t2\t2\npage\t3\t3\ndos\t6\t6\n\n"
        "dos has a final newline, which adds 1 to its size.\n"
        "dos has CRLF line ends, which add 2 to its size.\n"
        "page is not UTF-8, so each byte counts as a character.\n");
}

TEST(notes_count_a_byte_order_mark_and_every_final_newline)
{
    assert_prints(run("", IN_SCRATCH
                      "printf '\\357\\273\\277a\\nb\\n\\r\\n\\n' >a; "
                      "judge a unscramble | tail -n +4"),
                  0,
                  "a has 3 final newlines, which add 3 to its size.\n"
                  "a has a byte order mark, which adds 3 bytes or 1 character "
                  "to its size.\n"
                  "a has CRLF line ends, which add 1 to its size.\n");
}

TEST(file_names_stay_text)
{
    assert_prints(run("=$(touch hit) %s\\n\t\033*",
                      IN_SCRATCH "name=$(cat); : >\"$name\"; "
                                 "judge --tsv \"$name\" unscramble | cut -f 1; "
                                 "[ ! -e hit ]"),
                  0, "entry\n./=$(touch hit) %s\\n??*\n");
}

TEST(in_markdown_names_are_escaped_and_remarks_are_code)
{
    const struct result *result =
        run("a|<b>*$[c]", IN_SCRATCH "name=$(cat); : >\"$name\"; "
                                     "judge --markdown \"$name\" true");
    assert_int_equal(result->status, 1);
    assert_contains(result->out,
                    "| seconds |\n|:--|--:|--:|--:|--:|--:|--:|\n"
                    "| a\\|\\<b\\>\\*&#36;\\[c\\] | 0 | 0 | 1/4 | 0 | - | ");
    assert_contains(result->out, " |\n\n    a|<b>*$[c] fails grid 1");
}

TEST(a_terminal_sees_progress_which_is_then_erased)
{
    const char *screen =
        run_on_terminal("", IN_SCRATCH "judge grids unscramble")->out;
    assert_contains(screen, "\rentry 1 of 1, grid 4 of 4\033[K\r");
    assert_contains(screen, "shortest answers\033[K\r\033[Kentry ");
}
