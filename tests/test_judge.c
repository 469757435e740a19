/* examples/judge.sh, on entries that are right, wrong, silent and worse. */
#include "support/shell.h"

#define JUDGE "examples/judge.sh "
#define NO_TIME " | cut -f 1-6"

/* Judge one entry on the twelve grids that are not random. */
static const struct result *judge(const char *options, const char *entry)
{
    return run(entry, "entry=$(cat); " JUDGE "--count 0 %s LICENSE \"$entry\"",
               options);
}

static void assert_fails(const struct result *result, const char *passed,
                         const char *why)
{
    assert_int_equal(result->status, 1);
    assert_string_equal(result->err, "");
    assert_contains(result->out, passed);
    assert_contains(result->out, why);
}

TEST(a_right_entry_passes_twenty_grids)
{
    const struct result *result = run("", JUDGE "LICENSE unscramble");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, " 20/20 ");
    assert_contains(result->out, " 1.00 ");
}

TEST(only_stdout_is_judged)
{
    assert_int_equal(judge("", "unscramble; echo noise >&2; exit 124")->status,
                     0);
    assert_int_equal(judge("", "unscramble; exit 137")->status, 0);
    assert_int_equal(judge("", "unscramble; kill 0")->status, 0);
}

TEST(a_wrong_entry_is_shown_its_first_failing_grid)
{
    assert_fails(
        judge("", "echo 1"), " 1/12 ",
        "the first is A1, which holds 8, not 1\n123456788\n234567897\n");
}

TEST(a_silent_entry_passes_only_where_silence_is_right)
{
    assert_fails(judge("", "true"), " 6/12 ",
                 "fails challenge example 1: no moves, but");
}

TEST(an_entry_that_forgets_parity_fails)
{
    assert_fails(
        judge("",
              "g=$(cat); echo \"$g\" | unscramble || "
              "echo \"$g\" | unscramble explain | grep -c parity | tr -d 0"),
        " 9/12 ", "fails unsolvable (parity) grid 1");
}

TEST(a_time_out_fails_even_when_unsolvable_and_ends_the_children)
{
    assert_fails(judge("--timeout 3", "unscramble || [ -e \"$T/pid\" ] || "
                                      "{ sh -c 'trap \"\" TERM; sleep 200' & "
                                      "echo $! >\"$T/pid\"; wait; }"),
                 " 11/12 ", "unsolvable (orbit) grid 1: timed out after 3 s");
    assert_prints(run("", "ps -o stat= -p $(cat \"$T/pid\") | grep -v Z"), 1,
                  "");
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
    assert_fails(
        judge("--timeout 60", "unscramble || ! mkdir \"$T/once\" || yes"),
        " 11/12 ", "endless output, cut off");
}

TEST(passing_entries_come_first_and_then_the_smallest)
{
    assert_prints(
        run("", "j=$PWD/" JUDGE "; cd \"$T\"; printf 1 >tiny; "
                "printf 'éé' >'two é'; printf 1234567890 >ten; "
                "LC_ALL=C \"$j\" --tsv --count 0 tiny true ten unscramble "
                "'two é' 'unscramble && printf 11' 2>/dev/null" NO_TIME),
        0,
        "entry\tbytes\tcharacters\tpassed\tmoves\tratio\n"
        "two é\t4\t2\t12/12\t81\t1.21\n"
        "ten\t10\t10\t12/12\t67\t1.00\n"
        "tiny\t1\t1\t6/12\t0\t-\n");
}

TEST(file_names_stay_text)
{
    assert_prints(run("=$(touch hit) %s\\n\t\033*",
                      "j=$PWD/" JUDGE "; cd \"$T\"; name=$(cat); : >\"$name\"; "
                      "\"$j\" --tsv --count 0 \"$name\" unscramble | cut -f 1; "
                      "[ ! -e hit ]"),
                  0, "entry\n./=$(touch hit) %s\\n??*\n");
}

TEST(the_seed_chooses_the_grids)
{
    assert_prints(run("",
                      "for s in 3 3 4; do " JUDGE "--seed $s --count 2 LICENSE "
                      "\"cat >>'$T/seen'\" >/dev/null; cksum <\"$T/seen\"; rm "
                      "\"$T/seen\"; "
                      "done | uniq -c | awk '{ print $1 }'"),
                  0, "2\n1\n");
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
        {"--seed", "needs a value"},
        {"--fast LICENSE true", "unknown option"},
        {"--count 0 LICENSE unscramble >/dev/full", "cannot write"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        assert_trouble(run("", JUDGE "%s", cases[i][0]), cases[i][1]);
    assert_contains(run("", JUDGE "--help")->out, "no sandbox");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_right_entry_passes_twenty_grids),
        cmocka_unit_test(only_stdout_is_judged),
        cmocka_unit_test(a_wrong_entry_is_shown_its_first_failing_grid),
        cmocka_unit_test(a_silent_entry_passes_only_where_silence_is_right),
        cmocka_unit_test(an_entry_that_forgets_parity_fails),
        cmocka_unit_test(
            a_time_out_fails_even_when_unsolvable_and_ends_the_children),
        cmocka_unit_test(a_child_left_behind_by_a_passing_entry_is_ended),
        cmocka_unit_test(endless_output_is_cut_off),
        cmocka_unit_test(passing_entries_come_first_and_then_the_smallest),
        cmocka_unit_test(file_names_stay_text),
        cmocka_unit_test(the_seed_chooses_the_grids),
        cmocka_unit_test(bad_usage_is_trouble),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
