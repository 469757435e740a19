/* The list of entries. Each is read and measured before any of them runs. */
#include "judge.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void entry_free(struct entry *entry)
{
    free(entry->path);
    free(entry->place);
    ways_free(&entry->ways);
    parts_free(&entry->parts);
    bytes_free(&entry->source);
    bytes_free(&entry->source_to_run);
    bytes_free(&entry->saved);
    bytes_free(&entry->failure);
}

/* Its source is read until it passes `limit`. */
static struct entry entry_read(const char *path, size_t limit)
{
    struct entry entry = {.path = string_copy(path),
                          .place = path_resolve(path)};
    if (!file_read(path, limit, &entry.source))
        die("%s: cannot read the source file: %s", path, strerror(errno));
    return entry;
}

static void entries_add(struct entries *entries, struct entry entry)
{
    if (!entry_measure(&entry)) {
        warn("%s: not judged: it is not ASCII, and counting its characters "
             "needs the locale C.UTF-8 or en_US.UTF-8",
             entry.path);
        entries->incomplete = true;
        entry_free(&entry);
        return;
    }
    entries->entry =
        resize(entries->entry, entries->count + 1, sizeof *entries->entry);
    entries->entry[entries->count++] = entry;
}

/* For rank. The entry takes over the ways and the parts. */
void entries_add_source(struct entries *entries, const char *path,
                        const struct ways *ways, const struct parts *parts)
{
    struct entry entry = entry_read(path, MAX_SUBMISSION);
    entry.ways = *ways;
    entry.parts = *parts;
    entry.source_to_run = parts_join(parts, entry.source);
    if (entry.source.size > MAX_SUBMISSION ||
        entry.source_to_run.size > MAX_SUBMISSION)
        die("%s: a source may have 16 MiB at most, with any header and footer",
            path);
    shebang_clean(&entry.source_to_run, ways->way[0].method->tool);
    entries_add(entries, entry);
}

struct entries entries_with_commands(const struct options *options)
{
    struct entries entries = {0};
    for (char **pair = options->operand; *pair; pair += 2) {
        if (!file_is_regular(pair[0]))
            die("%s: no such source file", pair[0]);
        struct entry entry = entry_read(pair[0], SIZE_MAX);
        entry.ways.count = 1;
        bytes_print(&entry.ways.way[0].command, "%s", pair[1]);
        entries_add(&entries, entry);
    }
    return entries;
}

/* ==== Once they are judged ================================================ */

const struct result *entry_result(const struct entry *entry)
{
    return &entry->decisive->result;
}

/* The decisive way, and whatever ran with the source but was not counted. */
void entry_add_language(struct bytes *text, const struct entry *entry)
{
    bytes_print(text, "%s", entry->decisive->name.data);
    parts_add_label(text, &entry->parts);
}

/* Whether it was tried in this way, besides the decisive one. */
bool entry_also_tried(const struct entry *entry, const struct way *way)
{
    return way->tried && way != entry->decisive;
}

/* For when its failure has been put into words, and saved. */
void entry_drop_output(struct entry *entry)
{
    for (size_t k = 0; k < entry->ways.count; k++)
        outcome_free(&entry->ways.way[k].result.failure.outcome);
}

void entries_free(struct entries *entries)
{
    for (size_t i = 0; i < entries->count; i++)
        entry_free(&entries->entry[i]);
    free(entries->entry);
}
