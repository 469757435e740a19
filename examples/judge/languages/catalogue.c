/*
 * The table of languages. The challenge asks for "a program or function", and
 * an extension does not say which. So a language lists its *methods*, each a
 * tool and a form, in the order in which they are tried. All that is peculiar
 * to one language is here, or in its wrappers.
 *
 * A saved result holds only while its commands stay the same to the letter, so
 * a change here has those entries judged again.
 */
#include "private.h"

#include <ctype.h>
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
static const struct form AS_SHELL = {
    .suffix = " shell",
    .kind = SHELL_FORM,
    .missed = "(readline|print|write|putstr|quit) is not defined"};

/* ==== Compilers =========================================================== */

/*
 * No -O, since golfed C leans on what a plain build leaves in registers. The
 * other flags let newer compilers take K&R code; each ignores the other's.
 */
#define C_ARGUMENTS                                                            \
    "-w -fpermissive -Wno-everything -Wfatal-errors -o " BUILT_FILE

static const struct tool C = {
    .name = "C",
    .extension = "c", /* cc would take entry.C for C++ */
    .version_flag = "--version",
    .compiler = "cc",
    .compiler_variable = "CC",
    .compiler_arguments = "-std=gnu11 " C_ARGUMENTS,
    .libraries = "-lm",
    .idle_source = "int main(void) { return 0; }\n",
};

static const struct tool CPP = {
    .name = "C++",
    .version_flag = "--version",
    .compiler = "c++",
    .compiler_variable = "CXX",
    .compiler_arguments = C_ARGUMENTS,
    .libraries = "-lm",
    .idle_source = "int main() { return 0; }\n",
};

/*
 * Arithmetic wraps, as on code.golf. Debugging data is most of a small program,
 * and each run has a copy.
 */
#define RUST_EDITION(year)                                                     \
    .version_flag = "--version", .where_flags = "--print sysroot",             \
    .compiler = "rustc",                                                       \
    .compiler_arguments = "--edition " #year " -A warnings "                   \
                          "-C overflow-checks=off -C strip=debuginfo "         \
                          "-o " BUILT_FILE,                                    \
    .idle_source = "fn main() {}\n"

static const struct tool RUST = {
    .name = "Rust",
    .is_optional = true, /* it needs Rust 1.85 */
    RUST_EDITION(2024),
};

static const struct tool RUST_2021 = {.name = "Rust 2021", RUST_EDITION(2021)};
static const struct tool RUST_2015 = {.name = "Rust 2015", RUST_EDITION(2015)};

/* From 1.20 on, Go comes with no compiled library, and takes long to make one.
 */
static const struct tool GO = {
    .name = "Go",
    .version_flag = "version",
    .where_flags = "env GOROOT",
    .owns_folder = true,
    .compiler = "go",
    .compiler_arguments = "build -buildmode=exe -o " BUILT_FILE,
    .cache = ".cache",
    .warming_source =
        "package main\nimport (_ \"bufio\"; _ \"bytes\"; _ \"fmt\"; "
        "_ \"io/ioutil\"; _ \"math\"; _ \"sort\"; _ \"strings\")\n"
        "func main() {}\n",
    .idle_source = "package main\nfunc main() {}\n",
};

/*
 * javac insists that a public class has a file of its own name, and leaves it
 * to the caller to say which class has main. So Builder.java compiles a source
 * of any name, finds main, and packs the classes as a jar.
 *
 * JVMs that keep performance data can clash over it, and warn on stdout. They
 * heed neither HOME nor TMPDIR.
 */
#define JVM_FLAGS "-XX:-UsePerfData -Djava.io.tmpdir=. -Duser.home=."

