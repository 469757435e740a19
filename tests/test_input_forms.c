/* Grids as people save them are read; all else gets a cause and a place. */
#include "support/shell.h"

#include <stdio.h>

/* Pass the third example through a shell filter, then solve it. */
static const struct result *solve_through(const char *filter)
{
    return run("", "{ %s; } <examples/grids/example-3.txt | unscramble",
               filter);
}

TEST(layout_changes_nothing)
{
    const char *filters[] = {
        "awk '{ printf \"%s\\r\\n\", $0 }'",
        "tr '\\n' '\\r'",
        "head -c 89",
        "printf '\\357\\273\\277'; cat",
        "printf '\\357\\273\\277\\r\\n'; cat",
        "echo; sed G",
        "sed 's/./& /g'",
        "sed 's/./&,/g'",
        "sed 's/./;&/g'",
        "sed 's/.../&\t/g'",
        "sed 's/^/    /'",
        "sed 's/$/;;;/; G; s/$/;;;/'",
        "tr -d '\\n'",
        "tr '\\n' ' '",
        "sed 's/../& /'",
        "tr -d '\\n' | sed 's/..../& /'",
    };
    for (int i = 0; i < COUNT(filters); i++)
        assert_prints(solve_through(filters[i]), 0, "2I");
}

TEST(rows_may_be_dressed_as_code_tables_or_pictures)
{
    const char *filters[] = {
        ("sed 's/./&, /g; s/, $/],/; s/^/[/; 1s/^/array([/; "
         "$s/,$/], dtype=int32)/'"),
        "sed 's/./&. /g; s/ $/]/; s/^/ [/; 1s/ /[/; $s/$/]/'",
        ("sed 's/./&,/g; s/.*/{&}, \\/\\/ a row/; 1s/^/int g[9][9] = {/'; "
         "echo '};'"),
        "echo '{\"id\": 3, \"grid\": ['; sed 's/.*/\"&\",/'; echo ']}'",
        "sed 's/./\"&\",/g'",
        "sed 's/.*/“&”/'",
        "echo '|A|B|'; echo '|:-:|--|'; sed 's/./| & /g; s/$/|/'",
        "sed 's/.../│ & /g; 3a ├─┼─┤' | sed '7a +-+-+'",
        "sed 's/./&\xC2\xA0/g'",
        "sed 's/./&\xE2\x80\xAF/g'",
        "sed 's/^/- /'",
        "sed 's/$/ # 1 of 9/'",
        "awk '{ print NR \" -> \" $0 }'",
        "awk '{ print NR \". \" $0 }'",
        "cat -n",
        "awk '{ print \"Row \" NR \": \" $0 }'",
        "echo 'grid: |'; sed 's/^/  /'",
        "echo '╔═╗'; sed 's/.../║ & /g'",
        "unscramble explain --answer '' | tail -n 10",
    };
    for (int i = 0; i < COUNT(filters); i++)
        assert_prints(solve_through(filters[i]), 0, "2I");
}

TEST(a_data_frame_may_have_a_header_and_an_index)
{
    const char *filters[] = {
        "echo ,0,1,2,3,4,5,6,7,8; sed 's/./,&/g' | awk '{ print NR - 1 $0 }'",
        "echo 0,1,2,3,4,5,6,7,8; sed 's/./,&/g; s/,//'",
        "echo c1,c2,c3,c4,c5,c6,c7,c8,c9; sed 's/./,&/g; s/,//'",
        "seq -f '[,%g]' 9 | xargs; awk '{ print \"[\" NR \",]\", $0 }'",
        "seq -s '|' 9; echo '-|-'; sed 's/./&|/g'",
        "seq -s ' ' 9; echo; sed G",
        "seq -s , -f cell%g 81; tr -d '\\n' | sed 's/./,&/g; s/,//'",
    };
    for (int i = 0; i < COUNT(filters); i++)
        assert_prints(solve_through(filters[i]), 0, "2I");
    assert_prints(solve_through("seq -s , 9; sed 1s/1/0/"), 1, "");
    assert_prints(solve_through("seq -s ' ' 9; tr 1-9 1 | cat -n"), 1, "");
}

TEST(a_whole_grid_may_have_a_name_a_comment_or_fields)
{
    const char *forms[] = {"%s#Easy",       "%sEasy",
                           "%s\\t2\\t2I",   "7,%s,5",
                           "grid 12: %s",   "名称：%s",
                           "%s 2026-12-25", "{\"id\": 1, \"grid\": \"%s\"}"};
    for (int i = 0; i < COUNT(forms); i++)
        assert_prints(run(forms[i],
                          "printf \"$(cat)\" $(tr -d '\\n' "
                          "<examples/grids/example-3.txt) | unscramble"),
                      0, "2I");
    assert_prints(solve_through("printf '17 '; tr '\\n' ' '; echo 2 2I"), 0,
                  "2I");
}

