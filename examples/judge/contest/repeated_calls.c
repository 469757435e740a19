/*
 * The golf site wants a function to be reusable. So one that has passed every
 * grid gets one more run, in which its wrapper calls it several times. A NUL
 * stands between the output of one call and that of the next.
 */
#include "private.h"

#include <string.h>

static void calls_add_once(struct calls *calls, size_t test)
{
    for (size_t i = 0; i < calls->count; i++)
        if (calls->test[i] == test)
            return;
    calls->test[calls->count++] = test;
}

/*
 * The first grid that needs moves, an unsolvable one, the last that needs
 * moves, and the first again. Given just those, it chooses the same.
 */
struct calls calls_choose(const struct tests *tests)
{
    const size_t none = tests->count;
    size_t first = none;
    size_t last = none;
    size_t unsolvable = none;
    for (size_t test = 0; test < tests->count; test++) {
        int shortest = test_shortest(&tests->test[test]);
        if (shortest > 0 && first == none)
            first = test;
        if (shortest > 0)
            last = test;
        if (shortest == UNSOLVABLE && unsolvable == none)
            unsolvable = test;
    }

    struct calls calls = {0};
    calls_add_once(&calls, first == none ? 0 : first);
    if (unsolvable != none)
        calls_add_once(&calls, unsolvable);
    if (last != none)
        calls_add_once(&calls, last);
    calls.test[calls.count++] = calls.test[0];
    return calls;
}

/* The first grid is stdin as ever, and the others are files. */
static struct outcome calls_run(struct runner *runner,
                                const struct tests *tests, struct calls calls,
                                const struct program *once)
{
    static const char *const names[MAX_CALLS] = {NULL, "grid-2", "grid-3",
                                                 "grid-4"};
    struct bytes grids[MAX_CALLS] = {0};
    struct program program = program_copy(once);
    program.timeout *= (double)calls.count;
    for (size_t i = 0; i < calls.count; i++)
        grids[i] = grid_text(tests->test[calls.test[i]].grid);
    for (size_t i = 1; i < calls.count; i++) {
        program_add_file(&program, names[i], grids[i]);
        words_take(&program.command, string_print("./%s", names[i]));
    }

    struct outcome outcome = run_alone(runner, &program, grids[0]);
    if (outcome.ending == TIMED_OUT) { /* the machine may have been busy */
        outcome_free(&outcome);
        outcome = run_alone(runner, &program, grids[0]);
    }
    program_free(&program);
    for (size_t i = 0; i < calls.count; i++)
        bytes_free(&grids[i]);
    return outcome;
}

/*
 * Judge the call whose output starts at `start`, which is past the end if the
 * call was never made. The judgement borrows from the outcome.
 */
static struct judgement call_judge(const struct judging *judging, size_t test,
                                   struct outcome outcome, size_t start)
{
    if (start > outcome.out.size) {
        outcome.out = bytes_of("");
        return (struct judgement){.verdict = CRASH,
                                  .test = test,
                                  .cause = "the call before ended the process",
                                  .outcome = outcome};
    }
    struct bytes printed = bytes_of(bytes_text(outcome.out) + start);
    if (start + printed.size < outcome.out.size)
        outcome.ending = EXITED; /* it was over before the run ended */
    outcome.out = printed;
    return judge_run(judging->options, &judging->tests, test, outcome);
}

/* Give a failed call a copy of what it borrowed, and say which call it was. */
static struct judgement call_blame(struct judgement call, size_t number)
{
    struct judgement failure = call;
    failure.call = (int)number;
    failure.outcome.out = failure.outcome.err = (struct bytes){0};
    bytes_join(&failure.outcome.out, call.outcome.out);
    bytes_join(&failure.outcome.err, call.outcome.err);
    if (number > 1)
        snprintf(failure.cause, CAUSE_SIZE,
                 "a later call failed (call %zu in one process): %.180s",
                 number, call.cause);
    return failure;
}

/* Right answers may be too long all together, and then nothing is learnt. */
struct judgement reuse_judge(const struct judging *judging,
                             const struct program *program)
{
    struct calls calls = calls_choose(&judging->tests);
    struct outcome outcome =
        calls_run(judging->machine->runner, &judging->tests, calls, program);
    struct judgement judgement = {.verdict = OK};
    bool can_tell =
        outcome_called_function(&outcome) && outcome.ending != FLOODED;
    size_t start = 0;
    for (size_t i = 0; can_tell && i < calls.count; i++) {
        struct judgement call =
            call_judge(judging, calls.test[i], outcome, start);
        if (call.verdict != OK) {
            judgement = call_blame(call, i + 1);
            break;
        }
        start += call.outcome.out.size + 1;
    }
    outcome_free(&outcome);
    return judgement;
}
