/* A right solver with one token changed must fail, with no random grid. */
#include "support/judging.h"

/* Rank a solver of tests/entries/slips, as edited by a sed script. */
static const char *verdict_of(const char *solver, const char *slip, int seed)
{
    return run("",
               IN_SCRATCH
               "sed '%s' \"$top/tests/entries/slips/%s\" >a.c; " JUDGE
               "rank --tsv --count 0 --seed %d a.c 2>err | "
               "tail -n 1 | cut -f 6",
               slip, solver, seed)
        ->out;
}

TEST(the_solvers_are_right_as_they_stand)
{
    assert_string_equal(verdict_of("greedy_rows.c", "", 1), "ok\n");
    assert_string_equal(verdict_of("rectangles.c", "", 1), "ok\n");
}

#define SLIP(name, solver, slip)                                               \
    TEST(name##_is_caught)                                                     \
    {                                                                          \
        for (int seed = 1; seed <= 2; seed++)                                  \
            assert_string_equal(verdict_of(solver, slip, seed), "wrong\n");    \
    }

SLIP(a_check_that_skips_the_first_cell, "greedy_rows.c", "s/i=81;i--/i=81;--i/")
SLIP(a_check_that_skips_the_last_cell, "greedy_rows.c", "s/i=81;/i=80;/")
SLIP(a_middle_cell_that_may_be_too_high, "rectangles.c",
     "s/f&=g.4..k.==/f\\&=g[4][k]>=/")
SLIP(a_reversed_middle_cell_that_may_be_too_low, "rectangles.c",
     "s/u&=g.8-k..4.==/u\\&=g[8-k][4]<=/")
SLIP(a_parity_that_may_be_too_low, "rectangles.c", "s/odd.2..0.!=/odd[2][0]>/")
SLIP(a_parity_that_may_be_too_high, "rectangles.c", "s/odd.3..2.!=/odd[3][2]</")
