/* The solver's static functions, for programs that have their own main. */
#ifndef INTERNALS_H
#define INTERNALS_H

#define main unscramble_main
#include "../../unscramble.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

#endif
