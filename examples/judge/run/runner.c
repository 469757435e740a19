/*
 * The runs under way. Each is one process that leads its own group. It has
 * ended when that process has, and then its group is killed.
 *
 * A right answer may be 100 MB long, and the judge has room for only one such.
 * So the runs share a small allowance for their output. The run with the lowest
 * ticket may go beyond it. Any other that does is *held*: it is suspended, and
 * its clock stands still, until its own ticket is the lowest.
 */
#include "private.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    BLOCK = 1 << 16,
    PIPE_BLOCKS = 16, /* as many as the largest pipe holds */
    SHARED_ALLOWANCE = 8 << 20,
};

static const double CENSUS_SECONDS = 0.025; /* between one and the next */
static const double MAX_PAUSE = 0.25;       /* that a run is charged for */

enum stream { OUT, ERR, STREAMS };
enum { LISTENER = STREAMS, WATCHED }; /* so many descriptors for each run */

struct run {
    struct program *program;
    struct bytes input;
    size_t ticket;

    struct cell *cell;
    pid_t *slot, pid;
    bool held;
    int stream[STREAMS]; /* -1 once closed */
    struct broker broker;
    double clocked; /* when outcome.seconds was last brought up to date */
    struct outcome outcome; /* its ending is EXITED until it breaks a limit */
};

struct runner {
    struct site site;
    struct run runs[MAX_JOBS];
    int active;
    double last_census;
};

/* ==== Starting ============================================================ */

struct runner *runner_open(const struct options *options, struct access *access)
{
    const char *obstacle = options->allow.all ? NULL : sandbox_obstacle();
    if (obstacle)
        die("this system cannot confine entries, since %s; if you trust them, "
            "--allow-all runs them unconfined",
            obstacle);
    if (options->memory_given && options->megabytes > process_most_megabytes())
        die("--memory %" PRIu64 " cannot be used on this system: the judge "
            "itself may have only %" PRIu64 " MB",
            options->megabytes, process_most_megabytes());
    struct runner *runner = allocate(1, sizeof *runner);
    struct site *site = &runner->site;
    site->access = access;
    site->sandbox = options->allow.all ? NULL : sandbox_make();
    processes_prepare(site);
    signals_catch();
    keeper_start(&site->keeper);
    signals_watch(&site->keeper);
    access_hide(access, site->keeper.folder);
    return runner;
}

void runner_close(struct runner *runner)
{
    signals_watch(NULL);
    keeper_dismiss(&runner->site.keeper);
    free(runner->site.sandbox);
    free(runner);
}

int runner_make_file(const struct runner *runner)
{
    char *name = string_print("%s/XXXXXX", runner->site.keeper.folder);
    int fd = mkstemp(name);
    need(fd >= 0 && unlink(name) == 0, "make a scratch file");
    free(name);
    return fd_make_private(fd);
}

static void run_launch(const struct site *site, struct run *run)
{
    struct program *program = run->program;
    struct cell *cell = program_take_cell(program, site);
    int out[2];
    int err[2];
    pipe_open(out);
    pipe_open(err);
    struct start start = {
        .command = cell->command,
        .environment = cell->environment.word,
        .folder = program->purpose == TO_ASK ? NULL : cell->folder,
        .stdio = {cell_open_input(cell, run->input),
                  program->purpose == TO_BUILD ? err[1] : out[1], err[1]},
        .megabytes = program->reserves_memory ? 0 : program->megabytes,
        .rules = cell->rules,
        .slot = keeper_free_slot(&site->keeper)};

    int listener;
    run->pid = process_start(site, &start, &listener);
    run->clocked = solver_clock();
    run->cell = cell;
    run->slot = start.slot;
    run->stream[OUT] = out[0];
    run->stream[ERR] = err[0];
    run->broker = (struct broker){.listener = listener,
                                  .group = run->pid,
                                  .folder = cell->folder,
                                  .writable = site->access->allow->write};
    close(start.stdio[STDIN_FILENO]);
    close(out[1]);
    close(err[1]);
}

void run_start(struct runner *runner, struct program *program,
               struct bytes input, size_t ticket)
{
    struct run *run = &runner->runs[runner->active++];
    *run = (struct run){.program = program, .ticket = ticket};
    bytes_join(&run->input, input);
    run_launch(&runner->site, run);
}

int runs_active(const struct runner *runner)
{
    return runner->active;
}

/* ==== Reading output ====================================================== */

