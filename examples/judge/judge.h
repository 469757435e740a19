/*
 * unscramble-judge: run entries to the challenge, and rank them.
 *
 * The judge is one process. For each grid it starts one more, the entry's, and
 * it makes the grids and replays the answers itself.
 *
 * It has two *modes*. `rank` finds sources, works out how to run them, and
 * stops each at its first failure. The *command mode* is told a command for
 * each source, and counts the grids that it passes. Where they differ, each has
 * its own function, and main.c picks them.
 *
 * Below is what each file offers. A file calls only those above it, and main.c
 * comes last. The judge's own trouble ends the run, through `die`.
 *
 * SPDX-License-Identifier: MIT
 */
#ifndef JUDGE_H
#define JUDGE_H

/* Linux then declares all of libc, as macOS and the BSDs do by default. */
#define _GNU_SOURCE

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

#define PROGRAM "unscramble-judge"
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PRINTF(index) __attribute__((format(printf, index, (index) + 1)))
#define UTF8_MARK "\xEF\xBB\xBF" /* a byte order mark */

enum { EXIT_TROUBLE = 2 };

struct bytes {
    char *data; /* with a NUL after them, unless NULL */
    size_t size, room;
};

/* ==== solver.c: what the judge borrows from unscramble.c ================== */

enum { UNSOLVABLE = -1, CAUSE_SIZE = 200 };

/* The solver's own type. In solver.c, unscramble.c has declared it already. */
#ifndef SOLVER_IS_INCLUDED
struct grid {
    char cell[81];
};
#endif
_Static_assert(sizeof(struct grid) == 81, "a grid is its cells and no more");

struct check {
    bool right;
    long moves;
    char cause[CAUSE_SIZE];
};

typedef void grid_taker(void *taker, struct grid grid, const char *caption);

extern const char SOLVER_VERSION[];

struct grid solver_grid(const char *digits);
struct grid solver_target(void);
struct grid solver_flip(struct grid grid, const char *moves);
int solver_orbit_cell(int orbit, int corner);
int solver_roll(uint64_t *seed, int sides);
struct grid solver_scramble(uint64_t *seed, struct grid grid);
struct grid solver_stir(uint64_t *seed, struct grid grid, int orbit);
void solver_suite(uint64_t seed, grid_taker *take, void *taker);
void solver_read(const char *path, grid_taker *take, void *taker);
int solver_shortest(struct grid grid); /* a length, or UNSOLVABLE */
struct check solver_check(struct grid grid, struct bytes answer, bool strict);
bool solver_check_moves_alone(struct grid grid, struct bytes answer);

bool solver_use_utf8(void); /* false if this machine has no such locale */
uint64_t solver_fresh_seed(void);
double solver_clock(void);
uint64_t solver_number(const char *option, const char *text, uint64_t least,
                       uint64_t most);
_Noreturn void solver_refuse_option(int id, const char *word);
void solver_complain(const char *message);
void solver_flush(void);
_Noreturn void solver_exit(int status); /* with trouble, if a write failed */

/* ==== text.c: messages, and other people's text made harmless ============= */

void meter_show(const char *format, ...) PRINTF(1);
void meter_erase(void);
void warn(const char *format, ...) PRINTF(1);
_Noreturn void die(const char *format, ...) PRINTF(1);
void need(bool condition, const char *what); /* or die, and blame errno */

void *allocate(size_t count, size_t size); /* as zeros */
void *resize(void *memory, size_t count, size_t size);
char *string_copy(const char *string);
bool starts_with(const char *string, const char *start);
bool text_matches(const char *text, const char *pattern);
const char *after_mark(const char *text);
const char *plural(size_t count); /* "s" or "" */

void bytes_add(struct bytes *bytes, const char *data, size_t size);
void bytes_join(struct bytes *bytes, struct bytes more);
void bytes_print(struct bytes *bytes, const char *format, ...) PRINTF(2);
void bytes_add_printable(struct bytes *bytes, const char *text, size_t size);
void bytes_add_quoted(struct bytes *bytes, const char *text, size_t size);
void bytes_add_name(struct bytes *bytes, const char *path);
void bytes_add_literal(struct bytes *bytes, const char *word);
void bytes_add_word(struct bytes *bytes, const char *word);
void bytes_add_argument(struct bytes *bytes, const char *word);
void bytes_cut(struct bytes *bytes, size_t size);
void bytes_drop_mark(struct bytes *bytes);
const char *bytes_text(struct bytes bytes); /* never NULL */
bool bytes_equal(struct bytes one, struct bytes other);
void bytes_free(struct bytes *bytes);

