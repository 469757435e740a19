/* Files as pandas, spreadsheets and JSON libraries write them. */
#include "support/shell.h"

/*
 * A solvable grid and an unsolvable one, each on a line, as a filter leaves
 * them.
 */
static void assert_reads(const char *filter)
{
    assert_prints(run("",
                      "{ cat examples/grids/example-3.txt; yes 111111111 | "
                      "head -n 9; } | "
                      "paste -d '' - - - - - - - - - | %s | unscramble --batch",
                      filter),
                  1, "2I\n-\n");
}

#define ROWS "s/[0-9]\\{9\\}/"

TEST(pandas_may_number_the_rows_and_the_columns)
{
    assert_reads("{ echo ,0; awk '{ print NR - 1 \",\" $0 }'; }");
    assert_reads("{ seq -s , 0 80; sed 's/./,&/g; s/,//'; }");
    assert_reads("{ echo ,$(seq -s , 0 80); sed 's/./,&/g' | awk '{ print NR + "
                 "8 $0 }'; }");
    assert_reads("{ echo ,$(seq -s , -f c%g 81); sed 's/./,&/g' | awk '{ print "
                 "NR $0 }'; }");
}

TEST(every_cell_of_a_series_may_be_quoted)
{
    assert_reads("awk 'BEGIN { print \"\\\"\\\",\\\"0\\\"\" } { print \"\\\"\" "
                 "NR - 1 \"\\\",\\\"\" $0 \"\\\"\" }'");
}

TEST(a_quoted_note_may_take_two_lines_in_any_column)
{
    assert_reads(
        "sed 's/.*/a,&,\"one, 1\\n\"\"two\"\" 2\"/; 1i name,grid,note'");
    assert_reads("sed 's/^/\"one\\r\\ntwo\";/; 1i note;grid'");
}

TEST(a_quoted_cell_may_hold_nine_lines)
{
    assert_reads("sed '" ROWS
                 "&\\n/g; s/^/a,\"/; s/\\n$/\",21/; 1i name,grid,moves'");
    assert_reads("sed '" ROWS "&\\r\\n/g; s/^/\"/; s/$/\";7\\r/'");
}

TEST(a_quoted_cell_that_is_no_grid_hides_nothing)
{
    assert_reads("sed '1i # a,\"123456789'");
    const char *cells[] = {"a,\"123456789\nx1\n123456789\nx\"",
                           "a,\"123456789\n\"",
                           "a,\"a note that is never closed"};
    for (int i = 0; i < COUNT(cells); i++)
        assert_trouble(
            run(cells[i],
                "awk 1 - examples/grids/test-1.txt | unscramble --batch"),
            "stdin:");
}

TEST(a_json_string_may_have_newlines_between_its_rows)
{
    assert_reads("sed '" ROWS "&\\\\n/g; s/.*/{\"grid\": \"&\"}/'");
    assert_reads(
        "sed '" ROWS
        "\\\\r\\\\n&/g; s/.*/\"&\",/; 1s/^/[/; $s/,$/]/' | tr -d '\\n'");
}

TEST(json_may_have_a_digit_on_each_line)
{
    assert_reads("sed '" ROWS
                 "[\\n&],\\n/g; s/[0-9]/  &,\\n/g; s/,\\n]/\\n]/g'");
    assert_reads("sed 's/./ &,\\n/g; s/,\\n$//; s/.*/{\\n\"grid\": "
                 "[\\n&\\n],\\n\"note\": null\\n}/'");
}

TEST(a_digit_too_many_is_no_index_unless_the_rest_is_a_grid)
{
    assert_trouble(run("", "tr -d '\\n' <examples/grids/test-1.txt | "
                           "sed 's/./&,/g; s/$/7/' | unscramble"),
                   "stdin:1: wrong row length: 82");
}
