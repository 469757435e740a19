/*
 * The --save folder; the manual lists its files. Each entry has a folder of its
 * own there. Its record says which files in that are the judge's, and vouches
 * for them. The judge touches no other.
 */
#include "private.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SEED_FILE ".seed" /* hidden, so that no entry's folder has its name */

enum { MAX_FILE = MAX_OUTPUT + MEGABYTE, MAX_RECORD = MEGABYTE };
enum { FORMER_SEED = 1 }; /* of a folder whose records lack their list */

/* ==== The seed ============================================================ */

static bool holds_former_record(const char *folder)
{
    struct words names = {0};
    bool found = false;
    folder_list(folder, &names);
    for (size_t i = 0; i < names.count && !found; i++) {
        char *path = string_print("%s/%s", folder, names.word[i]);
        struct bytes record = {0};
        if (file_is_link(path)) {
            found = false;
        } else if (folder_exists(path)) {
            found = holds_former_record(path);
        } else if (strcmp(names.word[i], SAVED_FILE_NAMES[RECORD_FILE]) == 0 &&
                   file_is_regular(path) && file_read(path, 0, &record)) {
            found = record_lacks_list(record.data);
        }
        bytes_free(&record);
        free(path);
    }
    words_free(&names);
    return found;
}

static uint64_t read_seed(const struct store *top)
{
    struct bytes text = store_read(top, SEED_FILE, 0);
    errno = 0;
    uint64_t seed = strtoull(text.data + strcspn(text.data, " "), NULL, 10);
    if (errno != 0 || !text_matches(text.data, "^seed [0-9]+\r?\n$"))
        die("%s/" SEED_FILE ": this is not a seed as the judge writes it; move "
            "it, or save elsewhere",
            top->path);
    bytes_free(&text);
    return seed;
}

/* Late entries must meet the same grids, so the folder keeps its seed. */
static void settle_seed(const struct store *top, struct options *options)
{
    bool has_seed = store_holds(top, SEED_FILE);
    uint64_t kept = has_seed ? read_seed(top) : FORMER_SEED;
    if (!options->seed_given && (has_seed || holds_former_record(top->path)))
        options->seed = kept;
    if (has_seed && options->seed == kept)
        return;
    char *text = string_print("seed %" PRIu64 "\n", options->seed);
    store_write(top, SEED_FILE, bytes_of(text));
    free(text);
}

/* It may change the seed in the options. */
struct save save_open(struct options *options)
{
    struct store top = store_lock(options->save);
    if (options_use_seed(options))
        settle_seed(&top, options);
    return (struct save){.top = top};
}

void save_close(struct save *save)
{
    store_close(&save->top);
    words_free(&save->folders);
    words_free(&save->reasons);
}

/* ==== An entry's folder =================================================== */

/* With --save /a/kept, the entry /a/in/b.py has the folder /a/kept/in/b.py. */
static struct store open_folder_for(const struct store *top, const char *path,
                                    bool make)
{
    char *home = realpath(top->path, NULL);
    char *place = path_resolve(path);
    if (!home)
        die("%s: %s", top->path, strerror(errno));
    struct store store =
        store_open(top, place + path_shared_folder(home, place), make);
    free(home);
    free(place);
    return store;
}

/*
 * The set of the judge's files there. It stops at any other with such a name.
 */
static unsigned own_files(const struct store *store)
{
    struct bytes record =
        store_read(store, SAVED_FILE_NAMES[RECORD_FILE], MAX_RECORD);
    uint64_t version = record_version(record.data);
    unsigned listed = record_files(record.data);
    unsigned own = 0;
    bytes_free(&record);
    if (version > RECORD_VERSION)
        die("%s/record: format version %" PRIu64 " is newer than this judge, "
            "which reads version %d; upgrade it, or save elsewhere",
            store->path, version, RECORD_VERSION);
    for (enum saved_file file = SOURCE_FILE; file < SAVED_FILES; file++) {
        if (!store_holds(store, SAVED_FILE_NAMES[file]))
            continue;
        if (!(listed & 1U << file))
            die("%s/%s: no record says that the judge wrote this, so it will "
                "not replace it; move it, or save elsewhere",
                store->path, SAVED_FILE_NAMES[file]);
        own |= 1U << file;
    }
    return own;
}

/* The last of the folders so far is some earlier entry's too. */
static _Noreturn void refuse_shared_folder(struct words folders,
                                           struct entries entries)
{
    size_t last = folders.count - 1;
    size_t other = 0;
    while (strcmp(folders.word[other], folders.word[last]) != 0)
        other++;
    die("%s and %s would share the folder %s; save elsewhere",
        entries.entry[other].path, entries.entry[last].path,
        folders.word[last]);
}

/* Every folder is checked first, so that a bad one is refused at once. */
void save_prepare(struct save *save, const struct judging *judging,
                  struct entries entries)
{
    struct words taken = {0};
    for (size_t i = 0; i < entries.count; i++) {
        struct entry *entry = &entries.entry[i];
        struct store store = open_folder_for(&save->top, entry->path, true);
        words_add(&save->folders, store.path);
        if (!set_add(&taken, store.path))
            refuse_shared_folder(save->folders, entries);
        own_files(&store);
        store_close(&store);
        signals_obey();
    }
    words_free(&taken);
    save->grids = grids_hash(&judging->tests);
}

