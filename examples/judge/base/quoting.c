/* Other people's text, made harmless for a terminal, a table or a shell. */
#include "base.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A shell drops the final newlines of what printf makes, so it makes a dot. */
#define SET_NEWLINE "newline=$(printf '\\n.'); newline=${newline%.};"
#define NEWLINE "${newline}"

bool text_is_harmless(const char *text)
{
    while (solver_harmless_length(text) > 0)
        text += solver_harmless_length(text);
    return *text == '\0';
}

/* On macOS, <ctype.h> would take the bytes of UTF-8 for Latin-1. */
static bool is_plain_ascii(unsigned char byte)
{
    return byte >= ' ' && byte <= '~';
}

/* With a question mark for each character that is not safe to show. */
void bytes_add_printable(struct bytes *bytes, const char *text, size_t size)
{
    for (size_t at = 0; at < size;) {
        size_t length = solver_harmless_length(text + at);
        if (length > 0 && length <= size - at) {
            bytes_add(bytes, text + at, length);
            at += length;
        } else {
            int unsafe = mblen(text + at, size - at);
            bytes_print(bytes, "?");
            at += unsafe > 0 ? (size_t)unsafe : 1;
        }
    }
}

/* As a C string, so that every byte shows. */
void bytes_add_quoted(struct bytes *bytes, const char *text, size_t size)
{
    static const char special[] = {'\t', '\n', '\r', '"', '\\'};
    bytes_print(bytes, "\"");
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)text[i];
        const char *escape = memchr(special, byte, sizeof special);
        if (escape)
            bytes_print(bytes, "\\%c", "tnr\"\\"[escape - special]);
        else
            bytes_print(bytes, is_plain_ascii(byte) ? "%c" : "\\x%02X", byte);
    }
    bytes_print(bytes, "\"");
}

/* The same for `limit` bytes at most, with "..." if there are more. */
void bytes_add_quoted_start(struct bytes *bytes, struct bytes text,
                            size_t limit)
{
    bool is_cut = text.size > limit;
    bytes_add_quoted(bytes, text.data, is_cut ? limit : text.size);
    bytes_print(bytes, "%s", is_cut ? "..." : "");
}

/* A spreadsheet would take some names for formulas; ./NAME is the same file. */
void bytes_add_name(struct bytes *bytes, const char *path)
{
    bytes_print(bytes, "%s", strspn(path, "-=+@\"") ? "./" : "");
    bytes_add_printable(bytes, path, strlen(path));
}

/*
 * On Code Golf, an escaped dollar opens a formula. A colon starts a link or an
 * emoji, unless a space follows it.
 */
void bytes_add_markdown(struct bytes *bytes, const char *text)
{
    for (; *text; text++) {
        if (*text == '$')
            bytes_print(bytes, "&#36;");
        else if (strchr("[]\\`*_<>|&~!#@:", *text) && !starts_with(text, ": "))
            bytes_print(bytes, "\\%c", *text);
        else
            bytes_add(bytes, text, 1);
    }
}

/* One word, in single quotes. */
void bytes_add_literal(struct bytes *bytes, const char *word)
{
    bytes_print(bytes, "'");
    for (; *word; word++) {
        if (*word == '\'')
            bytes_print(bytes, "'\\''");
        else
            bytes_add(bytes, word, 1);
    }
    bytes_print(bytes, "'");
}

static bool needs_quotes(const char *word)
{
    for (const unsigned char *at = (const unsigned char *)word; *at; at++)
        if (!is_plain_ascii(*at) || (!isalnum(*at) && !strchr("-_./", *at)))
            return true;
    return *word == '\0';
}

/* A word that the shell's printf makes, so that nothing unsafe shows. */
static void bytes_add_escaped(struct bytes *bytes, const char *word)
{
    struct bytes escaped = {0};
    size_t size = strlen(word);
    while (size > 0 && word[size - 1] == '\n')
        size--;
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)word[i];
        bool is_plain = is_plain_ascii(byte) && byte != '\\';
        bytes_print(&escaped, is_plain ? "%c" : "\\0%03o", byte);
    }
    bytes_print(bytes, "\"$(printf %%b ");
    bytes_add_literal(bytes, bytes_text(escaped));
    bytes_print(bytes, ")");
    for (; word[size]; size++)
        bytes_print(bytes, NEWLINE);
    bytes_print(bytes, "\"");
    bytes_free(&escaped);
}

/* One word for a shell, as plainly as is safe to show and to paste. */
void bytes_add_word(struct bytes *bytes, const char *word)
{
    if (!text_is_harmless(word))
        bytes_add_escaped(bytes, word);
    else if (needs_quotes(word))
        bytes_add_literal(bytes, word);
    else
        bytes_print(bytes, "%s", word);
}

/* The same, after a space. */
void bytes_add_argument(struct bytes *bytes, const char *word)
{
    bytes_print(bytes, " ");
    bytes_add_word(bytes, word);
}

/* A command of such arguments, on one line, with all that they rely on. */
void bytes_add_command(struct bytes *bytes, const char *command)
{
    if (strstr(command, NEWLINE))
        bytes_print(bytes, " %s", SET_NEWLINE);
    bytes_print(bytes, "%s", command);
}
