/*
 * On other systems the judge runs only with --allow-all, and needs none of it.
 */
#include "private.h"

#ifndef ARCHITECTURE

const char *sandbox_obstacle(void)
{
    return "that needs 64-bit Linux, on x86, Arm or RISC-V";
}

struct sandbox *sandbox_make(void)
{
    return NULL;
}

int sandbox_rules_make(const struct sandbox *sandbox)
{
    (void)sandbox;
    return -1;
}

void sandbox_rules_grant(const struct sandbox *sandbox, int rules,
                         const char *path, enum right right)
{
    (void)sandbox;
    (void)rules;
    (void)path;
    (void)right;
}

bool sandbox_enter(const struct sandbox *sandbox, int rules, int *listener)
{
    (void)sandbox;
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
