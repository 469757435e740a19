/* A search with too little room falls back on the quick answer, and says so. */
#include "support/board.h"
#include "support/shell.h"

#include <string.h>

/* No known grid passes the real capacities, so build with a smaller one. */
static void assert_falls_back(const char *shrink)
{
    build_variant(shrink);
    struct board board =
        board_of(run("", "cat examples/grids/test-1.txt")->out);
    const struct result *result = run(board.digits, "\"$T/variant\"");
    assert_int_equal(result->status, 0);
    assert_contains(result->err, "not proved shortest");
    assert_in_range(strlen(result->out), 21, 102);
    assert_true(board_is_target(board_after(board, result->out)));
    assert_prints(run("", "\"$T/variant\" examples/grids/example-3.txt"), 0,
                  "2I");
}

TEST(too_many_moves_fall_back)
{
    assert_falls_back("s/MAX_SEARCH = [0-9]*/MAX_SEARCH = 11/");
}

TEST(too_wide_an_order_falls_back)
{
    assert_falls_back("s/_ORDER = [0-9]*/_ORDER = 4/");
}

/* Once a share is undecided, an answer of greater length proves nothing. */
TEST(no_longer_answer_passes_for_the_shortest)
{
    build_variant("s/_ORDER = [0-9]*/_ORDER = 4/");
    assert_prints(run("", SCRIPT "unwarned-lengths.sh"), 0, "1 0\n");
}

TEST(an_answer_that_fails_its_replay_is_never_printed)
{
    build_variant("s/\"TLTL\"/\"TRTR\"/");
    const struct result *result =
        run("", "unscramble scramble --moves 0 | unscramble apply A1A1 | "
                "\"$T/variant\" --quick");
    assert_trouble(result, "bug: the answer found does not solve");
}