static void close_once(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

/* Read some of a run's stdout or stderr. Return whether there was any. */
static bool run_read(struct run *run, enum stream stream)
{
    char block[BLOCK];
    struct outcome *outcome = &run->outcome;
    if (run->stream[stream] < 0)
        return false;
    ssize_t count = read(run->stream[stream], block, sizeof block);
    if (count == 0)
        close_once(&run->stream[stream]);
    if (count <= 0)
        return false;
    if (stream == OUT)
        bytes_add(&outcome->out, block, (size_t)count);
    else
        outcome_add_stderr(outcome, block, (size_t)count);
    if (outcome->out.size >= MAX_OUTPUT)
        outcome->ending = FLOODED;
    return true;
}

static bool run_must_be_held(const struct runner *runner, const struct run *run)
{
    size_t output = run->outcome.out.size + run->outcome.err.size;
    if (output <= SHARED_ALLOWANCE / (size_t)runner->active)
        return false;
    for (const struct run *other = runner->runs;
         other < runner->runs + runner->active; other++)
        if (other->ticket < run->ticket)
            return true;
    return false;
}

static void run_hold_or_release(const struct runner *runner, struct run *run)
{
    bool held = run_must_be_held(runner, run);
    if (held != run->held)
        kill(-run->pid, held ? SIGSTOP : SIGCONT);
    run->held = held;
}

/* ==== Ending ============================================================== */

/*
 * A child that has ended and is not yet reaped, or 0. macOS reports one that is
 * only stopped as well.
 */
static pid_t find_ended(idtype_t type, pid_t id)
{
    siginfo_t info = {0};
    waitid(type, (id_t)id, &info, WEXITED | WNOHANG | WNOWAIT);
    bool has_ended = info.si_code == CLD_EXITED || info.si_code == CLD_KILLED ||
                     info.si_code == CLD_DUMPED;
    return has_ended ? info.si_pid : 0;
}

/*
 * Return its wait status, once all of its processes have gone. Its own is
 * reaped only after the kill, so the number of the group is still its own.
 */
static int run_kill(struct run *run)
{
    int status = 0;
    kill(-run->pid, SIGKILL);
    kill(run->pid, SIGKILL);
    *run->slot = 0;
    while (waitpid(run->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    while (waitpid(-run->pid, NULL, 0) > 0 || errno == EINTR)
        continue;
    return status;
}

static void run_leave_cell(struct run *run)
{
    close_once(&run->stream[OUT]);
    close_once(&run->stream[ERR]);
    close_once(&run->broker.listener);
    run->cell->is_busy = false;
}

/* The last run takes its place. */
static void run_remove(struct runner *runner, struct run *run)
{
    bytes_free(&run->input);
    *run = runner->runs[--runner->active];
}

static struct outcome run_finish(struct runner *runner, struct run *run)
{
    int status = run_kill(run);
    for (enum stream stream = OUT; stream < STREAMS; stream++)
        for (int k = 0; k < PIPE_BLOCKS && run_read(run, stream); k++)
            continue;

    struct outcome outcome = run->outcome;
    outcome.status = WIFSIGNALED(status) ? SIGNAL_BASE + WTERMSIG(status)
                                         : WEXITSTATUS(status);
    if (outcome.ending == EXITED && WIFSIGNALED(status))
        outcome.ending = SIGNALLED;
    outcome_collect(&outcome, run->program->purpose, run->cell);
    run_leave_cell(run);
    run_remove(runner, run);
    return outcome;
}

static void run_abandon(struct run *run)
{
    run_kill(run);
    run_leave_cell(run);
    outcome_free(&run->outcome);
    run->outcome = (struct outcome){0};
    run->held = false;
}

void runs_cancel_from(struct runner *runner, size_t ticket)
{
    for (int i = runner->active - 1; i >= 0; i--) {
        if (runner->runs[i].ticket >= ticket) {
            run_abandon(&runner->runs[i]);
            run_remove(runner, &runner->runs[i]);
        }
    }
}

/* ==== Limits ============================================================== */

/*
 * A run that the judge's suspension has caught is started again. It is not fair
 * to charge it for that time. Nor is it fair not to, since its sleeps have gone
 * on, and after SIGSTOP so has its work.
 */
static void runs_keep_time(struct runner *runner)
{
    double now = solver_clock();
    bool was_suspended = signals_suspended();
    if (was_suspended)
        now = solver_clock(); /* the first reading may be from before that */
    for (struct run *run = runner->runs; run < runner->runs + runner->active;
         run++) {
        double passed = now - run->clocked;
        run->clocked = now;
        if (was_suspended && passed > MAX_PAUSE) {
            run_abandon(run);
            run_launch(&runner->site, run);
        } else if (!run->held) {
            run->outcome.seconds += passed;
        }
    }
}

/* The judge adopts them, and they count as processes until they are reaped. */
static void run_reap_orphans(const struct run *run)
{
    for (int reaped = 0; reaped < MAX_TASKS; reaped++) {
        pid_t pid = find_ended(P_PGID, run->pid);
        if (pid == 0 || pid == run->pid)
            return;
        waitpid(pid, NULL, 0);
    }
}

/* Most runs are over before they could have grown large. */
static bool census_is_due(struct runner *runner)
{
    bool some_run_is_old = false;
    for (const struct run *run = runner->runs;
         run < runner->runs + runner->active; run++)
        if (run->outcome.seconds >= CENSUS_SECONDS)
            some_run_is_old = true;
    if (!some_run_is_old ||
        solver_clock() - runner->last_census < CENSUS_SECONDS)
        return false;
    runner->last_census = solver_clock();
    return true;
}

static void runs_take_census(struct runner *runner)
{
    struct census census[MAX_JOBS];
    for (int i = 0; i < runner->active; i++) {
        run_reap_orphans(&runner->runs[i]);
        census[i] = (struct census){.group = runner->runs[i].pid};
    }
    census_take(census, (size_t)runner->active);
    for (int i = 0; i < runner->active; i++) {
        uint64_t megabytes = runner->runs[i].program->megabytes;
        if (runner->site.sandbox && census[i].tasks > MAX_TASKS)
            runner->runs[i].outcome.ending = TOO_MANY_TASKS;
        else if (megabytes && census[i].megabytes > megabytes)
            runner->runs[i].outcome.ending = TOO_MUCH_MEMORY;
    }
}

/* ==== Waiting ============================================================= */

static void run_watch(const struct runner *runner, struct run *run,
                      struct pollfd watched[WATCHED])
{
    run_hold_or_release(runner, run);
    for (enum stream stream = OUT; stream < STREAMS; stream++)
        watched[stream] = (struct pollfd){
            .fd = run->held ? -1 : run->stream[stream], .events = POLLIN};
    watched[LISTENER] =
        (struct pollfd){.fd = run->broker.listener, .events = POLLIN};
}

static void run_attend(struct run *run, const struct pollfd watched[WATCHED])
{
    for (enum stream stream = OUT; stream < STREAMS; stream++)
        if (watched[stream].revents)
            run_read(run, stream);
    if (watched[LISTENER].revents & POLLIN)
        broker_serve(&run->broker);
    else if (watched[LISTENER].revents)
        close_once(&run->broker.listener);
}

/*
 * Sleep until a run needs the judge, a signal comes, or a limit is to be
 * checked.
 */
static void runs_nap(struct runner *runner)
{
    struct pollfd watched[WATCHED * MAX_JOBS + 1];
    size_t count = (size_t)runner->active;
    struct pollfd *alarm = &watched[WATCHED * count];
    double nap = CENSUS_SECONDS;
    for (size_t i = 0; i < count; i++) {
        double left =
            runner->runs[i].program->timeout - runner->runs[i].outcome.seconds;
        run_watch(runner, &runner->runs[i], &watched[WATCHED * i]);
        if (!runner->runs[i].held && left < nap)
            nap = left;
    }
    *alarm = (struct pollfd){.fd = signals_alarm(), .events = POLLIN};
    poll(watched, (nfds_t)(WATCHED * count + 1), (int)(1000 * nap) + 1);

    if (alarm->revents)
        signals_clear_alarm();
    for (size_t i = 0; i < count; i++)
        run_attend(&runner->runs[i], &watched[WATCHED * i]);
}

static bool run_is_over(struct run *run)
{
    if (run->outcome.ending != EXITED || find_ended(P_PID, run->pid))
        return true;
    if (run->outcome.seconds <= run->program->timeout)
        return false;
    run->outcome.ending = TIMED_OUT;
    return true;
}

/* Return the ticket of a run that has ended. */
size_t run_wait(struct runner *runner, struct outcome *outcome)
{
    for (;; runs_nap(runner)) {
        signals_obey();
        runs_keep_time(runner);
        if (census_is_due(runner))
            runs_take_census(runner);
        for (struct run *run = runner->runs;
             run < runner->runs + runner->active; run++) {
            size_t ticket = run->ticket;
            if (run_is_over(run)) {
                *outcome = run_finish(runner, run);
                return ticket;
            }
        }
    }
}

struct outcome run_alone(struct runner *runner, struct program *program,
                         struct bytes input)
{
    struct outcome outcome;
    run_start(runner, program, input, 0);
    run_wait(runner, &outcome);
    return outcome;
}

/* For a program that is wanted only once. It is freed. */
struct outcome run_once(struct runner *runner, struct program program,
                        struct bytes input)
{
    struct outcome outcome = run_alone(runner, &program, input);
    program_free(&program);
    return outcome;
}
