/* Each recipe for a header or a footer works, just as the manual gives it. */
#include "support/judging.h"

#define RECIPE(name, language, entry, way)                                     \
    TEST(the_recipe_for_##name##_works)                                        \
    {                                                                          \
        need_language(language);                                               \
        assert_prints(run("", SCRIPT "recipe.sh " entry), 0, way "\tok\n");    \
    }

RECIPE(a_list_of_rows, "Python", "rows.py", "Python function")
RECIPE(an_argument, "Perl", "argument.pl", "Perl")
RECIPE(an_earlier_function, "Python", "first.py", "Python function")
RECIPE(perl_p0, "Perl", "p0.pl", "Perl -p0")
RECIPE(a_function_with_no_final_newline, "Python", "bare.py", "Python")

TEST(the_recipe_for_c_works)
{
    assert_prints(run("", SCRIPT "recipe.sh buffer.c"), 0, "C\tok\n");
    assert_prints(run("", SCRIPT "recipe.sh argv.c"), 0, "C\tok\n");
}

TEST(the_recipe_for_a_program_with_no_final_newline_works)
{
    need_language("Perl");
    assert_prints(run("", SCRIPT "recipe-cut.sh"), 0, "cut.pl\tPerl\tok\n");
}
