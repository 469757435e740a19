/*
 * Usage errors for the companion puzzles, in the solver's words.
 *
 * SPDX-License-Identifier: MIT
 */
#ifndef USAGE_H
#define USAGE_H

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

/* Long options count from here, so that getopt tells them from short ones. */
enum { OPTION_HELP = 1 << 8 };

/* Print a user's word on stderr, with its control characters escaped. */
static inline void print_word(const char *word)
{
    const unsigned char *at = (const unsigned char *)word;
    for (unsigned char last = 0; *at; last = *at++)
        fprintf(stderr,
                *at < ' ' || *at == 0x7F || (last == 0xC2 && *at < 0xA0)
                    ? "\\x%02X"
                    : "%c",
                *at);
}

static inline _Noreturn void refuse_word(const char *program, const char *what,
                                         const char *word, const char *why)
{
    fprintf(stderr, "%s: %s '", program, what);
    print_word(word);
    fprintf(stderr, "'%s\n", why);
    exit(2);
}

/* Call this when getopt_long has returned '?'. */
static inline _Noreturn void refuse_option(const char *program, char **argv)
{
    const char letter[] = {'-', (char)optopt, '\0'};
    if (optopt >= OPTION_HELP)
        refuse_word(program, "option", argv[optind - 1], " takes no value");
    refuse_word(program, "unknown option", optopt ? letter : argv[optind - 1],
                "; try --help");
}

#endif
