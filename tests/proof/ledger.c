/* Number the parts, and read, write and add up their records. */
#include "ledger.h"

#include "propose.h"

#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_RECORD = 100, MIDDLE_MOVES = 2 };

static const int64_t ODD_COSETS = 2754990144; /* 2^6 * 3^16 */
static const char HEADING[] =
    "limit\tpart\tclasses\tcosets\tranking\tseconds\n";

static void ledger_add_deck(struct ledger *ledger, int pattern)
{
    int hardness[MAX_STRIPS];
    int second[MAX_STRIPS];
    struct deck *deck = ledger->deck[ledger->decks++] = malloc(sizeof *deck);
    if (!deck)
        err(2, "no room for the strips");
    strips_estimate(&ledger->catalog, pattern, hardness);
    deck_fill(deck, &ledger->catalog, pattern, hardness);
    for (const struct part *part = deck->part; part < deck->part + deck->parts;
         part++) {
        int classes = 0;
        for (int first = part->begin; first < part->end; first++)
            classes += deck_classes(deck, first, second);
        ledger->entry[ledger->entries++] =
            (struct entry){deck, part, classes, UNPROVED};
    }
}

struct ledger *ledger_create(const char *path)
{
    struct ledger *ledger = calloc(1, sizeof *ledger);
    if (!ledger)
        err(2, "no room for the strips");
    ledger->path = path;
    catalog_fill(&ledger->catalog, MAX_ROW_PAIRS);
    for (int pattern = 0; pattern < PATTERNS; pattern++)
        if (pattern_copies(&ledger->catalog, pattern))
            ledger_add_deck(ledger, pattern);
    return ledger;
}

void ledger_destroy(struct ledger *ledger)
{
    for (int d = 0; d < ledger->decks; d++)
        free(ledger->deck[d]);
    free(ledger);
}

/* Parts fit together only under one ranking, so a record names its own. */
static uint32_t deck_checksum(const struct deck *deck)
{
    uint32_t sum = 0;
    for (int rank = 0; rank < deck->count; rank++)
        sum = sum * 1000003 + (uint32_t)deck->number[rank];
    return sum;
}

static void record_write(const struct ledger *ledger, int number, int limit,
                         int seconds, char record[MAX_RECORD])
{
    const struct entry *entry = &ledger->entry[number - 1];
    snprintf(record, MAX_RECORD, "%d\t%d\t%d\t%" PRId64 "\t%08" PRIx32 "\t%d\n",
             limit, number, entry->classes, entry->part->cosets,
             deck_checksum(entry->deck), seconds);
}

/* Take a line only if we could have written it, to the byte. */
static bool ledger_take(struct ledger *ledger, const char *line)
{
    int limit, number, seconds;
    char record[MAX_RECORD];
    if (sscanf(line, "%2d %3d %*d %*s %*s %9d", &limit, &number, &seconds) !=
            3 ||
        limit < 1 || limit > MAX_LIMIT || limit % 2 == 0 || number < 1 ||
        number > ledger->entries)
        return false;
    record_write(ledger, number, limit, seconds, record);
    if (strcmp(line, record) != 0)
        return false;
    if (limit < ledger->entry[number - 1].limit)
        ledger->entry[number - 1].limit = limit;
    return true;
}

void ledger_read(struct ledger *ledger)
{
    char line[MAX_RECORD];
    FILE *file = fopen(ledger->path, "r");
    if (!file)
        err(2, "%s", ledger->path);
    for (int at = 1; fgets(line, sizeof line, file); at++)
        if (strcmp(line, HEADING) != 0 && !ledger_take(ledger, line))
            errx(2, "%s:%d: not a record of this prover's parts", ledger->path,
                 at);
    if (ferror(file) || fclose(file) != 0)
        err(2, "%s", ledger->path);
}

/* Add text to the file in one write, after the heading if the file is new. */
void ledger_append(const struct ledger *ledger, const char *text)
{
    FILE *file = fopen(ledger->path, "a");
    if (!file || fseek(file, 0, SEEK_END) != 0 ||
        fprintf(file, "%s%s", ftell(file) ? "" : HEADING, text) < 0 ||
        fclose(file) != 0)
        err(2, "%s", ledger->path);
}

void ledger_record(struct ledger *ledger, int number, int limit, int seconds)
{
    char record[MAX_RECORD];
    record_write(ledger, number, limit, seconds, record);
    ledger_append(ledger, record);
    ledger->entry[number - 1].limit = limit;
}

/* Print the bound that the records prove, or say why they prove none. */
bool ledger_report(const struct ledger *ledger)
{
    int64_t cosets = 0;
    int classes = 0, missing = 0, limit = 0;
    for (int i = 0; i < ledger->entries; i++) {
        const struct entry *entry = &ledger->entry[i];
        if (entry->limit == UNPROVED) {
            warnx("part %d has no record", i + 1);
            missing++;
            continue;
        }
        cosets += entry->part->cosets;
        classes += entry->classes;
        limit = entry->limit > limit ? entry->limit : limit;
    }
    printf("%d of %d parts, %d classes, %" PRId64 " of %" PRId64
           " odd cosets\n",
           ledger->entries - missing, ledger->entries, classes, cosets,
           ODD_COSETS);
    if (missing || cosets != ODD_COSETS) {
        puts("Nothing is proved.");
        return false;
    }
    printf("No grid needs more than %d moves besides 5 and E, or %d in all.\n",
           limit + 1, limit + 1 + MIDDLE_MOVES);
    return true;
}
