/* unscramble-judge try, on entries that are right, wrong, silent and worse. */
#include "support/judging.h"

#include <stdlib.h>
#include <string.h>

static void assert_fails(const struct result *result, const char *passed,
                         const char *why)
{
    assert_int_equal(result->status, 1);
    assert_string_equal(result->err, "");
    assert_contains(result->out, passed);
    assert_contains(result->out, why);
}

/* ==== What it shows ======================================================= */

TEST(a_passing_run_shows_both_streams_on_the_challenges_grids)
{
    const struct result *result = run("echo why >&2; unscramble", IN_SCRATCH
                                      "cat >a.sh; " JUDGE "try a.sh");
    assert_int_equal(result->status, 0);
    assert_contains(result->out,
                    "challenge example 1: ok: it reaches the target in 1 move\n"
                    "  stdout: \"1\"\n"
                    "  stderr:\n"
                    "    why\n"
                    "challenge example 2: ");
    assert_contains(result->out, "  stdout: \"I\"\nchallenge example 3: ");
    assert_contains(result->out, "\nJudged on 2975 grids from seed ");
    assert_contains(result->out, "\nsh, 24 bytes: ok\n");
}

TEST(a_fault_on_unsolvable_grids_is_found_and_shown_briefly)
{
    const struct result *result =
        run("unscramble || printf 1", IN_SCRATCH
            "cat >a.dash; " JUDGE
            "try a.dash >out; status=$?; wc -l <out; cat out; exit $status");
    assert_fails(result, "\nsh, 22 bytes: wrong\n",
                 "  shortest: no moves, since it is unsolvable\n");
    assert_in_range(atoi(result->out), 12, 24);
}

TEST(without_grids_of_its_own_it_stops_at_the_first_failure)
{
    const struct result *result =
        run("echo >>\"$HERE/log\"; echo 1", IN_SCRATCH
            "cat >a.dash; " JUDGE "try --jobs 1 a.dash >out; wc -l <log");
    assert_prints(result, 0, "3\n"); /* and the second grid is run again */
}

TEST(a_failure_shows_a_shortest_answer_and_does_not_stop_it)
{
    const struct result *result =
        try_script("", "printf 'I'; printf '\\033' >&2");
    assert_fails(result, ": 1 of 4 grids passed\n", "grid 1: wrong: ");
    assert_contains(result->out, "    ?\n  grid: 987654321234567891");
    assert_contains(result->out, "  shortest: 1\ngrid 2: ok: ");
    assert_contains(result->out,
                    "  shortest: no moves, since it is unsolvable\n");
}

TEST(a_source_that_does_not_build_passes_no_grid)
{
    assert_fails(run("", IN_SCRATCH "take wrong/broken.c; try in/broken.c"),
                 ": 0 of 4 grids passed\n", "error: ");
}

TEST(the_count_is_of_the_way_that_got_furthest)
{
    need_language("Python");
    assert_fails(run("", IN_SCRATCH "take wrong/false.py; try in/false.py"),
                 ": 3 of 4 grids passed\n", "\nPython function, ");
}

TEST(a_way_that_prints_only_on_a_later_grid_has_got_furthest)
{
    need_language("Python");
    assert_prints(run("lambda s:'I'*s.startswith('123456788\\n2')",
                      IN_SCRATCH "cat >a.py; try a.py | tail -n 1"),
                  0, "Python function, 41 bytes: 2 of 4 grids passed\n");
}

TEST(the_grids_may_come_in_any_form_that_the_solver_reads)
{
    assert_contains(
        run("", IN_SCRATCH
            "take staged/logs.sh; head -n 3 \"$top/tests/data/random.tsv\" | "
            "try --grids - --add-grids grids in/logs.sh")
            ->out,
        ": 7 of 7 grids passed\n");
}

/* ==== What a run comes to ================================================= */

TEST(only_stdout_is_judged)
{
    const char *entries[] = {"unscramble; echo noise >&2; exit 124",
                             "unscramble; exit 137", "unscramble && exit 127",
                             "unscramble; exit 126",
                             "head -c 300000 /dev/zero >&2 && unscramble"};
    for (int i = 0; i < COUNT(entries); i++)
        assert_int_equal(try_script("", entries[i])->status, 0);
}

