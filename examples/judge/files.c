/* Whole files, folders and paths. */
#include "judge.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool file_is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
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

/* The file appears whole or not at all. */
void file_write(const char *path, struct bytes bytes, bool executable)
{
    struct bytes draft = {0};
    bytes_print(&draft, "%s.new", path);
    FILE *file = fopen(draft.data, "wb");
    if (!file || (bytes.size && !fwrite(bytes.data, bytes.size, 1, file)) ||
        fclose(file) != 0 || (executable && chmod(draft.data, S_IRWXU) != 0) ||
        rename(draft.data, path) != 0)
        die("%s: cannot write: %s", path, strerror(errno));
    bytes_free(&draft);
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

static int remove_one(const char *path, const struct stat *status, int kind,
                      struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path)
{
    enum { OPEN_FOLDERS = 16 };
    nftw(path, remove_one, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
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
