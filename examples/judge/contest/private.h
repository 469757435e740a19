/* What the files of contest/ offer only to each other. */
#ifndef CONTEST_PRIVATE_H
#define CONTEST_PRIVATE_H

#include "contest.h"

/* ==== verdict.c =========================================================== */

bool output_is_blank(struct bytes out);
struct judgement judge_run(const struct options *options,
                           const struct tests *tests, size_t test,
                           struct outcome outcome);
struct judgement judge_build(struct outcome outcome, const char *cause);

/* ==== trial.c ============================================================= */

struct judgement trial_one_grid(const struct judging *judging,
                                struct program *program, size_t test);
struct result trial_until_failure(const struct judging *judging,
                                  struct program *program,
                                  struct program *server, bool keep_stdout,
                                  bool *forgiven);
void trial_show_rest(const struct judging *judging, struct program *program,
                     struct result *result);
void result_show(struct result *result, const struct judging *judging,
                 const struct judgement *judgement);
void result_free(struct result *result, const struct tests *tests);

/* ==== repeated_calls.c ==================================================== */

struct judgement reuse_judge(const struct judging *judging,
                             const struct program *program);

/* ==== sizes.c ============================================================= */

bool sizes_measure(struct sizes *sizes, struct bytes source,
                   bool has_code_page);

/* ==== entries.c =========================================================== */

struct entry *entries_add(struct entries *entries, const char *path,
                          const struct parts *parts, const struct ways *ways);
void entries_miss(struct entries *entries, const char *path, const char *format,
                  ...) PRINTF(3);

/* ==== find_files.c ======================================================== */

struct candidate {
    char *path;
    const char *folder; /* the PATH that it is in, resolved; or NULL */
};

struct candidates {
    struct candidate *candidate;
    size_t count;
    struct words folders;
};

struct candidates walk_paths(struct machine *machine, struct entries *entries);
const char *link_refusal(const struct options *options, const char *path,
                         const char *folder);
void candidates_free(struct candidates *candidates);

/* ==== way_order.c ========================================================= */

bool result_got_further(struct machine *machine, const struct result *result,
                        const struct result *earlier);

#endif
