/* The --save folder, and all that knows of its older formats. */
#ifndef SAVE_H
#define SAVE_H

#include "../report/report.h"

/* An open folder that was reached through no link. */
struct store {
    int fd; /* -1 if there is none */
    char *path;
};

struct store save_open(struct options *options);
void store_close(struct store *store);
void save_prepare(const struct store *top, struct entries entries);
void save_load(const struct store *top, const struct judging *judging,
               struct entry *entry);
void save_store(const struct store *top, const struct judging *judging,
                const struct entry *entry);
void save_withdraw(const struct store *top, const struct miss *miss);

#endif
