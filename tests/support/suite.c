/* The main of every suite. It runs the tests that TEST has registered. */
#include "cmocka_all.h"

#include <stdlib.h>

static struct CMUnitTest tests[100];
static int count;

void suite_register(const char *name, CMUnitTestFunction test)
{
    if (count == COUNT(tests))
        abort();
    tests[count++] = (struct CMUnitTest){.name = name, .test_func = test};
}

int main(void)
{
    return count == 0 ||
           _cmocka_run_group_tests("tests", tests, count, NULL, NULL) != 0;
}
