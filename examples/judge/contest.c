/*
 * Take an entry through its ways. It passes if one way passes every grid, and
 * it has no verdict at all if this machine cannot run it.
 */
#include "judge.h"

#include <inttypes.h>

/* A way with no build always succeeds in it. */
static struct judgement entry_build(const struct judging *judging,
                                    const struct entry *entry,
                                    const struct way *way)
{
    if (way->build.size == 0)
        return (struct judgement){.verdict = OK};
    meter_show("entry %zu of %zu, building", judging->entry + 1,
               judging->entries);
    return judge_build(way_build(way, entry->source_to_run));
}

static struct program entry_program(const struct judging *judging,
                                    const struct entry *entry,
                                    const struct way *way,
                                    const struct judgement *built)
{
    return way_program(judging->options, way,
                       way->build.size ? built->outcome.out
                                       : entry->source_to_run);
}

static struct result way_run(const struct judging *judging, struct entry *entry,
                             const struct way *way, bool keep_stdout)
{
    struct judgement built = entry_build(judging, entry, way);
    if (built.verdict != OK)
        return (struct result){.failure = built};
    struct program program = entry_program(judging, entry, way, &built);
    struct result result =
        trial_until_failure(judging, &program, keep_stdout, &entry->forgiven);
    outcome_free(&built.outcome);
    return result;
}

static void way_try(const struct judging *judging, struct entry *entry,
                    struct way *way, bool keep_stdout)
{
    const struct judgement *failure = &way->result.failure;
    way->result = way_run(judging, entry, way, keep_stdout);
    way->tried = true;
    bytes_free(&way->summary);
    bytes_print(&way->summary, "%s", failure->cause);
    if (*failure->outcome.called)
        bytes_print(&way->summary, "; called: %s", failure->outcome.called);
    excerpt_add_one_line(&way->summary, "; stderr: ", failure->outcome.err);
}

/* ==== Whose fault ========================================================= */

/* Whether the machine was fit for a way that has been tried. */
static struct probe way_probe(const struct options *options,
                              const struct way *way)
{
    const struct probe ready = {.readiness = READY};
    const struct judgement *failure = &way->result.failure;
    if (way->result.moves > 0)
        return ready; /* it has solved a grid */
    if (failure->verdict == TIMEOUT && options->megabytes == 0)
        return ready; /* it has started */
    if (failure->verdict == BUILD && !way->method->tool->compiler)
        return outcome_may_not_have_run(&failure->outcome)
                   ? probe_failed(MISSING, &failure->outcome)
                   : ready;
    return machine_probe(options, way);
}

/* If the machine is to blame for a way's result, say so and return true. */
static bool blame_machine(const struct options *options,
                          const struct entry *entry, const struct way *way)
{
    struct probe probe = way_probe(options, way);
    if (probe.readiness == MISSING)
        warn("%s: not judged: the compiler or interpreter for %s is missing or "
             "cannot start: %s",
             entry->path, way->name.data, probe.cause);
    if (probe.readiness == STARVED)
        warn("%s: not judged: %s cannot start under --memory %" PRIu64 ": %s",
             entry->path, way->name.data, options->megabytes, probe.cause);
    return probe.readiness != READY;
}

/* ==== Which way =========================================================== */

/* How sure we are that the author meant a way; more is surer. */
enum sign { NOT_BUILT, SILENT, COMPLAINED, SLOW_OR_UNLUCKY, PRINTED, PASSED };

static enum sign result_sign(const struct result *result)
{
    if (result->failure.verdict == OK)
        return PASSED;
    if (result->failure.verdict == BUILD)
        return NOT_BUILT;
    if (result->printed)
        return PRINTED;
    if (result->failure.verdict == TIMEOUT || result->by_chance)
        return SLOW_OR_UNLUCKY;
    return result->failure.outcome.err.size > 0 ? COMPLAINED : SILENT;
}

/* Set `decisive` to the earliest way with the surest sign, or else to NULL. */
void entry_judge(const struct judging *judging, struct entry *entry)
{
    const struct options *options = judging->options;
    struct ways *ways = &entry->ways;
    struct way *best = NULL;
    entry->decisive = NULL;
    entry->forgiven = false;
    for (size_t k = 0; k < ways->count; k++)
        ways->way[k].tried = false;

    for (struct way *way = ways->way; way < ways->way + ways->count; way++) {
        if (way_turn(options, entry, way) != DUE)
            continue;
        /* Only the reported failure is saved whole, and stdout may be huge. */
        bool may_be_saved = options->save && !(best && best->result.printed);
        way_try(judging, entry, way, may_be_saved);
        if (blame_machine(options, entry, way))
            return;
        if (!best || result_sign(&way->result) > result_sign(&best->result))
            best = way;
    }
    entry->decisive = best;
}

/* ==== Saved results ======================================================= */

/* A busy machine or a missing module can cause these. */
static bool may_be_machines_fault(enum verdict verdict)
{
    return verdict == TIMEOUT || verdict == CRASH || verdict == BUILD;
}

/* Whether building again, and running the one grid, fails in the same way. */
static bool way_fails_again(const struct judging *judging,
                            const struct entry *entry, const struct way *way)
{
    const struct judgement *saved = &way->result.failure;
    struct judgement again = entry_build(judging, entry, way);
    if (again.verdict == OK && saved->verdict != BUILD) {
        struct judgement built = again;
        struct program program = entry_program(judging, entry, way, &built);
        again = trial_one_grid(judging, &program, saved->test);
        outcome_free(&built.outcome);
    }
    outcome_free(&again.outcome);
    return again.verdict == saved->verdict &&
           again.outcome.status == saved->outcome.status;
}

/*
 * Whether the same ways would be tried today, with the same results in hand. It
 * may have been saved under --way, or by a release that gave up sooner.
 */
static bool way_had_its_turn(const struct options *options,
                             const struct entry *entry, const struct way *way)
{
    return way->tried == (way_turn(options, entry, way) == DUE);
}

/* A report advises --jobs 1 for such a failure, so that must have an effect. */
static bool way_may_have_been_crowded(const struct way *way)
{
    return way->tried && way->result.by_chance && way->result.failure.jobs != 1;
}

/*
 * A failure by chance is not tried again, or enough tries would pass it. And
 * the way that the machine let down may not be the one that was reported.
 */
static bool way_needs_trying_again(const struct entry *entry,
                                   const struct way *way)
{
    return way->tried && !way->result.by_chance &&
           may_be_machines_fault(way->result.failure.verdict) &&
           may_be_machines_fault(entry_result(entry)->failure.verdict);
}

bool entry_result_stands(const struct judging *judging,
                         const struct entry *entry)
{
    const struct options *options = judging->options;
    const struct way *first = entry->ways.way;
    const struct way *end = first + entry->ways.count;
    for (const struct way *way = first; way < end; way++)
        if (!way_had_its_turn(options, entry, way) ||
            (options->jobs == 1 && way_may_have_been_crowded(way)))
            return false;
    for (const struct way *way = first; way < end; way++)
        if (way_needs_trying_again(entry, way) &&
            !way_fails_again(judging, entry, way))
            return false;
    return true;
}
