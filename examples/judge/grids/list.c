/* The list of grids that every entry is judged on. */
#include "private.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TESTS = 1000 * 1000, FIRST_FEW = 3 };

static const char CHALLENGE_TEST[] = "challenge test";

/* Each grid is searched once, however many entries meet it. */
int test_shortest(struct test *test)
{
    if (!test->searched)
        test->shortest = (short)solver_shortest(test->grid);
    test->searched = true;
    return test->shortest;
}

static void tests_add(void *list, struct grid grid, const char *caption)
{
    struct tests *tests = list;
    struct test test = {.grid = grid, .number = 1, .family = tests->family};
    if (tests->count == MAX_TESTS)
        die("more than a million grids to judge on");
    if (tests->count > 0 && tests->test[tests->count - 1].family == test.family)
        test.number += tests->test[tests->count - 1].number;
    if (caption)
        test.caption = string_copy(caption);
    if (tests->count == tests->room) {
        tests->room = 2 * tests->room + 1;
        tests->test = resize(tests->test, tests->room, sizeof test);
    }
    tests->test[tests->count++] = test;
}

static void tests_add_challenge(struct tests *tests)
{
    static const char *const examples[] = {"1", "I", "I2"};
    static const char *const grids[CHALLENGE_TESTS] = {
        ("986553229264564891759176443643982153567891234"
         "526917874685328912891732537117644378"),
        ("927354389194762537319673942351982676567891234"
         "523719844755128486268534198812546671"),
        ("813654789738762162344871987341989324567891234"
         "576217856619623552194435598926543271")};
    size_t start = tests->count;
    tests->family = "challenge example";
    for (size_t i = 0; i < COUNT(examples); i++)
        tests_add(tests, solver_flip(solver_target(), examples[i]), NULL);
    tests->family = CHALLENGE_TEST;
    for (size_t i = 0; i < COUNT(grids); i++)
        tests_add(tests, solver_grid(grids[i]), NULL);
    for (size_t i = start; i < tests->count; i++)
        tests->test[i].is_challenges = true;
}

/* The same grids as `unscramble scramble --seed SEED --count COUNT`. */
static void tests_add_random(struct tests *tests, uint64_t seed, uint64_t count)
{
    tests->family = "random grid";
    while (count-- > 0)
        tests_add(tests, solver_scramble(&seed, solver_target()), NULL);
}

/*
 * A solved grid counts as one move deep, or it would always be the one shown.
 */
static int test_depth(struct test *test)
{
    int shortest = test_shortest(test);
    if (shortest == UNSOLVABLE)
        return INT_MAX;
    return shortest == 0 ? 1 : shortest;
}

/*
 * An author can follow a fault on a shallow grid, so those go first, and the
 * unsolvable ones last. Grids of one depth keep their order, and so do the
 * added grids.
 */
static void tests_sort_by_depth(struct tests *tests)
{
    for (size_t sorted = tests->added + 1; sorted < tests->count; sorted++) {
        struct test test = tests->test[sorted];
        int depth = test_depth(&test);
        size_t place = sorted;
        for (; place > tests->added &&
               test_depth(&tests->test[place - 1]) > depth;
             place--)
            tests->test[place] = tests->test[place - 1];
        tests->test[place] = test;
    }
}

static void tests_add_files(struct tests *tests, struct words paths)
{
    for (size_t i = 0; i < paths.count; i++)
        solver_read(paths.word[i], tests_add, tests);
}

/* The random grids catch the least for their time, so they come at the end. */
static void tests_add_usual(struct tests *tests, const struct options *options)
{
    tests_add_challenge(tests);
    tests->family = "suite grid";
    solver_suite(options->seed, tests_add, tests);
    tests->family = "near miss";
    near_misses_make(options->seed, tests_add, tests);
    tests->family = "family grid";
    families_make(options->seed, tests_add, tests);
    tests_sort_by_depth(tests);
    tests_add_random(tests, options->seed, options->count);
}

enum kind { SOLVED_KIND, SCRAMBLED_KIND, UNSOLVABLE_KIND, KINDS };

static enum kind grid_kind(struct grid grid)
{
    const struct grid target = solver_target();
    if (memcmp(&grid, &target, sizeof target) == 0)
        return SOLVED_KIND;
    return solver_is_solvable(grid) ? SCRAMBLED_KIND : UNSOLVABLE_KIND;
}

static void tests_mark_first(struct tests *tests)
{
    size_t seen[KINDS] = {0};
    for (size_t i = 0; i < tests->count; i++) {
        struct test *test = &tests->test[i];
        size_t earlier = seen[grid_kind(test->grid)]++;
        test->is_first = earlier < FIRST_FEW || test->number <= FIRST_FEW;
    }
}

struct tests tests_make(const struct options *options)
{
    struct tests tests = {.family = "added grid"};
    tests_add_files(&tests, options->added_grids);
    tests.added = tests.count;
    tests.family = "grid";
    if (options->grids.count > 0)
        tests_add_files(&tests, options->grids);
    else
        tests_add_usual(&tests, options);
    if (options->grids.count > 0 && options_write_post(options))
        tests_add_challenge(&tests);
    tests_mark_first(&tests);
    return tests;
}

bool tests_need_a_move(const struct tests *tests)
{
    for (size_t i = 0; i < tests->count; i++)
        if (grid_kind(tests->test[i].grid) == SCRAMBLED_KIND)
            return true;
    return false;
}

/* Just one grid, which needs a move. */
struct tests tests_make_sample(void)
{
    struct tests tests = {.family = "sample grid"};
    tests_add(&tests, solver_flip(solver_target(), "1"), NULL);
    return tests;
}

/* The index of the challenge's test of that number, which must be there. */
size_t tests_find_challenges(const struct tests *tests, int number)
{
    size_t index = 0;
    while (tests->test[index].family != CHALLENGE_TEST ||
           tests->test[index].number != number)
        index++;
    return index;
}

void tests_free(struct tests *tests)
{
    for (size_t i = 0; i < tests->count; i++)
        free(tests->test[i].caption);
    free(tests->test);
}

struct bytes grid_text(struct grid grid)
{
    struct bytes text = {0};
    for (size_t cell = 0; cell < sizeof grid.cell; cell += 9)
        bytes_print(&text, "%.9s\n", grid.cell + cell);
    return text;
}
