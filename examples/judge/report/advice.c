/* The notes of a report, which say what to do about a failure. */
#include "private.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LINE_NOTES = 3 };

/* ==== Chance ============================================================== */

static void add_chance_advice(struct bytes *text, const struct entry *entry,
                              const struct result *result, const char *saved)
{
    const struct judgement *failure = &result->failure;
    bytes_print(text, "  note: ");
    if (result != entry->decisive)
        bytes_print(text, "It failed by chance as %s. ",
                    result->way->name.data);
    if (failure->verdict == TIMEOUT)
        bytes_print(text, "This was its second time-out, with nothing else "
                          "running, so it stands.\n");
    else if (failure->jobs == 1)
        bytes_print(text, "This did not recur when the grid was run again, but "
                          "it stands.\n"
                          "        It ran as with --jobs 1, so no other run "
                          "was the cause.\n");
    else
        bytes_print(text, "This did not recur when the grid was run again "
                          "alone, but it stands.\n"
                          "        If the entry's runs share a file or a port, "
                          "try --jobs 1.\n");
    if (saved) {
        bytes_print(text, "        To have it judged afresh, remove");
        bytes_add_argument(text, saved);
        bytes_print(text, " and rank again.\n");
    }
}

/* ==== A function that takes something else ================================ */

/* An error that names no line of the source is in the wrapper's call. */
static void add_footer_advice(struct bytes *text, const struct entry *entry)
{
    const struct result *result = entry->decisive;
    if (!result->way->form->template || result->failure.verdict != BUILD ||
        text_matches(bytes_text(result->failure.outcome.err),
                     "entry[.][^ :]*:[0-9]"))
        return;
    bytes_print(text, "  note: A function gets the grid's text alone. For any "
                      "other call, write ");
    bytes_add_name(text, entry->path);
    bytes_print(text, ".footer.\n");
}

/* ==== Line numbers ======================================================== */

/* The number in `:7`, ` line 7`, `", line 7` or ` on line 7`; or else 0. */
static size_t line_number_at(const char *text)
{
    text += strspn(text, "\",: ");
    if (starts_with(text, "on "))
        text += strlen("on ");
    if (starts_with(text, "line "))
        text += strlen("line ");
    return strspn(text, "0123456789") ? (size_t)strtoull(text, NULL, 10) : 0;
}

/* A note for each line that stderr names, if that is not the source's own. */
static void add_line_advice(struct bytes *text, const struct entry *entry)
{
    const char *name = entry->decisive->way->file_name.data;
    struct bytes err = {0};
    struct words notes = {0};
    excerpt_add(&err, entry->decisive->failure.outcome.err);
    for (const char *at = strstr(bytes_text(err), name); at;
         at = strstr(at + 1, name)) {
        size_t named = line_number_at(at + strlen(name));
        size_t line = named;
        enum part part = parts_locate_line(&entry->parts, &line);
        if (part == SOURCE_PART ||
            (part == HEADER_PART && !entry->ways.has_header))
            continue;
        char *note = string_print("  note: Line %zu is line %zu of the %s.\n",
                                  named, line, PART_NAMES[part]);
        words_add_once(&notes, note);
        free(note);
    }
    for (size_t i = 0; i < notes.count && i < MAX_LINE_NOTES; i++)
        bytes_print(text, "%s", notes.word[i]);
    words_free(&notes);
    bytes_free(&err);
}

static void add_header_advice(struct bytes *text, const struct entry *entry)
{
    if (!entry->ways.has_header)
        return;
    size_t lines = parts_added_lines(&entry->parts);
    bytes_print(text,
                "  note: The header adds %zu line%s above the source's own.\n",
                lines, plural(lines));
}

/* ==== Confinement ========================================================= */

static void add_access_advice(struct bytes *text, const struct outcome *outcome)
{
    if (outcome_was_denied_writing(outcome))
        bytes_print(text, "  note: An entry can write only in its own folders; "
                          "see --allow-write.\n");
    else if (outcome_was_denied(outcome))
        bytes_print(text,
                    "  note: An entry can reach only its own folder and "
                    "its language; see --allow-read and --allow-write.\n");
}

/* ==== All together ======================================================== */

void advice_add(struct bytes *text, const struct judging *judging,
                const struct entry *entry, const char *saved)
{
    for (size_t k = 0; k < entry->ways.count; k++) {
        const struct result *result = &entry->results[k];
        if (result->tried && result->by_chance)
            add_chance_advice(text, entry, result, saved);
    }
    add_footer_advice(text, entry);
    add_header_advice(text, entry);
    add_line_advice(text, entry);
    if (!judging->options->allow.all)
        add_access_advice(text, &entry->decisive->failure.outcome);
}
