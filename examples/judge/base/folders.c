/* Listing, making, copying and removing whole folders. */
#include "base.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool folder_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* Add its names, in order. Failure sets errno. */
bool folder_list(const char *path, struct words *names)
{
    struct dirent **items;
    int count = scandir(path, &items, NULL, alphasort);
    if (count < 0)
        return false;
    for (int i = 0; i < count; i++) {
        if (!name_is_dots(items[i]->d_name))
            words_add(names, items[i]->d_name);
        free(items[i]);
    }
    free(items);
    return true;
}

/* With any folders that lead to it. */
void folder_make(const char *path)
{
    struct bytes part = {0};
    do {
        const char *rest = path + part.size;
        size_t slashes = strspn(rest, "/");
        bytes_add(&part, rest, slashes + strcspn(rest + slashes, "/"));
        if (mkdir(part.data, S_IRWXU | S_IRWXG | S_IRWXO) && errno != EEXIST)
            die("%s: cannot make the folder: %s", part.data, strerror(errno));
    } while (path[part.size]);
    bytes_free(&part);
}

/* Give it this mode, and the times of a new folder. Failure sets errno. */
bool folder_renew(const char *path, mode_t mode)
{
    struct stat status;
    bool has_mode =
        stat(path, &status) == 0 && status.st_mode == (S_IFDIR | mode);
    return (has_mode || chmod(path, mode) == 0) &&
           utimensat(AT_FDCWD, path, NULL, 0) == 0;
}

static bool file_copy(const char *from, const char *to)
{
    struct bytes contents = {0};
    bool is_copied =
        file_read(from, SIZE_MAX, &contents) && file_write(to, contents);
    bytes_free(&contents);
    return is_copied;
}

/* For a tree of the judge's own. `to` is new. Failure sets errno. */
bool folder_copy(const char *from, const char *to)
{
    struct words names = {0};
    bool is_copied = mkdir(to, S_IRWXU) == 0 && folder_list(from, &names);
    for (size_t i = 0; i < names.count && is_copied; i++) {
        char *item = string_print("%s/%s", from, names.word[i]);
        char *copy = string_print("%s/%s", to, names.word[i]);
        is_copied = folder_exists(item) ? folder_copy(item, copy)
                                        : file_copy(item, copy);
        free(item);
        free(copy);
    }
    words_free(&names);
    return is_copied;
}

/* ==== Removing ============================================================ */

/*
 * An entry may nest folders more deeply than any path or stack allows. So we
 * never go down more than one level: what a subfolder holds is moved up to the
 * top, and is removed from there in the next sweep. Links are never followed.
 */

/* An entry may have locked any folder. False if this is no folder. */
static bool folder_unlock(int parent, const char *name)
{
    struct stat status;
    if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
        !S_ISDIR(status.st_mode))
        return false;
    if ((status.st_mode & S_IRWXU) != S_IRWXU)
        fchmodat(parent, name, S_IRWXU, 0);
    return true;
}

static DIR *folder_open(int parent, const char *name)
{
    if (!folder_unlock(parent, name))
        return NULL;
    int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (!folder && fd >= 0)
        close(fd);
    return folder;
}

/* NULL at its end. */
static const char *folder_next(DIR *folder)
{
    const struct dirent *item = readdir(folder);
    while (item && name_is_dots(item->d_name))
        item = readdir(folder);
    return item ? item->d_name : NULL;
}

/* A file, a link or an empty folder. */
static bool item_remove(int parent, const char *name)
{
    return unlinkat(parent, name, 0) == 0 ||
           unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

/* `moves` counts them, to give each a new name. */
static bool subfolder_move(int parent, const char *name, int top,
                           unsigned long *moves)
{
    char new_name[sizeof "moved-18446744073709551615"];
    do
        snprintf(new_name, sizeof new_name, "moved-%lu", ++*moves);
    while (fstatat(top, new_name, &(struct stat){0}, AT_SYMLINK_NOFOLLOW) == 0);
    return folder_unlock(parent, name) &&
           renameat(parent, name, top, new_name) == 0;
}

/* Return whether anything was moved or removed. */
static bool subfolder_flatten(int top, const char *name, unsigned long *moves)
{
    DIR *folder = folder_open(top, name);
    bool changed = false;
    if (!folder)
        return false;
    for (const char *item = folder_next(folder); item;
         item = folder_next(folder))
        if (item_remove(dirfd(folder), item) ||
            subfolder_move(dirfd(folder), item, top, moves))
            changed = true;
    closedir(folder);
    return changed;
}

/* Return whether it is a folder, and now holds only the items that are kept. */
bool folder_empty(const char *path, struct words kept)
{
    DIR *folder = folder_open(AT_FDCWD, path);
    unsigned long moves = 0;
    bool is_empty = false;
    if (!folder)
        return false;
    for (bool changed = true; changed; rewinddir(folder)) {
        changed = false;
        is_empty = true;
        for (const char *item = folder_next(folder); item;
             item = folder_next(folder)) {
            if (words_hold(kept, item))
                continue;
            is_empty = false;
            if (item_remove(dirfd(folder), item) ||
                subfolder_flatten(dirfd(folder), item, &moves))
                changed = true;
        }
    }
    closedir(folder);
    return is_empty;
}

void folder_remove(const char *path)
{
    folder_empty(path, (struct words){0});
    item_remove(AT_FDCWD, path);
}
