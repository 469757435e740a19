/* Results in words: why an entry failed, and what goes under the table. */
#include "judge.h"

#include <inttypes.h>
#include <string.h>

/* How much of a failed run's output is shown. */
enum { SHOWN_BYTES = 160, SHOWN_LINES = 5, LINES_BYTES = 600 };

static void add_start(struct bytes *text, struct bytes out)
{
    bool cut = out.size > SHOWN_BYTES;
    bytes_add_quoted(text, out.data, cut ? SHOWN_BYTES : out.size);
    bytes_print(text, "%s\n", cut ? "..." : "");
}

static void add_end(struct bytes *text, struct bytes err)
{
    size_t cut = err.size > SHOWN_BYTES ? err.size - SHOWN_BYTES : 0;
    bytes_print(text, " %s", cut ? "..." : "");
    bytes_add_quoted(text, cut ? err.data + cut : err.data, err.size - cut);
    bytes_print(text, "\n");
}

/* A traceback or a compiler's error reads best as the lines that it was. */
static void add_last_lines(struct bytes *text, struct bytes err)
{
    size_t start = err.size - 1;
    for (int lines = 0; start > 0 && err.size - start < LINES_BYTES; start--)
        if (err.data[start - 1] == '\n' && ++lines == SHOWN_LINES)
            break;
    bytes_print(text, "%s\n", start ? " ..." : "");
    while (start < err.size) {
        const char *line = err.data + start;
        const char *end = memchr(line, '\n', err.size - start);
        size_t length = end ? (size_t)(end - line) : err.size - start;
        bytes_print(text, "    ");
        bytes_add_printable(text, line, length);
        bytes_print(text, "\n");
        start += length + 1;
    }
}

static void add_repeat(struct bytes *text, const struct options *options,
                       const struct entry *entry, const struct test *test)
{
    bytes_print(text, "  repeat:");
    if (test)
        bytes_print(text, " echo %.81s |", test->board.digit);
    bytes_add_word(text, options->self);
    bytes_print(text, " rank%s --timeout %.15g%s", test ? " --grids -" : "",
                options->timeout, options->strict ? " --strict" : "");
    if (options->megabytes)
        bytes_print(text, " --memory %" PRIu64, options->megabytes);
    if (entry->language.option) {
        bytes_print(text, " --language");
        bytes_add_word(text, entry->language.option);
    }
    bytes_print(text, "%s", *entry->path == '-' ? " --" : "");
    bytes_add_word(text, entry->path);
    bytes_print(text, "\n");
}

void report_failure(const struct judging *judging, struct entry *entry)
{
    char ending[CAUSE_SIZE];
    const struct result *result = &entry->result;
    const struct test *test =
        result->verdict == BUILD ? NULL : &judging->tests.test[result->test];
    struct bytes *text = &entry->failure;
    bool rank = judging->options->rank;
    bytes_print(text, "\n");
    bytes_add_name(text, entry->path);
    bytes_print(text, " fails");
    if (test)
        bytes_print(text, " %s %d", test->family, test->number);
    if (test && test->caption)
        bytes_print(text, " (%s)", test->caption);
    outcome_describe(&result->outcome, ending);
    bytes_print(text, ": %s\n  ending: %s\n  stdout: ", result->cause, ending);
    add_start(text, result->outcome.out);
    bytes_print(text, "  stderr:");
    if (rank && result->outcome.err.size)
        add_last_lines(text, result->outcome.err);
    else
        add_end(text, result->outcome.err);
    if (rank)
        add_repeat(text, judging->options, entry, test);
    if (test) {
        struct bytes rows = board_text(test->board);
        bytes_join(text, rows);
        bytes_free(&rows);
    }
    if (!rank && result->tried < judging->tests.count) {
        bytes_print(text, "Gave up on ");
        bytes_add_name(text, entry->path);
        bytes_print(text,
                    " after stopping it %d times; %zu of the grids went "
                    "untried.\n",
                    MAX_STOPS, judging->tests.count - result->tried);
    }
}

static void add_rules(struct bytes *text, const struct judging *judging)
{
    const struct options *options = judging->options;
    size_t count = judging->tests.count;
    bytes_print(text, "Judged on %zu grid%s", count, count == 1 ? "" : "s");
    if (!options->grids)
        bytes_print(text, " from seed %" PRIu64, options->seed);
    bytes_print(text, ", with %g s", options->timeout);
    if (options->megabytes)
        bytes_print(text, " and %" PRIu64 " MB", options->megabytes);
    bytes_print(text, " for each%s.\n",
                options->strict ? ", and no newline allowed" : "");
}

struct bytes report_for_author(const struct judging *judging,
                               const struct entry *entry)
{
    struct bytes text = {0};
    bytes_add_name(&text, entry->path);
    bytes_print(&text, ": %s\n%s, %zu bytes, %zu characters.\n",
                VERDICT_NAMES[entry->result.verdict], entry->language.name.data,
                entry->source.size, entry->characters);
    add_rules(&text, judging);
    if (entry->result.verdict == OK)
        bytes_print(&text,
                    "It made %" PRIu64 " moves where %" PRIu64
                    " would do, in %.2f s.\n",
                    entry->result.moves, entry->result.shortest,
                    entry->result.seconds);
    bytes_join(&text, entry->notes);
    bytes_join(&text, entry->failure);
    return text;
}

/* In Markdown, remarks are indented as code, where no sign has a meaning. */
static void print_indented(const char *text)
{
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        printf("%s%.*s\n", end > text ? "    " : "", (int)(end - text), text);
}

/* The post that `rank` makes has the rules, and leaves the rest to stderr. */
void report_remarks(const struct judging *judging, struct entries entries)
{
    const struct options *options = judging->options;
    struct bytes notes = {0};
    struct bytes text = {0};
    if (options->rank && options->style != TSV) {
        add_rules(&notes, judging);
        printf("\n%s", notes.data);
        bytes_free(&notes);
    }
    if (!options->rank && options->seed_drawn)
        bytes_print(&notes,
                    "The seed was %" PRIu64 "; --seed %" PRIu64
                    " repeats these grids.\n",
                    options->seed, options->seed);
    for (size_t i = 0; i < entries.count; i++)
        bytes_join(&notes, entries.entry[i].notes);
    bytes_print(&text, "%s", notes.size ? "\n" : "");
    bytes_join(&text, notes);
    for (size_t i = 0; i < entries.count; i++)
        bytes_join(&text, entries.entry[i].failure);
    fflush(stdout);
    if (options->style == MARKDOWN && !options->rank)
        print_indented(text.data);
    else
        fputs(text.data, options->style == PLAIN ? stdout : stderr);
    bytes_free(&notes);
    bytes_free(&text);
}
