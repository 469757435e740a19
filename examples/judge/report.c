/* Results in words: why an entry failed, and what goes under the table. */
#include "judge.h"

#include <inttypes.h>
#include <string.h>

/* ==== The parts of an account ============================================= */

/* NULL for a failed build. */
static const struct test *failed_test(const struct judging *judging,
                                      const struct judgement *failure)
{
    return failure->verdict == BUILD ? NULL
                                     : &judging->tests.test[failure->test];
}

/* " fails suite grid 3 (its caption): the cause" */
static void add_cause(struct bytes *text, const struct judging *judging,
                      const struct judgement *failure)
{
    const struct test *test = failed_test(judging, failure);
    bytes_print(text, " fails");
    if (test)
        bytes_print(text, " %s %d", test->family, test->number);
    if (test && test->caption)
        bytes_print(text, " (%s)", test->caption);
    bytes_print(text, ": %s\n", failure->cause);
}

static void add_ending_and_stdout(struct bytes *text,
                                  const struct outcome *outcome)
{
    char ending[CAUSE_SIZE];
    bool cut = outcome->out.size > SHOWN_BYTES;
    outcome_describe(outcome, ending);
    bytes_print(text, "  ending: %s\n  stdout: ", ending);
    bytes_add_quoted(text, outcome->out.data,
                     cut ? SHOWN_BYTES : outcome->out.size);
    bytes_print(text, "%s\n", cut ? "..." : "");
}

static void add_grid(struct bytes *text, const struct test *test)
{
    struct bytes rows = grid_text(test->grid);
    bytes_join(text, rows);
    bytes_free(&rows);
}

/* ==== A failure in the command mode ======================================= */

/* One line, for scripts. If that cannot hold it all, the excerpt follows. */
static void add_quoted_stderr(struct bytes *text, struct bytes err)
{
    size_t cut = err.size > SHOWN_BYTES ? err.size - SHOWN_BYTES : 0;
    bytes_print(text, "  stderr: %s", cut ? "..." : "");
    bytes_add_quoted(text, bytes_text(err) + cut, err.size - cut);
    bytes_print(text, "\n");
    if (cut)
        excerpt_add(text, err);
}

void report_command_failure(const struct judging *judging, struct entry *entry)
{
    const struct result *result = entry_result(entry);
    struct bytes *text = &entry->failure;
    bytes_print(text, "\n");
    bytes_add_name(text, entry->path);
    add_cause(text, judging, &result->failure);
    add_ending_and_stdout(text, &result->failure.outcome);
    add_quoted_stderr(text, result->failure.outcome.err);
    add_grid(text, failed_test(judging, &result->failure));
    if (result->tried < judging->tests.count) {
        bytes_print(text, "Gave up on ");
        bytes_add_name(text, entry->path);
        bytes_print(text,
                    " after stopping it %d times; %zu of the grids went "
                    "untried.\n",
                    MAX_STOPS, judging->tests.count - result->tried);
    }
}

/* ==== A failure in rank =================================================== */

static void add_option(struct bytes *text, const char *name, const char *value)
{
    bytes_print(text, " --%s", name);
    bytes_add_argument(text, value);
}

static void add_compiler_choice(struct bytes *text, const struct way *way)
{
    const char *compiler =
        way->method ? method_chosen_compiler(way->method) : NULL;
    if (compiler) {
        bytes_print(text, " %s=", way->method->compiler_variable);
        bytes_add_word(text, compiler);
    }
}

/* It names the way, since any silent way would pass an unsolvable grid. */
static void add_repeat(struct bytes *text, const struct judging *judging,
                       const struct entry *entry, const struct way *way)
{
    const struct options *options = judging->options;
    const struct test *test = failed_test(judging, &way->result.failure);
    bytes_print(text, "  repeat:");
    if (test)
        bytes_print(text, " echo %.81s |", test->grid.cell);
    add_compiler_choice(text, way);
    bytes_add_argument(text, options->self);
    bytes_print(text, " rank%s", test ? " --grids -" : "");
    add_option(text, "timeout", options->timeout_text);
    if (options->strict)
        bytes_print(text, " --strict");
    if (options->megabytes)
        bytes_print(text, " --memory %" PRIu64, options->megabytes);
    if (entry->ways.build)
        add_option(text, "build", entry->ways.build->text);
    if (entry->ways.language)
        add_option(text, "language", entry->ways.language->text);
    if (entry->ways.has_choice)
        add_option(text, "way", way->name.data);
    if (*entry->path == '-')
        bytes_print(text, " --");
    bytes_add_argument(text, entry->path);
    bytes_print(text, "\n");
}

/* All that follows the cause. */
static void add_evidence(struct bytes *text, const struct judging *judging,
                         const struct entry *entry, const struct way *way)
{
    const struct judgement *failure = &way->result.failure;
    const struct test *test = failed_test(judging, failure);
    if (way->result.by_chance)
        bytes_print(
            text, "  This did not recur when the grid was run again alone, but "
                  "it stands. If the\n"
                  "  entry's runs share a file or a port, try --jobs 1.\n");
    add_ending_and_stdout(text, &failure->outcome);
    bytes_print(text, "  stderr:%s\n",
                failure->outcome.err.size ? "" : " \"\"");
    excerpt_add(text, failure->outcome.err);
    add_repeat(text, judging, entry, way);
    if (test)
        add_grid(text, test);
}

