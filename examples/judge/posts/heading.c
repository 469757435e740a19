/* What a heading says: the language, any flags, and the size that it claims. */
#include "private.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

enum { MAX_NAME = 60 }; /* bytes; the rest of a language's name is not read */

/* As in "45 chars, 50 bytes". A sentence has more. */
enum { WORDS_BY_SIZE = 2 };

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
    struct size size;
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
           (strchr(",:(=>", before[-1]) || (before[-1] == '-' && before < at));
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
    struct size size = {strtod(digits.data, NULL), unit_named(end)};
    bytes_free(&digits);
    return (struct number){start, end, size};
}

/*
 * The first from here on. Digits within a word, as in 05AB1E or ES6, are none.
 */
static struct number next_number(const char *words, const char *at)
{
    while (*at) {
        bool is_in_word =
            at > words && (isalnum((unsigned char)at[-1]) || at[-1] == '.');
        if (is_in_word || !isdigit((unsigned char)*at)) {
            at++;
            continue;
        }
        struct number number = number_read(words, at);
        if (number.size.unit != NO_UNIT || !isalpha((unsigned char)*number.end))
            return number;
        at = number.end;
    }
    return (struct number){0};
}

static const char *after_spaces(const char *text)
{
    return text + strspn(text, " ");
}

/* As in "7 + 2". */
static bool is_added_to(struct number number)
{
    const char *next = after_spaces(number.end);
    return *next == '+' && isdigit((unsigned char)*after_spaces(next + 1));
}

/* Not "3 tips", nor the version in "Python 3" or "Ruby 1.9". */
static bool may_be_size(const char *words, struct number number)
{
    if (number.size.unit != NO_UNIT || is_set_off(words, number.start) ||
        is_added_to(number))
        return true;
    return strspn(number.start, DIGITS) >= 2 &&
           !isalpha((unsigned char)*after_spaces(number.end));
}

static struct number next_size(const char *words, const char *at)
{
    struct number number = next_number(words, at);
    while (number.start && !may_be_size(words, number))
        number = next_number(words, number.end);
    return number;
}

/* Where a reader of the words has got to, and in how many brackets. */
struct place {
    const char *at;
    int depth;
};

static bool is_in_brackets(struct place *place, const char *at)
{
    for (; place->at < at; place->at++) {
        if (*place->at == '(')
            place->depth++;
        if (*place->at == ')')
            place->depth--;
    }
    return place->depth > 0;
}

/* ==== The language ======================================================== */

/* The first punctuation that is not in brackets, or else the end. */
static const char *find_break(const char *words)
{
    struct place place = {words, 0};
    const char *at = words;
    while (*at && (is_in_brackets(&place, at) ||
                   !(strchr(",:", *at) || starts_with(at, " - "))))
        at++;
    return at;
}

/*
 * Where the sizes start, or NULL. "Java 11, 372" has a version, but "Java 380
 * 372 bytes" has none. A number in brackets is the last resort.
 */
static const char *find_sizes(const char *words)
{
    const char *mark = find_break(words);
    bool has_size_after_mark = next_size(words, mark).start != NULL;
    struct place place = {words, 0};
    const char *bare = NULL;
    const char *bracketed = NULL;
    for (struct number number = next_size(words, words);
         number.start && number.start < mark;
         number = next_size(words, number.end)) {
        if (is_in_brackets(&place, number.start))
            bracketed = bracketed ? bracketed : number.start;
        else
            bare = bare ? bare : number.start;
        if (number.size.unit != NO_UNIT)
            return bare ? bare : bracketed;
    }
    if (has_size_after_mark)
        return mark;
    return bare ? bare : bracketed;
}

/* Without the punctuation that sets it off. `><>` keeps its own. */
static char *name_between(const char *start, const char *end)
{
    if (end - start > MAX_NAME)
        end = start + MAX_NAME;
    for (;;) {
        if (end - start >= 2 &&
            (starts_with(end - 2, "=>") || starts_with(end - 2, "->")))
            end -= 2;
        else if (end > start && strchr(" (-=", end[-1]))
            end--;
        else
            return string_print("%.*s", (int)(end - start), start);
    }
}

/*
 * As in "11 bytes, Python 3", "11 bytes in Python 3" or "11 bytes (Python 3)".
 */