/* ==== excerpt.c: the part of stderr that shows the error ================== */

void excerpt_add(struct bytes *text, struct bytes err);
void excerpt_add_one_line(struct bytes *text, const char *lead,
                          struct bytes err);

/* ==== files.c: whole files and folders ==================================== */

int fd_make_private(int fd);
void pipe_open(int ends[2]);
bool file_is_regular(const char *path);
bool file_has_contents(const char *path);
bool file_read(const char *path, size_t limit, struct bytes *bytes);
void file_create(const char *path, struct bytes bytes, mode_t mode);
void file_replace(const char *path, struct bytes bytes);
bool folder_exists(const char *path);
void folder_make(const char *path);
void folder_remove(const char *path);
const char *path_base(const char *path);
const char *path_extension(const char *path); /* without the dot, or "" */
char *path_resolve(const char *path);
size_t path_shared_folder(const char *one, const char *other);

/* ==== signals.c: being stopped, suspended and woken ======================= */

enum child_state { NO_CHILD, CHILD_RUNS, CHILD_ENDED };

enum child_state child_state(pid_t pid);
void signals_catch(void);
int signals_alarm(void); /* a descriptor that each signal makes readable */
void signals_clear_alarm(void);
void signals_obey(void);      /* die if someone has asked for that */
bool signals_suspended(void); /* whether the judge was, since the last call */

/* ==== options.c: the command line ========================================= */

enum { MAX_JOBS = 256 };
enum measure { BYTES, CHARACTERS, MOVES, SECONDS, MEASURES };
enum style { PLAIN_TABLE, TSV_TABLE, MARKDOWN_TABLE };

/* A --language or a --build. */
struct override {
    const char *text; /* KEY=COMMAND, as given */
    char *key;        /* an extension, or a pattern for paths */
    bool is_pattern;
    const char *command;
};

struct overrides {
    struct override *override;
    size_t count;
};

struct options {
    const char *self;   /* how the judge was called */
    bool rank;          /* as against the command mode */
    char **operand;     /* ends with NULL */
    char **way;         /* the names given to --way; ends with NULL */
    char **added_grids; /* the files given to --add-grids; likewise */
    struct overrides languages, builds;
    const char *grids, *save;
    uint64_t seed, count;
    uint64_t megabytes; /* 0 for no limit */
    double timeout;
    const char *timeout_text; /* as given */
    int jobs;
    bool seed_drawn, strict, recursive;
    enum measure rank_by;
    enum style style;
};

struct options options_read(int argc, char **argv);
void options_free(struct options *options);

/* ==== families.c: rare grids, and grids.c: all the grids to judge on ====== */

struct test {
    struct grid grid;
    bool searched;
    short shortest; /* once it is searched; see test_shortest */
    int number;     /* within its family */
    const char *family;
    char *caption; /* what it tests, or NULL */
};

struct tests {
    struct test *test;
    size_t count, room;
    size_t added;       /* the first so many are from --add-grids */
    const char *family; /* of those being added */
};

void families_make(uint64_t seed, grid_taker *take, void *taker);
int test_shortest(struct test *test); /* a length, or UNSOLVABLE */
struct tests tests_make(const struct options *options);
void tests_free(struct tests *tests);
struct bytes grid_text(struct grid grid); /* in nine lines */

/* ==== run.c: the entries' processes ======================================= */

/* One byte more than the longest right answer: 100 million moves and a CRLF. */
enum { MAX_OUTPUT = 100 * 1000 * 1000 + 3 };

/* The command for a file that is a program itself. */
#define RUN_THE_FILE "exec \"$1\""

/* With a file, a program runs in a new folder, where "$1" is a copy of it. */
struct program {
    const char *command; /* for sh -c */
    const char *file_name;
    struct bytes file;
    double timeout;
    uint64_t megabytes;
    bool is_build;
    bool calls_function; /* its wrapper says which */
};

