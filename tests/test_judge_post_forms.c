/* The headings and the blocks that posts have, and what is read from them. */
#include "../examples/judge/languages/languages.h"

#undef COUNT
#include "support/cmocka_all.h"

#include <string.h>

#define HEADING "# C, 5 bytes\n"

/* "language|flags|size unit", or else the cause. It lasts until the next. */
static const char *read_heading(const char *heading, enum markup markup)
{
    static const char *const units[] = {"", " bytes", " characters", " other"};
    static char said[CAUSE_SIZE];
    struct bytes file = {0};
    struct post post;
    bytes_print(&file, "%s\n\n<pre>x</pre>", heading);
    if (post_read(&post, file, markup) == READABLE_POST)
        snprintf(said, sizeof said, "%s|%s|%g%s%s", post.language, post.flags,
                 post.claim.size, units[post.claim.unit],
                 post.may_be_title ? "?" : "");
    else
        snprintf(said, sizeof said, "%s", post.cause);
    post_free(&post);
    bytes_free(&file);
    return said;
}

static void assert_source(struct bytes file, enum markup markup,
                          struct bytes source)
{
    struct post post;
    assert_int_equal(post_read(&post, file, markup), READABLE_POST);
    assert_string_equal(post.source.data, source.data);
    assert_true(bytes_equal(post.source, source));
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
        {"# APL, 45 bytes (20 chars)", "APL||20 characters"},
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
        {"# Ruby 45", "Ruby||45?"},
        {"# Step 2b", "Step||2 bytes?"}};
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
    const char *cases[] = {"# Rules",
                           "# Python 3",
                           "# Ruby 1.9",
                           "# Top 10 entries",
                           "# Results: 30 entries",
                           "# JavaScript (ES6)",
                           "# C, <s>45 bytes</s>",
                           "C, 45 bytes",
                           "Hello\n\n# C, 45 bytes"};
    for (int i = 0; i < COUNT(cases); i++)
        assert_string_equal(
            read_heading(cases[i], MARKDOWN),
            "it does not start with a heading that gives a size");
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
        struct post post = {.language = (char *)cases[i][0], .flags = ""};
        struct naming naming = naming_of_post("a.md", &post);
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
        {HEADING "\n- note\n    - more\n\n    a\n", "a"},
        {HEADING "<!-- language: c\n\n    b\n-->\n    a\n", "a"},
        {HEADING "text\n```c\n\na\n\n```  \n```\nb\n```", "\na\n"},
        {HEADING "````\n```\n~~~~\n````x\n`````", "```\n~~~~\n````x"},
        {HEADING "  ~~~\n   a\n b\n      ~~~\n~~~", " a\nb\n    ~~~"},
        {HEADING "```b```\n\n    &lt;a\n", "&lt;a"},
        {HEADING "```\n```", ""},
        {HEADING "Use `<pre>`.\n\n<pre>\n<b>a</b><vector>&lt;&b;\n\n</pre>",
         "a<vector><&b;\n"},
        {"C, 5 bytes\n===\n    a\n", "a"},
        {"\xEF\xBB\xBF# C, 5 bytes\r\n\r\n    a\r\n\r\n    b\rc\r\n",
         "a\n\nb\rc"},
        {"# C, 5 bytes\r\r    a\r    b\r", "a\nb"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_source(bytes_of(cases[i][0]), MARKDOWN, bytes_of(cases[i][1]));
}

TEST(in_html_only_pre_is_a_block_and_its_entities_are_decoded)
{
    assert_source(
        bytes_of(
            "<h1>C, 5</h1>\n\n    b\n<!-- <pre>c</pre> --><pre "
            "class=\"c\"><code>\n"
            "&amp;lt;&#9;&#x1F600;&#233;&yuml;&iexcl;&#13;\n</code></pre>"),
        HTML, bytes_of("\n&lt;\t\xF0\x9F\x98\x80\xC3\xA9\xC3\xBF\xC2\xA1\r"));
}

TEST(a_post_may_be_saved_as_utf_16)
{
    char little[] = "\xFF\xFE#\0C\0,\0005\0\r\0\n\0\t\0\xE9\0\x3D\xD8\0\xDE";
    char big[] = "\xFE\xFF\0#\0C\0,\0005\0\r\0\n\0\t\0\xE9\xD8\x3D\xDE\0";
    struct bytes source = bytes_of("\xC3\xA9\xF0\x9F\x98\x80");
    assert_source((struct bytes){.data = little, .size = sizeof little - 1},
                  MARKDOWN, source);
    assert_source((struct bytes){.data = big, .size = sizeof big - 1}, MARKDOWN,
                  source);
}

TEST(a_block_that_cannot_be_read_has_its_cause_named)
{
    const char *cases[][2] = {
        {HEADING "```\na```\n",
         "its block of code has no closing fence on a line of its own"},
        {HEADING "<pre><code>a</code>", "its <pre> has no </pre>"},
        {HEADING "<pre>&alpha;</pre>",
         "its code has the entity &alpha; which is not known"},
        {HEADING "<pre>&#1114112;</pre>",
         "its code has the entity &#1114112; which is not known"}};
    for (int i = 0; i < COUNT(cases); i++) {
        struct post post;
        assert_int_equal(post_read(&post, bytes_of(cases[i][0]), MARKDOWN),
                         UNREADABLE_POST);
        assert_string_equal(post.cause, cases[i][1]);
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
        bytes_print(&text, HEADING);
        post_add_block(&text, source);
        assert_int_equal(strcspn(text.data, "\033\r\b"), text.size);
        assert_source(text, MARKDOWN, source);
        bytes_free(&text);
    }
}
