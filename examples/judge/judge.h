/*
 * unscramble-judge: run entries to the challenge, and rank them.
 *
 * The judge makes the grids and replays the answers itself. For each grid it
 * starts one process, the entry's, which it confines. One more process, the
 * keeper, waits to clear up if the judge is killed.
 *
 * Below is what each file offers. A file calls only those above it, and main.c
 * comes last. The judge's own trouble ends it, through `die`.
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

enum { EXIT_TROUBLE = 2, MEGABYTE = 1 << 20 };

struct bytes {
    char *data; /* with a NUL after them, unless NULL */
    size_t size, room;
};

/* ==== solver.c: what the judge borrows from unscramble.c ================== */

enum { UNSOLVABLE = -1, CAUSE_SIZE = 256 };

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
const char *solver_answer(struct grid grid); /* NULL if it is unsolvable */
int solver_shortest(struct grid grid);       /* a length, or UNSOLVABLE */
struct check solver_check(struct grid grid, struct bytes answer, bool strict);
bool solver_check_moves_alone(struct grid grid, struct bytes answer);

bool solver_use_utf8(void); /* false if this machine has no such locale */
size_t solver_harmless_length(const char *text);
uint64_t solver_fresh_seed(void);
double solver_clock(void);
uint64_t solver_number(const char *option, const char *text, uint64_t least,
                       uint64_t most);
_Noreturn void solver_refuse_option(int id, const char *word);
void solver_show_progress(const char *format, ...) PRINTF(1);
void solver_erase_progress(void);
void solver_complain(const char *message);
void solver_flush(void);
_Noreturn void solver_exit(int status); /* with trouble, if a write failed */

/* ==== text.c: messages, and other people's text made harmless ============= */

void warn(const char *format, ...) PRINTF(1);
_Noreturn void die(const char *format, ...) PRINTF(1);
void need(bool condition, const char *what); /* or die, and blame errno */

void *allocate(size_t count, size_t size); /* as zeros */
void *resize(void *memory, size_t count, size_t size);
char *string_copy(const char *string);
char *string_print(const char *format, ...) PRINTF(1);
bool starts_with(const char *string, const char *start);
bool text_matches(const char *text, const char *pattern);
bool text_is_harmless(const char *text);
const char *after_mark(const char *text);
const char *plural(size_t count); /* "s" or "" */

void bytes_add(struct bytes *bytes, const char *data, size_t size);
void bytes_join(struct bytes *bytes, struct bytes more);
void bytes_print(struct bytes *bytes, const char *format, ...) PRINTF(2);
void bytes_add_printable(struct bytes *bytes, const char *text, size_t size);
void bytes_add_quoted(struct bytes *bytes, const char *text, size_t size);
void bytes_add_name(struct bytes *bytes, const char *path);
void bytes_add_markdown(struct bytes *bytes, const char *text);
void bytes_add_literal(struct bytes *bytes, const char *word);
void bytes_add_word(struct bytes *bytes, const char *word);
void bytes_add_argument(struct bytes *bytes, const char *word);
void bytes_cut(struct bytes *bytes, size_t size);
void bytes_drop_mark(struct bytes *bytes);
struct bytes bytes_of(const char *text);    /* borrowed, so never freed */
const char *bytes_text(struct bytes bytes); /* never NULL */
bool bytes_equal(struct bytes one, struct bytes other);
void bytes_free(struct bytes *bytes);

/* ==== words.c: lists of strings, and splitting a command into one ========= */

/* It owns its strings. Unless it is empty, a NULL follows them. */
struct words {
    char **word;
    size_t count;
};

typedef const char *variable_finder(const char *name);

void words_take(struct words *words, char *word);
void words_add(struct words *words, const char *word);
void words_add_once(struct words *words, const char *word);
void words_join(struct words *words, struct words more);
void words_remove(struct words *words, size_t index);
bool words_hold(struct words words, const char *word);
void words_free(struct words *words);
const char *words_skip_blanks(const char *text);
const char *word_unquote(const char *text, variable_finder *find,
                         struct bytes *word);
void words_split(struct words *words, const char *text); /* NULL adds none */

/* ==== excerpt.c: the part of stderr that shows the error ================== */

