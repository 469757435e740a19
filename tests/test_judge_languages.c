/* Real entries in each language pass, in the way that their authors meant. */
#include "support/judging.h"

/* Rank a folder of tests/entries/right. */
#define assert_all_pass(folder, options, expected)                             \
    assert_prints(run("", IN_SCRATCH "take right/" folder "; "                 \
                                     "verdicts " options " in/*"),             \
                  0, expected)

TEST(c_passes_whether_old_or_new_and_whatever_it_returns)
{
    assert_all_pass("c", "",
                    "new.c\tC\tok\n"
                    "old.c\tC\tok\n"
                    "status.c\tC\tok\n"
                    "upper.C\tC\tok\n");
}

TEST(cpp_passes_under_each_extension)
{
    need_language("C++");
    assert_all_pass("c++", "",
                    "a.C\tC++\tok\n"
                    "a.c++\tC++\tok\n"
                    "a.cpp\tC++\tok\n");
}

TEST(java_may_have_main_in_any_class_of_any_file)
{
    need_language("Java");
    assert_all_pass("java", "--timeout 60",
                    "first-main.java\tJava\tok\n"
                    "flags.java\tJava -Dsolver=unscramble\tok\n"
                    "interface.java\tJava\tok\n"
                    "public class.java\tJava\tok\n");
}

TEST(rust_wraps_and_may_be_of_any_edition_and_an_attribute_is_no_first_line)
{
    need_language("Rust");
    assert_prints(
        run("", IN_SCRATCH "take right/rust; verdicts in/* | "
                           "sed 's/Rust 2021/Rust/'"),
        0, "a.rs\tRust\tok\nold.rs\tRust 2015\tok\nwraps.rs\tRust\tok\n");
}

TEST(go_passes_under_any_file_name)
{
    need_language("Go");
    assert_all_pass("go", "", "a_test.go\tGo\tok\n");
}

TEST(php_takes_the_short_tag_or_none_and_warns_on_stderr)
{
    need_language("PHP");
    assert_all_pass("php", "",
                    "first-line\tPHP\tok\n"
                    "first-line-no-tag.php\tPHP -r\tok\n"
                    "no-tag.php\tPHP -r\tok\n"
                    "short-tag.php\tPHP\tok\n"
                    "tag-in-string.php\tPHP -r\tok\n");
}

TEST(lua_passes)
{
    need_language("Lua");
    assert_all_pass("lua", "", "a.lua\tLua\tok\n");
}

TEST(a_shell_script_may_need_bash)
{
    need_language("bash");
    assert_prints(run("",
                      IN_SCRATCH "take right/bash/a.bash right/bash/plain.sh "
                                 "staged/logs-in-bash.sh; verdicts in"),
                  0,
                  "a.bash\tbash\tok\n"
                  "logs-in-bash.sh\tbash\tok\n"
                  "plain.sh\tsh\tok\n");
}

TEST(perl_gets_each_flag_of_its_first_line_once)
{
    need_language("Perl");
    assert_all_pass("perl", "",
                    "A.PL\tPerl\tok\n"
                    "early-flag.pl\tPerl\tok\n"
                    "env.pl\tPerl\tok\n"
                    "own-flags.pl\tPerl\tok\n"
                    "remark.pl\tPerl\tok\n");
}

/* With --strict, since a wrapper must add no newline. */
TEST(python_may_be_a_program_or_a_function)
{
    need_language("Python");
    assert_all_pass("python", "--strict",
                    "def.py\tPython function\tok\n"
                    "first-line.py\tPython function\tok\n"
                    "future.py\tPython function\tok\n"
                    "import-after.py\tPython function\tok\n"
                    "lambda.py\tPython function\tok\n"
                    "list.py\tPython function\tok\n"
                    "names.py\tPython function\tok\n"
                    "prints-each.py\tPython function (prints)\tok\n"
                    "prints.py\tPython function\tok\n"
                    "program.py\tPython\tok\n"
                    "tuple.py3\tPython function\tok\n"
                    "writes.py\tPython function (prints)\tok\n"
                    "yields.py\tPython function\tok\n");
}

