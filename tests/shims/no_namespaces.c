/* As under Docker, no process may have a mount namespace of its own. */
#define _GNU_SOURCE

#include <dlfcn.h>
#include <errno.h>
#include <sched.h>

typedef int task(void *argument);

int clone(task *start, void *stack, int flags, void *argument, ...)
{
    int (*real)(task *, void *, int, void *, ...);
    if (flags & CLONE_NEWNS) {
        errno = EPERM;
        return -1;
    }
    *(void **)&real = dlsym(RTLD_NEXT, "clone");
    return real(start, stack, flags, argument);
}
