/*
 * The entries' processes. Each run is one process, usually `sh -c`, that leads
 * its own group. It has ended when that process has, and then its group is
 * killed.
 *
 * A right answer may be 100 MB long, and the judge has room for only one such.
 * So the runs share a small allowance for their output. The run with the lowest
 * ticket may go beyond it. Any other that does is *held*: it is suspended, and
 * its clock stands still, until its own ticket is the lowest.
 */
#include "judge.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration) */

enum {
    BLOCK = 1 << 16,
    PIPE_BLOCKS = 16, /* as many as the largest pipe holds */
    SHARED_ALLOWANCE = 8 << 20,
    STDERR_START = 1 << 16, /* of a long stderr, so much is kept */
    STDERR_END = 1 << 20,   /* and at least so much */
    MAX_NAP = 1000,         /* milliseconds */
};

enum stream { OUT, ERR, STREAMS };

struct run {
    pid_t pid; /* 0 until it has started */
    bool held;
    bool calls_function;
    int stream[STREAMS]; /* -1 once closed */
    size_t ticket;
    double timeout;
    double clocked; /* when outcome.seconds was last brought up to date */
    char *folder;   /* or NULL */
    struct outcome outcome;
};

/* The clean-up at exit must reach these. */
static struct run runs[MAX_JOBS];
static int active;
static char *builds_folder; /* or NULL, before the first build */

/* ==== Starting ============================================================ */

/* A name for mkstemp or mkdtemp, to be freed. It holds in any folder. */
static char *scratch_name(void)
{
    static char *home;
    if (!home) {
        const char *folder = getenv("TMPDIR");
        home = realpath(folder && *folder ? folder : "/tmp", NULL);
        need(home, "find the temporary folder");
    }
    struct bytes name = {0};
    bytes_print(&name, "%s/" PROGRAM "-XXXXXX", home);
    return name.data;
}

/* Each run has a new file, so whatever it writes there affects nothing. */
static int input_file(struct bytes input)
{
    char *name = scratch_name();
    int fd = mkstemp(name);
    need(fd >= 0 && unlink(name) == 0 &&
             pwrite(fd, bytes_text(input), input.size, 0) ==
                 (ssize_t)input.size,
         "write a grid in the temporary folder");
    free(name);
    return fd_make_private(fd);
}

/* A new folder's path, to be freed. */
static char *scratch_folder(void)
{
    char *name = scratch_name();
    need(mkdtemp(name), "make a scratch folder");
    return name;
}

/* Put the program's file in a new folder. Return its path, to be freed. */
static char *run_make_folder(struct run *run, const struct program *program)
{
    struct bytes path = {0};
    run->folder = scratch_folder();
    bytes_print(&path, "%s/%s", run->folder, program->file_name);
    file_create(path.data, program->file, S_IRWXU);
    return path.data;
}

/* Failure sets errno. */
static bool run_spawn(struct run *run, const char *path, char *const argv[],
                      const int stdio[3])
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t catchable;
    pid_t pid = 0;
    sigfillset(&catchable);
    sigdelset(&catchable, SIGKILL);
    sigdelset(&catchable, SIGSTOP);
    need(posix_spawnattr_init(&attributes) == 0 &&
             posix_spawn_file_actions_init(&actions) == 0,
         "prepare a process");
    posix_spawnattr_setsigdefault(&attributes, &catchable);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    for (int fd = 0; fd < 3; fd++)
        need(posix_spawn_file_actions_adddup2(&actions, stdio[fd], fd) == 0,
             "prepare a process");
    run->clocked = solver_clock();
    int error = posix_spawn(&pid, path, &actions, &attributes, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    run->pid = error ? 0 : pid;
    errno = error;
    return error == 0;
}

/*
 * A compiler that is killed leaves its temporary files, so they go in a folder
 * of ours. That lasts until the judge ends, since a built program may need it.
 */
static void script_set_tmpdir(struct bytes *script)
{
    if (!builds_folder)
        builds_folder = scratch_folder();
    bytes_print(script, "export TMPDIR=");
    bytes_add_literal(script, builds_folder);
    bytes_print(script, "; ");
}

/* `file` is the path of the program's file, or NULL if it has none. */
static void run_spawn_shell(struct run *run, const struct program *program,
                            const char *file, const int stdio[3])
{
    struct bytes script = {0};
    /* A script that starts with a space is no option; FreeBSD has no `--`. */
    bytes_print(&script, " ");
    if (file) {
        bytes_print(&script, "set -- ");
        bytes_add_literal(&script, file);
        bytes_print(&script, " && cd \"${1%%/*}\" || exit %d; ", CANNOT_RUN);
    }
    if (program->is_build)
        script_set_tmpdir(&script);
    if (program->megabytes)
        bytes_print(&script, "ulimit -d %" PRIu64 " || exit %d; ",
                    program->megabytes * 1024, CANNOT_RUN);
    bytes_print(&script, "%s", program->command);
    need(run_spawn(run, "/bin/sh", (char *[]){"sh", "-c", script.data, NULL},
                   stdio),
         "start /bin/sh");
    bytes_free(&script);
}

