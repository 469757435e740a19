/*
 * From a source to its commands: the ways in which it might be run, the tools
 * that those need, and whether this machine has them.
 */
#ifndef LANGUAGES_H
#define LANGUAGES_H

#include "../posts/posts.h"
#include "../run/run.h"

/* ==== tools.c: interpreters and compilers ================================= */

/*
 * The Makefile makes one of these from each file in wrappers/, and names it in
 * capitals.
 *
 * A function's wrapper takes the source's path, and `returns` or `prints`. It
 * runs the source, writes the name of its function in the file `called`, and
 * calls that with the grid's text. Given `returns`, it prints the value with no
 * newline. Any further arguments are files with a grid each. For each it prints
 * a NUL, and calls the function again. A wrapper that is compiled with the
 * source takes only those; see wrapping.c.
 */
struct wrapper {
    const char *name;
    const char *text;
};

/*
 * A post may end its flags as its command did, with one for "the code comes
 * next". Here a file comes next, so that flag gets another last letter.
 */
struct respelling {
    const char *pattern; /* for all the flags */
    const char *ending;
};

/*
 * An interpreter or a compiler. Whatever it does not need is NULL. Flags and
 * arguments are written as for words_split.
 */
struct tool {
    const char *name;
    const char *title;     /* in the heading of a post, if not its name */
    const char *extension; /* for the source's copy, if not the language's */
    bool is_optional;      /* the ways after it can do without it */
    bool is_shell;         /* its sources start other tools */

    /* Questions about itself. */
    const char *version_flag;
    const char *version_label; /* stands before it, if other numbers may */
    const char *where_flags;   /* have it print its program and its folders */
    const char *where_label;   /* stands before each, if it prints more */
    bool knows_only_file;      /* and not the name that it was started by */
    bool owns_folder;          /* it shares that with no other software */

    /* The build. It leaves the program in BUILT_FILE. */
    const char *compiler;
    const char *compiler_variable; /* may name another compiler */
    const char *compiler_arguments;
    const char *plain_build; /* as a person would start the command */
    const char *libraries;   /* these follow the source */
    const struct wrapper *builder;
    const struct syntax *syntax; /* for finding a function */
    const char *cache;           /* a folder that it fills in its HOME */
    const char *warming_source;  /* fills that with what most sources need */
    const char *idle_source; /* the least that builds, runs and does nothing */

    /* The run. With no interpreter, the program is started itself. */
    const char *interpreter;
    const char *first_flags;       /* these come before any from a #! line */
    const char *file_flag;         /* stands just before the file */
    const struct wrapper *preload; /* for first_flags to load */
    const char *free_flag;         /* the site does not count it */
    bool (*needs_free_flag)(const char *source);

    /* Answering many grids with one start; see run/serving.c. */
    const struct wrapper *server;
    const char *server_flags;         /* these have it loaded */
    const char *server_path_variable; /* or this does, by naming its folder */

    /* Memory. */
    const char *heap_flag, *heap_unit; /* on either side of the megabytes */
    const char *unlimited_flags;       /* lift a limit of its own */

    /* Parsing a source without running it. */
    const char *parse_flags;
    const char *parse_input;

    /* A #! line. The patterns are extended regular expressions. */
    const char *alias; /* a name that means this tool, if it is not installed */
    const char *own_file_flags; /* a last flag that does for file_flag */
    const char *passed_flags; /* if it reads the line itself: those it cannot */
    const char *dropped_flag; /* goes unused, and so does its value */
    const struct respelling *respellings; /* the last has no pattern */
};

const char *tool_chosen_compiler(const struct tool *tool);

/* ==== catalogue.c: the table of languages ================================= */

/*
 * One thing that a source may be to a tool. Whatever it does not need is NULL.
 */
struct form {
    const struct tool *tool;
    const char *suffix; /* follows the tool's name, in the name of a way */

    /* Which sources it is for. */
    bool (*suits)(const char *source);
    const char *sign;   /* a pattern that they have, if they have no footer */
    const char *missed; /* matches the error of one that needs this form */

    /* What is done to them. */
    const char *opening;            /* is put before the first line of code */
    const struct wrapper *template; /* is filled in, and compiled */
    const struct wrapper *wrapper;  /* is run, and loads the source */
    const struct wrapper *library;  /* is needed by either */
    const char *argument;           /* for the wrapper */
    bool wrapper_parses; /* given `parses`, it does that by rules of its own */

    bool is_function;
};

bool languages_have_way(const char *name);

/* ==== names.c and overrides.c: what a source's language is called ========= */

struct parts;
struct way;

struct naming {
    const char *path;
    const struct language *language; /* in the table, or NULL */
    char *extension; /* the file's, or one that stands for a post's language */
    char *version;   /* as in "Ruby 3.4", or NULL */
    struct words keys;        /* for --language, --build and --code-page */
    const char *flags;        /* from a post's heading, or "" */
    bool is_golfing_language; /* one of code_pages.tsv */
};

struct naming naming_of_extension(const char *path, const char *extension);
struct naming naming_of_heading(const char *path,
                                const struct heading *heading);
bool naming_is_known(const struct naming *naming,
                     const struct options *options);
void naming_free(struct naming *naming);
bool extension_is_overridden(const char *extension,
                             const struct options *options);
