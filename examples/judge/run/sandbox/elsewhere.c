/*
 * On other systems the judge runs only with --allow-all, and needs none of it.
 */
#include "sandbox.h"

#ifndef ARCHITECTURE

const char *sandbox_prepare(void)
{
    return "that needs 64-bit Linux, on x86, Arm or RISC-V";
}

int sandbox_rules_make(void)
{
    return -1;
}

void sandbox_rules_grant(void *to, const char *path, enum right right)
{
    (void)to;
    (void)path;
    (void)right;
}

bool sandbox_enter(int rules, int *listener)
{
    (void)rules;
    *listener = -1;
    return false;
}

void sandbox_name_process(const char *name)
{
    (void)name;
}

void census_take(struct census *census, size_t count)
{
    (void)census;
    (void)count;
}

void broker_serve(struct broker *broker)
{
    (void)broker;
}

#endif
