/* A child that does one task for the judge, which could not undo it. */
#include "private.h"

#ifdef ARCHITECTURE

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { STACK_SIZE = 1 << 17 };

struct errand {
    bool (*task)(void *argument);
    void *argument;
    bool is_done;
    int error;
};

static int errand_run(void *shared)
{
    struct errand *errand = shared;
    errand->is_done = errand->task(errand->argument);
    errand->error = errno;
    return 0;
}

/*
 * The child has the judge's memory and open files, and the judge waits for it.
 * `namespaces` are clone's flags for those that it is to have anew. The task
 * must allocate nothing. Failure sets errno, to ETIMEDOUT if the child is
 * killed.
 */
bool child_perform(bool (*task)(void *argument), void *argument, int namespaces)
{
    struct errand errand = {task, argument, false, ETIMEDOUT};
    char *stack = resize(NULL, STACK_SIZE, 1);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    pid_t pid =
        clone(errand_run, stack + STACK_SIZE,
              CLONE_VM | CLONE_VFORK | CLONE_FILES | namespaces, &errand);
    if (pid < 0)
        errand.error = errno;
    else
        waitpid(pid, NULL, (int)__WCLONE);
    sigprocmask(SIG_SETMASK, &before, NULL);
    free(stack);
    errno = errand.error;
    return errand.is_done;
}

#endif
