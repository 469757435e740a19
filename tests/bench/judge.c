/*
 * Time the judge against a bare shell loop. Run it through `make bench`.
 *
 *     judge SCRATCH_FILE SOLVER JUDGE ENTRY_SOURCE ENTRY_PROGRAM
 *
 * The two take turns to run one entry on the same grids, and the medians of
 * their ratios are reported. The first entry is in C: the judge builds it, and
 * the loop is given it built. The second is in Python, which the loop starts as
 * PATH has it. If that is a version manager's shim, the judge goes round it.
 *
 * Then two copies of the C entry are ranked, on grids that are slow to search.
 * The first must not be charged for that search. And ten times the entries must
 * take about ten times the processor time.
 *
 * Last, a quick entry in each language that has a server is ranked as usual,
 * and by seconds, which starts its interpreter for each grid.
 */
#include "measure.h"

#include <stdbool.h>

enum { ROUNDS = 31, FEW_ROUNDS = 5, MAX_TEXT = 4096 };

/*
 * Shell scripts. For each, $1 is the scratch file and $2 the judge. A *set* of
 * grids is the file $1.SET, with a file for each grid in the folder $1.SET.d.
 */
static char MAKE_SETS[] =
    "cut -f 1 tests/data/random.tsv >\"$1.random\"; "
    "yes \"$(tr -d '\\n' <examples/grids/example-1.txt)\" | "
    "head -n 50 >\"$1.same\"; "
    "echo 'print(1)' >\"$1.py\"; "
    "for set in \"$1.random\" \"$1.same\"; do mkdir -p \"$set.d\"; n=0; "
    "while read -r grid; do n=$((n + 1)); "
    "echo \"$grid\" | fold -w 9 >\"$set.d/$n\"; done <\"$set\"; done";

/* $3 is the entry's program or its source, and $4 the number of jobs. */
static char LOOP_C[] =
    "for grid in \"$1.random.d\"/*; do sh -c \"$3\" <\"$grid\"; done";
static char RANK_C[] = "\"$2\" rank --jobs \"$4\" --grids \"$1.random\" \"$3\"";

static char FIND_PYTHON[] = "command -v python3 || :";
static char LOOP_PYTHON[] =
    "for grid in \"$1.same.d\"/*; do python3 \"$1.py\" <\"$grid\"; done";
static char RANK_PYTHON[] =
    "\"$2\" rank --jobs 1 --grids \"$1.same\" \"$1.py\"";

/* The entry $3 twice, and each hard grid twenty times, in the folder $1.t. */
static char MAKE_TWINS[] =
    "mkdir -p \"$1.t\"; cp \"$3\" \"$1.t/a.c\"; cp \"$3\" \"$1.t/b.c\"; "
    "for _ in $(seq 20); do cut -f 1 tests/data/hard.tsv; done >\"$1.t/slow\"";
static char RANK_TWINS[] =
    "\"$2\" rank --tsv --jobs=2 --grids \"$1.t/slow\" \"$1.t\"/?.c 2>&- | "
    "tail -n +2 | sort -k 2 | cut -f 8";

/* The entry runs the solver $3, so that no compiler adds to the memory. */
static char RANK_MANY[] =
    "echo \"exec '$(realpath \"$3\")' --quick\" >\"$1.sh\"; "
    "\"$2\" rank --count 100000 --allow-read \"$3\" \"$1.sh\"";

/* $3 entries in the folder $1.$3, each of which passes the one grid. */
static char MAKE_CROWD[] = "mkdir -p \"$1.$3\"; for n in $(seq \"$3\"); do "
                           "echo 'echo 1' >\"$1.$3/$n.dash\"; done";
static char RANK_CROWD[] =
    "\"$2\" rank --grids examples/grids/example-1.txt \"$1.$3\"";

/* The entry $3 of tests/entries/fitting, on 600 grids, ranked by $4. */
static char MAKE_MANY[] =
    "for _ in $(seq 200); do cat examples/grids/example-[13].txt; "
    "sed '1s/^./0/' examples/grids/example-3.txt; done >\"$1.many\"";
static char HAS_LANGUAGE[] =
    "tests/support/languages.sh \"$3\" >/dev/null || echo no";
static char RANK_FITTING[] = "\"$2\" rank --grids \"$1.many\" --rank-by \"$4\" "
                             "\"tests/entries/fitting/$3\"";

struct bench {
    char *scratch, *solver, *judge, *source, *program;
};

/* `measure` gives a program no environment, but tools are found by PATH. */
static struct cost run_script(const struct bench *bench, char *script,
                              char *entry, char *jobs, FILE *out)
{
    char path[MAX_TEXT];
    snprintf(path, sizeof path, "PATH=%s", getenv("PATH"));
    return measure((char *[]){"env", path, "sh", "-c", script, "sh",
                              bench->scratch, bench->judge, entry, jobs, NULL},
                   out);
}

