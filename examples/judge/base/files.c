/* Descriptors, whole files and paths. */
#include "base.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Keep a descriptor from entries, and off the numbers that their own have. */
int fd_make_private(int fd)
{
    if (fd >= MAX_STREAMS && fcntl(fd, F_SETFD, FD_CLOEXEC) == 0)
        return fd;
    int copy = fcntl(fd, F_DUPFD_CLOEXEC, MAX_STREAMS);
    need(copy >= 0, "open enough files");
    close(fd);
    return copy;
}

void fd_close(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

/* Reading from it never waits. */
void pipe_open(int ends[2])
{
    need(pipe(ends) == 0, "make a pipe");
    ends[0] = fd_make_private(ends[0]);
    ends[1] = fd_make_private(ends[1]);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
}

/* Add the rest of a file to `bytes`, until they pass `limit`. */
bool fd_read(int fd, size_t limit, struct bytes *bytes)
{
    char block[BUFSIZ];
    bytes_add(bytes, "", 0);
    while (bytes->size <= limit) {
        ssize_t count = read(fd, block, sizeof block);
        if (count <= 0)
            return count == 0;
        bytes_add(bytes, block, (size_t)count);
    }
    return true;
}

bool fd_write(int fd, struct bytes bytes)
{
    for (size_t done = 0; done < bytes.size;) {
        ssize_t count = write(fd, bytes.data + done, bytes.size - done);
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

bool file_is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool file_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool file_is_program(const char *path)
{
    return file_is_regular(path) && access(path, X_OK) == 0;
}

/* As fd_read. It never waits, as it would for a FIFO. Failure sets errno. */
bool file_read(const char *path, size_t limit, struct bytes *bytes)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK);
    if (fd < 0)
        return false;
    bool is_read = fd_read(fd, limit, bytes);
    int error = errno;
    close(fd);
    errno = error;
    return is_read;
}

/* A new file, which only its owner may use. Failure sets errno. */
bool file_write(const char *path, struct bytes contents)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL, S_IRWXU);
    if (fd < 0)
        return false;
    bool is_written = fd_write(fd, contents);
    int error = errno;
    if (close(fd) != 0)
        return false;
    errno = error;
    return is_written;
}

bool name_is_dots(const char *name)
{
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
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

/* The folder that a path's last part is in, resolved; to be freed, or NULL. */
char *path_folder(const char *path)
{
    char *written = string_print("%.*s.", (int)(path_base(path) - path), path);
    char *folder = realpath(written, NULL);
    free(written);
    return folder;
}

/* One spelling for a path, to be freed. A link at its end keeps its name. */
char *path_resolve(const char *path)
{
    char *folder = path_folder(path);
    if (!folder)
        return string_copy(path);
    char *place =
        string_print("%s/%s", folder[1] ? folder : "", path_base(path));
    free(folder);
    return place;
}

/* Both are resolved. */
bool path_is_within(const char *path, const char *folder)
{
    size_t size = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, size) == 0 &&
           (path[size] == '/' || path[size] == '\0');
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

bool places_hold(struct words places, const char *place)
{
    for (size_t i = 0; i < places.count; i++)
        if (path_is_within(place, places.word[i]))
            return true;
    return false;
}

/* Add where the path leads, if anywhere. */
void places_add(struct words *set, const char *path)
{
    char *place = realpath(path, NULL);
    if (place)
        set_add(set, place);
    free(place);
}

/* The same for all in a folder that matches a shell's pattern. */
void places_add_matches(struct words *set, const char *folder,
                        const char *pattern)
{
    struct bytes whole = {0};
    glob_t found;
    for (; *folder; folder++)
        bytes_print(&whole, strchr("*?[\\", *folder) ? "\\%c" : "%c", *folder);
    bytes_print(&whole, "/%s", pattern);
    if (glob(whole.data, 0, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++)
            places_add(set, found.gl_pathv[i]);
        globfree(&found);
    }
    bytes_free(&whole);
}
