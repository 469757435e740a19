/* An *account* says why an entry failed, and what to do about it. */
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

/* " fails suite grid 3" */
static void add_place(struct bytes *text, const struct test *test)
{
    bytes_print(text, " fails");
    if (test)
        bytes_print(text, " %s %d", test->family, test->number);
}

/* " fails suite grid 3 (its caption): the cause" */
static void add_cause(struct bytes *text, const struct judging *judging,
                      const struct judgement *failure)
{
    const struct test *test = failed_test(judging, failure);
    add_place(text, test);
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

/* A failed build has none. */
static void add_grid(struct bytes *text, const struct test *test)
{
    if (!test)
        return;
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

void account_of_command_failure(const struct judging *judging,
                                struct entry *entry)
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

/* ==== In rank: one way's evidence ========================================= */

static void add_option(struct bytes *text, const char *name, const char *value)
{
    bytes_print(text, " --%s", name);
    bytes_add_argument(text, value);
}

static void add_compiler_choice(struct bytes *text, const struct way *way)
{
    const struct tool *tool = way->method->tool;
    const char *compiler = tool_chosen_compiler(tool);
    if (compiler) {
        bytes_print(text, " %s=", tool->compiler_variable);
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

/* All that a run showed, and how to repeat it. */
static void add_evidence(struct bytes *text, const struct judging *judging,
                         const struct entry *entry, const struct way *way)
{
    const struct judgement *failure = &way->result.failure;
    if (*failure->outcome.called)
        bytes_print(text, "  called: %s\n", failure->outcome.called);
    add_ending_and_stdout(text, &failure->outcome);
    bytes_print(text, "  stderr:%s\n",
                failure->outcome.err.size ? "" : " \"\"");
    excerpt_add(text, failure->outcome.err);
    add_repeat(text, judging, entry, way);
}

/* ==== In rank: the other ways ============================================= */

/* The first way whose turn was this, or NULL. */
static const struct way *first_untried(const struct options *options,
                                       const struct entry *entry,
                                       enum turn turn)
{
    for (size_t k = 0; k < entry->ways.count; k++) {
        const struct way *way = &entry->ways.way[k];
        if (!way->tried && way_turn(options, entry, way) == turn)
            return way;
    }
    return NULL;
}

static void add_way_names(struct bytes *text, const struct options *options,
                          const struct entry *entry)
{
    const char *lead = "; it also fails as ";
    const struct way *missing = first_untried(options, entry, NOT_INSTALLED);
    bytes_print(text, "  way: %s", entry->decisive->name.data);
    for (size_t k = 0; k < entry->ways.count; k++) {
        const struct way *way = &entry->ways.way[k];
        if (entry_also_tried(entry, way)) {
            bytes_print(text, "%s%s", lead, way->name.data);
            lead = ", ";
        }
    }
    if (missing)
        bytes_print(text, "; %s is not installed", missing->name.data);
    bytes_print(text, "\n");
}

/* Records before version 3 have no summary, but only the verdict. */
static void add_summary(struct bytes *text, const struct judging *judging,
                        const struct way *way)
{
    const struct judgement *failure = &way->result.failure;
    bytes_print(text, "  as %s, it", way->name.data);
    add_place(text, failed_test(judging, failure));
    bytes_print(text, ": %s\n",
                way->summary.size > 0 ? way->summary.data
                                      : VERDICT_NAMES[failure->verdict]);
}

/* A line for each other way that failed, and for one that --way would add. */
static void add_summaries(struct bytes *text, const struct judging *judging,
                          const struct entry *entry)
{
    const struct options *options = judging->options;
    for (size_t k = 0; k < entry->ways.count; k++)
        if (entry_also_tried(entry, &entry->ways.way[k]))
            add_summary(text, judging, &entry->ways.way[k]);

    const struct way *function = first_untried(options, entry, IS_A_PROGRAM);
    if (function) {
        bytes_print(text,
                    "  as a function, it was not tried, since it printed as "
                    "a program; to try it, use");
        add_option(text, "way", function->name.data);
        bytes_print(text, "\n");
    }
}

/* The judge may have reported another way than the author meant. */
void account_add_other_ways(struct bytes *text, const struct judging *judging,
                            const struct entry *entry)
{
    for (size_t k = 0; k < entry->ways.count; k++) {
        const struct way *way = &entry->ways.way[k];
        if (entry_also_tried(entry, way)) {
            bytes_print(text, "\nRun as %s, it", way->name.data);
            add_cause(text, judging, &way->result.failure);
            add_evidence(text, judging, entry, way);
            add_grid(text, failed_test(judging, &way->result.failure));
        }
    }
}

/* ==== In rank: advice ===================================================== */

static void add_chance_advice(struct bytes *text, const struct entry *entry,
                              const struct way *way)
{
    const struct judgement *failure = &way->result.failure;
    bytes_print(text, "  note: ");
    if (way != entry->decisive)
        bytes_print(text, "It failed by chance as %s. ", way->name.data);
    if (failure->verdict == TIMEOUT)
        bytes_print(text, "This was its second time-out, with nothing else "
                          "running, so it stands.\n");
    else if (failure->jobs == 1)
        bytes_print(text, "This did not recur when the grid was run again, but "
                          "it stands.\n"
                          "        It ran as with --jobs 1, so no other run "
                          "was the cause.\n");
    else
        bytes_print(text, "This did not recur when the grid was run again "
                          "alone, but it stands.\n"
                          "        If the entry's runs share a file or a port, "
                          "try --jobs 1.\n");
    if (entry->saved.size > 0) {
        bytes_print(text, "        To have it judged afresh, remove");
        bytes_add_argument(text, entry->saved.data);
        bytes_print(text, " and rank again.\n");
    }
}

static bool has_function_way(const struct entry *entry)
{
    for (size_t k = 0; k < entry->ways.count; k++)
        if (way_is_function(&entry->ways.way[k]))
            return true;
    return false;
}

/* The sign that a source is a function that nothing calls, or else NULL. */
static const char *uncalled_function_sign(const struct entry *entry)
{
    const struct tool *tool = entry->decisive->method->tool;
    const struct result *result = entry_result(entry);
    if (has_function_way(entry) || entry->parts.text[FOOTER].size > 0)
        return NULL;
    if (tool->compiler) {
        bool has_main = text_matches(entry->source_to_run.data,
                                     "(^|[^[:alnum:]_])main[[:space:]]*[(]");
        bool is_unbuilt = result->failure.verdict == BUILD;
        return is_unbuilt && !has_main ? "It has no main" : NULL;
    }
    bool is_silent =
        result->moves == 0 && result->failure.outcome.out.size == 0;
    return result->failure.verdict == WRONG && is_silent ? "It printed nothing"
                                                         : NULL;
}

static void add_advice(struct bytes *text, const struct entry *entry)
{
    for (size_t k = 0; k < entry->ways.count; k++) {
        const struct way *way = &entry->ways.way[k];
        if (way->tried && way->result.by_chance)
            add_chance_advice(text, entry, way);
    }
    const char *sign = uncalled_function_sign(entry);
    if (sign && !entry_result(entry)->by_chance) {
        bytes_print(text,
                    "  note: %s. A function needs a footer that calls it, in ",
                    sign);
        bytes_add_name(text, entry->path);
        bytes_print(text, ".footer.\n");
    }
    if (entry->parts.text[HEADER].size > 0) {
        size_t lines = parts_added_lines(&entry->parts, entry->source);
        bytes_print(
            text,
            "  note: The header adds %zu line%s above the source's own.\n",
            lines, plural(lines));
    }
}

void account_of_ranked_failure(const struct judging *judging,
                               struct entry *entry)
{
    const struct judgement *failure = &entry_result(entry)->failure;
    struct bytes *text = &entry->failure;
    if (failure->verdict == OK)
        return;
    bytes_print(text, "\n");
    bytes_add_name(text, entry->path);
    add_cause(text, judging, failure);
    if (entry->ways.has_choice)
        add_way_names(text, judging->options, entry);
    add_advice(text, entry);
    add_evidence(text, judging, entry, entry->decisive);
    add_summaries(text, judging, entry);
    add_grid(text, failed_test(judging, failure));
}
