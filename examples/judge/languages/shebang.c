/*
 * #! lines. One such as
 *
 *     #!/usr/bin/env -S LC_ALL=C perl -w # remark
 *
 * has the *setting* LC_ALL=C, the *interpreter* perl and the *flag* -w. The
 * line of a header, or one that starts with env, is split as `env -S` splits
 * it. Any other is split at blanks, as on macOS. Linux would pass all its flags
 * as one word, which few interpreters accept.
 */
#include "private.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r"

enum { MAX_LINE = 8192 }; /* the rest of a longer line is not read */

/* ==== Reading the line ==================================================== */

/* With its newline. Rust's #![...] is code. */
size_t shebang_size(const char *source)
{
    const char *line = after_mark(source);
    if (!starts_with(line, "#!") || starts_with(line, "#!["))
        return 0;
    size_t size = strcspn(line, "\n");
    return line[size] == '\n' ? size + 1 : size;
}

static bool starts_with_env(const struct shebang *shebang)
{
    return shebang->spans > 0 &&
           strcmp(path_base(shebang->span[0].word), "env") == 0;
}

/* The shebang takes the word over. */
static void shebang_take_word(struct shebang *shebang, const char *start,
                              size_t size, char *word)
{
    shebang->span =
        resize(shebang->span, shebang->spans + 1, sizeof *shebang->span);
    shebang->span[shebang->spans++] = (struct span){
        .start = (size_t)(start - shebang->line), .size = size, .word = word};
}

/*
 * Add the word at `start`, and return its end. Given an environment for its
 * variables, it is unquoted.
 */
static const char *shebang_add_span(struct shebang *shebang, const char *start,
                                    const struct words *environment)
{
    struct bytes word = {0};
    const char *end = start + strcspn(start, BLANKS);
    if (environment)
        end = word_unquote(start, environment, &word);
    else
        bytes_add(&word, start, (size_t)(end - start));
    shebang_take_word(shebang, start, (size_t)(end - start), word.data);
    return end;
}

/* Up to any remark. env's -S may be joined to the word after it. */
static void shebang_split(struct shebang *shebang, bool in_header,
                          struct words environment)
{
    const char *at = shebang->line + strlen("#!");
    for (;;) {
        bool follows_env = starts_with_env(shebang);
        bool unquote = in_header || follows_env;
        at = unquote ? words_skip_blanks(at) : at + strspn(at, BLANKS);
        if (*at == '\0' || *at == '#')
            return;
        if (follows_env && shebang->spans == 1 && starts_with(at, "-S")) {
            shebang_take_word(shebang, at, strlen("-S"), string_copy("-S"));
            at += strlen("-S");
        } else {
            at = shebang_add_span(shebang, at, unquote ? &environment : NULL);
        }
    }
}

/*
 * Mark env's own words, and return the place of the interpreter. Of its options
 * only -u is obeyed: without a PATH or its folder, an entry could not be run.
 */
static size_t shebang_read_env(struct shebang *shebang)
{
    size_t i = 1;
    shebang->span[0].role = LAUNCHER;
    for (; i < shebang->spans; i++) {
        struct span *span = &shebang->span[i];
        if (i == 1 && strcmp(span->word, "-S") == 0) {
            span->role = LAUNCHER;
        } else if (strcmp(span->word, "-u") == 0 && i + 1 < shebang->spans) {
            span->role = OPTION;
            shebang->span[++i].role = SETTING;
        } else if (*span->word != '-' && strchr(span->word, '=')) {
            span->role = SETTING;
        } else if (*span->word != '-') {
            break;
        }
    }
    return i;
}

/* A line that names no interpreter says nothing at all. */
static void shebang_give_roles(struct shebang *shebang)
{
    size_t place = starts_with_env(shebang) ? shebang_read_env(shebang) : 0;
    const char *word = place < shebang->spans ? shebang->span[place].word : "";
    if (*word == '\0' || *word == '-') {
        for (size_t i = 0; i < shebang->spans; i++)
            shebang->span[i].role = UNUSED;
        return;
    }
    shebang->interpreter = word;
    for (size_t i = place; i < shebang->spans; i++)
        shebang->span[i].role = i == place ? INTERPRETER : FLAG;
}

