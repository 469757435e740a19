/* apply: the grid after some moves. */
#include "support/board.h"
#include "support/shell.h"

TEST(moves_in_either_case_agree_with_the_replayer)
{
    struct board expected = board_after(board_target(), ALL_MOVES "28IF5D");
    const struct result *result =
        run(board_target().digits, "unscramble apply " ALL_MOVES "28if5D");
    assert_int_equal(result->status, 0);
    assert_string_equal(board_of(result->out).digits, expected.digits);
}

TEST(no_moves_print_any_grid_in_nine_lines)
{
    assert_prints(run("", "f=examples/grids/unsolvable-orbit.txt; "
                          "tr '\\n' , <$f | unscramble apply '' | cmp - $f"),
                  0, "");
}

TEST(bad_moves_are_trouble)
{
    assert_trouble(run("", "unscramble apply"), "apply needs MOVES");
    assert_trouble(run("", "unscramble apply 1J"), "'J' at position 2");
    assert_trouble(run("", "unscramble apply 1 missing"), "missing: No such");
}

TEST(a_batch_gets_the_moves_on_each_grid)
{
    assert_prints(run("", "unscramble scramble --count 3 --seed 1 >\"$T/g\"; "
                          "unscramble apply --batch 2I \"$T/g\" | "
                          "unscramble apply --batch I2 | cmp - \"$T/g\""),
                  0, "");
}

TEST(moves_may_be_spaced)
{
    assert_prints(run("", "unscramble apply ' 2, i\t\n' "
                          "examples/grids/example-3.txt | unscramble --batch"),
                  0, "\n");
    assert_trouble(run("", "unscramble apply '2 I J'"), "'J' at position 5");
}

TEST(a_batch_may_be_several_files)
{
    assert_prints(run("", "unscramble apply --batch 1 "
                          "examples/grids/example-[12].txt | wc -l"),
                  0, "19\n");
}
