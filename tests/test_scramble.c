/* scramble: grids of the kind asked for, the same for a seed for ever. */
#include "support/board.h"
#include "support/shell.h"

#define SCRAMBLE "unscramble scramble "

/*
 * Users rely on these. If this test fails, the change is wrong, not the test.
 */
TEST(a_seed_gives_the_same_grids_in_every_release)
{
    const char *cases[][2] = {
        {"--seed 0", "1652251494 9099\n"},
        {"--seed 18446744073709551615", "3990161737 9099\n"},
        {"--seed 7 --moves 12", "673013283 9099\n"},
        {"--seed 7 --unsolvable orbit", "99825311 9099\n"},
        {"--seed 7 --unsolvable middle", "3395448652 9099\n"},
        {"--seed 7 --unsolvable parity", "2698294960 9099\n"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        assert_prints(run("", SCRAMBLE "--count 100 %s | cksum", cases[i][0]),
                      0, cases[i][1]);
    assert_prints(run("", SCRAMBLE "--suite --seed 7 | cksum"), 0,
                  "3413924492 31400\n");
}

TEST(runs_without_a_seed_differ)
{
    struct board first = board_of(run("", SCRAMBLE)->out);
    assert_string_not_equal(board_of(run("", SCRAMBLE)->out).digits,
                            first.digits);
}

TEST(grids_have_a_blank_line_between_them)
{
    assert_prints(run("", SCRAMBLE "--count 2 | awk '{ printf length }'"), 0,
                  "9999999990999999999");
    assert_prints(run("", SCRAMBLE "--count 0"), 0, "");
}

TEST(uniform_grids_are_solvable_with_either_parity_of_length)
{
    assert_prints(run("", SCRIPT "uniform-lengths.sh"), 0, "0 5 44\n");
}

/* 12,000 grids give each arrangement 500 times, with a deviation of 22. */
TEST(each_orbit_takes_all_its_arrangements_equally_often)
{
    enum { GRIDS = 12000, TEXT = 91 };
    static int seen[4][4][1 << 16];
    const char *text = run("", SCRAMBLE "--seed 9 --count %d", GRIDS)->out;
    for (int n = 0; n < GRIDS; n++, text += TEXT) {
        struct board board = board_of(text);
        for (int orbit = 0; orbit < 16; orbit++) {
            int i = orbit / 4;
            int j = orbit % 4;
            const char *top = board.digits + 9 * i;
            const char *bottom = board.digits + 9 * (8 - i);
            seen[i][j][(top[j] & 15) << 12 | (top[8 - j] & 15) << 8 |
                       (bottom[j] & 15) << 4 | (bottom[8 - j] & 15)]++;
        }
    }
    for (int orbit = 0; orbit < 16; orbit++) {
        const int *counts = seen[orbit / 4][orbit % 4];
        int fair = orbit / 4 == orbit % 4 ? GRIDS / 12 : GRIDS / 24;
        for (int key = 0; key < 1 << 16; key++)
            if (counts[key])
                assert_in_range(counts[key], fair * 4 / 5, fair * 6 / 5);
    }
}

TEST(moves_sets_the_depth)
{
    assert_string_equal(board_of(run("", SCRAMBLE "--moves 0")->out).digits,
                        board_target().digits);
    assert_prints(run("", SCRAMBLE
                      "--seed 1 --count 200 --moves 3 | unscramble --batch | "
                      "awk '{ print length }' | sort -u"),
                  0, "1\n3\n");
}

TEST(unsolvable_grids_fail_the_named_test)
{
    const char *kinds[] = {"orbit", "middle", "parity"};
    for (int seed = 0; seed < 60; seed++) {
        const char *kind = kinds[seed % 3];
        const struct result *result =
            run("", SCRAMBLE "--seed %d --unsolvable %s | unscramble explain",
                seed, kind);
        assert_int_equal(result->status, 1);
        assert_contains(result->out, kind);
    }
}

static bool is_on_diagonal(int cell)
{
    return cell != 40 && (cell / 9 == cell % 9 || cell / 9 == 8 - cell % 9);
}

static bool is_in_middle(int cell)
{
    return cell / 9 == 4 || cell % 9 == 4;
}

/* Resetting only the cells that no other test sees must make it solvable. */
static void assert_mended_by(const char *kind, bool (*reset)(int cell))
{
    enum { GRIDS = 100, TEXT = 91 };
    struct board boards[GRIDS];
    int lengths[GRIDS];
    const char *text =
        run("", SCRAMBLE "--seed 2 --count %d --unsolvable %s", GRIDS, kind)
            ->out;
    for (int n = 0; n < GRIDS; n++, text += TEXT) {
        boards[n] = board_of(text);
        for (int cell = 0; cell < 81; cell++)
            if (reset(cell))
                boards[n].digits[cell] = board_target().digits[cell];
    }
    boards_solve("unscramble --batch --quick", boards, GRIDS, lengths);
    for (int n = 0; n < GRIDS; n++)
        assert_true(lengths[n] >= 0);
}

TEST(unsolvable_grids_pass_the_later_tests)
{
    assert_mended_by("orbit", is_on_diagonal);
    assert_mended_by("middle", is_in_middle);
}

TEST(bad_options_are_trouble)
{
    const char *cases[][2] = {
        {"--seed -1", "--seed takes a whole number"},
        {"--seed 18446744073709551616", "--seed takes a whole number"},
        {"--count 1x", "not '1x'"},
        {"--count ''", "not ''"},
        {"--count", "'--count' needs a value"},
        {"--moves 100000001", "from 0 to 100000000"},
        {"--unsolvable all", "orbit, middle or parity"},
        {"--moves 1 --unsolvable orbit", "cannot be combined"},
        {"file", "extra argument"},
        {"--count 999999999999 >/dev/full", "cannot write"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        assert_trouble(run("", SCRAMBLE "%s", cases[i][0]), cases[i][1]);
}
