/*
 * closest_palindrome: the nearest palindrome to a number, other than itself.
 *
 * SPDX-License-Identifier: MIT
 */
#define _POSIX_C_SOURCE 200809L

#include "usage.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DIGITS = 1000000, MAX_NUMBER_TEXT = 4 << 20 };
enum status { YES = 0, NO = 1, TROUBLE = 2 };

/* ==== Palindromes ========================================================= */

enum direction { PREVIOUS = -1, CLOSEST = 0, NEXT = 1 };

/* The digits are at 1 to `length`. A '0' before them leaves room to carry. */
struct number {
    size_t length;
    char digit[1 + MAX_DIGITS];
};

static void mirror(struct number *number)
{
    for (size_t i = 1, j = number->length; i < j; i++, j--)
        number->digit[j] = number->digit[i];
}

/*
 * A palindrome is fixed by its left half, and grows with it. So the neighbour
 * has the number's own left half if that lands on the wanted side, and
 * otherwise that half plus or minus one. Zero has no previous one.
 */
static void find_neighbour(const struct number *from, enum direction direction,
                           struct number *to)
{
    size_t length = to->length = from->length;
    memcpy(to->digit, from->digit, 1 + length);
    mirror(to);
    int order = memcmp(to->digit, from->digit, 1 + length);
    if (direction == NEXT ? order > 0 : order < 0)
        return;

    size_t i = (length + 1) / 2;
    for (; to->digit[i] == (direction == NEXT ? '9' : '0'); i--)
        to->digit[i] = direction == NEXT ? '0' : '9';
    to->digit[i] = (char)(to->digit[i] + direction);
    mirror(to);

    /* If the length has changed, the answer is 10...01 or 9...9. */
    if (to->digit[0] == '1')
        to->digit[length] = '1';
    else if (to->digit[1] == '0' && length > 1)
        to->digit[length] = '9';
}

/*
 * Whether below + above >= 2 * number. We work out the difference from the
 * left. The digits still to come are worth less than 2 in the current place,
 * so once it reaches 2 either way, its sign is settled.
 */
static bool below_is_no_further(const struct number *below,
                                const struct number *number,
                                const struct number *above)
{
    int excess = 0;
    for (size_t i = 0; i <= number->length && abs(excess) < 2; i++)
        excess = 10 * excess + below->digit[i] + above->digit[i] -
                 2 * number->digit[i];
    return excess >= 0;
}

/* NULL if there is none. The result lasts until the next call. */
static const struct number *find_palindrome(const struct number *number,
                                            enum direction direction)
{
    static struct number below;
    static struct number above;
    find_neighbour(number, NEXT, &above);
    if (number->digit[1] == '0')
        return direction == PREVIOUS ? NULL : &above;
    find_neighbour(number, PREVIOUS, &below);
    if (direction == CLOSEST)
        return below_is_no_further(&below, number, &above) ? &below : &above;
    return direction == NEXT ? &above : &below;
}

/* ==== Text ================================================================ */

#define SPACES " \t\r\n"

/* Where a number comes from: "stdin:" and a line, or "argument " and which. */
struct place {
    const char *source;
    long long index;
};

static enum status complain(struct place place, const char *cause)
{
    fflush(stdout);
    fprintf(stderr, "closest_palindrome: %s%lld: %s\n", place.source,
            place.index, cause);
    return TROUBLE;
}

/* Return what is wrong with the text, or NULL. */
static const char *parse_number(const char *text, struct number *number)
{
    text += strspn(text, SPACES);
    size_t length = strspn(text, "0123456789");
    if (length == 0 || text[length + strspn(text + length, SPACES)])
        return "not a number: expected only the digits 0 to 9";
    for (; length > 1 && *text == '0'; length--)
        text++;
    if (length > MAX_DIGITS)
        return "more than a million digits";
    number->length = length;
    number->digit[0] = '0';
    memcpy(number->digit + 1, text, length);
    return NULL;
}

static void print_number(const struct number *number)
{
    size_t first = 0;
    while (first < number->length && number->digit[first] == '0')
        first++;
    fwrite(number->digit + first, 1, 1 + number->length - first, stdout);
    putchar('\n');
}

struct reader {
    struct place place;
    bool after_cr;
    const char *error;
    char text[MAX_NUMBER_TEXT + 1];
};

