/* cmocka, after the headers that it needs but does not include. */
#ifndef CMOCKA_ALL_H
#define CMOCKA_ALL_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* Define a test that needs no fixture. */
#define TEST(name) static void name(void **unused __attribute__((unused)))

#endif
