/* The headings and the blocks that posts have, and what is read from them. */
#include "../examples/judge/languages/languages.h"

#undef COUNT
#include "support/shell.h"

#include <string.h>

/* Every block has half of this claim, and hardly any has just that. */
#define HEADING "# C, 0.5 bytes\n"

static bool is_known(const char *language, const void *unused)
{
    (void)unused;
    struct naming naming =
        naming_of_heading("", &(struct heading){.language = (char *)language});
    bool known = naming_is_known(&naming, &(struct options){0});
    naming_free(&naming);
    return known;
}

static struct post read_post(struct bytes file, enum markup markup)
{
    solver_use_utf8();
    return post_read(file, markup, (struct known_languages){is_known, NULL});
}

/* "language|flags|size unit", or else the cause. It lasts until the next. */
static const char *read_heading(const char *text, enum markup markup)
{
    static const char *const units[] = {"", " bytes", " characters", " other"};
    static char said[CAUSE_SIZE];
    struct bytes file = {0};
    bytes_print(&file, "%s\n\n<pre>x</pre>", text);
    struct post post = read_post(file, markup);
    snprintf(said, sizeof said, "%s", post.cause);
    if (post.answers > 0) {
        const struct heading *heading = &post.answer->heading;
        snprintf(said, sizeof said, "%s|%s|%g%s", heading->language,
                 heading->flags, heading->claim.chief.number,
                 units[heading->claim.chief.unit]);
    }
    post_free(&post);
    bytes_free(&file);
    return said;
}

static void assert_source(struct bytes file, enum markup markup,
                          struct bytes source)
{
    struct post post = read_post(file, markup);
    assert_int_equal(post.answers, 1);
    assert_string_equal(post.answer->cause, "");
    assert_string_equal(post.answer->source.data, source.data);
    assert_true(bytes_equal(post.answer->source, source));
    post_free(&post);
}

/* ==== Headings ============================================================ */

