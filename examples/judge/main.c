/* Take each entry from its source to its result, then print them all. */
#include "judge.h"

#include <inttypes.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { BUILD_SECONDS = 60 };

/*
 * If a command cannot even run on an empty file, the fault is this machine's
 * and not the author's. The shell's last words say what is missing.
 */
static bool machine_lacks(struct program program, const struct entry *entry)
{
    if (!program.file_name || !outcome_never_ran(&entry->result.outcome))
        return false;
    program.file = (struct bytes){0};
    struct outcome outcome = run_alone(&program);
    bool lacks = outcome_never_ran(&outcome);
    bytes_add(&outcome.err, "", 0);
    if (lacks)
        warn("%s: not judged: the compiler or interpreter for %s is missing or "
             "cannot start: %.*s",
             entry->path, entry->language.name.data,
             (int)strcspn(outcome.err.data, "\n"), outcome.err.data);
    outcome_free(&outcome);
    return lacks;
}

/* Build the entry if need be, and judge it. False if this machine cannot. */
static bool entry_judge(const struct judging *judging, struct entry *entry)
{
    const struct language *language = &entry->language;
    struct program program = {language->build.data, language->file_name.data,
                              entry->source, BUILD_SECONDS, 0};
    struct outcome built = {0};
    if (language->build.size) {
        meter_show("entry %zu of %zu, building", judging->entry + 1,
                   judging->entries);
        built = run_alone(&program);
        if (built.ending != EXITED || built.status != 0) {
            bytes_free(&built.out);
            entry->result = (struct result){.verdict = BUILD, .outcome = built};
            snprintf(entry->result.cause, CAUSE_SIZE, "it does not build%s",
                     built.ending == TIMED_OUT ? " within a minute"
                     : built.ending == FLOODED ? " within 100 MB"
                                               : "");
            return !machine_lacks(program, entry);
        }
        program.file_name = "entry";
        program.file = built.out;
    }
    program.command = language->command.data;
    program.timeout = judging->options->timeout;
    program.megabytes = judging->options->megabytes;
    entry->result = judge_program(judging, &program);
    outcome_free(&built);
    return !machine_lacks(program, entry);
}

/* Put a failure into words and keep it if asked, so that its output can go. */
static void entry_conclude(const struct judging *judging, struct entry *entry,
                           bool store)
{
    if (entry->judged && entry->result.verdict != OK)
        report_failure(judging, entry);
    if (entry->judged && store)
        save_store(judging, entry);
    outcome_free(&entry->result.outcome);
}

static int judge_all(struct judging *judging, struct entries entries)
{
    bool saving = judging->options->save;
    bool failed = false;
    bool trouble = false;
    /* All records come first, so that a bad folder is refused at once. */
    if (saving)
        save_prepare(judging->options, entries);
    for (size_t i = 0; saving && i < entries.count; i++) {
        entries.entry[i].judged = save_load(judging, &entries.entry[i]);
        entry_conclude(judging, &entries.entry[i], false);
    }
    for (; judging->entry < entries.count; judging->entry++) {
        struct entry *entry = &entries.entry[judging->entry];
        if (!entry->judged) {
            entry->judged = entry_judge(judging, entry);
            entry_conclude(judging, entry, saving);
        }
        failed |= entry->result.verdict != OK;
        trouble |= !entry->judged;
    }
    meter_erase();
    return trouble ? EXIT_TROUBLE : failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        die("cannot count characters without the locale C.UTF-8");
    struct options options = options_read(argc, argv);
    runs_prepare();
    if (options.seed_drawn)
        warn("using --seed %" PRIu64, options.seed);
    struct entries entries = entries_find(&options);
    struct judging judging = {&options, tests_make(&options), 0, entries.count};
    int status = judge_all(&judging, entries);
    table_print(&judging, entries);
    report_remarks(&judging, entries);
    tests_free(&judging.tests);
    entries_free(&entries);
    free(options.operand);
    free(options.language);
    finish(status);
}
