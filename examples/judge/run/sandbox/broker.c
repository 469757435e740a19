/*
 * The broker. `chmod +x a` is harmless in a run's own folder, and `kill` among
 * its own processes, but a filter sees only numbers. So it holds such a call,
 * and the judge decides.
 *
 * The caller could change a path after we have read it. So a call on a file is
 * never let through: we open the file, see where it is, and change it
 * ourselves.
 */
#include "private.h"

#ifdef ARCHITECTURE

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#define RECEIVE 0xC0502100UL
#define SEND 0xC0182101UL

enum { LET_THROUGH = 1, PERMISSIONS = 0777, PROC_PATH_SIZE = 64 };

struct request {
    uint64_t id;
    int32_t thread;
    uint32_t flags;
    int32_t call;
    uint32_t architecture;
    uint64_t address;
    uint64_t argument[6];
};

struct reply {
    uint64_t id;
    int64_t value;
    int32_t error; /* a negative errno, or 0 */
    uint32_t flags;
};

static void send_reply(const struct broker *broker,
                       const struct request *request, struct reply reply)
{
    reply.id = request->id;
    syscall(SYS_ioctl, broker->listener, SEND, &reply);
}

static int32_t int_argument(const struct request *request, int index)
{
    return (int32_t)(uint32_t)request->argument[index];
}

/* ==== Files =============================================================== */

/* Return how many bytes could be read, or -1. */
static ssize_t read_callers_memory(const struct request *request, int argument,
                                   void *data, size_t size)
{
    char path[PROC_PATH_SIZE];
    snprintf(path, sizeof path, "/proc/%d/mem", request->thread);
    int fd = open(path, O_RDONLY);
    if (fd < 0)
        return -1;
    ssize_t count = pread(fd, data, size, (off_t)request->argument[argument]);
    close(fd);
    return count;
}

/* How the caller names a file. */
struct target {
    int fd;            /* the file, or the folder that its path starts from */
    int path_argument; /* or NO_PATH */
    bool is_link;      /* a link at the end is not to be followed */
};

enum { NO_PATH = -1 };

/* The judge's path for it, to be freed; or NULL if that cannot be read. */
static char *target_path(const struct request *request, struct target target)
{
    static const char self[] = "/proc/self/";
    char path[PATH_MAX + 1] = "";
    int thread = request->thread;
    if (target.path_argument == NO_PATH)
        return string_print("/proc/%d/fd/%d", thread, target.fd);
    if (read_callers_memory(request, target.path_argument, path, PATH_MAX) < 0)
        return NULL;
    if (starts_with(path, self))
        return string_print("/proc/%d/%s", thread, path + strlen(self));
    if (*path == '/')
        return string_copy(path);
    if (target.fd == AT_FDCWD)
        return string_print("/proc/%d/cwd/%s", thread, path);
    return string_print("/proc/%d/fd/%d/%s", thread, target.fd, path);
}

/* A run may write to /dev/null, but that does not make it its own. */
static bool may_change(const struct broker *broker, const char *open_file)
{
    char place[PATH_MAX + 1] = "";
    struct stat status;
    return readlink(open_file, place, PATH_MAX) > 0 &&
           places_hold(broker->plan->writable, place) &&
           stat(open_file, &status) == 0 && !S_ISCHR(status.st_mode);
}

/* Each of these returns 0, or else -1 with errno set. */
typedef int changer(const struct request *request, int argument,
                    const char *path);

static int change_mode(const struct request *request, int argument,
                       const char *path)
{
    return chmod(path, (mode_t)request->argument[argument] & PERMISSIONS);
}

/* The judge may be root, so all that it lets a run do is to keep the owner. */
static int change_owner(const struct request *request, int argument,
                        const char *path)
{
    uid_t user = (uid_t)request->argument[argument];
    gid_t group = (gid_t)request->argument[argument + 1];
    struct stat status;
    if (stat(path, &status) == 0 &&
        (user == (uid_t)-1 || user == status.st_uid) &&
        (group == (gid_t)-1 || group == status.st_gid))
        return 0;
    errno = EPERM;
    return -1;
}

static int change_times(const struct request *request, int argument,
                        const char *path)
{
    struct timespec times[2];
    if (request->argument[argument] == 0)
        return utimensat(AT_FDCWD, path, NULL, 0);
    if (read_callers_memory(request, argument, times, sizeof times) ==
        (ssize_t)sizeof times)
        return utimensat(AT_FDCWD, path, times, 0);
    errno = EFAULT;
    return -1;
}

static int change_size(const struct request *request, int argument,
                       const char *path)
{
    if (request->argument[argument] <= (uint64_t)MAX_FILE_MEGABYTES * MEGABYTE)
        return truncate(path, (off_t)request->argument[argument]);
    errno = EFBIG;
    return -1;
}

/* `argument` is the one with the new value. */
static void serve_file(const struct broker *broker,
                       const struct request *request, struct target target,
                       changer *change, int argument)
{
    char open_file[PROC_PATH_SIZE];
    char *path = target_path(request, target);
    int fd = path ? open(path, O_PATH | (target.is_link ? O_NOFOLLOW : 0)) : -1;
    int error = errno;
    if (fd >= 0) {
        snprintf(open_file, sizeof open_file, "/proc/self/fd/%d", fd);
        if (!may_change(broker, open_file))
            error = EPERM;
        else
            error = change(request, argument, open_file) == 0 ? 0 : errno;
        close(fd);
    }
    send_reply(broker, request, (struct reply){.error = -error});
    free(path);
}

