/* Whatever entries do, the judge's memory is bounded and it clears up. */
#include "support/judging.h"

#include <sys/resource.h>

#define WITH_TMP IN_SCRATCH "mkdir -m 777 tmp; export TMPDIR=$HERE/tmp; "

/* The peak is that of any process that this suite has started. */
TEST(endless_output_takes_under_250_mb_on_any_number_of_jobs)
{
    need_plain_build();
    struct rusage usage;
    assert_contains(run("", IN_SCRATCH
                        "take staged/floods.sh; " JUDGE
                        "rank --jobs 64 --timeout 200 --save kept in")
                        ->out,
                    "endless output, cut off after 100 MB");
    assert_int_equal(getrusage(RUSAGE_CHILDREN, &usage), 0);
    assert_in_range(usage.ru_maxrss, 90 * 1000, 244 * 1000); /* KiB */
}

TEST(the_reported_ways_stdout_is_saved_whole_after_later_ways_were_tried)
{
    assert_prints(run("", IN_SCRATCH "echo 'seq 100000' >in/a.sh; "
                                     "verdicts --save kept in; "
                                     "seq 100000 | cmp - kept/in/a.sh/stdout"),
                  0, "a.sh\tsh\twrong\n");
}

TEST(large_sources_are_held_one_at_a_time)
{
    need_plain_build();
    assert_prints(
        run("", IN_SCRATCH
            "{ echo 'exec unscramble'; yes; } | head -c 16000000 >big; "
            "for name in $(seq 10); do ln big in/$name.sh; done; "
            "ulimit -v 150000; verdicts in | grep -c ok"),
        0, "10\n");
}

/* The entry watches its other run through ps, so it is not confined. */
TEST(a_run_with_much_output_is_held_and_then_released)
{
    assert_prints(run("", IN_SCRATCH
                      "take staged/is-held.sh; "
                      "verdicts --allow-all --jobs 2 --timeout 20 in"),
                  0, "is-held.sh\tsh\tok\n");
}

TEST(a_held_run_is_not_taken_for_ended_where_waitid_reports_it)
{
    need_plain_build();
    assert_prints(run("", IN_SCRATCH
                      "preload stopped_children; take staged/is-held.sh; "
                      "verdicts --allow-all --jobs 2 --timeout 20 in"),
                  0, "is-held.sh\tsh\tok\n");
}

TEST(long_answers_on_many_jobs_are_read_whole)
{
    assert_contains(run("",
                        IN_SCRATCH "take staged/long-answer.sh; "
                                   "rank --jobs 4 --timeout 60 --save kept in; "
                                   "cat kept/in/*/report.txt")
                        ->out,
                    "It made 30000004 moves where 4 would do");
}

TEST(running_out_of_memory_is_trouble_and_leaves_nothing_behind)
{
    need_plain_build();
    const struct result *result =
        run("", WITH_TMP "take staged/floods.sh; "
                         "(ulimit -v 60000; rank --jobs 4 --timeout 60 in); "
                         "echo $?; ls tmp");
    assert_string_equal(result->out, "2\n");
    assert_string_equal(result->err, "unscramble-judge: out of memory\n");
}

TEST(locked_folders_are_removed_and_links_are_not_followed)
{
    assert_prints(run("",
                      WITH_TMP "take staged/locks-folders.sh; "
                               "mkdir -m 777 tmp/kept; : >tmp/kept/file; "
                               "unprivileged_judge rank --grids grids in >out; "
                               "echo $?; find tmp"),
                  0, "0\ntmp\ntmp/kept\ntmp/kept/file\n");
}

TEST(every_run_has_the_measured_bytes_in_a_new_folder)
{
    assert_prints(run("", WITH_TMP "take staged/meddles.sh; "
                                   "echo unscramble >in/next.sh; verdicts in; "
                                   "ls in tmp | xargs"),
                  0,
                  "meddles.sh\tsh\tok\nnext.sh\tsh\tok\n"
                  "in: meddles.sh next.sh tmp:\n");
}

TEST(every_signal_that_ends_the_judge_ends_the_entry_and_clears_up)
{
    const char *signals[] = {"HUP", "INT", "QUIT", "TERM", "USR1", "ALRM"};
    for (int i = 0; i < COUNT(signals); i++) {
        const struct result *result =
            run("", SCRIPT "signal-judge.sh %s", signals[i]);
        assert_string_equal(result->out, "2\n");
        assert_contains(result->err, "stopped by a signal");
    }
}

TEST(an_interrupted_build_leaves_no_temporary_file)
{
    const struct result *result = run("", SCRIPT "signal-build.sh");
    assert_string_equal(result->out, "2\n");
    assert_contains(result->err, "stopped by a signal");
}

TEST(a_built_program_may_use_its_builds_temporary_files)
{
    assert_prints(run("t=$(mktemp); cp \"$1\" $t; echo \"sh $t\" >\"$2\"",
                      WITH_TMP "echo unscramble >in/a.x; verdicts --build "
                               "\"x=$(cat)\" in; ls tmp"),
                  0, "a.x\tx\tok\n");
}

TEST(memory_can_be_limited)
{
    assert_prints(run("", IN_SCRATCH
                      "take staged/takes-40-mb.sh; head -n 9 grids >one; "
                      "verdicts --grids one --memory 20 in; "
                      "verdicts --grids one --memory 80 in"),
                  0, "takes-40-mb.sh\tsh\tcrash\ntakes-40-mb.sh\tsh\tok\n");
}

TEST(a_run_that_is_over_before_it_is_looked_at_is_limited_too)
{
    assert_prints(
        run("", IN_SCRATCH
            "take greedy/quick.c; head -n 9 grids | verdicts --grids - "
            "--memory 20 in; grep -c ': it used more than 20 MB$' err"),
        0, "quick.c\tC\tcrash\n1\n");
}

TEST(a_thread_is_limited_after_main_has_ended)
{
    need_confinement();
    assert_prints(run("", IN_SCRATCH
                      "take greedy/thread.c; head -n 9 grids | "
                      "verdicts --grids - --memory 100 --timeout 20 in"),
                  0, "thread.c\tC\tcrash\n");
}

/* The judge grows to read the flood, and each child starts as a part of it. */
TEST(the_judges_own_memory_is_not_put_down_to_an_entry)
{
    assert_prints(run("", IN_SCRATCH
                      "take staged/floods.sh; echo unscramble >in/z.dash; "
                      "verdicts --memory 30 --timeout 60 in | grep z.dash"),
                  0, "z.dash\tsh\tok\n");
}

TEST(an_entry_that_fills_the_disk_affects_no_other_run)
{
    need_namespaces();
    assert_prints(
        run("", "unshare --map-root-user --mount " SCRIPT "small-disk.sh"), 0,
        "a.dash\tsh\tok\nb.dash\tsh\twrong\nc.dash\tsh\tok\n");
}

TEST(running_out_of_descriptors_leaves_nothing_behind)
{
    assert_prints(run("", WITH_TMP
                      "echo 'mkdir -p a/b; sleep 0.1; unscramble' >in/a.dash; "
                      "for most in $(seq 12 24); do (ulimit -n $most; "
                      "rank --jobs 4 in >out 2>&1); echo $?; done | sort -u | "
                      "tail -n 1; ls tmp"),
                  0, "2\n");
}
