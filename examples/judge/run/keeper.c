/*
 * The keeper. A judge that gets SIGKILL can do nothing about its runs or its
 * scratch folder, so it starts a second process that only waits for it to end.
 * The two share a table with the process group of each run.
 */
#include "../judge.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* A killed process may take a moment to die, and write a file in that time. */
enum { PATIENCE = 100, NAP_MILLISECONDS = 10 };

static char *folder;
static pid_t *groups; /* MAX_JOBS slots, each 0 while it is free */
static pid_t keeper;
static int lifeline; /* the keeper sees this close when the judge ends */

const char *keeper_folder(void)
{
    return folder;
}

/* It is open, and has no name. */
int keeper_make_file(void)
{
    char *name = string_print("%s/XXXXXX", folder);
    int fd = mkstemp(name);
    need(fd >= 0 && unlink(name) == 0, "make a scratch file");
    free(name);
    return fd_make_private(fd);
}

pid_t *keeper_free_slot(void)
{
    pid_t *slot = groups;
    while (*slot != 0)
        slot++;
    return slot;
}

/* A signal handler may call this. */
void keeper_signal_groups(int number)
{
    for (int i = 0; i < MAX_JOBS; i++)
        if (groups[i] > 0)
            kill(-groups[i], number);
}

static void clear_up(void)
{
    keeper_signal_groups(SIGKILL);
    folder_remove(folder);
    for (int i = 0; i < PATIENCE && folder_exists(folder); i++) {
        poll(NULL, 0, NAP_MILLISECONDS);
        folder_remove(folder);
    }
}

/*
 * Its own session and name keep it out of a kill that is meant for the judge.
 */
static _Noreturn void keep(int other_end)
{
    char byte;
    setsid();
    sandbox_name_process("judge-keeper");
    close(lifeline);
    for (int fd = 0; fd <= STDERR_FILENO; fd++)
        close(fd);
    while (read(other_end, &byte, 1) < 0 && errno == EINTR)
        continue;
    clear_up();
    _exit(EXIT_SUCCESS);
}

/* The judge is the parent of the runs, so it can see that they have gone. */
static void keeper_dismiss(void)
{
    keeper_signal_groups(SIGKILL);
    for (int i = 0; i < MAX_JOBS; i++) {
        pid_t group = groups[i];
        groups[i] = 0;
        while (group > 0 && (waitpid(-group, NULL, 0) > 0 || errno == EINTR))
            continue;
    }
    clear_up();
    kill(keeper, SIGKILL);
    waitpid(keeper, NULL, 0);
}

static char *make_folder(void)
{
    const char *chosen = getenv("TMPDIR");
    const char *path = chosen && *chosen ? chosen : "/tmp";
    char *home = realpath(path, NULL);
    if (!home)
        die("cannot find the temporary folder %s: %s", path, strerror(errno));
    char *name = string_print("%s/" PROGRAM "-XXXXXX", home);
    need(mkdtemp(name), "make a scratch folder");
    free(home);
    return name;
}

void keeper_start(void)
{
    int ends[2];
    groups = mmap(NULL, MAX_JOBS * sizeof *groups, PROT_READ | PROT_WRITE,
                  MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    need(groups != MAP_FAILED, "share memory");
    pipe_open(ends);
    fcntl(ends[0], F_SETFL, 0);
    lifeline = ends[1];
    folder = make_folder();
    keeper = fork();
    if (keeper == 0)
        keep(ends[0]);
    if (keeper < 0) {
        int error = errno;
        rmdir(folder);
        die("cannot start a process: %s", strerror(error));
    }
    close(ends[0]);
    atexit(keeper_dismiss);
}
