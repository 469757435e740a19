/*
 * An entry's result as text. After the heading, each line is a name and a
 * value.
 *
 *     files      the files that the judge wrote here
 *     release    the judge that wrote them
 *     grounds    a hash of each; see grounds.c
 *     way        the one that passed or is reported
 *     verdict    as in the table
 *     moves, shortest, seconds
 *                totals over the grids that were passed
 *     cause, ending, called
 *                of the failure
 *     forgiven   1 if a time-out was
 *     tried WAY:, summary WAY:
 *                for each way; see record_add_result
 *     check      the hash of the lines above, and of the other files
 *
 * Any release must know which files are the judge's. So the heading and `files`
 * are read from a record of any version, and the rest only from this release's.
 */
#include "private.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define HEADING "unscramble-judge record "

const char *const SAVED_FILE_NAMES[SAVED_FILES] = {
    [SOURCE_FILE] = "source", [REPORT_FILE] = "report.txt",
    [GRID_FILE] = "grid.txt", [STDOUT_FILE] = "stdout",
    [STDERR_FILE] = "stderr", [HEADER_FILE] = "header",
    [FOOTER_FILE] = "footer", [RECORD_FILE] = "record"};

/* Besides any header and footer. */
unsigned files_for_verdict(enum verdict verdict)
{
    unsigned files = 1U << SOURCE_FILE | 1U << REPORT_FILE | 1U << RECORD_FILE;
    if (verdict != OK)
        files |= 1U << STDOUT_FILE | 1U << STDERR_FILE;
    if (verdict != OK && verdict != BUILD)
        files |= 1U << GRID_FILE;
    return files;
}

static void record_add_check(struct bytes *record,
                             const struct bytes files[SAVED_FILES])
{
    uint64_t hash = hash_add(EMPTY_HASH, record->data, record->size);
    for (enum saved_file file = SOURCE_FILE; file < RECORD_FILE; file++)
        hash = hash_add(hash, files[file].data, files[file].size);
    bytes_print(record, "check %016" PRIx64 "\n", hash);
}

/* ==== Writing ============================================================= */

static void record_add_result(struct bytes *record, const struct result *result)
{
    const char *name = result->way->name.data;
    const struct judgement *failure = &result->failure;
    bytes_print(record, "tried %s: %s %zu %d %d %d %d %d\n", name,
                VERDICT_NAMES[failure->verdict], failure->test,
                failure->outcome.status, failure->call, failure->jobs,
                result->printed, result->by_chance);
    bytes_print(record, "summary %s: %s\n", name, bytes_text(result->summary));
}

/* The first lines. Alone, they claim the files but give no result. */
struct bytes record_begin(unsigned files)
{
    struct bytes record = {0};
    bytes_print(&record, HEADING "%d\nfiles", RECORD_VERSION);
    for (enum saved_file file = SOURCE_FILE; file < SAVED_FILES; file++)
        if (files & 1U << file)
            bytes_print(&record, " %s", SAVED_FILE_NAMES[file]);
    bytes_print(&record, "\nrelease %s\n", SOLVER_VERSION);
    return record;
}

struct bytes record_write(const struct entry *entry, struct grounds grounds,
                          unsigned kept, const struct bytes files[SAVED_FILES])
{
    const struct result *result = entry->decisive;
    const struct judgement *failure = &result->failure;
    struct bytes record = record_begin(kept);
    bytes_print(&record, "grounds");
    for (enum ground ground = GRIDS_GROUND; ground < GROUNDS; ground++)
        bytes_print(&record, " %" PRIu64, grounds.hash[ground]);
    bytes_print(&record, "\nway %s\n", result->way->name.data);
    bytes_print(&record, "verdict %s\n", VERDICT_NAMES[failure->verdict]);
    bytes_print(&record, "moves %" PRIu64 "\n", result->moves);
    bytes_print(&record, "shortest %" PRIu64 "\n", result->shortest);
    bytes_print(&record, "seconds %.6f\n", result->seconds);
    bytes_print(&record, "cause %s\n", failure->cause);
    bytes_print(&record, "ending %d\n", (int)failure->outcome.ending);
    bytes_print(&record, "called %s\n", failure->outcome.called);
    bytes_print(&record, "forgiven %d\n", entry->forgiven);
    for (size_t k = 0; k < entry->ways.count; k++)
        if (entry->results[k].tried)
            record_add_result(&record, &entry->results[k]);
    record_add_check(&record, files);
    return record;
}

/* ==== Reading ============================================================= */

uint64_t record_version(const char *record)
{
    if (!starts_with(record, HEADING))
        return 0;
    return strtoull(record + strlen(HEADING), NULL, 10);
}

/* What follows the name on its line, or NULL if there is no such line. */
static const char *record_find(const char *record, const char *name)
{
    struct bytes label = {0};
    bytes_print(&label, "\n%s ", name);
    const char *found = strstr(record, label.data);
    const char *value = found ? found + label.size : NULL;
    bytes_free(&label);
    return value;
}

