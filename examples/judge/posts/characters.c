/* From a post's bytes and entities to its characters, in UTF-8. */
#include "private.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    SURROGATES_END = 0xE000,
    SECOND_PLANE = 0x10000,
};

/* Whatever the locale is. */
static void add_code(struct bytes *text, unsigned long code)
{
    static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    static const unsigned long limits[] = {0x80, 0x800, SECOND_PLANE};
    unsigned char encoded[COUNT(leads)];
    size_t more = 0;
    while (more < COUNT(limits) && code >= limits[more])
        more++;
    for (size_t i = more; i > 0; i--, code /= 64)
        encoded[i] = (unsigned char)(0x80 + code % 64);
    encoded[0] = (unsigned char)(leads[more] + code);
    bytes_add(text, (const char *)encoded, more + 1);
}

/* ==== The file ============================================================ */

static unsigned long unit_at(const char *at, bool is_big_endian)
{
    unsigned long first = (unsigned char)at[0];
    unsigned long second = (unsigned char)at[1];
    return is_big_endian ? first * 256 + second : second * 256 + first;
}

static void add_utf16(struct bytes *text, struct bytes file, bool is_big_endian)
{
    for (size_t at = 0; at + 2 <= file.size; at += 2) {
        unsigned long code = unit_at(file.data + at, is_big_endian);
        if (code >= HIGH_SURROGATES && code < LOW_SURROGATES &&
            at + 4 <= file.size) {
            at += 2;
            code = SECOND_PLANE + (code - HIGH_SURROGATES) * 1024 +
                   unit_at(file.data + at, is_big_endian) % 1024;
        }
        add_code(text, code);
    }
}

/* How an editor saved a post must change nothing. To be freed. */
struct bytes file_as_text(struct bytes file)
{
    struct bytes text = {0};
    bool is_big_endian = starts_with(bytes_text(file), "\xFE\xFF");
    if (is_big_endian || starts_with(bytes_text(file), "\xFF\xFE"))
        add_utf16(&text, file, is_big_endian);
    else
        bytes_join(&text, file);
    bytes_drop_mark_and_crs(&text);
    if (!memchr(text.data, '\n', text.size))
        bytes_replace(&text, "\r", "\n");
    return text;
}

/* ==== Entities ============================================================ */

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

/* HTML 4 names all of Latin-1, which are these from 0xA1 on. */
static const char LATIN_1[] =
    "iexcl;cent;pound;curren;yen;brvbar;sect;uml;copy;ordf;laquo;not;shy;reg;"
    "macr;deg;plusmn;sup2;sup3;acute;micro;para;middot;cedil;sup1;ordm;raquo;"
    "frac14;frac12;frac34;iquest;Agrave;Aacute;Acirc;Atilde;Auml;Aring;AElig;"
    "Ccedil;Egrave;Eacute;Ecirc;Euml;Igrave;Iacute;Icirc;Iuml;ETH;Ntilde;"
    "Ograve;Oacute;Ocirc;Otilde;Ouml;times;Oslash;Ugrave;Uacute;Ucirc;Uuml;"
    "Yacute;THORN;szlig;agrave;aacute;acirc;atilde;auml;aring;aelig;ccedil;"
    "egrave;eacute;ecirc;euml;igrave;iacute;icirc;iuml;eth;ntilde;ograve;"
    "oacute;ocirc;otilde;ouml;divide;oslash;ugrave;uacute;ucirc;uuml;yacute;"
    "thorn;yuml;";

static unsigned long code_for_name(const char *name)
{
    for (size_t i = 0; i < COUNT(ENTITIES); i++)
        if (starts_with(name, ENTITIES[i].name))
            return ENTITIES[i].code;
    unsigned long code = 0xA1;
    for (const char *known = LATIN_1; *known; code++) {
        size_t size = strcspn(known, ";") + 1;
        if (strncmp(name, known, size) == 0)
            return code;
        known += size;
    }
    return UNKNOWN_ENTITY;
}

static unsigned long code_for_number(const char *number)
{
    bool is_hex = *number == 'x' || *number == 'X';
    char *end;
    unsigned long code =
        is_hex ? strtoul(number + 1, &end, 16) : strtoul(number, &end, 10);
    bool is_surrogate = code >= HIGH_SURROGATES && code < SURROGATES_END;
    return *end != ';' || is_surrogate ? UNKNOWN_ENTITY : code;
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
    if (code > MAX_UNICODE)
        return NULL;
    add_code(text, code);
    return at + size;
}
