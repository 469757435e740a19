/* Propose skeletons. Nothing here needs to be right for the proof to hold. */
#ifndef PROPOSE_H
#define PROPOSE_H

#include "check.h"

enum { MIN_POOL = 32, MAX_POOL = 16384 };

struct pool;

void strips_estimate(const struct catalog *catalog, int pattern,
                     int hardness[MAX_STRIPS]);
struct pool *pool_create(const struct deck *deck, int size, int most);
void pool_destroy(struct pool *pool);
const struct shelf *pool_shelf(const struct pool *pool);
struct proposer pool_proposer(struct pool *pool, int first);

/* The 81 digits of a grid, then NUL. */
void ranks_write(const struct deck *deck, const struct ranks *ranks,
                 char digits[82]);

#endif
