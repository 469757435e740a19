/*
 * Markdown, as lines of text and blocks of code, by CommonMark's rules.
 *
 * Quotations and the items of lists are *containers*. Each line first goes on
 * with those that are open, by its `>` or its indent, and may then open more.
 * What is left of it is a line of the *leaf*: a paragraph, or a block of code.
 */
#include "private.h"

#include <string.h>

enum { INDENT = 4, SHORTEST_FENCE = 3, MAX_DEPTH = 32, QUOTATION = 0 };

/* ==== The rest of a line ================================================== */

struct cursor {
    struct stretch rest;
    size_t column;
    bool is_in_tab; /* some of the tab that comes next has been used */
};

static size_t tab_width(size_t column)
{
    return INDENT - column % INDENT;
}

static const char *cursor_first_mark(const struct cursor *cursor)
{
    return cursor->rest.start + strspn(cursor->rest.start, BLANKS);
}

static bool cursor_is_blank(const struct cursor *cursor)
{
    return cursor_first_mark(cursor) >= cursor->rest.end;
}

/* In columns. */
static size_t cursor_indent(const struct cursor *cursor)
{
    size_t column = cursor->column;
    for (const char *at = cursor->rest.start; *at == ' ' || *at == '\t'; at++)
        column += *at == '\t' ? tab_width(column) : 1;
    return column - cursor->column;
}

/* By so many columns, or to the end of the line. */
static void cursor_move(struct cursor *cursor, size_t columns)
{
    for (; columns > 0 && cursor->rest.start < cursor->rest.end; columns--) {
        cursor->is_in_tab =
            *cursor->rest.start == '\t' && tab_width(cursor->column) > 1;
        if (!cursor->is_in_tab)
            cursor->rest.start++;
        cursor->column++;
    }
}

static void cursor_skip_indent(struct cursor *cursor, size_t most)
{
    size_t indent = cursor_indent(cursor);
    cursor_move(cursor, indent < most ? indent : most);
}

/* It gets a newline even at the end of the file. */
static void add_rest(struct bytes *code, struct cursor cursor)
{
    for (; cursor.is_in_tab; cursor_move(&cursor, 1))
        bytes_add(code, " ", 1);
    bytes_add(code, cursor.rest.start,
              (size_t)(cursor.rest.end - cursor.rest.start));
    bytes_add(code, "\n", 1);
}

/* ==== Marks =============================================================== */

/* A spoiler's is `>!`. */
static bool take_quotation_mark(struct cursor *cursor)
{
    const char *mark = cursor_first_mark(cursor);
    if (cursor_indent(cursor) >= INDENT || *mark != '>')
        return false;
    cursor_move(cursor, cursor_indent(cursor) + (mark[1] == '!' ? 2 : 1));
    cursor_skip_indent(cursor, 1);
    return true;
}

/* A rule across the page, or the line under a heading. */
static bool is_rule(const struct cursor *cursor)
{
    const char *mark = cursor_first_mark(cursor);
    return *mark && strchr("-=*_", *mark) &&
           line_holds_only(cursor->rest, (char[]){*mark, ' ', '\t', '\0'});
}

/*
 * Return the indent that the item's further lines need, or 0 if it is no item.
 */
static size_t take_item_mark(struct cursor *cursor)
{
    const char *mark = cursor_first_mark(cursor);
    size_t digits = strspn(mark, "0123456789");
    size_t start = cursor->column;
    if (!mark[digits] || !strchr(digits > 0 ? ".)" : "-+*", mark[digits]) ||
        !strchr(BLANKS "\n", mark[digits + 1]) ||
        cursor_indent(cursor) >= INDENT || is_rule(cursor))
        return 0;
    cursor_move(cursor, cursor_indent(cursor) + digits + 1);
    size_t gap = cursor_indent(cursor);
    if (gap > INDENT || cursor_is_blank(cursor))
        gap = 1;
    size_t indent = cursor->column + gap - start;
    cursor_move(cursor, gap);
    return indent;
}

struct fence {
    size_t indent, size; /* the size is 0 if the line is no fence */
    char mark;
    struct stretch after;
};

