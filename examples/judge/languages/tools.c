/*
 * The interpreters and compilers that the judge knows, and how each is driven.
 */
#include "private.h"

#include <stdlib.h>
#include <string.h>

/* ==== Compilers =========================================================== */

/*
 * No -O, since golfed C leans on what a plain build leaves in registers. The
 * other flags let newer compilers take K&R code; each ignores the other's.
 */
#define C_ARGUMENTS                                                            \
    "-w -fpermissive -Wno-everything -Wfatal-errors -o " BUILT_FILE

static const struct syntax C_SYNTAX = {.lambda = NO_LAMBDA};

const struct tool C = {
    .name = "C",
    .extension = "c", /* cc would take entry.C for C++ */
    .version_flag = "--version",
    .compiler = "cc",
    .plain_build = "cc -std=gnu11 -w",
    .syntax = &C_SYNTAX,
    .compiler_variable = "CC",
    .compiler_arguments = "-std=gnu11 " C_ARGUMENTS,
    .libraries = "-lm",
    .idle_source = "int main(void) { return 0; }\n",
};

/*
 * A name alone would not do for a template, and would lose default arguments.
 */
static const struct syntax CPP_SYNTAX = {
    .lambda = BRACKET_LAMBDA,
    .mention = "[](auto &&...unscramble_grid) "
               "-> decltype(UNSCRAMBLE_FUNCTION(unscramble_grid...)) "
               "{ return UNSCRAMBLE_FUNCTION(unscramble_grid...); }",
};

const struct tool CPP = {
    .name = "C++",
    .version_flag = "--version",
    .compiler = "c++",
    .plain_build = "c++ -w -fpermissive",
    .syntax = &CPP_SYNTAX,
    .compiler_variable = "CXX",
    .compiler_arguments = C_ARGUMENTS,
    .libraries = "-lm",
    .idle_source = "int main() { return 0; }\n",
};

static const struct syntax RUST_SYNTAX = {.lambda = BAR_LAMBDA,
                                          .has_lifetimes = true};

/*
 * Arithmetic wraps, as on code.golf. Debugging data is most of a small program,
 * and each run has a copy.
 */
#define RUST_EDITION(year)                                                     \
    .version_flag = "--version", .where_flags = "--print sysroot",             \
    .compiler = "rustc",                                                       \
    .plain_build = "rustc -C overflow-checks=off --edition " #year,            \
    .syntax = &RUST_SYNTAX,                                                    \
    .compiler_arguments = "--edition " #year " -A warnings "                   \
                          "-C overflow-checks=off -C strip=debuginfo "         \
                          "-o " BUILT_FILE,                                    \
    .idle_source = "fn main() {}\n"

const struct tool RUST = {
    .name = "Rust",
    .is_optional = true, /* it needs Rust 1.85 */
    RUST_EDITION(2024),
};

const struct tool RUST_2021 = {.name = "Rust 2021", RUST_EDITION(2021)};
const struct tool RUST_2015 = {.name = "Rust 2015", RUST_EDITION(2015)};

static const struct syntax GO_SYNTAX = {.lambda = FUNC_LAMBDA,
                                        .lines_end_items = true};

/* From 1.20 on, Go has no compiled library, and takes long to make one. */
const struct tool GO = {
    .name = "Go",
    .version_flag = "version",
    .where_flags = "env GOROOT",
    .owns_folder = true,
    .compiler = "go",
    .plain_build = "go build",
    .syntax = &GO_SYNTAX,
    .compiler_arguments = "build -buildmode=exe -o " BUILT_FILE,
    .cache = ".cache",
    .warming_source =
        "package main\nimport (_ \"bufio\"; _ \"bytes\"; _ \"fmt\"; "
        "_ \"io/ioutil\"; _ \"math\"; _ \"sort\"; _ \"strings\")\n"
        "func main() {}\n",
    .idle_source = "package main\nfunc main() {}\n",
};

