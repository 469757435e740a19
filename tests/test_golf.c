/* examples/golf.c is a real entry, and golf_readable.c is the same one. */
#include "support/board.h"
#include "support/judging.h"

#include <stdlib.h>

static struct board boards[1000];
static int lengths[COUNT(boards)];

TEST(it_has_not_grown)
{
    assert_in_range(strtol(run("", "wc -c <examples/golf.c")->out, NULL, 10), 1,
                    184);
}

/* It is slow to give up, so most unsolvable grids are left to .ci/release. */
TEST(it_passes_a_sample_of_the_suite_under_the_strict_rule)
{
    const struct result *result =
        run("", IN_SCRATCH "unscramble scramble --suite | awk -v RS= '/, "
                           "solvable/ || NR == 210' | "
                           "try --strict --grids - \"$top/examples/golf.c\"");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, " 33 of 33 grids passed\n");
}

TEST(the_readable_form_prints_the_same_right_answers)
{
    const char *names[] = {"samples", "shallow", "patterned", "random"};
    for (int n = 0; n < COUNT(names); n++) {
        int count = boards_load(names[n], boards, lengths, COUNT(boards));
        for (int i = 0; i < count && i < 8; i++) {
            /* With and without the last newline. */
            const struct result *result =
                run(boards[i].digits,
                    "{ cat; %s; } | fold -w 9 >\"$T/g\"; examples/golf "
                    "<\"$T/g\" >\"$T/a\"; "
                    "golf_readable <\"$T/g\" | cmp - \"$T/a\" && cat \"$T/a\"",
                    i % 2 ? "echo" : ":");
            assert_int_equal(result->status, 0);
            assert_true(board_is_target(board_after(boards[i], result->out)));
        }
    }
}

TEST(both_forms_give_up_cleanly)
{
    assert_prints(run("", "g=examples/grids/unsolvable-orbit.txt; "
                          "examples/golf <$g && golf_readable <$g"),
                  0, "");
}

TEST(the_manual_quotes_it_exactly)
{
    assert_prints(run("", "grep -cFxf examples/golf.c examples/README.md"), 0,
                  "1\n");
}
