/* The judge's command line. */
#include "support/judging.h"

TEST(bad_usage_is_trouble)
{
    const char *cases[][2] = {
        {"rank", "rank needs a file or a folder"},
        {"rank missing", "missing: No such"},
        {"rank in", "no entry found"},
        {"rank /dev/null", "neither a regular file nor a folder"},
        {"try", "try needs the file of an entry"},
        {"try a.sh b.sh", "for several, use rank"},
        {"try -r a.sh", "'--recursive' goes only with rank"},
        {"try --save kept a.sh", "'--save' goes only with rank"},
        {"rank --timeout 0 a.sh", "--timeout takes"},
        {"rank --timeout=1s a.sh", "--timeout takes"},
        {"rank --count 100001 a.sh", "--count takes"},
        {"rank --seed x a.sh", "--seed takes"},
        {"rank --rank-by luck a.sh", "--rank-by takes"},
        {"rank --seed", "needs a value"},
        {"rank --build c=cc a.sh", "--build takes"},
        {"rank --jobs 0 a.sh", "--jobs takes a whole number from 1 to 256"},
        {"rank --memory 1G a.sh", "--memory takes"},
        {"rank --language lua a.sh", "--language takes"},
        {"rank --language lua=lua a.sh", "with the file as \"$1\""},
        {"rank --allow-read missing a.sh", "--allow-read missing: No such"},
        {"rank --allow-env A=1 a.sh", "takes the name of a variable"},
        {"rank --fast a.sh", "unknown option"},
        {"rank --tsv --markdown a.sh", "cannot be combined"},
        {"rank --grids grids --seed 2 a.sh", "cannot be combined"},
        {"rank --grids missing a.sh", "missing: No such"},
        {"rank --add-grids missing a.sh", "missing: No such"},
        {"rank --grids /dev/null a.sh", "/dev/null: no grid"},
        {"rank --grids grids a.sh >&-", "cannot write"},
        {"rank --grids grids a.sh >/dev/full", "cannot write: No space"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        assert_trouble(
            run("", IN_SCRATCH "echo unscramble | tee a.sh >b.sh; " JUDGE "%s",
                cases[i][0]),
            cases[i][1]);
}

/* A reader that leaves after its first read, as `head` does, breaks nothing. */
TEST(a_short_table_and_its_reports_are_written_at_once)
{
    for (int i = 0; i < 20; i++)
        assert_prints(run("", IN_SCRATCH ": >a.sh; " JUDGE
                                         "rank --way sh --grids grids a.sh | "
                                         "dd bs=4096 count=1 2>/dev/null | "
                                         "grep -c repeat:"),
                      0, "1\n");
}

TEST(without_a_command_word_nothing_is_run)
{
    assert_trouble(run("", IN_SCRATCH ": >a.sh; " JUDGE "a.sh 'echo ran'"),
                   "rank --language 'FILE=COMMAND \"$1\"' FILE\n");
    assert_trouble(run("", "unscramble-judge"), "Usage: ");
}

TEST(it_has_help_and_the_version_of_the_solver)
{
    assert_contains(run("", "unscramble-judge --help")->out, "--allow-all");
    assert_contains(run("", "unscramble-judge -h")->out,
                    "in addition to the fixed");
    assert_prints(run("", "[ \"$(unscramble-judge --version)\" = "
                          "\"$(unscramble --version | sed 's/ /-judge /')\" ]"),
                  0, "");
}

TEST(a_command_may_start_with_a_dash)
{
    assert_prints(run("", IN_SCRATCH
                      "echo unscramble >a.x; "
                      "verdicts --language 'x=-c 2>/dev/null; sh \"$1\"' a.x"),
                  0, "a.x\tx\tok\n");
}