/* The next line that is not blank, or NULL at the end or on an error. */
static const char *read_line(struct reader *reader)
{
    size_t length = 0;
    reader->place.index++;
    for (int used = 0; used < MAX_NUMBER_TEXT; used++) {
        int byte = getchar_unlocked();
        bool second_half = reader->after_cr && byte == '\n'; /* of a CRLF */
        reader->after_cr = byte == '\r';
        if (byte == '\0' || (byte == EOF && ferror(stdin))) {
            reader->error = byte ? strerror(errno)
                                 : "NUL byte; if this is UTF-16, save as UTF-8";
            return NULL;
        }
        if (byte != '\n' && byte != '\r' && byte != EOF) {
            reader->text[length++] = (char)byte;
            continue;
        }
        reader->text[length] = '\0';
        const char *text =
            reader->text + (strncmp(reader->text, "\xEF\xBB\xBF", 3) ? 0 : 3);
        if (text[strspn(text, SPACES)])
            return text;
        if (byte == EOF)
            return NULL;
        reader->place.index += !second_half;
        length = 0;
    }
    reader->error = "more than 4 MiB of text for one number, which may have a "
                    "million digits";
    return NULL;
}

/* ==== The command line ==================================================== */

/* clang-format off */
static const char HELP[] =
"Usage: closest_palindrome [--next | --previous] [NUMBER]...\n"
"Print the nearest palindrome to each NUMBER, other than the number itself; a\n"
"tie goes to the smaller. With no NUMBER, read one from each line of stdin.\n"
"A number may have a million digits.\n"
"\n"
"  --next      the nearest above\n"
"  --previous  the nearest below\n"
"\n"
"Example:  closest_palindrome 123    prints 121\n"
"Exit status: 0 done, 1 asked for the one before 0, 2 trouble.\n";
/* clang-format on */

static enum status answer(const char *text, enum direction direction,
                          struct place place)
{
    static struct number number;
    const char *error = parse_number(text, &number);
    if (error)
        return complain(place, error);
    const struct number *palindrome = find_palindrome(&number, direction);
    if (!palindrome) {
        complain(place, "no palindrome comes before 0");
        return NO;
    }
    print_number(palindrome);
    return YES;
}

static enum status worse(enum status one, enum status other)
{
    return one > other ? one : other;
}

static enum status answer_all(char **numbers, enum direction direction)
{
    static struct reader reader;
    enum status status = YES;
    const char *text;
    for (int i = 0; numbers[i] && status != TROUBLE; i++)
        status = worse(status, answer(numbers[i], direction,
                                      (struct place){"argument ", i + 1}));
    if (numbers[0])
        return status;
    reader.place.source = "stdin:";
    while (status != TROUBLE && !ferror(stdout) && (text = read_line(&reader)))
        status = worse(status, answer(text, direction, reader.place));
    return reader.error ? complain(reader.place, reader.error) : status;
}

static enum status refuse(const char *cause)
{
    fprintf(stderr, "closest_palindrome: %s\n", cause);
    return TROUBLE;
}

static enum status run(int argc, char **argv)
{
    enum { OPTION_NEXT = OPTION_HELP + 1, OPTION_PREVIOUS };
    static const struct option options[] = {
        {"next", no_argument, NULL, OPTION_NEXT},
        {"previous", no_argument, NULL, OPTION_PREVIOUS},
        {"help", no_argument, NULL, OPTION_HELP},
        {0},
    };
    enum direction direction = CLOSEST;
    for (int id; (id = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
        enum direction asked = id == OPTION_NEXT ? NEXT : PREVIOUS;
        if (id == 'h' || id == OPTION_HELP) {
            fputs(HELP, stdout);
            return YES;
        }
        if (id == '?' && optopt >= '0' && optopt <= '9')
            return refuse("a number cannot be negative");
        if (id == '?')
            refuse_option("closest_palindrome", argv);
        if (direction != CLOSEST && direction != asked)
            return refuse("--next and --previous cannot be combined");
        direction = asked;
    }
    return answer_all(argv + optind, direction);
}

int main(int argc, char **argv)
{
    unsetenv("POSIXLY_CORRECT"); /* or getopt would stop at the first operand */
    enum status status = run(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("closest_palindrome: stdout: cannot write");
        return TROUBLE;
    }
    return (int)status;
}
