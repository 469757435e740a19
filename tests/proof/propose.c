/* Skeletons from a pool of good random ones, or else from the solver. */
#include "propose.h"

#include "../support/internals.h"

#include <err.h>

enum {
    SAMPLES = 256, /* the skeletons that estimate a strip's hardness */
    DRAWS = 4,     /* the pool takes the best of this many, time after time */
    WIDEN = 2,     /* the images kept for a first strip, per skeleton drawn */
    FAMILY = 64,   /* the skeletons picked for a class */
    SPARE = 960,   /* the skeletons that a list can take on later */
    LONGEST = 14,  /* half of the 28 moves that the hardest grids need */
    FRACTION = 16, /* guesses count in this part of a move */
    GUESSES = (MAX_SKELETON + GRID_STRIPS * NEVER) * FRACTION + 1,
    INDEX_BITS = 16,
};

struct candidate {
    int place;
    const struct table *table;
    int mean; /* its cost for a strip, times FRACTION */
};

/* Candidates, with their figures copied side by side to be scanned fast. */
struct shortlist {
    int count, room;
    struct candidate *candidate;
    int16_t *length, *mean;
    uint8_t *cost; /* `room` for each rank, of which `copied` are there */
    int copied[MAX_STRIPS];
};

struct pool {
    const struct deck *deck;
    struct shelf *shelf;
    int most;
    struct shortlist drawn;  /* for any grid, with no regard to symmetry */
    struct shortlist wide;   /* their images that suit the first strip */
    struct shortlist narrow; /* those of them that suit the second too */
    struct solver solver;
};

static void *allocated(void *memory)
{
    if (!memory)
        err(2, "no room for the pool");
    return memory;
}

static void shortlist_make(struct shortlist *list, int room)
{
    list->room = room;
    list->candidate = allocated(calloc((size_t)room, sizeof *list->candidate));
    list->length = allocated(calloc((size_t)room, sizeof *list->length));
    list->mean = allocated(calloc((size_t)room, sizeof *list->mean));
    list->cost = allocated(calloc((size_t)room, MAX_STRIPS));
}

static void shortlist_free(struct shortlist *list)
{
    free(list->candidate);
    free(list->length);
    free(list->mean);
    free(list->cost);
}

static void shortlist_clear(struct shortlist *list)
{
    list->count = 0;
    memset(list->copied, 0, sizeof list->copied);
}

static void shortlist_add(struct shortlist *list, struct candidate candidate)
{
    if (list->count == list->room)
        return;
    list->candidate[list->count] = candidate;
    list->length[list->count] = (int16_t)candidate.table->skeleton.length;
    list->mean[list->count++] = (int16_t)candidate.mean;
}

static const uint8_t *shortlist_costs(struct shortlist *list, int rank)
{
    uint8_t *cost = list->cost + (size_t)rank * (size_t)list->room;
    for (int i = list->copied[rank], count = list->count; i < count; i++)
        cost[i] = list->candidate[i].table->cost[rank];
    list->copied[rank] = list->count;
    return cost;
}

/* Of those that solve a grid, the one with the most to spare; or -1. */
static int shortlist_best(struct shortlist *list, int most,
                          const struct ranks *grid)
{
    const uint8_t *cost[GRID_STRIPS];
    for (int j = 0; j < GRID_STRIPS; j++)
        cost[j] = shortlist_costs(list, grid->strip[j]);
    int best = INT32_MAX;
    for (int i = 0; i < list->count; i++) {
        int spent = list->length[i] + cost[0][i] + cost[1][i] + cost[2][i];
        int key = (spent * FRACTION + list->mean[i]) << INDEX_BITS | i;
        key |= spent + cost[3][i] > most ? INT32_MAX : 0;
        best = key < best ? key : best;
    }
    return best == INT32_MAX ? -1 : best & ((1 << INDEX_BITS) - 1);
}

/* List the indexes of the `keep` lowest guesses, the lowest first. */
static void guesses_choose(const int *guess, int count, int *chosen, int keep)
{
    int start[GUESSES + 1] = {0};
    for (int i = 0; i < count; i++)
        start[guess[i] + 1]++;
    int worst = 0;
    for (; start[worst] + start[worst + 1] < keep; worst++)
        start[worst + 1] += start[worst];
    for (int i = 0; i < count; i++)
        if (guess[i] <= worst && start[guess[i]] < keep)
            chosen[start[guess[i]]++] = i;
}