TEST(titles_are_skipped_before_and_after)
{
    const char *titles[] = {"Grid 01",
                            "```text",
                            "```",
                            "-----",
                            "#1",
                            "2.",
                            "(3)",
                            "[40]",
                            "5)",
                            "2026-12-25",
                            "25.12.2026",
                            "1/5/2026 9:00",
                            "1. Drawn from 123456789",
                            "seed 18446744073709551615",
                            "A B C D E F G H I",
                            "Saved 2026-12-25 19:00",
                            "id 123456789",
                            "20261225 puzzle",
                            "# 100000000 moves",
                            "[INFO] seed 123456789",
                            "{\"seed\": 123456789}",
                            "seed 18446744073709551615, 20 moves",
                            "パズル 123456789",
                            "№ 1",
                            "Сетка 2026-12-25",
                            "Πλέγμα 7",
                            "شبكة 3",
                            "ग्रिड 4",
                            "第1题",
                            "図 1",
                            "Gr\366\337e 9"};
    for (int i = 0; i < COUNT(titles); i++)
        assert_prints(run(titles[i], "c=$(cat); { echo \"$c\"; "
                                     "cat examples/grids/example-3.txt; "
                                     "echo \"$c\"; } | unscramble"),
                      0, "2I");
}

TEST(a_letter_or_a_minus_among_the_digits_is_named)
{
    const char *strays[][2] = {{"l", "'l'"},
                               {"-", "'-'"},
                               {"é", "'é' (U+00E9)"},
                               {"図", "'図' (U+56F3)"},
                               {"\351", "'\\xE9'"}};
    const char *places[][2] = {
        {"1s/4/", "4"}, {"1s/^/", "1"}, {"1s/$/", "10"}, {"1s/.../&", "4"}};
    for (int i = 0; i < COUNT(strays); i++) {
        for (int k = 0; k < COUNT(places); k++) {
            char cause[80];
            snprintf(cause, sizeof cause,
                     "stdin:1: stray character %s at position %s\n",
                     strays[i][1], places[k][1]);
            assert_trouble(
                run("", "sed '%s%s/' examples/grids/example-3.txt | unscramble",
                    places[k][0], strays[i][0]),
                cause);
        }
    }
}