static const struct tool JAVA = {
    .name = "Java",
    .version_flag = "-XX:-UsePerfData -version",
    .version_label = " version \"",
    .where_flags = "-XX:-UsePerfData -XshowSettings:properties -version",
    .where_label = "java.home = ",
    .owns_folder = true,
    .compiler = "java",
    .compiler_arguments = JVM_FLAGS " Builder.java",
    .builder = &BUILDER_JAVA,
    .idle_source = "interface A { static void main(String[] a) {} }\n",
    .interpreter = "java",
    .first_flags = JVM_FLAGS,
    .file_flag = "-jar",
    .heap_flag = "-Xmx",
    .heap_unit = "m",
    .dropped_flag = "--source",
};

/* ==== Interpreters ======================================================== */

/* A tool that cannot say which program it is asks a shell for its parent's. */
#define NAME_PARENT "readlink /proc/$PPID/exe"

static const struct tool BASH = {
    .name = "bash",
    .title = "Bash",
    .is_shell = true,
    .version_flag = "--version",
    .where_flags = "-c 'echo \"$BASH\"'",
    .interpreter = "bash",
};

static const struct tool DASH = {
    .name = "sh",
    .title = "Dash",
    .is_shell = true,
    .interpreter = "dash",
};

static const struct tool SH = {
    .name = "sh",
    .is_shell = true,
    .interpreter = "sh",
};

/* `#!awk -f` says that the file comes next, but `#!awk -vRS=f` does not. */
static const struct tool AWK = {
    .name = "awk",
    .title = "AWK",
    .version_flag = "-W version",
    .where_flags = "'BEGIN { system(\"" NAME_PARENT "\") }'",
    .knows_only_file = true,
    .interpreter = "awk",
    .file_flag = "-f",
    .parse_flags = "-f /dev/stdin",
    .parse_input = "BEGIN { exit } END { exit }\n",
    .own_file_flags = "^(-[^=]*[fE]|--file|--exec)$",
};

static const struct tool LUA = {
    .name = "Lua",
    .version_flag = "-v",
    .where_flags = "-e 'os.execute(\"" NAME_PARENT "\")'",
    .knows_only_file = true,
    .interpreter = "lua",
    .parse_flags = "-e 'local code, problem = loadfile(\"entry.lua\") "
                   "io.stderr:write(problem or \"\") os.exit(code and 0 or 1)'",
};

static const struct tool NODE = {
    .name = "JavaScript",
    .title = "JavaScript (Node.js)",
    .version_flag = "--version",
    .where_flags = "-p process.execPath",
    .interpreter = "node",
    .first_flags = "-r ./preload.cjs",
    .preload = &PRELOAD_CJS,
    .wrapper = {[FUNCTION_FORM] = &FUNCTION_CJS, [SHELL_FORM] = &SHELL_CJS},
    .wrappers_library = &SCRIPT_CJS,
    .heap_flag = "--max-old-space-size=",
    .heap_unit = "",
    .parse_flags = "--check",
    .wrappers_parse = true,
};

static const struct respelling PERL_RESPELLINGS[] = {
    {"(^| )-[0-9alnpsw]*e$", ""}, {"(^| )-[0-9alnpsw]*E$", "M5.010"}, {0}};

/* On its #! line, it is too late for -C, -t, -T, -m and -M. */
static const struct tool PERL = {
    .name = "Perl",
    .version_flag = "-e 'print $^V'",
    .where_flags = "-le 'print $^X'",
    .interpreter = "perl",
    .parse_flags = "-c",
    .passed_flags = "^-[^ ]*[CtTmM][^ ]*$",
    .respellings = PERL_RESPELLINGS,
};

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

static const struct respelling PHP_RESPELLINGS[] = {
    {"(^| )-n?r$", ""}, {"(^| )-n?R$", "F"}, {0}};

#define ANY_PHP                                                                \
    .version_flag = "--version", .where_flags = "-r 'echo PHP_BINARY;'",       \
    .interpreter = "php",                                                      \
    .first_flags =                                                             \
        "-d short_open_tag=1 -d display_errors=stderr -d log_errors=0",        \
    .unlimited_flags = "-d memory_limit=-1", .parse_flags = "-l",              \
    .respellings = PHP_RESPELLINGS

