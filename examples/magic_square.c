/*
 * magic_square: print a magic square of any order, or say how magic one is.
 *
 * SPDX-License-Identifier: MIT
 */
#define _POSIX_C_SOURCE 200809L

#include "usage.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ORDER = 10000, MAX_ROW_TEXT = 1 << 20 };
enum status { YES = 0, NO = 1, TROUBLE = 2 };

static const char *source; /* the name of the input, while it is being read */

/* Say what is wrong, and on which line unless that is 0, and exit. */
static _Noreturn void die(long long line, const char *format, ...)
{
    va_list arguments;
    fputs("magic_square: ", stderr);
    if (source) {
        print_word(source);
        fprintf(stderr, line ? ":%lld: " : ": ", line);
    }
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(TROUBLE);
}

/* ==== Making a square ===================================================== */

/*
 * The Siamese method. Number 1 is at (n/2, n - 1). The numbers come in runs of
 * n, each step going (-1, +1), and each run starts (+1, -2) from the last one's
 * start. Solving those for the run and the step gives any cell directly.
 */
static int odd_cell(int n, int row, int column)
{
    int run = (n / 2 - 1 - row - column + 2 * n) % n;
    int step = (n / 2 + run - row + n) % n;
    return run * n + step + 1;
}

/* Count from 1, but from the other end on the diagonals of each 4x4 block. */
static int doubly_even_cell(int n, int row, int column)
{
    bool diagonal = row % 4 == column % 4 || row % 4 + column % 4 == 3;
    return diagonal ? n * n - row * n - column : row * n + column + 1;
}

/*
 * Conway's LUX method. Each cell of an odd square of half the order becomes a
 * 2x2 block of consecutive numbers, in the order that draws an L, a U or an X.
 * Rows of blocks are L down to the middle, then one of U, then X; the central
 * L trades places with the U below it.
 */
static int singly_even_cell(int n, int row, int column)
{
    enum letter { L, U, X };
    static const int order[][2][2] = {
        [L] = {{4, 1}, {2, 3}}, [U] = {{1, 4}, {2, 3}}, [X] = {{1, 4}, {3, 2}}};
    int below_middle = row / 2 - n / 4;
    enum letter letter = below_middle <= 0 ? L : below_middle == 1 ? U : X;
    if (column / 2 == n / 4 && (below_middle == 0 || below_middle == 1))
        letter = letter == L ? U : L;
    return 4 * (odd_cell(n / 2, row / 2, column / 2) - 1) +
           order[letter][row % 2][column % 2];
}

static enum status print_square(int n)
{
    if (n == 2) {
        fputs("magic_square: there is no magic square of order 2\n", stderr);
        return NO;
    }
    int (*cell)(int, int, int) = n % 2   ? odd_cell
                                 : n % 4 ? singly_even_cell
                                         : doubly_even_cell;
    int width = snprintf(NULL, 0, "%d", n * n);
    printf("The magic sum is %lld\n", n * (1LL * n * n + 1) / 2);
    for (int row = 0; row < n && !ferror(stdout); row++)
        for (int column = 0; column < n; column++)
            printf("%*d%c", width, cell(n, row, column),
                   column < n - 1 ? ' ' : '\n');
    return YES;
}

/* ==== Reading rows ======================================================== */

#define SEPARATORS " \t,;"

struct reader {
    long long line;
    long long title_line;    /* the last one skipped, or 0 */
    long long list_line;     /* the title with the longest list of numbers */
    int longest_list, lists; /* its length, and how many titles have a list */
    bool after_cr;
    int used; /* bytes since the last row */
    char text[MAX_ROW_TEXT + 1];
};

struct row {
    int length;
    long long cell[MAX_ORDER];
};

/* The next line, ended by LF, CRLF or CR, or NULL if there is none. */
static const char *read_line(struct reader *reader)
{
    size_t length = 0;
    int byte = getchar_unlocked();
    if (reader->after_cr && byte == '\n')
        byte = getchar_unlocked();
    for (reader->line++; byte != EOF; byte = getchar_unlocked()) {
        if (byte == '\0')
            die(reader->line, "NUL byte; if this is UTF-16, save as UTF-8");
        if (++reader->used > MAX_ROW_TEXT)
            die(reader->line, "more than 1 MiB of text for one row");
        if (byte == '\n' || byte == '\r')
            break;
        reader->text[length++] = (char)byte;
    }
    if (ferror(stdin))
        die(0, "%s", strerror(errno));
    if (byte == EOF && length == 0)
        return NULL;
    reader->after_cr = byte == '\r';
    reader->text[length] = '\0';
    return reader->text + (strncmp(reader->text, "\xEF\xBB\xBF", 3) ? 0 : 3);
}

