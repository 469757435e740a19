/* What goes under the table, and the report that is saved for an author. */
#include "private.h"

#include <inttypes.h>
#include <string.h>

/* An *account* says why an entry failed, and what to do. A pass has none. */
void account_make(const struct judging *judging, struct entry *entry)
{
    const struct judgement *failure = &entry_result(entry)->failure;
    struct bytes *text = &entry->failure;
    if (failure->verdict == OK)
        return;
    bytes_print(text, "\n");
    bytes_add_name(text, entry->path);
    evidence_add_cause(text, judging, failure);
    if (entry->ways.has_choice)
        other_ways_add_names(text, judging->machine, entry);
    advice_add(text, judging, entry);
    evidence_add(text, judging, entry, entry->decisive);
    other_ways_add_summaries(text, judging, entry);
    evidence_add_grid(text, judging, failure);
}

struct bytes report_for_author(const struct judging *judging,
                               const struct entry *entry)
{
    const struct result *result = entry_result(entry);
    struct bytes text = {0};
    bytes_add_name(&text, entry->path);
    bytes_print(&text, ": %s\n", VERDICT_NAMES[result->failure.verdict]);
    entry_add_language(&text, entry);
    bytes_print(&text, ", %zu bytes, %zu characters.\n", entry->sizes.bytes,
                entry->sizes.characters);
    notes_add_rules(&text, judging, entry, 1);
    if (result->failure.verdict == OK)
        bytes_print(&text,
                    "It made %" PRIu64 " moves where %" PRIu64
                    " would do, in %.2f s.\n",
                    result->moves, result->shortest, result->seconds);
    notes_add(&text, entry, 1);
    bytes_join(&text, entry->failure);
    if (result->failure.verdict != OK)
        other_ways_add_evidence(&text, judging, entry);
    return text;
}

/* One sentence, with no newline. */
struct bytes report_of_miss(const struct miss *miss)
{
    struct bytes text = {0};
    bytes_add_name(&text, miss->path);
    bytes_print(&text, " was not judged: ");
    bytes_add_printable(&text, miss->reason, strlen(miss->reason));
    return text;
}

/* ==== Below the table ===================================================== */

/*
 * Stderr, once the table is out, since both may lead to one place. Nothing else
 * flushes, so a short table is one write, and `| head` cannot cut it off.
 */
static FILE *stream_beside_table(void)
{
    solver_flush();
    return stderr;
}

/* In Markdown, each is a paragraph. */
static void sentences_print(struct words sentences, enum style style)
{
    struct bytes text = {0};
    for (size_t i = 0; i < sentences.count; i++) {
        if (style == MARKDOWN_TABLE || i == 0)
            bytes_print(&text, "\n");
        if (style == MARKDOWN_TABLE)
            bytes_add_markdown(&text, sentences.word[i]);
        else
            bytes_print(&text, "%s", sentences.word[i]);
        bytes_print(&text, "\n");
    }
    fputs(bytes_text(text),
          style == TSV_TABLE ? stream_beside_table() : stdout);
    bytes_free(&text);
}

/* What belongs with the table wherever it is posted. Stderr has the misses. */
static void print_rules_and_misses(const struct judging *judging,
                                   struct entries entries)
{
    enum style style = judging->options->style;
    struct words sentences =
        notes_on_rules(judging, entries.entry, entries.count);
    table_add_leaders_text(&sentences, judging, entries);
    for (size_t i = 0; i < entries.misses && style != TSV_TABLE; i++)
        words_take(&sentences, report_of_miss(&entries.miss[i]).data);
    sentences_print(sentences, style);
    words_free(&sentences);
}

/* Beside a table for a script or for a post, these go to stderr. */
static void print_notes_and_failures(struct entries entries, enum style style)
{
    FILE *stream = style == PLAIN_TABLE ? stdout : stream_beside_table();
    struct bytes notes = {0};
    notes_add(&notes, entries.entry, entries.count);
    if (notes.size > 0)
        fprintf(stream, "\n%s", notes.data);
    for (size_t i = 0; i < entries.count; i++)
        fputs(bytes_text(entries.entry[i].failure), stream);
    bytes_free(&notes);
}

void report_below_table(const struct judging *judging, struct entries entries)
{
    print_rules_and_misses(judging, entries);
    print_notes_and_failures(entries, judging->options->style);
}