/* The same, for a line such as "summary bash: ...". */
static const char *record_find_for_way(const char *record, const char *name,
                                       const struct result *result)
{
    struct bytes both = {0};
    bytes_print(&both, "%s %s:", name, result->way->name.data);
    const char *value = record_find(record, both.data);
    bytes_free(&both);
    return value;
}

static const char *record_value(const char *record, const char *name)
{
    const char *value = record_find(record, name);
    return value ? value : "";
}

static uint64_t record_number(const char *record, const char *name)
{
    return strtoull(record_value(record, name), NULL, 10);
}

/* Whether a value is `word`, up to the first of `ends`. */
static bool value_is(const char *value, const char *word, const char *ends)
{
    return strcspn(value, ends) == strlen(word) && starts_with(value, word);
}

static void record_copy(const char *record, const char *name, char *text,
                        size_t size)
{
    const char *value = record_value(record, name);
    snprintf(text, size, "%.*s", (int)strcspn(value, "\n"), value);
}

/* VERDICTS if the value starts with none of their names. */
static enum verdict verdict_named(const char *value)
{
    enum verdict verdict = OK;
    while (verdict < VERDICTS &&
           !value_is(value, VERDICT_NAMES[verdict], " \n"))
        verdict++;
    return verdict;
}

/* Those of versions 1 to 3 have no line `files`. */
bool record_lacks_list(const char *record)
{
    return record_version(record) > 0 && record_version(record) <= 3;
}

/* The set that the judge may have written. */
unsigned record_files(const char *record)
{
    unsigned files = 0;
    if (record_version(record) == 0)
        return 0;
    if (record_lacks_list(record))
        return files_for_verdict(
                   verdict_named(record_value(record, "verdict"))) |
               1U << HEADER_FILE | 1U << FOOTER_FILE;
    for (const char *name = record_value(record, "files");
         *name && *name != '\n'; name += strspn(name, " ")) {
        for (enum saved_file file = SOURCE_FILE; file < SAVED_FILES; file++)
            if (value_is(name, SAVED_FILE_NAMES[file], " \r\n"))
                files |= 1U << file;
        name += strcspn(name, " \n");
    }
    return files;
}

bool record_is_of_this_release(const char *record)
{
    return value_is(record_value(record, "release"), SOLVER_VERSION, "\n");
}

bool record_is_whole(const struct bytes files[SAVED_FILES])
{
    struct bytes record = files[RECORD_FILE];
    const char *check = strstr(record.data, "\ncheck ");
    if (!check)
        return false;
    struct bytes expected = {0};
    bytes_add(&expected, record.data, (size_t)(check + 1 - record.data));
    record_add_check(&expected, files);
    bool whole = bytes_equal(expected, record);
    bytes_free(&expected);
    return whole;
}

/* Read a number, and move past it. */
static uint64_t next_number(const char **text)
{
    char *end;
    uint64_t number = strtoull(*text, &end, 10);
    *text = end;
    return number;
}

struct grounds record_grounds(const char *record)
{
    const char *numbers = record_value(record, "grounds");
    struct grounds grounds;
    for (enum ground ground = GRIDS_GROUND; ground < GROUNDS; ground++)
        grounds.hash[ground] = next_number(&numbers);
    return grounds;
}

/* False if it speaks of a verdict or a grid that there is not. */
static bool result_read(struct result *result, const char *record,
                        const struct tests *tests)
{
    const char *line = record_find_for_way(record, "tried", result);
    const char *summary = record_find_for_way(record, "summary", result);
    struct judgement *failure = &result->failure;
    if (!line || !summary)
        return true;
    result->tried = true;
    failure->verdict = verdict_named(line);
    line += strcspn(line, " ");
    failure->test = (size_t)next_number(&line);
    failure->outcome.status = (int)next_number(&line);
    failure->call = (int)next_number(&line);
    failure->jobs = (int)next_number(&line);
    result->printed = next_number(&line);
    result->by_chance = next_number(&line);
    bytes_add(&result->summary, summary, strcspn(summary, "\n"));
    return failure->verdict != VERDICTS && failure->test < tests->count;
}

static void result_read_decisive(struct result *result, const char *record)
{
    struct judgement *failure = &result->failure;
    result->moves = record_number(record, "moves");
    result->shortest = record_number(record, "shortest");
    result->seconds = strtod(record_value(record, "seconds"), NULL);
    failure->outcome.ending = (enum ending)record_number(record, "ending");
    record_copy(record, "cause", failure->cause, CAUSE_SIZE);
    record_copy(record, "called", failure->outcome.called, NAME_SIZE);
}

/*
 * Give the entry the record's results, all but the output. False if they are
 * about other ways or other grids.
 */
bool record_read(const char *record, const struct tests *tests,
                 struct entry *entry)
{
    entry->forgiven = record_number(record, "forgiven");
    for (size_t k = 0; k < entry->ways.count; k++) {
        struct result *result = &entry->results[k];
        if (!result_read(result, record, tests))
            return false;
        if (value_is(record_value(record, "way"), result->way->name.data,
                     "\n")) {
            result_read_decisive(result, record);
            entry->decisive = result;
        }
    }
    return entry->decisive != NULL;
}
