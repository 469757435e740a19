/* examples/golf.c is a real entry, and its readable twin is the same one. */
#include "support/board.h"
#include "support/shell.h"

#include <stdlib.h>

static struct board boards[1000];
static int lengths[COUNT(boards)];

TEST(it_has_not_grown)
{
    assert_in_range(strtol(run("", "wc -c <examples/golf.c")->out, NULL, 10), 1,
                    181);
}

/* It is slow to give up, so most unsolvable grids are left to .ci/release. */
TEST(it_passes_a_sample_of_the_suite_under_the_strict_rule)
{
    const struct result *result =
        run("", "unscramble scramble --suite | awk -v RS= '/, solvable/ || NR "
                "%% 12 == 0' >\"$T/g\"; "
                "ulimit -c 0; examples/judge.sh --strict --grids \"$T/g\" "
                "examples/golf.c examples/golf");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, " 47/47 ");
}

TEST(the_twin_prints_the_same_right_answers)
{
    const char *names[] = {"samples", "shallow", "patterned", "random"};
    for (int n = 0; n < COUNT(names); n++) {
        int count = boards_load(names[n], boards, lengths, COUNT(boards));
        for (int i = 0; i < count && i < 20; i++) {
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

TEST(the_twin_gives_up_in_silence)
{
    assert_prints(
        run("", "golf_readable <examples/grids/unsolvable-parity.txt"), 1, "");
}

TEST(the_manual_quotes_it_exactly)
{
    assert_prints(run("", "grep -cFxf examples/golf.c examples/README.md"), 0,
                  "1\n");
}
