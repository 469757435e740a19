/*
 * The list of entries. Each is read and measured before any of them runs, so no
 * entry can change another. Its parts then wait in a scratch file, the *spool*,
 * and the judge holds those of one entry at a time.
 */
#include "private.h"

#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_REASON = 1024 };

/* The entry takes the ways over. It lasts until the next is added. */
struct entry *entries_add(struct entries *entries, const char *path,
                          const struct parts *parts, const struct ways *ways)
{
    entries->entry =
        resize(entries->entry, entries->count + 1, sizeof *entries->entry);
    struct entry *entry = &entries->entry[entries->count++];
    *entry = (struct entry){.path = string_copy(path),
                            .place = path_resolve(path),
                            .ways = *ways,
                            .spooled = lseek(entries->spool, 0, SEEK_END)};
    entry->results = allocate(ways->count, sizeof *entry->results);
    for (size_t k = 0; k < ways->count; k++)
        entry->results[k].way = &ways->way[k];
    for (enum part part = SOURCE_PART; part < PARTS; part++) {
        entry->part_size[part] = parts->text[part].size;
        need(fd_write(entries->spool, parts->text[part]),
             "keep a source in the temporary folder");
    }
    return entry;
}

/* The table would be silently short without it, so the run ends in trouble. */
void entries_miss(struct entries *entries, const char *path, const char *format,
                  ...)
{
    char reason[MAX_REASON];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    warn("%s: not judged: %s", path, reason);
    entries->miss =
        resize(entries->miss, entries->misses + 1, sizeof *entries->miss);
    entries->miss[entries->misses++] =
        (struct miss){string_copy(path), string_copy(reason)};
}

/* ==== One at a time ======================================================= */

void entry_load(const struct entries *entries, struct entry *entry)
{
    off_t at = entry->spooled;
    for (enum part part = SOURCE_PART; part < PARTS; part++) {
        size_t size = entry->part_size[part];
        char *data = allocate(size, 1);
        need(pread(entries->spool, data, size, at) == (ssize_t)size,
             "read a source from the temporary folder");
        entry->parts.text[part] = (struct bytes){data, size, size};
        at += (off_t)size;
    }
}

/* For when its failure has been put into words, and saved. */
void entry_unload(struct entry *entry, const struct tests *tests)
{
    parts_free(&entry->parts);
    for (size_t k = 0; k < entry->ways.count; k++)
        result_free(&entry->results[k], tests);
}

/* ==== Once they are judged ================================================ */

/* Whether this result was made, besides the decisive one. */
bool entry_also_tried(const struct entry *entry, const struct result *result)
{
    return result->tried && result != entry->decisive;
}

static void entry_free(struct entry *entry)
{
    free(entry->path);
    free(entry->place);
    free(entry->claim);
    words_free(&entry->asides);
    words_free(&entry->linked_parts);
    for (size_t k = 0; k < entry->ways.count; k++)
        bytes_free(&entry->results[k].summary);
    free(entry->results);
    ways_free(&entry->ways);
}

void entries_free(struct entries *entries)
{
    for (size_t i = 0; i < entries->count; i++)
        entry_free(&entries->entry[i]);
    for (size_t i = 0; i < entries->misses; i++) {
        free(entries->miss[i].path);
        free(entries->miss[i].reason);
    }
    free(entries->entry);
    free(entries->miss);
    close(entries->spool);
}
