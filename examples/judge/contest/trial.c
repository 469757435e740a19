/*
 * A *trial* runs one program on the grids. A busy machine can make any program
 * late, so a time-out is run again with nothing else running.
 *
 * A grid is run *singly*, in a process of its own, or else *shared*, in a fork
 * of a server. A shared failure is only a *doubt*, until the grid has been run
 * singly as well.
 */
#include "private.h"

#include <stdlib.h>

#define NO_TEST SIZE_MAX

enum { FEWEST_TO_SHARE = 24 }; /* grids; a server's start costs some too */

enum standing { UNSETTLED, PASSED_SHARED, PASSED_SINGLY };

struct totals {
    uint64_t moves;
    double seconds;
};

struct trial {
    const struct judging *judging;
    struct program *program;
    bool keep_stdout;       /* all of a failure's, and not only what is shown */
    int jobs;               /* how many grids run at a time, for now */
    struct program *server; /* or NULL, if all runs are single */
    enum standing *standing; /* of each grid */
    struct totals single, shared;
    size_t first_printed; /* the earliest grid with any stdout, or NO_TEST */
    struct result result; /* until the end, its failure is no time-out */
    /*
     * The earliest of these are kept apart, so that to drop one drops no other.
     */
    struct judgement timeout, doubt;
};

/* ==== Runs that are kept to be shown ====================================== */

static void shown_free(struct judgement *shown)
{
    if (shown)
        outcome_free(&shown->outcome);
    free(shown);
}

/* For try. It takes the place of any earlier run of the grid. */
void result_show(struct result *result, const struct judging *judging,
                 const struct judgement *judgement)
{
    if (!result->shown)
        return;
    const struct options *options = judging->options;
    bool is_posted = options_write_post(options) &&
                     judging->tests.test[judgement->test].is_challenges;
    bool is_cut = !is_posted && judgement->outcome.out.size > TRY_SHOWN_BYTES;
    struct bytes out = judgement->outcome.out;
    struct judgement *copy = allocate(1, sizeof *copy);
    *copy = *judgement;
    copy->outcome.out = copy->outcome.err = (struct bytes){0};
    bytes_add(&copy->outcome.out, out.data,
              is_cut ? TRY_SHOWN_BYTES + 1 : out.size);
    if (options_show_every_run(options))
        excerpt_add_whole(&copy->outcome.err, judgement->outcome.err);
    else
        excerpt_add(&copy->outcome.err, judgement->outcome.err);
    shown_free(result->shown[copy->test]);
    result->shown[copy->test] = copy;
}

/* Its output is freed. The verdict and the figures stay. */
void result_free(struct result *result, const struct tests *tests)
{
    outcome_free(&result->failure.outcome);
    for (size_t test = 0; result->shown && test < tests->count; test++)
        shown_free(result->shown[test]);
    free(result->shown);
    result->shown = NULL;
}

/* ==== Keeping count ======================================================= */

static void start_grid(const struct judging *judging, struct program *program,
                       size_t test)
{
    struct bytes input = grid_text(judging->tests.test[test].grid);
    solver_show_progress("entry %zu of %zu, grid %zu of %zu",
                         judging->entry + 1, judging->entries, test + 1,
                         judging->tests.count);
    run_start(judging->machine->runner, program, input, test);
    bytes_free(&input);
}

static struct judgement wait_for_grid(const struct judging *judging)
{
    struct outcome outcome;
    size_t test = run_wait(judging->machine->runner, &outcome);
    return judge_run(judging->options, &judging->tests, test, outcome);
}

struct judgement trial_one_grid(const struct judging *judging,
                                struct program *program, size_t test)
{
    start_grid(judging, program, test);
    return wait_for_grid(judging);
}

static struct trial trial_begin(const struct judging *judging,
                                struct program *program, bool keep_stdout)
{
    size_t count = judging->tests.count;
    struct trial trial = {.judging = judging,
                          .program = program,
                          .keep_stdout = keep_stdout,
                          .standing = allocate(count, sizeof(enum standing)),
                          .first_printed = NO_TEST};
    if (judging->options->command == TRY_COMMAND)
        trial.result.shown = allocate(count, sizeof(struct judgement *));
    return trial;
}

/* The grid that it failed, or NO_TEST if it is no failure. */
static size_t failed_test(const struct judgement *judgement)
{
    return judgement->verdict == OK ? NO_TEST : judgement->test;
}

static size_t earlier(size_t one, size_t other)
{
    return one < other ? one : other;
}

