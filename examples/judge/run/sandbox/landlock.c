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

int landlock_version(void)
{
    return (int)syscall(CREATE_RULESET, NULL, 0UL, ASK_VERSION);
}

static uint64_t all_rights(const struct sandbox *sandbox)
{
    uint64_t rights = READ_RIGHTS | WRITE_FILE | MAKE_AND_REMOVE;
    if (sandbox->landlock >= MOVING_VERSION)
        rights |= MOVE;
    if (sandbox->landlock >= TRUNCATING_VERSION)
        rights |= TRUNCATE;
    return rights;
}

/* They allow nothing yet. */
int sandbox_rules_make(const struct sandbox *sandbox)
{
    struct ruleset ruleset = {.file_rights = all_rights(sandbox)};
    if (sandbox->landlock >= SIGNALLING_VERSION)
        ruleset.scopes = SCOPE_SIGNAL;
    int rules = (int)syscall(CREATE_RULESET, &ruleset, sizeof ruleset, 0);
    need(rules >= 0, "make rules for Landlock");
    return fd_make_private(rules);
}

/* What the judge cannot reach itself, an entry cannot need. */
void sandbox_rules_grant(const struct sandbox *sandbox, int rules,
                         const char *path, enum right right)
{
    struct stat status;
    struct path_rule rule = {.rights = right == MAY_WRITE ? all_rights(sandbox)
                                                          : READ_RIGHTS,
                             .fd = open(path, O_PATH | O_CLOEXEC)};
    if (rule.fd < 0)
        return;
    need(fstat(rule.fd, &status) == 0, "look at a file");
    if (!S_ISDIR(status.st_mode))
        rule.rights &= FILE_RIGHTS;
    need(syscall(ADD_RULE, rules, PATH_BENEATH, &rule, 0) == 0,
         "add a rule for Landlock");
    close(rule.fd);
}

bool landlock_enter(int rules)
{
    return syscall(RESTRICT_SELF, rules, 0) == 0;
}

#endif
