/*
 * A whole file: which of its lines are headings, and which answers they start.
 */
#include "private.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_HEADING = 16 << 10 }; /* bytes, with its links */
enum { MAX_HEADINGS = 1000 };    /* lines that could be one */

/*
 * Prose may give a size too, as in "Edit: saved 3 bytes". The surest is last.
 */
enum standing { NO_HEADING, PROSE, KNOWN_IN_PROSE, MARKED, KNOWN };

struct reading {
    enum markup markup;
    struct known_languages known;
    struct post post;
    size_t headings;
    bool has_block;
    struct text_line above; /* the text before this, if that is no heading */

    /* The answer under way. */
    struct answer answer;
    enum standing standing;
    bool is_marked;
    struct choice choice;
    struct bytes *part; /* what the next block is for, if not the source */
};

enum markup markup_of_path(const char *path)
{
    if (strcasecmp(path_extension(path), "md") == 0)
        return MARKDOWN;
    return strcasecmp(path_extension(path), "html") == 0 ? HTML : NO_MARKUP;
}

static void reading_fail(struct reading *reading, const char *cause)
{
    snprintf(reading->post.cause, CAUSE_SIZE, "%s", cause);
}

/* ==== Answers ============================================================= */

static void answer_free(struct answer *answer)
{
    heading_free(&answer->heading);
    bytes_free(&answer->source);
    bytes_free(&answer->header);
    bytes_free(&answer->footer);
    words_free(&answer->asides);
    *answer = (struct answer){0};
}

/* With no code, only a marked heading in a known language shows an answer. */
static bool reading_has_answer(const struct reading *reading)
{
    if (reading->choice.fit == NO_FIT)
        return reading->standing == KNOWN && reading->is_marked;
    return reading->standing >= MARKED || reading->choice.fit != EXACT_INLINE;
}

static void reading_drop_answer(struct reading *reading)
{
    answer_free(&reading->answer);
    choice_clear(&reading->choice);
}

static void reading_keep_answer(struct reading *reading)
{
    struct post *post = &reading->post;
    choice_settle(&reading->choice, &reading->answer);
    post->answer =
        resize(post->answer, post->answers + 1, sizeof *post->answer);
    post->answer[post->answers++] = reading->answer;
    reading->answer = (struct answer){0};
}

/*
 * Whether such a heading ends the answer under way, or takes its heading's
 * place.
 */
static bool starts_answer(const struct reading *reading, enum standing standing,
                          bool is_marked)
{
    bool has_code = reading->choice.fit != NO_FIT;
    if (standing == KNOWN)
        return has_code || is_marked || reading->standing < KNOWN;
    return standing > reading->standing && !has_code;
}

/* The answer takes the heading over. */
static void reading_start_answer(struct reading *reading,
                                 struct heading heading, enum standing standing,
                                 bool is_marked)
{
    if (reading->standing >= MARKED && reading_has_answer(reading))
        reading_keep_answer(reading);
    else
        reading_drop_answer(reading);
    reading->answer.heading = heading;
    reading->standing = standing;
    reading->is_marked = is_marked;
    reading->part = NULL;
}

/* ==== Headings ============================================================ */

struct candidate {
    struct heading heading;
    enum standing standing;
};

/*
 * To ask after a language takes time, so that is not done for every sentence.
 */
static struct candidate candidate_read(struct reading *reading,
                                       struct text_line line)
{
    struct candidate candidate = {.standing = NO_HEADING};
    struct heading *heading = &candidate.heading;
    if (!heading_read(heading, line.text, reading->markup))
        return candidate;
    bool is_prose = heading->is_sentence && !line.is_marked;
    candidate.standing = line.is_marked ? MARKED : PROSE;
    if (!*heading->language ||
        (is_prose && reading->standing >= KNOWN_IN_PROSE))
        return candidate;
    if (++reading->headings > MAX_HEADINGS)
        reading_fail(
            reading,
            "a post may have 1,000 lines at most that give a name and a size");
    else if (reading->known.hold(heading->language, reading->known.argument))
        candidate.standing = is_prose ? KNOWN_IN_PROSE : KNOWN;
    return candidate;
}

static bool has_digit(struct stretch text)
{
    for (; text.start < text.end; text.start++)
        if (*text.start >= '0' && *text.start <= '9')
            return true;
    return false;
}

/*
 * The language may be on one line, and the size on the next or the one before.
 */
static struct candidate candidate_read_with_above(struct reading *reading,
                                                  struct text_line line)
{
    struct stretch above = reading->above.text;
    struct bytes both = {0};
    bytes_add(&both, above.start, (size_t)(above.end - above.start));
    bytes_add(&both, ", ", strlen(", "));
    bytes_add(&both, line.text.start,
              (size_t)(line.text.end - line.text.start));
    line.text = (struct stretch){both.data, both.data + both.size};
    line.is_marked = reading->above.is_marked;
    struct candidate candidate = candidate_read(reading, line);
    bytes_free(&both);
    return candidate;
}

/* The line by itself or with the one above, whichever is the surer heading. */
static struct candidate candidate_at(struct reading *reading,
                                     struct text_line *line)
{
    struct candidate alone = {.standing = NO_HEADING};
    struct stretch above = reading->above.text;
    if (has_digit(line->text))
        alone = candidate_read(reading, *line);
    bool may_join = above.start && alone.standing < KNOWN &&
                    (alone.standing > NO_HEADING ||
                     (reading->standing < KNOWN && has_digit(above)));
    if (!may_join)
        return alone;

