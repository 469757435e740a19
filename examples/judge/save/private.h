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

/* ==== migration.c: the rules as older records have them =================== */

void migration_add_commands(struct bytes *rules, const struct way *way);

/* ==== rules.c: all that a result rests on ================================= */

/* The versions of a record that first have these. */
enum { CONFINED_VERSION = 4, SURROUNDINGS_VERSION = 5 };

#define EMPTY_HASH UINT64_C(0xCBF29CE484222325)

uint64_t hash_add(uint64_t hash, const char *data, size_t size);
uint64_t surroundings_hash(const struct judging *judging);
uint64_t rules_hash(const struct save *save, const struct judging *judging,
                    const struct entry *entry, uint64_t version);

/* ==== record.c: a result as text ========================================== */

enum { RECORD_VERSION = 5 };

/*
 * A record's check covers the files before RECORD_FILE in this order, so the
 * order must never change.
 */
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
struct bytes record_write(const struct save *save,
                          const struct judging *judging,
                          const struct entry *entry, unsigned kept,
                          const struct bytes files[SAVED_FILES]);
uint64_t record_version(const char *record); /* 0 if it is no record */
bool record_is_former(const char *record);
unsigned record_files(const char *record);
bool record_read(const struct save *save, const struct judging *judging,
                 struct entry *entry, const struct bytes files[SAVED_FILES]);

#endif
