/*
 * All that could change a verdict, besides the source and its parts. A record
 * keeps only a hash of it, since a variable may be secret. The hash is made as
 * the record's own version made it, so an older record holds as it did.
 */
#include "private.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* A shell keeps these for itself, and they change from one call to the next. */
#define SHELLS_OWN_VARIABLES "^(_|OLDPWD|PWD|SHLVL)="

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

static uint64_t hash_add_grids(uint64_t hash, const struct tests *tests)
{
    for (size_t i = 0; i < tests->count; i++) {
        const struct grid *grid = &tests->test[i].grid;
        hash = hash_add(hash, grid->cell, sizeof grid->cell);
    }
    return hash;
}

/* ==== What every run is given ============================================= */

static void add_size_and_time(struct bytes *text, const char *path)
{
    struct stat status;
    bytes_add_word(text, path);
    if (stat(path, &status) == 0)
        bytes_print(text, " %" PRIdMAX " %" PRIdMAX ".%09ld",
                    (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec,
                    (long)status.st_mtim.tv_nsec);
    bytes_print(text, "\n");
}

/* Their order does not matter. */
static void add_variables(struct bytes *text, struct words environment)
{
    struct words sorted = {0};
    for (size_t i = 0; i < environment.count; i++)
        if (!text_matches(environment.word[i], SHELLS_OWN_VARIABLES))
            set_add(&sorted, environment.word[i]);
    for (size_t i = 0; i < sorted.count; i++)
        bytes_add(text, sorted.word[i], strlen(sorted.word[i]) + 1);
    words_free(&sorted);
}

static void add_lacks(struct bytes *text, const struct runner *runner)
{
    const struct lack *lack[MAX_LACKS];
    size_t lacks = runner_lacks(runner, lack);
    for (size_t i = 0; i < lacks; i++)
        bytes_print(text, "%s\n", lack[i]->excuse);
}

/* A folder's time changes when a program is put in it, or taken out. */
uint64_t surroundings_hash(const struct judging *judging)
{
    const struct machine *machine = judging->machine;
    struct words paths = path_folders();
    struct bytes text = {0};
    add_variables(&text, machine->environment);
    runner_add_limits(&text, machine->runner);
    add_lacks(&text, machine->runner);
    words_join(&paths, judging->options->allow.read);
    for (size_t i = 0; i < paths.count; i++)
        add_size_and_time(&text, paths.word[i]);

    uint64_t hash = hash_add(EMPTY_HASH, text.data, text.size);
    words_free(&paths);
    bytes_free(&text);
    return hash_add_grids(hash, &judging->tests);
}

/* ==== What one entry's runs are given ===================================== */

static void add_named_files(struct bytes *text, const struct way *way)
{
    struct words paths = {0};
    way_add_named_paths(&paths, way);
    for (size_t i = 0; i < paths.count; i++)
        if (file_is_regular(paths.word[i]))
            add_size_and_time(text, paths.word[i]);
    words_free(&paths);
}

/*
 * A pass rests on its own way. A failure rests on every way that this machine
 * has, so it ends when a missing interpreter is installed.
 */
static bool result_rests_on(struct machine *machine, const struct entry *entry,
                            const struct way *way)
{
    if (entry_result(entry)->failure.verdict == OK)
        return way == entry->decisive->way;
    return !way_is_left_out(machine, entry, way);
}

/* These change no verdict, but the saved report speaks of them. */
static void add_sizes(struct bytes *text, const struct entry *entry)
{
    if (entry->sizes.has_code_page)
        bytes_print(text, "code page\n");
    if (entry->is_post)
        bytes_print(text, "claim %.15g %d\n", entry->claim.size,
                    (int)entry->claim.unit);
}

uint64_t rules_hash(const struct save *save, const struct judging *judging,
                    const struct entry *entry, uint64_t version)
{
    const struct options *options = judging->options;
    struct bytes rules = {0};
    bytes_print(&rules, "%.15g %" PRIu64 " %d\n", options->timeout,
                options->megabytes, options->strict);
    if (version >= CONFINED_VERSION)
        allowances_add_options(&rules, &options->allow);
    if (version >= SURROUNDINGS_VERSION)
        add_sizes(&rules, entry);
    for (size_t k = 0; k < entry->ways.count; k++) {
        const struct way *way = &entry->ways.way[k];
        if (!result_rests_on(judging->machine, entry, way))
            continue;
        if (version >= CONFINED_VERSION)
            way_add_rules(&rules, judging->machine, way);
        else
            migration_add_commands(&rules, way);
        if (version >= SURROUNDINGS_VERSION)
            add_named_files(&rules, way);
    }

    uint64_t hash;
    if (version >= SURROUNDINGS_VERSION)
        hash = hash_add(save->surroundings, rules.data, rules.size);
    else
        hash = hash_add_grids(hash_add(EMPTY_HASH, rules.data, rules.size),
                              &judging->tests);
    bytes_free(&rules);
    return hash;
}
