/* libFuzzer target: whatever the bytes, the readers keep their promises. */
#include "../support/internals.h"

#include <assert.h>

static void input_from_memory(struct input *in, const uint8_t *data,
                              size_t size)
{
    *in = (struct input){.ended = true, .next = data, .end = data + size};
}

static void assert_printable(const char *text)
{
    assert(*text);
    for (; *text; text++)
        assert(isprint((unsigned char)*text));
}

static void fuzz_grids(const uint8_t *data, size_t size)
{
    struct input in;
    struct grid grid = {0};
    struct puzzle puzzle;
    struct answer answer;
    int grids = 0;
    input_from_memory(&in, data, size);
    for (; read_grid(&in, &grid); grids++) {
        for (int cell = 0; cell < CELLS; cell++)
            assert(isdigit(grid.cell[cell]));
        if (puzzle_read(&puzzle, &grid)) {
            solve_quick(&puzzle, &answer);
            assert(answer_solves(&answer, grid));
        }
    }
    bool just_one = grids == 1 && !in.error[0];

    input_from_memory(&in, data, size);
    bool accepted = read_only_grid(&in, &grid, false);
    assert(accepted == just_one || size > MAX_GRID_TEXT);
    if (!accepted)
        assert_printable(in.error);
}

static void fuzz_answer(const uint8_t *data, size_t size, bool strict)
{
    struct input in;
    input_from_memory(&in, data, size);
    struct replay replay = replay_input(&in, grid_target(), strict);
    size_t moves = (size_t)replay.moves;
    assert(moves <= size);
    if (replay.stray == EOF)
        assert(size - moves <= (strict ? 0 : strlen("\r\n")));
    else
        assert(replay.stray == data[moves] && line_named(replay.stray) < 0);

    struct verdict result = replay_judge(&replay, true);
    assert_printable(result.reason);
    for (size_t i = moves; i-- > 0;)
        grid_flip(&replay.grid, line_named(data[i]));
    assert(memcmp(replay.grid.cell, grid_target().cell, CELLS) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_grids(data, size);
    fuzz_answer(data, size, false);
    fuzz_answer(data, size, true);
    return 0;
}
