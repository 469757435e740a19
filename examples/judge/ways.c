/*
 * The ways to run one source. The organiser's --language and --build come
 * first, then a #! line, and then the extension.
 */
#include "judge.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* With no method, `name` and `extension` are all that is known. */
static struct way *ways_add(struct ways *ways, const struct method *method,
                            const char *name, const char *extension)
{
    struct way *way = &ways->way[ways->count++];
    if (method && method->extension)
        extension = method->extension;
    bytes_add_name(&way->name, method ? method->name : name);
    bytes_print(&way->file_name, "entry%s%s", *extension ? "." : "", extension);
    way->method = method;
    return way;
}

/* ==== By the extension ==================================================== */

static void way_add_build(struct way *way)
{
    const struct method *method = way->method;
    const char *chosen = method_chosen_compiler(method);
    if (method->builder) {
        bytes_print(&way->build, "printf %%s ");
        bytes_add_literal(&way->build, method->builder);
        bytes_print(&way->build, " >Builder.java && ");
    }
    bytes_print(&way->build, "LC_ALL=C %s %s >&2 && cat built",
                chosen ? chosen : method->compiler, method->compiler_arguments);
}

/* What follows the interpreter and its flags. */
static void way_end_command(struct way *way, const char *last_flag)
{
    const struct method *method = way->method;
    bytes_print(&way->command, " %s", last_flag ? last_flag : "");
    if (method && method->wrapper) {
        bytes_print(&way->command, " ");
        bytes_add_literal(&way->command, method->wrapper);
    }
    bytes_print(&way->command, " \"$1\"");
    if (method && method->wrapper_argument)
        bytes_add_argument(&way->command, method->wrapper_argument);
}

static void ways_add_usual(struct ways *ways, const struct language *language)
{
    for (size_t k = 0; k < MAX_WAYS && language->method[k]; k++) {
        const struct method *method = language->method[k];
        struct way *way = ways_add(ways, method, NULL, language->extension);
        if (method->compiler)
            way_add_build(way);
        if (!method->interpreter) {
            bytes_print(&way->command, "%s", RUN_THE_FILE);
            continue;
        }
        bytes_print(&way->command, "exec %s", method->interpreter);
        if (method->first_flags)
            bytes_print(&way->command, " %s", method->first_flags);
        way_end_command(way, method->last_flag);
    }
}

/* ==== By a #! line ======================================================== */

/* Its path if that exists, or else its name on PATH; to be freed. */
static char *interpreter_locate(const char *written)
{
    const char *name = path_base(written);
    if (name != written && file_is_regular(written) &&
        access(written, X_OK) == 0)
        return *written == '/' ? string_copy(written) : path_resolve(written);
    if (strcmp(name, "python") == 0 && !machine_starts_interpreter(name))
        return string_copy("python3");
    return string_copy(name);
}

/*
 * The line chooses the interpreter, but does not say whether the source is a
 * program or a function. Flags, though, are for a program.
 */
static bool method_suits_shebang(const struct method *method,
                                 const struct language *language,
                                 const struct shebang *shebang)
{
    const struct method *first = language->method[0];
    return method == first ||
           (!shebang->flag[0] &&
            strcmp(method->interpreter, first->interpreter) == 0);
}

static void ways_add_known_shebang(struct ways *ways,
                                   const struct shebang *shebang,
                                   const struct language *language,
                                   const char *program)
{
    for (size_t k = 0; k < MAX_WAYS && language->method[k]; k++) {
        const struct method *method = language->method[k];
        if (!method_suits_shebang(method, language, shebang))
            continue;
        struct way *way = ways_add(ways, method, NULL, language->extension);
        bytes_print(&way->command, "exec");
        shebang_add_command(&way->command, shebang, language, program,
                            method->first_flags);
        way_end_command(way, shebang_ends_with_awk_file_flag(shebang)
                                 ? NULL
                                 : method->last_flag);
    }
}

/* An interpreter that is neither in the table nor installed adds no way. */
static void ways_add_shebang(struct ways *ways, const struct shebang *shebang,
                             const char *extension)
{
    const char *name = path_base(shebang->interpreter);
    const struct language *language = language_for_interpreter(name);
    char *program = interpreter_locate(shebang->interpreter);
    if (language) {
        ways_add_known_shebang(ways, shebang, language, program);
    } else if (machine_has_program(program)) {
        struct way *way = ways_add(ways, NULL, name, extension);
        bytes_print(&way->command, "exec");
        shebang_add_command(&way->command, shebang, NULL, program, NULL);
        way_end_command(way, NULL);
    }
    free(program);
}

/* ==== By --language and --build =========================================== */

/* A pattern may match the whole path, or its last few parts. */
bool override_matches_path(const struct override *override, const char *path)
{
    struct bytes dotted = {0};
    bytes_print(&dotted, "./%s", path);
    bool matches = fnmatch(override->key, path, 0) == 0 ||
                   fnmatch(override->key, dotted.data, FNM_PATHNAME) == 0;
    for (const char *slash = strchr(path, '/'); slash && !matches;
         slash = strchr(slash + 1, '/'))
        matches = fnmatch(override->key, slash + 1, FNM_PATHNAME) == 0;
    bytes_free(&dotted);
    return matches;
}

