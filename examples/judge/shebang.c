/*
 * #! lines. One such as
 *
 *     #!/usr/bin/env -S LC_ALL=C perl -w # remark
 *
 * has the *setting* LC_ALL=C, the *interpreter* perl and the *flag* -w. Words
 * are split at blanks, as on macOS and by `env -S`. Linux would pass all the
 * flags as one word, which few interpreters accept.
 */
#include "judge.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r"

static const char *after_mark(const char *source)
{
    return starts_with(source, UTF8_MARK) ? source + strlen(UTF8_MARK) : source;
}

/* With its newline. Rust's #![...] is code. */
size_t shebang_size(const char *source)
{
    const char *line = after_mark(source);
    if (!starts_with(line, "#!") || starts_with(line, "#!["))
        return 0;
    size_t size = strcspn(line, "\n");
    return line[size] == '\n' ? size + 1 : size;
}

/*
 * A copy of the source, in which an interpreter can find its #! line. A byte
 * order mark would hide the line, and a tab would hide its flags from Ruby.
 */
struct bytes shebang_clean_copy(struct bytes source)
{
    struct bytes copy = {0};
    size_t line = shebang_size(source.data);
    const char *start = line > 0 ? after_mark(source.data) : source.data;
    bytes_add(&copy, start, source.size - (size_t)(start - source.data));
    for (size_t i = 0; i < line; i++)
        if (copy.data[i] == '\t')
            copy.data[i] = ' ';
    return copy;
}

/* With `quoting`, blanks between quotes do not end a word. */
static char *word_end(char *word, bool quoting)
{
    while (*word && !strchr(BLANKS, *word)) {
        bool opens = quoting && (*word == '"' || *word == '\'');
        char *closing = opens ? strchr(word + 1, *word) : NULL;
        word = closing ? closing + 1 : word + 1;
    }
    return word;
}

static bool is_env(const char *word)
{
    return word && strcmp(path_base(word), "env") == 0;
}

/* Cut a line into words, up to any remark. Only env knows about quotes. */
static void split_words(char *line, char **words)
{
    size_t count = 0;
    for (line += strspn(line, BLANKS); *line && *line != '#';
         line += strspn(line, BLANKS)) {
        char *end = word_end(line, is_env(words[0]));
        words[count++] = line;
        line = *end ? end + 1 : end;
        *end = '\0';
    }
}

/*
 * Take env's own words, and return the place of the interpreter. Of its options
 * only -u is obeyed: without a PATH or its folder, an entry could not be run.
 */
static char **shebang_read_env(struct shebang *shebang, char **word)
{
    char **setting = shebang->setting;
    for (; *word; word++) {
        if (starts_with(*word, "-S") && (*word)[2])
            *word += strlen("-S");
        if (strcmp(*word, "-u") == 0 && word[1]) {
            *setting++ = *word++;
            *setting++ = *word;
        } else if (**word != '-' && strchr(*word, '=')) {
            *setting++ = *word;
        } else if (**word != '-') {
            break;
        }
    }
    shebang->needs_env = shebang->setting[0] != NULL;
    for (char **flag = word; *flag; flag++)
        if (strpbrk(*flag, "\"'\\$"))
            shebang->needs_env = true;
    return word;
}

void shebang_read(struct shebang *shebang, const char *source)
{
    size_t size = shebang_size(source);
    struct bytes line = {0};
    bytes_add(&line, after_mark(source), size);
    line.data[strcspn(line.data, "\n")] = '\0';
    *shebang = (struct shebang){.line = line.data,
                                .word = allocate(size, sizeof(char *)),
                                .setting = allocate(size, sizeof(char *))};
    if (size > 0)
        split_words(shebang->line + strlen("#!"), shebang->word);

    char **word = shebang->word;
    if (is_env(*word))
        word = shebang_read_env(shebang, word + 1);
    if (*word && **word != '-') {
        shebang->interpreter = *word;
        shebang->flag = word + 1;
    }
}

/* Perl and Ruby find their flags on the line. Twice is not the same as once. */
static bool flag_is_passed(const struct language *language, const char *flag)
{
    return !language || !language->passed_flags ||
           fnmatch(language->passed_flags, flag, 0) == 0;
}

static void add_plain_command(struct bytes *command,
                              const struct shebang *shebang,
                              const struct language *language,
                              const char *program, const char *first_flags)
{
    bytes_add_argument(command, program);
    if (first_flags)
        bytes_print(command, " %s", first_flags);
    for (char **flag = shebang->flag; *flag; flag++)
        if (flag_is_passed(language, *flag))
            bytes_add_argument(command, *flag);
}

static void add_env_command(struct bytes *command,
                            const struct shebang *shebang,
                            const struct language *language,
                            const char *program, const char *first_flags)
{
    struct bytes words = {0};
    for (char **setting = shebang->setting; *setting; setting++)
        bytes_print(&words, "%s ", *setting);
    bytes_print(&words, "%s", program);
    if (first_flags)
        bytes_print(&words, " %s", first_flags);
    for (char **flag = shebang->flag; *flag; flag++)
        if (flag_is_passed(language, *flag))
            bytes_print(&words, " %s", *flag);
    bytes_print(command, " /usr/bin/env -S");
    bytes_add_argument(command, words.data);
    bytes_free(&words);
}

/*
 * Add the line's words, with `program` for its interpreter, and the method's
 * `first_flags`, if any, before its flags. `language` is NULL if not in the
 * table.
 */
void shebang_add_command(struct bytes *command, const struct shebang *shebang,
                         const struct language *language, const char *program,
                         const char *first_flags)
{
    if (shebang->needs_env)
        add_env_command(command, shebang, language, program, first_flags);
    else
        add_plain_command(command, shebang, language, program, first_flags);
}

/*
 * `#!awk -f` says that the program's file comes next; `#!awk -vRS=` does not.
 */
bool shebang_ends_with_awk_file_flag(const struct shebang *shebang)
{
    const char *last = "";
    for (char **flag = shebang->flag; *flag; flag++)
        last = *flag;
    if (strcmp(last, "--file") == 0 || strcmp(last, "--exec") == 0)
        return true;
    return fnmatch("-*[fE]", last, 0) == 0 && !strchr(last, '=');
}

void shebang_free(struct shebang *shebang)
{
    free(shebang->line);
    free(shebang->word);
    free(shebang->setting);
}
