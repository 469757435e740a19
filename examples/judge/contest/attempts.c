/*
 * Take an entry through its ways. It passes if one way passes every grid, and
 * it has no verdict at all if this machine cannot run it.
 */
#include "private.h"

#include <inttypes.h>
#include <unistd.h>

/* ==== One way ============================================================= */

/* What is run, once any build has succeeded. */
struct runnable {
    struct bytes source;
    struct program build, run;
    struct program server; /* it has no command if the way cannot be served */
    struct judgement built;
};

/* A built program may need what else its build made, so it may read that. */
static void entry_build(const struct judging *judging,
                        const struct entry *entry, const struct way *way,
                        struct runnable *runnable)
{
    struct machine *machine = judging->machine;
    solver_show_progress("entry %zu of %zu, getting ready", judging->entry + 1,
                         judging->entries);
    *runnable = (struct runnable){.built = {.verdict = OK}};
    runnable->source =
        parts_join_to_run(machine, &entry->parts, way->method->tool);
    struct bytes file = runnable->source;
    if (way_is_built(way)) {
        runnable->build = way_build_program(machine, way, file);
        way_warm_build(machine, way, &runnable->build);
        runnable->built = judge_build(
            run_alone(machine->runner, &runnable->build, (struct bytes){0}),
            "it does not build");
        file = runnable->built.outcome.out;
    }
    runnable->run = way_run_program(machine, way, file);
    runnable->run.build_folder = program_folder(&runnable->build);
    if (way_can_serve(judging->machine, way))
        runnable->server = way_server_program(machine, way, file);
}

static void runnable_free(struct runnable *runnable)
{
    program_free(&runnable->run);
    program_free(&runnable->server);
    program_free(&runnable->build);
    outcome_free(&runnable->built.outcome);
    bytes_free(&runnable->source);
}

/*
 * The verdict is `build` if the interpreter cannot parse the source. It is
 * believed only if it ends by itself, and can parse an empty source.
 */
static struct judgement entry_parse(struct machine *machine,
                                    const struct entry *entry,
                                    const struct way *way)
{
    struct bytes source =
        parts_join_to_run(machine, &entry->parts, way->method->tool);
    struct outcome parsed = way_parse(machine, way, source);
    bytes_free(&source);
    bool is_refused = parsed.ending == EXITED && parsed.status != 0;
    if (is_refused) {
        struct outcome empty = way_parse(machine, way, (struct bytes){0});
        is_refused = outcome_succeeded(&empty);
        outcome_free(&empty);
    }
    if (is_refused)
        return judge_build(parsed, "it cannot be parsed");
    outcome_free(&parsed);
    return (struct judgement){.verdict = OK};
}

/* Such an error is silent on stdout, and silence passes an unsolvable grid. */
static bool may_not_have_parsed(const struct way *way,
                                const struct result *result)
{
    return way_can_parse(way) && result->erred && !result->printed &&
           !result->by_chance && result->failure.verdict != TIMEOUT;
}

/* If the judgement is a failure, it takes the place of the result's own. */
static void result_overrule(const struct judging *judging,
                            struct result *result, struct judgement judgement)
{
    if (judgement.verdict == OK)
        return;
    outcome_free(&result->failure.outcome);
    result->failure = judgement;
    if (judgement.verdict != BUILD)
        result_show(result, judging, &judgement);
}

static struct result way_run(const struct judging *judging, struct entry *entry,
                             const struct way *way, bool keep_stdout)
{
    struct runnable runnable;
    struct result result = {0};
    entry_build(judging, entry, way, &runnable);
    if (runnable.built.verdict != OK) {
        result.failure = runnable.built;
        runnable.built = (struct judgement){0};
    } else {
        result = trial_until_failure(
            judging, &runnable.run,
            way_can_serve(judging->machine, way) ? &runnable.server : NULL,
            keep_stdout, &entry->forgiven);
    }
    if (may_not_have_parsed(way, &result))
        result_overrule(judging, &result,
                        entry_parse(judging->machine, entry, way));
    if (result.failure.verdict == OK && way_is_function(way))
        result_overrule(judging, &result, reuse_judge(judging, &runnable.run));
    runnable_free(&runnable);
    return result;
}

