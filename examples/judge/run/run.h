/*
 * One confined process: what it may reach, its limits, its output and its end.
 *
 * The judge starts one process for each run. One more, the keeper, waits to
 * clear up if the judge is killed. sandbox/ has the kernel's part.
 */
#ifndef RUN_H
#define RUN_H

#include "../options.h"
#include "sandbox/sandbox.h"

/* ==== access.c: which files an entry may reach ============================ */

/* Each list is a set of places. */
struct access {
    const struct allowances *allow;
    struct words hidden;
    struct words readable; /* by every run, once the access is settled */
};

void access_hide(struct access *access, const char *path);
void access_settle(struct access *access);
bool access_is_confined(const struct access *access);
bool access_is_hidden(const struct access *access, const char *path);
struct words path_folders(void);

/* ==== cells.c: a command, and the folders that it runs in ================= */

#define BUILT_FILE "built" /* where a build leaves its program */

enum { MAX_FILES = 8 };

/* A question is the judge's own, and is put to one of the organiser's tools. */
enum purpose { TO_RUN, TO_CALL, TO_BUILD, TO_ASK };

struct outcome;

/* A last change to each outcome of a program, if it has a function. */
struct amendment {
    void (*make)(struct outcome *outcome, const void *argument);
    const void *argument;
};

struct program {
    enum purpose purpose;
    struct words command;
    struct words settings;  /* NAME=VALUE, or a NAME to unset */
    struct words installed; /* what it may read, besides what all may */
    struct file {
        const char *name;
        struct bytes contents; /* borrowed */
    } file[MAX_FILES];         /* each run finds these in its folder */
    size_t files;
    bool is_server; /* see serving.c; it has its last file only as it starts */
    double timeout;
    uint64_t megabytes;
    const char *build_folder; /* of the build that made it, or NULL */
    const char *cache;  /* a folder that each run finds a copy of, or NULL */
    bool reads_all;     /* only for what holds no text of any entry's */
    bool was_too_large; /* some run has used too much memory */
    struct amendment amendment;
    struct cell *cells; /* the folders of its runs */
};

void program_add_file(struct program *program, const char *name,
                      struct bytes contents);
struct program program_copy(const struct program *program);
const char *program_folder(const struct program *program);
void program_free(struct program *program);

/* ==== outcome.c: what came of a run ======================================= */

#define NO_FUNCTION "no function" /* what a wrapper has called, if nothing */

/* A shell's statuses. */
enum { CANNOT_RUN = 126, NOT_FOUND = 127, SIGNAL_BASE = 128 };

/* One byte more than the longest right answer: 100 million moves and a CRLF. */
enum { MAX_OUTPUT = 100 * 1000 * 1000 + 3 };
enum { MAX_BUILT = 100 * 1000 * 1000, NAME_SIZE = 80 };

enum ending {
    EXITED,
    SIGNALLED,
    TIMED_OUT,
    FLOODED,
    TOO_MANY_TASKS,
    TOO_MUCH_MEMORY,
    NO_ROOM,  /* on the disk, so it never started */
    IN_DOUBT, /* a server gave no answer that can be believed */
};

struct outcome {
    enum ending ending;
    int status; /* as a shell would give it */
    double seconds;
    struct bytes out, err;  /* a build's `out` is the program that it made */
    char called[NAME_SIZE]; /* which function, or "" if it did not get so far */
};

bool outcome_ended_by_itself(const struct outcome *outcome);
bool outcome_succeeded(const struct outcome *outcome);
bool outcome_may_not_have_run(const struct outcome *outcome);
bool outcome_was_denied(const struct outcome *outcome);
bool outcome_was_denied_writing(const struct outcome *outcome);
bool outcome_called_function(const struct outcome *outcome);
void outcome_describe(const struct outcome *outcome, char text[CAUSE_SIZE]);
void outcome_first_words(const struct outcome *outcome, char text[CAUSE_SIZE]);
void outcome_free(struct outcome *outcome);

/* ==== lacks.c: what a confined run must do without ======================== */

enum { MAX_LACKS = 4 };

struct lack {
    const char *remark; /* for under the table, or NULL */
    const char *excuse; /* for an entry that needed it */
    const char *sign;   /* matches the error of such an entry, or its ending */
};

bool outcome_shows_lack(const struct outcome *outcome, const struct lack *lack);

/* ==== signals.c: being stopped ============================================ */

void signals_obey(void); /* die if someone has asked for that */

/* ==== runner.c: the runs under way ======================================== */

struct runner;

int runner_make_file(const struct runner *runner); /* open, and with no name */
size_t runner_lacks(const struct runner *runner,
                    const struct lack *lack[MAX_LACKS]);
int runs_active(const struct runner *runner);
void run_start(struct runner *runner, struct program *program,
               struct bytes input, size_t ticket);
size_t run_wait(struct runner *runner, struct outcome *outcome);
void runs_end_idle(struct runner *runner);
void runs_cancel_from(struct runner *runner, size_t ticket);
struct outcome run_alone(struct runner *runner, struct program *program,
                         struct bytes input);
struct outcome run_once(struct runner *runner, struct program program,
                        struct bytes input);

/* ==== machine.c: where entries are run, and what is known of it =========== */

struct machine {
    const struct options *options;
    struct access access;
    struct runner *runner;
    struct words environment; /* as far as an entry may see it */
    struct fact *facts;       /* about its tools, each found out once */
};

void machine_open(struct machine *machine, const struct options *options);
void *machine_recall(const struct machine *machine, const char *question);
void machine_remember(struct machine *machine, const char *question,
                      void *answer, void (*forget)(void *answer));
void machine_close(struct machine *machine);

#endif
