/* The prover's mathematics, against real grids and a plain search. */
#include "proof/propose.h"
#include "support/board.h"
#include "support/cmocka_all.h"

#include <stdlib.h>
#include <string.h>

/* The pattern in which two row pairs differ from the other two. */
enum { PATTERN = 6, MOST = 28, MAX_COVER = 4096 };

static struct catalog catalog;
static struct deck deck;

__attribute__((constructor)) static void set_up(void)
{
    static int hardness[MAX_STRIPS];
    catalog_fill(&catalog, MAX_ROW_PAIRS);
    strips_estimate(&catalog, PATTERN, hardness);
    deck_fill(&deck, &catalog, PATTERN, hardness);
    srand48(12);
}

static int below(int bound)
{
    return (int)(lrand48() % bound);
}

static char row_name(int move)
{
    return "19283746"[move];
}

static char column_name(int strip, int flip)
{
    return (flip == FLIP_LEFT ? "ABCD" : "IHGF")[strip];
}

static int cell_at(int row_pair, int strip, int corner)
{
    return 9 * (corner & 2 ? 8 - row_pair : row_pair) +
           (corner & 1 ? 8 - strip : strip);
}

static struct board board_of_ranks(const struct ranks *grid)
{
    struct board board;
    ranks_write(&deck, grid, board.digits);
    return board;
}

static int cost_of(struct strip strip, const uint8_t *cost)
{
    return cost[strip_number(&catalog, strip)];
}

/* Spell out the answer that a table promises, by going down its costs. */
static void table_spell(const struct table *table, const struct ranks *grid,
                        char *answer)
{
    struct skeleton rest = table->skeleton;
    struct strip strip[GRID_STRIPS];
    for (int j = 0; j < GRID_STRIPS; j++)
        strip[j] = deck_strip(&deck, grid->strip[j]);
    for (;;) {
        uint8_t cost[MAX_STRIPS];
        catalog_costs(&catalog, &rest, cost);
        for (int k = 0; k < 2 * GRID_STRIPS; k++) {
            int j = k / 2, flip = FLIP_LEFT + k % 2;
            struct strip next = strip_flip(&catalog, strip[j], flip);
            if (cost_of(next, cost) < cost_of(strip[j], cost)) {
                strip[j] = next;
                *answer++ = column_name(j, flip);
            }
        }
        if (rest.length == 0)
            break;
        for (int j = 0; j < GRID_STRIPS; j++)
            strip[j] = strip_flip(&catalog, strip[j], rest.move[0]);
        *answer++ = row_name(rest.move[0]);
        memmove(rest.move, rest.move + 1, (size_t)--rest.length);
    }
    *answer = '\0';
}

/* A proposer with a list of places. It takes them from `source`, if set. */
struct cover {
    const struct shelf *shelf;
    int family, count;
    int place[MAX_COVER];
    struct ranks
        asked[MAX_COVER]; /* the grid that each was first proposed for */
    struct proposer source;
};

static int moves_with(const struct cover *cover, int k,
                      const struct ranks *grid)
{
    const struct table *table = shelf_table(cover->shelf, cover->place[k]);
    int moves = table->skeleton.length;
    for (int j = 0; j < GRID_STRIPS; j++)
        moves += table->cost[grid->strip[j]];
    return moves;
}

static int cover_best(const struct cover *cover, const struct ranks *grid)
{
    int best = 0;
    for (int k = 1; k < cover->count; k++)
        if (moves_with(cover, k, grid) < moves_with(cover, best, grid))
            best = k;
    return best;
}

static int cover_family(void *self, const struct ranks *grid,
                        int place[MAX_FAMILY])
{
    struct cover *cover = self;
    if (cover->source.self)
        cover->family = cover->count =
            cover->source.family(cover->source.self, grid, cover->place);
    memcpy(place, cover->place, (size_t)cover->family * sizeof *place);
    return cover->family;
}

static int cover_single(void *self, const struct ranks *grid)
{
    struct cover *cover = self;
    if (cover->source.self &&
        moves_with(cover, cover_best(cover, grid), grid) > MOST) {
        assert_true(cover->count < MAX_COVER);
        cover->asked[cover->count] = *grid;
        cover->place[cover->count++] =
            cover->source.single(cover->source.self, grid);
    }
    return cover->place[cover_best(cover, grid)];
}