/*
 * A shell takes as long to start as a quick C entry takes to run, so it is left
 * out where it would only change folder. posix_spawn has no portable way to do
 * that, so the judge steps into the folder and back. False means that it takes
 * a shell after all, as a script with no #! line does.
 */
static bool run_spawn_directly(struct run *run, const struct program *program,
                               char *file, const int stdio[3])
{
    if (!file || program->megabytes ||
        strcmp(program->command, RUN_THE_FILE) != 0)
        return false;
    int home = open(".", O_RDONLY | O_CLOEXEC);
    if (home < 0)
        return false;
    bool started = chdir(run->folder) == 0 &&
                   run_spawn(run, file, (char *[]){file, NULL}, stdio);
    need(fchdir(home) == 0, "return to the current folder");
    close(home);
    return started;
}

void run_start(const struct program *program, struct bytes input, size_t ticket)
{
    int out[2];
    int err[2];
    pipe_open(out);
    pipe_open(err);
    const int stdio[3] = {input_file(input), out[1], err[1]};
    struct run *run = &runs[active++];
    *run = (struct run){.ticket = ticket,
                        .stream = {[OUT] = out[0], [ERR] = err[0]},
                        .timeout = program->timeout,
                        .calls_function = program->calls_function};
    char *file = program->file_name ? run_make_folder(run, program) : NULL;
    if (!run_spawn_directly(run, program, file, stdio))
        run_spawn_shell(run, program, file, stdio);
    for (int fd = 0; fd < 3; fd++)
        close(stdio[fd]);
    free(file);
}

int runs_active(void)
{
    return active;
}

/* ==== Reading output ====================================================== */

/* An error may be at either end of stderr, so it is the middle that goes. */
static void stderr_drop_middle(struct bytes *err)
{
    static const char gap[] = "\n...\n";
    char *end = stpcpy(err->data + STDERR_START, gap);
    memmove(end, err->data + err->size - STDERR_END, STDERR_END + 1);
    err->size = STDERR_START + strlen(gap) + STDERR_END;
}

/* Read some of a run's stdout or stderr. Return whether there was any. */
static bool run_read(struct run *run, enum stream stream)
{
    static char block[BLOCK];
    struct outcome *outcome = &run->outcome;
    if (run->stream[stream] < 0)
        return false;
    ssize_t count = read(run->stream[stream], block, sizeof block);
    if (count == 0) {
        close(run->stream[stream]);
        run->stream[stream] = -1;
    }
    if (count <= 0)
        return false;
    bytes_add(stream == OUT ? &outcome->out : &outcome->err, block,
              (size_t)count);
    if (outcome->err.size > (size_t)2 * STDERR_END)
        stderr_drop_middle(&outcome->err);
    return true;
}

static bool run_must_be_held(const struct run *run)
{
    size_t output = run->outcome.out.size + run->outcome.err.size;
    if (output <= SHARED_ALLOWANCE / (size_t)active)
        return false;
    for (const struct run *other = runs; other < runs + active; other++)
        if (other->ticket < run->ticket)
            return true;
    return false;
}

static void run_hold_or_release(struct run *run)
{
    bool held = run_must_be_held(run);
    if (held != run->held)
        kill(-run->pid, held ? SIGSTOP : SIGCONT);
    run->held = held;
}

/* ==== Ending ============================================================== */

/*
 * Return its wait status. The process is reaped only after the kill, so its
 * number is still its own.
 */
static int run_kill(const struct run *run)
{
    int status = 0;
    if (run->pid > 0) {
        kill(-run->pid, SIGKILL);
        kill(run->pid, SIGKILL);
        while (waitpid(run->pid, &status, 0) < 0 && errno == EINTR)
            continue;
    }
    return status;
}

/* Clear up after a killed run, and give its place to the last one. */
static void run_remove(struct run *run)
{
    for (enum stream stream = OUT; stream < STREAMS; stream++)
        if (run->stream[stream] >= 0)
            close(run->stream[stream]);
    if (run->folder)
        folder_remove(run->folder);
    free(run->folder);
    *run = runs[--active];
}

