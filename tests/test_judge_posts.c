/* A post is an entry, a code page counts characters, and try writes a post. */
#include "support/judging.h"

#include <stdio.h>

/* Rank the post "a.md", and print its language, sizes and verdict. */
#define ROW(options) "rank --tsv " options " in 2>err | tail -n +2 | cut -f 3-6"
#define POSTED IN_SCRATCH "cat >in/a.md; "
#define SOLVES "\n\n    unscramble\n"

/* ==== Reading ============================================================= */

TEST(a_post_is_judged_in_the_language_that_it_names)
{
    need_language("Python");
    need_language("bash");
    assert_prints(run("# Bash + coreutils, 10" SOLVES, POSTED ROW("")), 0,
                  "bash\t10\t10\tok\n");
    assert_prints(
        run("<h1>Python 3, 49 bytes</h1><pre><code>import os\nlambda "
            "s:os.popen(&quot;unscramble&quot;).read()\n</code></pre>",
            IN_SCRATCH "cat >in/a.HTML; " ROW("")),
        0, "Python function\t48\t48\tok\n");
}

TEST(flags_act_as_a_headers_line_would)
{
    need_language("Perl");
    const char *cases[][2] = {{"`-p0`", "Perl -p0"},
                              {"+ -0 -pe", "Perl -0 -p"},
                              {"`-p0 -e`", "Perl -p0"}};
    for (int i = 0; i < COUNT(cases); i++) {
        char row[80];
        snprintf(row, sizeof row, "%s\t25\t25\tok\n", cases[i][1]);
        assert_prints(run("$_=`echo '$_'|unscramble`",
                          IN_SCRATCH
                          "{ printf '# Perl 5 %%s, 25 bytes\\n\\n\\t' '%s'; "
                          "cat; } >in/a.md; " ROW(""),
                          cases[i][0]),
                      0, row);
    }
}

TEST(a_header_and_a_footer_run_with_a_post_and_its_line_comes_first)
{
    const char *post = "# Dash `-n`, 17 bytes\n\n    f(){ unscramble;}";
    assert_prints(run(post, POSTED "echo f >in/a.md.footer; " ROW("")), 0,
                  "sh -n (+2)\t17\t17\twrong\n");
    assert_prints(
        run(post, POSTED
            "echo f >in/a.md.footer; echo '#!dash' >in/a.md.header; " ROW("")),
        0, "sh (+2)\t17\t17\tok\n");
}

TEST(flags_go_to_a_compiler_or_follow_the_file_of_a_command)
{
    assert_prints(run("# C (gcc) `-DS=system`, 24 bytes\n\n    "
                      "main(){S(\"unscramble\");}",
                      POSTED ROW("")),
                  0, "C -DS=system\t24\t24\tok\n");
    assert_prints(
        run("# Xyz `--quick`, 13 bytes\n\n    unscramble $1",
            POSTED ROW("--language 'xyz=[ $2 = --quick ] && sh \"$@\"'")),
        0, "xyz --quick\t13\t13\tok\n");
}

TEST(a_command_is_found_by_the_name_or_by_a_pattern)
{
    const char *keys[] = {"xyz", "Xyz 2", "xyz 2 (old)", "*/a.md"};
    for (int i = 0; i < COUNT(keys); i++)
        assert_prints(
            run("# Xyz 2 (old), 10 bytes" SOLVES,
                POSTED ROW("--language '%s=sh \"$1\"'") "; grep -c pattern err",
                keys[i]),
            1, "xyz 2\t10\t10\tok\n0\n");
}

TEST(a_name_cannot_lead_the_copy_out_of_its_folder)
{
    assert_prints(run("# /../../x, 27 bytes\n\n    [ -f entry._* ]&&unscramble",
                      POSTED ROW("--language '*.md=sh \"$1\"'") " | cut -f 4"),
                  0, "ok\n");
}

TEST(a_command_for_md_takes_the_whole_file)
{
    assert_prints(
        run("# Dash, 10 bytes" SOLVES, POSTED ROW("--language 'md=sh \"$1\"'")),
        0, "md\t33\t33\tok\n");
}

