/* Tell a source's language, and how to build and run it. */
#include "judge.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/*
 * No -O, since golfed C leans on what a plain build leaves in registers. The
 * other flags let newer compilers take K&R code; each ignores the other's.
 */
#define LENIENT "-w -fpermissive -Wno-everything -Wfatal-errors"

static const struct row {
    const char *name, *extension;
    const char *interpreters; /* a pattern for the name after #!, or NULL */
    const char *program, *flags;
    const char *compiler; /* the variable that may name another, or NULL */
} ROWS[] = {
    {"C", "c", NULL, "cc", "-std=gnu11 " LENIENT, "CC"},
    {"C++", "cpp", NULL, "c++", LENIENT, "CXX"},
    {"C++", "cc", NULL, "c++", LENIENT, "CXX"},
    {"C++", "cxx", NULL, "c++", LENIENT, "CXX"},
    {"Python", "py", "py*", "python3", "", NULL},
    {"Perl", "pl", "perl*", "perl", "", NULL},
    {"Ruby", "rb", "ruby*", "ruby", "", NULL},
    {"JavaScript", "js", "node*", "node", "", NULL},
    {"JavaScript", "mjs", NULL, "node", "", NULL},
    {"sh", "sh", "sh", "sh", "", NULL},
    {"sh", "dash", "dash", "dash", "", NULL},
    {"bash", "bash", "bash", "bash", "", NULL},
    {"awk", "awk", "*awk", "awk", "-f", NULL},
};

#define BLANKS " \t\r"

/* The interpreter on a #! line, or NULL. `rest` is for strtok_r to go on. */
static const char *interpreter_of(char *line, char **rest)
{
    line += strncmp(line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    line[strcspn(line, "\n")] = '\0';
    if (strncmp(line, "#!", 2) != 0)
        return NULL;
    const char *word = strtok_r(line + 2, BLANKS, rest);
    while (word && (strcmp(path_base(word), "env") == 0 || *word == '-'))
        word = strtok_r(NULL, BLANKS, rest);
    return word ? path_base(word) : NULL;
}

/* The last --language for an extension, or NULL. */
static const char *option_for(const struct options *options,
                              const char *extension)
{
    const char *found = NULL;
    size_t length = strlen(extension);
    for (char **option = options->language; *option; option++)
        if (strncasecmp(*option, extension, length) == 0 &&
            (*option)[length] == '=')
            found = *option;
    return found;
}

static const struct row *row_for(const char *interpreter, const char *extension)
{
    for (const struct row *row = ROWS; row < ROWS + COUNT(ROWS); row++)
        if (interpreter ? row->interpreters &&
                              fnmatch(row->interpreters, interpreter, 0) == 0
                        : strcasecmp(row->extension, extension) == 0)
            return row;
    return NULL;
}

static void language_compile(struct language *language, const struct row *row)
{
    const char *compiler = getenv(row->compiler);
    bytes_print(&language->build,
                "LC_ALL=C %s %s -o built \"${1##*/}\" -lm >&2 && cat built",
                compiler && *compiler ? compiler : row->program, row->flags);
    bytes_print(&language->command, "exec \"$1\"");
}

/* A #! line may choose a version, such as python2, and give it flags. */
static void language_interpret(struct language *language, const struct row *row,
                               const char *interpreter, char *rest)
{
    struct bytes *command = &language->command;
    const char *flag = interpreter ? strtok_r(NULL, BLANKS, &rest) : NULL;
    bool usual = !interpreter || strcasecmp(interpreter, row->name) == 0;
    bytes_print(command, "exec");
    bytes_add_word(command, usual ? row->program : interpreter);
    if (!flag)
        bytes_print(command, " %s", row->flags);
    for (; flag; flag = strtok_r(NULL, BLANKS, &rest))
        bytes_add_word(command, flag);
    bytes_print(command, " \"$1\"");
}

/*
 * A --language for the extension comes first, then #!, then the extension.
 * `start` is the start of the file, and is overwritten.
 */
bool language_find(struct language *language, const struct options *options,
                   const char *path, struct bytes start)
{
    char *rest = NULL;
    const char *dot = strrchr(path_base(path), '.');
    const char *extension = dot ? dot + 1 : "";
    const char *interpreter = option_for(options, extension)
                                  ? NULL
                                  : interpreter_of(start.data, &rest);
    const struct row *row = row_for(interpreter, extension);
    extension = row ? row->extension : interpreter ? interpreter : extension;
    *language = (struct language){.option = option_for(options, extension)};
    if (language->option) {
        bytes_print(&language->command, "%s",
                    strchr(language->option, '=') + 1);
    } else if (!row) {
        warn("%s: skipped: no known language%s%.40s; see --language", path,
             interpreter ? " for #!" : "", interpreter ? interpreter : "");
        return false;
    } else if (row->compiler) {
        language_compile(language, row);
    } else {
        language_interpret(language, row, interpreter, rest);
    }
    bytes_add_name(&language->name, row ? row->name : extension);
    bytes_print(&language->file_name, "entry.%s", extension);
    return true;
}

void language_free(struct language *language)
{
    bytes_free(&language->name);
    bytes_free(&language->file_name);
    bytes_free(&language->build);
    bytes_free(&language->command);
}
