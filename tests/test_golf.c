/* examples/golf.c is a real entry, and beats the record. */
#include "support/board.h"
#include "support/shell.h"

#include <stdlib.h>

#define GOLF "fold -w 9 | examples/golf"

static struct board boards[1000];
static int lengths[COUNT(boards)];

TEST(it_is_shorter_than_the_winning_entry)
{
    assert_in_range(strtol(run("", "wc -c <examples/golf.c")->out, NULL, 10), 1,
                    267);
}

TEST(it_solves_the_reference_grids)
{
    const char *names[] = {"samples", "shallow", "patterned", "random"};
    for (int n = 0; n < COUNT(names); n++) {
        int count = boards_load(names[n], boards, lengths, COUNT(boards));
        for (int i = 0; i < count && i < 120; i++) {
            /* With and without the last newline. */
            const char *moves = run(boards[i].digits, "{ cat; %s; } | " GOLF,
                                    i % 2 ? "echo" : ":")
                                    ->out;
            assert_true(board_is_target(board_after(boards[i], moves)));
        }
    }
}

TEST(it_is_silent_on_unsolvable_grids)
{
    int count = boards_load("unsolvable", boards, lengths, COUNT(boards));
    for (int i = 0; i < count; i += 3)
        assert_string_equal(run(boards[i].digits, GOLF)->out, "");
}

TEST(it_does_not_take_0_for_9)
{
    struct board board = board_target();
    board.digits[8] = '0';
    assert_string_equal(run(board.digits, GOLF)->out, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_shorter_than_the_winning_entry),
        cmocka_unit_test(it_solves_the_reference_grids),
        cmocka_unit_test(it_is_silent_on_unsolvable_grids),
        cmocka_unit_test(it_does_not_take_0_for_9),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
