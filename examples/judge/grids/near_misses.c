/*
 * *Near misses* fail one test of solvability, and only just. A slip of one
 * token, such as a loop that skips a cell, shows on little else.
 */
#include "private.h"

/* Each names the corners that the four tiles of an orbit come from. */
static const char *const EVEN_ARRANGEMENTS[] = {"0123", "0231", "0312", "1032",
                                                "1203", "1320", "2013", "2130",
                                                "2301", "3021", "3102", "3210"};

static struct grid orbit_arranged(struct grid grid, int orbit,
                                  const char *arrangement)
{
    struct grid arranged = grid;
    for (int corner = 0; corner < CORNERS; corner++)
        arranged.cell[solver_orbit_cell(orbit, corner)] =
            grid.cell[solver_orbit_cell(orbit, arrangement[corner] - '0')];
    return arranged;
}

/*
 * Row 5 is reversed, so that an entry which sees nothing wrong prints a move.
 * A tile's twelve grids take the eight wrong digits in turn, so it has each.
 */
static void add_wrong_tile(struct maker *maker, int orbit, int corner)
{
    const int cell = solver_orbit_cell(orbit, corner);
    const int right = solver_target().cell[cell] - '1';
    int turn = solver_roll(&maker->seed, SIZE - 1);
    for (size_t i = 0; i < COUNT(EVEN_ARRANGEMENTS); i++) {
        struct grid grid = solver_flip(solver_target(), "5");
        int shift = 1 + turn++ % (SIZE - 1);
        grid.cell[cell] = LINES[(right + shift) % SIZE];
        maker_add(
            maker, orbit_arranged(grid, orbit, EVEN_ARRANGEMENTS[i]),
            "unsolvable: the tile of %c%c is a %c, and all is solved but its "
            "orbit and row 5",
            LINES[SIZE + cell % SIZE], LINES[cell / SIZE], grid.cell[cell]);
    }
}

static void add_wrong_tiles(struct maker *maker)
{
    for (int orbit = 0; orbit < ORBITS; orbit++)
        for (int corner = 0; corner < CORNERS; corner++)
            add_wrong_tile(maker, orbit, corner);
}

/* No digit is one above 9. */
static void add_middles_off_by_one(struct maker *maker)
{
    for (int cell = 0; cell < SIZE * SIZE; cell++) {
        if (cell / SIZE != MIDDLE && cell % SIZE != MIDDLE)
            continue;
        for (int error = -1; error <= 1; error += 2) {
            struct grid grid = stir_all_but(maker, 0);
            grid.cell[cell] = (char)(grid.cell[cell] + error);
            if (grid.cell[cell] > '9')
                continue;
            char column = LINES[SIZE + cell % SIZE];
            char row = LINES[cell / SIZE];
            const char *side = error < 0 ? "low" : "high";
            maker_add(maker, grid, "unsolvable: %c%c is one too %s", column,
                      row, side);
            maker_add(
                maker, solver_flip(grid, "5E"),
                "unsolvable: %c%c is one too %s, and then come the moves 5E",
                column, row, side);
        }
    }
}

static struct grid flip_some_pairs(struct maker *maker, struct grid grid)
{
    for (const char *line = "1234ABCD"; *line; line++)
        if (solver_roll(&maker->seed, 2))
            grid = solver_flip(grid, (char[]){*line, '\0'});
    return grid;
}

/*
 * An entry may compare an orbit's parity with what it expects, and see only one
 * of the two ways for them to differ. A flip of its row pair gives the other.
 */
static void add_lone_swaps(struct maker *maker)
{
    for (int orbit = 0; orbit < ORBITS; orbit++) {
        char row = LINES[orbit / AXIS_PAIRS];
        char column = LINES[SIZE + orbit % AXIS_PAIRS];
        bool is_on_diagonal = orbit / AXIS_PAIRS == orbit % AXIS_PAIRS;
        if (is_on_diagonal)
            continue;
        struct grid grid = flip_some_pairs(
            maker, orbit_arranged(stir_all_but(maker, 0), orbit, "1023"));
        maker_add(maker, grid,
                  "unsolvable: the orbit of %c%c has one swap too many", column,
                  row);
        maker_add(
            maker, solver_flip(grid, (char[]){row, '\0'}),
            "unsolvable: the orbit of %c%c has one swap too many, and then "
            "comes the move %c",
            column, row, row);
    }
}

void near_misses_make(uint64_t seed, grid_taker *take, void *taker)
{
    /* Its dice are not those of the families. */
    struct maker maker = {~seed + 1, take, taker};
    add_wrong_tiles(&maker);
    add_middles_off_by_one(&maker);
    add_lone_swaps(&maker);
}