void excerpt_add(struct bytes *text, struct bytes err);
void excerpt_add_whole(struct bytes *text, struct bytes err);
void excerpt_add_one_line(struct bytes *text, const char *lead,
                          struct bytes err);

/* ==== files.c: whole files and paths, and folders.c: whole folders ======== */

int fd_make_private(int fd);
void pipe_open(int ends[2]);
bool fd_read(int fd, size_t limit, struct bytes *bytes);
bool fd_write(int fd, struct bytes bytes);
bool file_is_regular(const char *path);
bool file_is_link(const char *path);
bool file_is_program(const char *path);
bool file_read(const char *path, size_t limit, struct bytes *bytes);
const char *path_base(const char *path);
const char *path_extension(const char *path); /* without the dot, or "" */
char *path_folder(const char *path);
char *path_resolve(const char *path);
bool path_is_within(const char *path, const char *folder); /* or is it */
size_t path_shared_folder(const char *one, const char *other);

bool folder_exists(const char *path);
bool folder_list(const char *path, struct words *names);
void folder_make(const char *path);
bool folder_empty(const char *path);
void folder_remove(const char *path);

/* ==== options.c: the command line ========================================= */

enum { MAX_JOBS = 256, DEFAULT_MEGABYTES = 2048 };
enum judge_command { NO_COMMAND, RANK_COMMAND, TRY_COMMAND };
enum measure { BYTES, CHARACTERS, MOVES, SECONDS, MEASURES };
enum style { PLAIN_TABLE, TSV_TABLE, MARKDOWN_TABLE };

/* A --language or a --build. */
struct override {
    const char *option; /* which of the two */
    const char *text;   /* KEY=COMMAND, as given */
    char *key;          /* an extension, or a pattern for paths */
    bool is_pattern;
    const char *command;
};

struct overrides {
    struct override *override;
    size_t count;
};

/* The --allow options. Their paths are resolved. */
struct allowances {
    bool all;
    struct words read, write, variables;
};

struct options {
    const char *self; /* how the judge was called */
    enum judge_command command;
    struct words operands;
    struct words ways;               /* the names given to --way */
    struct words grids, added_grids; /* files */
    struct overrides languages, builds;
    struct allowances allow;
    const char *save;
    uint64_t seed, count;
    uint64_t megabytes; /* 0 for no limit */
    double timeout;
    const char *timeout_text; /* as given */
    int jobs;
    bool seed_given, memory_given, strict, recursive;
    enum measure rank_by;
    enum style style;
};

struct options options_read(int argc, char **argv);
bool options_use_seed(const struct options *options);
void allowances_add_options(struct bytes *text, const struct allowances *allow);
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

/* ==== keeper.c: the process that clears up after the judge ================ */

void keeper_start(void);
const char *keeper_folder(void); /* all scratch files are in it */
int keeper_make_file(void);
pid_t *keeper_free_slot(void); /* for the process group of a run */
void keeper_signal_groups(int number);

/* ==== signals.c: being stopped, suspended and woken ======================= */

void signals_catch(void);
int signals_alarm(void); /* a descriptor that each signal makes readable */
void signals_clear_alarm(void);
void signals_obey(void);      /* die if someone has asked for that */
bool signals_suspended(void); /* whether the judge was, since the last call */

/* ==== access.c: which files an entry may reach ============================ */

enum right { MAY_READ, MAY_WRITE };

typedef void granter(void *to, const char *path, enum right right);

void access_prepare(const struct options *options);
const struct allowances *access_allowances(void);
bool access_is_confined(void);
struct words access_path_folders(void);
void access_hide(const char *path);
bool access_is_hidden(const char *path);
void access_grant(struct words installed, granter *grant, void *to);

/* ==== environment.c: which variables an entry sees ======================== */

struct words environment_make(bool whole);
void environment_set(struct words *environment, const char *setting);
void environment_point(struct words *environment, const char *name,
                       const char *value);
const char *environment_visible_value(const char *name);

/* ==== sandbox/: what the kernel enforces; see sandbox/sandbox.h =========== */

enum { MAX_FILE_MEGABYTES = 256, MAX_TASKS = 1024, MAX_PRETENDERS = 64 };

/* What the processes of one run use. */
struct census {
    pid_t group;
    size_t tasks;       /* processes and threads */
    uint64_t megabytes; /* of the largest process */
};

