/* The grids of one pattern, cut down by symmetry and split into parts. */
#ifndef CLASSES_H
#define CLASSES_H

#include "strips.h"

enum {
    MAX_SYMMETRIES = ARRANGEMENTS * (1 << MAX_ROW_PAIRS) * 2,
    MAX_PARTS = 2 * 3 * 3 * 3 * 3, /* the alignments of one pattern */
};

/* It maps each answer to one as long, so it keeps a grid's distance. */
struct symmetry {
    const uint8_t *order; /* where each row pair goes */
    int turned;           /* the set of row pairs that go upside down */
    bool inverted;        /* the moves that solved a grid now make it */
};

/* The grids whose lowest strip has a rank from `begin` up to `end`. */
struct part {
    int begin, end;
    int64_t cosets; /* the odd ones, in all copies of the pattern */
};

/* The strips of one pattern, by rank. */
struct deck {
    const struct catalog *catalog;
    int pattern;
    int copies; /* the patterns that reordering the row pairs makes of it */
    int count;
    int number[MAX_STRIPS];
    int rank[MAX_STRIPS]; /* by number */
    int symmetries;
    struct symmetry symmetry[MAX_SYMMETRIES]; /* those that keep the pattern */
    uint16_t image[MAX_SYMMETRIES][MAX_STRIPS];
    int parts;
    struct part part[MAX_PARTS];
};

int pattern_copies(const struct catalog *catalog, int pattern);
void deck_fill(struct deck *deck, const struct catalog *catalog, int pattern,
               const int hardness[MAX_STRIPS]);
struct strip deck_strip(const struct deck *deck, int rank);
struct skeleton deck_pull_back(const struct deck *deck, int s,
                               const struct skeleton *skeleton);
int deck_classes(const struct deck *deck, int first, int second[MAX_STRIPS]);

#endif
