/* Putting a process into the sandbox. */
#include "private.h"

#ifdef ARCHITECTURE

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { CLOSE_RANGE = 436, ONLY_AT_EXEC = 1 << 2 };
enum { CAPABILITIES_VERSION = 0x20080522 };

const char *sandbox_obstacle(void)
{
    if (landlock_version() < 0)
        return errno == EOPNOTSUPP ? "its kernel has Landlock switched off"
                                   : "its kernel offers no Landlock";
    if (access("/proc/self/status", R_OK) != 0)
        return "it has no /proc";
    return NULL;
}

/*
 * The judge adopts its runs' orphans, so that it can wait until all have gone.
 */
struct sandbox *sandbox_make(void)
{
    struct sandbox *sandbox = allocate(1, sizeof *sandbox);
    sandbox->landlock = landlock_version();
    filter_make(&sandbox->filter, sandbox->landlock);
    need(prctl(PR_SET_CHILD_SUBREAPER, 1UL, 0UL, 0UL, 0UL) == 0,
         "adopt processes");
    return sandbox;
}

/* With them, root could pass by the rest. */
static bool drop_capabilities(void)
{
    struct {
        uint32_t version;
        int32_t pid;
    } header = {CAPABILITIES_VERSION, 0};
    struct {
        uint32_t effective, permitted, inheritable;
    } none[2] = {{0}};
    return syscall(SYS_capset, &header, none) == 0;
}

/* For a child, just before exec. Failure sets errno. */
bool sandbox_enter(const struct sandbox *sandbox, int rules, int *listener)
{
    rlim_t bytes = (rlim_t)MAX_FILE_MEGABYTES * MEGABYTE;
    /* This fails only if the limit is lower already. */
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, bytes});
    return syscall(CLOSE_RANGE, STDERR_FILENO + 1, ~0U, ONLY_AT_EXEC) == 0 &&
           drop_capabilities() &&
           prctl(PR_SET_NO_NEW_PRIVS, 1UL, 0UL, 0UL, 0UL) == 0 &&
           prctl(PR_SET_PDEATHSIG, (unsigned long)SIGKILL, 0UL, 0UL, 0UL) ==
               0 &&
           landlock_enter(rules) && filter_enter(&sandbox->filter, listener);
}

void sandbox_name_process(const char *name)
{
    prctl(PR_SET_NAME, name, 0UL, 0UL, 0UL);
}

#endif
