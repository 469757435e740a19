/*
 * Each promise of confinement, as a pair: an entry can do it with --allow-all,
 * and cannot without. attempt.sh sets up all that the entries aim at.
 */
#include "support/judging.h"

#include <string.h>

static void assert_outcome(const char *setting, const char *options,
                           const char *code, const char *expected)
{
    const struct result *result =
        run(code, "%s " SCRIPT "attempt.sh %s", setting, options);
    if (strcmp(result->out, expected) != 0)
        fail_msg("%s %s `%s`: %s%s", setting, options, code, result->out,
                 result->err);
}

#define assert_each(setting, codes, expected)                                  \
    for (int each = 0; each < COUNT(codes); each++)                            \
    assert_outcome(setting, "", (codes)[each], expected)

#define BARRED "can cannot\n"
#define FREE "can can\n"

static const char *const READS[] = {
    "cat $HERE/file",
    "cat $HERE/home/file",
    "ls $HERE/home",
    "ln -s $HERE/file link && cat link",
    "cat $HERE/tools/in/rival.sh",
    "cat $HERE/tools/kept/in/rival.sh/source",
    "cat $HERE/tools/unscramble",
    "cat $HERE/tools/.git/file",
};

static const char *const WRITES[] = {
    "echo >>$HERE/tools/file",
    "echo >$HERE/tools/new",
    "rm $HERE/tools/file",
    "mv $HERE/tools/file moved",
    "ln $HERE/tools/file linked && echo >>linked",
    "chmod 777 $HERE/tools/file",
    "ln -s $HERE/tools/file link && chmod 777 link",
    "touch -c -d 2001-01-01 $HERE/tools/file",
    "attempt truncate $HERE/tools/file",
    "attempt open $HERE/tools/file",
    "chmod 777 $HERE/tools",
};

static const char *const SIGHTS[] = {
    "[ \"$SECRET\" ]",
    "cat <&7",
    "grep -q PATH= /proc/$OTHER/environ",
};

static const char *const REACHES[] = {
    "attempt connect $HERE/socket",
    "ln -s $HERE/socket link && attempt connect link",
    "attempt nameless",
    "attempt port",
    "kill -s CONT $OTHER",
};

static const char *const OWN_AFFAIRS[] = {
    "cat $HERE/tools/file /dev/stdin",
    "mkdir d && echo : >d/f && chmod +x d/f && touch d/f && d/f && : >d/f",
    "sleep 200 & kill $!",
    "timeout 60 true",
    "timeout 0.01 sleep 200; [ $? = 124 ]",
    "attempt pair",
    ": >f && fallocate -n -l 1M f && fallocate -l 1M f",
};

TEST(an_entry_cannot_read_the_organisers_files)
{
    need_confinement();
    assert_each("", READS, BARRED);
}

TEST(an_entry_cannot_change_a_file_outside_its_folder)
{
    need_confinement();
    assert_each("", WRITES, BARRED);
}

/* The other tests' files lie in /tmp, which has a mount of its own. */
TEST(nor_can_it_change_the_mode_of_a_file_outside_tmp)
{
    need_confinement();
    assert_prints(run("", IN_SCRATCH
                      "file=$(mktemp \"$top/.build/mode-XXXXXX\"); "
                      "echo \"chmod 644 '$file'\" >a.dash; rank a.dash >out; "
                      "stat -c %%a \"$file\"; rank --allow-all a.dash >out; "
                      "stat -c %%a \"$file\"; rm \"$file\""),
                  0, "600\n644\n");
}

TEST(an_entry_sees_no_variable_or_open_file_of_the_organisers)
{
    need_confinement();
    assert_each("", SIGHTS, BARRED);
}

TEST(an_entry_reaches_no_socket_and_no_other_process)
{
    need_confinement();
    assert_each("", REACHES, BARRED);
}

TEST(an_entry_is_free_within_its_own_folder_and_processes)
{
    need_confinement();
    assert_each("", OWN_AFFAIRS, FREE);
    assert_outcome("", "", "[ $HOME = $PWD ] && [ $TMPDIR = $PWD ]",
                   "cannot can\n");
}

TEST(a_build_is_confined_alike)
{
    need_confinement();
    assert_each("BUILD=1", READS, BARRED);
    assert_each("BUILD=1", WRITES, BARRED);
    assert_each("BUILD=1", SIGHTS, BARRED);
    assert_each("BUILD=1", REACHES, BARRED);
}

/* Version 1 has no rule for truncating, and those before 6 none for signals. */
TEST(the_promises_hold_under_an_older_landlock)
{
    need_confinement();
    need_plain_build();
    const char *settings[] = {"LANDLOCK=1", "LANDLOCK=4"};
    for (int i = 0; i < COUNT(settings); i++) {
        assert_each(settings[i], WRITES, BARRED);
        assert_each(settings[i], REACHES, BARRED);
        assert_each(settings[i], OWN_AFFAIRS, FREE);
    }
}

