/*
 * unscramble-judge: run entries to the challenge, and rank them.
 *
 * Each folder is a layer, whose header says what it offers. It includes only
 * those above it here.
 *
 *     base/       text, files and errors, and the rules from unscramble.c
 *     options.h   the command line
 *     grids/      which grids an entry meets
 *     posts/      reading and writing an answer as it is posted
 *     run/        the machine, and one confined process on it
 *     languages/  from a source to its commands
 *     contest/    finding the entries, trying their ways, and the verdict
 *     report/     tables, reports and notes
 *     save/       --save, and whether a saved result stands
 *
 * A *tool* is an interpreter or a compiler. A *form* is one thing that a source
 * may be to a tool, such as a Python function. A *way* is a form fitted to one
 * entry, with its flags and the organiser's commands.
 *
 * An *outcome* is what came of one run, and a *judgement* is that with a
 * verdict. A *result* is what came of one way on all the grids. A *trial* is
 * the work of finding it.
 *
 * A *cell* is the folders of one run at a time, and its *cage* is the kernel's
 * rules that keep the run to them. The *site* is what all cells have in common.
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
        if (entries.entry[i].decisive->failure.verdict != OK)
            return EXIT_FAILURE;
    return EXIT_SUCCESS;
}

/* ==== rank ================================================================ */

/* `save` is NULL without --save. */
static struct writeup rank_entry(struct save *save,
                                 const struct judging *judging,
                                 struct entries *entries)
{
    struct entry *entry = &entries->entry[judging->entry];
    struct writeup writeup = {0};
    entry_load(entries, entry);
    bool is_reused = save && save_reuse(save, judging, entry);
    if (!is_reused)
        entry_judge(judging, entries, entry);
    if (entry->decisive)
        writeup = writeup_make(
            judging, entry, save ? save->folders.word[judging->entry] : NULL);
    if (save && entry->decisive && !is_reused)
        save_store(save, judging, entry, &writeup);
    entry_unload(entry, &judging->tests);
    return writeup;
}

static void rank_entries(struct save *save, struct machine *machine,
                         struct entries *entries)
{
    struct judging judging = judging_begin(machine, *entries);
    struct writeup *writeups = allocate(entries->count, sizeof *writeups);
    if (save)
        save_prepare(save, &judging, *entries);
    for (; judging.entry < entries->count; judging.entry++) {
        writeups[judging.entry] = rank_entry(save, &judging, entries);
        signals_obey();
    }
    solver_erase_progress();
    if (save) {
        for (size_t i = 0; i < entries->misses; i++)
            save_withdraw(save, &entries->miss[i]);
        save_tell_of_reuse(save);
    }

    struct ranking ranking = {&judging, *entries, writeups};
    table_print(&ranking);
    report_below_table(&ranking);
    for (size_t i = 0; i < entries->count; i++)
        writeup_free(&writeups[i]);
    free(writeups);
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
        if (is_posting && entry->decisive->failure.verdict == OK)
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
