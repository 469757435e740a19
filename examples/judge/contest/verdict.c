/* The verdict on one run, or on one build. */
#include "private.h"

#include <inttypes.h>
#include <string.h>

const char *const VERDICT_NAMES[VERDICTS] = {
    [OK] = "ok",       [WRONG] = "wrong",     [FORMAT] = "format",
    [CRASH] = "crash", [TIMEOUT] = "timeout", [BUILD] = "build"};

bool output_is_blank(struct bytes out)
{
    return strspn(bytes_text(out), "\r\n") == out.size;
}

/* Golfed code often returns what it likes, so a status alone is no crash. */
static bool has_crashed(const struct outcome *outcome)
{
    return outcome->ending == SIGNALLED ||
           (outcome->status != 0 && outcome->err.size > 0);
}

/* With no output, there is nothing to go on but how it ended. */
static void blame_ending(struct judgement *judgement)
{
    char ending[CAUSE_SIZE];
    outcome_describe(&judgement->outcome, ending);
    judgement->verdict = CRASH;
    snprintf(judgement->cause, CAUSE_SIZE,
             "it printed nothing, and ended with %.100s", ending);
}

/* For a run that ended by itself. Right output passes, whatever its status. */
static void judge_output(struct judgement *judgement, struct grid grid,
                         bool strict)
{
    const struct outcome *outcome = &judgement->outcome;
    struct check check = solver_check(grid, outcome->out, strict);
    if (check.right) {
        judgement->moves = check.moves;
        return;
    }
    memcpy(judgement->cause, check.cause, CAUSE_SIZE);
    if (outcome->status != 0 && output_is_blank(outcome->out))
        blame_ending(judgement);
    else if (solver_check_moves_alone(grid, outcome->out))
        judgement->verdict = FORMAT;
    else
        judgement->verdict = has_crashed(outcome) ? CRASH : WRONG;
}

struct judgement judge_run(const struct options *options,
                           const struct tests *tests, size_t test,
                           struct outcome outcome)
{
    struct judgement judgement = {
        .verdict = OK, .test = test, .outcome = outcome};
    char *cause = judgement.cause;
    if (outcome.ending == TIMED_OUT) {
        judgement.verdict = TIMEOUT;
        snprintf(cause, CAUSE_SIZE, "timed out after %g s", options->timeout);
    } else if (outcome.ending == FLOODED) {
        judgement.verdict = WRONG;
        snprintf(cause, CAUSE_SIZE, "endless output, cut off after 100 MB");
    } else if (outcome.ending == TOO_MANY_TASKS) {
        judgement.verdict = CRASH;
        snprintf(cause, CAUSE_SIZE, "it had more than %d processes and threads",
                 MAX_TASKS);
    } else if (outcome.ending == TOO_MUCH_MEMORY) {
        judgement.verdict = CRASH;
        snprintf(cause, CAUSE_SIZE, "it used more than %" PRIu64 " MB",
                 options->megabytes);
    } else if (outcome.ending == NO_ROOM || outcome.ending == IN_DOUBT) {
        judgement.verdict = CRASH;
        outcome_describe(&outcome, cause);
    } else {
        judge_output(&judgement, tests->test[test].grid, options->strict);
    }
    return judgement;
}

void judgement_add_summary(struct bytes *text, const struct judgement *failure)
{
    bytes_print(text, "%s", failure->cause);
    if (*failure->outcome.called)
        bytes_print(text, CALLED_LEAD "%s", failure->outcome.called);
    excerpt_add_one_line(text, STDERR_LEAD, failure->outcome.err);
}

/* `cause` says what it is if the build fails, or the parsing. */
struct judgement judge_build(struct outcome outcome, const char *cause)
{
    static const char *const limits[] = {
        [EXITED] = "",
        [SIGNALLED] = "",
        [TIMED_OUT] = " within a minute",
        [FLOODED] = " within 100 MB",
        [TOO_MANY_TASKS] = " within the limit on processes",
        [TOO_MUCH_MEMORY] = " within the limit on memory",
        [NO_ROOM] = " within the room on the disk"};
    struct judgement judgement = {.verdict = OK, .outcome = outcome};
    if (outcome_succeeded(&outcome))
        return judgement;
    judgement.verdict = BUILD;
    bytes_free(&judgement.outcome.out);
    snprintf(judgement.cause, CAUSE_SIZE, "%s%s", cause,
             limits[outcome.ending]);
    return judgement;
}