static const char *find_name_after_size(const char *words, const char *sizes)
{
    const char *at = sizes;
    for (struct number number = next_size(words, at);
         number.start && number.start == at + strspn(at, " +=");
         number = next_number(words, at)) {
        at = number.end;
        if (number.size.unit != NO_UNIT) {
            at = after_spaces(at);
            at += strcspn(at, " ,:)");
        }
    }
    at += strspn(at, " ,:-()");
    if (starts_with(at, "in ") || starts_with(at, "of "))
        at += strlen("in ");
    return at;
}

/* A last bracket may close one that stood before the name. */
static char *name_after_size(const char *name)
{
    const char *end = find_break(name);
    struct place place = {name, 0};
    is_in_brackets(&place, end);
    return name_between(name,
                        place.depth < 0 && end[-1] == ')' ? end - 1 : end);
}

/* ==== The claim =========================================================== */

/* The chief size is the last, but one with a unit beats one without. */
static int weight_of(struct number number, bool is_aside)
{
    return (is_aside ? 0 : 2) + (number.size.unit != NO_UNIT ? 1 : 0);
}

/* Take every number of `sizes`, and return the chief. */
static struct number heading_take_claim(struct heading *heading,
                                        const char *words, struct stretch sizes)
{
    struct claim *claim = &heading->claim;
    struct place place = {sizes.start, 0};
    struct number chief = {0};
    int chiefs_weight = 0;
    for (struct number number = next_number(words, sizes.start);
         number.start && number.start < sizes.end;
         number = next_number(words, number.end)) {
        int weight = weight_of(number, is_in_brackets(&place, number.start));
        if (claim->sizes == MAX_SIZES)
            memmove(claim->size, claim->size + 1,
                    --claim->sizes * sizeof *claim->size);
        claim->size[claim->sizes++] = number.size;
        if (is_added_to(number))
            heading->adds_bytes = true;
        if (!chief.start || weight >= chiefs_weight) {
            chief = number;
            chiefs_weight = weight;
        }
    }
    claim->chief = chief.size;
    return chief;
}

/*
 * With NO_UNIT, any number will do. One that has no unit itself stands for any.
 */
bool claim_gives(const struct claim *claim, size_t number, enum unit unit)
{
    for (size_t i = 0; i < claim->sizes; i++) {
        struct size size = claim->size[i];
        if (size.number == (double)number &&
            (unit == NO_UNIT || size.unit == NO_UNIT || size.unit == unit))
            return true;
    }
    return false;
}

/* ==== All together ======================================================== */

/* Outside brackets. */
static size_t count_words(const char *text)
{
    struct place place = {text, 0};
    size_t count = 0;
    for (const char *at = text; *at; at++)
        if (isalpha((unsigned char)*at) && (at == text || at[-1] == ' ') &&
            !is_in_brackets(&place, at))
            count++;
    return count;
}

static bool heading_read_words(struct heading *heading, const char *words)
{
    struct stretch sizes = {find_sizes(words), words + strlen(words)};
    if (!sizes.start)
        return false;
    const char *name = words;
    if (sizes.start <= words + strspn(words, "( ")) {
        name = sizes.end = find_name_after_size(words, sizes.start);
        heading->language = name_after_size(name);
    } else {
        heading->language = name_between(words, sizes.start);
    }
    struct number chief = heading_take_claim(heading, words, sizes);
    if (!chief.start)
        return false;
    heading->is_sure =
        chief.size.unit != NO_UNIT ||
        (is_set_off(words, chief.start) && count_words(chief.end) == 0);
    heading->is_sentence =
        count_words(name == words ? sizes.start : find_break(name)) >
        WORDS_BY_SIZE;
    return true;
}

/* False if it gives no size. It is to be freed either way. */
bool heading_read(struct heading *heading, struct stretch marked,
                  enum markup markup)
{
    struct heading_text text = heading_without_markup(marked, markup);
    *heading = (struct heading){.flags = text.flags.data};
    bool has_size = heading_read_words(heading, bytes_text(text.words));
    if (text.has_struck_text)
        heading->is_sure = true;
    bytes_free(&text.words);
    return has_size;
}

void heading_free(struct heading *heading)
{
    free(heading->language);
    free(heading->flags);
    *heading = (struct heading){0};
}
