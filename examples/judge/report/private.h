/* What the files of report/ offer only to each other. */
#ifndef REPORT_PRIVATE_H
#define REPORT_PRIVATE_H

#include "report.h"

/* ==== advice.c: what to do about a failure ================================ */

void advice_add(struct bytes *text, const struct judging *judging,
                const struct entry *entry, const char *saved);

/* ==== evidence.c: what one way's failure was ============================== */

void evidence_add_place(struct bytes *text, const struct judging *judging,
                        const struct judgement *failure);
void evidence_add_cause(struct bytes *text, const struct judging *judging,
                        const struct judgement *failure);
void evidence_add_grid(struct bytes *text, const struct judging *judging,
                       const struct judgement *failure);
void evidence_add_stdout(struct bytes *text, const struct outcome *outcome,
                         size_t limit);
void evidence_add(struct bytes *text, const struct judging *judging,
                  const struct entry *entry, const struct result *result);

/* ==== other_ways.c: how the other ways failed ============================= */

void other_ways_add_names(struct bytes *text, struct machine *machine,
                          const struct entry *entry);
void other_ways_add_summaries(struct bytes *text, const struct judging *judging,
                              const struct entry *entry);
void other_ways_add_evidence(struct bytes *text, const struct judging *judging,
                             const struct entry *entry);

/* ==== writeup.c =========================================================== */

size_t entry_add_language(struct bytes *text, const struct machine *machine,
                          const struct entry *entry);

/* ==== leaderboard.c: who leads ============================================ */

void table_add_leaders_text(struct words *sentences,
                            const struct ranking *ranking);

/* ==== notes.c: the rules, and remarks on sizes ============================ */

struct words notes_on_rules(const struct judging *judging,
                            const struct entry *entries, size_t count);
void notes_add_rules(struct bytes *text, const struct judging *judging,
                     const struct entry *entries, size_t count);
void notes_add(struct bytes *text, const struct entry *entries, size_t count);

#endif
