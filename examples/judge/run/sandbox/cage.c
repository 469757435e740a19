/* Finding out what this system offers, and putting a process under it. */
#include "private.h"

#ifdef ARCHITECTURE

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { CLOSE_RANGE = 436, ONLY_AT_EXEC = 1 << 2 };
enum { CAPABILITIES_VERSION = 0x20080522 };

/*
 * Landlock's rules take longer to make than a quick entry takes to run. But
 * each run adds some for its own process, so they are made anew now and then.
 */
enum { RUNS_PER_RULES = 12 };

struct cage {
    const struct sandbox *sandbox;
    const struct cage_plan *plan;
    struct namespace namespace;
    struct filter filter;
    int rules; /* or -1 */
    unsigned long runs;
};

/* ==== The system ========================================================== */

static bool gain_no_privileges(void)
{
    return prctl(PR_SET_NO_NEW_PRIVS, 1UL, 0UL, 0UL, 0UL) == 0;
}

/* A try that fails for want of descriptors says nothing of the system. */
static bool system_offers(bool has_worked)
{
    need(has_worked || !is_out_of_descriptors(), "open enough files");
    return has_worked;
}

/* A process can have only one listener, and a container may have taken it. */
static bool try_listener(void *filter)
{
    int listener;
    return gain_no_privileges() && filter_enter(filter, &listener) &&
           close(listener) == 0;
}

static bool can_listen(const struct sandbox *sandbox)
{
    struct filter filter = {.listens = true};
    filter_make(&filter, sandbox->landlock, &(struct cage_plan){0});
    return system_offers(child_perform(try_listener, &filter, 0));
}

static bool can_make_namespace(const struct sandbox *sandbox)
{
    struct cage_plan plan = {.graft = &(struct graft){"/tmp", "/tmp", true},
                             .grafts = 1};
    struct namespace namespace;
    bool is_made = system_offers(namespace_make(&namespace, sandbox, &plan));
    namespace_free(&namespace);
    return is_made;
}

/*
 * The judge adopts its runs' orphans, so that it can wait until all have gone.
 */
const char *sandbox_open(struct sandbox *sandbox)
{
    *sandbox = (struct sandbox){.landlock = landlock_version()};
    if (sandbox->landlock < 0)
        return errno == EOPNOTSUPP ? "its kernel has Landlock switched off"
                                   : "its kernel offers no Landlock";
    if (access("/proc/self/status", R_OK) != 0)
        return "it has no /proc";
    sandbox->needs_user_namespace = !can_make_namespace(sandbox);
    sandbox->has_namespaces = can_make_namespace(sandbox);
    sandbox->has_listener = can_listen(sandbox);
    if (!sandbox->has_namespaces && !sandbox->has_listener)
        return "it allows neither a mount namespace nor a seccomp listener";
    need(prctl(PR_SET_CHILD_SUBREAPER, 1UL, 0UL, 0UL, 0UL) == 0,
         "adopt processes");
    return NULL;
}

void sandbox_name_process(const char *name)
{
    prctl(PR_SET_NAME, name, 0UL, 0UL, 0UL);
}

/* ==== A cage ============================================================== */

struct cage *cage_make(const struct sandbox *sandbox,
                       const struct cage_plan *plan)
{
    struct cage *cage = allocate(1, sizeof *cage);
    *cage = (struct cage){.sandbox = sandbox,
                          .plan = plan,
                          .namespace = NO_NAMESPACE,
                          .filter = {.listens = sandbox->has_listener},
                          .rules = -1};
    filter_make(&cage->filter, sandbox->landlock, plan);
    if (plan->grafts > 0)
        need(namespace_make(&cage->namespace, sandbox, plan),
             "give an entry a /tmp of its own");
    return cage;
}

void cage_prepare(struct cage *cage)
{
    if (cage->runs++ % RUNS_PER_RULES != 0)
        return;
    fd_close(&cage->rules);
    cage->rules = landlock_make_rules(cage->sandbox->landlock, cage->plan);
}

void cage_free(struct cage *cage)
{
    namespace_free(&cage->namespace);
    fd_close(&cage->rules);
    free(cage);
}

/* With them, root could pass by the rest. */
static bool drop_capabilities(void)
{
    struct {
        uint32_t version;
        int32_t pid;
    } header = {CAPABILITIES_VERSION, 0};
    struct {
        uint32_t effective, permitted, inheritable;
    } none[2] = {{0}};
    return syscall(SYS_capset, &header, none) == 0;
}

static bool end_with_judge(void)
{
    return prctl(PR_SET_PDEATHSIG, (unsigned long)SIGKILL, 0UL, 0UL, 0UL) == 0;
}

/*
 * For a child, just before exec. It moves to `folder`, unless that is NULL, and
 * keeps its first `streams` descriptors. `listener` becomes the broker's, or
 * -1. Failure sets errno.
 */
bool cage_enter(const struct cage *cage, const char *folder, int streams,
                int *listener)
{
    rlim_t bytes = (rlim_t)MAX_FILE_MEGABYTES * MEGABYTE;
    /* This fails only if the limit is lower already. */
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, bytes});
    return namespace_enter(&cage->namespace) &&
           (!folder || chdir(folder) == 0) &&
           syscall(CLOSE_RANGE, streams, ~0U, ONLY_AT_EXEC) == 0 &&
           drop_capabilities() && gain_no_privileges() && end_with_judge() &&
           landlock_enter(cage->rules) && filter_enter(&cage->filter, listener);
}

#endif
