/* Call an entry that is a C function: PROGRAM [GRID]... */
#define _XOPEN_SOURCE 700

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { GRID_BYTES = 90, ROOM = 4096 };

extern char *(*const unscramble_function)(char *);
extern const int unscramble_returns_text;

/*
 * A golfer may declare variables as parameters that nobody passes. Those lie at
 * the end of the caller's frame, so that has room to spare.
 */
static void call(size_t room)
{
    volatile char spare[room];
    char *grid = calloc(room, 1);
    spare[0] = 0;
    if (!grid || pread(STDIN_FILENO, grid, GRID_BYTES, 0) < 0)
        exit(EXIT_FAILURE);
    const char *moves = unscramble_function(grid);
    if (unscramble_returns_text && moves)
        fputs(moves, stdout);
    fflush(stdout);
    free(grid);
    (void)spare;
}

int main(int argc, char **argv)
{
    call(ROOM);
    for (int i = 1; i < argc; i++) {
        if (write(STDOUT_FILENO, "", 1) != 1 || !freopen(argv[i], "r", stdin))
            return EXIT_FAILURE;
        call(ROOM);
    }
    return EXIT_SUCCESS;
}
