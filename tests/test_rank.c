/* unscramble-judge rank: from a folder of sources to a leaderboard. */
#include "support/judge.h"

#include <stdlib.h>
#include <string.h>

/* Rank the folder "in", and print each entry's name and verdict. */
#define VERDICTS "rank --tsv in 2>err | tail -n +2 | cut -f 2,6 | sort"

TEST(ties_share_a_rank_and_failures_have_none)
{
    assert_prints(
        run("", IN_SCRATCH "printf unscramble >in/z.sh; cp in/z.sh in/y.sh; "
                           "printf 'unscramble&&printf 11 #é' >in/a.sh; "
                           "printf : >in/b.sh; "
                           "rank in/z.sh in --tsv 2>err | cut -f 1-7,9"),
        0,
        "rank\tentry\tlanguage\tbytes\tcharacters\tverdict\tratio\tbehind\n"
        "1\tz.sh\tsh\t10\t10\tok\t1.00\t0\n"
        "1\ty.sh\tsh\t10\t10\tok\t1.00\t0\n"
        "3\ta.sh\tsh\t25\t24\tok\t2.50\t15\n"
        "-\tb.sh\tsh\t1\t1\twrong\t-\t-\n");
}

TEST(each_way_to_fail_has_its_verdict)
{
    const char *cases[][3] = {{"printf 1; exit 9", "", "wrong"},
                              {"unscramble || yes", "--timeout 60", "wrong"},
                              {"unscramble | sed 's/./& /g'", "", "format"},
                              {"unscramble; echo", "--strict", "format"},
                              {"unscramble || echo -", "", "format"},
                              {"exit 3", "", "crash"},
                              {"printf 2; kill -SEGV $$", "", "crash"},
                              {"printf 2; echo oops >&2; exit 1", "", "crash"},
                              {"no-such-command", "", "crash"},
                              {"sleep 200", "--timeout 0.1", "timeout"},
                              {"unscramble; kill -SEGV $$", "", "ok"}};
    for (int i = 0; i < COUNT(cases); i++) {
        const struct result *result =
            run(cases[i][0], IN_SCRATCH "cat >a.sh; rank --tsv %s a.sh",
                cases[i][1]);
        assert_contains(result->out, cases[i][2]);
        assert_int_equal(result->status, strcmp(cases[i][2], "ok") != 0);
    }
}

TEST(old_and_new_c_both_build_and_a_broken_source_shows_why)
{
    assert_prints(
        run("", IN_SCRATCH
            "echo 'f(x){return;}main(){execlp(\"unscramble\",\"\",0L);}' "
            ">in/old.c; echo 'int system(const char *); int main(void) { for "
            "(int i = 0; i < 1; i++) system(\"unscramble\"); } // C99' "
            ">in/new.c; echo 'main(){oops;}' >in/bad.c; " VERDICTS
            "; grep -c 'error.*oops' err"),
        0, "bad.c\tbuild\nnew.c\tok\nold.c\tok\n1\n");
}

/* A stand-in for each interpreter shows how it was called. */
TEST(the_language_comes_from_the_first_line_or_else_the_extension)
{
    const char *cases[][4] = {
        {"a.py", "", "Python", "python3 entry.py"},
        {"A.PL", "", "Perl", "perl entry.pl"},
        {"a.rb", "", "Ruby", "ruby entry.rb"},
        {"a.js", "", "JavaScript", "node entry.js"},
        {"a.awk", "", "awk", "awk -f entry.awk"},
        {"a.bash", "", "bash", "bash entry.bash"},
        {"a.cpp", "", "C++", "c++ -w"},
        {"a.sh", "#!/bin/bash -f\r\n", "bash", "bash -f entry.bash"},
        {"a", "#!/usr/bin/env python\n", "Python", "python3 entry.py"},
        {"a.py", "#! /opt/python2 -u\n", "Python", "python2 -u entry.py"},
        {"a.txt", "#!/usr/bin/env -S awk -f", "awk", "awk -f entry.awk"},
        {"a.pl", "#!perl -p $(:)", "Perl", "perl -p $(:) entry.pl"}};
    for (int i = 0; i < COUNT(cases); i++) {
        const struct result *result = run(
            cases[i][1],
            IN_SCRATCH "cat >%s; echo '#!/bin/sh\necho ${0##*/} \"$@\" | "
                       "sed \"s|/.*/||\" >&2; exit 1' >in/tool; chmod +x in/*; "
                       "for t in python3 python2 perl ruby node awk bash c++; "
                       "do ln in/tool in/$t; done; "
                       "PATH=$PWD/in:$PATH CXX= rank --tsv %s",
            cases[i][0], cases[i][0]);
        assert_contains(result->out, cases[i][2]);
        assert_contains(result->err, cases[i][3]);
    }
}

TEST(a_language_can_be_added_or_replaced)
{
    assert_prints(
        run("", IN_SCRATCH
            "echo unscramble | tee in/a.xyz in/b.py >/dev/null; "
            "printf '#!/bin/xyz\\nunscramble' >in/c; "
            "rank --tsv --language 'xyz=sh \"$1\"' --language '.py=. \"$1\"' "
            "in 2>err | cut -f 2,3,6 | xargs"),
        0, "entry language verdict a.xyz xyz ok b.py Python ok c xyz ok\n");
}

