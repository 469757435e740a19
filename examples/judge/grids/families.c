/*
 * Grids that chance would never draw. Each family stands against one kind of
 * short cut, whichever cells an entry applies it to. As in the suite, a damaged
 * grid is scrambled too, or an entry would print nothing and be right by luck.
 */
#include "private.h"

#include <stdarg.h>

void maker_add(struct maker *maker, struct grid grid, const char *format, ...)
{
    char caption[CAUSE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(caption, sizeof caption, format, arguments);
    va_end(arguments);
    maker->take(maker->taker, grid, caption);
}

/*
 * An entry may look at too few cells to see that a grid is scrambled. No change
 * is smaller than a cycle of three tiles, and all 128 of those are here.
 */
static void add_near(struct maker *maker)
{
    for (const char *line = LINES; *line; line++)
        maker_add(maker, solver_flip(solver_target(), (char[]){*line, '\0'}),
                  "solvable: the target after the move %c", *line);
    for (int cell = 0; cell < SIZE * SIZE; cell++) {
        char row = LINES[cell / SIZE];
        char column = LINES[SIZE + cell % SIZE];
        char turns[] = {row, column, row, column, row, '\0'};
        for (int first = 0; first < 2 && row != '5' && column != 'E'; first++) {
            char moves[sizeof "1A1A"];
            snprintf(moves, sizeof moves, "%.4s", turns + first);
            maker_add(maker, solver_flip(solver_target(), moves),
                      "solvable: the target after the moves %s", moves);
        }
    }
    for (int depth = 2; depth <= 16; depth++) {
        char moves[sizeof LINES] = "";
        for (int k = 0; k < depth; k++)
            moves[k] = LINES[solver_roll(&maker->seed, 2 * SIZE)];
        maker_add(maker, solver_flip(solver_target(), moves),
                  "solvable: the target after the moves %s", moves);
    }
}

static void add_longest(struct maker *maker)
{
    static const char *const grids[] = {
        ("922644688194537862315123942451719623432198765"
         "673982845759678486731264598113553779"),
        ("123644789194234862319123442651912625432198765"
         "473789843755678986731567598912553678"),
        ("117446379231735591245123913626719155432198765"
         "448982373689678457894462867926355288")};
    for (size_t i = 0; i < COUNT(grids); i++)
        maker_add(maker, solver_grid(grids[i]),
                  "solvable: needs 30 moves, the most there is");
}

/* What an entry might compare, in place of an orbit's four digits. */
enum checksum { SUM, PRODUCT, XOR, SQUARES, SET, TALLY, CHECKSUMS };

/* The set of checksums on which two grids agree. TALLY tells all apart. */
static unsigned orbit_agreement(const struct grid grids[2], int orbit)
{
    int total[2][CHECKSUMS] = {{[PRODUCT] = 1}, {[PRODUCT] = 1}};
    unsigned agreed = 0;
    for (int i = 0; i < 2; i++) {
        for (int corner = 0; corner < CORNERS; corner++) {
            int digit = grids[i].cell[solver_orbit_cell(orbit, corner)] - '0';
            total[i][SUM] += digit;
            total[i][PRODUCT] *= digit;
            total[i][XOR] ^= digit;
            total[i][SQUARES] += digit * digit;
            total[i][SET] |= 1 << digit;
            total[i][TALLY] += 1 << 3 * digit;
        }
    }
    for (int checksum = 0; checksum < CHECKSUMS; checksum++)
        agreed |= (unsigned)(total[0][checksum] == total[1][checksum])
                  << checksum;
    return agreed;
}

/* Add wrong digits for an orbit that keep these checksums, if there are any. */
static bool add_collision(struct maker *maker, int orbit, unsigned kept)
{
    enum { WAYS = SIZE * SIZE * SIZE * SIZE };
    static const char *const names[TALLY] = {"sum", "product", "xor",
                                             "sum of squares", "set"};
    struct grid grids[2] = {solver_target(), solver_target()};
    int start = solver_roll(&maker->seed, WAYS);
    for (int way = start; way < start + WAYS; way++) {
        for (int corner = 0, rest = way; corner < CORNERS; rest /= SIZE)
            grids[1].cell[solver_orbit_cell(orbit, corner++)] =
                LINES[rest % SIZE];
        if ((orbit_agreement(grids, orbit) & (kept | 1 << TALLY)) != kept)
            continue;
        struct bytes list = {0};
        for (int checksum = 0; checksum < TALLY; checksum++)
            if (kept >> checksum & 1)
                bytes_print(&list, "%s%s", list.size ? " and " : "",
                            names[checksum]);
        maker_add(maker, solver_scramble(&maker->seed, grids[1]),
                  "unsolvable: the orbit of %c%c is wrong, but keeps its %s",
                  LINES[SIZE + orbit % AXIS_PAIRS], LINES[orbit / AXIS_PAIRS],
                  list.data);
        bytes_free(&list);
        return true;
    }
    return false;
}

/*
 * Each set of checksums is fooled once, where it can be. Three are fooled in
 * every orbit, as the suite does for the sum and the set.
 */
static void add_checksums(struct maker *maker)
{
    for (unsigned kept = 1; kept < 1 << TALLY; kept++) {
        bool everywhere =
            kept == 1 << PRODUCT || kept == 1 << XOR || kept == 1 << SQUARES;
        int start = solver_roll(&maker->seed, ORBITS);
        for (int k = start; k < start + ORBITS; k++)
            if (add_collision(maker, k % ORBITS, kept) && !everywhere)
                break;
    }
}

struct grid stir_all_but(struct maker *maker, unsigned orbits)
{
    struct grid grid = solver_target();
    for (int orbit = 0; orbit < ORBITS; orbit++)
        if (!(orbits >> orbit & 1))
            grid = solver_stir(&maker->seed, grid, orbit);
    return grid;
}

/* Row 5, column E and then both, with their tiles in a regular order. */
static void add_middles(struct maker *maker)
{
    /* clang-format off */
    static const char *const orders[] = {
        "234567891", "912345678", "456789123", "678912345", /* rotated */
        "876543219", "198765432",              /* and also backwards */
        "234657891", "912354678", "678951234", /* shifted round the centre */
        "983456721", "927456381", "923654781", /* two mirrored swaps */
        "187456329", "183654729", "127654389",
        "432159876", "213456798"};             /* each half mirrors the other */
    /* clang-format on */
    static const char *const names[] = {"", "row 5 is", "column E is",
                                        "row 5 and column E are"};
    const struct grid target = solver_target();
    for (size_t i = 0; i < COUNT(orders); i++) {
        for (int lines = 1; lines <= 3; lines++) {
            struct grid grid = stir_all_but(maker, 0);
            for (int k = 0; k < SIZE; k++) {
                char digit = target.cell[MIDDLE * SIZE + orders[i][k] - '1'];
                if (lines & 1)
                    grid.cell[MIDDLE * SIZE + k] = digit;
                if (lines & 2)
                    grid.cell[k * SIZE + MIDDLE] = digit;
            }
            maker_add(maker, grid, "unsolvable: %s in the order %s",
                      names[lines], orders[i]);
        }
    }
}

/* Add a grid, then two ways to spoil it in an orbit off the diagonal. */
static void add_spoilt(struct maker *maker, struct grid grid, int orbit,
                       const char *looks)
{
    int left = solver_orbit_cell(orbit, 0);
    int right = solver_orbit_cell(orbit, 1);
    char digit = grid.cell[left];
    maker_add(maker, grid, "solvable: %s", looks);
    grid.cell[left] = grid.cell[right];
    maker_add(maker, grid, "unsolvable: one digit is wrong, and %s", looks);
    grid.cell[right] = digit;
    maker_add(maker, grid, "unsolvable: the parity is wrong, and %s", looks);
}

/* Both middle lines are right, and so is a pair of lines, or all but a pair. */
static void add_mostly_solved(struct maker *maker)
{
    for (int pair = 0; pair < 2 * AXIS_PAIRS; pair++) {
        char looks[CAUSE_SIZE];
        bool rows = pair < AXIS_PAIRS;
        int i = pair % AXIS_PAIRS;
        int j = (i + 1) % AXIS_PAIRS;
        int k = (i + 2) % AXIS_PAIRS;
        unsigned orbits = rows ? 0xFU << AXIS_PAIRS * i : 0x1111U << i;
        const char *kind = rows ? "rows" : "columns";
        const char *name = rows ? LINES : LINES + SIZE;
        snprintf(looks, sizeof looks, "%s %c, %c and %c are solved", kind,
                 name[i], name[MIDDLE], name[SIZE - 1 - i]);
        add_spoilt(maker, stir_all_but(maker, orbits), j * AXIS_PAIRS + k,
                   looks);
        snprintf(looks, sizeof looks, "all but %s %c and %c are solved", kind,
                 name[i], name[SIZE - 1 - i]);
        add_spoilt(maker, stir_all_but(maker, ~orbits),
                   rows ? i * AXIS_PAIRS + j : j * AXIS_PAIRS + i, looks);
    }
}

/*
 * An entry may ask only whether a grid has the target's pattern, such as each
 * digit following its neighbour. Some look-alikes can be solved, so the solver
 * is asked. Each comes as it is, and again after a few flips.
 */
static PRINTF(3) void add_look_alike(struct maker *maker, struct grid grid,
                                     const char *format, ...)
{
    char change[CAUSE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(change, sizeof change, format, arguments);
    va_end(arguments);

    char moves[] = "1A1";
    for (size_t k = 0; moves[k]; k++)
        moves[k] = (char)(moves[k] + solver_roll(&maker->seed, SIZE));
    const char *kind =
        solver_shortest(grid) == UNSOLVABLE ? "unsolvable" : "solvable";
    maker_add(maker, grid, "%s: the target with %s", kind, change);
    maker_add(maker, solver_flip(grid, moves),
              "%s: the target with %s, after the moves %s", kind, change,
              moves);
}

/* The target, with these nine for the digits 1 to 9. */
static struct grid target_renamed(const char *digits)
{
    struct grid grid = solver_target();
    for (int cell = 0; cell < SIZE * SIZE; cell++)
        grid.cell[cell] = digits[grid.cell[cell] - '1'];
    return grid;
}

/* To shift every digit is also to rotate all the rows, or all the columns. */
static void add_renamed(struct maker *maker)
{
    static const char twice[] = "123456789123456789";
    static const char *const names[] = {
        "012345678", "234567890",              /* shifted, but not modulo 9 */
        "987654321", "876543219",              /* counting down */
        "135792468", "246813579", "159483726", /* in steps of two and four */
        "213456789", "123456798", "923456781"  /* two exchanged */
    };
    for (int shift = 1; shift < SIZE; shift++)
        add_look_alike(maker, target_renamed(twice + shift),
                       "every digit shifted by %d", shift);
    for (size_t i = 0; i < COUNT(names); i++)
        add_look_alike(maker, target_renamed(names[i]),
                       "the digits 1 to 9 renamed %s", names[i]);
}

/* For an entry that compares neighbours only across, or only down. */
static void add_rotated(struct maker *maker)
{
    const struct grid target = solver_target();
    for (int line = 0; line < SIZE; line++) {
        struct grid across = target;
        struct grid down = target;
        for (int k = 0; k < SIZE; k++) {
            int next = (k + 1) % SIZE;
            across.cell[line * SIZE + k] = target.cell[line * SIZE + next];
            down.cell[k * SIZE + line] = target.cell[next * SIZE + line];
        }
        add_look_alike(maker, across, "row %c rotated by one", LINES[line]);
        add_look_alike(maker, down, "column %c rotated by one",
                       LINES[SIZE + line]);
    }
}

/* The target is its own transpose, so these are its quarter turns too. */
static void add_mirrored(struct maker *maker)
{
    static const struct {
        const char *moves, *name;
    } mirrors[] = {{"123456789", "left and right"},
                   {"ABCDEFGHI", "top and bottom"},
                   {"123456789ABCDEFGHI", "all four sides"}};
    for (size_t i = 0; i < COUNT(mirrors); i++) {
        add_look_alike(maker, solver_flip(solver_target(), mirrors[i].moves),
                       "%s mirrored", mirrors[i].name);
        add_look_alike(
            maker, solver_flip(target_renamed("234567891"), mirrors[i].moves),
            "%s mirrored, and every digit shifted by 1", mirrors[i].name);
    }
}

/* New families go at the end, so that a grid keeps its number and its seed. */
void families_make(uint64_t seed, grid_taker *take, void *taker)
{
    struct maker maker = {~seed, take, taker};
    add_near(&maker);
    add_longest(&maker);
    add_checksums(&maker);
    add_middles(&maker);
    add_mostly_solved(&maker);
    add_renamed(&maker);
    add_rotated(&maker);
    add_mirrored(&maker);
}
