/* What the files of run/ offer only to each other. */
#ifndef RUN_PRIVATE_H
#define RUN_PRIVATE_H

#include "run.h"

#include <sys/resource.h>

/* ==== access.c ============================================================ */

void access_grant(const struct access *access, const struct sandbox *sandbox,
                  int rules, struct words installed);

/* ==== environment.c ======================================================= */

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

void signals_catch(void);
void signals_watch(struct keeper *keeper); /* or NULL, for none */
int signals_alarm(void); /* a descriptor that each signal makes readable */
void signals_clear_alarm(void);
bool signals_suspended(void); /* whether the judge was, since the last call */

/* ==== start.c: starting one process ======================================= */

/* What all the runs of a contest have in common. */
struct site {
    const struct access *access;
    struct sandbox *sandbox; /* NULL if runs are not confined */
    struct keeper keeper;
    struct rlimit open_files; /* as the judge found it */
};

struct start {
    struct words command; /* its first word is a path */
    char **environment;
    const char *folder; /* or NULL for the judge's own */
    int stdio[3];
    uint64_t megabytes; /* 0 for no limit */
    int rules;          /* of the sandbox, or -1 to leave it unconfined */
    pid_t *slot;        /* the keeper's */
};

void processes_prepare(struct site *site);
uint64_t process_most_megabytes(void);
pid_t process_start(const struct site *site, const struct start *start,
                    int *listener);

/* ==== cells.c ============================================================= */

/* A folder for one run at a time, with all that depends on its path. */
struct cell {
    char *folder;
    struct words command, environment;
    int rules; /* of the sandbox, or -1 */
    bool is_busy;
    struct cell *next;
};

struct cell *program_take_cell(struct program *program,
                               const struct site *site);
int cell_open_input(const struct cell *cell, struct bytes input);
bool cell_read(const struct cell *cell, const char *name, size_t limit,
               struct bytes *bytes);

/* ==== outcome.c =========================================================== */

void outcome_add_stderr(struct outcome *outcome, const char *data, size_t size);
void outcome_collect(struct outcome *outcome, enum purpose purpose,
                     const struct cell *cell);

#endif
