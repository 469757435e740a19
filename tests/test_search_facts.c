/*
 * A fact holds for every answer, and a basis leaves out no orbit that it needs.
 */
#include "support/internals.h"

#include "support/cmocka_all.h"

#define ALL_ORBITS low_bits(ORBITS)

static struct solver solver;

/* Moves, and the grid that they solve. */
struct trail {
    struct share share;
    int slots;
    int pair[MAX_SEARCH];
    bool near[MAX_SEARCH];
    struct grid grid;
};

static struct trail trail_draw(uint64_t *dice, int slots)
{
    struct trail trail = {.slots = slots, .grid = TARGET};
    for (int i = slots - 1; i >= 0; i--) {
        do
            trail.pair[i] = dice_roll(dice, PAIRS);
        while (trail.share.count[trail.pair[i]] == LEVEL_SHARE);
        trail.near[i] = dice_roll(dice, 2);
        trail.share.count[trail.pair[i]]++;
        grid_flip(&trail.grid, pair_line(trail.pair[i], trail.near[i]));
    }
    return trail;
}

static struct join join_for(struct grid grid)
{
    static struct search search;
    struct puzzle puzzle;
    assert_true(puzzle_read(&puzzle, &grid));
    search = (struct search){.solver = &solver};
    search_prepare(&search, &puzzle);
    search.join.patience = INT64_MAX;
    return search.join;
}

/* A first draft that knows only these orbits. */
static struct draft draft_of(struct join *join, struct share share,
                             unsigned orbits)
{
    struct draft draft = {.space = solver.scratch};
    join_begin(join, &draft, share);
    for (int orbit = 0; orbit < ORBITS; orbit++)
        if (orbits >> orbit & 1)
            draft.open |= join->turn[orbit];
    draft.stale = draft.open;
    return draft;
}

static long weaves_left(const struct draft *draft, int orbit)
{
    return draft->choice[orbit].end - draft->choice[orbit].begin;
}

/* Return how many slots are known to precede one of another pair. */
static int assert_facts_hold(const struct trail *trail, const struct join *join,
                             const struct draft *draft)
{
    int done[PAIRS] = {0};
    uint32_t earlier = 0;
    uint32_t near = 0;
    int ordered = 0;
    for (int i = 0; i < trail->slots; i++) {
        int pair = trail->pair[i];
        uint32_t onward = draft->onward[done[pair]][pair];
        uint32_t slot = UINT32_C(1) << (join->start[pair] + done[pair]++);
        assert_int_equal(onward & earlier, 0);
        ordered += (onward & ~join->slots[pair]) != 0;
        earlier |= slot;
        near |= trail->near[i] ? slot : 0;
    }
    for (uint32_t left = draft->fixed; left; left &= left - 1)
        assert_false(
            __builtin_parity(join->equation[lowest(left)] & (near | CONSTANT)));
    return ordered;
}

TEST(every_fact_holds_for_a_known_answer)
{
    uint64_t dice = 1;
    int equations = 0;
    int orders = 0;
    for (int i = 0; i < 3000; i++) {
        struct trail trail = trail_draw(&dice, 4 + i % 20);
        struct join join = join_for(trail.grid);
        struct draft draft = draft_of(&join, trail.share, ALL_ORBITS);
        assert_true(draft_settle(&draft, &join));
        orders += assert_facts_hold(&trail, &join, &draft);
        equations += __builtin_popcount(draft.fixed);
    }
    assert_true(equations > 10000 && orders > 10000);
}

TEST(a_share_that_has_an_answer_is_solved)
{
    uint64_t dice = 2;
    for (int i = 0; i < 3000; i++) {
        struct trail trail = trail_draw(&dice, 4 + i % 24);
        struct join join = join_for(trail.grid);
        struct answer answer = {0};
        assert_int_equal(join_share(&join, trail.share, solver.scratch),
                         SOLVED);
        join_write_answer(&join, &answer);
        assert_true(answer_solves(&answer, trail.grid));
    }
}

TEST(weaves_agree_on_an_equation_that_only_their_xor_gives)
{
    struct weave list[] = {{{5, 2}, {0x3, 0x6}}, {{4, 3}, {0x9, 0xC}}};
    struct agreement shared = weaves_agreement((struct weaves){list, list + 2});
    assert_memory_equal(shared.equation, ((uint32_t[]){0, 0, 0x5}),
                        3 * sizeof(uint32_t));
    assert_true(shared.order[0] == 4 && shared.order[1] == 2);
    assert_int_equal(shared.mentioned, 0xF);
}

TEST(when_nothing_is_stale_no_revision_would_drop_a_weave)
{
    uint64_t dice = 5;
    for (int i = 0; i < 1000; i++) {
        struct trail trail = trail_draw(&dice, 8 + i % 16);
        struct join join = join_for(trail.grid);
        struct draft settled = draft_of(&join, trail.share, ALL_ORBITS);
        assert_true(draft_settle(&settled, &join));
        struct draft revised = settled;
        revised.stale = revised.open;
        assert_true(draft_settle(&revised, &join));
        for (int orbit = 0; orbit < ORBITS; orbit++)
            assert_int_equal(weaves_left(&revised, orbit),
                             weaves_left(&settled, orbit));
    }
}

TEST(a_list_can_be_deduced_from_its_basis_alone)
{
    uint64_t dice = 3;
    int narrow = 0;
    for (int i = 0; i < 1000; i++) {
        struct trail trail = trail_draw(&dice, 8 + i % 16);
        struct join join = join_for(trail.grid);
        struct draft whole = draft_of(&join, trail.share, ALL_ORBITS);
        assert_true(draft_settle(&whole, &join));
        for (int orbit = 0; orbit < ORBITS; orbit++) {
            struct draft part =
                draft_of(&join, trail.share, whole.basis[orbit]);
            assert_true(draft_settle(&part, &join));
            assert_int_equal(weaves_left(&part, orbit),
                             weaves_left(&whole, orbit));
            narrow += whole.basis[orbit] != ALL_ORBITS;
        }
    }
    assert_true(narrow > 8000);
}

/*
 * Two slots are taken from a share that has an answer, or moved to another
 * pair.
 */
TEST(the_blamed_orbits_cannot_be_joined_even_alone)
{
    uint64_t dice = 4;
    int failures = 0;
    int after_guesses = 0;
    for (int i = 0; i < 30000; i++) {
        struct trail trail = trail_draw(&dice, 18 + i % 8);
        struct join join = join_for(trail.grid);
        int giver = dice_roll(&dice, PAIRS);
        if (trail.share.count[giver] < 2)
            continue;
        trail.share.count[giver] -= 2;
        trail.share.count[dice_roll(&dice, PAIRS)] += i % 2 ? 2 : 0;
        if (join_share(&join, trail.share, solver.scratch) != RULED_OUT)
            continue;
        failures++;
        after_guesses += join.patience < INT64_MAX;
        struct draft part = draft_of(&join, trail.share, join.blamed);
        assert_false(join_finish(&join, &part));
    }
    assert_true(failures > 5000 && after_guesses > 30);
}
