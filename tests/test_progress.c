/* The progress line. Slow work is staged, so nothing depends on our speed. */
#include "support/internals.h"

#include "support/shell.h"

/* A batch whose input pauses for 0.6 s after the first answer is out. */
#define PAUSED_BATCH                                                           \
    "cd examples/grids; rm -f \"$T/out\"; { cat example-1.txt; "               \
    "until [ -s \"$T/out\" ]; do sleep 0.05; done; sleep 0.6; "                \
    "cat example-2.txt; } | unscramble --batch >\"$T/out\"; cat \"$T/out\""

TEST(a_long_batch_shows_its_count_and_then_erases_it)
{
    const char *screen = run_on_terminal("", PAUSED_BATCH)->out;
    assert_contains(screen, "\r2 grids done, ");
    assert_contains(screen, " a second\033[K\r\033[K1\nI\n");
}

TEST(nothing_shows_when_stderr_is_not_a_terminal)
{
    assert_prints(run("", PAUSED_BATCH), 0, "1\nI\n");
}

TEST(nothing_is_drawn_in_the_quiet_time)
{
    struct progress progress = {.wanted = true, .start = seconds_now() + 3600};
    progress_show(&progress, 1);
    assert_false(progress.visible);
}

TEST(an_answer_never_lands_on_the_progress_line)
{
    build_variant("s/QUIET_SECONDS 0.5/QUIET_SECONDS 0/");
    const char *screen =
        run_on_terminal("", "cat examples/grids/example-[12].txt | "
                            "\"$T/variant\" --batch --quick")
            ->out;
    assert_contains(screen, " a second\033[K\r\033[KI\n");
}
