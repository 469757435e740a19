/* What goes under the table, and the report that is saved for an author. */
#include "private.h"

#include <inttypes.h>
#include <string.h>

struct bytes report_for_author(const struct judging *judging,
                               const struct entry *entry,
                               const struct writeup *writeup)
{
    const struct result *result = entry->decisive;
    struct bytes text = {0};
    bytes_add_name(&text, entry->path);
    bytes_print(&text, ": %s\n", VERDICT_NAMES[result->failure.verdict]);
    bytes_join(&text, writeup->language);
    bytes_print(&text, ", %zu bytes, %zu characters.\n", entry->sizes.bytes,
                entry->sizes.characters);
    notes_add_rules(&text, judging, entry, 1);
    if (result->failure.verdict == OK)
        bytes_print(&text,
                    "It made %" PRIu64 " moves where %" PRIu64
                    " would do, in %.2f s.\n",
                    result->moves, result->shortest, result->seconds);
    notes_add(&text, entry, 1);
    bytes_join(&text, writeup->account);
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
static void print_rules_and_misses(const struct ranking *ranking)
{
    const struct judging *judging = ranking->judging;
    struct entries entries = ranking->entries;
    enum style style = judging->options->style;
    struct words sentences =
        notes_on_rules(judging, entries.entry, entries.count);
    table_add_leaders_text(&sentences, ranking);
    for (size_t i = 0; i < entries.misses && style != TSV_TABLE; i++)
        words_take(&sentences, report_of_miss(&entries.miss[i]).data);
    sentences_print(sentences, style);
    words_free(&sentences);
}

/* Beside a table for a script or for a post, these go to stderr. */
static void print_notes_and_failures(const struct ranking *ranking)
{
    struct entries entries = ranking->entries;
    enum style style = ranking->judging->options->style;
    FILE *stream = style == PLAIN_TABLE ? stdout : stream_beside_table();
    struct bytes notes = {0};
    notes_add(&notes, entries.entry, entries.count);
    if (notes.size > 0)
        fprintf(stream, "\n%s", notes.data);
    for (size_t i = 0; i < entries.count; i++)
        fputs(bytes_text(ranking->writeups[i].account), stream);
    bytes_free(&notes);
}

void report_below_table(const struct ranking *ranking)
{
    print_rules_and_misses(ranking);
    print_notes_and_failures(ranking);
}
