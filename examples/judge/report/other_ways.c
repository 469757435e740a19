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
static bool result_applies(const struct entry *entry,
                           const struct result *result)
{
    const struct result *decisive = entry->decisive;
    if (!entry_also_tried(entry, result))
        return false;
    if (result->failure.verdict == BUILD)
        return decisive->failure.verdict == BUILD;
    if (strstr(bytes_text(result->summary), CALLED_LEAD NO_FUNCTION))
        return decisive->failure.verdict == WRONG && !decisive->printed;
    return true;
}

/* Its summary's line of stderr, or else all of that. To be freed. */
static struct bytes result_error(const struct entry *entry,
                                 const struct result *result)
{
    struct bytes summary = {0};
    struct bytes error = {0};
    if (result == entry->decisive)
        judgement_add_summary(&summary, &result->failure);
    else
        bytes_join(&summary, result->summary);
    const char *line = strstr(summary.data, STDERR_LEAD);
    bytes_print(&error, "%s", line ? line : summary.data);
    bytes_free(&summary);
    return error;
}

static bool results_fail_alike(const struct entry *entry,
                               const struct result *one,
                               const struct result *other)
{
    struct bytes error = result_error(entry, one);
    struct bytes others = result_error(entry, other);
    bool alike = one->failure.test == other->failure.test &&
                 one->failure.verdict == other->failure.verdict &&
                 bytes_equal(error, others);
    bytes_free(&error);
    bytes_free(&others);
    return alike;
}

/* Whether it applies, and fails as no way that is shown before it does. */
static bool result_is_news(const struct entry *entry,
                           const struct result *result)
{
    if (!result_applies(entry, result) ||
        results_fail_alike(entry, result, entry->decisive))
        return false;
    for (const struct result *earlier = entry->results; earlier < result;
         earlier++)
        if (result_applies(entry, earlier) &&
            results_fail_alike(entry, result, earlier))
            return false;
    return true;
}

/* The first way whose turn was this, or NULL. */
static const struct result *first_untried(struct machine *machine,
                                          const struct entry *entry,
                                          enum turn turn)
{
    for (size_t k = 0; k < entry->ways.count; k++) {
        const struct result *result = &entry->results[k];
        if (!result->tried && result_turn(machine, entry, result) == turn)
            return result;
    }
    return NULL;
}

/* ==== Their names ========================================================= */

void other_ways_add_names(struct bytes *text, struct machine *machine,
                          const struct entry *entry)
{
    const char *lead = "; it also fails as ";
    const struct result *missing = first_untried(machine, entry, NOT_INSTALLED);
    bytes_print(text, "  way: %s", entry->decisive->way->name.data);
    for (size_t k = 0; k < entry->ways.count; k++) {
        const struct result *result = &entry->results[k];
        if (result_applies(entry, result)) {
            bytes_print(text, "%s%s", lead, result->way->name.data);
            lead = ", ";
        }
    }
    if (missing)
        bytes_print(text, "; %s is not installed", missing->way->name.data);
    bytes_print(text, "\n");
}

/* ==== A line for each ===================================================== */

static void add_summary(struct bytes *text, const struct judging *judging,
                        const struct result *result)
{
    const struct judgement *failure = &result->failure;
    bytes_print(text, "  as %s, it", result->way->name.data);
    evidence_add_place(text, judging, failure);
    bytes_print(text, ": %s\n", bytes_text(result->summary));
}

/* And a line for a way that --way would add. */
void other_ways_add_summaries(struct bytes *text, const struct judging *judging,
                              const struct entry *entry)
{
    for (size_t k = 0; k < entry->ways.count; k++)
        if (result_is_news(entry, &entry->results[k]))
            add_summary(text, judging, &entry->results[k]);

    const struct result *function =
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
static bool result_has_more_to_show(struct machine *machine,
                                    const struct entry *entry,
                                    const struct result *result)
{
    bool has_same_tool = way_install(machine, result->way) ==
                         way_install(machine, entry->decisive->way);
    return result->printed ||
           (has_same_tool && result->failure.outcome.err.size > 0);
}

void other_ways_add_evidence(struct bytes *text, const struct judging *judging,
                             const struct entry *entry)
{
    for (size_t k = 0; k < entry->ways.count; k++) {
        const struct result *result = &entry->results[k];
        if (result_is_news(entry, result) &&
            result_has_more_to_show(judging->machine, entry, result)) {
            bytes_print(text, "\nRun as %s, it", result->way->name.data);
            evidence_add_cause(text, judging, &result->failure);
            evidence_add(text, judging, entry, result);
            evidence_add_grid(text, judging, &result->failure);
        }
    }
}
