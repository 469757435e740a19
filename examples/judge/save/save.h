/* The --save folder, and whether a result that is saved there still stands. */
#ifndef SAVE_H
#define SAVE_H

#include "../report/report.h"

/* An open folder that was reached through no link. */
struct store {
    int fd; /* -1 if there is none */
    char *path;
};

struct save {
    struct store top;
    struct words folders; /* of each entry, in their order */
    uint64_t grids;       /* a hash of them all */
    size_t reused;
    struct words reasons; /* one for each saved result that is not */
};

struct save save_open(struct options *options);
void save_prepare(struct save *save, const struct judging *judging,
                  struct entries entries);
bool save_reuse(struct save *save, const struct judging *judging,
                struct entry *entry);
void save_store(const struct save *save, const struct judging *judging,
                const struct entry *entry, const struct writeup *writeup);
void save_tell_of_reuse(const struct save *save);
void save_withdraw(const struct save *save, const struct miss *miss);
void save_close(struct save *save);

#endif
