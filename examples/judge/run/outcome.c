/* What came of a run: its output, the files that it left, and how it ended. */
#include "private.h"

#include <signal.h>
#include <string.h>

enum {
    STDERR_START = 1 << 16, /* of a long stderr, so much is kept */
    STDERR_END = 1 << 20,   /* and at least so much */
};

/* ==== Gathering it ======================================================== */

/* An error may be at either end of stderr, so it is the middle that goes. */
void outcome_add_stderr(struct outcome *outcome, const char *data, size_t size)
{
    static const char gap[] = "\n...\n";
    struct bytes *err = &outcome->err;
    bytes_add(err, data, size);
    if (err->size <= (size_t)2 * STDERR_END)
        return;
    char *end = stpcpy(err->data + STDERR_START, gap);
    memmove(end, err->data + err->size - STDERR_END, STDERR_END + 1);
    err->size = STDERR_START + strlen(gap) + STDERR_END;
}

/* `signal` is the one that ended it, or else 0. A limit that it broke stays. */
void outcome_end(struct outcome *outcome, int status, int signal)
{
    outcome->status = signal ? SIGNAL_BASE + signal : status;
    if (signal && outcome->ending == EXITED)
        outcome->ending = SIGNALLED;
}

/* A function's wrapper leaves a file that says which function it called. */
static void collect_called(struct outcome *outcome, const struct cell *cell)
{
    struct bytes note = {0};
    struct bytes name = {0};
    if (cell_read(cell, "called", NAME_SIZE, &note)) {
        bytes_cut(&note, NAME_SIZE - 1);
        bytes_add_printable(&name, note.data, note.size);
    }
    snprintf(outcome->called, NAME_SIZE, "%s", bytes_text(name));
    bytes_free(&note);
    bytes_free(&name);
}

static void collect_built(struct outcome *outcome, const struct cell *cell)
{
    if (!cell_read(cell, BUILT_FILE, MAX_BUILT, &outcome->out)) {
        bytes_print(&outcome->err, "The build left no program.\n");
        outcome->status = 1;
    } else if (outcome->out.size > MAX_BUILT) {
        outcome->ending = FLOODED;
    }
}

/*
 * Take what a run that has ended left in its folder. The path of that folder
 * would tell an author nothing, and make the same error differ between runs.
 */
void outcome_collect(struct outcome *outcome, const struct program *program,
                     const struct cell *cell)
{
    enum purpose purpose = program->purpose;
    if (purpose != TO_ASK)
        bytes_replace(&outcome->err, cell->home, ".");
    if (purpose == TO_CALL)
        collect_called(outcome, cell);
    if (purpose == TO_BUILD && outcome_succeeded(outcome))
        collect_built(outcome, cell);
    if (program->amendment.make)
        program->amendment.make(outcome, program->amendment.argument);
}

void outcome_free(struct outcome *outcome)
{
    bytes_free(&outcome->out);
    bytes_free(&outcome->err);
}

/* ==== What it shows ======================================================= */

bool outcome_ended_by_itself(const struct outcome *outcome)
{
    return outcome->ending == EXITED || outcome->ending == SIGNALLED;
}

bool outcome_succeeded(const struct outcome *outcome)
{
    return outcome->ending == EXITED && outcome->status == 0;
}

/* So ends a command that cannot be started. But so may a program that ran. */
bool outcome_may_not_have_run(const struct outcome *outcome)
{
    return outcome->ending == EXITED && outcome->out.size == 0 &&
           (outcome->status == CANNOT_RUN || outcome->status == NOT_FOUND);
}

/* Whether it complains as a program does that has met the sandbox. */
bool outcome_was_denied(const struct outcome *outcome)
{
    return text_matches(bytes_text(outcome->err), "[Pp]ermission denied") ||
           outcome_was_denied_writing(outcome);
}

bool outcome_was_denied_writing(const struct outcome *outcome)
{
    return text_matches(bytes_text(outcome->err), "[Rr]ead-only file system");
}

bool outcome_called_function(const struct outcome *outcome)
{
    return *outcome->called && strcmp(outcome->called, NO_FUNCTION) != 0;
}

/* ==== In words ============================================================ */

static const char *signal_name(int status)
{
    static const char *const names[] = {
        [SIGABRT] = " ABRT", [SIGBUS] = " BUS",
        [SIGFPE] = " FPE",   [SIGHUP] = " HUP",
        [SIGILL] = " ILL",   [SIGINT] = " INT",
        [SIGKILL] = " KILL", [SIGPIPE] = " PIPE",
        [SIGQUIT] = " QUIT", [SIGSEGV] = " SEGV",
        [SIGSYS] = " SYS",   [SIGTERM] = " TERM",
        [SIGTRAP] = " TRAP", [SIGXFSZ] = " XFSZ: a file is too large"};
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
    else if (outcome->ending == NO_ROOM)
        snprintf(text, CAUSE_SIZE, "no room on the disk to start it");
    else
        snprintf(text, CAUSE_SIZE, "stopped by the judge");
}

/* The first line that it wrote, or else how it ended. */
void outcome_first_words(const struct outcome *outcome, char text[CAUSE_SIZE])
{
    const char *said =
        bytes_text(outcome->err.size ? outcome->err : outcome->out);
    said += strspn(said, "#\r\n "); /* node draws a frame round its words */
    int size = (int)strcspn(said, "\r\n");
    if (size > 0)
        snprintf(text, CAUSE_SIZE, "%.*s", size, said);
    else if (outcome->ending == TOO_MUCH_MEMORY)
        snprintf(text, CAUSE_SIZE, "it needs more");
    else if (outcome->ending == TIMED_OUT)
        snprintf(text, CAUSE_SIZE, "it hangs");
    else
        outcome_describe(outcome, text);
}