/* Answers the system calls of one run that the kernel cannot judge alone. */
struct broker {
    int listener; /* readable when a call waits; -1 if there is none */
    pid_t group;
    const char *folder;
    /* The latest processes that believe that they lead a group of their own. */
    pid_t pretender[MAX_PRETENDERS];
    size_t pretenders;
};

const char *sandbox_prepare(void); /* why this system cannot confine, or NULL */
int sandbox_rules_make(void);
granter sandbox_rules_grant; /* to a pointer to such rules */
bool sandbox_enter(int rules, int *listener);
void sandbox_name_process(const char *name);
void census_take(struct census *census, size_t count);
void broker_serve(struct broker *broker);

/* ==== start.c: starting one process ======================================= */

/* A shell's statuses. */
enum { CANNOT_RUN = 126, NOT_FOUND = 127, SIGNAL_BASE = 128 };

struct start {
    struct words command; /* its first word is a path */
    char **environment;
    const char *folder; /* or NULL for the judge's own */
    int stdio[3];
    uint64_t megabytes; /* 0 for no limit */
    int rules;          /* of the sandbox, or -1 to leave it unconfined */
    pid_t *slot;        /* the keeper's */
};

void processes_prepare(void);
uint64_t process_most_megabytes(void);
pid_t process_start(const struct start *start, int *listener);

/* ==== program.c: a command, and the folders that it runs in =============== */

#define BUILT_FILE "built" /* where a build leaves its program */

enum { MAX_FILES = 8 };

/* A question is the judge's own, and is put to one of the organiser's tools. */
enum purpose { TO_RUN, TO_CALL, TO_BUILD, TO_ASK };

/* A folder for one run at a time, with all that depends on its path. */
struct cell {
    char *folder;
    struct words command, environment;
    int rules; /* of the sandbox, or -1 */
    bool is_busy;
    struct cell *next;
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
    double timeout;
    uint64_t megabytes;
    bool reserves_memory; /* far more than it uses, so only use is limited */
    bool reads_all;       /* only for what holds no text of any entry's */
    struct cell *cells;
};

void program_add_file(struct program *program, const char *name,
                      struct bytes contents);
struct program program_copy(const struct program *program);
struct cell *program_take_cell(struct program *program);
int cell_open_input(const struct cell *cell, struct bytes input);
bool cell_read(const struct cell *cell, const char *name, size_t limit,
               struct bytes *bytes);
void program_free(struct program *program);

/* ==== outcome.c: what came of a run, and run.c: the runs under way ======== */

/* One byte more than the longest right answer: 100 million moves and a CRLF. */
enum { MAX_OUTPUT = 100 * 1000 * 1000 + 3 };
enum { MAX_BUILT = 100 * 1000 * 1000, NAME_SIZE = 80 };

/* Saved results store these numbers, so they must never change. */
enum ending {
    EXITED = 0,
    SIGNALLED = 1,
    TIMED_OUT = 2,
    FLOODED = 3,
    TOO_MANY_TASKS = 4,
    TOO_MUCH_MEMORY = 5,
};

struct outcome {
    enum ending ending;
    int status; /* as a shell would give it */
    double seconds;
    struct bytes out, err;  /* a build's `out` is the program that it made */
    char called[NAME_SIZE]; /* which function, or "" if it did not get so far */
};

void outcome_add_stderr(struct outcome *outcome, const char *data, size_t size);
void outcome_collect(struct outcome *outcome, enum purpose purpose,
                     const struct cell *cell);
bool outcome_succeeded(const struct outcome *outcome);
bool outcome_may_not_have_run(const struct outcome *outcome);
bool outcome_was_denied(const struct outcome *outcome);
bool outcome_called_function(const struct outcome *outcome);
void outcome_describe(const struct outcome *outcome, char text[CAUSE_SIZE]);
void outcome_first_words(const struct outcome *outcome, char text[CAUSE_SIZE]);
void outcome_free(struct outcome *outcome);

void runs_prepare(const struct options *options);
int runs_active(void);
void run_start(struct program *program, struct bytes input, size_t ticket);
size_t run_wait(struct outcome *outcome); /* the ticket of one that has ended */
void runs_cancel_from(size_t ticket);
struct outcome run_alone(struct program *program, struct bytes input);
struct outcome run_once(struct program program, struct bytes input);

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
    int call; /* which of several calls in one process, or else 0 */
    struct outcome outcome;
};

