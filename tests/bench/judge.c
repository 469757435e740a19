/*
 * Time the judge against a bare shell loop. Run it through `make bench`.
 *
 *     judge SCRATCH_FILE SOLVER JUDGE
 *
 * The two take turns to run the solver on the same grids, and the medians of
 * their ratios are reported.
 */
#include "measure.h"

#include <string.h>

enum { ROUNDS = 31, MAX_TEXT = 4096 };

/* Any source will do, for the judge only measures it. */
static char SOURCE[] = "examples/golf.c";

/* A file for each grid of $1, by the shell alone. */
static char SPLIT[] =
    "mkdir -p \"$1.d\"; n=0; while read -r grid _; do n=$((n + 1)); "
    "echo \"$grid\" >\"$1.d/$n\"; done <tests/data/random.tsv";
static char LOOP[] = "for grid in \"$1.d\"/*; do sh -c \"$2\" <\"$grid\"; done";

/* The last field of the judge's --tsv table, in milliseconds. */
static double seconds_column(FILE *table)
{
    char text[MAX_TEXT] = "";
    rewind(table);
    need(fread(text, 1, sizeof text - 1, table) > 0, "reading the table");
    return 1e3 * strtod(strrchr(text, '\t'), NULL);
}

int main(int argc, char **argv)
{
    need(argc == 4, "reading the arguments");
    char *scratch = argv[1];
    char *solver = argv[2];
    char *judge = argv[3];
    double wall[ROUNDS];
    double column[ROUNDS];
    FILE *unread = open_file(NULL, NULL);
    measure((char *[]){"sh", "-c", SPLIT, "sh", scratch, NULL}, unread);
    for (int i = 0; i < ROUNDS; i++) {
        FILE *table = open_file(NULL, NULL);
        double bare =
            measure((char *[]){"sh", "-c", LOOP, "sh", scratch, solver, NULL},
                    unread)
                .time;
        wall[i] =
            measure((char *[]){judge, "--tsv", "--grids=tests/data/random.tsv",
                               SOURCE, solver, NULL},
                    table)
                .time /
            bare;
        column[i] = seconds_column(table) / bare;
        fclose(table);
    }
    printf("\nThe judge on tests/data/random.tsv, against a bare sh -c loop\n"
           "  wall time       %.2f times\n  seconds column  %.2f times\n",
           median(wall, ROUNDS), median(column, ROUNDS));
    fflush(stdout);
    printf("Peak memory of the judge with --count 100000: %.1f MB\n",
           measure((char *[]){judge, "--count=100000", SOURCE, solver, NULL},
                   unread)
               .memory);
    fclose(unread);
    return 0;
}
