/*
 * Which of an entry's ways are tried, and which one counts. Each further way
 * may rescue a right entry, but is also a second chance for a wrong one.
 */
#include "../judge.h"

/* ==== Whose turn ========================================================== */

/* Only the first way is a must. Python 2, say, is tried if it is there. */
bool way_is_left_out(const struct options *options, const struct entry *entry,
                     const struct way *way)
{
    bool is_needed = way == entry->ways.way && !way->method->tool->is_optional;
    return !is_needed && machine_probe(options, way).readiness == MISSING;
}

static bool ways_share_tool(const struct way *one, const struct way *other)
{
    return way_install(one) == way_install(other);
}

/*
 * A loop that ends in Python 2 may be endless in Python 3. But a slow entry is
 * not timed twice in one interpreter.
 */
static bool is_ruled_out_by_timeout(const struct way *way,
                                    const struct way *earlier)
{
    return earlier->result.failure.verdict == TIMEOUT &&
           ways_share_tool(way, earlier);
}

/*
 * A source that prints as a program was meant as one. It must not pass by a
 * helper that is right, when its main part is wrong.
 */
static bool is_ruled_out_by_printing(const struct way *way,
                                     const struct way *earlier)
{
    return way_is_function(way) && !way_is_function(earlier) &&
           earlier->result.printed;
}

enum turn way_turn(const struct options *options, const struct entry *entry,
                   const struct way *way)
{
    for (const struct way *earlier = entry->ways.way; earlier < way;
         earlier++) {
        if (!earlier->tried)
            continue;
        if (earlier->result.failure.verdict == OK || earlier->result.by_chance)
            return DECIDED;
        if (is_ruled_out_by_timeout(way, earlier))
            return TOO_SLOW;
        if (is_ruled_out_by_printing(way, earlier) && !entry->ways.are_chosen)
            return IS_A_PROGRAM;
    }
    return way_is_left_out(options, entry, way) ? NOT_INSTALLED : DUE;
}

/* ==== Which got furthest ================================================== */

enum stage {
    NOT_BUILT, /* or not parsed */
    SILENT,
    CRASHED,
    SLOW_OR_UNLUCKY,
    PRINTED,
    CALLED_AGAIN,
    PASSED,
};

static enum stage result_stage(const struct result *result)
{
    const struct judgement *failure = &result->failure;
    if (failure->verdict == OK)
        return PASSED;
    if (failure->verdict == BUILD)
        return NOT_BUILT;
    if (failure->call > 0)
        return CALLED_AGAIN;
    if (result->printed)
        return PRINTED;
    if (failure->verdict == TIMEOUT || result->by_chance)
        return SLOW_OR_UNLUCKY;
    return failure->verdict == CRASH ? CRASHED : SILENT;
}

/* Whether the earlier way failed for want of what this one's form offers. */
static bool way_was_missed(const struct way *way, const struct way *earlier)
{
    const char *missed = way->method->form->missed;
    return missed && !earlier->result.printed &&
           text_matches(bytes_text(earlier->result.failure.outcome.err),
                        missed);
}

/*
 * A source for Python 3 is apt to crash in Python 2, which tells its author
 * nothing. So once it has been parsed, another tool must do more than crash.
 */
bool way_got_further(const struct way *way, const struct way *earlier)
{
    enum stage stage = result_stage(&way->result);
    enum stage before = result_stage(&earlier->result);
    if (way_was_missed(way, earlier))
        return stage > NOT_BUILT;
    if (!ways_share_tool(way, earlier) && before > NOT_BUILT &&
        stage <= CRASHED)
        return false;
    if (stage == PRINTED && before == PRINTED)
        return way->result.failure.test > earlier->result.failure.test;
    return stage > before;
}