static void attempt_make(const struct judging *judging, struct entry *entry,
                         struct attempt *attempt, bool keep_stdout)
{
    attempt->result = way_run(judging, entry, attempt->way, keep_stdout);
    attempt->tried = true;
    judgement_add_summary(&attempt->summary, &attempt->result.failure);
}

/* Run a way on the grids that its failure left untried. */
static void attempt_show_rest(const struct judging *judging,
                              const struct entry *entry,
                              struct attempt *attempt)
{
    struct result *result = &attempt->result;
    struct runnable runnable;
    if (result->failure.verdict == OK || result->failure.verdict == BUILD)
        return;
    entry_build(judging, entry, attempt->way, &runnable);
    trial_show_rest(judging, &runnable.run, result);
    runnable_free(&runnable);
}

/*
 * For try. A way that failed in silence may print on a later grid, and has then
 * got further than one that never does.
 */
void entry_show_rest(const struct judging *judging, struct entry *entry)
{
    attempt_show_rest(judging, entry, entry->decisive);
    for (size_t k = 0; k < entry->ways.count; k++) {
        const struct result *best = entry_result(entry);
        struct attempt *attempt = &entry->attempt[k];
        if (best->printed || best->failure.verdict != WRONG)
            return;
        if (!entry_also_tried(entry, attempt))
            continue;
        attempt_show_rest(judging, entry, attempt);
        if (attempt->result.printed)
            entry->decisive = attempt;
    }
}

/* ==== Whose fault ========================================================= */

/* Whether the machine was fit for a way that has been tried. */
static struct probe attempt_probe(struct machine *machine,
                                  const struct attempt *attempt)
{
    const struct judgement *failure = &attempt->result.failure;
    bool has_solved = attempt->result.moves > 0;
    bool has_started =
        failure->verdict == TIMEOUT && !machine->options->memory_given;
    if (failure->outcome.ending == NO_ROOM)
        return (struct probe){.readiness = CRAMPED};
    if (has_solved || has_started)
        return (struct probe){.readiness = READY};
    if (failure->verdict == BUILD && attempt->way->build)
        return machine_probe_own_build(machine, attempt->way,
                                       &failure->outcome);
    return machine_probe(machine, attempt->way);
}

/* If the probe blames the machine, the entry is missed. */
static bool blame_machine(struct machine *machine, struct entries *entries,
                          const struct entry *entry, const struct way *way,
                          struct probe probe)
{
    const char *name = way->name.data;
    if (probe.readiness == MISSING)
        entries_miss(entries, entry->path,
                     "the compiler or interpreter for %s is missing or cannot "
                     "start: %s",
                     name, probe.cause);
    if (probe.readiness == DENIED)
        entries_miss(entries, entry->path,
                     "%s cannot start confined, and needs --allow-read for its "
                     "files: %s",
                     name, probe.cause);
    if (probe.readiness == STARVED)
        entries_miss(entries, entry->path,
                     "%s cannot start under --memory %" PRIu64 ": %s", name,
                     machine->options->megabytes, probe.cause);
    if (probe.readiness == CRAMPED)
        entries_miss(entries, entry->path,
                     "the temporary folder has no room for it; see TMPDIR");
    return probe.readiness != READY;
}

/*
 * If a failure shows that confinement was the cause, the entry is missed. But
 * nothing excuses a wrong answer.
 */
static bool blame_confinement(const struct machine *machine,
                              struct entries *entries,
                              const struct entry *entry)
{
    const struct lack *lack[MAX_LACKS];
    size_t lacks = runner_lacks(machine->runner, lack);
    if (!output_is_blank(entry_result(entry)->failure.outcome.out))
        return false;
    for (size_t k = 0; k < entry->ways.count; k++) {
        struct bytes err = entry->attempt[k].result.failure.outcome.err;
        for (size_t i = 0; i < lacks && err.size > 0; i++) {
            if (text_matches(err.data, lack[i]->sign)) {
                entries_miss(entries, entry->path, "%s", lack[i]->excuse);
                return true;
            }
        }
    }
    return false;
}

