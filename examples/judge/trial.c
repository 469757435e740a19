/*
 * A *trial* runs one program on the grids. A busy machine can make any program
 * late, so in both modes a time-out is run again with nothing else running.
 */
#include "judge.h"

#include <stdlib.h>

#define NO_TEST SIZE_MAX

struct trial {
    const struct judging *judging;
    const struct program *program;
    bool keep_stdout;     /* all of a failure's, and not only what is shown */
    int jobs;             /* how many grids run at a time, for now */
    bool *passed;         /* for each grid */
    size_t first_printed; /* the earliest grid with any stdout, or NO_TEST */
    struct result result; /* until the end, its failure is no time-out */
    /* The earliest is kept apart, so that to forgive it forgives no other. */
    struct judgement timeout;
};

static void start_grid(const struct judging *judging,
                       const struct program *program, size_t test)
{
    struct bytes input = grid_text(judging->tests.test[test].grid);
    meter_show("entry %zu of %zu, grid %zu of %zu", judging->entry + 1,
               judging->entries, test + 1, judging->tests.count);
    run_start(program, input, test);
    bytes_free(&input);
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
                          .jobs = 1,
                          .passed =
                              allocate(judging->tests.count, sizeof(bool)),
                          .first_printed = NO_TEST};
}

/* The grid that it failed, or NO_TEST if it is no failure. */
static size_t failed_test(const struct judgement *judgement)
{
    return judgement->verdict == OK ? NO_TEST : judgement->test;
}

static bool trial_timed_out_first(const struct trial *trial)
{
    return failed_test(&trial->timeout) < failed_test(&trial->result.failure);
}

static size_t trial_first_failed(const struct trial *trial)
{
    return failed_test(trial_timed_out_first(trial) ? &trial->timeout
                                                    : &trial->result.failure);
}

static void trial_add_pass(struct trial *trial, struct judgement pass)
{
    trial->passed[pass.test] = true;
    trial->result.passed++;
    trial->result.seconds += pass.outcome.seconds;
    trial->result.moves += (uint64_t)pass.moves;
    outcome_free(&pass.outcome);
}

/* It is kept only if it is the earliest of its kind so far. */
static void trial_add_failure(struct trial *trial, struct judgement failure)
{
    bool is_timeout = failure.verdict == TIMEOUT;
    struct judgement *kept =
        is_timeout ? &trial->timeout : &trial->result.failure;
    if (failed_test(kept) < failure.test) {
        outcome_free(&failure.outcome);
        return;
    }
    outcome_free(&kept->outcome);
    *kept = failure;
    kept->jobs = trial->jobs;
    /* One byte more than is shown tells a report that there was more. */
    if (!trial->keep_stdout)
        bytes_cut(&kept->outcome.out, SHOWN_BYTES + 1);
}

static void trial_add(struct trial *trial, struct judgement judgement)
{
    if (judgement.outcome.out.size > 0 && judgement.test < trial->first_printed)
        trial->first_printed = judgement.test;
    if (judgement.verdict == OK)
        trial_add_pass(trial, judgement);
    else
        trial_add_failure(trial, judgement);
}

/*
 * The judge's own search waits until no run is under way. It would slow the
 * runs of whichever entry met a grid first.
 */
static void trial_add_up_shortest(struct trial *trial)
{
    const struct tests *tests = &trial->judging->tests;
    meter_show("entry %zu of %zu, finding the shortest answers",
               trial->judging->entry + 1, trial->judging->entries);
    for (size_t test = 0; test < tests->count; test++) {
        if (!trial->passed[test])
            continue;
        int shortest = test_shortest(&tests->test[test]);
        if (shortest != UNSOLVABLE)
            trial->result.shortest += (uint64_t)shortest;
        signals_obey();
    }
}

static struct result trial_end(struct trial *trial)
{
    struct result *result = &trial->result;
    result->printed = trial->first_printed != NO_TEST &&
                      trial->first_printed <= trial_first_failed(trial);
    if (trial_timed_out_first(trial)) {
        outcome_free(&result->failure.outcome);
        result->failure = trial->timeout;
    } else {
        outcome_free(&trial->timeout.outcome);
    }
    trial_add_up_shortest(trial);
    free(trial->passed);
    return *result;
}

/* ==== Until the first failure ============================================= */

/*
 * Run the grids not yet passed, in order. A failure cancels the later grids but
 * waits for the earlier ones, so the jobs cannot change which is shown.
 */
static void trial_sweep(struct trial *trial)
{
    size_t next = 0;
    for (;;) {
        size_t end = trial_first_failed(trial);
        runs_cancel_from(end);
        if (end == NO_TEST)
            end = trial->judging->tests.count;
        for (; next < end && runs_active() < trial->jobs; next++)
            if (!trial->passed[next])
                start_grid(trial->judging, trial->program, next);
        if (runs_active() == 0)
            return;
        trial_add(trial, wait_for_grid(trial->judging));
    }
}

/* Count a run of the grid alone in place of the time-out. */
static bool trial_timeout_recurs(struct trial *trial)
{
    size_t test = trial->timeout.test;
    outcome_free(&trial->timeout.outcome);
    trial->timeout = (struct judgement){.verdict = OK};
    trial->jobs = 1;
    trial_add(trial, trial_one_grid(trial->judging, trial->program, test));
    return trial->timeout.verdict == TIMEOUT;
}

static bool trial_failure_recurs(const struct trial *trial)
{
    struct judgement again = trial_one_grid(trial->judging, trial->program,
                                            trial->result.failure.test);
    outcome_free(&again.outcome);
    return again.verdict != OK;
}

/*
 * An entry is *forgiven* one time-out that does not recur, in all its ways
 * together. From then on it runs one grid at a time, so a crowd cannot be to
 * blame for another. Every other failure stands even if it does not recur, or a
 * random entry could pass by luck.
 */
struct result trial_until_failure(const struct judging *judging,
                                  const struct program *program,
                                  bool keep_stdout, bool *forgiven)
{
    struct trial trial = trial_begin(judging, program, keep_stdout);
    trial.jobs = *forgiven ? 1 : judging->options->jobs;
    trial_sweep(&trial);
    if (trial_timed_out_first(&trial) && !*forgiven) {
        *forgiven = !trial_timeout_recurs(&trial);
        trial_sweep(&trial);
    }
    if (trial_timed_out_first(&trial))
        trial.result.by_chance = *forgiven;
    else if (trial.result.failure.verdict != OK)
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
