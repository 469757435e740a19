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
    struct wrapped source;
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
    runnable->source = way_wrap(machine, way, &entry->parts);
    struct bytes file = runnable->source.text;
    if (way_is_built(way)) {
        runnable->build = way_build_program(machine, way, file);
        wrapped_screen(&runnable->source, &runnable->build);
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
    wrapped_screen(&runnable->source, &runnable->run);
    wrapped_screen(&runnable->source, &runnable->server);
}

static void runnable_free(struct runnable *runnable)
{
    program_free(&runnable->run);
    program_free(&runnable->server);
    program_free(&runnable->build);
    outcome_free(&runnable->built.outcome);
    bytes_free(&runnable->source.text);
}

/*
 * The verdict is `build` if the interpreter cannot parse the source. It is
 * believed only if it ends by itself, and can parse an empty source.
 */
static struct judgement entry_parse(struct machine *machine,
                                    const struct entry *entry,
                                    const struct way *way)
{
    struct wrapped source = way_wrap(machine, way, &entry->parts);
    struct outcome parsed = way_parse(machine, &source);
    bytes_free(&source.text);
    bool is_refused = parsed.ending == EXITED && parsed.status != 0;
    if (is_refused) {
        struct outcome empty =
            way_parse(machine, &(struct wrapped){.way = way});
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

static void result_make(const struct judging *judging, struct entry *entry,
                        struct result *result, bool keep_stdout)
{
    struct result found = way_run(judging, entry, result->way, keep_stdout);
    found.way = result->way;
    found.is_passed_over = result->is_passed_over;
    *result = found;
    result->tried = true;
    judgement_add_summary(&result->summary, &result->failure);
}

/* Run a way on the grids that its failure left untried. */
static void result_show_rest(const struct judging *judging,
                             const struct entry *entry, struct result *result)
{
    struct runnable runnable;
    if (result->failure.verdict == OK || result->failure.verdict == BUILD)
        return;
    entry_build(judging, entry, result->way, &runnable);
    trial_show_rest(judging, &runnable.run, result);
    runnable_free(&runnable);
}

/*
 * For try. A way that failed in silence may print on a later grid, and has then
 * got further than one that never does.
 */
void entry_show_rest(const struct judging *judging, struct entry *entry)
{
    result_show_rest(judging, entry, entry->decisive);
    for (size_t k = 0; k < entry->ways.count; k++) {
        const struct result *best = entry->decisive;
        struct result *result = &entry->results[k];
        if (best->printed || best->failure.verdict != WRONG)
            return;
        if (!entry_also_tried(entry, result))
            continue;
        result_show_rest(judging, entry, result);
        if (result->printed)
            entry->decisive = result;
    }
}

/* ==== Whose fault ========================================================= */

/* Whether the machine was fit for a way that has been tried. */
static struct probe result_probe(struct machine *machine,
                                 const struct result *result)
{
    const struct judgement *failure = &result->failure;
    bool has_solved = result->moves > 0;
    bool has_started =
        failure->verdict == TIMEOUT && !machine->options->memory_given;
    if (failure->outcome.ending == NO_ROOM)
        return (struct probe){.readiness = CRAMPED};
    if (has_solved || has_started)
        return (struct probe){.readiness = READY};
    if (failure->verdict == BUILD && result->way->build)
        return machine_probe_own_build(machine, result->way, &failure->outcome);
    return machine_probe(machine, result->way);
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
    if (!output_is_blank(entry->decisive->failure.outcome.out))
        return false;
    for (size_t k = 0; k < entry->ways.count; k++) {
        for (size_t i = 0; i < lacks; i++) {
            if (outcome_shows_lack(&entry->results[k].failure.outcome,
                                   lack[i])) {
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
        struct result *result = &entry->results[k];
        result_free(result, tests);
        bytes_free(&result->summary);
        *result = (struct result){.way = result->way,
                                  .is_passed_over = result->is_passed_over};
    }
    entry->decisive = NULL;
    entry->forgiven = false;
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
static struct result *entry_try_ways(const struct judging *judging,
                                     struct entries *entries,
                                     struct entry *entry, int parking)
{
    struct machine *machine = judging->machine;
    struct result *best = NULL;
    for (size_t k = 0; k < entry->ways.count; k++) {
        struct result *result = &entry->results[k];
        if (result_turn(machine, entry, result) != DUE)
            continue;
        if (blame_machine(machine, entries, entry, result->way,
                          machine_find_tool(machine, result->way)))
            return NULL;
        result_make(judging, entry, result, judging->options->save != NULL);
        if (blame_machine(machine, entries, entry, result->way,
                          result_probe(machine, result)))
            return NULL;
        if (!best || result_got_further(machine, result, best)) {
            best = result;
            stdout_park(parking, result->failure.outcome.out);
        }
        bytes_cut(&result->failure.outcome.out, SHOWN_BYTES + 1);
    }
    if (!best) /* every way was left out */
        blame_machine(machine, entries, entry, entry->ways.way,
                      machine_probe(machine, entry->ways.way));
    return best;
}

/*
 * Of ways that are all silent, one that has found a function is the likelier.
 */
static const struct result *result_meant(const struct entry *entry,
                                         const struct result *best)
{
    if (best->printed || best->failure.verdict != WRONG)
        return best;
    for (size_t k = 0; k < entry->ways.count; k++)
        if (outcome_called_function(&entry->results[k].failure.outcome))
            return &entry->results[k];
    return best;
}

/* A later way of the same tool stays only if it passes the sample too. */
static void entry_pass_over_others(const struct judging *sample,
                                   struct entry *entry,
                                   const struct result *meant)
{
    for (size_t k = 0; k < entry->ways.count; k++) {
        struct result *result = &entry->results[k];
        if (result > meant && meant->failure.verdict == OK &&
            result->way->form->tool == meant->way->form->tool)
            result_make(sample, entry, result, false);
        bool passes = result->tried && result->failure.verdict == OK;
        result->is_passed_over = result != meant && !passes;
    }
}

/*
 * Where no grid needs a move, a way passes by doing nothing, as a function does
 * when it is run as a program. So the way is first chosen on a *sample* grid
 * that needs one. The sample counts for nothing else. False if the entry is
 * missed.
 */
static bool entry_choose_on_sample(const struct judging *judging,
                                   struct entries *entries, struct entry *entry,
                                   int parking)
{
    struct judging sample = *judging;
    sample.tests = tests_make_sample();
    const struct result *best =
        entry_try_ways(&sample, entries, entry, parking);
    if (best)
        entry_pass_over_others(&sample, entry, result_meant(entry, best));
    entry_forget_results(entry, &sample.tests);
    tests_free(&sample.tests);
    return best != NULL;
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
    if (entry->decisive && entry->decisive->failure.verdict != OK &&
        blame_confinement(judging->machine, entries, entry))
        entry->decisive = NULL;
    if (entry->decisive)
        stdout_fetch(parking, &entry->decisive->failure.outcome.out);
    close(parking);
}

/* ==== A failure, once more ================================================ */

/* Repeat just the step at which it failed. */
static struct judgement result_repeat(const struct judging *judging,
                                      const struct entry *entry,
                                      const struct result *result)
{
    const struct judgement *saved = &result->failure;
    struct runnable runnable;
    struct judgement again;
    if (saved->verdict == BUILD && way_can_parse(result->way))
        return entry_parse(judging->machine, entry, result->way);
    entry_build(judging, entry, result->way, &runnable);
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

bool result_fails_again(const struct judging *judging,
                        const struct entry *entry, const struct result *result)
{
    const struct judgement *saved = &result->failure;
    struct judgement again = result_repeat(judging, entry, result);
    outcome_free(&again.outcome);
    return again.verdict == saved->verdict &&
           again.outcome.status == saved->outcome.status;
}