TEST(a_silent_entry_passes_only_where_silence_is_right)
{
    assert_fails(try_script("", "true"), " 1 of 4 ",
                 "grid 1: wrong: no moves, but");
}

TEST(a_crash_does_not_read_as_no_moves)
{
    const char *cases[][2] = {
        {"exit 7", "ended with status 7\n"},
        {"exit 139", "ended with status 139\n"},
        {"kill -KILL $$", "ended with status 137 (signal KILL)"}};
    for (int i = 0; i < COUNT(cases); i++) {
        const struct result *result = try_script("", cases[i][0]);
        assert_fails(result, " 1 of 4 ", cases[i][1]);
        assert_null(strstr(result->out, "no moves, but"));
    }
}

TEST(strict_forbids_a_newline)
{
    assert_int_equal(try_script("", "unscramble; echo")->status, 0);
    assert_fails(try_script("--strict", "unscramble; echo"), " 0 of 4 ",
                 "byte '\\n'");
}

TEST(a_time_out_fails_even_when_unsolvable_and_shows_what_was_printed)
{
    const struct result *result = try_script(
        "--timeout 0.5", "unscramble || { printf stuck; sleep 200; }");
    assert_fails(result, " 3 of 4 ", "grid 4: timeout: timed out after 0.5 s");
    assert_contains(result->out, "  stdout: \"stuck\"\n");
}

TEST(endless_output_is_cut_off)
{
    const struct result *result =
        try_script("--timeout 60", "unscramble || yes");
    assert_fails(result, " 3 of 4 ", "endless output, cut off");
    assert_contains(result->out, "y\\ny\\n\"...\n");
}

TEST(an_entry_cannot_pass_by_rewriting_its_grid)
{
    assert_fails(try_script("", "unscramble scramble --moves 0 >/dev/stdin"),
                 " 1 of 4 ", "grid 1: wrong");
}

/* ==== What a run starts with, and leaves ================================== */

TEST(stdin_is_a_file_of_90_bytes)
{
    assert_prints(
        run("", IN_SCRATCH "take staged/reads-90-bytes.sh; verdicts in"), 0,
        "reads-90-bytes.sh\tsh\tok\n");
}

TEST(an_entry_can_leave_no_core_file)
{
    assert_prints(run("[ $(ulimit -c) = 0 ] && unscramble", IN_SCRATCH
                      "cat >a.sh; ulimit -c $(ulimit -Hc); verdicts a.sh"),
                  0, "a.sh\tsh\tok\n");
}

/* At any other limit, Linux would start a handler such as apport. */
TEST(the_limit_on_a_core_file_is_one_byte)
{
    if (run("", "[ \"$(ulimit -Hc)\" != 0 ]")->status != 0)
        skip();
    assert_contains(run("#include <sys/resource.h>\n"
                        "main(){struct rlimit r;getrlimit(RLIMIT_CORE,&r);"
                        "printf(\"%ld of %ld\",r.rlim_cur,r.rlim_max);}",
                        IN_SCRATCH "cat >a.c; rank a.c")
                        ->out,
                    "  stdout: \"1 of 1\"\n");
}

TEST(an_entry_does_not_inherit_ignored_signals)
{
    assert_contains(
        run("kill $$", IN_SCRATCH "cat >a.sh; trap '' TERM CHLD; try a.sh")
            ->out,
        "(signal TERM)");
}

TEST(an_entry_that_signals_its_group_ends_only_itself)
{
    const char *entries[] = {"unscramble; kill 0", "unscramble; kill -HUP 0",
                             "unscramble; kill -KILL 0"};
    for (int i = 0; i < COUNT(entries); i++)
        assert_int_equal(try_script("", entries[i])->status, 0);
}

TEST(a_time_out_ends_the_children)
{
    assert_prints(run("", IN_SCRATCH
                      "take staged/child-hangs.sh; verdicts --timeout 1 in; "
                      "ps -o stat= -p $(cat pid) | grep -v Z"),
                  1, "child-hangs.sh\tsh\ttimeout\n");
}

TEST(a_child_that_holds_stdout_is_ended_and_fails_nothing)
{
    assert_prints(run("sleep 200 & echo $! >\"$HERE/left\"; unscramble",
                      IN_SCRATCH "cat >a.sh; verdicts a.sh; "
                                 "ps -o stat= -p $(cat left) | grep -v Z"),
                  1, "a.sh\tsh\tok\n");
}
