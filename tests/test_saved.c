/* rank --save: what is kept, and when it is believed. */
#include "support/judge.h"

/* `again` ranks with --save, and prints who ran and then the verdicts. */
#define TWO_ENTRIES                                                            \
    IN_SCRATCH                                                                 \
    "entry() { echo \"echo $1 >>$PWD/log; $2\" >in/$1.sh; }; "                 \
    "again() { : >log; rank --tsv --save kept \"$@\" in >out 2>err; echo "     \
    "$(sort -u log) : $(tail -n +2 out | sort -k 2 | cut -f 6); }; "           \
    "entry a 'unscramble; echo'; entry b 'seq 5000; echo why >&2'; again; "
#define FIRST "a b : ok wrong\n"

TEST(a_failure_keeps_its_grid_and_its_whole_output)
{
    const struct result *result = run(
        "", TWO_ENTRIES "cd kept/in; ls * | xargs; cd b.sh; "
                        "seq 5000 | cmp - stdout; cat stderr report.txt; "
                        "cmp grid.txt \"$top/examples/grids/example-1.txt\"");
    assert_string_equal(result->err, "");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, FIRST
                    "a.sh: record report.txt source b.sh: grid.txt record "
                    "report.txt source stderr stdout\nwhy\n"
                    "in/b.sh: wrong\nsh, ");
    assert_contains(result->out, "in/b.sh fails grid 1: ");
}

TEST(a_second_run_judges_nothing_and_prints_the_same)
{
    assert_prints(run("",
                      TWO_ENTRIES "cat out err >was; again; "
                                  "cat out err | cmp - was; again \"$PWD/in\""),
                  0, FIRST ": ok wrong\n: ok wrong\n");
}

TEST(only_new_or_changed_entries_are_judged)
{
    assert_prints(run("", TWO_ENTRIES "entry c :; again; entry b unscramble; "
                                      "again; ls kept/in/b.sh | xargs"),
                  0,
                  FIRST "c : ok wrong wrong\nb : ok ok wrong\n"
                        "record report.txt source\n");
}

TEST(other_rules_mean_judging_again)
{
    const char *changes[] = {"--strict", "--timeout 9", "--memory 999999",
                             "--language 'sh=sh -e \"$1\"'",
                             "--grids \"$top/examples/grids/test-1.txt\""};
    for (int i = 0; i < COUNT(changes); i++)
        assert_contains(run("", TWO_ENTRIES "again %s", changes[i])->out,
                        FIRST "a b : ");
    assert_prints(run("", TWO_ENTRIES "again --jobs 3 --rank-by moves"), 0,
                  FIRST ": ok wrong\n");
}

TEST(a_damaged_record_is_judged_again)
{
    const char *damage[] = {"sed -i 's/verdict wrong/verdict ok/' record",
                            "truncate -s 60 record",
                            ": >record",
                            "echo >>record",
                            "rm grid.txt",
                            "echo >>stdout",
                            "echo >>report.txt"};
    for (int i = 0; i < COUNT(damage); i++)
        assert_prints(
            run("", TWO_ENTRIES "(cd kept/in/b.sh; %s); again", damage[i]), 0,
            FIRST "b : ok wrong\n");
}

TEST(an_interrupt_loses_no_finished_entry)
{
    assert_prints(
        run("", TWO_ENTRIES
            "entry c unscramble; entry d 'sleep 200'; " JUDGE
            "rank --grids grids --save kept in 2>err & until grep -q d log; "
            "do sleep 0.01; done; kill $!; wait; rm in/d.sh; again"),
        0, FIRST ": ok wrong ok\n");
}

TEST(a_newer_format_is_refused_before_any_entry_runs)
{
    assert_prints(
        run("", TWO_ENTRIES "entry a :; sed -i '1s/1$/2/' kept/in/b.sh/record; "
                            "again; cat err"),
        0,
        FIRST ":\nunscramble-judge: kept/in/b.sh/record: format version 2 is "
              "newer than this judge, which reads version 1; upgrade it, or "
              "save elsewhere\n");
}

TEST(a_folder_that_cannot_hold_the_records_is_trouble)
{
    assert_trouble(run("", IN_SCRATCH ": >a.sh; rank --save grids a.sh"),
                   "Not a directory");
    assert_trouble(
        run("", IN_SCRATCH ": >a.sh; : >in/a.sh; rank --save in/k a.sh in"),
        "would share the folder");
}

/* Judging again would change the time in the table and in the record. */
TEST(a_folder_saved_by_version_1_opens_whole)
{
    assert_prints(run("", IN_SCRATCH
                      "cp -R \"$top\"/tests/data/saved-1/. .; cp -R kept was; "
                      "CC= rank --save kept entries | diff - printed.txt && "
                      "diff -r was kept"),
                  0, "");
}
