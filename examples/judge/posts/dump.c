/* Bytes as xxd shows them, which is how the site takes code that is no text. */
#include "private.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"

enum { LINE_BYTES = 16, SHORTEST_ADDRESS = 4 };

/* An address, a colon, and pairs of digits up to a wider gap. */
static bool line_read(struct bytes *bytes, const char *at)
{
    size_t address = strspn(at, HEX_DIGITS);
    if (address < SHORTEST_ADDRESS || !starts_with(at + address, ": "))
        return false;
    at += address + strlen(": ");
    while (isxdigit((unsigned char)at[0]) && isxdigit((unsigned char)at[1])) {
        char byte = (char)strtol((char[]){at[0], at[1], '\0'}, NULL, 16);
        bytes_add(bytes, &byte, 1);
        at += at[2] == ' ' ? 3 : 2;
    }
    return *at == ' ' || *at == '\n' || *at == '\0';
}

/*
 * False unless every line is one of xxd's. `bytes` is to be freed either way.
 */
bool dump_read(struct bytes *bytes, struct bytes dump)
{
    struct stretch text = {dump.data, dump.data + dump.size};
    for (; text.start < text.end; text.start = next_line(text))
        if (!line_read(bytes, text.start))
            return false;
    return bytes->size > 0;
}

/* It has no final newline, and no column of text. */
void dump_write(struct bytes *dump, struct bytes bytes)
{
    for (size_t i = 0; i < bytes.size; i++) {
        if (i % LINE_BYTES == 0)
            bytes_print(dump, "%s%08zx:", i > 0 ? "\n" : "", i);
        bytes_print(dump, "%s%02x", i % 2 == 0 ? " " : "",
                    (unsigned char)bytes.data[i]);
    }
}