static bool cover_check(struct cover *cover, int most, struct ranks *grid)
{
    return check_class(cover->shelf,
                       (struct proposer){cover_family, cover_single, cover},
                       most, grid);
}

/* Cover a class that starts near a rank, and return its first two strips. */
static struct ranks cover_find(struct cover *cover, struct pool *pool, int rank)
{
    static int second[MAX_STRIPS];
    while (deck_classes(&deck, rank, second) < 100)
        rank++;
    struct ranks grid = {{rank, second[99]}};
    cover->shelf = pool_shelf(pool);
    cover->source = pool_proposer(pool, rank);
    assert_true(cover_check(cover, MOST, &grid));
    cover->source.self = NULL;
    return grid;
}

TEST(strips_move_as_a_real_grid_does)
{
    struct board target = board_target();
    struct board board = target;
    struct strip strip[] = {strip_solved(), strip_solved(), strip_solved(),
                            strip_solved()};
    for (int step = 0; step < 2000; step++) {
        int flip = below(FLIP_BOTH);
        int chosen = below(GRID_STRIPS);
        char move[2] = "";
        if (flip < FLIP_LEFT)
            move[0] = row_name(flip);
        else
            move[0] = column_name(chosen, flip);
        board = board_after(board, move);
        for (int j = 0; j < GRID_STRIPS; j++) {
            if (flip < FLIP_LEFT || j == chosen)
                strip[j] = strip_flip(&catalog, strip[j], flip);
            for (int i = 0; i < MAX_ROW_PAIRS; i++)
                for (int corner = 0; corner < 4; corner++)
                    assert_int_equal(
                        board.digits[cell_at(i, j, corner)],
                        target.digits[cell_at(i, j, strip[j].home[i][corner])]);
            assert_int_equal(strip_pattern(&catalog, strip[j]),
                             strip_pattern(&catalog, strip[0]));
        }
    }
}

TEST(a_symmetry_keeps_the_length_of_the_shortest_answer)
{
    static struct board boards[2 * MAX_SYMMETRIES];
    static int lengths[2 * MAX_SYMMETRIES];
    for (int s = 0; s < deck.symmetries; s++) {
        struct ranks grid, image;
        for (int j = 0; j < GRID_STRIPS; j++) {
            grid.strip[j] = below(deck.count);
            image.strip[(j + s) % GRID_STRIPS] = deck.image[s][grid.strip[j]];
        }
        boards[2 * s] = board_of_ranks(&grid);
        boards[2 * s + 1] = board_of_ranks(&image);
    }
    boards_solve("unscramble --batch", boards, 2 * deck.symmetries, lengths);
    for (int s = 0; s < deck.symmetries; s++) {
        assert_in_range(lengths[2 * s], 1, MOST);
        assert_int_equal(lengths[2 * s], lengths[2 * s + 1]);
    }
}

TEST(the_patterns_stand_for_every_element_of_the_group)
{
    int copies = 0;
    for (int pattern = 0; pattern < PATTERNS; pattern++)
        copies += pattern_copies(&catalog, pattern);
    assert_int_equal(copies, 8);
    assert_int_equal(deck.copies, 3);
    assert_int_equal(deck.symmetries, MAX_SYMMETRIES / 3);
    assert_int_equal(deck.count, MAX_STRIPS);

    int64_t cosets = 0;
    for (int p = 0; p < deck.parts; p++) {
        assert_int_equal(deck.part[p].begin, p ? deck.part[p - 1].end : 0);
        cosets += deck.part[p].cosets;
    }
    assert_int_equal(deck.part[deck.parts - 1].end, deck.count);
    assert_int_equal(cosets / deck.copies * copies, 2754990144);
}

/* By Lagrange, a class's size is the symmetries over those that keep it. */
static int keepers(int first, int second)
{
    int count = 1; /* symmetry 0 changes nothing */
    for (int s = 1; s < deck.symmetries; s++)
        count +=
            deck.image[s][first] == first && deck.image[s][second] == second;
    return count;
}

