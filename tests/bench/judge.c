/*
 * Time the judge against a bare shell loop. Run it through `make bench`.
 *
 *     judge SCRATCH_FILE SOLVER JUDGE ENTRY_SOURCE ENTRY_PROGRAM
 *
 * The two take turns to run one program on the same grids, and the medians of
 * their ratios are reported. The program is the solver, for the command mode,
 * and then a C entry, for rank. Rank builds it, and the loop is given it built.
 *
 * Then two copies of that entry are ranked, on grids that are slow to search.
 * The first must not be charged for that search.
 */
#include "measure.h"

#include <string.h>

enum { ROUNDS = 31, MAX_TEXT = 4096 };

/* Any source will do, for the judge only measures it. */
static char SOURCE[] = "examples/golf.c";
static char GRIDS[] = "--grids=tests/data/random.tsv";

/* A file of nine rows for each grid, in the folder $1.d. */
static char SPLIT[] =
    "mkdir -p \"$1.d\"; n=0; while read -r grid _; do n=$((n + 1)); "
    "echo \"$grid\" | fold -w 9 >\"$1.d/$n\"; done <tests/data/random.tsv";
static char LOOP[] = "for grid in \"$1.d\"/*; do sh -c \"$2\" <\"$grid\"; done";

/* The entry $2 twice, and each hard grid twenty times, in the folder $1.t. */
static char MAKE_TWINS[] =
    "mkdir -p \"$1.t\"; cp \"$2\" \"$1.t/a.c\"; cp \"$2\" \"$1.t/b.c\"; "
    "for _ in $(seq 20); do cut -f 1 tests/data/hard.tsv; done >\"$1.t/slow\"";
static char RANK_TWINS[] =
    "\"$2\" rank --tsv --jobs=2 --grids \"$1.t/slow\" \"$1.t\"/?.c 2>&- | "
    "tail -n +2 | sort -k 2 | cut -f 8";

/* The last field of the judge's --tsv table, in milliseconds. */
static double seconds_column(FILE *table)
{
    char text[MAX_TEXT] = "";
    rewind(table);
    need(fread(text, 1, sizeof text - 1, table) > 0, "reading the table");
    return 1e3 * strtod(strrchr(text, '\t'), NULL);
}

static struct cost measure_quietly(char *const argv[])
{
    FILE *unread = open_file(NULL, NULL);
    struct cost cost = measure(argv, unread);
    fclose(unread);
    return cost;
}

static double time_bare_loop(char *scratch, char *program)
{
    return measure_quietly(
               (char *[]){"sh", "-c", LOOP, "sh", scratch, program, NULL})
        .time;
}

static void bench_command_mode(char *scratch, char *judge, char *solver)
{
    double wall[ROUNDS];
    double column[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        FILE *table = open_file(NULL, NULL);
        double bare = time_bare_loop(scratch, solver);
        char *argv[] = {judge, "--tsv", GRIDS, SOURCE, solver, NULL};
        wall[i] = measure(argv, table).time / bare;
        column[i] = seconds_column(table) / bare;
        fclose(table);
    }
    printf("\nThe judge on tests/data/random.tsv, against a bare sh -c loop\n"
           "  wall time       %.2f times\n  seconds column  %.2f times\n",
           median(wall, ROUNDS), median(column, ROUNDS));
    fflush(stdout);
}

/* `measure` gives a program no environment, but a compiler needs a PATH. */
static char *path_setting(void)
{
    static char setting[MAX_TEXT];
    snprintf(setting, sizeof setting, "PATH=%s", getenv("PATH"));
    return setting;
}

static void bench_rank(char *scratch, char *judge, char *source, char *program)
{
    double wall[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        double bare = time_bare_loop(scratch, program);
        char *argv[] = {"env",      path_setting(), judge,  "rank",
                        "--jobs=2", GRIDS,          source, NULL};
        wall[i] = measure_quietly(argv).time / bare;
    }
    printf("  rank --jobs 2   %.2f times, on %s with its build\n",
           median(wall, ROUNDS), source);
    fflush(stdout);
}

static void bench_twins(char *scratch, char *judge, char *source)
{
    double ratio[ROUNDS];
    measure_quietly(
        (char *[]){"sh", "-c", MAKE_TWINS, "sh", scratch, source, NULL});
    for (int i = 0; i < ROUNDS; i++) {
        FILE *times = open_file(NULL, NULL);
        double first = 0;
        double second = 0;
        measure((char *[]){"env", path_setting(), "sh", "-c", RANK_TWINS, "sh",
                           scratch, judge, NULL},
                times);
        rewind(times);
        need(fscanf(times, "%lf %lf", &first, &second) == 2, "ranking twins");
        ratio[i] = first / second;
        fclose(times);
    }
    printf("Of two identical entries on slow grids, the first has %.2f times "
           "the seconds of the second\n",
           median(ratio, ROUNDS));
    fflush(stdout);
}

int main(int argc, char **argv)
{
    need(argc == 6, "reading the arguments");
    char *scratch = argv[1];
    char *solver = argv[2];
    char *judge = argv[3];
    measure_quietly((char *[]){"sh", "-c", SPLIT, "sh", scratch, NULL});
    bench_command_mode(scratch, judge, solver);
    bench_rank(scratch, judge, argv[4], argv[5]);
    bench_twins(scratch, judge, argv[4]);
    printf("Peak memory of the judge with --count 100000: %.1f MB\n",
           measure_quietly(
               (char *[]){judge, "--count=100000", SOURCE, solver, NULL})
               .memory);
    return 0;
}
