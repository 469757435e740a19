/*
 * Seeded tables, as spreadsheets and scripts write them. A whole one gives
 * every answer. One with a missing grid stops at that line.
 */
#include "support/board.h"
#include "support/shell.h"

#include <stdio.h>
#include <string.h>

#define PICK(array) array[draw(COUNT(array))]

enum { TABLES = 2000, MAX_ROWS = 5, MAX_COLUMNS = 4, NONE = -1 };
enum column { NAME, NUMBER, HASH_NUMBER, DECIMAL, NOTE, EMPTY, GRID };

struct shape {
    char separator;
    enum column column[MAX_COLUMNS];
    int columns, rows;
    bool has_title, has_header;
    int lost; /* the row with no grid, or NONE */
};

struct table {
    char text[2048];
    char answers[2 * MAX_ROWS + 1]; /* those before any lost grid */
    int lost_line;                  /* or 0 */
};

static uint64_t seed = 1;

static int draw(int limit)
{
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((seed >> 33) % (uint64_t)limit);
}

static struct shape shape_draw(void)
{
    struct shape shape = {.separator = ",;\t|"[draw(4)], .lost = NONE};
    shape.columns = 2 + draw(MAX_COLUMNS - 1);
    shape.rows = 2 + draw(MAX_ROWS - 1);
    shape.has_header = draw(4) > 0;
    shape.has_title = shape.has_header && draw(4) == 0;
    for (int k = 0; k < shape.columns; k++)
        shape.column[k] = (enum column)draw(GRID);
    shape.column[draw(shape.columns)] = GRID;
    if (draw(2))
        shape.lost = draw(shape.rows);
    return shape;
}

/* A cell is quoted only if it holds the table's own separator. */
static void write_cell(FILE *text, const struct shape *shape, int column,
                       const char *cell)
{
    if (column > 0)
        fputc(shape->separator, text);
    fprintf(text, strchr(cell, shape->separator) ? "\"%s\"" : "%s", cell);
}

/* Row k needs the one move k + 1. */
static void write_row(FILE *text, const struct shape *shape, int row)
{
    static const char *const names[] = {"easy", "Smith, J", "hard one", "a|b"};
    static const char *const numbers[] = {"7", "20", "100"};
    static const char *const hash_numbers[] = {"#1", "#2", "#30"};
    static const char *const decimals[] = {"2", "1,5", "0.25", "12,75"};
    static const char *const notes[] = {"", "fine", "see a; b", "slow, but ok"};
    static const char *const missing[] = {"NA", "null", "#N/A", "None",
                                          "#REF!"};
    struct board board = board_after(board_target(), (char[]){"12345"[row], 0});
    const char *cells[] = {
        [NAME] = PICK(names), [EMPTY] = "", [GRID] = board.digits};
    cells[NUMBER] = PICK(numbers);
    cells[HASH_NUMBER] = PICK(hash_numbers);
    cells[DECIMAL] = PICK(decimals);
    cells[NOTE] = PICK(notes);
    if (row == shape->lost)
        cells[GRID] = PICK(missing);
    for (int k = 0; k < shape->columns; k++)
        write_cell(text, shape, k, cells[shape->column[k]]);
    fputc('\n', text);
}

/* Return how many lines they take. */
static int write_title_and_header(FILE *text, const struct shape *shape)
{
    static const char *const headings[] = {
        [NAME] = "name",       [NUMBER] = "moves", [HASH_NUMBER] = "id",
        [DECIMAL] = "time, s", [NOTE] = "note",    [EMPTY] = "answer",
        [GRID] = "grid"};
    int lines = 0;
    if (shape->has_title) {
        for (int k = 0; k < shape->columns; k++)
            write_cell(text, shape, k, k == 0 ? "Puzzles; round 2" : "");
        fputc('\n', text);
        lines++;
    }
    if (shape->has_header) {
        for (int k = 0; k < shape->columns; k++)
            write_cell(text, shape, k, headings[shape->column[k]]);
        fputc('\n', text);
        lines++;
    }
    return lines;
}

static struct table table_draw(void)
{
    struct shape shape = shape_draw();
    struct table table = {0};
    FILE *text = fmemopen(table.text, sizeof table.text, "w");
    int lines = write_title_and_header(text, &shape);
    for (int row = 0; row < shape.rows; row++) {
        write_row(text, &shape, row);
        if (row == shape.lost)
            table.lost_line = lines + row + 1;
        if (table.lost_line == 0)
            sprintf(table.answers + strlen(table.answers), "%d\n", row + 1);
    }
    fclose(text);
    return table;
}

static bool is_read_right(const struct table *table)
{
    char place[32];
    const struct result *result = run(table->text, "exec unscramble --batch");
    snprintf(place, sizeof place, "stdin:%d: ", table->lost_line);
    if (strcmp(result->out, table->answers) != 0)
        return false;
    if (table->lost_line == 0)
        return result->status == 0;
    return result->status == 2 && strstr(result->err, place);
}

TEST(no_table_loses_a_grid_and_no_whole_one_is_refused)
{
    int with_loss = 0;
    int misread = 0;
    for (int i = 0; i < TABLES; i++) {
        struct table table = table_draw();
        if (table.lost_line > 0)
            with_loss++;
        if (!is_read_right(&table) && misread++ == 0)
            print_error("The first that is misread:\n%s", table.text);
    }
    assert_int_equal(misread, 0);
    assert_in_range(with_loss, TABLES / 3, 2 * TABLES / 3);
}
