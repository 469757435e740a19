/* Messages, growing strings, and other people's text made harmless. */
#include "judge.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_MESSAGE = 8192 };

static bool meter_visible;

/* Replace the progress line, if stderr is a terminal. */
void meter_show(const char *format, ...)
{
    char line[MAX_MESSAGE];
    va_list arguments;
    meter_visible = isatty(STDERR_FILENO);
    if (!meter_visible)
        return;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\r%s\033[K", line);
}

void meter_erase(void)
{
    if (meter_visible)
        fputs("\r\033[K", stderr);
    meter_visible = false;
}

static void say(const char *format, va_list arguments)
{
    char message[MAX_MESSAGE];
    vsnprintf(message, sizeof message, format, arguments);
    meter_erase();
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

void finish(int status)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        die("stdout: cannot write: %s", strerror(errno));
    exit(status);
}

void *resize(void *memory, size_t count, size_t size)
{
    memory = realloc(memory, count * size + 1);
    if (!memory)
        die("out of memory");
    return memory;
}

/* Make the bytes `size` longer, and return the new part to be filled. */
static char *bytes_extend(struct bytes *bytes, size_t size)
{
    bytes->size += size;
    if (!bytes->data || bytes->size >= bytes->room) {
        bytes->room = 2 * bytes->size + 1;
        bytes->data = resize(bytes->data, bytes->room, 1);
    }
    bytes->data[bytes->size] = '\0';
    return bytes->data + bytes->size - size;
}

void bytes_add(struct bytes *bytes, const char *data, size_t size)
{
    memcpy(bytes_extend(bytes, size), size ? data : "", size);
}

void bytes_join(struct bytes *bytes, struct bytes more)
{
    bytes_add(bytes, more.data, more.size);
}

void bytes_print(struct bytes *bytes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(bytes_extend(bytes, size), size + 1, format, arguments);
    va_end(arguments);
}

void bytes_free(struct bytes *bytes)
{
    free(bytes->data);
    *bytes = (struct bytes){0};
}

/* The bytes of the control character at `text`, ASCII or UTF-8, or else 0. */
static size_t control_length(const char *text)
{
    const unsigned char *at = (const unsigned char *)text;
    if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] <= 0x9F)
        return 2;
    return iscntrl(at[0]) ? 1 : 0;
}

/* With a question mark for each control character. */
void bytes_add_printable(struct bytes *bytes, const char *text, size_t size)
{
    for (const char *at = text; at < text + size;) {
        size_t control = control_length(at);
        bytes_add(bytes, control ? "?" : at, 1);
        at += control ? control : 1;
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
            bytes_print(bytes, isprint(byte) ? "%c" : "\\x%02X", byte);
    }
    bytes_print(bytes, "\"");
}

/* A spreadsheet would take some names for formulas; ./NAME is the same file. */
void bytes_add_name(struct bytes *bytes, const char *path)
{
    bytes_print(bytes, "%s", strspn(path, "-=+@\"") ? "./" : "");
    bytes_add_printable(bytes, path, strlen(path));
}

/* A space and one word. No control character is shown: printf makes those. */
void bytes_add_word(struct bytes *bytes, const char *word)
{
    bool plain = *word;
    bool control = false;
    for (const char *at = word; *at; at++) {
        plain &= isalnum((unsigned char)*at) || strchr("-_./", *at);
        control |= control_length(at) > 0;
    }
    const char *quote = plain ? "" : "'";
    bytes_print(bytes, " %s%s", control ? "\"$(printf %b " : "", quote);
    for (; *word; word++) {
        unsigned char byte = (unsigned char)*word;
        if (byte == '\'')
            bytes_print(bytes, "'\\''");
        else if (control && (!isprint(byte) || byte == '\\'))
            bytes_print(bytes, "\\0%03o", byte);
        else
            bytes_add(bytes, word, 1);
    }
    bytes_print(bytes, "%s%s", quote, control ? ")\"" : "");
}