/*
 * A title has no digit, or has a word: two ASCII letters in a row, or a letter
 * of another script. In UTF-8, 0xC2 and 0xE2 start spaces and signs instead.
 */
static bool is_title(const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if ((isalpha(at[0]) && isalpha(at[1])) || (*at > 0xC2 && *at != 0xE2))
            return true;
    return !strpbrk(text, "0123456789");
}

/* Note a title's *list*: two numbers or more, with no letter among them. */
static void reader_note_title(struct reader *reader, const char *text)
{
    int longest = 0;
    int length = 0;
    bool apart = true; /* so "2026-12-25" is one number */
    for (; *text; text++) {
        if (isalpha((unsigned char)*text))
            length = 0;
        if (isdigit((unsigned char)*text)) {
            length += apart || length == 0;
            longest = length > longest ? length : longest;
            apart = false;
        }
        apart |= strchr(SEPARATORS "|", *text) != NULL;
    }
    reader->title_line = reader->line;
    reader->lists += longest > 1;
    if (longest > 1 && longest > reader->longest_list) {
        reader->longest_list = longest;
        reader->list_line = reader->line;
    }
}

static void parse_row(const char *text, long long line, struct row *row)
{
    row->length = 0;
    while (*(text += strspn(text, SEPARATORS))) {
        char *end;
        if (row->length == MAX_ORDER)
            die(line, "more than %d numbers in a row", MAX_ORDER);
        errno = 0;
        row->cell[row->length++] = strtoll(text, &end, 10);
        if (end == text || !strchr(SEPARATORS, *end))
            die(line, "item %d is not an integer", row->length);
        if (errno)
            die(line, "item %d would overflow 64 bits", row->length);
        text = end;
    }
}

static bool read_row(struct reader *reader, struct row *row, bool skip_titles)
{
    reader->used = 0;
    for (const char *text; (text = read_line(reader));) {
        if (skip_titles && is_title(text)) {
            if (text[strspn(text, SEPARATORS)])
                reader_note_title(reader, text);
            continue;
        }
        parse_row(text, reader->line, row);
        if (row->length > 0)
            return true;
    }
    return false;
}

/* ==== Checking a square =================================================== */

/* All that we keep of a square, whose cells could fill 800 MB. */
struct tally {
    int n, rows;
    long long row_sum[MAX_ORDER], column_sum[MAX_ORDER], diagonal_sum[2];
    bool abnormal;  /* some number is outside 1 to n*n, or comes twice */
    bool imperfect; /* some block or pair rules out most-perfect */
    unsigned char seen[MAX_ORDER * MAX_ORDER / CHAR_BIT + 1];
    struct row top, previous;
    long long left[MAX_ORDER];
};

static void add(long long *sum, long long number, long long line)
{
    if (number > 0 ? *sum > LLONG_MAX - number : *sum < LLONG_MIN - number)
        die(line, "a sum would overflow 64 bits");
    *sum += number;
}

/* Note a number, and return whether it is one of 1 to n*n not seen before. */
static bool tally_admit(struct tally *tally, long long number)
{
    if (number < 1 || number > tally->n * tally->n ||
        tally->seen[number / CHAR_BIT] >> number % CHAR_BIT & 1)
        return false;
    tally->seen[number / CHAR_BIT] |= (unsigned char)(1 << number % CHAR_BIT);
    return true;
}

/*
 * If all 2x2 blocks have the right sum, three cells of a block fix the fourth.
 * So we need test only the pairs that start in the top row or the left column.
 * With n even, the blocks that wrap from bottom to top follow from the rest.
 */
static bool row_stays_perfect(const struct tally *tally, const long long *cell)
{
    const long long *above = tally->previous.cell;
    int n = tally->n;
    int row = tally->rows;
    int pair = n * n + 1;
    for (int j = 0; j < n && row > 0; j++) {
        int k = (j + 1) % n;
        if (above[j] + above[k] + cell[j] + cell[k] != 2 * pair)
            return false;
        if (row == n / 2 && tally->top.cell[j] + cell[(j + n / 2) % n] != pair)
            return false;
    }
    return n % 2 == 0 &&
           (row < n / 2 || tally->left[row - n / 2] + cell[n / 2] == pair);
}

