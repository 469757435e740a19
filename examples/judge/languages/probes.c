/*
 * What this machine can build and run. A *probe* tries a way on a source that
 * does nothing. If even that fails, the fault is not the author's. But a
 * command may object to such a source, so a limit is blamed only by comparing:
 * the probe must end otherwise without it.
 */
#include "private.h"

#include <stdlib.h>
#include <string.h>

enum { PROBE_SECONDS = 10 };

static const struct probe ALL_READY = {.readiness = READY};

static struct probe probe_failed(enum readiness readiness,
                                 const struct outcome *outcome)
{
    struct probe probe = {.readiness = readiness};
    outcome_first_words(outcome, probe.cause);
    return probe;
}

struct probe machine_find_tool(struct machine *machine, const struct way *way)
{
    const struct install *install = way_install(machine, way);
    struct probe probe = ALL_READY;
    if (install && !install->program) {
        probe.readiness = MISSING;
        memcpy(probe.cause, install->cause, CAUSE_SIZE);
    }
    return probe;
}

/* The program is freed. */
static struct outcome run_idle(struct machine *machine, struct program program)
{
    if (program.purpose != TO_BUILD)
        program.timeout = PROBE_SECONDS;
    return run_once(machine->runner, program, (struct bytes){0});
}

/* The program is freed. */
static bool ends_otherwise(struct machine *machine, struct program program,
                           const struct outcome *usual)
{
    struct outcome other = run_idle(machine, program);
    bool differs = other.ending != usual->ending ||
                   other.status != usual->status ||
                   outcome_was_denied(&other) != outcome_was_denied(usual);
    outcome_free(&other);
    return differs;
}

/*
 * Whether the program ended so for want of access. The words of a #! line or
 * of a post are an entry's, and never run with more; so there its own complaint
 * must do.
 */
static bool was_denied(struct machine *machine, const struct way *way,
                       const struct program *program,
                       const struct outcome *usual)
{
    if (!access_is_confined(&machine->access))
        return false;
    if (way->has_line || way->posted_flags.size > 0)
        return outcome_was_denied(usual) || outcome_may_not_have_run(usual);
    struct program unbarred = program_copy(program);
    unbarred.reads_all = true;
    return ends_otherwise(machine, unbarred, usual);
}

/* The same, for want of memory. A limit is part of some tools' commands. */
static bool was_starved(struct machine *machine, const struct way *way,
                        struct bytes file, const struct outcome *usual)
{
    const struct options *options = machine->options;
    struct options unlimited = *options;
    unlimited.megabytes = 0;
    if (!options->memory_given)
        return false;
    machine->options = &unlimited;
    struct program program = way_run_program(machine, way, file);
    machine->options = options;
    return ends_otherwise(machine, program, usual);
}

static struct probe probe_run(struct machine *machine, const struct way *way,
                              struct bytes file)
{
    struct program program = way_run_program(machine, way, file);
    struct outcome usual = run_idle(machine, program_copy(&program));
    enum readiness readiness = READY;
    if (outcome_succeeded(&usual) &&
        !(access_is_confined(&machine->access) && outcome_was_denied(&usual)))
        readiness = READY;
    else if (was_starved(machine, way, file, &usual))
        readiness = STARVED;
    else if (was_denied(machine, way, &program, &usual))
        readiness = DENIED;
    else if (outcome_may_not_have_run(&usual))
        readiness = MISSING;
    struct probe probe = probe_failed(readiness, &usual);
    outcome_free(&usual);
    program_free(&program);
    return probe;
}

static struct probe probe_build_and_run(struct machine *machine,
                                        const struct way *way)
{
    struct bytes source = bytes_of(way->form->tool->idle_source);
    struct program build = way_build_program(machine, way, source);
    way_warm_build(machine, way, &build);
    struct outcome built = run_idle(machine, program_copy(&build));
    struct probe probe;
    if (outcome_succeeded(&built))
        probe = probe_run(machine, way, built.out);
    else
        probe = probe_failed(was_denied(machine, way, &build, &built) ? DENIED
                                                                      : MISSING,
                             &built);
    outcome_free(&built);
    program_free(&build);
    return probe;
}

/* For a --build no idle source is known, so only its run is probed. */
static struct probe probe_way(struct machine *machine, const struct way *way)
{
    struct probe probe = machine_find_tool(machine, way);
    if (probe.readiness != READY)
        return probe;
    if (!way->form->tool->compiler)
        return probe_run(machine, way, (struct bytes){0});
    struct way as_program = *way;
    as_program.form = &(struct form){.tool = way->form->tool};
    return probe_build_and_run(machine, &as_program);
}

/* Many entries share their commands, so each probe is made once. */
struct probe machine_probe(struct machine *machine, const struct way *way)
{
    struct bytes question = {0};
    bytes_print(&question, "what comes of");
    way_add_rules(&question, machine, way);
    struct probe *probe = machine_recall(machine, question.data);
    if (!probe) {
        probe = allocate(1, sizeof *probe);
        *probe = probe_way(machine, way);
        machine_remember(machine, question.data, probe, free);
    }
    bytes_free(&question);
    return *probe;
}

/* For a --build that has failed on an entry's source. */
struct probe machine_probe_own_build(struct machine *machine,
                                     const struct way *way,
                                     const struct outcome *failure)
{
    struct probe probe = ALL_READY;
    if (outcome_may_not_have_run(failure))
        probe = probe_failed(MISSING, failure);
    if (!access_is_confined(&machine->access))
        return probe;

    struct program build = way_build_program(machine, way, (struct bytes){0});
    struct outcome usual = run_idle(machine, program_copy(&build));
    if (!outcome_succeeded(&usual) && was_denied(machine, way, &build, &usual))
        probe = probe_failed(DENIED, &usual);
    outcome_free(&usual);
    program_free(&build);
    return probe;
}
