/* Every console example in the manual prints what the manual says. */
#include "support/shell.h"

/*
 * Run each command after a "$ ", in a scratch directory that looks like the top
 * one but has the programs under test. Compare the transcript with the
 * manual's.
 */
static void assert_examples_hold(const char *manual)
{
    assert_prints(
        run("",
            "sed -n '/^```console$/,/^```$/p' %s | grep -v '^```' "
            ">\"$T/said\"; "
            "mkdir -p \"$T/examples\"; "
            "ln -sfn \"$PWD\"/examples/* \"$T/examples\"; cd \"$T\"; "
            "for p in unscramble unscramble-judge examples/magic_square "
            "examples/closest_palindrome; do "
            "ln -sf \"$(command -v \"${p#*/}\")\" $p; done; "
            "sed -n 's/^[$] //p' said | while read -r command; do "
            "printf '$ %%s\\n' \"$command\"; "
            "sh -c \"$command\" </dev/null 2>&1 | awk 1; done >ran; "
            "[ -s said ] && diff said ran",
            manual),
        0, "");
}

TEST(the_examples_in_the_readme_hold)
{
    assert_examples_hold("README.md");
}

TEST(the_examples_in_the_examples_readme_hold)
{
    assert_examples_hold("examples/README.md");
}
