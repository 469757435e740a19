/*
 * What the entries were judged by, and what a golfer should know of their
 * sizes.
 */
#include "private.h"

#include <inttypes.h>
#include <stdlib.h>

/* ==== The rules =========================================================== */

static char *limits_sentence(const struct judging *judging)
{
    const struct options *options = judging->options;
    size_t count = judging->tests.count;
    struct bytes text = {0};
    bytes_print(&text, "Judged on %zu grid%s", count, plural(count));
    if (options_use_seed(options))
        bytes_print(&text, " from seed %" PRIu64, options->seed);
    if (judging->tests.added > 0)
        bytes_print(&text, ", %zu of them added", judging->tests.added);
    bytes_print(&text, ", with %g s", options->timeout);
    if (options->memory_given)
        bytes_print(&text, " and %" PRIu64 " MB", options->megabytes);
    bytes_print(&text, " for each%s.",
                options->strict ? ", and no newline allowed" : "");
    return text.data;
}

/* A shell's helpers may be only words in a remark, so they are not named. */
static void add_tool_names(struct words *names, struct machine *machine,
                           const struct way *way)
{
    const struct install *own = way_install(machine, way);
    const struct install **installs = way_installs(machine, way);
    for (const struct install **each = installs; *each; each++) {
        struct bytes name = {0};
        if ((*each)->program && (*each)->is_listed && (!own || *each == own)) {
            install_add_name(&name, *each);
            words_add_once(names, name.data);
        }
        bytes_free(&name);
    }
    free(installs);
}

static void add_tools_sentence(struct words *sentences, struct machine *machine,
                               const struct entry *entries, size_t count)
{
    struct words names = {0};
    struct bytes text = {0};
    for (size_t i = 0; i < count; i++)
        if (entries[i].decisive)
            add_tool_names(&names, machine, entries[i].decisive->way);
    for (size_t i = 0; i < names.count; i++)
        bytes_print(&text, "%s%s", i == 0 ? "Tools: " : ", ", names.word[i]);
    if (names.count > 0)
        words_take(sentences, string_print("%s.", text.data));
    bytes_free(&text);
    words_free(&names);
}

/* A command could hold the whole solution, as a header could. */
static void add_override_sentence(struct words *sentences,
                                  const struct override *override)
{
    struct bytes text = {0};
    if (!override)
        return;
    bytes_print(&text, "Command: --%s", override->option);
    bytes_add_argument(&text, override->text);
    words_add_once(sentences, text.data);
    bytes_free(&text);
}

static void add_lack_sentences(struct words *sentences,
                               const struct machine *machine)
{
    const struct lack *lack[MAX_LACKS];
    size_t lacks = runner_lacks(machine->runner, lack);
    for (size_t i = 0; i < lacks; i++)
        if (lack[i]->remark)
            words_add(sentences, lack[i]->remark);
}

/* The grids and limits, the tools' versions, and the organiser's commands. */
struct words notes_on_rules(const struct judging *judging,
                            const struct entry *entries, size_t count)
{
    struct words sentences = {0};
    words_take(&sentences, limits_sentence(judging));
    add_tools_sentence(&sentences, judging->machine, entries, count);
    add_lack_sentences(&sentences, judging->machine);
    for (size_t i = 0; i < count; i++) {
        if (entries[i].decisive) {
            add_override_sentence(&sentences, entries[i].decisive->way->build);
            add_override_sentence(&sentences,
                                  entries[i].decisive->way->language);
        }
    }
    return sentences;
}

/* The same, as lines. */
void notes_add_rules(struct bytes *text, const struct judging *judging,
                     const struct entry *entries, size_t count)
{
    struct words sentences = notes_on_rules(judging, entries, count);
    for (size_t i = 0; i < sentences.count; i++)
        bytes_print(text, "%s\n", sentences.word[i]);
    words_free(&sentences);
}

/* ==== The entries ========================================================= */

static void add_sole_habit_note(struct bytes *text, enum habit habit,
                                const struct entry *entry)
{
    size_t size = entry->sizes.habit[habit];
    bytes_add_name(text, entry->path);
    if (habit == SHEBANG_LINE)
        bytes_print(text, " has a #! line, which adds %zu bytes to its size.\n",
                    size);
    else if (size == 1)
        bytes_print(text, " has a final newline, which adds 1 to its size.\n");
    else
        bytes_print(text,
                    " has %zu final newlines, which add %zu to its size.\n",
                    size, size);
}

