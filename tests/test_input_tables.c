/* A table may have titles and any header, and cannot lose a grid unseen. */
#include "support/board.h"
#include "support/shell.h"

#include <stdio.h>
#include <string.h>

/*
 * In these tables @ stands for a grid that needs 2I, and ^ for it in 81 fields.
 */
static const struct result *solve_table(const char *table)
{
    const struct board board = board_after(board_target(), "I2");
    char text[4096];
    FILE *file = fmemopen(text, sizeof text, "w");
    for (const char *at = table; *at; at++) {
        if (*at == '@')
            fputs(board.digits, file);
        else if (*at == '^')
            for (int cell = 0; cell < 81; cell++)
                fprintf(file, cell ? ",%c" : "%c", board.digits[cell]);
        else
            fputc(*at, file);
    }
    fclose(file);
    return run(text, "unscramble --batch");
}

TEST(titles_one_header_comments_and_rulers_are_skipped)
{
    const char *tables[] = {
        "name,grid (9x9)\na,@\nb,@",
        "Puzzles,\nRound 2,\n2026-12-25,\n\nname,grid\na,@\nb,@",
        "\"Puzzles\",\"\"\n\"name\",\"grid\"\na,@\nb,@",
        "name,grid,\na,@,x\nb,@,x",
        ",grid\n0,@\n1,@",
        "row1;row2\na;@\nrow1;row2\nb;@\nrow1;row2",
        "name,grid\na,@\n\xEF\xBB\xBF\"name\", \"grid\"\r\nb,@",
        "# by Ann, 2026\nname,grid\n# Easy,\na,@\n,\n-,-\nb,@\n#Total,2",
        "| Puzzles | |\n| name | grid |\n|---|---|\n| a | @ |\n| b | @ |",
        "Any words, of any, other shape\na\t@\nMore, of, them\nb\t@",
        "name,grid\na,@\nTitle,,\nid,grid,moves\n1,@,2",
        "\"id\": 1,\n\"grid\": \"@\",\n\"id\": 2,\n\"grid\": \"@\",",
        "Grid 1, easy\n@\nGrid 2, hard\nname,grid\n@"};
    for (int i = 0; i < COUNT(tables); i++)
        assert_prints(solve_table(tables[i]), 0, "2I\n2I\n");
}

TEST(what_stood_above_an_earlier_grid_is_no_header)
{
    assert_prints(solve_table("Grid 1, easy\n@\nname,grid\na,@"), 0,
                  "2I\n2I\n");
}

TEST(a_header_may_name_all_81_cells)
{
    char table[1024] = "";
    for (int cell = 0; cell < 81; cell++)
        sprintf(table + strlen(table), "%c%d%s", 'A' + cell % 9, 1 + cell / 9,
                cell < 80 ? "," : "\n^");
    assert_prints(solve_table(table), 0, "2I\n");
}

TEST(a_lost_grid_is_refused_wherever_it_stands)
{
    const char *values[] = {"NA", "null", "#N/A",      "\"\"",           "",
                            "-",  "0",    "927354389", "927354389194762"};
    const char *tables[][3] = {
        {"name,grid\nb,%s\nc,@", "", "stdin:2: "},
        {"name,grid\na,@\nb,%s\nc,@", "2I\n", "stdin:3: "},
        {"@;a\n\n%s;b", "2I\n", "stdin:3: "},
        {"7\t%s\n8\t@", "", "stdin:1: "}};
    for (int i = 0; i < COUNT(tables); i++) {
        for (int k = 0; k < COUNT(values); k++) {
            char table[80];
            snprintf(table, sizeof table, tables[i][0], values[k]);
            const struct result *result = solve_table(table);
            assert_int_equal(result->status, 2);
            assert_string_equal(result->out, tables[i][1]);
            assert_contains(result->err, tables[i][2]);
        }
    }
}

TEST(any_other_line_with_as_many_fields_is_refused)
{
    const char *cases[][2] = {
        {"name,grid\nEasy,\na,@", "stdin:2: "},
        {"a,@\nTotal,1", "stdin:2: "},
        {"a,@\nname,grid", "stdin:2: "},
        {"name,grid\na,@\nid,puzzle", "stdin:3: "},
        {"name,grid\nunit,digits\nmore,words\na,@", "stdin:2: "},
        {"name,-2.5\na,@", "stdin:1: "},
        {",grid\neasy,NA\na,@", "stdin:2: "},
        {"a,@\n\"Smith, J\",NA", "stdin:2: "},
        {"a,@\nb,@,note\n@\nc,NA", "stdin:4: "},
        {"name,grid\n,@\nb,NA\nc,@", "stdin:3: "},
        {"100000001,@\n100000002,NA\n100000003,@", "stdin:2: "},
        {"{\"id\": 1, \"grid\": null}\n{\"id\": 2, \"grid\": \"@\"}",
         "stdin:1: "}};
    for (int i = 0; i < COUNT(cases); i++) {
        const struct result *result = solve_table(cases[i][0]);
        assert_int_equal(result->status, 2);
        assert_contains(result->err, cases[i][1]);
        assert_contains(result->err, "start it with #");
    }
}

/* The manual states both. */
TEST(a_first_row_with_no_grid_passes_for_a_header_and_outside_a_table_is_unseen)
{
    assert_prints(solve_table("easy,NA\nhard,@"), 0, "2I\n");
    assert_prints(solve_table("@\nNA\n@"), 0, "2I\n2I\n");
}
