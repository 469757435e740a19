/* A batch of grids, dressed in some form and perhaps damaged in one grid. */
#ifndef BATCH_H
#define BATCH_H

#include <stddef.h>
#include <stdint.h>

enum { BATCH_GRIDS = 5 };

struct batch {
    char grid[BATCH_GRIDS][82]; /* as it was before any damage */
    int damaged;                /* the grid with the damage, or -1 */
    char text[8192];
};

/* Any bytes will do as `choices`; the same ones make the same batch. */
void batch_make(struct batch *batch, const uint8_t *choices, size_t size);

#endif
