/* The command line. Every folder but base/ may read it. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include "base/base.h"

enum { MAX_JOBS = 256, DEFAULT_MEGABYTES = 2048 };
enum judge_command { NO_COMMAND, RANK_COMMAND, TRY_COMMAND };
enum measure { BYTES, CHARACTERS, MOVES, SECONDS, MEASURES };
enum style { PLAIN_TABLE, TSV_TABLE, MARKDOWN_TABLE };

/* A --language or a --build. */
struct override {
    const char *option; /* which of the two */
    const char *text;   /* KEY=COMMAND, as given */
    char *key;          /* an extension, or a pattern for paths */
    bool is_pattern;
    const char *command;
};

struct overrides {
    struct override *override;
    size_t count;
};

/* The --allow options. Their paths are resolved. */
struct allowances {
    bool all;
    struct words read, write, variables;
    struct words as_given; /* those paths, with their links */
};

struct options {
    const char *self; /* how the judge was called */
    enum judge_command command;
    struct words operands;
    struct words ways;               /* the names given to --way */
    struct words grids, added_grids; /* files */
    struct overrides languages, builds;
    struct words code_pages; /* extensions, or names of languages */
    struct allowances allow;
    const char *save;
    uint64_t seed, count;
    uint64_t megabytes; /* 0 for no limit */
    double timeout;
    const char *timeout_text; /* as given */
    int jobs;
    bool seed_given, memory_given, strict, recursive;
    enum measure rank_by;
    enum style style;
};

struct options options_read(int argc, char **argv);
bool options_use_seed(const struct options *options);
bool options_show_every_run(const struct options *options);
bool options_write_post(const struct options *options);
void allowances_add_options(struct bytes *text, const struct allowances *allow);
void options_free(struct options *options);

#endif