/* A pattern beats an extension, and a later option an earlier one. */
static const struct override *
overrides_find(struct overrides list, const char *path, const char *extension)
{
    const struct override *by_pattern = NULL;
    const struct override *by_extension = NULL;
    for (size_t i = 0; i < list.count; i++) {
        const struct override *override = &list.override[i];
        if (override->is_pattern && override_matches_path(override, path))
            by_pattern = override;
        if (!override->is_pattern && strcasecmp(override->key, extension) == 0)
            by_extension = override;
    }
    return by_pattern ? by_pattern : by_extension;
}

static bool ways_find_overrides(struct ways *ways,
                                const struct options *options, const char *path,
                                const char *extension)
{
    ways->language = overrides_find(options->languages, path, extension);
    ways->build = overrides_find(options->builds, path, extension);
    return ways->language || ways->build;
}

/* The table lends only the names, if it knows the extension. */
static void ways_add_override(struct ways *ways, const char *extension)
{
    const struct language *language = language_for_extension(extension);
    struct way *way =
        language
            ? ways_add(ways, language->method[0], NULL, language->extension)
            : ways_add(ways, NULL, *extension ? extension : "other", extension);
    way->method = NULL;
    if (ways->build)
        bytes_print(
            &way->build,
            "set -- \"$1\" \"${1%%/*}/built\"; (%s\n) >&2 && cat \"$2\"",
            ways->build->command);
    bytes_print(&way->command, "%s",
                ways->language ? ways->language->command : RUN_THE_FILE);
}

/* For --language, `#!/usr/bin/perl` counts as .pl, and `#!/bin/xyz` as .xyz. */
static const char *shebang_extension(const struct shebang *shebang)
{
    const char *name = path_base(shebang->interpreter);
    const struct language *language = language_for_interpreter(name);
    return language ? language->extension : name;
}

/* ==== All together ======================================================== */

static void way_free(struct way *way)
{
    bytes_free(&way->name);
    bytes_free(&way->file_name);
    bytes_free(&way->build);
    bytes_free(&way->command);
    outcome_free(&way->result.failure.outcome);
}

static bool way_is_chosen(const struct way *way, const struct options *options)
{
    for (char **name = options->way; *name; name++)
        if (strcasecmp(*name, way->name.data) == 0)
            return true;
    return false;
}

/* An entry that has no way that --way names keeps all its own. */
static void ways_narrow(struct ways *ways, const struct options *options)
{
    bool any = false;
    for (size_t k = 0; k < ways->count; k++)
        any = any || way_is_chosen(&ways->way[k], options);
    if (!any)
        return;
    size_t kept = 0;
    for (size_t k = 0; k < ways->count; k++) {
        if (way_is_chosen(&ways->way[k], options))
            ways->way[kept++] = ways->way[k];
        else
            way_free(&ways->way[k]);
    }
    ways->count = kept;
}

/*
 * `start` is the start of the file. If it is no entry, say why and return
 * false.
 */
bool ways_find(struct ways *ways, const struct options *options,
               const char *path, const char *start)
{
    const char *extension = path_extension(path);
    const struct language *language = language_for_extension(extension);
    struct shebang shebang;
    shebang_read(&shebang, start);
    *ways = (struct ways){0};

    if (ways_find_overrides(ways, options, path, extension))
        ways_add_override(ways, extension);
    else if (shebang.interpreter &&
             ways_find_overrides(ways, options, path,
                                 shebang_extension(&shebang)))
        ways_add_override(ways, shebang_extension(&shebang));
    else if (shebang.interpreter)
        ways_add_shebang(ways, &shebang, extension);
    else if (language)
        ways_add_usual(ways, language);

    if (ways->count == 0 && shebang.interpreter)
        warn("%s: skipped: no known language for #!%.40s, which is not "
             "installed; see --language",
             path, path_base(shebang.interpreter));
    else if (ways->count == 0)
        warn("%s: skipped: no known language; see --language", path);
    shebang_free(&shebang);
    ways->has_choice = ways->count > 1;
    ways_narrow(ways, options);
    return ways->count > 0;
}

bool ways_hold(const struct ways *ways, const char *name)
{
    for (size_t k = 0; k < ways->count; k++)
        if (strcasecmp(ways->way[k].name.data, name) == 0)
            return true;
    return false;
}

/* Whether its name alone makes a file an entry. */
bool path_has_language(const struct options *options, const char *path)
{
    const char *extension = path_extension(path);
    return language_for_extension(extension) ||
           ways_find_overrides(&(struct ways){0}, options, path, extension);
}

void ways_free(struct ways *ways)
{
    for (size_t k = 0; k < ways->count; k++)
        way_free(&ways->way[k]);
}
