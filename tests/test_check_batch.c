/* check --batch: a verdict for each grid, from an answer a line. */
#include "support/shell.h"

/* The grids need 2I, have no answer, and need no move. */
#define CHECK                                                                  \
    "cd examples/grids; { cat example-3.txt unsolvable-parity.txt; "           \
    "unscramble scramble --moves 0; } >\"$T/g\"; unscramble check --batch "    \
    "\"$T/g\""
#define FIRST "ok\t2\t2\treaches the target\n"
#define SECOND "ok\t0\t-\tno moves, as the grid is unsolvable\n"
#define THIRD "ok\t0\t0\treaches the target\n"

TEST(a_dash_or_nothing_means_unsolvable_with_either_line_end)
{
    const char *answers[] = {"2I\n-\n\n", "2i\r\n-\r\n\r\n", "2I\n\n\n"};
    for (int i = 0; i < COUNT(answers); i++)
        assert_prints(run(answers[i], CHECK), 0, FIRST SECOND THIRD);
    assert_int_equal(run("2I\n-\n11", CHECK)->status, 0);
}

TEST(it_takes_what_a_batch_prints)
{
    assert_prints(run("", "cd \"$T\"; unscramble scramble --suite >g; "
                          "unscramble --batch g >a; "
                          "unscramble check --batch - a <g | grep -c ^ok"),
                  0, "210\n");
}

TEST(a_wrong_answer_costs_only_its_own_line)
{
    const char *cases[][2] = {
        {"-", "wrong\t0\t2\t- means unsolvable, but the grid is solvable\n"},
        {"2J and more", "wrong\t1\t2\tbyte 'J' at position 2 is not a move\n"},
        {"2Ié", "wrong\t2\t2\tcharacter 'é' (U+00E9) at position 3 is not"},
        {"2I-", "wrong\t2\t2\tbyte '-' at position 3 is not a move\n"},
        {"-2I", "wrong\t0\t2\tbyte '-' at position 1 is not a move\n"},
        {"2I\r\r", "wrong\t2\t2\tbyte '\\r' at position 3 is not a move\n"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        const struct result *result =
            run(cases[i][0], "{ cat; printf '\\n-\\n\\n'; } | { " CHECK "; }");
        assert_int_equal(result->status, 1);
        assert_contains(result->out, cases[i][1]);
        assert_contains(result->out, "\n" SECOND THIRD);
    }
}

TEST(a_dash_is_wrong_for_a_solved_grid)
{
    assert_contains(run("2I\n-\n-", CHECK)->out, SECOND "wrong\t0\t0\t- means");
}

TEST(counts_that_differ_are_trouble)
{
    const struct result *result = run("2I\n-\n", CHECK);
    assert_int_equal(result->status, 2);
    assert_string_equal(result->out, FIRST SECOND);
    assert_contains(result->err, "stdin: too few answers: none for grid 3");
    result = run("2I\n-\n\n\n", CHECK);
    assert_int_equal(result->status, 2);
    assert_contains(result->err, "stdin:4: too many answers");
    assert_trouble(run("1\n", "unscramble check --batch /dev/null"),
                   "too many");
}

TEST(an_endless_answer_is_refused)
{
    assert_trouble(run("", "{ " CHECK "; } </dev/zero"),
                   "stdin:1: more than 100 million bytes");
}

TEST(a_batch_cannot_be_strict)
{
    assert_trouble(run("", CHECK " --strict"), "cannot be combined");
}

TEST(a_byte_order_mark_may_come_before_the_first_answer)
{
    const char *check = "cat examples/grids/%s.txt >\"$T/g\"; "
                        "unscramble check --batch \"$T/g\" | cut -f 1,2";
    assert_prints(run("\uFEFF1\r\n\uFEFFI\r\n", check, "example-[12]"), 0,
                  "ok\t1\nwrong\t0\n");
    assert_prints(run("\uFEFF-\n", check, "unsolvable-orbit"), 0, "ok\t0\n");
}
