/* A whole file: where its heading is, and whether it is a post. */
#include "private.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define HEADINGS "h1 h2 h3 h4 h5 h6"
#define HEADING_ENDS "/h1 /h2 /h3 /h4 /h5 /h6"

enum { MAX_HEADING = 16 << 10 }; /* bytes, with its links */

enum markup markup_of_path(const char *path)
{
    if (strcasecmp(path_extension(path), "md") == 0)
        return MARKDOWN;
    return strcasecmp(path_extension(path), "html") == 0 ? HTML : NO_MARKUP;
}

/* Past all that shows nothing, such as comments and the top of a saved page. */
static const char *first_to_show(struct stretch text)
{
    for (;;) {
        text.start += strspn(text.start, " \t\n");
        const char *next = after_comment(text);
        if (tag_is(text.start, "head"))
            next = find_tag(text, "/head");
        else if (tag_is(text.start, "!doctype html meta /head body div p"))
            next = text.start + tag_size(text.start);
        if (!next || next == text.start)
            return text.start;
        text.start = next;
    }
}

static bool is_underline(struct stretch text)
{
    const char *marks = text.start + strspn(text.start, " ");
    return (*marks == '=' || *marks == '-') && line_holds_only(text, " \t=-");
}

static bool starts_bold(const char *text, enum markup markup)
{
    if (markup == MARKDOWN && *text == '[')
        text++;
    return tag_is(text, "b strong") ||
           (markup == MARKDOWN &&
            (starts_with(text, "**") || starts_with(text, "__")));
}

/* The heading that the text starts with. Its end is NULL if there is none. */
static struct stretch find_heading(struct stretch text, enum markup markup)
{
    struct stretch line = {text.start, line_end(text)};
    struct stretch below = {next_line(text), text.end};
    if (tag_is(text.start, HEADINGS))
        return (struct stretch){text.start, find_tag(text, HEADING_ENDS)};
    if (markup == MARKDOWN && *text.start == '#')
        return (struct stretch){line.start + run_length(line.start, '#'),
                                line.end};
    if (markup == MARKDOWN && is_underline(below))
        return line;
    if (!starts_bold(text.start, markup))
        return (struct stretch){0};
    const char *tag = find_tag(line, "/p br pre");
    return (struct stretch){line.start, tag ? tag : line.end};
}

static enum post_kind post_read_text(struct post *post, struct stretch text,
                                     enum markup markup)
{
    text.start = first_to_show(text);
    struct stretch heading = find_heading(text, markup);
    if (heading.end && heading.end - heading.start > MAX_HEADING) {
        snprintf(post->cause, CAUSE_SIZE, "a heading may have 16 KiB at most");
        return UNREADABLE_POST;
    }
    if (!heading.end || !heading_read(post, heading, markup)) {
        snprintf(post->cause, CAUSE_SIZE,
                 "it does not start with a heading that gives a size");
        return DOCUMENT;
    }
    text.start = heading.end;
    if (tag_is(text.start, HEADING_ENDS " /p"))
        text.start += tag_size(text.start);
    return block_read(post, text, markup);
}

/* Whatever the kind, the post is to be freed. */
enum post_kind post_read(struct post *post, struct bytes file,
                         enum markup markup)
{
    struct bytes text = file_as_text(file);
    *post = (struct post){0};
    enum post_kind kind = post_read_text(
        post, (struct stretch){text.data, text.data + text.size}, markup);
    bytes_free(&text);
    return kind;
}

void post_free(struct post *post)
{
    free(post->language);
    free(post->flags);
    bytes_free(&post->source);
}
