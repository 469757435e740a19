/*
 * Files under the --save folder. Others may be able to write there, so no link
 * below it is followed, no FIFO is waited for, and a file is replaced only by
 * renaming a new one. Whatever is amiss is the judge's trouble.
 */
#include "private.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FOLDER_MODE = 0777, FILE_MODE = 0666 }; /* less the umask */

static _Noreturn void store_fail(const struct store *store, const char *name)
{
    die("%s/%s: %s", store->path, name, strerror(errno));
}

/* False if it is absent. */
static bool store_has(const struct store *store, const char *name, mode_t kind)
{
    struct stat status;
    if (fstatat(store->fd, name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
        if (errno == ENOENT)
            return false;
        store_fail(store, name);
    }
    if ((status.st_mode & S_IFMT) != kind)
        die("%s/%s: the judge did not make this, and needs a %s there; "
            "move it, or save elsewhere",
            store->path, name, kind == S_IFDIR ? "folder" : "regular file");
    return true;
}

/* ==== Folders ============================================================= */

/* Make the --save folder if need be, and keep it from other judges. */
struct store store_lock(const char *path)
{
    folder_make(path);
    int fd = open(path, O_RDONLY | O_DIRECTORY);
    if (fd < 0)
        die("%s: %s", path, strerror(errno));
    struct store store = {fd_make_private(fd), string_copy(path)};
    if (flock(store.fd, LOCK_EX | LOCK_NB) == 0)
        return store;
    if (errno == EWOULDBLOCK)
        die("%s: another judge is saving there; wait until it has ended", path);
    die("%s: cannot lock the folder: %s", path, strerror(errno));
}

static struct store store_enter(const struct store *store, const char *name,
                                bool make)
{
    struct store inner = {-1, string_print("%s/%s", store->path, name)};
    if (store->fd < 0 || (!make && !store_has(store, name, S_IFDIR)))
        return inner;
    if (!store_has(store, name, S_IFDIR) &&
        mkdirat(store->fd, name, FOLDER_MODE) != 0)
        die("%s: cannot make the folder: %s", inner.path, strerror(errno));
    inner.fd = openat(store->fd, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    if (inner.fd < 0)
        store_fail(store, name);
    inner.fd = fd_make_private(inner.fd);
    return inner;
}

/*
 * A folder below `top`. It has no descriptor if it is absent, and not to be
 * made.
 */
struct store store_open(const struct store *top, const char *path, bool make)
{
    char *name = string_print("%.*s", (int)strcspn(path, "/"), path);
    const char *rest = path + strlen(name);
    struct store first = store_enter(top, name, make);
    free(name);
    if (*rest == '\0')
        return first;
    struct store last = store_open(&first, rest + strlen("/"), make);
    store_close(&first);
    return last;
}

void store_close(struct store *store)
{
    if (store->fd >= 0)
        close(store->fd);
    free(store->path);
}

/* ==== Files =============================================================== */

bool store_holds(const struct store *store, const char *name)
{
    return store->fd >= 0 && store_has(store, name, S_IFREG);
}

/* As fd_read. A file that is absent reads as empty. */
struct bytes store_read(const struct store *store, const char *name,
                        size_t limit)
{
    struct bytes bytes = {0};
    bytes_add(&bytes, "", 0);
    if (!store_holds(store, name))
        return bytes;
    int fd = openat(store->fd, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    if (fd < 0 || !fd_read(fd, limit, &bytes))
        store_fail(store, name);
    close(fd);
    return bytes;
}

/* Return a new file, open. `draft` becomes its name, which is to be freed. */
static int store_make_draft(const struct store *store, char **draft)
{
    for (unsigned number = 1;; number++) {
        *draft = string_print(".draft-%u", number);
        int fd =
            openat(store->fd, *draft, O_WRONLY | O_CREAT | O_EXCL, FILE_MODE);
        if (fd >= 0 || errno != EEXIST)
            return fd;
        free(*draft);
    }
}

/* The file is either as it was or all new. */
void store_write(const struct store *store, const char *name,
                 struct bytes bytes)
{
    char *draft;
    int fd = store_make_draft(store, &draft);
    if (fd >= 0 && fd_write(fd, bytes) && close(fd) == 0 &&
        renameat(store->fd, draft, store->fd, name) == 0) {
        free(draft);
        return;
    }
    int error = errno;
    if (fd >= 0)
        unlinkat(store->fd, draft, 0);
    die("%s/%s: cannot write it: %s", store->path, name, strerror(error));
}

void store_remove(const struct store *store, const char *name)
{
    if (unlinkat(store->fd, name, 0) != 0 && errno != ENOENT)
        store_fail(store, name);
}
