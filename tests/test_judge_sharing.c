/* Grids share the start of an interpreter, within the limits of each. */
#include "support/judging.h"

#include <stdio.h>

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
SHARES(a_python_function, "Python", "function.py3")
SHARES(a_ruby_program, "Ruby", "program.rb")
SHARES(a_ruby_function, "Ruby", "function.rb")
SHARES(ruby_with_flags, "Ruby", "flags.rb")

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

/* The entry logs a line for each grid. Print how many lines came twice. */
#define COUNT_LINES(file)                                                      \
    IN_SCRATCH                                                                 \
    "cat >" file "; for _ in $(seq 30); do head -n 9 grids; done >many; "      \
    "verdicts --grids many " file " | cut -f 3; sort log | uniq -d | wc -l"

TEST(a_python_entry_that_could_see_its_hash_seed_has_one_for_each_grid)
{
    const char *sights[] = {"*{*'abcdefghijklmnop'}",
                            "*{c for c in 'abcdefghijklmnop'}",
                            "*dict.fromkeys('abcdefghijklmnop').keys()-[0]",
                            "hash('a')", "eval('ha'+'sh')('a')"};
    need_language("Python");
    for (int i = 0; i < COUNT(sights); i++) {
        char source[200];
        snprintf(
            source, sizeof source,
            "import "
            "os\nprint(%s,file=open(os.environ['HERE']+'/log','a'));print(1)",
            sights[i]);
        assert_prints(run(source, COUNT_LINES("a.py3")), 0, "ok\n0\n");
    }
}

/* One run calls a function several times, so it logs only its first call. */
TEST(so_has_a_ruby_entry)
{
    need_language("Ruby");
    assert_prints(run("open(ENV['HERE']+'/log',?a){|f|f.puts'a'.hash};p 1",
                      COUNT_LINES("a.rb")),
                  0, "ok\n0\n");
    assert_prints(
        run("->s{$l||=open(ENV['HERE']+'/log',?a){|f|f<<s.hash<<$/};?1}",
            COUNT_LINES("a.rb")),
        0, "ok\n0\n");
}

TEST(a_shared_wrong_answer_that_does_not_recur_is_a_failure_by_chance)
{
    need_language("Python");
    const struct result *result =
        run("import os\nf=open(os.environ['HERE']+'/log','a');f.write('.')\n"
            "print(3 if f.tell()==20 else 1 if input()>'9'else'I');f.close()",
            ON_MANY "verdicts --grids many --jobs 1 a.py3; cat err >&2");
    assert_string_equal(result->out, "a.py3\tPython\twrong\n");
    assert_contains(result->err, " fails grid 20: ");
    assert_contains(result->err, "This did not recur");
}

TEST(a_shared_run_that_is_merely_slow_is_no_failure)
{
    need_language("Python");
    assert_prints(
        run("import "
            "os,time\nf=open(os.environ['HERE']+'/"
            "log','a');f.write('.');f.flush()\n"
            "f.tell()==20 and time.sleep(2);print(1 if input()>'9'else'I')",
            ON_MANY "verdicts --grids many --timeout 3 --jobs 1 a.py3"),
        0, "a.py3\tPython\tok\n");
}

TEST(an_entry_that_fails_only_when_shared_passes)
{
    need_language("Python");
    assert_prints(run("import os\nif os.getpid()==os.getpgrp():print(1 if "
                      "input()>'9'else'I')",
                      ON_MANY "verdicts --grids many a.py3 | cut -f 3"),
                  0, "ok\n");
}
