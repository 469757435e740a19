/* Answers are right, and as short as other methods prove that they can be. */
#include "support/board.h"
#include "support/shell.h"

#include <stdlib.h>
#include <string.h>

#define SOLVE "unscramble --batch"

enum { ROOM = 30000 };

static struct board boards[ROOM];
static int expected[ROOM];
static int lengths[ROOM];
static unsigned short seed[3] = {1, 2, 3};

static void assert_lengths(int count)
{
    boards_solve(SOLVE, boards, count, lengths);
    for (int i = 0; i < count; i++)
        if (lengths[i] != expected[i])
            fail_msg("%d moves, not %d, for %s", lengths[i], expected[i],
                     boards[i].digits);
}

static void random_moves(char *moves, int count)
{
    for (int i = 0; i < count; i++)
        moves[i] = ALL_MOVES[(int)(erand48(seed) * 18)];
    moves[count] = '\0';
}

TEST(the_challenge_examples_give_their_answers)
{
    assert_prints(run("", "unscramble examples/grids/example-1.txt"), 0, "1");
    assert_prints(run("", "unscramble examples/grids/example-2.txt"), 0, "I");
    assert_prints(run("", "unscramble examples/grids/example-3.txt"), 0, "2I");
    assert_prints(run(board_target().digits, "unscramble"), 0, "");
}

TEST(the_challenge_tests_take_20_22_and_21_moves)
{
    assert_prints(run("", "cat examples/grids/test-?.txt | " SOLVE
                          " | awk '{ print length }'"),
                  0, "20\n22\n21\n");
}

TEST(the_deepest_examples_take_28_and_30_moves)
{
    assert_prints(run("", "cat examples/grids/needs-??.txt | " SOLVE
                          " | awk '{ print length }'"),
                  0, "28\n30\n");
}

TEST(reference_grids_have_their_known_lengths)
{
    const char *names[] = {"samples", "shallow", "random", "patterned", "hard"};
    for (int i = 0; i < COUNT(names); i++)
        assert_lengths(boards_load(names[i], boards, expected, ROOM));
}

/* Add a board to `boards` unless it is there, by way of a hash table. */
static int add_if_new(struct board board, int depth, int count)
{
    static const struct board *table[1 << 16];
    uint32_t hash = 0;
    for (int i = 0; i < 81; i++)
        hash = (hash + (uint32_t)board.digits[i]) * 2654435761U;
    uint16_t slot = (uint16_t)(hash >> 16);
    for (; table[slot]; slot++)
        if (strcmp(table[slot]->digits, board.digits) == 0)
            return count;
    assert_true(count < ROOM);
    boards[count] = board;
    expected[count] = depth;
    table[slot] = &boards[count];
    return count + 1;
}

TEST(breadth_first_search_agrees_to_depth_four)
{
    const int known[] = {1, 18, 217, 2416, 25844};
    int found[COUNT(known)] = {0};
    int count = add_if_new(board_target(), 0, 0);
    for (int i = 0; i < count; i++) {
        found[expected[i]]++;
        for (int m = 0; m < 18 && expected[i] < 4; m++) {
            const char move[] = {ALL_MOVES[m], '\0'};
            count = add_if_new(board_after(boards[i], move), expected[i] + 1,
                               count);
        }
    }
    assert_memory_equal(found, known, sizeof known);
    assert_lengths(count);
}

TEST(a_grid_and_its_inverse_have_one_length)
{
    enum { BOARDS = 600 };
    for (int i = 0; i < BOARDS; i += 2) {
        char moves[100];
        char reversed[100] = {0};
        int count = 10 + i % 89;
        random_moves(moves, count);
        for (int k = 0; k < count; k++)
            reversed[k] = moves[count - 1 - k];
        boards[i] = board_after(board_target(), moves);
        boards[i + 1] = board_after(board_target(), reversed);
    }
    boards_solve(SOLVE, boards, BOARDS, lengths);
    for (int i = 0; i < BOARDS; i += 2)
        assert_int_equal(lengths[i], lengths[i + 1]);
}

TEST(each_neighbour_differs_by_exactly_one)
{
    for (int trial = 0; trial < 40; trial++) {
        char moves[200];
        random_moves(moves, 8 + 3 * trial);
        boards[18] = board_after(board_target(), moves);
        for (int m = 0; m < 18; m++)
            boards[m] = board_after(boards[18], (char[]){ALL_MOVES[m], '\0'});
        boards_solve(SOLVE, boards, 19, lengths);
        for (int m = 0; m < 18; m++)
            assert_int_equal(abs(lengths[m] - lengths[18]), 1);
    }
}

TEST(a_scramble_of_d_moves_needs_at_most_d)
{
    enum { BOARDS = 1000, LONGEST = 25 };
    for (int i = 0; i < BOARDS; i++) {
        char moves[LONGEST];
        random_moves(moves, i % LONGEST);
        boards[i] = board_after(board_target(), moves);
    }
    boards_solve(SOLVE, boards, BOARDS, lengths);
    for (int i = 0; i < BOARDS; i++)
        assert_in_range(lengths[i], 0, i % LONGEST);
}

TEST(quick_answers_are_right_and_at_most_102_moves)
{
    const char *names[] = {"samples", "random", "patterned"};
    for (int n = 0; n < COUNT(names); n++) {
        int count = boards_load(names[n], boards, expected, ROOM);
        boards_solve(SOLVE " --quick", boards, count, lengths);
        for (int i = 0; i < count; i++)
            assert_in_range(lengths[i], expected[i], 102);
    }
}

TEST(quick_answers_leave_nothing_to_cancel)
{
    assert_prints(run("", "cut -f1 tests/data/random.tsv | " SOLVE " --quick | "
                          "grep -c -e '\\([1-9]\\)[1-9]*\\1' "
                          "-e '\\([A-I]\\)[A-I]*\\1'"),
                  1, "0\n");
}

TEST(quick_undoes_any_single_flip_in_one_move)
{
    for (int m = 0; m < 18; m++)
        boards[m] = board_after(board_target(), (char[]){ALL_MOVES[m], '\0'});
    boards_solve(SOLVE " --quick", boards, 18, lengths);
    for (int m = 0; m < 18; m++)
        assert_int_equal(lengths[m], 1);
}

/* The opposite pattern has five odd pairs, and the bound of 102 allows four. */
TEST(quick_undoes_three_parallel_flips_in_three_moves)
{
    const char *flips[] = {"123", "234", "124", "ABC", "BCD", "ACD", "134"};
    for (int i = 0; i < COUNT(flips); i++)
        boards[i] = board_after(board_target(), flips[i]);
    boards_solve(SOLVE " --quick", boards, COUNT(flips), lengths);
    for (int i = 0; i < COUNT(flips); i++)
        assert_int_equal(lengths[i], 3);
}
