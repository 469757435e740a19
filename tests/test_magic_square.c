/* examples/magic_square: making squares, and naming their kind. */
#include "support/shell.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK "magic_square --check"

enum { LARGEST = 110 };

static void assert_magic(int n)
{
    bool seen[LARGEST * LARGEST + 1] = {0};
    long sums[2 * LARGEST + 2] = {0};
    long expected = n * (n * n + 1) / 2;
    char *text = run("", "magic_square %d", n)->out;
    assert_int_equal(strtol(text + strlen("The magic sum is"), &text, 10),
                     expected);
    for (int cell = 0; cell < n * n; cell++) {
        int row = cell / n;
        int column = cell % n;
        assert_int_equal(*text, column == 0 ? '\n' : ' ');
        long number = strtol(text, &text, 10);
        assert_in_range(number, 1, n * n);
        assert_false(seen[number]);
        seen[number] = true;
        sums[row] += number;
        sums[n + column] += number;
        sums[2 * n] += row == column ? number : 0;
        sums[2 * n + 1] += row + column == n - 1 ? number : 0;
    }
    assert_string_equal(text, "\n");
    for (int line = 0; line < 2 * n + 2; line++)
        assert_int_equal(sums[line], expected);
}

TEST(every_order_but_2_is_magic)
{
    for (int n = 1; n <= LARGEST; n++)
        if (n != 2)
            assert_magic(n);
    const struct result *result = run("", "magic_square 2");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "no magic square of order 2");
}

TEST(odd_orders_have_the_agreed_orientation_in_aligned_columns)
{
    assert_prints(run("", "magic_square 3"), 0,
                  "The magic sum is 15\n2 7 6\n9 5 1\n4 3 8\n");
    assert_prints(
        run("", "magic_square 7 | sed 3,7d"), 0,
        "The magic sum is 175\n20 12  4 45 37 29 28\n22 21 13  5 46 38 30\n");
}

TEST(the_largest_order_starts_right)
{
    assert_string_equal(run("", "magic_square 10000 | head -c 50")->out,
                        "The magic sum is 500000005000\n100000000         2 ");
}

TEST(bad_orders_are_trouble)
{
    const char *orders[] = {
        "0", "-3", "x", "3.0", "''", "10001", "99999999999999999999999"};
    for (int i = 0; i < COUNT(orders); i++)
        assert_trouble(run("", "magic_square %s", orders[i]),
                       "from 1 to 10000");
    assert_trouble(run("", "magic_square"), "from 1 to 10000");
    assert_trouble(run("", "magic_square 10000 >/dev/full"), "cannot write");
    assert_contains(run("", "magic_square --help")->out, "Exit status");
}

TEST(check_names_the_strongest_kind)
{
    assert_prints(run("7 12 1 14\n2 13 8 11\n16 3 10 5\n9 6 15 4\n", CHECK), 0,
                  "most-perfect (order 4, sum 34)\n");
    assert_prints(run("", "magic_square 102 | " CHECK), 0,
                  "normal (order 102, sum 530655)\n");
    assert_prints(run("1", CHECK), 0, "normal (order 1, sum 1)\n");
    assert_prints(run("5 5 5\n5 5 5\n5 5 5\n", CHECK), 0,
                  "magic (order 3, sum 15)\n");
    assert_prints(run("9 2 7\n4 6 8\n5 10 3\n", CHECK), 0,
                  "magic (order 3, sum 18)\n");
    assert_prints(run("-3 2 +1\n4 0 -4\n-1 -2 3\n", CHECK), 0,
                  "magic (order 3, sum 0)\n");
}

TEST(check_names_the_first_line_that_is_off)
{
    assert_prints(run("1 2\n3 4\n", CHECK), 1,
                  "none (row 2 sums to 7, but row 1 to 3)\n");
    assert_prints(run("1 2\n1 2\n", CHECK), 1,
                  "none (column 1 sums to 2, but row 1 to 3)\n");
    assert_prints(run("1 2 3\n2 3 1\n3 1 2\n", CHECK), 1,
                  "semi-magic (diagonal 2 sums to 9, but row 1 to 6)\n");
}

static bool is_most_perfect(int square[8][8])
{
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 8; j++)
            if (square[i][j] + square[(i + 4) % 8][(j + 4) % 8] != 65 ||
                square[i][j] + square[i][(j + 1) % 8] + square[(i + 1) % 8][j] +
                        square[(i + 1) % 8][(j + 1) % 8] !=
                    130)
                return false;
    return true;
}

/*
 * Reordering a most-perfect square's lines keeps its blocks, pairs or neither.
 */