static const struct tool PHP = {
    .name = "PHP",
    .suits = has_php_tag,
    ANY_PHP,
};

/* As `php -r CODE`, whose argument could not hold a NUL or a long source. */
static const struct tool PHP_R = {
    .name = "PHP -r",
    .title = "PHP",
    .suits = starts_without_php_tag,
    .opening = "<?php ",
    ANY_PHP,
};

#define ANY_PYTHON                                                             \
    .version_flag = "--version",                                               \
    .where_flags =                                                             \
        "-c 'import sys; print(sys.executable); print(sys.prefix); "           \
        "print(getattr(sys, \"base_prefix\", sys.prefix))'",                   \
    .wrapper = {[FUNCTION_FORM] = &FUNCTION_PY},                               \
    .parse_flags = "-c 'import sys; sys.tracebacklimit = 0; "                  \
                   "path = sys.argv[-1]; "                                     \
                   "compile(open(path, \"rb\").read(), path, \"exec\")'"

static const struct tool PYTHON = {
    .name = "Python",
    .title = "Python 3",
    .interpreter = "python3",
    .alias = "python",
    .server = &SITECUSTOMIZE_PY,
    .server_path_variable = "PYTHONPATH",
    ANY_PYTHON,
};

static const struct tool PYTHON_2 = {
    .name = "Python 2",
    .interpreter = "python2",
    ANY_PYTHON,
};

static const struct respelling RUBY_RESPELLINGS[] = {
    {"(^| )-[0-9alnpsw]*e$", ""}, {0}};

/* Ruby 3.4 ignores `-rjson` and `-r json` on its #! line. */
static const struct tool RUBY = {
    .name = "Ruby",
    .version_flag = "--version",
    .where_flags = "-rrbconfig -e 'puts RbConfig.ruby'",
    .interpreter = "ruby",
    .wrapper = {[FUNCTION_FORM] = &FUNCTION_RB},
    .server = &SERVER_RB,
    .server_flags = "-r ./server.rb",
    .parse_flags = "-c",
    .passed_flags = "^-[^r ]*r ?[^ ]*$",
    .respellings = RUBY_RESPELLINGS,
};

static const struct tool UNLISTED = {0};

const struct method UNLISTED_METHOD = {&UNLISTED, &AS_PROGRAM};

/* The compiler that CC or CXX names in place of the tool's own, or NULL. */
const char *tool_chosen_compiler(const struct tool *tool)
{
    const char *chosen =
        tool->compiler_variable ? getenv(tool->compiler_variable) : NULL;
    return chosen && *words_skip_blanks(chosen) ? chosen : NULL;
}

/* ==== The table =========================================================== */

#define METHODS(name, ...)                                                     \
    static const struct method name[] = {__VA_ARGS__, {NULL, NULL}}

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
METHODS(PHP_WAYS,    {&PHP, &AS_PROGRAM}, {&PHP_R, &AS_PROGRAM});
METHODS(PY_WAYS,     {&PYTHON, &AS_PROGRAM}, {&PYTHON, &AS_FUNCTION},
                     {&PYTHON_2, &AS_PROGRAM}, {&PYTHON, &AS_PRINTER},
                     {&PYTHON_2, &AS_FUNCTION}, {&PYTHON_2, &AS_PRINTER});
METHODS(PY2_WAYS,    {&PYTHON_2, &AS_PROGRAM}, {&PYTHON_2, &AS_FUNCTION},
                     {&PYTHON_2, &AS_PRINTER});
METHODS(PY3_WAYS,    {&PYTHON, &AS_PROGRAM}, {&PYTHON, &AS_FUNCTION},
                     {&PYTHON, &AS_PRINTER});
METHODS(RUBY_WAYS,   {&RUBY, &AS_PROGRAM}, {&RUBY, &AS_FUNCTION},
                     {&RUBY, &AS_PRINTER});
METHODS(RUST_WAYS,   {&RUST, &AS_PROGRAM}, {&RUST_2021, &AS_PROGRAM},
                     {&RUST_2015, &AS_PROGRAM});
