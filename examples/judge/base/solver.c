/* The judge's one door to unscramble.c, where alone the rules stand. */
#define PROGRAM "unscramble-judge"
#define main unscramble_main
#include "../../../unscramble.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

#define SOLVER_IS_INCLUDED
#include "base.h"

const char SOLVER_VERSION[] = VERSION;

struct grid solver_grid(const char *digits)
{
    struct grid grid;
    memcpy(grid.cell, digits, CELLS);
    return grid;
}

struct grid solver_target(void)
{
    return TARGET;
}

struct grid solver_flip(struct grid grid, const char *moves)
{
    return grid_after(grid, moves);
}

int solver_orbit_cell(int orbit, int corner)
{
    return orbit_cell(orbit, (unsigned)corner);
}

int solver_roll(uint64_t *seed, int sides)
{
    return dice_roll(seed, sides);
}

struct grid solver_scramble(uint64_t *seed, struct grid grid)
{
    return scramble_uniformly(seed, grid);
}

/* Rearrange one orbit as moves could, with all else left in place. */
struct grid solver_stir(uint64_t *seed, struct grid grid, int orbit)
{
    orbit_shuffle(&grid, orbit, seed, true);
    return grid;
}

struct relay {
    grid_taker *take;
    void *taker;
};

static void relay_grid(void *to, const char *caption, const struct grid *grid)
{
    const struct relay *relay = to;
    relay->take(relay->taker, *grid, caption);
}

void solver_suite(uint64_t seed, grid_taker *take, void *taker)
{
    suite_make(&(struct suite){seed, relay_grid, &(struct relay){take, taker}});
}

void solver_read(const char *path, grid_taker *take, void *taker)
{
    struct grid grid;
    struct reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        exit((int)complain("out of memory"));
    reader->is_patient = true;
    if (input_open(&reader->in, path)) {
        while (read_grid(reader, &grid))
            take(taker, grid, NULL);
        close(reader->in.fd);
    }
    if (!reader->saw_grid)
        reader_fail_empty(reader);
    if (reader->in.error[0])
        exit((int)complain_of_input(&reader->in));
    free(reader);
}

/* A shortest one. It lasts until the next call. */
const char *solver_answer(struct grid grid)
{
    static struct job job;
    static struct answer answer;
    enum status status = find_answer(&job, &grid, &answer);
    if (status == TROUBLE)
        exit(TROUBLE);
    return status == YES ? answer.moves : NULL;
}

bool solver_is_solvable(struct grid grid)
{
    struct puzzle puzzle;
    return puzzle_read(&puzzle, &grid);
}

int solver_shortest(struct grid grid)
{
    const char *moves = solver_answer(grid);
    return moves ? (int)strlen(moves) : UNSOLVABLE;
}

struct check solver_check(struct grid grid, struct bytes answer, bool strict)
{
    struct puzzle puzzle;
    struct input in;
    input_from_memory(&in, "stdout", answer.size ? answer.data : "",
                      answer.size);
    struct replay replay = replay_input(&in, grid, strict);
    struct ruling ruling = replay_judge(&replay, puzzle_read(&puzzle, &grid));
    struct check check = {.right = ruling.ok, .moves = replay.moves};
    snprintf(check.cause, sizeof check.cause, "%s", ruling.reason);
    return check;
}

/* Whether the answer would be right without its spaces and punctuation. */
bool solver_check_moves_alone(struct grid grid, struct bytes answer)
{
    struct puzzle puzzle;
    struct replay replay = {.grid = grid};
    for (size_t i = 0; i < answer.size; i++) {
        unsigned char byte = (unsigned char)answer.data[i];
        int line = line_named(byte);
        if (line >= 0) {
            grid_flip(&replay.grid, line);
            replay.moves++;
        } else if (byte <= MAX_ASCII && isalnum(byte)) {
            return false;
        }
    }
    return replay_judge(&replay, puzzle_read(&puzzle, &grid)).ok;
}

bool solver_use_utf8(void)
{
    return locale_use_utf8();
}

size_t solver_harmless_length(const char *text)
{
    return (size_t)harmless_length(text);
}

uint64_t solver_fresh_seed(void)
{
    uint64_t seed = fresh_seed();
    return (uint64_t)dice_roll(&seed, INT32_MAX);
}

double solver_clock(void)
{
    return seconds_now();
}

uint64_t solver_number(const char *option, const char *text, uint64_t least,
                       uint64_t most)
{
    uint64_t number;
    if (parse_number(option, text, least, most, &number) != YES)
        exit(TROUBLE);
    return number;
}

void solver_refuse_option(int id, const char *word)
{
    exit((int)complain_of_option(id, word));
}

static struct progress *judge_progress(void)
{
    static struct progress progress;
    static bool has_begun;
    if (!has_begun)
        progress = progress_begin();
    has_begun = true;
    return &progress;
}

void solver_show_progress(const char *format, ...)
{
    char line[MAX_CAUSE];
    va_list arguments;
    if (!progress_is_due(judge_progress()))
        return;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    progress_draw(judge_progress(), line);
}

void solver_erase_progress(void)
{
    progress_erase(judge_progress());
}

void solver_complain(const char *message)
{
    solver_erase_progress();
    complain("%s", message);
}

void solver_flush(void)
{
    output_flush();
}

void solver_exit(int status)
{
    exit(output_finish() == YES ? status : TROUBLE);
}
