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

/* The new way has no name yet, and no commands. */
static struct way *ways_add(struct ways *ways, const struct method *method,
                            const char *extension)
{
    struct way *way = &ways->way[ways->count++];
    way->method = method;
    bytes_print(&way->file_name, "entry%s%s", *extension ? "." : "", extension);
    return way;
}

static struct way *ways_add_named(struct ways *ways,
                                  const struct method *method,
                                  const struct language *language)
{
    const char *own = method->tool->extension;
    struct way *way = ways_add(ways, method, own ? own : language->extension);
    method_add_name(&way->name, method);
    return way;
}

static struct way *ways_add_unlisted(struct ways *ways, const char *name,
                                     const char *extension)
{
    struct way *way = ways_add(ways, &UNLISTED_METHOD, extension);
    bytes_add_name(&way->name, name);
    return way;
}

/* ==== Commands ============================================================ */

/* The command itself writes a wrapper, if there is one, in its own folder. */
static void add_writing(struct bytes *command, const struct wrapper *wrapper)
{
    if (!wrapper)
        return;
    bytes_print(command, "printf %%s ");
    bytes_add_literal(command, wrapper->text);
    bytes_print(command, " >%s && ", wrapper->name);
}

static void way_set_build(struct way *way)
{
    const struct tool *tool = way->method->tool;
    const char *chosen = tool_chosen_compiler(tool);
    add_writing(&way->build, tool->builder);
    bytes_print(&way->build, "LC_ALL=C %s %s >&2 && cat built",
                chosen ? chosen : tool->compiler, tool->compiler_arguments);
}

/* With no interpreter, the file is started itself. */
static void way_set_command(struct way *way, const struct shebang *shebang,
                            const char *interpreter)
{
    const struct tool *tool = way->method->tool;
    const struct form *form = way->method->form;
    const struct wrapper *wrapper = tool->wrapper[form->kind];
    struct bytes *command = &way->command;
    if (!interpreter) {
        bytes_print(command, "%s", RUN_THE_FILE);
        return;
    }
    add_writing(command, tool->preload);
    add_writing(command, wrapper ? tool->wrappers_library : NULL);
    add_writing(command, wrapper);
    bytes_print(command, "exec");
    shebang_add_command(command, shebang, tool, interpreter);
    bytes_print(command, " %s \"$1\"",
                wrapper ? wrapper->name : shebang_file_flag(shebang, tool));
    if (form->argument)
        bytes_add_argument(command, form->argument);
}

/* ==== By the extension, or by a #! line =================================== */

/* `shebang` names no interpreter. */
static void ways_add_usual(struct ways *ways, const struct language *language,
                           const struct shebang *shebang)
{
    for (const struct method *method = language->methods; method->tool;
         method++) {
        struct way *way = ways_add_named(ways, method, language);
        if (method->tool->compiler)
            way_set_build(way);
        way_set_command(way, shebang, method->tool->interpreter);
    }
}

/* Its path if that exists, or else its name on PATH; to be freed. */
static char *interpreter_locate(const char *written, const struct tool *tool)
{
    const char *name = path_base(written);
    if (name != written && file_is_regular(written) &&
        access(written, X_OK) == 0)
        return *written == '/' ? string_copy(written) : path_resolve(written);
    if (tool->alias && strcmp(name, tool->alias) == 0 &&
        !machine_starts_interpreter(name))
        return string_copy(tool->interpreter);
    return string_copy(name);
}

/* If the extension agrees with the #! line, it may say more, as .mjs does. */
static const struct language *shebang_language(const struct shebang *shebang,
                                               const char *extension)
{
    const struct language *by_line =
        language_for_interpreter(path_base(shebang->interpreter));
    const struct language *by_name = language_for_extension(extension);
    if (by_line && by_name && by_line->methods->tool == by_name->methods->tool)
        return by_name;
    return by_line;
}

/*
 * The line chooses the tool, but does not say whether the source is a program
 * or a function. Flags, though, are for a program.
 */
static void ways_add_listed_shebang(struct ways *ways,
                                    const struct shebang *shebang,
                                    const struct language *language)
{
    const struct method *first = language->methods;
    char *interpreter = interpreter_locate(shebang->interpreter, first->tool);
    for (const struct method *method = first; method->tool; method++)
        if (method == first ||
            (method->tool == first->tool && !shebang->flag[0]))
            way_set_command(ways_add_named(ways, method, language), shebang,
                            interpreter);
    free(interpreter);
}

/* An interpreter that is neither in the table nor installed adds no way. */
static void ways_add_shebang(struct ways *ways, const struct shebang *shebang,
                             const char *extension)
{
    const struct language *language = shebang_language(shebang, extension);
    if (language) {
        ways_add_listed_shebang(ways, shebang, language);
        return;
    }
    const char *name = path_base(shebang->interpreter);
    char *interpreter =
        interpreter_locate(shebang->interpreter, UNLISTED_METHOD.tool);
    if (machine_has_program(interpreter))
        way_set_command(ways_add_unlisted(ways, name, extension), shebang,
                        interpreter);
    free(interpreter);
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
        language ? ways_add_named(ways, language->methods, language)
                 : ways_add_unlisted(ways, *extension ? extension : "other",
                                     extension);
    way->method = &UNLISTED_METHOD;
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
    bytes_free(&way->summary);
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
    for (size_t k = 0; k < ways->count; k++)
        if (way_is_chosen(&ways->way[k], options))
            ways->are_chosen = true;
    if (!ways->are_chosen)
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

/* False if there is none. */
bool ways_find(struct ways *ways, const struct options *options,
               const char *path, const struct shebang *shebang)
{
    const char *extension = path_extension(path);
    const struct language *language = language_for_extension(extension);
    *ways = (struct ways){0};

    if (ways_find_overrides(ways, options, path, extension))
        ways_add_override(ways, extension);
    else if (shebang->interpreter &&
             ways_find_overrides(ways, options, path,
                                 shebang_extension(shebang)))
        ways_add_override(ways, shebang_extension(shebang));
    else if (shebang->interpreter)
        ways_add_shebang(ways, shebang, extension);
    else if (language)
        ways_add_usual(ways, language, shebang);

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
