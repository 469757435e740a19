/*
 * scramble --suite: each grid is what its caption says, and catches its prey.
 */
#include "support/board.h"
#include "support/shell.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SUITE "unscramble scramble --suite "

enum { GRIDS = 210, SEEDS = 20 };

static struct board boards[GRIDS];
static char captions[GRIDS][100];
static int lengths[GRIDS];

static void load(int seed)
{
    const char *text = run("", SUITE "--seed %d", seed)->out;
    for (int i = 0; i < GRIDS; i++) {
        text += strspn(text, "\n");
        int length = (int)strcspn(text, "\n");
        snprintf(captions[i], sizeof captions[i], "%.*s", length, text);
        boards[i] = board_of(text + length);
        text += length + 91;
    }
    assert_string_equal(text, "");
}

/* The cells that a tile can visit have one zone: an orbit or a middle line. */
static int zone_of(int cell)
{
    int i = 4 - abs(cell / 9 - 4);
    int j = 4 - abs(cell % 9 - 4);
    return i < 4 && j < 4 ? 4 * i + j : 16 + (j == 4) + (i == j);
}

/* How often each zone holds each digit, less how often it should. */
struct census {
    int surplus[19][10];
};

static struct census census_of(struct board board)
{
    struct census census = {{{0}}};
    for (int cell = 0; cell < 81; cell++) {
        census.surplus[zone_of(cell)][board.digits[cell] - '0']++;
        census.surplus[zone_of(cell)][board_target().digits[cell] - '0']--;
    }
    return census;
}

TEST(captions_tell_which_grids_are_solvable_and_damaged_ones_are_scrambled)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        load(seed);
        boards_solve("unscramble --batch --quick", boards, GRIDS, lengths);
        for (int i = 0; i < GRIDS; i++) {
            int off = 0;
            for (int cell = 0; cell < 81; cell++)
                off += boards[i].digits[cell] != board_target().digits[cell];
            assert_contains(captions[i],
                            lengths[i] < 0 ? ", unsolvable: " : ", solvable: ");
            assert_true(lengths[i] >= 0 || off > 20);
        }
    }
}

static void assert_shortcut_sees_nothing(const char *caption,
                                         struct census census)
{
    for (int zone = 0; zone < 19 && strstr(caption, "sum"); zone++) {
        int sum = 0;
        for (int digit = 0; digit < 10; digit++)
            sum += digit * census.surplus[zone][digit];
        assert_int_equal(sum, 0);
    }
    for (int digit = 0; digit < 10 && strstr(caption, "nine of"); digit++) {
        int count = 0;
        for (int zone = 0; zone < 19; zone++)
            count += census.surplus[zone][digit];
        assert_int_equal(count, 0);
    }
}

TEST(sums_and_counts_are_right_where_a_caption_says_so)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        load(seed);
        for (int i = 0; i < GRIDS; i++)
            assert_shortcut_sees_nothing(captions[i], census_of(boards[i]));
    }
}

TEST(each_orbit_on_the_diagonal_loses_a_9_and_keeps_its_set)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        int found = 0;
        load(seed);
        for (int i = 0; i < GRIDS; i++)
            for (int zone = 0; zone < 16 && strstr(captions[i], "foreign");
                 zone += 5)
                found += census_of(boards[i]).surplus[zone][9] == -1;
        assert_int_equal(found, 4);
    }
}

TEST(every_orbit_takes_all_its_arrangements)
{
    load(1);
    for (int orbit = 0; orbit < 16; orbit++) {
        bool seen[1 << 16] = {false};
        int arrangements = 0;
        for (int i = 0; i < GRIDS; i++) {
            int key = 0;
            if (!strstr(captions[i], "arrangement"))
                continue;
            for (int cell = 0; cell < 81; cell++)
                if (zone_of(cell) == orbit)
                    key = 16 * key + boards[i].digits[cell] - '0';
            arrangements += !seen[key];
            seen[key] = true;
        }
        assert_int_equal(arrangements, orbit % 5 ? 24 : 12);
    }
}

/*
 * One bit for each orbit off the diagonal whose tiles need an odd count of
 * swaps.
 */
static int odd_orbits(struct board board)
{
    int odd = 0;
    for (int a = 0; a < 81; a++) {
        for (int b = a + 1; b < 81; b++) {
            if (zone_of(a) != zone_of(b) || zone_of(a) > 15)
                continue;
            odd ^= ((board.digits[a] > board.digits[b]) ^
                    (board_target().digits[a] > board_target().digits[b]))
                   << zone_of(a);
        }
    }
    return odd;
}

TEST(the_31_parity_patterns_all_differ)
{
    const int rectangles[] = {0x00CC, 0x0A0A, 0x6006, 0x0990, 0x5050, 0x3300};
    uint64_t seen = 0;
    load(2);
    for (int i = 0; i < GRIDS; i++) {
        int pattern = 0;
        if (!strstr(captions[i], "parity"))
            continue;
        for (int r = 0; r < COUNT(rectangles); r++)
            pattern = 2 * pattern +
                      __builtin_parity(odd_orbits(boards[i]) & rectangles[r]);
        seen |= UINT64_C(1) << pattern;
    }
    assert_int_equal(__builtin_popcountll(seen & ~UINT64_C(1)), 31);
}

/* The captions of the grids that an entry with this mistake gets wrong. */
static const struct result *caught_by(const char *mistake)
{
    return run("",
               "cd \"$T\"; " SUITE
               "--seed 3 >suite; grep Grid suite >captions; "
               "grep -v Grid suite | xargs -n 9 | while read -r rows; do "
               "printf '%%s\\n' $rows >grid; careless %s <grid; echo; done | "
               "unscramble check --batch suite | paste - captions | "
               "sed -n 's/^wrong.*solvable: //p'",
               mistake);
}

TEST(a_right_entry_passes)
{
    assert_prints(caught_by("none"), 0, "");
}

TEST(each_careless_entry_fails_for_its_own_reason)
{
    assert_prints(caught_by("modulo"), 0,
                  "a 0 for the 9 of I1\na 0 for the 9 of E5\n"
                  "a 0 for the 9 of A9\na 0 for every 9\n");
    assert_prints(caught_by("centre"), 0,
                  "a wrong digit for the tile of E5\na 0 for the 9 of E5\n");
    assert_contains(caught_by("ends")->out, "E4 and E6 alone are swapped\n");
    assert_contains(caught_by("last-orbit")->out, "the tile of F6\n");
    assert_contains(caught_by("no-e")->out, "needs E but not 5, and no other");
}

TEST(the_suite_takes_only_a_seed)
{
    assert_trouble(run("", SUITE "--count 2"), "--suite and --count cannot");
    assert_trouble(run("", SUITE "--moves 2"), "--suite and --moves cannot");
    assert_trouble(run("", SUITE "--unsolvable orbit"), "cannot be combined");
}
