/*
 * The *grounds* of a result: all that it rests on, besides the entry itself and
 * the release. A record keeps only a hash of each, since a variable may be
 * secret.
 */
#include "private.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

/*
 * PATH counts only by the tools that it leads to. A shell keeps the others for
 * itself, and they change from one call to the next.
 */
#define IGNORED_VARIABLES "^(PATH|_|OLDPWD|PWD|SHLVL)="

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

/* Fowler, Noll and Vo's FNV-1a. */
uint64_t hash_add(uint64_t hash, const char *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ (unsigned char)data[i]) * UINT64_C(0x100000001B3);
    return hash;
}

uint64_t grids_hash(const struct tests *tests)
{
    uint64_t hash = EMPTY_HASH;
    for (size_t i = 0; i < tests->count; i++) {
        const struct grid *grid = &tests->test[i].grid;
        hash = hash_add(hash, grid->cell, sizeof grid->cell);
    }
    return hash;
}

/*
 * A claim and a code page change no verdict, but the saved report speaks of
 * them.
 */
static void add_options(struct bytes *text, const struct options *options,
                        const struct entry *entry)
{
    bytes_print(text, "%.15g %" PRIu64 " %d %d %d", options->timeout,
                options->megabytes, options->strict, entry->ways.are_chosen,
                entry->sizes.has_code_page);
    allowances_add_options(text, &options->allow);
    for (size_t k = 0; k < entry->ways.count; k++)
        bytes_add_argument(text, entry->ways.way[k].name.data);
    for (size_t i = 0; entry->claim && i < entry->claim->sizes; i++)
        bytes_print(text, " %.15g %d", entry->claim->size[i].number,
                    (int)entry->claim->size[i].unit);
}

/* The variables that a run sees, in any order, and the limit on its stack. */
static void add_surroundings(struct bytes *text, struct words environment)
{
    struct words sorted = {0};
    struct rlimit stack = {0};
    for (size_t i = 0; i < environment.count; i++)
        if (!text_matches(environment.word[i], IGNORED_VARIABLES))
            set_add(&sorted, environment.word[i]);
    for (size_t i = 0; i < sorted.count; i++)
        bytes_add(text, sorted.word[i], strlen(sorted.word[i]) + 1);
    words_free(&sorted);
    getrlimit(RLIMIT_STACK, &stack);
    bytes_print(text, "%" PRIuMAX, (uintmax_t)stack.rlim_cur);
}

static void add_size_and_time(struct bytes *text, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    bytes_add_word(text, path);
    bytes_print(text, " %" PRIdMAX " %" PRIdMAX ".%09ld\n",
                (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec,
                (long)status.st_mtim.tv_nsec);
}

/*
 * A pass rests on its own way. A failure rests on every way that this machine
 * has, so it ends when a missing interpreter is installed.
 */
static bool verdict_rests_on(struct machine *machine, const struct entry *entry,
                             const struct way *way)
{
    if (entry->decisive->failure.verdict == OK)
        return way == entry->decisive->way;
    return !way_is_left_out(machine, entry, way);
}

/* The commands, their tools, and the files that they or --allow-read name. */
static void add_tools(struct bytes *text, struct machine *machine,
                      const struct entry *entry)
{
    struct words paths = {0};
    words_join(&paths, machine->options->allow.read);
    for (size_t k = 0; k < entry->ways.count; k++) {
        const struct way *way = &entry->ways.way[k];
        if (verdict_rests_on(machine, entry, way)) {
            way_add_rules(text, machine, way);
            way_add_named_paths(&paths, way);
        }
    }
    for (size_t i = 0; i < paths.count; i++)
        add_size_and_time(text, paths.word[i]);
    words_free(&paths);
}

/* The entry must have its verdict. */
struct grounds grounds_find(const struct save *save,
                            const struct judging *judging,
                            const struct entry *entry)
{
    struct bytes text[GROUNDS] = {0};
    struct grounds grounds = {.hash[GRIDS_GROUND] = save->grids};
    add_options(&text[OPTIONS_GROUND], judging->options, entry);
    add_surroundings(&text[SURROUNDINGS_GROUND], judging->machine->environment);
    add_tools(&text[TOOLS_GROUND], judging->machine, entry);
    for (enum ground ground = OPTIONS_GROUND; ground < GROUNDS; ground++) {
        grounds.hash[ground] =
            hash_add(EMPTY_HASH, text[ground].data, text[ground].size);
        bytes_free(&text[ground]);
    }
    return grounds;
}
