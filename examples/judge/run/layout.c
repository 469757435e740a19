/*
 * What a confined run finds of the machine. Where the system allows that, it
 * has a /tmp, a /var/tmp and a /dev/shm of its own, and a list of users in
 * which it is alone. Its folder is in its /tmp. For a cell C:
 *
 *     C/0               /tmp, and so on for each *temporary folder*
 *     C/0/run-XXXXXX    its own folder, or build-XXXXXX for a build
 *
 * A tool or an allowed path may lie in the real /tmp. That cannot be mounted
 * within the run's, since Landlock would give it the rights of that. So the
 * real one is mounted out of the way, in the *attic*, where its rights are as
 * they were. The run's /tmp then has a link to each item that is needed.
 */
#include "private.h"

#include <limits.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const TEMPORARY_FOLDERS[] = {"/tmp", "/var/tmp", "/dev/shm"};

/* A run has no use for what these hold, so any of them can be the attic. */
static const char *const ATTICS[] = {"/dev/pts", "/sys/fs", "/proc/fs"};

static const char *const LISTS_OF_USERS[] = {"/etc/passwd", "/etc/group"};

enum { TEMPORARY_MODE = 01777 };

/* ==== For the whole contest =============================================== */

/* Not one that is allowed, or it would lend its rights to all in it. */
static const char *choose_attic(const struct allowances *allow)
{
    for (size_t i = 0; i < COUNT(ATTICS); i++)
        if (folder_exists(ATTICS[i]) && !places_hold(allow->write, ATTICS[i]) &&
            (!places_hold(allow->read, ATTICS[i]) ||
             set_holds(allow->read, "/")))
            return ATTICS[i];
    return NULL;
}

/* The judge's folder has the same end, so no other file has such a name. */
static char *home_for(const struct site *site, bool is_build)
{
    return string_print("%s/%s%s", site->temporary.word[0],
                        is_build ? "build" : "run",
                        strrchr(site->keeper.folder, '-'));
}

/* The list of that name in the judge's folder. */
static char *own_list_path(const struct site *site, const char *list)
{
    return string_print("%s/%s", site->keeper.folder, path_base(list));
}

static void write_lists_of_users(const struct site *site)
{
    const struct passwd *account = getpwuid(geteuid());
    const char *name = account ? account->pw_name : "user";
    char *home = home_for(site, false);
    char *text[COUNT(LISTS_OF_USERS)] = {
        string_print("%s:x:%u:%u::%s:/bin/sh\n", name, geteuid(), getegid(),
                     home),
        string_print("%s:x:%u:\n", name, getegid())};
    for (size_t i = 0; i < COUNT(LISTS_OF_USERS); i++) {
        char *path = own_list_path(site, LISTS_OF_USERS[i]);
        need(file_write(path, bytes_of(text[i])), "write in a scratch folder");
        free(path);
        free(text[i]);
    }
    free(home);
}

/*
 * Give the site its temporary folders, with /tmp first. It has none if runs are
 * to have the machine's, as they do when --allow-write names /tmp.
 */
void site_prepare_folders(struct site *site)
{
    const struct allowances *allow = site->access->allow;
    site->attic = choose_attic(allow);
    if (!site->sandbox.has_namespaces || !site->attic)
        return;
    for (size_t i = 0; i < COUNT(TEMPORARY_FOLDERS); i++) {
        char *place = realpath(TEMPORARY_FOLDERS[i], NULL);
        if (place && !places_hold(allow->write, place))
            words_add_once(&site->temporary, place);
        free(place);
        if (site->temporary.count == 0)
            return;
    }
    for (size_t i = 0; i < site->temporary.count; i++) {
        char *path = string_print("%s/attic/%zu", site->keeper.folder, i);
        folder_make(path);
        free(path);
    }
    write_lists_of_users(site);
}

/* ==== Links to the real temporary folders ================================= */

/*
 * Add the items of a folder by which the paths are reached, or that they hold.
 */