static struct target utimensat_target(const struct request *request)
{
    if (request->argument[1] == 0)
        return (struct target){int_argument(request, 0), NO_PATH, false};
    return (struct target){int_argument(request, 0), 1,
                           request->argument[3] & AT_SYMLINK_NOFOLLOW};
}

/* ==== Sockets ============================================================= */

static void serve_listen(const struct broker *broker,
                         const struct request *request)
{
    int error = socket_listen(request->thread, int_argument(request, 0),
                              int_argument(request, 1));
    send_reply(broker, request, (struct reply){.error = -error});
}

/* The address's last byte is left as a NUL. */
static void serve_connect(const struct broker *broker,
                          const struct request *request)
{
    struct sockaddr_un address = {0};
    size_t size = (uint32_t)request->argument[2];
    read_callers_memory(request, 1, &address,
                        size < sizeof address ? size : sizeof address - 1);
    int error = socket_connect(request->thread, int_argument(request, 0),
                               address.sun_path, broker->plan->own);
    send_reply(broker, request, (struct reply){.error = -error});
}

/* ==== Processes =========================================================== */

/*
 * `timeout` makes a process group, so that it can later signal just what it has
 * started. No process may leave its run's group, so it is only told that it has
 * succeeded. It is then a *pretender*, whose group is its descendants.
 */
static void serve_new_group(struct broker *broker,
                            const struct request *request)
{
    bool is_session = request->call == SYS_setsid;
    pid_t leader = is_session ? 0 : int_argument(request, 0);
    if (leader == 0)
        leader = census_process_of(request->thread);
    broker->pretender[broker->pretenders++ % MAX_PRETENDERS] = leader;
    send_reply(broker, request,
               (struct reply){.value = is_session ? leader : 0});
}

static bool is_pretender(const struct broker *broker, pid_t pid)
{
    for (size_t i = 0; i < MAX_PRETENDERS; i++)
        if (pid > 0 && broker->pretender[i] == pid)
            return true;
    return false;
}

static void let_through_if(bool is_own, const struct broker *broker,
                           const struct request *request)
{
    send_reply(broker, request,
               is_own ? (struct reply){.flags = LET_THROUGH}
                      : (struct reply){.error = -ESRCH});
}

/* The call's first argument is a process or a thread. */
static void serve_process(const struct broker *broker,
                          const struct request *request)
{
    pid_t pid = int_argument(request, 0);
    let_through_if(pid > 0 && getpgid(pid) == broker->group, broker, request);
}

/* The reply goes first, or the signal would have its sender call again. */
static void serve_kill(const struct broker *broker,
                       const struct request *request)
{
    pid_t target = int_argument(request, 0);
    if (target > 0 || target == INT32_MIN) {
        serve_process(broker, request);
        return;
    }
    pid_t leader = target == 0 ? census_process_of(request->thread) : -target;
    if (is_pretender(broker, leader) && leader != broker->group) {
        send_reply(broker, request, (struct reply){0});
        census_signal_family(broker->group, leader, int_argument(request, 1));
    } else {
        let_through_if(target == 0 || leader == broker->group, broker, request);
    }
}

/* ==== Serving ============================================================= */

void broker_serve(struct broker *broker)
{
    const struct target path_first = {AT_FDCWD, 0, false};
    struct request request = {0};
    if (syscall(SYS_ioctl, broker->listener, RECEIVE, &request) != 0)
        return;
    int fd = int_argument(&request, 0);
    switch (request.call) {
#ifdef SYS_chmod
    case SYS_chmod:
        serve_file(broker, &request, path_first, change_mode, 1);
        break;
    case SYS_chown:
    case SYS_lchown:
        serve_file(broker, &request,
                   (struct target){AT_FDCWD, 0, request.call == SYS_lchown},
                   change_owner, 1);
        break;
#endif
    case SYS_fchown:
        serve_file(broker, &request, (struct target){fd, NO_PATH, false},
                   change_owner, 1);
        break;
    case SYS_fchownat:
        serve_file(
            broker, &request,
            (struct target){fd, 1, request.argument[4] & AT_SYMLINK_NOFOLLOW},
            change_owner, 2);
        break;
    case SYS_fchmod:
        serve_file(broker, &request, (struct target){fd, NO_PATH, false},
                   change_mode, 1);
        break;
    case SYS_fchmodat:
        serve_file(broker, &request, (struct target){fd, 1, false}, change_mode,
                   2);
        break;
    case SYS_utimensat:
        serve_file(broker, &request, utimensat_target(&request), change_times,
                   2);
        break;
    case SYS_truncate:
        serve_file(broker, &request, path_first, change_size, 1);
        break;
    case SYS_listen:
        serve_listen(broker, &request);
        break;
    case SYS_connect:
        serve_connect(broker, &request);
        break;
    case SYS_setsid:
    case SYS_setpgid:
        serve_new_group(broker, &request);
        break;
    case SYS_kill:
        serve_kill(broker, &request);
        break;
    default:
        serve_process(broker, &request);
    }
}

#endif