struct judgement judge_run(const struct options *options,
                           const struct tests *tests, size_t test,
                           struct outcome outcome);
struct judgement judge_build(struct outcome outcome, const char *cause);

/* ==== trial.c: judging a program on all the grids ========================= */

/* How much of a run's stdout is shown, by a report and by try. */
enum { SHOWN_BYTES = 160, TRY_SHOWN_BYTES = 2000 };

struct result {
    uint64_t moves, shortest; /* over the grids passed */
    double seconds;
    struct judgement failure; /* the earliest, or else its verdict is OK */
    bool by_chance;           /* it did not recur, or was a second time-out */
    bool printed;             /* it wrote on stdout, up to that failure */
    bool erred;               /* some run ended with a status other than 0 */
    /*
     * For try: each grid's run with an excerpt as stderr, or NULL if untried.
     */
    struct judgement **shown;
};

struct judging {
    const struct options *options;
    struct tests tests;
    size_t entry, entries; /* for the progress line */
};

struct judgement trial_one_grid(const struct judging *judging,
                                struct program *program, size_t test);
struct result trial_until_failure(const struct judging *judging,
                                  struct program *program, bool keep_stdout,
                                  bool *forgiven);
void trial_show_rest(const struct judging *judging, struct program *program,
                     struct result *result);
void result_show(struct result *result, const struct judgement *judgement);
void result_free(struct result *result, const struct tests *tests);

/* ==== reuse.c: calling a function several times in one process ============ */

enum { MAX_CALLS = 4 };

struct calls {
    size_t test[MAX_CALLS]; /* the last is the first again */
    size_t count;
};

struct calls calls_choose(const struct tests *tests);
struct judgement reuse_judge(const struct judging *judging,
                             const struct program *program);

/* ==== wrappers/: programs in the entries' own languages =================== */

/*
 * The Makefile makes one of these from each file, and names it in capitals.
 *
 * A function's wrapper takes the source's path, and `returns` or `prints`. It
 * runs the source, writes the name of its function in the file `called`, and
 * calls that with the grid's text. Given `returns`, it prints the value with no
 * newline. Any further arguments are files with a grid each. For each it prints
 * a NUL, makes that file stdin, and calls the function again.
 */
struct wrapper {
    const char *name;
    const char *text;
};

/* Raise this with any change to a wrapper that could change a verdict. */
enum { WRAPPERS_VERSION = 1 };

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
    const char *missed;   /* matches the error of a source that needs it */
};

/*
 * An interpreter or a compiler. Whatever it does not need is NULL. Flags and
 * arguments are written as for words_split.
 */
struct tool {
    const char *name;
    const char *extension; /* for the source's copy, if not the language's */
    bool is_optional;      /* the ways after it can do without it */
    bool is_shell;         /* its sources start other tools */

    /* Questions about itself. */
    const char *version_flag;
    const char *where_flags; /* have it print its program and its folders */
    const char *where_label; /* stands before each, if it prints more */
    bool owns_folder;        /* it shares that with no other software */

    /* The build. It leaves the program in BUILT_FILE. */
    const char *compiler;
    const char *compiler_variable; /* may name another compiler */
    const char *compiler_arguments;
    const char *libraries; /* these follow the source */
    const struct wrapper *builder;
    const char *idle_source; /* the least that builds, runs and does nothing */

    /* The run. With no interpreter, the program is started itself. */
    const char *interpreter;
    const char *first_flags;       /* these come before any from a #! line */
    const char *file_flag;         /* stands just before the file */
    const struct wrapper *preload; /* for first_flags to load */
    const struct wrapper *wrapper[FORM_KINDS]; /* these load the file */
    const struct wrapper *wrappers_library;    /* and they share this */

    /* Memory. */
    const char *heap_flag, *heap_unit; /* on either side of the megabytes */
    const char *unlimited_flags;       /* lift a limit of its own */
    bool reserves_memory;              /* see struct program */

    /* Parsing a source without running it. */
    const char *parse_flags;
    const char *parse_input;
    bool wrappers_parse; /* they do that, given `parses`, by rules of theirs */

