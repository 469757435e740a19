/*
 * unscramble-judge: run entries to the challenge, and rank them.
 *
 * The judge is one process. For each grid it starts one more, the entry's, and
 * it makes the grids and replays the answers itself.
 *
 * Below is what each file offers. A file calls only those above it, and main.c
 * comes last. The judge's own trouble ends the run, through `die`.
 *
 * SPDX-License-Identifier: MIT
 */
#ifndef JUDGE_H
#define JUDGE_H

#define _XOPEN_SOURCE 700

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define PROGRAM "unscramble-judge"
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PRINTF(index) __attribute__((format(printf, index, (index) + 1)))

enum { EXIT_TROUBLE = 2 };

struct bytes {
    char *data; /* with a NUL after them, unless NULL */
    size_t size, room;
};

/* ==== solver.c: what the judge borrows from unscramble.c ================== */

enum { UNSOLVABLE = -1, CAUSE_SIZE = 200 };

struct board {
    char digit[81];
};

struct check {
    bool right;
    long moves;
    char cause[CAUSE_SIZE];
};

typedef void board_taker(void *taker, struct board board, const char *caption);

extern const char SOLVER_VERSION[];

struct board solver_target(void);
struct board solver_flip(struct board board, const char *moves);
int solver_orbit_cell(int orbit, int corner);
int solver_roll(uint64_t *seed, int sides);
struct board solver_scramble(uint64_t *seed, struct board board);
struct board solver_stir(uint64_t *seed, struct board board, int orbit);
void solver_suite(uint64_t seed, board_taker *take, void *taker);
void solver_read(const char *path, board_taker *take, void *taker);
int solver_shortest(struct board board); /* a length, or UNSOLVABLE */
struct check solver_check(struct board board, struct bytes answer, bool strict);

uint64_t solver_fresh_seed(void);
double solver_clock(void);
uint64_t solver_number(const char *option, const char *text, uint64_t least,
                       uint64_t most);
_Noreturn void solver_refuse_option(int id, const char *word);
void solver_complain(const char *message);

/* ==== text.c: messages, and other people's text made harmless ============= */

void meter_show(const char *format, ...) PRINTF(1);
void meter_erase(void);
void warn(const char *format, ...) PRINTF(1);
_Noreturn void die(const char *format, ...) PRINTF(1);
_Noreturn void finish(int status);
void *resize(void *memory, size_t count, size_t size);

void bytes_add(struct bytes *bytes, const char *data, size_t size);
void bytes_join(struct bytes *bytes, struct bytes more);
void bytes_print(struct bytes *bytes, const char *format, ...) PRINTF(2);
void bytes_add_printable(struct bytes *bytes, const char *text, size_t size);
void bytes_add_quoted(struct bytes *bytes, const char *text, size_t size);
void bytes_add_name(struct bytes *bytes, const char *path);
void bytes_add_word(struct bytes *bytes, const char *word); /* for a shell */
void bytes_free(struct bytes *bytes);

/* ==== files.c: whole files and folders ==================================== */

bool file_is_regular(const char *path);
bool file_read(const char *path, size_t limit, struct bytes *bytes);
void file_write(const char *path, struct bytes bytes, bool executable);
void folder_make(const char *path);
void folder_remove(const char *path);
const char *path_base(const char *path);
char *path_resolve(const char *path);
size_t path_shared_folder(const char *one, const char *other);

/* ==== options.c: the command line ========================================= */

enum { MAX_JOBS = 256 };
enum measure { BYTES, CHARACTERS, MOVES, SECONDS, MEASURES };
enum style { PLAIN, TSV, MARKDOWN };

struct options {
    const char *self; /* how the judge was called */
    bool rank;        /* the `rank` command, as against SOURCE COMMAND */
    char **operand;   /* ends with NULL */
    char **language;  /* each is EXT=COMMAND; ends with NULL */
    const char *grids, *save;
    uint64_t seed, count;
    uint64_t megabytes; /* 0 for no limit */
    double timeout;
    int jobs;
    bool seed_drawn, strict;
    enum measure rank_by;
    enum style style;
};

