/*
 * A *program* is a command with the files that it needs. Each of its runs has a
 * *cell*: folders to itself, and a cage that keeps it to them. Those take
 * longer to make than a quick entry takes to run, so a program keeps its cells,
 * and empties one after each run. No two programs share a cell.
 */
#include "private.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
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

/* That of its one run, or NULL if there was no room for that. */
const char *program_folder(const struct program *program)
{
    return program->cells ? program->cells->folder : NULL;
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
    if (!allow->all && !is_question)
        environment_point(&environment, allow, "HOME", folder);
    if (!allow->all || program->purpose == TO_BUILD)
        environment_point(&environment, allow, "TMPDIR", folder);
    for (size_t i = 0; i < program->settings.count; i++)
        environment_set(&environment, program->settings.word[i]);
    return environment;
}

static void cell_free(struct cell *cell)
{
    if (cell->cage)
        cage_free(cell->cage);
    fd_close(&cell->input);
    folder_remove(cell->path);
    cell_free_layout(cell);
    words_free(&cell->command);
    words_free(&cell->environment);
    free(cell->path);
    free(cell);
}

/* A run may have filled the disk. Any other failure is the judge's trouble. */
static bool had_room(bool is_written)
{
    if (!is_written && errno != ENOSPC && errno != EDQUOT)
        die_of_errno("write in the temporary folder");
    return is_written;
}

/* NULL if there is no room. */
static struct cell *program_add_cell(struct program *program,
                                     const struct site *site)
{
    char *path = string_print("%s/XXXXXX", site->keeper.folder);
    if (!had_room(mkdtemp(path))) {
        free(path);
        return NULL;
    }
    struct cell *cell = allocate(1, sizeof *cell);
    *cell = (struct cell){.path = path, .input = -1, .next = program->cells};
    cell_lay_out(cell, site, program);
    cell->command = command_in(program, cell->home);
    cell->environment = environment_in(program, site, cell->home);
    if (!had_room(cell_make_folders(cell))) {
        cell_free(cell);
        return NULL;
    }
    program->cells = cell;
    return cell;
}

/* ==== Using a cell ======================================================== */

static bool cell_write_files(const struct cell *cell,
                             const struct program *program, size_t count)
{
    bool is_written = true;
    for (size_t i = 0; i < count && is_written; i++) {
        const struct file *file = &program->file[i];
        char *path = string_print("%s/%s", cell->folder, file->name);
        is_written = file_write(path, file->contents);
        free(path);
    }
    return is_written;
}

static bool cell_copy_cache(const struct cell *cell, const char *cache)
{
    char *path = string_print("%s/%s", cell->folder, path_base(cache));
    bool is_copied = folder_copy(cache, path);
    free(path);
    return is_copied;
}

/*
 * The file has no name, but was made in the cell, so /dev/stdin can be opened.
 */
static bool cell_make_input(struct cell *cell)
{
    char *path = string_print("%s/stdin", cell->folder);
    int fd = open(path, O_RDWR | O_CREAT | O_EXCL, S_IRWXU);
    bool is_made = fd >= 0 && unlink(path) == 0;
    free(path);
    if (is_made)
        cell->input = fd_make_private(fd);
    return is_made;
}

/* The run before may have changed anything about the file. */
static bool cell_write_input(struct cell *cell, struct bytes input)
{
    if (cell->input < 0 && !cell_make_input(cell))
        return false;
    int fd = cell->input;
    return fcntl(fd, F_SETFL, 0) == 0 && flock(fd, LOCK_UN) == 0 &&
           fchmod(fd, S_IRWXU) == 0 && lseek(fd, 0, SEEK_SET) == 0 &&
           fd_write(fd, input) && ftruncate(fd, (off_t)input.size) == 0 &&
           futimens(fd, NULL) == 0 && lseek(fd, 0, SEEK_SET) == 0;
}

/* Make it as a single run would find it, for a server's next grid. */
bool cell_refill(struct cell *cell, const struct program *program,
                 struct bytes input)
{
    return cell_empty(cell) && cell_renew(cell) &&
           cell_write_files(cell, program, program->files - 1) &&
           cell_write_input(cell, input);
}

/* Remove all that its run has left. If that fails, it stays busy for good. */
void cell_release(struct cell *cell)
{
    struct stat input;
    if (fstat(cell->input, &input) != 0 || input.st_size > BUFSIZ)
        fd_close(&cell->input); /* the run has used it to fill the disk */
    cell->is_busy = !cell_empty(cell);
}

/*
 * It is busy, and holds the program's files and the input, and nothing else.
 * NULL if the disk has no room for those.
 */
struct cell *program_take_cell(struct program *program, const struct site *site,
                               struct bytes input)
{
    struct cell *cell = program->cells;
    while (cell && cell->is_busy)
        cell = cell->next;
    if (!cell)
        cell = program_add_cell(program, site);
    if (!cell)
        return NULL;
    cell->is_busy = true;
    bool is_filled =
        cell_renew(cell) && cell_write_files(cell, program, program->files) &&
        (!program->cache || cell_copy_cache(cell, program->cache)) &&
        cell_write_input(cell, input);
    if (!had_room(is_filled)) {
        cell_release(cell);
        return NULL;
    }
    if (!cell->cage && access_is_confined(site->access))
        cell->cage = cage_make(&site->sandbox, &cell->plan);
    if (cell->cage)
        cage_prepare(cell->cage);
    return cell;
}

/* A link that the run made may name its folder as the run found that. */
static char *cell_resolve(const struct cell *cell, const char *name)
{
    char *path = string_print("%s/%s", cell->folder, name);
    char target[PATH_MAX + 1] = "";
    if (readlink(path, target, PATH_MAX) > 0 &&
        path_is_within(target, cell->home)) {
        free(path);
        path = string_print("%s%s", cell->folder, target + strlen(cell->home));
    }
    char *place = realpath(path, NULL);
    free(path);
    return place;
}

/*
 * Read a file that a run has left, as file_read does. The run may have put a
 * FIFO there, or a link to something that only the judge can read.
 */
bool cell_read(const struct cell *cell, const char *name, size_t limit,
               struct bytes *bytes)
{
    char *place = cell_resolve(cell, name);
    bool is_own = place && (path_is_within(place, cell->folder) || !cell->cage);
    bool is_read =
        is_own && file_is_regular(place) && file_read(place, limit, bytes);
    free(place);
    return is_read;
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
