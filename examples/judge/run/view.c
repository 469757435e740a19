/*
 * What a confined run finds of the machine. Where the system allows that, it
 * has a /tmp, a /var/tmp and a /dev/shm of its own, and a list of users in
 * which it is alone. Its folder is in its /tmp. For a cell C:
 *
 *     C/folder    /tmp/run-XXXXXX, or /tmp/build-XXXXXX for a build
 *     C/0         /tmp, and so on for each *temporary folder*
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
void views_prepare(struct site *site)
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

/* Add the items of a folder by which the paths are reached, or that they hold.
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
static void view_plan_links(struct view *view, const struct site *site,
                            struct words paths)
{
    for (size_t i = 0; i < site->temporary.count; i++) {
        struct words items = {0};
        add_needed_items(&items, site->temporary.word[i], paths);
        for (size_t k = 0; k < items.count; k++) {
            words_take(
                &view->links,
                string_print("%s/%s", view->temporary.word[i], items.word[k]));
            words_take(&view->targets, string_print("%s/%zu/%s", site->attic, i,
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

static void view_plan_attic(struct view *view, const struct site *site)
{
    plan_graft(&view->plan, string_print("%s/attic", site->keeper.folder),
               string_copy(site->attic), false);
    for (size_t i = 0; i < site->temporary.count; i++)
        plan_graft(&view->plan, string_copy(site->temporary.word[i]),
                   string_print("%s/%zu", site->attic, i), false);
}

static void view_plan_users(struct view *view, const struct site *site)
{
    for (size_t i = 0; i < COUNT(LISTS_OF_USERS); i++) {
        const char *list = LISTS_OF_USERS[i];
        if (!file_is_regular(list) || places_hold(view->plan.readable, list))
            continue;
        words_take(&view->plan.readable, own_list_path(site, list));
        plan_graft(&view->plan, own_list_path(site, list), string_copy(list),
                   false);
    }
}

/* Its mount point is a folder in the run's /tmp, which is never removed. */
static void view_plan_home(struct view *view, const char *folder, char *home,
                           bool is_writable)
{
    words_add(&view->mount_points, path_base(home));
    plan_graft(&view->plan, string_copy(folder), home, is_writable);
}

static void view_plan_namespace(struct view *view, const struct site *site,
                                const struct program *program, const char *cell)
{
    const struct allowances *allow = site->access->allow;
    struct cage_plan *plan = &view->plan;
    struct words paths = path_folders();
    words_join(&paths, plan->readable);
    words_join(&paths, allow->write);
    words_join(&paths, allow->as_given);
    words_add(&paths, program->command.word[0]);
    for (size_t i = 0; i < site->temporary.count; i++)
        words_take(&view->temporary, string_print("%s/%zu", cell, i));
    view_plan_links(view, site, paths);
    words_free(&paths);

    if (view->links.count > 0)
        view_plan_attic(view, site);
    for (size_t i = 0; i < site->temporary.count; i++)
        plan_graft(plan, string_copy(view->temporary.word[i]),
                   string_copy(site->temporary.word[i]), true);
    words_join(&plan->writable, view->temporary);
    plan->own = site->temporary;
    view_plan_home(view, view->folder, string_copy(view->home), true);
    if (program->build_folder)
        view_plan_home(view, program->build_folder, home_for(site, true),
                       false);
    view_plan_users(view, site);
    for (size_t i = 0; i < allow->write.count; i++)
        plan_graft(plan, string_copy(allow->write.word[i]),
                   string_copy(allow->write.word[i]), true);
}

/* What may read everything must find the real /tmp too. */
struct view view_plan(const struct site *site, const struct program *program,
                      const char *cell)
{
    bool is_private = site->temporary.count > 0 && !program->reads_all;
    struct view view = {.folder = string_print("%s/folder", cell)};
    view.home = is_private ? home_for(site, program->purpose == TO_BUILD)
                           : string_copy(view.folder);
    if (!access_is_confined(site->access))
        return view;
    access_plan(site->access, program->installed, &view.plan);
    words_add(&view.plan.writable, view.folder);
    view.plan.has_server = program->is_server;
    if (program->reads_all)
        words_add(&view.plan.readable, "/");
    if (is_private)
        view_plan_namespace(&view, site, program, cell);
    if (program->build_folder)
        words_add(&view.plan.readable, program->build_folder);
    return view;
}

/* Failure sets errno. */
bool view_make_folders(const struct view *view)
{
    bool is_made = mkdir(view->folder, S_IRWXU) == 0;
    for (size_t i = 0; i < view->temporary.count && is_made; i++)
        is_made = mkdir(view->temporary.word[i], S_IRWXU) == 0;
    for (size_t i = 0; i < view->mount_points.count && is_made; i++) {
        char *path = string_print("%s/%s", view->temporary.word[0],
                                  view->mount_points.word[i]);
        is_made = mkdir(path, S_IRWXU) == 0;
        free(path);
    }
    return is_made;
}

static bool view_has_link(const struct view *view, size_t index)
{
    char target[PATH_MAX + 1] = "";
    return readlink(view->links.word[index], target, PATH_MAX) > 0 &&
           strcmp(target, view->targets.word[index]) == 0;
}

/* Make the empty folders as if they were new. Failure sets errno. */
bool view_renew(const struct view *view)
{
    bool is_new = folder_renew(view->folder, S_IRWXU);
    for (size_t i = 0; i < view->temporary.count && is_new; i++)
        is_new = folder_renew(view->temporary.word[i], TEMPORARY_MODE);
    for (size_t i = 0; i < view->links.count && is_new; i++)
        is_new = view_has_link(view, i) ||
                 symlink(view->targets.word[i], view->links.word[i]) == 0;
    return is_new;
}

/* The mount points stay, and so does each link that the run has left alone. */
static bool view_empty_temporary(const struct view *view, size_t index)
{
    const char *folder = view->temporary.word[index];
    struct words kept = {0};
    if (index == 0)
        words_join(&kept, view->mount_points);
    for (size_t i = 0; i < view->links.count; i++)
        if (path_is_within(view->links.word[i], folder) &&
            view_has_link(view, i))
            words_add(&kept, path_base(view->links.word[i]));
    bool is_empty = folder_empty(folder, kept);
    words_free(&kept);
    return is_empty;
}

/* Return whether all that a run has left could be removed. */
bool view_empty(const struct view *view)
{
    bool is_empty = folder_empty(view->folder, (struct words){0});
    for (size_t i = 0; i < view->temporary.count; i++)
        if (!view_empty_temporary(view, i))
            is_empty = false;
    return is_empty;
}

void view_free(struct view *view)
{
    for (size_t i = 0; i < view->plan.grafts; i++) {
        free(view->plan.graft[i].from);
        free(view->plan.graft[i].to);
    }
    free(view->plan.graft);
    words_free(&view->plan.readable);
    words_free(&view->plan.writable);
    words_free(&view->temporary);
    words_free(&view->mount_points);
    words_free(&view->links);
    words_free(&view->targets);
    free(view->folder);
    free(view->home);
}
