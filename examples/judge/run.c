/*
 * The entries' processes. Each run is one `sh -c` that leads its own process
 * group. It has ended when that process has, and then its group is killed.
 *
 * Signal handlers only write to a pipe, which run_wait polls along with every
 * run's stdout and stderr.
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
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum {
    BLOCK = 1 << 16,
    PIPE_BLOCKS = 16,      /* as many as the largest pipe holds */
    KEPT_STDERR = 1 << 20, /* at least so much of its end */
    MAX_NAP = 1000,        /* milliseconds */
};

struct run {
    pid_t pid;
    size_t ticket;
    int stream[2]; /* its stdout and stderr, or -1 once closed */
    double start, timeout;
    char *folder; /* or NULL */
    struct outcome outcome;
};

/* Signal handlers and the clean-up at exit must reach these. */
static struct run runs[MAX_JOBS];
static int active;
static int alarm_pipe[2];
static volatile sig_atomic_t stop_signal;

static void need(bool condition, const char *what)
{
    if (!condition)
        die("cannot %s: %s", what, strerror(errno));
}

/* Keep a descriptor from entries, and off the numbers of closed stdio. */
static int fd_private(int fd)
{
    int copy = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    need(copy >= 0, "open enough files");
    close(fd);
    return copy;
}

static void pipe_open(int ends[2])
{
    need(pipe(ends) == 0, "make a pipe");
    ends[0] = fd_private(ends[0]);
    ends[1] = fd_private(ends[1]);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
}

/* 1 for a child that has ended, 0 for one that has not, -1 for no child. */
static int child_state(pid_t pid)
{
    siginfo_t info = {0};
    if (waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0)
        return -1;
    return info.si_pid != 0;
}

/* A sender whose group is led by our child is an entry, and has no say. */
static void on_signal(int number, siginfo_t *info, void *context)
{
    int saved = errno;
    bool from_entry =
        info->si_code == SI_USER && child_state(getpgid(info->si_pid)) >= 0;
    if (number != SIGCHLD && !from_entry)
        stop_signal = number;
    (void)context, (void)!write(alarm_pipe[1], "", 1);
    errno = saved;
}

/* Catch every signal that would end the judge, unless it is being ignored. */
static void signals_catch(void)
{
    static const int others[] = {SIGCONT,  SIGTSTP, SIGTTIN, SIGTTOU, SIGURG,
                                 SIGWINCH, SIGSEGV, SIGBUS,  SIGFPE,  SIGILL};
    struct sigaction action = {.sa_sigaction = on_signal};
    for (int number = 1; number <= SIGRTMAX; number++) {
        struct sigaction old;
        bool wanted =
            sigaction(number, NULL, &old) == 0 && old.sa_handler != SIG_IGN;
        for (size_t i = 0; i < COUNT(others); i++)
            wanted &= number != others[i];
        action.sa_flags = SA_SIGINFO | (number == SIGCHLD ? SA_RESTART : 0);
        if (wanted || number == SIGCHLD)
            sigaction(number, &action, NULL);
    }
    sigprocmask(SIG_SETMASK, &action.sa_mask, NULL);
}

/* Read some of a run's stdout or stderr. Return whether there was any. */
static bool run_read(struct run *run, int which)
{
    char block[BLOCK];
    struct bytes *err = &run->outcome.err;
    struct bytes *bytes = which ? err : &run->outcome.out;
    if (run->stream[which] < 0)
        return false;
    ssize_t count = read(run->stream[which], block, sizeof block);
    if (count == 0) {
        close(run->stream[which]);
        run->stream[which] = -1;
    }
    if (count > 0)
        bytes_add(bytes, block, (size_t)count);
    if (err->size > (size_t)2 * KEPT_STDERR) {
        memmove(err->data, err->data + err->size - KEPT_STDERR,
                KEPT_STDERR + 1);
        err->size = KEPT_STDERR;
    }
    return count > 0;
}

/* The process is reaped only after the kill, so its number is still its own. */
static struct outcome run_finish(struct run *run, enum ending ending)
{
    int status = 0;
    run->outcome.seconds = solver_clock() - run->start;
    if (run->pid > 0) {
        kill(-run->pid, SIGKILL);
        kill(run->pid, SIGKILL);
        while (waitpid(run->pid, &status, 0) < 0 && errno == EINTR)
            continue;
    }
    for (int which = 0; which < 2; which++) {
        for (int k = 0; k < PIPE_BLOCKS && run_read(run, which); k++)
            continue;
        if (run->stream[which] >= 0)
            close(run->stream[which]);
    }
    if (run->folder)
        folder_remove(run->folder);
    free(run->folder);

    struct outcome outcome = run->outcome;
    bool signalled = WIFSIGNALED(status);
    outcome.status = signalled ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    outcome.ending = outcome.out.size >= MAX_OUTPUT  ? FLOODED
                     : ending == EXITED && signalled ? SIGNALLED
                                                     : ending;
    *run = runs[--active];
    return outcome;
}

void runs_cancel_from(size_t ticket)
{
    for (int i = active - 1; i >= 0; i--) {
        if (runs[i].ticket >= ticket) {
            struct outcome outcome = run_finish(&runs[i], TIMED_OUT);
            outcome_free(&outcome);
        }
    }
}

