/*
 * Which files an entry may reach, besides its own folder.
 *
 * It may read the system, the folders on PATH and its language's installation.
 * But the organiser's files are *hidden*, even inside those. The kernel can
 * only grant a folder whole, so one that holds something hidden is granted item
 * by item. What lies deeper counts for more: a Python in the hidden home can be
 * granted, and an entry inside that is hidden again.
 */
#include "../judge.h"

#include <glob.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Every program needs these, so they are never hidden as a whole. */
static const char *const SYSTEM_FOLDERS[] = {
    "/usr",       "/usr/bin",   "/usr/sbin",      "/usr/lib",
    "/usr/lib32", "/usr/lib64", "/usr/libexec",   "/usr/include",
    "/usr/share", "/usr/local", "/usr/local/bin", "/usr/local/lib",
    "/bin",       "/sbin",      "/lib",           "/lib32",
    "/lib64",     "/nix/store", "/gnu/store",
};

/* Shell patterns. The rest of /etc, /proc and /dev is the organiser's. */
static const char *const SYSTEM_FILES[] = {
    "/etc/ld.so*",
    "/etc/ld-musl*",
    "/etc/localtime",
    "/etc/timezone",
    "/etc/locale*",
    "/etc/os-release",
    "/etc/java*",
    "/etc/php*",
    "/etc/perl",
    "/etc/python*",
    "/etc/clang*",
    "/etc/fpc*.cfg",
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
    "/etc/crypto-policies",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
};

static const char *const SINKS[] = {"/dev/null", "/dev/zero", "/dev/full"};

/* Each of these can solve a grid. */
static const char *const OWN_FILES[] = {"unscramble", PROGRAM, "unscramble.c"};

static const struct allowances *allowances;
static struct words public_places, hidden_places; /* all resolved */

const struct allowances *access_allowances(void)
{
    return allowances;
}

bool access_is_confined(void)
{
    return !allowances->all;
}

/* As PATH has them, and to be freed. Any that is relative is left out. */
struct words access_path_folders(void)
{
    struct words folders = {0};
    const char *path = getenv("PATH");
    if (!path)
        path = "/usr/bin:/bin";
    while (*path) {
        int size = (int)strcspn(path, ":");
        if (*path == '/')
            words_take(&folders, string_print("%.*s", size, path));
        path += path[size] ? size + 1 : size;
    }
    return folders;
}

/* ==== What is hidden ====================================================== */

static bool is_system_folder(const char *place)
{
    for (size_t i = 0; i < COUNT(SYSTEM_FOLDERS); i++)
        if (strcmp(place, SYSTEM_FOLDERS[i]) == 0)
            return true;
    return strcmp(place, "/") == 0;
}

void access_hide(const char *path)
{
    char *place = path ? realpath(path, NULL) : NULL;
    if (place && !is_system_folder(place))
        words_take(&hidden_places, place);
    else
        free(place);
}

/* Itself, and not by way of a folder that it is in. */
bool access_is_hidden(const char *path)
{
    char *place = realpath(path, NULL);
    bool is_hidden = place && words_hold(hidden_places, place);
    free(place);
    return is_hidden;
}

static void hide_own_files(const char *folder)
{
    for (size_t i = 0; i < COUNT(OWN_FILES); i++) {
        char *path = string_print("%s/%s", folder, OWN_FILES[i]);
        access_hide(path);
        free(path);
    }
}

static void hide_each(struct words paths)
{
    for (size_t i = 0; i < paths.count; i++)
        access_hide(paths.word[i]);
}

/* The entries are hidden as they are found, and --save when it is opened. */
static void hide_organisers_files(const struct options *options)
{
    const struct passwd *account = getpwuid(getuid());
    access_hide(account ? account->pw_dir : NULL);
    access_hide(getenv("HOME"));
    access_hide(".");
    access_hide(keeper_folder());
    hide_each(options->grids);
    hide_each(options->added_grids);

    char *self = realpath("/proc/self/exe", NULL);
    char *beside = self ? path_folder(self) : NULL;
    access_hide(self);
    if (beside)
        hide_own_files(beside);
    free(self);
    free(beside);
}

/* ==== What is granted ===================================================== */

static void make_public(const char *path)
{
    char *place = realpath(path, NULL);
    if (place)
        words_add_once(&public_places, place);
    free(place);
}

static void make_matches_public(const char *pattern)
{
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc; i++)
        make_public(found.gl_pathv[i]);
    globfree(&found);
}

void access_prepare(const struct options *options)
{
    allowances = &options->allow;
    if (!access_is_confined())
        return;
    struct words folders = access_path_folders();
    for (size_t i = 0; i < COUNT(SYSTEM_FOLDERS); i++)
        make_public(SYSTEM_FOLDERS[i]);
    for (size_t i = 0; i < COUNT(SYSTEM_FILES); i++)
        make_matches_public(SYSTEM_FILES[i]);
    for (size_t i = 0; i < folders.count; i++) {
        make_public(folders.word[i]);
        hide_own_files(folders.word[i]);
    }
    hide_organisers_files(options);
    words_free(&folders);
}

static bool holds_something_hidden(const char *place)
{
    for (size_t i = 0; i < hidden_places.count; i++)
        if (path_is_within(hidden_places.word[i], place))
            return true;
    return false;
}

/* A link needs no grant: what counts is the place that it leads to. */
static void grant_unless_hidden(const char *place, granter *grant, void *to)
{
    struct stat status;
    if (!holds_something_hidden(place)) {
        if (lstat(place, &status) == 0 && !S_ISLNK(status.st_mode))
            grant(to, place, MAY_READ);
        return;
    }
    struct words names = {0};
    if (!words_hold(hidden_places, place))
        folder_list(place, &names);
    for (size_t i = 0; i < names.count; i++) {
        char *item =
            string_print("%s/%s", place[1] ? place : "", names.word[i]);
        grant_unless_hidden(item, grant, to);
        free(item);
    }
    words_free(&names);
}

/* `installed` is resolved. An allowance is granted whole. */
void access_grant(struct words installed, granter *grant, void *to)
{
    for (size_t i = 0; i < public_places.count; i++)
        grant_unless_hidden(public_places.word[i], grant, to);
    for (size_t i = 0; i < installed.count; i++)
        grant_unless_hidden(installed.word[i], grant, to);
    for (size_t i = 0; i < COUNT(SINKS); i++)
        grant(to, SINKS[i], MAY_WRITE);
    for (size_t i = 0; i < allowances->read.count; i++)
        grant(to, allowances->read.word[i], MAY_READ);
    for (size_t i = 0; i < allowances->write.count; i++)
        grant(to, allowances->write.word[i], MAY_WRITE);
}
