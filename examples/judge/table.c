/* The leaderboard: sort the entries, fill in the cells, and lay them out. */
#include "judge.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { MAX_COLUMNS = 9 };

/* A row is its cells with tabs between them, which no cell can hold. */
struct layout {
    const char *heading;
    const char *alignment; /* left or right, for each column */
};

static const struct layout COMMAND_LAYOUT = {
    "entry\tbytes\tcharacters\tpassed\tmoves\tratio\tseconds", "lrrrrrr"};
static const struct layout RANK_LAYOUT = {
    "rank\tentry\tlanguage\tbytes\tcharacters\tverdict\tratio\tseconds\tbehind",
    "rllrrlrrr"};

/* What entries are sorted by, with the weightiest first. */
enum key { KEY_FAILED, KEY_SCORE, KEY_BYTES, KEY_CHARACTERS, KEY_ORDER, KEYS };

struct standing {
    const struct entry *entry;
    uint64_t key[KEYS];
};

/* The entries that were judged, best first, and a row for each to be filled. */
struct table {
    struct standing *standing;
    struct bytes *row; /* the heading comes first */
    size_t count;
};

static uint64_t hundredths(double seconds)
{
    return (uint64_t)(seconds * 100 + 0.5);
}

static uint64_t entry_score(const struct entry *entry, enum measure measure)
{
    const struct result *result = entry_result(entry);
    uint64_t score[MEASURES] = {[BYTES] = entry->source.size,
                                [CHARACTERS] = entry->characters,
                                [MOVES] = result->moves,
                                [SECONDS] = hundredths(result->seconds)};
    return score[measure];
}

static int standing_compare(const void *first, const void *second)
{
    const struct standing *one = first;
    const struct standing *other = second;
    for (size_t k = 0; k < COUNT(one->key); k++)
        if (one->key[k] != other->key[k])
            return one->key[k] < other->key[k] ? -1 : 1;
    return 0;
}

static struct table table_make(struct entries entries, enum measure passes_by,
                               enum measure failures_by)
{
    struct table table = {
        .standing = allocate(entries.count, sizeof *table.standing),
        .row = allocate(entries.count + 1, sizeof *table.row)};
    for (size_t i = 0; i < entries.count; i++) {
        const struct entry *entry = &entries.entry[i];
        if (!entry->decisive)
            continue;
        bool failed = entry_result(entry)->failure.verdict != OK;
        table.standing[table.count++] = (struct standing){
            entry,
            {[KEY_FAILED] = failed,
             [KEY_SCORE] = entry_score(entry, failed ? failures_by : passes_by),
             [KEY_BYTES] = entry->source.size,
             [KEY_CHARACTERS] = entry->characters,
             [KEY_ORDER] = i}};
    }
    qsort(table.standing, table.count, sizeof *table.standing,
          standing_compare);
    return table;
}

static void row_add_seconds(struct bytes *row, uint64_t time)
{
    bytes_print(row, "\t%" PRIu64 ".%02" PRIu64, time / 100, time % 100);
}

static void row_add_ratio_and_time(struct bytes *row,
                                   const struct result *result)
{
    if (result->shortest > 0)
        bytes_print(row, "\t%.2f",
                    (double)result->moves / (double)result->shortest);
    else
        bytes_print(row, "\t-");
    row_add_seconds(row, hundredths(result->seconds));
}

static void row_fill_command(struct bytes *row, const struct judging *judging,
                             const struct entry *entry)
{
    const struct result *result = entry_result(entry);
    bytes_add_name(row, entry->path);
    bytes_print(row, "\t%zu\t%zu\t%zu/%zu\t%" PRIu64, entry->source.size,
                entry->characters, result->passed, judging->tests.count,
                result->moves);
    row_add_ratio_and_time(row, result);
}

/* A name leaves out the `folder` bytes that all entries' paths start with. */
static void row_fill_rank(struct bytes *row, const struct judging *judging,
                          const struct standing *leader, size_t place,
                          size_t folder)
{
    const struct standing *own = &leader[place];
    const struct entry *entry = own->entry;
    while (place > 0 && leader[place - 1].key[KEY_SCORE] == own->key[KEY_SCORE])
        place--;
    if (own->key[KEY_FAILED])
        bytes_print(row, "-\t");
    else
        bytes_print(row, "%zu\t", place + 1);
    bytes_add_name(row, entry->place + folder);
    bytes_print(row, "\t%s\t%zu\t%zu\t%s", entry->decisive->name.data,
                entry->source.size, entry->characters,
                VERDICT_NAMES[entry_result(entry)->failure.verdict]);
    if (own->key[KEY_FAILED]) {
        bytes_print(row, "\t-\t-\t-");
        return;
    }
    uint64_t behind = own->key[KEY_SCORE] - leader->key[KEY_SCORE];
    row_add_ratio_and_time(row, entry_result(entry));
    if (judging->options->rank_by == SECONDS)
        row_add_seconds(row, behind);
    else
        bytes_print(row, "\t%" PRIu64, behind);
}

