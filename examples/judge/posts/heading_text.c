/*
 * A heading as its reader sees it: without links, tags and what is struck out.
 * Its flags are set apart, wherever they stand.
 */
#include "private.h"

#include <ctype.h>
#include <string.h>

#define STRIKING "s strike del"
#define STRIKING_ENDS "/s /strike /del"

/* Each *step* takes what the rest starts with, and returns the end of that. */

/* ==== Code ================================================================ */

/* Code that starts with a dash is flags. Any other, as in `sed`, is a word. */
static void heading_add_code(struct heading *heading, const char *code,
                             size_t size)
{
    size_t blanks = strspn(code, " ");
    bool is_flags = blanks < size && code[blanks] == '-';
    struct bytes *text = is_flags ? &heading->flags : &heading->words;
    bytes_print(text, " ");
    bytes_add(text, code, size);
}

/* An entity that is not known is most likely a dash, an arrow or a space. */
static const char *step_character(struct bytes *text, const char *at)
{
    const char *end = add_html_character(text, at);
    if (end)
        return end;
    bytes_print(text, " ");
    return strchr(at, ';') + 1;
}

static const char *step_code_tag(struct heading *heading, struct stretch rest)
{
    const char *end = find_tag(rest, "/code /kbd");
    const char *at = rest.start + tag_size(rest.start);
    struct bytes code = {0};
    while (end && at < end)
        at = step_character(&code, at);
    heading_add_code(heading, bytes_text(code), code.size);
    bytes_free(&code);
    return at;
}

/* It ends with as many backticks as it starts with. */
static const char *step_backticks(struct heading *heading, struct stretch rest)
{
    size_t ticks = run_length(rest.start, '`');
    const char *code = rest.start + ticks;
    for (const char *at = code; at < rest.end;) {
        size_t found = run_length(at, '`');
        if (found == ticks) {
            heading_add_code(heading, code, (size_t)(at - code));
            return at + ticks;
        }
        at += found > 0 ? found : 1;
    }
    return code;
}

/* ==== What is dropped ===================================================== */

static const char *step_tag(struct heading *heading, struct stretch rest)
{
    if (tag_is(rest.start, "code kbd"))
        return step_code_tag(heading, rest);
    const char *closing =
        tag_is(rest.start, STRIKING) ? find_tag(rest, STRIKING_ENDS) : NULL;
    const char *last = closing ? closing : rest.start;
    if (closing)
        heading->has_struck_text = true;
    bytes_print(&heading->words, " ");
    return last + tag_size(last);
}

static const char *step_tildes(struct heading *heading, struct stretch rest)
{
    const char *struck = rest.start + strlen("~~");
    bytes_print(&heading->words, " ");
    for (const char *at = struck; at < rest.end; at++) {
        if (starts_with(at, "~~")) {
            heading->has_struck_text = true;
            return at + strlen("~~");
        }
    }
    return struck;
}

/* What follows a link's text: an address in (), or a reference in []. */
static const char *after_target(struct stretch rest)
{
    char opening = *rest.start;
    char closing = opening == '(' ? ')' : ']';
    size_t depth = 0;
    if (opening != '(' && opening != '[')
        return rest.start;
    for (const char *at = rest.start; at < rest.end; at++) {
        if (*at == opening)
            depth++;
        if (*at == closing && --depth == 0)
            return at + 1;
    }
    return rest.start;
}

static const char *step_markdown(struct heading *heading, struct stretch rest)
{
    const char *at = rest.start;
    if (*at == '\\' && ispunct((unsigned char)at[1])) {
        bytes_add(&heading->words, at + 1, 1);
        return at + 2;
    }
    if (*at == '`')
        return step_backticks(heading, rest);
    if (starts_with(at, "~~"))
        return step_tildes(heading, rest);
    if (*at == ']')
        return after_target((struct stretch){at + 1, rest.end});
    if (*at == '[' || *at == '*')
        return at + 1;
    if (starts_with(at, "__"))
        return at + 2;
    return step_character(&heading->words, at);
}

static const char *step(struct heading *heading, struct stretch rest,
                        enum markup markup)
{
    if (after_comment(rest) > rest.start)
        return after_comment(rest);
    if (tag_size(rest.start) > 0)
        return step_tag(heading, rest);
    if (markup == MARKDOWN)
        return step_markdown(heading, rest);
    return step_character(&heading->words, rest.start);
}

/* ==== Tidying ============================================================= */

static void make_plain(struct bytes *text)
{
    static const char *const spaces[] = {"\u00A0", "\u2002", "\u2003", "\u2009",
                                         "\u200A", "\u200B", "\u202F"};
    for (size_t i = 0; i < COUNT(spaces); i++)
        bytes_replace(text, spaces[i], " ");
    for (size_t i = 0; i < text->size; i++)
        if ((unsigned char)text->data[i] < ' ')
            text->data[i] = ' ';
}

/* Dashes and arrows set a size off, whether or not they have spaces by them. */
static void make_dashes_plain(struct bytes *words)
{
    static const char *const dashes[] = {"\u2013", "\u2014", "\u2015", "\u2192",
                                         "\u2212"};
    for (size_t i = 0; i < COUNT(dashes); i++)
        bytes_replace(words, dashes[i], " - ");
}

/* As in -p, --long or Perl's -0777. But -45 is a dash and a size. */
static bool is_flag(const char *word)
{
    size_t dashes = run_length(word, '-');
    return (dashes == 1 || dashes == 2) &&
           (isalpha((unsigned char)word[dashes]) || word[dashes] == '0');
}

/* Punctuation around a flag, as in "(-p),", stays among the words. */
static void heading_add_word(struct heading *heading, const char *word,
                             size_t size)
{
    size_t start = strspn(word, "(+");
    size_t end = size;
    while (end > start && strchr("),:;", word[end - 1]))
        end--;
    if (heading->words.size > 0)
        bytes_print(&heading->words, " ");
    if (is_flag(word + start)) {
        heading_add_code(heading, word + start, end - start);
        bytes_add(&heading->words, word, start);
        bytes_add(&heading->words, word + end, size - end);
    } else {
        bytes_add(&heading->words, word, size);
    }
}

/* Both of its texts are to be freed. */
struct heading heading_without_markup(struct stretch marked, enum markup markup)
{
    struct heading heading = {0};
    while (marked.start < marked.end)
        marked.start = step(&heading, marked, markup);
    make_plain(&heading.flags);
    make_plain(&heading.words);
    make_dashes_plain(&heading.words);

    struct bytes mixed = heading.words;
    heading.words = (struct bytes){0};
    for (const char *at = mixed.data + strspn(mixed.data, " "); *at;
         at += strspn(at, " ")) {
        size_t size = strcspn(at, " ");
        heading_add_word(&heading, at, size);
        at += size;
    }
    bytes_free(&mixed);
    return heading;
}
