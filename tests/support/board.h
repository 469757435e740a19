/* The rules of the puzzle, sharing no code with the solver. */
#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>

#define ALL_MOVES "123456789ABCDEFGHI"

/* A grid as a string of 81 digits. */
struct board {
    char digits[82];
};

struct board board_target(void);
struct board board_of(const char *text); /* from its first 81 digits */
struct board board_after(struct board board, const char *moves);
struct board board_swapped(struct board board, int one, int other);
bool board_is_target(struct board board);

/* Read the grids of tests/data/NAME.tsv, and the number in the next column. */
int boards_load(const char *name, struct board *boards, int *lengths, int room);

/*
 * Feed boards to `command`, which prints a line for each. Replay every answer,
 * and store its length, or -1 for "-".
 */
void boards_solve(const char *command, const struct board *boards, int count,
                  int *lengths);

#endif