/* Each pair has 2 to 4 moves, never two running, and only one pair has 2. */
static struct skeleton skeleton_draw(uint64_t *dice, int pattern)
{
    for (;;) {
        struct skeleton skeleton = {0};
        int odd = dice_roll(dice, 2) ? pattern : ~pattern;
        int twos = 0;
        for (int pair = 0; pair < AXIS_PAIRS; pair++) {
            int count = odd >> pair & 1 ? 3 : 2 + 2 * (int)dice_roll(dice, 2);
            twos += count == 2;
            while (count-- > 0) {
                int time = (int)dice_roll(dice, skeleton.length + 1);
                skeleton.move[skeleton.length++] = skeleton.move[time];
                skeleton.move[time] = (uint8_t)(2 * pair + dice_roll(dice, 2));
            }
        }
        bool good = twos <= 1 && skeleton.length <= LONGEST;
        for (int time = 1; time < skeleton.length; time++)
            good &= skeleton.move[time] / 2 != skeleton.move[time - 1] / 2;
        if (good)
            return skeleton;
    }
}

void strips_estimate(const struct catalog *catalog, int pattern,
                     int hardness[MAX_STRIPS])
{
    uint64_t dice = 1;
    uint8_t cost[MAX_STRIPS];
    memset(hardness, 0, MAX_STRIPS * sizeof *hardness);
    for (int k = 0; k < SAMPLES; k++) {
        struct skeleton skeleton = skeleton_draw(&dice, pattern);
        catalog_costs(catalog, &skeleton, cost);
        for (int n = 0; n < catalog->count[pattern]; n++)
            hardness[n] += cost[n];
    }
}

static struct candidate pool_put(struct pool *pool, int place,
                                 struct skeleton skeleton)
{
    shelf_put(pool->shelf, place, skeleton);
    const struct table *table = shelf_table(pool->shelf, place);
    int sum = 0;
    for (int rank = 0; rank < pool->deck->count; rank++)
        sum += table->cost[rank];
    return (struct candidate){place, table, sum * FRACTION / pool->deck->count};
}

/* Draw `size` skeletons, to propose answers of at most `most` moves. */
struct pool *pool_create(const struct deck *deck, int size, int most)
{
    uint64_t dice = 2;
    struct pool *pool = allocated(calloc(1, sizeof *pool));
    pool->deck = deck;
    pool->most = most;
    shortlist_make(&pool->drawn, size);
    shortlist_make(&pool->wide, WIDEN * size + SPARE);
    shortlist_make(&pool->narrow, FAMILY + SPARE);
    pool->shelf = allocated(shelf_create(deck, size + pool->wide.room + 1));
    for (int place = 0; place < size; place++) {
        struct skeleton best = {0};
        int best_guess = GUESSES;
        for (int k = 0; k < DRAWS; k++) {
            struct skeleton skeleton = skeleton_draw(&dice, deck->pattern);
            int guess = skeleton.length * FRACTION +
                        pool_put(pool, place, skeleton).mean * GRID_STRIPS;
            if (guess < best_guess) {
                best = skeleton;
                best_guess = guess;
            }
        }
        shortlist_add(&pool->drawn, pool_put(pool, place, best));
    }
    return pool;
}

void pool_destroy(struct pool *pool)
{
    shortlist_free(&pool->drawn);
    shortlist_free(&pool->wide);
    shortlist_free(&pool->narrow);
    free(pool->shelf);
    free(pool);
}

const struct shelf *pool_shelf(const struct pool *pool)
{
    return pool->shelf;
}

static int pool_family(void *self, const struct ranks *grid,
                       int place[MAX_FAMILY])
{
    struct pool *pool = self;
    struct shortlist *wide = &pool->wide;
    const uint8_t *first = shortlist_costs(wide, grid->strip[0]);
    const uint8_t *second = shortlist_costs(wide, grid->strip[1]);
    int guess[1 << INDEX_BITS];
    int chosen[FAMILY];
    for (int i = 0; i < wide->count; i++)
        guess[i] = (wide->length[i] + first[i] + second[i]) * FRACTION +
                   2 * wide->mean[i];
    guesses_choose(guess, wide->count, chosen, FAMILY);
    shortlist_clear(&pool->narrow);
    for (int k = 0; k < FAMILY; k++) {
        shortlist_add(&pool->narrow, wide->candidate[chosen[k]]);
        place[k] = wide->candidate[chosen[k]].place;
    }
    return FAMILY;
}

