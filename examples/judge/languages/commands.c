/* The programs that build, run and parse a source in one way. */
#include "private.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { BUILD_SECONDS = 60, WARMING_SECONDS = 300 };

/* ==== The tools =========================================================== */

/* CC and CXX may have flags after the name. */
static struct words compiler_words(const struct way *way)
{
    const struct tool *tool = way->form->tool;
    const char *chosen = tool_chosen_compiler(tool);
    struct words words = {0};
    if (tool->compiler && way->interpreter)
        words_add(&words, way->interpreter); /* one program does both jobs */
    else
        words_split(&words, chosen ? chosen : tool->compiler);
    return words;
}

/*
 * Its compiler or its interpreter; NULL if it has only the organiser's
 * commands.
 */
const struct install *way_install(struct machine *machine,
                                  const struct way *way)
{
    const struct tool *tool = way->form->tool;
    struct words compiler = compiler_words(way);
    const char *name = compiler.count > 0 ? compiler.word[0] : way->interpreter;
    const struct install *install =
        name ? install_of(machine, name, tool) : NULL;
    words_free(&compiler);
    return install;
}

/* That and its helpers. The list ends with NULL, and is to be freed. */
const struct install **way_installs(struct machine *machine,
                                    const struct way *way)
{
    const struct install **installs =
        allocate(way->helpers.count + 2, sizeof(struct install *));
    size_t count = 0;
    if (way_install(machine, way))
        installs[count++] = way_install(machine, way);
    for (size_t i = 0; i < way->helpers.count; i++) {
        const char *name = way->helpers.word[i];
        installs[count++] =
            install_of(machine, name, tool_for_program(path_base(name)));
    }
    return installs;
}

/* ==== Parts of a command ================================================== */

static struct program program_for(struct machine *machine,
                                  const struct way *way, enum purpose purpose)
{
    const struct install **installs = way_installs(machine, way);
    struct program program = {.purpose = purpose};
    for (const struct install **each = installs; *each; each++)
        words_join(&program.installed, (*each)->files);
    installs_add_path(&program.settings, installs);
    free(installs);
    return program;
}

/* A tool that is missing keeps its name, and then fails to start. */
static void add_tool(struct machine *machine, struct program *program,
                     const struct way *way)
{
    const struct install *install = way_install(machine, way);
    words_add(&program->command,
              install->program ? install->program : install->name);
}

/* A quarter of the limit is left for all that is not on the heap. */
static void add_memory_flags(struct program *program, const struct tool *tool)
{
    uint64_t heap = program->megabytes - program->megabytes / 4;
    if (tool->heap_flag && heap > 0)
        words_take(&program->command,
                   string_print("%s%" PRIu64 "%s", tool->heap_flag, heap,
                                tool->heap_unit));
    words_split(&program->command, tool->unlimited_flags);
}

static void add_wrapper(struct program *program, const struct wrapper *wrapper)
{
    if (wrapper)
        program_add_file(program, wrapper->name, bytes_of(wrapper->text));
}

static void add_own_path(struct program *program, const char *name)
{
    words_take(&program->command, string_print("./%s", name));
}

/* A script that starts with a space is no option; FreeBSD has no `--`. */
static void add_override(struct program *program,
                         const struct override *override)
{
    words_split(&program->command, "/bin/sh -c");
    words_take(&program->command, string_print(" %s", override->command));
    words_add(&program->command, "sh");
}

/* ==== Building ============================================================ */

/* Only a long flag, such as --enable-preview, can be meant for a compiler. */
static bool has_long_flag(const struct way *way)
{
    for (size_t i = 0; i < way->all_flags.count; i++)
        if (starts_with(way->all_flags.word[i], "--"))
            return true;
    return false;
}

/* The source has its bare name, which keeps a compiler's messages short. */
static void add_compiling(struct machine *machine, struct program *program,
                          const struct way *way)
{
    const struct tool *tool = way->form->tool;
    struct words compiler = compiler_words(way);
    add_wrapper(program, tool->builder);
    add_tool(machine, program, way);
    words_remove(&compiler, 0);
    words_join(&program->command, compiler);
    add_memory_flags(program, tool);
    words_split(&program->command, tool->compiler_arguments);
    words_add(&program->command, way->file_name.data);
    if (way->form->library) {
        add_wrapper(program, way->form->library);
        words_add(&program->command, way->form->library->name);
    }
    words_split(&program->command, tool->libraries);
    words_join(&program->command, way->posted_words);
    if (tool->builder && has_long_flag(way))
        words_join(&program->command, way->all_flags);
    words_add(&program->settings, "LC_ALL=C");
    words_free(&compiler);
}

