/*
 * One run, from its start to its end. It is one process that leads its own
 * group. It has ended when that process has, and then its group is killed.
 */
#include "private.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    BLOCK = 1 << 16,
    PIPE_BLOCKS = 16, /* as many as the largest pipe holds */
};

/* ==== Starting ============================================================ */

/*
 * A server has two more pipes. The judge keeps both ends of that for orders, so
 * that no order to a dead server can raise SIGPIPE.
 */
static void run_open_server(struct run *run, struct start *start)
{
    int replies[2];
    pipe_open(run->server.orders);
    pipe_open(replies);
    fcntl(run->server.orders[0], F_SETFL, 0);
    run->server.replies = replies[0];
    start->stream[start->streams++] = run->server.orders[0];
    start->stream[start->streams++] = replies[1];
}

/* False if the disk has no room for it. */
bool run_launch(struct run *run, const struct site *site,
                struct request request)
{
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
        .folder = program->purpose == TO_ASK ? NULL : cell->home,
        .stream = {cell->input, program->purpose == TO_BUILD ? err[1] : out[1],
                   err[1]},
        .streams = STDERR_FILENO + 1,
        .cage = cell->cage,
        .slot = keeper_free_slot(&site->keeper)};
    *run = (struct run){.request = request,
                        .cell = cell,
                        .slot = start.slot,
                        .stream = {[OUT] = out[0], [ERR] = err[0]},
                        .broker = {.plan = &cell->plan},
                        .server = {.orders = {-1, -1}, .replies = -1}};
    if (program->is_server)
        run_open_server(run, &start);

    run->pid = process_start(site, &start, &run->broker.listener);
    run->broker.group = run->pid;
    run->clocked = solver_clock();
    close(out[1]);
    close(err[1]);
    if (program->is_server)
        close(start.stream[start.streams - 1]);
    return true;
}

/* ==== Reading output ====================================================== */

/* Read some of a run's stdout or stderr. Return whether there was any. */
bool run_read(struct run *run, enum stream stream)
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

/* Read what is left in its pipes, once it has no more to write. */
void run_drain(struct run *run)
{
    for (enum stream stream = OUT; stream < STREAMS; stream++)
        for (int k = 0; k < PIPE_BLOCKS && run_read(run, stream); k++)
            continue;
}

/* ==== Limits ============================================================== */

static bool run_is_too_large(const struct run *run, uint64_t kilobytes)
{
    uint64_t megabytes = run->request.program->megabytes;
    return megabytes > 0 && kilobytes > megabytes * 1024;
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

/*
 * The limit is for all its processes together, with a page that they share
 * counted once. A process that ends during a count leaves its part of such
 * pages to be counted again, so a second count must agree.
 */
static bool run_has_outgrown_limit(const struct run *run,
                                   const struct census *census)
{
    if (run_is_too_large(run, census->peak))
        return true;
    if (!run_is_too_large(run, census->sum))
        return false;
    for (int count = 0; count < 2; count++)
        if (!run_is_too_large(run, census_kilobytes(run->pid)))
            return false;
    return true;
}

void run_count_census(struct run *run, const struct census *census)
{
    if (run->cell->cage && census->tasks > MAX_TASKS)
        run->outcome.ending = TOO_MANY_TASKS;
    else if (run_has_outgrown_limit(run, census))
        run->outcome.ending = TOO_MUCH_MEMORY;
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

/* The judge adopts them, and they count as processes until they are reaped. */
void run_reap_orphans(struct run *run)
{
    for (int reaped = 0; reaped < MAX_TASKS; reaped++) {
        pid_t pid = find_ended(P_PGID, run->pid);
        if (pid == 0 || pid == run->pid)
            return;
        run_reap(run, pid, NULL);
    }
}

bool run_is_over(struct run *run)
{
    if (run->outcome.ending != EXITED || find_ended(P_PID, run->pid))
        return true;
    if (run->outcome.seconds <= run->request.program->timeout)
        return false;
    run->outcome.ending = TIMED_OUT;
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

/*
 * End it, if it has not ended, and give up all that it holds but its request. A
 * build's folder stays as the build left it.
 */
struct outcome run_finish(struct run *run)
{
    struct program *program = run->request.program;
    int status = run_kill(run);
    run_drain(run);

    struct outcome outcome = run->outcome;
    if (WIFSIGNALED(status))
        outcome_end(&outcome, 0, WTERMSIG(status));
    else
        outcome_end(&outcome, WEXITSTATUS(status), 0);
    if (outcome.ending == TOO_MUCH_MEMORY)
        program->was_too_large = true;
    outcome_collect(&outcome, program, run->cell);

    fd_close(&run->stream[OUT]);
    fd_close(&run->stream[ERR]);
    fd_close(&run->broker.listener);
    fd_close(&run->server.orders[0]);
    fd_close(&run->server.orders[1]);
    fd_close(&run->server.replies);
    if (program->purpose != TO_BUILD)
        cell_release(run->cell);
    return outcome;
}
