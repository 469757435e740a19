/* The --save folder, and all that knows of its older formats. */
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
    uint64_t surroundings; /* a hash of what every run is given */
};

struct save save_open(struct options *options);
void save_prepare(struct save *save, const struct judging *judging,
                  struct entries entries);
void save_load(const struct save *save, const struct judging *judging,
               struct entry *entry);
void save_store(const struct save *save, const struct judging *judging,
                const struct entry *entry);
void save_withdraw(const struct save *save, const struct miss *miss);
void save_close(struct save *save);

#endif