static void add_ways(struct bytes *text, const struct options *options,
                     const struct entry *entry)
{
    struct bytes failed = {0};
    struct bytes missing = {0};
    for (size_t k = 0; k < entry->ways.count; k++) {
        const struct way *way = &entry->ways.way[k];
        if (entry_also_tried(entry, way))
            bytes_print(&failed, "%s%s",
                        failed.size ? ", " : "; it also fails as ",
                        way->name.data);
        else if (!way->tried && way_is_left_out(options, entry, way))
            bytes_print(&missing, "; %s is not installed", way->name.data);
    }
    bytes_print(text, "  way: %s%s%s\n", entry->decisive->name.data,
                bytes_text(failed), bytes_text(missing));
    bytes_free(&failed);
    bytes_free(&missing);
}

static void add_reported_failure(struct bytes *text,
                                 const struct judging *judging,
                                 const struct entry *entry)
{
    bytes_print(text, "\n");
    bytes_add_name(text, entry->path);
    add_cause(text, judging, &entry_result(entry)->failure);
    if (entry->ways.has_choice)
        add_ways(text, judging->options, entry);
    add_evidence(text, judging, entry, entry->decisive);
}

void report_ranked_failure(const struct judging *judging, struct entry *entry)
{
    if (entry_result(entry)->failure.verdict != OK)
        add_reported_failure(&entry->failure, judging, entry);
}

static void add_rules(struct bytes *text, const struct judging *judging)
{
    const struct options *options = judging->options;
    size_t count = judging->tests.count;
    bytes_print(text, "Judged on %zu grid%s", count, plural(count));
    if (!options->grids)
        bytes_print(text, " from seed %" PRIu64, options->seed);
    bytes_print(text, ", with %g s", options->timeout);
    if (options->megabytes)
        bytes_print(text, " and %" PRIu64 " MB", options->megabytes);
    bytes_print(text, " for each%s.\n",
                options->strict ? ", and no newline allowed" : "");
}

/*
 * The judge may have reported another way than the author meant, so show all.
 */
static void add_other_failures(struct bytes *text,
                               const struct judging *judging,
                               const struct entry *entry)
{
    for (size_t k = 0; k < entry->ways.count; k++) {
        const struct way *way = &entry->ways.way[k];
        if (entry_also_tried(entry, way)) {
            bytes_print(text, "\nRun as %s, it", way->name.data);
            add_cause(text, judging, &way->result.failure);
            add_evidence(text, judging, entry, way);
        }
    }
}

struct bytes report_for_author(const struct judging *judging,
                               const struct entry *entry)
{
    const struct result *result = entry_result(entry);
    struct bytes text = {0};
    bytes_add_name(&text, entry->path);
    bytes_print(&text, ": %s\n%s, %zu bytes, %zu characters.\n",
                VERDICT_NAMES[result->failure.verdict],
                entry->decisive->name.data, entry->source.size,
                entry->characters);
    add_rules(&text, judging);
    if (result->failure.verdict == OK)
        bytes_print(&text,
                    "It made %" PRIu64 " moves where %" PRIu64
                    " would do, in %.2f s.\n",
                    result->moves, result->shortest, result->seconds);
    sizes_add_notes(&text, entry, 1);
    if (result->failure.verdict != OK) {
        add_reported_failure(&text, judging, entry);
        add_other_failures(&text, judging, entry);
    }
    return text;
}

/* ==== Below the table ===================================================== */

/* `notes`, then the notes on sizes, and then each failure. */
static struct bytes remarks_make(struct bytes notes, struct entries entries)
{
    struct bytes text = {0};
    sizes_add_notes(&notes, entries.entry, entries.count);
    bytes_print(&text, "%s", notes.size ? "\n" : "");
    bytes_join(&text, notes);
    for (size_t i = 0; i < entries.count; i++)
        bytes_join(&text, entries.entry[i].failure);
    bytes_free(&notes);
    return text;
}

/* Beside a table for a script or for a post, remarks go to stderr. */
static void remarks_print(struct bytes text, enum style style)
{
    solver_flush();
    fputs(text.data, style == PLAIN_TABLE ? stdout : stderr);
}

/* In Markdown, text that is indented is code, where no sign has a meaning. */
static void remarks_print_as_code(struct bytes text)
{
    for (const char *line = text.data; *line;) {
        int size = (int)strcspn(line, "\n");
        printf("%s%.*s\n", size > 0 ? "    " : "", size, line);
        line += size + 1;
    }
}

void report_below_ranks(const struct judging *judging, struct entries entries)
{
    enum style style = judging->options->style;
    if (style != TSV_TABLE) {
        struct bytes rules = {0};
        add_rules(&rules, judging);
        printf("\n%s", rules.data);
        bytes_free(&rules);
    }
    struct bytes text = remarks_make((struct bytes){0}, entries);
    remarks_print(text, style);
    bytes_free(&text);
}

void report_below_commands(const struct judging *judging,
                           struct entries entries)
{
    const struct options *options = judging->options;
    struct bytes notes = {0};
    if (options->seed_drawn)
        bytes_print(&notes,
                    "The seed was %" PRIu64 "; --seed %" PRIu64
                    " repeats these grids.\n",
                    options->seed, options->seed);
    struct bytes text = remarks_make(notes, entries);
    if (options->style == MARKDOWN_TABLE)
        remarks_print_as_code(text);
    else
        remarks_print(text, options->style);
    bytes_free(&text);
}