struct options options_read(int argc, char **argv);

/* ==== grids.c: the grids to judge on, and families.c: the rare ones ======= */

struct test {
    struct board board;
    int number; /* within its family */
    const char *family;
    char *caption; /* what it tests, or NULL */
};

struct tests {
    struct test *test;
    size_t count, room;
    const char *family; /* of those being added */
};

void families_make(uint64_t seed, board_taker *take, void *taker);
struct tests tests_make(const struct options *options);
void tests_free(struct tests *tests);
struct bytes board_text(struct board board); /* in nine lines */

/* ==== run.c: the entries' processes ======================================= */

/* One byte more than the longest right answer: 100 million moves and a CRLF. */
enum { MAX_OUTPUT = 100 * 1000 * 1000 + 3 };

/* With a file, a program runs in a new folder, where "$1" is a copy of it. */
struct program {
    const char *command; /* for sh -c */
    const char *file_name;
    struct bytes file;
    double timeout;
    uint64_t megabytes;
};

enum ending { EXITED, SIGNALLED, TIMED_OUT, FLOODED };

struct outcome {
    enum ending ending;
    int status; /* as a shell would give it */
    double seconds;
    struct bytes out, err;
};

void runs_prepare(void);
int runs_active(void);
void run_start(const struct program *program, struct bytes input,
               size_t ticket);
size_t run_wait(struct outcome *outcome); /* the ticket of one that has ended */
void runs_cancel_from(size_t ticket);
struct outcome run_alone(const struct program *program);
bool outcome_never_ran(const struct outcome *outcome);
void outcome_free(struct outcome *outcome);

/* ==== verdict.c: judging a program on the grids =========================== */

/* How many time-outs or floods of output an entry may cost. */
enum { MAX_STOPS = 3 };

enum verdict { OK, WRONG, FORMAT, CRASH, TIMEOUT, BUILD, VERDICTS };

extern const char *const VERDICT_NAMES[VERDICTS];

struct result {
    size_t tried, passed;
    uint64_t moves, shortest; /* over the grids passed */
    double seconds;
    /* The rest is about the first failure, if there is one. */
    enum verdict verdict;
    size_t test;
    char cause[CAUSE_SIZE];
    struct outcome outcome;
};

struct judging {
    const struct options *options;
    struct tests tests;
    size_t entry, entries; /* for the progress line */
};

void outcome_describe(const struct outcome *outcome, char text[CAUSE_SIZE]);
struct result judge_program(const struct judging *judging,
                            const struct program *program);

/* ==== languages.c: how to build and run a source ========================== */

struct language {
    struct bytes name, file_name;
    struct bytes build;   /* prints the program, or is empty if none is built */
    struct bytes command; /* runs "$1" */
    const char *option;   /* the --language that gave it, or NULL */
};

bool language_find(struct language *language, const struct options *options,
                   const char *path, struct bytes start);
void language_free(struct language *language);

/* ==== entries.c: finding and measuring the entries ======================== */

struct entry {
    char *path;               /* as given */
    char *place;              /* and as resolved */
    struct language language; /* in the SOURCE COMMAND form, just the command */
    struct bytes source;
    size_t characters;
    struct bytes notes; /* on its size */
    struct bytes saved; /* its folder under --save */
    bool judged;
    struct result result;
    struct bytes failure; /* the account of it */
};

struct entries {
    struct entry *entry;
    size_t count;
};

struct entries entries_find(const struct options *options);
void entries_free(struct entries *entries);

/* ==== report.c: results in words ========================================== */

void report_failure(const struct judging *judging, struct entry *entry);
struct bytes report_for_author(const struct judging *judging,
                               const struct entry *entry);
void report_remarks(const struct judging *judging, struct entries entries);

/* ==== table.c: the leaderboard ============================================ */

void table_print(const struct judging *judging, struct entries entries);

/* ==== save.c: the --save folder =========================================== */

void save_prepare(const struct options *options, struct entries entries);
bool save_load(const struct judging *judging, struct entry *entry);
void save_store(const struct judging *judging, const struct entry *entry);

#endif
