/* An entry's size, and whatever a golfer would want to know about it. */
#include "judge.h"

#include <string.h>
#include <wchar.h>

enum { MAX_UNICODE = 0x10FFFF };

static bool is_ascii(struct bytes source)
{
    for (size_t i = 0; i < source.size; i++)
        if ((unsigned char)source.data[i] > 0x7F)
            return false;
    return true;
}

static bool count_utf8(struct bytes source, size_t *characters)
{
    mbstate_t state = {0};
    *characters = 0;
    for (size_t at = 0; at < source.size; ++*characters) {
        wchar_t wide;
        size_t left = source.size - at;
        size_t length = mbrtowc(&wide, source.data + at, left, &state);
        if (length > left || wide > MAX_UNICODE)
            return false;
        at += length ? length : 1; /* mbrtowc gives 0 for a NUL */
    }
    return true;
}

/*
 * False if this machine cannot count its characters. Golfing languages have
 * code pages of their own, so in what is not UTF-8 each byte is a character.
 */
bool entry_measure(struct entry *entry)
{
    if (!solver_use_utf8() && !is_ascii(entry->source))
        return false;
    entry->is_utf8 = count_utf8(entry->source, &entry->characters);
    if (!entry->is_utf8)
        entry->characters = entry->source.size;
    return true;
}

static size_t count_final_newlines(struct bytes source)
{
    size_t count = 0;
    for (size_t end = source.size; end > 0 && source.data[end - 1] == '\n';
         count++) {
        end--;
        if (end > 0 && source.data[end - 1] == '\r')
            end--;
    }
    return count;
}

static size_t count_crlfs(struct bytes source)
{
    size_t count = 0;
    for (size_t i = 0; i < source.size; i++)
        if (source.data[i] == '\r' && source.data[i + 1] == '\n')
            count++;
    return count;
}

static size_t count_shebang_bytes(struct bytes source)
{
    return shebang_size(source.data);
}

/* ==== Notes =============================================================== */

/* What most entries in a real folder have, so that one note covers them all. */
struct habit {
    const char *name;
    size_t (*bytes)(struct bytes source); /* what it adds to a size */
    void (*add_sole_note)(struct bytes *text, size_t bytes);
};

static void add_sole_newline_note(struct bytes *text, size_t count)
{
    if (count == 1)
        bytes_print(text, " has a final newline, which adds 1 to its size.\n");
    else
        bytes_print(text,
                    " has %zu final newlines, which add %zu to its size.\n",
                    count, count);
}

static void add_sole_shebang_note(struct bytes *text, size_t bytes)
{
    bytes_print(text, " has a #! line, which adds %zu bytes to its size.\n",
                bytes);
}

static const struct habit HABITS[] = {
    {"a final newline", count_final_newlines, add_sole_newline_note},
    {"a #! line", count_shebang_bytes, add_sole_shebang_note},
};

static void add_habit_note(struct bytes *text, const struct habit *habit,
                           const struct entry *entries, size_t count)
{
    struct bytes list = {0};
    const struct entry *last = NULL;
    size_t found = 0;
    for (const struct entry *entry = entries; entry < entries + count;
         entry++) {
        size_t bytes = habit->bytes(entry->source);
        if (bytes == 0)
            continue;
        bytes_print(&list, "%s", last ? ", " : "");
        bytes_add_name(&list, entry->path);
        bytes_print(&list, " (+%zu)", bytes);
        last = entry;
        found++;
    }
    if (found == 1) {
        bytes_add_name(text, last->path);
        habit->add_sole_note(text, habit->bytes(last->source));
    } else if (found > 1) {
        bytes_print(text,
                    "%zu entries have %s, which adds to their bytes: %s.\n",
                    found, habit->name, list.data);
    }
    bytes_free(&list);
}

static void add_own_notes(struct bytes *text, const struct entry *entry)
{
    size_t crlfs = count_crlfs(entry->source);
    if (!entry->is_utf8) {
        bytes_add_name(text, entry->path);
        bytes_print(text,
                    " is not UTF-8, so each byte counts as a character.\n");
    }
    if (starts_with(entry->source.data, UTF8_MARK)) {
        bytes_add_name(text, entry->path);
        bytes_print(text, " has a byte order mark, which adds 3 bytes or 1 "
                          "character to its size.\n");
    }
    if (crlfs > 0) {
        bytes_add_name(text, entry->path);
        bytes_print(text, " has CRLF line ends, which add %zu to its size.\n",
                    crlfs);
    }
}

void sizes_add_notes(struct bytes *text, const struct entry *entries,
                     size_t count)
{
    for (size_t i = 0; i < COUNT(HABITS); i++)
        add_habit_note(text, &HABITS[i], entries, count);
    for (size_t i = 0; i < count; i++)
        add_own_notes(text, &entries[i]);
}
