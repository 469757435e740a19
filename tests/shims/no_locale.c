/* Preload this, and a program finds no locale. */
#include <stddef.h>

char *setlocale(int category, const char *name);

char *setlocale(int category, const char *name)
{
    (void)category;
    (void)name;
    return NULL;
}
