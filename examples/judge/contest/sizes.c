/* An entry's size, and whatever a golfer would want to know about it. */
#include "private.h"

#include <string.h>

static bool is_ascii(struct bytes source)
{
    for (size_t i = 0; i < source.size; i++)
        if ((unsigned char)source.data[i] > 0x7F)
            return false;
    return true;
}

static bool count_utf8(struct bytes source, size_t *characters)
{
    *characters = 0;
    for (size_t at = 0; at < source.size; ++*characters) {
        wchar_t wide;
        size_t length =
            character_read(source.data + at, source.size - at, &wide);
        if (length == 0)
            return false;
        at += length;
    }
    return true;
}

static size_t count_final_newlines(struct bytes source)
{
    size_t count = 0;
    for (size_t end = source.size; end > 0 && source.data[end - 1] == '\n';
         count++) {
        end--;
        if (end > 0 && source.data[end - 1] == '\r')
            end--;
    }
    return count;
}

static size_t count_crlfs(struct bytes source)
{
    size_t count = 0;
    for (size_t i = 0; i < source.size; i++)
        if (source.data[i] == '\r' && source.data[i + 1] == '\n')
            count++;
    return count;
}

/*
 * False if this machine cannot count its characters. Golfing languages have
 * code pages of their own, so in what is not UTF-8 each byte is a character.
 */
bool sizes_measure(struct sizes *sizes, struct bytes source, bool has_code_page)
{
    if (!solver_use_utf8() && !is_ascii(source))
        return false;
    *sizes = (struct sizes){
        .bytes = source.size,
        .habit = {[FINAL_NEWLINES] = count_final_newlines(source),
                  [SHEBANG_LINE] = shebang_size(source.data)},
        .crlfs = count_crlfs(source),
        .has_code_page = has_code_page,
        .has_mark = starts_with(source.data, UTF8_MARK)};
    sizes->is_utf8 = count_utf8(source, &sizes->characters);
    if (!sizes->is_utf8)
        sizes->characters = source.size;
    if (has_code_page)
        sizes->bytes = sizes->characters;
    return true;
}
