/* More ways and more tries let no wrong entry through. */
#include "support/judging.h"

#include <string.h>

/* ==== Other ways ========================================================== */

TEST(a_program_that_has_printed_cannot_pass_by_its_helper)
{
    need_language("JavaScript");
    need_language("Python");
    need_language("Ruby");
    const struct result *result =
        run("", IN_SCRATCH "take guards; verdicts in/guards; cat err >&2");
    assert_string_equal(result->out, "guard.js\tJavaScript\twrong\n"
                                     "guard.py\tPython\twrong\n"
                                     "guard.rb\tRuby\tformat\n"
                                     "shell.js\tJavaScript shell\twrong\n");
    assert_contains(result->err, "to try it, use --way 'Python function'\n");
}

TEST(the_way_option_still_tries_the_helper_but_that_pass_is_not_reused)
{
    need_language("Python");
    assert_prints(
        run("", IN_SCRATCH
            "take guards/guard.py; again --way 'Python function'; again; "
            "again --way Python --way 'Python function'; again"),
        0, ": ok\n: wrong\n: ok\n: wrong\n");
}

TEST(javascript_must_require_its_modules_in_every_way)
{
    need_language("JavaScript");
    assert_prints(run("", IN_SCRATCH
                      "take wrong/free-function.js wrong/free-program.js "
                      "wrong/free-shell.js; verdicts in | cut -f 3"),
                  0, "crash\ncrash\ncrash\n");
    assert_prints(run("", SCRIPT "node-globals.sh 'JavaScript function'"), 0,
                  "alert print putstr quit write\n");
    assert_prints(run("", SCRIPT "node-globals.sh 'JavaScript shell'"), 0,
                  "print putstr quit readline write\n");
}

/* ==== Functions that work only once ======================================= */

