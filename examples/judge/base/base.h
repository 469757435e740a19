/*
 * The base of the judge: text, files and errors, and the rules of the puzzle,
 * which it borrows from unscramble.c. The judge's own trouble ends it, through
 * `die`.
 */
#ifndef BASE_H
#define BASE_H

/* Linux then declares all of libc, as macOS and the BSDs do by default. */
#define _GNU_SOURCE

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

#define PROGRAM "unscramble-judge"
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PRINTF(index) __attribute__((format(printf, index, (index) + 1)))
#define UTF8_MARK "\xEF\xBB\xBF" /* a byte order mark */

enum { EXIT_TROUBLE = 2, MEGABYTE = 1 << 20, MAX_UNICODE = 0x10FFFF };

struct bytes {
    char *data; /* with a NUL after them, unless NULL */
    size_t size, room;
};

/* A part of some text that is held elsewhere. */
struct stretch {
    const char *start, *end;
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
bool solver_is_solvable(struct grid grid);   /* it needs no search */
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

/* ==== text.c: messages, memory and growing strings ======================== */

void warn(const char *format, ...) PRINTF(1);
_Noreturn void die(const char *format, ...) PRINTF(1);
bool is_out_of_descriptors(void);              /* as errno says */
_Noreturn void die_of_errno(const char *what); /* "cannot WHAT: ..." */
void need(bool condition, const char *what);   /* or die so */

void *allocate(size_t count, size_t size); /* as zeros */
void *resize(void *memory, size_t count, size_t size);
char *string_copy(const char *string);
char *string_print(const char *format, ...) PRINTF(1);
bool starts_with(const char *string, const char *start);
bool text_matches(const char *text, const char *pattern);
const char *after_mark(const char *text);
bool is_within_character(char byte); /* of UTF-8, and not its first */
size_t character_read(const char *text, size_t size, wchar_t *character);
bool bytes_count_characters(struct bytes bytes, size_t *characters);
size_t count_newlines(const char *text, size_t size);
const char *plural(size_t count); /* "s" or "" */

void bytes_add(struct bytes *bytes, const char *data, size_t size);
void bytes_join(struct bytes *bytes, struct bytes more);
void bytes_print(struct bytes *bytes, const char *format, ...) PRINTF(2);
void bytes_cut(struct bytes *bytes, size_t size);
void bytes_drop_mark(struct bytes *bytes);
void bytes_drop_mark_and_crs(struct bytes *bytes);
void bytes_replace(struct bytes *bytes, const char *old, const char *new);
struct bytes bytes_of(const char *text);    /* borrowed, so never freed */
const char *bytes_text(struct bytes bytes); /* never NULL */
bool bytes_equal(struct bytes one, struct bytes other);
void bytes_free(struct bytes *bytes);

/* ==== quoting.c: other people's text made harmless ======================== */

bool text_is_harmless(const char *text);
void bytes_add_printable(struct bytes *bytes, const char *text, size_t size);
void bytes_add_quoted(struct bytes *bytes, const char *text, size_t size);
void bytes_add_quoted_start(struct bytes *bytes, struct bytes text,
                            size_t limit);
void bytes_add_name(struct bytes *bytes, const char *path);
void bytes_add_markdown(struct bytes *bytes, const char *text);
void bytes_add_literal(struct bytes *bytes, const char *word);
void bytes_add_word(struct bytes *bytes, const char *word);
void bytes_add_argument(struct bytes *bytes, const char *word);
void bytes_add_command(struct bytes *bytes, const char *command);

/* ==== words.c: lists of strings, and splitting a command into one ========= */

/* It owns its strings. Unless it is empty, a NULL follows them. */
struct words {
    char **word;
    size_t count;
};

void words_take(struct words *words, char *word);
void words_add(struct words *words, const char *word);
void words_add_once(struct words *words, const char *word);
void words_join(struct words *words, struct words more);
void words_remove(struct words *words, size_t index);
bool words_hold(struct words words, const char *word);
void words_free(struct words *words);

/* A *set* is a list that is kept sorted, so that it is quick to search. */
bool set_add(struct words *set, const char *word); /* false if it was there */
bool set_holds(struct words set, const char *word);
bool set_holds_start(struct words set, const char *start); /* of some word */

const char *environment_value(struct words environment, const char *name);
const char *words_skip_blanks(const char *text);
const char *word_unquote(const char *text, const struct words *environment,
                         struct bytes *word);
void words_split(struct words *words, const char *text); /* NULL adds none */
void words_split_keeping_quotes(struct words *words, const char *text);

/* ==== excerpt.c: the part of stderr that shows the error ================== */

void excerpt_add(struct bytes *text, struct bytes err);
void excerpt_add_whole(struct bytes *text, struct bytes err);
void excerpt_add_one_line(struct bytes *text, const char *lead,
                          struct bytes err);

/* ==== files.c: descriptors, whole files and paths ========================= */

enum { MAX_STREAMS = 5 }; /* the most descriptors that a run starts with */

int fd_make_private(int fd);
void fd_close(int *fd); /* unless it is -1, which it then becomes */
void pipe_open(int ends[2]);
bool fd_read(int fd, size_t limit, struct bytes *bytes);
bool fd_write(int fd, struct bytes bytes);
bool file_is_regular(const char *path);
bool file_is_link(const char *path);
bool file_is_program(const char *path);
bool file_read(const char *path, size_t limit, struct bytes *bytes);
bool file_write(const char *path, struct bytes contents);
bool name_is_dots(const char *name);
const char *path_base(const char *path);
const char *path_extension(const char *path); /* without the dot, or "" */
char *path_folder(const char *path);
char *path_resolve(const char *path);
bool path_is_within(const char *path, const char *folder); /* or is it */
size_t path_shared_folder(const char *one, const char *other);

/* A *place* is a path with all its links resolved. */
bool places_hold(struct words places, const char *place); /* at any depth */
void places_add(struct words *set, const char *path);
void places_add_matches(struct words *set, const char *folder,
                        const char *pattern);

/* ==== folders.c: listing, making and removing whole folders =============== */

bool folder_exists(const char *path);
bool folder_list(const char *path, struct words *names);
void folder_make(const char *path);
bool folder_renew(const char *path, mode_t mode);
bool folder_copy(const char *from, const char *to);
bool folder_empty(const char *path, struct words kept);
void folder_remove(const char *path);

#endif
