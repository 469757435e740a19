/* What the files of languages/ offer only to each other. */
#ifndef LANGUAGES_PRIVATE_H
#define LANGUAGES_PRIVATE_H

#include "languages.h"

/* ==== wrappers/ =========================================================== */

extern const struct wrapper BUILDER_JAVA, FUNCTION_PY, FUNCTION_RB;
extern const struct wrapper FUNCTION_CJS, PRELOAD_CJS, SCRIPT_CJS, SHELL_CJS;
extern const struct wrapper SITECUSTOMIZE_PY, SERVER_RB;

/* ==== catalogue.c ========================================================= */

struct language {
    const char *extension;
    const struct method *methods; /* in order; the last has no tool */
    const char *interpreters;     /* a pattern for names after #!, or NULL */
    const char *names;            /* and for those in a post, in lower case */
};

/* For the organiser's commands, and an interpreter that the table lacks. */
extern const struct method UNLISTED_METHOD;

const struct tool *tool_for_program(const char *name);
void method_add_name(struct bytes *name, const struct method *method);
const struct language *language_for_extension(const char *extension);
const struct language *language_for_interpreter(const char *name);
const struct language *language_for_name(const char *name);
const char *method_title(const struct method *method);
void languages_add_named_programs(struct words *names, const char *code);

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
bool shebang_has_flags(const struct shebang *shebang);
struct words shebang_words(const struct shebang *shebang, enum role role);
struct words shebang_flags(const struct shebang *shebang,
                           const struct tool *tool);
const char *shebang_file_flag(const struct shebang *shebang,
                              const struct tool *tool);
void shebang_clean(struct bytes *source, const struct shebang *shebang,
                   const struct tool *tool);

/* ==== parts.c ============================================================= */

void parts_add_line(struct parts *parts, const struct tool *tool,
                    const char *flags);
struct shebang parts_shebang(const struct machine *machine,
                             const struct parts *parts);

#endif