/* A small --memory is meant for the entries, and not for their compilers. */
static uint64_t build_megabytes(const struct options *options)
{
    if (options->allow.all)
        return 0;
    return options->megabytes > DEFAULT_MEGABYTES ? options->megabytes
                                                  : DEFAULT_MEGABYTES;
}

struct program way_build_program(struct machine *machine, const struct way *way,
                                 struct bytes source)
{
    struct program program = program_for(machine, way, TO_BUILD);
    program.timeout = BUILD_SECONDS;
    program.megabytes = build_megabytes(machine->options);
    program_add_file(&program, way->file_name.data, source);
    if (way->build) {
        add_override(&program, way->build);
        add_own_path(&program, way->file_name.data);
        add_own_path(&program, BUILT_FILE);
        words_join(&program.command, way->posted_words);
    } else {
        add_compiling(machine, &program, way);
    }
    return program;
}

/* A build of the judge's own source, which is kept for what it has cached. */
struct warmth {
    struct program build;
    char *cache; /* or NULL */
};

static void warmth_free(void *known)
{
    struct warmth *warmth = known;
    program_free(&warmth->build);
    free(warmth->cache);
    free(warmth);
}

static struct warmth *warmth_make(struct machine *machine,
                                  const struct way *way)
{
    const struct tool *tool = way->form->tool;
    struct warmth *warmth = allocate(1, sizeof *warmth);
    struct way without_flags = *way;
    without_flags.posted_words = (struct words){0};
    warmth->build = way_build_program(machine, &without_flags,
                                      bytes_of(tool->warming_source));
    warmth->build.timeout = WARMING_SECONDS;
    struct outcome outcome =
        run_alone(machine->runner, &warmth->build, (struct bytes){0});
    if (outcome_succeeded(&outcome))
        warmth->cache =
            string_print("%s/%s", program_folder(&warmth->build), tool->cache);
    outcome_free(&outcome);
    return warmth;
}

/*
 * Give a build a copy of a cache that holds no entry's text, if its tool has
 * one.
 */
void way_warm_build(struct machine *machine, const struct way *way,
                    struct program *build)
{
    if (!way->form->tool->cache || !access_is_confined(&machine->access))
        return;
    char *question =
        string_print("what is cached by %s", build->command.word[0]);
    struct warmth *warmth = machine_recall(machine, question);
    if (!warmth) {
        warmth = warmth_make(machine, way);
        machine_remember(machine, question, warmth, warmth_free);
    }
    if (warmth->cache && folder_exists(warmth->cache))
        build->cache = warmth->cache;
    free(question);
}

/* ==== Running and parsing ================================================= */

/* All up to the file. `more_flags` and `wrapper` may be NULL. */
static void add_interpreting(struct machine *machine, struct program *program,
                             const struct way *way, const char *more_flags,
                             const struct wrapper *wrapper)
{
    const struct tool *tool = way->form->tool;
    add_wrapper(program, tool->preload);
    add_tool(machine, program, way);
    words_split(&program->command, tool->first_flags);
    add_memory_flags(program, tool);
    words_split(&program->command, more_flags);
    words_join(&program->command, way->flags);
    words_join(&program->settings, way->settings);
    if (wrapper) {
        add_wrapper(program, way->form->library);
        add_wrapper(program, wrapper);
        add_own_path(program, wrapper->name);
    } else if (way->file_flag) {
        words_add(&program->command, way->file_flag);
    }
}

/* `file` is the source or, if the way has a build, what that made. */
struct program way_run_program(struct machine *machine, const struct way *way,
                               struct bytes file)
{
    const char *name = way_is_built(way) ? "entry" : way->file_name.data;
    struct program program =
        program_for(machine, way, way_is_function(way) ? TO_CALL : TO_RUN);
    program.timeout = machine->options->timeout;
    program.megabytes = machine->options->megabytes;
    program_add_file(&program, name, file);
    if (way->language)
        add_override(&program, way->language);
    else if (way->interpreter)
        add_interpreting(machine, &program, way, NULL, way->form->wrapper);
    add_own_path(&program, name);
    words_split(&program.command, way->form->argument);
    if (way->language)
        words_join(&program.command, way->posted_words);
    return program;
}

