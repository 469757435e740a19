/* cmocka, after the headers that it needs but does not include. */
#ifndef CMOCKA_ALL_H
#define CMOCKA_ALL_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

void suite_register(const char *name, CMUnitTestFunction test);

/* Define a test, and have the main in suite.c run it. */
#define TEST(name)                                                             \
    static void name(void **unused);                                           \
    __attribute__((constructor)) static void register_##name(void)             \
    {                                                                          \
        suite_register(#name, name);                                           \
    }                                                                          \
    static void name(void **unused __attribute__((unused)))

#endif
