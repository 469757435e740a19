/*
 * What this machine can build and run. A *probe* tries a way on a source that
 * does nothing. If even that fails, the fault is not the author's. But a
 * command may object to such a source, so a limit is blamed only by comparing:
 * the probe must end otherwise without it.
 */
#include "../judge.h"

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

struct probe machine_find_tool(const struct way *way)
{
    const struct install *install = way_install(way);
    struct probe probe = ALL_READY;
    if (install && !install->program) {
        probe.readiness = MISSING;
        memcpy(probe.cause, install->cause, CAUSE_SIZE);
    }
    return probe;
}

/* The program is freed. */
static struct outcome run_idle(struct program program)
{
    if (program.purpose != TO_BUILD)
        program.timeout = PROBE_SECONDS;
    return run_once(program, (struct bytes){0});
}

/* The program is freed. */
static bool ends_otherwise(struct program program, const struct outcome *usual)
{
    struct outcome other = run_idle(program);
    bool differs = other.ending != usual->ending ||
                   other.status != usual->status ||
                   outcome_was_denied(&other) != outcome_was_denied(usual);
    outcome_free(&other);
    return differs;
}

/*
 * Whether the program ended so for want of access. The words of a #! line are
 * an entry's, and never run with more; so there its own complaint must do.
 */
static bool was_denied(const struct way *way, const struct program *program,
                       const struct outcome *usual)
{
    if (!access_is_confined())
        return false;
    if (way->has_line)
        return outcome_was_denied(usual) || outcome_may_not_have_run(usual);
    struct program unbarred = program_copy(program);
    unbarred.reads_all = true;
    return ends_otherwise(unbarred, usual);
}

static bool was_starved(const struct options *options, const struct way *way,
                        struct bytes file, const struct outcome *usual)
{
    struct options unlimited = *options;
    unlimited.megabytes = 0;
    return options->memory_given &&
           ends_otherwise(way_run_program(&unlimited, way, file), usual);
}

static struct probe probe_run(const struct options *options,
                              const struct way *way, struct bytes file)
{
    struct program program = way_run_program(options, way, file);
    struct outcome usual = run_idle(program_copy(&program));
    enum readiness readiness = READY;
    if (outcome_succeeded(&usual) && !outcome_was_denied(&usual))
        readiness = READY;
    else if (was_starved(options, way, file, &usual))
        readiness = STARVED;
    else if (was_denied(way, &program, &usual))
        readiness = DENIED;
    else if (outcome_may_not_have_run(&usual))
        readiness = MISSING;
    struct probe probe = probe_failed(readiness, &usual);
    outcome_free(&usual);
    program_free(&program);
    return probe;
}

static struct probe probe_build_and_run(const struct options *options,
                                        const struct way *way)
{
    struct bytes source = bytes_of(way->method->tool->idle_source);
    struct program build = way_build_program(options, way, source);
    struct outcome built = run_idle(program_copy(&build));
    struct probe probe;
    if (outcome_succeeded(&built))
        probe = probe_run(options, way, built.out);
    else
        probe = probe_failed(was_denied(way, &build, &built) ? DENIED : MISSING,
                             &built);
    outcome_free(&built);
    program_free(&build);
    return probe;
}

/* For a --build no idle source is known, so only its run is probed. */
static struct probe probe_way(const struct options *options,
                              const struct way *way)
{
    struct probe probe = machine_find_tool(way);
    if (probe.readiness != READY)
        return probe;
    if (way->method->tool->compiler)
        return probe_build_and_run(options, way);
    return probe_run(options, way, (struct bytes){0});
}

/* Many entries share their commands, so each probe is made once. */
struct probe machine_probe(const struct options *options, const struct way *way)
{
    static struct known {
        struct bytes rules;
        struct probe probe;
    } * known;
    static size_t count;

    struct bytes rules = {0};
    way_add_rules(&rules, options, way);
    for (size_t i = 0; i < count; i++) {
        if (bytes_equal(known[i].rules, rules)) {
            bytes_free(&rules);
            return known[i].probe;
        }
    }
    struct probe probe = probe_way(options, way);
    known = resize(known, count + 1, sizeof *known);
    known[count++] = (struct known){rules, probe};
    return probe;
}

/* For a --build that has failed on an entry's source. */
struct probe machine_probe_own_build(const struct options *options,
                                     const struct way *way,
                                     const struct outcome *failure)
{
    struct probe probe = ALL_READY;
    if (outcome_may_not_have_run(failure))
        probe = probe_failed(MISSING, failure);
    if (!access_is_confined())
        return probe;

    struct program build = way_build_program(options, way, (struct bytes){0});
    struct outcome usual = run_idle(program_copy(&build));
    if (!outcome_succeeded(&usual) && was_denied(way, &build, &usual))
        probe = probe_failed(DENIED, &usual);
    outcome_free(&usual);
    program_free(&build);
    return probe;
}
