/* The verdict on one run, or on one build. */
#include "judge.h"

#include <signal.h>
#include <string.h>

const char *const VERDICT_NAMES[VERDICTS] = {
    [OK] = "ok",       [WRONG] = "wrong",     [FORMAT] = "format",
    [CRASH] = "crash", [TIMEOUT] = "timeout", [BUILD] = "build"};

static const char *signal_name(int status)
{
    static const char *const names[] = {
        [SIGABRT] = " ABRT", [SIGBUS] = " BUS",   [SIGFPE] = " FPE",
        [SIGHUP] = " HUP",   [SIGILL] = " ILL",   [SIGINT] = " INT",
        [SIGKILL] = " KILL", [SIGPIPE] = " PIPE", [SIGQUIT] = " QUIT",
        [SIGSEGV] = " SEGV", [SIGTERM] = " TERM", [SIGTRAP] = " TRAP"};
    size_t number = (size_t)status - SIGNAL_BASE;
    return number < COUNT(names) && names[number] ? names[number] : "";
}

/* A shell that cannot start a command says so. Golfed C returns in silence. */
static const char *status_meaning(const struct outcome *outcome)
{
    if (outcome->err.size > 0 && outcome->status == CANNOT_RUN)
        return " (cannot be run)";
    if (outcome->err.size > 0 && outcome->status == NOT_FOUND)
        return " (command not found)";
    return "";
}

void outcome_describe(const struct outcome *outcome, char text[CAUSE_SIZE])
{
    if (outcome->ending == EXITED)
        snprintf(text, CAUSE_SIZE, "status %d%s", outcome->status,
                 status_meaning(outcome));
    else if (outcome->ending == SIGNALLED)
        snprintf(text, CAUSE_SIZE, "status %d (signal%s)", outcome->status,
                 signal_name(outcome->status));
    else
        snprintf(text, CAUSE_SIZE, "stopped by the judge");
}

/* Call a run a crash, when there is nothing to go on but how it ended. */
void judgement_blame_ending(struct judgement *judgement)
{
    char ending[CAUSE_SIZE];
    outcome_describe(&judgement->outcome, ending);
    judgement->verdict = CRASH;
    snprintf(judgement->cause, CAUSE_SIZE,
             "it printed nothing, and ended with %.100s", ending);
}

static bool is_blank(struct bytes out)
{
    return strspn(bytes_text(out), "\r\n") == out.size;
}

/* Golfed code often returns what it likes, so a status alone is no crash. */
static bool has_crashed(const struct outcome *outcome)
{
    return outcome->ending == SIGNALLED ||
           (outcome->status != 0 && outcome->err.size > 0);
}

/* Right output passes, however the entry ends. */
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
    if (outcome->status != 0 && is_blank(outcome->out))
        judgement_blame_ending(judgement);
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
    if (outcome.ending == TIMED_OUT) {
        judgement.verdict = TIMEOUT;
        snprintf(judgement.cause, CAUSE_SIZE, "timed out after %g s",
                 options->timeout);
    } else if (outcome.ending == FLOODED) {
        judgement.verdict = WRONG;
        strcpy(judgement.cause, "endless output, cut off after 100 MB");
    } else {
        judge_output(&judgement, tests->test[test].grid, options->strict);
    }
    return judgement;
}

/* A build prints the program, which is no use if it then fails. */
struct judgement judge_build(struct outcome outcome)
{
    struct judgement judgement = {.verdict = OK, .outcome = outcome};
    if (outcome_succeeded(&outcome))
        return judgement;
    judgement.verdict = BUILD;
    bytes_free(&judgement.outcome.out);
    snprintf(judgement.cause, CAUSE_SIZE, "it does not build%s",
             outcome.ending == TIMED_OUT ? " within a minute"
             : outcome.ending == FLOODED ? " within 100 MB"
                                         : "");
    return judgement;
}
