/* Our three golf entries are real ones, and golf_readable.c is golf.c. */
#include "support/board.h"
#include "support/judging.h"

#include <stdlib.h>

static struct board boards[1000];
static int lengths[COUNT(boards)];

static long size_of(const char *entry)
{
    return strtol(run("", "wc -c <examples/%s", entry)->out, NULL, 10);
}

/*
 * The suite's solvable grids, and its last. The portable entry is slow to give
 * up, so most unsolvable grids are left to .ci/release.
 */
static void assert_passes_a_sample(const char *variables, const char *entry)
{
    const struct result *result =
        run("",
            IN_SCRATCH "%s; unscramble scramble --suite | awk -v RS= '/, "
                       "solvable/ || NR == 210' | try --strict --timeout 30 "
                       "--grids - \"$top/examples/%s\"",
            variables, entry);
    assert_int_equal(result->status, 0);
    assert_contains(result->out, " 33 of 33 grids passed\n");
}

TEST(none_has_grown)
{
    assert_in_range(size_of("golf.c"), 1, 184);
    assert_in_range(size_of("golf_gcc.c"), 1, 174);
    assert_in_range(size_of("golf.pl"), 1, 168);
}

TEST(the_portable_entry_passes_under_the_strict_rule)
{
    assert_passes_a_sample(":", "golf.c");
}

TEST(the_entry_for_gcc_passes_under_the_strict_rule)
{
    need_language("gcc 12 for x86-64");
    assert_passes_a_sample("export CC=gcc-12", "golf_gcc.c");
}

TEST(the_entry_in_perl_passes_under_the_strict_rule)
{
    need_language("Perl");
    assert_passes_a_sample(":", "golf.pl");
}

TEST(the_entry_for_gcc_gives_up_cleanly)
{
    need_language("gcc 12 for x86-64");
    assert_prints(run("", "gcc-12 -w -o \"$T/golf\" examples/golf_gcc.c && "
                          "for g in examples/grids/unsolvable-*.txt; do "
                          "\"$T/golf\" <$g; echo $?; done"),
                  0, "0\n0\n0\n");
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

TEST(the_manual_quotes_each_exactly)
{
    assert_prints(run("",
                      "cd examples; for entry in golf.c golf_gcc.c golf.pl; "
                      "do grep -cFxf $entry README.md; done"),
                  0, "1\n1\n1\n");
}
