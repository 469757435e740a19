/*
 * Where a tool lives. What PATH has under its name may be only the shim of a
 * version manager, so the tool itself is asked, once. Its answer gives the real
 * program, and the folders that an entry must be able to read.
 *
 * A question is asked in the organiser's folder and environment, and may read
 * anything. So it goes only to one of the table's tools on the organiser's
 * PATH, and holds no text of any entry's.
 */
#include "private.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { QUESTION_SECONDS = 30 };

/* Of a prefix that a tool shares with other things, as ~/.local is shared. */
static const char *const INSTALLED_PATTERNS[] = {
    "bin",
    "lib",
    "lib32",
    "lib64",
    "libexec",
    "include",
    "*-linux-*",
    "share/awk*",
    "share/lua*",
    "share/perl*",
    "share/locale",
    "share/zoneinfo",
    "share/icu",
    "ssl/openssl.cnf",
    "etc/openssl*/openssl.cnf",
    "etc/php",
    "Cellar",
};

/* These are a Python's even in a hidden folder, as after `python -m venv .`. */
static const char *const VENV_PATTERNS[] = {"pyvenv.cfg", "lib/python[0-9]*"};

/* Homebrew has each package in PREFIX/Cellar, and links to them in PREFIX. */
#define CELLAR "/Cellar/"

/* ==== Finding ============================================================= */

static bool is_organisers_program(const struct machine *machine,
                                  const char *path)
{
    return file_is_program(path) && !access_is_hidden(&machine->access, path);
}

/* An absolute path, to be freed; or NULL. No entry can pass for a tool. */
static char *program_find(const struct machine *machine, const char *name)
{
    if (strchr(name, '/'))
        return file_is_program(name) ? path_resolve(name) : NULL;
    struct words folders = path_folders();
    char *found = NULL;
    for (size_t i = 0; i < folders.count && !found; i++) {
        char *path = string_print("%s/%s", folders.word[i], name);
        if (is_organisers_program(machine, path))
            found = path;
        else
            free(path);
    }
    words_free(&folders);
    return found;
}

/* `folder` is as PATH has it. */
static bool folder_holds(const char *folder, const char *path)
{
    char *place = realpath(folder, NULL);
    char *holder = path_folder(path);
    bool holds = place && holder && strcmp(place, holder) == 0;
    free(place);
    free(holder);
    return holds;
}

static bool is_on_path(const struct machine *machine, const char *path)
{
    struct words folders = path_folders();
    bool found = false;
    for (size_t i = 0; i < folders.count && !found; i++)
        found = folder_holds(folders.word[i], path);
    words_free(&folders);
    return found && is_organisers_program(machine, path);
}

/* ==== What it needs to read =============================================== */

/* A tool in ~/bin does not make ~/lib part of its installation. */
static void install_add_prefix(const struct machine *machine,
                               struct install *install, const char *prefix)
{
    for (size_t i = 0; i < COUNT(VENV_PATTERNS); i++)
        places_add_matches(&install->files, prefix, VENV_PATTERNS[i]);
    if (access_is_hidden(&machine->access, prefix))
        return;
    for (size_t i = 0; i < COUNT(INSTALLED_PATTERNS); i++)
        places_add_matches(&install->files, prefix, INSTALLED_PATTERNS[i]);
}

/* Its own file, and the prefix that has it in `bin`. */
static void install_add_program(const struct machine *machine,
                                struct install *install)
{
    char *file = realpath(install->program, NULL);
    char *folder = file ? path_folder(file) : NULL;
    char *prefix = folder ? path_folder(folder) : NULL;
    places_add(&install->files, install->program);
    if (prefix && strcmp(path_base(folder), "bin") == 0)
        install_add_prefix(machine, install, prefix);
    if (file && strstr(file, CELLAR)) {
        *strstr(file, CELLAR) = '\0';
        install_add_prefix(machine, install, file);
    }
    free(file);
    free(folder);
    free(prefix);
}

/* ==== Asking ============================================================== */

/* Its stdout and then its stderr. If it cannot be started, it is missing. */
static struct bytes install_ask(const struct machine *machine,
                                struct install *install, const char *flags)
{
    struct program question = {
        .purpose = TO_ASK, .timeout = QUESTION_SECONDS, .reads_all = true};
    struct bytes answer = {0};
    words_add(&question.command, install->program);
    words_split(&question.command, flags);
    struct outcome outcome =
        run_once(machine->runner, question, (struct bytes){0});
    if (outcome_may_not_have_run(&outcome)) {
        outcome_first_words(&outcome, install->cause);
        free(install->program);
        install->program = NULL;
    }
    if (outcome_succeeded(&outcome))
        bytes_print(&answer, "%s\n%s", bytes_text(outcome.out),
                    bytes_text(outcome.err));
    outcome_free(&outcome);
    return answer;
}

/* A file such as BusyBox's is the tool only when it is started by that name. */
static bool is_behind_shim(const struct install *install,
                           const struct tool *tool, const char *file)
{
    char *found = realpath(install->found, NULL);
    bool is_other = found && strcmp(found, file) != 0;
    free(found);
    return is_other && tool_for_program(path_base(file)) == tool;
}

static void install_take_program(const struct machine *machine,
                                 struct install *install, const char *path)
{
    if (!is_organisers_program(machine, path))
        return;
    free(install->program);
    install->program = string_copy(path);
}

/*
 * A line of the answer names the program, or a folder with the program in it.
 */
