/*
 * The ways to run one source. The organiser's --language and --build come
 * first, then a #! line, and then the extension or the name in a post.
 */
#include "private.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool way_is_function(const struct way *way)
{
    return way->form->is_function;
}

bool way_is_built(const struct way *way)
{
    return way->build || way->form->tool->compiler;
}

/* The new way has no name yet. It lasts until the next is added. */
static struct way *ways_add(struct ways *ways, const struct form *form,
                            const char *extension)
{
    ways->way = resize(ways->way, ways->count + 1, sizeof *ways->way);
    struct way *way = &ways->way[ways->count++];
    *way = (struct way){.form = form};
    bytes_print(&way->file_name, "entry%s%.200s", *extension ? "." : "",
                extension);
    bytes_replace(&way->file_name, "/", "_"); /* a post may name anything */
    return way;
}

static struct way *ways_add_named(struct ways *ways, const struct form *form,
                                  const struct language *language)
{
    const char *own = form->tool->extension;
    struct way *way = ways_add(ways, form, own ? own : language->extension);
    form_add_name(&way->name, form);
    way->title = form_title(form);
    return way;
}

static struct way *ways_add_unlisted(struct ways *ways, const char *name,
                                     const char *extension)
{
    struct way *way = ways_add(ways, &UNLISTED_FORM, extension);
    bytes_add_name(&way->name, name);
    way->title = way->name.data;
    return way;
}

/* ==== Which forms a source could have ===================================== */

/* What a source shows of its form. */
struct evidence {
    const char *source; /* with its header and footer */
    const char *flags;  /* from its post */
    bool has_footer;    /* which says how a function is called */
};

static bool has_function_to_compile(const struct tool *tool,
                                    struct evidence evidence)
{
    struct outline outline;
    return tool->syntax && !evidence.has_footer &&
           outline_find(&outline, tool->syntax, evidence.source);
}

/* A macro or a flag may give a program a main that no outline shows. */
static bool may_hide_main(struct evidence evidence)
{
    static const char signs[] =
        "(^|[^[:alnum:]_])(main|_start)([^[:alnum:]_]|$)|##|nostart";
    return text_matches(evidence.source, signs) ||
           text_matches(evidence.flags, signs);
}

static bool form_suits(const struct form *form, struct evidence evidence)
{
    if (form->template)
        return has_function_to_compile(form->tool, evidence);
    if (form->sign)
        return !evidence.has_footer &&
               text_matches(evidence.source, form->sign);
    if (form->suits)
        return form->suits(evidence.source);
    return !has_function_to_compile(form->tool, evidence) ||
           may_hide_main(evidence);
}

/* ==== By the extension, or by a #! line =================================== */

/* For "Ruby 3.4.1": ruby3.4.1, ruby3.4, ruby3 or else ruby. To be freed. */
static char *interpreter_for(struct machine *machine, const struct tool *tool,
                             const struct naming *naming)
{
    const char *usual = tool->interpreter;
    if (!naming->version || tool != naming->language->forms->tool)
        return string_copy(usual);
    char *name = string_print("%.*s%s", (int)strcspn(usual, "0123456789"),
                              usual, naming->version);
    while (!install_of(machine, name, tool)->program) {
        char *dot = strrchr(name, '.');
        if (!dot) {
            free(name);
            return string_copy(usual);
        }
        *dot = '\0';
    }
    return name;
}

static void ways_add_usual(struct machine *machine, struct ways *ways,
                           const struct naming *naming,
                           struct evidence evidence)
{
    for (const struct form *form = naming->language->forms; form->tool;
         form++) {
        if (!form_suits(form, evidence))
            continue;
        struct way *way = ways_add_named(ways, form, naming->language);
        way->file_flag = form->tool->file_flag;
        if (form->tool->interpreter)
            way->interpreter = interpreter_for(machine, form->tool, naming);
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
    const struct tool *tool = way->form->tool;
    way->has_line = true;
    way->interpreter = interpreter_locate(machine, shebang->interpreter, tool);
    way->settings = shebang_words(shebang, SETTING);
    way->all_flags = shebang_words(shebang, FLAG);
    way->flags = shebang_flags(shebang, tool);
    way->file_flag = shebang_file_flag(shebang, tool);
}

/* If the extension agrees with the #! line, it may say more, as .mjs does. */
static const struct language *shebang_language(const struct shebang *shebang,
                                               const struct language *by_name)
{
    const struct language *by_line =
        language_for_interpreter(path_base(shebang->interpreter));
    if (by_line && by_name && by_line->forms->tool == by_name->forms->tool)
        return by_name;
    return by_line;
}

/*
 * The line chooses the interpreter, but neither it nor its flags choose a form.
 */
static void ways_add_listed_shebang(struct machine *machine, struct ways *ways,
                                    const struct shebang *shebang,
                                    const struct language *language,
                                    struct evidence evidence)
{
    const char *interpreter = language->forms->tool->interpreter;
    for (const struct form *form = language->forms; form->tool; form++) {
        if (strcmp(form->tool->interpreter, interpreter) == 0 &&
            form_suits(form, evidence))
            way_obey_line(machine, ways_add_named(ways, form, language),
                          shebang);
    }
}

/* An interpreter that is neither in the table nor installed adds no way. */
static void ways_add_shebang(struct machine *machine, struct ways *ways,
                             const struct shebang *shebang,
                             const struct naming *naming,
                             struct evidence evidence)
{
    const struct language *language =
        shebang_language(shebang, naming->language);
    const struct tool *unlisted = UNLISTED_FORM.tool;
    if (language) {
        ways_add_listed_shebang(machine, ways, shebang, language, evidence);
        return;
    }
    const char *name = path_base(shebang->interpreter);
    char *interpreter =
        interpreter_locate(machine, shebang->interpreter, unlisted);
    if (install_of(machine, interpreter, unlisted)->program)
        way_obey_line(machine, ways_add_unlisted(ways, name, naming->extension),
                      shebang);
    free(interpreter);
}

/* ==== By --language and --build =========================================== */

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
                              const struct naming *naming)
{
    const char *extension = naming->extension;
    const struct language *language = naming->language;
    struct way *way =
        language ? ways_add_named(ways, language->forms, language)
                 : ways_add_unlisted(ways, *extension ? extension : "other",
                                     extension);
    way->form = &UNLISTED_FORM;
    way->language = overrides_find(options->languages, naming);
    way->build = overrides_find(options->builds, naming);
    way_add_tools_of(way, way->build);
    way_add_tools_of(way, way->language);
}

