/* The puzzle as the proof sees it. README.md explains the words. */
#ifndef STRIPS_H
#define STRIPS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    GRID_STRIPS = 4,
    MAX_ROW_PAIRS = 4,
    PATTERNS = 1 << MAX_ROW_PAIRS,
    ARRANGEMENTS = 24,
    STRIP_CODES = ARRANGEMENTS * ARRANGEMENTS * ARRANGEMENTS * ARRANGEMENTS,
    /* Of one pattern: 2 * 12^4 strips, 512 of them their own mirror image. */
    MAX_STRIPS = (41472 + 512) / 2,
    MAX_SKELETON = 32,
    NEVER = 60, /* the cost of a strip that a skeleton cannot solve */
};

/* Row move 2i flips the top row of pair i, and 2i + 1 its bottom row. */
enum { FLIP_LEFT = 2 * MAX_ROW_PAIRS, FLIP_RIGHT, FLIP_BOTH, FLIPS };

/*
 * Where the tile at each corner of each orbit belongs. Bit 0 of a corner means
 * "right" and bit 1 "bottom".
 */
struct strip {
    uint8_t home[MAX_ROW_PAIRS][4];
};

struct skeleton {
    int length;
    uint8_t move[MAX_SKELETON];
};

/* Every strip, numbered within its pattern. Mirror images share a number. */
struct catalog {
    int row_pairs; /* fewer than 4 give a board that is small enough to search
                    */
    int count[PATTERNS];
    struct strip strip[PATTERNS][MAX_STRIPS];
    uint16_t number[STRIP_CODES];
    uint16_t after[PATTERNS][FLIPS][MAX_STRIPS];
};

/* The orders of four things. The first leaves them as they are. */
extern const uint8_t ARRANGEMENT[ARRANGEMENTS][4];

struct strip strip_solved(void);
struct strip strip_flip(const struct catalog *catalog, struct strip strip,
                        int flip);
bool orbit_is_odd(const uint8_t home[4]);
int strip_pattern(const struct catalog *catalog, struct strip strip);
int strip_number(const struct catalog *catalog, struct strip strip);
void catalog_fill(struct catalog *catalog, int row_pairs);
int catalog_costs(const struct catalog *catalog,
                  const struct skeleton *skeleton, uint8_t cost[MAX_STRIPS]);

#endif
