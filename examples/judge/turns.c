/*
 * Whether a way gets its turn, after the ways before it. Each further way may
 * rescue a right entry, but is also a second chance for a wrong one.
 */
#include "judge.h"

#include <string.h>

/* Only the first way is a must. Python 2, say, is tried if it is there. */
bool way_is_left_out(const struct options *options, const struct entry *entry,
                     const struct way *way)
{
    return way != &entry->ways.way[0] &&
           machine_probe(options, way).readiness == MISSING;
}

/* What starts its build, or else its run. */
static const char *way_tool_program(const struct way *way)
{
    const struct tool *tool = way->method->tool;
    return tool->compiler ? tool->compiler : tool->interpreter;
}

/*
 * A loop that ends in Python 2 may be endless in Python 3. But a slow entry is
 * not timed twice in one interpreter.
 */
static bool is_ruled_out_by_timeout(const struct way *way,
                                    const struct way *earlier)
{
    return earlier->result.failure.verdict == TIMEOUT &&
           strcmp(way_tool_program(way), way_tool_program(earlier)) == 0;
}

/*
 * A source that prints as a program was meant as one. It must not pass by a
 * helper that is right, when its main part is wrong.
 */
static bool is_ruled_out_by_printing(const struct way *way,
                                     const struct way *earlier)
{
    return way_is_function(way) && !way_is_function(earlier) &&
           earlier->result.printed;
}

enum turn way_turn(const struct options *options, const struct entry *entry,
                   const struct way *way)
{
    for (const struct way *earlier = entry->ways.way; earlier < way;
         earlier++) {
        if (!earlier->tried)
            continue;
        if (earlier->result.failure.verdict == OK || earlier->result.by_chance)
            return DECIDED;
        if (is_ruled_out_by_timeout(way, earlier))
            return TOO_SLOW;
        if (is_ruled_out_by_printing(way, earlier) && !entry->ways.are_chosen)
            return IS_A_PROGRAM;
    }
    return way_is_left_out(options, entry, way) ? NOT_INSTALLED : DUE;
}
