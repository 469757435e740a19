/* check: one verdict line, with a reason that a person can act on. */
#include "support/shell.h"

#define SCRAMBLED "examples/grids/example-3.txt"
#define UNSOLVABLE "examples/grids/unsolvable-parity.txt"
#define CHECK "unscramble check " SCRAMBLED
#define RIGHT "ok\t2\t2\treaches the target\n"

TEST(either_case_and_one_final_line_end_are_right)
{
    const char *answers[] = {"2I", "2i", "2I\n", "2I\r\n"};
    for (int i = 0; i < COUNT(answers); i++)
        assert_prints(run(answers[i], CHECK), 0, RIGHT);
    assert_prints(run("aA2I", CHECK), 0, "ok\t4\t2\treaches the target\n");
}

TEST(strict_forgives_nothing)
{
    assert_prints(run("2i", CHECK " --strict"), 0, RIGHT);
    assert_prints(run("2I\n", CHECK " --strict"), 1,
                  "wrong\t2\t2\tbyte '\\n' at position 3 is not a move\n");
    assert_int_equal(run("2I\r\n", CHECK " --strict")->status, 1);
    assert_int_equal(run("\n", "unscramble check --strict " UNSOLVABLE)->status,
                     1);
}

TEST(any_other_byte_is_named_with_its_position)
{
    const char *cases[][2] = {
        {"2 I", "' ' at position 2"},
        {"2I\\000", "'\\0' at position 3"},
        {"2I\\r", "'\\r' at position 3"},
        {"2I\\n\\n", "'\\n' at position 3"},
        {"2\\nI", "'\\n' at position 2"},
        {"2I\\r\\nI", "'\\r' at position 3"},
        {"2\\tI", "'\\t' at position 2"},
        {"2IJ", "'J' at position 3"},
        {"02I", "'0' at position 1"},
        {"\\377", "'\\xFF' at position 1"},
        {"\\357\\273\\2772I", "\tbyte order mark at position 1"},
        {"2é", "\tcharacter 'é' (U+00E9) at position 2"},
        {"2I\\342\\200\\256", "\tcharacter U+202E at position 3"},
        {"2I\\303\\n", "\tbyte '\\xC3' at position 3"},
        {"\\033[m", "'\\x1B' at position 1"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        const struct result *result =
            run("", "printf '%s' | " CHECK, cases[i][0]);
        assert_int_equal(result->status, 1);
        assert_contains(result->out, cases[i][1]);
    }
}

TEST(only_silence_is_right_for_an_unsolvable_grid)
{
    const char *right = "ok\t0\t-\tno moves, as the grid is unsolvable\n";
    assert_prints(run("", "unscramble check " UNSOLVABLE), 0, right);
    assert_prints(run("\n", "unscramble check " UNSOLVABLE), 0, right);
    assert_prints(
        run("11", "unscramble check " UNSOLVABLE), 1,
        "wrong\t2\t-\tthe grid is unsolvable, so there must be no moves\n");
}

TEST(silence_is_right_for_a_solved_grid_but_not_a_scrambled_one)
{
    assert_prints(
        run("", "unscramble scramble --moves 0 | unscramble check - /dev/null"),
        0, "ok\t0\t0\treaches the target\n");
    assert_prints(
        run("", CHECK), 1,
        "wrong\t0\t2\tno moves, but the grid is scrambled and solvable\n");
}

TEST(a_miss_names_the_first_cell_that_is_off)
{
    assert_prints(run("2I3", CHECK), 1,
                  "wrong\t3\t2\t8 cells are off; the first is A3, which holds "
                  "2, not 3\n");
}

TEST(the_answer_may_come_from_a_file)
{
    assert_prints(run("2I", "cat >\"$T/a\"; " CHECK " \"$T/a\""), 0, RIGHT);
}

TEST(the_limit_is_100_million_moves)
{
    assert_prints(
        run("",
            "{ tr '\\0' 5 </dev/zero | head -c 99999998; echo 2I; } | " CHECK),
        0, "ok\t100000000\t2\treaches the target\n");
    assert_prints(
        run("", "tr '\\0' 5 </dev/zero 2>/dev/null | " CHECK), 1,
        "wrong\t100000001\t2\tmore than the limit of 100 million moves\n");
}

TEST(a_check_that_cannot_be_made_is_trouble)
{
    assert_trouble(run("", "unscramble check"), "check needs GRID");
    assert_trouble(run("", "unscramble check missing"), "missing: No such");
    assert_trouble(run("", "unscramble check -"),
                   "cannot both come from stdin");
    assert_trouble(run("", "unscramble check /dev/null"), "no grid");
    assert_trouble(run("", CHECK " missing"), "missing: No such");
    assert_trouble(run("", CHECK " tests"), "tests: Is a directory");
    assert_trouble(run("", CHECK " <&-"), "stdin: Bad file");
    assert_trouble(run("", CHECK " --quick"), "does not go with check");
    assert_trouble(run("2I", CHECK " >/dev/full"), "cannot write");
}

TEST(an_answer_may_be_an_option)
{
    const char *check =
        "unscramble check --answer %s <examples/grids/example-3.txt";
    assert_prints(run("", check, "2i -"), 0, "ok\t2\t2\treaches the target\n");
    assert_prints(run("", check, "'2 I' -"), 1,
                  "wrong\t1\t2\tbyte ' ' at position 2 is not a move\n");
    assert_int_equal(run("", check, "'' -")->status, 1);
    assert_trouble(run("", check, "2I - file"), "cannot be combined");
    assert_trouble(run("", check, "2I --batch -"), "cannot be combined");
}
