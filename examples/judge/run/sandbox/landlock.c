/* Landlock: a process gives up every file but those that its rules name. */
#include "private.h"

#ifdef ARCHITECTURE

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* These calls have the same numbers on every processor. */
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446 };
enum { ASK_VERSION = 1, PATH_BENEATH = 1, SCOPE_SIGNAL = 1 << 1 };

enum {
    EXECUTE = 1 << 0,
    WRITE_FILE = 1 << 1,
    READ_FILE = 1 << 2,
    READ_FOLDER = 1 << 3,
    MAKE_AND_REMOVE = 0x1FF << 4, /* a bit for each kind of file */
    MOVE = 1 << 13,               /* or link, from one folder to another */
    TRUNCATE = 1 << 14,

    READ_RIGHTS = EXECUTE | READ_FILE | READ_FOLDER,
    FILE_RIGHTS = EXECUTE | READ_FILE | WRITE_FILE | TRUNCATE,
};

struct ruleset {
    uint64_t file_rights, network_rights, scopes;
};

struct __attribute__((packed)) path_rule {
    uint64_t rights;
    int32_t fd;
};

/*
 * What a process may read in /proc/self. The rest there is about the machine.
 */
static const char *const OWN_PROCESS_FILES[] = {
    "auxv", "cmdline", "comm", "environ", "limits",
    "maps", "smaps",   "stat", "statm",   "status",
};

int landlock_version(void)
{
    return (int)syscall(CREATE_RULESET, NULL, 0UL, ASK_VERSION);
}

static uint64_t all_rights(int version)
{
    uint64_t rights = READ_RIGHTS | WRITE_FILE | MAKE_AND_REMOVE;
    if (version >= MOVING_VERSION)
        rights |= MOVE;
    if (version >= TRUNCATING_VERSION)
        rights |= TRUNCATE;
    return rights;
}

/* What the judge cannot reach itself, an entry cannot need. */
static void grant(int rules, const char *path, uint64_t rights)
{
    struct stat status;
    struct path_rule rule = {rights, open(path, O_PATH | O_CLOEXEC)};
    if (rule.fd < 0) {
        need(!is_out_of_descriptors(), "open enough files");
        return;
    }
    need(fstat(rule.fd, &status) == 0, "look at a file");
    if (!S_ISDIR(status.st_mode))
        rule.rights &= FILE_RIGHTS;
    need(syscall(ADD_RULE, rules, PATH_BENEATH, &rule, 0) == 0,
         "add a rule for Landlock");
    close(rule.fd);
}

int landlock_make_rules(int version, const struct cage_plan *plan)
{
    struct ruleset ruleset = {.file_rights = all_rights(version)};
    if (version >= SIGNALLING_VERSION)
        ruleset.scopes = SCOPE_SIGNAL;
    int rules = (int)syscall(CREATE_RULESET, &ruleset, sizeof ruleset, 0);
    need(rules >= 0, "make rules for Landlock");
    for (size_t i = 0; i < plan->readable.count; i++)
        grant(rules, plan->readable.word[i], READ_RIGHTS);
    for (size_t i = 0; i < plan->writable.count; i++)
        grant(rules, plan->writable.word[i], all_rights(version));
    return fd_make_private(rules);
}

/* A kernel may lack any of these files. */
static void grant_own_process(int rules)
{
    struct path_rule folder = {READ_FOLDER, open("/proc/self", O_PATH)};
    syscall(ADD_RULE, rules, PATH_BENEATH, &folder, 0);
    for (size_t i = 0; i < COUNT(OWN_PROCESS_FILES); i++) {
        struct path_rule file = {
            READ_FILE, openat(folder.fd, OWN_PROCESS_FILES[i], O_PATH)};
        syscall(ADD_RULE, rules, PATH_BENEATH, &file, 0);
        close(file.fd);
    }
    close(folder.fd);
}

/* The rules for its own process stay, but mean nothing once that has ended. */
bool landlock_enter(int rules)
{
    grant_own_process(rules);
    return syscall(RESTRICT_SELF, rules, 0) == 0;
}

#endif
