/* The search's fixed capacities are big enough, and safe to pass. */
#include "support/internals.h"

#include "support/cmocka_all.h"

static struct solver solver;

/* The most weaves that any state has, by row moves and column moves. */
static long most_weaves[MAX_SEARCH + 1][MAX_SEARCH + 1];

static long count_weaves(int rows, int columns)
{
    long most = 0;
    for (unsigned across = 1; across < CORNERS; across++) {
        for (unsigned down = 1; down < CORNERS; down++) {
            struct state state = {.across = across, .down = down};
            struct weaves all =
                library_find(&solver.library, state, rows, columns);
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

TEST(the_library_and_a_join_have_just_the_room_that_they_need)
{
    int count[PAIRS] = {0};
    for (int rows = 0; rows <= MAX_SEARCH; rows++)
        for (int columns = 0; rows + columns <= MAX_SEARCH; columns++)
            if (rows * columns <= MAX_ORDER)
                most_weaves[rows][columns] = count_weaves(rows, columns);
    assert_int_equal(solver.library.used, ALL_WEAVES);
    assert_int_equal(heaviest_share(count, 0, MAX_SEARCH), MAX_WEAVES);
}

/* On the target, every weave that aligns an orbit is left for guessing. */
TEST(the_heaviest_share_and_its_copies_stay_within_a_joins_room)
{
    static struct join join = {.library = &solver.library,
                               .patience = INT64_MAX};
    for (int orbit = 0; orbit < ORBITS; orbit++)
        join.state[orbit] = (struct state){TOP_LEFT, LEFT_RIGHT, TOP_BOTTOM};
    assert_int_equal(join_share(&join, (struct share){{8, 8, 0, 0, 8, 6, 0, 0}},
                                solver.scratch),
                     SOLVED);
    assert_in_range(join.solved.space - solver.scratch, MAX_WEAVES / 2,
                    JOIN_SPACE);
}

TEST(the_queue_has_just_the_room_for_the_level_shares_of_any_length)
{
    static struct search search;
    int most = 0;
    for (int odd = 0; odd <= PAIRS; odd++) {
        for (int length = 0; length <= MAX_SEARCH; length++) {
            search = (struct search){.solver = &solver, .hasty = true};
            for (int i = 0; i < 2; i++) {
                struct share least = {{0}};
                int odd_pairs = i == 0 ? odd : PAIRS - odd;
                int spare = length - odd_pairs;
                memset(least.count, 1, (size_t)odd_pairs);
                search.pattern = &search.patterns[i];
                if (spare >= 0 && spare % 2 == 0)
                    search_deal(&search, least, 0, spare);
            }
            most = search.queued > most ? search.queued : most;
        }
    }
    assert_int_equal(most, MAX_PROSPECTS);
}

/* Try, on the target, the share in which the outermost pairs have all slots. */
static struct search *try_outer_share(int rows, int columns,
                                      struct answer *answer)
{
    static struct search search;
    search = (struct search){.solver = &solver, .answer = answer};
    search.pattern = search.patterns;
    search.join.library = &solver.library;
    for (int orbit = 0; orbit < ORBITS; orbit++)
        search.join.state[orbit] =
            (struct state){TOP_LEFT, LEFT_RIGHT, TOP_BOTTOM};
    bool solved = search_try_share(
        &search, (struct share){{[0] = rows, [AXIS_PAIRS] = columns}});
    assert_int_equal(solved, answer->length > 0);
    return &search;
}

TEST(the_widest_orders_still_give_right_answers)
{
    const int shares[][2] = {{8, 8},  {4, 16}, {16, 4},
                             {2, 28}, {30, 0}, {0, 30}};
    for (int i = 0; i < COUNT(shares); i++) {
        struct answer answer = {0};
        try_outer_share(shares[i][0], shares[i][1], &answer);
        assert_int_equal(answer.length, shares[i][0] + shares[i][1]);
        assert_true(answer_solves(&answer, TARGET));
    }
}

TEST(a_share_too_big_to_list_is_neither_solved_nor_ruled_out)
{
    struct answer answer = {0};
    struct search *search = try_outer_share(10, 8, &answer);
    assert_int_equal(answer.length, 0);
    assert_true(search->overflowed);
    assert_int_equal(search->pattern->lessons, 0);
    /* A later share that is ruled out does not lift the doubt. */
    assert_false(search_try_share(search, (struct share){{1}}));
    assert_true(search->overflowed);
}

TEST(lessons_past_the_limit_are_forgotten)
{
    static struct pattern pattern;
    for (int i = 0; i <= MAX_LESSONS; i++)
        pattern_learn(&pattern, (struct share){{0}}, 1);
    assert_int_equal(pattern.lessons, MAX_LESSONS);
}

/* The states that so many row moves and column moves can solve, as a set. */
static uint64_t solvable_states(int rows, int columns)
{
    static uint64_t known[MAX_SEARCH + 1][MAX_SEARCH + 1];
    uint64_t *set = &known[rows][columns];
    uint64_t by_row = rows ? known[rows - 1][columns] : 0;
    uint64_t by_column = columns ? known[rows][columns - 1] : 0;
    for (unsigned n = 0; n < 64; n++) {
        struct state state = {n / 16, n / 4 % 4, n % 4};
        bool able = !rows && !columns && n == LEFT_RIGHT * 4 + TOP_BOTTOM;
        for (int near = 0; near < 2; near++) {
            struct state r = state_flip_row(state, near);
            struct state c = state_flip_column(state, near);
            able |= (by_row >> (r.anchor * 16 + r.across * 4 + r.down) |
                     by_column >> (c.anchor * 16 + c.across * 4 + c.down)) &
                    1;
        }
        *set |= (uint64_t)able << n;
    }
    return *set;
}

TEST(no_orbit_gains_from_more_than_plenty_of_moves)
{
    for (int rows = 0; rows <= MAX_SEARCH; rows++) {
        for (int columns = 0; columns <= MAX_SEARCH; columns++) {
            uint64_t all = solvable_states(rows, columns);
            assert_int_equal(
                all, solvable_states(rows > PLENTY ? PLENTY + rows % 2 : rows,
                                     columns > PLENTY ? PLENTY + columns % 2
                                                      : columns));
        }
    }
}
