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

static void heading_add_flags(struct heading_text *heading, const char *flags,
                              size_t size)
{
    if (heading->flags.size > 0)
        bytes_add(&heading->flags, " ", 1);
    bytes_add(&heading->flags, flags, size);
}

/*
 * Code is flags, unless it can only be the language, the size, or a library as
 * in "Bash + `sed`".
 */
static bool code_is_flags(struct bytes code, struct bytes words)
{
    while (words.size > 0 && words.data[words.size - 1] == ' ')
        words.size--;
    if (*code.data == '-')
        return true;
    return words.size > 0 && words.data[words.size - 1] != '+' &&
           !isdigit((unsigned char)*code.data);
}

static void heading_add_code(struct heading_text *heading, struct bytes code)
{
    if (code.size == 0)
        return;
    if (code_is_flags(code, heading->words))
        heading_add_flags(heading, code.data, code.size);
    else
        bytes_join(&heading->words, code);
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

/* ==== What is dropped ===================================================== */

/* As in a browser, what is never closed is struck out to the end. */
static const char *step_tag(struct heading_text *heading, struct stretch rest)
{
    const char *last = rest.start;
    bytes_add(&heading->words, " ", 1);
    if (tag_is(rest.start, STRIKING)) {
        heading->has_struck_text = true;
        last = find_tag(rest, STRIKING_ENDS);
    }
    return last ? last + tag_size(last) : rest.end;
}

static const char *step_tildes(struct heading_text *heading,
                               struct stretch rest)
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
    return rest.end;
}

static const char *step_markdown(struct heading_text *heading,
                                 struct stretch rest)
{
    const char *at = rest.start;
    if (*at == '\\' && ispunct((unsigned char)at[1])) {
        bytes_add(&heading->words, at + 1, 1);
        return at + 2;
    }
    if (starts_with(at, "~~"))
        return step_tildes(heading, rest);
    if (*at == ']')
        return after_target((struct stretch){at + 1, rest.end});
    if (*at == '[' || *at == '*')
        return at + 1;
    struct bytes words = heading->words;
    bool follows_letter =
        words.size > 0 && isalnum((unsigned char)words.data[words.size - 1]);
    if (*at == '_' && !(follows_letter && isalnum((unsigned char)at[1])))
        return at + 1;
    return step_character(&heading->words, at);
}

static const char *step(struct heading_text *heading, struct stretch rest,
                        enum markup markup)
{
    if (after_comment(rest) > rest.start)
        return after_comment(rest);
    struct bytes code = {0};
    const char *end = code_span_read(&code, rest, markup);
    heading_add_code(heading, code);
    bytes_free(&code);
    if (end)
        return end;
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
static void heading_add_word(struct heading_text *heading, const char *word,
                             size_t size)
{
    size_t start = strspn(word, "(+");
    size_t end = size;
    while (end > start && strchr("),:;", word[end - 1]))
        end--;
    if (heading->words.size > 0)
        bytes_add(&heading->words, " ", 1);
    if (is_flag(word + start)) {
        heading_add_flags(heading, word + start, end - start);
        bytes_add(&heading->words, word, start);
        bytes_add(&heading->words, word + end, size - end);
    } else {
        bytes_add(&heading->words, word, size);
    }
}

/* Both of its texts are to be freed. */
struct heading_text heading_without_markup(struct stretch marked,
                                           enum markup markup)
{
    struct heading_text heading = {0};
    while (marked.start < marked.end)
        marked.start = step(&heading, marked, markup);
    bytes_add(&heading.flags, "", 0);
    bytes_add(&heading.words, "", 0);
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