#define ONCE_TEST(name, language, entry, way)                                  \
    TEST(a_function_must_be_reusable_in_##name)                                \
    {                                                                          \
        need_language(language);                                               \
        const struct result *result =                                          \
            run("", IN_SCRATCH "take once/" entry "; verdicts in; repeat");    \
        assert_contains(result->out, entry "\t" way "\twrong\n");              \
        assert_contains(result->out, "a later call failed (call 2 in one");    \
    }

ONCE_TEST(javascript, "JavaScript", "a.js", "JavaScript function")
ONCE_TEST(python, "Python", "a.py3", "Python function")
ONCE_TEST(ruby, "Ruby", "a.rb", "Ruby function")

TEST(a_function_is_called_twice_even_on_one_grid)
{
    need_language("Python");
    assert_prints(run("", IN_SCRATCH "take once/a.py3; head -n 9 grids | "
                                     "verdicts --grids - in | cut -f 3"),
                  0, "wrong\n");
}

/* ==== Time-outs =========================================================== */

#define HANGS(runs)                                                            \
    IN_SCRATCH "export HANGS='" runs "'; take staged/hangs-on-runs.bash; "
#define ALONE "--jobs 1 --timeout 1 "

TEST(one_time_out_is_forgiven_with_a_note_that_is_saved_too)
{
    need_language("bash");
    const char *commands[] = {"rank " ALONE "in",
                              "rank " ALONE
                              "--save kept in >out; : >calm; rank " ALONE
                              "--save kept in"};
    for (int i = 0; i < COUNT(commands); i++) {
        const struct result *result = run("", HANGS("2") "%s", commands[i]);
        assert_int_equal(result->status, 0);
        assert_contains(result->out,
                        "in/hangs-on-runs.bash was forgiven one time-out");
    }
}

/* Run 3 would have passed had it been repeated, or tried in bash. */
TEST(a_second_time_out_stands_and_earns_no_other_way)
{
    need_language("bash");
    const struct result *result =
        run("", HANGS("1 3") "echo \"bash $HERE/in/hangs-on-runs.bash\" >a.sh; "
                             "verdicts " ALONE "a.sh; wc -l <log; cat err >&2");
    assert_string_equal(result->out, "a.sh\tsh\ttimeout\n3\n");
    assert_contains(result->err, "This was its second time-out");
}

TEST(once_forgiven_an_entry_runs_alone_starting_with_the_grids_under_way)
{
    assert_prints(run("", IN_SCRATCH
                      "take staged/hangs-once-then-needs-solitude.sh; "
                      "verdicts --jobs 2 --timeout 2 in | cut -f 2,3"),
                  0, "sh\tok\n");
}

TEST(forgiving_a_time_out_does_not_forgive_a_later_grids_failure)
{
    assert_contains(run("",
                        IN_SCRATCH "take staged/hangs-while-another-fails.sh; "
                                   "rank --jobs 2 --timeout 1 in")
                        ->out,
                    " fails grid 2: no moves");
}

/* ==== Saved failures ====================================================== */

TEST(a_saved_crash_by_chance_stands_until_its_folder_is_removed)
{
    const struct result *result =
        run("", IN_SCRATCH "take staged/crashes-once.sh; again --jobs 1; again "
                           "--jobs 1; again --jobs 2; "
                           "cat err >&2; rm -r kept/in/crashes-once.sh; again");
    assert_string_equal(
        result->out,
        "crashes-once : crash\n: crash\n: crash\ncrashes-once : ok\n");
    assert_contains(result->err,
                    "judged afresh, remove kept/in/crashes-once.sh and");
    assert_null(strstr(result->err, "try --jobs 1"));
}

TEST(a_crash_by_chance_stands_in_a_way_that_is_not_reported)
{
    need_language("bash");
    const struct result *result =
        run("", IN_SCRATCH "take staged/crashes-once-in-bash.sh; again --jobs "
                           "1; again --jobs 1; cat err >&2");
    assert_string_equal(result->out, ": crash\n: crash\n");
    assert_contains(result->err, "It failed by chance as bash.");
}

TEST(a_saved_second_time_out_stands)
{
    need_language("bash");
    assert_prints(
        run("", HANGS("1 3") "again " ALONE "; : >calm; again " ALONE), 0,
        ": timeout\n: timeout\n");
}

TEST(one_job_judges_afresh_a_chance_failure_that_was_found_with_more)
{
    assert_prints(
        run("", IN_SCRATCH
            "take staged/fails-once.sh; head -n 27 grids >solvable; "
            "for jobs in 2 3 1; do again --grids solvable --jobs $jobs; done"),
        0, "fails-once : wrong\n: wrong\nfails-once : ok\n");
}

/* Try an entry on just an unsolvable grid, and print the last line. */
#define TRY_UNSOLVABLE(file)                                                   \
    IN_SCRATCH "cat >" file "; tail -n 9 grids >none; try --grids none " file  \
               " | tail -n 1"

TEST(where_no_grid_needs_a_move_a_function_is_still_called)
{
    const char *cases[][2] = {
        {"lambda s:'1'", "Python function, 12 bytes: 0 of 1 grid passed\n"},
        {"lambda s:'2'", "Python function, 12 bytes: 0 of 1 grid passed\n"},
        {"lambda s:'2'*(s<'95')",
         "Python function, 21 bytes: 0 of 1 grid passed\n"},
        {"lambda s:'2'*(s>'95')",
         "Python function, 21 bytes: 1 of 1 grid passed\n"},
        {"lambda s:s>'95'and print(1)",
         "Python function (prints), 27 bytes: 1 of 1 grid passed\n"},
        {"input()>'95'and print(2)", "Python, 24 bytes: 1 of 1 grid passed\n"}};
    need_language("Python");
    for (int i = 0; i < COUNT(cases); i++)
        assert_prints(run(cases[i][0], TRY_UNSOLVABLE("a.py3")), 0,
                      cases[i][1]);
}

TEST(a_repeat_command_names_the_way_that_failed)
{
    need_language("Python");
    assert_contains(run("lambda s:'1'", IN_SCRATCH "cat >a.py; rank a.py")->out,
                    " --way 'Python function' a.py\n");
}

TEST(an_error_about_confinement_does_not_excuse_wrong_moves)
{
    assert_prints(run("ls /proc/self/fd/ >/dev/null; echo 2",
                      IN_SCRATCH "cat >a.dash; verdicts a.dash"),
                  0, "a.dash\tsh\twrong\n");
}
