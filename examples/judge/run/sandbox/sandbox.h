/*
 * What the kernel enforces. It needs no privilege, and comes in four parts:
 *
 *     landlock.c   which files a run may open, and whom it may signal
 *     filter.c     which system calls it may make at all
 *     census.c     how many processes it has, and how large they are
 *     broker.c     the calls that are harmless only on what is its own
 *
 * enter.c puts a process under them, and elsewhere.c stands in for it all on
 * other systems.
 */
#ifndef SANDBOX_H
#define SANDBOX_H

#include "../../base/base.h"

enum { MAX_FILE_MEGABYTES = 256, MAX_TASKS = 1024, MAX_PRETENDERS = 64 };

/* What the processes of one run use. */
struct census {
    pid_t group;
    size_t tasks;       /* processes and threads */
    uint64_t megabytes; /* of the largest process */
};

/* Answers the system calls of one run that the kernel cannot judge alone. */
struct broker {
    int listener; /* readable when a call waits; -1 if there is none */
    pid_t group;
    const char *folder;
    struct words writable; /* the places that it may change, besides that */
    /* The latest processes that believe that they lead a group of their own. */
    pid_t pretender[MAX_PRETENDERS];
    size_t pretenders;
};

enum right { MAY_READ, MAY_WRITE };

struct sandbox;

const char *sandbox_obstacle(void); /* why this system has none, or NULL */
struct sandbox *sandbox_make(void); /* to be freed */
int sandbox_rules_make(const struct sandbox *sandbox);
void sandbox_rules_grant(const struct sandbox *sandbox, int rules,
                         const char *path, enum right right);
bool sandbox_enter(const struct sandbox *sandbox, int rules, int *listener);
void sandbox_name_process(const char *name);
void census_take(struct census *census, size_t count);
void broker_serve(struct broker *broker);

#endif
