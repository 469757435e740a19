/* The numbered parts of the proof, and the records of those proved. */
#ifndef LEDGER_H
#define LEDGER_H

#include "classes.h"

enum { MAX_LIMIT = 31, UNPROVED = 99 };

/* What is known of a part. */
struct entry {
    const struct deck *deck;
    const struct part *part;
    int classes;
    int limit; /* the lowest on record, or UNPROVED */
};

struct ledger {
    const char *path;
    struct catalog catalog;
    int decks;
    struct deck *deck[PATTERNS];
    int entries;
    struct entry entry[PATTERNS * MAX_PARTS];
};

struct ledger *ledger_create(const char *path);
void ledger_destroy(struct ledger *ledger);
void ledger_read(struct ledger *ledger);
void ledger_append(const struct ledger *ledger, const char *text);
void ledger_record(struct ledger *ledger, int number, int limit, int seconds);
bool ledger_report(const struct ledger *ledger);

#endif