static void runs_cancel(void)
{
    runs_cancel_from(0);
}

void runs_prepare(void)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    pipe_open(alarm_pipe);
    fcntl(alarm_pipe[1], F_SETFL, O_NONBLOCK);
    signals_catch();
    atexit(runs_cancel);
}

int runs_active(void)
{
    return active;
}

/* A name for mkstemp or mkdtemp, to be freed. */
static char *scratch_name(void)
{
    const char *folder = getenv("TMPDIR");
    struct bytes name = {0};
    bytes_print(&name, "%s/" PROGRAM "-XXXXXX",
                folder && *folder ? folder : "/tmp");
    return name.data;
}

/* Each run has a new file, so whatever it writes there affects nothing. */
static int input_file(struct bytes input)
{
    char *name = scratch_name();
    int fd = mkstemp(name);
    need(fd >= 0 && unlink(name) == 0 &&
             (!input.size ||
              pwrite(fd, input.data, input.size, 0) == (ssize_t)input.size),
         "write a grid in the temporary folder");
    free(name);
    return fd_private(fd);
}

/* Put the program's file in a new folder, and have the script start there. */
static void run_make_folder(struct run *run, const struct program *program,
                            struct bytes *script)
{
    struct bytes path = {0};
    char *name = scratch_name();
    need(mkdtemp(name), "make a scratch folder");
    run->folder = path_resolve(name);
    bytes_print(&path, "%s/%s", run->folder, program->file_name);
    file_write(path.data, program->file, true);
    bytes_print(script, "set --");
    bytes_add_word(script, path.data);
    bytes_print(script, " && cd \"${1%%/*}\"");
    if (program->megabytes)
        bytes_print(script, " && ulimit -d %" PRIu64,
                    program->megabytes * 1024);
    bytes_print(script, " || exit 126; ");
    bytes_free(&path);
    free(name);
}

static void run_spawn(struct run *run, char *script, const int stdio[3])
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    posix_spawn_file_actions_init(&actions);
    for (int fd = 0; fd < 3; fd++)
        posix_spawn_file_actions_adddup2(&actions, stdio[fd], fd);
    run->start = solver_clock();
    errno = posix_spawn(&run->pid, "/bin/sh", &actions, &attributes,
                        (char *[]){"sh", "-c", "--", script, NULL}, environ);
    need(errno == 0, "start /bin/sh");
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    for (int fd = 0; fd < 3; fd++)
        close(stdio[fd]);
}

void run_start(const struct program *program, struct bytes input, size_t ticket)
{
    struct bytes script = {0};
    int out[2];
    int err[2];
    pipe_open(out);
    pipe_open(err);
    struct run *run = &runs[active++];
    *run = (struct run){.ticket = ticket,
                        .stream = {out[0], err[0]},
                        .timeout = program->timeout};
    if (program->file_name)
        run_make_folder(run, program, &script);
    bytes_print(&script, "%s", program->command);
    run_spawn(run, script.data, (int[]){input_file(input), out[1], err[1]});
    bytes_free(&script);
}

/* Sleep until there is output, a signal or a deadline, and read the output. */
static void runs_nap(void)
{
    struct pollfd watched[1 + 2 * MAX_JOBS] = {{alarm_pipe[0], POLLIN, 0}};
    char alarms[BUFSIZ];
    double now = solver_clock();
    double nap = MAX_NAP;
    for (int i = 0; i < 2 * active; i++) {
        const struct run *run = &runs[i / 2];
        double left = 1000 * (run->start + run->timeout - now);
        nap = left < nap ? left : nap;
        watched[1 + i] = (struct pollfd){run->stream[i % 2], POLLIN, 0};
    }
    poll(watched, 1 + 2 * (nfds_t)active, nap > 0 ? (int)nap + 1 : 0);
    if (watched[0].revents)
        (void)!read(alarm_pipe[0], alarms, sizeof alarms);
    for (int i = 0; i < 2 * active; i++)
        if (watched[1 + i].revents)
            run_read(&runs[i / 2], i % 2);
}

size_t run_wait(struct outcome *outcome)
{
    for (; !stop_signal; runs_nap()) {
        for (struct run *run = runs; run < runs + active; run++) {
            size_t ticket = run->ticket;
            bool ended = child_state(run->pid) != 0;
            if (ended || run->outcome.out.size >= MAX_OUTPUT ||
                solver_clock() > run->start + run->timeout) {
                *outcome = run_finish(run, ended ? EXITED : TIMED_OUT);
                return ticket;
            }
        }
    }
    die("stopped by a signal: %s", strsignal(stop_signal));
}

struct outcome run_alone(const struct program *program)
{
    struct outcome outcome;
    run_start(program, (struct bytes){0}, 0);
    run_wait(&outcome);
    return outcome;
}

/* These are a shell's statuses for "cannot be run" and "not found". */
bool outcome_never_ran(const struct outcome *outcome)
{
    return outcome->ending == EXITED && outcome->out.size == 0 &&
           (outcome->status == 126 || outcome->status == 127);
}

void outcome_free(struct outcome *outcome)
{
    bytes_free(&outcome->out);
    bytes_free(&outcome->err);
}
