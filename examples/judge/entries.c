/* Find the entries and measure them, all before any of them runs. */
#include "judge.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum {
    MAX_SUBMISSION = 16 << 20,
    MAX_FIRST_LINE = 256,
    MAX_UNICODE = 0x10FFFF
};

/* Golfing languages have code pages of their own, with a byte a character. */
static bool count_utf8(struct bytes source, size_t *characters)
{
    mbstate_t state = {0};
    *characters = 0;
    for (size_t at = 0; at < source.size; ++*characters) {
        wchar_t wide;
        size_t left = source.size - at;
        size_t length = mbrtowc(&wide, source.data + at, left, &state);
        if (length > left || wide > MAX_UNICODE) {
            *characters = source.size;
            return false;
        }
        at += length ? length : 1;
    }
    return true;
}

/* Start a note, which the caller ends. */
static struct bytes *entry_note(struct entry *entry)
{
    bytes_add_name(&entry->notes, entry->path);
    return &entry->notes;
}

/* Note whatever a golfer would want to know about the size. */
static void entry_measure(struct entry *entry)
{
    const char *text = entry->source.data;
    size_t crlfs = 0;
    size_t final = 0;
    for (size_t i = 0; i < entry->source.size; i++) {
        bool crlf = text[i] == '\r' && text[i + 1] == '\n';
        crlfs += crlf;
        final = text[i] == '\n' ? final + 1 : crlf ? final : 0;
    }
    if (!count_utf8(entry->source, &entry->characters))
        bytes_print(entry_note(entry),
                    " is not UTF-8, so each byte counts as a character.\n");
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0)
        bytes_print(entry_note(entry), " has a byte order mark, which adds 3 "
                                       "bytes or 1 character to its size.\n");
    if (final == 1)
        bytes_print(entry_note(entry),
                    " has a final newline, which adds 1 to its size.\n");
    if (final > 1)
        bytes_print(entry_note(entry),
                    " has %zu final newlines, which add %zu to its size.\n",
                    final, final);
    if (crlfs)
        bytes_print(entry_note(entry),
                    " has CRLF line ends, which add %zu to its size.\n", crlfs);
}

static struct bytes source_read(const char *path, size_t limit)
{
    struct bytes source = {0};
    if (!file_read(path, limit, &source))
        die("%s: cannot read the source file: %s", path, strerror(errno));
    return source;
}

static void entries_add(struct entries *entries, const char *path,
                        struct language language, size_t limit)
{
    struct bytes copy = {0};
    bytes_print(&copy, "%s", path);
    entries->entry =
        resize(entries->entry, entries->count + 1, sizeof *entries->entry);
    struct entry *entry = &entries->entry[entries->count++];
    *entry = (struct entry){.path = copy.data,
                            .place = path_resolve(path),
                            .language = language,
                            .source = source_read(path, limit)};
    if (entry->source.size > limit)
        die("%s: a source may have 16 MiB at most", path);
    entry_measure(entry);
}

/* A file that is named twice, perhaps through its folder, is one entry. */
static bool entries_hold(const struct entries *entries, const char *path)
{
    char *place = path_resolve(path);
    bool held = false;
    for (size_t i = 0; i < entries->count; i++)
        held |= strcmp(entries->entry[i].place, place) == 0;
    free(place);
    return held;
}

static void entries_add_file(struct entries *entries,
                             const struct options *options, const char *path)
{
    struct language language;
    if (!file_is_regular(path)) {
        warn("%s: skipped: not a regular file", path);
    } else if (!entries_hold(entries, path)) {
        struct bytes start = source_read(path, MAX_FIRST_LINE);
        if (language_find(&language, options, path, start))
            entries_add(entries, path, language, MAX_SUBMISSION);
        bytes_free(&start);
    }
}

static void entries_add_path(struct entries *entries,
                             const struct options *options, const char *path)
{
    struct dirent **files;
    int count = scandir(path, &files, NULL, alphasort);
    if (count < 0 && !file_is_regular(path))
        die("%s: %s", path, strerror(errno));
    if (count < 0) {
        entries_add_file(entries, options, path);
        return;
    }
    for (int i = 0; i < count; i++) {
        const char *name = files[i]->d_name;
        struct bytes file = {0};
        bytes_print(&file, "%s%s%s", path, *path_base(path) ? "/" : "", name);
        if (*name != '.')
            entries_add_file(entries, options, file.data);
        else if (file_is_regular(file.data))
            warn("%s: skipped: a hidden file", file.data);
        bytes_free(&file);
        free(files[i]);
    }
    free(files);
}

struct entries entries_find(const struct options *options)
{
    struct entries entries = {0};
    for (char **word = options->operand; *word; word++) {
        struct language language = {0};
        if (options->rank) {
            entries_add_path(&entries, options, *word);
            continue;
        }
        if (!file_is_regular(*word))
            die("%s: no such source file", *word);
        bytes_print(&language.command, "%s", word[1]);
        entries_add(&entries, *word++, language, SIZE_MAX);
    }
    if (entries.count == 0)
        die("no entry found");
    return entries;
}

void entries_free(struct entries *entries)
{
    for (size_t i = 0; i < entries->count; i++) {
        struct entry *entry = &entries->entry[i];
        free(entry->path);
        free(entry->place);
        language_free(&entry->language);
        bytes_free(&entry->source);
        bytes_free(&entry->notes);
        bytes_free(&entry->saved);
        bytes_free(&entry->failure);
    }
    free(entries->entry);
}