TEST(what_could_be_a_row_or_a_grid_is_never_skipped)
{
    const char *cases[][2] = {
        {"echo 123", "wrong row length: 3,"},
        {"echo '[1, 2, 3]'", "wrong row length: 3,"},
        {"echo 12345678", "wrong row length: 8,"},
        {"echo 1234−6789", "stray character U+2212 at position 5"},
        {"echo x $g | tr 1-7 .", "stdin:10: this looks like a grid"},
        {"echo 123456-789", "stray character '-'"},
        {"sed '4s/$/ or 123456789/' $f", "has words or numbers beside it"},
        {"echo 9.27E+80", "saved as a number"},
        {"echo name,9.27354e+80", "saved as a number"},
        {"echo '1 2 3 4 5 6 7 8 9 -1'", "stray character '-'"},
        {"echo $g | sed 's/[1-4]/１/g; s/[5-9]/９/g'", "the digits 0 to 9"},
        {"sed 's/[1-4]/১/g; s/[5-9]/৯/g' $f", "stdin:10: this looks"},
        {"echo \"name ${g%?} # short\"", "wrong row length: 80,"},
        {"echo \"${g}1#long\"", "wrong row length: 82,"},
        {"echo \"${g%?} 5\"", "81 digits in unequal groups"},
        {"echo \"name $g\" | head -c 40", "wrong row length: 35,"},
        {"echo \"name $g\" | head -c 26", "wrong row length: 21,"},
        {"echo \"$g,$g\"", "one grid at most"},
        {"echo \"$g to $g\"", "one grid at most"},
        {"echo \"$g ${g%?}\"", "one grid at most"},
        {"echo name $g | sed 's/./& /g' | head -c 70", "length: 30,"},
        {"echo name $g | sed 's/\\([0-9]\\{9\\}\\)/&x/g'", "looks like a grid"},
        {"sed 's/^/Row: /; 4s/.$//' $f", "looks like a grid"},
        {"yes seed 123456789 | head -9", "looks like a grid"},
        {"sed 's/./<td>&/g' $f", "looks like a grid"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        assert_trouble(
            run("",
                "f=examples/grids/example-3.txt; g=$(tr -d '\\n' <$f); "
                "{ cat $f; %s; } | unscramble --batch >/dev/null",
                cases[i][0]),
            cases[i][1]);
}

TEST(labels_must_count_from_0_or_1)
{
    const char *cases[][2] = {
        {"awk '{ print NR % 9 + 1, $0 }'", "stdin:1: expected the label 1"},
        {"sed '1s/^/1 /'", "stdin:1: wrong row length: more than 9"},
        {"awk '{ print NR - (NR < 4), $0 }'", "stdin:4: expected the label 3"},
        {"awk '{ print 10 - NR \": \" $0 }'", "stdin:1: expected the label 1"},
        {"cat -n | sed '3s/.$//'", "stdin:3: expected the label 3"},
        {"sed '3s/^/3 /'", "stdin:3: wrong row length: more than 9"},
        {"awk '{ print NR \": \" (NR == 3 ? \"3 \" : \"\") $0 }'",
         "stdin:3: wrong row length: 10"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        assert_trouble(solve_through(cases[i][0]), cases[i][1]);
}

TEST(errors_name_the_line_and_the_cause)
{
    const char *cases[][2] = {
        {"true", "unscramble: stdin: no grid"},
        {"echo Only words", "unscramble: stdin: no grid"},
        {"sed 9d", "stdin:8: too few rows: 8 of 9\n"},
        {"sed '1s/1/NaN/'", "stdin:1: this line is not a row"},
        {"sed '5s/.*/Grid 2/'",
         "stdin:5: too few rows: 4 of 9, then other text"},
        {"sed '4s/.$//'", "stdin:4: wrong row length: 8,"},
        {"sed '4s/$/1/' | tr '\\n' '\\r'", "stdin:4: wrong row length: 10,"},
        {"awk '{ printf \"%s\\r\\n\", NR == 7 ? 1 : $0 }'", "stdin:7: wrong"},
        {"tr -d '\\n'; echo 1", "stdin:1: wrong row length: 82,"},
        {"echo 123456789; tr -d '\\n'",
         "stdin:1: too few rows: 1 of 9; if this line is a title, start it "
         "with #"},
        {"sed '6s/1/l/'", "stdin:6: stray character 'l' at position 5"},
        {"cat -n | sed '6s/1/l/'",
         "stdin:6: stray character 'l' at position 12"},
        {"sed '6s/1/é/; 6s/^/│/'",
         "stdin:6: stray character 'é' (U+00E9) at position 6"},
        {"sed '2s/9/\033/'", "stdin:2: stray character '\\x1B'"},
        {"sed p", "stdin:10: a tenth row or a second grid; only --batch"},
        {"printf '\\377\\3761\\000'", "stdin:1: NUL byte; if this is UTF-16"},
        {"cat; printf '\\000'", "stdin:10: NUL byte"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        assert_trouble(solve_through(cases[i][0]), cases[i][1]);
}

TEST(a_remark_hides_whatever_it_holds)
{
    const char *hidden[] = {"sed 's/^/# /'",
                            "sed 's/^/#/'",
                            "sed 's/./&,/g; s/^/#/'",
                            "sed 's,^,\t// ,'",
                            "{ printf '#'; tr -d '\\n'; echo; }",
                            "{ printf '# easy,'; tr -d '\\n'; echo; }"};
    for (int i = 0; i < COUNT(hidden); i++)
        assert_prints(run("",
                          "{ %s <examples/grids/example-1.txt; "
                          "cat examples/grids/example-3.txt; } | unscramble",
                          hidden[i]),
                      0, "2I");
    assert_prints(solve_through("sed '4i # 123456789'"), 0, "2I");
    assert_trouble(solve_through("sed 's/^/# /'"), "no grid");
}

TEST(a_grid_may_take_one_mebibyte_and_no_more)
{
    assert_prints(solve_through("yes '' | head -c 1048486; cat"), 0, "2I");
    assert_trouble(solve_through("yes '' | head -c 1048487; cat"), "1 MiB");
}

TEST(endless_input_is_refused)
{
    assert_trouble(solve_through("yes ''"), "more than 1 MiB");
    assert_trouble(solve_through("yes '# title'"), "more than 1 MiB");
    assert_trouble(solve_through("cat; yes '# title'"), "more than 1 MiB");
    assert_trouble(solve_through("yes 1 | tr -d '\\n'"), "more than 1 MiB");
    assert_trouble(solve_through("yes 123456789"), "second grid");
    assert_trouble(solve_through("cat /dev/zero"), "NUL byte");
    assert_trouble(run("", "yes | unscramble --batch"), "more than 1 MiB");
}

TEST(a_file_error_names_the_file)
{
    assert_trouble(run("", "unscramble missing"),
                   "unscramble: missing: No such");
    assert_trouble(run("", "unscramble tests"), "tests: Is a directory");
    assert_trouble(run("12\n", "cd \"$T\"; cat >'a %%s'; unscramble 'a %%s'"),
                   "unscramble: a %s:1: wrong row length");
    assert_trouble(run("", "unscramble 'é\033[2J\n\xC2\x9B'"),
                   "unscramble: é\\x1B[2J\\x0A\\xC2\\x9B: No such");
}

TEST(a_second_grid_on_one_line_needs_batch)
{
    assert_trouble(solve_through("xargs | sed p"),
                   "stdin:2: a tenth row or a second grid");
}
