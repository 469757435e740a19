/* What the files of run/ offer only to each other. */
#ifndef RUN_PRIVATE_H
#define RUN_PRIVATE_H

#include "run.h"

#include <signal.h>

/* ==== access.c ============================================================ */

struct access access_begin(const struct options *options);
void access_free(struct access *access);
void access_plan(const struct access *access, struct words installed,
                 struct cage_plan *plan);

/* ==== environment.c ======================================================= */

struct words environment_visible(const struct allowances *allow);
struct words environment_whole(void);
void environment_set(struct words *environment, const char *setting);
void environment_point(struct words *environment,
                       const struct allowances *allow, const char *name,
                       const char *value);

/* ==== keeper.c: the process that clears up after the judge ================ */

struct keeper {
    char *folder;  /* all scratch files are in it */
    pid_t *groups; /* MAX_JOBS slots, each 0 while it is free */
    pid_t pid;
    int lifeline; /* the keeper sees this close when the judge ends */
};

void keeper_start(struct keeper *keeper);
pid_t *keeper_free_slot(const struct keeper *keeper);
void keeper_signal_groups(const struct keeper *keeper, int number);
void keeper_dismiss(struct keeper *keeper);

/* ==== signals.c =========================================================== */

void signals_catch(sigset_t *ignored);     /* which is set to those that were */
void signals_watch(struct keeper *keeper); /* or NULL, for none */
int signals_alarm(void); /* a descriptor that each signal makes readable */
void signals_clear_alarm(void);
bool signals_suspended(void); /* whether the judge was, since the last call */

/* ==== start.c: starting one process ======================================= */

/* What all the runs of a contest have in common. */
struct site {
    const struct access *access;
    struct sandbox sandbox; /* if runs are confined */
    struct words temporary; /* the folders that each run has its own of */
    const char *attic;      /* where it finds the real ones; see layout.c */
    struct keeper keeper;
    struct rlimit open_files; /* as the judge found it */
    sigset_t ignored_signals; /* likewise */
};

struct start {
    struct words command; /* its first word is a path */
    char **environment;
    const char *folder;      /* or NULL for the judge's own */
    int stream[MAX_STREAMS]; /* these become its descriptors, from 0 on */
    int streams;
    const struct cage *cage; /* or NULL to leave it unconfined */
    pid_t *slot;             /* the keeper's */
};

void processes_prepare(struct site *site);
uint64_t process_most_megabytes(void);
pid_t process_start(const struct site *site, const struct start *start,
                    int *listener);

/* ==== lacks.c ============================================================= */

size_t site_lacks(const struct site *site, const struct lack *lack[MAX_LACKS]);

/* ==== layout.c: where a cell's folders are, and where a run finds them ==== */

/* Folders for one run at a time, with all that depends on their paths. */
struct cell {
    char *path;
    char *folder;                /* the run's own, as the judge finds it */
    char *home;                  /* and as the run does */
    struct words temporary;      /* what it has for each of the site's */
    struct words mount_points;   /* names in the first of those */
    struct words links, targets; /* each link, and where it leads */
    struct cage_plan plan;
    struct cage *cage; /* or NULL */
    struct words command, environment;
    int input; /* the run's stdin, or -1 */
    bool is_busy;
    struct cell *next;
};

void site_prepare_folders(struct site *site);
void cell_lay_out(struct cell *cell, const struct site *site,
                  const struct program *program);
bool cell_make_folders(const struct cell *cell);
bool cell_renew(const struct cell *cell);
bool cell_empty(const struct cell *cell);
void cell_free_layout(struct cell *cell);

/* ==== cells.c ============================================================= */

struct cell *program_take_cell(struct program *program, const struct site *site,
                               struct bytes input);
bool cell_refill(struct cell *cell, const struct program *program,
                 struct bytes input);
void cell_release(struct cell *cell);
bool cell_read(const struct cell *cell, const char *name, size_t limit,
               struct bytes *bytes);

/* ==== outcome.c =========================================================== */

void outcome_add_stderr(struct outcome *outcome, const char *data, size_t size);
void outcome_end(struct outcome *outcome, int status, int signal);
void outcome_collect(struct outcome *outcome, const struct program *program,
                     const struct cell *cell);

/* ==== one_run.c: one run, from its start to its end ======================= */

enum stream { OUT, ERR, STREAMS };

struct request {
    struct program *program;
    struct bytes input;
    size_t ticket;
};

/* For any other run than a server's, its descriptors are -1. */
struct server {
    enum { STARTING, SERVING, ANSWERED } state;
    int orders[2], replies;
    int answers;
};

struct run {
    struct request request;
    struct cell *cell;
    pid_t *slot, pid;
    bool held;
    int stream[STREAMS]; /* -1 once closed */
    struct broker broker;
    struct server server;
    double clocked; /* when outcome.seconds was last brought up to date */
    struct outcome outcome; /* its ending is EXITED until it breaks a limit */
};

bool run_launch(struct run *run, const struct site *site,
                struct request request);
bool run_read(struct run *run, enum stream stream);
void run_drain(struct run *run);
void run_count_census(struct run *run, const struct census *census);
void run_reap_orphans(struct run *run);
bool run_is_over(struct run *run);
struct outcome run_finish(struct run *run);

/* ==== serving.c: a run that answers many grids ============================ */

void server_order(struct run *run);
void server_hear(struct run *run);
bool server_has_answered(const struct run *run);
bool server_is_spent(const struct run *run);

/* ==== runner.c ============================================================ */

struct runner *runner_open(const struct options *options,
                           struct access *access);
void runner_close(struct runner *runner);

#endif
