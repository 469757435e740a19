/*
 * A run with a /tmp of its own may use sockets there, as Python's pools do. No
 * filter can see where a socket leads, and the caller could change its address
 * after the broker had read it. So the judge borrows the caller's socket, and
 * makes the call itself.
 */
#include "private.h"

#ifdef ARCHITECTURE

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

/* These calls have the same numbers on every processor. */
enum { OPEN_PROCESS = 434, OPEN_CAREFULLY = 437, BORROW_FD = 438 };
enum { NO_MAGIC_LINKS = 0x02, WITHIN_ROOT = 0x10 };
enum { CONNECT_MICROSECONDS = 100 * 1000 };

/* A copy of the caller's descriptor, or -1. */
static int socket_borrow(pid_t thread, int fd)
{
    int process = (int)syscall(OPEN_PROCESS, census_process_of(thread), 0);
    int copy = (int)syscall(BORROW_FD, process, fd, 0);
    fd_close(&process);
    return copy;
}

/* An address that starts with a NUL is in no folder, so anyone could call it.
 */
int socket_listen(pid_t thread, int fd, int backlog)
{
    struct sockaddr_un address = {0};
    socklen_t size = sizeof address;
    int copy = socket_borrow(thread, fd);
    int error = EACCES;
    if (getsockname(copy, (struct sockaddr *)&address, &size) == 0 &&
        *address.sun_path)
        error = listen(copy, backlog) == 0 ? 0 : errno;
    fd_close(&copy);
    return error;
}

/* ==== Connecting ========================================================== */

/* Open what a path leads to for the caller, and never for the judge; or -1. */
static int open_as_caller(pid_t thread, const char *path)
{
    struct {
        uint64_t flags, mode, resolve;
    } how = {O_PATH, 0, NO_MAGIC_LINKS | WITHIN_ROOT};
    char folder[PATH_MAX + 1] = "";
    char *root_path = string_print("/proc/%d/root", (int)thread);
    char *folder_path = string_print("/proc/%d/cwd", (int)thread);
    if (*path != '/')
        (void)!readlink(folder_path, folder, PATH_MAX);
    char *whole = string_print("%s/%s", folder, path);
    int root = open(root_path, O_PATH);
    int fd = (int)syscall(OPEN_CAREFULLY, root, whole, &how, sizeof how);
    fd_close(&root);
    free(root_path);
    free(folder_path);
    free(whole);
    return fd;
}

struct connection {
    int fd;
    struct sockaddr_un address;
};

/* A socket that takes no more calls must not keep the judge waiting. */
static bool connect_briefly(void *task)
{
    const struct connection *connection = task;
    struct itimerval soon = {.it_value = {.tv_usec = CONNECT_MICROSECONDS}};
    sigset_t just_alarm;
    sigemptyset(&just_alarm);
    sigaddset(&just_alarm, SIGALRM);
    signal(SIGALRM, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &just_alarm, NULL);
    setitimer(ITIMER_REAL, &soon, NULL);
    return connect(connection->fd,
                   (const struct sockaddr *)&connection->address,
                   sizeof connection->address) == 0;
}

/* `own` are the run's own folders, as it finds them. */
int socket_connect(pid_t thread, int fd, const char *path, struct words own)
{
    struct connection connection = {socket_borrow(thread, fd),
                                    {.sun_family = AF_UNIX}};
    char *link = connection.address.sun_path;
    char place[PATH_MAX + 1] = "";
    int target = *path ? open_as_caller(thread, path) : -1;
    int error = target < 0 ? ENOENT : EACCES;
    snprintf(link, sizeof connection.address.sun_path, "/proc/self/fd/%d",
             target);
    if (readlink(link, place, PATH_MAX) > 0 && places_hold(own, place))
        error = child_perform(connect_briefly, &connection, 0) ? 0 : errno;
    fd_close(&target);
    fd_close(&connection.fd);
    return error;
}

#endif
