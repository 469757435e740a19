/* Find the entries and measure them, all before any of them runs. */
#include "judge.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_SUBMISSION = 16 << 20, MAX_FIRST_LINE = 4096 };

static void entry_free(struct entry *entry)
{
    free(entry->path);
    free(entry->place);
    ways_free(&entry->ways);
    bytes_free(&entry->source);
    bytes_free(&entry->source_to_run);
    bytes_free(&entry->saved);
    bytes_free(&entry->failure);
}

static void entries_add(struct entries *entries, const char *path,
                        const struct ways *ways, size_t limit)
{
    entries->entry =
        resize(entries->entry, entries->count + 1, sizeof *entries->entry);
    struct entry *entry = &entries->entry[entries->count++];
    *entry = (struct entry){
        .path = string_copy(path), .place = path_resolve(path), .ways = *ways};
    if (!file_read(path, limit, &entry->source))
        die("%s: cannot read the source file: %s", path, strerror(errno));
    if (entry->source.size > limit)
        die("%s: a source may have 16 MiB at most", path);
    if (!entry_measure(entry)) {
        warn("%s: not judged: it is not ASCII, and counting its characters "
             "needs the locale C.UTF-8 or en_US.UTF-8",
             path);
        entries->incomplete = true;
        entry_free(entry);
        entries->count--;
    }
}

/* ==== In the command mode ================================================= */

struct entries entries_with_commands(const struct options *options)
{
    struct entries entries = {0};
    for (char **pair = options->operand; *pair; pair += 2) {
        struct ways ways = {.count = 1};
        if (!file_is_regular(pair[0]))
            die("%s: no such source file", pair[0]);
        bytes_print(&ways.way[0].command, "%s", pair[1]);
        entries_add(&entries, pair[0], &ways, SIZE_MAX);
    }
    return entries;
}

/* ==== In files and folders ================================================ */

struct finder {
    const struct options *options;
    struct entries entries;
    char *save; /* the --save folder as resolved, if it exists yet */
};

/* The folders on the way down to a file, from the innermost. */
struct trail {
    const char *place; /* as resolved */
    const struct trail *outer;
};

/* A file that is named twice, perhaps through its folder, is one entry. */
static bool entries_hold(const struct entries *entries, const char *path)
{
    char *place = path_resolve(path);
    bool held = false;
    for (size_t i = 0; i < entries->count && !held; i++)
        held = strcmp(entries->entry[i].place, place) == 0;
    free(place);
    return held;
}

/* The table would be silently short without it, so the run ends in trouble. */
static void finder_miss(struct finder *finder, const char *path, int error)
{
    warn("%s: not judged: cannot read it: %s", path, strerror(error));
    finder->entries.incomplete = true;
}

static void finder_take_file(struct finder *finder, const char *path)
{
    struct bytes start = {0};
    struct ways ways;
    if (entries_hold(&finder->entries, path))
        return;
    if (!file_read(path, MAX_FIRST_LINE, &start)) {
        int error = errno;
        if (path_has_language(finder->options, path))
            finder_miss(finder, path, error);
        else
            warn("%s: skipped: cannot read it: %s", path, strerror(error));
    } else if (ways_find(&ways, finder->options, path, start.data)) {
        entries_add(&finder->entries, path, &ways, MAX_SUBMISSION);
    }
    bytes_free(&start);
}

/* A link to a folder on the trail, or to one above, leads back to the link. */
static bool leads_back(const char *place, const struct trail *trail)
{
    size_t size = strcmp(place, "/") == 0 ? 0 : strlen(place);
    for (; trail; trail = trail->outer)
        if (strncmp(trail->place, place, size) == 0 &&
            (trail->place[size] == '/' || trail->place[size] == '\0'))
            return true;
    return false;
}

/* Of some other --save. Its `source` would be an entry, if it has a #! line. */
static bool is_saved_result(const char *folder)
{
    static const char *const names[] = {"record", "report.txt", "source"};
    bool has_all = true;
    for (size_t i = 0; i < COUNT(names) && has_all; i++) {
        struct bytes path = {0};
        bytes_print(&path, "%s/%s", folder, names[i]);
        has_all = file_is_regular(path.data);
        bytes_free(&path);
    }
    return has_all;
}

static void finder_take_folder(struct finder *finder, const char *path,
                               const struct trail *trail);

