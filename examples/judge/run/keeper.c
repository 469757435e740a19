/*
 * The keeper. A judge that gets SIGKILL can do nothing about its runs or its
 * scratch folder, so it starts a second process that only waits for it to end.
 * The two share a table with the process group of each run.
 */
#include "private.h"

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

/* For the process group of a run. */
pid_t *keeper_free_slot(const struct keeper *keeper)
{
    pid_t *slot = keeper->groups;
    while (*slot != 0)
        slot++;
    return slot;
}

/* A signal handler may call this. */
void keeper_signal_groups(const struct keeper *keeper, int number)
{
    for (int i = 0; i < MAX_JOBS; i++)
        if (keeper->groups[i] > 0)
            kill(-keeper->groups[i], number);
}

static void clear_up(const struct keeper *keeper)
{
    keeper_signal_groups(keeper, SIGKILL);
    folder_remove(keeper->folder);
    for (int i = 0; i < PATIENCE && folder_exists(keeper->folder); i++) {
        poll(NULL, 0, NAP_MILLISECONDS);
        folder_remove(keeper->folder);
    }
}

/*
 * Its own session and name keep it out of a kill that is meant for the judge.
 */
static _Noreturn void keep(const struct keeper *keeper, int other_end)
{
    char byte;
    setsid();
    sandbox_name_process("judge-keeper");
    close(keeper->lifeline);
    for (int fd = 0; fd <= STDERR_FILENO; fd++)
        close(fd);
    while (read(other_end, &byte, 1) < 0 && errno == EINTR)
        continue;
    clear_up(keeper);
    _exit(EXIT_SUCCESS);
}

/*
 * The judge is the parent of the runs, so it can see that they have gone. But
 * it may have run out of descriptors, so the keeper clears up, if it lives.
 */
void keeper_dismiss(struct keeper *keeper)
{
    keeper_signal_groups(keeper, SIGKILL);
    for (int i = 0; i < MAX_JOBS; i++) {
        pid_t group = keeper->groups[i];
        keeper->groups[i] = 0;
        while (group > 0 && (waitpid(-group, NULL, 0) > 0 || errno == EINTR))
            continue;
    }
    close(keeper->lifeline);
    kill(keeper->pid, SIGCONT);
    while (waitpid(keeper->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    clear_up(keeper);
    free(keeper->folder);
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

void keeper_start(struct keeper *keeper)
{
    int ends[2];
    keeper->groups =
        mmap(NULL, MAX_JOBS * sizeof(pid_t), PROT_READ | PROT_WRITE,
             MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    need(keeper->groups != MAP_FAILED, "share memory");
    pipe_open(ends);
    fcntl(ends[0], F_SETFL, 0);
    keeper->lifeline = ends[1];
    keeper->folder = make_folder();
    keeper->pid = fork();
    if (keeper->pid == 0)
        keep(keeper, ends[0]);
    if (keeper->pid < 0) {
        int error = errno;
        rmdir(keeper->folder);
        die("cannot start a process: %s", strerror(error));
    }
    close(ends[0]);
}
