/*
 * The --save folder; the manual lists its files. Each entry has a folder of
 * its own there. Its record is written last, and vouches for the other files.
 */
#include "judge.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE = 2 * MAX_OUTPUT };

/*
 * A record's check covers the files before RECORD in this order, so the order
 * must never change. A file that is absent adds nothing to it.
 */
enum file {
    SOURCE,
    REPORT,
    GRID,
    STDOUT,
    STDERR,
    HEADER_FILE,
    FOOTER_FILE,
    RECORD,
    FILES
};

static const char *const FILE_NAMES[FILES] = {
    [SOURCE] = "source",      [REPORT] = "report.txt", [GRID] = "grid.txt",
    [STDOUT] = "stdout",      [STDERR] = "stderr",     [HEADER_FILE] = "header",
    [FOOTER_FILE] = "footer", [RECORD] = "record"};

/* With --save /a/kept, the entry /a/in/b.py has the folder /a/kept/in/b.py. */
void save_prepare(const struct options *options, struct entries entries)
{
    folder_make(options->save);
    char *home = realpath(options->save, NULL);
    if (!home)
        die("%s: %s", options->save, strerror(errno));
    for (struct entry *e = entries.entry; e < entries.entry + entries.count;
         e++) {
        bytes_print(&e->saved, "%s/%s", options->save,
                    e->place + path_shared_folder(home, e->place));
        for (const struct entry *other = entries.entry; other < e; other++)
            if (strcmp(other->saved.data, e->saved.data) == 0)
                die("%s and %s would share the folder %s; save elsewhere",
                    other->path, e->path, e->saved.data);
        signals_obey();
        folder_make(e->saved.data);
    }
    free(home);
}

static void paths_make(const struct entry *entry, struct bytes paths[FILES])
{
    for (enum file file = SOURCE; file < FILES; file++)
        bytes_print(&paths[file], "%s/%s", entry->saved.data, FILE_NAMES[file]);
}

static void files_free(struct bytes files[FILES])
{
    for (enum file file = SOURCE; file < FILES; file++)
        bytes_free(&files[file]);
}

/* A file that is absent reads as empty. */
static struct bytes saved_file_read(const char *path)
{
    struct bytes file = {0};
    bytes_add(&file, "", 0);
    bool failed = !file_read(path, MAX_FILE, &file) && errno != ENOENT;
    signals_obey();
    if (failed)
        die("%s: %s", path, strerror(errno));
    return file;
}

static bool is_same_entry(const struct bytes files[FILES],
                          const struct entry *entry)
{
    return bytes_equal(files[SOURCE], entry->source) &&
           bytes_equal(files[HEADER_FILE], entry->parts.text[HEADER]) &&
           bytes_equal(files[FOOTER_FILE], entry->parts.text[FOOTER]);
}

/* Give the entry its saved result, if there is one and it still holds. */
void save_load(const struct judging *judging, struct entry *entry)
{
    struct bytes paths[FILES] = {0};
    struct bytes files[FILES] = {0};
    paths_make(entry, paths);
    for (enum file file = SOURCE; file < FILES; file++)
        files[file] = saved_file_read(paths[file].data);
    uint64_t version = record_version(files[RECORD].data);
    if (version > RECORD_VERSION)
        die("%s: format version %" PRIu64 " is newer than this judge, which "
            "reads version %d; upgrade it, or save elsewhere",
            paths[RECORD].data, version, RECORD_VERSION);

    if (is_same_entry(files, entry) &&
        record_read(judging, entry, files[RECORD], files, RECORD)) {
        struct outcome *outcome = &entry->decisive->result.failure.outcome;
        outcome->out = files[STDOUT];
        outcome->err = files[STDERR];
        files[STDOUT] = files[STDERR] = (struct bytes){0};
    }
    files_free(files);
    files_free(paths);
}

static bool is_kept(enum file file, const struct entry *entry)
{
    enum verdict verdict = entry_result(entry)->failure.verdict;
    if (file == HEADER_FILE)
        return entry->parts.text[HEADER].size > 0;
    if (file == FOOTER_FILE)
        return entry->parts.text[FOOTER].size > 0;
    if (file == GRID)
        return verdict != OK && verdict != BUILD;
    if (file == STDOUT || file == STDERR)
        return verdict != OK;
    return true;
}

void save_store(const struct judging *judging, const struct entry *entry)
{
    const struct judgement *failure = &entry_result(entry)->failure;
    struct bytes paths[FILES] = {0};
    struct bytes files[FILES] = {[SOURCE] = entry->source,
                                 [REPORT] = report_for_author(judging, entry),
                                 [STDOUT] = failure->outcome.out,
                                 [STDERR] = failure->outcome.err,
                                 [HEADER_FILE] = entry->parts.text[HEADER],
                                 [FOOTER_FILE] = entry->parts.text[FOOTER]};
    if (is_kept(GRID, entry))
        files[GRID] = grid_text(judging->tests.test[failure->test].grid);
    files[RECORD] = record_write(judging, entry, files, RECORD);
    paths_make(entry, paths);
    for (enum file file = SOURCE; file < FILES; file++) {
        if (is_kept(file, entry))
            file_replace(paths[file].data, files[file]);
        else
            remove(paths[file].data);
    }
    bytes_free(&files[REPORT]);
    bytes_free(&files[GRID]);
    bytes_free(&files[RECORD]);
    files_free(paths);
}
