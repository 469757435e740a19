/*
 * What the table shows of all that ran with a source but was not counted. A
 * header could hold the whole solution, so a byte is either shown or added up,
 * as in " -p0 (+39)". Only the usual start of a #! line is neither.
 */
#include "private.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FLAGS = 48 }; /* bytes that are shown, of all flags together */

#define USUAL_FOLDERS                                                          \
    "^((/usr|/usr/local|/opt/homebrew|/opt/local)?/bin/)?[^/]*$"

struct label {
    struct bytes *text;
    size_t room; /* 0 once a word has been cut */
};

/* Return whether the word can be read there as it is written. */
static bool label_add_word(struct label *label, const char *written,
                           size_t size)
{
    if (label->room == 0)
        return false;
    bool fits = size < label->room;
    char *shown =
        string_print("%.*s", (int)(fits ? size : label->room), written);
    bool is_whole = fits && text_is_harmless(shown);
    bytes_print(label->text, " ");
    bytes_add_printable(label->text, shown, strlen(shown));
    bytes_print(label->text, "%s", fits ? "" : "...");
    label->room = fits ? label->room - size : 0;
    free(shown);
    return is_whole;
}

/* Return how many bytes of the line that accounts for, with a space before. */
static size_t label_add_span(struct label *label, const struct shebang *shebang,
                             const struct span *span)
{
    const char *written = shebang->line + span->start;
    size_t whole = written[-1] == ' ' ? span->size + 1 : span->size;
    if (span->role == UNUSED)
        return 0;
    if (span->role != INTERPRETER && span->role != LAUNCHER)
        return label_add_word(label, written, span->size) ? whole : 0;
    size_t name = strlen(path_base(span->word));
    if (span->size == strlen(span->word) &&
        text_matches(span->word, USUAL_FOLDERS))
        return whole;
    return name < span->size ? name : span->size;
}

/* The same for the header's whole #! line. */
static size_t label_add_line(struct label *label, const struct machine *machine,
                             const struct parts *parts)
{
    const char *header = parts->text[HEADER_PART].data;
    struct shebang shebang = parts_shebang(machine, parts);
    size_t shown = strlen("#!");
    for (size_t i = 0; i < shebang.spans; i++)
        shown += label_add_span(label, &shebang, &shebang.span[i]);
    if (header[shebang_size(header) - 1] == '\n')
        shown++;
    shebang_free(&shebang);
    return shown;
}

/*
 * Return how many bytes it adds up. A #! line that is not obeyed could name
 * anything, so all of that is among them.
 */
size_t way_add_label(struct bytes *text, const struct machine *machine,
                     const struct way *way, const struct parts *parts)
{
    struct label label = {.text = text, .room = MAX_FLAGS};
    struct bytes flags = way->posted_flags;
    size_t uncounted =
        parts->text[HEADER_PART].size + parts->text[FOOTER_PART].size;
    if (way->has_line && parts_have_shebang(parts))
        uncounted -= label_add_line(&label, machine, parts);
    if (flags.size > 0 && !label_add_word(&label, flags.data, flags.size))
        uncounted += flags.size;
    if (uncounted > 0)
        bytes_print(text, " (+%zu)", uncounted);
    return uncounted;
}

/* A post's or a header's, as they are written; to be freed. */
char *way_uncounted_flags(const struct machine *machine, const struct way *way,
                          const struct parts *parts)
{
    if (!way->has_line || !parts_have_shebang(parts))
        return string_copy(bytes_text(way->posted_flags));
    struct shebang shebang = parts_shebang(machine, parts);
    struct bytes flags = {0};
    bytes_add(&flags, "", 0);
    for (size_t i = 0; i < shebang.spans; i++) {
        const struct span *span = &shebang.span[i];
        if (span->role == FLAG)
            bytes_print(&flags, "%s%.*s", flags.size > 0 ? " " : "",
                        (int)span->size, shebang.line + span->start);
    }
    shebang_free(&shebang);
    return flags.data;
}

/* Whether a post's heading would lead back to the header's #! line. */
bool way_heading_gives_line(const struct machine *machine,
                            const struct way *way, const struct parts *parts)
{
    const char *usual = way->form->tool->interpreter;
    if (!way->has_line || !parts_have_shebang(parts) || !usual)
        return false;
    char *flags = way_uncounted_flags(machine, way, parts);
    bool can_be_shown =
        text_is_harmless(flags) && (*flags == '\0' || *flags == '-');
    free(flags);
    return can_be_shown && way->settings.count == 0 &&
           strcmp(path_base(way->interpreter), usual) == 0;
}
