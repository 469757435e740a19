/* Each grid of a batch gets its own line, or the run stops and says where. */
#include "support/batch.h"
#include "support/board.h"
#include "support/shell.h"

#include <stdio.h>
#include <string.h>

/* This prints the grids that were read, so any misreading shows. */
#define READ "unscramble apply --batch ''"

enum { GRID_TEXT = 91 };

static void assert_promise_kept(const struct batch *batch)
{
    const struct result *result = run(batch->text, READ);
    int grids = ((int)strlen(result->out) + 1) / GRID_TEXT;
    int right = 0;
    while (right < grids && right < BATCH_GRIDS &&
           strcmp(board_of(result->out + right * GRID_TEXT).digits,
                  batch->grid[right]) == 0)
        right++;
    bool clean = result->status == 0 && grids == BATCH_GRIDS;
    bool refused = result->status == 2 && strstr(result->err, "stdin:") &&
                   batch->damaged >= 0 && grids >= batch->damaged - 1;
    if (right < grids || (!clean && !refused))
        fail_msg("%d grids, %d right, %s from\n%s", grids, right, result->err,
                 batch->text);
}

TEST(random_batches_are_read_whole_or_refused_after_a_true_prefix)
{
    static struct batch batch;
    for (int seed = 0; seed < 3000; seed++) {
        const uint8_t choices[] = {(uint8_t)seed, (uint8_t)(seed >> 8)};
        batch_make(&batch, choices, sizeof choices);
        assert_promise_kept(&batch);
    }
}

/* Pass five grids through a filter, and return the status and the answers. */
static const struct result *solve_through(const char *filter)
{
    return run("",
               "unscramble scramble --seed 1 --count 5 | %s >\"$T/in\"; "
               "{ unscramble --batch <\"$T/in\"; echo $?; } | "
               "sed 's/...*/answer/' | xargs",
               filter);
}

TEST(a_lost_or_doubled_row_costs_no_false_line)
{
    const char *filters[][2] = {{"sed 13d", "stdin:11: "},
                                {"sed 13p", "stdin:11: "},
                                {"sed 13d | sed G", "stdin:21: "},
                                {"grep . | sed 12d", "stdin:10: "},
                                {"grep . | sed 18d", "stdin:10: "},
                                {"grep . | sed 's/^/- /; 11p'", "stdin:10: "},
                                {"sed '13d; 21,$y/123/231/'", "stdin:11: "},
                                {"sed '17p; 20,$d'", "stdin:11: "}};
    for (int i = 0; i < COUNT(filters); i++) {
        const struct result *result = solve_through(filters[i][0]);
        assert_string_equal(result->out, "answer 2\n");
        assert_contains(result->err, filters[i][1]);
        assert_contains(result->err, "a row is lost or doubled between");
    }
}

/* One more row is written only when the reader has had time to wait for it. */
#define TRICKLE "while read -r row; do echo \"$row\"; sleep 0.005; done"

TEST(several_rows_lost_or_doubled_stop_a_file_at_once_and_a_pipe_a_grid_later)
{
    const char *edits[] = {"12,13d",
                           "10,17d",
                           "14,18d",
                           "14p",
                           "12,16H; 16{p; x; s/.//}",
                           "10,17H; 17{p; x; s/.//}"};
    for (int i = 0; i < COUNT(edits); i++) {
        char filter[100];
        snprintf(filter, sizeof filter, "grep . | sed '%s'", edits[i]);
        const struct result *result = solve_through(filter);
        assert_string_equal(result->out, "answer 2\n");
        assert_contains(result->err, "stdin:10: a row is lost or doubled");
        result = run("", "trap '' PIPE; " TRICKLE
                         " <\"$T/in\" 2>&- | unscramble --batch");
        assert_int_equal(result->status, 2);
        assert_null(strstr(result->out, "-\n-"));
    }
}

TEST(the_judges_grids_are_read_with_nothing_between_them)
{
    assert_prints(
        run("",
            ". tests/support/scratch.sh; echo 'tee -a $HERE/fed | unscramble "
            "--quick' >a.dash; "
            "\"$judge\" rank --jobs 1 --seed 5 --count 0 a.dash >table; "
            "unscramble apply --batch '' fed | grep . | cmp - fed; wc -l <fed"),
        0, "13275\n");
}

TEST(a_header_does_not_stand_in_for_a_lost_row)
{
    const char *filters[] = {"sed '1~10i \\\\n123456789' | sed 17d",
                             "sed '1~10i 123456789' | grep . | sed 14d"};
    for (int i = 0; i < COUNT(filters); i++)
        assert_string_equal(solve_through(filters[i])->out, "answer 2\n");
}

/* The first row of the second grid happens to complete the first. */
TEST(nine_rows_that_can_be_solved_are_not_above_doubt)
{
    const struct result *result =
        solve_through("{ cat >/dev/null; t=$(unscramble scramble --moves 0); "
                      "echo \"$t\" | sed 9d; echo \"$t\" | unscramble apply "
                      "ABCDEFGHI; }");
    assert_string_equal(result->out, "2\n");
}

