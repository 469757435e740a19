/* Judge a program: on one grid, and then on them all. */
#include "judge.h"

#include <ctype.h>
#include <signal.h>
#include <string.h>

const char *const VERDICT_NAMES[VERDICTS] = {"ok",    "wrong",   "format",
                                             "crash", "timeout", "build"};

void outcome_describe(const struct outcome *outcome, char text[CAUSE_SIZE])
{
    static const char *const signals[] = {
        [SIGABRT] = " ABRT", [SIGBUS] = " BUS",   [SIGFPE] = " FPE",
        [SIGHUP] = " HUP",   [SIGILL] = " ILL",   [SIGINT] = " INT",
        [SIGKILL] = " KILL", [SIGPIPE] = " PIPE", [SIGQUIT] = " QUIT",
        [SIGSEGV] = " SEGV", [SIGTERM] = " TERM", [SIGTRAP] = " TRAP"};
    int status = outcome->status;
    size_t number = (size_t)status - 128;
    if (outcome->ending == EXITED)
        snprintf(text, CAUSE_SIZE, "status %d%s", status,
                 status == 126   ? " (cannot be run)"
                 : status == 127 ? " (command not found)"
                                 : "");
    else if (outcome->ending == SIGNALLED)
        snprintf(text, CAUSE_SIZE, "status %d (signal%s)", status,
                 number < COUNT(signals) && signals[number] ? signals[number]
                                                            : "");
    else
        snprintf(text, CAUSE_SIZE, "stopped by the judge");
}

/* Whether the output is a right answer but for its spaces and punctuation. */
static bool is_badly_written(struct board board, struct bytes out)
{
    struct bytes moves = {0};
    for (size_t i = 0; i < out.size; i++)
        if (isalnum((unsigned char)out.data[i]))
            bytes_add(&moves, out.data + i, 1);
    bool right = solver_check(board, moves, true).right;
    bytes_free(&moves);
    return right;
}

/*
 * Right output passes however the entry ends, since golfed code often returns
 * what it likes. For the same reason a status alone does not make a crash.
 */
static enum verdict judge_run(const struct options *options, struct board board,
                              const struct outcome *outcome,
                              struct check *check)
{
    char ending[CAUSE_SIZE];
    if (outcome->ending == TIMED_OUT) {
        snprintf(check->cause, CAUSE_SIZE, "timed out after %g s",
                 options->timeout);
        return TIMEOUT;
    }
    if (outcome->ending == FLOODED) {
        strcpy(check->cause, "endless output, cut off after 100 MB");
        return WRONG;
    }
    *check = solver_check(board, outcome->out, options->strict);
    if (check->right && !outcome_never_ran(outcome))
        return OK;
    if (outcome->status && check->moves == 0 &&
        strspn(outcome->out.size ? outcome->out.data : "", "\r\n") ==
            outcome->out.size) {
        outcome_describe(outcome, ending);
        snprintf(check->cause, CAUSE_SIZE,
                 "it printed nothing, and ended with %.100s", ending);
        return CRASH;
    }
    if (is_badly_written(board, outcome->out))
        return FORMAT;
    return outcome->ending == SIGNALLED ||
                   (outcome->status && outcome->err.size)
               ? CRASH
               : WRONG;
}

/* Count a run, and keep its outcome if it is the earliest failure. */
static bool result_add(struct result *result, const struct judging *judging,
                       size_t test, struct outcome outcome)
{
    struct board board = judging->tests.test[test].board;
    struct check check;
    enum verdict verdict = judge_run(judging->options, board, &outcome, &check);
    result->tried++;
    result->seconds += outcome.seconds;
    if (verdict == OK) {
        int shortest = solver_shortest(board);
        result->passed++;
        result->moves += (uint64_t)check.moves;
        result->shortest += shortest == UNSOLVABLE ? 0 : (uint64_t)shortest;
    } else if (result->verdict == OK || test < result->test) {
        outcome_free(&result->outcome);
        result->verdict = verdict;
        result->test = test;
        result->outcome = outcome;
        memcpy(result->cause, check.cause, CAUSE_SIZE);
        return false;
    }
    outcome_free(&outcome);
    return verdict == OK;
}

/*
 * Judge the tests from `next` up to `end`. In `rank`, a failure cancels the
 * later tests but waits for the earlier ones, so `jobs` cannot change it.
 */
static struct result judge_range(const struct judging *judging,
                                 const struct program *program, size_t next,
                                 size_t end, int jobs)
{
    struct result result = {0};
    int stopped = 0;
    while (next < end || runs_active() > 0) {
        for (; next < end && runs_active() < jobs; next++) {
            struct bytes input = board_text(judging->tests.test[next].board);
            meter_show("entry %zu of %zu, grid %zu of %zu", judging->entry + 1,
                       judging->entries, next + 1, judging->tests.count);
            run_start(program, input, next);
            bytes_free(&input);
        }
        struct outcome outcome;
        size_t test = run_wait(&outcome);
        stopped += outcome.ending == TIMED_OUT || outcome.ending == FLOODED;
        if (!result_add(&result, judging, test, outcome) &&
            (judging->options->rank || stopped == MAX_STOPS)) {
            end = test;
            runs_cancel_from(end);
        }
    }
    return result;
}

/* Other jobs can slow a run, so a time-out counts only if it recurs alone. */
struct result judge_program(const struct judging *judging,
                            const struct program *program)
{
    size_t count = judging->tests.count;
    int jobs = judging->options->jobs;
    struct result result = judge_range(judging, program, 0, count, jobs);
    if (result.verdict != TIMEOUT || jobs == 1)
        return result;
    struct result alone =
        judge_range(judging, program, result.test, result.test + 1, 1);
    outcome_free(&result.outcome);
    return alone.verdict != OK ? alone
                               : judge_range(judging, program, 0, count, 1);
}