    /* A #! line. The patterns are extended regular expressions. */
    const char *alias; /* a name that means this tool, if it is not installed */
    const char *own_file_flags; /* a last flag that does for file_flag */
    const char *passed_flags; /* if it reads the line itself: those it cannot */
    const char *dropped_flag; /* goes unused, and so does its value */
};

/* One way to run a source, before it is fitted to an entry. */
struct method {
    const struct tool *tool;
    const struct form *form;
};

struct language {
    const char *extension;
    const struct method *methods; /* in order; the last has no tool */
    const char *interpreters;     /* a pattern for names after #!, or NULL */
};

/* For the organiser's commands, and an interpreter that the table lacks. */
extern const struct method UNLISTED_METHOD;

const char *tool_chosen_compiler(const struct tool *tool);
const struct tool *tool_for_program(const char *name);
void method_add_name(struct bytes *name, const struct method *method);
const struct language *language_for_extension(const char *extension);
const struct language *language_for_interpreter(const char *name);
bool languages_have_way(const char *name);
void languages_add_named_programs(struct words *names, const char *code);

/* ==== installs.c: where a tool lives on this machine ====================== */

enum { VERSION_SIZE = 32 };

struct install {
    char *name;
    bool is_listed;         /* in the table of languages */
    char *found;            /* what that name leads to, or NULL */
    char *program;          /* what is really run, or NULL if it is missing */
    char cause[CAUSE_SIZE]; /* why it is missing */
    char version[VERSION_SIZE]; /* "" if that is not known */
    struct words files;         /* what it needs to read */
    struct install *next;
};

char *program_find(const char *name);
const struct install *install_of(const char *name, const struct tool *tool);
void installs_add_path(struct words *settings, const struct install **installs);
void install_add_identity(struct bytes *text, const struct install *install);
void install_add_name(struct bytes *text, const struct install *install);

/* ==== shebang.c: #! lines ================================================= */

/* A word of the line. */
struct span {
    size_t start, size; /* as it is written */
    char *word;         /* and as it is meant */
    enum role { UNUSED, OPTION, SETTING, INTERPRETER, FLAG } role;
};

struct shebang {
    char *line;
    struct span *span;
    size_t spans;
    const char *interpreter; /* NULL if there is no #! line */
};

size_t shebang_size(const char *source); /* 0 if there is no #! line */
struct shebang shebang_read(const char *source, bool in_header);
void shebang_free(struct shebang *shebang);
bool shebang_has_flags(const struct shebang *shebang);
struct words shebang_settings(const struct shebang *shebang);
struct words shebang_flags(const struct shebang *shebang,
                           const struct tool *tool);
const char *shebang_file_flag(const struct shebang *shebang,
                              const struct tool *tool);
void shebang_clean(struct bytes *source, bool in_header,
                   const struct tool *tool);
size_t shebang_add_label(struct bytes *text, const struct shebang *shebang);

/* ==== parts.c: a source with its header and footer ======================== */

enum { MAX_SUBMISSION = 16 << 20 }; /* bytes of a source, once it is joined */
enum part { SOURCE_PART, HEADER_PART, FOOTER_PART, PARTS };

extern const char *const PART_NAMES[PARTS];

struct parts {
    struct bytes text[PARTS]; /* empty if absent */
};

char *part_source_path(const char *path);
char *part_path(const char *source_path, enum part part);
void part_clean(struct bytes *part);
void parts_free(struct parts *parts);
bool parts_have_shebang(const struct parts *parts); /* in the header */
struct shebang parts_shebang(const struct parts *parts);
struct bytes parts_join(const struct parts *parts);
size_t parts_added_lines(const struct parts *parts);
enum part parts_locate_line(const struct parts *parts, size_t *line);
void parts_add_label(struct bytes *text, const struct parts *parts,
                     bool line_is_obeyed);

/* ==== ways.c: the ways to run one source ================================== */

/* A way to run one entry, and how the entry did in it. */
struct way {
    struct bytes name;
    struct bytes file_name; /* for the source's copy */
    const struct method *method;
    const struct override *language, *build; /* those that apply, or NULL */
    char *interpreter;                       /* a name, a path or NULL */
    bool has_line;                           /* a #! line chose that */
    struct words settings, flags;            /* from that line */
    const char *file_flag;                   /* or NULL */
    struct words helpers; /* the tools that its shell code names */
    bool tried;
    struct result result;
    struct bytes summary; /* its failure, in one line */
};

