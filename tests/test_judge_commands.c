/*
 * The judge's command mode, on entries that are right, wrong, silent and worse.
 */
#include "support/judging.h"

#include <string.h>

static void assert_fails(const struct result *result, const char *passed,
                         const char *why)
{
    assert_int_equal(result->status, 1);
    assert_string_equal(result->err, "");
    assert_contains(result->out, passed);
    assert_contains(result->out, why);
}

TEST(by_default_the_suite_catches_a_careless_entry_and_says_how)
{
    assert_fails(run("", JUDGE "LICENSE 'careless centre'"),
                 " fails suite grid 73 ",
                 "(unsolvable: a wrong digit for the tile of E5): the grid is");
}

TEST(only_stdout_is_judged)
{
    const char *entries[] = {"unscramble; echo noise >&2; exit 124",
                             "unscramble; exit 137",
                             "head -c 300000 /dev/zero >&2 && unscramble"};
    for (int i = 0; i < COUNT(entries); i++)
        assert_int_equal(judge("", entries[i])->status, 0);
}

TEST(a_wrong_entry_is_shown_its_first_failing_grid)
{
    const struct result *result = judge("", "echo 1; printf 'é\"\\033' >&2");
    assert_fails(result, " 1/4 ",
                 "LICENSE fails grid 2: 15 cells are off; the first is A1, "
                 "which holds 8, not 1\n"
                 "  ending: status 0\n"
                 "  stdout: \"1\\n\"\n"
                 "  stderr: \"\\xC3\\xA9\\\"\\x1B\"\n"
                 "123456788\n234567897\n");
    assert_null(strstr(result->out, "grid 3"));
}

TEST(a_silent_entry_passes_only_where_silence_is_right)
{
    assert_fails(judge("", "true"), " 1/4 ", "fails grid 1: no moves, but");
}

TEST(a_crash_does_not_read_as_no_moves)
{
    const char *cases[][2] = {
        {"exit 7", "ended with status 7\n"},
        {"exit 139", "ended with status 139\n"},
        {"kill -KILL $$", "ended with status 137 (signal KILL)"}};
    for (int i = 0; i < COUNT(cases); i++) {
        const struct result *result = judge("", cases[i][0]);
        assert_fails(result, " 1/4 ", cases[i][1]);
        assert_null(strstr(result->out, "no moves"));
    }
}

TEST(a_command_that_never_ran_fails_even_where_silence_is_right)
{
    assert_fails(judge("", "no-such-entry"), " 0/4 ",
                 "ended with status 127 (command not found)");
    assert_fails(judge("", "./LICENSE"), " 0/4 ",
                 "ended with status 126 (cannot be run)");
}

TEST(a_command_that_did_run_may_end_with_any_status)
{
    assert_int_equal(judge("", "unscramble && exit 127")->status, 0);
    assert_int_equal(judge("", "unscramble || no-such-entry")->status, 0);
    assert_int_equal(judge("--grids examples/grids/unsolvable-orbit.txt",
                           "unscramble; exit 126")
                         ->status,
                     0);
}

TEST(the_end_of_a_long_stderr_is_shown)
{
    const struct result *result = judge("", "seq 500000 >&2");
    assert_fails(result, "  stderr: ...\"", "499999\\n500000\\n\"\n    1\n");
}

TEST(an_entry_can_leave_no_core_file)
{
    assert_int_equal(run("", IN_SCRATCH
                         "ulimit -c $(ulimit -Hc); "
                         "judge grids '[ $(ulimit -c) = 0 ] && unscramble'")
                         ->status,
                     0);
}

TEST(an_entry_does_not_inherit_ignored_signals)
{
    assert_contains(
        run("", IN_SCRATCH "trap '' TERM CHLD; judge grids 'kill $$'")->out,
        "(signal TERM)");
}

TEST(strict_forbids_a_newline)
{
    assert_int_equal(judge("", "unscramble; echo")->status, 0);
    assert_fails(judge("--strict", "unscramble; echo"), " 0/4 ", "byte '\\n'");
}

TEST(a_time_out_fails_even_when_unsolvable_and_ends_the_children)
{
    assert_fails(judge("--timeout 1", "sh tests/entries/staged/child-hangs.sh"),
                 " 3/4 ", "grid 4: timed out after 1 s");
    assert_prints(run("", "ps -o stat= -p $(cat \"$T/pid\") | grep -v Z"), 1,
                  "");
}

TEST(a_hopeless_entry_is_given_up_after_three_time_outs)
{
    assert_fails(judge("--timeout 0.05", "sleep 200"), " 0/4 ",
                 "Gave up on LICENSE after stopping it 3 times; 1 of the");
}

TEST(a_child_that_holds_stdout_is_ended_and_fails_nothing)
{
    assert_int_equal(
        judge("", "sleep 200 & echo $! >\"$T/left\"; unscramble")->status, 0);
    assert_prints(run("", "ps -o stat= -p $(cat \"$T/left\") | grep -v Z"), 1,
                  "");
}

TEST(endless_output_is_cut_off)
{
    const struct result *result = judge("--timeout 60", "unscramble || yes");
    assert_fails(result, " 3/4 ", "endless output, cut off");
    assert_contains(result->out, "y\\ny\\n\"...\n");
}