/* ==== Loading ============================================================= */

/* Give the entry its saved result. False if there is none that stands. */
bool save_reuse(struct save *save, const struct judging *judging,
                struct entry *entry)
{
    struct store store = open_folder_for(&save->top, entry->path, false);
    struct bytes files[SAVED_FILES];
    for (enum saved_file file = SOURCE_FILE; file < SAVED_FILES; file++)
        files[file] = store_read(&store, SAVED_FILE_NAMES[file], MAX_FILE);
    store_close(&store);

    bool is_saved = files[RECORD_FILE].size > 0;
    const char *obstacle =
        is_saved ? reuse_obstacle(save, judging, entry, files) : NULL;
    if (obstacle) {
        words_add(&save->reasons, obstacle);
    } else if (is_saved) {
        struct outcome *outcome = &entry->decisive->failure.outcome;
        bytes_cut(&files[STDOUT_FILE], SHOWN_BYTES + 1);
        bytes_join(&outcome->out, files[STDOUT_FILE]);
        bytes_join(&outcome->err, files[STDERR_FILE]);
        save->reused++;
    }
    for (enum saved_file file = SOURCE_FILE; file < SAVED_FILES; file++)
        bytes_free(&files[file]);
    return is_saved && !obstacle;
}

/* How many were reused, and a line for each reason why others were not. */
void save_tell_of_reuse(const struct save *save)
{
    struct words reasons = save->reasons;
    struct words told = {0};
    warn("%s: reused %zu saved result%s", save->top.path, save->reused,
         plural(save->reused));
    for (size_t i = 0; i < reasons.count; i++) {
        size_t count = 0;
        if (!set_add(&told, reasons.word[i]))
            continue;
        for (size_t k = i; k < reasons.count; k++)
            if (strcmp(reasons.word[k], reasons.word[i]) == 0)
                count++;
        warn("%s: judged %zu afresh, since %s", save->top.path, count,
             reasons.word[i]);
    }
    words_free(&told);
}

/* ==== Storing ============================================================= */

static unsigned files_to_keep(const struct entry *entry)
{
    unsigned kept = files_for_verdict(entry->decisive->failure.verdict);
    if (entry->parts.text[HEADER_PART].size > 0)
        kept |= 1U << HEADER_FILE;
    if (entry->parts.text[FOOTER_PART].size > 0)
        kept |= 1U << FOOTER_FILE;
    return kept;
}

/*
 * The judge may be stopped at any point. So a record that only lists the files,
 * old and new, is written first, and the true one last.
 */
static void replace_files(const struct store *store, unsigned kept,
                          const struct bytes files[SAVED_FILES])
{
    unsigned own = own_files(store);
    struct bytes list = record_begin(own | kept);
    store_write(store, SAVED_FILE_NAMES[RECORD_FILE], list);
    bytes_free(&list);
    for (enum saved_file file = SOURCE_FILE; file < SAVED_FILES; file++) {
        if (kept & 1U << file)
            store_write(store, SAVED_FILE_NAMES[file], files[file]);
        else if (own & 1U << file)
            store_remove(store, SAVED_FILE_NAMES[file]);
    }
}

void save_store(const struct save *save, const struct judging *judging,
                const struct entry *entry, const struct writeup *writeup)
{
    const struct judgement *failure = &entry->decisive->failure;
    unsigned kept = files_to_keep(entry);
    struct bytes files[SAVED_FILES] = {
        [SOURCE_FILE] = entry->parts.text[SOURCE_PART],
        [REPORT_FILE] = report_for_author(judging, entry, writeup),
        [STDOUT_FILE] = failure->outcome.out,
        [STDERR_FILE] = failure->outcome.err,
        [HEADER_FILE] = entry->parts.text[HEADER_PART],
        [FOOTER_FILE] = entry->parts.text[FOOTER_PART]};
    if (kept & 1U << GRID_FILE)
        files[GRID_FILE] = grid_text(judging->tests.test[failure->test].grid);
    files[RECORD_FILE] =
        record_write(entry, grounds_find(save, judging, entry), kept, files);

    struct store store = open_folder_for(&save->top, entry->path, true);
    replace_files(&store, kept, files);
    store_close(&store);
    bytes_free(&files[REPORT_FILE]);
    bytes_free(&files[GRID_FILE]);
    bytes_free(&files[RECORD_FILE]);
}

/* An entry that could not be judged must not keep a report with a verdict. */
void save_withdraw(const struct save *save, const struct miss *miss)
{
    if (folder_exists(miss->path) && !file_is_link(miss->path))
        return;
    struct store store = open_folder_for(&save->top, miss->path, false);
    if (own_files(&store) & 1U << REPORT_FILE) {
        struct bytes report = report_of_miss(miss);
        bytes_print(&report, "\n");
        store_write(&store, SAVED_FILE_NAMES[REPORT_FILE], report);
        bytes_free(&report);
    }
    store_close(&store);
}