struct ways {
    struct way way[MAX_WAYS];
    size_t count;
    bool has_choice; /* there are several, or were before --way chose */
    bool are_chosen; /* by --way */
};

bool ways_find(struct ways *ways, const struct options *options,
               const char *path, const struct parts *parts);
bool ways_hold(const struct ways *ways, const char *name);
bool way_is_function(const struct way *way);
bool way_is_built(const struct way *way);
bool path_has_language(const struct options *options, const char *path);
bool override_matches_path(const struct override *override, const char *path);
void ways_free(struct ways *ways);

/* ==== commands.c: the programs that build, run and parse in a way ========= */

/* What is run, once any build has succeeded. */
struct runnable {
    struct program build, run;
    struct judgement built;
};

const struct install *way_install(const struct way *way);
const struct install **way_installs(const struct way *way);
void way_add_rules(struct bytes *text, const struct options *options,
                   const struct way *way);
struct program way_build_program(const struct options *options,
                                 const struct way *way, struct bytes source);
struct program way_run_program(const struct options *options,
                               const struct way *way, struct bytes file);
bool way_can_parse(const struct way *way);
struct outcome way_parse(const struct options *options, const struct way *way,
                         struct bytes source);
void runnable_make(struct runnable *runnable, const struct options *options,
                   const struct way *way, struct bytes source);
void runnable_free(struct runnable *runnable);

/* ==== machine.c: what this machine can build and run ====================== */

enum readiness { READY, MISSING, DENIED, STARVED };

struct probe {
    enum readiness readiness;
    char cause[CAUSE_SIZE]; /* if it is not ready */
};

struct probe machine_find_tool(const struct way *way);
struct probe machine_probe(const struct options *options,
                           const struct way *way);
struct probe machine_probe_own_build(const struct options *options,
                                     const struct way *way,
                                     const struct outcome *failure);

/* ==== sizes.c: measuring a source ========================================= */

/* What most entries in a real folder have, and which adds to their size. */
enum habit { FINAL_NEWLINES, SHEBANG_LINE, HABITS };

struct sizes {
    size_t bytes, characters;
    size_t habit[HABITS]; /* the bytes that each adds */
    size_t crlfs;
    bool is_utf8, has_mark;
};

bool sizes_measure(struct sizes *sizes, struct bytes source);

/* ==== entries.c: the list of entries ====================================== */

struct entry {
    char *path;                /* as given */
    char *place;               /* and as resolved */
    struct words linked_parts; /* its header and footer, if they are links */
    struct ways ways;
    struct sizes sizes;
    struct bytes label; /* what ran with it, but was not counted */

    off_t spooled;           /* where its parts wait */
    size_t part_size[PARTS]; /* and how long they are */
    struct parts parts;      /* these two are empty, unless it is loaded */
    struct bytes source_to_run;

    char *saved;          /* its folder under --save, or NULL */
    struct way *decisive; /* the way that passed or is reported, once judged */
    bool forgiven;        /* one time-out; see trial.c */
    bool tools_unknown;   /* its saved result does not name them */
    struct bytes failure; /* the account of it */
};

/* Something that is or may hold an entry, and has no row. */
struct miss {
    char *path;
    char *reason;
};

struct entries {
    struct entry *entry;
    size_t count;
    struct miss *miss;
    size_t misses;
};

struct entry *entries_add(struct entries *entries, const char *path,
                          const struct parts *parts, const struct ways *ways);
void entries_miss(struct entries *entries, const char *path, const char *format,
                  ...) PRINTF(3);
void entry_load(struct entry *entry);
void entry_unload(struct entry *entry, const struct tests *tests);
const struct result *entry_result(const struct entry *entry);
void entry_add_language(struct bytes *text, const struct entry *entry);
bool entry_also_tried(const struct entry *entry, const struct way *way);
void entries_free(struct entries *entries);

/* ==== walk.c: the files in the PATHs, and finder.c: the entries in those == */

struct candidate {
    char *path;
    const char *folder; /* the PATH that it is in, resolved; or NULL */
};

