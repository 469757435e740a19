/*
 * The ways to run one source. The organiser's --language and --build come
 * first, then a #! line, and then the extension.
 */
#include "private.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool way_is_function(const struct way *way)
{
    return way->method->form->kind == FUNCTION_FORM;
}

bool way_is_built(const struct way *way)
{
    return way->build || way->method->tool->compiler;
}

/* The new way has no name yet. It lasts until the next is added. */
static struct way *ways_add(struct ways *ways, const struct method *method,
                            const char *extension)
{
    ways->way = resize(ways->way, ways->count + 1, sizeof *ways->way);
    struct way *way = &ways->way[ways->count++];
    *way = (struct way){.method = method};
    bytes_print(&way->file_name, "entry%s%.200s", *extension ? "." : "",
                extension);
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

/* ==== By the extension, or by a #! line =================================== */

static void ways_add_usual(struct ways *ways, const struct language *language)
{
    for (const struct method *method = language->methods; method->tool;
         method++) {
        struct way *way = ways_add_named(ways, method, language);
        way->file_flag = method->tool->file_flag;
        if (method->tool->interpreter)
            way->interpreter = string_copy(method->tool->interpreter);
    }
}

/* Its path if that exists, or else its name on PATH; to be freed. */
static char *interpreter_locate(struct machine *machine, const char *written,
                                const struct tool *tool)
{
    const char *name = path_base(written);
    if (name != written && file_is_program(written))
        return *written == '/' ? string_copy(written) : path_resolve(written);
    if (tool->alias && strcmp(name, tool->alias) == 0 &&
        !install_of(machine, name, tool)->program)
        return string_copy(tool->interpreter);
    return string_copy(name);
}

static void way_obey_line(struct machine *machine, struct way *way,
                          const struct shebang *shebang)
{
    const struct tool *tool = way->method->tool;
    way->has_line = true;
    way->interpreter = interpreter_locate(machine, shebang->interpreter, tool);
    way->settings = shebang_words(shebang, SETTING);
    way->all_flags = shebang_words(shebang, FLAG);
    way->flags = shebang_flags(shebang, tool);
    way->file_flag = shebang_file_flag(shebang, tool);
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
static void ways_add_listed_shebang(struct machine *machine, struct ways *ways,
                                    const struct shebang *shebang,
                                    const struct language *language)
{
    const struct method *first = language->methods;
    for (const struct method *method = first; method->tool; method++)
        if (method == first ||
            (method->tool == first->tool && !shebang_has_flags(shebang)))
            way_obey_line(machine, ways_add_named(ways, method, language),
                          shebang);
}

/* An interpreter that is neither in the table nor installed adds no way. */
static void ways_add_shebang(struct machine *machine, struct ways *ways,
                             const struct shebang *shebang,
                             const char *extension)
{
    const struct language *language = shebang_language(shebang, extension);
    const struct tool *unlisted = UNLISTED_METHOD.tool;
    if (language) {
        ways_add_listed_shebang(machine, ways, shebang, language);
        return;
    }
    const char *name = path_base(shebang->interpreter);
    char *interpreter =
        interpreter_locate(machine, shebang->interpreter, unlisted);
    if (install_of(machine, interpreter, unlisted)->program)
        way_obey_line(machine, ways_add_unlisted(ways, name, extension),
                      shebang);
    free(interpreter);
}

/* ==== By --language and --build =========================================== */

/* A pattern may match the whole path, or its last few parts. */
bool override_matches_path(const struct override *override, const char *path)
{
    char *dotted = string_print("./%s", path);
    bool matches = fnmatch(override->key, path, 0) == 0 ||
                   fnmatch(override->key, dotted, FNM_PATHNAME) == 0;
    for (const char *slash = strchr(path, '/'); slash && !matches;
         slash = strchr(slash + 1, '/'))
        matches = fnmatch(override->key, slash + 1, FNM_PATHNAME) == 0;
    free(dotted);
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

static bool is_overridden(const struct options *options, const char *path,
                          const char *extension)
{
    return overrides_find(options->languages, path, extension) ||
           overrides_find(options->builds, path, extension);
}

/*
 * A command's tools are its first word, and any of the table's that it names.
 */
static void way_add_tools_of(struct way *way, const struct override *override)
{
    struct words words = {0};
    if (!override)
        return;
    words_split(&words, override->command);
    if (words.count > 0)
        words_add_once(&way->helpers, words.word[0]);
    languages_add_named_programs(&way->helpers, override->command);
    words_free(&words);
}

/* The table lends only the names, if it knows the extension. */
static void ways_add_override(struct ways *ways, const struct options *options,
                              const char *path, const char *extension)
{
    const struct language *language = language_for_extension(extension);
    struct way *way =
        language ? ways_add_named(ways, language->methods, language)
                 : ways_add_unlisted(ways, *extension ? extension : "other",
                                     extension);
    way->method = &UNLISTED_METHOD;
    way->language = overrides_find(options->languages, path, extension);
    way->build = overrides_find(options->builds, path, extension);
    way_add_tools_of(way, way->build);
    way_add_tools_of(way, way->language);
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
    free(way->interpreter);
    words_free(&way->settings);
    words_free(&way->flags);
    words_free(&way->all_flags);
    words_free(&way->helpers);
}

static bool way_is_chosen(const struct way *way, const struct options *options)
{
    for (size_t i = 0; i < options->ways.count; i++)
        if (strcasecmp(options->ways.word[i], way->name.data) == 0)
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

/* Shell is glue, so the tools that it names are part of its language. */
static void way_add_helpers(struct way *way, const struct parts *parts)
{
    if (!way->method->tool->is_shell)
        return;
    for (enum part part = SOURCE_PART; part < PARTS; part++)
        languages_add_named_programs(&way->helpers,
                                     bytes_text(parts->text[part]));
}

/* False if there is none. */
bool ways_find(struct ways *ways, struct machine *machine, const char *path,
               const struct parts *parts)
{
    const struct options *options = machine->options;
    const char *extension = path_extension(path);
    const struct language *language = language_for_extension(extension);
    struct shebang shebang = parts_shebang(machine, parts);
    *ways = (struct ways){0};

    if (is_overridden(options, path, extension))
        ways_add_override(ways, options, path, extension);
    else if (shebang.interpreter &&
             is_overridden(options, path, shebang_extension(&shebang)))
        ways_add_override(ways, options, path, shebang_extension(&shebang));
    else if (shebang.interpreter)
        ways_add_shebang(machine, ways, &shebang, extension);
    else if (language)
        ways_add_usual(ways, language);
    shebang_free(&shebang);

    ways->has_choice = ways->count > 1;
    ways_narrow(ways, options);
    for (size_t k = 0; k < ways->count; k++)
        way_add_helpers(&ways->way[k], parts);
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
           is_overridden(options, path, extension);
}

void ways_free(struct ways *ways)
{
    for (size_t k = 0; k < ways->count; k++)
        way_free(&ways->way[k]);
    free(ways->way);
}
