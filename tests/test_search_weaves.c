/* The example that opens "Weaves", and the rules that save the search work. */
#include "support/internals.h"

#include "support/cmocka_all.h"

static struct solver solver;

/* The share of the answer 2I. */
static const struct share SHARE = {{[1] = 1, [AXIS_PAIRS] = 1}};

static struct puzzle puzzle_of(const char *digits)
{
    struct grid grid;
    struct puzzle puzzle;
    memcpy(grid.cell, digits, CELLS);
    assert_true(puzzle_read(&puzzle, &grid));
    return puzzle;
}

static enum finding join_grid(struct join *join, struct grid grid)
{
    struct puzzle puzzle = puzzle_of(grid.cell);
    join->library = &solver.library;
    for (int orbit = 0; orbit < ORBITS; orbit++)
        join->state[orbit] = tiles_state(&puzzle.orbit[orbit]);
    return join_share(join, SHARE, solver.scratch);
}

static struct weave only_weave(const struct join *join, int orbit)
{
    struct draft draft = {.space = solver.scratch};
    draft_borrow(&draft, join, orbit);
    assert_int_equal(draft.choice[orbit].end - draft.choice[orbit].begin, 1);
    return *draft.choice[orbit].begin;
}

TEST(the_worked_example_has_the_numbers_that_the_comment_gives)
{
    struct grid grid = grid_after(TARGET, "I2");
    struct join join = {.patience = 0}; /* it needs no guess */
    const struct state *state = join.state;
    struct answer answer = {0};
    int orbit = orbit_at(1, 0);
    assert_int_equal(join_grid(&join, grid), SOLVED);
    for (unsigned corner = 0; corner < CORNERS; corner++) {
        assert_int_equal(grid.cell[orbit_cell(orbit, corner)], "7281"[corner]);
        assert_int_equal(target_digit(orbit_cell(orbit, corner)),
                         "2187"[corner]);
    }
    assert_memory_equal(&state[orbit], (&(struct state){3, 3, 1}),
                        sizeof *state);

    struct state no_use =
        state_flip_row(state_flip_column(state[orbit], false), false);
    assert_true(no_use.across == 2 && no_use.down == 3);
    struct weave weave = only_weave(&join, orbit);
    assert_int_equal(weave.order[0], 1); /* row, column */
    assert_int_equal(weave.equation[0], 0x80000001);
    assert_int_equal(weave.equation[1], 0x80000003);
    assert_int_equal(only_weave(&join, 0).equation[1], 1 << 1);

    join_write_answer(&join, &answer);
    assert_string_equal(answer.moves, "2I");
}

static struct state orbit_state(struct grid grid, int orbit)
{
    struct tiles tiles;
    assert_true(orbit_read(&grid, orbit, &tiles));
    return tiles_state(&tiles);
}

/* The orbit is off the diagonal, so its digits tell its tiles apart. */
TEST(the_three_numbers_follow_the_flips_of_a_real_grid)
{
    uint64_t dice = 1;
    int orbit = orbit_at(1, 0);
    for (int i = 0; i < 200; i++) {
        struct grid grid = scramble_uniformly(&dice, TARGET);
        struct state was = orbit_state(grid, orbit);
        struct state said[] = {
            state_flip_row(was, true), state_flip_row(was, false),
            state_flip_column(was, true), state_flip_column(was, false)};
        struct state real[] = {orbit_state(grid_after(grid, "2"), orbit),
                               orbit_state(grid_after(grid, "8"), orbit),
                               orbit_state(grid_after(grid, "A"), orbit),
                               orbit_state(grid_after(grid, "I"), orbit)};
        assert_memory_equal(said, real, sizeof real);
    }
}

TEST(a_lesson_covers_lower_counts_and_the_pairs_that_were_not_blamed)
{
    static struct pattern pattern;
    pattern_learn(&pattern, (struct share){{2, 4, 2, 2, 3, 3, 3, 3}},
                  1U << orbit_at(1, 2));
    assert_true(
        pattern_rules_out(&pattern, (struct share){{8, 4, 0, 0, 9, 1, 3, 1}}));
    assert_true(
        pattern_rules_out(&pattern, (struct share){{2, 2, 2, 2, 3, 3, 1, 3}}));
    assert_false(
        pattern_rules_out(&pattern, (struct share){{2, 6, 2, 2, 3, 3, 3, 3}}));
    assert_false(
        pattern_rules_out(&pattern, (struct share){{2, 2, 2, 2, 3, 3, 5, 3}}));
}

