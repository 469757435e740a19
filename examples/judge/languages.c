/*
 * The table of languages. The challenge asks for "a program or function", and
 * an extension does not say which, so a language lists its methods in the order
 * in which they are tried.
 *
 * A saved result holds only while its commands stay the same to the letter, so
 * a change here has those entries judged again.
 */
#include "judge.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* ==== Compiled ============================================================ */

/* The source by its bare name, which keeps a compiler's messages short. */
#define SOURCE "\"${1##*/}\""

/*
 * No -O, since golfed C leans on what a plain build leaves in registers. The
 * other flags let newer compilers take K&R code; each ignores the other's.
 */
#define C_ARGUMENTS                                                            \
    "-w -fpermissive -Wno-everything -Wfatal-errors -o built " SOURCE " -lm"

static const struct method C = {
    .name = "C",
    .extension = "c", /* cc would take entry.C for C++ */
    .compiler = "cc",
    .compiler_variable = "CC",
    .compiler_arguments = "-std=gnu11 " C_ARGUMENTS,
    .idle_source = "int main(void) { return 0; }\n",
};

static const struct method CPP = {
    .name = "C++",
    .compiler = "c++",
    .compiler_variable = "CXX",
    .compiler_arguments = C_ARGUMENTS,
    .idle_source = "int main() { return 0; }\n",
};

/*
 * Debugging data is most of a small program's bytes, and each run has a copy.
 */
static const struct method RUST = {
    .name = "Rust",
    .compiler = "rustc",
    .compiler_arguments =
        "--edition 2021 -A warnings -C strip=debuginfo -o built " SOURCE,
    .idle_source = "fn main() {}\n",
};

static const struct method GO = {
    .name = "Go",
    .compiler = "go",
    .compiler_arguments = "build -buildmode=exe -o built " SOURCE,
    .idle_source = "package main\nfunc main() {}\n",
};

/* JVMs that keep performance data can clash over it, and warn on stdout. */
static const struct method JAVA = {
    .name = "Java",
    .compiler = "java",
    .compiler_arguments = "-XX:-UsePerfData Builder.java " SOURCE,
    .builder = JAVA_BUILDER,
    .idle_source = "interface A { static void main(String[] a) {} }\n",
    .interpreter = "java",
    .first_flags = "-XX:-UsePerfData",
    .last_flag = "-jar",
};

/* The compiler that CC or CXX names in place of the method's own, or NULL. */
const char *method_chosen_compiler(const struct method *method)
{
    const char *chosen =
        method->compiler_variable ? getenv(method->compiler_variable) : NULL;
    return chosen && *chosen ? chosen : NULL;
}

/* ==== Interpreted ========================================================= */

static const struct method AWK = {
    .name = "awk", .interpreter = "awk", .last_flag = "-f"};
static const struct method BASH = {.name = "bash", .interpreter = "bash"};
static const struct method DASH = {.name = "sh", .interpreter = "dash"};
static const struct method LUA = {.name = "Lua", .interpreter = "lua"};
static const struct method NODE = {.name = "JavaScript", .interpreter = "node"};
static const struct method PERL = {.name = "Perl", .interpreter = "perl"};
static const struct method PYTHON = {.name = "Python",
                                     .interpreter = "python3"};
static const struct method PYTHON_2 = {.name = "Python 2",
                                       .interpreter = "python2"};
static const struct method RUBY = {.name = "Ruby", .interpreter = "ruby"};
static const struct method SH = {.name = "sh", .interpreter = "sh"};

static const struct method PHP = {
    .name = "PHP",
    .interpreter = "php",
    .first_flags =
        "-d short_open_tag=1 -d display_errors=stderr -d log_errors=0",
};

static const struct method NODE_AS_SHELL = {
    .name = "JavaScript shell",
    .interpreter = "node",
    .last_flag = "-e",
    .wrapper = JAVASCRIPT_SHELL,
};

/* ==== Functions =========================================================== */

/*
 * A function that prints its moves often returns something by the way, as
 * `s=>process.stdout.write(m)` returns true. One run cannot tell that from a
 * function that wrongly returns false for an unsolvable grid. So each is called
 * in two ways, and the second drops the value.
 */
#define FUNCTION(way, program, flag, text, mode)                               \
    {                                                                          \
        .name = (way), .interpreter = (program), .last_flag = (flag),          \
        .wrapper = (text), .wrapper_argument = (mode)                          \
    }

static const struct method PYTHON_RETURNS =
    FUNCTION("Python function", "python3", "-c", PYTHON_FUNCTION, "returns");
static const struct method PYTHON_PRINTS = FUNCTION(
    "Python function (prints)", "python3", "-c", PYTHON_FUNCTION, "prints");
static const struct method NODE_RETURNS = FUNCTION(
    "JavaScript function", "node", "-e", JAVASCRIPT_FUNCTION, "returns");
static const struct method NODE_PRINTS =
    FUNCTION("JavaScript function (prints)", "node", "-e", JAVASCRIPT_FUNCTION,
             "prints");
static const struct method RUBY_RETURNS =
    FUNCTION("Ruby function", "ruby", "-e", RUBY_FUNCTION, "returns");
static const struct method RUBY_PRINTS =
    FUNCTION("Ruby function (prints)", "ruby", "-e", RUBY_FUNCTION, "prints");

/* ==== The table =========================================================== */

/* Perl obeys -C, -t and -T only if it is started with them. */
#define PERLS_EARLY_FLAGS "-*[CtT]*"
#define NO_FLAGS ""

/* clang-format off */
static const struct language LANGUAGES[] = {
    {"c",    {&C},       NULL, NULL},
    {"C",    {&C, &CPP}, NULL, NULL},
    {"cpp",  {&CPP},     NULL, NULL},
    {"cc",   {&CPP},     NULL, NULL},
    {"cxx",  {&CPP},     NULL, NULL},
    {"c++",  {&CPP},     NULL, NULL},
    {"rs",   {&RUST},    NULL, NULL},
    {"go",   {&GO},      NULL, NULL},
    {"java", {&JAVA},    NULL, NULL},
    {"py",   {&PYTHON, &PYTHON_RETURNS, &PYTHON_2, &PYTHON_PRINTS}, "py*", NULL},
    {"js",   {&NODE, &NODE_RETURNS, &NODE_AS_SHELL, &NODE_PRINTS}, "node*", NULL},
    {"cjs",  {&NODE, &NODE_RETURNS, &NODE_AS_SHELL, &NODE_PRINTS}, NULL, NULL},
    {"mjs",  {&NODE},    NULL, NULL},
    {"rb",   {&RUBY, &RUBY_RETURNS, &RUBY_PRINTS}, "ruby*", NO_FLAGS},
    {"pl",   {&PERL},      "perl*", PERLS_EARLY_FLAGS},
    {"php",  {&PHP},       "php*",  NULL},
    {"lua",  {&LUA},       "lua*",  NULL},
    {"sh",   {&SH, &BASH}, "sh",    NULL},
    {"dash", {&DASH},      "dash",  NULL},
    {"bash", {&BASH},      "bash",  NULL},
    {"awk",  {&AWK},       "*awk",  NULL},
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
            fnmatch(LANGUAGES[i].interpreters, name, 0) == 0)
            return &LANGUAGES[i];
    return NULL;
}

bool languages_have_way(const char *name)
{
    for (size_t i = 0; i < COUNT(LANGUAGES); i++)
        for (size_t k = 0; k < MAX_WAYS && LANGUAGES[i].method[k]; k++)
            if (strcasecmp(LANGUAGES[i].method[k]->name, name) == 0)
                return true;
    return false;
}
