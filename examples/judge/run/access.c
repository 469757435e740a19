/*
 * Which files an entry may reach, besides its own folder.
 *
 * It may read the system, the folders on PATH and its language's installation.
 * But the organiser's files are *hidden*, even inside those. The kernel can
 * only grant a folder whole, so one that holds something hidden is granted item
 * by item. What lies deeper counts for more: a Python in the hidden home can be
 * granted, and an entry inside that is hidden again.
 */
#include "private.h"

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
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
    "/proc/loadavg",
    "/proc/uptime",
    "/proc/version",
    "/sys/devices/system/cpu",
};

static const char *const SINKS[] = {"/dev/null", "/dev/zero", "/dev/full"};

/* Each of these can solve a grid. */
static const char *const OWN_FILES[] = {"unscramble", PROGRAM, "unscramble.c"};

bool access_is_confined(const struct access *access)
{
    return !access->allow->all;
}

/* As PATH has them, and to be freed. Any that is relative is left out. */
struct words path_folders(void)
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

void access_hide(struct access *access, const char *path)
{
    char *place = path ? realpath(path, NULL) : NULL;
    if (place && !is_system_folder(place))
        set_add(&access->hidden, place);
    free(place);
}

/* Itself, and not by way of a folder that it is in. */
bool access_is_hidden(const struct access *access, const char *path)
{
    char *place = realpath(path, NULL);
    bool is_hidden = place && set_holds(access->hidden, place);
    free(place);
    return is_hidden;
}

static void hide_own_files(struct access *access, const char *folder)
{
    for (size_t i = 0; i < COUNT(OWN_FILES); i++) {
        char *path = string_print("%s/%s", folder, OWN_FILES[i]);
        access_hide(access, path);
        free(path);
    }
}

static void hide_each(struct access *access, struct words paths)
{
    for (size_t i = 0; i < paths.count; i++)
        access_hide(access, paths.word[i]);
}

static void hide_judge(struct access *access)
{
    struct words folders = path_folders();
    char *self = realpath("/proc/self/exe", NULL);
    if (self)
        words_take(&folders, path_folder(self));
    access_hide(access, self);
    for (size_t i = 0; i < folders.count; i++)
        hide_own_files(access, folders.word[i]);
    words_free(&folders);
    free(self);
}

/* A folder on PATH may be the top of a repository, with all its history. */
static void hide_dotted_folders(struct access *access, const char *folder)
{
    struct words places = {0};
    places_add_matches(&places, folder, ".[!.]*/");
    for (size_t i = 0; i < places.count; i++)
        if (*path_base(places.word[i]) == '.')
            access_hide(access, places.word[i]);
    words_free(&places);
}

/* The entries are hidden as they are found, and --save when it is opened. */
struct access access_begin(const struct options *options)
{
    struct access access = {.allow = &options->allow};
    if (!access_is_confined(&access))
        return access;
    const struct passwd *account = getpwuid(getuid());
    access_hide(&access, account ? account->pw_dir : NULL);
    access_hide(&access, getenv("HOME"));
    access_hide(&access, ".");
    hide_each(&access, options->grids);
    hide_each(&access, options->added_grids);
    hide_judge(&access);
    struct words folders = path_folders();
    for (size_t i = 0; i < folders.count; i++)
        hide_dotted_folders(&access, folders.word[i]);
    words_free(&folders);
    return access;
}

void access_free(struct access *access)
{
    words_free(&access->hidden);
    words_free(&access->readable);
}

/* ==== What is granted ===================================================== */

/*
 * Add a place, or else those items in it that are not hidden. A link needs no
 * grant: what counts is the place that it leads to. A folder such as .git may
 * have a copy of whatever is hidden beside it.
 */
static void add_unless_hidden(const struct access *access, struct words *set,
                              const char *place)
{
    if (set_holds(access->hidden, place) || file_is_link(place))
        return;
    char *inside = string_print("%s/", place[1] ? place : "");
    struct words names = {0};
    if (set_holds_start(access->hidden, inside))
        folder_list(place, &names);
    else
        set_add(set, place);
    for (size_t i = 0; i < names.count; i++) {
        char *item = string_print("%s%s", inside, names.word[i]);
        if (*names.word[i] != '.' || !folder_exists(item))
            add_unless_hidden(access, set, item);
        free(item);
    }
    words_free(&names);
    free(inside);
}

/* Work out what every run may read, once all that is to be hidden is known. */
void access_settle(struct access *access)
{
    struct words folders = path_folders();
    struct words places = {0};
    for (size_t i = 0; i < COUNT(SYSTEM_FOLDERS); i++)
        places_add(&places, SYSTEM_FOLDERS[i]);
    for (size_t i = 0; i < COUNT(SYSTEM_FILES); i++)
        places_add_matches(&places, "", SYSTEM_FILES[i] + strlen("/"));
    for (size_t i = 0; i < folders.count; i++)
        places_add(&places, folders.word[i]);
    for (size_t i = 0; i < places.count; i++)
        add_unless_hidden(access, &access->readable, places.word[i]);
    words_free(&folders);
    words_free(&places);
}

/* It then needs no rule of its own, and each rule costs every run some time. */
static bool is_inside_another(struct words set, const char *place)
{
    char *folder = string_copy(place);
    bool is_inside = false;
    while (*folder && !is_inside) {
        *strrchr(folder, '/') = '\0';
        is_inside = set_holds(set, folder);
    }
    free(folder);
    return is_inside;
}

/* `installed` is resolved. An allowance is granted whole. */
void access_plan(const struct access *access, struct words installed,
                 struct cage_plan *plan)
{
    struct words places = {0};
    words_join(&places, access->readable);
    for (size_t i = 0; i < installed.count; i++)
        add_unless_hidden(access, &places, installed.word[i]);
    for (size_t i = 0; i < places.count; i++)
        if (!is_inside_another(places, places.word[i]))
            words_add(&plan->readable, places.word[i]);
    words_free(&places);
    words_join(&plan->readable, access->allow->read);
    words_join(&plan->writable, access->allow->write);
    for (size_t i = 0; i < COUNT(SINKS); i++)
        words_add(&plan->writable, SINKS[i]);
}
