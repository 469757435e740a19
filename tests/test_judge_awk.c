/* Entries in awk. They have a suite of their own, for CI to run in each awk. */
#include "support/judging.h"

TEST(awk_gets_its_flags_and_just_one_file_flag)
{
    need_language("awk");
    assert_prints(run("", IN_SCRATCH "take right/awk; verdicts in/awk"), 0,
                  "a.awk\tawk\tok\n"
                  "file-flag\tawk\tok\n"
                  "flag.awk\tawk\tok\n");
}

/* Not every awk objects to a division by zero, but each does to this file. */
TEST(the_error_shows_in_awk)
{
    need_language("awk");
    const struct result *result =
        run("", IN_SCRATCH "take errors/a.awk; LC_ALL=C rank in");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "No such file or directory");
}
