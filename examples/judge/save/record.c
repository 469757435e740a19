/*
 * An entry's result as text. Its first line is `unscramble-judge record 5`, and
 * each further line is a name and a value. Since version 1:
 *
 *     rules     a 64-bit FNV-1a hash of the limits, --strict, the commands and
 *               the grids
 *     verdict   as in the table
 *     moves, shortest, seconds
 *               totals over the grids that were passed
 *     grid      the place of the failing grid among all, from 1; for a pass or
 *               a failed build, 1
 *     ending    as `enum ending` numbers it; for a pass, 0
 *     status    the exit status; for a pass, 0
 *     cause     the reason; for a pass, nothing
 *     check     the last line: the hash of the lines above, and of the other
 *               files in the folder
 *
 * Since version 2:
 *
 *     way           the name of the way that passed or is reported
 *     chance        `yes` if its failure was by chance, or else `no`
 *     other WAY:    the verdict, grid and status of each other way tried
 *
 * Since version 3:
 *
 *     called        the function that the failing run called, or nothing
 *     forgiven      `yes` if a time-out was forgiven, or else `no`
 *     summary WAY:  the failure of each other way tried, in one line
 *     printed WAY:  `yes`, for each way that wrote on stdout
 *     jobs WAY:     for a failure by chance, how many grids ran at a time
 *
 * Since version 4, `rules` covers the allowances and the tools as well:
 *
 *     files         the second line: the files that the judge wrote here
 *     allowed       the --allow options
 *     tool          for each: its name, real file, size, time and version
 *     call WAY:     which of several calls in one process failed
 *
 * Since version 5, `rules` covers all else that a run is given; see rules.c.
 *
 * All versions are read by the same code, since a line that is absent has a
 * default. The check means that a record is believed only if all that it speaks
 * for is whole.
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

/* The lines that name a way. */
static void record_add_way(struct bytes *record, const struct entry *entry,
                           const struct attempt *attempt)
{
    const char *name = attempt->way->name.data;
    const struct judgement *failure = &attempt->result.failure;
    if (attempt != entry->decisive) {
        bytes_print(record, "other %s: %s %zu %d\n", name,
                    VERDICT_NAMES[failure->verdict], failure->test + 1,
                    failure->outcome.status);
        bytes_print(record, "summary %s: %s\n", name,
                    bytes_text(attempt->summary));
    }
    if (attempt->result.printed)
        bytes_print(record, "printed %s: yes\n", name);
    if (attempt->result.by_chance)
        bytes_print(record, "jobs %s: %d\n", name, failure->jobs);
    if (failure->call > 0)
        bytes_print(record, "call %s: %d\n", name, failure->call);
}

/* These lines are for people. The judge compares only the hash of the rules. */
static void record_add_surroundings(struct bytes *record,
                                    struct machine *machine,
                                    const struct way *way)
{
    const struct install **installs = way_installs(machine, way);
    bytes_print(record, "allowed");
    allowances_add_options(record, &machine->options->allow);
    bytes_print(record, "\n");
    for (const struct install **each = installs; *each; each++) {
        if ((*each)->program) {
            bytes_print(record, "tool ");
            install_add_identity(record, *each);
        }
    }
    free(installs);
}

/* The first two lines. Alone, they claim the files but give no result. */
struct bytes record_begin(unsigned files)
{
    struct bytes record = {0};
    bytes_print(&record, HEADING "%d\nfiles", RECORD_VERSION);
    for (enum saved_file file = SOURCE_FILE; file < SAVED_FILES; file++)
        if (files & 1U << file)
            bytes_print(&record, " %s", SAVED_FILE_NAMES[file]);
    bytes_print(&record, "\n");
    return record;
}

