/* What the files of report/ offer only to each other. */
#ifndef REPORT_PRIVATE_H
#define REPORT_PRIVATE_H

#include "report.h"

/* ==== advice.c: what to do about a failure ================================ */

void advice_add(struct bytes *text, const struct judging *judging,
                const struct entry *entry);

/* ==== account.c: what the failure was ===================================== */

void account_add_stdout(struct bytes *text, const struct outcome *outcome,
                        size_t limit);
void account_add_summaries(struct bytes *text, const struct judging *judging,
                           const struct entry *entry);
void account_add_other_ways(struct bytes *text, const struct judging *judging,
                            const struct entry *entry);

/* ==== notes.c: the rules, and remarks on sizes ============================ */

struct words notes_on_rules(const struct judging *judging,
                            const struct entry *entries, size_t count);
void notes_add_rules(struct bytes *text, const struct judging *judging,
                     const struct entry *entries, size_t count);
void notes_add(struct bytes *text, const struct entry *entries, size_t count);

#endif
