/*
 * The part of stderr that shows the error, by one rule for every language.
 *
 * Some languages put the error first and some last, and it may have warnings on
 * one side and a stack trace on the other. But the lines of a trace all start
 * with the same character, and so do a row of warnings. So a long stderr first
 * loses the middle of each such *series* of lines, and then, if it is still too
 * long, the middle of what is left.
 */
#include "base.h"

#include <stdlib.h>
#include <string.h>

enum {
    END_LINES = 12,        /* kept at each end of the whole */
    WHOLE_END_LINES = 100, /* or so many, if it is wanted whole */
    SERIES_LINES = 3,      /* kept at each end of a series */
    LINE_START = 160,      /* bytes kept at the start of a long line */
    LINE_END = 80,         /* and at its end */
};

struct line {
    const char *text;
    size_t size;
    bool hidden;
};

struct lines {
    struct line *line;
    size_t count;
};

/* Without blank lines, or blanks at the end of a line. */
static struct lines lines_split(struct bytes err)
{
    struct lines lines = {0};
    size_t room = 0;
    for (size_t at = 0; at < err.size;) {
        const char *text = err.data + at;
        const char *newline = memchr(text, '\n', err.size - at);
        size_t size = newline ? (size_t)(newline - text) : err.size - at;
        at += size + 1;
        while (size > 0 && text[size - 1] && strchr(" \t\r", text[size - 1]))
            size--;
        if (size == 0)
            continue;
        if (lines.count == room) {
            room = 2 * room + 1;
            lines.line = resize(lines.line, room, sizeof *lines.line);
        }
        lines.line[lines.count++] = (struct line){.text = text, .size = size};
    }
    return lines;
}

/* Of the lines that still show, hide all but `kept` at each end. */
static void hide_middle(struct line *line, size_t count, size_t kept)
{
    size_t showing = 0;
    for (size_t i = 0; i < count; i++)
        if (!line[i].hidden)
            showing++;
    size_t place = 0;
    for (size_t i = 0; i < count; i++) {
        if (line[i].hidden)
            continue;
        line[i].hidden = place >= kept && place + kept < showing;
        place++;
    }
}

static void lines_shorten(struct lines lines)
{
    if (lines.count <= (size_t)2 * END_LINES)
        return;
    size_t start = 0;
    for (size_t end = 1; end <= lines.count; end++) {
        if (end < lines.count &&
            *lines.line[end].text == *lines.line[start].text)
            continue;
        hide_middle(lines.line + start, end - start, SERIES_LINES);
        start = end;
    }
    hide_middle(lines.line, lines.count, END_LINES);
}

static void add_with_blanks_for_tabs(struct bytes *text, const char *part,
                                     size_t size)
{
    struct bytes copy = {0};
    bytes_add(&copy, part, size);
    for (size_t i = 0; i < size; i++)
        if (copy.data[i] == '\t')
            copy.data[i] = ' ';
    bytes_add_printable(text, copy.data, size);
    bytes_free(&copy);
}

/* Step back to the start of a UTF-8 character, which has four bytes at most. */
static size_t character_start(const char *text, size_t at)
{
    for (int k = 0; k < 3 && is_within_character(text[at]); k++)
        at--;
    return at;
}

static void add_line(struct bytes *text, struct line line)
{
    static const char gap[] = " ... ";
    if (line.size <= LINE_START + strlen(gap) + LINE_END) {
        add_with_blanks_for_tabs(text, line.text, line.size);
    } else {
        size_t end = character_start(line.text, line.size - LINE_END);
        add_with_blanks_for_tabs(text, line.text,
                                 character_start(line.text, LINE_START));
        bytes_print(text, "%s", gap);
        add_with_blanks_for_tabs(text, line.text + end, line.size - end);
    }
}

/* As indented lines, with "..." for those that are left out. */
static void add_lines(struct bytes *text, struct lines lines)
{
    for (size_t i = 0; i < lines.count; i++) {
        if (!lines.line[i].hidden) {
            bytes_print(text, "    ");
            add_line(text, lines.line[i]);
            bytes_print(text, "\n");
        } else if (!lines.line[i - 1].hidden) {
            bytes_print(text, "    ...\n");
        }
    }
}

void excerpt_add(struct bytes *text, struct bytes err)
{
    struct lines lines = lines_split(err);
    lines_shorten(lines);
    add_lines(text, lines);
    free(lines.line);
}

/* An author's own output often is a series, and all of it is wanted. */
void excerpt_add_whole(struct bytes *text, struct bytes err)
{
    struct lines lines = lines_split(err);
    hide_middle(lines.line, lines.count, WHOLE_END_LINES);
    add_lines(text, lines);
    free(lines.line);
}

/* As in `error: `, `error[E0425]` and `(NameError)`. A trace is indented. */
static bool names_error(struct line line)
{
    struct bytes shown = {0};
    add_line(&shown, line);
    bool names = text_matches(shown.data, "^([^ ].*)?[Ee]rror[:)[]");
    bytes_free(&shown);
    return names;
}

/*
 * Of the excerpt's lines, the first that names an error, or else the last. It
 * follows `lead`, and has no newline. An empty stderr adds nothing.
 */
void excerpt_add_one_line(struct bytes *text, const char *lead,
                          struct bytes err)
{
    struct lines lines = lines_split(err);
    lines_shorten(lines);
    for (size_t i = 0; i < lines.count; i++) {
        struct line line = lines.line[i];
        if (i + 1 == lines.count || (!line.hidden && names_error(line))) {
            bytes_print(text, "%s", lead);
            add_line(text, line);
            break;
        }
    }
    free(lines.line);
}