TEST(python_may_be_python_2)
{
    need_language("Python");
    need_language("Python 2");
    assert_all_pass("python-2", "--timeout 2",
                    "def.py\tPython 2 function\tok\n"
                    "first-line.py2\tPython 2\tok\n"
                    "future.py2\tPython 2 function\tok\n"
                    "lambda.py\tPython 2 function\tok\n"
                    "loops.py\tPython 2\tok\n"
                    "print.py\tPython 2\tok\n");
}

TEST(javascript_may_be_a_program_a_function_or_for_a_shell)
{
    need_language("JavaScript");
    assert_all_pass("javascript", "",
                    "anonymous.js\tJavaScript function\tok\n"
                    "array.js\tJavaScript function\tok\n"
                    "arrow.js\tJavaScript function\tok\n"
                    "chosen.js\tJavaScript function\tok\n"
                    "const.js\tJavaScript function\tok\n"
                    "declared.js\tJavaScript function\tok\n"
                    "first-line.mjs\tJavaScript\tok\n"
                    "forks.js\tJavaScript\tok\n"
                    "module.mjs\tJavaScript\tok\n"
                    "program.cjs\tJavaScript\tok\n"
                    "program.js\tJavaScript\tok\n"
                    "shell.js\tJavaScript shell\tok\n"
                    "sloppy.js\tJavaScript function\tok\n"
                    "writes.js\tJavaScript function (prints)\tok\n"
                    "yields.js\tJavaScript function\tok\n");
}

TEST(ruby_may_be_a_program_or_a_function)
{
    need_language("Ruby");
    assert_all_pass("ruby", "",
                    "chars.rb\tRuby function\tok\n"
                    "class.rb\tRuby function\tok\n"
                    "def.rb\tRuby function\tok\n"
                    "each.rb\tRuby function\tok\n"
                    "lambda.rb\tRuby function\tok\n"
                    "named.rb\tRuby function\tok\n"
                    "own-flags.rb\tRuby\tok\n"
                    "program.rb\tRuby\tok\n"
                    "requires.rb\tRuby function\tok\n"
                    "struct.rb\tRuby function\tok\n"
                    "tab.rb\tRuby\tok\n"
                    "writes.rb\tRuby function (prints)\tok\n");
}

TEST(ruby_3_4_gets_the_libraries_on_its_first_line)
{
    need_language("Ruby 3.4");
    assert_all_pass("ruby-3.4", "",
                    "apart.rb\tRuby\tok\n"
                    "function.rb\tRuby function\tok\n"
                    "joined.rb\tRuby\tok\n");
}

TEST(only_strings_in_order_are_joined)
{
    need_language("Python");
    assert_prints(run("", IN_SCRATCH "take wrong/numbers.py wrong/set.py; "
                                     "verdicts --way 'Python function' in"),
                  0,
                  "numbers.py\tPython function\tformat\nset.py\tPython "
                  "function\tformat\n");
}

TEST(a_million_moves_pass_however_a_javascript_entry_ends)
{
    need_language("JavaScript");
    assert_prints(
        run("", IN_SCRATCH
            "take long; head -n 9 grids >one; verdicts --grids one in/long"),
        0,
        "exits.js\tJavaScript\tok\n"
        "function.js\tJavaScript function\tok\n"
        "module.mjs\tJavaScript\tok\n"
        "prints.js\tJavaScript function (prints)\tok\n"
        "quits.js\tJavaScript shell\tok\n"
        "throws.js\tJavaScript\tok\n");
}

TEST(a_java_compilers_message_keeps_its_letters)
{
    need_language("Java");
    assert_contains(
        run("class A{int x=très;}", IN_SCRATCH "cat >a.java; rank a.java")->out,
        "très");
}