static void tally_row(struct tally *tally, const struct row *row,
                      long long line)
{
    int i = tally->rows;
    if (i == 0) {
        tally->n = row->length;
        tally->top = *row;
    }
    if (row->length != tally->n)
        die(line, "ragged row: %d numbers, but the first has %d", row->length,
            tally->n);
    if (i == tally->n)
        die(line, "not a square: more rows than its %d columns", tally->n);
    for (int j = 0; j < tally->n; j++) {
        add(&tally->row_sum[i], row->cell[j], line);
        add(&tally->column_sum[j], row->cell[j], line);
        tally->abnormal |= !tally_admit(tally, row->cell[j]);
    }
    add(&tally->diagonal_sum[0], row->cell[i], line);
    add(&tally->diagonal_sum[1], row->cell[tally->n - 1 - i], line);
    tally->imperfect |= tally->abnormal || !row_stays_perfect(tally, row->cell);
    tally->left[i] = row->cell[0];
    tally->previous = *row;
    tally->rows++;
}

/* If one of these lines differs from row 1, print `kind` and say which. */
static bool report_off(const struct tally *tally, const char *kind,
                       const char *lines, const long long *sums, int count)
{
    for (int i = 0; i < count; i++) {
        if (sums[i] != tally->row_sum[0]) {
            printf("%s (%s %d sums to %lld, but row 1 to %lld)\n", kind, lines,
                   i + 1, sums[i], tally->row_sum[0]);
            return true;
        }
    }
    return false;
}

static enum status check_square(void)
{
    static struct reader reader;
    static struct tally tally;
    static struct row row;
    while (read_row(&reader, &row, tally.rows == tally.n))
        tally_row(&tally, &row, reader.line);
    if (tally.rows == 0)
        die(0, "no square: expected rows of integers");
    if (tally.rows < tally.n)
        die(reader.title_line, "not a square: %d columns, but %d rows%s",
            tally.n, tally.rows,
            reader.title_line ? " after this line, which was taken for a title"
                              : "");
    /* A label may be a number too, so n lists of n + 1 could be a square. */
    if (reader.lists > 0 &&
        (reader.longest_list >= tally.n ||
         (reader.lists > 2 && reader.lists >= reader.longest_list - 1)))
        die(reader.list_line,
            "this could be a title or a row; a row has no words");
    if (report_off(&tally, "none", "row", tally.row_sum, tally.n) ||
        report_off(&tally, "none", "column", tally.column_sum, tally.n) ||
        report_off(&tally, "semi-magic", "diagonal", tally.diagonal_sum, 2))
        return NO;
    printf("%s (order %d, sum %lld)\n",
           tally.abnormal    ? "magic"
           : tally.imperfect ? "normal"
                             : "most-perfect",
           tally.n, tally.row_sum[0]);
    return YES;
}

/* ==== The command line ==================================================== */

/* clang-format off */
static const char HELP[] =
"Usage: magic_square N\n"
"       magic_square --check [FILE]\n"
"Print a magic square of the numbers 1 to N*N, for N up to 10000.\n"
"\n"
"--check reads 64-bit integers, up to 10000 by 10000, from FILE or stdin.\n"
"It prints the kind: most-perfect, normal, magic, semi-magic or none. The last\n"
"two name the first line that is off; diagonal 1 starts at the top left.\n"
"\n"
"Example:  magic_square 7 | magic_square --check\n"
"Exit status: 0 magic, 1 not magic or no such square, 2 trouble.\n";
/* clang-format on */

static int parse_order(const char *text)
{
    char *end;
    long order = strtol(text, &end, 10);
    if (*end || order < 1 || order > MAX_ORDER)
        die(0, "the order must be a whole number from 1 to %d; try --help",
            MAX_ORDER);
    return (int)order;
}

static enum status run(int argc, char **argv)
{
    static const struct option options[] = {
        {"check", no_argument, NULL, OPTION_HELP + 1},
        {"help", no_argument, NULL, OPTION_HELP},
        {0},
    };
    bool check = false;
    for (int id; (id = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
        if (id == 'h' || id == OPTION_HELP)
            return fputs(HELP, stdout) < 0 ? TROUBLE : YES;
        if (id == '?' && optopt >= '0' && optopt <= '9')
            die(0, "the order cannot be negative; it runs from 1 to %d",
                MAX_ORDER);
        if (id == '?')
            refuse_option("magic_square", argv);
        check = true;
    }
    const char *operand = argv[optind];
    if (optind + 1 < argc)
        refuse_word("magic_square", "extra argument", argv[optind + 1],
                    "; try --help");
    if (!check)
        return print_square(parse_order(operand ? operand : ""));
    bool named = operand && strcmp(operand, "-") != 0;
    source = named ? operand : "stdin";
    if (named && !freopen(operand, "r", stdin))
        die(0, "%s", strerror(errno));
    return check_square();
}

int main(int argc, char **argv)
{
    unsetenv("POSIXLY_CORRECT"); /* or getopt would stop at the first operand */
    enum status status = run(argc, argv);
    source = NULL;
    if (fflush(stdout) != 0 || ferror(stdout))
        die(0, "stdout: cannot write: %s", strerror(errno));
    return (int)status;
}