/* Blame one orbit, and ask whether another, in the given state, is its twin. */
static bool twin_is_learned(struct state other, unsigned char odd)
{
    static struct search search;
    struct share share = {{4, 6 - odd, 0, 0, 4, 6 - odd, 0, 0}};
    search = (struct search){.pattern = search.patterns};
    search.join.state[orbit_at(0, 0)] = (struct state){1, 2, 3};
    search.join.state[orbit_at(1, 1)] = other;
    search.join.blamed = 1U << orbit_at(0, 0);
    search_learn_twins(&search, share, (struct renumbering){0}, 0);
    return pattern_rules_out(
        search.pattern, (struct share){{8, 4 - odd, 8, 8, 8, 4 - odd, 8, 8}});
}

TEST(a_lesson_passes_only_to_twins_that_are_as_odd_or_even)
{
    assert_true(twin_is_learned((struct state){1, 2, 3}, 0));
    assert_false(twin_is_learned((struct state){1, 2, 3}, 1));
    assert_false(twin_is_learned((struct state){0, 2, 3}, 0));
    assert_false(twin_is_learned((struct state){1, 1, 3}, 0));
    assert_false(twin_is_learned((struct state){1, 2, 1}, 0));
}

static void search_begin(struct search *search, const char *digits,
                         struct answer *answer)
{
    struct puzzle puzzle = puzzle_of(digits);
    *search = (struct search){.solver = &solver, .answer = answer};
    search_prepare(search, &puzzle);
}

TEST(no_share_is_joined_that_one_orbit_alone_rules_out)
{
    static struct search search;
    struct answer answer = {0};
    search_begin(&search, grid_after(TARGET, "2A2A").cell, &answer);
    while (!search_length(&search))
        search.length++;
    assert_int_equal(search.patterns[0].lessons + search.patterns[1].lessons,
                     0);
}

TEST(a_failed_join_blames_only_the_orbit_at_fault)
{
    static struct search search;
    struct answer answer = {0};
    search_begin(&search, grid_after(TARGET, "2A2A").cell, &answer);
    search.join.patience = INT64_MAX;
    assert_int_equal(
        join_share(&search.join, (struct share){{0}}, solver.scratch),
        RULED_OUT);
    assert_int_equal(search.join.blamed, 1U << orbit_at(1, 0));
}

static const struct share SLOW_SHARE = {{3, 3, 3, 3, 3, 3, 3, 1}};

/* The orbits' states form a Latin square, and this share is slow to fail. */
static void fail_slowly(struct search *search)
{
    static struct answer answer;
    search_begin(search,
                 "88255477976826759275487394237328962556789"
                 "1234648719154685126913831435491116346329",
                 &answer);
    search->pattern = search->patterns;
    assert_false(search_try_share(search, SLOW_SHARE));
}

TEST(a_share_that_a_lesson_covers_is_not_joined)
{
    static struct search search;
    fail_slowly(&search);
    search.join.blamed = 0;
    assert_false(search_try_share(&search, SLOW_SHARE));
    assert_int_equal(search.join.blamed, 0);
}

TEST(a_slow_join_also_teaches_twins_and_their_shares_do_fail)
{
    static struct search search;
    fail_slowly(&search);
    assert_true(search.pattern->lessons > 1);
    for (int k = 0; k < search.pattern->lessons; k++) {
        struct share share;
        struct join join = search.join;
        join.patience = INT64_MAX;
        memcpy(share.count, &search.pattern->lesson[k], PAIRS);
        assert_int_equal(join_share(&join, share, solver.scratch), RULED_OUT);
    }
}

/* "Lower counts fail too" holds only for counts that are lower by twos. */
TEST(a_lesson_is_kept_for_the_pattern_that_taught_it)
{
    static struct search search;
    struct answer answer = {0};
    search_begin(&search, scramble_uniformly(&(uint64_t){1}, TARGET).cell,
                 &answer);
    while (!search_length(&search))
        search.length++;

    assert_true(search.patterns[1].lessons > 0);
    for (struct pattern *p = search.patterns; p < search.patterns + 2; p++)
        for (int k = 0; k < p->lessons; k++)
            for (int pair = 0; pair < PAIRS; pair++) {
                int count = ((unsigned char *)&p->lesson[k])[pair];
                assert_true(count == MAX_SEARCH ||
                            count % 2 == p->least.count[pair] % 2);
            }
}

