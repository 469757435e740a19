/* What the files of grids/ offer only to each other. */
#ifndef GRIDS_PRIVATE_H
#define GRIDS_PRIVATE_H

#include "grids.h"

void families_make(uint64_t seed, grid_taker *take, void *taker);

#endif