TEST(what_is_no_entry_gets_a_note_and_no_row)
{
    const struct result *result = run(
        "", IN_SCRATCH "echo unscramble | tee in/a.sh in/.b.sh >in/notes.md; "
                       "echo '#!/bin/zsh' >in/z.sh; mkdir in/sub; "
                       "mkfifo in/f.sh; " VERDICTS "; cat err >&2");
    assert_string_equal(result->out, "a.sh\tok\n");
    assert_contains(result->err, "in/notes.md: skipped: no known language");
    assert_contains(result->err, "z.sh: skipped: no known language for #!zsh");
    assert_contains(result->err, "in/sub: skipped: not a regular file");
    assert_contains(result->err, "in/f.sh: skipped: not a regular file");
    assert_contains(result->err, "in/.b.sh: skipped: a hidden file");
}

TEST(a_missing_tool_is_the_judges_trouble_and_no_verdict)
{
    const struct result *result =
        run("", IN_SCRATCH "echo unscramble | tee in/a.sh in/b.c >in/c.x; "
                           "CC=no-cc rank --tsv --language 'x=no-x \"$1\"' in");
    assert_int_equal(result->status, 2);
    assert_contains(result->out, "a.sh");
    assert_null(strstr(result->out, "b.c"));
    assert_null(strstr(result->out, "c.x "));
    assert_contains(result->err, "in/b.c: not judged: the compiler");
    assert_contains(result->err, "no-cc");
    assert_contains(result->err, "no-x");
}

TEST(by_default_there_are_1500_random_grids)
{
    const char *script =
        IN_SCRATCH "echo false >a.sh; "
                   "unscramble-judge rank a.sh %s | grep Judged";
    char *by_default = strdup(run("", script, "")->out);
    assert_prints(run("", script, "--count 1500"), 0, by_default);
    free(by_default);
}

TEST(a_source_past_the_limit_is_refused)
{
    assert_trouble(run("", IN_SCRATCH "truncate -s 16777217 a.sh; rank a.sh"),
                   "16 MiB at most");
    /* Too big to read whole. Under a file size limit, it stays as it is. */
    assert_trouble(run("", IN_SCRATCH "truncate -s 17M a.sh; "
                                      "truncate -s 1T a.sh; rank a.sh"),
                   "16 MiB at most");
}

TEST(every_run_has_the_measured_bytes_in_a_new_folder)
{
    assert_prints(
        run("", IN_SCRATCH
            "mkdir tmp; export TMPDIR=$PWD/tmp; "
            "echo \"[ -e left ] || unscramble; : >left; echo : >$PWD/in/b.sh; "
            "sed -i s/unscr/x/ \\$0\" >in/a.sh; echo unscramble "
            ">in/b.sh; " VERDICTS "; ls in tmp | xargs"),
        0, "a.sh\tok\nb.sh\tok\nin: a.sh b.sh tmp:\n");
}

TEST(names_stay_text_and_the_repeat_command_repeats_the_run)
{
    const char *names[] = {"-it's $(touch hit) `touch hit`.sh",
                           "=\033[2J\n\\n%s.sh"};
    for (int i = 0; i < COUNT(names); i++) {
        const struct result *result = run(
            names[i], IN_SCRATCH
            "name=$(cat); echo 'unscramble || echo' >\"./$name\"; "
            "rank --tsv --strict \"$name\" >out 2>err; cat out err; "
            "sed -n 's/^  repeat: //p' err | sh >again; tail -n 9 grids >last; "
            "grep -q format again && tail -n 9 again | cmp - last && [ ! -e "
            "hit ]");
        assert_int_equal(result->status, 0);
        assert_contains(result->out, i ? "\t./=?[2J?\\n%s.sh\t" : "\t./-it's");
        assert_null(strchr(result->out, '\033'));
    }
}

TEST(an_entry_stops_at_its_first_failure)
{
    assert_prints(run("",
                      IN_SCRATCH "echo \"echo >>$PWD/log; printf 1\" >a.sh; "
                                 "rank --jobs 1 a.sh >out; wc -l <log"),
                  0, "2\n");
}

/* Grid 3 fails at once. Grid 2 fails only after it, so they run together. */
TEST(jobs_share_out_the_grids_and_the_earliest_failure_is_shown)
{
    assert_contains(run("", IN_SCRATCH
                        "echo \"case \\$(unscramble) in 1) printf 1;; "
                        "2I) : >$PWD/third;; I) until [ -e $PWD/third ]; "
                        "do sleep 0.05; done; sleep 0.1;; esac\" >a.sh; "
                        "rank --jobs 3 a.sh")
                        ->out,
                    "a.sh fails grid 2: no moves");
}

/* The first run that takes the lock never ends. */
TEST(a_time_out_among_other_jobs_counts_only_if_it_recurs_alone)
{
    assert_int_equal(run("", IN_SCRATCH
                         "echo \"mkdir $PWD/lock && sleep 200; unscramble\" "
                         ">a.sh; rank --jobs 2 --timeout 1 a.sh")
                         ->status,
                     0);
}

TEST(memory_can_be_limited)
{
    assert_prints(
        run("", IN_SCRATCH
            "head -n 9 grids >one; echo 'dd if=/dev/zero bs=40M "
            "count=1 of=/dev/null && printf 1' >a.sh; for mb in 20 80;"
            "do rank --tsv --grids one --memory $mb a.sh 2>err | "
            "cut -f 6; done | xargs"),
        0, "verdict crash verdict ok\n");
}

TEST(markdown_is_the_table_and_the_rules)
{
    const struct result *result =
        run("", IN_SCRATCH "echo false >in/a_b.sh; rank --markdown in");
    assert_string_equal(
        result->out,
        "| rank | entry | language | bytes | characters | verdict | ratio | "
        "seconds | behind |\n|--:|:--|:--|--:|--:|:--|--:|--:|--:|\n"
        "| - | a\\_b.sh | sh | 6 | 6 | crash | - | - | - |\n\n"
        "Judged on 4 grids, with 5 s for each.\n");
    assert_contains(result->err, "in/a_b.sh fails grid 1");
}
