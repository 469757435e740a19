/* Grids share the start of an interpreter, within the limits of each. */
#include "support/judging.h"

#define SHARES(name, language, entry)                                          \
    TEST(grids_share_a_start_for_##name)                                       \
    {                                                                          \
        need_plain_build();                                                    \
        need_confinement();                                                    \
        need_language(language);                                               \
        assert_prints(run("", SCRIPT "count-starts.sh " entry), 0,             \
                      "ok\nshared\n");                                         \
    }

SHARES(a_python_program, "Python", "program.py")
SHARES(a_python_2_program, "Python 2", "program.py --way 'Python 2'")
SHARES(a_python_function, "Python", "function.py3")
SHARES(a_ruby_program, "Ruby", "program.rb")
SHARES(a_ruby_function, "Ruby", "function.rb")
SHARES(a_javascript_program, "Node 20.18", "program.js")
SHARES(javascript_with_events, "Node 20.18", "events.js")
SHARES(a_javascript_function, "Node 20.18", "function.js")
SHARES(a_javascript_shell, "Node 20.18", "shell.js")
SHARES(java, "Java", "program.java")

TEST(grids_run_singly_for_a_command_or_a_ranking_by_seconds)
{
    need_plain_build();
    need_language("Python");
    const char *options[] = {"--rank-by seconds",
                             "--language 'py=python3 \"$1\"'"};
    for (int i = 0; i < COUNT(options); i++)
        assert_prints(
            run("", SCRIPT "count-starts.sh program.py %s", options[i]), 0,
            "ok\nsingle\n");
}

#define ON_MANY                                                                \
    IN_SCRATCH                                                                 \
    "cat >a.py3; for _ in $(seq 29); do head -n 9 grids; done >many; "         \
    "sed -n 10,18p grids >>many; "

/* A server's child has that for a parent, and not the judge. */
TEST(an_entry_that_works_only_when_shared_fails)
{
    need_language("Python");
    assert_prints(run("import os\nif os.getpid()!=os.getpgrp():print(1 if "
                      "input()>'9'else'I')",
                      ON_MANY "verdicts --grids many a.py3 | cut -f 3"),
                  0, "wrong\n");
}

TEST(a_failure_is_a_single_runs_and_can_be_repeated)
{
    need_language("Python");
    const struct result *result =
        run("import os\nprint(1 if "
            "input()>'9'else[][os.getpid()==os.getpgrp()or'shared'])",
            ON_MANY "verdicts --grids many a.py3; repeat | grep -c ' fails "
                    "grid 1'; cat err >&2");
    assert_string_equal(result->out, "a.py3\tPython\tcrash\n1\n");
    assert_contains(result->err, " fails grid 30: ");
    assert_contains(result->err, "IndexError");
}

TEST(each_shared_grid_has_its_own_time_limit)
{
    need_language("Python");
    assert_prints(
        run("import time\ntime.sleep(.1 if input()>'9'else 200);print(1)",
            ON_MANY "verdicts --grids many --timeout 1.5 a.py3; "
                    "grep -c ' fails grid 30: ' err"),
        0, "a.py3\tPython\ttimeout\n1\n");
}
