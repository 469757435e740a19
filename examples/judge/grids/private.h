/* What the files of grids/ offer only to each other. */
#ifndef GRIDS_PRIVATE_H
#define GRIDS_PRIVATE_H

#include "grids.h"

enum { SIZE = 9, MIDDLE = 4, ORBITS = 16, CORNERS = 4, AXIS_PAIRS = 4 };

static const char LINES[] = "123456789ABCDEFGHI";

struct maker {
    uint64_t seed;
    grid_taker *take;
    void *taker;
};

/* ==== families.c ========================================================== */

void maker_add(struct maker *maker, struct grid grid, const char *format, ...)
    PRINTF(3);
struct grid stir_all_but(struct maker *maker, unsigned orbits);
void families_make(uint64_t seed, grid_taker *take, void *taker);

/* ==== near_misses.c ======================================================= */

void near_misses_make(uint64_t seed, grid_taker *take, void *taker);

#endif