TEST(a_post_that_cannot_be_judged_is_trouble)
{
    const char *cases[][2] = {
        {"# Piet, 40 codels" SOLVES, "; pass --language 'piet=COMMAND \"$1\"'"},
        {"# Pari/GP 282" SOLVES, "; pass --language 'pari/gp=COMMAND \"$1\"'"},
        {"# Rules" SOLVES, "no line above that gives a language and a size"},
        {"\xFF\xFE#", "it is in UTF-16; save it as UTF-8"},
        {"# 40 bytes" SOLVES, "its heading names no language"},
        {"# Dash, 12\n```\nunscramble", "its block of code has no closing"}};
    for (int i = 0; i < COUNT(cases); i++) {
        const struct result *result = run(cases[i][0], POSTED "rank in");
        assert_int_equal(result->status, 2);
        assert_contains(result->err, "in/a.md: not judged: ");
        assert_contains(result->err, cases[i][1]);
    }
    assert_contains(run("# Dash, 10" SOLVES,
                        POSTED "head -c 17000000 /dev/zero >>in/a.md; rank in")
                        ->err,
                    "a post may have 16 MiB at most");
}

TEST(a_heading_past_its_limit_is_refused)
{
    const struct result *result =
        run("", IN_SCRATCH
            "printf '# Dash, %%017000d bytes\\n\\n\\t:' 1 >in/a.md; rank in");
    assert_int_equal(result->status, 2);
    assert_contains(result->err,
                    "in/a.md: not judged: a heading may have 16 KiB at most");
}

TEST(a_readme_and_a_file_with_no_code_are_skipped)
{
    assert_prints(
        run("# Round 12\n\nSend `it` by day 30.\n", POSTED
            "cp in/a.md in/b.html; printf '# Dash, 1\\n\\n\\t:' >in/README.md; "
            "take staged/logs.sh; verdicts in; grep -c ': skipped: ' err"),
        0, "logs.sh\tsh\tok\n3\n");
}

/* A name in that folder has each true size, as in two-answers-11b-7b.md. */
TEST(posts_as_people_write_them_pass_at_their_own_size)
{
    need_language("Python");
    need_language("Perl");
    need_language("Lua");
    assert_prints(run("", IN_SCRATCH
                      "take shapes; sed -n 19,27p grids | verdicts --grids - "
                      "in/shapes >out; "
                      "tail -n +2 table | awk -F '\\t' '$6 == \"ok\" && "
                      "index($2, \"-\" $4 \"b\")' | wc -l; "
                      "wc -l <out; grep -c claims err"),
                  1, "21\n21\n0\n");
}

#define TWO_ANSWERS                                                            \
    "# Dash, 10" SOLVES "\n# Old, 3 bytes\n\n# Dash, 4\n\n    oops\n"

TEST(each_answer_has_its_own_row_footer_and_saved_result)
{
    assert_prints(run(TWO_ANSWERS, POSTED
                      "verdicts --save kept in; grep gives err; ls kept/in; "
                      "echo unscramble >in/a.md#2.footer; verdicts --save kept "
                      "in; grep reused err"),
                  0,
                  "a.md\tsh\tok\na.md#2\tsh\tcrash\n"
                  "in/a.md gives a size for \"Old\" on line 5, which is no "
                  "known language, and so starts no answer.\n"
                  "a.md\na.md#2\n"
                  "a.md\tsh\tok\na.md#2\tsh (+11)\tok\nunscramble-judge: kept: "
                  "reused 1 saved result\n");
}

TEST(an_answer_can_be_named_alone)
{
    assert_prints(
        run(TWO_ANSWERS, POSTED
            "verdicts in >out; repeat | grep -c -E '^ +[-1] '; "
            "for name in a.md a.md#2; do try in/$name 2>err | tail -n 1; done"),
        0,
        "1\nsh, 10 bytes: 4 of 4 grids passed\nsh, 4 bytes: 1 of 4 grids "
        "passed\n");
    assert_trouble(run(TWO_ANSWERS, POSTED "try in/a.md#3"),
                   "in/a.md has only 2 answers");
}

TEST(flags_alone_make_no_note_about_a_header)
{
    assert_prints(run("# Dash `-e`, 4 bytes\n\n    oops",
                      POSTED "verdicts in; grep -c header err"),
                  1, "a.md\tsh -e\tcrash\n0\n");
}

TEST(the_guides_recipe_makes_a_post_for_each_author)
{
    need_language("jq");
    assert_prints(run("", SCRIPT "api-reply.sh"), 0,
                  "___A___b_-11.html\tsh\tok\nnobody-12.html\tsh\twrong\n");
}

