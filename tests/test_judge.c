/* The judge's verdicts, on entries that are right, wrong, silent and worse. */
#include "support/judge.h"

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
    assert_fails(run("", JUDGE "LICENSE 'careless centre'"), " 222/224 ",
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
        {"no-such-entry", "ended with status 127 (command not found)"},
        {"./LICENSE", "ended with status 126 (cannot be run)"},
        {"exit 7", "ended with status 7\n"},
        {"kill -KILL $$", "ended with status 137 (signal KILL)"}};
    for (int i = 0; i < COUNT(cases); i++) {
        const struct result *result = judge("", cases[i][0]);
        assert_fails(result, " 1/4 ", cases[i][1]);
        assert_null(strstr(result->out, "no moves"));
    }
}

TEST(strict_forbids_a_newline)
{
    assert_int_equal(judge("", "unscramble; echo")->status, 0);
    assert_fails(judge("--strict", "unscramble; echo"), " 0/4 ", "byte '\\n'");
}

TEST(a_time_out_fails_even_when_unsolvable_and_ends_the_children)
{
    assert_fails(judge("--timeout 2", "unscramble || "
                                      "{ sh -c 'trap \"\" TERM; sleep 200' & "
                                      "echo $! >\"$T/pid\"; wait; }"),
                 " 3/4 ", "grid 4: timed out after 2 s");
    assert_prints(run("", "ps -o stat= -p $(cat \"$T/pid\") | grep -v Z"), 1,
                  "");
}

TEST(a_hopeless_entry_is_given_up_after_three_time_outs)
{
    assert_fails(judge("--timeout 0.05", "sleep 200"), " 0/4 ",
                 "Gave up on LICENSE after stopping it 3 times; 1 of the");
}

TEST(a_child_left_behind_by_a_passing_entry_is_ended)
{
    assert_int_equal(
        judge("", "sleep 200 >/dev/null & echo $! >\"$T/left\"; unscramble")
            ->status,
        0);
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

TEST(an_entry_that_signals_its_group_ends_only_itself)
{
    const char *entries[] = {"unscramble; kill 0", "unscramble; kill -HUP 0",
                             "unscramble; kill -KILL 0"};
    for (int i = 0; i < COUNT(entries); i++)
        assert_int_equal(judge("", entries[i])->status, 0);
}

/* The entry keeps the seventh grid that it is given, then stalls. */
TEST(a_random_seed_is_reported_and_chooses_the_grids)
{
    assert_prints(
        run("",
            "j=$PWD/" JUDGE "; cd \"$T\"; : >seen; \"$j\" --seed random seen "
            "'cat >>seen; [ $(wc -l <seen) -lt 63 ] || yes' >out; "
            "seed=$(sed -n 's/^The seed was \\([0-9]*\\);.*/\\1/p' out); "
            "unscramble scramble --seed $seed >drawn; "
            "sed -n 55,63p seen | cmp - drawn && [ $seed != 1 ]"),
        0, "");
}

TEST(own_grids_may_come_in_any_form_that_the_solver_reads)
{
    assert_contains(run("",
                        "head -n 3 tests/data/random.tsv | cut -f 1 | " JUDGE
                        "--grids=- LICENSE unscramble")
                        ->out,
                    " 3/3 ");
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
        {"--fast LICENSE true", "unknown option"},
        {"--tsv --markdown LICENSE true", "cannot be combined"},
        {"--grids LICENSE --seed 2 LICENSE true", "cannot be combined"},
        {"--grids missing LICENSE true", "missing: No such"},
        {"--grids /dev/null LICENSE true", "/dev/null: no grid"},
        {"--grids examples/grids/test-1.txt LICENSE unscramble >/dev/full",
         "cannot write"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        assert_trouble(run("", JUDGE "%s", cases[i][0]), cases[i][1]);
}

TEST(it_has_help_and_the_version_of_the_solver)
{
    assert_contains(run("", JUDGE "--help")->out, "no sandbox");
    assert_contains(run("", JUDGE "-h")->out, "no sandbox");
    assert_prints(run("", "[ \"$(" JUDGE "--version)\" = "
                          "\"$(unscramble --version | sed 's/ /-judge /')\" ]"),
                  0, "");
}

TEST(a_time_out_still_shows_what_was_printed)
{
    assert_contains(
        judge("--timeout 1", "unscramble || { printf stuck; sleep 200; }")->out,
        "stuck");
}

TEST(the_seed_chooses_the_suite_too)
{
    assert_prints(run("", "examples/judge/grids.sh unscramble drawn 7 0 | tail "
                          "-n 1 | cut -f1 | tr -d ' ' >\"$T/listed\"; "
                          "unscramble scramble --suite --seed 7 | tail -n 9 | "
                          "paste -s -d '' | cmp - \"$T/listed\""),
                  0, "");
}
