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

struct standing {
    const struct entry *entry;
    uint64_t key[5]; /* failed, the score, bytes, characters, the order given */
};

enum { FAILED, SCORE };

static uint64_t hundredths(double seconds)
{
    return (uint64_t)(seconds * 100 + 0.5);
}

static struct standing standing_of(const struct options *options,
                                   const struct entry *entry, size_t order)
{
    const struct result *result = &entry->result;
    bool failed = result->verdict != OK;
    uint64_t score[MEASURES] = {entry->source.size, entry->characters,
                                result->moves, hundredths(result->seconds)};
    enum measure by = failed && options->rank ? BYTES : options->rank_by;
    return (struct standing){
        entry, {failed, score[by], score[BYTES], score[CHARACTERS], order}};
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
    bytes_add_name(row, entry->path);
    bytes_print(row, "\t%zu\t%zu\t%zu/%zu\t%" PRIu64, entry->source.size,
                entry->characters, entry->result.passed, judging->tests.count,
                entry->result.moves);
    row_add_ratio_and_time(row, &entry->result);
}

/* A name leaves out the `folder` bytes that all entries' paths start with. */
static void row_fill_rank(struct bytes *row, const struct judging *judging,
                          const struct standing *leader, size_t place,
                          size_t folder)
{
    const struct standing *own = &leader[place];
    const struct entry *entry = own->entry;
    while (place > 0 && leader[place - 1].key[SCORE] == own->key[SCORE])
        place--;
    if (own->key[FAILED])
        bytes_print(row, "-\t");
    else
        bytes_print(row, "%zu\t", place + 1);
    bytes_add_name(row, entry->place + folder);
    bytes_print(row, "\t%s\t%zu\t%zu\t%s", entry->language.name.data,
                entry->source.size, entry->characters,
                VERDICT_NAMES[entry->result.verdict]);
    if (own->key[FAILED]) {
        bytes_print(row, "\t-\t-\t-");
        return;
    }
    uint64_t behind = own->key[SCORE] - leader->key[SCORE];
    row_add_ratio_and_time(row, &entry->result);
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

void table_print(const struct judging *judging, struct entries entries)
{
    const struct options *options = judging->options;
    const struct layout *layout =
        options->rank ? &RANK_LAYOUT : &COMMAND_LAYOUT;
    struct standing *standings = resize(NULL, entries.count, sizeof *standings);
    size_t count = 0;
    size_t folder = SIZE_MAX;
    for (size_t i = 0; i < entries.count; i++) {
        const struct entry *entry = &entries.entry[i];
        size_t shared = path_shared_folder(entry->place, entries.entry->place);
        folder = shared < folder ? shared : folder;
        if (entry->judged)
            standings[count++] = standing_of(options, entry, i);
    }
    qsort(standings, count, sizeof *standings, standing_compare);

    struct bytes *rows = resize(NULL, count + 1, sizeof *rows);
    memset(rows, 0, (count + 1) * sizeof *rows);
    bytes_print(rows, "%s", layout->heading);
    for (size_t i = 0; i < count; i++) {
        if (options->rank)
            row_fill_rank(&rows[i + 1], judging, standings, i, folder);
        else
            row_fill_command(&rows[i + 1], judging, standings[i].entry);
    }
    if (options->style == PLAIN)
        print_plain(rows, count + 1, layout->alignment);
    if (options->style == MARKDOWN)
        print_markdown(rows, count + 1, layout->alignment);
    for (size_t i = 0; i <= count; i++) {
        if (options->style == TSV)
            puts(rows[i].data);
        bytes_free(&rows[i]);
    }
    free(rows);
    free(standings);
}
