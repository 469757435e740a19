/* Grids as people save them are read; anything else gets a cause and a place.
 */
#include "support/shell.h"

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
    };
    for (int i = 0; i < COUNT(filters); i++)
        assert_prints(solve_through(filters[i]), 0, "2I");
}

TEST(captions_are_skipped_before_and_after)
{
    const char *captions[] = {"Grid 01",
                              "```text",
                              "```",
                              "-----",
                              "A B C D E F G H I",
                              "Saved 2026-12-25 19:00",
                              "id 123456789",
                              "Сетка 2026-12-25",
                              "Πλέγμα 7",
                              "شبكة 3",
                              "ग्रिड 4",
                              "第1题",
                              "図 1",
                              "Gr\366\337e 9"};
    for (int i = 0; i < COUNT(captions); i++)
        assert_prints(run(captions[i], "c=$(cat); { echo \"$c\"; "
                                       "cat examples/grids/example-3.txt; "
                                       "echo \"$c\"; } | unscramble"),
                      0, "2I");
}

TEST(one_stray_character_is_never_a_caption)
{
    const char *strays[] = {"l", "O", ".", "-", "é", "図", "\xC2\xA0", "’"};
    for (int i = 0; i < COUNT(strays); i++) {
        assert_trouble(run("",
                           "sed '1s/4/%s/' examples/grids/example-3.txt | "
                           "unscramble",
                           strays[i]),
                       "stdin:1: stray character");
        assert_trouble(run("",
                           "sed '9s/$/%s/' examples/grids/example-3.txt | "
                           "unscramble",
                           strays[i]),
                       "stdin:9: stray character");
    }
}

TEST(errors_name_the_line_and_the_cause)
{
    const char *cases[][2] = {
        {"true", "unscramble: stdin: no grid"},
        {"echo Only words", "unscramble: stdin: no grid"},
        {"sed 9d", "stdin:8: too few rows: 8 of 9\n"},
        {"sed '1s/1/NaN/'", "8 of 9; line 1 was taken for a caption"},
        {"sed '5s/.*/Grid 2/'", "stdin:5: too few rows: 4 of 9, then text"},
        {"sed '4s/.$//'", "stdin:4: wrong row length: 8,"},
        {"sed '4s/$/1/' | tr '\\n' '\\r'", "stdin:4: wrong row length: 10,"},
        {"awk '{ printf \"%s\\r\\n\", NR == 7 ? 1 : $0 }'", "stdin:7: wrong"},
        {"tr -d '\\n'; echo 1", "stdin:1: wrong row length: 82,"},
        {"echo 123456789; tr -d '\\n'", "stdin:2: wrong row length: 81,"},
        {"sed '6s/1/l/'", "stdin:6: stray character 'l' after 4 of"},
        {"sed '2s/9/\033/'", "stdin:2: stray character '\\x1B'"},
        {"sed 's/^/\xC2\xA0\xC2\xA0/'", "stdin:1: stray character '\\xC2'"},
        {"sed p", "stdin:10: a tenth row or a second grid; only --batch"},
        {"printf '\\377\\3761\\000'", "stdin:1: NUL byte; if this is UTF-16"},
        {"cat; printf '\\000'", "stdin:10: NUL byte"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        assert_trouble(solve_through(cases[i][0]), cases[i][1]);
}

TEST(a_grid_may_take_one_mebibyte_and_no_more)
{
    assert_prints(solve_through("yes '' | head -c 1048486; cat"), 0, "2I");
    assert_trouble(solve_through("yes '' | head -c 1048487; cat"), "1 MiB");
}

TEST(endless_input_is_refused)
{
    assert_trouble(solve_through("yes ''"), "more than 1 MiB");
    assert_trouble(solve_through("yes title"), "more than 1 MiB");
    assert_trouble(solve_through("cat; yes title"), "more than 1 MiB");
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layout_changes_nothing),
        cmocka_unit_test(captions_are_skipped_before_and_after),
        cmocka_unit_test(one_stray_character_is_never_a_caption),
        cmocka_unit_test(errors_name_the_line_and_the_cause),
        cmocka_unit_test(a_grid_may_take_one_mebibyte_and_no_more),
        cmocka_unit_test(endless_input_is_refused),
        cmocka_unit_test(a_file_error_names_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