/* ==== All the ways ======================================================== */

static void entry_forget_results(struct entry *entry, const struct tests *tests)
{
    for (size_t k = 0; k < entry->ways.count; k++) {
        struct attempt *attempt = &entry->attempt[k];
        result_free(&attempt->result, tests);
        bytes_free(&attempt->summary);
        attempt->tried = false;
    }
    entry->decisive = NULL;
    entry->forgiven = false;
    entry->tools_unknown = false;
}

/*
 * The reported failure is saved with all its stdout, which may be huge. So that
 * of the best way so far is *parked* in a file while the other ways are tried.
 */
static void stdout_park(int file, struct bytes out)
{
    need(ftruncate(file, 0) == 0 && lseek(file, 0, SEEK_SET) == 0 &&
             fd_write(file, out),
         "keep an entry's output in the temporary folder");
}

static void stdout_fetch(int file, struct bytes *out)
{
    bytes_free(out);
    need(lseek(file, 0, SEEK_SET) == 0 && fd_read(file, SIZE_MAX, out),
         "read an entry's output from the temporary folder");
}

/* The earliest way that got furthest, or NULL if the entry is missed. */
static struct attempt *entry_try_ways(const struct judging *judging,
                                      struct entries *entries,
                                      struct entry *entry, int parking)
{
    struct machine *machine = judging->machine;
    struct attempt *first = entry->attempt;
    struct attempt *best = NULL;
    for (struct attempt *attempt = first; attempt < first + entry->ways.count;
         attempt++) {
        if (attempt_turn(machine, entry, attempt) != DUE)
            continue;
        if (blame_machine(machine, entries, entry, attempt->way,
                          machine_find_tool(machine, attempt->way)))
            return NULL;
        attempt_make(judging, entry, attempt, judging->options->save != NULL);
        if (blame_machine(machine, entries, entry, attempt->way,
                          attempt_probe(machine, attempt)))
            return NULL;
        if (!best || attempt_got_further(machine, attempt, best)) {
            best = attempt;
            stdout_park(parking, attempt->result.failure.outcome.out);
        }
        bytes_cut(&attempt->result.failure.outcome.out, SHOWN_BYTES + 1);
    }
    if (!best) /* every way was left out */
        blame_machine(machine, entries, entry, first->way,
                      machine_probe(machine, first->way));
    return best;
}

/* Of ways that are all silent, one that has found a function is the likelier.
 */
static const struct attempt *attempt_meant(const struct entry *entry,
                                           const struct attempt *best)
{
    if (best->result.printed || best->result.failure.verdict != WRONG)
        return best;
    for (size_t k = 0; k < entry->ways.count; k++)
        if (outcome_called_function(&entry->attempt[k].result.failure.outcome))
            return &entry->attempt[k];
    return best;
}

/*
 * Where no grid needs a move, a way passes by doing nothing, as a function does
 * when it is run as a program. So the way is first chosen on a *sample* grid
 * that needs one. A later way of the same tool stays only if it passes that
 * too. The sample counts for nothing else. False if the entry is missed.
 */
static bool entry_choose_on_sample(const struct judging *judging,
                                   struct entries *entries, struct entry *entry,
                                   int parking)
{
    struct judging sample = *judging;
    sample.tests = tests_make_sample();
    const struct attempt *best =
        entry_try_ways(&sample, entries, entry, parking);
    const struct attempt *meant = best ? attempt_meant(entry, best) : NULL;
    for (size_t k = 0; meant && k < entry->ways.count; k++) {
        struct attempt *attempt = &entry->attempt[k];
        if (attempt > meant && meant->result.failure.verdict == OK &&
            attempt->way->method->tool == meant->way->method->tool)
            attempt_make(&sample, entry, attempt, false);
        bool passes = attempt->tried && attempt->result.failure.verdict == OK;
        attempt->is_passed_over = attempt != meant && !passes;
    }
    entry_forget_results(entry, &sample.tests);
    tests_free(&sample.tests);
    return meant != NULL;
}

