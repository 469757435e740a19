/*
 * The progress line. Its delays are changed, so nothing depends on our speed.
 */
#include "support/internals.h"

#include "support/shell.h"

/* The line shows at once, and is redrawn for every grid. */
#define EAGER "s/\\(QUIET\\|REDRAW\\)_SECONDS 0\\..$/\\1_SECONDS 0/"

#define TWO_GRIDS                                                              \
    "cat examples/grids/example-[12].txt | \"$T/variant\" --batch "            \
    ">\"$T/out\"; "                                                            \
    "cat \"$T/out\""

TEST(a_long_batch_shows_its_count_and_then_erases_it)
{
    build_variant(EAGER);
    const char *screen = run_on_terminal("", TWO_GRIDS)->out;
    assert_contains(screen, "\r2 grids done, ");
    assert_contains(screen, " a second\033[K\r\033[K1\nI\n");
}

TEST(nothing_shows_when_stderr_is_not_a_terminal)
{
    build_variant(EAGER);
    assert_prints(run("", TWO_GRIDS), 0, "1\nI\n");
}

TEST(nothing_is_drawn_in_the_quiet_time)
{
    struct progress progress = {.wanted = true, .start = seconds_now() + 3600};
    progress_show(&progress, 1);
    assert_false(progress.visible);
}

TEST(an_answer_never_lands_on_the_progress_line)
{
    build_variant(EAGER);
    const char *screen =
        run_on_terminal("", "cat examples/grids/example-[12].txt | "
                            "\"$T/variant\" --batch --quick")
            ->out;
    assert_contains(screen, " a second\033[K\r\033[KI\n");
}