struct bytes record_write(const struct save *save,
                          const struct judging *judging,
                          const struct entry *entry, unsigned kept,
                          const struct bytes files[SAVED_FILES])
{
    const struct result *result = entry_result(entry);
    const struct judgement *failure = &result->failure;
    struct bytes record = record_begin(kept);
    bytes_print(&record, "rules %016" PRIx64 "\n",
                rules_hash(save, judging, entry, RECORD_VERSION));
    bytes_print(&record, "verdict %s\n", VERDICT_NAMES[failure->verdict]);
    bytes_print(&record, "moves %" PRIu64 "\n", result->moves);
    bytes_print(&record, "shortest %" PRIu64 "\n", result->shortest);
    bytes_print(&record, "seconds %.6f\n", result->seconds);
    bytes_print(&record, "grid %zu\n", failure->test + 1);
    bytes_print(&record, "ending %d\n", (int)failure->outcome.ending);
    bytes_print(&record, "status %d\n", failure->outcome.status);
    bytes_print(&record, "cause %s\n", failure->cause);
    bytes_print(&record, "way %s\n", entry->decisive->way->name.data);
    bytes_print(&record, "chance %s\n", result->by_chance ? "yes" : "no");
    bytes_print(&record, "called %s\n", failure->outcome.called);
    bytes_print(&record, "forgiven %s\n", entry->forgiven ? "yes" : "no");
    for (size_t k = 0; k < entry->ways.count; k++)
        if (entry->attempt[k].tried)
            record_add_way(&record, entry, &entry->attempt[k]);
    record_add_surroundings(&record, judging->machine, entry->decisive->way);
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

/* Whether it is from before entries were confined, and tools recorded. */
bool record_is_former(const char *record)
{
    uint64_t version = record_version(record);
    return version > 0 && version < CONFINED_VERSION;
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

/* The same, for a line such as "printed bash: yes". */
static const char *record_find_for_way(const char *record, const char *name,
                                       const struct attempt *attempt)
{
    struct bytes both = {0};
    bytes_print(&both, "%s %s:", name, attempt->way->name.data);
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

static bool record_says_yes(const char *record, const char *name)
{
    return value_is(record_value(record, name), "yes", "\n");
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

/* The set that the judge may have written. A former record has no list. */
unsigned record_files(const char *record)
{
    unsigned files = 0;
    if (record_version(record) == 0)
        return 0;
    if (record_is_former(record))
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

static bool record_is_whole(const struct bytes files[SAVED_FILES])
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

/* False if these are not a verdict's name and the number of a grid. */
static bool judgement_read(struct judgement *judgement, const char *verdict,
                           uint64_t grid, const struct tests *tests)
{
    if (grid < 1 || grid > tests->count)
        return false;
    judgement->test = (size_t)(grid - 1);
    judgement->verdict = verdict_named(verdict);
    return judgement->verdict != VERDICTS;
}

static bool attempt_read_decisive(struct attempt *attempt, const char *record,
                                  const struct tests *tests)
{
    struct result *result = &attempt->result;
    struct judgement *failure = &result->failure;
    attempt->tried = true;
    result->moves = record_number(record, "moves");
    result->shortest = record_number(record, "shortest");
    result->seconds = strtod(record_value(record, "seconds"), NULL);
    result->by_chance = record_says_yes(record, "chance");
    failure->outcome.ending = (enum ending)record_number(record, "ending");
    failure->outcome.status = (int)record_number(record, "status");
    record_copy(record, "cause", failure->cause, CAUSE_SIZE);
    record_copy(record, "called", failure->outcome.called, NAME_SIZE);
    return judgement_read(failure, record_value(record, "verdict"),
                          record_number(record, "grid"), tests);
}

/* Its line is "other NAME: VERDICT GRID STATUS", if it was tried. */
static bool attempt_read_other(struct attempt *attempt, const char *record,
                               const struct tests *tests)
{
    const char *verdict = record_find_for_way(record, "other", attempt);
    const char *summary = record_find_for_way(record, "summary", attempt);
    attempt->tried = verdict != NULL;
    if (!verdict)
        return true;
    if (summary)
        bytes_add(&attempt->summary, summary, strcspn(summary, "\n"));
    char *status;
    uint64_t grid = strtoull(verdict + strcspn(verdict, " "), &status, 10);
    attempt->result.failure.outcome.status = (int)strtol(status, NULL, 10);
    return judgement_read(&attempt->result.failure, verdict, grid, tests);
}

/* The lines that any way may have. Only a failure by chance has jobs. */
static void attempt_read_signs(struct attempt *attempt, const char *record)
{
    const char *jobs = record_find_for_way(record, "jobs", attempt);
    const char *call = record_find_for_way(record, "call", attempt);
    attempt->result.failure.call = call ? (int)strtol(call, NULL, 10) : 0;
    attempt->result.printed =
        record_find_for_way(record, "printed", attempt) != NULL;
    if (jobs) {
        attempt->result.by_chance = true;
        attempt->result.failure.jobs = (int)strtol(jobs, NULL, 10);
    }
}

/* A record that names no way is about the first. */
static struct attempt *record_find_decisive(const char *record,
                                            const struct entry *entry)
{
    const struct ways *ways = &entry->ways;
    const char *name = record_find(record, "way");
    for (size_t k = 0; k < ways->count; k++)
        if (!name || value_is(name, ways->way[k].name.data, "\n"))
            return &entry->attempt[k];
    return NULL;
}

/*
 * Give the entry the record's result, all but the output. Return false if the
 * record is damaged, or was made under other rules.
 */
bool record_read(const struct save *save, const struct judging *judging,
                 struct entry *entry, const struct bytes files[SAVED_FILES])
{
    const struct tests *tests = &judging->tests;
    const char *record = files[RECORD_FILE].data;
    bool is_former = record_is_former(record);
    if (!record_is_whole(files) || (is_former && !judging->options->allow.all))
        return false;
    entry->decisive = record_find_decisive(record, entry);
    bool holds = entry->decisive != NULL;
    for (size_t k = 0; k < entry->ways.count && holds; k++) {
        struct attempt *attempt = &entry->attempt[k];
        holds = attempt == entry->decisive
                    ? attempt_read_decisive(attempt, record, tests)
                    : attempt_read_other(attempt, record, tests);
        attempt_read_signs(attempt, record);
    }
    entry->forgiven = record_says_yes(record, "forgiven");
    entry->tools_unknown = is_former;
    uint64_t rules = strtoull(record_value(record, "rules"), NULL, 16);
    if (holds &&
        rules == rules_hash(save, judging, entry, record_version(record)))
        return true;
    entry->decisive = NULL;
    return false;
}
