/* The checker. A grid needs at most a skeleton's length plus its four costs. */
#include "check.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct shelf {
    const struct deck *deck;
    int places;
    struct table table[];
};

/* Return NULL if there is no room. */
struct shelf *shelf_create(const struct deck *deck, int places)
{
    struct shelf *shelf =
        calloc(1, sizeof *shelf + (size_t)places * sizeof *shelf->table);
    if (shelf)
        *shelf = (struct shelf){deck, places};
    return shelf;
}

const struct table *shelf_table(const struct shelf *shelf, int place)
{
    assert(0 <= place && place < shelf->places && shelf->table[place].filled);
    return &shelf->table[place];
}

void shelf_put(struct shelf *shelf, int place, struct skeleton skeleton)
{
    assert(0 <= place && place < shelf->places);
    const struct deck *deck = shelf->deck;
    struct table *table = &shelf->table[place];
    uint8_t cost[MAX_STRIPS];
    bool fits = catalog_costs(deck->catalog, &skeleton, cost) == deck->pattern;
    table->filled = true;
    table->skeleton = skeleton;
    for (int rank = 0; rank < deck->count; rank++)
        table->cost[rank] = fits ? cost[deck->number[rank]] : NEVER;
}

/* Put the table where each strip costs what its s-th image does in another. */
void shelf_put_image(struct shelf *shelf, int place, int other, int s)
{
    assert(0 <= place && place < shelf->places && place != other);
    assert(0 <= s && s < shelf->deck->symmetries);
    const struct table *from = shelf_table(shelf, other);
    const uint16_t *image = shelf->deck->image[s];
    struct table *table = &shelf->table[place];
    table->filled = true;
    table->skeleton = deck_pull_back(shelf->deck, s, &from->skeleton);
    for (int rank = 0, count = shelf->deck->count; rank < count; rank++)
        table->cost[rank] = from->cost[image[rank]];
}

/* A strip, with the sum of its costs over a family. */
struct suspect {
    int rank, score;
};

static int worst_first(const void *one, const void *other)
{
    return ((const struct suspect *)other)->score -
           ((const struct suspect *)one)->score;
}

/* The moves that a skeleton takes for itself and a grid's first strips. */
static int table_spent(const struct table *table, const struct ranks *grid,
                       int strips)
{
    int moves = table->skeleton.length;
    for (int j = 0; j < strips; j++)
        moves += table->cost[grid->strip[j]];
    return moves;
}

/* Given three strips, strike off each fourth one as some skeleton solves it. */
static bool check_fourths(const struct shelf *shelf, struct proposer proposer,
                          int most, struct ranks *grid,
                          const uint8_t wanted[MAX_STRIPS])
{
    int end = shelf->deck->count;
    uint8_t left[MAX_STRIPS];
    const uint8_t *open = wanted;
    for (int fourth = grid->strip[1];; open = left) {
        const uint8_t *next = memchr(open + fourth, 1, (size_t)(end - fourth));
        if (!next)
            return true;
        grid->strip[3] = fourth = (int)(next - open);
        const struct table *table =
            shelf_table(shelf, proposer.single(proposer.self, grid));
        if (table_spent(table, grid, GRID_STRIPS) > most)
            return false;
        uint8_t spare = (uint8_t)(most - table_spent(table, grid, 3));
        for (int rank = fourth; rank < end; rank++)
            left[rank] = open[rank] & (table->cost[rank] > spare);
    }
}

/*
 * Prove that `most` moves solve each grid that starts with the first two strips
 * of `grid`, and has no other below the second. On failure, `grid` is one that
 * was left uncovered.
 *
 * If a family's answers to a grid average less than most + 1, then one of them
 * is short enough. That holds whenever the scores of the last two strips add up
 * to less than `room`, so only the other grids need a closer look.
 */
bool check_class(const struct shelf *shelf, struct proposer proposer, int most,
                 struct ranks *grid)
{
    int family[MAX_FAMILY];
    int size = proposer.family(proposer.self, grid, family);
    int lowest = grid->strip[1];
    int end = shelf->deck->count;
    int room = 0;
    uint16_t score[MAX_STRIPS] = {0}; /* MAX_FAMILY * NEVER fits */
    assert(size <= MAX_FAMILY && most < NEVER);
    for (int k = 0; k < size; k++) {
        const struct table *table = shelf_table(shelf, family[k]);
        room += most + 1 - table_spent(table, grid, 2);
        for (int rank = lowest; rank < end; rank++)
            score[rank] = (uint16_t)(score[rank] + table->cost[rank]);
    }

    uint16_t worst = 0;
    for (int rank = lowest; rank < end; rank++)
        worst = score[rank] > worst ? score[rank] : worst;
    struct suspect suspect[MAX_STRIPS];
    uint8_t wanted[MAX_STRIPS] = {0};
    int count = 0;
    for (int rank = lowest; rank < end; rank++)
        if (score[rank] + worst >= room) {
            suspect[count++] = (struct suspect){rank, score[rank]};
            wanted[rank] = 1;
        }
    qsort(suspect, (size_t)count, sizeof *suspect, worst_first);

    /* The order of strips is free, so let the third be the worse of the two. */
    for (int i = 0; i < count; i++) {
        while (count > i && suspect[i].score + suspect[count - 1].score < room)
            wanted[suspect[--count].rank] = 0;
        grid->strip[2] = suspect[i].rank;
        if (!check_fourths(shelf, proposer, most, grid, wanted))
            return false;
        wanted[suspect[i].rank] = 0;
    }
    return true;
}