struct candidates {
    struct candidate *candidate;
    size_t count;
    struct words folders;
};

struct candidates walk_paths(const struct options *options,
                             struct entries *entries);
const char *link_refusal(const struct options *options, const char *path,
                         const char *folder);
void candidates_free(struct candidates *candidates);

struct entries entries_in_paths(const struct options *options);

/* ==== turns.c: which ways are tried, and which one counts ================= */

/* A way is due, or else this is why not. */
enum turn { DUE, DECIDED, TOO_SLOW, IS_A_PROGRAM, NOT_INSTALLED };

bool way_is_left_out(const struct options *options, const struct entry *entry,
                     const struct way *way);
enum turn way_turn(const struct options *options, const struct entry *entry,
                   const struct way *way);
bool way_got_further(const struct way *way, const struct way *earlier);

/* ==== contest.c: taking an entry through its ways ========================= */

void entry_judge(const struct judging *judging, struct entries *entries,
                 struct entry *entry);
void entry_show_rest(const struct judging *judging, struct entry *entry);
bool entry_result_stands(const struct judging *judging,
                         const struct entry *entry);

/* ==== advice.c: what to do about a failure, and account.c: what it was ==== */

void advice_add(struct bytes *text, const struct entry *entry);

void account_add_stdout(struct bytes *text, const struct outcome *outcome,
                        size_t limit);
void account_make(const struct judging *judging, struct entry *entry);
void account_add_summaries(struct bytes *text, const struct judging *judging,
                           const struct entry *entry);
void account_add_other_ways(struct bytes *text, const struct judging *judging,
                            const struct entry *entry);

/* ==== notes.c, report.c, table.c and try.c: what is printed =============== */

struct words notes_on_rules(const struct judging *judging,
                            const struct entry *entries, size_t count);
void notes_add_rules(struct bytes *text, const struct judging *judging,
                     const struct entry *entries, size_t count);
void notes_add(struct bytes *text, const struct entry *entries, size_t count);

struct bytes report_for_author(const struct judging *judging,
                               const struct entry *entry);
struct bytes report_of_miss(const struct miss *miss);
void report_below_table(const struct judging *judging, struct entries entries);

void table_print(const struct judging *judging, struct entries entries);

void try_print(const struct judging *judging, const struct entry *entry);

/* ==== migration.c, record.c, store.c and save.c: the --save folder ======== */

enum { RECORD_VERSION = 4 };

/*
 * A record's check covers the files before RECORD_FILE in this order, so the
 * order must never change.
 */
enum saved_file {
    SOURCE_FILE,
    REPORT_FILE,
    GRID_FILE,
    STDOUT_FILE,
    STDERR_FILE,
    HEADER_FILE,
    FOOTER_FILE,
    RECORD_FILE,
    SAVED_FILES
};

extern const char *const SAVED_FILE_NAMES[SAVED_FILES];

void migration_add_commands(struct bytes *rules, const struct way *way);

/* A set of files has a bit for each. */
unsigned files_for_verdict(enum verdict verdict);
struct bytes record_begin(unsigned files);
struct bytes record_write(const struct judging *judging,
                          const struct entry *entry, unsigned kept,
                          const struct bytes files[SAVED_FILES]);
uint64_t record_version(const char *record); /* 0 if it is no record */
bool record_is_former(const char *record);
unsigned record_files(const char *record);
bool record_read(const struct judging *judging, struct entry *entry,
                 const struct bytes files[SAVED_FILES]);

/* An open folder that was reached through no link. */
struct store {
    int fd; /* -1 if there is none */
    char *path;
};

struct store store_lock(const char *path);
struct store store_open(const struct store *top, const char *path, bool make);
bool store_holds(const struct store *store, const char *name);
struct bytes store_read(const struct store *store, const char *name,
                        size_t limit);
void store_write(const struct store *store, const char *name,
                 struct bytes bytes);
void store_remove(const struct store *store, const char *name);
void store_close(struct store *store);

struct store save_open(struct options *options);
void save_prepare(const struct store *top, struct entries entries);
void save_load(const struct store *top, const struct judging *judging,
               struct entry *entry);
void save_store(const struct store *top, const struct judging *judging,
                const struct entry *entry);
void save_withdraw(const struct store *top, const struct miss *miss);

#endif
