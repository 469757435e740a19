/* Lists of strings, and splitting a command into its words. */
#include "base.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

/* The list takes the string over. */
void words_take(struct words *words, char *word)
{
    words->word = resize(words->word, words->count + 2, sizeof *words->word);
    words->word[words->count++] = word;
    words->word[words->count] = NULL;
}

void words_add(struct words *words, const char *word)
{
    words_take(words, string_copy(word));
}

void words_add_once(struct words *words, const char *word)
{
    if (!words_hold(*words, word))
        words_add(words, word);
}

void words_join(struct words *words, struct words more)
{
    for (size_t i = 0; i < more.count; i++)
        words_add(words, more.word[i]);
}

void words_remove(struct words *words, size_t index)
{
    free(words->word[index]);
    for (size_t i = index; i < words->count; i++)
        words->word[i] = words->word[i + 1];
    words->count--;
}

bool words_hold(struct words words, const char *word)
{
    for (size_t i = 0; i < words.count; i++)
        if (strcmp(words.word[i], word) == 0)
            return true;
    return false;
}

void words_free(struct words *words)
{
    for (size_t i = 0; i < words->count; i++)
        free(words->word[i]);
    free(words->word);
    *words = (struct words){0};
}

/* ==== Sets ================================================================ */

/* Where a word stands, or would stand. */
static size_t set_find(struct words set, const char *word)
{
    size_t low = 0;
    size_t high = set.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(set.word[middle], word) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool set_holds(struct words set, const char *word)
{
    size_t place = set_find(set, word);
    return place < set.count && strcmp(set.word[place], word) == 0;
}

bool set_holds_start(struct words set, const char *start)
{
    size_t place = set_find(set, start);
    return place < set.count && starts_with(set.word[place], start);
}

bool set_add(struct words *set, const char *word)
{
    if (set_holds(*set, word))
        return false;
    size_t place = set_find(*set, word);
    size_t later = set->count - place;
    char *copy = string_copy(word);
    words_take(set, copy);
    memmove(&set->word[place + 1], &set->word[place], later * sizeof copy);
    set->word[place] = copy;
    return true;
}

/* ==== Splitting, as `env -S` does ========================================= */

/*
 * What a backslash and this character stand for, or NUL if they stand for
 * themselves. `quote` is the quotation mark that is open, or NUL.
 */
static char escape_meaning(char written, char quote)
{
    static const char escapes[] = "\\'\"#$ _fnrtv";
    static const char meanings[] = "\\'\"#$  \f\n\r\t\v";
    const char *found = written ? strchr(escapes, written) : NULL;
    if (!found || (quote == '\'' && written != '\\' && written != '\''))
        return '\0';
    return meanings[found - escapes];
}

static bool is_quote(const char *text, char open)
{
    if (open)
        return *text == open;
    return (*text == '\'' || *text == '"') && strchr(text + 1, *text);
}

static bool is_blank(const char *text)
{
    return (*text && strchr(BLANKS, *text)) || starts_with(text, "\\_");
}

const char *words_skip_blanks(const char *text)
{
    while (is_blank(text))
        text += *text == '\\' ? strlen("\\_") : 1;
    return text;
}

/* An *environment* is a list of NAME=VALUE. NULL if it lacks the name. */
const char *environment_value(struct words environment, const char *name)
{
    size_t size = strlen(name);
    for (size_t i = 0; i < environment.count; i++)
        if (starts_with(environment.word[i], name) &&
            environment.word[i][size] == '=')
            return environment.word[i] + size + strlen("=");
    return NULL;
}

/*
 * Add the value of a ${NAME} at `text`, and return how many bytes that takes.
 */
static size_t add_variable(const char *text, const struct words *environment,
                           struct bytes *word)
{
    if (!environment || !starts_with(text, "${") || !strchr(text, '}'))
        return 0;
    size_t size = strcspn(text + strlen("${"), "}");
    char *name = string_print("%.*s", (int)size, text + strlen("${"));
    const char *value = environment_value(*environment, name);
    bytes_print(word, "%s", value ? value : "");
    free(name);
    return size + strlen("${}");
}

/* Add what the next character or escape stands for, and return its end. */
static const char *add_character(const char *text, char quote,
                                 struct bytes *word)
{
    char meaning = '\0';
    if (*text == '\\')
        meaning = escape_meaning(text[1], quote);
    bytes_add(word, meaning ? &meaning : text, 1);
    return meaning ? text + 2 : text + 1;
}

/*
 * Add the word that `text` starts with, and return its end. Where env would
 * object to a lone quote or an unknown escape, that is kept as it stands. With
 * no `environment`, so is a variable.
 */
const char *word_unquote(const char *text, const struct words *environment,
                         struct bytes *word)
{
    char quote = '\0';
    bytes_add(word, "", 0);
    while (*text && (quote || !is_blank(text))) {
        size_t variable =
            quote == '\'' ? 0 : add_variable(text, environment, word);
        if (variable > 0) {
            text += variable;
        } else if (!is_quote(text, quote)) {
            text = add_character(text, quote, word);
        } else if (quote) {
            quote = '\0';
            text++;
        } else {
            quote = *text++;
        }
    }
    return text;
}

void words_split(struct words *words, const char *text)
{
    while (text && *words_skip_blanks(text)) {
        struct bytes word = {0};
        text = word_unquote(words_skip_blanks(text), NULL, &word);
        words_take(words, word.data);
    }
}

/* The same words, but each as it is written. */
void words_split_keeping_quotes(struct words *words, const char *text)
{
    while (*words_skip_blanks(text)) {
        const char *start = words_skip_blanks(text);
        struct bytes unquoted = {0};
        text = word_unquote(start, NULL, &unquoted);
        words_take(words, string_print("%.*s", (int)(text - start), start));
        bytes_free(&unquoted);
    }
}
