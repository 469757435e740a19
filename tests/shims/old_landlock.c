/*
 * The kernel seems to have Landlock of version $LANDLOCK, or none if that is 0.
 */
#define _GNU_SOURCE

#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>

enum { CREATE_RULESET = 444, ARGUMENTS = 6 };

long syscall(long number, ...);

long syscall(long number, ...)
{
    static long (*real)(long, ...);
    if (!real)
        *(void **)&real = dlsym(RTLD_NEXT, "syscall");

    long word[ARGUMENTS];
    va_list arguments;
    va_start(arguments, number);
    for (int i = 0; i < ARGUMENTS; i++)
        word[i] = va_arg(arguments, long);
    va_end(arguments);

    long result =
        real(number, word[0], word[1], word[2], word[3], word[4], word[5]);
    const char *version = getenv("LANDLOCK");
    if (number != CREATE_RULESET || word[0] != 0 || !version)
        return result;
    long seeming = strtol(version, NULL, 10);
    if (seeming == 0) {
        errno = ENOSYS;
        return -1;
    }
    return seeming < result ? seeming : result;
}