TEST(the_sizes_of_the_classes_add_up_to_all_strips)
{
    static int second[MAX_STRIPS];
    int firsts = 0;
    for (int first = 0; first < deck.count; first++) {
        int classes = deck_classes(&deck, first, second);
        if (classes == 0)
            continue;
        int keeping_first = keepers(first, first);
        int seconds = 0;
        for (int k = 0; k < classes; k++)
            seconds += keeping_first / keepers(first, second[k]);
        assert_int_equal(first, firsts);
        assert_int_equal(seconds, deck.count - first);
        firsts += deck.symmetries / keeping_first;
    }
    assert_int_equal(firsts, deck.count);
}

TEST(a_table_made_by_symmetry_is_that_of_its_skeleton)
{
    struct shelf *shelf = shelf_create(&deck, 3);
    shelf_put(
        shelf, 0,
        (struct skeleton){14, {0, 2, 5, 7, 1, 4, 6, 3, 0, 6, 2, 5, 1, 7}});
    assert_true(shelf_table(shelf, 0)->cost[0] < NEVER);
    for (int s = 0; s < deck.symmetries; s += 3) {
        shelf_put_image(shelf, 1, 0, s);
        shelf_put(shelf, 2, shelf_table(shelf, 1)->skeleton);
        assert_memory_equal(shelf_table(shelf, 1)->cost,
                            shelf_table(shelf, 2)->cost, MAX_STRIPS);
    }
    shelf_put(shelf, 0, (struct skeleton){1, {0}}); /* of another pattern */
    for (int rank = 0; rank < deck.count; rank++)
        assert_int_equal(shelf_table(shelf, 0)->cost[rank], NEVER);
    free(shelf);
}

TEST(points_of_a_cover_replay_on_real_grids)
{
    static struct cover cover;
    struct pool *pool = pool_create(&deck, MIN_POOL, MOST);
    for (int start = 6000; start < 18000; start += 4000) {
        struct ranks grid = cover_find(&cover, pool, start);
        for (int point = 0; point < 20000; point++) {
            for (int j = 2; j < GRID_STRIPS; j++)
                grid.strip[j] =
                    grid.strip[1] + below(deck.count - grid.strip[1]);
            int best = cover_best(&cover, &grid);
            int moves = moves_with(&cover, best, &grid);
            assert_in_range(moves, 0, MOST);
            if (point % 2000)
                continue;
            char answer[200];
            table_spell(shelf_table(cover.shelf, cover.place[best]), &grid,
                        answer);
            assert_true(
                board_is_target(board_after(board_of_ranks(&grid), answer)));
            assert_int_equal(strlen(answer), moves);
        }
    }
    pool_destroy(pool);
}

TEST(a_cover_that_lacks_a_skeleton_is_rejected)
{
    static struct cover cover;
    struct pool *pool = pool_create(&deck, MIN_POOL, MOST);
    struct ranks grid = cover_find(&cover, pool, 6000);
    assert_true(cover.count > cover.family);
    assert_true(cover_check(&cover, MOST, &grid));

    cover.count--; /* the last was added for a grid that no other solves */
    assert_false(cover_check(&cover, MOST, &grid));
    assert_true(moves_with(&cover, cover_best(&cover, &grid), &grid) > MOST);
    pool_destroy(pool);
}

TEST(a_limit_that_is_too_low_is_rejected_with_a_grid_that_shows_it)
{
    enum { TOO_LOW = 22 };
    struct pool *pool = pool_create(&deck, MIN_POOL, TOO_LOW);
    struct ranks grid = {{0, 0}};
    assert_false(
        check_class(pool_shelf(pool), pool_proposer(pool, 0), TOO_LOW, &grid));
    struct board board = board_of_ranks(&grid);
    int length;
    boards_solve("unscramble --batch", &board, 1, &length);
    assert_true(length > TOO_LOW);
    pool_destroy(pool);
}

/* A board of two rows and eight columns has 24^4 states. */
enum { SMALL_STATES = 1 << 4 * 5, SMALL_FLIPS = 2 + 2 * GRID_STRIPS };

