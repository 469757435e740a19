/* Run the judge on few grids, so that a test of it is quick. */
#ifndef JUDGING_H
#define JUDGING_H

#include "shell.h"

/* Start a command in a new folder, with the helpers that scratch.sh lists. */
#define IN_SCRATCH ". tests/support/scratch.sh; "

/* In such a folder: the judge on its own grids, with the tests' allowances. */
#define JUDGE "\"$judge\" "

/* Try one shell script on the four grids of scratch.sh. */
#define try_script(options, source)                                            \
    run(source, IN_SCRATCH "cat >a.sh; try --way sh %s a.sh", options)

/* Skip the test, unless this system can confine entries. */
#define need_confinement()                                                     \
    do {                                                                       \
        if (run("", "tests/support/confines.sh")->status != 0)                 \
            skip();                                                            \
    } while (0)

/* The same, and give each run a /tmp of its own. */
#define need_namespaces()                                                      \
    do {                                                                       \
        need_confinement();                                                    \
        if (run("", "tests/support/namespaces.sh")->status != 0)               \
            skip();                                                            \
    } while (0)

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
