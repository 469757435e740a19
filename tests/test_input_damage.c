/* Each grid of a batch gets its own line, or the run stops and says where. */
#include "support/batch.h"
#include "support/board.h"
#include "support/shell.h"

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
    bool clean = result->status == 0 && grids == BATCH_GRIDS && right == grids;
    bool refused = result->status == 2 && strstr(result->err, "stdin:") &&
                   batch->damaged >= 0 && right >= batch->damaged &&
                   grids <= batch->damaged + 1;
    if (!clean && !refused)
        fail_msg("%d grids, %d right, %s from\n%s", grids, right, result->err,
                 batch->text);
}

TEST(random_batches_are_read_whole_or_refused_at_the_damage)
{
    static struct batch batch;
    for (int seed = 0; seed < 1000; seed++) {
        const uint8_t choices[] = {(uint8_t)seed, (uint8_t)(seed >> 8)};
        batch_make(&batch, choices, sizeof choices);
        assert_promise_kept(&batch);
    }
}

/* Pass five grids through a filter, and return the status and the answers. */
static const struct result *solve_through(const char *filter)
{
    return run("",
               "unscramble scramble --seed 1 --count 5 | %s | "
               "{ unscramble --batch; echo $?; } | "
               "sed 's/...*/answer/' | xargs",
               filter);
}

TEST(a_gap_inside_gives_a_lost_row_away_before_any_false_line)
{
    const struct result *result = solve_through("sed 13d");
    assert_string_equal(result->out, "answer 2\n");
    assert_contains(result->err, "stdin:11: the grid that starts here");
    assert_string_equal(solve_through("sed 13d | sed G")->out, "answer 2\n");
}

TEST(with_no_gaps_a_lost_row_costs_one_line)
{
    const struct result *result = solve_through("grep . | sed 12d");
    assert_string_equal(result->out, "answer - 2\n");
    assert_contains(result->err, "stdin:18: a grid starts here");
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

TEST(a_first_row_taken_for_a_caption_costs_no_false_line)
{
    const struct result *result = solve_through("grep . | sed '10s/^/ok /'");
    assert_string_equal(result->out, "answer 2\n");
    assert_contains(result->err, "stdin:10: the grid that starts here");
}

TEST(a_row_left_over_is_never_taken_for_a_header)
{
    assert_string_equal(solve_through("grep . | sed 's/^/- /; 11p'")->out,
                        "answer - - 2\n");
}

TEST(an_unsolvable_grid_is_answered_while_the_pipe_is_open)
{
    const char *filters[] = {"tr 1-9 1 | sed '3G; 6G'", "sed s/.*/123456789/",
                             "{ echo 2026-12-25; tr 1-9 1; }"};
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

TEST(nine_captions_of_nine_digits_are_a_grid_or_an_error)
{
    const struct result *result =
        solve_through(LISTED("\\(...\\)\\(...\\)\\(...\\)/\"\\1-\\2-\\3\""));
    assert_string_equal(result->out, "answer 2\n");
    assert_contains(result->err, "stdin:10: these lines look like a grid");
    assert_prints(solve_through(LISTED(".*/{\"row\": \"&\"}")), 0,
                  "answer answer answer answer answer 0\n");
}

TEST(a_grid_of_captions_does_not_excuse_a_lost_one_above_it)
{
    const struct result *result = solve_through(
        LISTED("\\(...\\)\\(...\\)/\\1-\\2-") " | sed '19,27s/^/Row: /'");
    assert_string_equal(result->out, "answer 2\n");
    assert_contains(result->err, "stdin:10: these lines look like a grid");
}
