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
 * Its author may have chosen not to use the page. `claim` is NULL for a file.
 */
static bool is_claimed_in_utf8(const struct sizes *sizes,
                               const struct claim *claim)
{
    return claim && claim_gives(claim, sizes->bytes, IN_BYTES) &&
           !claim_gives(claim, sizes->characters, IN_BYTES);
}

/*
 * False if this machine cannot count its characters. In what is not UTF-8, each
 * byte is a character.
 */
bool sizes_measure(struct sizes *sizes, struct bytes source,
                   struct paging paging, const struct claim *claim)
{
    if (!solver_use_utf8() && !is_ascii(source))
        return false;
    *sizes = (struct sizes){
        .bytes = source.size,
        .habit = {[FINAL_NEWLINES] = count_final_newlines(source),
                  [SHEBANG_LINE] = shebang_size(source.data)},
        .crlfs = count_crlfs(source),
        .has_mark = starts_with(source.data, UTF8_MARK)};
    sizes->is_utf8 = bytes_count_characters(source, &sizes->characters);
    if (!sizes->is_utf8)
        sizes->characters = source.size;
    if (!paging.has_page || sizes->characters == sizes->bytes ||
        is_claimed_in_utf8(sizes, claim))
        return true;
    sizes->stranger = paging.stranger;
    sizes->has_code_page = paging.stranger == 0;
    if (sizes->has_code_page)
        sizes->bytes = sizes->characters;
    return true;
}
