/* --batch: one line for each grid. */
#include "support/shell.h"

#define IN_GRIDS "cd examples/grids; "

TEST(each_grid_gets_a_line)
{
    assert_prints(run("", "head -4 tests/data/samples.tsv | cut -f1 | "
                          "unscramble --batch"),
                  0, "\n1\nI\n2I\n");
}

TEST(an_unsolvable_grid_is_a_dash_and_status_1)
{
    assert_prints(run("", IN_GRIDS "cat unsolvable-parity.txt example-1.txt | "
                                   "unscramble --batch"),
                  1, "-\n1\n");
}

TEST(joined_files_may_each_have_a_caption_or_a_byte_order_mark)
{
    assert_prints(run("", IN_GRIDS "head example-?.txt | unscramble --batch"),
                  0, "1\nI\n2I\n");
    assert_prints(run("", IN_GRIDS "for f in example-?.txt; do "
                                   "printf '\\357\\273\\277'; cat $f; "
                                   "done | unscramble --batch"),
                  0, "1\nI\n2I\n");
}

TEST(a_malformed_grid_stops_the_run_and_keeps_earlier_answers)
{
    const struct result *result =
        run("123\n", IN_GRIDS "cat example-1.txt - example-2.txt | "
                              "unscramble --batch");
    assert_int_equal(result->status, 2);
    assert_string_equal(result->out, "1\n");
    assert_contains(result->err, "stdin:10: wrong row length");
}

TEST(no_input_is_an_empty_batch_but_text_alone_is_an_error)
{
    assert_prints(run("\n", "unscramble --batch"), 0, "");
    assert_trouble(run("words\n", "unscramble --batch"), "no grid");
}

TEST(the_text_limit_is_for_each_grid)
{
    assert_prints(run("", "yes \"$(cat examples/grids/example-3.txt)\" | "
                          "head -n 180000 | unscramble --batch | "
                          "grep -c '^2I$'"),
                  0, "20000\n");
}

TEST(an_answer_does_not_depend_on_its_place)
{
    assert_prints(run("", SCRIPT "batch-and-alone.sh"), 0, "80\n");
}

TEST(a_script_can_trade_one_grid_for_one_answer)
{
    assert_prints(run("", SCRIPT "trade-grids.sh"), 0, "1 2I\n");
}

TEST(a_failed_write_ends_an_endless_batch)
{
    assert_trouble(run("", "yes 123456789 | unscramble --batch >/dev/full"),
                   "stdout: cannot write: No space left");
}

TEST(several_files_are_read_in_turn_and_each_by_itself)
{
    const char *both = "cd examples/grids; unscramble --batch example-1.txt %s";
    assert_prints(run("", both, "unsolvable-orbit.txt - <example-3.txt"), 1,
                  "1\n-\n2I\n");
    const struct result *result = run("123456789\n", both, "- example-2.txt");
    assert_int_equal(result->status, 2);
    assert_string_equal(result->out, "1\n");
    assert_contains(result->err, "stdin:1: too few rows");
    assert_contains(run("words\n", both, "-")->err, "stdin: no grid");
}
