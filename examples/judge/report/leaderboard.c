/* The leaderboard: sort the entries, fill in the cells, and lay them out. */
#include "private.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* ==== Sorting ============================================================= */

/* What entries are sorted by, with the weightiest first. */
enum key { KEY_FAILED, KEY_SCORE, KEY_BYTES, KEY_CHARACTERS, KEY_ORDER, KEYS };

struct row {
    const struct table *table;
    const struct entry *entry;
    const struct writeup *writeup;
    uint64_t key[KEYS];
};

struct table {
    const struct judging *judging;
    struct row *row; /* one for each entry that was judged, best first */
    size_t count;
    size_t folder; /* how many bytes name the folder that holds every entry */
};

static uint64_t hundredths(double seconds)
{
    return (uint64_t)(seconds * 100 + 0.5);
}

static uint64_t entry_score(const struct entry *entry, enum measure measure)
{
    const struct result *result = entry->decisive;
    uint64_t score[MEASURES] = {[BYTES] = entry->sizes.bytes,
                                [CHARACTERS] = entry->sizes.characters,
                                [MOVES] = result->moves,
                                [SECONDS] = hundredths(result->seconds)};
    return score[measure];
}

/* An entry stops at a failure, so it has no moves or time to show. */
static bool row_has_failed(const struct row *row)
{
    return row->key[KEY_FAILED];
}

static int row_compare(const void *first, const void *second)
{
    const struct row *one = first;
    const struct row *other = second;
    for (size_t k = 0; k < COUNT(one->key); k++)
        if (one->key[k] != other->key[k])
            return one->key[k] < other->key[k] ? -1 : 1;
    return 0;
}

static void table_add_row(struct table *table, const struct entry *entry,
                          const struct writeup *writeup)
{
    struct row *row = &table->row[table->count];
    *row = (struct row){table,
                        entry,
                        writeup,
                        {[KEY_FAILED] = entry->decisive->failure.verdict != OK,
                         [KEY_BYTES] = entry->sizes.bytes,
                         [KEY_CHARACTERS] = entry->sizes.characters,
                         [KEY_ORDER] = table->count}};
    row->key[KEY_SCORE] = entry_score(
        entry, row_has_failed(row) ? BYTES : table->judging->options->rank_by);
    table->count++;
}

static void table_fill(struct table *table, const struct ranking *ranking)
{
    struct entries entries = ranking->entries;
    *table = (struct table){.judging = ranking->judging};
    table->row = allocate(entries.count, sizeof *table->row);
    table->folder = SIZE_MAX;
    for (size_t i = 0; i < entries.count; i++) {
        const struct entry *entry = &entries.entry[i];
        size_t shared = path_shared_folder(entry->place, entries.entry->place);
        if (shared < table->folder)
            table->folder = shared;
        if (entry->decisive)
            table_add_row(table, entry, &ranking->writeups[i]);
    }
    qsort(table->row, table->count, sizeof *table->row, row_compare);
}

/* The lead may be owed to what was not counted, so all can see its start. */
void table_add_leaders_text(struct words *sentences,
                            const struct ranking *ranking)
{
    struct table table;
    table_fill(&table, ranking);
    for (size_t i = 0; i < table.count; i++) {
        const struct row *row = &table.row[i];
        struct bytes text = {0};
        if (row_has_failed(row) ||
            row->key[KEY_SCORE] > table.row->key[KEY_SCORE])
            break;
        if (row->writeup->uncounted.size == 0)
            continue;
        bytes_add_name(&text, row->entry->place + table.folder);
        bytes_print(&text, " leads with uncounted text: %s",
                    row->writeup->uncounted.data);
        words_take(sentences, text.data);
    }
    free(table.row);
}

/* ==== The columns ========================================================= */

static void add_seconds(struct bytes *cell, uint64_t time)
{
    bytes_print(cell, "%" PRIu64 ".%02" PRIu64, time / 100, time % 100);
}

static void fill_rank(struct bytes *cell, const struct row *row)
{
    const struct row *leader = row->table->row;
    while (row > leader && row[-1].key[KEY_SCORE] == row->key[KEY_SCORE])
        row--;
    bytes_print(cell, "%td", row - leader + 1);
}

static void fill_entry(struct bytes *cell, const struct row *row)
{
    bytes_add_name(cell, row->entry->place + row->table->folder);
}

static void fill_language(struct bytes *cell, const struct row *row)
{
    bytes_join(cell, row->writeup->language);
}

static void fill_bytes(struct bytes *cell, const struct row *row)
{
    bytes_print(cell, "%zu", row->entry->sizes.bytes);
}

static void fill_characters(struct bytes *cell, const struct row *row)
{
    bytes_print(cell, "%zu", row->entry->sizes.characters);
}

static void fill_verdict(struct bytes *cell, const struct row *row)
{
    bytes_print(cell, "%s",
                VERDICT_NAMES[row->entry->decisive->failure.verdict]);
}

static void fill_ratio(struct bytes *cell, const struct row *row)
{
    const struct result *result = row->entry->decisive;
    if (result->shortest > 0)
        bytes_print(cell, "%.2f",
                    (double)result->moves / (double)result->shortest);
    else
        bytes_print(cell, "-");
}

static void fill_seconds(struct bytes *cell, const struct row *row)
{
    add_seconds(cell, entry_score(row->entry, SECONDS));
}

static void fill_behind(struct bytes *cell, const struct row *row)
{
    uint64_t behind = row->key[KEY_SCORE] - row->table->row->key[KEY_SCORE];
    if (row->table->judging->options->rank_by == SECONDS)
        add_seconds(cell, behind);
    else
        bytes_print(cell, "%" PRIu64, behind);
}

enum side { LEFT, RIGHT };
enum rows { ALL_ROWS, PASSING_ROWS }; /* the others show a dash */

