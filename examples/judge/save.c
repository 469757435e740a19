/*
 * The --save folder; the manual gives its format. An entry's record is written
 * last, and ends with a hash of itself and of the other files. So a record is
 * believed only if all that it speaks for is whole.
 */
#include "judge.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define HEADING "unscramble-judge record "
#define FNV_START UINT64_C(0xCBF29CE484222325)

enum { FORMAT_VERSION = 1, MAX_FILE = 2 * MAX_OUTPUT };

/* Only a failure has GRID, STDOUT and STDERR. */
enum file { SOURCE, REPORT, GRID, STDOUT, STDERR, RECORD, FILES };

static const char *const FILE_NAMES[FILES] = {
    "source", "report.txt", "grid.txt", "stdout", "stderr", "record"};

/* Fowler, Noll and Vo's FNV-1a. */
static uint64_t hash_add(uint64_t hash, const char *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ (unsigned char)data[i]) * UINT64_C(0x100000001B3);
    return hash;
}

/* All that could change a verdict, besides the source. */
static uint64_t rules_hash(const struct judging *judging,
                           const struct language *language)
{
    const struct options *options = judging->options;
    struct bytes rules = {0};
    bytes_print(&rules, "%.15g %" PRIu64 " %d\n%s\n%s\n", options->timeout,
                options->megabytes, options->strict,
                language->build.size ? language->build.data : "",
                language->command.data);
    uint64_t hash = hash_add(FNV_START, rules.data, rules.size);
    for (size_t i = 0; i < judging->tests.count; i++) {
        const struct board *board = &judging->tests.test[i].board;
        hash = hash_add(hash, board->digit, sizeof board->digit);
    }
    bytes_free(&rules);
    return hash;
}

/* The record of a result, whose other files are `files`. */
static struct bytes record_make(const struct judging *judging,
                                const struct entry *entry,
                                const struct result *result,
                                const struct bytes files[FILES])
{
    struct bytes record = {0};
    bytes_print(&record,
                HEADING "%d\nrules %016" PRIx64 "\nverdict %s\nmoves %" PRIu64
                        "\nshortest %" PRIu64
                        "\nseconds %.6f\ngrid %zu\nending %d"
                        "\nstatus %d\ncause %s\n",
                FORMAT_VERSION, rules_hash(judging, &entry->language),
                VERDICT_NAMES[result->verdict], result->moves, result->shortest,
                result->seconds, result->test + 1, (int)result->outcome.ending,
                result->outcome.status, result->cause);
    uint64_t hash = hash_add(FNV_START, record.data, record.size);
    for (enum file file = SOURCE; file < RECORD; file++)
        hash = hash_add(hash, files[file].data, files[file].size);
    bytes_print(&record, "check %016" PRIx64 "\n", hash);
    return record;
}

/* What follows `label` in a record, or "". */
static const char *record_field(const char *record, const char *label)
{
    const char *found = strstr(record, label);
    return found ? found + strlen(label) : "";
}

static uint64_t record_number(const char *record, const char *label)
{
    return strtoull(record_field(record, label), NULL, 10);
}

/* This believes anything. The caller makes the record again, and compares. */
static struct result record_parse(const char *record)
{
    const char *verdict = record_field(record, "\nverdict ");
    const char *cause = record_field(record, "\ncause ");
    struct result result = {
        .moves = record_number(record, "\nmoves "),
        .shortest = record_number(record, "\nshortest "),
        .seconds = strtod(record_field(record, "\nseconds "), NULL),
        .test = record_number(record, "\ngrid ") - 1,
        .outcome.ending = (enum ending)record_number(record, "\nending "),
        .outcome.status = (int)record_number(record, "\nstatus ")};
    while (result.verdict < BUILD && *verdict != *VERDICT_NAMES[result.verdict])
        result.verdict++;
    snprintf(result.cause, CAUSE_SIZE, "%.*s", (int)strcspn(cause, "\n"),
             cause);
    return result;
}

/* An entry's folder is named by the part of its path that DIR's lacks. */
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

static bool bytes_equal(struct bytes one, struct bytes other)
{
    return one.size == other.size && !memcmp(one.data, other.data, one.size);
}

/* Take the entry's result from the folder, if it is there and still holds. */
bool save_load(const struct judging *judging, struct entry *entry)
{
    struct bytes paths[FILES] = {0};
    struct bytes files[FILES] = {0};
    paths_make(entry, paths);
    for (enum file file = SOURCE; file < FILES; file++) {
        bytes_add(&files[file], "", 0);
        if (!file_read(paths[file].data, MAX_FILE, &files[file]) &&
            errno != ENOENT)
            die("%s: %s", paths[file].data, strerror(errno));
    }
    uint64_t version = record_number(files[RECORD].data, HEADING);
    if (version > FORMAT_VERSION)
        die("%s: format version %" PRIu64 " is newer than this judge, which "
            "reads version %d; upgrade it, or save elsewhere",
            paths[RECORD].data, version, FORMAT_VERSION);

    struct result result = record_parse(files[RECORD].data);
    struct bytes expected = record_make(judging, entry, &result, files);
    bool holds = bytes_equal(expected, files[RECORD]) &&
                 bytes_equal(files[SOURCE], entry->source) &&
                 result.test < judging->tests.count;
    if (holds) {
        result.outcome.out = files[STDOUT];
        result.outcome.err = files[STDERR];
        files[STDOUT] = files[STDERR] = (struct bytes){0};
        entry->result = result;
    }
    bytes_free(&expected);
    files_free(files);
    files_free(paths);
    return holds;
}

void save_store(const struct judging *judging, const struct entry *entry)
{
    const struct result *result = &entry->result;
    struct bytes paths[FILES] = {0};
    struct bytes files[FILES] = {[SOURCE] = entry->source,
                                 [REPORT] = report_for_author(judging, entry),
                                 [STDOUT] = result->outcome.out,
                                 [STDERR] = result->outcome.err};
    if (result->verdict != OK && result->verdict != BUILD)
        files[GRID] = board_text(judging->tests.test[result->test].board);
    files[RECORD] = record_make(judging, entry, result, files);
    paths_make(entry, paths);
    for (enum file file = SOURCE; file < FILES; file++) {
        bool output = file == STDOUT || file == STDERR;
        if (output ? result->verdict != OK : files[file].data != NULL)
            file_write(paths[file].data, files[file], false);
        else
            remove(paths[file].data);
    }
    bytes_free(&files[REPORT]);
    bytes_free(&files[GRID]);
    bytes_free(&files[RECORD]);
    files_free(paths);
}
