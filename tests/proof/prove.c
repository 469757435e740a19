/*
 * Run the proof, or report on it. README.md gives the method.
 *
 *     prove RECORDS                           add up the records
 *     prove RECORDS LIMIT JOBS [POOL_SIZE]    first prove the parts they lack
 *
 * The status is 0 if a bound is proved, 1 if not, and 2 on an error.
 */
#include "ledger.h"
#include "propose.h"

#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_JOBS = 256, POOL_SIZE = 8192 };

/* A process that checks the classes that start with one strip. */
struct job {
    pid_t pid;
    int entry;
    int classes;
    double work;
    time_t started;
};

struct run {
    struct ledger *ledger;
    int limit, max_jobs, pool_size;
    int jobs;
    struct job job[MAX_JOBS];
    int checked[PATTERNS * MAX_PARTS]; /* the classes of each part so far */
    int seconds[PATTERNS * MAX_PARTS];
    double work, work_done;
    time_t started;
};

static int number_read(const char *text, const char *name, int least, int most)
{
    char *end;
    long number = strtol(text, &end, 10);
    if (*end || number < least || number > most)
        errx(2, "%s must be a number from %d to %d", name, least, most);
    return (int)number;
}

static bool first_check(const struct run *run, const struct deck *deck,
                        struct pool *pool, int first)
{
    int second[MAX_STRIPS];
    struct proposer proposer = pool_proposer(pool, first);
    for (int k = 0, count = deck_classes(deck, first, second); k < count; k++) {
        struct ranks grid = {{first, second[k]}};
        if (!check_class(pool_shelf(pool), proposer, run->limit + 1, &grid)) {
            char digits[82];
            ranks_write(deck, &grid, digits);
            warnx("found no answer within %d moves for %s", run->limit + 1,
                  digits);
            return false;
        }
    }
    return true;
}

/* A fit to measured times: a class with a low first strip takes longer. */
static double work_estimate(int first, int classes)
{
    return classes / (first + 300.0);
}

static void run_show_progress(const struct run *run, int number, bool whole)
{
    double done = run->work_done / run->work;
    double minutes = difftime(time(NULL), run->started) / 60;
    if (whole || isatty(STDERR_FILENO))
        fprintf(stderr,
                "part %3d of %d %s; %5.1f%% done, about %4.0f min left%c",
                number, run->ledger->entries, whole ? "proved" : "begun ",
                100 * done, minutes / done - minutes, whole ? '\n' : '\r');
}

/* Wait for a job. If it failed, end the run; if it ends a part, record that. */
static void run_collect(struct run *run)
{
    int status;
    pid_t pid = wait(&status);
    if (pid < 0)
        err(2, "wait");
    int slot = 0;
    while (slot < run->jobs && run->job[slot].pid != pid)
        slot++;
    if (slot == run->jobs)
        return; /* a child that we inherited */
    struct job job = run->job[slot];
    run->job[slot] = run->job[--run->jobs];
    if (status != 0) {
        while (run->jobs > 0)
            kill(run->job[--run->jobs].pid, SIGTERM);
        if (WIFSIGNALED(status))
            errx(2, "part %d was ended by signal %d", job.entry + 1,
                 WTERMSIG(status));
        errx(WEXITSTATUS(status), "part %d is not proved", job.entry + 1);
    }
    run->work_done += job.work;
    run->checked[job.entry] += job.classes;
    run->seconds[job.entry] += (int)difftime(time(NULL), job.started);
    bool whole =
        run->checked[job.entry] == run->ledger->entry[job.entry].classes;
    if (whole)
        ledger_record(run->ledger, job.entry + 1, run->limit,
                      run->seconds[job.entry]);
    run_show_progress(run, job.entry + 1, whole);
}

static void run_part(struct run *run, int index, struct pool *pool)
{
    const struct entry *entry = &run->ledger->entry[index];
    for (int first = entry->part->begin; first < entry->part->end; first++) {
        int second[MAX_STRIPS];
        int classes = deck_classes(entry->deck, first, second);
        if (classes == 0)
            continue;
        while (run->jobs == run->max_jobs)
            run_collect(run);
        pid_t pid = fork();
        if (pid < 0)
            err(2, "fork");
        if (pid == 0)
            _exit(!first_check(run, entry->deck, pool, first));
        run->job[run->jobs++] = (struct job){
            pid, index, classes, work_estimate(first, classes), time(NULL)};
    }
}

static void run_deck(struct run *run, const struct deck *deck)
{
    const struct ledger *ledger = run->ledger;
    struct pool *pool = NULL;
    for (int i = 0; i < ledger->entries; i++) {
        const struct entry *entry = &ledger->entry[i];
        if (entry->deck != deck || entry->limit <= run->limit)
            continue;
        if (!pool)
            pool = pool_create(deck, run->pool_size, run->limit + 1);
        run_part(run, i, pool);
    }
    while (run->jobs > 0)
        run_collect(run);
    if (pool)
        pool_destroy(pool);
}

static void run_all(struct run *run)
{
    const struct ledger *ledger = run->ledger;
    run->started = time(NULL);
    for (int i = 0; i < ledger->entries; i++) {
        const struct entry *entry = &ledger->entry[i];
        int second[MAX_STRIPS];
        if (entry->limit <= run->limit)
            continue;
        for (int first = entry->part->begin; first < entry->part->end; first++)
            run->work +=
                work_estimate(first, deck_classes(entry->deck, first, second));
    }
    for (int d = 0; d < ledger->decks; d++)
        run_deck(run, ledger->deck[d]);
}

int main(int argc, char **argv)
{
    struct run run = {.pool_size = POOL_SIZE};
    if (argc != 2 && argc != 4 && argc != 5)
        errx(2, "usage: prove RECORDS [LIMIT JOBS [POOL_SIZE]]");
    if (argc > 2) {
        run.limit = number_read(argv[2], "LIMIT", 1, MAX_LIMIT);
        run.max_jobs = number_read(argv[3], "JOBS", 1, MAX_JOBS);
        if (run.limit % 2 == 0)
            errx(2, "LIMIT bounds the odd lengths, so it must be odd");
    }
    if (argc > 4)
        run.pool_size = number_read(argv[4], "POOL_SIZE", MIN_POOL, MAX_POOL);
    run.ledger = ledger_create(argv[1]);
    if (run.limit)
        ledger_append(run.ledger, "");
    ledger_read(run.ledger);
    if (run.limit)
        run_all(&run);
    bool proved = ledger_report(run.ledger);
    ledger_destroy(run.ledger);
    return proved ? 0 : 1;
}
