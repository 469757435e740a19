/*
 * A post's first block of code: indented, fenced, or in <pre>. Each is read
 * with the line end that closes it, which is then dropped.
 */
#include "private.h"

#include <string.h>

#define BLANKS " \t"

enum { INDENT = 4, SHORTEST_FENCE = 3 };

static enum post_kind give_up(struct post *post, enum post_kind kind,
                              const char *cause)
{
    snprintf(post->cause, CAUSE_SIZE, "%s", cause);
    return kind;
}

/* The rest of the line, which gets a newline even at the end of the file. */
static void add_line(struct bytes *source, struct stretch text)
{
    bytes_add(source, text.start, (size_t)(line_end(text) - text.start));
    bytes_add(source, "\n", 1);
}

/* ==== Indented ============================================================ */

/* The bytes of its four spaces or its tab; 0 if the line has less. */
static size_t indent_size(const char *line)
{
    size_t spaces = run_length(line, ' ');
    if (spaces >= INDENT)
        return INDENT;
    return line[spaces] == '\t' ? spaces + 1 : 0;
}

/* Blank lines at its end are no part of it. */
static enum post_kind read_indented(struct post *post, struct stretch text)
{
    size_t size = 0;
    for (; text.start < text.end; text.start = next_line(text)) {
        size_t indent = indent_size(text.start);
        bool is_blank = line_holds_only(text, BLANKS);
        if (indent == 0 && !is_blank)
            break;
        text.start = indent > 0 ? text.start + indent : line_end(text);
        add_line(&post->source, text);
        if (!is_blank)
            size = post->source.size;
    }
    bytes_cut(&post->source, size);
    return READABLE_POST;
}

/* ==== Fenced ============================================================== */

struct fence {
    size_t indent, size; /* the size is 0 if the line is no fence */
    char mark;
    struct stretch after;
};

static struct fence fence_at(struct stretch text)
{
    struct fence fence = {.indent = run_length(text.start, ' ')};
    const char *marks = text.start + fence.indent;
    if (fence.indent >= INDENT || (*marks != '`' && *marks != '~'))
        return fence;
    fence.mark = *marks;
    fence.size = run_length(marks, fence.mark);
    fence.after = (struct stretch){marks + fence.size, line_end(text)};
    return fence;
}

/* ```x``` is code within a line, and ~~~x~~~ is struck out. */
static bool fence_opens(struct fence fence)
{
    return fence.size >= SHORTEST_FENCE &&
           !memchr(fence.after.start, fence.mark,
                   (size_t)(fence.after.end - fence.after.start));
}

static bool fence_closes(struct fence fence, struct fence opening)
{
    return fence.mark == opening.mark && fence.size >= opening.size &&
           line_holds_only(fence.after, BLANKS);
}

/* The lines lose as much indent as the fence has. */
static enum post_kind read_fenced(struct post *post, struct stretch text)
{
    struct fence opening = fence_at(text);
    for (text.start = next_line(text); text.start < text.end;
         text.start = next_line(text)) {
        size_t spaces = run_length(text.start, ' ');
        if (fence_closes(fence_at(text), opening))
            return READABLE_POST;
        text.start += spaces < opening.indent ? spaces : opening.indent;
        add_line(&post->source, text);
    }
    return give_up(post, UNREADABLE_POST,
                   "its block of code has no closing fence on a line of its "
                   "own");
}

/* ==== In <pre> ============================================================ */

/* Any other, such as <vector>, is code that its author did not escape. */
#define STYLING                                                                \
    "code /code span /span b /b strong /strong i /i em /em a /a "              \
    "sup /sup sub /sub kbd /kbd"

/* HTML drops a newline that comes straight after <pre>. */
static enum post_kind read_preformatted(struct post *post, struct stretch text)
{
    const char *at = text.start + tag_size(text.start);
    if (*at == '\n')
        at++;
    while (at < text.end && !tag_is(at, "/pre")) {
        const char *start = at;
        if (tag_is(at, "br"))
            bytes_add(&post->source, "\n", 1);
        if (tag_is(at, STYLING " br"))
            at += tag_size(at);
        else
            at = add_html_character(&post->source, at);
        if (!at) {
            snprintf(post->cause, CAUSE_SIZE,
                     "its code has the entity %.*s; which is not known",
                     (int)strcspn(start, ";"), start);
            return UNREADABLE_POST;
        }
    }
    if (at == text.end)
        return give_up(post, UNREADABLE_POST, "its <pre> has no </pre>");
    return READABLE_POST;
}

/* ==== Finding the first =================================================== */

static enum post_kind find_no_block(struct post *post)
{
    return give_up(post, DOCUMENT,
                   "its heading gives a size, but it has no block of code");
}

static enum post_kind read_first_in_html(struct post *post, struct stretch text)
{
    text.start = find_tag(text, "pre");
    return text.start ? read_preformatted(post, text) : find_no_block(post);
}

/* Rather than a gap, a rule, an underline or a further heading. */
static bool is_prose(struct stretch line)
{
    return !line_holds_only(line, BLANKS "-=*_") && *line.start != '#';
}

/* An indented line under a line of prose only goes on with that. */
static enum post_kind read_first_in_markdown(struct post *post,
                                             struct stretch text)
{
    bool follows_prose = false;
    for (; text.start < text.end; text.start = next_line(text)) {
        if (!follows_prose && indent_size(text.start) > 0 &&
            !line_holds_only(text, BLANKS))
            return read_indented(post, text);
        if (fence_opens(fence_at(text)))
            return read_fenced(post, text);

        text.start += strspn(text.start, BLANKS);
        text.start = after_comment(text);
        struct stretch line = {text.start, line_end(text)};
        const char *tag = *line.start == '<' ? find_tag(line, "pre") : NULL;
        if (tag)
            return read_preformatted(post, (struct stretch){tag, text.end});
        follows_prose = is_prose(line);
    }
    return find_no_block(post);
}

enum post_kind block_read(struct post *post, struct stretch body,
                          enum markup markup)
{
    struct bytes *source = &post->source;
    bytes_add(source, "", 0);
    enum post_kind kind = markup == HTML ? read_first_in_html(post, body)
                                         : read_first_in_markdown(post, body);
    if (source->size > 0 && source->data[source->size - 1] == '\n')
        bytes_cut(source, source->size - 1);
    return kind;
}
