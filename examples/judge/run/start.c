/*
 * Starting one process. The child sets its own folder, limits and confinement
 * before it becomes the command. Until then it can write to the judge, over a
 * channel that exec closes.
 */
#include "private.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A message says which step failed, or else it brings the broker's listener. */
enum step { NO_STEP, PREPARING, CONFINING, EXECUTING };

struct message {
    enum step failed;
    int error;
};

union envelope {
    struct cmsghdr header;
    char room[CMSG_SPACE(sizeof(int))];
};

/*
 * The judge has several files open for each job. Its runs get the usual limit.
 *
 * No core file fits in one byte. And that is the one limit at which Linux does
 * not start a handler such as apport, which would see every crash of an entry.
 */
void processes_prepare(struct site *site)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){1, 1});
    need(getrlimit(RLIMIT_NOFILE, &site->open_files) == 0, "read a limit");
    rlim_t most = site->open_files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){most, most});
}

/* No process can raise the limit on memory that the judge itself is under. */
uint64_t process_most_megabytes(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_DATA, &limit) != 0)
        limit.rlim_max = RLIM_INFINITY;
    return (uint64_t)limit.rlim_max / MEGABYTE;
}

/* ==== In the child ======================================================== */

static void insist(bool condition, int channel, enum step step)
{
    if (condition)
        return;
    struct message message = {step, errno};
    (void)!write(channel, &message, sizeof message);
    _exit(CANNOT_RUN);
}

static bool send_listener(int channel, int listener)
{
    struct message message = {NO_STEP, 0};
    union envelope envelope = {.room = {0}};
    struct msghdr post = {.msg_iov = &(struct iovec){&message, sizeof message},
                          .msg_iovlen = 1,
                          .msg_control = &envelope,
                          .msg_controllen = sizeof envelope};
    envelope.header.cmsg_level = SOL_SOCKET;
    envelope.header.cmsg_type = SCM_RIGHTS;
    envelope.header.cmsg_len = CMSG_LEN(sizeof listener);
    memcpy(CMSG_DATA(&envelope.header), &listener, sizeof listener);
    return sendmsg(channel, &post, 0) >= 0;
}

/* exec itself resets those that are caught. */
static void reset_signals(const struct site *site)
{
    struct sigaction usual = {.sa_handler = SIG_DFL};
    sigemptyset(&usual.sa_mask);
    for (int number = 1; number < NSIG; number++)
        if (sigismember(&site->ignored_signals, number) == 1)
            sigaction(number, &usual, NULL);
    sigprocmask(SIG_SETMASK, &usual.sa_mask, NULL);
}

static bool take_streams(const struct start *start)
{
    for (int fd = 0; fd < start->streams; fd++)
        if (dup2(start->stream[fd], fd) < 0)
            return false;
    return true;
}

static bool confine(const struct start *start, int channel)
{
    int listener;
    return cage_enter(start->cage, start->folder, start->streams, &listener) &&
           (listener < 0 || send_listener(channel, listener));
}

/*
 * It acts as a shell would, with a script that has no #! line and on failure.
 */
static _Noreturn void execute(const struct start *start, char **by_shell,
                              int channel)
{
    execve(start->command.word[0], start->command.word, start->environment);
    if (errno == ENOEXEC)
        execve(by_shell[0], by_shell, start->environment);
    int error = errno;
    insist(error != EAGAIN && error != ENOMEM, channel, EXECUTING);
    fd_write(STDERR_FILENO, bytes_of(start->command.word[0]));
    fd_write(STDERR_FILENO, bytes_of(": "));
    fd_write(STDERR_FILENO, bytes_of(strerror(error)));
    fd_write(STDERR_FILENO, bytes_of("\n"));
    _exit(error == ENOENT ? NOT_FOUND : CANNOT_RUN);
}

static void get_ready(const struct site *site, const struct start *start,
                      int channel)
{
    insist(setpgid(0, 0) == 0, channel, PREPARING);
    *start->slot = getpid();
    reset_signals(site);
    insist(take_streams(start), channel, PREPARING);
    if (start->cage)
        insist(confine(start, channel), channel, CONFINING);
    else if (start->folder)
        insist(chdir(start->folder) == 0, channel, PREPARING);
    setrlimit(RLIMIT_NOFILE, &site->open_files);
}

/* ==== In the judge ======================================================== */

static _Noreturn void die_of(struct message message)
{
    errno = message.error;
    if (message.failed == CONFINING && !is_out_of_descriptors())
        die("cannot confine an entry: %s; --allow-all runs entries unconfined",
            strerror(errno));
    die_of_errno("start a process");
}

/* Wait until the child is the command. Return its listener, or -1. */
static int hear_out(int channel)
{
    int listener = -1;
    for (;;) {
        struct message message;
        union envelope envelope;
        struct msghdr post = {.msg_iov =
                                  &(struct iovec){&message, sizeof message},
                              .msg_iovlen = 1,
                              .msg_control = &envelope,
                              .msg_controllen = sizeof envelope};
        ssize_t count = recvmsg(channel, &post, 0);
        if (count == 0)
            return listener < 0 ? -1 : fd_make_private(listener);
        need(count > 0, "hear from a process");
        if (message.failed != NO_STEP)
            die_of(message);
        if (!CMSG_FIRSTHDR(&post))
            die_of((struct message){PREPARING, EMFILE});
        memcpy(&listener, CMSG_DATA(&envelope.header), sizeof listener);
    }
}

/*
 * fork would copy the judge's memory only to drop it, which takes a quarter as
 * long as a quick entry. With vfork the child borrows that memory instead, so
 * it must allocate nothing, and never return. POSIX no longer has vfork.
 */
static pid_t start_child(const struct site *site, const struct start *start,
                         char **by_shell, int channel)
{
    /* NOLINTBEGIN(*.vfork,*.Vfork) */
#ifdef __linux__
    pid_t pid = vfork();
#else
    pid_t pid = fork();
#endif
    if (pid == 0) {
        get_ready(site, start, channel);
        execute(start, by_shell, channel);
    }
    /* NOLINTEND(*.vfork,*.Vfork) */
    return pid;
}

/*
 * Signals wait until the child has left the judge's process group.
 */
pid_t process_start(const struct site *site, const struct start *start,
                    int *listener)
{
    struct words by_shell = {0};
    int channel[2];
    sigset_t all;
    sigset_t before;
    words_add(&by_shell, "/bin/sh");
    words_join(&by_shell, start->command);
    need(socketpair(AF_UNIX, SOCK_STREAM, 0, channel) == 0, "make a channel");
    channel[0] = fd_make_private(channel[0]);
    channel[1] = fd_make_private(channel[1]);

    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    pid_t pid = start_child(site, start, by_shell.word, channel[1]);
    need(pid >= 0, "start a process");
    close(channel[1]);
    words_free(&by_shell);
    *listener = hear_out(channel[0]);
    close(channel[0]);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return pid;
}