/* The columns that a cell takes on a terminal. */
static int cell_width(const char *cell)
{
    int width = 0;
    for (size_t left = strcspn(cell, "\t"); left > 0;) {
        wchar_t wide;
        size_t length = mbrtowc(&wide, cell, left, &(mbstate_t){0});
        bool valid = length <= left;
        width += valid && wcwidth(wide) >= 0 ? wcwidth(wide) : 1;
        cell += valid ? length : 1;
        left -= valid ? length : 1;
    }
    return width;
}

static void print_plain(const struct bytes *rows, size_t count,
                        const char *alignment)
{
    int widths[MAX_COLUMNS] = {0};
    for (size_t i = 0; i < count; i++) {
        const char *cell = rows[i].data;
        for (int k = 0; alignment[k]; k++, cell += strcspn(cell, "\t") + 1)
            if (cell_width(cell) > widths[k])
                widths[k] = cell_width(cell);
    }
    for (size_t i = 0; i < count; i++) {
        const char *cell = rows[i].data;
        for (int k = 0; alignment[k]; k++, cell += strcspn(cell, "\t") + 1) {
            int spare = widths[k] - cell_width(cell);
            int before = alignment[k] == 'r' ? spare : 0;
            printf("%*s%.*s%*s%s", before, "", (int)strcspn(cell, "\t"), cell,
                   spare - before, "", alignment[k + 1] ? "  " : "\n");
        }
    }
}

/* On Code Golf, an escaped dollar opens a formula. */
static void print_markdown(const struct bytes *rows, size_t count,
                           const char *alignment)
{
    for (size_t i = 0; i < count; i++) {
        fputs("| ", stdout);
        for (const char *at = rows[i].data; *at; at++) {
            if (*at == '\t' || *at == '$')
                fputs(*at == '$' ? "&#36;" : " | ", stdout);
            else
                printf(strchr("[]\\`*_<>|&~!#@:", *at) ? "\\%c" : "%c", *at);
        }
        puts(" |");
        for (int k = 0; i == 0 && alignment[k]; k++)
            printf("|%s%s", alignment[k] == 'r' ? "--:" : ":--",
                   alignment[k + 1] ? "" : "|\n");
    }
}

static void table_print_and_free(struct table table,
                                 const struct layout *layout, enum style style)
{
    size_t rows = table.count + 1;
    bytes_print(&table.row[0], "%s", layout->heading);
    if (style == PLAIN_TABLE)
        print_plain(table.row, rows, layout->alignment);
    if (style == MARKDOWN_TABLE)
        print_markdown(table.row, rows, layout->alignment);
    for (size_t i = 0; i < rows; i++) {
        if (style == TSV_TABLE)
            puts(table.row[i].data);
        bytes_free(&table.row[i]);
    }
    solver_flush();
    free(table.row);
    free(table.standing);
}

/* An entry that stopped at a failure has no moves or time to compare. */
void table_print_ranks(const struct judging *judging, struct entries entries)
{
    struct table table = table_make(entries, judging->options->rank_by, BYTES);
    size_t folder = SIZE_MAX;
    for (size_t i = 0; i < entries.count; i++) {
        size_t shared =
            path_shared_folder(entries.entry[i].place, entries.entry[0].place);
        folder = shared < folder ? shared : folder;
    }
    for (size_t i = 0; i < table.count; i++)
        row_fill_rank(&table.row[i + 1], judging, table.standing, i, folder);
    table_print_and_free(table, &RANK_LAYOUT, judging->options->style);
}

void table_print_commands(const struct judging *judging, struct entries entries)
{
    enum measure measure = judging->options->rank_by;
    struct table table = table_make(entries, measure, measure);
    for (size_t i = 0; i < table.count; i++)
        row_fill_command(&table.row[i + 1], judging, table.standing[i].entry);
    table_print_and_free(table, &COMMAND_LAYOUT, judging->options->style);
}
