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

/* A line that names no interpreter says nothing at all. */
void shebang_read(struct shebang *shebang, const char *source)
{
    static char *no_words[] = {NULL};
    size_t size = shebang_size(source);
    struct bytes line = {0};
    size = size < MAX_LINE ? size : MAX_LINE;
    bytes_add(&line, after_mark(source), size);
    line.data[strcspn(line.data, "\n")] = '\0';
    *shebang = (struct shebang){.line = line.data,
                                .word = allocate(size, sizeof(char *)),
                                .setting = allocate(size, sizeof(char *)),
                                .flag = no_words};
    if (size > 0)
        split_words(shebang->line + strlen("#!"), shebang->word);

    char **word = shebang->word;
    if (is_env(*word))
        word = shebang_read_env(shebang, word + 1);
    if (*word && **word != '-') {
        shebang->interpreter = *word;
        shebang->flag = word + 1;
    } else {
        shebang->setting[0] = NULL;
        shebang->needs_env = false;
    }
}

void shebang_free(struct shebang *shebang)
{
    free(shebang->line);
    free(shebang->word);
    free(shebang->setting);
}

/* How many bytes of its line the words take, or 0 if it has no interpreter. */
size_t shebang_words_size(const struct shebang *shebang)
{
    const char *last = shebang->interpreter;
    for (char **flag = shebang->flag; *flag; flag++)
        last = *flag;
    return last ? (size_t)(last - shebang->line) + strlen(last) : 0;
}

/* ==== Giving the flags to an interpreter ================================== */

/*
 * Perl and Ruby find their flags on the line, and twice is not the same as
 * once. So they are passed only those that they would not obey there. The word
 * after a flag goes with it, if the two match together.
 */
static bool flag_is_passed(const struct shebang *shebang, char **flag,
                           const struct tool *tool)
{
    if (!tool->passed_flags || text_matches(*flag, tool->passed_flags))
        return true;
    if (flag == shebang->flag)
        return false;
    struct bytes both = {0};
    bytes_print(&both, "%s %s", flag[-1], *flag);
    bool passed = text_matches(both.data, tool->passed_flags);
    bytes_free(&both);
    return passed;
}

/*
 * Make a source's #! line fit for a tool to read. A byte order mark would hide
 * the line, and a tab its flags. A flag that is passed must not be found again.
 */
void shebang_clean(struct bytes *source, const struct tool *tool)
{
    size_t size = shebang_size(source->data);
    if (size == 0)
        return;
    bytes_drop_mark(source);
    for (size_t i = 0; i < size; i++)
        if (source->data[i] == '\t')
            source->data[i] = ' ';

    struct shebang shebang;
    shebang_read(&shebang, source->data);
    for (char **flag = shebang.flag; *flag && tool->passed_flags; flag++)
        if (flag_is_passed(&shebang, flag, tool))
            memset(source->data + (*flag - shebang.line), ' ', strlen(*flag));
    shebang_free(&shebang);
}

/* Quoted for the shell, unless env is to split the words itself. */
static void add_word(struct bytes *words, const struct shebang *shebang,
                     const char *word)
{
    if (shebang->needs_env)
        bytes_print(words, " %s", word);
    else
        bytes_add_argument(words, word);
}

/* Add the line's words, with `interpreter` in place of the one written. */
void shebang_add_command(struct bytes *command, const struct shebang *shebang,
                         const struct tool *tool, const char *interpreter)
{
    struct bytes words = {0};
    for (char **setting = shebang->setting; *setting; setting++)
        add_word(&words, shebang, *setting);
    add_word(&words, shebang, interpreter);
    if (tool->first_flags)
        bytes_print(&words, " %s", tool->first_flags);
    for (char **flag = shebang->flag; *flag; flag++)
        if (flag_is_passed(shebang, flag, tool))
            add_word(&words, shebang, *flag);

    if (shebang->needs_env) {
        bytes_print(command, " /usr/bin/env -S");
        bytes_add_argument(command, words.data + strlen(" "));
    } else {
        bytes_join(command, words);
    }
    bytes_free(&words);
}

/* The tool's flag for "the file comes next", unless the line ends with one. */
const char *shebang_file_flag(const struct shebang *shebang,
                              const struct tool *tool)
{
    const char *last = "";
    for (char **flag = shebang->flag; *flag; flag++)
        last = *flag;
    if (tool->own_file_flags && text_matches(last, tool->own_file_flags))
        return "";
    return tool->file_flag ? tool->file_flag : "";
}