/* A function's wrapper leaves a file that says which function it called. */
static void run_read_called(struct run *run)
{
    struct bytes path = {0};
    struct bytes note = {0};
    struct bytes name = {0};
    bytes_print(&path, "%s/called", run->folder);
    if (file_is_regular(path.data) && file_read(path.data, NAME_SIZE, &note))
        bytes_add_printable(&name, note.data, note.size);
    snprintf(run->outcome.called, NAME_SIZE, "%s", bytes_text(name));
    bytes_free(&path);
    bytes_free(&note);
    bytes_free(&name);
}

static struct outcome run_finish(struct run *run, bool ended_itself)
{
    int status = run_kill(run);
    run->pid = 0;
    for (enum stream stream = OUT; stream < STREAMS; stream++)
        for (int k = 0; k < PIPE_BLOCKS && run_read(run, stream); k++)
            continue;
    if (run->calls_function)
        run_read_called(run);

    struct outcome outcome = run->outcome;
    outcome.status = WIFSIGNALED(status) ? SIGNAL_BASE + WTERMSIG(status)
                                         : WEXITSTATUS(status);
    if (outcome.out.size >= MAX_OUTPUT)
        outcome.ending = FLOODED;
    else if (!ended_itself)
        outcome.ending = TIMED_OUT;
    else
        outcome.ending = WIFSIGNALED(status) ? SIGNALLED : EXITED;
    run_remove(run);
    return outcome;
}

/* Memory may have run out, so all output is freed before any folder is read. */
void runs_cancel_from(size_t ticket)
{
    for (int i = 0; i < active; i++) {
        if (runs[i].ticket >= ticket) {
            run_kill(&runs[i]);
            outcome_free(&runs[i].outcome);
        }
    }
    for (int i = active - 1; i >= 0; i--)
        if (runs[i].ticket >= ticket)
            run_remove(&runs[i]);
}

static void runs_clear_up(void)
{
    runs_cancel_from(0);
    if (builds_folder)
        folder_remove(builds_folder);
}

void runs_prepare(void)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signals_catch();
    atexit(runs_clear_up);
}

/* ==== Waiting ============================================================= */

/* No run is charged for time in which it was held, or the judge suspended. */
static void runs_keep_time(void)
{
    double now = solver_clock();
    bool suspended = signals_suspended();
    if (suspended)
        now = solver_clock(); /* the first reading may be from before that */
    for (struct run *run = runs; run < runs + active; run++) {
        if (!suspended && !run->held)
            run->outcome.seconds += now - run->clocked;
        run->clocked = now;
    }
}

/* Sleep until there is output, a signal or a deadline, and read the output. */
static void runs_nap(void)
{
    struct pollfd watched[STREAMS * MAX_JOBS + 1];
    struct pollfd *next = watched;
    double nap = MAX_NAP;
    for (struct run *run = runs; run < runs + active; run++) {
        double left = 1000 * (run->timeout - run->outcome.seconds);
        run_hold_or_release(run);
        if (!run->held && left < nap)
            nap = left;
        for (enum stream stream = OUT; stream < STREAMS; stream++)
            *next++ = (struct pollfd){
                .fd = run->held ? -1 : run->stream[stream], .events = POLLIN};
    }
    struct pollfd *alarm = next++;
    *alarm = (struct pollfd){.fd = signals_alarm(), .events = POLLIN};
    poll(watched, (nfds_t)(next - watched), (int)nap + 1);

    if (alarm->revents)
        signals_clear_alarm();
    for (int i = 0; i < active; i++)
        for (enum stream stream = OUT; stream < STREAMS; stream++)
            if (watched[STREAMS * i + (int)stream].revents)
                run_read(&runs[i], stream);
}

size_t run_wait(struct outcome *outcome)
{
    for (;; runs_nap()) {
        signals_obey();
        runs_keep_time();
        for (struct run *run = runs; run < runs + active; run++) {
            size_t ticket = run->ticket;
            bool ended = child_state(run->pid) != CHILD_RUNS;
            if (ended || run->outcome.out.size >= MAX_OUTPUT ||
                run->outcome.seconds > run->timeout) {
                *outcome = run_finish(run, ended);
                return ticket;
            }
        }
    }
}

struct outcome run_alone(const struct program *program)
{
    struct outcome outcome;
    run_start(program, (struct bytes){0}, 0);
    run_wait(&outcome);
    return outcome;
}

/* ==== Outcomes ============================================================ */

bool outcome_succeeded(const struct outcome *outcome)
{
    return outcome->ending == EXITED && outcome->status == 0;
}

/*
 * So a shell ends if it cannot start a command. But so may a program that ran.
 */
bool outcome_may_not_have_run(const struct outcome *outcome)
{
    return outcome->ending == EXITED && outcome->out.size == 0 &&
           (outcome->status == CANNOT_RUN || outcome->status == NOT_FOUND);
}

void outcome_free(struct outcome *outcome)
{
    bytes_free(&outcome->out);
    bytes_free(&outcome->err);
}
