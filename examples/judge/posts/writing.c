/* The parts of a post, in Markdown that reads back to the byte. */
#include "private.h"

#include <string.h>

/* More backticks than the text has in a row, and at least `fewest`. */
static void add_backticks(struct bytes *text, struct bytes code, size_t fewest)
{
    size_t count = fewest;
    for (size_t at = 0; at < code.size; at++) {
        size_t run = run_length(code.data + at, '`');
        if (run >= count)
            count = run + 1;
        at += run;
    }
    while (count-- > 0)
        bytes_print(text, "`");
}

void post_add_heading(struct bytes *text, const char *language,
                      const char *flags, size_t size)
{
    bytes_print(text, "# ");
    bytes_add_markdown(text, language);
    if (*flags && text_is_harmless(flags)) {
        const char *gap = strchr(flags, '`') ? " " : "";
        bytes_print(text, " ");
        add_backticks(text, bytes_of(flags), 1);
        bytes_print(text, "%s%s%s", gap, flags, gap);
        add_backticks(text, bytes_of(flags), 1);
    }
    bytes_print(text, ", %zu byte%s\n", size, plural(size));
}

/*
 * Of a character that may stand in a fenced block, or else 0. The site widens a
 * tab.
 */
static size_t plain_length(const char *at)
{
    return *at == '\n' ? 1 : solver_harmless_length(at);
}

static bool is_plain(struct bytes code)
{
    for (size_t at = 0; at < code.size; at += plain_length(code.data + at))
        if (plain_length(code.data + at) == 0)
            return false;
    return true;
}

/* Return the character's length. */
static size_t add_entity(struct bytes *text, const char *at, size_t left)
{
    wchar_t wide = 0;
    size_t length = character_read(at, left, &wide);
    bytes_print(text, "&#%ld;", (long)wide);
    return length;
}

static void add_preformatted(struct bytes *text, struct bytes code)
{
    bytes_print(text, "<pre><code>");
    for (size_t at = 0; at < code.size;) {
        const char *next = code.data + at;
        size_t length = strchr("&<>", *next) ? 0 : plain_length(next);
        bytes_add(text, next, length);
        at += length ? length : add_entity(text, next, code.size - at);
    }
    bytes_print(text, "\n</code></pre>\n");
}

static void add_fenced(struct bytes *text, struct bytes code)
{
    add_backticks(text, code, 3);
    bytes_print(text, "\n%s\n", bytes_text(code));
    add_backticks(text, code, 3);
    bytes_print(text, "\n");
}

/*
 * A tab or a control character needs an entity, and what is no text needs a
 * dump.
 */
void post_add_block(struct bytes *text, struct bytes code)
{
    struct bytes shown = {0};
    size_t characters;
    if (bytes_count_characters(code, &characters))
        bytes_join(&shown, code);
    else
        dump_write(&shown, code);
    bytes_print(text, "\n");
    if (is_plain(shown))
        add_fenced(text, shown);
    else
        add_preformatted(text, shown);
    if (shown.size != code.size)
        bytes_print(text, "\n" DUMP_SENTENCE "\n");
    bytes_free(&shown);
}

/* `name` is "header" or "footer". */
void post_add_part(struct bytes *text, const char *name, struct bytes code)
{
    bytes_print(text, "\n" PART_SENTENCE "\n", name);
    post_add_block(text, code);
}
