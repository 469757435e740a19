/* A saved result ends when anything that its runs were given has changed. */
#include "support/judging.h"

/* `again` prints the entry's name if it ran, and then its verdict. */
#define SAVED                                                                  \
    IN_SCRATCH "echo 'echo a >>$HERE/log; unscramble' >in/a.x; mkdir tools; "  \
               "PATH=$PATH:$HERE/tools; export N=private-4711; "               \
               "echo '. \"$1\"' >run.sh; : >data; ranked() { again "           \
               "--allow-env N --allow-read data --language "                   \
               "\"x=sh $HERE/run.sh \\$1\"; }; ranked >/dev/null; "

#define ENDS_IT(name, change)                                                  \
    TEST(a_saved_result_ends_with_##name)                                      \
    {                                                                          \
        assert_prints(run("", SAVED change "; ranked; ranked"), 0,             \
                      "a : ok\n: ok\n");                                       \
    }

ENDS_IT(another_value_of_a_variable, "N=other")
ENDS_IT(another_locale, "export LC_TIME=POSIX")
ENDS_IT(another_limit, "ulimit -S -s 4000")
ENDS_IT(a_new_program_on_path, ": >tools/helper")
ENDS_IT(a_change_to_a_file_that_a_command_names, "echo >>run.sh")
ENDS_IT(a_change_to_a_file_that_may_be_read, "echo >>data")

TEST(a_saved_result_outlives_what_no_run_sees_and_holds_no_value)
{
    need_confinement();
    assert_prints(run("", SAVED "export UNSEEN=1; : >unread; ranked; "
                                "grep -r -l private-4711 kept | wc -l"),
                  0, ": ok\n0\n");
}
