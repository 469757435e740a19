/* Run the judge on few grids, so that a test of it is quick. */
#ifndef JUDGING_H
#define JUDGING_H

#include "shell.h"

#define JUDGE "unscramble-judge "

/* Start a command in a new folder, with the helpers that scratch.sh lists. */
#define IN_SCRATCH ". tests/support/scratch.sh; "

/* Judge one command on the four grids of scratch.sh. */
#define judge(options, command)                                                \
    run(command, IN_SCRATCH "cd \"$top\"; judge %s LICENSE \"$(cat)\"", options)

/* Skip the test, unless this machine has a language that languages.sh lists. */
#define need_language(name)                                                    \
    do {                                                                       \
        if (run("", "tests/support/languages.sh '%s'", name)->status != 0)     \
            skip();                                                            \
    } while (0)

/* A sanitizer takes its own memory, and must be the first library loaded. */
#ifdef __SANITIZE_ADDRESS__
#define need_plain_build() skip()
#else
#define need_plain_build() (void)0
#endif

#endif
