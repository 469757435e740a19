/* The two modes. Each takes the entries to their results, and prints them. */
#include "judge.h"

#include <inttypes.h>
#include <stdlib.h>

static struct judging judging_begin(const struct options *options,
                                    struct entries entries)
{
    return (struct judging){.options = options,
                            .tests = tests_make(options),
                            .entries = entries.count};
}

static int exit_status(struct entries entries)
{
    int status = EXIT_SUCCESS;
    for (size_t i = 0; i < entries.count; i++) {
        if (!entries.entry[i].decisive)
            return EXIT_TROUBLE;
        if (entry_result(&entries.entry[i])->failure.verdict != OK)
            status = EXIT_FAILURE;
    }
    return entries.incomplete ? EXIT_TROUBLE : status;
}

/* ==== rank ================================================================ */

/* All records come first, so that a bad folder is refused at once. */
static void load_saved_results(const struct judging *judging,
                               struct entries entries)
{
    save_prepare(judging->options, entries);
    for (size_t i = 0; i < entries.count; i++) {
        struct entry *entry = &entries.entry[i];
        save_load(judging, entry);
        if (entry->decisive)
            account_of_ranked_failure(judging, entry);
        entry_drop_output(entry);
    }
}

/* Times from different days do not compare. */
static bool saved_result_serves(const struct judging *judging,
                                const struct entry *entry)
{
    return entry->decisive && judging->options->rank_by != SECONDS &&
           entry_result_stands(judging, entry);
}

static void rank_afresh(const struct judging *judging, struct entry *entry)
{
    bytes_free(&entry->failure);
    entry_judge(judging, entry);
    if (entry->decisive)
        account_of_ranked_failure(judging, entry);
    if (entry->decisive && judging->options->save)
        save_store(judging, entry);
    entry_drop_output(entry);
}

static struct entries rank_sources(const struct options *options)
{
    if (options->megabytes)
        machine_check_memory_limit(options);
    struct entries entries = entries_in_paths(options);
    struct judging judging = judging_begin(options, entries);
    size_t reused = 0;
    if (options->save)
        load_saved_results(&judging, entries);
    for (; judging.entry < entries.count; judging.entry++) {
        struct entry *entry = &entries.entry[judging.entry];
        if (saved_result_serves(&judging, entry))
            reused++;
        else
            rank_afresh(&judging, entry);
        signals_obey();
    }
    meter_erase();
    if (options->save)
        warn("%s: reused %zu saved result%s", options->save, reused,
             plural(reused));
    table_print(&judging, entries);
    report_below_ranks(&judging, entries);
    tests_free(&judging.tests);
    return entries;
}

/* ==== The command mode ==================================================== */

static void judge_command(const struct judging *judging, struct entry *entry)
{
    struct way *way = &entry->ways.way[0];
    struct program program = {.command = way->command.data,
                              .timeout = judging->options->timeout};
    way->result = trial_every_grid(judging, &program);
    entry->decisive = way;
    if (way->result.failure.verdict != OK)
        account_of_command_failure(judging, entry);
    entry_drop_output(entry);
}

static struct entries judge_commands(const struct options *options)
{
    struct entries entries = entries_with_commands(options);
    struct judging judging = judging_begin(options, entries);
    for (; judging.entry < entries.count; judging.entry++)
        judge_command(&judging, &entries.entry[judging.entry]);
    meter_erase();
    table_print(&judging, entries);
    report_below_commands(&judging, entries);
    tests_free(&judging.tests);
    return entries;
}

int main(int argc, char **argv)
{
    struct options options = options_read(argc, argv);
    runs_prepare();
    if (options.seed_drawn)
        warn("using --seed %" PRIu64, options.seed);
    struct entries entries =
        options.rank ? rank_sources(&options) : judge_commands(&options);
    int status = exit_status(entries);
    entries_free(&entries);
    options_free(&options);
    solver_exit(status);
}
