/* What is printed: tables, reports and notes. */
#ifndef REPORT_H
#define REPORT_H

#include "../contest/contest.h"

/* ==== writeup.c: an entry in words ======================================== */

/*
 * It is made while the entry is loaded, and lasts until the table is printed.
 */
struct writeup {
    struct bytes language;  /* its way, and what was not counted */
    struct bytes uncounted; /* the start of what that only adds up, quoted */
    struct bytes account;   /* why it failed, and what to do; or nothing */
};

struct writeup writeup_make(const struct judging *judging,
                            const struct entry *entry, const char *saved);
void writeup_free(struct writeup *writeup);

/* ==== report.c and leaderboard.c: what rank prints and saves ============== */

/*
 * There is a writeup for each entry. That of an entry with no verdict is empty.
 */
struct ranking {
    const struct judging *judging;
    struct entries entries;
    const struct writeup *writeups;
};

void table_print(const struct ranking *ranking);
void report_below_table(const struct ranking *ranking);
struct bytes report_for_author(const struct judging *judging,
                               const struct entry *entry,
                               const struct writeup *writeup);
struct bytes report_of_miss(const struct miss *miss);

/* ==== try.c and posting.c: what try prints ================================ */

void try_print(FILE *stream, const struct judging *judging,
               const struct entry *entry);
void posting_print(const struct judging *judging, const struct entry *entry);

#endif
