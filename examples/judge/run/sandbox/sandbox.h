/*
 * What the kernel enforces. It needs no privilege, and comes in five parts:
 *
 *     landlock.c    which files a run may open, and whom it may signal
 *     namespace.c   which folders it finds where, and which are read-only
 *     filter.c      which system calls it may make at all
 *     census.c      how many processes it has, and how large they are
 *     broker.c      the calls that are harmless only on what is its own
 *
 * cage.c puts a process under them, and elsewhere.c stands in for it all on
 * other systems. sockets.c and child.c do tasks for the others.
 */
#ifndef SANDBOX_H
#define SANDBOX_H

#include "../../base/base.h"

#include <sys/resource.h>

enum { MAX_FILE_MEGABYTES = 256, MAX_TASKS = 1024, MAX_PRETENDERS = 64 };

/* ==== cage.c: confining a process ========================================= */

/* What this system offers. */
struct sandbox {
    int landlock;              /* its version */
    bool has_namespaces;       /* a run can have mounts of its own */
    bool needs_user_namespace; /* for that */
    bool has_listener;         /* the broker can hear a run's calls */
};

/* A file or a folder, and where a run is to find it. */
struct graft {
    char *from, *to;
    bool is_writable;
};

/*
 * Given any grafts, a run has a namespace in which all else is read-only. They
 * are made in order, so a later one may lie within an earlier.
 */
struct cage_plan {
    struct words readable, writable; /* places */
    struct words own; /* its temporary folders, as it finds them; borrowed */
    struct graft *graft;
    size_t grafts;
    bool has_server; /* which no process of the run may alter */
};

/* All that confines the runs in one folder. */
struct cage;

const char *sandbox_open(struct sandbox *sandbox); /* why it cannot, or NULL */
void sandbox_name_process(const char *name);
struct cage *cage_make(const struct sandbox *sandbox,
                       const struct cage_plan *plan); /* which it borrows */
void cage_prepare(struct cage *cage);                 /* before each run */
bool cage_enter(const struct cage *cage, const char *folder, int streams,
                int *listener);
void cage_free(struct cage *cage);

/* ==== census.c: what the processes of one run use ========================= */

struct census {
    pid_t group;
    size_t processes;
    size_t tasks;  /* processes and threads */
    uint64_t peak; /* in kilobytes, of the largest process */
    uint64_t sum;  /* of all now, with a shared page counted for each */
};

void census_take(struct census *census, size_t count);
uint64_t census_kilobytes(pid_t group); /* all now, with each page once */
uint64_t census_own_kilobytes(void);    /* the judge's peak */

/* The peak that `wait4` reports. macOS gives it in bytes. */
static inline uint64_t usage_kilobytes(const struct rusage *usage)
{
#ifdef __APPLE__
    return (uint64_t)usage->ru_maxrss / 1024;
#else
    return (uint64_t)usage->ru_maxrss;
#endif
}

/* ==== broker.c: the calls that the kernel cannot judge alone ============== */

struct broker {
    int listener; /* readable when a call waits; -1 if there is none */
    pid_t group;
    const struct cage_plan *plan;
    /* The latest processes that believe that they lead a group of their own. */
    pid_t pretender[MAX_PRETENDERS];
    size_t pretenders;
};

void broker_serve(struct broker *broker);

#endif