/* For --language, `#!/usr/bin/perl` counts as .pl, and `#!/bin/xyz` as .xyz. */
static struct naming naming_of_shebang(const char *path,
                                       const struct shebang *shebang)
{
    const char *name = path_base(shebang->interpreter);
    const struct language *language = language_for_interpreter(name);
    return naming_of_extension(path, language ? language->extension : name);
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
    bytes_free(&way->posted_flags);
    words_free(&way->posted_words);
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
    if (!way->form->tool->is_shell)
        return;
    for (enum part part = SOURCE_PART; part < PARTS; part++)
        languages_add_named_programs(&way->helpers,
                                     bytes_text(parts->text[part]));
}

static void way_add_free_flag(struct way *way, const char *source)
{
    const struct tool *tool = way->form->tool;
    if (tool->free_flag && tool->needs_free_flag(source))
        words_add_once(&way->flags, tool->free_flag);
}

static void ways_add_all(struct ways *ways, struct machine *machine,
                         const struct naming *naming, const struct parts *parts)
{
    const struct options *options = machine->options;
    struct shebang shebang = parts_shebang(machine, parts);
    struct naming by_line = {0};
    if (shebang.interpreter)
        by_line = naming_of_shebang(naming->path, &shebang);
    struct bytes source = parts_join(parts);
    struct evidence evidence = {source.data, naming->flags,
                                parts->text[FOOTER_PART].size > 0};
    if (naming_is_overridden(naming, options))
        ways_add_override(ways, options, naming);
    else if (shebang.interpreter && naming_is_overridden(&by_line, options))
        ways_add_override(ways, options, &by_line);
    else if (shebang.interpreter)
        ways_add_shebang(machine, ways, &shebang, naming, evidence);
    else if (naming->language)
        ways_add_usual(machine, ways, naming, evidence);
    for (size_t k = 0; k < ways->count; k++)
        way_add_free_flag(&ways->way[k], source.data);
    bytes_free(&source);
    naming_free(&by_line);
    shebang_free(&shebang);
}

/*
 * A post's flags become the #! line of its header, unless that has one already.
 * A compiler or an organiser's command has no such line. Return the flags that
 * are left for those.
 */
static const char *place_flags(struct machine *machine,
                               const struct naming *naming, struct parts *parts)
{
    const struct language *language = naming->language;
    if (!*naming->flags || parts_have_shebang(parts))
        return "";
    if (!language || naming_is_overridden(naming, machine->options))
        return naming->flags;
    if (*naming->flags != '-') /* no tool of the table's takes such a flag */
        return "";
    if (!language->forms->tool->interpreter)
        return naming->flags;
    char *interpreter = interpreter_for(machine, language->forms->tool, naming);
    parts_add_line(parts, language->forms->tool, interpreter, naming->flags);
    free(interpreter);
    return "";
}

/* False if there is none. The header may gain a line. */
bool ways_find(struct ways *ways, struct machine *machine,
               const struct naming *naming, struct parts *parts)
{
    *ways = (struct ways){.has_header = parts->text[HEADER_PART].size > 0};
    const char *flags = place_flags(machine, naming, parts);
    ways_add_all(ways, machine, naming, parts);
    ways->has_choice = ways->count > 1;
    ways_narrow(ways, machine->options);
    for (size_t k = 0; k < ways->count; k++) {
        way_add_helpers(&ways->way[k], parts);
        bytes_print(&ways->way[k].posted_flags, "%s", flags);
        words_split_keeping_quotes(&ways->way[k].posted_words, flags);
    }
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
bool naming_has_language(const struct naming *naming,
                         const struct options *options)
{
    return naming->language || naming_is_overridden(naming, options);
}

void ways_free(struct ways *ways)
{
    for (size_t k = 0; k < ways->count; k++)
        way_free(&ways->way[k]);
    free(ways->way);
}