static struct grid ranks_grid(const struct deck *deck,
                              const struct ranks *ranks)
{
    struct grid grid = TARGET;
    for (int j = 0; j < GRID_STRIPS; j++) {
        struct strip strip = deck_strip(deck, ranks->strip[j]);
        for (int i = 0; i < AXIS_PAIRS; i++)
            for (unsigned corner = 0; corner < CORNERS; corner++)
                grid.cell[orbit_cell(orbit_at(i, j), corner)] = target_digit(
                    orbit_cell(orbit_at(i, j), strip.home[i][corner]));
    }
    return grid;
}

void ranks_write(const struct deck *deck, const struct ranks *ranks,
                 char digits[CELLS + 1])
{
    struct grid grid = ranks_grid(deck, ranks);
    memcpy(digits, grid.cell, CELLS);
    digits[CELLS] = '\0';
}

/* The row moves of a shortest answer, or none if the solver finds none. */
static struct skeleton pool_solve(struct pool *pool, const struct ranks *ranks)
{
    struct grid grid = ranks_grid(pool->deck, ranks);
    struct puzzle puzzle;
    struct answer answer;
    struct skeleton skeleton = {0};
    if (!puzzle_read(&puzzle, &grid) ||
        !solve_shortest(&pool->solver, &puzzle, &answer))
        return skeleton;
    for (int time = 0; time < answer.length; time++) {
        int line = line_named(answer.moves[time]);
        if (line_is_row(line))
            skeleton.move[skeleton.length++] =
                (uint8_t)(line < MIDDLE ? 2 * line : 2 * (SIZE - 1 - line) + 1);
    }
    return skeleton;
}

/* What one list lacks, the next supplies, and the first then keeps. */
static int pool_single(void *self, const struct ranks *grid)
{
    struct pool *pool = self;
    int best = shortlist_best(&pool->narrow, pool->most, grid);
    if (best >= 0)
        return pool->narrow.candidate[best].place;
    best = shortlist_best(&pool->wide, pool->most, grid);
    if (best < 0) {
        struct candidate solved = pool_put(
            pool, pool->drawn.count + pool->wide.count, pool_solve(pool, grid));
        if (pool->wide.count == pool->wide.room)
            return solved.place;
        best = pool->wide.count;
        shortlist_add(&pool->wide, solved);
    }
    shortlist_add(&pool->narrow, pool->wide.candidate[best]);
    return pool->wide.candidate[best].place;
}

/* Get ready for the classes that start with `first`. */
struct proposer pool_proposer(struct pool *pool, int first)
{
    const struct deck *deck = pool->deck;
    struct shortlist *drawn = &pool->drawn;
    int count = drawn->count * deck->symmetries;
    int keep = WIDEN * drawn->count;
    int *guess = allocated(calloc((size_t)count, sizeof *guess));
    int *chosen = allocated(calloc((size_t)keep, sizeof *chosen));
    for (int s = 0; s < deck->symmetries; s++) {
        const uint8_t *cost = shortlist_costs(drawn, deck->image[s][first]);
        for (int i = 0; i < drawn->count; i++)
            guess[s * drawn->count + i] =
                (drawn->length[i] + cost[i]) * FRACTION + 3 * drawn->mean[i];
    }
    guesses_choose(guess, count, chosen, keep);
    shortlist_clear(&pool->wide);
    for (int k = 0; k < keep; k++) {
        struct candidate image = drawn->candidate[chosen[k] % drawn->count];
        shelf_put_image(pool->shelf, drawn->count + k, image.place,
                        chosen[k] / drawn->count);
        image.place = drawn->count + k;
        image.table = shelf_table(pool->shelf, image.place);
        shortlist_add(&pool->wide, image);
    }
    free(guess);
    free(chosen);
    return (struct proposer){pool_family, pool_single, pool};
}