bool override_matches_path(const struct override *override, const char *path);

/* ==== code_pages.c: where a character is a byte =========================== */

struct paging {
    bool has_page;    /* its language has */
    wchar_t stranger; /* its first character that is not in that, or 0 */
};

struct paging source_paging(const struct options *options,
                            const struct naming *naming, const struct way *way,
                            const struct parts *parts);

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
};

void install_add_identity(struct bytes *text, const struct install *install);
void install_add_name(struct bytes *text, const struct install *install);

/* ==== shebang.c and parts.c: a source with its #! line, header and footer = */

enum { MAX_SUBMISSION = 16 << 20 }; /* bytes of a source, once it is joined */
enum part { SOURCE_PART, HEADER_PART, FOOTER_PART, PARTS };

extern const char *const PART_NAMES[PARTS];

struct parts {
    struct bytes text[PARTS]; /* empty if absent */
};

size_t shebang_size(const char *source); /* 0 if there is no #! line */
char *part_source_path(const char *path);
char *part_path(const char *source_path, enum part part);
void parts_free(struct parts *parts);
bool parts_have_shebang(const struct parts *parts); /* in the header */
char *parts_interpreter(const struct machine *machine,
                        const struct parts *parts);
struct bytes parts_join(const struct parts *parts);
size_t parts_added_lines(const struct parts *parts);
enum part parts_locate_line(const struct parts *parts, size_t *line);

/* ==== ways.c: the ways to run one source ================================== */

/* A plan for running one entry. */
struct way {
    struct bytes name;
    const char *title;      /* in the heading of a post */
    struct bytes file_name; /* for the source's copy */
    const struct form *form;
    const struct override *language, *build; /* those that apply, or NULL */
    char *interpreter;                       /* a name, a path or NULL */
    bool has_line;                           /* a #! line chose that */
    struct words settings, flags; /* from that line, for the interpreter */
    struct words all_flags;       /* as the line has them */
    const char *file_flag;        /* or NULL */
    struct bytes posted_flags;    /* a post's, where no #! line can hold them */
    struct words posted_words;    /* the same, as arguments */
    struct words helpers;         /* the tools that its shell code names */
};

struct ways {
    struct way *way;
    size_t count;
    bool has_choice; /* there are several, or were before --way chose */
    bool are_chosen; /* by --way */
    bool has_header; /* besides a line that a post's flags have made */
};

bool ways_find(struct ways *ways, struct machine *machine,
               const struct naming *naming, struct parts *parts);
bool ways_hold(const struct ways *ways, const char *name);
bool way_is_function(const struct way *way);
bool way_is_built(const struct way *way);
bool naming_has_language(const struct naming *naming,
                         const struct options *options);
void ways_free(struct ways *ways);

/* ==== wrapping.c: a source in its wrapper, and its errors out of it ======= */

enum { MAX_PASSAGES = 4 };

struct wrapped {
    const struct way *way;
    struct bytes text; /* what is built or run */

    /* If that is a template: its function, and where it has the source. */
    char called[NAME_SIZE];
    struct passage {
        size_t line, own_line, lines;
    } passage[MAX_PASSAGES];
    size_t passages;
};

struct wrapped way_wrap(const struct machine *machine, const struct way *way,
                        const struct parts *parts);
void wrapped_screen(const struct wrapped *wrapped, struct program *program);

/* ==== labels.c: showing what was not counted ============================== */

size_t way_add_label(struct bytes *text, const struct machine *machine,
                     const struct way *way, const struct parts *parts);
char *way_uncounted_flags(const struct machine *machine, const struct way *way,
                          const struct parts *parts);
bool way_heading_gives_line(const struct machine *machine,
                            const struct way *way, const struct parts *parts);

/* ==== example.c: how a reader would run it ================================ */

void way_add_example(struct bytes *text, const struct machine *machine,
                     const struct way *way, const struct parts *parts);

/* ==== commands.c: the programs that build, run and parse in a way ========= */

const struct install *way_install(struct machine *machine,
                                  const struct way *way);
const struct install **way_installs(struct machine *machine,
                                    const struct way *way);
void way_add_rules(struct bytes *text, struct machine *machine,
                   const struct way *way);
void way_add_named_paths(struct words *paths, const struct way *way);
struct program way_build_program(struct machine *machine, const struct way *way,
                                 struct bytes source);
void way_warm_build(struct machine *machine, const struct way *way,
                    struct program *build);
struct program way_run_program(struct machine *machine, const struct way *way,
                               struct bytes file);
bool way_can_serve(const struct machine *machine, const struct way *way);
struct program way_server_program(struct machine *machine,
                                  const struct way *way, struct bytes file);
bool way_can_parse(const struct way *way);
struct outcome way_parse(struct machine *machine, const struct wrapped *source);

/* ==== probes.c: what this machine can build and run ======================= */

enum readiness { READY, MISSING, DENIED, STARVED, CRAMPED };

struct probe {
    enum readiness readiness;
    char cause[CAUSE_SIZE]; /* if it is not ready */
};

struct probe machine_find_tool(struct machine *machine, const struct way *way);
struct probe machine_probe(struct machine *machine, const struct way *way);
struct probe machine_probe_own_build(struct machine *machine,
                                     const struct way *way,
                                     const struct outcome *failure);

#endif
