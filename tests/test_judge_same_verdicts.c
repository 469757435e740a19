/*
 * An entry gets the same verdict among many grids as in single runs. shared.sh
 * prints any difference before it counts the verdicts.
 */
#include "support/judging.h"

#define SAME(name, language, extension, folders, verdicts)                     \
    TEST(name)                                                                 \
    {                                                                          \
        need_plain_build();                                                    \
        need_confinement();                                                    \
        need_language(language);                                               \
        assert_prints(run("", SCRIPT "shared.sh '" extension "' " folders), 0, \
                      verdicts "\n");                                          \
    }

#define PYTHON(name, folders, verdicts)                                        \
    SAME(name##_in_python, "Python", "py3?", folders, verdicts)
#define RUBY(name, folders, verdicts)                                          \
    SAME(name##_in_ruby, "Ruby", "rb", folders, verdicts)

/*
 * Each is right on all but the last grid, and there only by what others left.
 */
PYTHON(nothing_that_one_grid_leaves_can_help_another, "state",
       "1 crash 4 wrong")
RUBY(nothing_that_one_grid_leaves_can_help_another, "state", "2 wrong")

/* Each does what only the real interpreter gets right. */
PYTHON(an_entry_starts_and_ends_as_it_would_alone, "real", "1 ok 2 wrong")
SAME(an_entry_has_nodes_own_library, "JavaScript", "js", "real",
     "1 crash 1 wrong")

PYTHON(right_entries_pass, "fitting unusual right/python", "17 ok")
RUBY(right_entries_pass, "fitting unusual right/ruby", "16 ok")
SAME(right_entries_pass_in_ruby_3_4, "Ruby 3.4", "rb", "right/ruby-3.4", "3 ok")

PYTHON(other_entries_keep_their_verdicts, "joined errors guards once wrong",
       "2 crash 2 format 1 ok 6 wrong")
RUBY(other_entries_keep_their_verdicts, "joined errors guards once wrong",
     "1 crash 1 format 1 ok 1 wrong")