/* Saved results store these numbers, so they must never change. */
enum ending { EXITED = 0, SIGNALLED = 1, TIMED_OUT = 2, FLOODED = 3 };

/* A shell's statuses. */
enum { CANNOT_RUN = 126, NOT_FOUND = 127, SIGNAL_BASE = 128 };

enum { NAME_SIZE = 80 };

struct outcome {
    enum ending ending;
    int status; /* as a shell would give it */
    double seconds;
    struct bytes out, err;
    char called[NAME_SIZE]; /* which function, or "" if it did not get so far */
};

void runs_prepare(void);
int runs_active(void);
void run_start(const struct program *program, struct bytes input,
               size_t ticket);
size_t run_wait(struct outcome *outcome); /* the ticket of one that has ended */
void runs_cancel_from(size_t ticket);
struct outcome run_alone(const struct program *program); /* with no input */
bool outcome_succeeded(const struct outcome *outcome);
bool outcome_may_not_have_run(const struct outcome *outcome);
void outcome_free(struct outcome *outcome);

/* ==== verdict.c: judging one run ========================================== */

enum verdict { OK, WRONG, FORMAT, CRASH, TIMEOUT, BUILD, VERDICTS };

extern const char *const VERDICT_NAMES[VERDICTS];

/* A run or a build, and what the judge makes of it. */
struct judgement {
    enum verdict verdict;
    size_t test;            /* the index of its grid */
    long moves;             /* if it passed */
    char cause[CAUSE_SIZE]; /* if it failed */
    int jobs; /* how many ran at a time when it did; 0 if not known */
    struct outcome outcome;
};

void outcome_describe(const struct outcome *outcome, char text[CAUSE_SIZE]);
void judgement_blame_ending(struct judgement *judgement);
struct judgement judge_run(const struct options *options,
                           const struct tests *tests, size_t test,
                           struct outcome outcome);
struct judgement judge_build(struct outcome outcome);

/* ==== trial.c: judging a program on all the grids ========================= */

enum {
    MAX_STOPS = 3,    /* the time-outs or floods that a command may cost */
    SHOWN_BYTES = 160 /* how much of a failed run's stdout a report shows */
};

struct result {
    size_t passed;
    size_t tried;             /* only by trial_every_grid */
    uint64_t moves, shortest; /* over the grids passed */
    double seconds;
    struct judgement failure; /* the earliest, or else its verdict is OK */
    bool by_chance;           /* it did not recur, or was a second time-out */
    bool printed;             /* it wrote on stdout, up to that failure */
};

struct judging {
    const struct options *options;
    struct tests tests;
    size_t entry, entries; /* for the progress line */
};

struct judgement trial_one_grid(const struct judging *judging,
                                const struct program *program, size_t test);
struct result trial_until_failure(const struct judging *judging,
                                  const struct program *program,
                                  bool keep_stdout, bool *forgiven);
struct result trial_every_grid(const struct judging *judging,
                               const struct program *program);

/* ==== wrappers/: programs in the entries' own languages =================== */

/*
 * The Makefile makes one of these from each file, and names it in capitals.
 *
 * A function's wrapper takes the source's path, and `returns` or `prints`. It
 * runs the source, writes the name of its function in the file `called`, and
 * calls that with the grid's text. Given `returns`, it prints the value with no
 * newline.
 */
struct wrapper {
    const char *name;
    const char *text;
};

extern const struct wrapper BUILDER_JAVA, FUNCTION_PY, FUNCTION_RB;
extern const struct wrapper FUNCTION_CJS, PRELOAD_CJS, SCRIPT_CJS, SHELL_CJS;

/* ==== languages.c: the table of languages ================================= */

enum { MAX_WAYS = 6 };
enum form_kind { PROGRAM_FORM, FUNCTION_FORM, SHELL_FORM, FORM_KINDS };

/* What a source is taken to be. */
struct form {
    const char *suffix; /* follows the tool's name, in the name of a way */
    enum form_kind kind;
    const char *argument; /* for the wrapper, or NULL */
};

