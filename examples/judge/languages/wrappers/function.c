/*
 * The footer of a C function, which calls.c calls. It includes nothing, since a
 * golfed source may take any name from the library for itself.
 */
// UNSCRAMBLE_HELPERS

char *(*const unscramble_function)(char *) = (char *(*)(char *))
    UNSCRAMBLE_FUNCTION;

/* With no type, `*f(s)` returns a pointer to int. */
const int unscramble_returns_text =
    _Generic((__typeof__(UNSCRAMBLE_FUNCTION((void *)0)) *)0, char ** : 1,
             const char ** : 1, unsigned char ** : 1, void ** : 1, int ** : 1,
             default : 0);
