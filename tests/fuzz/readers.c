/* libFuzzer target: whatever the bytes, the readers keep their promises. */
#include "../support/internals.h"

#include "../support/batch.h"

#include <assert.h>
#include <stddef.h>

static void assert_harmless(const char *text)
{
    assert(*text);
    for (; *text; text++)
        assert(!iscntrl((unsigned char)*text));
}

static struct reader *reader_from_memory(const uint8_t *data, size_t size)
{
    static struct reader reader;
    /* Nothing is read from the two big buffers before it is written. */
    memset(&reader, 0, offsetof(struct reader, titles.bytes));
    memset(&reader.text, 0, offsetof(struct text, padded));
    input_from_memory(&reader.in, "fuzz", data, size);
    return &reader;
}

/*
 * The rows in the text that no one could doubt: nine digits alone, or 81. After
 * a bracket, such a line may be any other value of JSON.
 */
static int count_plain_rows(const uint8_t *data, size_t size)
{
    int rows = 0;
    size_t digits = 0;
    for (size_t i = 0, start = 0; i <= size; i++) {
        if (i < size && (data[i] == '[' || data[i] == '{'))
            break;
        if (i < size && data[i] != '\n' && data[i] != '\r') {
            digits += isdigit(data[i]) != 0;
            continue;
        }
        if (digits == i - start && (digits == SIZE || digits == CELLS))
            rows += (int)digits / SIZE;
        digits = 0;
        start = i + 1;
    }
    return rows;
}

/* Each digit must stand in what is unused. Return what then remains. */
static const uint8_t *use_digits(const struct grid *grid, const uint8_t *unused,
                                 const uint8_t *end)
{
    for (int cell = 0; cell < CELLS; cell++) {
        unused = memchr(unused, grid->cell[cell], (size_t)(end - unused));
        assert(unused && isdigit(*unused));
        unused++;
    }
    return unused;
}

static void assert_solved_if_solvable(const struct grid *grid)
{
    struct puzzle puzzle;
    struct answer answer;
    if (puzzle_read(&puzzle, grid)) {
        solve_quick(puzzle, &answer);
        assert(answer_solves(&answer, *grid));
    }
}

/* Unless reading fails, no row is left out, and no digit is made up. */
static void fuzz_grids(const uint8_t *data, size_t size)
{
    struct reader *reader = reader_from_memory(data, size);
    const uint8_t *unused = data;
    struct grid grid = {0};
    int grids = 0;
    for (; read_grid(reader, &grid); grids++) {
        unused = use_digits(&grid, unused, data + size);
        assert_solved_if_solvable(&grid);
    }
    bool failed = reader->in.error[0];
    /* Each grid may have a header, which is a tenth row. */
    assert(failed ? reader->in.error_number > 0
                  : (SIZE + 1) * grids >= count_plain_rows(data, size));

    reader = reader_from_memory(data, size);
    bool accepted = read_only_grid(reader, &grid, false);
    assert(accepted == (grids == 1 && !failed));
    if (!accepted)
        assert_harmless(reader->in.error);
}

/* Let the bytes dress and damage a batch, which must then keep the promise. */
static void fuzz_batch(const uint8_t *data, size_t size)
{
    static struct batch batch;
    struct grid grid;
    int grids = 0;
    batch_make(&batch, data, size);
    struct reader *reader =
        reader_from_memory((uint8_t *)batch.text, strlen(batch.text));
    for (; read_grid(reader, &grid); grids++)
        assert(grids < BATCH_GRIDS &&
               memcmp(grid.cell, batch.grid[grids], CELLS) == 0);
    assert(reader->in.error[0] ? batch.damaged >= 0 : grids == BATCH_GRIDS);
}

static void fuzz_answer(const uint8_t *data, size_t size, bool strict)
{
    struct input in;
    input_from_memory(&in, "fuzz", data, size);
    struct replay replay = replay_input(&in, TARGET, strict);
    size_t moves = (size_t)replay.moves;
    assert(moves <= size);
    size_t forgiven = strict ? 0 : strlen("\r\n");
    assert(replay.spoilt || size - moves <= forgiven);
    assert(!replay.spoilt || (replay.stray[0] == (char)data[moves] &&
                              line_named(data[moves]) < 0));

    struct ruling result = replay_judge(&replay, true);
    assert_harmless(result.reason);
    for (size_t i = moves; i-- > 0;)
        grid_flip(&replay.grid, line_named(data[i]));
    assert(memcmp(replay.grid.cell, TARGET.cell, CELLS) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_grids(data, size);
    fuzz_batch(data, size);
    fuzz_answer(data, size, false);
    fuzz_answer(data, size, true);
    return 0;
}