TEST(an_entry_cannot_pass_by_rewriting_its_grid)
{
    assert_fails(judge("", "unscramble scramble --moves 0 >/dev/stdin"),
                 " 1/4 ", "fails grid 1");
}

TEST(an_entry_that_sends_signals_ends_only_itself)
{
    const char *entries[] = {"unscramble; kill 0", "unscramble; kill -HUP 0",
                             "unscramble; kill -KILL 0",
                             "kill $PPID; unscramble"};
    for (int i = 0; i < COUNT(entries); i++)
        assert_int_equal(judge("", entries[i])->status, 0);
}

TEST(options_may_follow_entries_but_a_command_or_a_file_is_no_option)
{
    assert_prints(
        run("", IN_SCRATCH
            ": >-x; echo >rank; "
            "judge rank unscramble -x -h --tsv 2>/dev/null | cut -f 1,4"),
        0, "entry\tpassed\nrank\t4/4\n./-x\t0/4\n");
}

TEST(the_script_starts_the_judge_beside_it_or_says_that_there_is_none)
{
    const struct result *result =
        run("", IN_SCRATCH
            "cp \"$top/examples/judge.sh\" in; ln -s in/judge.sh link; ./link; "
            "ln -s \"$(command -v unscramble-judge)\" .; ./link --version");
    assert_contains(result->err, "run make first");
    assert_contains(result->out, "unscramble-judge ");
}

TEST(own_grids_may_come_in_any_form_that_the_solver_reads)
{
    assert_contains(run("",
                        "head -n 3 tests/data/random.tsv | cut -f 1 | " JUDGE
                        "--grids=- LICENSE unscramble")
                        ->out,
                    " 3/3 ");
}

TEST(added_grids_are_judged_with_the_others)
{
    assert_contains(
        judge("--add-grids examples/grids/test-1.txt", "unscramble")->out,
        " 5/5 ");
}

TEST(bad_usage_is_trouble)
{
    const char *cases[][2] = {
        {"", "needs a SOURCE and a COMMAND"},
        {"LICENSE", "needs a SOURCE and a COMMAND"},
        {"missing true", "missing: no such source"},
        {"--timeout 0 LICENSE true", "--timeout takes"},
        {"--timeout=1s LICENSE true", "--timeout takes"},
        {"--count 100001 LICENSE true", "--count takes"},
        {"--seed x LICENSE true", "--seed takes"},
        {"--rank-by luck LICENSE true", "--rank-by takes"},
        {"--seed", "needs a value"},
        {"--jobs 2 LICENSE true", "'--jobs' goes only with rank"},
        {"rank", "rank needs a file or a folder"},
        {"rank missing", "missing: No such"},
        {"rank tests/data", "no entry found"},
        {"-r LICENSE true", "'--recursive' goes only with rank"},
        {"rank --build c=cc .", "--build takes"},
        {"rank /dev/null", "neither a regular file nor a folder"},
        {"rank --jobs 0 .", "--jobs takes a whole number from 1 to 256"},
        {"rank --memory 1G .", "--memory takes"},
        {"rank --language lua .", "--language takes"},
        {"rank --language lua=lua .", "with the file as \"$1\""},
        {"--fast LICENSE true", "unknown option"},
        {"--tsv --markdown LICENSE true", "cannot be combined"},
        {"--grids LICENSE --seed 2 LICENSE true", "cannot be combined"},
        {"--grids missing LICENSE true", "missing: No such"},
        {"--add-grids missing LICENSE true", "missing: No such"},
        {"--grids /dev/null LICENSE true", "/dev/null: no grid"},
        {"--grids examples/grids/test-1.txt LICENSE unscramble >&-",
         "cannot write"},
        {"--grids examples/grids/test-1.txt LICENSE unscramble >/dev/full",
         "cannot write: No space"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        assert_trouble(run("", JUDGE "%s", cases[i][0]), cases[i][1]);
}

TEST(it_has_help_and_the_version_of_the_solver)
{
    assert_contains(run("", JUDGE "--help")->out, "no sandbox");
    assert_contains(run("", JUDGE "-h")->out, "in addition to the fixed");
    assert_prints(run("", "[ \"$(" JUDGE "--version)\" = "
                          "\"$(unscramble --version | sed 's/ /-judge /')\" ]"),
                  0, "");
}

TEST(a_time_out_still_shows_what_was_printed)
{
    assert_contains(
        judge("--timeout 0.5", "unscramble || { printf stuck; sleep 200; }")
            ->out,
        "  stdout: \"stuck\"\n");
}

TEST(stdin_is_a_file_of_90_bytes)
{
    assert_int_equal(
        judge("", "sh tests/entries/staged/reads-90-bytes.sh")->status, 0);
}

/* The suite's grids come sorted among the others, and the random ones last. */
TEST(a_random_seed_is_reported_and_chooses_the_random_grids_and_the_suite)
{
    assert_prints(run("", SCRIPT "random-seed.sh"), 0, "210\n1\n");
}

TEST(a_command_may_start_with_a_dash)
{
    assert_contains(judge("", "-c 2>/dev/null; unscramble")->out, " 4/4 ");
}
