/*
 * What this machine can build and run. A *probe* tries a way on a source that
 * does nothing. If even that fails, the fault is not the author's.
 */
#include "judge.h"

#include <inttypes.h>
#include <string.h>

enum { BUILD_SECONDS = 60, PROBE_SECONDS = 10 };

bool way_is_function(const struct way *way)
{
    return way->method->form->kind == FUNCTION_FORM;
}

/* It prints the program. */
struct outcome way_build(const struct way *way, struct bytes source)
{
    return run_alone(&(struct program){.command = way->build.data,
                                       .file_name = way->file_name.data,
                                       .file = source,
                                       .timeout = BUILD_SECONDS,
                                       .is_build = true});
}

/* `file` is the source or, if the way has a build, what that printed. */
struct program way_program(const struct options *options, const struct way *way,
                           struct bytes file)
{
    return (struct program){.command = way->command.data,
                            .file_name =
                                way->build.size ? "entry" : way->file_name.data,
                            .file = file,
                            .timeout = options->timeout,
                            .megabytes = options->megabytes,
                            .calls_function = way_is_function(way)};
}

/* Keep the first line that a run wrote, or else how it ended. */
struct probe probe_failed(enum readiness readiness,
                          const struct outcome *outcome)
{
    struct probe probe = {.readiness = readiness};
    const char *said =
        bytes_text(outcome->err.size ? outcome->err : outcome->out);
    said += strspn(said, "#\r\n "); /* node draws a frame round its words */
    int size = (int)strcspn(said, "\r\n");
    if (size > 0)
        snprintf(probe.cause, CAUSE_SIZE, "%.*s", size, said);
    else if (outcome->ending == TIMED_OUT)
        snprintf(probe.cause, CAUSE_SIZE, "it hangs");
    else
        outcome_describe(outcome, probe.cause);
    return probe;
}

/*
 * A command may object to an empty file, so the limit is blamed by comparing.
 */
static struct probe probe_run(struct program limited)
{
    struct probe probe = {.readiness = READY};
    limited.timeout = PROBE_SECONDS;
    struct program unlimited = limited;
    unlimited.megabytes = 0;

    struct outcome usual = run_alone(&unlimited);
    if (outcome_may_not_have_run(&usual)) {
        probe = probe_failed(MISSING, &usual);
    } else if (limited.megabytes) {
        struct outcome cramped = run_alone(&limited);
        if (cramped.ending != usual.ending || cramped.status != usual.status)
            probe = probe_failed(STARVED, &cramped);
        outcome_free(&cramped);
    }
    outcome_free(&usual);
    return probe;
}

/* For a --build no idle source is known, so only its run is probed. */
static struct probe probe_way(const struct options *options,
                              const struct way *way)
{
    if (!way->method->tool->compiler)
        return probe_run(way_program(options, way, (struct bytes){0}));

    struct bytes source = {0};
    bytes_print(&source, "%s", way->method->tool->idle_source);
    struct outcome built = way_build(way, source);
    struct probe probe = outcome_succeeded(&built)
                             ? probe_run(way_program(options, way, built.out))
                             : probe_failed(MISSING, &built);
    outcome_free(&built);
    bytes_free(&source);
    return probe;
}

/* Many entries share their commands, so each probe is made once. */
struct probe machine_probe(const struct options *options, const struct way *way)
{
    static struct known {
        struct bytes commands;
        struct probe probe;
    } * known;
    static size_t count;

    struct bytes commands = {0};
    bytes_print(&commands, "%s\n%s", bytes_text(way->build), way->command.data);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(known[i].commands.data, commands.data) == 0) {
            bytes_free(&commands);
            return known[i].probe;
        }
    }
    struct probe probe = probe_way(options, way);
    known = resize(known, count + 1, sizeof *known);
    known[count++] = (struct known){commands, probe};
    return probe;
}

static struct outcome run_with_name(const char *command, const char *name)
{
    struct bytes script = {0};
    bytes_print(&script, "%s", command);
    bytes_add_argument(&script, name);
    struct outcome outcome = run_alone(
        &(struct program){.command = script.data, .timeout = PROBE_SECONDS});
    outcome_free(&outcome);
    bytes_free(&script);
    return outcome;
}

/* Whether it is on PATH. */
bool machine_has_program(const char *name)
{
    struct outcome outcome = run_with_name("command -v", name);
    return outcome_succeeded(&outcome);
}

/* A version manager may put a stand-in on PATH that only ends with 127. */
bool machine_starts_interpreter(const char *name)
{
    struct outcome outcome = run_with_name("exec", name);
    return !outcome_may_not_have_run(&outcome);
}

/* macOS refuses any such limit, and every system one above its hard limit. */
void machine_check_memory_limit(const struct options *options)
{
    struct outcome outcome =
        run_alone(&(struct program){.command = ":",
                                    .timeout = PROBE_SECONDS,
                                    .megabytes = options->megabytes});
    if (!outcome_succeeded(&outcome))
        die("--memory %" PRIu64 " cannot be used on this system: %s",
            options->megabytes, probe_failed(STARVED, &outcome).cause);
    outcome_free(&outcome);
}
