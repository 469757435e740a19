/*
 * What the kernel enforces. It needs no privilege, and comes in four parts:
 *
 *     landlock.c   which files a run may open, and whom it may signal
 *     filter.c     which system calls it may make at all
 *     census.c     how many processes it has, and how large they are
 *     broker.c     the calls that are harmless only on what is its own
 *
 * enter.c puts a process under them, and elsewhere.c stands in for it all on
 * other systems. Linux's own headers may be absent, as they are with musl, so
 * each file states the numbers and structures that it needs.
 */
#ifndef SANDBOX_H
#define SANDBOX_H

#include "../../judge.h"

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

int landlock_version(void); /* or -1, and errno says why */
bool landlock_enter(int rules);

void filter_prepare(int landlock);
bool filter_enter(int *listener);

pid_t census_process_of(pid_t thread);
void census_signal_family(pid_t group, pid_t head, int number);

#endif
