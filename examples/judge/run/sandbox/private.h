/*
 * What the files of sandbox/ offer only to each other. Linux's own headers may
 * be absent, as they are with musl, so each file states the numbers and
 * structures that it needs.
 */
#ifndef SANDBOX_PRIVATE_H
#define SANDBOX_PRIVATE_H

#include "sandbox.h"

/* The filter must know the number by which the kernel calls the processor. */
#if defined __linux__ && defined __x86_64__ && defined __LP64__
#define ARCHITECTURE 0xC000003EU
#elif defined __linux__ && defined __AARCH64EL__
#define ARCHITECTURE 0xC00000B7U
#elif defined __linux__ && defined __riscv && defined __LP64__
#define ARCHITECTURE 0xC00000F3U
#endif

/* The versions of Landlock that first have these rules. */
enum { MOVING_VERSION = 2, TRUNCATING_VERSION = 3, SIGNALLING_VERSION = 6 };

enum { MAX_STEPS = 1024 };

/* A seccomp filter, in the kernel's code. */
struct filter {
    struct step {
        uint16_t opcode;
        uint8_t skip_if_true, skip_if_false;
        uint32_t operand;
    } code[MAX_STEPS];
    unsigned short steps;
    bool listens; /* or else the broker's calls fail */
};

/* Descriptors, each -1 if there is no such namespace. */
struct namespace
{
    int user, mounts;
};

#define NO_NAMESPACE ((struct namespace){-1, -1})

bool child_perform(bool (*task)(void *argument), void *argument,
                   int namespaces);

int landlock_version(void); /* or -1, and errno says why */
int landlock_make_rules(int version, const struct cage_plan *plan);
bool landlock_enter(int rules);

bool namespace_make(struct namespace *namespace, const struct sandbox *sandbox,
                    const struct cage_plan *plan);
bool namespace_enter(const struct namespace *namespace);
void namespace_free(struct namespace *namespace);

void filter_make(struct filter *filter, int landlock,
                 const struct cage_plan *plan);
bool filter_enter(const struct filter *filter, int *listener);

/* Each returns an errno, or 0. */
int socket_listen(pid_t thread, int fd, int backlog);
int socket_connect(pid_t thread, int fd, const char *path, struct words own);

pid_t census_process_of(pid_t thread);
void census_signal_family(pid_t group, pid_t head, int number);

#endif