/* An interpreter or a compiler. Whatever it does not need is NULL. */
struct tool {
    const char *name;
    const char *extension; /* for the source's copy, if not the language's */

    /* The build. It leaves the program in the file `built`. */
    const char *compiler;
    const char *compiler_variable; /* may name another compiler */
    const char *compiler_arguments;
    const struct wrapper *builder;
    const char *idle_source; /* the least that builds, runs and does nothing */

    /* The run. With no interpreter, the program is started itself. */
    const char *interpreter;
    const char *first_flags;       /* these come before any from a #! line */
    const char *file_flag;         /* stands just before the file */
    const struct wrapper *preload; /* for first_flags to load */
    const struct wrapper *wrapper[FORM_KINDS]; /* these load the file */
    const struct wrapper *wrappers_library;    /* and they share this */

    /* A #! line. The patterns are extended regular expressions. */
    const char *alias; /* a name that means this tool, if it is not installed */
    const char *own_file_flags; /* a last flag that does for file_flag */
    const char *passed_flags; /* if it reads the line itself: those it cannot */
};

/* One way to run a source, before it is fitted to an entry. */
struct method {
    const struct tool *tool;
    const struct form *form;
};

struct language {
    const char *extension;
    const struct method *methods; /* in order; the last has no tool */
    const char *interpreters;     /* a pattern for the name after #!, or NULL */
};

/* For the organiser's commands, and an interpreter that the table lacks. */
extern const struct method UNLISTED_METHOD;

const char *tool_chosen_compiler(const struct tool *tool);
void method_add_name(struct bytes *name, const struct method *method);
const struct language *language_for_extension(const char *extension);
const struct language *language_for_interpreter(const char *name);
bool languages_have_way(const char *name);

/* ==== shebang.c: #! lines ================================================= */

/* Its words point into its own `line`, so it is never copied. */
struct shebang {
    char *line;
    char **word;             /* all of them; ends with NULL */
    char **setting;          /* those that are for env; ends with NULL */
    const char *interpreter; /* as written, or NULL if there is no #! line */
    char **flag;             /* those after the interpreter; ends with NULL */
    bool needs_env;          /* only env can make sense of the words */
};

size_t shebang_size(const char *source); /* 0 if there is no #! line */
void shebang_read(struct shebang *shebang, const char *source);
void shebang_free(struct shebang *shebang);
size_t shebang_words_size(const struct shebang *shebang);
void shebang_clean(struct bytes *source, const struct tool *tool);
void shebang_add_command(struct bytes *command, const struct shebang *shebang,
                         const struct tool *tool, const char *interpreter);
const char *shebang_file_flag(const struct shebang *shebang,
                              const struct tool *tool);

/* ==== parts.c: headers and footers ======================================== */

enum { MAX_SUBMISSION = 16 << 20 }; /* bytes of a source, once it is joined */
enum part { HEADER, FOOTER, PARTS };

extern const char *const PART_NAMES[PARTS];

struct parts {
    struct bytes text[PARTS]; /* empty if absent */
};

char *part_source_path(const char *path);
bool parts_read(struct parts *parts, const char *source_path);
void parts_free(struct parts *parts);
bool parts_have_shebang(const struct parts *parts);
struct bytes parts_join(const struct parts *parts, struct bytes source);
size_t parts_added_lines(const struct parts *parts, struct bytes source);
void parts_add_label(struct bytes *text, const struct parts *parts);

/* ==== machine.c: what this machine can build and run ====================== */

/* A way to run one entry, and how the entry did in it. */
struct way {
    struct bytes name;
    struct bytes file_name; /* for the source's copy */
    struct bytes build;   /* prints the program, or is empty if none is built */
    struct bytes command; /* runs "$1" */
    const struct method *method;
    bool tried;
    struct result result;
    struct bytes summary; /* its failure, in one line */
};

enum readiness { READY, MISSING, STARVED };

struct probe {
    enum readiness readiness;
    char cause[CAUSE_SIZE]; /* if it is not ready */
};

bool way_is_function(const struct way *way);
struct outcome way_build(const struct way *way, struct bytes source);
struct program way_program(const struct options *options, const struct way *way,
                           struct bytes file);
struct probe probe_failed(enum readiness readiness,
                          const struct outcome *outcome);