struct shebang shebang_read(const char *source, bool in_header,
                            struct words environment)
{
    size_t size = shebang_size(source);
    struct bytes line = {0};
    bytes_add(&line, after_mark(source), size < MAX_LINE ? size : MAX_LINE);
    line.data[strcspn(line.data, "\n")] = '\0';
    struct shebang shebang = {.line = line.data};
    if (size > 0)
        shebang_split(&shebang, in_header, environment);
    shebang_give_roles(&shebang);
    return shebang;
}

void shebang_free(struct shebang *shebang)
{
    for (size_t i = 0; i < shebang->spans; i++)
        free(shebang->span[i].word);
    free(shebang->span);
    free(shebang->line);
}

/* ==== Giving the words to an interpreter ================================== */

/* The last flag, or NULL. */
static const char *last_flag(const struct shebang *shebang)
{
    if (shebang->spans == 0 || shebang->span[shebang->spans - 1].role != FLAG)
        return NULL;
    return shebang->span[shebang->spans - 1].word;
}

struct words shebang_words(const struct shebang *shebang, enum role role)
{
    struct words words = {0};
    for (size_t i = 0; i < shebang->spans; i++)
        if (shebang->span[i].role == role)
            words_add(&words, shebang->span[i].word);
    return words;
}

/* Whether it is written with quotes that are no part of it. */
static bool span_is_quoted(const struct shebang *shebang, size_t index)
{
    const struct span *span = &shebang->span[index];
    return strcspn(shebang->line + span->start, "'\"") < span->size &&
           strlen(span->word) < span->size;
}

/*
 * Perl and Ruby find their flags on the line, and twice is not the same as
 * once. So they are passed only those that they would not obey there. The word
 * after a flag goes with it, if the two match together.
 */
static bool flag_is_passed(const struct shebang *shebang, size_t index,
                           const struct tool *tool)
{
    const struct span *flag = &shebang->span[index];
    if (!tool->passed_flags || span_is_quoted(shebang, index) ||
        text_matches(flag->word, tool->passed_flags))
        return true;
    if (index + 1 < shebang->spans && *flag[1].word != '-' &&
        span_is_quoted(shebang, index + 1))
        return true;
    char *both = string_print("%s %s", flag[-1].word, flag->word);
    bool passed =
        flag[-1].role == FLAG && text_matches(both, tool->passed_flags);
    free(both);
    return passed;
}

struct words shebang_flags(const struct shebang *shebang,
                           const struct tool *tool)
{
    struct words flags = {0};
    for (size_t i = 0; i < shebang->spans; i++) {
        const struct span *span = &shebang->span[i];
        if (span->role != FLAG)
            continue;
        if (tool->dropped_flag && strcmp(span->word, tool->dropped_flag) == 0)
            i++;
        else if (flag_is_passed(shebang, i, tool))
            words_add(&flags, span->word);
    }
    return flags;
}

/* The tool's flag for "the file comes next", unless the line ends with one. */
const char *shebang_file_flag(const struct shebang *shebang,
                              const struct tool *tool)
{
    const char *last = last_flag(shebang);
    if (last && tool->own_file_flags &&
        text_matches(last, tool->own_file_flags))
        return NULL;
    return tool->file_flag;
}

/*
 * Make a source's #! line fit for a tool to read. A byte order mark would hide
 * the line, and a tab its flags. A flag that is passed must not be found again.
 */
void shebang_clean(struct bytes *source, const struct shebang *shebang,
                   const struct tool *tool)
{
    size_t size = shebang_size(source->data);
    if (size == 0)
        return;
    bytes_drop_mark(source);
    for (size_t i = 0; i < size; i++)
        if (source->data[i] == '\t')
            source->data[i] = ' ';

    for (size_t i = 0; i < shebang->spans && tool->passed_flags; i++) {
        const struct span *span = &shebang->span[i];
        if (span->role == FLAG && flag_is_passed(shebang, i, tool))
            memset(source->data + span->start, ' ', span->size);
    }
}