TEST(most_perfect_agrees_with_the_definition)
{
    const int perfect[8][8] = {
        {1, 63, 3, 61, 8, 58, 6, 60},     {16, 50, 14, 52, 9, 55, 11, 53},
        {17, 47, 19, 45, 24, 42, 22, 44}, {32, 34, 30, 36, 25, 39, 27, 37},
        {57, 7, 59, 5, 64, 2, 62, 4},     {56, 10, 54, 12, 49, 15, 51, 13},
        {41, 23, 43, 21, 48, 18, 46, 20}, {40, 26, 38, 28, 33, 31, 35, 29}};
    const char *orders[] = {"01234567", "21034567", "21036547", "03214567",
                            "10235467", "41230567", "01236547", "01274563"};
    int kinds[2] = {0};
    for (int trial = 0; trial < COUNT(orders) * COUNT(orders); trial++) {
        int square[8][8];
        char text[200];
        const char *rows = orders[trial / COUNT(orders)];
        const char *columns = orders[trial % COUNT(orders)];
        for (int k = 0; k < 64; k++) {
            square[k / 8][k % 8] =
                perfect[rows[k / 8] - '0'][columns[k % 8] - '0'];
            snprintf(text + 3 * k, 4, "%2d%c", square[k / 8][k % 8],
                     k % 8 < 7 ? ' ' : '\n');
        }
        const struct result *result = run(text, CHECK);
        if (result->status == 0) {
            assert_contains(result->out, is_most_perfect(square)
                                             ? "most-perfect"
                                             : "normal");
            kinds[is_most_perfect(square)]++;
        }
    }
    assert_true(kinds[false] > 1 && kinds[true] > 1);
}

TEST(check_reads_squares_as_people_save_them)
{
    const char *texts[] = {
        "2,7,6\r\n9,5,1\r\n4,3,8\r\n",
        "2;7;6;\r9;5;1;\r;;;\r4;3;8;",
        "\357\273\2772\t7\t6\n\n 9  5 1\n4, 3, 8\n\n",
        "Order 3\n```\n2 7 6\n9 5 1\n4 3 8\n```\n",
        "Order 3, sum 15, at 2026-12-25 19:00\n2 7 6\n9 5 1\n4 3 8",
        "洛書 3\n2 7 6\n9 5 1\n4 3 8"};
    for (int i = 0; i < COUNT(texts); i++)
        assert_prints(run(texts[i], CHECK), 0, "normal (order 3, sum 15)\n");
}

TEST(check_refuses_what_is_no_square)
{
    const char *cases[][2] = {
        {"true", "no square"},
        {"printf '1 2\\r\\n3\\r\\n'", "stdin:2: ragged row"},
        {"echo 1 2", "2 columns, but 1 rows"},
        {"echo NaN 2; echo 3 4",
         "stdin:1: not a square: 2 columns, but 1 rows after this"},
        {"printf 'top 2 7 6\\nmid 9 5 1\\nend 4 3 8\\n15\\n'",
         "stdin:1: this could be a title or a row"},
        {"echo top 2 7 6; magic_square 3", "stdin:1: this could be"},
        {"magic_square 3; echo 'sums: [15, 15, 15]'", "stdin:5: this could be"},
        {"magic_square 3 | sed 's/^/row /'; magic_square 5",
         "stdin:2: this could be"},
        {"echo 1 x", "stdin:1: item 2 is not an integer"},
        {"echo 1-2", "item 1 is not an integer"},
        {"echo 1.5", "item 1 is not an integer"},
        {"echo 1 2; echo three four", "stdin:2: item 1 is not"},
        {"echo 9223372036854775808", "item 1 would overflow"},
        {"echo 9223372036854775807 1", "sum would overflow"},
        {"echo -9223372036854775807 0; echo -2 0", "stdin:2: a sum would"},
        {"seq 10001 | tr '\\n' ' '", "more than 10000 numbers"},
        {"yes 1", "stdin:2: not a square"},
        {"yes ''", "more than 1 MiB"},
        {"yes title", "more than 1 MiB"},
        {"cat /dev/zero", "NUL byte"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        assert_trouble(run("", "{ %s; } | " CHECK, cases[i][0]), cases[i][1]);
    assert_trouble(run("", CHECK " <tests"), "Is a directory");
}

TEST(a_square_may_come_from_a_file_which_errors_then_name)
{
    assert_prints(run("", "magic_square 3 >\"$T/s\"; " CHECK " \"$T/s\""), 0,
                  "normal (order 3, sum 15)\n");
    assert_prints(run("1", CHECK " -"), 0, "normal (order 1, sum 1)\n");
    assert_trouble(run("1 2\n3\n", "cd \"$T\"; cat >s; " CHECK " s"),
                   "magic_square: s:2: ragged");
    assert_trouble(run("", CHECK " 'a\033'"), "magic_square: a\\x1B: No such");
    assert_trouble(run("", CHECK " a b"), "extra argument 'b'; try --help");
}