static void install_take_place(const struct machine *machine,
                               struct install *install, const struct tool *tool,
                               const char *path)
{
    if (tool->knows_only_file && !is_behind_shim(install, tool, path))
        return;
    if (!folder_exists(path)) {
        install_take_program(machine, install, path);
        return;
    }
    if (tool->owns_folder)
        places_add(&install->files, path);
    else
        install_add_prefix(machine, install, path);
    if (tool->compiler) {
        char *program = string_print("%s/bin/%s", path, tool->compiler);
        install_take_program(machine, install, program);
        free(program);
    }
}

static void install_ask_where(const struct machine *machine,
                              struct install *install, const struct tool *tool)
{
    struct bytes answer = install_ask(machine, install, tool->where_flags);
    const char *label = tool->where_label ? tool->where_label : "";
    char *rest = answer.data;
    for (char *line = strsep(&rest, "\n"); line; line = strsep(&rest, "\n")) {
        line += strspn(line, " ");
        if (starts_with(line, label) && line[strlen(label)] == '/')
            install_take_place(machine, install, tool, line + strlen(label));
    }
    bytes_free(&answer);
}

/* The first number with a dot in it, as in "GNU bash, version 5.2.15(1)". */
static void install_ask_version(const struct machine *machine,
                                struct install *install,
                                const struct tool *tool)
{
    struct bytes answer = install_ask(machine, install, tool->version_flag);
    const char *label = tool->version_label ? tool->version_label : "";
    for (const char *at = strstr(bytes_text(answer), label); at && *at; at++) {
        size_t digits = strspn(at, "0123456789");
        if (digits == 0 || at[digits] != '.' ||
            !isdigit((unsigned char)at[digits + 1]))
            continue;
        size_t size = strspn(at, "0123456789.");
        while (at[size - 1] == '.')
            size--;
        snprintf(install->version, VERSION_SIZE, "%.*s", (int)size, at);
        break;
    }
    bytes_free(&answer);
}

/* Only the organiser can choose a compiler that is not on PATH. */
static void install_explore(const struct machine *machine,
                            struct install *install, const struct tool *tool)
{
    install->found = program_find(machine, install->name);
    if (!install->found) {
        snprintf(install->cause, CAUSE_SIZE, "%.200s: not found",
                 install->name);
        return;
    }
    install->program = string_copy(install->found);
    bool is_organisers =
        tool->compiler_variable || is_on_path(machine, install->found);
    if (!install->is_listed || !is_organisers)
        return;
    if (tool->where_flags)
        install_ask_where(machine, install, tool);
    if (install->program && tool->version_flag)
        install_ask_version(machine, install, tool);
    if (install->program)
        install_add_program(machine, install);
}

static void install_free(void *known)
{
    struct install *install = known;
    free(install->name);
    free(install->found);
    free(install->program);
    words_free(&install->files);
    free(install);
}

/* `name` may be a path. */
const struct install *install_of(struct machine *machine, const char *name,
                                 const struct tool *tool)
{
    bool is_listed = tool->name != NULL;
    char *question = string_print("where is the %s %s",
                                  is_listed ? "tool" : "command", name);
    struct install *install = machine_recall(machine, question);
    if (!install) {
        install = allocate(1, sizeof *install);
        install->name = string_copy(name);
        install->is_listed = is_listed;
        install_explore(machine, install, tool);
        machine_remember(machine, question, install, install_free);
    }
    free(question);
    return install;
}

/* ==== Using the answers =================================================== */

static bool install_is_behind_shim_in(const struct install *install,
                                      const char *folder)
{
    return install->program && folder_holds(folder, install->found) &&
           !folder_holds(folder, install->program);
}

/*
 * An entry may start a tool by name, where a shim could not run or would choose
 * another version. So add a PATH with the real program's folder before the
 * shim's, if there is any shim. `installs` ends with NULL.
 */
void installs_add_path(struct words *settings, const struct install **installs)
{
    struct words folders = path_folders();
    struct bytes path = {0};
    bool has_shim = false;
    for (size_t i = 0; i < folders.count; i++) {
        for (const struct install **each = installs; *each; each++) {
            if (!install_is_behind_shim_in(*each, folders.word[i]))
                continue;
            const char *program = (*each)->program;
            bytes_print(&path, ":%.*s", (int)(path_base(program) - 1 - program),
                        program);
            has_shim = true;
        }
        bytes_print(&path, ":%s", folders.word[i]);
    }
    if (has_shim)
        words_take(settings, string_print("PATH=%s", path.data + strlen(":")));
    bytes_free(&path);
    words_free(&folders);
}

/* One line, which changes if the tool does. */
void install_add_identity(struct bytes *text, const struct install *install)
{
    char *file = install->program ? realpath(install->program, NULL) : NULL;
    struct stat status;
    bytes_add_word(text, install->name);
    if (file && stat(file, &status) == 0) {
        bytes_add_argument(text, file);
        bytes_print(text, " %" PRIdMAX " %" PRIdMAX, (intmax_t)status.st_size,
                    (intmax_t)status.st_mtime);
    }
    bytes_add_argument(text, install->version);
    bytes_print(text, "\n");
    free(file);
}

/*
 * As in "python3 3.11.7", or "awk (gawk) 5.2.1" if its file has another name.
 */
void install_add_name(struct bytes *text, const struct install *install)
{
    const char *name = path_base(install->name);
    char *file = realpath(install->program, NULL);
    bytes_add_printable(text, name, strlen(name));
    if (file && !starts_with(path_base(file), name)) {
        bytes_print(text, " (");
        bytes_add_printable(text, path_base(file), strlen(path_base(file)));
        bytes_print(text, ")");
    }
    if (*install->version)
        bytes_print(text, " %s", install->version);
    free(file);
}