/* clang-format off */
static const struct column {
    const char *heading;
    enum side side;
    enum rows rows;
    void (*fill)(struct bytes *cell, const struct row *row);
} COLUMNS[] = {
    {"rank",       RIGHT, PASSING_ROWS, fill_rank},
    {"entry",      LEFT,  ALL_ROWS,     fill_entry},
    {"language",   LEFT,  ALL_ROWS,     fill_language},
    {"bytes",      RIGHT, ALL_ROWS,     fill_bytes},
    {"characters", RIGHT, ALL_ROWS,     fill_characters},
    {"verdict",    LEFT,  ALL_ROWS,     fill_verdict},
    {"ratio",      RIGHT, PASSING_ROWS, fill_ratio},
    {"seconds",    RIGHT, PASSING_ROWS, fill_seconds},
    {"behind",     RIGHT, PASSING_ROWS, fill_behind},
};
/* clang-format on */

enum { COLUMN_COUNT = COUNT(COLUMNS) };

/* The table as text. */
struct sheet {
    struct bytes (*cell)[COLUMN_COUNT]; /* the headings are the first line */
    size_t lines;
};

static struct sheet sheet_make(const struct table *table)
{
    struct sheet sheet = {.lines = table->count + 1};
    sheet.cell = allocate(sheet.lines, sizeof *sheet.cell);
    for (size_t k = 0; k < COLUMN_COUNT; k++) {
        const struct column *column = &COLUMNS[k];
        bytes_print(&sheet.cell[0][k], "%s", column->heading);
        for (size_t i = 0; i < table->count; i++) {
            struct bytes *cell = &sheet.cell[i + 1][k];
            if (column->rows == PASSING_ROWS && row_has_failed(&table->row[i]))
                bytes_print(cell, "-");
            else
                column->fill(cell, &table->row[i]);
        }
    }
    return sheet;
}

static void sheet_free(struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->lines; i++)
        for (size_t k = 0; k < COLUMN_COUNT; k++)
            bytes_free(&sheet->cell[i][k]);
    free(sheet->cell);
}

/* ==== Printing ============================================================ */

/* The places that a cell takes on a terminal. */
static int cell_width(struct bytes cell)
{
    int width = 0;
    for (size_t at = 0; at < cell.size;) {
        wchar_t wide;
        size_t left = cell.size - at;
        size_t length = mbrtowc(&wide, cell.data + at, left, &(mbstate_t){0});
        bool valid = length <= left;
        width += valid && wcwidth(wide) >= 0 ? wcwidth(wide) : 1;
        at += valid ? length : 1;
    }
    return width;
}

static void print_plain(const struct sheet *sheet)
{
    int widths[COLUMN_COUNT] = {0};
    for (size_t i = 0; i < sheet->lines; i++)
        for (size_t k = 0; k < COLUMN_COUNT; k++)
            if (cell_width(sheet->cell[i][k]) > widths[k])
                widths[k] = cell_width(sheet->cell[i][k]);
    for (size_t i = 0; i < sheet->lines; i++) {
        for (size_t k = 0; k < COLUMN_COUNT; k++) {
            int spare = widths[k] - cell_width(sheet->cell[i][k]);
            int before = COLUMNS[k].side == RIGHT ? spare : 0;
            printf("%*s%s%*s%s", before, "", sheet->cell[i][k].data,
                   spare - before, "", k + 1 < COLUMN_COUNT ? "  " : "\n");
        }
    }
}

/* No cell can hold a tab or a newline. */
static void print_tsv(const struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->lines; i++)
        for (size_t k = 0; k < COLUMN_COUNT; k++)
            printf("%s%s", sheet->cell[i][k].data,
                   k + 1 < COLUMN_COUNT ? "\t" : "\n");
}

/* A table to post spares its readers a column that only repeats the last. */
static bool column_is_posted(const struct sheet *sheet, size_t column)
{
    if (COLUMNS[column].fill != fill_characters)
        return true;
    for (size_t i = 1; i < sheet->lines; i++) {
        const struct bytes *cells = sheet->cell[i];
        if (strcmp(cells[column].data, cells[column - 1].data) != 0)
            return true;
    }
    return false;
}

static void print_markdown_line(const struct bytes cells[COLUMN_COUNT],
                                const bool posted[COLUMN_COUNT])
{
    struct bytes line = {0};
    for (size_t k = 0; k < COLUMN_COUNT; k++) {
        if (!posted[k])
            continue;
        bytes_print(&line, "| ");
        bytes_add_markdown(&line, cells[k].data);
        bytes_print(&line, " ");
    }
    printf("%s|\n", line.data);
    bytes_free(&line);
}

static void print_markdown(const struct sheet *sheet)
{
    bool posted[COLUMN_COUNT];
    for (size_t k = 0; k < COLUMN_COUNT; k++)
        posted[k] = column_is_posted(sheet, k);
    print_markdown_line(sheet->cell[0], posted);
    for (size_t k = 0; k < COLUMN_COUNT; k++)
        if (posted[k])
            fputs(COLUMNS[k].side == RIGHT ? "|--:" : "|:--", stdout);
    puts("|");
    for (size_t i = 1; i < sheet->lines; i++)
        print_markdown_line(sheet->cell[i], posted);
}

void table_print(const struct ranking *ranking)
{
    static void (*const print[])(const struct sheet *) = {
        [PLAIN_TABLE] = print_plain,
        [TSV_TABLE] = print_tsv,
        [MARKDOWN_TABLE] = print_markdown};
    struct table table;
    table_fill(&table, ranking);
    struct sheet sheet = sheet_make(&table);
    print[ranking->judging->options->style](&sheet);
    sheet_free(&sheet);
    free(table.row);
}
