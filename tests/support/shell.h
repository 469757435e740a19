/*
 * Run commands as a user would. The Makefile puts the programs under test first
 * on PATH. $T names a scratch directory.
 */
#ifndef SHELL_H
#define SHELL_H

#include "cmocka_all.h"

struct result {
    int status;
    char *out, *err;
};

/* Run a command with `input` on stdin. The result lasts until the next run. */
const struct result *run(const char *input, const char *format, ...);

/* Start a command with a file of tests/scripts. */
#define SCRIPT "sh tests/scripts/"

/*
 * Run a command on a terminal, and type `input` without ever ending it. `out`
 * is what the screen received, without the echo.
 */
const struct result *run_on_terminal(const char *input, const char *command);

/* Build "$T/variant" from the solver's source, as edited by a sed script. */
void build_variant(const char *script);

#define assert_contains(text, part)                                            \
    check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file,
                    int line);

/* Exactly this status and output, and nothing on stderr. */
#define assert_prints(result, status, out)                                     \
    check_prints(result, status, out, __FILE__, __LINE__)
void check_prints(const struct result *result, int status, const char *out,
                  const char *file, int line);

/* Status 2, nothing on stdout, and `cause` on stderr. */
#define assert_trouble(result, cause)                                          \
    check_trouble(result, cause, __FILE__, __LINE__)
void check_trouble(const struct result *result, const char *cause,
                   const char *file, int line);

#endif
