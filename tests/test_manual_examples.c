/* The manual's console examples print what it says, and its links work. */
#include "support/judging.h"

#define assert_examples_hold(manual)                                           \
    assert_prints(run("", SCRIPT "manual.sh " manual), 0, "")

TEST(the_examples_in_the_readme_hold)
{
    need_confinement();
    need_language("Python");
    assert_examples_hold("README.md");
}

TEST(the_examples_in_the_examples_readme_hold)
{
    assert_examples_hold("examples/README.md");
}

TEST(the_examples_in_the_judges_readme_hold)
{
    need_confinement();
    need_language("awk");
    need_language("Python");
    assert_examples_hold("examples/judge/README.md");
}

TEST(the_examples_in_the_grids_readme_hold)
{
    assert_examples_hold("examples/grids/README.md");
}

TEST(every_link_leads_to_a_file_or_a_heading)
{
    assert_prints(run("", SCRIPT "links.sh"), 0, "links that work\n");
}
