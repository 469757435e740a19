/*
 * Time the solver from outside. Run it through `make bench`.
 *
 *     bench EMPTY_PROGRAM SCRATCH_FILE SOLVER [BASELINE]
 *
 * Machines differ and drift, so times are also given in "starts": the median
 * wall time of an empty C program in the same run. A BASELINE is another build
 * of the solver; the two take turns on the same grids.
 */
#include "measure.h"

#include <string.h>

enum { MAX_RUNS = 1000, MAX_LINE = 200, DIGITS = 81, MAX_SOLVERS = 2 };
enum { ROUNDS = 9 };

struct bench {
    char *scratch;
    char **solver;
    int solvers;
    double start;             /* in milliseconds, like every time here */
    double peak[MAX_SOLVERS]; /* the most megabytes that any run has used */
};

/* Run a solver on the scratch file, with up to two options. */
static double time_solver(struct bench *bench, int s, char *one, char *other,
                          FILE *out)
{
    struct cost cost = measure(
        (char *[]){bench->solver[s], bench->scratch, one, other, NULL}, out);
    if (cost.memory > bench->peak[s])
        bench->peak[s] = cost.memory;
    return cost.time;
}

static void report(const struct bench *bench, const char *what,
                   const double time[MAX_SOLVERS])
{
    printf("  %-24s", what);
    for (int s = 0; s < bench->solvers; s++)
        printf(" %9.4f ms %8.4f starts", time[s], time[s] / bench->start);
    if (bench->solvers > 1)
        printf(" %5.1f times as fast", time[1] / time[0]);
    putchar('\n');
}

static void time_start(struct bench *bench, char *empty)
{
    static double times[MAX_RUNS];
    for (int i = 0; i < MAX_RUNS; i++)
        times[i] = measure((char *[]){empty, NULL}, stdout).time;
    bench->start = median(times, MAX_RUNS);
    printf("An empty program takes %.4f ms.\n", bench->start);
    if (bench->solvers > 1)
        printf("Left: %s. Right: %s.\n", bench->solver[0], bench->solver[1]);
}

/* The median of a few runs for each grid of a table, each with its start. */
static void time_each(struct bench *bench, const char *path)
{
    static double times[MAX_SOLVERS][MAX_RUNS];
    char line[MAX_LINE];
    int count = 0;
    FILE *table = open_file(path, "r");
    FILE *out = open_file(NULL, NULL);
    for (; count < MAX_RUNS && fgets(line, sizeof line, table); count++) {
        FILE *grid = open_file(bench->scratch, "w");
        fwrite(line, 1, DIGITS, grid);
        fclose(grid);
        double rounds[MAX_SOLVERS][ROUNDS];
        for (int round = 0; round < ROUNDS; round++)
            for (int s = 0; s < bench->solvers; s++)
                rounds[s][round] = time_solver(bench, s, NULL, NULL, out);
        for (int s = 0; s < bench->solvers; s++)
            times[s][count] = median(rounds[s], ROUNDS);
    }
    fclose(table);
    fclose(out);
    need(count > 0, path);
    for (int s = 0; s < bench->solvers; s++)
        qsort(times[s], (size_t)count, sizeof **times, compare);
    printf("\n%s, %d grids, one process each\n", path, count);
    const char *name[] = {"median", "99th percentile", "slowest"};
    int at[] = {count / 2, (count - 1) * 99 / 100, count - 1};
    for (int i = 0; i < 3; i++)
        report(bench, name[i], (double[]){times[0][at[i]], times[1][at[i]]});
}

/* Solve the scratch file as a batch; return the first solver's answers. */
static FILE *time_batch(struct bench *bench, int count, char *option)
{
    char what[MAX_LINE];
    double mean[MAX_SOLVERS] = {0};
    FILE *out = open_file(NULL, NULL);
    mean[0] = time_solver(bench, 0, "--batch", option, out) / count;
    if (bench->solvers > 1) {
        FILE *unread = open_file(NULL, NULL);
        mean[1] = time_solver(bench, 1, "--batch", option, unread) / count;
        fclose(unread);
    }
    snprintf(what, sizeof what, "%d grids %s", count, option ? option : "");
    report(bench, what, mean);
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

static int scramble_grids(const struct bench *bench, int count)
{
    char option[MAX_LINE];
    snprintf(option, sizeof option, "--count=%d", count);
    FILE *grids = open_file(bench->scratch, "w");
    measure((char *[]){bench->solver[0], "scramble", "--seed=1", option, NULL},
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
    need(argc == 4 || argc == 5, "reading the arguments");
    struct bench bench = {
        .scratch = argv[2], .solver = argv + 3, .solvers = argc - 3};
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

    putchar('\n');
    for (int s = 0; s < bench.solvers; s++)
        printf("Peak memory of %s: %.1f MB\n", bench.solver[s], bench.peak[s]);
    return 0;
}
