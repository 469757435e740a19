/*
 * The table of languages. The challenge asks for "a program or function", and
 * an extension does not say which. So a language lists its *methods*, each a
 * tool and a form, in the order in which they are tried. All that is peculiar
 * to one language is here, or in its wrappers.
 *
 * A saved result holds only while its commands stay the same to the letter, so
 * a change here or in a wrapper has those entries judged again.
 */
#include "judge.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* ==== Forms =============================================================== */

/*
 * A function that prints its moves often returns something by the way, as
 * `s=>process.stdout.write(m)` returns true. One run cannot tell that from a
 * function that wrongly returns false for an unsolvable grid. So a function has
 * two forms, and the second drops the value.
 */
static const struct form AS_PROGRAM = {.suffix = "", .kind = PROGRAM_FORM};
static const struct form AS_FUNCTION = {
    .suffix = " function", .kind = FUNCTION_FORM, .argument = "returns"};
static const struct form AS_PRINTER = {.suffix = " function (prints)",
                                       .kind = FUNCTION_FORM,
                                       .argument = "prints"};
static const struct form AS_SHELL = {.suffix = " shell", .kind = SHELL_FORM};

/* ==== Compilers =========================================================== */

/* The source by its bare name, which keeps a compiler's messages short. */
#define SOURCE "\"${1##*/}\""

/*
 * No -O, since golfed C leans on what a plain build leaves in registers. The
 * other flags let newer compilers take K&R code; each ignores the other's.
 */
#define C_ARGUMENTS                                                            \
    "-w -fpermissive -Wno-everything -Wfatal-errors -o built " SOURCE " -lm"

static const struct tool C = {
    .name = "C",
    .extension = "c", /* cc would take entry.C for C++ */
    .compiler = "cc",
    .compiler_variable = "CC",
    .compiler_arguments = "-std=gnu11 " C_ARGUMENTS,
    .idle_source = "int main(void) { return 0; }\n",
};

static const struct tool CPP = {
    .name = "C++",
    .compiler = "c++",
    .compiler_variable = "CXX",
    .compiler_arguments = C_ARGUMENTS,
    .idle_source = "int main() { return 0; }\n",
};

/* Debugging data is most of a small program, and each run has a copy. */
#define RUST_ARGUMENTS "-A warnings -C strip=debuginfo -o built " SOURCE

static const struct tool RUST = {
    .name = "Rust",
    .compiler = "rustc",
    .compiler_arguments = "--edition 2021 " RUST_ARGUMENTS,
    .idle_source = "fn main() {}\n",
};

static const struct tool RUST_2015 = {
    .name = "Rust 2015",
    .compiler = "rustc",
    .compiler_arguments = "--edition 2015 " RUST_ARGUMENTS,
    .idle_source = "fn main() {}\n",
};

static const struct tool GO = {
    .name = "Go",
    .compiler = "go",
    .compiler_arguments = "build -buildmode=exe -o built " SOURCE,
    .idle_source = "package main\nfunc main() {}\n",
};

/*
 * javac insists that a public class has a file of its own name, and leaves it
 * to the caller to say which class has main. So Builder.java compiles a source
 * of any name, finds main, and packs the classes as a jar named `built`.
 *
 * JVMs that keep performance data can clash over it, and warn on stdout.
 */
static const struct tool JAVA = {
    .name = "Java",
    .compiler = "java",
    .compiler_arguments = "-XX:-UsePerfData Builder.java " SOURCE,
    .builder = &BUILDER_JAVA,
    .idle_source = "interface A { static void main(String[] a) {} }\n",
    .interpreter = "java",
    .first_flags = "-XX:-UsePerfData",
    .file_flag = "-jar",
};

/* ==== Interpreters ======================================================== */

static const struct tool BASH = {.name = "bash", .interpreter = "bash"};
static const struct tool DASH = {.name = "sh", .interpreter = "dash"};
static const struct tool LUA = {.name = "Lua", .interpreter = "lua"};
static const struct tool SH = {.name = "sh", .interpreter = "sh"};

/* `#!awk -f` says that the file comes next, but `#!awk -vRS=f` does not. */
static const struct tool AWK = {
    .name = "awk",
    .interpreter = "awk",
    .file_flag = "-f",
    .own_file_flags = "^(-[^=]*[fE]|--file|--exec)$",
};

static const struct tool NODE = {
    .name = "JavaScript",
    .interpreter = "node",
    .first_flags = "-r ./preload.cjs",
    .preload = &PRELOAD_CJS,
    .wrapper = {[FUNCTION_FORM] = &FUNCTION_CJS, [SHELL_FORM] = &SHELL_CJS},
    .wrappers_library = &SCRIPT_CJS,
};

/* On its #! line, it is too late for -C, -t, -T, -m and -M. */
static const struct tool PERL = {
    .name = "Perl",
    .interpreter = "perl",
    .passed_flags = "^-[^ ]*[CtTmM][^ ]*$",
};

static const struct tool PHP = {
    .name = "PHP",
    .interpreter = "php",
    .first_flags =
        "-d short_open_tag=1 -d display_errors=stderr -d log_errors=0",
};

static const struct tool PYTHON = {
    .name = "Python",
    .interpreter = "python3",
    .alias = "python",
    .wrapper = {[FUNCTION_FORM] = &FUNCTION_PY},
};

static const struct tool PYTHON_2 = {
    .name = "Python 2",
    .interpreter = "python2",
    .wrapper = {[FUNCTION_FORM] = &FUNCTION_PY},
};

