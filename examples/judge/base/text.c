/* Messages, growing strings, and other people's text made harmless. */
#include "../judge.h"

#include <ctype.h>
#include <errno.h>
#include <regex.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MESSAGE = 8192 };

static void say(const char *format, va_list arguments)
{
    char message[MAX_MESSAGE];
    vsnprintf(message, sizeof message, format, arguments);
    solver_complain(message);
}

void warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

void die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    exit(EXIT_TROUBLE);
}

void need(bool condition, const char *what)
{
    if (!condition)
        die("cannot %s: %s", what, strerror(errno));
}

static void *need_memory(void *memory)
{
    if (!memory)
        die("out of memory");
    return memory;
}

/* Here and below, one more is asked for, since asking for none may fail. */
void *allocate(size_t count, size_t size)
{
    return need_memory(calloc(count + 1, size));
}

void *resize(void *memory, size_t count, size_t size)
{
    return need_memory(realloc(memory, (count + 1) * size));
}

char *string_copy(const char *string)
{
    return need_memory(strdup(string));
}

bool starts_with(const char *string, const char *start)
{
    return strncmp(string, start, strlen(start)) == 0;
}

/* `pattern` is an extended regular expression. */
bool text_matches(const char *text, const char *pattern)
{
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        die("cannot compile the pattern %s", pattern);
    bool matches = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return matches;
}

bool text_is_harmless(const char *text)
{
    while (solver_harmless_length(text) > 0)
        text += solver_harmless_length(text);
    return *text == '\0';
}

/* Past its byte order mark, if it has one. */
const char *after_mark(const char *text)
{
    return starts_with(text, UTF8_MARK) ? text + strlen(UTF8_MARK) : text;
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* Make the bytes `more` longer, and return the new part to be filled. */
static char *bytes_extend(struct bytes *bytes, size_t more)
{
    size_t size = bytes->size + more;
    if (!bytes->data || size > bytes->room) {
        bytes->data = resize(bytes->data, 2 * size, 1);
        bytes->room = 2 * size;
    }
    bytes->size = size;
    bytes->data[size] = '\0';
    return bytes->data + size - more;
}

void bytes_add(struct bytes *bytes, const char *data, size_t size)
{
    memcpy(bytes_extend(bytes, size), size ? data : "", size);
}

void bytes_join(struct bytes *bytes, struct bytes more)
{
    bytes_add(bytes, more.data, more.size);
}

static void bytes_vprint(struct bytes *bytes, const char *format,
                         va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    vsnprintf(bytes_extend(bytes, size), size + 1, format, again);
    va_end(again);
}

void bytes_print(struct bytes *bytes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bytes_vprint(bytes, format, arguments);
    va_end(arguments);
}

/* A new string, to be freed. */
char *string_print(const char *format, ...)
{
    struct bytes text = {0};
    va_list arguments;
    va_start(arguments, format);
    bytes_vprint(&text, format, arguments);
    va_end(arguments);
    return text.data;
}

/* Keep `size` bytes at most, and give back the memory of the rest. */
void bytes_cut(struct bytes *bytes, size_t size)
{
    if (bytes->size <= size)
        return;
    struct bytes start = {0};
    bytes_add(&start, bytes->data, size);
    free(bytes->data);
    *bytes = start;
}

void bytes_drop_mark(struct bytes *bytes)
{
    const char *rest = after_mark(bytes->data);
    bytes->size -= (size_t)(rest - bytes->data);
    memmove(bytes->data, rest, bytes->size + 1);
}

struct bytes bytes_of(const char *text)
{
    return (struct bytes){.data = (char *)text, .size = strlen(text)};
}

const char *bytes_text(struct bytes bytes)
{
    return bytes.data ? bytes.data : "";
}

bool bytes_equal(struct bytes one, struct bytes other)
{
    return one.size == other.size &&
           memcmp(bytes_text(one), bytes_text(other), one.size) == 0;
}

void bytes_free(struct bytes *bytes)
{
    free(bytes->data);
    *bytes = (struct bytes){0};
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

/*
 * A word that the shell's printf makes, so that nothing unsafe shows. The shell
 * drops the final newlines of that, so they are taken from the end of its IFS.
 */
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
        bytes_print(bytes, "${IFS#??}");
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
