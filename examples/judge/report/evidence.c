/* The *evidence* of one way's failure: its cause, its run and its grid. */
#include "private.h"

#include <inttypes.h>

/* ==== The cause and the grid ============================================== */

/* NULL for a failed build. */
static const struct test *failed_test(const struct judging *judging,
                                      const struct judgement *failure)
{
    return failure->verdict == BUILD ? NULL
                                     : &judging->tests.test[failure->test];
}

/* " fails suite grid 3" */
void evidence_add_place(struct bytes *text, const struct judging *judging,
                        const struct judgement *failure)
{
    const struct test *test = failed_test(judging, failure);
    bytes_print(text, " fails");
    if (test)
        bytes_print(text, " %s %d", test->family, test->number);
}

/* " fails suite grid 3 (its caption): the cause" */
void evidence_add_cause(struct bytes *text, const struct judging *judging,
                        const struct judgement *failure)
{
    const struct test *test = failed_test(judging, failure);
    evidence_add_place(text, judging, failure);
    if (test && test->caption)
        bytes_print(text, " (%s)", test->caption);
    bytes_print(text, ": %s\n", failure->cause);
}

void evidence_add_stdout(struct bytes *text, const struct outcome *outcome,
                         size_t limit)
{
    bytes_print(text, "  stdout: ");
    bytes_add_quoted_start(text, outcome->out, limit);
    bytes_print(text, "\n");
}

/* A failed build has none. */
void evidence_add_grid(struct bytes *text, const struct judging *judging,
                       const struct judgement *failure)
{
    const struct test *test = failed_test(judging, failure);
    if (!test)
        return;
    struct bytes rows = grid_text(test->grid);
    bytes_join(text, rows);
    bytes_free(&rows);
}

/* ==== The run ============================================================= */

static void add_option(struct bytes *text, const char *name, const char *value)
{
    bytes_print(text, " --%s", name);
    bytes_add_argument(text, value);
}

static void add_compiler_choice(struct bytes *text, const struct way *way)
{
    const struct tool *tool = way->form->tool;
    const char *compiler = tool_chosen_compiler(tool);
    if (compiler) {
        bytes_print(text, " %s=", tool->compiler_variable);
        bytes_add_word(text, compiler);
    }
}

/*
 * The start of a pipe, which brings the failed grid or those of all the calls.
 */
static void add_feeding(struct bytes *text, const struct tests *tests,
                        const struct judgement *failure)
{
    if (failure->call == 0) {
        bytes_print(text, " echo %.81s |",
                    tests->test[failure->test].grid.cell);
        return;
    }
    struct calls calls = calls_choose(tests);
    bytes_print(text, " printf '%%s\\n'");
    for (size_t i = 0; i + 1 < calls.count; i++)
        bytes_print(text, " %.81s", tests->test[calls.test[i]].grid.cell);
    bytes_print(text, " |");
}

static void add_rule_options(struct bytes *text, const struct options *options,
                             const struct way *way)
{
    add_option(text, "timeout", options->timeout_text);
    if (options->strict)
        bytes_print(text, " --strict");
    if (options->memory_given)
        bytes_print(text, " --memory %" PRIu64, options->megabytes);
    allowances_add_options(text, &options->allow);
    for (size_t i = 0; i < options->code_pages.count; i++)
        add_option(text, "code-page", options->code_pages.word[i]);
    if (way->build)
        add_option(text, "build", way->build->text);
    if (way->language)
        add_option(text, "language", way->language->text);
}

/* It names the way, since any silent way would pass an unsolvable grid. */
static void add_repeating(struct bytes *text, const struct judging *judging,
                          const struct entry *entry,
                          const struct result *result)
{
    const struct judgement *failure = &result->failure;
    bool has_grid = failure->verdict != BUILD;
    if (has_grid)
        add_feeding(text, &judging->tests, failure);
    add_compiler_choice(text, result->way);
    bytes_add_argument(text, judging->options->self);
    bytes_print(text, " rank%s", has_grid ? " --grids -" : "");
    add_rule_options(text, judging->options, result->way);
    if (entry->ways.has_choice)
        add_option(text, "way", result->way->name.data);
    if (*entry->path == '-')
        bytes_print(text, " --");
    bytes_add_argument(text, entry->path);
    for (size_t i = 0; i < entry->linked_parts.count; i++)
        bytes_add_argument(text, entry->linked_parts.word[i]);
}

static void add_repeat(struct bytes *text, const struct judging *judging,
                       const struct entry *entry, const struct result *result)
{
    struct bytes command = {0};
    add_repeating(&command, judging, entry, result);
    bytes_print(text, "  repeat:");
    bytes_add_command(text, command.data);
    bytes_print(text, "\n");
    bytes_free(&command);
}

/* All that a run showed, and how to repeat it. */
void evidence_add(struct bytes *text, const struct judging *judging,
                  const struct entry *entry, const struct result *result)
{
    const struct judgement *failure = &result->failure;
    char ending[CAUSE_SIZE];
    outcome_describe(&failure->outcome, ending);
    if (*failure->outcome.called)
        bytes_print(text, "  called: %s\n", failure->outcome.called);
    bytes_print(text, "  ending: %s\n", ending);
    evidence_add_stdout(text, &failure->outcome, SHOWN_BYTES);
    bytes_print(text, "  stderr:%s\n",
                failure->outcome.err.size ? "" : " \"\"");
    excerpt_add(text, failure->outcome.err);
    add_repeat(text, judging, entry, result);
}