    struct candidate joined = candidate_read_with_above(reading, *line);
    bool lacks_language =
        alone.standing > NO_HEADING && !*alone.heading.language;
    if (joined.standing == KNOWN ||
        (lacks_language && joined.standing > NO_HEADING)) {
        heading_free(&alone.heading);
        line->is_marked |= reading->above.is_marked;
        return joined;
    }
    heading_free(&joined.heading);
    return alone;
}

static void reading_add_aside(struct reading *reading, struct text_line line,
                              const struct heading *heading)
{
    struct bytes aside = {0};
    bytes_print(&aside, "\"");
    bytes_add_printable(&aside, heading->language, strlen(heading->language));
    bytes_print(&aside, "\" on line %zu", line.number);
    words_take(&reading->answer.asides, aside.data);
}

/* Whether the line is taken for a heading. */
static bool hear_heading(struct reading *reading, struct text_line line)
{
    struct candidate candidate = candidate_at(reading, &line);
    if (starts_answer(reading, candidate.standing, line.is_marked)) {
        reading_start_answer(reading, candidate.heading, candidate.standing,
                             line.is_marked);
        return candidate.standing >= MARKED;
    }
    if (candidate.standing == MARKED && candidate.heading.is_sure &&
        *candidate.heading.language)
        reading_add_aside(reading, line, &candidate.heading);
    heading_free(&candidate.heading);
    return false;
}

/* ==== Text and code ======================================================= */

static bool introduces_part(struct stretch text, const char *name)
{
    char sentence[CAUSE_SIZE];
    return starts_with(text.start, "It ") &&
           snprintf(sentence, sizeof sentence, PART_SENTENCE, name) ==
               text.end - text.start &&
           starts_with(text.start, sentence);
}

static void hear_prose(struct reading *reading, struct stretch text)
{
    reading->part = introduces_part(text, "header")   ? &reading->answer.header
                    : introduces_part(text, "footer") ? &reading->answer.footer
                                                      : NULL;
    /* No later block of the same size, such as an output, can then beat it. */
    if (reading->choice.fit == EXACT_DUMP &&
        starts_with(text.start, DUMP_SENTENCE))
        reading->choice.fit = EXACT_BLOCK;
    while (text.start < text.end) {
        struct bytes code = {0};
        const char *end = code_span_read(&code, text, reading->markup);
        if (end)
            choice_see_inline(&reading->choice, &reading->answer.heading, code);
        bool is_escape = reading->markup == MARKDOWN && *text.start == '\\';
        text.start = end ? end : text.start + (is_escape ? 2 : 1);
        bytes_free(&code);
    }
}

static bool hear_line(void *self, struct text_line line)
{
    struct reading *reading = self;
    bool fits = line.text.end - line.text.start <= MAX_HEADING;
    if (!fits && line.is_marked)
        reading_fail(reading, "a heading may have 16 KiB at most");
    if (*reading->post.cause)
        return false;
    bool is_heading = fits && hear_heading(reading, line);
    if (!is_heading && reading->standing > NO_HEADING)
        hear_prose(reading, line.text);
    bool is_whole = is_heading && reading->standing == KNOWN;
    reading->above = fits && !is_whole ? line : (struct text_line){0};
    return is_heading;
}

static void hear_block(void *self, const struct block *block)
{
    struct reading *reading = self;
    struct bytes *part = reading->part;
    reading->has_block = true;
    reading->above = (struct text_line){0};
    reading->part = NULL;
    if (part) {
        bytes_free(part);
        if (!dump_read(part, block->code)) {
            bytes_free(part);
            bytes_join(part, block->code);
        }
    } else if (reading->standing > NO_HEADING) {
        choice_see_block(&reading->choice, &reading->answer.heading, block);
    }
}

/* ==== The file ============================================================ */

/* How an editor saved a post must change nothing. To be freed. */
static struct bytes file_as_text(struct bytes file)
{
    struct bytes text = {0};
    bytes_join(&text, file);
    bytes_drop_mark_and_crs(&text);
    if (!memchr(text.data, '\n', text.size))
        bytes_replace(&text, "\r", "\n");
    return text;
}

/* A file with no code is a document, whatever else is amiss with it. */
static void reading_finish(struct reading *reading)
{
    struct post *post = &reading->post;
    if (reading_has_answer(reading))
        reading_keep_answer(reading);
    reading_drop_answer(reading);
    if (post->answers == 0 && !reading->has_block)
        *post->cause = '\0';
    else if (post->answers == 0 && !*post->cause)
        reading_fail(reading,
                     "it has a block of code, but no line above that gives a "
                     "language and a size, such as \"Ruby, 45 bytes\"");
    if (*post->cause)
        post_free(post);
}

struct post post_read(struct bytes file, enum markup markup,
                      struct known_languages known)
{
    struct reading reading = {
        .markup = markup, .known = known, .choice = {.fit = NO_FIT}};
    if (starts_with(bytes_text(file), "\xFE\xFF") ||
        starts_with(bytes_text(file), "\xFF\xFE")) {
        reading_fail(&reading, "it is in UTF-16; save it as UTF-8");
        return reading.post;
    }
    struct listener listener = {hear_line, hear_block, &reading};
    struct bytes text = file_as_text(file);
    struct stretch whole = {text.data, text.data + text.size};
    if (markup == HTML)
        html_read(whole, &listener);
    else
        markdown_read(whole, &listener);
    reading_finish(&reading);
    bytes_free(&text);
    return reading.post;
}

/* Its cause stays. */
void post_free(struct post *post)
{
    for (size_t i = 0; i < post->answers; i++)
        answer_free(&post->answer[i]);
    free(post->answer);
    post->answer = NULL;
    post->answers = 0;
}
