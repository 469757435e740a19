/*
 * Small entries to the challenge, each with a mistake that saves a few bytes.
 *
 *     careless [MISTAKE] <GRID
 *
 * With no mistake, or "none", it is a right entry. It shares no code with the
 * solver: for each way to flip the top and left lines once, it cycles tiles
 * home orbit by orbit, and prints the moves if the grid then looks solved.
 */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

struct attempt {
    char grid[9][10];
    char moves[400];
    int length;
};

static const char *mistake;

static bool makes(const char *name)
{
    return strcmp(mistake, name) == 0;
}

static void flip(struct attempt *attempt, bool row, int line)
{
    for (int k = 0; k < 4; k++) {
        char *one = row ? &attempt->grid[line][k] : &attempt->grid[k][line];
        char *other =
            row ? &attempt->grid[line][8 - k] : &attempt->grid[8 - k][line];
        char digit = *one;
        *one = *other;
        *other = digit;
    }
    attempt->moves[attempt->length++] = (char)((row ? '1' : 'A') + line);
}

static bool is_home(const struct attempt *attempt, int row, int column)
{
    int off = attempt->grid[row][column] - '1' - (row + column) % 9;
    return makes("modulo") ? off % 9 == 0 : off == 0;
}

/* Try each way to make up to two cycles of three tiles. */
static bool solve_orbit(struct attempt *attempt, int i, int j, int cycles)
{
    if (is_home(attempt, i, j) && is_home(attempt, i, 8 - j) &&
        is_home(attempt, 8 - i, j) && is_home(attempt, 8 - i, 8 - j))
        return true;
    for (int way = 0; cycles > 0 && way < 8; way++) {
        struct attempt next = *attempt;
        for (int k = way; k < way + 4; k++)
            flip(&next, k % 2,
                 k % 2 ? (way & 2 ? i : 8 - i) : (way & 4 ? j : 8 - j));
        if (solve_orbit(&next, i, j, cycles - 1)) {
            *attempt = next;
            return true;
        }
    }
    return false;
}

static bool solve_middles(struct attempt *attempt)
{
    if (!is_home(attempt, 4, 0))
        flip(attempt, true, 4);
    if (!is_home(attempt, 0, 4) && !makes("no-e"))
        flip(attempt, false, 4);
    for (int k = 0; k < 9; k++) {
        bool skipped =
            (makes("centre") && k == 4) || (makes("ends") && k % 4 != 0);
        if (!skipped && !(is_home(attempt, 4, k) && is_home(attempt, k, 4)))
            return false;
    }
    return true;
}

static bool solve(struct attempt *attempt, int flips)
{
    for (int k = 0; k < 8; k++)
        if (flips >> k & 1)
            flip(attempt, k < 4, k % 4);
    for (int orbit = 0; orbit < 16; orbit++)
        if (!solve_orbit(attempt, orbit / 4, orbit % 4, 2) &&
            !(makes("last-orbit") && orbit == 15))
            return false;
    return solve_middles(attempt);
}

int main(int argc, char **argv)
{
    struct attempt given = {0};
    if (argc > 2 || fread(given.grid, 10, 9, stdin) != 9)
        return 2;
    mistake = argc == 2 ? argv[1] : "none";
    for (int flips = 0; flips < 128; flips++) {
        struct attempt attempt = given;
        if (solve(&attempt, flips))
            return fputs(attempt.moves, stdout) < 0;
    }
    return 0;
}