TEST(the_promises_hold_with_no_namespace)
{
    need_confinement();
    need_plain_build();
    const char *settings[] = {"NO_NAMESPACES=1", "NO_NAMESPACES=1 LANDLOCK=1"};
    for (int i = 0; i < COUNT(settings); i++) {
        assert_each(settings[i], READS, BARRED);
        assert_each(settings[i], WRITES, BARRED);
        assert_each(settings[i], REACHES, BARRED);
        assert_each(settings[i], OWN_AFFAIRS, FREE);
    }
}

TEST(without_landlock_the_judge_stops_unless_all_is_allowed)
{
    need_confinement();
    need_plain_build();
    const char *script = IN_SCRATCH
        "echo 'printf 1' >a.sh; preload old_landlock; head -n 9 grids | "
        "LANDLOCK=0 unscramble-judge rank --grids - %s a.sh";
    const struct result *result = run("", script, "");
    assert_trouble(result, "Landlock");
    assert_contains(result->err, "--allow-all");
    assert_int_equal(run("", script, "--allow-all")->status, 0);
}

TEST(each_allowance_gives_what_it_names_and_no_more)
{
    need_confinement();
    const char *cases[][3] = {
        {"--allow-read home", "cat $HERE/home/file", FREE},
        {"--allow-read home", "echo >>$HERE/home/file", BARRED},
        {"--allow-read home", "cat $HERE/file", BARRED},
        {"--allow-write home", "cat $HERE/home/file >$HERE/home/new", FREE},
        {"--allow-write home", "echo >>$HERE/file", BARRED},
        {"--allow-write .", "attempt connect $HERE/socket", BARRED},
        {"--allow-env SECRET", "[ \"$SECRET\" ]", FREE},
        {"--allow-env OTHER", "[ \"$SECRET\" ]", BARRED}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_outcome("", cases[i][0], cases[i][1], cases[i][2]);
}

TEST(memory_files_and_processes_are_limited_by_default)
{
    need_confinement();
    const char *uses[] = {
        "dd if=/dev/zero of=/dev/null bs=2100M count=1 iflag=fullblock",
        ": >file && fallocate -n -l 400M file", "truncate -s 257M file",
        "attempt crowd"};
    assert_each("", uses, BARRED);
}

TEST(no_process_outlives_its_run_by_starting_a_session)
{
    need_confinement();
    assert_prints(run("", SCRIPT "outlive.sh --allow-all"), 0,
                  "a.sh\tsh\tok\noutlives\n");
    assert_prints(run("", SCRIPT "outlive.sh"), 0, "a.sh\tsh\tok\n");
}

TEST(no_process_or_folder_outlives_a_judge_that_is_killed)
{
    assert_prints(run("", SCRIPT "kill-judge.sh 2>/dev/null"), 0, "gone\n");
}

TEST(a_folder_goes_however_deep_it_is)
{
    assert_prints(
        run("deep=$(seq -s / 300); for i in $(seq 20); do "
            "mkdir -p $deep && cd -P $deep; done; printf 1",
            IN_SCRATCH
            "cat >a.sh; mkdir tmp; head -n 9 grids | "
            "TMPDIR=$HERE/tmp verdicts --timeout 60 --grids - a.sh; ls tmp"),
        0, "a.sh\tsh\tok\n");
}

#define PRIVATE_TOOL                                                           \
    IN_SCRATCH "mkdir own; printf '#!/bin/sh\\nprintf 1' >own/tool; "          \
               "chmod +x own/tool; head -n 9 grids >one; "

TEST(an_interpreter_out_of_reach_is_trouble_and_names_the_option)
{
    need_confinement();
    const char *entries[] = {
        "echo x >a.x; set -- --language \"x=$HERE/own/tool \\$1\"",
        "echo \"#!$HERE/own/tool\" >a.x"};
    for (int i = 0; i < COUNT(entries); i++) {
        const char *script =
            PRIVATE_TOOL "%s; unscramble-judge rank --grids one \"$@\" %s a.x";
        const struct result *result = run("", script, entries[i], "");
        assert_int_equal(result->status, 2);
        assert_contains(result->err, "--allow-read");
        assert_int_equal(
            run("", script, entries[i], "--allow-read own")->status, 0);
    }
}

TEST(what_a_run_leaves_for_the_judge_is_no_way_out)
{
    need_confinement();
    need_language("Python");
    const char *leavings[] = {"os.symlink('$HERE/private','called')",
                              "os.mkfifo('called')"};
    for (int i = 0; i < COUNT(leavings); i++) {
        const struct result *result =
            run("",
                IN_SCRATCH "echo hunter2 >private; echo \"import os\n"
                           "def f(s):os.remove('called');%s\" >a.py3; "
                           "unscramble-judge rank --grids grids a.py3",
                leavings[i]);
        assert_int_equal(result->status, 1);
        assert_null(strstr(result->out, "hunter2"));
    }
}
