/* Options, usage errors, and what a person at a terminal sees. */
#include "support/shell.h"

#include <stdlib.h>
#include <string.h>

#define EXAMPLE "examples/grids/example-3.txt"

TEST(help_fits_one_screen)
{
    const struct result *result = run("", "unscramble --help");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, "Example");
    assert_contains(result->out, "Exit status");
    assert_prints(run("", "unscramble --help | awk 'NR > 23 || length > 79'"),
                  0, "");
}

TEST(version_is_a_name_and_three_numbers)
{
    assert_prints(run("", "unscramble --version | sed 's/[0-9][0-9]*/N/g'"), 0,
                  "unscramble N.N.N\n");
}

TEST(a_dash_is_stdin_and_options_go_anywhere)
{
    assert_prints(run("", "unscramble - <" EXAMPLE), 0, "2I");
    assert_prints(run("", "unscramble " EXAMPLE " --batch"), 0, "2I\n");
    assert_prints(
        run("", "cp " EXAMPLE " \"$T/-g\"; cd \"$T\"; unscramble -- -g"), 0,
        "2I");
}

TEST(bad_usage_is_named)
{
    assert_trouble(run("", "unscramble --fast"), "unknown option '--fast'");
    assert_trouble(run("", "unscramble -xy"), "unknown option '-x'");
    assert_trouble(run("", "unscramble --quick=1"), "takes no value");
    assert_trouble(run("", "unscramble LICENSE b"), "extra argument 'b'");
}

TEST(a_failed_write_is_trouble)
{
    assert_trouble(run("", "unscramble " EXAMPLE " >/dev/full"), "No space");
    assert_trouble(run("", "unscramble <" EXAMPLE " >&-"), "cannot write");
    assert_trouble(run("", "unscramble --help >/dev/full"), "cannot write");
}

TEST(the_line_is_ended_only_when_both_outputs_are_terminals)
{
    assert_prints(run_on_terminal("", "unscramble " EXAMPLE), 0, "2I\n");
    assert_prints(run_on_terminal("", "unscramble " EXAMPLE " 2>/dev/null"), 0,
                  "2I");
    assert_prints(run_on_terminal("", "unscramble " EXAMPLE " | cat"), 0, "2I");
}

TEST(a_typist_gets_a_hint_and_an_answer_after_the_ninth_row)
{
    char *typed = strdup(run("", "cat " EXAMPLE)->out);
    const struct result *result = run_on_terminal(typed, "unscramble");
    free(typed);
    assert_prints(result, 0, "Type or paste nine rows of nine digits.\n2I\n");
}

TEST(a_terminal_is_told_why_there_are_no_moves)
{
    assert_prints(
        run_on_terminal("", "unscramble examples/grids/unsolvable-orbit.txt"),
        1, "The grid is unsolvable; 'unscramble explain' shows why.\n");
    assert_contains(
        run_on_terminal("", "unscramble scramble --moves 0 | unscramble")->out,
        "solved already");
    assert_prints(
        run_on_terminal("",
                        "unscramble examples/grids/unsolvable-orbit.txt | cat"),
        0, "");
}

TEST(a_command_that_is_misspelt_or_misplaced_is_blamed)
{
    assert_trouble(run("", "unscramble chek " EXAMPLE),
                   "'chek' is no command and no file");
    assert_trouble(run("", "unscramble --quick check " EXAMPLE),
                   "the command 'check' must come before");
    assert_trouble(run("", "unscramble --seed 1 scramble"),
                   "the command 'scramble' must come before");
    assert_prints(run("", "cp " EXAMPLE
                          " \"$T/check\"; cd \"$T\"; unscramble --batch check"),
                  0, "2I\n");
}

TEST(every_program_takes_h_for_help)
{
    assert_prints(run("", "for p in unscramble 'unscramble check' magic_square "
                          "closest_palindrome; do "
                          "$p -h | grep -c ^Usage; done | xargs"),
                  0, "1 1 1 1\n");
}

TEST(every_program_words_option_errors_alike)
{
    const char *programs[] = {"unscramble", "unscramble-judge", "magic_square",
                              "closest_palindrome"};
    const char *cases[][2] = {
        {"--far", ": unknown option '--far'; try --help\n"},
        {"-xy", ": unknown option '-x'; try --help\n"},
        {"'--a\033'", ": unknown option '--a\\x1B'; try --help\n"},
        {"--help=1", ": option '--help=1' takes no value\n"}};
    for (int i = 0; i < COUNT(programs); i++)
        for (int k = 0; k < COUNT(cases); k++)
            assert_trouble(run("", "%s %s", programs[i], cases[k][0]),
                           cases[k][1]);
}

/* Each of these makes another call fail between the write and the exit. */
TEST(a_failed_write_is_reported_with_its_own_cause)
{
    const char *commands[] = {
        "unscramble --batch " EXAMPLE " missing",
        "stdbuf -o0 unscramble " EXAMPLE,
        "{ cat " EXAMPLE "; printf 'caf\\351\\n'; } | unscramble --batch",
        "{ cat " EXAMPLE "; sed 's/^/99999999999999999999: /' " EXAMPLE
        "; } | unscramble --batch"};
    for (int i = 0; i < COUNT(commands); i++)
        assert_trouble(
            run("",
                "ASAN_OPTIONS=verify_asan_link_order=0; export ASAN_OPTIONS; "
                "%s >/dev/full",
                commands[i]),
            "stdout: cannot write: No space left");
}

TEST(options_may_follow_operands_even_under_posixly_correct)
{
    assert_prints(run("", "export POSIXLY_CORRECT=1; unscramble " EXAMPLE
                          " --batch; "
                          "closest_palindrome 99 --previous; "
                          "magic_square 3 | magic_square - --check"),
                  0, "2I\n88\nnormal (order 3, sum 15)\n");
}

TEST(moves_given_as_the_answer_file_suggest_the_option)
{
    assert_trouble(run("", "unscramble check " EXAMPLE " 2I"),
                   "2I: No such file or directory; to check those moves, write "
                   "--answer '2I'");
    assert_trouble(run("", "unscramble check " EXAMPLE " 2I.txt"),
                   "2I.txt: No such file or directory\n");
    assert_int_equal(run("2I", "cp " EXAMPLE " \"$T/g\"; cd \"$T\"; cat >1; "
                               "unscramble check g 1")
                         ->status,
                     0);
}