/* Ruby 3.4 ignores `-rjson` and `-r json` on its #! line. */
static const struct tool RUBY = {
    .name = "Ruby",
    .interpreter = "ruby",
    .passed_flags = "^-[^r ]*r ?[^ ]*$",
    .wrapper = {[FUNCTION_FORM] = &FUNCTION_RB},
};

static const struct tool UNLISTED = {0};

const struct method UNLISTED_METHOD = {&UNLISTED, &AS_PROGRAM};

/* The compiler that CC or CXX names in place of the tool's own, or NULL. */
const char *tool_chosen_compiler(const struct tool *tool)
{
    const char *chosen =
        tool->compiler_variable ? getenv(tool->compiler_variable) : NULL;
    return chosen && *chosen ? chosen : NULL;
}

/* ==== The table =========================================================== */

/* To C, too many items for an array are worth only a warning. */
#define METHODS(name, ...)                                                     \
    static const struct method name[] = {__VA_ARGS__, {NULL, NULL}};           \
    _Static_assert(COUNT(name) - 1 <= MAX_WAYS, #name " has over MAX_WAYS")

/* clang-format off */
METHODS(AWK_WAYS,    {&AWK, &AS_PROGRAM});
METHODS(BASH_WAYS,   {&BASH, &AS_PROGRAM});
METHODS(C_WAYS,      {&C, &AS_PROGRAM});
METHODS(C_CPP_WAYS,  {&C, &AS_PROGRAM}, {&CPP, &AS_PROGRAM});
METHODS(CPP_WAYS,    {&CPP, &AS_PROGRAM});
METHODS(DASH_WAYS,   {&DASH, &AS_PROGRAM});
METHODS(GO_WAYS,     {&GO, &AS_PROGRAM});
METHODS(JAVA_WAYS,   {&JAVA, &AS_PROGRAM});
METHODS(LUA_WAYS,    {&LUA, &AS_PROGRAM});
METHODS(MODULE_WAYS, {&NODE, &AS_PROGRAM});
METHODS(NODE_WAYS,   {&NODE, &AS_PROGRAM}, {&NODE, &AS_FUNCTION},
                     {&NODE, &AS_SHELL}, {&NODE, &AS_PRINTER});
METHODS(PERL_WAYS,   {&PERL, &AS_PROGRAM});
METHODS(PHP_WAYS,    {&PHP, &AS_PROGRAM});
METHODS(PY_WAYS,     {&PYTHON, &AS_PROGRAM}, {&PYTHON, &AS_FUNCTION},
                     {&PYTHON_2, &AS_PROGRAM}, {&PYTHON, &AS_PRINTER},
                     {&PYTHON_2, &AS_FUNCTION}, {&PYTHON_2, &AS_PRINTER});
METHODS(PY2_WAYS,    {&PYTHON_2, &AS_PROGRAM}, {&PYTHON_2, &AS_FUNCTION},
                     {&PYTHON_2, &AS_PRINTER});
METHODS(PY3_WAYS,    {&PYTHON, &AS_PROGRAM}, {&PYTHON, &AS_FUNCTION},
                     {&PYTHON, &AS_PRINTER});
METHODS(RUBY_WAYS,   {&RUBY, &AS_PROGRAM}, {&RUBY, &AS_FUNCTION},
                     {&RUBY, &AS_PRINTER});
METHODS(RUST_WAYS,   {&RUST, &AS_PROGRAM}, {&RUST_2015, &AS_PROGRAM});
METHODS(SH_WAYS,     {&SH, &AS_PROGRAM}, {&BASH, &AS_PROGRAM});

static const struct language LANGUAGES[] = {
    {"c",    C_WAYS,      NULL},
    {"C",    C_CPP_WAYS,  NULL},
    {"cpp",  CPP_WAYS,    NULL},
    {"cc",   CPP_WAYS,    NULL},
    {"cxx",  CPP_WAYS,    NULL},
    {"c++",  CPP_WAYS,    NULL},
    {"rs",   RUST_WAYS,   NULL},
    {"go",   GO_WAYS,     NULL},
    {"java", JAVA_WAYS,   NULL},
    {"py",   PY_WAYS,     "py*"},
    {"py2",  PY2_WAYS,    NULL},
    {"py3",  PY3_WAYS,    NULL},
    {"js",   NODE_WAYS,   "node*"},
    {"cjs",  NODE_WAYS,   NULL},
    {"mjs",  MODULE_WAYS, NULL},
    {"rb",   RUBY_WAYS,   "ruby*"},
    {"pl",   PERL_WAYS,   "perl*"},
    {"php",  PHP_WAYS,    "php*"},
    {"lua",  LUA_WAYS,    "lua*"},
    {"sh",   SH_WAYS,     "sh"},
    {"dash", DASH_WAYS,   "dash"},
    {"bash", BASH_WAYS,   "bash"},
    {"awk",  AWK_WAYS,    "*awk"},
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

void method_add_name(struct bytes *name, const struct method *method)
{
    bytes_print(name, "%s%s", method->tool->name, method->form->suffix);
}

static bool method_has_name(const struct method *method, const char *name)
{
    struct bytes own = {0};
    method_add_name(&own, method);
    bool same = strcasecmp(own.data, name) == 0;
    bytes_free(&own);
    return same;
}

bool languages_have_way(const char *name)
{
    for (size_t i = 0; i < COUNT(LANGUAGES); i++)
        for (const struct method *method = LANGUAGES[i].methods; method->tool;
             method++)
            if (method_has_name(method, name))
                return true;
    return false;
}
