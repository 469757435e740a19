/*
 * A *trial* runs one program on the grids. A busy machine can make any program
 * late, so in both modes a time-out counts only if it recurs with nothing else
 * running.
 */
#include "judge.h"

#include <stdlib.h>

#define NO_TEST SIZE_MAX

struct trial {
    const struct judging *judging;
    const struct program *program;
    bool keep_stdout;     /* all of a failure's, and not only what is shown */
    bool *passed;         /* for each grid */
    size_t first_printed; /* the earliest grid with any stdout, or NO_TEST */
    struct result result;
};

static void start_grid(const struct judging *judging,
                       const struct program *program, size_t test)
{
    struct bytes input = grid_text(judging->tests.test[test].grid);
    meter_show("entry %zu of %zu, grid %zu of %zu", judging->entry + 1,
               judging->entries, test + 1, judging->tests.count);
    run_start(program, input, test);
    bytes_free(&input);
    /* Search while the process starts, which nearly always takes longer. */
    test_shortest(&judging->tests.test[test]);
}

static struct judgement wait_for_grid(const struct judging *judging)
{
    struct outcome outcome;
    size_t test = run_wait(&outcome);
    return judge_run(judging->options, &judging->tests, test, outcome);
}

struct judgement trial_one_grid(const struct judging *judging,
                                const struct program *program, size_t test)
{
    start_grid(judging, program, test);
    return wait_for_grid(judging);
}

static struct trial trial_begin(const struct judging *judging,
                                const struct program *program, bool keep_stdout)
{
    return (struct trial){.judging = judging,
                          .program = program,
                          .keep_stdout = keep_stdout,
                          .passed =
                              allocate(judging->tests.count, sizeof(bool)),
                          .first_printed = NO_TEST};
}

static void trial_add_pass(struct trial *trial, const struct judgement *pass)
{
    int shortest = test_shortest(&trial->judging->tests.test[pass->test]);
    trial->passed[pass->test] = true;
    trial->result.passed++;
    trial->result.seconds += pass->outcome.seconds;
    trial->result.moves += (uint64_t)pass->moves;
    if (shortest != UNSOLVABLE)
        trial->result.shortest += (uint64_t)shortest;
}

/* Count a run. Its output is kept only if it is the earliest failure so far. */
static void trial_add(struct trial *trial, struct judgement judgement)
{
    struct judgement *failure = &trial->result.failure;
    if (judgement.outcome.out.size > 0 && judgement.test < trial->first_printed)
        trial->first_printed = judgement.test;

    if (judgement.verdict == OK) {
        trial_add_pass(trial, &judgement);
        outcome_free(&judgement.outcome);
    } else if (failure->verdict != OK && failure->test < judgement.test) {
        outcome_free(&judgement.outcome);
    } else {
        outcome_free(&failure->outcome);
        *failure = judgement;
        /* One byte more than is shown tells a report that there was more. */
        if (!trial->keep_stdout)
            bytes_cut(&failure->outcome.out, SHOWN_BYTES + 1);
    }
}

static struct result trial_end(struct trial *trial)
{
    const struct judgement *failure = &trial->result.failure;
    size_t last = failure->verdict == OK ? trial->judging->tests.count - 1
                                         : failure->test;
    trial->result.printed = trial->first_printed <= last;
    free(trial->passed);
    return trial->result;
}

/* ==== Until the first failure ============================================= */

/*
 * Run the grids not yet passed, `jobs` at a time. A failure cancels the later
 * grids but waits for the earlier ones, so `jobs` cannot change which is shown.
 */
static void trial_sweep(struct trial *trial, int jobs)
{
    size_t next = 0;
    size_t end = trial->judging->tests.count;
    for (;;) {
        for (; next < end && runs_active() < jobs; next++)
            if (!trial->passed[next])
                start_grid(trial->judging, trial->program, next);
        if (runs_active() == 0)
            return;
        trial_add(trial, wait_for_grid(trial->judging));
        if (trial->result.failure.verdict != OK) {
            end = trial->result.failure.test;
            runs_cancel_from(end);
        }
    }
}

/* Take back a time-out, and count another run of that grid in its place. */
static void trial_retry_timeout(struct trial *trial)
{
    struct judgement *timeout = &trial->result.failure;
    size_t test = timeout->test;
    outcome_free(&timeout->outcome);
    *timeout = (struct judgement){.verdict = OK};
    trial_add(trial, trial_one_grid(trial->judging, trial->program, test));
}

static bool trial_failure_recurs(const struct trial *trial)
{
    struct judgement again = trial_one_grid(trial->judging, trial->program,
                                            trial->result.failure.test);
    outcome_free(&again.outcome);
    return again.verdict != OK;
}

/*
 * After a time-out that does not recur, the trial goes on with one job. Any
 * other failure stands even if it does not recur, or a random entry could pass
 * by luck.
 */
struct result trial_until_failure(const struct judging *judging,
                                  const struct program *program,
                                  bool keep_stdout)
{
    struct trial trial = trial_begin(judging, program, keep_stdout);
    const struct judgement *failure = &trial.result.failure;
    trial_sweep(&trial, judging->options->jobs);
    while (failure->verdict == TIMEOUT) {
        trial_retry_timeout(&trial);
        if (failure->verdict != OK)
            break;
        trial_sweep(&trial, 1);
    }
    if (failure->verdict != OK && failure->verdict != TIMEOUT)
        trial.result.by_chance = !trial_failure_recurs(&trial);
    return trial_end(&trial);
}

/* ==== On every grid ======================================================= */

/*
 * Silence is right for an unsolvable grid, but not from a command that never
 * ran. Its status cannot prove that, so give it a grid that needs a move. If it
 * ends in the same way there, it either cannot run or is wrong.
 */
static bool command_runs(const struct program *program)
{
    struct outcome outcome;
    struct bytes input = grid_text(solver_flip(solver_target(), "1"));
    run_start(program, input, 0);
    run_wait(&outcome);
    bool runs = !outcome_may_not_have_run(&outcome);
    outcome_free(&outcome);
    bytes_free(&input);
    return runs;
}

static struct judgement trial_judge_command(const struct trial *trial,
                                            size_t test)
{
    struct judgement judgement =
        trial_one_grid(trial->judging, trial->program, test);
    if (judgement.verdict == TIMEOUT) {
        outcome_free(&judgement.outcome);
        judgement = trial_one_grid(trial->judging, trial->program, test);
    }
    bool has_printed = trial->first_printed != NO_TEST;
    if (judgement.verdict == OK && !has_printed &&
        outcome_may_not_have_run(&judgement.outcome) &&
        !command_runs(trial->program))
        judgement_blame_ending(&judgement);
    return judgement;
}

/*
 * One grid at a time, until the judge has had to stop MAX_STOPS runs. The time
 * of failed runs counts too.
 */
struct result trial_every_grid(const struct judging *judging,
                               const struct program *program)
{
    struct trial trial = trial_begin(judging, program, false);
    int stops = 0;
    for (size_t test = 0; test < judging->tests.count && stops < MAX_STOPS;
         test++) {
        struct judgement judgement = trial_judge_command(&trial, test);
        if (judgement.outcome.ending == TIMED_OUT ||
            judgement.outcome.ending == FLOODED)
            stops++;
        if (judgement.verdict != OK)
            trial.result.seconds += judgement.outcome.seconds;
        trial.result.tried++;
        trial_add(&trial, judgement);
    }
    return trial_end(&trial);
}
