#include "batch.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define PICK(state, array) array[draw(state, sizeof(array) / sizeof *(array))]

enum damage {
    LOST,
    DOUBLED,
    SHORT,
    LONG,
    LETTER,
    MINUS,
    NAMED,
    MISSING,
    DAMAGES
};

struct form {
    const char *before; /* a format for the row's number */
    const char *between, *after;
    const char *band; /* after the third and sixth rows */
    bool whole;       /* a line holds a whole grid */
    const char *top;  /* above a list, which has no headings */
};

static const struct form FORMS[] = {
    {"", "", "\n", "", false, NULL},
    {"", "", "\r\n", "\r\n", false, NULL},
    {"", " ", "\n\n", "", false, NULL},
    {"[", ", ", "],\n", "", false, NULL},
    {"\"", "\",\"", "\"\n", "", false, NULL},
    {"| ", " | ", " |\n", "+---+\n", false, NULL},
    {"%d -> ", "", "\n", "", false, NULL},
    {"Row %d: ", "", "\n", "", false, NULL},
    {"%d  ", "\xC2\xA0", "\r", "", false, NULL},
    {"", "", " # a row\n", "", false, NULL},
    {"", "", "\n", "", true, NULL},
    {"{\"grid\": [", ",", "]}\n", "", true, NULL},
    {"name ", "", "#Easy\n", "", true, ""},
    {"", "", "\t20\t76H3\n", "", true, ""},
    {"easy,", "", "\r\n", "", true, "name,grid\r\n"},
    {"| a | ", "", " |\n", "", true, "| name | grid |\n|---|---|\n"},
    {"- name: a\n  grid: ", "", "\n  note: null\n", "", true, "grids:\n"},
    {"{\"id\": 7, \"grid\": \"", "", "\"}, ", "", true, "["},
};

/* What comes before each grid. */
static const char *const HEADINGS[] = {
    "",        "\n",        "\n\n",          "#%d\n",
    "\n%d.\n", "Grid %d\n", "2026-12-2%d\n", "-----\n-----\n"};

static int draw(uint64_t *state, size_t limit)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int)((*state >> 33) % limit);
}

static void scramble(char *grid, uint64_t *state)
{
    for (int cell = 0; cell < 81; cell++)
        grid[cell] = (char)('1' + (cell / 9 + cell % 9) % 9);
    for (int flips = 0; flips < 200; flips++) {
        int step = draw(state, 2) ? 1 : 9;
        char *line = grid + draw(state, 9) * (10 - step);
        for (int k = 0; k < 4; k++) {
            char digit = line[k * step];
            line[k * step] = line[(8 - k) * step];
            line[(8 - k) * step] = digit;
        }
    }
}

/* `at` is where the damage goes, if it goes among the digits. */
static void write_line(FILE *text, const struct form *form, const char *digits,
                       int row, enum damage damage, int at)
{
    int count = form->whole ? 81 : 9;
    fputs(damage == NAMED ? "name " : "", text);
    fprintf(text, form->before, row + 1);
    fputs(damage == MISSING ? "null" : "", text);
    for (int k = 0; k < count && damage != MISSING; k++) {
        if (k == at % count && damage == SHORT)
            continue;
        if (k == at % count && damage >= LONG && damage <= MINUS)
            fputc("7l-"[damage - LONG], text);
        fprintf(text, "%c%s", digits[k], k < count - 1 ? form->between : "");
    }
    fputs(form->after, text);
}

static void write_grid(FILE *text, const struct form *form, const char *grid,
                       bool damaged, uint64_t *state)
{
    int rows = form->whole ? 1 : 9;
    int victim = damaged ? draw(state, (size_t)rows) : -1;
    /* A whole grid that is lost or doubled leaves a sound batch. */
    int least = form->whole ? SHORT : LOST;
    enum damage damage =
        (enum damage)(least + draw(state, (size_t)(DAMAGES - least)));
    int last_victim = victim;
    if (damaged && damage <= DOUBLED) /* up to eight rows */
        last_victim += draw(state, (size_t)(victim == 0 ? 8 : rows - victim));
    for (int row = 0; row < rows; row++) {
        bool is_victim = row >= victim && row <= last_victim;
        if (!is_victim || damage != LOST)
            write_line(text, form, grid + 9 * row, row,
                       is_victim ? damage : DAMAGES, draw(state, 81));
        for (int again = victim;
             damage == DOUBLED && row == last_victim && again <= row; again++)
            write_line(text, form, grid + 9 * again, again, DAMAGES, 0);
        fputs(row == 2 || row == 5 ? form->band : "", text);
    }
}

void batch_make(struct batch *batch, const uint8_t *choices, size_t size)
{
    uint64_t state = 0;
    for (size_t i = 0; i < size; i++)
        state = (state + choices[i] + 1) * 0x9E3779B97F4A7C15U;
    const struct form *form = &PICK(&state, FORMS);
    const char *heading = PICK(&state, HEADINGS);
    batch->damaged = draw(&state, 3) ? draw(&state, BATCH_GRIDS) : -1;
    FILE *text = fmemopen(batch->text, sizeof batch->text, "w");
    fputs(form->top ? form->top : "", text);
    for (int i = 0; i < BATCH_GRIDS; i++) {
        scramble(batch->grid[i], &state);
        if (draw(&state, 5) == 0) /* an unsolvable grid is not damage */
            batch->grid[i][draw(&state, 81)] = '0';
        if (!form->top)
            fprintf(text, heading, i + 1);
        write_grid(text, form, batch->grid[i], i == batch->damaged, &state);
    }
    if (form->top && *form->top == '[')
        fputs("]", text);
    fclose(text);
}
