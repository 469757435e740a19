/*
 * The runs under way.
 *
 * A right answer may be 100 MB long, and the judge has room for only one such.
 * So the runs share a small allowance for their output. The run with the lowest
 * ticket may go beyond it. Any other that does is *held*: it is suspended, and
 * its clock stands still, until its own ticket is the lowest.
 *
 * A run may fill the disk. Another then *waits* to start until that has ended.
 *
 * A server that has just answered is *idle*. Nothing watches it then, so it is
 * ended unless the very next run is for it.
 */
#include "private.h"

#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { SHARED_ALLOWANCE = 8 << 20 };

static const double CENSUS_SECONDS = 0.025; /* between one and the next */
static const double MAX_PAUSE = 0.25;       /* that a run is charged for */

/* So many descriptors are watched for each run. */
enum { LISTENER = STREAMS, REPLIES, WATCHED };

struct runner {
    struct site site;
    struct run runs[MAX_JOBS];
    int active;
    struct request waiting[MAX_JOBS];
    int waiters;
    struct run idle; /* its pid is 0 if there is none */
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
    signals_catch(&site->ignored_signals);
    keeper_start(&site->keeper);
    signals_watch(&site->keeper);
    access_hide(access, site->keeper.folder);
    site_prepare_folders(site);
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

static void run_discard(struct run *run)
{
    struct outcome outcome = run_finish(run);
    outcome_free(&outcome);
}

void runs_end_idle(struct runner *runner)
{
    if (runner->idle.pid != 0)
        run_discard(&runner->idle);
    runner->idle.pid = 0;
}

/* False if the disk has no room for it. */
static bool runs_add(struct runner *runner, struct request request)
{
    struct run *run = &runner->runs[runner->active];
    if (runner->idle.pid != 0 &&
        runner->idle.request.program == request.program &&
        !server_is_spent(&runner->idle)) {
        *run = runner->idle;
        runner->idle.pid = 0;
        run->request = request;
        server_order(run);
    } else {
        runs_end_idle(runner);
        if (!run_launch(run, &runner->site, request))
            return false;
    }
    runner->active++;
    return true;
}

static void runs_launch_waiting(struct runner *runner)
{
    while (runner->waiters > 0 &&
           runs_add(runner, runner->waiting[runner->waiters - 1]))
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

/* ==== Holding ============================================================= */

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

/* The last run takes its place. */
static void runs_remove(struct runner *runner, struct run *run)
{
    *run = runner->runs[--runner->active];
}

/* A server that has ended has not answered, unless by printing without end. */
static struct outcome runs_take_outcome(struct runner *runner, struct run *run)
{
    struct outcome outcome = run->outcome;
    if (server_has_answered(run)) {
        run->outcome = (struct outcome){0};
        runner->idle = *run;
    } else {
        outcome = run_finish(run);
        if (run->request.program->is_server && outcome.ending != FLOODED)
            outcome.ending = IN_DOUBT;
    }
    bytes_free(&run->request.input);
    runs_remove(runner, run);
    return outcome;
}

/* It goes back to waiting, and will start from the beginning. */
static void run_abandon(struct runner *runner, struct run *run)
{
    run_discard(run);
    runner->waiting[runner->waiters++] = run->request;
    runs_remove(runner, run);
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
    for (int i = 0; i < runner->active; i++)
        run_count_census(&runner->runs[i], &census[i]);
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
    watched[REPLIES] = (struct pollfd){
        .fd = run->held ? -1 : run->server.replies, .events = POLLIN};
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
    if (watched[REPLIES].revents)
        server_hear(run);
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

/* Return the ticket of a run that has ended. */
size_t run_wait(struct runner *runner, struct outcome *outcome)
{
    for (;; runs_nap(runner)) {
        signals_obey();
        runs_keep_time(runner);
        runs_launch_waiting(runner);
        runs_end_idle(runner);
        if (runner->active == 0) {
            *outcome = (struct outcome){.ending = NO_ROOM};
            return waiter_dismiss(runner, 0);
        }
        if (census_is_due(runner))
            runs_take_census(runner);
        for (struct run *run = runner->runs;
             run < runner->runs + runner->active; run++) {
            size_t ticket = run->request.ticket;
            if (server_has_answered(run) || run_is_over(run)) {
                *outcome = runs_take_outcome(runner, run);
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
