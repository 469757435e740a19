/*
 * What try prints. With --grids that is every run of the entry. Otherwise it is
 * the challenge's own grids, as far as the entry got, and any failure.
 */
#include "private.h"

enum { BRIEF_BYTES = 70 }; /* of stdout, for a run that fits two lines */

/* ==== One run ============================================================= */

static void add_verdict(struct bytes *text, const struct test *test,
                        const struct judgement *run)
{
    bytes_print(text, "%s %d", test->family, test->number);
    if (test->caption)
        bytes_print(text, " (%s)", test->caption);
    bytes_print(text, ": %s", VERDICT_NAMES[run->verdict]);
    if (run->verdict != OK)
        bytes_print(text, ": %s\n", run->cause);
    else if (!solver_is_solvable(test->grid))
        bytes_print(text, ": it is unsolvable, and got no moves\n");
    else
        bytes_print(text, ": it reaches the target in %ld move%s\n", run->moves,
                    plural((size_t)run->moves));
}

static void add_stderr(struct bytes *text, const struct outcome *outcome)
{
    if (outcome->err.size > 0)
        bytes_print(text, "  stderr:\n%s", outcome->err.data);
}

static void add_remedy(struct bytes *text, struct grid grid)
{
    const char *moves = solver_answer(grid);
    bytes_print(text, "  grid: %.81s\n", grid.cell);
    if (!moves)
        bytes_print(text, "  shortest: no moves, since it is unsolvable\n");
    else if (!*moves)
        bytes_print(text, "  shortest: no moves, since it is solved\n");
    else
        bytes_print(text, "  shortest: %s\n", moves);
}

static void add_whole_run(struct bytes *text, const struct test *test,
                          const struct judgement *run)
{
    char ending[CAUSE_SIZE];
    outcome_describe(&run->outcome, ending);
    add_verdict(text, test, run);
    if (!outcome_succeeded(&run->outcome))
        bytes_print(text, "  ending: %s\n", ending);
    evidence_add_stdout(text, &run->outcome, TRY_SHOWN_BYTES);
    add_stderr(text, &run->outcome);
    if (run->verdict != OK)
        add_remedy(text, test->grid);
}

/* ==== The runs ============================================================ */

/* Return how many passed. */
static size_t print_every_run(FILE *stream, const struct tests *tests,
                              const struct result *result)
{
    size_t passed = 0;
    for (size_t test = 0; test < tests->count; test++) {
        struct bytes text = {0};
        add_whole_run(&text, &tests->test[test], result->shown[test]);
        if (result->shown[test]->verdict == OK)
            passed++;
        fputs(text.data, stream);
        bytes_free(&text);
    }
    return passed;
}

/*
 * Of the passes, only the first with any stderr shows that. A failure shows its
 * own, and then the same is not shown before it.
 */
static void add_chief_runs(struct bytes *text, const struct tests *tests,
                           const struct result *result)
{
    const struct judgement *failure = NULL;
    size_t end = tests->count;
    bool stderr_is_shown = false;
    if (result->failure.verdict != OK) {
        failure = result->shown[result->failure.test];
        end = failure->call > 0 ? end : failure->test;
    }
    for (size_t test = 0; test < end; test++) {
        const struct judgement *run = result->shown[test];
        if (!tests->test[test].is_challenges || run == failure)
            continue;
        add_verdict(text, &tests->test[test], run);
        evidence_add_stdout(text, &run->outcome, BRIEF_BYTES);
        bool comes_later =
            failure && bytes_equal(failure->outcome.err, run->outcome.err);
        if (!stderr_is_shown && !comes_later && run->outcome.err.size > 0) {
            add_stderr(text, &run->outcome);
            stderr_is_shown = true;
        }
    }
    if (failure)
        add_whole_run(text, &tests->test[failure->test], failure);
}

/* ==== All together ======================================================== */

/* What to do about a failure, and how the other ways did. */
static void add_remarks(struct bytes *text, const struct judging *judging,
                        const struct entry *entry)
{
    const struct judgement *failure = &entry->decisive->failure;
    struct bytes remarks = {0};
    if (failure->verdict == OK)
        return;
    if (*failure->outcome.called)
        bytes_print(&remarks, "  called: %s\n", failure->outcome.called);
    advice_add(&remarks, judging, entry, NULL);
    other_ways_add_summaries(&remarks, judging, entry);
    if (remarks.size > 0)
        bytes_print(text, "\n%s", remarks.data);
    bytes_free(&remarks);
}

static void add_ending(struct bytes *text, const struct judging *judging,
                       const struct entry *entry)
{
    add_remarks(text, judging, entry);
    bytes_print(text, "\n");
    notes_add_rules(text, judging, entry, 1);
    notes_add(text, entry, 1);
    entry_add_language(text, judging->machine, entry);
    bytes_print(text, ", %zu byte%s: ", entry->sizes.bytes,
                plural(entry->sizes.bytes));
}

void try_print(FILE *stream, const struct judging *judging,
               const struct entry *entry)
{
    const struct result *result = entry->decisive;
    bool shows_all = options_show_every_run(judging->options);
    size_t count = judging->tests.count;
    size_t passed = 0;
    struct bytes text = {0};
    if (result->failure.verdict == BUILD) {
        bytes_print(&text, "%s: %s\n", VERDICT_NAMES[BUILD],
                    result->failure.cause);
        excerpt_add(&text, result->failure.outcome.err);
    } else if (shows_all) {
        passed = print_every_run(stream, &judging->tests, result);
    } else {
        add_chief_runs(&text, &judging->tests, result);
    }

    add_ending(&text, judging, entry);
    if (shows_all)
        bytes_print(&text, "%zu of %zu grid%s passed\n", passed, count,
                    plural(count));
    else
        bytes_print(&text, "%s\n", VERDICT_NAMES[result->failure.verdict]);
    fputs(text.data, stream);
    bytes_free(&text);
}
