/* rank --save: what is kept, and when it is believed. */
#include "support/judging.h"

#define TWO_ENTRIES IN_SCRATCH "take staged/chatty.sh staged/noisy.sh; again; "
#define FIRST "chatty noisy : ok wrong\n"

TEST(a_failure_keeps_its_grid_and_its_whole_output)
{
    const struct result *result = run(
        "", TWO_ENTRIES "cd kept/in; ls * | xargs; cd noisy.sh; "
                        "seq 5000 | cmp - stdout; cat stderr report.txt; "
                        "cmp grid.txt \"$top/examples/grids/example-1.txt\"");
    assert_string_equal(result->err, "");
    assert_int_equal(result->status, 0);
    assert_contains(
        result->out,
        FIRST "chatty.sh: record report.txt source noisy.sh: grid.txt record "
              "report.txt source stderr stdout\nwhy\n"
              "in/noisy.sh: wrong\nsh, ");
    assert_contains(result->out, "in/noisy.sh fails grid 1: ");
}

/* Only the failing grid of noisy.sh is run again, in each of its two ways. */
TEST(a_second_run_judges_nothing_and_prints_the_same)
{
    assert_prints(run("", SCRIPT "save-thrice.sh"), 0,
                  "noisy\nnoisy\nnoisy\nnoisy\n"
                  "unscramble-judge: kept: reused 0 saved results\n"
                  "unscramble-judge: kept: reused 3 saved results\n"
                  "unscramble-judge: kept: reused 3 saved results\n");
}

TEST(only_new_or_changed_entries_are_judged)
{
    assert_prints(run("", TWO_ENTRIES
                      "take staged/logs-and-fails.sh; again; "
                      "cp \"$top/tests/entries/staged/logs.sh\" in/noisy.sh; "
                      "again; ls kept/in/noisy.sh | xargs"),
                  0,
                  FIRST "logs-and-fails noisy : ok wrong wrong\nlogs "
                        "logs-and-fails : ok wrong ok\n"
                        "record report.txt source\n");
}

TEST(a_pass_ends_when_its_source_changes)
{
    assert_prints(
        run("", IN_SCRATCH
            "echo unscramble >a.dash; "
            "verdicts --save kept a.dash; echo 'echo 1' >a.dash; "
            "verdicts --save kept a.dash; grep -c 'the entry has changed' err"),
        0, "a.dash\tsh\tok\na.dash\tsh\twrong\n1\n");
}

TEST(other_rules_mean_judging_again)
{
    const char *changes[] = {"--strict",
                             "--timeout 9",
                             "--memory 999999",
                             "--language 'sh=sh -e \"$1\"'",
                             "--rank-by seconds",
                             "--grids \"$top/examples/grids/test-1.txt\"",
                             "--grids \"$top/tests/data/samples.tsv\""};
    for (int i = 0; i < COUNT(changes); i++)
        assert_contains(run("", TWO_ENTRIES "again %s", changes[i])->out,
                        FIRST "chatty noisy : ");
    assert_prints(run("", TWO_ENTRIES "again --jobs 3 --rank-by moves"), 0,
                  FIRST "noisy : ok wrong\n");
    assert_prints(
        run("", TWO_ENTRIES "head -n 27 grids >fewer; again --grids fewer"), 0,
        FIRST FIRST);
}

TEST(other_allowances_mean_judging_again)
{
    need_confinement();
    const char *changes[] = {"--allow-env PAGER", "--allow-read grids",
                             "--allow-write grids", "--allow-all"};
    for (int i = 0; i < COUNT(changes); i++)
        assert_prints(run("", TWO_ENTRIES "again %s", changes[i]), 0,
                      FIRST FIRST);
}

TEST(a_verdict_does_not_outlive_its_interpreter)
{
    assert_prints(run("", IN_SCRATCH
                      "echo x >in/a.lua; stand_in solves lua; again; again; "
                      "grep -c 'reused 1' err; stand_in shows-call lua; again"),
                  0, ": ok\n: ok\n1\n: crash\n");
}

TEST(a_folder_keeps_its_seed_for_late_entries)
{
    assert_prints(
        run("", IN_SCRATCH
            "echo false >in/a.sh; for run in 1 2; do " JUDGE
            "rank --count 0 --save kept in 2>err | grep Judged; done | "
            "uniq | wc -l; grep -c 'reused 1' err"),
        0, "1\n1\n");
}

TEST(an_entry_that_can_no_longer_be_judged_loses_its_verdict)
{
    const struct result *result =
        run("", TWO_ENTRIES "truncate -s 17M in/chatty.sh; rank --save kept in "
                            ">out 2>err; cat kept/in/chatty.sh/report.txt");
    assert_contains(result->out, FIRST "in/chatty.sh was not judged: ");
}

TEST(the_judge_touches_only_the_files_that_it_made)
{
    const char *cases[][2] = {
        {"cp mine kept/in/logs.sh/report.txt", "no record says that"},
        {"cp mine kept/in/logs.sh/record", "no record says that"},
        {"ln -s ../../../mine kept/in/logs.sh/source", "did not make this"},
        {"mkfifo kept/in/logs.sh/stdout", "did not make this"},
        {"rm -r kept/in; ln -s ../in kept/in", "did not make this"}};
    for (int i = 0; i < COUNT(cases); i++) {
        const struct result *result =
            run("",
                IN_SCRATCH "take staged/logs.sh; mkdir -p kept/in/logs.sh; "
                           "echo mine >mine; %s; rank --save kept in; "
                           "echo $?; find kept mine -type f | xargs cat | uniq",
                cases[i][0]);
        assert_string_equal(result->out, "2\nmine\n");
        assert_contains(result->err, cases[i][1]);
    }
}