static struct fence fence_at(const struct cursor *cursor)
{
    struct fence fence = {.indent = cursor_indent(cursor)};
    const char *marks = cursor_first_mark(cursor);
    if (fence.indent >= INDENT || (*marks != '`' && *marks != '~'))
        return fence;
    fence.mark = *marks;
    fence.size = run_length(marks, fence.mark);
    fence.after = (struct stretch){marks + fence.size, cursor->rest.end};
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

static bool starts_bold(const char *text)
{
    if (*text == '[')
        text++;
    return starts_with(text, "**") || starts_with(text, "__") ||
           tag_is(text, "b strong");
}

/* `below` is the next line, as the file has it. */
static bool is_underlined(struct stretch below)
{
    below.start += strspn(below.start, " >");
    return (*below.start == '=' || *below.start == '-') &&
           line_holds_only(below, BLANKS "=-");
}

/* ==== Leaves ============================================================== */

enum leaf { NO_LEAF, PARAGRAPH, INDENTED, FENCED, PREFORMATTED, COMMENT };

struct reader {
    const struct listener *listener;
    size_t number;               /* of this line */
    struct stretch below;        /* the lines after it */
    size_t container[MAX_DEPTH]; /* an item's indent, or QUOTATION */
    size_t depth;
    enum leaf leaf;
    struct block block;
    size_t solid_size; /* of that, up to its last line that is not blank */
    struct fence fence;
};

static void leaf_open(struct reader *reader, enum leaf leaf)
{
    reader->leaf = leaf;
    reader->block.line = reader->number;
}

/* The lines of a <pre> have been gathered as they stand. */
static void leaf_close(struct reader *reader)
{
    struct block *block = &reader->block;
    if (reader->leaf == INDENTED)
        bytes_cut(&block->code, reader->solid_size);
    if (reader->leaf == PREFORMATTED) {
        struct bytes marked = block->code;
        block->code = (struct bytes){0};
        preformatted_read(
            block, (struct stretch){marked.data, marked.data + marked.size});
        bytes_free(&marked);
    }
    if (reader->leaf == INDENTED || reader->leaf == FENCED ||
        reader->leaf == PREFORMATTED)
        block_hand_over(block, reader->listener);
    reader->leaf = NO_LEAF;
}

static void add_indented(struct reader *reader, struct cursor cursor)
{
    cursor_skip_indent(&cursor, INDENT);
    add_rest(&reader->block.code, cursor);
    if (!cursor_is_blank(&cursor))
        reader->solid_size = reader->block.code.size;
}

/* The lines lose as much indent as the fence has. */
static void add_fenced(struct reader *reader, struct cursor cursor)
{
    if (fence_closes(fence_at(&cursor), reader->fence)) {
        leaf_close(reader);
        return;
    }
    cursor_skip_indent(&cursor, reader->fence.indent);
    add_rest(&reader->block.code, cursor);
}

static void add_preformatted(struct reader *reader, struct cursor cursor)
{
    add_rest(&reader->block.code, cursor);
    if (find_tag(cursor.rest, "/pre"))
        leaf_close(reader);
}

static bool ends_comment(struct stretch line)
{
    return memmem(line.start, (size_t)(line.end - line.start), "-->",
                  strlen("-->"));
}

/* False if the leaf is no code or comment, or the line is no part of it. */
static bool leaf_goes_on(struct reader *reader, struct cursor cursor,
                         bool is_contained)
{
    if (reader->leaf == PREFORMATTED)
        add_preformatted(reader, cursor);
    else if (reader->leaf == COMMENT)
        reader->leaf = ends_comment(cursor.rest) ? NO_LEAF : COMMENT;
    else if (reader->leaf == FENCED && is_contained)
        add_fenced(reader, cursor);
    else if (reader->leaf == INDENTED && is_contained &&
             (cursor_indent(&cursor) >= INDENT || cursor_is_blank(&cursor)))
        add_indented(reader, cursor);
    else
        return false;
    return true;
}

/*
 * Code may stand straight under a heading, but under prose it only goes on with
 * that.
 */
static void add_text(struct reader *reader, struct stretch text)
{
    const struct listener *listener = reader->listener;
    bool has_mark = *text.start == '#' || tag_is(text.start, HEADING_TAGS);
    struct text_line line = {
        .text = {text.start + run_length(text.start, '#'), text.end},
        .number = reader->number,
        .is_marked = has_mark || starts_bold(text.start) ||
                     is_underlined(reader->below)};
    bool is_heading = listener->hear_line(listener->self, line);
    reader->leaf = has_mark || is_heading ? NO_LEAF : PARAGRAPH;
}

/* A line of text, a comment or a <pre>. It may be each of those in turn. */
static void add_marked_up(struct reader *reader, struct stretch text)
{
    while (starts_with(text.start, "<!--")) {
        reader->leaf = ends_comment(text) ? NO_LEAF : COMMENT;
        text.start = after_comment(text);
        text.start += strspn(text.start, BLANKS);
    }
    const char *tag = *text.start == '<' ? find_tag(text, "pre") : NULL;
    if (text.start < (tag ? tag : text.end))
        add_text(reader, (struct stretch){text.start, tag ? tag : text.end});
    if (tag) {
        leaf_open(reader, PREFORMATTED);
        add_preformatted(reader, (struct cursor){.rest = {tag, text.end}});
    }
}

static void leaf_start(struct reader *reader, struct cursor cursor)
{
    if (cursor_is_blank(&cursor)) {
        reader->leaf = NO_LEAF;
    } else if (cursor_indent(&cursor) >= INDENT && reader->leaf != PARAGRAPH) {
        leaf_open(reader, INDENTED);
        add_indented(reader, cursor);
    } else if (fence_opens(fence_at(&cursor))) {
        leaf_open(reader, FENCED);
        reader->fence = fence_at(&cursor);
    } else {
        if (is_rule(&cursor))
            reader->leaf = NO_LEAF;
        else
            add_marked_up(reader, (struct stretch){cursor_first_mark(&cursor),
                                                   cursor.rest.end});
    }
}

/* ==== Containers ========================================================== */

/* Return how many of them the line goes on with. */
static size_t containers_go_on(const struct reader *reader,
                               struct cursor *cursor)
{
    for (size_t depth = 0; depth < reader->depth; depth++) {
        size_t indent = reader->container[depth];
        if (indent == QUOTATION) {
            if (!take_quotation_mark(cursor))
                return depth;
        } else if (cursor_indent(cursor) >= indent || cursor_is_blank(cursor)) {
            cursor_skip_indent(cursor, indent);
        } else {
            return depth;
        }
    }
    return reader->depth;
}

/*
 * Open any that the line starts, within the first `depth`. Return the new
 * depth.
 */
static size_t containers_open(struct reader *reader, struct cursor *cursor,
                              size_t depth)
{
    for (; depth < MAX_DEPTH; depth++) {
        size_t indent = take_item_mark(cursor);
        if (indent == 0 && !take_quotation_mark(cursor))
            break;
        reader->container[depth] = indent;
        reader->depth = depth + 1;
        reader->leaf = NO_LEAF;
    }
    return depth;
}

/* A paragraph's next line need not repeat the marks of its containers. */
static void line_read(struct reader *reader, struct cursor cursor)
{
    size_t depth = containers_go_on(reader, &cursor);
    if (leaf_goes_on(reader, cursor, depth == reader->depth))
        return;
    if (reader->leaf != PARAGRAPH)
        leaf_close(reader);
    depth = containers_open(reader, &cursor, depth);
    bool follows_prose = reader->leaf == PARAGRAPH;
    leaf_start(reader, cursor);
    if (!follows_prose || reader->leaf != PARAGRAPH)
        reader->depth = depth;
}

void markdown_read(struct stretch text, const struct listener *listener)
{
    struct reader reader = {.listener = listener, .below = text};
    while (reader.below.start < text.end) {
        struct stretch line = {reader.below.start, line_end(reader.below)};
        reader.below.start = next_line(reader.below);
        reader.number++;
        line_read(&reader, (struct cursor){.rest = line});
    }
    if (reader.leaf == FENCED)
        snprintf(reader.block.flaw, CAUSE_SIZE,
                 "its block of code has no closing fence on a line of its own");
    leaf_close(&reader);
}
