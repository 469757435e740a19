/*
 * The files in the PATHs. Each is a *candidate*, which may turn out to be an
 * entry. All are hidden from the entries before any is read.
 */
#include "private.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct walk {
    const struct options *options;
    struct access *access;
    struct entries *entries; /* for what is missed */
    struct candidates candidates;
    char *save;         /* the --save folder as resolved, if it exists yet */
    const char *folder; /* the PATH that is being walked, resolved; or NULL */
};

/* ==== Links =============================================================== */

static bool is_operand(const struct options *options, const char *path)
{
    char *place = path_resolve(path);
    bool found = false;
    for (size_t i = 0; i < options->operands.count && !found; i++) {
        char *operand = path_resolve(options->operands.word[i]);
        found = strcmp(operand, place) == 0;
        free(operand);
    }
    free(place);
    return found;
}

/*
 * What is hidden or saved in the folder is the organiser's, and is not judged.
 */
static bool is_being_judged(const struct options *options, const char *place,
                            const char *folder)
{
    if (!folder || !path_is_within(place, folder))
        return false;
    char *save = options->save ? realpath(options->save, NULL) : NULL;
    bool is_saved =
        save && path_is_within(place, save) && !path_is_within(folder, save);
    free(save);
    return !is_saved && !strstr(place + strlen(folder), "/.");
}

/*
 * Entries come from strangers, so a link among them could copy any private file
 * into a report. Return why this path must not be followed, or else NULL.
 * `folder` is the PATH that it was found in, if any.
 */
const char *link_refusal(const struct options *options, const char *path,
                         const char *folder)
{
    if (!file_is_link(path))
        return NULL;
    char *place = realpath(path, NULL);
    if (!place)
        return "a link that leads nowhere";
    bool is_followed =
        is_being_judged(options, place, folder) || is_operand(options, path);
    free(place);
    return is_followed ? NULL
                       : "a link that leads away from the entries; to follow "
                         "it, name it as a PATH";
}

/* ==== Answers ============================================================= */

/* To be freed. */
char *answer_name(const char *path, size_t number)
{
    return number == 1 ? string_copy(path)
                       : string_print("%s#%zu", path, number);
}

/* For a name such as a.md#2, its post, to be freed. NULL for any other. */
static char *post_with_answer(const char *name, size_t *number)
{
    const char *mark = strrchr(name, '#');
    if (!mark || !text_matches(mark, "^#[1-9][0-9]{0,8}$") ||
        file_is_regular(name))
        return NULL;
    char *post = string_print("%.*s", (int)(mark - name), name);
    *number = strtoul(mark + 1, NULL, 10);
    if (markup_of_path(post) != NO_MARKUP && file_is_regular(post))
        return post;
    free(post);
    return NULL;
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
    char *post = source ? post_with_answer(source, &(size_t){0}) : NULL;
    bool found =
        post || (source && file_is_regular(source) && !is_part(source));
    free(post);
    free(source);
    return found;
}

/* `answer` is the 2 of a.md#2, or else 0. */
static void walk_take_file(struct walk *walk, const char *path, size_t answer)
{
    struct candidates *list = &walk->candidates;
    for (enum part part = SOURCE_PART; part < PARTS; part++) {
        char *file = part_path(path, part);
        if (!link_refusal(walk->options, file, walk->folder))
            access_hide(walk->access, file);
        free(file);
    }
    if (is_part(path)) {
        warn("%s: skipped: a %s with no entry", path, path_extension(path));
        return;
    }
    list->candidate =
        resize(list->candidate, list->count + 1, sizeof *list->candidate);
    list->candidate[list->count++] = (struct candidate){
        .path = string_copy(path), .folder = walk->folder, .answer = answer};
}

/* ==== Folders ============================================================= */

/* Of some other --save. Its `source` would be an entry, if it has a #! line. */
static bool is_saved_result(const char *folder)
{
    static const char *const names[] = {"record", "report.txt", "source"};
    bool has_all = true;
    for (size_t i = 0; i < COUNT(names) && has_all; i++) {
        char *path = string_print("%s/%s", folder, names[i]);
        has_all = file_is_regular(path);
        free(path);
    }
    return has_all;
}