static void add_needed_items(struct words *items, const char *folder,
                             struct words paths)
{
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.word[i];
        struct words names = {0};
        if (path_is_within(folder, path)) {
            folder_list(folder, &names);
        } else if (path_is_within(path, folder)) {
            const char *name = path + strlen(folder);
            name += strspn(name, "/");
            words_take(&names,
                       string_print("%.*s", (int)strcspn(name, "/"), name));
        }
        for (size_t k = 0; k < names.count; k++)
            if (!name_is_dots(names.word[k]) && *names.word[k])
                set_add(items, names.word[k]);
        words_free(&names);
    }
}

/* `paths` are all that a run may reach, and the ways in which it names them. */
static void cell_plan_links(struct cell *cell, const struct site *site,
                            struct words paths)
{
    for (size_t i = 0; i < site->temporary.count; i++) {
        struct words items = {0};
        add_needed_items(&items, site->temporary.word[i], paths);
        for (size_t k = 0; k < items.count; k++) {
            words_take(
                &cell->links,
                string_print("%s/%s", cell->temporary.word[i], items.word[k]));
            words_take(&cell->targets, string_print("%s/%zu/%s", site->attic, i,
                                                    items.word[k]));
        }
        words_free(&items);
    }
}

/* ==== For one cell ======================================================== */

/* The plan takes both paths over. */
static void plan_graft(struct cage_plan *plan, char *from, char *to,
                       bool is_writable)
{
    plan->graft = resize(plan->graft, plan->grafts + 1, sizeof *plan->graft);
    plan->graft[plan->grafts++] = (struct graft){from, to, is_writable};
}

static void cell_plan_attic(struct cell *cell, const struct site *site)
{
    plan_graft(&cell->plan, string_print("%s/attic", site->keeper.folder),
               string_copy(site->attic), false);
    for (size_t i = 0; i < site->temporary.count; i++)
        plan_graft(&cell->plan, string_copy(site->temporary.word[i]),
                   string_print("%s/%zu", site->attic, i), false);
}

static void cell_plan_users(struct cell *cell, const struct site *site)
{
    for (size_t i = 0; i < COUNT(LISTS_OF_USERS); i++) {
        const char *list = LISTS_OF_USERS[i];
        if (!file_is_regular(list) || places_hold(cell->plan.readable, list))
            continue;
        words_take(&cell->plan.readable, own_list_path(site, list));
        plan_graft(&cell->plan, own_list_path(site, list), string_copy(list),
                   false);
    }
}

/*
 * The run's folder is a plain part of its /tmp, so that a file can be renamed
 * from one to the other. But the judge writes there, so no run may put a link
 * in its place. It is therefore also mounted on itself, by the judge's path,
 * since the kernel lets nobody move or remove a mount point.
 */
static void cell_plan_home(struct cell *cell)
{
    words_add(&cell->mount_points, path_base(cell->home));
    plan_graft(&cell->plan, string_copy(cell->folder),
               string_copy(cell->folder), false);
}

static void cell_plan_build(struct cell *cell, const struct site *site,
                            const char *folder)
{
    char *home = home_for(site, true);
    words_add(&cell->mount_points, path_base(home));
    plan_graft(&cell->plan, string_copy(folder), home, false);
}

static void cell_plan_namespace(struct cell *cell, const struct site *site,
                                const struct program *program)
{
    const struct allowances *allow = site->access->allow;
    struct cage_plan *plan = &cell->plan;
    struct words paths = path_folders();
    words_join(&paths, plan->readable);
    words_join(&paths, allow->write);
    words_join(&paths, allow->as_given);
    words_add(&paths, program->command.word[0]);
    for (size_t i = 0; i < site->temporary.count; i++)
        words_take(&cell->temporary, string_print("%s/%zu", cell->path, i));
    cell_plan_links(cell, site, paths);
    words_free(&paths);

    cell_plan_home(cell);
    if (cell->links.count > 0)
        cell_plan_attic(cell, site);
    for (size_t i = 0; i < site->temporary.count; i++)
        plan_graft(plan, string_copy(cell->temporary.word[i]),
                   string_copy(site->temporary.word[i]), true);
    words_join(&plan->writable, cell->temporary);
    plan->own = site->temporary;
    if (program->build_folder)
        cell_plan_build(cell, site, program->build_folder);
    cell_plan_users(cell, site);
    for (size_t i = 0; i < allow->write.count; i++)
        plan_graft(plan, string_copy(allow->write.word[i]),
                   string_copy(allow->write.word[i]), true);
}

