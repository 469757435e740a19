/* The search's fixed capacities are big enough, and safe to pass. */
#include "support/internals.h"

#include "support/cmocka_all.h"

static struct search search;

/* The most weaves that any state has, by row moves and column moves. */
static long most_weaves[MAX_SEARCH + 1][MAX_SEARCH + 1];

static long count_weaves(int rows, int columns)
{
    const struct share share = {.count = {[0] = rows, [AXIS_PAIRS] = columns},
                                .start = {[AXIS_PAIRS] = rows}};
    long most = 0;
    for (unsigned across = 1; across < CORNERS; across++) {
        for (unsigned down = 1; down < CORNERS; down++) {
            /* With `first` solved, no weave is lost to its equations. */
            struct state state = {.across = across, .down = down};
            struct weaves all = weaves_list(&share, 0, state, search.space);
            if (all.end - all.begin > most)
                most = all.end - all.begin;
        }
    }
    return most;
}

/* The order of the pairs on an axis makes no difference, so counts descend. */
static long heaviest_share(int count[PAIRS], int pair, int spare)
{
    long most = 0;
    if (pair == PAIRS) {
        for (int orbit = 0; orbit < ORBITS; orbit++)
            most += most_weaves[count[orbit_row_pair(orbit)]]
                               [count[orbit_column_pair(orbit)]];
        return most;
    }
    for (int n = 0;
         n <= spare && (pair % AXIS_PAIRS == 0 || n <= count[pair - 1]); n++) {
        count[pair] = n;
        long weaves = heaviest_share(count, pair + 1, spare - n);
        most = weaves > most ? weaves : most;
    }
    return most;
}

TEST(max_weaves_is_the_most_that_any_share_lists)
{
    int count[PAIRS] = {0};
    for (int rows = 0; rows < MAX_SEARCH; rows++)
        for (int columns = 0; columns < MAX_SEARCH; columns++)
            if (rows + columns <= MAX_SEARCH && rows * columns <= MAX_ORDER)
                most_weaves[rows][columns] = count_weaves(rows, columns);
    assert_int_equal(heaviest_share(count, 0, MAX_SEARCH), MAX_WEAVES);
}

/* Try the share in which the outermost pairs make all the moves. */
static bool try_outer_share(int rows, int columns, struct answer *answer)
{
    const struct state solved = {.across = TOP_RIGHT, .down = BOTTOM_LEFT};
    const int all = rows + columns;
    for (int orbit = 0; orbit < ORBITS; orbit++)
        search.state[orbit] = solved;
    search.share = (struct share){{rows, 0, 0, 0, columns, 0, 0, 0},
                                  {0, rows, rows, rows, rows, all, all, all}};
    search.length = all;
    search.answer = answer;
    search.overflowed = false;
    return search_try_share(&search);
}

TEST(the_widest_orders_still_give_right_answers)
{
    const int shares[][2] = {{8, 8},  {4, 16}, {16, 4},
                             {2, 28}, {30, 0}, {0, 30}};
    for (int i = 0; i < COUNT(shares); i++) {
        struct answer answer = {0};
        assert_true(try_outer_share(shares[i][0], shares[i][1], &answer));
        assert_int_equal(answer.length, shares[i][0] + shares[i][1]);
        assert_true(answer_solves(&answer, grid_target()));
    }
}

TEST(a_share_too_big_to_list_is_neither_solved_nor_ruled_out)
{
    struct answer answer = {0};
    assert_false(try_outer_share(10, 8, &answer));
    assert_true(search.overflowed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(max_weaves_is_the_most_that_any_share_lists),
        cmocka_unit_test(the_widest_orders_still_give_right_answers),
        cmocka_unit_test(
            a_share_too_big_to_list_is_neither_solved_nor_ruled_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
