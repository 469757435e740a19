/* What a heading says: the language, any flags, and the size that it claims. */
#include "private.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

enum { MAX_NAME = 60 }; /* bytes; the rest of a language's name is not read */

/* ==== Sizes =============================================================== */

static const struct {
    const char *name; /* an s may follow */
    enum unit unit;
} UNITS[] = {
    {"byte", IN_BYTES},        {"b", IN_BYTES},
    {"octet", IN_BYTES},       {"UTF-8 byte", IN_BYTES},
    {"SBCS byte", IN_BYTES},   {"character", IN_CHARACTERS},
    {"char", IN_CHARACTERS},   {"c", IN_CHARACTERS},
    {"bit", OTHER_UNIT},       {"nibble", OTHER_UNIT},
    {"codel", OTHER_UNIT},     {"token", OTHER_UNIT},
    {"keystroke", OTHER_UNIT}, {"instruction", OTHER_UNIT},
};

struct number {
    const char *start, *end; /* NULL if there is none */
    struct claim claim;
};

/* The one that the text starts with, after any spaces. */
static enum unit unit_named(const char *text)
{
    text += strspn(text, " ");
    for (size_t i = 0; i < COUNT(UNITS); i++) {
        size_t size = strlen(UNITS[i].name);
        if (strncasecmp(text, UNITS[i].name, size) != 0)
            continue;
        if (tolower((unsigned char)text[size]) == 's')
            size++;
        if (!isalnum((unsigned char)text[size]))
            return UNITS[i].unit;
    }
    return NO_UNIT;
}

/* Whether punctuation stands before this place, as in "C, 5" and "C - 5". */
static bool is_set_off(const char *words, const char *at)
{
    const char *before = at;
    while (before > words && before[-1] == ' ')
        before--;
    return before > words &&
           (strchr(",:(=", before[-1]) || (before[-1] == '-' && before < at));
}

/* In "Python 2,120 bytes" the comma marks no thousands. */
static struct number number_read(const char *words, const char *start)
{
    struct bytes digits = {0};
    const char *end = start + strspn(start, DIGITS);
    bool has_thousands = is_set_off(words, start) && end - start <= 3;
    while (has_thousands && *end == ',' && strspn(end + 1, DIGITS) == 3)
        end += strlen(",000");
    if (*end == '.' && isdigit((unsigned char)end[1]))
        end += 1 + strspn(end + 1, DIGITS);
    bytes_add(&digits, start, (size_t)(end - start));
    bytes_replace(&digits, ",", "");
    struct claim claim = {strtod(digits.data, NULL), unit_named(end)};
    bytes_free(&digits);
    return (struct number){start, end, claim};
}

/* Not "3 tips", nor the version in "Python 3" or "Ruby 1.9". */
static bool may_be_bare_size(const char *words, struct number number)
{
    const char *next = number.end + strspn(number.end, " ");
    if (isalpha((unsigned char)*next))
        return false;
    return is_set_off(words, number.start) || strspn(number.start, DIGITS) >= 2;
}

/* The last number that has a unit, or else the last that may be a size. */
static struct number find_size(const char *words)
{
    struct number with_unit = {0};
    struct number bare = {0};
    for (const char *at = words; *at;) {
        bool is_in_word =
            at > words && (isalnum((unsigned char)at[-1]) || at[-1] == '.');
        if (is_in_word || !isdigit((unsigned char)*at)) {
            at++;
            continue;
        }
        struct number number = number_read(words, at);
        if (number.claim.unit != NO_UNIT)
            with_unit = number;
        else if (may_be_bare_size(words, number))
            bare = number;
        at = number.end;
    }
    return with_unit.start ? with_unit : bare;
}

/* "Step 2b" and "On 64 bit machines" may be titles, and so may "Round 12". */
static bool is_surely_size(const char *words, struct number number)
{
    bool is_last = number.end[strspn(number.end, " )#.")] == '\0';
    bool has_unit = number.claim.unit != NO_UNIT;
    const char *first = number.start; /* of several, as in "J - 50 45" */
    while (first > words && strchr(DIGITS " ", first[-1]))
        first--;
    if (is_set_off(words, first + strspn(first, " ")))
        return has_unit || is_last;
    return has_unit &&
           !text_matches(number.end, "^ *([bcBC]|[bB]it)([^a-zA-Z]|$)");
}

/* ==== The language ======================================================== */

/* What stands before the size, up to any punctuation that is not in (). */
static char *language_before(const char *words, const char *size)
{
    const char *end = words;
    int depth = 0;
    for (; end < size && end - words < MAX_NAME; end++) {
        if (*end == '(')
            depth++;
        if (*end == ')')
            depth--;
        if (depth == 0 && (strchr(",:", *end) || starts_with(end, " - ")))
            break;
    }
    while (end > words && strchr(" (-=", end[-1]))
        end--;
    return string_print("%.*s", (int)(end - words), words);
}

/* False if it gives no size. */
bool heading_read(struct post *post, struct stretch marked, enum markup markup)
{
    struct heading heading = heading_without_markup(marked, markup);
    const char *words = bytes_text(heading.words);
    const char *flags = bytes_text(heading.flags);
    struct number size = find_size(words);
    if (size.start) {
        size_t start = strspn(flags, " ");
        size_t end = strlen(flags);
        while (end > start && flags[end - 1] == ' ')
            end--;
        post->flags = string_print("%.*s", (int)(end - start), flags + start);
        post->language = language_before(words, size.start);
        post->claim = size.claim;
        post->may_be_title =
            !heading.has_struck_text && !is_surely_size(words, size);
    }
    bytes_free(&heading.words);
    bytes_free(&heading.flags);
    return size.start != NULL;
}
