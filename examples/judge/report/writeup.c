/*
 * All that is said of one entry in the table, and in the report of its failure.
 */
#include "private.h"

enum { UNCOUNTED_START = 100 };

/* Return how many bytes it only adds up. */
size_t entry_add_language(struct bytes *text, const struct machine *machine,
                          const struct entry *entry)
{
    const struct way *way = entry->decisive->way;
    bytes_join(text, way->name);
    size_t uncounted = way_add_label(text, machine, way, &entry->parts);
    if (entry->sizes.has_code_page)
        bytes_print(text, " (code page)");
    return uncounted;
}

static void add_start(struct bytes *text, const char *name, struct bytes whole)
{
    if (whole.size == 0)
        return;
    bytes_print(text, "%s%s ", text->size > 0 ? ", " : "", name);
    bytes_add_quoted_start(text, whole, UNCOUNTED_START);
}

static void add_uncounted(struct bytes *text, const struct entry *entry)
{
    add_start(text, "flags", entry->decisive->way->posted_flags);
    for (enum part part = HEADER_PART; part < PARTS; part++)
        add_start(text, PART_NAMES[part], entry->parts.text[part]);
}

static void add_account(struct bytes *text, const struct judging *judging,
                        const struct entry *entry, const char *saved)
{
    const struct judgement *failure = &entry->decisive->failure;
    bytes_print(text, "\n");
    bytes_add_name(text, entry->path);
    evidence_add_cause(text, judging, failure);
    if (entry->ways.has_choice)
        other_ways_add_names(text, judging->machine, entry);
    advice_add(text, judging, entry, saved);
    evidence_add(text, judging, entry, entry->decisive);
    other_ways_add_summaries(text, judging, entry);
    evidence_add_grid(text, judging, failure);
}

/* `saved` is the entry's folder under --save, or NULL. */
struct writeup writeup_make(const struct judging *judging,
                            const struct entry *entry, const char *saved)
{
    struct writeup writeup = {0};
    if (entry_add_language(&writeup.language, judging->machine, entry) > 0)
        add_uncounted(&writeup.uncounted, entry);
    if (entry->decisive->failure.verdict != OK)
        add_account(&writeup.account, judging, entry, saved);
    return writeup;
}

void writeup_free(struct writeup *writeup)
{
    bytes_free(&writeup->language);
    bytes_free(&writeup->uncounted);
    bytes_free(&writeup->account);
}
