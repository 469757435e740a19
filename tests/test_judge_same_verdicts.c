/*
 * Every entry whose language has a server gets the same verdict shared and
 * singly. shared.sh prints any difference before it counts the verdicts.
 */
#include "support/judging.h"

static void need_served_languages(void)
{
    static const char *const languages[] = {
        "Java", "JavaScript", "Python", "Python 2", "Ruby", "Ruby 3.4"};
    need_plain_build();
    need_confinement();
    for (int i = 0; i < COUNT(languages); i++)
        need_language(languages[i]);
}

/* Each is right on all but the last grid, and there only by what others left.
 */
TEST(nothing_that_one_grid_leaves_can_help_another)
{
    need_served_languages();
    assert_prints(run("", SCRIPT "shared.sh state"), 0, "2 crash 13 wrong\n");
}

TEST(an_entry_that_does_not_fit_its_server_still_passes)
{
    need_served_languages();
    assert_prints(run("", SCRIPT "shared.sh unusual"), 0, "6 ok\n");
}

#define SAME(name, folders, verdicts)                                          \
    TEST(sharing_changes_no_verdict_of_##name)                                 \
    {                                                                          \
        need_served_languages();                                               \
        assert_prints(run("", SCRIPT "shared.sh " folders), 0, verdicts "\n"); \
    }

SAME(entries_that_fit, "fitting", "9 ok")
SAME(right_python, "right/python", "13 ok")
SAME(right_python_2, "right/python-2", "6 ok")
SAME(right_javascript, "right/javascript", "15 ok")
SAME(right_ruby, "right/ruby right/ruby-3.4", "15 ok")
SAME(right_java, "right/java", "4 ok")
SAME(entries_with_parts, "joined recipes", "2 build 2 crash 3 ok 2 wrong")
SAME(wrong_entries, "errors guards long once wrong",
     "1 build 11 crash 3 format 14 wrong")
