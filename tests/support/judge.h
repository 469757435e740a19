/* Run the judge on few grids, so that a test of it is quick. */
#ifndef JUDGE_H
#define JUDGE_H

#include "shell.h"

#define JUDGE "unscramble-judge "

/* The challenge's examples, which need 1, I and 2I, then an unsolvable grid. */
#define FOUR_GRIDS                                                             \
    "cat examples/grids/example-?.txt examples/grids/unsolvable-parity.txt "   \
    ">\"$T/grids\"; "

/* Judge one entry on those four. */
#define judge(options, entry)                                                  \
    run(entry, FOUR_GRIDS JUDGE "--grids \"$T/grids\" %s LICENSE \"$(cat)\"",  \
        options)

/*
 * Start a command in a new folder that has those four as "grids", and a folder
 * "in" for entries. There `judge` and `rank` use the four grids.
 */
#define IN_SCRATCH                                                             \
    FOUR_GRIDS "top=$PWD; cd \"$(mktemp -d \"$T/XXXXXX\")\"; mkdir in; "       \
               "cp ../grids .; "                                               \
               "judge() { " JUDGE "--grids grids \"$@\"; }; "                  \
               "rank() { " JUDGE "rank --grids grids \"$@\"; }; "

#endif
