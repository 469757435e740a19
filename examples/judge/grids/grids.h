/* Which grids an entry meets, and in which order. */
#ifndef GRIDS_H
#define GRIDS_H

#include "../options.h"

enum { CHALLENGE_TESTS = 3 }; /* an answer must show its output for these */

struct test {
    struct grid grid;
    bool is_challenges; /* one of its examples and tests */
    bool is_first;      /* one of the first few of its kind, or of its family */
    bool searched;
    short shortest; /* once it is searched; see test_shortest */
    int number;     /* within its family */
    const char *family;
    char *caption; /* what it tests, or NULL */
};

struct tests {
    struct test *test;
    size_t count, room;
    size_t added;       /* the first so many are from --add-grids */
    const char *family; /* of those being added */
};

int test_shortest(struct test *test); /* a length, or UNSOLVABLE */
struct tests tests_make(const struct options *options);
struct tests tests_make_sample(void);
bool tests_need_a_move(const struct tests *tests);
size_t tests_find_challenges(const struct tests *tests, int number);
void tests_free(struct tests *tests);
struct bytes grid_text(struct grid grid); /* in nine lines */

#endif