TEST(a_second_judge_is_kept_out_of_the_folder)
{
    const struct result *result =
        run("", IN_SCRATCH "take staged/waits.sh; "
                           "rank --timeout 200 --save kept in >out 2>err & "
                           "await log; rank --save kept in; echo $?; "
                           ": >go; wait $!; echo $?");
    assert_string_equal(result->out, "2\n0\n");
    assert_contains(result->err, "kept: another judge is saving there");
}

TEST(a_result_keeps_its_way)
{
    need_language("bash");
    assert_prints(run("",
                      IN_SCRATCH "take staged/logs-in-bash.sh; again; again; "
                                 "cat out; again --way sh; again"),
                  0,
                  "logs-in-bash : ok\n: ok\nlogs-in-bash.sh\tbash\tok\n"
                  "logs-in-bash : crash\nlogs-in-bash : ok\n");
}

TEST(a_failure_ends_when_a_missing_way_is_installed)
{
    assert_prints(run("", IN_SCRATCH
                      "echo 'echo 2' >in/a.sh; stand_in not-installed bash; "
                      "again; stand_in solves bash; again"),
                  0, ": wrong\n: ok\n");
}

TEST(a_failure_that_the_machine_caused_does_not_outlive_its_cause)
{
    need_language("bash");
    assert_prints(run("", SCRIPT "save-mended-machine.sh"), 0,
                  "needs-module : build crash crash timeout\n"
                  "needs-module : ok ok ok ok\n");
}

TEST(a_crash_that_recurs_costs_one_run_and_stands_untouched)
{
    assert_prints(run("", IN_SCRATCH
                      "take staged/needs-module.sh; again --way sh; "
                      "cp -R kept was; again --way sh; wc -l <log; "
                      "grep -c 'reused 1 saved result$' err; diff -r was kept"),
                  0, "needs-module : crash\nneeds-module : crash\n1\n1\n");
}

TEST(a_reused_report_keeps_its_function_its_other_ways_and_its_notes)
{
    need_language("Python");
    assert_prints(run("", IN_SCRATCH
                      "take wrong/function.py guards/guard.py; "
                      "rank --save kept in >first 2>err; rank --save kept in "
                      "2>err | diff first -; cat err"),
                  0, "unscramble-judge: kept: reused 2 saved results\n");
}

TEST(a_damaged_record_is_judged_again)
{
    const char *damage[] = {"sed -i 's/verdict wrong/verdict ok/' record",
                            "truncate -s 100 record",
                            "echo >>record",
                            "rm grid.txt",
                            "echo >>stdout",
                            "echo >>report.txt"};
    for (int i = 0; i < COUNT(damage); i++)
        assert_prints(run("",
                          TWO_ENTRIES "(cd kept/in/noisy.sh; %s); again; grep "
                                      "-c 'judged 1 afresh' err",
                          damage[i]),
                      0, FIRST "noisy : ok wrong\n1\n");
}

TEST(an_interrupt_loses_no_finished_entry)
{
    assert_prints(run("", IN_SCRATCH
                      "take staged/chatty.sh staged/hangs.sh; " JUDGE
                      "rank --grids grids --save kept in 2>err & "
                      "await pid; kill $!; wait; rm in/hangs.sh; again"),
                  0, ": ok\n");
}

TEST(a_newer_format_is_refused_before_any_entry_runs)
{
    const struct result *result =
        run("", TWO_ENTRIES "echo >>in/chatty.sh; : >log; "
                            "sed -i '1s/6$/7/' kept/in/noisy.sh/record; rank "
                            "--save kept in; echo $?; cat log");
    assert_string_equal(result->out, FIRST "2\n");
    assert_string_equal(
        result->err,
        "unscramble-judge: kept/in/noisy.sh/record: format version 7 is "
        "newer than this judge, which reads version 6; upgrade it, or "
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

/*
 * The script withdraws one entry, whose files must all stay. The others'
 * sources stay too, but no verdict is reused.
 */
#define OPENS(version, arguments, count, verdicts)                             \
    TEST(a_folder_of_format_##version##_opens_whole_and_is_judged_afresh)      \
    {                                                                          \
        assert_prints(                                                         \
            run("", SCRIPT "save-sample.sh saved-" #version " " arguments), 0, \
            "unscramble-judge: kept: reused 0 saved results\n"                 \
            "unscramble-judge: kept: judged " count                            \
            " afresh, since another release did the judging\n" verdicts "\n"); \
    }

OPENS(1, "right.sh", "2", "build wrong")
OPENS(2, "right.c", "1", "wrong")
OPENS(3, "right.c", "2", "ok wrong")
OPENS(4, "crash.x --language 'x=. \"$1\"'", "2", "ok wrong")
OPENS(5, "crash.x --language 'x=. \"$1\"'", "2", "ok wrong")

TEST(a_verdict_of_another_release_is_not_believed)
{
    const struct result *result =
        run("", TWO_ENTRIES "sed -i 's/^release .*/release 9.9.9/' "
                            "kept/in/chatty.sh/record; again; grep afresh err");
    assert_prints(result, 0,
                  FIRST
                  "chatty noisy : ok wrong\nunscramble-judge: kept: judged 1 "
                  "afresh, since another release did the judging\n");
}

TEST(a_folder_that_names_no_seed_has_seed_1)
{
    const struct result *result =
        run("", IN_SCRATCH "cp -R \"$top\"/tests/data/saved-3/. .; " JUDGE
                           "rank --count 0 --save kept entries/wrong.sh");
    assert_contains(result->out, " from seed 1,");
}
