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
                   struct paging paging, const struct claim *claim);

/* ==== entries.c =========================================================== */

struct entry *entries_add(struct entries *entries, const char *path,
                          const struct parts *parts, const struct ways *ways);
void entries_miss(struct entries *entries, const char *path, const char *format,
                  ...) PRINTF(3);

/* ==== find_files.c ======================================================== */

struct candidate {
    char *path;
    const char *folder; /* the PATH that it is in, resolved; or NULL */
    size_t answer;      /* the one that is wanted from a post, or 0 for all */
};

struct candidates {
    struct candidate *candidate;
    size_t count;
    struct words folders;
};

char *answer_name(const char *path, size_t number);
struct candidates walk_paths(struct machine *machine, struct entries *entries);
const char *link_refusal(const struct options *options, const char *path,
                         const char *folder);
void candidates_free(struct candidates *candidates);

/* ==== find_entries.c and find_answers.c =================================== */

struct finder {
    const struct options *options;
    struct machine *machine;
    struct entries entries;
    struct words seen; /* the set of the entries' names so far, resolved */
};

bool finder_sees_first(struct finder *finder, const char *name);
bool finder_read_header_and_footer(struct finder *finder,
                                   const struct candidate *candidate,
                                   struct parts *parts);
bool finder_miss_interpreter(struct finder *finder, const char *path,
                             const struct parts *parts);
struct entry *finder_take_entry(struct finder *finder,
                                const struct naming *naming,
                                const struct parts *parts, struct ways *ways,
                                const struct claim *claim);
bool finder_take_post(struct finder *finder, const struct candidate *candidate,
                      struct bytes file);

/* ==== way_order.c ========================================================= */

bool result_got_further(struct machine *machine, const struct result *result,
                        const struct result *earlier);

#endif
