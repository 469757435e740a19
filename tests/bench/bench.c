/*
 * Time ./unscramble from outside. Run it through `make bench`.
 *
 *     bench EMPTY_PROGRAM SCRATCH_FILE
 *
 * Machines differ and drift, so times are also given in "starts": the median
 * wall time of an empty C program in the same run.
 */
#define _DEFAULT_SOURCE /* for wait4 */

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_RUNS = 1000, MAX_LINE = 200, DIGITS = 81 };

struct bench {
    char *scratch;
    double start; /* in milliseconds, like every time here */
    double peak;  /* the most megabytes that any run has used */
};

struct cost {
    double time, memory;
};

static void need(int condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "bench: %s failed\n", what);
        exit(2);
    }
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static struct cost measure(struct bench *bench, char *const argv[], FILE *out)
{
    posix_spawn_file_actions_t actions;
    struct rusage usage;
    pid_t child;
    int status;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
    double start = now();
    need(!posix_spawn(&child, argv[0], &actions, NULL, argv, (char *[]){NULL}),
         argv[0]);
    need(wait4(child, &status, 0, &usage) == child && status == 0, argv[0]);
    struct cost cost = {now() - start, (double)usage.ru_maxrss / 1024};
    posix_spawn_file_actions_destroy(&actions);
    if (cost.memory > bench->peak)
        bench->peak = cost.memory;
    return cost;
}

static FILE *open_file(const char *path, const char *mode)
{
    FILE *file = path ? fopen(path, mode) : tmpfile();
    need(file != NULL, path ? path : "tmpfile");
    return file;
}

static int compare(const void *one, const void *other)
{
    double difference = *(const double *)one - *(const double *)other;
    return (difference > 0) - (difference < 0);
}

static void report(const struct bench *bench, const char *what, double time)
{
    printf("%-46s %9.4f ms %9.4f starts\n", what, time, time / bench->start);
}

static void time_start(struct bench *bench, char *empty)
{
    static double times[MAX_RUNS];
    for (int i = 0; i < MAX_RUNS; i++)
        times[i] = measure(bench, (char *[]){empty, NULL}, stdout).time;
    qsort(times, MAX_RUNS, sizeof *times, compare);
    bench->start = times[MAX_RUNS / 2];
    report(bench, "An empty program", bench->start);
}

/* One process for each grid of a table, so each time includes a start. */
static void time_each(struct bench *bench, const char *path)
{
    static double times[MAX_RUNS];
    char line[MAX_LINE];
    int count = 0;
    FILE *table = open_file(path, "r");
    FILE *out = open_file(NULL, NULL);
    while (count < MAX_RUNS && fgets(line, sizeof line, table)) {
        FILE *grid = open_file(bench->scratch, "w");
        fwrite(line, 1, DIGITS, grid);
        fclose(grid);
        char *argv[] = {"./unscramble", bench->scratch, NULL};
        times[count++] = measure(bench, argv, out).time;
    }
    fclose(table);
    fclose(out);
    need(count > 0, path);
    qsort(times, (size_t)count, sizeof *times, compare);
    printf("\n%s, %d grids, one process each\n", path, count);
    report(bench, "  median", times[count / 2]);
    report(bench, "  99th percentile", times[(count - 1) * 99 / 100]);
    report(bench, "  slowest", times[count - 1]);
}

/* Solve the scratch file as one batch, and return the answers. */
static FILE *time_batch(struct bench *bench, int count, char *option)
{
    char what[MAX_LINE];
    char *argv[] = {"./unscramble", bench->scratch, "--batch", option, NULL};
    FILE *out = open_file(NULL, NULL);
    struct cost cost = measure(bench, argv, out);
    snprintf(what, sizeof what, "  %6d grids, %5.2f s, %.1f MB%s%s", count,
             cost.time / 1e3, cost.memory, option ? ", " : "",
             option ? option : "");
    report(bench, what, cost.time / count);
    rewind(out);
    return out;
}

static int copy_grids(const struct bench *bench, const char *path)
{
    char line[MAX_LINE];
    int count = 0;
    FILE *table = open_file(path, "r");
    FILE *grids = open_file(bench->scratch, "w");
    for (; fgets(line, sizeof line, table); count++)
        fprintf(grids, "%.81s\n", line);
    fclose(table);
    fclose(grids);
    return count;
}

static int scramble_grids(struct bench *bench, int count)
{
    char option[MAX_LINE];
    snprintf(option, sizeof option, "--count=%d", count);
    FILE *grids = open_file(bench->scratch, "w");
    measure(bench,
            (char *[]){"./unscramble", "scramble", "--seed=1", option, NULL},
            grids);
    fclose(grids);
    return count;
}

static void report_lengths(FILE *answers)
{
    char line[MAX_LINE];
    int grids[MAX_LINE] = {0};
    while (fgets(line, sizeof line, answers))
        grids[strcspn(line, "\n")]++;
    printf("\nShortest lengths in the largest batch\n");
    for (int length = 0; length < MAX_LINE; length++)
        if (grids[length])
            printf("  %2d moves %7d\n", length, grids[length]);
}

int main(int argc, char **argv)
{
    need(argc == 3, "reading the arguments");
    struct bench bench = {.scratch = argv[2]};
    time_start(&bench, argv[1]);
    time_each(&bench, "tests/data/random.tsv");
    time_each(&bench, "tests/data/patterned.tsv");
    time_each(&bench, "tests/data/hard.tsv");

    printf("\ntests/data/random.tsv, --batch, mean for a grid\n");
    fclose(
        time_batch(&bench, copy_grids(&bench, "tests/data/random.tsv"), NULL));

    printf("\nscramble --seed 1, --batch, mean for a grid\n");
    fclose(time_batch(&bench, scramble_grids(&bench, 10000), NULL));
    FILE *answers = time_batch(&bench, scramble_grids(&bench, 100000), NULL);
    fclose(time_batch(&bench, 100000, "--quick"));
    report_lengths(answers);
    fclose(answers);

    printf("\nPeak memory of any run: %.1f MB\n", bench.peak);
    return 0;
}
