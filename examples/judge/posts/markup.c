/* Finding the way in a post: its lines, tags, comments and inline code. */
#include "private.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* The first line's newline, or else the end of the text. */
const char *line_end(struct stretch text)
{
    const char *newline =
        memchr(text.start, '\n', (size_t)(text.end - text.start));
    return newline ? newline : text.end;
}

const char *next_line(struct stretch text)
{
    const char *end = line_end(text);
    return end < text.end ? end + 1 : end;
}

/* Whether the first line has no other characters than these. */
bool line_holds_only(struct stretch text, const char *characters)
{
    return text.start + strspn(text.start, characters) >= line_end(text);
}

size_t run_length(const char *at, char character)
{
    return strspn(at, (char[]){character, '\0'});
}

/* Of a tag such as <a href="x"> or </a>; 0 if there is none here. */
size_t tag_size(const char *at)
{
    if (*at != '<')
        return 0;
    const char *name = at[1] == '/' || at[1] == '!' ? at + 2 : at + 1;
    if (!isalpha((unsigned char)*name))
        return 0;
    while (isalnum((unsigned char)*name))
        name++;
    const char *end = name + strcspn(name, "<>");
    if (*end != '>' || !strchr(" \t\n/>", *name))
        return 0;
    return (size_t)(end + 1 - at);
}

/* `names` has spaces between them, as in "b /b". */
bool tag_is(const char *at, const char *names)
{
    if (tag_size(at) == 0)
        return false;
    while (*names) {
        size_t size = strcspn(names, " ");
        if (strncasecmp(at + 1, names, size) == 0 &&
            !isalnum((unsigned char)at[1 + size]))
            return true;
        names += size + strspn(names + size, " ");
    }
    return false;
}

/* The first such tag that is in no comment, or NULL. */
const char *find_tag(struct stretch text, const char *names)
{
    while (text.start < text.end) {
        const char *after = after_comment(text);
        if (tag_is(text.start, names))
            return text.start;
        text.start = after > text.start ? after : text.start + 1;
    }
    return NULL;
}

/* Past the comment that the text starts with, if it starts with one. */
const char *after_comment(struct stretch text)
{
    if (*text.start != '<' || !starts_with(text.start, "<!--"))
        return text.start;
    for (const char *at = text.start; text.end - at >= 3; at++)
        if (starts_with(at, "-->"))
            return at + strlen("-->");
    return text.end;
}

/* ==== Inline code ========================================================= */

/* An entity that is not known stays as it is written. */
static const char *tagged_code_read(struct bytes *code, struct stretch rest)
{
    const char *end = find_tag(rest, "/code /kbd");
    if (!end)
        return rest.end;
    for (const char *at = rest.start + tag_size(rest.start); at < end;) {
        const char *next = add_html_character(code, at);
        if (!next)
            bytes_add(code, at, 1);
        at = next ? next : at + 1;
    }
    return end + tag_size(end);
}

/*
 * It ends with as many backticks as it starts with, and loses a space at each
 * end.
 */
static const char *ticked_code_read(struct bytes *code, struct stretch rest)
{
    size_t ticks = run_length(rest.start, '`');
    const char *start = rest.start + ticks;
    for (const char *at = start; at < rest.end;) {
        size_t found = *at == '`' ? run_length(at, '`') : 0;
        if (found == ticks) {
            size_t padding =
                at - start > 2 && *start == ' ' && at[-1] == ' ' ? 1 : 0;
            bytes_add(code, start + padding,
                      (size_t)(at - start) - 2 * padding);
            return at + ticks;
        }
        at += found > 0 ? found : 1;
    }
    return rest.end;
}

/*
 * Add the code that the text starts with, and return its end; or else NULL.
 * Code that is never closed adds nothing, and takes all the rest, so that no
 * text is searched twice.
 */
const char *code_span_read(struct bytes *code, struct stretch rest,
                           enum markup markup)
{
    if (markup == MARKDOWN && *rest.start == '`')
        return ticked_code_read(code, rest);
    return tag_is(rest.start, "code kbd") ? tagged_code_read(code, rest) : NULL;
}