static size_t trial_first_failed(const struct trial *trial)
{
    return earlier(
        failed_test(&trial->result.failure),
        earlier(failed_test(&trial->timeout), failed_test(&trial->doubt)));
}

/* `failure` is one of the three that the trial keeps. */
static bool trial_failed_first_by(const struct trial *trial,
                                  const struct judgement *failure)
{
    return failure->verdict != OK && failure->test == trial_first_failed(trial);
}

static void judgement_drop(struct judgement *judgement)
{
    outcome_free(&judgement->outcome);
    *judgement = (struct judgement){.verdict = OK};
}

static void trial_add_pass(struct trial *trial, struct judgement pass,
                           enum standing standing)
{
    struct totals *totals =
        standing == PASSED_SHARED ? &trial->shared : &trial->single;
    trial->standing[pass.test] = standing;
    totals->seconds += pass.outcome.seconds;
    totals->moves += (uint64_t)pass.moves;
    outcome_free(&pass.outcome);
}

/* It takes the place of `kept`, unless that is earlier. */
static void trial_keep(const struct trial *trial, struct judgement *kept,
                       struct judgement failure)
{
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

/* Of the usual grids, try shows only the challenge's and a failure. */
static bool is_to_be_shown(const struct judging *judging,
                           const struct judgement *judgement)
{
    return options_show_every_run(judging->options) ||
           judgement->verdict != OK ||
           judging->tests.test[judgement->test].is_challenges;
}

/* A pass gets this standing. */
static void trial_add(struct trial *trial, struct judgement judgement,
                      enum standing standing)
{
    if (judgement.outcome.out.size > 0 && judgement.test < trial->first_printed)
        trial->first_printed = judgement.test;
    if (judgement.outcome.status != 0)
        trial->result.erred = true;
    if (is_to_be_shown(trial->judging, &judgement))
        result_show(&trial->result, trial->judging, &judgement);
    if (judgement.verdict == OK)
        trial_add_pass(trial, judgement, standing);
    else if (judgement.verdict == TIMEOUT)
        trial_keep(trial, &trial->timeout, judgement);
    else
        trial_keep(trial, &trial->result.failure, judgement);
}

/*
 * The judge's own search waits until no run is under way. It would slow the
 * runs of whichever entry met a grid first.
 */
static void trial_add_up_shortest(struct trial *trial)
{
    const struct tests *tests = &trial->judging->tests;
    solver_show_progress("entry %zu of %zu, finding the shortest answers",
                         trial->judging->entry + 1, trial->judging->entries);
    for (size_t test = 0; test < tests->count; test++) {
        if (trial->standing[test] == UNSETTLED)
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
    if (trial_failed_first_by(trial, &trial->timeout)) {
        outcome_free(&result->failure.outcome);
        result->failure = trial->timeout;
    } else {
        outcome_free(&trial->timeout.outcome);
    }
    outcome_free(&trial->doubt.outcome);
    trial_add_up_shortest(trial);
    result->moves = trial->single.moves + trial->shared.moves;
    result->seconds = trial->single.seconds + trial->shared.seconds;
    free(trial->standing);
    return *result;
}

/* ==== Sharing ============================================================= */

/* Times must compare, and a run that is shown must be as its author's own. */
static bool may_share(const struct judging *judging)
{
    return judging->tests.count >= FEWEST_TO_SHARE &&
           judging->options->rank_by != SECONDS &&
           !options_show_every_run(judging->options);
}

/* The first grids are single, so that an entry which needs a server fails. */
static bool trial_shares(const struct trial *trial, size_t test)
{
    return trial->server && !trial->judging->tests.test[test].is_first;
}

/* No shared run counts any more. */
static void trial_stop_sharing(struct trial *trial)
{
    trial->server = NULL;
    trial->shared = (struct totals){0};
    judgement_drop(&trial->doubt);
    for (size_t test = 0; test < trial->judging->tests.count; test++)
        if (trial->standing[test] == PASSED_SHARED)
            trial->standing[test] = UNSETTLED;
}

/* Whether the grid passes in a fork of a new server. */
static bool trial_passes_shared(const struct trial *trial, size_t test)
{
    struct judgement again =
        trial_one_grid(trial->judging, trial->server, test);
    runs_end_idle(trial->judging->machine->runner);
    outcome_free(&again.outcome);
    return again.verdict == OK;
}

/*
 * If the grid fails singly too, that failure counts. If it passes singly and
 * then shared, the entry is random, and its wrong answer must not be forgotten.
 * Otherwise the entry does not fit its server. That is also all that it shows
 * to get no answer from a server, which has only half of each limit.
 */
static void trial_settle_doubt(struct trial *trial)
{
    struct judgement doubt = trial->doubt;
    struct judgement single =
        trial_one_grid(trial->judging, trial->program, doubt.test);
    trial->doubt = (struct judgement){.verdict = OK};
    if (single.verdict != OK) {
        outcome_free(&doubt.outcome);
        trial_add(trial, single, UNSETTLED);
        return;
    }
    outcome_free(&single.outcome);
    if (doubt.outcome.ending != IN_DOUBT &&
        trial_passes_shared(trial, doubt.test)) {
        trial_add(trial, doubt, UNSETTLED);
        trial->result.by_chance = true;
    } else {
        outcome_free(&doubt.outcome);
        trial_stop_sharing(trial);
    }
}

/* ==== Until the first failure ============================================= */

static void trial_take(struct trial *trial, struct judgement judgement)
{
    if (!trial_shares(trial, judgement.test))
        trial_add(trial, judgement, PASSED_SINGLY);
    else if (judgement.verdict == OK)
        trial_add(trial, judgement, PASSED_SHARED);
    else
        trial_keep(trial, &trial->doubt, judgement);
}

/*
 * Run the grids not yet passed, in order. A failure cancels the later grids but
 * waits for the earlier ones, so the jobs cannot change which is shown.
 */
static void trial_sweep_once(struct trial *trial)
{
    const struct judging *judging = trial->judging;
    struct runner *runner = judging->machine->runner;
    size_t next = 0;
    for (;;) {
        size_t end = earlier(trial_first_failed(trial), judging->tests.count);
        runs_cancel_from(runner, end);
        for (; next < end && runs_active(runner) < trial->jobs; next++)
            if (trial->standing[next] == UNSETTLED)
                start_grid(judging,
                           trial_shares(trial, next) ? trial->server
                                                     : trial->program,
                           next);
        if (runs_active(runner) == 0)
            break;
        trial_take(trial, wait_for_grid(judging));
    }
    runs_end_idle(runner);
}

/* The peak of a server's memory is known only when it ends. */
static void trial_sweep(struct trial *trial)
{
    trial_sweep_once(trial);
    if (!trial->server)
        return;
    if (trial->server->was_too_large)
        trial_stop_sharing(trial);
    if (trial_failed_first_by(trial, &trial->doubt))
        trial_settle_doubt(trial);
    if (!trial->server)
        trial_sweep_once(trial);
}

/* Count a run of the grid alone in place of the time-out. */
static bool trial_timeout_recurs(struct trial *trial)
{
    size_t test = trial->timeout.test;
    judgement_drop(&trial->timeout);
    trial->jobs = 1;
    trial_add(trial, trial_one_grid(trial->judging, trial->program, test),
              PASSED_SINGLY);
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
 * random entry could pass by luck. `server` is NULL if the program has none.
 */
struct result trial_until_failure(const struct judging *judging,
                                  struct program *program,
                                  struct program *server, bool keep_stdout,
                                  bool *forgiven)
{
    struct trial trial = trial_begin(judging, program, keep_stdout);
    trial.server = may_share(judging) ? server : NULL;
    trial.jobs = *forgiven ? 1 : judging->options->jobs;
    trial_sweep(&trial);
    if (trial_failed_first_by(&trial, &trial.timeout) && !*forgiven) {
        *forgiven = !trial_timeout_recurs(&trial);
        trial_sweep(&trial);
    }
    if (trial_failed_first_by(&trial, &trial.timeout))
        trial.result.by_chance = *forgiven;
    else if (trial.result.failure.verdict != OK && !trial.result.by_chance)
        trial.result.by_chance = !trial_failure_recurs(&trial);
    return trial_end(&trial);
}

/* ==== Past the first failure ============================================== */

/* A later time-out may have come from a crowd, so it is run again alone. */
void trial_show_rest(const struct judging *judging, struct program *program,
                     struct result *result)
{
    for (size_t test = 0; test < judging->tests.count; test++) {
        const struct judgement *shown = result->shown[test];
        bool is_settled = shown && (shown->verdict != TIMEOUT ||
                                    test == result->failure.test);
        if (!is_settled) {
            struct judgement run = trial_one_grid(judging, program, test);
            result_show(result, judging, &run);
            outcome_free(&run.outcome);
        }
        if (result->shown[test]->outcome.out.size > 0)
            result->printed = true;
    }
}
