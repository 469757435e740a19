/*
 * The table of languages. The challenge asks for "a program or function", and
 * an extension does not say which. So a language lists its forms, in the order
 * in which they are tried.
 *
 * A language is this table's row, its tools in tools.c, and its wrappers. Other
 * files know of particular languages only in these:
 *
 *     installs.c     the folders of an installation
 *     code_pages.c   the characters of golfing languages
 *     outline.c      what a lambda looks like
 *     shebang.c      that Rust's #![...] is no #! line
 *     run/access.c   the files in /etc that tools read
 *     run/lacks.c    how tools word an error that confinement has caused
 */
#include "private.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* ==== Forms =============================================================== */

static const struct tool UNLISTED = {0};

const struct form UNLISTED_FORM = {.tool = &UNLISTED, .suffix = ""};

static bool has_php_tag(const char *source)
{
    return strstr(source, "<?") != NULL;
}

/* A tag that comes later may be in a string, or follow a `?>`. */
static bool starts_without_php_tag(const char *source)
{
    const char *code = after_mark(source) + shebang_size(source);
    return !starts_with(code + strspn(code, " \t\r\n"), "<?");
}

/* Packed code shows no name but eval. */
static bool may_be_for_browser(const char *source)
{
    return text_matches(source, "prompt|alert|eval");
}

/* clang-format off */
#define FORMS(name, ...) static const struct form name[] = {__VA_ARGS__, {0}}
#define AS_PROGRAM(its_tool) {.tool = &(its_tool), .suffix = ""}
#define FUNCTION(its_tool) .tool = &(its_tool), .suffix = " function", .is_function = true

/*
 * A function that prints its moves often returns something by the way, as
 * `s=>process.stdout.write(m)` returns true. One run cannot tell that from a
 * function that wrongly returns false for an unsolvable grid. So where no type
 * tells them apart a function has two forms, and the second drops the value.
 */
#define AS_FUNCTION(its_tool, ...) {FUNCTION(its_tool), .argument = "returns", __VA_ARGS__}
#define AS_PRINTER(its_tool, ...) \
    {.tool = &(its_tool), .suffix = " function (prints)", .is_function = true, \
     .argument = "prints", __VA_ARGS__}

#define C_FUNCTION {FUNCTION(C), .template = &FUNCTION_C, .library = &CALLS_C}
#define CPP_FUNCTION {FUNCTION(CPP), .template = &FUNCTION_CPP}
#define BASH_FUNCTION \
    {FUNCTION(BASH), .wrapper = &FUNCTION_BASH, .argument = "prints", \
     .sign = "function|[(][[:blank:]]*[)]"}

#define IN_LUA .wrapper = &FUNCTION_LUA, .wrapper_parses = true, .sign = "function|load"
#define IN_NODE .wrapper = &FUNCTION_CJS, .library = &SCRIPT_CJS, .wrapper_parses = true
#define IN_PERL .wrapper = &FUNCTION_PL, .sign = "sub[^[:alpha:]]"
#define IN_PHP .wrapper = &FUNCTION_PHP, .wrapper_parses = true, .sign = "function|fn"

#define IN_HOST(its_suffix, host) \
    .tool = &NODE, .suffix = (its_suffix), .argument = (host), .wrapper = &SHELL_CJS, \
    .library = &SCRIPT_CJS, .wrapper_parses = true
#define AS_BROWSER(its_suffix, host) \
    {IN_HOST(its_suffix, host), .suits = may_be_for_browser, \
     .missed = "(prompt|alert) is not defined"}

FORMS(AWK_FORMS,    AS_PROGRAM(AWK));
FORMS(BASH_FORMS,   AS_PROGRAM(BASH), BASH_FUNCTION);
FORMS(C_FORMS,      AS_PROGRAM(C), C_FUNCTION);
FORMS(C_CPP_FORMS,  AS_PROGRAM(C), AS_PROGRAM(CPP), C_FUNCTION, CPP_FUNCTION);
FORMS(CPP_FORMS,    AS_PROGRAM(CPP), CPP_FUNCTION);
FORMS(DASH_FORMS,   AS_PROGRAM(DASH));
FORMS(GO_FORMS,     AS_PROGRAM(GO), {FUNCTION(GO), .template = &FUNCTION_GO});
FORMS(JAVA_FORMS,   AS_PROGRAM(JAVA), {FUNCTION(JAVA), .template = &FUNCTION_JAVA});
FORMS(LUA_FORMS,    AS_PROGRAM(LUA), AS_FUNCTION(LUA, IN_LUA), AS_PRINTER(LUA, IN_LUA));
FORMS(MODULE_FORMS, AS_PROGRAM(NODE));
FORMS(NODE_FORMS,   AS_PROGRAM(NODE),
                    {IN_HOST(" shell", "shell"),
                     .missed = "(readline|print|write|putstr|quit) is not defined"},
                    AS_BROWSER(" browser", "rows"),
                    AS_BROWSER(" browser (whole grid)", "grid"),
                    AS_FUNCTION(NODE, IN_NODE), AS_PRINTER(NODE, IN_NODE));
