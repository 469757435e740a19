/* What try prints: every run of one entry, and then how many of them passed. */
#include "private.h"

static void add_verdict(struct bytes *text, const struct test *test,
                        const struct judgement *run)
{
    bytes_print(text, "%s %d: %s", test->family, test->number,
                VERDICT_NAMES[run->verdict]);
    if (run->verdict != OK)
        bytes_print(text, ": %s\n", run->cause);
    else if (solver_shortest(test->grid) == UNSOLVABLE)
        bytes_print(text, ": it is unsolvable, and got no moves\n");
    else
        bytes_print(text, ": it reaches the target in %ld move%s\n", run->moves,
                    plural((size_t)run->moves));
}

static void add_output(struct bytes *text, const struct outcome *outcome)
{
    char ending[CAUSE_SIZE];
    outcome_describe(outcome, ending);
    if (!outcome_succeeded(outcome))
        bytes_print(text, "  ending: %s\n", ending);
    account_add_stdout(text, outcome, TRY_SHOWN_BYTES);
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

/* Return how many passed. */
static size_t print_runs(const struct tests *tests, const struct result *result)
{
    size_t passed = 0;
    for (size_t test = 0; test < tests->count; test++) {
        const struct judgement *run = result->shown[test];
        struct bytes text = {0};
        add_verdict(&text, &tests->test[test], run);
        add_output(&text, &run->outcome);
        if (run->verdict == OK)
            passed++;
        else
            add_remedy(&text, tests->test[test].grid);
        fputs(text.data, stdout);
        bytes_free(&text);
    }
    return passed;
}

static void print_failed_build(const struct judgement *failure)
{
    struct bytes text = {0};
    bytes_print(&text, "%s: %s\n", VERDICT_NAMES[BUILD], failure->cause);
    excerpt_add(&text, failure->outcome.err);
    fputs(text.data, stdout);
    bytes_free(&text);
}

void try_print(const struct judging *judging, const struct entry *entry)
{
    const struct result *result = entry_result(entry);
    size_t count = judging->tests.count;
    size_t passed = 0;
    struct bytes text = {0};
    if (result->failure.verdict == BUILD)
        print_failed_build(&result->failure);
    else
        passed = print_runs(&judging->tests, result);

    if (result->failure.verdict != OK) {
        if (*result->failure.outcome.called)
            bytes_print(&text, "  called: %s\n",
                        result->failure.outcome.called);
        advice_add(&text, judging, entry);
        account_add_summaries(&text, judging, entry);
    }
    printf("%s%s\n", text.size > 0 ? "\n" : "", bytes_text(text));
    bytes_free(&text);

    notes_add_rules(&text, judging, entry, 1);
    notes_add(&text, entry, 1);
    entry_add_language(&text, entry);
    printf("%s, %zu byte%s: %zu of %zu grid%s passed\n", text.data,
           entry->sizes.bytes, plural(entry->sizes.bytes), passed, count,
           plural(count));
    bytes_free(&text);
}
