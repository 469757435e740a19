/*
 * What try --markdown prints: an entry that has passed, as an answer to post.
 */
#include "private.h"

#include <stdlib.h>
#include <string.h>

/* Stack Exchange's limit is in characters, so this many bytes always fit. */
enum { MAX_POST = 30000, OUTPUT_FRAME = 120 };

/* ==== The entry =========================================================== */

static void add_heading(struct bytes *text, const struct judging *judging,
                        const struct entry *entry)
{
    const struct way *way = entry->decisive->way;
    char *flags = way_uncounted_flags(judging->machine, way, &entry->parts);
    post_add_heading(text, way->title, flags, entry->sizes.bytes);
    free(flags);
}

/*
 * A final newline would show as an empty line. It is borrowed, and has no NUL.
 */
static struct bytes without_line_end(struct bytes lines)
{
    if (lines.size > 0 && lines.data[lines.size - 1] == '\n')
        lines.size--;
    if (lines.size > 0 && lines.data[lines.size - 1] == '\r')
        lines.size--;
    return lines;
}

/* Return whether it shows a header or a footer. */
static bool add_parts(struct bytes *text, const struct judging *judging,
                      const struct entry *entry)
{
    const struct parts *parts = &entry->parts;
    post_add_block(text, parts->text[SOURCE_PART]);
    size_t size = text->size;
    for (enum part part = HEADER_PART; part < PARTS; part++) {
        struct bytes code = parts->text[part];
        if (part == HEADER_PART &&
            way_heading_gives_line(judging->machine, entry->decisive->way,
                                   parts)) {
            size_t line = shebang_size(code.data);
            code = (struct bytes){.data = code.data + line,
                                  .size = code.size - line};
        }
        if (code.size > 0)
            post_add_part(text, PART_NAMES[part], without_line_end(code));
    }
    return text->size > size;
}

static void add_example(struct bytes *text, const struct judging *judging,
                        const struct entry *entry, bool has_parts)
{
    const struct way *way = entry->decisive->way;
    struct bytes command = {0};
    way_add_example(&command, judging->machine, way, &entry->parts);
    bytes_print(text, "\n%sSave it%s as ",
                way_is_function(way) ? "It is a function of the grid's text. "
                                     : "",
                has_parts ? ", joined to what it runs with," : "");
    bytes_add_markdown(text, way->file_name.data);
    bytes_print(text, ", and run:\n");
    post_add_block(text, command);
    bytes_free(&command);
}

/* ==== The outputs ========================================================= */

/*
 * The most moves of each output that fit. A short one leaves more for the rest.
 */
static size_t fair_length(const struct bytes output[CHALLENGE_TESTS],
                          size_t room)
{
    for (size_t length = room; length > 0; length--) {
        size_t total = 0;
        for (int i = 0; i < CHALLENGE_TESTS; i++)
            total += output[i].size < length ? output[i].size : length;
        if (total <= room)
            return length;
    }
    return 0;
}

/* The grids are sorted by depth, so the tests may come in any order. */
static void add_outputs(struct bytes *text, const struct tests *tests,
                        const struct result *result)
{
    struct bytes output[CHALLENGE_TESTS];
    for (int i = 0; i < CHALLENGE_TESTS; i++)
        output[i] = without_line_end(
            result->shown[tests_find_challenges(tests, i + 1)]->outcome.out);
    size_t used = text->size + CHALLENGE_TESTS * OUTPUT_FRAME;
    size_t length = fair_length(output, used < MAX_POST ? MAX_POST - used : 0);
    for (int i = 0; i < CHALLENGE_TESTS; i++) {
        bytes_print(text, "\nOutput for test %d, %zu moves", i + 1,
                    output[i].size);
        if (output[i].size > length) {
            bytes_print(text, ", cut to the first %zu to fit the site", length);
            output[i].size = length;
        }
        bytes_print(text, ":\n");
        post_add_block(text, output[i]);
    }
}

void posting_print(const struct judging *judging, const struct entry *entry)
{
    struct bytes text = {0};
    add_heading(&text, judging, entry);
    bool has_parts = add_parts(&text, judging, entry);
    add_example(&text, judging, entry, has_parts);
    add_outputs(&text, &judging->tests, entry->decisive);
    fwrite(text.data, 1, text.size, stdout);
    if (text.size > MAX_POST)
        warn("the code alone may make this post too long for the site");
    bytes_free(&text);
}