/*
 * In each, the wrong nine rows can be solved, or lie between gaps, by chance.
 */
TEST(rare_coincidences_cost_no_false_grid)
{
    static struct batch batch;
    static const uint64_t seeds[] = {168823, 447873, 637331, 2854489, 5855318};
    for (int i = 0; i < COUNT(seeds); i++) {
        uint8_t choices[sizeof *seeds];
        for (int k = 0; k < COUNT(choices); k++)
            choices[k] = (uint8_t)(seeds[i] >> 8 * k);
        batch_make(&batch, choices, sizeof choices);
        assert_promise_kept(&batch);
    }
}

TEST(the_grid_before_a_damaged_one_is_answered_though_unsolvable)
{
    assert_string_equal(solve_through("grep . | sed '1s/./0/; 12s/./l/'")->out,
                        "- 2\n");
}

TEST(each_grid_may_have_a_header)
{
    assert_prints(
        solve_through("{ echo; cat; } | sed 's/^$/1,2,3,4,5,6,7,8,9/'"), 0,
        "answer answer answer answer answer 0\n");
}

TEST(unsolvable_grids_are_not_taken_for_damage)
{
    const char *unsolvable = "- - - - - 1\n";
    assert_prints(solve_through("tr 1 2 | grep ."), 0, unsolvable);
    assert_prints(solve_through("tr 1 2 | grep . | sed G"), 0, unsolvable);
    assert_prints(solve_through("tr 1 2 | grep . | sed 'n;n;G'"), 0,
                  unsolvable);
    assert_prints(solve_through("tr 1 2 | sed '3~10G; 6~10G' | sed '12~12d'"),
                  0, unsolvable);
    assert_prints(solve_through("grep . | sed s/.*/123456789/"), 0, unsolvable);
    assert_prints(solve_through("grep . | sed '1s/./0/; 2s/./0/; 3G'"), 0,
                  "- answer answer answer answer 1\n");
    assert_prints(run("", "t() { unscramble scramble --moves 0; }; "
                          "for i in 1 2; do t | sed 1d; t | sed 1q; echo; done"
                          " | unscramble --batch"),
                  1, "-\n-\n");
}

TEST(the_reference_table_is_a_batch)
{
    assert_prints(
        run("", "unscramble --batch --quick tests/data/random.tsv | wc -l"), 0,
        "1000\n");
}

TEST(a_first_row_taken_for_a_title_costs_no_false_line)
{
    const struct result *result = solve_through("grep . | sed '10s/^/ok /'");
    assert_string_equal(result->out, "answer 2\n");
    assert_contains(result->err, "stdin:10: this line is not a row");
}

TEST(an_unsolvable_grid_is_answered_while_the_pipe_is_open)
{
    const char *filters[] = {"tr 1-9 1 | sed '3G; 6G'", "sed s/.*/123456789/",
                             "{ echo 2026-12-25; tr 1-9 1; }",
                             "tr 1-9 1 | sed 's/$/\\r/'",
                             "{ tr 1-9 1; echo; }"};
    for (int i = 0; i < COUNT(filters); i++)
        assert_prints(run("",
                          "rm -f \"$T/out\"; { unscramble scramble | %s; "
                          "until [ -s \"$T/out\" ]; do sleep 0.01; done; } | "
                          "unscramble --batch >\"$T/out\"; cat \"$T/out\"",
                          filters[i]),
                      0, "-\n");
}

/*
 * As in a list, the last row has no comma, so the nine are not of one length.
 */
#define LISTED(format) "grep . | sed '10,18s/" format "/; 10,17s/$/,/'"

TEST(rows_in_a_form_that_is_not_read_are_no_titles)
{
    const char *filters[] = {LISTED("\\(...\\)\\(...\\)/\\1-\\2-"),
                             LISTED(".*/{\"row\": \"&\"}"),
                             "grep . | sed '10,18y/123456789/abcdefghi/'",
                             "grep . | sed '10,18s/./৯/g; 10,17s/$/,/'"};
    for (int i = 0; i < COUNT(filters); i++) {
        const struct result *result = solve_through(filters[i]);
        assert_string_equal(result->out, "answer 2\n");
        assert_contains(result->err, "stdin:10: this looks like a grid");
    }
}

/* Without the blank line, the first row would be one too many. */
TEST(nine_rows_between_gaps_are_a_grid_whatever_they_hold)
{
    assert_prints(run("", "f=examples/grids/test-1.txt; "
                          "{ echo 111111111; head -n 8 $f; echo; "
                          "tail -n 1 $f; head -n 8 $f; } >\"$T/blocks\"; "
                          "unscramble --batch \"$T/blocks\""),
                  1, "-\n-\n");
}
