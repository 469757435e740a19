/* A saved result ends when something that it rests on has changed. */
#include "support/judging.h"

/* `again` prints the entry's name if it ran, and then its verdict. */
#define SAVED                                                                  \
    IN_SCRATCH "echo 'echo a >>$HERE/log; unscramble' >in/a.x; mkdir tools; "  \
               "PATH=$PATH:$HERE/tools; export N=private-4711; "               \
               "echo '. \"$1\"' >run.sh; : >data; ranked() { again "           \
               "--allow-env N --allow-read data --language "                   \
               "\"x=sh $HERE/run.sh \\$1\"; }; ranked >/dev/null; "

#define ENDS_IT(name, change, reason)                                          \
    TEST(a_saved_pass_ends_with_##name)                                        \
    {                                                                          \
        assert_prints(                                                         \
            run("", SAVED change                                               \
                "; ranked; sed -n 's/.* afresh, since //p' err; ranked"),      \
            0, "a : ok\n" reason " changed\n: ok\n");                          \
    }

#define SURROUNDINGS "a variable or the stack's limit has"
#define TOOLS "a command, its tool or its file has"

ENDS_IT(another_source, "echo >>in/a.x", "the entry has")
ENDS_IT(other_grids, "cat grids grids >more; mv more grids", "the grids have")
ENDS_IT(another_value_of_a_variable, "N=other", SURROUNDINGS)
ENDS_IT(another_locale, "export LC_TIME=POSIX", SURROUNDINGS)
ENDS_IT(another_stack, "ulimit -S -s 4000", SURROUNDINGS)
ENDS_IT(a_change_to_a_file_that_a_command_names, "echo >>run.sh", TOOLS)
ENDS_IT(a_change_to_a_file_that_may_be_read, "echo >>data", TOOLS)

#define KEEPS_IT(name, change)                                                 \
    TEST(a_saved_pass_outlives_##name)                                         \
    {                                                                          \
        assert_prints(run("", SAVED change "; ranked"), 0, ": ok\n");          \
    }

KEEPS_IT(a_new_program_on_path, ": >tools/helper")
KEEPS_IT(a_repeated_folder_on_path, "PATH=$PATH:/usr/bin")
KEEPS_IT(another_umask, "umask 077")
KEEPS_IT(another_limit_on_open_files, "ulimit -n 500")

TEST(a_wrong_answer_ends_when_its_missing_command_is_installed)
{
    assert_prints(run("", IN_SCRATCH "echo 'helper | cat' >in/a.dash; mkdir "
                                     "tools; PATH=$PATH:$HERE/tools; again; "
                                     "echo unscramble >tools/helper; chmod +x "
                                     "tools/helper; again; sed -n "
                                     "'s/.* afresh, since //p' err"),
                  0, ": wrong\n: ok\na failure did not recur\n");
}

TEST(a_saved_result_outlives_what_no_run_sees_and_holds_no_value)
{
    need_confinement();
    assert_prints(run("", SAVED "export UNSEEN=1; : >unread; ranked; "
                                "grep -r -l private-4711 kept | wc -l"),
                  0, ": ok\n0\n");
}