TEST(a_join_that_runs_out_of_patience_rules_nothing_out)
{
    static struct search search;
    fail_slowly(&search);
    search.join.patience = 1;
    assert_int_equal(join_share(&search.join, SLOW_SHARE, solver.scratch),
                     UNDECIDED);
}

/* One of the level shares of 26 slots is very slow to rule out. */
TEST(a_hasty_sweep_passes_over_a_slow_share_to_reach_an_answer)
{
    static struct search search;
    struct answer answer = {0};
    search_begin(&search,
                 "9725436188954321673498265125782193464321987653569871247843719"
                 "56238765491183654729",
                 &answer);
    search.length = 26;
    assert_true(search_length(&search));
    assert_true(search.hasty);
    assert_in_range(search.join.patience, 0, PATIENCE);
}

TEST(the_most_promising_share_is_first_in_the_queue)
{
    static struct search search;
    const struct share lopsided = {{4, 4, 4, 4, 0, 0, 0, 0}};
    const struct share flat = {{2, 2, 2, 2, 2, 2, 2, 2}};
    const struct share heaped = {{4, 4, 0, 0, 4, 4, 0, 0}};
    search = (struct search){.solver = &solver, .pattern = search.patterns};
    search_queue(&search, flat);
    search_queue(&search, lopsided);
    search_queue(&search, heaped);
    assert_memory_equal(&solver.queue[0].share, &heaped, sizeof heaped);
    assert_memory_equal(&solver.queue[2].share, &lopsided, sizeof lopsided);
}

/* "Row, row, column" backwards is "column, row, row". */
TEST(a_weave_read_backwards_has_its_order_reversed_and_flipped)
{
    const struct join join = {.bits = {2}};
    assert_int_equal(join_reverse(&join, 0, 3), 0);
    assert_int_equal(join_reverse(&join, 0, 1), 1); /* row, column, row */
}

/* Swap two pairs of tiles in most orbits, and cycle three in a few. */
static struct grid grid_that_mostly_undoes_itself(uint64_t *dice, int cycles)
{
    struct grid grid = TARGET;
    for (int orbit = 0; orbit < ORBITS; orbit++) {
        unsigned mirror = (unsigned)dice_roll(dice, CORNERS);
        for (unsigned corner = 0; corner < CORNERS; corner++)
            if (corner < (corner ^ mirror))
                grid_swap(&grid, orbit_cell(orbit, corner),
                          orbit_cell(orbit, corner ^ mirror));
    }
    for (; cycles > 0; cycles--)
        orbit_shuffle(&grid, dice_roll(dice, ORBITS), dice, true);
    return grid;
}

/* With every orbit called one-way, nothing is read backwards. */
static int slots_needed(struct grid grid, unsigned also_one_way)
{
    static struct search search;
    struct answer answer = {0};
    search_begin(&search, grid.cell, &answer);
    search.join.one_way |= also_one_way;
    while (!search_length(&search))
        search.length++;
    assert_true(answer_solves(&answer, grid));
    return search.length;
}

TEST(reading_backwards_loses_no_shortest_answer)
{
    uint64_t dice = 1;
    for (int i = 0; i < 3000; i++) {
        struct grid grid = grid_that_mostly_undoes_itself(&dice, i % 3);
        assert_int_equal(slots_needed(grid, 0),
                         slots_needed(grid, low_bits(ORBITS)));
    }
}

TEST(reading_backwards_saves_steps)
{
    static struct search search;
    struct answer answer = {0};
    int64_t steps[2];
    for (int backwards = 0; backwards < 2; backwards++) {
        search_begin(&search,
                     "9725436188954321673498265125782193464321987653569871247"
                     "84371956238765491183654729",
                     &answer);
        assert_int_equal(search.join.one_way, 0);
        search.join.one_way = backwards ? 0 : low_bits(ORBITS);
        search.join.patience = INT64_MAX;
        assert_int_equal(join_share(&search.join,
                                    (struct share){{2, 2, 4, 2, 4, 4, 4, 2}},
                                    solver.scratch),
                         RULED_OUT);
        steps[backwards] = INT64_MAX - search.join.patience;
    }
    assert_true(3 * steps[1] < 2 * steps[0]);
}
