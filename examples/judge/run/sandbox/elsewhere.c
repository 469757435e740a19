/*
 * On other systems the judge runs only with --allow-all, and needs none of it.
 */
#include "private.h"

#ifndef ARCHITECTURE

const char *sandbox_open(struct sandbox *sandbox)
{
    (void)sandbox;
    return "that needs 64-bit Linux, on x86, Arm or RISC-V";
}

void sandbox_name_process(const char *name)
{
    (void)name;
}

struct cage *cage_make(const struct sandbox *sandbox,
                       const struct cage_plan *plan)
{
    (void)sandbox;
    (void)plan;
    return NULL;
}

void cage_prepare(struct cage *cage)
{
    (void)cage;
}

bool cage_enter(const struct cage *cage, const char *folder, int streams,
                int *listener)
{
    (void)streams;
    (void)cage;
    (void)folder;
    *listener = -1;
    return false;
}

void cage_free(struct cage *cage)
{
    (void)cage;
}

void census_take(struct census *census, size_t count)
{
    (void)census;
    (void)count;
}

uint64_t census_kilobytes(pid_t group)
{
    (void)group;
    return 0;
}

uint64_t census_own_kilobytes(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return usage_kilobytes(&usage);
}

void broker_serve(struct broker *broker)
{
    (void)broker;
}

#endif