/* What may read everything must find the real /tmp too. */
void cell_lay_out(struct cell *cell, const struct site *site,
                  const struct program *program)
{
    bool is_private = site->temporary.count > 0 && !program->reads_all;
    if (is_private) {
        cell->home = home_for(site, program->purpose == TO_BUILD);
        cell->folder =
            string_print("%s/0/%s", cell->path, path_base(cell->home));
    } else {
        cell->folder = string_print("%s/folder", cell->path);
        cell->home = string_copy(cell->folder);
    }
    if (!access_is_confined(site->access))
        return;
    access_plan(site->access, program->installed, &cell->plan);
    cell->plan.has_server = program->is_server;
    if (program->reads_all)
        words_add(&cell->plan.readable, "/");
    if (is_private)
        cell_plan_namespace(cell, site, program);
    else
        words_add(&cell->plan.writable, cell->folder);
    if (program->build_folder)
        words_add(&cell->plan.readable, program->build_folder);
}

/* Failure sets errno. */
bool cell_make_folders(const struct cell *cell)
{
    if (cell->temporary.count == 0)
        return mkdir(cell->folder, S_IRWXU) == 0;
    bool is_made = true;
    for (size_t i = 0; i < cell->temporary.count && is_made; i++)
        is_made = mkdir(cell->temporary.word[i], S_IRWXU) == 0;
    for (size_t i = 0; i < cell->mount_points.count && is_made; i++) {
        char *path = string_print("%s/%s", cell->temporary.word[0],
                                  cell->mount_points.word[i]);
        is_made = mkdir(path, S_IRWXU) == 0;
        free(path);
    }
    return is_made;
}

static bool cell_has_link(const struct cell *cell, size_t index)
{
    char target[PATH_MAX + 1] = "";
    return readlink(cell->links.word[index], target, PATH_MAX) > 0 &&
           strcmp(target, cell->targets.word[index]) == 0;
}

/* Make the empty folders as if they were new. Failure sets errno. */
bool cell_renew(const struct cell *cell)
{
    bool is_new = folder_renew(cell->folder, S_IRWXU);
    for (size_t i = 0; i < cell->temporary.count && is_new; i++)
        is_new = folder_renew(cell->temporary.word[i], TEMPORARY_MODE);
    for (size_t i = 0; i < cell->links.count && is_new; i++)
        is_new = cell_has_link(cell, i) ||
                 symlink(cell->targets.word[i], cell->links.word[i]) == 0;
    return is_new;
}

/* The mount points stay, and so does each link that the run has left alone. */
static bool cell_empty_temporary(const struct cell *cell, size_t index)
{
    const char *folder = cell->temporary.word[index];
    struct words kept = {0};
    if (index == 0)
        words_join(&kept, cell->mount_points);
    for (size_t i = 0; i < cell->links.count; i++)
        if (path_is_within(cell->links.word[i], folder) &&
            cell_has_link(cell, i))
            words_add(&kept, path_base(cell->links.word[i]));
    bool is_empty = folder_empty(folder, kept);
    words_free(&kept);
    return is_empty;
}

/*
 * Return whether all that a run has left could be removed. Its /tmp comes
 * before its folder, since it may have locked that.
 */
bool cell_empty(const struct cell *cell)
{
    bool is_empty = true;
    for (size_t i = 0; i < cell->temporary.count; i++)
        if (!cell_empty_temporary(cell, i))
            is_empty = false;
    return folder_empty(cell->folder, (struct words){0}) && is_empty;
}

void cell_free_layout(struct cell *cell)
{
    for (size_t i = 0; i < cell->plan.grafts; i++) {
        free(cell->plan.graft[i].from);
        free(cell->plan.graft[i].to);
    }
    free(cell->plan.graft);
    words_free(&cell->plan.readable);
    words_free(&cell->plan.writable);
    words_free(&cell->temporary);
    words_free(&cell->mount_points);
    words_free(&cell->links);
    words_free(&cell->targets);
    free(cell->folder);
    free(cell->home);
}
