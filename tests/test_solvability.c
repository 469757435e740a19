/* Exactly the right grids are called unsolvable. */
#include "support/board.h"
#include "support/shell.h"

/*
 * In these tests --quick goes first. If a grid were wrongly called solvable, it
 * would fail at once, where the search would look long for an answer.
 */
TEST(unsolvable_grids_are_silent_with_status_1)
{
    struct board boards[100];
    int ignored[100];
    int count = boards_load("unsolvable", boards, ignored, COUNT(boards));
    for (int i = 0; i < count; i++) {
        assert_prints(run(boards[i].digits, "unscramble --quick"), 1, "");
        assert_prints(run(boards[i].digits, "unscramble"), 1, "");
    }
}

TEST(any_one_changed_digit_is_unsolvable)
{
    static struct board boards[81 * 9];
    static int lengths[COUNT(boards)];
    int count = 0;
    for (int cell = 0; cell < 81; cell++) {
        for (int digit = '0'; digit <= '9'; digit++) {
            struct board board = board_after(board_target(), "2I5C7A");
            if (board.digits[cell] != digit) {
                board.digits[cell] = (char)digit;
                boards[count++] = board;
            }
        }
    }
    boards_solve("unscramble --batch", boards, count, lengths);
    for (int i = 0; i < COUNT(boards); i++)
        assert_int_equal(lengths[i], -1);
}

/*
 * Each "solvable" is proved by a replay, so 128 leaves no room for a mistake.
 */
TEST(exactly_128_of_4096_parity_patterns_are_solvable)
{
    static struct board boards[4096];
    static int lengths[COUNT(boards)];
    for (int pattern = 0; pattern < COUNT(boards); pattern++) {
        int bit = 0;
        boards[pattern] = board_target();
        for (int i = 0; i < 4; i++)
            for (int j = 0; j < 4; j++)
                if (i != j && pattern >> bit++ & 1)
                    boards[pattern] = board_swapped(boards[pattern], 9 * i + j,
                                                    9 * i + 8 - j);
    }
    const char *commands[] = {"unscramble --batch --quick",
                              "unscramble --batch"};
    for (int c = 0; c < COUNT(commands); c++) {
        int solvable = 0;
        boards_solve(commands[c], boards, COUNT(boards), lengths);
        for (int pattern = 0; pattern < COUNT(boards); pattern++)
            solvable += lengths[pattern] >= 0;
        assert_int_equal(solvable, 128);
    }
}