static struct cost run_quietly(const struct bench *bench, char *script,
                               char *entry, char *jobs)
{
    FILE *unread = open_file(NULL, NULL);
    struct cost cost = run_script(bench, script, entry, jobs, unread);
    fclose(unread);
    return cost;
}

static void bench_c(const struct bench *bench)
{
    double one[ROUNDS];
    double two[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        double bare = run_quietly(bench, LOOP_C, bench->program, NULL).time;
        one[i] = run_quietly(bench, RANK_C, bench->source, "1").time / bare;
        two[i] = run_quietly(bench, RANK_C, bench->source, "2").time / bare;
    }
    printf("\nrank, confined, against a bare shell loop\n"
           "  %s with its build, --jobs 1  %.2f times\n"
           "  %s with its build, --jobs 2  %.2f times\n",
           bench->source, median(one, ROUNDS), bench->source,
           median(two, ROUNDS));
    fflush(stdout);
}

static void bench_python(const struct bench *bench)
{
    char python[MAX_TEXT] = "";
    double ratio[FEW_ROUNDS];
    FILE *found = open_file(NULL, NULL);
    run_script(bench, FIND_PYTHON, NULL, NULL, found);
    rewind(found);
    bool is_installed = fgets(python, sizeof python, found) != NULL;
    fclose(found);
    if (!is_installed)
        return;
    for (int i = 0; i < FEW_ROUNDS; i++) {
        double bare = run_quietly(bench, LOOP_PYTHON, NULL, NULL).time;
        ratio[i] = run_quietly(bench, RANK_PYTHON, NULL, NULL).time / bare;
    }
    printf("  Python, --jobs 1  %.2f times; the loop starts %s",
           median(ratio, FEW_ROUNDS), python);
    fflush(stdout);
}

static void bench_twins(const struct bench *bench)
{
    double ratio[ROUNDS];
    run_quietly(bench, MAKE_TWINS, bench->source, NULL);
    for (int i = 0; i < ROUNDS; i++) {
        FILE *times = open_file(NULL, NULL);
        double first = 0;
        double second = 0;
        run_script(bench, RANK_TWINS, NULL, NULL, times);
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

static void bench_crowd(const struct bench *bench)
{
    double ratio[FEW_ROUNDS];
    run_quietly(bench, MAKE_CROWD, "500", NULL);
    run_quietly(bench, MAKE_CROWD, "5000", NULL);
    for (int i = 0; i < FEW_ROUNDS; i++)
        ratio[i] = run_quietly(bench, RANK_CROWD, "5000", NULL).processor /
                   run_quietly(bench, RANK_CROWD, "500", NULL).processor;
    printf("5,000 entries take %.1f times the processor time of 500\n",
           median(ratio, FEW_ROUNDS));
    fflush(stdout);
}

static bool has_language(const struct bench *bench, char *language)
{
    FILE *said = open_file(NULL, NULL);
    run_script(bench, HAS_LANGUAGE, language, NULL, said);
    rewind(said);
    bool is_installed = getc(said) == EOF;
    fclose(said);
    return is_installed;
}

static void bench_sharing(const struct bench *bench)
{
    static char *const entries[][2] = {{"Python", "program.py"},
                                       {"Python", "function.py3"},
                                       {"Ruby", "program.rb"},
                                       {"Ruby", "function.rb"},
                                       {"Ruby", "flags.rb"}};
    run_quietly(bench, MAKE_MANY, NULL, NULL);
    printf("\n600 grids, with a start for each and with shared starts\n");
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++) {
        char *entry = entries[i][1];
        if (!has_language(bench, entries[i][0]))
            continue;
        double single = run_quietly(bench, RANK_FITTING, entry, "seconds").time;
        double shared = run_quietly(bench, RANK_FITTING, entry, "bytes").time;
        printf("  %-13s %5.1f s %5.1f s  %4.1f times as fast\n", entry,
               single / 1000, shared / 1000, single / shared);
        fflush(stdout);
    }
}

int main(int argc, char **argv)
{
    need(argc == 6, "reading the arguments");
    struct bench bench = {argv[1], argv[2], argv[3], argv[4], argv[5]};
    run_quietly(&bench, MAKE_SETS, NULL, NULL);
    bench_c(&bench);
    bench_python(&bench);
    bench_twins(&bench);
    bench_crowd(&bench);
    printf("Peak memory of the judge with --count 100000: %.1f MB\n",
           run_quietly(&bench, RANK_MANY, bench.solver, NULL).memory);
    bench_sharing(&bench);
    return 0;
}