FORMS(PERL_FORMS,   AS_PROGRAM(PERL), AS_FUNCTION(PERL, IN_PERL), AS_PRINTER(PERL, IN_PERL));
/* As `php -r CODE`, whose argument could not hold a NUL or a long source. */
FORMS(PHP_FORMS,    {.tool = &PHP, .suffix = "", .suits = has_php_tag},
                    {.tool = &PHP, .suffix = " -r", .suits = starts_without_php_tag,
                     .opening = "<?php "},
                    AS_FUNCTION(PHP, IN_PHP), AS_PRINTER(PHP, IN_PHP));
FORMS(PY_FORMS,     AS_PROGRAM(PYTHON),
                    AS_FUNCTION(PYTHON, .wrapper = &FUNCTION_PY),
                    AS_PROGRAM(PYTHON_2),
                    AS_PRINTER(PYTHON, .wrapper = &FUNCTION_PY),
                    AS_FUNCTION(PYTHON_2, .wrapper = &FUNCTION_PY),
                    AS_PRINTER(PYTHON_2, .wrapper = &FUNCTION_PY));
FORMS(PY2_FORMS,    AS_PROGRAM(PYTHON_2),
                    AS_FUNCTION(PYTHON_2, .wrapper = &FUNCTION_PY),
                    AS_PRINTER(PYTHON_2, .wrapper = &FUNCTION_PY));
FORMS(PY3_FORMS,    AS_PROGRAM(PYTHON),
                    AS_FUNCTION(PYTHON, .wrapper = &FUNCTION_PY),
                    AS_PRINTER(PYTHON, .wrapper = &FUNCTION_PY));
FORMS(RUBY_FORMS,   AS_PROGRAM(RUBY),
                    AS_FUNCTION(RUBY, .wrapper = &FUNCTION_RB),
                    AS_PRINTER(RUBY, .wrapper = &FUNCTION_RB));
FORMS(RUST_FORMS,   AS_PROGRAM(RUST), AS_PROGRAM(RUST_2021), AS_PROGRAM(RUST_2015),
                    {FUNCTION(RUST), .template = &FUNCTION_RS},
                    {FUNCTION(RUST_2021), .template = &FUNCTION_RS},
                    {FUNCTION(RUST_2015), .template = &FUNCTION_RS});
FORMS(SH_FORMS,     AS_PROGRAM(SH), AS_PROGRAM(BASH), BASH_FUNCTION);

/* ==== The table =========================================================== */

#define MINOR "([.][0-9x]+)*[+]?"
#define VERSION "( ?v?[0-9]+" MINOR ")?"

static const struct language LANGUAGES[] = {
    {"c",    C_FORMS,      NULL,
        "(gnu |ansi |k&r )?c( ?[0-9]{2})?|gcc|clang|c ?/ ?c[+][+]"},
    {"C",    C_CPP_FORMS,  NULL, NULL},
    {"cpp",  CPP_FORMS,    NULL,
        "(gnu )?[cg][+][+]( ?[0-9][0-9a-z])?"},
    {"cc",   CPP_FORMS,    NULL, NULL},
    {"cxx",  CPP_FORMS,    NULL, NULL},
    {"c++",  CPP_FORMS,    NULL, NULL},
    {"rs",   RUST_FORMS,   NULL,
        "rust" VERSION},
    {"go",   GO_FORMS,     NULL,
        "(go|golang)" VERSION},
    {"java", JAVA_FORMS,   "^java$",
        "(java( se)?|openjdk)" VERSION},
    {"py",   PY_FORMS,     "^(python|pypy)(3[.0-9]*t?)?$",
        "(c?python|pypy)( ?[23]" MINOR " ?(/|&|or|and) ?[23]" MINOR ")?"},
    {"py2",  PY2_FORMS,    "^(python|pypy)2[.0-9]*$",
        "(c?python|pypy) ?v?2" MINOR},
    {"py3",  PY3_FORMS,    NULL,
        "(c?python|pypy) ?v?3" MINOR},
    {"js",   NODE_FORMS,   "^node(js)?[-.0-9]*$",
        "((javascript|js|ecmascript|es|node[. ]?(js)?)" VERSION "[ /]*)+"},
    {"cjs",  NODE_FORMS,   NULL, NULL},
    {"mjs",  MODULE_FORMS, NULL,
        "javascript [(]es module[)]"},
    {"rb",   RUBY_FORMS,   "^ruby[-.0-9]*$",
        "ruby" VERSION},
    {"pl",   PERL_FORMS,   "^perl(5[.0-9]*)?$",
        "perl( ?v?5" MINOR ")?"},
    {"php",  PHP_FORMS,    "^php[-.0-9]*$",
        "php( ?[<>=]+)?" VERSION},
    {"lua",  LUA_FORMS,    "^lua(jit)?[-.0-9]*$",
        "lua(jit)?" VERSION},
    {"sh",   SH_FORMS,     "^sh$",
        "(posix |unix |bourne )?(sh|shell)( script)?"},
    {"dash", DASH_FORMS,   "^dash$",
        "dash"},
    {"bash", BASH_FORMS,   "^bash$",
        "(pure |gnu )?bash( script| shell)?" VERSION},
    {"awk",  AWK_FORMS,    "awk$",
        "(gnu |[gmn])?awk" VERSION},
};
/* clang-format on */

