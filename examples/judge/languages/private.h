/* What the files of languages/ offer only to each other. */
#ifndef LANGUAGES_PRIVATE_H
#define LANGUAGES_PRIVATE_H

#include "languages.h"

/* ==== wrappers/ =========================================================== */

extern const struct wrapper FUNCTION_BASH, FUNCTION_C, FUNCTION_CJS,
    FUNCTION_CPP;
extern const struct wrapper FUNCTION_GO, FUNCTION_JAVA, FUNCTION_LUA,
    FUNCTION_PHP;
extern const struct wrapper FUNCTION_PL, FUNCTION_PY, FUNCTION_RB, FUNCTION_RS;
extern const struct wrapper BUILDER_JAVA, CALLS_C, PRELOAD_CJS, SCRIPT_CJS,
    SHELL_CJS;
extern const struct wrapper SITECUSTOMIZE_PY, SERVER_RB;

/* This is no wrapper, but it is built in as one. */
extern const struct wrapper CODE_PAGES_TSV;

/* ==== outline.c =========================================================== */

/* What sets a compiled language apart, for finding and calling a function. */
struct syntax {
    enum {
        NO_LAMBDA,
        BRACKET_LAMBDA,
        ARROW_LAMBDA,
        FUNC_LAMBDA,
        BAR_LAMBDA
    } lambda;
    bool has_lifetimes;         /* as in Rust's &'a str */
    bool lines_end_items;       /* as semicolons do */
    const char *parameter_type; /* is given to a lambda's, or NULL */
    const char *mention; /* of a named function, if its name is not enough */
};

/* A part that a source lacks starts at NULL, but for its imports. */
struct outline {
    struct stretch imports;
    struct stretch lambda;    /* the last that stands alone */
    const char *after_lambda; /* and after its semicolon */
    struct stretch name;      /* of the last function */
};

bool outline_find(struct outline *outline, const struct syntax *syntax,
                  const char *source);

/* ==== tools.c ============================================================= */

extern const struct tool C, CPP, GO, JAVA, RUST, RUST_2021, RUST_2015;
extern const struct tool AWK, BASH, DASH, LUA, NODE, PERL, PHP, PYTHON,
    PYTHON_2, RUBY, SH;

/* ==== catalogue.c ========================================================= */

struct language {
    const char *extension;
    const struct form *forms; /* in order; the last has no tool */
    const char *interpreters; /* a pattern for names after #!, or NULL */
    const char *names;        /* and for those in a post, in lower case */
};

/* For the organiser's commands, and an interpreter that the table lacks. */
extern const struct form UNLISTED_FORM;

const struct tool *tool_for_program(const char *name);
void form_add_name(struct bytes *name, const struct form *form);
const struct language *language_for_extension(const char *extension);
const struct language *language_for_interpreter(const char *name);
const struct language *language_for_name(const char *name);
const char *form_title(const struct form *form);
void languages_add_named_programs(struct words *names, const char *code);

/* ==== names.c and code_pages.c ============================================ */

bool naming_has_key(const struct naming *naming, const char *key);
void naming_add_other_names(struct naming *naming);

/* ==== overrides.c ========================================================= */

const struct override *overrides_find(struct overrides list,
                                      const struct naming *naming);
bool naming_is_overridden(const struct naming *naming,
                          const struct options *options);

/* ==== installs.c ========================================================== */

const struct install *install_of(struct machine *machine, const char *name,
                                 const struct tool *tool);
void installs_add_path(struct words *settings, const struct install **installs);

/* ==== shebang.c =========================================================== */

/* A word of the line. The launcher is env, with its -S. */
struct span {
    size_t start, size; /* as it is written */
    char *word;         /* and as it is meant */
    enum role { UNUSED, LAUNCHER, OPTION, SETTING, INTERPRETER, FLAG } role;
};

struct shebang {
    char *line;
    struct span *span;
    size_t spans;
    const char *interpreter; /* NULL if there is no #! line */
};

struct shebang shebang_read(const char *source, bool in_header,
                            struct words environment);
void shebang_free(struct shebang *shebang);
struct words shebang_words(const struct shebang *shebang, enum role role);
struct words shebang_flags(const struct shebang *shebang,
                           const struct tool *tool);
const char *shebang_file_flag(const struct shebang *shebang,
                              const struct tool *tool);
void shebang_clean(struct bytes *source, const struct shebang *shebang,
                   const struct tool *tool);

/* ==== parts.c ============================================================= */

struct bytes parts_join_to_run(const struct machine *machine,
                               const struct parts *parts,
                               const struct form *form);
void parts_add_line(struct parts *parts, const struct tool *tool,
                    const char *interpreter, const char *flags);
struct shebang parts_shebang(const struct machine *machine,
                             const struct parts *parts);

#endif
