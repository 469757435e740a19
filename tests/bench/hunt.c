/*
 * Hunt for the grids that the shortest search finds slowest.
 *
 *     hunt SEED GRIDS KNOWN_GRIDS_FILE
 *
 * Half the grids are regular patterns. The rest come from climbing: change a
 * slow grid a little, and keep the change if it is slower still. One team of
 * climbers starts from the slowest patterns, and another from the slowest known
 * grids. Prints each grid, its length and the milliseconds it took.
 */
#include "../support/internals.h"

#include <time.h>

enum { TEAM = 16, CLIMBERS = 2 * TEAM };

struct climber {
    struct grid grid;
    double time;
};

struct hunt {
    uint64_t dice;
    struct solver solver;
    struct climber climbers[CLIMBERS];
};

static int draw(struct hunt *hunt, int limit)
{
    return dice_roll(&hunt->dice, limit);
}

/* Orbits of one group get the same arrangement. */
static int orbit_group(int pattern, int rows, int columns, int orbit)
{
    int i = orbit / AXIS_PAIRS;
    int j = orbit % AXIS_PAIRS;
    int in_rows = rows >> i & 1;
    int in_columns = columns >> j & 1;
    const int groups[] = {i ^ j,
                          (i - j) & 3,
                          i == j,
                          2 * in_rows + in_columns,
                          in_rows ^ in_columns,
                          in_rows & in_columns,
                          2 * (i == j) + in_rows,
                          (i > j) + (i >= j),
                          i,
                          orbit};
    return groups[pattern % (int)(sizeof groups / sizeof *groups)];
}

/* Two swaps, which keep a grid solvable. */
static void stir(struct grid *grid, int orbit, unsigned how, bool double_swap)
{
    unsigned a = how & 3;
    unsigned b = a ^ (1 + (how >> 2) % 3);
    unsigned other = (a ^ b) == 1 ? 2 : 1;
    unsigned c = double_swap ? a ^ other : b;
    grid_swap(grid, orbit_cell(orbit, a), orbit_cell(orbit, b));
    grid_swap(grid, orbit_cell(orbit, c), orbit_cell(orbit, b ^ other));
}

static struct grid patterned(struct hunt *hunt)
{
    struct grid grid = TARGET;
    int pattern = draw(hunt, 1000);
    int rows = draw(hunt, 16);
    int columns = draw(hunt, 16);
    bool double_swaps_only = draw(hunt, 2);
    for (int group = 0; group < ORBITS; group++) {
        unsigned how = (unsigned)draw(hunt, 12);
        bool double_swap = double_swaps_only || draw(hunt, 3) == 0;
        if (draw(hunt, 5) == 0)
            continue;
        for (int orbit = 0; orbit < ORBITS; orbit++)
            if (orbit_group(pattern, rows, columns, orbit) == group)
                stir(&grid, orbit, how, double_swap);
    }
    for (int flips = draw(hunt, 2) * draw(hunt, 9); flips > 0; flips--)
        grid_flip(&grid, draw(hunt, LINES));
    return grid;
}

static struct grid neighbour(struct hunt *hunt, struct grid grid)
{
    do {
        int orbit = draw(hunt, ORBITS);
        unsigned how = (unsigned)draw(hunt, 12);
        if (draw(hunt, 6) == 0)
            grid_flip(&grid, draw(hunt, LINES));
        else
            stir(&grid, orbit, how, draw(hunt, 3) > 0);
    } while (draw(hunt, 2));
    return grid;
}

static double time_search(struct hunt *hunt, const struct grid *grid,
                          struct answer *answer)
{
    struct puzzle puzzle;
    if (!puzzle_read(&puzzle, grid))
        abort();
    clock_t start = clock();
    bool proved = solve_shortest(&hunt->solver, &puzzle, answer);
    double time = 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC;
    if (!proved || !answer_solves(answer, *grid))
        exit(complain("no proved answer for %.81s", grid->cell));
    return time;
}

/* A time that would be the worst yet is taken again, or noise would hold it. */
static double measure(struct hunt *hunt, const struct grid *grid, double worst)
{
    struct answer answer;
    double time = time_search(hunt, grid, &answer);
    for (int again = 0; again < 2 && time >= worst; again++) {
        double other = time_search(hunt, grid, &answer);
        time = other < time ? other : time;
    }
    printf("%.81s\t%d\t%.2f\n", grid->cell, answer.length, time);
    return time;
}

/* Move a climber to this grid, if it is slower than where the climber is. */
static void offer(struct hunt *hunt, struct climber *climber, struct grid grid)
{
    double time = measure(hunt, &grid, climber->time);
    if (time >= climber->time)
        *climber = (struct climber){grid, time};
}

static struct climber *fastest_of(struct climber team[TEAM])
{
    struct climber *fastest = team;
    for (int i = 1; i < TEAM; i++)
        if (team[i].time < fastest->time)
            fastest = &team[i];
    return fastest;
}

static void start_from_known(struct hunt *hunt, struct climber team[TEAM],
                             const char *path)
{
    static struct reader reader;
    struct grid grid;
    if (input_open(&reader.in, path))
        while (read_grid(&reader, &grid))
            offer(hunt, fastest_of(team), grid);
    if (reader.in.error[0])
        exit(complain_of_input(&reader.in));
}

int main(int argc, char **argv)
{
    static struct hunt hunt;
    if (argc != 4)
        return complain("usage: hunt SEED GRIDS KNOWN_GRIDS_FILE");
    hunt.dice = strtoull(argv[1], NULL, 10);
    long grids = strtol(argv[2], NULL, 10);
    for (int i = 0; i < CLIMBERS; i++)
        hunt.climbers[i].grid = TARGET;
    start_from_known(&hunt, hunt.climbers + TEAM, argv[3]);
    for (long n = 0; n < grids / 2; n++)
        offer(&hunt, &hunt.climbers[n % TEAM], patterned(&hunt));
    for (long n = grids / 2; n < grids; n++) {
        struct climber *climber = &hunt.climbers[n % CLIMBERS];
        offer(&hunt, climber, neighbour(&hunt, climber->grid));
    }
    return 0;
}