/* ==== Sizes =============================================================== */

TEST(a_claim_is_checked_in_its_own_unit)
{
    const char *cases[][2] = {
        {"14 bytes", ""},
        {"13 chars", ""},
        {"13", ""},
        {"14", ""},
        {"3 nibbles", ""},
        {"13 bytes", "in/a.md claims 13 bytes, but has 14.\n"},
        {"14 chars", "in/a.md claims 14 characters, but has 13.\n"},
        {"1", "in/a.md claims 1 byte, but has 14 in the block on line 3.\n"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_string_equal(
            run("\n\n    unscramble #\xC3\xA9",
                IN_SCRATCH
                "{ printf '# Dash, %s'; cat; } >in/a.md; rank in | grep claims",
                cases[i][0])
                ->out,
            cases[i][1]);
}

TEST(a_code_page_counts_a_character_as_a_byte)
{
    const char *source = "unscramble #\xE1\xB8\x8A";
    assert_prints(run(source, IN_SCRATCH
                      "cat >in/a.jelly; " ROW("--language 'jelly=sh \"$1\"'")),
                  0, "jelly (code page)\t13\t13\tok\n");
    assert_prints(
        run("unscramble #\xE2\x8D\xB3", IN_SCRATCH
            "{ printf '# APL (Dyalog), 13\\n\\t'; cat; } >in/a.md; " ROW(
                "--language 'apl=sh \"$1\"'")),
        0, "apl (code page)\t13\t13\tok\n");
    assert_prints(run(source, IN_SCRATCH
                      "tee in/a.dash >in/b.sh; " ROW("--code-page .DASH")),
                  0, "sh (code page)\t13\t13\tok\nsh\t15\t13\tok\n");
    assert_trouble(run("", IN_SCRATCH "rank --code-page a,b in"),
                   "--code-page takes one extension");
}

TEST(a_character_is_a_byte_only_within_its_page_and_if_its_author_says_so)
{
    const char *cases[][2] = {
        {"# Jelly, 3 bytes\n\n    a\xE4\xB8\x82\xE1\xB8\x8A",
         "7\nin/a.md claims 3 bytes, but has 7.\nin/a.md is counted in UTF-8, "
         "since its code page lacks U+4E02.\n"},
        {"# APL, 6 bytes\n\n    \xE2\x8D\xB3\xE2\x8D\xB4", "6\n"},
        {"# dzaima/APL, 2 bytes\n\n    \xE2\x8D\xB3\xE2\x8D\xB4", "2\n"},
        {"# GolfScript, 2 bytes\n\n    \xC3\xA9\xE2\x82\xAC", "2\n"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_string_equal(
            run(cases[i][0],
                POSTED ROW("--language 'gs=unscramble #$1' --language "
                           "'apl=unscramble #$1' --language 'jelly=unscramble "
                           "#$1'") " | cut -f 2; grep '^in/a.md' err")
                ->out,
            cases[i][1]);
}

TEST(a_note_says_when_the_text_is_escaped)
{
    assert_contains(
        run("# Dash, 12\n\n    &quot;unscramble&quot;", POSTED "rank in")->out,
        "on line 3. Its text looks escaped");
}

TEST(a_source_in_another_language_gains_no_code_page_by_its_name)
{
    assert_prints(run("#!sh\nunscramble #\xE1\xB8\x8A",
                      IN_SCRATCH "cat >in/a.jelly; " ROW("")),
                  0, "sh\t20\t18\tok\n");
}

TEST(a_saved_post_is_reused_until_its_heading_or_its_code_changes)
{
    const char *cases[][2] = {{"$a Thanks.", "reused 1"},
                              {"s/10/9/", "reused 0"},
                              {"s/Dash/Dash -e/", "reused 0"},
                              {"s/Dash/sh/", "reused 0"},
                              {"s/ble/ble;/", "reused 0"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_contains(run("# Dash, 10 bytes" SOLVES,
                            POSTED "rank --save kept in >first 2>&1; sed -i "
                                   "'%s' in/a.md; rank --save kept in",
                            cases[i][0])
                            ->err,
                        cases[i][1]);
}

/* ==== Writing ============================================================= */

TEST(try_writes_the_post_and_sends_all_else_to_stderr)
{
    const struct result *result =
        run("f(){ unscramble;echo;}", IN_SCRATCH
            "cat >a.sh; echo '#!sh -u' >a.sh.header; echo f >a.sh.footer; try "
            "--markdown a.sh | sed 's/^[0-9A-I]\\{20,\\}$/MOVES/'");
    assert_string_equal(
        result->out,
        "# sh `-u`, 22 bytes\n\n```\nf(){ unscramble;echo;}\n```\n"
        "\nIt runs with this footer, which is not counted:\n\n```\nf\n```\n"
        "\nSave it, joined to what it runs with, as entry.sh, and "
        "run:\n\n```\nsh -u entry.sh <grid.txt\n```\n"
        "\nOutput for test 1, 20 moves:\n\n```\nMOVES\n```\n"
        "\nOutput for test 2, 22 moves:\n\n```\nMOVES\n```\n"
        "\nOutput for test 3, 21 moves:\n\n```\nMOVES\n```\n");
    assert_contains(result->err, "22 bytes: 10 of 10 grids passed\n");
}

TEST(a_long_output_is_posted_whole)
{
    assert_prints(run("unscramble && printf %04000d 0 | tr 0 1", IN_SCRATCH
                      "cat >a.dash; try --markdown a.dash 2>err | tail -n 2 | "
                      "head -n 1 | unscramble check "
                      "\"$top/examples/grids/test-3.txt\" | cut -f 1,2"),
                  0, "ok\t4021\n");
}

TEST(outputs_are_cut_to_fit_the_site)
{
    assert_prints(run("unscramble && printf %020000d 0 | tr 0 1", IN_SCRATCH
                      "cat >a.dash; try --markdown a.dash 2>err >post; "
                      "echo $(($(wc -c <post) / 1000)); grep -c ' moves, cut "
                      "to the first ' post"),
                  0, "29\n3\n");
}

TEST(a_post_reads_back_with_its_header_and_footer_and_with_any_bytes)
{
    const char *sources[] = {"g(){ $s;}", "g(){\t$s;}",
                             "g(){ $s;} #\xE9\x80 as an output"};
    for (int i = 0; i < COUNT(sources); i++)
        assert_prints(
            run(sources[i], IN_SCRATCH
                "cat >a.dash; printf '#!dash -u\\ns=unscramble' "
                ">a.dash.header; "
                "printf g >a.dash.footer; try --markdown a.dash >in/a.md "
                "2>err; "
                "verdicts --save kept in; cmp a.dash kept/in/a.md/source"),
            0, "a.md\tsh -u (+13)\tok\n");
}

TEST(the_command_in_a_post_runs_its_code)
{
    need_language("Perl");
    need_language("PHP");
    const char *cases[][2] = {{"c", "main(){system(\"unscramble\");}"},
                              {"pl", "say`unscramble`"},
                              {"php", "echo`unscramble`;"},
                              {"x", "unscramble"}};
    for (int i = 0; i < COUNT(cases); i++)
        assert_prints(run(cases[i][1],
                          IN_SCRATCH
                          "cat >entry.%s; head -n 9 grids >grid.txt; "
                          "try --markdown --language 'x=sh \"$1\"' entry.* "
                          "2>err | grep grid.txt | sh | tr -d '\\n'",
                          cases[i][0]),
                      0, "1");
}

TEST(an_entry_that_fails_gets_no_post)
{
    const struct result *result =
        run("echo 1", IN_SCRATCH "cat >a.dash; try --markdown a.dash");
    assert_int_equal(result->status, 1);
    assert_string_equal(result->out, "");
    assert_contains(result->err, "grid 2: wrong: ");
}

#define READS_BACK(name, language, entry)                                      \
    TEST(a_written_post_reads_back_for_##name)                                 \
    {                                                                          \
        need_language(language);                                               \
        assert_prints(run("", SCRIPT "read-back.sh " entry), 0, "ok\n");       \
    }

READS_BACK(a_module, "JavaScript", "javascript/module.mjs")
READS_BACK(a_javascript_function, "JavaScript", "javascript/arrow.js")
READS_BACK(php_with_no_tag, "PHP", "php/no-tag.php")
READS_BACK(a_file_with_a_first_line, "PHP", "php/first-line")
READS_BACK(c, "bash", "c/old.c")