static int arrangement_of(const uint8_t home[4])
{
    int a = 0;
    while (memcmp(ARRANGEMENT[a], home, 4) != 0)
        a++;
    return a;
}

/* Search it breadth first. A state has five bits for each orbit. */
static void small_search(uint8_t distance[SMALL_STATES])
{
    static const int SWAP[4][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}};
    static int queue[SMALL_STATES];
    int after[4][ARRANGEMENTS];
    for (int k = 0; k < 4; k++)
        for (int a = 0; a < ARRANGEMENTS; a++) {
            uint8_t home[4];
            memcpy(home, ARRANGEMENT[a], 4);
            home[SWAP[k][0]] = ARRANGEMENT[a][SWAP[k][1]];
            home[SWAP[k][1]] = ARRANGEMENT[a][SWAP[k][0]];
            after[k][a] = arrangement_of(home);
        }
    memset(distance, NEVER, SMALL_STATES);
    distance[0] = 0;
    int end = 1;
    for (int at = 0; at < end; at++)
        for (int flip = 0; flip < SMALL_FLIPS; flip++) {
            int next = 0;
            for (int j = 0; j < GRID_STRIPS; j++) {
                int a = queue[at] >> 5 * j & 31;
                if (flip < 2)
                    a = after[flip][a];
                else if (flip / 2 - 1 == j)
                    a = after[2 + flip % 2][a];
                next |= a << 5 * j;
            }
            if (distance[next] == NEVER) {
                distance[next] = (uint8_t)(distance[queue[at]] + 1);
                queue[end++] = next;
            }
        }
    assert_int_equal(end, 24 * 24 * 24 * 24);
}

static int small_class_worst(const struct deck *small, const uint8_t *distance,
                             struct ranks grid)
{
    int worst = 0;
    for (grid.strip[2] = grid.strip[1]; grid.strip[2] < small->count;
         grid.strip[2]++)
        for (grid.strip[3] = grid.strip[1]; grid.strip[3] < small->count;
             grid.strip[3]++) {
            int state = 0;
            for (int j = 0; j < GRID_STRIPS; j++)
                state |=
                    arrangement_of(deck_strip(small, grid.strip[j]).home[0])
                    << 5 * j;
            worst = distance[state] > worst ? distance[state] : worst;
        }
    return worst;
}

TEST(on_a_small_board_each_class_passes_at_its_true_depth_and_no_lower)
{
    static struct catalog two_rows;
    static struct deck small;
    static struct cover cover;
    static int hardness[MAX_STRIPS], second[MAX_STRIPS];
    static uint8_t distance[SMALL_STATES];
    small_search(distance);
    catalog_fill(&two_rows, 1);
    deck_fill(&small, &two_rows, 0, hardness);

    /* Every skeleton of up to 7 moves, from the bits of a number. */
    struct shelf *shelf = shelf_create(&small, 255);
    cover.shelf = shelf;
    for (cover.count = 0; cover.count < 255; cover.count++) {
        struct skeleton skeleton = {0};
        for (int bits = cover.count + 1; bits > 1; bits /= 2)
            skeleton.move[skeleton.length++] = bits % 2;
        shelf_put(shelf, cover.count, skeleton);
        cover.place[cover.count] = (cover.count + 7) % 255;
    }

    int deepest = 0;
    for (int first = 0; first < small.count; first++)
        for (int k = deck_classes(&small, first, second) - 1; k >= 0; k--) {
            struct ranks grid = {{first, second[k]}};
            int worst = small_class_worst(&small, distance, grid);
            for (cover.family = 0; cover.family <= 8; cover.family++) {
                assert_true(cover_check(&cover, worst, &grid));
                assert_false(cover_check(&cover, worst - 1, &grid));
            }
            deepest = worst > deepest ? worst : deepest;
        }
    int farthest = 0;
    for (int state = 0; state < SMALL_STATES; state++)
        if (distance[state] != NEVER && distance[state] > farthest)
            farthest = distance[state];
    assert_int_equal(deepest, farthest);
    free(shelf);
}
