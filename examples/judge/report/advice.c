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

/* ==== A function that nothing calls ======================================= */

static bool has_function_way(const struct entry *entry)
{
    for (size_t k = 0; k < entry->ways.count; k++)
        if (way_is_function(&entry->ways.way[k]))
            return true;
    return false;
}

#define SPACE "[[:space:]]*"
#define NAME "[$[:alnum:]_]+"

/*
 * Whether it opens with a definition, ends by closing one, and reads nothing.
 */
static bool looks_like_function(const char *source)
{
    static const char opening[] =
        "^" SPACE "(<[?](php)?)?" SPACE "(local )?(" NAME SPACE "=" SPACE ")?"
        "((sub|function|func|fn)[^[:alnum:]_]|" NAME SPACE "[(][)])";
    static const char closing[] = "([}]|end|=>.*);?" SPACE "$";
    static const char reading[] = "<>|STDIN|io[.]read|io[.]lines|BEGIN|END";
    const char *code = after_mark(source) + shebang_size(source);
    return text_matches(code, opening) && text_matches(code, closing) &&
           !text_matches(code, reading);
}

/* The sign that a source is a function that nothing calls, or else NULL. */
static const char *uncalled_function_sign(const struct entry *entry)
{
    const struct result *result = entry->decisive;
    enum verdict verdict = result->failure.verdict;
    if (has_function_way(entry) || entry->parts.text[FOOTER_PART].size > 0 ||
        result->by_chance)
        return NULL;
    if (entry->decisive->way->method->tool->compiler) {
        struct bytes joined = parts_join(&entry->parts);
        bool has_main =
            text_matches(joined.data, "(^|[^[:alnum:]_])main([^[:alnum:]_]|$)");
        bytes_free(&joined);
        return verdict == BUILD && !has_main ? "It has no main" : NULL;
    }
    if (!looks_like_function(entry->parts.text[SOURCE_PART].data))
        return NULL;
    if (verdict == BUILD)
        return "It is no whole program";
    bool is_silent =
        result->moves == 0 && result->failure.outcome.out.size == 0;
    return verdict == WRONG && is_silent ? "It printed nothing" : NULL;
}

static void add_footer_advice(struct bytes *text, const struct entry *entry)
{
    const char *sign = uncalled_function_sign(entry);
    if (!sign)
        return;
    bytes_print(
        text, "  note: %s. A function needs a footer that calls it, in ", sign);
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
        if (part == SOURCE_PART)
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
    if (entry->parts.text[HEADER_PART].size == 0)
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
