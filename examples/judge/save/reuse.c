/* Whether a saved result stands, and if not, why not. */
#include "private.h"

static const char *const CHANGES[GROUNDS] = {
    [GRIDS_GROUND] = "the grids have changed",
    [OPTIONS_GROUND] = "an option or a heading has changed",
    [SURROUNDINGS_GROUND] = "a variable or the stack's limit has changed",
    [TOOLS_GROUND] = "a command, its tool or its file has changed"};

static bool is_same_entry(const struct bytes files[SAVED_FILES],
                          const struct parts *parts)
{
    return bytes_equal(files[SOURCE_FILE], parts->text[SOURCE_PART]) &&
           bytes_equal(files[HEADER_FILE], parts->text[HEADER_PART]) &&
           bytes_equal(files[FOOTER_FILE], parts->text[FOOTER_PART]);
}

static const char *grounds_change(struct grounds then, struct grounds now)
{
    for (enum ground ground = GRIDS_GROUND; ground < GROUNDS; ground++)
        if (then.hash[ground] != now.hash[ground])
            return CHANGES[ground];
    return NULL;
}

/*
 * Any failure may have been the machine's fault, so its one grid or its build
 * is tried again, in each way. But not a failure by chance, or enough tries
 * would pass it. Its report advises --jobs 1, so that must have an effect.
 */
static const char *failure_obstacle(const struct judging *judging,
                                    const struct entry *entry)
{
    for (size_t k = 0; k < entry->ways.count; k++) {
        const struct result *result = &entry->results[k];
        if (result->by_chance && result->failure.jobs != 1 &&
            judging->options->jobs == 1)
            return "a failure by chance was found with more jobs";
        if (result->tried && !result->by_chance &&
            !result_fails_again(judging, entry, result))
            return "a failure did not recur";
    }
    return NULL;
}

/*
 * NULL if the result in these files stands, and the entry then has it. Another
 * release may have had a fault, so none of its verdicts is believed.
 */
const char *reuse_obstacle(const struct save *save,
                           const struct judging *judging, struct entry *entry,
                           const struct bytes files[SAVED_FILES])
{
    const char *record = files[RECORD_FILE].data;
    if (judging->options->rank_by == SECONDS)
        return "times from different days do not compare";
    if (!record_is_of_this_release(record))
        return "another release did the judging";
    if (!record_is_whole(files))
        return "a saved file is damaged";
    if (!is_same_entry(files, &entry->parts))
        return "the entry has changed";

    struct grounds then = record_grounds(record);
    if (!record_read(record, &judging->tests, entry))
        return then.hash[GRIDS_GROUND] == save->grids ? CHANGES[OPTIONS_GROUND]
                                                      : CHANGES[GRIDS_GROUND];
    const char *change =
        grounds_change(then, grounds_find(save, judging, entry));
    if (change || entry->decisive->failure.verdict == OK)
        return change;
    return failure_obstacle(judging, entry);
}
