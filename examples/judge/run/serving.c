/*
 * Sharing the start of an interpreter. A *server* is a run that answers many
 * grids, each from a fresh state. It is confined as any run is.
 *
 * It reads *orders* on descriptor 3 and writes *replies* on 4:
 *
 *     server:  two bytes    it has started
 *     judge:   one byte     its folder is new, and stdin has the next grid
 *     server:  two bytes    the grid's process has ended: with this status,
 *                           and by this signal or 0
 *
 * A server that ends, as it does if the entry must not be shared, is a doubt.
 * All that comes from it is the entry's word, so the judge keeps the clock, and
 * sees for itself that no process is left.
 */
#include "private.h"

#include <unistd.h>

enum { GRIDS_PER_START = 64 };

/* Order the grid of its request. */
void server_order(struct run *run)
{
    outcome_free(&run->outcome);
    run->outcome = (struct outcome){0};
    run->server.state = SERVING;
    if (!cell_refill(run->cell, run->request.program, run->request.input) ||
        write(run->server.orders[1], "\n", 1) != 1)
        run->outcome.ending = IN_DOUBT;
    run->clocked = solver_clock();
}

static bool server_is_alone(struct run *run)
{
    struct census census = {.group = run->pid};
    run_reap_orphans(run);
    census_take(&census, 1);
    run_count_census(run, &census);
    return census.processes == 1;
}

/*
 * For when there is a reply to be read. What it wrote as it started is a doubt.
 */
void server_hear(struct run *run)
{
    unsigned char reply[2];
    bool is_known =
        read(run->server.replies, reply, sizeof reply) == sizeof reply;
    bool is_alone = server_is_alone(run);
    run_drain(run);
    if (run->outcome.ending != EXITED)
        return;
    if (!is_known || !is_alone ||
        (run->server.state == STARTING && run->outcome.out.size > 0)) {
        run->outcome.ending = IN_DOUBT;
    } else if (run->server.state == STARTING) {
        server_order(run);
    } else {
        outcome_end(&run->outcome, reply[0], reply[1]);
        outcome_collect(&run->outcome, run->request.program, run->cell);
        run->server.state = ANSWERED;
        run->server.answers++;
    }
}

/* Whether it has answered within its limits. */
bool server_has_answered(const struct run *run)
{
    return run->server.state == ANSWERED &&
           outcome_ended_by_itself(&run->outcome) &&
           run->outcome.seconds <= run->request.program->timeout;
}

bool server_is_spent(const struct run *run)
{
    return run->server.answers == GRIDS_PER_START;
}
