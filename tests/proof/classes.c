/* List the classes, which name every grid up to symmetry. */
#include "classes.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENTS = 1 << 4 * MAX_ROW_PAIRS };

static struct symmetry symmetry_numbered(int s)
{
    return (struct symmetry){ARRANGEMENT[s % ARRANGEMENTS],
                             s / ARRANGEMENTS / 2, s / ARRANGEMENTS % 2};
}

static struct strip strip_image(struct strip strip, struct symmetry symmetry)
{
    struct strip image;
    for (int i = 0; i < MAX_ROW_PAIRS; i++) {
        uint8_t *home = image.home[symmetry.order[i]];
        int mirror = symmetry.turned >> i & 1 ? 2 : 0;
        for (int corner = 0; corner < 4; corner++) {
            uint8_t from = (uint8_t)(corner ^ mirror);
            uint8_t to = (uint8_t)(strip.home[i][corner] ^ mirror);
            home[symmetry.inverted ? to : from] = symmetry.inverted ? from : to;
        }
    }
    return image;
}

/* The image of a pattern, or -1 if the symmetry leaves the board. */
static int pattern_image(const struct catalog *catalog, int pattern,
                         struct symmetry symmetry)
{
    for (int i = catalog->row_pairs; i < MAX_ROW_PAIRS; i++)
        if (symmetry.order[i] != i)
            return -1;
    return strip_pattern(catalog,
                         strip_image(catalog->strip[pattern][0], symmetry));
}

/* How many patterns this one stands for, or 0 if a lower one stands for it. */
int pattern_copies(const struct catalog *catalog, int pattern)
{
    int copies = 0;
    bool seen[PATTERNS] = {false};
    for (int s = 0; s < MAX_SYMMETRIES && catalog->count[pattern]; s++) {
        int image = pattern_image(catalog, pattern, symmetry_numbered(s));
        if (image < 0 || seen[image])
            continue;
        if (image < pattern)
            return 0;
        seen[image] = true;
        copies++;
    }
    return copies;
}

/* Each orbit's `across` and `down`, as in unscramble.c. */
static int strip_alignment(struct strip strip)
{
    int alignment = 0;
    for (int i = 0; i < MAX_ROW_PAIRS; i++)
        alignment = alignment << 4 |
                    (strip.home[i][0] ^ strip.home[i][1]) << 2 |
                    (strip.home[i][0] ^ strip.home[i][2]);
    return alignment;
}

struct strip deck_strip(const struct deck *deck, int rank)
{
    return deck->catalog->strip[deck->pattern][deck->number[rank]];
}

/* Until the deck is sorted, a strip's rank is its number. */
static void deck_find_images(struct deck *deck)
{
    const struct catalog *catalog = deck->catalog;
    deck->symmetries = 0;
    for (int s = 0; s < MAX_SYMMETRIES; s++)
        if (pattern_image(catalog, deck->pattern, symmetry_numbered(s)) ==
            deck->pattern)
            deck->symmetry[deck->symmetries++] = symmetry_numbered(s);
    for (int s = 0; s < deck->symmetries; s++)
        for (int n = 0; n < deck->count; n++)
            deck->image[s][n] = (uint16_t)strip_number(
                catalog, strip_image(deck_strip(deck, n), deck->symmetry[s]));
}

/* Once it is sorted, turn the images from numbers into ranks. */
static void deck_rank_images(struct deck *deck)
{
    uint16_t was[MAX_STRIPS];
    for (int rank = 0; rank < deck->count; rank++)
        deck->rank[deck->number[rank]] = rank;
    for (int s = 0; s < deck->symmetries; s++) {
        memcpy(was, deck->image[s], sizeof was);
        for (int rank = 0; rank < deck->count; rank++)
            deck->image[s][rank] =
                (uint16_t)deck->rank[was[deck->number[rank]]];
    }
}

/* Ranks go by these fields in turn. A symmetry changes only the last. */
enum { PART_EASE, LEAST_ALIGNMENT, EASE, LEAST_IMAGE, NUMBER, KEY_FIELDS };

static int key_compare(const void *one, const void *other)
{
    for (int field = 0; field < KEY_FIELDS; field++) {
        int difference =
            ((const int *)one)[field] - ((const int *)other)[field];
        if (difference)
            return difference;
    }
    return 0;
}

