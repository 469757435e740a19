/*
 * A mount namespace, in which all is read-only but the grafts that are meant to
 * be written. To make one takes longer than a quick entry runs. So a child
 * makes it once, and leaves it to the judge as a descriptor for runs to enter.
 */
#include "private.h"

#ifdef ARCHITECTURE

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* These calls have the same numbers on every processor. */
enum { OPEN_TREE = 428, MOVE_MOUNT = 429, SET_ATTRIBUTES = 442 };

enum { COPY_TREE = 1, WHOLE_TREE = 0x8000, OF_DESCRIPTOR = 0x1000 };
enum { FROM_DESCRIPTOR = 0x04, TO_WHERE_LINKS_LEAD = 0x10 };
enum { READ_ONLY = 1, PRIVATE = 1 << 18 };

struct attributes {
    uint64_t set, clear, propagation, user_namespace;
};

/* The child's task. */
struct making {
    struct namespace *namespace;
    const struct cage_plan *plan;
    char *user_map, *group_map; /* NULL with no user namespace */
    int *tree;                  /* a copy of each graft's source, or -1 */
};

/* ==== In the child ======================================================== */

static bool write_setting(const char *path, const char *text)
{
    int fd = open(path, O_WRONLY);
    return fd >= 0 && fd_write(fd, bytes_of(text)) && close(fd) == 0;
}

/* Keep a namespace, as fd_make_private would. */
static bool keep_open(int *kept, const char *path)
{
    int fd = open(path, O_RDONLY);
    if (fd < 0)
        return false;
    *kept = fcntl(fd, F_DUPFD_CLOEXEC, MAX_STREAMS);
    close(fd);
    return *kept >= 0;
}

/* The user is the same inside as outside. */
static bool map_user(const struct making *making)
{
    return write_setting("/proc/self/uid_map", making->user_map) &&
           write_setting("/proc/self/setgroups", "deny") &&
           write_setting("/proc/self/gid_map", making->group_map) &&
           keep_open(&making->namespace->user, "/proc/self/ns/user");
}

static bool tree_change(int fd, const char *path, struct attributes change)
{
    return syscall(SET_ATTRIBUTES, fd, path, WHOLE_TREE | OF_DESCRIPTOR,
                   &change, sizeof change) == 0;
}

static bool tree_make_read_only(int fd, const char *path)
{
    return tree_change(fd, path, (struct attributes){.set = READ_ONLY});
}

/* All are copied first, while they can still be found and written. */
static bool copy_sources(const struct making *making)
{
    for (size_t i = 0; i < making->plan->grafts; i++) {
        const struct graft *graft = &making->plan->graft[i];
        int tree = (int)syscall(OPEN_TREE, AT_FDCWD, graft->from,
                                COPY_TREE | WHOLE_TREE);
        making->tree[i] = tree;
        if (tree < 0 || (!graft->is_writable && !tree_make_read_only(tree, "")))
            return false;
    }
    return true;
}

static bool attach_copies(const struct making *making)
{
    for (size_t i = 0; i < making->plan->grafts; i++)
        if (syscall(MOVE_MOUNT, making->tree[i], "", AT_FDCWD,
                    making->plan->graft[i].to,
                    FROM_DESCRIPTOR | TO_WHERE_LINKS_LEAD) != 0)
            return false;
    return true;
}

/* To enter a namespace is to leave a chroot, and that would not do. */
static bool entering_keeps_root(const struct namespace *namespace)
{
    struct stat before;
    struct stat after;
    if (stat("/", &before) != 0 || setns(namespace->mounts, CLONE_NEWNS) != 0 ||
        stat("/", &after) != 0)
        return false;
    errno = EXDEV;
    return before.st_dev == after.st_dev && before.st_ino == after.st_ino;
}

/* The mounts are made private first, so that no change reaches the machine. */
static bool arrange(void *task)
{
    const struct making *making = task;
    return (!making->user_map || map_user(making)) &&
           keep_open(&making->namespace->mounts, "/proc/self/ns/mnt") &&
           tree_change(AT_FDCWD, "/",
                       (struct attributes){.propagation = PRIVATE}) &&
           copy_sources(making) && tree_make_read_only(AT_FDCWD, "/") &&
           attach_copies(making) && entering_keeps_root(making->namespace);
}

/* For a run, before exec. With no namespace, there is nothing to do. */
bool namespace_enter(const struct namespace *namespace)
{
    if (namespace->user >= 0 && setns(namespace->user, CLONE_NEWUSER) != 0)
        return false;
    return namespace->mounts < 0 || setns(namespace->mounts, CLONE_NEWNS) == 0;
}

/* ==== In the judge ======================================================== */

/* It is to be freed even after a failure, which sets errno. */
bool namespace_make(struct namespace *namespace, const struct sandbox *sandbox,
                    const struct cage_plan *plan)
{
    struct making making = {.namespace = namespace,
                            .plan = plan,
                            .tree = allocate(plan->grafts, sizeof(int))};
    int kinds = CLONE_NEWNS;
    *namespace = NO_NAMESPACE;
    for (size_t i = 0; i < plan->grafts; i++)
        making.tree[i] = -1;
    if (sandbox->needs_user_namespace) {
        kinds |= CLONE_NEWUSER;
        making.user_map = string_print("%u %u 1", geteuid(), geteuid());
        making.group_map = string_print("%u %u 1", getegid(), getegid());
    }

    bool is_made = child_perform(arrange, &making, kinds);
    int error = errno;
    for (size_t i = 0; i < plan->grafts; i++)
        fd_close(&making.tree[i]);
    free(making.tree);
    free(making.user_map);
    free(making.group_map);
    errno = error;
    return is_made;
}

void namespace_free(struct namespace *namespace)
{
    fd_close(&namespace->user);
    fd_close(&namespace->mounts);
}

#endif
