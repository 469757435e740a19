/*
 * unscramble-judge: run entries to the challenge, and rank them.
 *
 * Each folder is a layer, whose header says what it offers. It includes only
 * those before it here:
 *
 *     base/  options.h  grids/  posts/  run/  languages/  contest/  report/
 *     save/
 *
 * This file has the two commands. Each takes the entries to their results, and
 * prints them.
 *
 * SPDX-License-Identifier: MIT
 */
#include "save/save.h"

#include <stdlib.h>

static struct judging judging_begin(struct machine *machine,
                                    struct entries entries)
{
    access_settle(&machine->access);
    return (struct judging){.options = machine->options,
                            .machine = machine,
                            .tests = tests_make(machine->options),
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
static bool saved_result_serves(const struct save *save,
                                const struct judging *judging,
                                struct entry *entry)
{
    if (judging->options->rank_by == SECONDS)
        return false;
    save_load(save, judging, entry);
    return entry->decisive && entry_result_stands(judging, entry);
}

/* `save` is NULL without --save. Return whether a saved result was reused. */
static bool rank_entry(const struct save *save, const struct judging *judging,
                       struct entries *entries, struct entry *entry)
{
    entry_load(entries, entry);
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

static void rank_entries(struct save *save, struct machine *machine,
                         struct entries *entries)
{
    struct judging judging = judging_begin(machine, *entries);
    size_t reused = 0;
    if (save)
        save_prepare(save, &judging, *entries);
    for (; judging.entry < entries->count; judging.entry++) {
        if (rank_entry(save, &judging, entries, &entries->entry[judging.entry]))
            reused++;
        signals_obey();
    }
    solver_erase_progress();
    if (save) {
        for (size_t i = 0; i < entries->misses; i++)
            save_withdraw(save, &entries->miss[i]);
        warn("%s: reused %zu saved result%s", save->top.path, reused,
             plural(reused));
    }
    table_print(&judging, *entries);
    report_below_table(&judging, *entries);
    tests_free(&judging.tests);
}

static void rank(struct options *options, struct machine *machine,
                 struct entries *entries)
{
    if (!options->save) {
        rank_entries(NULL, machine, entries);
        return;
    }
    struct save save = save_open(options);
    access_hide(&machine->access, options->save);
    rank_entries(&save, machine, entries);
    save_close(&save);
}

/* ==== try ================================================================= */

static void try(struct machine *machine, struct entries *entries)
{
    if (entries->count + entries->misses > 1)
        die("try takes the file of one entry; for several, use rank");
    if (entries->count == 0)
        return;
    struct judging judging = judging_begin(machine, *entries);
    struct entry *entry = entries->entry;
    entry_load(entries, entry);
    entry_judge(&judging, entries, entry);
    if (entry->decisive) {
        if (options_show_every_run(judging.options))
            entry_show_rest(&judging, entry);
        solver_erase_progress();
        bool is_posting = options_write_post(judging.options);
        try_print(is_posting ? stderr : stdout, &judging, entry);
        if (is_posting && entry_result(entry)->failure.verdict == OK)
            posting_print(&judging, entry);
    }
    entry_unload(entry, &judging.tests);
    tests_free(&judging.tests);
}

int main(int argc, char **argv)
{
    solver_use_utf8();
    struct options options = options_read(argc, argv);
    struct machine machine;
    machine_open(&machine, &options);
    struct entries entries = entries_in_paths(&machine);
    if (options.command == RANK_COMMAND)
        rank(&options, &machine, &entries);
    else
        try(&machine, &entries);
    int status = exit_status(entries);
    entries_free(&entries);
    machine_close(&machine);
    options_free(&options);
    solver_exit(status);
}
