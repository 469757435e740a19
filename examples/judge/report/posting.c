/* What try --markdown prints: an entry that has passed, as an answer to post.
 */
#include "private.h"

#include <stdlib.h>

static void add_heading(struct bytes *text, const struct judging *judging,
                        const struct entry *entry)
{
    const struct way *way = entry->decisive->way;
    char *flags = way_uncounted_flags(judging->machine, way, &entry->parts);
    post_add_heading(text, way->title, flags, entry->sizes.bytes);
    free(flags);
}

/* A final newline would show as an empty line. */
static void add_lines(struct bytes *text, struct bytes lines)
{
    struct bytes shown = {0};
    bytes_join(&shown, lines);
    if (shown.size > 0 && shown.data[shown.size - 1] == '\n')
        bytes_cut(&shown, shown.size - 1);
    if (shown.size > 0 && shown.data[shown.size - 1] == '\r')
        bytes_cut(&shown, shown.size - 1);
    post_add_block(text, shown);
    bytes_free(&shown);
}

static void add_parts(struct bytes *text, const struct parts *parts)
{
    post_add_block(text, parts->text[SOURCE_PART]);
    for (enum part part = HEADER_PART; part < PARTS; part++) {
        if (parts->text[part].size > 0) {
            bytes_print(text, "\nIt runs with this %s, which is not counted:\n",
                        PART_NAMES[part]);
            add_lines(text, parts->text[part]);
        }
    }
}

/* The grids are sorted by depth, so the tests may come in any order. */
static void add_outputs(struct bytes *text, const struct tests *tests,
                        const struct result *result)
{
    for (int number = 1; number <= CHALLENGE_TESTS; number++) {
        const struct judgement *run =
            result->shown[tests_find_challenges(tests, number)];
        bytes_print(text, "\nOutput for test %d, %ld moves:\n", number,
                    run->moves);
        add_lines(text, run->outcome.out);
    }
}

void posting_print(const struct judging *judging, const struct entry *entry)
{
    struct bytes text = {0};
    add_heading(&text, judging, entry);
    add_parts(&text, &entry->parts);
    add_outputs(&text, &judging->tests, entry->decisive);
    fwrite(text.data, 1, text.size, stdout);
    bytes_free(&text);
}
