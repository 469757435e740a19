/*
 * The runs under way. Each is one process that leads its own group. It has
 * ended when that process has, and then its group is killed.
 *
 * A right answer may be 100 MB long, and the judge has room for only one such.
 * So the runs share a small allowance for their output. The run with the lowest
 * ticket may go beyond it. Any other that does is *held*: it is suspended, and
 * its clock stands still, until its own ticket is the lowest.
 *
 * A run may fill the disk. Another then *waits* to start until that has ended.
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

struct request {
    struct program *program;
    struct bytes input;
    size_t ticket;
};

struct run {
    struct request request;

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
    struct request waiting[MAX_JOBS];
    int waiters;
    double last_census;
};

/* ==== Starting ============================================================ */

struct runner *runner_open(const struct options *options, struct access *access)
{
    struct sandbox sandbox = {0};
    const char *obstacle = options->allow.all ? NULL : sandbox_open(&sandbox);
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
    site->sandbox = sandbox;
    processes_prepare(site);
    signals_catch();
    keeper_start(&site->keeper);
    signals_watch(&site->keeper);
    access_hide(access, site->keeper.folder);
    views_prepare(site);
    return runner;
}

void runner_close(struct runner *runner)
{
    signals_watch(NULL);
    keeper_dismiss(&runner->site.keeper);
    words_free(&runner->site.temporary);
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

size_t runner_lacks(const struct runner *runner,
                    const struct lack *lack[MAX_LACKS])
{
    return site_lacks(&runner->site, lack);
}

void runner_add_limits(struct bytes *text, const struct runner *runner)
{
    processes_add_limits(text, &runner->site);
}

/* False if the disk has no room for it. */
static bool run_launch(struct runner *runner, struct request request)
{
    const struct site *site = &runner->site;
    struct program *program = request.program;
    struct cell *cell = program_take_cell(program, site, request.input);
    if (!cell)
        return false;
    int out[2];
    int err[2];
    pipe_open(out);
    pipe_open(err);
    struct start start = {
        .command = cell->command,
        .environment = cell->environment.word,
        .folder = program->purpose == TO_ASK ? NULL : cell->view.home,
        .stdio = {cell->input, program->purpose == TO_BUILD ? err[1] : out[1],
                  err[1]},
        .cage = cell->cage,
        .slot = keeper_free_slot(&site->keeper)};

    int listener;
    pid_t pid = process_start(site, &start, &listener);
    runner->runs[runner->active++] =
        (struct run){.request = request,
                     .cell = cell,
                     .slot = start.slot,
                     .pid = pid,
                     .stream = {[OUT] = out[0], [ERR] = err[0]},
                     .broker = {.listener = listener,
                                .group = pid,
                                .plan = &cell->view.plan},
                     .clocked = solver_clock()};
    close(out[1]);
    close(err[1]);
    return true;
}

static void runs_launch_waiting(struct runner *runner)
{
    while (runner->waiters > 0 &&
           run_launch(runner, runner->waiting[runner->waiters - 1]))
        runner->waiters--;
}

void run_start(struct runner *runner, struct program *program,
               struct bytes input, size_t ticket)
{
    struct request *request = &runner->waiting[runner->waiters++];
    *request = (struct request){.program = program, .ticket = ticket};
    bytes_join(&request->input, input);
    runs_launch_waiting(runner);
}

int runs_active(const struct runner *runner)
{
    return runner->active + runner->waiters;
}

/* ==== Reading output ====================================================== */

/* Read some of a run's stdout or stderr. Return whether there was any. */
static bool run_read(struct run *run, enum stream stream)
{
    char block[BLOCK];
    struct outcome *outcome = &run->outcome;
    if (run->stream[stream] < 0)
        return false;
    ssize_t count = read(run->stream[stream], block, sizeof block);
    if (count == 0)
        fd_close(&run->stream[stream]);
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
        if (other->request.ticket < run->request.ticket)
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

static bool run_is_too_large(const struct run *run, uint64_t kilobytes)
{
    uint64_t megabytes = run->request.program->megabytes;
    return megabytes > 0 && kilobytes > megabytes * 1024;
}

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
 * A child starts out in the judge's memory, and its peak includes that. So only
 * a higher peak than the judge's own can be the run's.
 */
static void run_count_peak(struct run *run, const struct rusage *usage)
{
    uint64_t kilobytes = usage_kilobytes(usage);
    if (run_is_too_large(run, kilobytes) && kilobytes > census_own_kilobytes())
        run->outcome.ending = TOO_MUCH_MEMORY;
}

/* `which` is as for waitpid. False if there is no such child. */
static bool run_reap(struct run *run, pid_t which, int *status)
{
    struct rusage usage;
    while (wait4(which, status, 0, &usage) < 0)
        if (errno != EINTR)
            return false;
    run_count_peak(run, &usage);
    return true;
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
    run_reap(run, run->pid, &status);
    while (run_reap(run, -run->pid, NULL))
        continue;
    return status;
}

/* The last run takes its place. A build's folder stays as the build left it. */
static void run_remove(struct runner *runner, struct run *run)
{
    fd_close(&run->stream[OUT]);
    fd_close(&run->stream[ERR]);
    fd_close(&run->broker.listener);
    if (run->request.program->purpose != TO_BUILD)
        cell_release(run->cell);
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
    outcome_collect(&outcome, run->request.program->purpose, run->cell);
    bytes_free(&run->request.input);
    run_remove(runner, run);
    return outcome;
}

/* It goes back to waiting, and will start from the beginning. */
static void run_abandon(struct runner *runner, struct run *run)
{
    run_kill(run);
    outcome_free(&run->outcome);
    runner->waiting[runner->waiters++] = run->request;
    run_remove(runner, run);
}

/* Return its ticket. */
static size_t waiter_dismiss(struct runner *runner, int index)
{
    struct request *request = &runner->waiting[index];
    size_t ticket = request->ticket;
    bytes_free(&request->input);
    *request = runner->waiting[--runner->waiters];
    return ticket;
}

void runs_cancel_from(struct runner *runner, size_t ticket)
{
    for (int i = runner->active - 1; i >= 0; i--)
        if (runner->runs[i].request.ticket >= ticket)
            run_abandon(runner, &runner->runs[i]);
    for (int i = runner->waiters - 1; i >= 0; i--)
        if (runner->waiting[i].ticket >= ticket)
            waiter_dismiss(runner, i);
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
    for (int i = runner->active - 1; i >= 0; i--) {
        struct run *run = &runner->runs[i];
        double passed = now - run->clocked;
        run->clocked = now;
        if (was_suspended && passed > MAX_PAUSE)
            run_abandon(runner, run);
        else if (!run->held)
            run->outcome.seconds += passed;
    }
}

/* The judge adopts them, and they count as processes until they are reaped. */
static void run_reap_orphans(struct run *run)
{
    for (int reaped = 0; reaped < MAX_TASKS; reaped++) {
        pid_t pid = find_ended(P_PGID, run->pid);
        if (pid == 0 || pid == run->pid)
            return;
        run_reap(run, pid, NULL);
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
        if (runner->runs[i].cell->cage && census[i].tasks > MAX_TASKS)
            runner->runs[i].outcome.ending = TOO_MANY_TASKS;
        else if (run_is_too_large(&runner->runs[i], census[i].kilobytes))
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
        fd_close(&run->broker.listener);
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
        double left = runner->runs[i].request.program->timeout -
                      runner->runs[i].outcome.seconds;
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
    if (run->outcome.seconds <= run->request.program->timeout)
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
        runs_launch_waiting(runner);
        if (runner->active == 0) {
            *outcome = (struct outcome){.ending = NO_ROOM};
            return waiter_dismiss(runner, 0);
        }
        if (census_is_due(runner))
            runs_take_census(runner);
        for (struct run *run = runner->runs;
             run < runner->runs + runner->active; run++) {
            size_t ticket = run->request.ticket;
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