static void finder_take_subfolder(struct finder *finder, const char *path,
                                  const struct trail *outer)
{
    char *place = realpath(path, NULL);
    if (!place)
        finder_miss(finder, path, errno);
    else if (finder->save && strcmp(place, finder->save) == 0)
        warn("%s: skipped: the --save folder", path);
    else if (!finder->options->recursive)
        warn("%s: skipped: a folder; see --recursive", path);
    else if (leads_back(place, outer))
        warn("%s: skipped: a link back to a folder above it", path);
    else if (!is_saved_result(path))
        finder_take_folder(finder, path, &(struct trail){place, outer});
    free(place);
}

/* Something that a folder holds. Hidden folders, such as .git, get no note. */
static void finder_take_item(struct finder *finder, const char *path,
                             const struct trail *trail)
{
    struct stat status;
    bool found = stat(path, &status) == 0;
    if (*path_base(path) == '.') {
        if (found && S_ISREG(status.st_mode))
            warn("%s: skipped: a hidden file", path);
    } else if (found && S_ISDIR(status.st_mode)) {
        finder_take_subfolder(finder, path, trail);
    } else if (found && S_ISREG(status.st_mode)) {
        finder_take_file(finder, path);
    } else if (!found && errno == EACCES &&
               path_has_language(finder->options, path)) {
        finder_miss(finder, path, EACCES);
    } else {
        warn("%s: skipped: not a regular file", path);
    }
}

static void finder_take_folder(struct finder *finder, const char *path,
                               const struct trail *trail)
{
    struct dirent **items;
    int count = scandir(path, &items, NULL, alphasort);
    if (count < 0) {
        finder_miss(finder, path, errno);
        return;
    }
    for (int i = 0; i < count; i++) {
        struct bytes item = {0};
        bytes_print(&item, "%s%s%s", path, *path_base(path) ? "/" : "",
                    items[i]->d_name);
        signals_obey();
        finder_take_item(finder, item.data, trail);
        bytes_free(&item);
        free(items[i]);
    }
    free(items);
}

static void finder_take_operand(struct finder *finder, const char *path)
{
    char *place = realpath(path, NULL);
    if (!place)
        die("%s: %s", path, strerror(errno));
    if (file_is_regular(path))
        finder_take_file(finder, path);
    else if (folder_exists(path))
        finder_take_folder(finder, path, &(struct trail){place, NULL});
    else
        die("%s: neither a regular file nor a folder", path);
    free(place);
}

/* A slip in a name would change verdicts without a word. */
static void check_way_name(struct entries entries, const char *name)
{
    bool known = languages_have_way(name);
    for (size_t i = 0; i < entries.count && !known; i++)
        known = ways_hold(&entries.entry[i].ways, name);
    if (!known)
        die("--way takes a name from the column 'language', such as 'Python "
            "function', not '%s'",
            name);
}

static void check_patterns(struct entries entries, struct overrides list)
{
    for (size_t k = 0; k < list.count; k++) {
        const struct override *override = &list.override[k];
        bool used = !override->is_pattern;
        for (size_t i = 0; i < entries.count && !used; i++)
            used = override_matches_path(override, entries.entry[i].path);
        if (!used)
            warn("the pattern '%s' matches no entry", override->key);
    }
}

struct entries entries_in_paths(const struct options *options)
{
    struct finder finder = {.options = options};
    if (options->save)
        finder.save = realpath(options->save, NULL);
    for (char **path = options->operand; *path; path++)
        finder_take_operand(&finder, *path);
    free(finder.save);
    for (size_t i = 0; i < finder.entries.count; i++) {
        struct entry *entry = &finder.entries.entry[i];
        entry->source_to_run = shebang_clean_copy(entry->source);
    }

    if (finder.entries.count == 0)
        die("no entry found");
    for (char **name = options->way; *name; name++)
        check_way_name(finder.entries, *name);
    check_patterns(finder.entries, options->languages);
    check_patterns(finder.entries, options->builds);
    return finder.entries;
}

/* ==== Once they are judged ================================================ */

const struct result *entry_result(const struct entry *entry)
{
    return &entry->decisive->result;
}

/* Whether it was tried in this way, besides the decisive one. */
bool entry_also_tried(const struct entry *entry, const struct way *way)
{
    return way->tried && way != entry->decisive;
}

/* For when its failure has been put into words, and saved. */
void entry_drop_output(struct entry *entry)
{
    for (size_t k = 0; k < entry->ways.count; k++)
        outcome_free(&entry->ways.way[k].result.failure.outcome);
}

void entries_free(struct entries *entries)
{
    for (size_t i = 0; i < entries->count; i++)
        entry_free(&entries->entry[i]);
    free(entries->entry);
}
