/* Whole files, folders and paths. */
#include "judge.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Keep a descriptor from entries, and off the numbers of closed stdio. */
int fd_make_private(int fd)
{
    int copy = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    need(copy >= 0, "open enough files");
    close(fd);
    return copy;
}

/* Reading from it never waits. */
void pipe_open(int ends[2])
{
    need(pipe(ends) == 0, "make a pipe");
    ends[0] = fd_make_private(ends[0]);
    ends[1] = fd_make_private(ends[1]);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
}

bool file_is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool file_has_contents(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_size > 0;
}

/* Add a file to `bytes`, until they pass `limit`. Failure sets errno. */
bool file_read(const char *path, size_t limit, struct bytes *bytes)
{
    char block[BUFSIZ];
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    while (!feof(file) && !ferror(file) && bytes->size <= limit)
        bytes_add(bytes, block, fread(block, 1, sizeof block, file));
    bool failed = ferror(file);
    fclose(file);
    return !failed;
}

void file_create(const char *path, struct bytes bytes, mode_t mode)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC, mode);
    bool failed = fd < 0;
    for (size_t done = 0; done < bytes.size && !failed;) {
        ssize_t count = write(fd, bytes.data + done, bytes.size - done);
        failed = count < 0;
        done += (size_t)count;
    }
    if (failed || close(fd) != 0)
        die("%s: cannot write: %s", path, strerror(errno));
}

/* The file appears whole or not at all. */
void file_replace(const char *path, struct bytes bytes)
{
    struct bytes draft = {0};
    bytes_print(&draft, "%s.new", path);
    file_create(draft.data, bytes, 0666);
    if (rename(draft.data, path) != 0)
        die("%s: cannot write: %s", path, strerror(errno));
    bytes_free(&draft);
}

bool folder_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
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

/* An entry may have locked any folder, so each is unlocked on the way in. */
static void folder_remove_from(int parent, const char *name)
{
    struct stat status;
    if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return;
    if (!S_ISDIR(status.st_mode)) {
        unlinkat(parent, name, 0);
        return;
    }
    if ((status.st_mode & S_IRWXU) != S_IRWXU)
        fchmodat(parent, name, S_IRWXU, 0);
    int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (folder) {
        for (struct dirent *file = readdir(folder); file;
             file = readdir(folder))
            if (strcmp(file->d_name, ".") != 0 &&
                strcmp(file->d_name, "..") != 0)
                folder_remove_from(fd, file->d_name);
        closedir(folder);
    } else if (fd >= 0) {
        close(fd);
    }
    unlinkat(parent, name, AT_REMOVEDIR);
}

/* With all that is in it. Links are removed, and never followed. */
void folder_remove(const char *path)
{
    folder_remove_from(AT_FDCWD, path);
}

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_base(path), '.');
    return dot ? dot + 1 : "";
}

/* One spelling for a path, to be freed. A link at its end keeps its name. */
char *path_resolve(const char *path)
{
    struct bytes text = {0};
    bytes_print(&text, "%.*s.", (int)(path_base(path) - path), path);
    char *folder = realpath(text.data, NULL);
    if (!folder)
        die("%s: %s", path, strerror(errno));
    text.size = 0;
    bytes_print(&text, "%s/%s", folder[1] ? folder : "", path_base(path));
    free(folder);
    return text.data;
}

/* How many bytes name the folder that both paths start with. */
size_t path_shared_folder(const char *one, const char *other)
{
    size_t shared = 0;
    for (size_t i = 0; one[i] && one[i] == other[i]; i++)
        if (one[i] == '/')
            shared = i + 1;
    return shared;
}
