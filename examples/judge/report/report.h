/* What is printed: tables, reports and notes. */
#ifndef REPORT_H
#define REPORT_H

#include "../contest/contest.h"

void account_make(const struct judging *judging, struct entry *entry);

struct bytes report_for_author(const struct judging *judging,
                               const struct entry *entry);
struct bytes report_of_miss(const struct miss *miss);
void report_below_table(const struct judging *judging, struct entries entries);

void table_print(const struct judging *judging, struct entries entries);

void try_print(FILE *stream, const struct judging *judging,
               const struct entry *entry);

void posting_print(const struct judging *judging, const struct entry *entry);

#endif
