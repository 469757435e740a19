/* Find the entries in the files and folders that `rank` is given. */
#include "judge.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { SOURCE_START = 4096 }; /* enough to tell a source's language */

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

/* ==== Files =============================================================== */

static bool is_part(const char *path)
{
    char *source = part_source_path(path);
    bool found = source != NULL;
    free(source);
    return found;
}

/* A header or a footer that will be seen to when its source is. */
static bool is_part_with_source(const char *path)
{
    char *source = part_source_path(path);
    bool found = source && file_is_regular(source) && !is_part(source);
    free(source);
    return found;
}

/* No way was found. That is trouble if the file was clearly meant to run. */
static void finder_pass_over(struct finder *finder, const char *path,
                             const struct shebang *shebang,
                             const struct parts *parts)
{
    const char *name =
        shebang->interpreter ? path_base(shebang->interpreter) : NULL;
    if (name && (path_has_language(finder->options, path) ||
                 parts_have_shebang(parts))) {
        warn("%s: not judged: its #! line needs %.40s, which is not installed; "
             "see --language",
             path, name);
        finder->entries.incomplete = true;
        return;
    }
    if (name)
        warn("%s: skipped: no known language for #!%.40s, which is not "
             "installed; see --language",
             path, name);
    else
        warn("%s: skipped: no known language; see --language", path);
    for (enum part part = HEADER; part < PARTS; part++)
        if (parts->text[part].size > 0)
            warn("%s.%s: skipped: a %s with no entry", path, PART_NAMES[part],
                 PART_NAMES[part]);
}

/* `start` is the start of the file. */
static void finder_take_source(struct finder *finder, const char *path,
                               const char *start)
{
    struct parts parts;
    struct shebang shebang;
    struct ways ways;
    if (!parts_read(&parts, path)) {
        finder->entries.incomplete = true;
        parts_free(&parts);
        return;
    }
    shebang_read(&shebang,
                 parts_have_shebang(&parts) ? parts.text[HEADER].data : start);
    if (ways_find(&ways, finder->options, path, &shebang)) {
        entries_add_source(&finder->entries, path, &ways, &parts);
    } else {
        finder_pass_over(finder, path, &shebang, &parts);
        parts_free(&parts);
    }
    shebang_free(&shebang);
}

/* A header's #! line makes a file an entry, whatever its name. */
static void finder_take_unreadable(struct finder *finder, const char *path,
                                   int error)
{
    struct parts parts;
    bool is_entry = !parts_read(&parts, path) || parts_have_shebang(&parts) ||
                    path_has_language(finder->options, path);
    if (is_entry)
        finder_miss(finder, path, error);
    else
        warn("%s: skipped: cannot read it: %s", path, strerror(error));
    parts_free(&parts);
}

static void finder_take_file(struct finder *finder, const char *path)
{
    struct bytes start = {0};
    if (entries_hold(&finder->entries, path))
        return;
    if (is_part(path))
        warn("%s: skipped: a %s with no entry", path, path_extension(path));
    else if (file_read(path, SOURCE_START, &start))
        finder_take_source(finder, path, start.data);
    else
        finder_take_unreadable(finder, path, errno);
    bytes_free(&start);
}

/* ==== Folders ============================================================= */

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
    if (is_part_with_source(path))
        return;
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

/* ==== The command line ==================================================== */

static void finder_take_operand(struct finder *finder, const char *path)
{
    struct stat status;
    if (is_part_with_source(path) && lstat(path, &status) == 0)
        return;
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

    if (finder.entries.count == 0)
        die("no entry found");
    for (char **name = options->way; *name; name++)
        check_way_name(finder.entries, *name);
    check_patterns(finder.entries, options->languages);
    check_patterns(finder.entries, options->builds);
    return finder.entries;
}
