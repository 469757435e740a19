/*
 * The entries among the candidates. Any other is either plainly no entry, and
 * is skipped with a note, or else it is missed.
 */
#include "private.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#define NO_LANGUAGE "no known language; see --language"

/* ==== What is no entry ==================================================== */

static bool is_readme_or_licence(const char *path)
{
    static const char *const stems[] = {"README", "LICENSE", "LICENCE"};
    const char *name = path_base(path);
    for (size_t i = 0; i < COUNT(stems); i++)
        if (strcspn(name, ".") == strlen(stems[i]) &&
            strncasecmp(name, stems[i], strlen(stems[i])) == 0)
            return true;
    return false;
}

static bool is_document(const char *path)
{
    static const char *const extensions[] = {"md",  "html", "txt",
                                             "csv", "tsv",  "json"};
    for (size_t i = 0; i < COUNT(extensions); i++)
        if (strcasecmp(path_extension(path), extensions[i]) == 0)
            return true;
    return is_readme_or_licence(path);
}

static bool is_same_file(const struct stat *one, const struct stat *other)
{
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

static bool is_among(const struct stat *file, struct words paths)
{
    struct stat other;
    for (size_t i = 0; i < paths.count; i++)
        if (stat(paths.word[i], &other) == 0 && is_same_file(file, &other))
            return true;
    return false;
}

/* Whether it holds the grids, or takes the output, as in `rank . >table`. */
static bool is_used_by_judge(const struct options *options, const char *path)
{
    struct stat file;
    struct stat stream;
    if (stat(path, &file) != 0)
        return false;
    for (int fd = 0; fd <= STDERR_FILENO; fd++)
        if (fstat(fd, &stream) == 0 && is_same_file(&file, &stream))
            return true;
    return is_among(&file, options->grids) ||
           is_among(&file, options->added_grids);
}

/* A header's #! line makes a file an entry, whatever its name. */
static bool is_plainly_no_entry(const struct options *options,
                                const struct naming *naming,
                                const struct parts *parts)
{
    return !naming_has_language(naming, options) &&
           !parts_have_shebang(parts) &&
           (is_document(naming->path) ||
            is_used_by_judge(options, naming->path));
}

static void skip(const char *path, const struct parts *parts,
                 const char *reason)
{
    warn("%s: skipped: %s", path, reason);
    for (enum part part = HEADER_PART; part < PARTS; part++)
        if (parts->text[part].size > 0)
            warn("%s.%s: skipped: a %s with no entry", path, PART_NAMES[part],
                 PART_NAMES[part]);
}

/* ==== Reading ============================================================= */

/* Return why it cannot be read, or else NULL. One that is absent is empty. */
static const char *part_read(struct bytes *part, const char *path)
{
    /* Enough to pass the limit, even if all of it is CRLFs. */
    size_t limit = (size_t)2 * MAX_SUBMISSION + sizeof UTF8_MARK;
    struct stat status;
    bytes_add(part, "", 0);
    if (lstat(path, &status) != 0 && (errno == ENOENT || errno == ENAMETOOLONG))
        return NULL;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return "not a regular file";
    if (!file_read(path, limit, part))
        return strerror(errno);
    bytes_drop_mark_and_crs(part);
    return NULL;
}

/* If one cannot be read, the candidate is missed. */
bool finder_read_header_and_footer(struct finder *finder,
                                   const struct candidate *candidate,
                                   struct parts *parts)
{
    const char *trouble = NULL;
    for (enum part part = HEADER_PART; part < PARTS && !trouble; part++) {
        char *path = part_path(candidate->path, part);
        trouble = link_refusal(finder->options, path, candidate->folder);
        if (!trouble)
            trouble = part_read(&parts->text[part], path);
        if (trouble)
            entries_miss(&finder->entries, candidate->path,
                         "cannot read %s: %s", path, trouble);
        free(path);
    }
    return !trouble;
}

static bool is_too_large(const struct parts *parts)
{
    struct bytes joined = parts_join(parts);
    size_t size = joined.size;
    bytes_free(&joined);
    return size > MAX_SUBMISSION ||
           parts->text[SOURCE_PART].size > MAX_SUBMISSION;
}

/* ==== Taking ============================================================== */

/* For a source with no way. False if it has no #! line to blame. */
bool finder_miss_interpreter(struct finder *finder, const char *path,
                             const struct parts *parts)
{
    char *interpreter = parts_interpreter(finder->machine, parts);
    if (!interpreter)
        return false;
    entries_miss(&finder->entries, path,
                 "its #! line needs %.40s, which is not installed; see "
                 "--language",
                 interpreter);
    free(interpreter);
    return true;
}

/* A repeat command must name them. */
static void entry_note_linked_parts(struct entry *entry)
{
    for (enum part part = HEADER_PART; part < PARTS; part++) {
        char *path = part_path(entry->path, part);
        if (file_is_link(path))
            words_add(&entry->linked_parts, path);
        free(path);
    }
}

/* The entry takes the ways over. A miss frees them, and gives NULL. */
struct entry *finder_take_entry(struct finder *finder,
                                const struct naming *naming,
                                const struct parts *parts, struct ways *ways,
                                const struct claim *claim)
{
    const char *path = naming->path;
    struct paging paging =
        source_paging(finder->options, naming, ways->way, parts);
    struct sizes sizes;
    if (is_too_large(parts)) {
        entries_miss(&finder->entries, path,
                     "a source may have 16 MiB at most, with any header and "
                     "footer");
    } else if (!sizes_measure(&sizes, parts->text[SOURCE_PART], paging,
                              claim)) {
        entries_miss(&finder->entries, path,
                     "it is not ASCII, and counting its characters needs the "
                     "locale C.UTF-8 or en_US.UTF-8");
    } else {
        struct entry *entry = entries_add(&finder->entries, path, parts, ways);
        entry->sizes = sizes;
        if (claim)
            entry->claim =
                memcpy(allocate(1, sizeof *claim), claim, sizeof *claim);
        entry_note_linked_parts(entry);
        return entry;
    }
    ways_free(ways);
    return NULL;
}

/* ==== Any candidate ======================================================= */

/* A file that is named twice, perhaps through its folder, is one entry. */
bool finder_sees_first(struct finder *finder, const char *name)
{
    char *place = path_resolve(name);
    bool is_new = set_add(&finder->seen, place);
    free(place);
    return is_new;
}

static bool may_be_post(const struct options *options, const char *path)
{
    return markup_of_path(path) != NO_MARKUP && !is_readme_or_licence(path) &&
           !extension_is_overridden(path_extension(path), options) &&
           !is_used_by_judge(options, path);
}

/* A file that is all source, or else a document. `error` is from reading it. */
static void finder_take_source(struct finder *finder, const char *path,
                               struct parts *parts, int error)
{
    struct naming naming = naming_of_extension(path, path_extension(path));
    bool may_post = may_be_post(finder->options, path);
    struct ways ways;
    if (!error && ways_find(&ways, finder->machine, &naming, parts))
        finder_take_entry(finder, &naming, parts, &ways, NULL);
    else if (!(error && may_post) &&
             is_plainly_no_entry(finder->options, &naming, parts))
        skip(path, parts,
             may_post
                 ? "no known language, and no post: it has no block of code"
                 : NO_LANGUAGE);
    else if (error)
        entries_miss(&finder->entries, path, "cannot read it: %s",
                     strerror(error));
    else if (!finder_miss_interpreter(finder, path, parts))
        entries_miss(&finder->entries, path, NO_LANGUAGE);
    naming_free(&naming);
}

static void finder_take(struct finder *finder,
                        const struct candidate *candidate)
{
    const char *path = candidate->path;
    struct parts parts = {0};
    struct bytes *file = &parts.text[SOURCE_PART];
    int error = file_read(path, MAX_SUBMISSION, file) ? 0 : errno;
    bool is_post = !error && may_be_post(finder->options, path) &&
                   finder_take_post(finder, candidate, *file);
    if (!is_post && finder_sees_first(finder, path) &&
        finder_read_header_and_footer(finder, candidate, &parts))
        finder_take_source(finder, path, &parts, error);
    parts_free(&parts);
}

/* ==== The options that name entries ======================================= */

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

/* A post's "python 3" looks like a pattern, but is taken for its name. */
static bool entry_is_matched(const struct entry *entry,
                             const struct override *override)
{
    const struct way *way = entry->ways.way;
    return way->language == override || way->build == override ||
           override_matches_path(override, entry->path);
}

static void check_patterns(struct entries entries, struct overrides list)
{
    for (size_t k = 0; k < list.count; k++) {
        const struct override *override = &list.override[k];
        bool used = !override->is_pattern;
        for (size_t i = 0; i < entries.count && !used; i++)
            used = entry_is_matched(&entries.entry[i], override);
        if (!used)
            warn("the pattern '%s' matches no entry", override->key);
    }
}

struct entries entries_in_paths(struct machine *machine)
{
    const struct options *options = machine->options;
    struct finder finder = {.options = options, .machine = machine};
    finder.entries.spool = runner_make_file(machine->runner);
    struct candidates candidates = walk_paths(machine, &finder.entries);
    for (size_t i = 0; i < candidates.count; i++) {
        signals_obey();
        finder_take(&finder, &candidates.candidate[i]);
    }
    candidates_free(&candidates);
    words_free(&finder.seen);

    if (finder.entries.count + finder.entries.misses == 0)
        die("no entry found");
    for (size_t i = 0; i < options->ways.count; i++)
        check_way_name(finder.entries, options->ways.word[i]);
    check_patterns(finder.entries, options->languages);
    check_patterns(finder.entries, options->builds);
    return finder.entries;
}