/* One note covers all the entries that have the habit. */
static void add_habit_note(struct bytes *text, enum habit habit,
                           const struct entry *entries, size_t count)
{
    static const char *const names[HABITS] = {
        [FINAL_NEWLINES] = "a final newline", [SHEBANG_LINE] = "a #! line"};
    struct bytes list = {0};
    const struct entry *last = NULL;
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (entries[i].sizes.habit[habit] == 0)
            continue;
        bytes_print(&list, "%s", last ? ", " : "");
        bytes_add_name(&list, entries[i].path);
        bytes_print(&list, " (+%zu)", entries[i].sizes.habit[habit]);
        last = &entries[i];
        found++;
    }
    if (found == 1)
        add_sole_habit_note(text, habit, last);
    else if (found > 1)
        bytes_print(text,
                    "%zu entries have %s, which adds to their bytes: %s.\n",
                    found, names[habit], list.data);
    bytes_free(&list);
}

/* A size in codels, say, cannot be checked. */
static bool claim_is_false(const struct claim *claim, const struct sizes *sizes)
{
    return claim->chief.unit != OTHER_UNIT &&
           !claim_gives(claim, sizes->bytes, IN_BYTES) &&
           !claim_gives(claim, sizes->characters, IN_CHARACTERS);
}

static void add_claim_note(struct bytes *text, const struct entry *entry)
{
    if (!entry->claim || !claim_is_false(entry->claim, &entry->sizes))
        return;
    struct size chief = entry->claim->chief;
    bool is_characters = chief.unit == IN_CHARACTERS;
    bytes_add_name(text, entry->path);
    bytes_print(text, " claims %.15g %s%s, but has %zu", chief.number,
                is_characters ? "character" : "byte",
                chief.number == 1 ? "" : "s",
                is_characters ? entry->sizes.characters : entry->sizes.bytes);
    if (entry->finding.line > 0)
        bytes_print(text, " in the block on line %zu", entry->finding.line);
    bytes_print(text, ".%s\n",
                entry->finding.is_escaped
                    ? " Its text looks escaped, as the API's body_markdown is; "
                      "save its body as .html instead."
                    : "");
}

static void add_own_notes(struct bytes *text, const struct entry *entry)
{
    add_claim_note(text, entry);
    for (size_t i = 0; i < entry->asides.count; i++) {
        bytes_add_name(text, entry->path);
        bytes_print(text,
                    " gives a size for %s, which is no known language, and so "
                    "starts no answer.\n",
                    entry->asides.word[i]);
    }
    if (entry->sizes.stranger) {
        bytes_add_name(text, entry->path);
        bytes_print(
            text, " is counted in UTF-8, since its code page lacks U+%04lX.\n",
            (unsigned long)entry->sizes.stranger);
    }
    if (!entry->sizes.is_utf8) {
        bytes_add_name(text, entry->path);
        bytes_print(text,
                    " is not UTF-8, so each byte counts as a character.\n");
    }
    if (entry->sizes.has_mark) {
        bytes_add_name(text, entry->path);
        bytes_print(
            text, " has a byte order mark, which adds %s to its size.\n",
            entry->sizes.has_code_page ? "1" : "3 bytes or 1 character");
    }
    if (entry->sizes.crlfs > 0) {
        bytes_add_name(text, entry->path);
        bytes_print(text, " has CRLF line ends, which add %zu to its size.\n",
                    entry->sizes.crlfs);
    }
    if (entry->forgiven) {
        bytes_add_name(text, entry->path);
        bytes_print(text, " was forgiven one time-out that did not recur, and "
                          "then ran one grid at a time.\n");
    }
}

void notes_add(struct bytes *text, const struct entry *entries, size_t count)
{
    for (enum habit habit = FINAL_NEWLINES; habit < HABITS; habit++)
        add_habit_note(text, habit, entries, count);
    for (size_t i = 0; i < count; i++)
        add_own_notes(text, &entries[i]);
}
