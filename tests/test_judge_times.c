/*
 * The seconds column. Times are made up or compared, so no test waits for one.
 */
#include "../examples/judge/contest/private.h"
#include "../examples/judge/report/report.h"

#undef COUNT
#include "support/cmocka_all.h"

#include <string.h>
#include <unistd.h>

static void print_table(const struct options *options, struct entries entries,
                        const struct writeup *writeups, char *text, size_t size)
{
    FILE *file = tmpfile();
    int screen = dup(STDOUT_FILENO);
    fflush(stdout);
    dup2(fileno(file), STDOUT_FILENO);
    table_print(&(struct ranking){&(struct judging){.options = options},
                                  entries, writeups});
    fflush(stdout);
    dup2(screen, STDOUT_FILENO);
    close(screen);
    rewind(file);
    text[fread(text, 1, size - 1, file)] = '\0';
    fclose(file);
}

TEST(seconds_can_rank_and_tie_at_a_hundredth)
{
    static struct entry entry[] = {
        {.place = "/slow"}, {.place = "/fast"}, {.place = "/tied"}};
    const double seconds[] = {12.5, 2.249, 2.251};
    char text[1024];
    static struct result result[COUNT(entry)];
    struct writeup writeup[COUNT(entry)];
    for (int i = 0; i < COUNT(entry); i++) {
        result[i].seconds = seconds[i];
        entry[i].decisive = &result[i];
        writeup[i] = (struct writeup){.language = bytes_of("sh")};
    }
    print_table(&(struct options){.rank_by = SECONDS, .style = TSV_TABLE},
                (struct entries){.entry = entry, .count = COUNT(entry)},
                writeup, text, sizeof text);
    assert_string_equal(strchr(text, '\n') + 1,
                        "1\tfast\tsh\t0\t0\tok\t-\t2.25\t0.00\n"
                        "1\ttied\tsh\t0\t0\tok\t-\t2.25\t0.00\n"
                        "3\tslow\tsh\t0\t0\tok\t-\t12.50\t10.25\n");
}

static struct judging judging_on(struct test *grids, size_t count)
{
    static struct options options = {.allow = {.all = true}, .jobs = 1};
    static struct machine machine;
    if (!machine.runner)
        machine_open(&machine, &options);
    return (struct judging){.options = &options,
                            .machine = &machine,
                            .tests = {.test = grids, .count = count}};
}

static struct program shell_program(const char *script)
{
    struct program program = {.timeout = 200};
    words_split(&program.command, "/bin/sh -c");
    words_add(&program.command, script);
    return program;
}

/* A run that sleeps has had that time, whatever the machine's speed. */
TEST(a_trial_adds_up_the_time_of_its_runs)
{
    struct test grids[] = {{.grid = solver_target()},
                           {.grid = solver_target()}};
    struct judging judging = judging_on(grids, COUNT(grids));
    struct program program = shell_program("sleep 0.3");
    bool forgiven = false;
    double start = solver_clock();
    struct result result =
        trial_until_failure(&judging, &program, NULL, false, &forgiven);
    assert_true(result.seconds > 0.55);
    assert_true(result.seconds < solver_clock() - start);
    program_free(&program);
}

/* The first entry to meet a grid would otherwise pay for the judge's search. */
TEST(a_run_does_not_search_for_the_shortest_answer_but_a_whole_trial_does)
{
    struct test grid = {.grid = solver_flip(solver_target(), "1")};
    struct judging judging = judging_on(&grid, 1);
    struct program program = shell_program("printf 111");
    bool forgiven = false;
    struct judgement run = trial_one_grid(&judging, &program, 0);
    outcome_free(&run.outcome);
    assert_int_equal(run.verdict, OK);
    assert_false(grid.searched);
    struct result result =
        trial_until_failure(&judging, &program, NULL, false, &forgiven);
    assert_int_equal(result.moves, 3);
    assert_int_equal(result.shortest, 1);
    program_free(&program);
}
