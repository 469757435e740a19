/*
 * A *program* is a command with the files that it needs. Each of its runs has a
 * *cell*: a folder to itself, with the sandbox's rules for that folder. Those
 * take longer to make than a quick entry takes to run, so a program keeps its
 * cells, and empties one for each run. No two programs share a cell.
 */
#include "private.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void program_add_file(struct program *program, const char *name,
                      struct bytes contents)
{
    program->file[program->files++] = (struct file){name, contents};
}

/* It has no cells yet. */
struct program program_copy(const struct program *program)
{
    struct program copy = *program;
    copy.command = copy.settings = copy.installed = (struct words){0};
    copy.cells = NULL;
    words_join(&copy.command, program->command);
    words_join(&copy.settings, program->settings);
    words_join(&copy.installed, program->installed);
    return copy;
}

/* That of its latest run. */
const char *program_folder(const struct program *program)
{
    return program->cells->folder;
}

/* ==== Making a cell ======================================================= */

/* Whether a word is ./NAME, for a file that the run is given or is to build. */
static bool names_own_file(const struct program *program, const char *word)
{
    if (!starts_with(word, "./"))
        return false;
    for (size_t i = 0; i < program->files; i++)
        if (strcmp(word + strlen("./"), program->file[i].name) == 0)
            return true;
    return strcmp(word, "./" BUILT_FILE) == 0;
}

/* Those get their whole paths, which still hold if the entry changes folder. */
static struct words command_in(const struct program *program,
                               const char *folder)
{
    struct words command = {0};
    for (size_t i = 0; i < program->command.count; i++) {
        const char *word = program->command.word[i];
        if (names_own_file(program, word))
            words_take(&command, string_print("%s%s", folder, word + 1));
        else
            words_add(&command, word);
    }
    return command;
}

/* A compiler that is killed leaves its temporary files, even if unconfined. */
static struct words environment_in(const struct program *program,
                                   const struct site *site, const char *folder)
{
    const struct allowances *allow = site->access->allow;
    bool is_question = program->purpose == TO_ASK;
    struct words environment =
        is_question ? environment_whole() : environment_visible(allow);
    if (!is_question)
        environment_point(&environment, allow, "PWD", folder);
    if (site->sandbox && !is_question)
        environment_point(&environment, allow, "HOME", folder);
    if (site->sandbox || program->purpose == TO_BUILD)
        environment_point(&environment, allow, "TMPDIR", folder);
    for (size_t i = 0; i < program->settings.count; i++)
        environment_set(&environment, program->settings.word[i]);
    return environment;
}

static int rules_in(const struct program *program, const struct site *site,
                    const char *folder)
{
    if (!site->sandbox)
        return -1;
    int rules = sandbox_rules_make(site->sandbox);
    access_grant(site->access, site->sandbox, rules, program->installed);
    sandbox_rules_grant(site->sandbox, rules, folder, MAY_WRITE);
    if (program->reads_all)
        sandbox_rules_grant(site->sandbox, rules, "/", MAY_READ);
    return rules;
}

static struct cell *program_add_cell(struct program *program,
                                     const struct site *site)
{
    struct cell *cell = allocate(1, sizeof *cell);
    char *folder = string_print("%s/XXXXXX", site->keeper.folder);
    need(mkdtemp(folder), "make a scratch folder");
    *cell = (struct cell){.folder = folder,
                          .command = command_in(program, folder),
                          .environment = environment_in(program, site, folder),
                          .rules = rules_in(program, site, folder),
                          .next = program->cells};
    program->cells = cell;
    return cell;
}

/* ==== Using a cell ======================================================== */

/* Return it open. A full disk is the judge's trouble, and no entry's fault. */
static int file_create(const char *path, struct bytes contents)
{
    int fd = open(path, O_RDWR | O_CREAT | O_EXCL, S_IRWXU);
    if (fd < 0 || !fd_write(fd, contents))
        die("cannot write %s: %s", path, strerror(errno));
    return fd;
}

/* A cell that cannot be emptied stays busy for good. */
static struct cell *program_find_empty_cell(struct program *program,
                                            const struct site *site)
{
    for (struct cell *cell = program->cells; cell; cell = cell->next) {
        if (cell->is_busy)
            continue;
        if (folder_empty(cell->folder))
            return cell;
        cell->is_busy = true;
    }
    return program_add_cell(program, site);
}

/* It is busy, and holds the program's files and nothing else. */
struct cell *program_take_cell(struct program *program, const struct site *site)
{
    struct cell *cell = program_find_empty_cell(program, site);
    cell->is_busy = true;
    for (size_t i = 0; i < program->files; i++) {
        const struct file *file = &program->file[i];
        char *path = string_print("%s/%s", cell->folder, file->name);
        need(close(file_create(path, file->contents)) == 0,
             "write in a scratch folder");
        free(path);
    }
    return cell;
}

/*
 * The file has no name, but was made in the cell, so /dev/stdin can be opened.
 */
int cell_open_input(const struct cell *cell, struct bytes input)
{
    char *path = string_print("%s/stdin", cell->folder);
    int fd = file_create(path, input);
    need(unlink(path) == 0 && lseek(fd, 0, SEEK_SET) == 0, "prepare a grid");
    free(path);
    return fd_make_private(fd);
}

/*
 * Read a file that a run has left, as file_read does. The run may have put a
 * FIFO there, or a link to something that only the judge can read.
 */
bool cell_read(const struct cell *cell, const char *name, size_t limit,
               struct bytes *bytes)
{
    char *path = string_print("%s/%s", cell->folder, name);
    char *place = realpath(path, NULL);
    bool is_own =
        place && (path_is_within(place, cell->folder) || cell->rules < 0);
    bool is_read =
        is_own && file_is_regular(place) && file_read(place, limit, bytes);
    free(path);
    free(place);
    return is_read;
}

static void cell_free(struct cell *cell)
{
    folder_remove(cell->folder);
    if (cell->rules >= 0)
        close(cell->rules);
    words_free(&cell->command);
    words_free(&cell->environment);
    free(cell->folder);
    free(cell);
}

void program_free(struct program *program)
{
    while (program->cells) {
        struct cell *cell = program->cells;
        program->cells = cell->next;
        cell_free(cell);
    }
    words_free(&program->command);
    words_free(&program->settings);
    words_free(&program->installed);
}
