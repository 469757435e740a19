/* A table may have titles and any header, and cannot lose a grid unseen. */
#include "support/template.h"

#include <stdio.h>
#include <string.h>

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
        "Puzzles\n| name | grid |\n|---|---|\n| a | @ |\n| b | @ |",
        "Any words, of any, other shape\na\t@\nb\t@",
        "name,grid\na,@\nRound 2\nname,grid\nb,@\nGood luck",
        "Grid 1\n^\nGrid 2, hard\n^",
        "0,1,2,3,4,5,6,7,8\n@\n@",
        "name,grid\na,@\n# Title,,\nid,grid,moves\n1,@,2",
        "\"id\": 1,\n\"grid\": \"@\",\n\"id\": 2,\n\"grid\": \"@\",",
        "Grid 1, easy\n@\nGrid 2, hard\nname,grid\n@"};
    for (int i = 0; i < COUNT(tables); i++)
        assert_prints(solve_template(tables[i]), 0, "2I\n2I\n");
}

TEST(what_stood_above_an_earlier_grid_is_no_header)
{
    assert_prints(solve_template("Grid 1, easy\n@\nname,grid\na,@"), 0,
                  "2I\n2I\n");
}

TEST(a_header_may_name_all_81_cells)
{
    char table[1024] = "";
    for (int cell = 0; cell < 81; cell++)
        sprintf(table + strlen(table), "%c%d%s", 'A' + cell % 9, 1 + cell / 9,
                cell < 80 ? "," : "\n^");
    assert_prints(solve_template(table), 0, "2I\n");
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
            const struct result *result = solve_template(table);
            assert_int_equal(result->status, 2);
            assert_string_equal(result->out, tables[i][1]);
            assert_contains(result->err, tables[i][2]);
        }
    }
}

TEST(any_other_line_of_a_table_is_refused)
{
    const char *cases[][2] = {
        {"name,grid\nEasy,\na,@", "stdin:2: "},
        {"a,@\nTotal,1", "stdin:2: "},
        {"a,@\nname,grid", "stdin:2: "},
        {"name,grid\na,@\nid,puzzle", "stdin:3: "},
        {"name,grid\nunit,digits\nmore,words\na,@", "stdin:2: "},
        {"easy,NA\nhard,@", "stdin:1: "},
        {"easy,\nhard,@", "stdin:1: "},
        {"name\tgrid\neasy\nhard\t@", "stdin:2: "},
        {"name\tgrid\neasy\t@\nhard", "stdin:3: "},
        {"a,@\nRound 2\nb,@", "stdin:2: "},
        {"name,grid\na,@\nb,\nname,grid\nc,@", "stdin:3: "},
        {"name,-2.5\na,@", "stdin:1: "},
        {",grid\neasy,NA\na,@", "stdin:2: "},
        {"a,@\n\"Smith, J\",NA", "stdin:2: "},
        {"a,@\nb,@,note\n@\nc,NA", "stdin:4: "},
        {"name,grid\n,@\nb,NA\nc,@", "stdin:3: "},
        {"7,NA\n,@\n9,@", "stdin:1: "},
        {"100000001,@\n100000002,NA\n100000003,@", "stdin:2: "}};
    for (int i = 0; i < COUNT(cases); i++) {
        const struct result *result = solve_template(cases[i][0]);
        assert_int_equal(result->status, 2);
        assert_contains(result->err, cases[i][1]);
        assert_contains(result->err, "start it with #");
    }
}

TEST(a_table_has_only_the_separator_beside_its_grid)
{
    const char *cases[][2] = {
        {"name;grid;seconds\na;@;1,5\nb;NA;2", "stdin:3: "},
        {"name;grid;seconds\na;@;2\nb;NA;1,5", "stdin:3: "},
        {"name,note,grid\na,fine,@\nb,see a; b,NA", "stdin:3: "},
        {"a;NA;1,5\nb;@;2", "stdin:1: "},
        {"a;^;x\nb;NA;x", "stdin:2: "},
        {"\t@,a\n\tNA,b", "stdin:2: "},
        {"a,@\t\nb,NA", "stdin:2: "},
        {"| a, b | @ |\n| c | NA |", "stdin:2: "}};
    for (int i = 0; i < COUNT(cases); i++) {
        const struct result *result = solve_template(cases[i][0]);
        assert_int_equal(result->status, 2);
        assert_contains(result->err, cases[i][1]);
    }
}

TEST(nine_digits_beside_a_grid_do_not_make_it_a_rows_label)
{
    assert_prints(solve_template("easy,@,123456789\n@;12,75;12,75;7"), 0,
                  "2I\n2I\n");
}

TEST(a_grid_in_81_fields_is_a_table_by_itself)
{
    char table[256] = "^\nNA";
    memset(table + strlen(table), ',', 80);
    assert_contains(solve_template(table)->err,
                    "stdin:2: no grid on this line");
}

TEST(a_grid_below_a_header_is_in_a_table_though_its_other_cells_are_empty)
{
    const char *tables[] = {"grid,notes\n@,\nNA,", "notes\tgrid\n\t@\n\tNA",
                            ",grid\n,@\n,NA",
                            "| grid | notes |\n| @ | |\n| NA | |"};
    for (int i = 0; i < COUNT(tables); i++) {
        const struct result *result = solve_template(tables[i]);
        assert_string_equal(result->out, "2I\n");
        assert_contains(result->err, "stdin:3: no grid on this line");
    }
}

TEST(indented_titles_and_json_make_no_header)
{
    assert_prints(solve_template("\tEasy\n\t@\n\tHard\n\t@"), 0, "2I\n2I\n");
    assert_prints(solve_template("\"tags\": [\"a\", \"b\"]\n\"grid\": \"@\",\n"
                                 "\"name\": \"b\",\n\"grid\": \"@\","),
                  0, "2I\n2I\n");
}

TEST(a_hash_and_a_small_number_start_no_remark)
{
    assert_contains(solve_template("id,grid\n#1,NA\n#2,@")->err, "stdin:2: ");
    assert_contains(solve_template("#1,@\n#2,NA")->err, "stdin:2: ");
    assert_prints(solve_template("id,grid\n#1,@\n# 2,NA\n#3,@"), 0, "2I\n2I\n");
}

TEST(a_separator_in_quotes_makes_no_column)
{
    assert_trouble(solve_template("name,grid\na,TBD\n\"b, c\",@"),
                   "stdin:2: no grid on this line");
}

TEST(a_missing_value_between_grids_of_nine_lines_is_refused)
{
    const struct result *result = solve_template("~\nNA\n~");
    assert_int_equal(result->status, 2);
    assert_string_equal(result->out, "2I\n");
    assert_contains(result->err, "stdin:10: no grid on this line");
}
