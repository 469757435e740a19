/* A search with too little room is an error, and never a longer answer. */
#include "support/shell.h"

/* No known grid passes the real capacities, so build with a smaller one. */
static void assert_has_no_room(const char *shrink)
{
    const char *commands[] = {"", "--batch", "explain", "check --answer 1"};
    build_variant(shrink);
    for (int i = 0; i < COUNT(commands); i++) {
        const struct result *result =
            run("", "\"$T/variant\" %s examples/grids/test-1.txt", commands[i]);
        assert_trouble(result, "the search has no room for ");
        assert_contains(result->err, "--quick");
    }
    assert_prints(run("", "\"$T/variant\" examples/grids/example-3.txt"), 0,
                  "2I");
}

TEST(too_many_moves_are_an_error)
{
    assert_has_no_room("s/MAX_SEARCH = [0-9]*/MAX_SEARCH = 11/");
}

TEST(too_wide_an_order_is_an_error)
{
    assert_has_no_room("s/_ORDER = [0-9]*/_ORDER = 4/");
}

/* Once a share is undecided, an answer of greater length proves nothing. */
TEST(no_longer_answer_passes_for_the_shortest)
{
    build_variant("s/_ORDER = [0-9]*/_ORDER = 4/");
    assert_prints(run("", SCRIPT "cramped-lengths.sh"), 0, "1 0\n");
}

TEST(an_answer_that_fails_its_replay_is_never_printed)
{
    build_variant("s/\"TLTL\"/\"TRTR\"/");
    const struct result *result =
        run("", "unscramble scramble --moves 0 | unscramble apply A1A1 | "
                "\"$T/variant\" --quick");
    assert_trouble(result, "bug: the answer found does not solve");
}
