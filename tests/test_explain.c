/* explain: pictures that tell the truth. */
#include "support/board.h"
#include "support/shell.h"

#include <string.h>

#define EXPLAIN "unscramble explain examples/grids/"

TEST(each_step_shows_the_grid_with_the_line_to_flip)
{
    /* clang-format off */
    assert_prints(run("", EXPLAIN "example-3.txt"), 0,
"Solved in 2 moves: 2I\n"
"Each step reverses the line in [brackets].\n"
"\n"
"Step 1: row 2             Step 2: column I          Solved\n"
"   A B C D E F G H I         A B C D E F G H I         A B C D E F G H I\n"
"1  1 2 3 4 5 6 7 8 8      1  1 2 3 4 5 6 7 8[8]     1  1 2 3 4 5 6 7 8 9\n"
"2 [7 9 8 7 6 5 4 3 2]     2  2 3 4 5 6 7 8 9[7]     2  2 3 4 5 6 7 8 9 1\n"
"3  3 4 5 6 7 8 9 1 6      3  3 4 5 6 7 8 9 1[6]     3  3 4 5 6 7 8 9 1 2\n"
"4  4 5 6 7 8 9 1 2 5      4  4 5 6 7 8 9 1 2[5]     4  4 5 6 7 8 9 1 2 3\n"
"5  5 6 7 8 9 1 2 3 4      5  5 6 7 8 9 1 2 3[4]     5  5 6 7 8 9 1 2 3 4\n"
"6  6 7 8 9 1 2 3 4 3      6  6 7 8 9 1 2 3 4[3]     6  6 7 8 9 1 2 3 4 5\n"
"7  7 8 9 1 2 3 4 5 2      7  7 8 9 1 2 3 4 5[2]     7  7 8 9 1 2 3 4 5 6\n"
"8  8 9 1 2 3 4 5 6 1      8  8 9 1 2 3 4 5 6[1]     8  8 9 1 2 3 4 5 6 7\n"
"9  9 1 2 3 4 5 6 7 9      9  9 1 2 3 4 5 6 7[9]     9  9 1 2 3 4 5 6 7 8\n");
    /* clang-format on */
}

TEST(long_answers_show_every_step)
{
    assert_prints(
        run("",
            "for i in 1 2 3; do " EXPLAIN "test-$i.txt | "
            "awk '{ n += gsub(/Step|Solved$/, \"\") } END { print n }'; done"),
        0, "21\n23\n22\n");
}

TEST(everything_fits_80_columns)
{
    assert_prints(
        run("",
            "for f in examples/grids/*.txt; do unscramble explain $f; done | "
            "awk 'length > 80 || / $/'"),
        0, "");
}

TEST(a_solved_grid_is_called_so)
{
    const struct result *result =
        run(board_target().digits, "unscramble explain");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, "solved already");
}

TEST(a_proof_names_its_own_test_and_no_other)
{
    assert_prints(run("", SCRIPT "proofs.sh"), 0, "36\n");
}

static const char *proof_after_swap(int one, int other)
{
    struct board board = board_swapped(board_target(), one, other);
    return run(board.digits, "unscramble explain")->out;
}

TEST(an_orbit_proof_shows_the_four_cells)
{
    const char *proof = proof_after_swap(11, 12);
    assert_contains(proof, "\n2  2 3[5]4 6 7[8]9 1 ");
    assert_contains(proof, "C2 G2 C8 G8 hold 5 8 1 5, and should hold 4 8 1 5");
}

TEST(a_middle_proof_shows_the_line_both_ways)
{
    const char *proof = proof_after_swap(4, 76);
    assert_contains(proof, "\n1  1 2 3 4[4]6 7 8 9 ");
    assert_contains(proof, "It reads         4 6 7 8 9 1 2 3 5\n"
                           "It should read   5 6 7 8 9 1 2 3 4\n"
                           "or, backwards,   4 3 2 1 9 8 7 6 5\n");
}

TEST(a_parity_proof_counts_the_swaps)
{
    const char *proof = proof_after_swap(2, 6);
    assert_contains(proof, "\n1  1 2[7 4]5[6 3]8 9 ");
    assert_contains(
        proof, "C1 G1 C9 G9 hold 7 3 2 6, and should hold 3 7 2 6: 1 swap\n");
    assert_contains(proof, "That is 1 in all, an odd number");
}

TEST(colour_needs_a_terminal_and_no_no_color)
{
    assert_contains(
        run_on_terminal("", "NO_COLOR= " EXPLAIN "example-1.txt")->out,
        "\033[");
    assert_null(
        strchr(run_on_terminal("", "NO_COLOR=1 " EXPLAIN "example-1.txt")->out,
               '\033'));
    assert_null(strchr(run_on_terminal("", EXPLAIN "example-1.txt | cat")->out,
                       '\033'));
}

TEST(someone_elses_right_answer_is_drawn)
{
    const struct result *result =
        run("", EXPLAIN "example-3.txt --answer aA2i");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, "Right: reaches the target.\n");
    assert_contains(result->out, "\nStep 4: column I          Solved\n");
}

TEST(a_wrong_answer_has_its_wrong_cells_marked)
{
    const struct result *result = run("", EXPLAIN "example-1.txt --answer ''");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "Wrong: no moves, but");
    assert_contains(result->out, "Left [wrong]\n   A B C D E F G H I\n"
                                 "1 [9 8 7 6]5[4 3 2 1]\n"
                                 "2  2 3 4 5 6 7 8 9 1\n");
}

TEST(an_answer_is_judged_as_check_would_judge_it)
{
    assert_int_equal(run("", EXPLAIN "unsolvable-orbit.txt --answer=")->status,
                     0);
    assert_contains(run("", EXPLAIN "unsolvable-orbit.txt --answer 1")->out,
                    "Wrong: the grid is unsolvable");
    assert_trouble(run("", EXPLAIN "example-1.txt --answer 1J"), "position 2");
}
