/* From HTML's entities to characters, in UTF-8. */
#include "private.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { MAX_ENTITY = 32, UNKNOWN_ENTITY = MAX_UNICODE + 1 };

/* The site itself writes only the first few by name. */
static const struct {
    const char *name;
    unsigned long code;
} ENTITIES[] = {
    {"amp;", '&'},       {"lt;", '<'},       {"gt;", '>'},
    {"quot;", '"'},      {"apos;", '\''},    {"nbsp;", 0xA0},
    {"ndash;", 0x2013},  {"mdash;", 0x2014}, {"thinsp;", 0x2009},
    {"hellip;", 0x2026}, {"lsquo;", 0x2018}, {"rsquo;", 0x2019},
    {"ldquo;", 0x201C},  {"rdquo;", 0x201D}, {"larr;", 0x2190},
    {"rarr;", 0x2192},   {"minus;", 0x2212},
};

static unsigned long code_for_name(const char *name)
{
    for (size_t i = 0; i < COUNT(ENTITIES); i++)
        if (starts_with(name, ENTITIES[i].name))
            return ENTITIES[i].code;
    return UNKNOWN_ENTITY;
}

static unsigned long code_for_number(const char *number)
{
    bool is_hex = *number == 'x' || *number == 'X';
    char *end;
    unsigned long code =
        is_hex ? strtoul(number + 1, &end, 16) : strtoul(number, &end, 10);
    return *end == ';' ? code : UNKNOWN_ENTITY;
}

/* 0 if there is none here. No name has only one letter, so `a&b;` is code. */
static size_t entity_size(const char *at)
{
    size_t size = starts_with(at, "&#") ? 2 : 1;
    while (size < MAX_ENTITY && isalnum((unsigned char)at[size]))
        size++;
    bool is_named = isalpha((unsigned char)at[1]);
    bool is_entity = (is_named || at[1] == '#') && size > 2 && at[size] == ';';
    return is_entity ? size + 1 : 0;
}

/*
 * Add the byte or the entity that stands here, and return its end. That is NULL
 * for an entity that is not known.
 */
const char *add_html_character(struct bytes *text, const char *at)
{
    size_t size = *at == '&' ? entity_size(at) : 0;
    if (size == 0) {
        bytes_add(text, at, 1);
        return at + 1;
    }
    unsigned long code =
        at[1] == '#' ? code_for_number(at + 2) : code_for_name(at + 1);
    char encoded[MB_LEN_MAX];
    size_t length = code > MAX_UNICODE
                        ? SIZE_MAX
                        : wcrtomb(encoded, (wchar_t)code, &(mbstate_t){0});
    if (length == SIZE_MAX)
        return NULL;
    bytes_add(text, encoded, length);
    return at + size;
}