TEST(a_heading_gives_the_language_the_flags_and_the_last_size)
{
    const char *cases[][2] = {
        {"#Ruby: 45 chars", "Ruby||45 characters"},
        {"\n<!-- language-all: lang-c -->\n## C (gcc, x86), 9 bytes ##",
         "C (gcc, x86)||9 bytes"},
        {"GolfScript - 45 characters\n---", "GolfScript||45 characters"},
        {"**Python 3** \xE2\x80\x93 45B", "Python 3||45 bytes"},
        {"__J__ (45)", "J||45"},
        {"<h2>Lua, 45 bytes</h2>", "Lua||45 bytes"},
        {"# [J](http://a.b/c_(9_bytes)), <s>50 bytes</s> 45 [bytes][1]",
         "J||45 bytes"},
        {"# [J], 45 bytes ~~50 bytes~~ <strike>60 bytes</strike>",
         "J||45 bytes"},
        {"# APL, 45 bytes<sup>SBCS</sup>, score 7", "APL||45 bytes"},
        {"# APL, 45 bytes (20 chars)", "APL||45 bytes"},
        {"# 05AB1E,&nbsp;4.5\xC2\xA0"
         "bytes",
         "05AB1E||4.5 bytes"},
        {"# C#, 1,234 bytes", "C#||1234 bytes"},
        {"# Python 2,120 bytes", "Python 2||120 bytes"},
        {"# 7, 45 bytes", "7||45 bytes"},
        {"# [><>](x), 45 bytes", "><>||45 bytes"},
        {"# C\\+\\+ -45 bytes", "C++||45 bytes"},
        {"# Piet, 40 codels", "Piet||40 other"},
        {"# Perl 5 `-F, -p0`, 7 bytes", "Perl 5|-F, -p0|7 bytes"},
        {"# Perl 5 + -0777 -p, 7 bytes", "Perl 5 +|-0777 -p|7 bytes"},
        {"# Perl, 34 + 1 (-p) = 35 bytes", "Perl|-p|35 bytes"},
        {"# Bash + `sed`, 7 bytes", "Bash + sed||7 bytes"},
        {"# J <s>50</s> 45", "J||45"},
        {"# J - 50 45", "J||45"},
        {"# Ruby 45", "Ruby||45"},
        {"# Java 11, 372", "Java 11||372"},
        {"# Java (OpenJDK 11) 372 bytes", "Java (OpenJDK 11)||372 bytes"},
        {"# Python 120 (was 140)", "Python||120"},
        {"# Perl 7 + 2 = 9", "Perl||9"},
        {"# Perl, 1 + 2 = 3\n\nRun it with `-p`.", "Perl|-p|3"},
        {"# Perl, 1\n\nIt needs no `-p`.", "Perl||1"},
        {"# Python => 45", "Python||45"},
        {"## _Python 3_, 45 caracteres", "Python 3||45"},
        {"# Vyxal `Ms`, 6 bytes", "Vyxal|Ms|6 bytes"},
        {"# C `-DP=puts(\"a b\")`, 6 bytes", "C|-DP=puts(\"a b\")|6 bytes"},
        {"# `Lua`, `45` bytes", "Lua||45 bytes"},
        {"# 45 bytes, Python 3", "Python 3||45 bytes"},
        {"45 bytes in Python 3", "Python 3||45 bytes"},
        {"# 45 chars (C (gcc))", "C (gcc)||45 characters"},
        {"# 45 - Lua", "Lua||45"},
        {"# Lua\n\n45 bytes", "Lua||45 bytes"},
        {"**Lua**\n\n**Score: 45**", "Lua||45"},
        {"45 bytes\n\nLua", "Lua||45 bytes"},
        {"# Piet\n\n45 codels", "Piet||45 other"},
        {"Edit: saved 3 bytes\n\nLua, 45 bytes", "Lua||45 bytes"},
        {"# Attempt 2: 50 bytes\n\nLua, 45 bytes", "Lua||45 bytes"},
        {"Actually, 3 bytes were saved by a tip.\n\n# Piet, 45 bytes",
         "Piet||45 bytes"},
        {"Input:\n\n    1\n\n# Lua, 45 bytes", "Lua||45 bytes"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_string_equal(read_heading(cases[i][0], MARKDOWN), cases[i][1]);
}

TEST(html_has_the_same_headings)
{
    const char *cases[][2] = {
        {"<H3 id=\"x\"><a href=\"9 bytes\">&gt;&lt;&gt;</a>,\n<del>50</del> 45 "
         "bytes</H3>",
         "><>||45 bytes"},
        {"<p><strong>Perl <code>-F&#39;&lt;&#39;</code>, 7</strong></p>",
         "Perl|-F'<'|7"},
        {"<!DOCTYPE html><html><head><title>A</title></head><body><h1>C* "
         "&rarr; 5 bytes</h1>",
         "C*||5 bytes"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_string_equal(read_heading(cases[i][0], HTML), cases[i][1]);
}

TEST(a_version_or_a_count_is_no_size)
{
    const char *cases[] = {
        "# Rules",          "# Python 3",         "# Ruby 1.9",
        "# Top 10 entries", "# JavaScript (ES6)", "# C, <s>45 bytes</s>"};
    for (int i = 0; i < COUNT(cases); i++)
        assert_contains(read_heading(cases[i], MARKDOWN),
                        "no line above that gives a language and a size");
}

TEST(a_name_leads_to_its_language)
{
    const char *cases[][2] = {{"Python", "py"},
                              {"Python 2/3", "py"},
                              {"Python 60 55", "py"},
                              {"Python 2.7", "py2"},
                              {"Python 2 (PyPy)", "py2"},
                              {"Python 3.8 (pre-release)", "py3"},
                              {"Python3 + numpy", "py3"},
                              {"JavaScript (V8)", "js"},
                              {"Javascript ES6", "js"},
                              {"Node.js", "js"},
                              {"JavaScript (ES module)", "mjs"},
                              {"C (gcc)", "c"},
                              {"C99", "c"},
                              {"Bash & sed", "bash"},
                              {"Python 3/NumPy", "py3"},
                              {"C++ (gcc)", "cpp"},
                              {"C++17", "cpp"},
                              {"Java 8", "java"},
                              {"Java (OpenJDK 8)", "java"},
                              {"Bash+coreutils", "bash"},
                              {"Perl 5 with", "pl"},
                              {"PHP 7.4", "php"},
                              {"GNU AWK", "awk"},
                              {"Perl 6", NULL},
                              {"C#", NULL},
                              {"C shell", NULL},
                              {"rs", NULL},
                              {"GolfScript", NULL},
                              {"Zsh", NULL}};
    for (int i = 0; i < COUNT(cases); i++) {
        struct naming naming = naming_of_heading(
            "a.md", &(struct heading){.language = (char *)cases[i][0]});
        assert_string_equal(naming.language ? naming.extension : "none",
                            cases[i][1] ? cases[i][1] : "none");
        naming_free(&naming);
    }
}

/* ==== Blocks ============================================================== */

TEST(the_source_is_the_first_block_without_its_last_line_end)
{
    const char *cases[][2] = {
        {HEADING "    a", "a"},
        {HEADING
         "\n    a \n\n     \n    \tb\n\tc\n  \td\n\n     \ntext\n\n    e\n",
         "a \n\n \n\tb\nc\nd"},
        {HEADING "\n- note\n    - more\n\n    b\n\n```\na\n```", "a"},
        {HEADING "1. note\n\n       a\n        b\n", "a\n b"},
        {HEADING "* note\nlazy\n\n\t\ta\n", "  a"},
        {HEADING "- one\n  - two\n\n    ```\n    a\n    ```\n", "a"},
        {HEADING "> >     a\n> >     b\n>     c\n", "a\nb"},
        {HEADING ">! ```\n>! a\nb\n", "a"},
        {HEADING ">! <pre>a\n>! b</pre>\n", "a\nb"},
        {HEADING "- note\n\n<!-- -->\n\n    a\n", "a"},
        {HEADING "text\n    b\n\n* * *\n    a\n", "a"},
        {HEADING "<!-- language: c\n\n    b\n-->\n    a\n", "a"},
        {HEADING "text\n```c\n\na\n\n```  \n```\nb\n```", "\na\n"},
        {HEADING "````\n```\n~~~~\n````x\n`````", "```\n~~~~\n````x"},
        {HEADING "  ~~~\n   a\n b\n      ~~~\n~~~", " a\nb\n    ~~~"},
        {HEADING "```b```\n\n    &lt;a\n", "&lt;a"},
        {HEADING "```\n```", ""},
        {HEADING "Use `<pre>`.\n\n<pre>\n<b>a</b><vector>&lt;&b;\n\n</pre>",
         "a<vector><&b;\n"},
        {"C, 1 byte\n===\n    a\n", "a"},
        {"\xEF\xBB\xBF# C, 0.5 bytes\r\n\r\n    a\r\n\r\n    b\rc\r\n",
         "a\n\nb\rc"},
        {"# C, 0.5 bytes\r\r    a\r    b\r", "a\nb"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_source(bytes_of(cases[i][0]), MARKDOWN, bytes_of(cases[i][1]));
}

TEST(in_html_only_pre_is_a_block_and_its_entities_are_decoded)
{
    assert_source(
        bytes_of("<h1>C, 0.5</h1>\n\n    b\n<!-- <pre>c</pre> --><pre "
                 "class=\"c\"><code>\n"
                 "&amp;lt;&#9;&#x1F600;&#233;&#255;&#xA1;&#13;\n</code></pre>"),
        HTML, bytes_of("\n&lt;\t\xF0\x9F\x98\x80\xC3\xA9\xC3\xBF\xC2\xA1\r"));
}

TEST(the_claim_finds_the_source)
{
    const char *cases[][2] = {
        {"# C, 3 bytes\n\n    usage\nor\n\n    abc\nor\n\n    def", "abc"},
        {"# C, 3 + 2 = 5\n\n    usage!\nor\n\n    abc", "abc"},
        {"# C, ~~5~~ 3\n\n    usage\nor\n\n    abc", "abc"},
        {"# C, 2 chars\n\n    usage\nor\n\n    \xC3\xA9\xC3\xA9",
         "\xC3\xA9\xC3\xA9"},
        {"# C, 3\n\n`abc`\n\n    00000000: 6465 66    def\nor\n\n    ghi",
         "ghi"},
        {"# C, 3\n\n`abc`\n\n    00000000: 6465 66    def", "def"},
        {"# C, 3\n\n    output\n\nIt is \\`abc\\` or `` d`f ``.", "d`f"},
        {"# C, 3 + 3\n\n`-Da` `abc`", "abc"},
        {"# C, 9\n\n    abcd\nor\n\n    abcde\nor\n\n    abcdef", "abcde"},
        {"# C, 90\n\n    abcd\nor\n\n    abcde", "abcd"},
        {"# C, 4\n\n```\nabcd", "abcd"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_source(bytes_of(cases[i][0]), MARKDOWN, bytes_of(cases[i][1]));
}

TEST(only_a_heading_in_a_known_language_starts_another_answer)
{
    struct post post = read_post(
        bytes_of(
            "# C, 1 byte\n\n    a\n\n## Old version, 2 bytes\n\n    bb\n\n"
            "Lua: 3 bytes were saved by a better loop\n\n    ccc\n\n"
            "Lua, 4 bytes\n\n    dddd\n\n# Jelly\n\n5 bytes\n\n    eeeee\n"),
        MARKDOWN);
    assert_int_equal(post.answers, 3);
    assert_string_equal(post.answer[0].source.data, "a");
    assert_string_equal(post.answer[1].source.data, "dddd");
    assert_string_equal(post.answer[2].source.data, "eeeee");
    assert_int_equal(post.answer->asides.count, 1);
    assert_string_equal(post.answer->asides.word[0],
                        "\"Old version\" on line 5");
    post_free(&post);
}

TEST(a_block_that_cannot_be_read_has_its_cause_named)
{
    const char *cases[][2] = {
        {HEADING "```\na```\n",
         "its block of code has no closing fence on a line of its own"},
        {HEADING "<pre><code>a</code>", "its <pre> has no </pre>"},
        {HEADING "<pre>&eacute;</pre>",
         "its code has the entity &eacute; which is not known"},
        {HEADING "<pre>&#1114112;</pre>",
         "its code has the entity &#1114112; which is not known"},
        {HEADING "<pre>&#xD800;</pre>",
         "its code has the entity &#xD800; which is not known"},
        {HEADING "`ab`",
         "it has no block of code, and no inline code of the size"}};
    for (int i = 0; i < COUNT(cases); i++) {
        struct post post = read_post(bytes_of(cases[i][0]), MARKDOWN);
        assert_int_equal(post.answers, 1);
        assert_contains(post.answer->cause, cases[i][1]);
        post_free(&post);
    }
}

TEST(any_two_bytes_read_back_and_show_no_control_character)
{
    solver_use_utf8();
    for (int pair = 0; pair < 256 * 256; pair++) {
        char code[] = {(char)(pair / 256), (char)(pair % 256), '\0'};
        struct bytes source = {.data = code, .size = 2};
        struct bytes text = {0};
        post_add_heading(&text, "C", "", 2);
        post_add_block(&text, source);
        post_add_block(&text, bytes_of("2I"));
        assert_int_equal(strcspn(text.data, "\033\r\b\t\xFF"), text.size);
        assert_source(text, MARKDOWN, source);
        bytes_free(&text);
    }
}
