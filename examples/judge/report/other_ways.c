/*
 * What a report says of the ways that failed besides the decisive one. The
 * judge may have reported another way than the author meant, so each has a
 * line, unless it plainly does not apply. No error is shown twice.
 *
 * A saved result keeps only a summary of these ways, so they are compared by
 * that.
 */
#include "private.h"

#include <string.h>

/*
 * Not if it could not parse what another could. That it found no function is
 * worth saying only of a source that does nothing as a program either.
 */
static bool attempt_applies(const struct entry *entry,
                            const struct attempt *attempt)
{
    const struct result *decisive = entry_result(entry);
    if (!entry_also_tried(entry, attempt))
        return false;
    if (attempt->result.failure.verdict == BUILD)
        return decisive->failure.verdict == BUILD;
    if (strstr(bytes_text(attempt->summary), CALLED_LEAD NO_FUNCTION))
        return decisive->failure.verdict == WRONG && !decisive->printed;
    return true;
}

/* Its summary's line of stderr, or else all of that. To be freed. */
static struct bytes attempt_error(const struct entry *entry,
                                  const struct attempt *attempt)
{
    struct bytes summary = {0};
    struct bytes error = {0};
    if (attempt == entry->decisive)
        judgement_add_summary(&summary, &attempt->result.failure);
    else
        bytes_join(&summary, attempt->summary);
    const char *line = strstr(summary.data, STDERR_LEAD);
    bytes_print(&error, "%s", line ? line : summary.data);
    bytes_free(&summary);
    return error;
}

static bool attempts_fail_alike(const struct entry *entry,
                                const struct attempt *one,
                                const struct attempt *other)
{
    struct bytes error = attempt_error(entry, one);
    struct bytes others = attempt_error(entry, other);
    bool alike = one->result.failure.test == other->result.failure.test &&
                 one->result.failure.verdict == other->result.failure.verdict &&
                 bytes_equal(error, others);
    bytes_free(&error);
    bytes_free(&others);
    return alike;
}

/* Whether it applies, and fails as no way that is shown before it does. */
static bool attempt_is_news(const struct entry *entry,
                            const struct attempt *attempt)
{
    if (!attempt_applies(entry, attempt) ||
        attempts_fail_alike(entry, attempt, entry->decisive))
        return false;
    for (const struct attempt *earlier = entry->attempt; earlier < attempt;
         earlier++)
        if (attempt_applies(entry, earlier) &&
            attempts_fail_alike(entry, attempt, earlier))
            return false;
    return true;
}

/* The first way whose turn was this, or NULL. */
static const struct attempt *first_untried(struct machine *machine,
                                           const struct entry *entry,
                                           enum turn turn)
{
    for (size_t k = 0; k < entry->ways.count; k++) {
        const struct attempt *attempt = &entry->attempt[k];
        if (!attempt->tried && attempt_turn(machine, entry, attempt) == turn)
            return attempt;
    }
    return NULL;
}

/* ==== Their names ========================================================= */

void other_ways_add_names(struct bytes *text, struct machine *machine,
                          const struct entry *entry)
{
    const char *lead = "; it also fails as ";
    const struct attempt *missing =
        first_untried(machine, entry, NOT_INSTALLED);
    bytes_print(text, "  way: %s", entry->decisive->way->name.data);
    for (size_t k = 0; k < entry->ways.count; k++) {
        const struct attempt *attempt = &entry->attempt[k];
        if (attempt_applies(entry, attempt)) {
            bytes_print(text, "%s%s", lead, attempt->way->name.data);
            lead = ", ";
        }
    }
    if (missing)
        bytes_print(text, "; %s is not installed", missing->way->name.data);
    bytes_print(text, "\n");
}

/* ==== A line for each ===================================================== */

/* Records before version 3 have no summary, but only the verdict. */
static void add_summary(struct bytes *text, const struct judging *judging,
                        const struct attempt *attempt)
{
    const struct judgement *failure = &attempt->result.failure;
    bytes_print(text, "  as %s, it", attempt->way->name.data);
    evidence_add_place(text, judging, failure);
    bytes_print(text, ": %s\n",
                attempt->summary.size > 0 ? attempt->summary.data
                                          : VERDICT_NAMES[failure->verdict]);
}

/* And a line for a way that --way would add. */
void other_ways_add_summaries(struct bytes *text, const struct judging *judging,
                              const struct entry *entry)
{
    for (size_t k = 0; k < entry->ways.count; k++)
        if (attempt_is_news(entry, &entry->attempt[k]))
            add_summary(text, judging, &entry->attempt[k]);

    const struct attempt *function =
        first_untried(judging->machine, entry, IS_A_PROGRAM);
    if (function) {
        bytes_print(text,
                    "  as a function, it was not tried, since it printed as "
                    "a program; to try it, use --way");
        bytes_add_argument(text, function->way->name.data);
        bytes_print(text, "\n");
    }
}

/* ==== In full ============================================================= */

/* Of a way that printed nothing, its line has said all but the traceback. */
static bool attempt_has_more_to_show(struct machine *machine,
                                     const struct entry *entry,
                                     const struct attempt *attempt)
{
    bool has_same_tool = way_install(machine, attempt->way) ==
                         way_install(machine, entry->decisive->way);
    return attempt->result.printed ||
           (has_same_tool && attempt->result.failure.outcome.err.size > 0);
}

void other_ways_add_evidence(struct bytes *text, const struct judging *judging,
                             const struct entry *entry)
{
    for (size_t k = 0; k < entry->ways.count; k++) {
        const struct attempt *attempt = &entry->attempt[k];
        if (attempt_is_news(entry, attempt) &&
            attempt_has_more_to_show(judging->machine, entry, attempt)) {
            bytes_print(text, "\nRun as %s, it", attempt->way->name.data);
            evidence_add_cause(text, judging, &attempt->result.failure);
            evidence_add(text, judging, entry, attempt);
            evidence_add_grid(text, judging, &attempt->result.failure);
        }
    }
}