/* A variable that the entry is to see cannot be borrowed for the server. */
bool way_can_serve(const struct machine *machine, const struct way *way)
{
    const struct tool *tool = way->form->tool;
    const char *variable = tool->server_path_variable;
    if (variable && (environment_value(machine->environment, variable) ||
                     environment_value(way->settings, variable)))
        return false;
    return tool->server != NULL;
}

/*
 * It has half of each limit. So what a start would have added, to the time or
 * to the memory, could not have made a grid fail.
 */
struct program way_server_program(struct machine *machine,
                                  const struct way *way, struct bytes file)
{
    const struct tool *tool = way->form->tool;
    struct way served = *way;
    served.flags = (struct words){0};
    words_split(&served.flags, tool->server_flags);
    words_join(&served.flags, way->flags);
    struct program program = way_run_program(machine, &served, file);
    words_free(&served.flags);

    if (tool->server_path_variable)
        words_take(&program.settings,
                   string_print("%s=.", tool->server_path_variable));
    add_wrapper(&program, tool->server);
    program.is_server = true;
    program.timeout /= 2;
    program.megabytes -= program.megabytes / 2;
    return program;
}

bool way_can_parse(const struct way *way)
{
    return way->form->tool->parse_flags != NULL;
}

/* It succeeds if the interpreter can parse the source. */
struct outcome way_parse(struct machine *machine, const struct wrapped *source)
{
    const struct way *way = source->way;
    const struct tool *tool = way->form->tool;
    const struct wrapper *wrapper =
        way->form->wrapper_parses ? way->form->wrapper : NULL;
    struct program program = program_for(machine, way, TO_RUN);
    program.timeout = machine->options->timeout;
    program.megabytes = machine->options->megabytes;
    program_add_file(&program, way->file_name.data, source->text);
    wrapped_screen(source, &program);
    add_interpreting(machine, &program, way, wrapper ? NULL : tool->parse_flags,
                     wrapper);
    add_own_path(&program, way->file_name.data);
    if (wrapper)
        words_add(&program.command, "parses");
    return run_once(machine->runner, program,
                    bytes_of(tool->parse_input ? tool->parse_input : ""));
}

/* ==== All together ======================================================== */

/* The program is freed. */
static void add_command(struct bytes *text, struct program program)
{
    for (size_t i = 0; i < program.command.count; i++)
        bytes_add_argument(text, program.command.word[i]);
    bytes_print(text, "\n");
    program_free(&program);
}

/* The path in a word such as --file=/a/b or </a/b; unless it is written to. */
static void add_paths_in(struct words *paths, struct words words)
{
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.word[i];
        const char *path = word + strcspn(word, "/>");
        bool is_output = i > 0 && text_matches(words.word[i - 1], ">$");
        if (*path != '/' || is_output)
            continue;
        words_add(paths, path);
        words_take(paths,
                   string_print("%.*s", (int)strcspn(path, ";|&<>) "), path));
    }
}

/* Add all that may be a file that its commands name, besides its tools. */
void way_add_named_paths(struct words *paths, const struct way *way)
{
    struct words words = compiler_words(way);
    words_join(&words, way->settings);
    words_join(&words, way->all_flags);
    words_join(&words, way->posted_words);
    if (way->build)
        words_split(&words, way->build->command);
    if (way->language)
        words_split(&words, way->language->command);
    add_paths_in(paths, words);
    words_free(&words);
}

/* Two ways with the same text here do the same with any source. */
void way_add_rules(struct bytes *text, struct machine *machine,
                   const struct way *way)
{
    const struct bytes nothing = {0};
    const struct install **installs = way_installs(machine, way);
    if (way_is_built(way))
        add_command(text, way_build_program(machine, way, nothing));
    add_command(text, way_run_program(machine, way, nothing));
    for (size_t i = 0; i < way->settings.count; i++)
        bytes_add_argument(text, way->settings.word[i]);
    bytes_print(text, "\n");
    for (const struct install **each = installs; *each; each++)
        install_add_identity(text, *each);
    free(installs);
}
