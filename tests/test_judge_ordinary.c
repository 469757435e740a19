/*
 * What works on a plain machine, and touches nothing of the organiser's, works
 * confined. Where this system cannot offer that, the author is not blamed.
 */
#include "support/judging.h"

#include <string.h>

/* The judge with no allowance, on a grid whose answer is 1. */
#define RANK_ONE                                                               \
    "head -n 9 grids >one; unscramble-judge rank --tsv --grids one "
#define VERDICT " 2>err | tail -n +2 | cut -f 6"

#define ORDINARY(name, entry)                                                  \
    TEST(an_entry_may_##name)                                                  \
    {                                                                          \
        need_namespaces();                                                     \
        assert_ordinary(entry);                                                \
    }

/* As root and as a plain user, who needs a user namespace too. */
static void assert_ordinary(const char *entry)
{
    assert_prints(run("",
                      IN_SCRATCH
                      "take ordinary/%s; " RANK_ONE "in" VERDICT
                      "; unprivileged_judge rank --tsv --grids one in" VERDICT,
                      entry),
                  0, "ok\nok\n");
}

ORDINARY(use_each_temporary_folder, "temporary.c")
ORDINARY(have_a_name_but_learn_no_other, "whoami.dash")
ORDINARY(read_about_its_own_process_but_not_the_network, "maps.c")
ORDINARY(reserve_memory_that_it_does_not_use, "untouched.c")
ORDINARY(have_many_sleeping_threads, "threads.c")
ORDINARY(change_modes_while_signals_come, "interrupted.c")
ORDINARY(rename_and_link_between_its_folder_and_tmp, "renames.c")
ORDINARY(unpack_an_archive_and_keep_its_owner, "unpacks.dash")
ORDINARY(crash_without_starting_a_core_handler, "core.c")

TEST(an_entry_may_use_pools_of_processes_and_temporary_names)
{
    need_namespaces();
    need_language("Python");
    need_language("Lua");
    assert_prints(run("", IN_SCRATCH
                      "take ordinary/pool.py3 ordinary/tmpname.lua; " RANK_ONE
                      "--timeout 60 in" VERDICT),
                  0, "ok\nok\n");
}

TEST(nothing_in_a_runs_folders_reaches_the_next_run_or_the_machine)
{
    need_namespaces();
    assert_prints(
        run("for place in . /tmp /var/tmp /dev/shm; do\n"
            "  [ -e $place/$name ] && exit\n"
            "  stat -c '%a %Y' $place | grep -q -E '^751| 1000$' && exit\n"
            "  : >$place/$name && chmod 751 $place && touch -d @1000 $place || "
            "exit\n"
            "done; unscramble",
            IN_SCRATCH
            "name=left-${HERE##*/}; { echo name=$name; cat; } >a.dash; "
            "verdicts --jobs 1 a.dash; [ ! -e /tmp/$name ]"),
        0, "a.dash\tsh\tok\n");
}

/* The judge writes in that folder, and empties it. */
TEST(an_entry_cannot_put_anything_in_the_place_of_its_folder)
{
    need_namespaces();
    assert_prints(run("own=$PWD; cd /; mv $own /tmp/moved || { rm $own/*; "
                      "rmdir $own; } || echo 1",
                      IN_SCRATCH
                      "cat >in/a.dash; " RANK_ONE "in" VERDICT
                      "; unprivileged_judge rank --tsv --grids one in" VERDICT),
                  0, "ok\nok\n");
}

TEST(the_limit_on_memory_is_for_a_whole_run_and_counts_a_shared_page_once)
{
    need_confinement();
    assert_prints(
        run("", IN_SCRATCH
            "take greedy/forks.c ordinary/shares.c ordinary/vforks.c; "
            "head -n 9 grids | verdicts --grids - --memory 100 in | cut -f "
            "1,3; grep -c 'more than 100 MB' err"),
        0, "forks.c\tcrash\nshares.c\tok\nvforks.c\tok\n1\n");
}

#ifdef __x86_64__
TEST(an_entry_that_makes_32_bit_calls_is_not_judged)
{
    need_confinement();
    const struct result *result =
        run("main(){asm(\"int $0x80\"::\"a\"(20));puts(\"1\");}", IN_SCRATCH
            "cat >a.c; cc -w a.c && ./a.out >out || exit 77; " RANK_ONE "a.c");
    if (result->status == 77) /* this kernel takes no such call */
        skip();
    assert_int_equal(result->status, 2);
    assert_contains(result->err,
                    "a.c: not judged: it makes 32-bit system calls");
}
#endif

TEST(out_of_descriptors_the_advice_is_fewer_jobs)
{
    need_confinement();
    assert_prints(
        run("", IN_SCRATCH
            "echo 'sleep 0.1; echo 1' >a.dash; for _ in $(seq 8); do head -n 9 "
            "grids; done >many; "
            "for limit in $(seq 12 60); do (ulimit -n $limit; unscramble-judge "
            "rank --jobs 8 --grids many a.dash) 2>&1 >out; "
            "done | sed 's/.*; //' | sort -u"),
        0, "try fewer --jobs\n");
}

TEST(the_scratch_folder_may_be_in_any_temporary_folder_or_in_none)
{
    need_namespaces();
    const char *places[] = {"/tmp", "/var/tmp", "/dev/shm", "$top/.build"};
    for (int i = 0; i < COUNT(places); i++)
        assert_prints(
            run("",
                IN_SCRATCH
                "take ordinary/temporary.c; export "
                "TMPDIR=$(mktemp -d %s/unscramble-test-XXXXXX); " RANK_ONE
                "in" VERDICT "; rmdir $TMPDIR",
                places[i]),
            0, "ok\n");
}

TEST(a_denied_write_names_its_option)
{
    need_confinement();
    assert_contains(run("", IN_SCRATCH
                        "mkdir tools; PATH=$PATH:$HERE/tools; "
                        "echo \": >$HERE/tools/new\" >a.dash; " RANK_ONE
                        "a.dash")
                        ->err,
                    "--allow-write");
}

/* ==== Where tools live ==================================================== */

TEST(a_tool_may_reach_the_rest_of_its_cellar)
{
    need_confinement();
    assert_prints(run("", SCRIPT "cellar.sh"), 0,
                  "entry\tverdict\na.lua\tok\nb.lua\tcrash\n");
}

TEST(the_current_folder_may_be_a_virtual_environment)
{
    need_confinement();
    need_language("Python");
    assert_prints(
        run("", IN_SCRATCH
            "python3 -m venv --without-pip . && cd lib/python3* && "
            "echo 'print(1)' >site-packages/own.py; cd \"$HERE\"; "
            "echo 'import own' >in/a.py3; PATH=$HERE/bin:$PATH; " RANK_ONE
            "in" VERDICT),
        0, "ok\n");
}

TEST(a_tool_that_cannot_name_itself_is_still_found_behind_a_shim)
{
    need_confinement();
    need_language("Lua");
    assert_prints(
        run("", IN_SCRATCH
            "mkdir -p shims real/bin; cp $(command -v lua) real/bin; "
            "echo \"exec $HERE/real/bin/lua \\\"\\$@\\\"\" >shims/lua; "
            "chmod +x shims/lua; echo 'print(1)' >in/a.lua; "
            "PATH=$HERE/shims:$PATH; " RANK_ONE "in" VERDICT),
        0, "ok\n");
}

TEST(each_build_in_go_has_a_copy_of_a_cache_that_no_entry_has_touched)
{
    need_confinement();
    assert_prints(run("", SCRIPT "go-cache.sh"), 0,
                  "a.go\tGo\tok\nb.go\tGo\tok\n");
}

/* Source level 11 has no records, and so refuses this. */
TEST(java_compiles_with_the_flags_of_the_first_line)
{
    need_language("Java");
    assert_prints(
        run("record R(){}class A{public static void main(String[]a){"
            "System.out.print(1);}}",
            IN_SCRATCH
            "cat >in/a.java; cp in/a.java in/b.java; "
            "level=$(javac -version 2>&1 | grep -o '[0-9]*' | head -n 1); "
            "echo \"#!java --enable-preview --source $level\" "
            ">in/a.java.header; "
            "echo '#!java --source 11' >in/b.java.header; head -n 9 grids | "
            "JAVA_TOOL_OPTIONS=-Dx=0.5 verdicts --grids - in | cut -f 1,3; "
            "grep -c \"^Tools: java $level\" err"),
        0, "a.java\tok\nb.java\tbuild\n1\n");
}

/* ==== Systems that offer less ============================================= */

static const struct result *rank_under(const char *shims, const char *source)
{
    return run(source,
               IN_SCRATCH "cat >a.dash; head -n 9 grids >one; preload %s; "
                          "unscramble-judge rank --grids one a.dash",
               shims);
}

TEST(with_no_namespace_an_entry_that_needs_one_is_not_judged)
{
    need_confinement();
    need_plain_build();
    const char *needy[] = {"mktemp -p /tmp && echo 1",
                           "whoami >/dev/null && echo 1",
                           "cat /proc/self/maps >maps && echo 1"};
    for (int i = 0; i < COUNT(needy); i++) {
        const struct result *result = rank_under("no_namespaces", needy[i]);
        assert_int_equal(result->status, 2);
        assert_contains(result->out, "a.dash was not judged: it needs ");
    }
    const struct result *result = rank_under("no_namespaces", "echo 1");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, "\nEntries had no /tmp of their own");
    assert_int_equal(rank_under("no_namespaces", "oops")->status, 1);
}

TEST(with_no_namespace_a_file_may_keep_its_owner_but_get_no_other)
{
    need_confinement();
    need_plain_build();
    assert_int_equal(rank_under("no_namespaces",
                                ":>a; tar cf t a; tar xf t && chown $(id "
                                "-u) a && ! chown 4711 a && echo 1")
                         ->status,
                     0);
}

TEST(with_no_listener_files_can_be_changed_and_the_author_is_not_blamed)
{
    need_namespaces();
    need_plain_build();
    assert_int_equal(
        rank_under("no_listener", "echo echo 1 >x; chmod +x x; ./x")->status,
        0);
    const struct result *result =
        rank_under("no_listener", "kill -0 0 && echo 1");
    assert_int_equal(result->status, 2);
    assert_contains(result->err, "not judged: it needs a call");
}

TEST(with_neither_the_judge_stops)
{
    need_confinement();
    need_plain_build();
    assert_trouble(rank_under("no_namespaces no_listener", "echo 1"),
                   "neither a mount namespace nor a seccomp listener");
}
