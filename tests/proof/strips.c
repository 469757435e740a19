/* Strips, their flips, and what each costs to solve around a skeleton. */
#include "strips.h"

#include <assert.h>
#include <string.h>

const uint8_t ARRANGEMENT[ARRANGEMENTS][4] = {
    {0, 1, 2, 3}, {0, 1, 3, 2}, {0, 2, 1, 3}, {0, 2, 3, 1}, {0, 3, 1, 2},
    {0, 3, 2, 1}, {1, 0, 2, 3}, {1, 0, 3, 2}, {1, 2, 0, 3}, {1, 2, 3, 0},
    {1, 3, 0, 2}, {1, 3, 2, 0}, {2, 0, 1, 3}, {2, 0, 3, 1}, {2, 1, 0, 3},
    {2, 1, 3, 0}, {2, 3, 0, 1}, {2, 3, 1, 0}, {3, 0, 1, 2}, {3, 0, 2, 1},
    {3, 1, 0, 2}, {3, 1, 2, 0}, {3, 2, 0, 1}, {3, 2, 1, 0}};

/* A strip's *code* has a digit in base 24 for each orbit's arrangement. */
static struct strip strip_with_code(int code)
{
    struct strip strip;
    for (int i = 0; i < MAX_ROW_PAIRS; i++, code /= ARRANGEMENTS)
        memcpy(strip.home[i], ARRANGEMENT[code % ARRANGEMENTS], 4);
    return strip;
}

static int strip_code(struct strip strip)
{
    int code = 0;
    for (int i = MAX_ROW_PAIRS - 1; i >= 0; i--) {
        const uint8_t *home = strip.home[i];
        code = code * ARRANGEMENTS + 6 * home[0] +
               2 * (home[1] - (home[1] > home[0])) + (home[2] > home[3]);
    }
    return code;
}

struct strip strip_solved(void)
{
    return strip_with_code(0);
}

static void orbit_swap(uint8_t home[4], int one, int other)
{
    uint8_t kept = home[one];
    home[one] = home[other];
    home[other] = kept;
}

struct strip strip_flip(const struct catalog *catalog, struct strip strip,
                        int flip)
{
    for (int i = 0; i < catalog->row_pairs; i++) {
        if (flip == 2 * i)
            orbit_swap(strip.home[i], 0, 1);
        if (flip == 2 * i + 1)
            orbit_swap(strip.home[i], 2, 3);
        if (flip == FLIP_LEFT || flip == FLIP_BOTH)
            orbit_swap(strip.home[i], 0, 2);
        if (flip == FLIP_RIGHT || flip == FLIP_BOTH)
            orbit_swap(strip.home[i], 1, 3);
    }
    return strip;
}

bool orbit_is_odd(const uint8_t home[4])
{
    bool odd = false;
    for (int corner = 1; corner < 4; corner++)
        for (int before = 0; before < corner; before++)
            odd ^= home[before] > home[corner];
    return odd;
}

/* Exchange left and right, in both the corners and their homes. */
static void orbit_reflect(uint8_t home[4])
{
    uint8_t was[4];
    memcpy(was, home, sizeof was);
    for (int corner = 0; corner < 4; corner++)
        home[corner ^ 1] = was[corner] ^ 1;
}

/* The set of orbits that differ from the first in being odd or even. */
int strip_pattern(const struct catalog *catalog, struct strip strip)
{
    int pattern = 0;
    for (int i = 1; i < catalog->row_pairs; i++)
        if (orbit_is_odd(strip.home[i]) != orbit_is_odd(strip.home[0]))
            pattern |= 1 << i;
    return pattern;
}

int strip_number(const struct catalog *catalog, struct strip strip)
{
    return catalog->number[strip_code(strip)];
}

/* It must start as zeros. The solved strip is number 0 of pattern 0. */
void catalog_fill(struct catalog *catalog, int row_pairs)
{
    int codes = 1;
    for (int i = 0; i < row_pairs; i++)
        codes *= ARRANGEMENTS;
    catalog->row_pairs = row_pairs;
    for (int code = 0; code < codes; code++) {
        struct strip strip = strip_with_code(code);
        struct strip image = strip;
        for (int i = 0; i < row_pairs; i++)
            orbit_reflect(image.home[i]);
        if (strip_code(image) < code)
            continue;
        int pattern = strip_pattern(catalog, strip);
        uint16_t number = (uint16_t)catalog->count[pattern]++;
        catalog->strip[pattern][number] = strip;
        catalog->number[code] = catalog->number[strip_code(image)] = number;
    }
    for (int pattern = 0; pattern < PATTERNS; pattern++)
        for (int flip = 0; flip < FLIPS; flip++)
            for (int n = 0; n < catalog->count[pattern]; n++)
                catalog->after[pattern][flip][n] = catalog->number[strip_code(
                    strip_flip(catalog, catalog->strip[pattern][n], flip))];
}

static int lesser(int one, int other)
{
    return one < other ? one : other;
}

/*
 * For each strip, find the fewest flips of its two columns that solve it when
 * placed among the skeleton's moves. Return the pattern of those strips. We
 * work back from the end, where only the solved strip is free.
 */
int catalog_costs(const struct catalog *catalog,
                  const struct skeleton *skeleton, uint8_t cost[MAX_STRIPS])
{
    uint8_t later[MAX_STRIPS];
    struct strip gratis = strip_solved();
    memset(later, NEVER, sizeof later);
    later[0] = 0;
    assert(0 <= skeleton->length && skeleton->length <= MAX_SKELETON);
    for (int time = skeleton->length;; time--) {
        int pattern = strip_pattern(catalog, gratis);
        const uint16_t(*after)[MAX_STRIPS] = catalog->after[pattern];
        for (int n = 0; n < catalog->count[pattern]; n++)
            cost[n] = (uint8_t)lesser(
                lesser(later[n], 2 + later[after[FLIP_BOTH][n]]),
                1 + lesser(later[after[FLIP_LEFT][n]],
                           later[after[FLIP_RIGHT][n]]));
        if (time == 0)
            return pattern;

        int move = skeleton->move[time - 1];
        assert(move < 2 * catalog->row_pairs);
        gratis = strip_flip(catalog, gratis, move);
        pattern = strip_pattern(catalog, gratis);
        for (int n = 0; n < catalog->count[pattern]; n++)
            later[n] = cost[catalog->after[pattern][move][n]];
    }
}