/* Give the entry its decisive way, or else miss it. */
void entry_judge(const struct judging *judging, struct entries *entries,
                 struct entry *entry)
{
    int parking = runner_make_file(judging->machine->runner);
    entry_forget_results(entry, &judging->tests);
    bool needs_sample =
        entry->ways.count > 1 && !tests_need_a_move(&judging->tests);
    if (!needs_sample ||
        entry_choose_on_sample(judging, entries, entry, parking))
        entry->decisive = entry_try_ways(judging, entries, entry, parking);
    if (entry->decisive && entry_result(entry)->failure.verdict != OK &&
        blame_confinement(judging->machine, entries, entry))
        entry->decisive = NULL;
    if (entry->decisive)
        stdout_fetch(parking, &entry->decisive->result.failure.outcome.out);
    close(parking);
}

/* ==== Whether a saved result stands ======================================= */

/* A busy machine or a missing module can cause these. */
static bool may_be_machines_fault(enum verdict verdict)
{
    return verdict == TIMEOUT || verdict == CRASH || verdict == BUILD;
}

/* Repeat just the step at which it failed. */
static struct judgement attempt_repeat(const struct judging *judging,
                                       const struct entry *entry,
                                       const struct attempt *attempt)
{
    const struct judgement *saved = &attempt->result.failure;
    struct runnable runnable;
    struct judgement again;
    if (saved->verdict == BUILD && way_can_parse(attempt->way))
        return entry_parse(judging->machine, entry, attempt->way);
    entry_build(judging, entry, attempt->way, &runnable);
    if (runnable.built.verdict != OK || saved->verdict == BUILD) {
        again = runnable.built;
        again.outcome.out = again.outcome.err = (struct bytes){0};
    } else if (saved->call > 0) {
        again = reuse_judge(judging, &runnable.run);
    } else {
        again = trial_one_grid(judging, &runnable.run, saved->test);
    }
    runnable_free(&runnable);
    return again;
}

static bool attempt_fails_again(const struct judging *judging,
                                const struct entry *entry,
                                const struct attempt *attempt)
{
    const struct judgement *saved = &attempt->result.failure;
    struct judgement again = attempt_repeat(judging, entry, attempt);
    outcome_free(&again.outcome);
    return again.verdict == saved->verdict &&
           again.outcome.status == saved->outcome.status;
}

/* The result may have been saved under another --way. */
static bool attempt_had_its_turn(struct machine *machine,
                                 const struct entry *entry,
                                 const struct attempt *attempt)
{
    return attempt->tried == (attempt_turn(machine, entry, attempt) == DUE);
}

/* A report advises --jobs 1 for such a failure, so that must have an effect. */
static bool attempt_may_have_been_crowded(const struct attempt *attempt)
{
    return attempt->tried && attempt->result.by_chance &&
           attempt->result.failure.jobs != 1;
}

/*
 * A failure by chance is not tried again, or enough tries would pass it. And
 * the way that the machine let down may not be the one that was reported.
 */
static bool attempt_needs_trying_again(const struct entry *entry,
                                       const struct attempt *attempt)
{
    return attempt->tried && !attempt->result.by_chance &&
           may_be_machines_fault(attempt->result.failure.verdict) &&
           may_be_machines_fault(entry_result(entry)->failure.verdict);
}

bool entry_result_stands(const struct judging *judging,
                         const struct entry *entry)
{
    struct machine *machine = judging->machine;
    const struct attempt *first = entry->attempt;
    const struct attempt *end = first + entry->ways.count;
    for (const struct attempt *attempt = first; attempt < end; attempt++)
        if (!attempt_had_its_turn(machine, entry, attempt) ||
            (judging->options->jobs == 1 &&
             attempt_may_have_been_crowded(attempt)))
            return false;
    for (const struct attempt *attempt = first; attempt < end; attempt++)
        if (attempt_needs_trying_again(entry, attempt) &&
            !attempt_fails_again(judging, entry, attempt))
            return false;
    return true;
}
