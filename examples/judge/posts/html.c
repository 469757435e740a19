/* HTML, as lines of text and blocks of code. Markdown may have <pre> too. */
#include "private.h"

#include <string.h>

/* ==== <pre> =============================================================== */

/* Any other, such as <vector>, is code that its author did not escape. */
#define STYLING                                                                \
    "code /code span /span b /b strong /strong i /i em /em a /a "              \
    "sup /sup sub /sub kbd /kbd"

/* Return its end. Only a block's first flaw is kept. */
static const char *note_unknown_entity(struct block *block, const char *entity)
{
    size_t size = strcspn(entity, ";") + strlen(";");
    if (!*block->flaw)
        snprintf(block->flaw, CAUSE_SIZE,
                 "its code has the entity %.*s which is not known; write the "
                 "character itself",
                 (int)size, entity);
    return entity + size;
}

/*
 * The text starts with <pre>. Return the end of its </pre>. HTML drops a
 * newline that comes straight after the first.
 */
const char *preformatted_read(struct block *block, struct stretch text)
{
    const char *at = text.start + tag_size(text.start);
    block->is_preformatted = true;
    if (*at == '\n')
        at++;
    while (at < text.end && !tag_is(at, "/pre")) {
        if (tag_is(at, "br"))
            bytes_add(&block->code, "\n", 1);
        const char *next = tag_is(at, STYLING " br")
                               ? at + tag_size(at)
                               : add_html_character(&block->code, at);
        at = next ? next : note_unknown_entity(block, at);
    }
    if (at < text.end)
        return at + tag_size(at);
    snprintf(block->flaw, CAUSE_SIZE, "its <pre> has no </pre>");
    return text.end;
}

/* Its last line end is dropped, and the block is then empty again. */
void block_hand_over(struct block *block, const struct listener *listener)
{
    struct bytes *code = &block->code;
    bytes_add(code, "", 0);
    if (code->size > 0 && code->data[code->size - 1] == '\n')
        code->data[--code->size] = '\0';
    listener->hear_block(listener->self, block);
    bytes_free(code);
    *block = (struct block){0};
}

/* ==== The rest ============================================================ */

#define BREAKING_TAGS                                                          \
    HEADING_TAGS " /h1 /h2 /h3 /h4 /h5 /h6 p /p div /div br hr li /li ul ol "  \
                 "blockquote /blockquote tr body pre head script style"

/* Past something that a browser does not show, if the text starts with such. */
static const char *after_unseen(struct stretch text)
{
    const char *closing = tag_is(text.start, "head")     ? "/head"
                          : tag_is(text.start, "script") ? "/script"
                          : tag_is(text.start, "style")  ? "/style"
                                                         : NULL;
    if (!closing)
        return after_comment(text);
    const char *tag = find_tag(text, closing);
    return tag ? tag + tag_size(tag) : text.end;
}

/* A heading's own tags say where it ends. Other text ends with its line too. */
static const char *text_end(struct stretch text, bool is_heading)
{
    const char *at = text.start;
    while (at < text.end && (is_heading || *at != '\n') &&
           !tag_is(at, BREAKING_TAGS)) {
        const char *after = after_comment((struct stretch){at, text.end});
        at = after > at ? after : at + (tag_size(at) ? tag_size(at) : 1);
    }
    return at;
}

/* Read what the text starts with, and return its end. */
static const char *html_step(struct stretch text, size_t number,
                             const struct listener *listener)
{
    const char *after = after_unseen(text);
    if (after > text.start)
        return after;
    if (tag_is(text.start, "pre")) {
        struct block block = {.line = number};
        after = preformatted_read(&block, text);
        block_hand_over(&block, listener);
        return after;
    }
    bool is_heading = tag_is(text.start, HEADING_TAGS);
    if (!is_heading && tag_is(text.start, BREAKING_TAGS))
        return text.start + tag_size(text.start);
    if (!is_heading && *text.start && strchr(BLANKS "\n", *text.start))
        return text.start + 1;

    bool is_marked = is_heading || tag_is(text.start, "b strong");
    text.start += is_heading ? tag_size(text.start) : 0;
    text.end = text_end(text, is_heading);
    listener->hear_line(listener->self,
                        (struct text_line){text, number, is_marked});
    return text.end;
}

void html_read(struct stretch text, const struct listener *listener)
{
    size_t number = 1;
    while (text.start < text.end) {
        const char *next = html_step(text, number, listener);
        number += count_newlines(text.start, (size_t)(next - text.start));
        text.start = next;
    }
}
