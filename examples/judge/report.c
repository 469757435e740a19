/* What goes under the table, and the report that is saved for an author. */
#include "judge.h"

#include <inttypes.h>
#include <string.h>

/* ==== The rules, and notes ================================================ */

static void add_rules(struct bytes *text, const struct judging *judging)
{
    const struct options *options = judging->options;
    size_t count = judging->tests.count;
    bytes_print(text, "Judged on %zu grid%s", count, plural(count));
    if (!options->grids)
        bytes_print(text, " from seed %" PRIu64, options->seed);
    if (judging->tests.added > 0)
        bytes_print(text, ", %zu of them added", judging->tests.added);
    bytes_print(text, ", with %g s", options->timeout);
    if (options->megabytes)
        bytes_print(text, " and %" PRIu64 " MB", options->megabytes);
    bytes_print(text, " for each%s.\n",
                options->strict ? ", and no newline allowed" : "");
}

static void add_notes(struct bytes *text, const struct entry *entries,
                      size_t count)
{
    sizes_add_notes(text, entries, count);
    for (size_t i = 0; i < count; i++) {
        if (entries[i].forgiven) {
            bytes_add_name(text, entries[i].path);
            bytes_print(text, " was forgiven one time-out that did not recur, "
                              "and then ran one grid at a time.\n");
        }
    }
}

/* ==== For an author ======================================================= */

struct bytes report_for_author(const struct judging *judging,
                               const struct entry *entry)
{
    const struct result *result = entry_result(entry);
    struct bytes text = {0};
    bytes_add_name(&text, entry->path);
    bytes_print(&text, ": %s\n", VERDICT_NAMES[result->failure.verdict]);
    entry_add_language(&text, entry);
    bytes_print(&text, ", %zu bytes, %zu characters.\n", entry->source.size,
                entry->characters);
    add_rules(&text, judging);
    if (result->failure.verdict == OK)
        bytes_print(&text,
                    "It made %" PRIu64 " moves where %" PRIu64
                    " would do, in %.2f s.\n",
                    result->moves, result->shortest, result->seconds);
    add_notes(&text, entry, 1);
    bytes_join(&text, entry->failure);
    if (result->failure.verdict != OK)
        account_add_other_ways(&text, judging, entry);
    return text;
}

/* ==== Below the table ===================================================== */

/* `notes`, then the notes on entries, and then each failure. */
static struct bytes remarks_make(struct bytes notes, struct entries entries)
{
    struct bytes text = {0};
    add_notes(&notes, entries.entry, entries.count);
    bytes_print(&text, "%s", notes.size ? "\n" : "");
    bytes_join(&text, notes);
    for (size_t i = 0; i < entries.count; i++)
        bytes_join(&text, entries.entry[i].failure);
    bytes_free(&notes);
    return text;
}

/* Beside a table for a script or for a post, remarks go to stderr. */
static void remarks_print(struct bytes text, enum style style)
{
    solver_flush();
    fputs(text.data, style == PLAIN_TABLE ? stdout : stderr);
}

/* In Markdown, text that is indented is code, where no sign has a meaning. */
static void remarks_print_as_code(struct bytes text)
{
    for (const char *line = text.data; *line;) {
        int size = (int)strcspn(line, "\n");
        printf("%s%.*s\n", size > 0 ? "    " : "", size, line);
        line += size + 1;
    }
}

void report_below_ranks(const struct judging *judging, struct entries entries)
{
    enum style style = judging->options->style;
    if (style != TSV_TABLE) {
        struct bytes rules = {0};
        add_rules(&rules, judging);
        printf("\n%s", rules.data);
        bytes_free(&rules);
    }
    struct bytes text = remarks_make((struct bytes){0}, entries);
    remarks_print(text, style);
    bytes_free(&text);
}

void report_below_commands(const struct judging *judging,
                           struct entries entries)
{
    const struct options *options = judging->options;
    struct bytes notes = {0};
    if (options->seed_drawn)
        bytes_print(&notes,
                    "The seed was %" PRIu64 "; --seed %" PRIu64
                    " repeats these grids.\n",
                    options->seed, options->seed);
    struct bytes text = remarks_make(notes, entries);
    if (options->style == MARKDOWN_TABLE)
        remarks_print_as_code(text);
    else
        remarks_print(text, options->style);
    bytes_free(&text);
}
