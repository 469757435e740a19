/* The judge's own grids: each is as its caption says, and catches its prey. */
#include "../examples/judge/grids/grids.h"

#undef COUNT
#include "support/cmocka_all.h"

#include <string.h>

static struct tests tests;

static void load(uint64_t seed)
{
    tests_free(&tests);
    tests = tests_make(
        &(struct options){.command = RANK_COMMAND, .seed = seed, .count = 50});
}

static bool says(const struct test *test, const char *words)
{
    return test->caption && strstr(test->caption, words) &&
           strcmp(test->family, "suite grid") != 0;
}

static bool is_home(struct grid grid, int cell)
{
    return grid.cell[cell] == '1' + (cell / 9 + cell) % 9;
}

TEST(captions_tell_which_grids_are_solvable)
{
    for (uint64_t seed = 0; seed < 5; seed++) {
        int unsolvable = 0;
        load(seed);
        for (size_t i = 0; i < tests.count; i++) {
            const struct test *test = &tests.test[i];
            unsolvable += says(test, "unsolvable: ");
            if (says(test, ""))
                assert_int_equal(solver_shortest(test->grid) == UNSOLVABLE,
                                 says(test, "unsolvable: "));
        }
        assert_in_range(unsolvable, 205 + 858, 230 + 858);
    }
}

TEST(some_grids_need_30_moves)
{
    int longest = 0;
    load(1);
    for (size_t i = 0; i < tests.count; i++)
        if (says(&tests.test[i], "30 moves"))
            longest += solver_shortest(tests.test[i].grid) == 30;
    assert_int_equal(longest, 3);
}

/* So an entry that skips any three corners of an orbit is caught. */
TEST(each_three_corners_of_each_orbit_are_the_only_wrong_cells_somewhere)
{
    load(1);
    for (int spared = 0; spared < 16 * 4; spared++) {
        bool found = false;
        for (size_t i = 0; i < tests.count && !found; i++) {
            struct grid grid = tests.test[i].grid;
            int off = 0;
            int inside = 0;
            for (int cell = 0; cell < 81; cell++)
                off += !is_home(grid, cell);
            for (int k = 1; k < 4; k++)
                inside += !is_home(
                    grid, solver_orbit_cell(spared / 4, (spared + k) % 4));
            found = off > 0 && off == inside &&
                    says(&tests.test[i], "solvable: the target");
        }
        assert_true(found);
    }
}

/* Product, xor, sum of squares, sum and set, each as a number. */
static int checksum(struct grid grid, int orbit, int kind)
{
    int total = kind == 0;
    for (int corner = 0; corner < 4; corner++) {
        int d = grid.cell[solver_orbit_cell(orbit, corner)] - '0';
        total = (int[]){total * d, total ^ d, total + d * d, total + d,
                        total | 1 << d}[kind];
    }
    return total;
}

TEST(every_checksum_is_fooled_alone_and_with_the_sum)
{
    load(2);
    for (int kind = 0; kind < 5; kind++) {
        int alone = 0;
        int with_sum = 0;
        for (size_t i = 0; i < tests.count; i++) {
            bool agrees[2] = {true, true};
            for (int k = 0; k < 32; k++)
                agrees[k % 2] &=
                    checksum(tests.test[i].grid, k / 2, k % 2 ? 3 : kind) ==
                    checksum(solver_target(), k / 2, k % 2 ? 3 : kind);
            alone += agrees[0] && says(&tests.test[i], "keeps its");
            with_sum += agrees[0] && agrees[1] && says(&tests.test[i], "keeps");
        }
        assert_true(alone >= (kind < 3 ? 12 : 1));
        assert_true(with_sum > 0 || kind == 4);
    }
}

TEST(middle_lines_come_rotated_alone_and_together)
{
    int seen[2][2] = {{0}};
    load(3);
    for (size_t i = 0; i < tests.count; i++) {
        const char *digit = tests.test[i].grid.cell;
        bool row = memcmp(digit + 36, "678912345", 9) == 0;
        bool column = true;
        for (int k = 0; k < 9; k++)
            column &= digit[9 * k + 4] == "678912345"[k];
        seen[row][column]++;
    }
    assert_true(seen[0][1] && seen[1][0] && seen[1][1]);
}

TEST(rows_1_and_5_are_right_in_scrambled_grids_of_both_kinds)
{
    int seen[2] = {0};
    load(4);
    for (size_t i = 0; i < tests.count; i++) {
        struct grid grid = tests.test[i].grid;
        int off = 0;
        for (int cell = 0; cell < 81; cell++)
            off += is_home(grid, cell)         ? 0
                   : cell / 9 % 4 || cell > 44 ? 1
                                               : -99;
        if (off > 20)
            seen[solver_shortest(grid) == UNSOLVABLE]++;
    }
    assert_true(seen[0] && seen[1]);
}

TEST(the_random_grids_come_last)
{
    load(1);
    assert_string_equal(tests.test[tests.count - 1].family, "random grid");
    assert_int_equal(tests.test[tests.count - 1].number, 50);
}

TEST(shallow_grids_come_first_and_unsolvable_ones_after_the_deepest)
{
    int last = 0;
    load(5);
    assert_string_equal(tests.test[0].family, "challenge example");
    for (size_t i = 0; i + 50 < tests.count; i++) {
        int depth = solver_shortest(tests.test[i].grid);
        if (depth == UNSOLVABLE)
            depth = 99;
        if (depth == 0)
            depth = 1;
        assert_true(depth >= last);
        last = depth;
    }
    assert_int_equal(last, 99);
}

static int shifted(int row, int column)
{
    return row + column + 4;
}

static int renamed(int row, int column)
{
    return 2 * (row + column);
}

static int third_row_rotated(int row, int column)
{
    return row == 2 ? row + column + 1 : row + column;
}

static int last_column_rotated(int row, int column)
{
    return column == 8 ? row + column + 1 : row + column;
}

static int mirrored(int row, int column)
{
    return row + 8 - column;
}

/* Each function gives a cell's digit less one, modulo 9. */
TEST(look_alikes_of_the_target_come_as_they_are_and_after_flips)
{
    int (*const looks[])(int, int) = {shifted, renamed, third_row_rotated,
                                      last_column_rotated, mirrored};
    load(6);
    for (int k = 0; k < COUNT(looks); k++) {
        struct grid grid;
        int plain = 0;
        int flipped = 0;
        for (int cell = 0; cell < 81; cell++)
            grid.cell[cell] = (char)('1' + looks[k](cell / 9, cell % 9) % 9);
        for (const struct test *test = tests.test;
             test < tests.test + tests.count; test++) {
            if (says(test, ", after the moves ")) {
                struct grid after =
                    solver_flip(grid, strrchr(test->caption, ' ') + 1);
                flipped += memcmp(&after, &test->grid, sizeof grid) == 0;
            } else {
                plain += memcmp(&grid, &test->grid, sizeof grid) == 0;
            }
        }
        assert_true(plain > 0 && flipped > 0);
    }
}

TEST(near_misses_come_in_three_families)
{
    int tiles = 0;
    int middles = 0;
    int swaps = 0;
    load(7);
    for (size_t i = 0; i < tests.count; i++) {
        tiles += says(&tests.test[i], "all is solved but its orbit");
        middles += says(&tests.test[i], " is one too ");
        swaps += says(&tests.test[i], " has one swap too many");
    }
    assert_int_equal(tiles, 64 * 12);
    assert_int_equal(middles, 17 * 4 - 2);
    assert_int_equal(swaps, 12 * 2);
}
