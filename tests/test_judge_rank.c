/* unscramble-judge rank: its verdicts, its ranks and its jobs. */
#include "support/judging.h"

#include <stdio.h>
#include <string.h>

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
                              {"unscramble; printf J", "", "wrong"},
                              {"unscramble; kill -SEGV $$", "", "ok"},
                              {"unscramble || no-such-command", "", "ok"}};
    for (int i = 0; i < COUNT(cases); i++) {
        char verdict[20];
        const struct result *result =
            run(cases[i][0], IN_SCRATCH "cat >a.sh; rank --tsv %s a.sh",
                cases[i][1]);
        snprintf(verdict, sizeof verdict, "\t%s\t", cases[i][2]);
        assert_contains(result->out, verdict);
        assert_int_equal(result->status, strcmp(cases[i][2], "ok") != 0);
    }
}

TEST(names_stay_text_and_the_repeat_command_repeats_the_run)
{
    const char *names[] = {"-it's $(touch hit) `touch hit`.sh",
                           "=\033[2J\n\\n%s.sh"};
    for (int i = 0; i < COUNT(names); i++) {
        const struct result *result = run(names[i], SCRIPT "odd-name.sh");
        assert_int_equal(result->status, 0);
        assert_contains(result->out, i ? "\t./=?[2J?\\n%s.sh\t" : "\t./-it's");
        assert_null(strchr(result->out, '\033'));
    }
}

TEST(the_repeat_command_for_a_name_that_ends_in_a_newline_is_one_line)
{
    assert_prints(run("#!/bin/sh\necho 1",
                      IN_SCRATCH "cat >'in/a\n'; verdicts in; "
                                 "repeat | grep -c ' fails grid 1'"),
                  0, "a?\tsh\twrong\n1\n");
}

TEST(markdown_is_the_table_and_the_rules)
{
    const struct result *result =
        run("", IN_SCRATCH "echo false >in/a_b.sh; rank --markdown in | "
                           "sed 's/^Tools: sh.*/Tools/'");
    assert_string_equal(
        result->out, "| rank | entry | language | bytes | verdict | ratio | "
                     "seconds | behind |\n|--:|:--|:--|--:|:--|--:|--:|--:|\n"
                     "| - | a\\_b.sh | sh | 6 | crash | - | - | - |\n\n"
                     "Judged on 4 grids, with 5 s for each.\n\nTools\n");
    assert_contains(result->err, "in/a_b.sh fails grid 1");
}

TEST(markdown_shows_characters_if_any_row_has_fewer_than_bytes)
{
    const char *table =
        run("false #\xC3\xA9", IN_SCRATCH "cat >in/b.sh; echo false >in/a.sh; "
                                          "rank --markdown in")
            ->out;
    assert_contains(table, "| bytes | characters | verdict |");
    assert_contains(table, "| a.sh | sh | 6 | 6 | crash |");
    assert_contains(table, "| b.sh | sh | 9 | 8 | crash |");
}

TEST(a_source_that_does_not_build_shows_why)
{
    const struct result *result =
        run("", IN_SCRATCH "take wrong/broken.c; verdicts in; cat err >&2");
    assert_string_equal(result->out, "broken.c\tC\tbuild\n");
    assert_contains(result->err, "error: ");
}

TEST(by_default_there_are_1500_random_grids_among_2975)
{
    const char *script = IN_SCRATCH "echo false >a.sh; " JUDGE "rank a.sh %s";
    assert_contains(run("", script, "")->out, "Judged on 2975 grids");
    assert_contains(run("", script, "--count 0")->out, "Judged on 1475 grids");
}

#define ADD_TWO                                                                \
    "--add-grids \"$top/examples/grids/test-1.txt\" --add-grids "              \
    "\"$top/examples/grids/test-2.txt\" "

/* These need more moves than the first of the others, which would fail too. */
TEST(added_grids_come_first_before_the_default_or_the_given_grids)
{
    const char *out = run("", IN_SCRATCH "echo false >a.sh; " JUDGE
                                         "rank --seed 1 " ADD_TWO "a.sh")
                          ->out;
    assert_contains(out, "Judged on 2977 grids from seed 1, 2 of them added,");
    assert_contains(out, "a.sh fails added grid 1: ");
    assert_contains(out, "\n986553229\n");
    out = run("", IN_SCRATCH "echo 'unscramble || echo 1' >a.sh; rank " ADD_TWO
                             "a.sh")
              ->out;
    assert_contains(out, "Judged on 6 grids, 2 of them added,");
    assert_contains(out, "a.sh fails grid 4: ");
}

/* Read as one file, the second header would be a lost grid. */
TEST(each_file_of_grids_is_read_on_its_own)
{
    assert_prints(
        run("", IN_SCRATCH
            "take staged/logs.sh; grid=$(head -n 9 grids | tr -d '\\n'); "
            "printf 'name,grid\\na,%%s' $grid >a; printf 'id,puzzle\\n1,%%s' "
            "$grid >b; verdicts --add-grids a --add-grids b in"),
        0, "logs.sh\tsh\tok\n");
}

TEST(a_second_grids_option_adds_to_the_first)
{
    const struct result *result =
        run("", IN_SCRATCH "take staged/logs.sh; "
                           "head -n 9 grids | rank --grids grids --grids - in");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, "Judged on 5 grids,");
}

/* The suite's grids come sorted among the others, and the random ones last. */
TEST(the_seed_is_drawn_and_chooses_the_random_grids_and_the_suite)
{
    assert_prints(run("", SCRIPT "random-seed.sh"), 0, "2\n210\n");
}

TEST(every_form_of_output_names_the_seed)
{
    const char *commands[] = {"rank a.sh", "rank --markdown a.sh",
                              "rank --tsv a.sh 2>&1", "try --count 1 a.sh"};
    for (int i = 0; i < COUNT(commands); i++)
        assert_contains(
            run("", IN_SCRATCH "echo false >a.sh; " JUDGE "%s", commands[i])
                ->out,
            " grids from seed ");
}

/* The first grid, the second, and the second again alone. */
TEST(an_entry_stops_at_its_first_failure)
{
    assert_prints(run("",
                      IN_SCRATCH "take staged/logs-and-fails.sh; "
                                 "rank --jobs 1 --way sh in >out; wc -l <log"),
                  0, "3\n");
}

TEST(jobs_share_out_the_grids_and_the_earliest_failure_is_shown)
{
    assert_contains(run("", IN_SCRATCH "take staged/third-fails-first.sh; "
                                       "rank --jobs 3 --way sh in")
                        ->out,
                    "third-fails-first.sh fails grid 2: no moves");
}

TEST(options_may_follow_a_path_even_under_posixly_correct)
{
    assert_prints(run("", IN_SCRATCH
                      "take staged/logs.sh; export POSIXLY_CORRECT=1; "
                      "verdicts in --way sh"),
                  0, "logs.sh\tsh\tok\n");
}

TEST(by_default_the_suite_catches_a_careless_entry_and_says_how)
{
    assert_contains(
        run("", IN_SCRATCH "take careless.c; " JUDGE
                           "rank --count 0 --language 'c=\"$1\" centre' "
                           "--build 'c=cc -o \"$2\" \"$1\"' in")
            ->out,
        "(unsolvable: a wrong digit for the tile of E5): the grid is");
}
