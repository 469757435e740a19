/*
 * The two commands. Each takes the entries to their results, and prints them.
 */
#include "judge.h"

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
    if (entries.misses > 0)
        return EXIT_TROUBLE;
    for (size_t i = 0; i < entries.count; i++)
        if (entry_result(&entries.entry[i])->failure.verdict != OK)
            return EXIT_FAILURE;
    return EXIT_SUCCESS;
}

/* ==== rank ================================================================ */

/* Times from different days do not compare. */
static bool saved_result_serves(const struct store *save,
                                const struct judging *judging,
                                struct entry *entry)
{
    if (judging->options->rank_by == SECONDS)
        return false;
    save_load(save, judging, entry);
    return entry->decisive && entry_result_stands(judging, entry);
}

/* `save` is NULL without --save. Return whether a saved result was reused. */
static bool rank_entry(const struct store *save, const struct judging *judging,
                       struct entries *entries, struct entry *entry)
{
    entry_load(entry);
    bool is_reused = save && saved_result_serves(save, judging, entry);
    if (!is_reused)
        entry_judge(judging, entries, entry);
    if (entry->decisive)
        account_make(judging, entry);
    if (save && entry->decisive && !is_reused)
        save_store(save, judging, entry);
    entry_unload(entry, &judging->tests);
    return is_reused;
}

static void rank_entries(const struct store *save,
                         const struct options *options, struct entries *entries)
{
    struct judging judging = judging_begin(options, *entries);
    size_t reused = 0;
    if (save)
        save_prepare(save, *entries);
    for (; judging.entry < entries->count; judging.entry++) {
        if (rank_entry(save, &judging, entries, &entries->entry[judging.entry]))
            reused++;
        signals_obey();
    }
    solver_erase_progress();
    if (save) {
        for (size_t i = 0; i < entries->misses; i++)
            save_withdraw(save, &entries->miss[i]);
        warn("%s: reused %zu saved result%s", save->path, reused,
             plural(reused));
    }
    table_print(&judging, *entries);
    report_below_table(&judging, *entries);
    tests_free(&judging.tests);
}

static void rank(struct options *options, struct entries *entries)
{
    if (!options->save) {
        rank_entries(NULL, options, entries);
        return;
    }
    struct store save = save_open(options);
    rank_entries(&save, options, entries);
    store_close(&save);
}

/* ==== try ================================================================= */

static void try(const struct options *options, struct entries *entries)
{
    if (entries->count + entries->misses > 1)
        die("try takes the file of one entry; for several, use rank");
    if (entries->count == 0)
        return;
    struct judging judging = judging_begin(options, *entries);
    struct entry *entry = entries->entry;
    entry_load(entry);
    entry_judge(&judging, entries, entry);
    if (entry->decisive) {
        entry_show_rest(&judging, entry);
        solver_erase_progress();
        try_print(&judging, entry);
    }
    entry_unload(entry, &judging.tests);
    tests_free(&judging.tests);
}

int main(int argc, char **argv)
{
    solver_use_utf8();
    struct options options = options_read(argc, argv);
    runs_prepare(&options);
    struct entries entries = entries_in_paths(&options);
    if (options.command == RANK_COMMAND)
        rank(&options, &entries);
    else
        try(&options, &entries);
    int status = exit_status(entries);
    entries_free(&entries);
    options_free(&options);
    solver_exit(status);
}