METHODS(SH_WAYS,     {&SH, &AS_PROGRAM}, {&BASH, &AS_PROGRAM});

#define MINOR "([.][0-9x]+)*[+]?"
#define VERSION "( ?v?[0-9]+" MINOR ")?"

static const struct language LANGUAGES[] = {
    {"c",    C_WAYS,      NULL,
        "(gnu |ansi |k&r )?c( ?[0-9]{2})?|gcc|clang|c ?/ ?c[+][+]"},
    {"C",    C_CPP_WAYS,  NULL, NULL},
    {"cpp",  CPP_WAYS,    NULL,
        "(gnu )?[cg][+][+]( ?[0-9][0-9a-z])?"},
    {"cc",   CPP_WAYS,    NULL, NULL},
    {"cxx",  CPP_WAYS,    NULL, NULL},
    {"c++",  CPP_WAYS,    NULL, NULL},
    {"rs",   RUST_WAYS,   NULL,
        "rust" VERSION},
    {"go",   GO_WAYS,     NULL,
        "(go|golang)" VERSION},
    {"java", JAVA_WAYS,   "^java$",
        "(java( se)?|openjdk)" VERSION},
    {"py",   PY_WAYS,     "^(python|pypy)(3[.0-9]*t?)?$",
        "(c?python|pypy)( ?[23]" MINOR " ?(/|&|or|and) ?[23]" MINOR ")?"},
    {"py2",  PY2_WAYS,    "^(python|pypy)2[.0-9]*$",
        "(c?python|pypy) ?v?2" MINOR},
    {"py3",  PY3_WAYS,    NULL,
        "(c?python|pypy) ?v?3" MINOR},
    {"js",   NODE_WAYS,   "^node(js)?[-.0-9]*$",
        "((javascript|js|ecmascript|es|node[. ]?(js)?)" VERSION "[ /]*)+"},
    {"cjs",  NODE_WAYS,   NULL, NULL},
    {"mjs",  MODULE_WAYS, NULL,
        "javascript [(]es module[)]"},
    {"rb",   RUBY_WAYS,   "^ruby[-.0-9]*$",
        "ruby" VERSION},
    {"pl",   PERL_WAYS,   "^perl(5[.0-9]*)?$",
        "perl( ?v?5" MINOR ")?"},
    {"php",  PHP_WAYS,    "^php[-.0-9]*$",
        "php( ?[<>=]+)?" VERSION},
    {"lua",  LUA_WAYS,    "^lua(jit)?[-.0-9]*$",
        "lua(jit)?" VERSION},
    {"sh",   SH_WAYS,     "^sh$",
        "(posix |unix |bourne )?(sh|shell)( script)?"},
    {"dash", DASH_WAYS,   "^dash$",
        "dash"},
    {"bash", BASH_WAYS,   "^bash$",
        "(pure |gnu )?bash( script| shell)?" VERSION},
    {"awk",  AWK_WAYS,    "awk$",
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

/* A name for a post's heading that leads back to this method. */
const char *method_title(const struct method *method)
{
    if (method == MODULE_WAYS)
        return "JavaScript (ES module)";
    return method->tool->title ? method->tool->title : method->tool->name;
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

/* ==== Tools that shell code starts ======================================== */

/* The unlisted tool, if the table has none of this name. */
const struct tool *tool_for_program(const char *name)
{
    for (size_t i = 0; i < COUNT(LANGUAGES); i++) {
        const struct tool *tool = LANGUAGES[i].methods->tool;
        if (tool->compiler && strcmp(tool->compiler, name) == 0)
            return tool;
    }
    const struct language *language = language_for_interpreter(name);
    return language ? language->methods->tool : &UNLISTED;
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
        const struct tool *tool = LANGUAGES[i].methods->tool;
        add_if_named(names, code, tool->compiler);
        add_if_named(names, code, tool->interpreter);
        add_if_named(names, code, tool->alias);
    }
}