struct probe machine_probe(const struct options *options,
                           const struct way *way);
bool machine_has_program(const char *name);
bool machine_starts_interpreter(const char *name);
void machine_check_memory_limit(const struct options *options);

/* ==== ways.c: the ways to run one source ================================== */

struct ways {
    struct way way[MAX_WAYS];
    size_t count;
    bool has_choice; /* there are several, or were before --way chose */
    bool are_chosen; /* by --way */
    const struct override *language, *build; /* those that apply, or NULL */
};

bool ways_find(struct ways *ways, const struct options *options,
               const char *path, const struct shebang *shebang);
bool ways_hold(const struct ways *ways, const char *name);
bool path_has_language(const struct options *options, const char *path);
bool override_matches_path(const struct override *override, const char *path);
void ways_free(struct ways *ways);

/* ==== sizes.c: measuring an entry, and entries.c: the list of them ======== */

struct entry {
    char *path;       /* as given */
    char *place;      /* and as resolved */
    struct ways ways; /* in the command mode, one that is just a command */
    struct bytes source;
    struct parts parts;
    struct bytes source_to_run; /* by rank: joined, with its #! line cleaned */
    size_t characters;
    bool is_utf8;
    struct bytes saved;   /* its folder under --save */
    struct way *decisive; /* the way that passed or is reported, once judged */
    bool forgiven;        /* one time-out; see trial.c */
    struct bytes failure; /* the account of it */
};

struct entries {
    struct entry *entry;
    size_t count;
    bool incomplete; /* something that may hold an entry had to be left out */
};

bool entry_measure(struct entry *entry);
void sizes_add_notes(struct bytes *text, const struct entry *entries,
                     size_t count);

void entries_add_source(struct entries *entries, const char *path,
                        const struct ways *ways, const struct parts *parts);
struct entries entries_with_commands(const struct options *options);
const struct result *entry_result(const struct entry *entry);
void entry_add_language(struct bytes *text, const struct entry *entry);
bool entry_also_tried(const struct entry *entry, const struct way *way);
void entry_drop_output(struct entry *entry);
void entries_free(struct entries *entries);

/* ==== finder.c: the entries in files and folders ========================== */

struct entries entries_in_paths(const struct options *options);

/* ==== turns.c: which ways are tried ======================================= */

/* A way is due, or else this is why not. */
enum turn { DUE, DECIDED, TOO_SLOW, IS_A_PROGRAM, NOT_INSTALLED };

bool way_is_left_out(const struct options *options, const struct entry *entry,
                     const struct way *way);
enum turn way_turn(const struct options *options, const struct entry *entry,
                   const struct way *way);

/* ==== contest.c: taking an entry through its ways ========================= */

void entry_judge(const struct judging *judging, struct entry *entry);
bool entry_result_stands(const struct judging *judging,
                         const struct entry *entry);

/* ==== account.c: why an entry failed ====================================== */

/* These two put it in the entry's `failure`. */
void account_of_ranked_failure(const struct judging *judging,
                               struct entry *entry);
void account_of_command_failure(const struct judging *judging,
                                struct entry *entry);
void account_add_other_ways(struct bytes *text, const struct judging *judging,
                            const struct entry *entry);

/* ==== report.c: what goes under the table, and to an author =============== */

struct bytes report_for_author(const struct judging *judging,
                               const struct entry *entry);
void report_below_ranks(const struct judging *judging, struct entries entries);
void report_below_commands(const struct judging *judging,
                           struct entries entries);

/* ==== table.c: the leaderboard ============================================ */

void table_print(const struct judging *judging, struct entries entries);

/* ==== record.c: a result as text, and save.c: the --save folder =========== */

enum { RECORD_VERSION = 3 };

struct bytes record_write(const struct judging *judging,
                          const struct entry *entry, const struct bytes *files,
                          size_t count);
uint64_t record_version(const char *record);
bool record_read(const struct judging *judging, struct entry *entry,
                 struct bytes record, const struct bytes *files, size_t count);

void save_prepare(const struct options *options, struct entries entries);
void save_load(const struct judging *judging, struct entry *entry);
void save_store(const struct judging *judging, const struct entry *entry);

#endif
