/* Check that proposed skeletons cover a class. */
#ifndef CHECK_H
#define CHECK_H

#include "classes.h"

enum { MAX_FAMILY = 256 };

/* A grid, as the ranks of its strips. */
struct ranks {
    int strip[GRID_STRIPS];
};

/* What each strip costs with a skeleton, by rank. */
struct table {
    bool filled;
    struct skeleton skeleton;
    uint8_t cost[MAX_STRIPS];
};

/*
 * The checker's tables, in numbered places. A proposer chooses the skeletons
 * and may read the costs, but only the checker works them out.
 */
struct shelf;

/* Bad proposals can fail a check, but never pass it. */
struct proposer {
    /* Name places that suit a grid's first two strips, and return how many. */
    int (*family)(void *self, const struct ranks *grid, int place[MAX_FAMILY]);
    /* Name a place that suits the whole grid. */
    int (*single)(void *self, const struct ranks *grid);
    void *self;
};

struct shelf *shelf_create(const struct deck *deck, int places);
const struct table *shelf_table(const struct shelf *shelf, int place);
void shelf_put(struct shelf *shelf, int place, struct skeleton skeleton);
void shelf_put_image(struct shelf *shelf, int place, int other, int s);
bool check_class(const struct shelf *shelf, struct proposer proposer, int most,
                 struct ranks *grid);

#endif
