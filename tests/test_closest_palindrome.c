/* examples/closest_palindrome, against brute force and at its limits. */
#include "support/shell.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define PALINDROME "closest_palindrome "

static bool is_palindrome(long number)
{
    long reversed = 0;
    for (long rest = number; rest > 0; rest /= 10)
        reversed = reversed * 10 + rest % 10;
    return reversed == number;
}

static long first_palindrome(long from, int step)
{
    while (!is_palindrome(from))
        from += step;
    return from;
}

static void assert_range(long first, long last)
{
    const char *options[] = {"--previous", "--next", ""};
    for (int mode = 0; mode < COUNT(options); mode++) {
        char *text = run("", "seq %ld %ld | " PALINDROME "%s", first, last,
                         options[mode])
                         ->out;
        long below = first_palindrome(first - 1, -1);
        long above = first;
        for (long n = first; n <= last; n++) {
            below = is_palindrome(n - 1) ? n - 1 : below;
            above = above > n ? above : first_palindrome(n + 1, 1);
            long expected[] = {below, above,
                               n - below <= above - n ? below : above};
            assert_int_equal(strtol(text, &text, 10), expected[mode]);
        }
        assert_string_equal(text, "\n");
    }
}

TEST(every_number_to_100000_agrees_with_brute_force)
{
    assert_range(1, 100000);
}

TEST(numbers_around_powers_of_ten_agree_with_brute_force)
{
    for (long power = 100000; power <= 100000000000; power *= 10)
        assert_range(power - 2000, power + 2000);
}

TEST(arguments_give_the_documented_answers)
{
    assert_prints(run("", PALINDROME "123 1 10 11 99 1000 0"), 0,
                  "121\n0\n9\n9\n101\n999\n1\n");
    assert_prints(run("", PALINDROME "--next 37576"), 0, "37673\n");
    assert_prints(run("", PALINDROME "37576 --previous"), 0, "37573\n");
}

TEST(zero_has_no_previous)
{
    const struct result *result = run("", PALINDROME "--previous 0 5");
    assert_int_equal(result->status, 1);
    assert_string_equal(result->out, "4\n");
    assert_contains(result->err, "argument 1: no palindrome comes before 0");
}

#define REPEAT "repeat() { head -c $2 /dev/zero | tr '\\0' $1; }; "

TEST(a_million_digits_are_the_limit)
{
    const char *text =
        run("", REPEAT "{ printf 000; repeat 9 1000000; } | " PALINDROME)->out;
    assert_int_equal(text[0], '1');
    assert_int_equal(strspn(text + 1, "0"), 999999);
    assert_string_equal(text + 1000000, "1\n");

    text = run("", REPEAT "{ printf 1; repeat 0 999999; } | " PALINDROME)->out;
    assert_int_equal(strspn(text, "9"), 999999);
    assert_string_equal(text + 999999, "\n");

    assert_trouble(run("", REPEAT "repeat 1 1000001 | " PALINDROME),
                   "stdin:1: more than a million digits");
}

TEST(layout_changes_nothing)
{
    assert_prints(run("\357\273\277 00123\t\r\n\r\n  \n000\r10", PALINDROME), 0,
                  "121\n1\n9\n");
    assert_prints(run("", PALINDROME "' 0123 '"), 0, "121\n");
    assert_prints(run("\n", PALINDROME), 0, "");
}

TEST(anything_else_names_its_line)
{
    const char *lines[] = {"12x", "-5", "+5", "1 2", "1.0", "1,000", "title"};
    for (int i = 0; i < COUNT(lines); i++) {
        const struct result *result =
            run("", "printf '8\\r\\n\\r\\n%s\\r\\n9' | " PALINDROME, lines[i]);
        assert_int_equal(result->status, 2);
        assert_string_equal(result->out, "7\n");
        assert_contains(result->err, "stdin:3: not a number");
    }
}

TEST(bad_usage_and_endless_input_are_trouble)
{
    assert_trouble(run("", PALINDROME "''"), "argument 1: not a number");
    assert_trouble(run("", PALINDROME "-5"), "cannot be negative");
    assert_trouble(run("", PALINDROME "--next --previous 5"),
                   "cannot be combined");
    assert_trouble(run("", PALINDROME "</dev/zero"), "NUL byte");
    assert_trouble(run("", PALINDROME "<tests"), "Is a directory");
    assert_trouble(run("", "yes '' | " PALINDROME), "more than 4 MiB");
    assert_trouble(run("", "yes 1 | " PALINDROME ">/dev/full"), "cannot write");
    assert_contains(run("", PALINDROME "--help")->out, "Exit status");
}