/* Letter case matters only where it tells two languages apart. */
const struct language *language_for_extension(const char *extension)
{
    for (size_t i = 0; i < COUNT(LANGUAGES); i++)
        if (strcmp(LANGUAGES[i].extension, extension) == 0)
            return &LANGUAGES[i];
    for (size_t i = 0; i < COUNT(LANGUAGES); i++)
        if (strcasecmp(LANGUAGES[i].extension, extension) == 0)
            return &LANGUAGES[i];
    return NULL;
}

const struct language *language_for_interpreter(const char *name)
{
    for (size_t i = 0; i < COUNT(LANGUAGES); i++)
        if (LANGUAGES[i].interpreters &&
            text_matches(name, LANGUAGES[i].interpreters))
            return &LANGUAGES[i];
    return NULL;
}

/* Former sizes that nobody struck out may follow it, as in "python 60 55". */
const struct language *language_for_name(const char *name)
{
    for (size_t i = 0; i < COUNT(LANGUAGES); i++) {
        if (!LANGUAGES[i].names)
            continue;
        char *pattern = string_print("^(%s)( [0-9]{2,})*$", LANGUAGES[i].names);
        bool matches = text_matches(name, pattern);
        free(pattern);
        if (matches)
            return &LANGUAGES[i];
    }
    return NULL;
}

/* A name for a post's heading that leads back to this form. */
const char *form_title(const struct form *form)
{
    if (form == MODULE_FORMS)
        return "JavaScript (ES module)";
    return form->tool->title ? form->tool->title : form->tool->name;
}

void form_add_name(struct bytes *name, const struct form *form)
{
    bytes_print(name, "%s%s", form->tool->name, form->suffix);
}

static bool form_has_name(const struct form *form, const char *name)
{
    struct bytes own = {0};
    form_add_name(&own, form);
    bool same = strcasecmp(own.data, name) == 0;
    bytes_free(&own);
    return same;
}

bool languages_have_way(const char *name)
{
    for (size_t i = 0; i < COUNT(LANGUAGES); i++)
        for (const struct form *form = LANGUAGES[i].forms; form->tool; form++)
            if (form_has_name(form, name))
                return true;
    return false;
}

/* ==== Tools that shell code starts ======================================== */

/* The unlisted tool, if the table has none of this name. */
const struct tool *tool_for_program(const char *name)
{
    for (size_t i = 0; i < COUNT(LANGUAGES); i++) {
        const struct tool *tool = LANGUAGES[i].forms->tool;
        if (tool->compiler && strcmp(tool->compiler, name) == 0)
            return tool;
    }
    const struct language *language = language_for_interpreter(name);
    return language ? language->forms->tool : &UNLISTED;
}

static bool is_in_name(char character)
{
    return character > 0 &&
           (isalnum((unsigned char)character) || strchr("_./+", character));
}

static void add_if_named(struct words *names, const char *code,
                         const char *name)
{
    if (!name)
        return;
    for (const char *at = strstr(code, name); at; at = strstr(at + 1, name)) {
        if ((at == code || !is_in_name(at[-1])) &&
            !is_in_name(at[strlen(name)])) {
            words_add_once(names, name);
            return;
        }
    }
}

/* Add the table's programs that stand in the code as words. */
void languages_add_named_programs(struct words *names, const char *code)
{
    for (size_t i = 0; i < COUNT(LANGUAGES); i++) {
        const struct tool *tool = LANGUAGES[i].forms->tool;
        add_if_named(names, code, tool->compiler);
        add_if_named(names, code, tool->interpreter);
        add_if_named(names, code, tool->alias);
    }
}
