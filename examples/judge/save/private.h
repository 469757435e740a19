/* What the files of save/ offer only to each other. */
#ifndef SAVE_PRIVATE_H
#define SAVE_PRIVATE_H

#include "save.h"

/* ==== store.c: files under the --save folder ============================== */

struct store store_lock(const char *path);
struct store store_open(const struct store *top, const char *path, bool make);
bool store_holds(const struct store *store, const char *name);
struct bytes store_read(const struct store *store, const char *name,
                        size_t limit);
void store_write(const struct store *store, const char *name,
                 struct bytes bytes);
void store_remove(const struct store *store, const char *name);
void store_close(struct store *store);

/* ==== grounds.c: all that a result rests on =============================== */

#define EMPTY_HASH UINT64_C(0xCBF29CE484222325)

enum ground {
    GRIDS_GROUND,
    OPTIONS_GROUND,
    SURROUNDINGS_GROUND,
    TOOLS_GROUND,
    GROUNDS
};

struct grounds {
    uint64_t hash[GROUNDS];
};

uint64_t hash_add(uint64_t hash, const char *data, size_t size);
uint64_t grids_hash(const struct tests *tests);
struct grounds grounds_find(const struct save *save,
                            const struct judging *judging,
                            const struct entry *entry);

/* ==== record.c: a result as text ========================================== */

enum { RECORD_VERSION = 6 };

enum saved_file {
    SOURCE_FILE,
    REPORT_FILE,
    GRID_FILE,
    STDOUT_FILE,
    STDERR_FILE,
    HEADER_FILE,
    FOOTER_FILE,
    RECORD_FILE,
    SAVED_FILES
};

extern const char *const SAVED_FILE_NAMES[SAVED_FILES];

/* A set of files has a bit for each. */
unsigned files_for_verdict(enum verdict verdict);
struct bytes record_begin(unsigned files);
struct bytes record_write(const struct entry *entry, struct grounds grounds,
                          unsigned kept, const struct bytes files[SAVED_FILES]);
uint64_t record_version(const char *record); /* 0 if it is no record */
bool record_lacks_list(const char *record);
unsigned record_files(const char *record);
bool record_is_of_this_release(const char *record);
bool record_is_whole(const struct bytes files[SAVED_FILES]);
struct grounds record_grounds(const char *record);
bool record_read(const char *record, const struct tests *tests,
                 struct entry *entry);

/* ==== reuse.c: whether a saved result stands ============================== */

const char *reuse_obstacle(const struct save *save,
                           const struct judging *judging, struct entry *entry,
                           const struct bytes files[SAVED_FILES]);

#endif