/* Sort a deck that is in order of number, and cut it into parts. */
static void deck_sort(struct deck *deck, const int hardness[MAX_STRIPS])
{
    int key[MAX_STRIPS][KEY_FIELDS];
    int sum[ALIGNMENTS] = {0};
    int members[ALIGNMENTS] = {0};
    int aligned[MAX_STRIPS];
    for (int n = 0; n < deck->count; n++)
        aligned[n] = strip_alignment(deck_strip(deck, n));
    for (int n = 0; n < deck->count; n++) {
        int least = n;
        int alignment = ALIGNMENTS;
        for (int s = 0; s < deck->symmetries; s++) {
            int image = deck->image[s][n];
            least = image < least ? image : least;
            alignment = aligned[image] < alignment ? aligned[image] : alignment;
        }
        memcpy(key[n], (int[]){0, alignment, -hardness[least], least, n},
               sizeof key[n]);
        sum[alignment] += key[n][EASE];
        members[alignment]++;
    }
    for (int n = 0; n < deck->count; n++)
        key[n][PART_EASE] =
            sum[key[n][LEAST_ALIGNMENT]] / members[key[n][LEAST_ALIGNMENT]];
    qsort(key, (size_t)deck->count, sizeof *key, key_compare);

    deck->parts = 0;
    for (int rank = 0; rank < deck->count; rank++) {
        deck->number[rank] = key[rank][NUMBER];
        if (!rank ||
            key[rank][LEAST_ALIGNMENT] != key[rank - 1][LEAST_ALIGNMENT])
            deck->part[deck->parts++].begin = rank;
        deck->part[deck->parts - 1].end = rank + 1;
    }
}

/*
 * Count the odd cosets with no strip below a rank. A grid's parity is that of
 * its pattern plus that of the first orbit of each strip.
 */
static int64_t deck_cosets_from(const struct deck *deck, int begin)
{
    bool seen[ALIGNMENTS] = {false};
    int64_t all = 0;
    int64_t excess = 0; /* of even first orbits over odd ones */
    for (int rank = begin; rank < deck->count; rank++) {
        struct strip strip = deck_strip(deck, rank);
        if (seen[strip_alignment(strip)])
            continue;
        seen[strip_alignment(strip)] = true;
        all++;
        excess += orbit_is_odd(strip.home[0]) ? -1 : 1;
    }
    int sign = -1;
    for (int i = 0; i < MAX_ROW_PAIRS; i++)
        sign *= deck->pattern >> i & 1 ? -1 : 1;
    return deck->copies *
           (all * all * all * all + sign * excess * excess * excess * excess) /
           2;
}

/* `hardness` is by number. It sets the order, which affects only speed. */
void deck_fill(struct deck *deck, const struct catalog *catalog, int pattern,
               const int hardness[MAX_STRIPS])
{
    deck->catalog = catalog;
    deck->pattern = pattern;
    deck->copies = pattern_copies(catalog, pattern);
    deck->count = catalog->count[pattern];
    for (int n = 0; n < deck->count; n++)
        deck->number[n] = n;
    deck_find_images(deck);
    deck_sort(deck, hardness);
    deck_rank_images(deck);
    for (struct part *part = deck->part; part < deck->part + deck->parts;
         part++)
        part->cosets = deck_cosets_from(deck, part->begin) -
                       deck_cosets_from(deck, part->end);
}

/* Turn a skeleton for the s-th image of a strip into one for the strip. */
struct skeleton deck_pull_back(const struct deck *deck, int s,
                               const struct skeleton *skeleton)
{
    struct symmetry symmetry = deck->symmetry[s];
    struct skeleton result = {.length = skeleton->length};
    for (int time = 0; time < result.length; time++) {
        int move = skeleton->move[time];
        int i = 0;
        while (symmetry.order[i] != move / 2)
            i++;
        result.move[symmetry.inverted ? result.length - 1 - time : time] =
            (uint8_t)(2 * i + ((move ^ symmetry.turned >> i) & 1));
    }
    return result;
}

/*
 * List the second strips of the classes that start with `first`, and return how
 * many. Sort a grid's strips by rank, and take the image that then comes first.
 * No symmetry lowers its first strip, and none that keeps it lowers the second.
 */
int deck_classes(const struct deck *deck, int first, int second[MAX_STRIPS])
{
    int keeping[MAX_SYMMETRIES];
    int keepers = 0;
    for (int s = 0; s < deck->symmetries; s++) {
        if (deck->image[s][first] < first)
            return 0;
        if (deck->image[s][first] == first)
            keeping[keepers++] = s;
    }
    int classes = 0;
    for (int rank = first; rank < deck->count; rank++) {
        int k = 0;
        while (k < keepers && deck->image[keeping[k]][rank] >= rank)
            k++;
        if (k == keepers)
            second[classes++] = rank;
    }
    return classes;
}