/* Only with the parameter's type can javac tell whether a lambda returns. */
static const struct syntax JAVA_SYNTAX = {
    .lambda = ARROW_LAMBDA,
    .parameter_type = "String",
    .mention = "(String unscrambleGrid) -> UNSCRAMBLE_FUNCTION(unscrambleGrid)",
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

const struct tool JAVA = {
    .name = "Java",
    .version_flag = "-XX:-UsePerfData -version",
    .version_label = " version \"",
    .where_flags = "-XX:-UsePerfData -XshowSettings:properties -version",
    .where_label = "java.home = ",
    .owns_folder = true,
    .compiler = "java",
    .compiler_arguments = JVM_FLAGS " Builder.java",
    .builder = &BUILDER_JAVA,
    .syntax = &JAVA_SYNTAX,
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

const struct tool BASH = {
    .name = "bash",
    .title = "Bash",
    .is_shell = true,
    .version_flag = "--version",
    .where_flags = "-c 'echo \"$BASH\"'",
    .interpreter = "bash",
};

const struct tool DASH = {
    .name = "sh",
    .title = "Dash",
    .is_shell = true,
    .interpreter = "dash",
};

const struct tool SH = {
    .name = "sh",
    .is_shell = true,
    .interpreter = "sh",
};

/* `#!awk -f` says that the file comes next, but `#!awk -vRS=f` does not. */
const struct tool AWK = {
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

const struct tool LUA = {
    .name = "Lua",
    .version_flag = "-v",
    .where_flags = "-e 'os.execute(\"" NAME_PARENT "\")'",
    .knows_only_file = true,
    .interpreter = "lua",
    .parse_flags = "-e 'local code, problem = loadfile(\"entry.lua\") "
                   "io.stderr:write(problem or \"\") os.exit(code and 0 or 1)'",
};

const struct tool NODE = {
    .name = "JavaScript",
    .title = "JavaScript (Node.js)",
    .version_flag = "--version",
    .where_flags = "-p process.execPath",
    .interpreter = "node",
    .first_flags = "-r ./preload.cjs",
    .preload = &PRELOAD_CJS,
    .heap_flag = "--max-old-space-size=",
    .heap_unit = "",
    .parse_flags = "--check",
};

static const struct respelling PERL_RESPELLINGS[] = {
    {"(^| )-[0-9alnpsw]*e$", ""}, {"(^| )-[0-9alnpsw]*E$", "M5.010"}, {0}};

/* With -M5.010, Perl's own say would take the place of the source's. */
static bool needs_perls_say(const char *source)
{
    return strstr(source, "say") &&
           !text_matches(source, "sub[[:space:]]+say[^[:alnum:]_]");
}

/* On its #! line, it is too late for -C, -t, -T, -m and -M. */
const struct tool PERL = {
    .name = "Perl",
    .version_flag = "-e 'print $^V'",
    .where_flags = "-le 'print $^X'",
    .interpreter = "perl",
    .free_flag = "-M5.010",
    .needs_free_flag = needs_perls_say,
    .parse_flags = "-c",
    .passed_flags = "^-[^ ]*[CtTmM][^ ]*$",
    .respellings = PERL_RESPELLINGS,
};

static const struct respelling PHP_RESPELLINGS[] = {
    {"(^| )-n?r$", ""}, {"(^| )-n?R$", "F"}, {0}};

const struct tool PHP = {
    .name = "PHP",
    .version_flag = "--version",
    .where_flags = "-r 'echo PHP_BINARY;'",
    .interpreter = "php",
    .first_flags =
        "-d short_open_tag=1 -d display_errors=stderr -d log_errors=0",
    .unlimited_flags = "-d memory_limit=-1",
    .parse_flags = "-l",
    .respellings = PHP_RESPELLINGS,
};

#define ANY_PYTHON                                                             \
    .version_flag = "--version",                                               \
    .where_flags =                                                             \
        "-c 'import sys; print(sys.executable); print(sys.prefix); "           \
        "print(getattr(sys, \"base_prefix\", sys.prefix))'",                   \
    .parse_flags = "-c 'import sys; sys.tracebacklimit = 0; "                  \
                   "path = sys.argv[-1]; "                                     \
                   "compile(open(path, \"rb\").read(), path, \"exec\")'"

const struct tool PYTHON = {
    .name = "Python",
    .title = "Python 3",
    .interpreter = "python3",
    .alias = "python",
    .server = &SITECUSTOMIZE_PY,
    .server_path_variable = "PYTHONPATH",
    ANY_PYTHON,
};

const struct tool PYTHON_2 = {
    .name = "Python 2",
    .interpreter = "python2",
    ANY_PYTHON,
};

static const struct respelling RUBY_RESPELLINGS[] = {
    {"(^| )-[0-9alnpsw]*e$", ""}, {0}};

/* Ruby 3.4 ignores `-rjson` and `-r json` on its #! line. */
const struct tool RUBY = {
    .name = "Ruby",
    .version_flag = "--version",
    .where_flags = "-rrbconfig -e 'puts RbConfig.ruby'",
    .interpreter = "ruby",
    .server = &SERVER_RB,
    .server_flags = "-r ./server.rb",
    .parse_flags = "-c",
    .passed_flags = "^-[^r ]*r ?[^ ]*$",
    .respellings = RUBY_RESPELLINGS,
};

/* The compiler that CC or CXX names in place of the tool's own, or NULL. */
const char *tool_chosen_compiler(const struct tool *tool)
{
    const char *chosen =
        tool->compiler_variable ? getenv(tool->compiler_variable) : NULL;
    return chosen && *words_skip_blanks(chosen) ? chosen : NULL;
}
