/*
 * Which of an entry's ways are tried, and which one counts. Each further way
 * may rescue a right entry, but is also a second chance for a wrong one.
 */
#include "private.h"

#include <string.h>

/* ==== Whose turn ========================================================== */

/* Only the first way is a must. Python 2, say, is tried if it is there. */
bool way_is_left_out(struct machine *machine, const struct entry *entry,
                     const struct way *way)
{
    bool is_needed = way == entry->ways.way && !way->form->tool->is_optional;
    return !is_needed && machine_probe(machine, way).readiness == MISSING;
}

static bool results_share_tool(struct machine *machine,
                               const struct result *one,
                               const struct result *other)
{
    return way_install(machine, one->way) == way_install(machine, other->way);
}

/*
 * A loop that ends in Python 2 may be endless in Python 3. But a slow entry is
 * not timed twice in one interpreter.
 */
static bool is_ruled_out_by_timeout(struct machine *machine,
                                    const struct result *result,
                                    const struct result *earlier)
{
    return earlier->failure.verdict == TIMEOUT &&
           results_share_tool(machine, result, earlier);
}

/*
 * A source that prints as a program was meant as one. It must not pass by a
 * helper that is right, when its main part is wrong.
 */
static bool is_ruled_out_by_printing(const struct result *result,
                                     const struct result *earlier)
{
    return way_is_function(result->way) && !way_is_function(earlier->way) &&
           earlier->printed;
}

enum turn result_turn(struct machine *machine, const struct entry *entry,
                      const struct result *result)
{
    for (const struct result *earlier = entry->results; earlier < result;
         earlier++) {
        if (!earlier->tried)
            continue;
        if (earlier->failure.verdict == OK || earlier->by_chance)
            return DECIDED;
        if (is_ruled_out_by_timeout(machine, result, earlier))
            return TOO_SLOW;
        if (is_ruled_out_by_printing(result, earlier) &&
            !entry->ways.are_chosen)
            return IS_A_PROGRAM;
    }
    if (way_is_left_out(machine, entry, result->way))
        return NOT_INSTALLED;
    return result->is_passed_over ? PASSED_OVER : DUE;
}

/* ==== Which got furthest ================================================== */

enum stage {
    NOT_BUILT, /* or not parsed */
    SILENT,
    CALLED, /* and the source had the sign of a function */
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
    if (failure->verdict == CRASH)
        return CRASHED;
    return result->way->form->sign && outcome_called_function(&failure->outcome)
               ? CALLED
               : SILENT;
}

/* Whether the earlier way failed for want of what this one's form offers. */
static bool way_was_missed(const struct result *result,
                           const struct result *earlier)
{
    const char *missed = result->way->form->missed;
    return missed && !earlier->printed &&
           text_matches(bytes_text(earlier->failure.outcome.err), missed);
}

/*
 * What a run had done when it met a limit is a matter of chance. Two shells
 * word an error differently, but take as many lines for it.
 */
static bool failures_differ(const struct judgement *one,
                            const struct judgement *other)
{
    enum ending ending = one->outcome.ending;
    if (one->test != other->test || ending != other->outcome.ending)
        return true;
    if (!outcome_ended_by_itself(&one->outcome))
        return false;
    return one->verdict != other->verdict ||
           one->outcome.status != other->outcome.status ||
           strncmp(bytes_text(one->outcome.out), bytes_text(other->outcome.out),
                   SHOWN_BYTES) != 0 ||
           count_newlines(one->outcome.err.data, one->outcome.err.size) !=
               count_newlines(other->outcome.err.data, other->outcome.err.size);
}

/*
 * bash does with a script for sh what sh does. So one that the two run
 * differently was meant for bash, unless sh answered more grids.
 */
static bool later_shell_was_meant(const struct result *result,
                                  const struct result *earlier)
{
    const struct judgement *failure = &result->failure;
    const struct judgement *before = &earlier->failure;
    if (earlier->printed && before->test > failure->test)
        return false;
    return failures_differ(failure, before);
}

/*
 * A source for Python 3 is apt to crash in Python 2, which tells its author
 * nothing. So once it has been parsed, another tool must do more than crash.
 */
bool result_got_further(struct machine *machine, const struct result *result,
                        const struct result *earlier)
{
    enum stage stage = result_stage(result);
    enum stage before = result_stage(earlier);
    if (result->way->form->tool->is_shell && !way_is_function(result->way))
        return stage == PASSED || later_shell_was_meant(result, earlier);
    if (way_was_missed(result, earlier))
        return stage > NOT_BUILT;
    if (!results_share_tool(machine, result, earlier) &&
        !result->way->form->tool->is_shell && before > NOT_BUILT &&
        stage <= CRASHED)
        return false;
    if (stage == NOT_BUILT && before == NOT_BUILT) /* it has no main */
        return result->way->form->template && !way_is_function(earlier->way);
    if (stage == PRINTED && before == PRINTED)
        return result->failure.test > earlier->failure.test;
    return stage > before;
}
