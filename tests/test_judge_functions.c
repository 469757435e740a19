/*
 * A function needs no footer, must be reusable, and is reported in its own
 * terms.
 */
#include "support/judging.h"

#include <string.h>

/*
 * The entries with this extension in a folder: each language and verdict,
 * counted.
 */
static const struct result *tally(const char *folder, const char *extension)
{
    return run("",
               IN_SCRATCH "cp \"$top\"/tests/entries/%s/*.%s in; "
                          "verdicts --timeout 60 in | cut -f 2,3 | LC_ALL=C "
                          "sort | uniq -c | xargs",
               folder, extension);
}

#define FUNCTIONS(name, language, extension, passes)                           \
    TEST(functions_in_##name##_need_no_footer_but_must_be_reusable)            \
    {                                                                          \
        need_language(language);                                               \
        assert_prints(tally("functions", extension), 0, passes "\n");          \
        assert_prints(tally("once", extension), 0,                             \
                      "1 " language " function wrong\n");                      \
    }

FUNCTIONS(c, "C", "c", "5 C function ok")
FUNCTIONS(cpp, "C++", "cpp", "4 C++ function ok")
FUNCTIONS(java, "Java", "java", "4 Java function ok")
FUNCTIONS(go, "Go", "go", "2 Go function ok")
FUNCTIONS(rust, "Rust", "rs", "3 Rust function ok")
FUNCTIONS(perl, "Perl", "pl",
          "1 Perl ok 3 Perl function ok 1 Perl function (prints) ok")
FUNCTIONS(php, "PHP", "php", "3 PHP function ok")
FUNCTIONS(lua, "Lua", "lua", "4 Lua function ok")
FUNCTIONS(bash, "bash", "*sh", "2 bash function ok")
FUNCTIONS(javascript, "JavaScript", "js",
          "1 JavaScript browser ok 1 JavaScript browser (whole grid) ok 1 "
          "JavaScript function ok")

static const struct result *verdict_of(const char *name, const char *source,
                                       const char *setup)
{
    return run(source, IN_SCRATCH "cat >in/%s; %s; verdicts in | cut -f 2,3",
               name, setup);
}

#define SOLVES_IN_C "f(char*s){system(\"unscramble\");}"

TEST(a_program_is_never_rescued_by_its_helper)
{
    need_language("Perl");
    assert_prints(verdict_of("a.c", SOLVES_IN_C "main(){}", ":"), 0,
                  "C\twrong\n");
    assert_prints(
        verdict_of("a.c", "#define M main\nM(){puts(\"2\");}" SOLVES_IN_C, ":"),
        0, "C\twrong\n");
    assert_prints(verdict_of("a.pl", "print 2;sub f{`unscramble`}", ":"), 0,
                  "Perl\twrong\n");
}

TEST(a_footer_wins_over_these_ways)
{
    need_language("Perl");
    assert_prints(
        verdict_of("a.c", SOLVES_IN_C, "echo 'main(){}' >in/a.c.footer"), 0,
        "C (+9)\twrong\n");
    assert_prints(
        verdict_of("a.pl", "sub f{`unscramble`}", "echo '1;' >in/a.pl.footer"),
        0, "Perl (+3)\twrong\n");
}

/* One build is the judge's probe of the compiler. */
TEST(a_wrong_source_is_built_only_as_what_it_could_be)
{
    const char *sources[] = {"f(){}main(){puts(\"2\");}",
                             "f(char*s){puts(\"2\");}"};
    for (int i = 0; i < COUNT(sources); i++)
        assert_prints(run(sources[i], IN_SCRATCH
                          "cat >a.c; mkdir tools; "
                          "echo 'echo \"$*\" >>$HERE/log; exec cc \"$@\"' "
                          ">tools/counts; chmod +x tools/counts; "
                          "PATH=$PATH:$HERE/tools CC=counts verdicts a.c | cut "
                          "-f 3; grep -c entry.c log"),
                      0, "wrong\n2\n");
}

TEST(a_source_may_have_a_say_of_its_own)
{
    need_language("Perl");
    assert_prints(verdict_of("a.pl", "sub say{print`unscramble`}say(2)", ":"),
                  0, "Perl\tok\n");
}

TEST(flags_choose_no_form)
{
    need_language("Ruby");
    assert_prints(
        verdict_of("a.md",
                   "# Ruby `-rset`, 20 bytes\n\n    ->s{Set;`unscramble`}\n",
                   ":"),
        0, "Ruby function -rset\tok\n");
}

TEST(a_version_in_a_heading_chooses_its_interpreter_where_that_is_installed)
{
    need_language("Lua");
    assert_prints(verdict_of("a.md", "# Lua 9.8.7, 4 bytes\n\n    oops\n",
                             "stand_in solves lua9.8"),
                  0, "Lua\tok\n");
    assert_prints(verdict_of("a.md", "# Lua 9.7, 4 bytes\n\n    oops\n",
                             "stand_in solves lua9.8"),
                  0, "Lua\tbuild\n");
}

/* The error is on the source's second line. */
static void assert_own_report(const char *name, const char *source,
                              const char *place)
{
    const char *err =
        run(source,
            IN_SCRATCH "cat >in/%s; verdicts in >out; grep -v repeat: err",
            name)
            ->out;
    assert_contains(err, place);
    assert_null(strstr(err, "unscramble_"));
    assert_null(strstr(err, "UnscrambleJudge"));
    assert_null(strstr(err, "/function."));
}

#define REPORT(name, language, file, source, place)                            \
    TEST(a_report_on_##name##_shows_only_the_source)                           \
    {                                                                          \
        need_language(language);                                               \
        assert_own_report(file, source, place);                                \
    }

REPORT(c, "C", "a.c", "g(){}\nf(char*s){oops;}", "entry.c:2:")
REPORT(cpp, "C++", "a.cpp", "int n;\n[](auto s){return s.oops();}",
       "entry.cpp:2:")
REPORT(java, "Java", "a.java", "import java.util.*;\ns->s.charAt(99)",
       "(entry.java:2)\n9")
REPORT(go, "Go", "a.go", "var n=99\nfunc(s string)byte{return s[n]}",
       " at entry.go:2\n")
REPORT(rust, "Rust", "a.rs", "fn g(){}\n|s|oops", "entry.rs:2:")
REPORT(perl, "Perl", "a.pl", "sub f{\ndie}", "entry.pl line 2")
REPORT(php, "PHP", "a.php", "fn($s)=>\noops()", "entry.php:2")
REPORT(lua, "Lua", "a.lua", "function(s)\noops()end", "entry.lua:2:")
REPORT(python, "Python", "a.py3", "n=99\nlambda s:s[n]", "entry.py3\", line 2")
REPORT(ruby, "Ruby", "a.rb", "->s{\noops}", "entry.rb:2:")
REPORT(javascript, "JavaScript", "a.js", "s=>\noops", "entry.js:2")
