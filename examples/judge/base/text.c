/* Messages, memory and growing strings. */
#include "base.h"

#include <errno.h>
#include <regex.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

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

bool is_out_of_descriptors(void)
{
    return errno == EMFILE || errno == ENFILE;
}

void die_of_errno(const char *what)
{
    die("cannot %s: %s%s", what, strerror(errno),
        is_out_of_descriptors() ? "; try fewer --jobs" : "");
}

void need(bool condition, const char *what)
{
    if (!condition)
        die_of_errno(what);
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

/* Past its byte order mark, if it has one. */
const char *after_mark(const char *text)
{
    return starts_with(text, UTF8_MARK) ? text + strlen(UTF8_MARK) : text;
}

bool is_within_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* Return the length of the first character, or 0 if it is not UTF-8. */
size_t character_read(const char *text, size_t size, wchar_t *character)
{
    size_t length = mbrtowc(character, text, size, &(mbstate_t){0});
    if (length > size || *character > MAX_UNICODE)
        return 0;
    return length ? length : 1; /* mbrtowc gives 0 for a NUL */
}

/* False if they are not UTF-8. */
bool bytes_count_characters(struct bytes bytes, size_t *characters)
{
    *characters = 0;
    for (size_t at = 0; at < bytes.size; ++*characters) {
        wchar_t wide;
        size_t length = character_read(bytes.data + at, bytes.size - at, &wide);
        if (length == 0)
            return false;
        at += length;
    }
    return true;
}

size_t count_newlines(const char *text, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        if (text[i] == '\n')
            count++;
    return count;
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

void bytes_print(struct bytes *bytes, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    bytes_add(bytes, need_memory(size < 0 ? NULL : text), (size_t)size);
    free(text);
}

/* A new string, to be freed. */
char *string_print(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    return need_memory(size < 0 ? NULL : text);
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

/* All that an editor may have added. A CR goes only if an LF follows it. */
void bytes_drop_mark_and_crs(struct bytes *bytes)
{
    size_t kept = 0;
    bytes_drop_mark(bytes);
    for (size_t i = 0; i < bytes->size; i++)
        if (bytes->data[i] != '\r' || bytes->data[i + 1] != '\n')
            bytes->data[kept++] = bytes->data[i];
    bytes->size = kept;
    bytes->data[kept] = '\0';
}

/* Wherever `old` stands. */
void bytes_replace(struct bytes *bytes, const char *old, const char *new)
{
    struct bytes changed = {0};
    const char *rest = bytes_text(*bytes);
    const char *end = rest + bytes->size;
    if (bytes->data && !memmem(rest, bytes->size, old, strlen(old)))
        return;
    for (;;) {
        const char *found =
            memmem(rest, (size_t)(end - rest), old, strlen(old));
        if (!found)
            break;
        bytes_add(&changed, rest, (size_t)(found - rest));
        bytes_join(&changed, bytes_of(new));
        rest = found + strlen(old);
    }
    bytes_add(&changed, rest, (size_t)(end - rest));
    free(bytes->data);
    *bytes = changed;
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