static void walk_folder(struct walk *walk, const char *path);

/* A link that is not refused leads to a folder that has a walk of its own. */
static void walk_subfolder(struct walk *walk, const char *path)
{
    char *place = realpath(path, NULL);
    if (!place)
        entries_miss(walk->entries, path, "cannot read it: %s",
                     strerror(errno));
    else if (walk->save && strcmp(place, walk->save) == 0)
        warn("%s: skipped: the --save folder", path);
    else if (!walk->options->recursive)
        warn("%s: skipped: a folder; see --recursive", path);
    else if (file_is_link(path))
        warn("%s: skipped: a link to a folder that is judged anyway", path);
    else if (!is_saved_result(path))
        walk_folder(walk, path);
    free(place);
}

/* Something that a folder holds. Hidden folders, such as .git, get no note. */
static void walk_item(struct walk *walk, const char *path)
{
    const char *refusal = link_refusal(walk->options, path, walk->folder);
    struct stat status;
    if (is_part_with_source(path))
        return;
    if (*path_base(path) == '.') {
        if (file_is_regular(path))
            warn("%s: skipped: a hidden file", path);
    } else if (refusal) {
        entries_miss(walk->entries, path, "it is %s", refusal);
    } else if (stat(path, &status) != 0 || S_ISREG(status.st_mode)) {
        walk_take_file(walk, path, 0);
    } else if (S_ISDIR(status.st_mode)) {
        walk_subfolder(walk, path);
    } else {
        entries_miss(walk->entries, path, "it is not a regular file");
    }
}

static void walk_folder(struct walk *walk, const char *path)
{
    struct words names = {0};
    if (!folder_list(path, &names))
        entries_miss(walk->entries, path, "cannot read it: %s",
                     strerror(errno));
    for (size_t i = 0; i < names.count; i++) {
        char *item = string_print("%s%s%s", path, *path_base(path) ? "/" : "",
                                  names.word[i]);
        signals_obey();
        walk_item(walk, item);
        free(item);
    }
    words_free(&names);
}

/* ==== The command line ==================================================== */

/* Other entries are likely to lie beside it. */
static void walk_file_operand(struct walk *walk, const char *path,
                              size_t answer)
{
    char *folder = path_folder(path);
    access_hide(walk->access, folder);
    free(folder);
    walk->folder = NULL;
    walk_take_file(walk, path, answer);
}

static void walk_folder_operand(struct walk *walk, const char *path,
                                const char *place)
{
    struct words *folders = &walk->candidates.folders;
    if (walk->options->command == TRY_COMMAND)
        die("%s: try takes the file of one entry; for a folder, use rank",
            path);
    access_hide(walk->access, place);
    words_add(folders, place);
    walk->folder = folders->word[folders->count - 1];
    walk_folder(walk, path);
}

static void walk_operand(struct walk *walk, const char *path)
{
    struct stat status;
    if (is_part_with_source(path) && lstat(path, &status) == 0)
        return;
    size_t number = 0;
    char *post = post_with_answer(path, &number);
    if (post) {
        walk_file_operand(walk, post, number);
        free(post);
        return;
    }
    char *place = realpath(path, NULL);
    if (!place)
        die("%s: %s", path, strerror(errno));
    if (file_is_regular(path))
        walk_file_operand(walk, path, 0);
    else if (folder_exists(path))
        walk_folder_operand(walk, path, place);
    else
        die("%s: neither a regular file nor a folder", path);
    free(place);
}

struct candidates walk_paths(struct machine *machine, struct entries *entries)
{
    const struct options *options = machine->options;
    struct walk walk = {
        .options = options, .access = &machine->access, .entries = entries};
    if (options->save)
        walk.save = realpath(options->save, NULL);
    access_hide(walk.access, walk.save);
    for (size_t i = 0; i < options->operands.count; i++)
        walk_operand(&walk, options->operands.word[i]);
    free(walk.save);
    return walk.candidates;
}

void candidates_free(struct candidates *candidates)
{
    for (size_t i = 0; i < candidates->count; i++)
        free(candidates->candidate[i].path);
    free(candidates->candidate);
    words_free(&candidates->folders);
}
