/* JSON, YAML and lists of named grids are read, and lose no grid unseen. */
#include "support/template.h"

#include <stdio.h>
#include <string.h>

TEST(other_keys_of_a_record_are_skipped)
{
    const char *files[] = {
        "[{\"name\": \"a\", \"grid\": \"@\"}, {\"name\": \"b\", \"grid\": "
        "\"@\"}]",
        "{\"grids\":[\"@\",\"@\"],\"note\":null}",
        "{\"easy\": \"@\", \"hard\": \"@\"}",
        "[[^],[^]]",
        "[[&],[&]]",
        "[[1,\"@\"],[2,\"@\"]]",
        "[{\"id\":1,\"rows\":[&],\"note\":null},{\"id\":2,\"rows\":[&],"
        "\"note\":null}]",
        "{\"grid\": \"@\", \"note\": null}\n{\"id\": 2, \"note\": \"\", "
        "\"grid\": \"@\"}",
        "{\"seed\": 123456789}\n{\"grid\": \"@\"}\n{\"grid\": \"@\"}",
        "\"note\": null,\n\"rows\": [\n~\n]\n\"note\": null,\n\"rows\": "
        "[\n~\n]",
        "\"note\": null,\n\"all\": [\n\"@\",\n\"@\"\n],\n\"author\": null",
        "- grid: @\n  note: null\n- note:\n  grid: @",
        ("grid = \"@\"\nt0 = 2026-12-25T19:00:00\nt1 = 2026-12-25T19:00:00\nt2 "
         "= 2026-12-25T19:00:00\nt3 = 2026-12-25T19:00:00\nt4 = "
         "2026-12-25T19:00:00\nt5 = 2026-12-25T19:00:00\nt6 = "
         "2026-12-25T19:00:00\nt7 = 2026-12-25T19:00:00\nt8 = "
         "2026-12-25T19:00:00\ngrid = \"@\""),
        "Easy:\n~\nHard:\n~",
        "all:\n  easy: @\n  hard: @",
        "[{\"grid\":\"@\",\"by\":{\"a\":\"}\"},\"log\":[{\"b\":1}]},{\"grid\":"
        "\"@\"}]",
        "{\"about\":{\"a\":1},\"all\":[{\"grid\":\"@\"},{\"grid\":\"@\"}]}",
        "#10000000,@\n#123456789,@",
        "#9,^\n#10,^",
        "@\n#Note! The next is hard.\n#20261225\n@",
        ",0\n0,@\n,0\n0,@",
        "[\n{\n\"grid\": \"@\",\n\"size\": [\n9,\n9\n]\n},\n{\"grid\": \"@\", "
        "\"moves\": [\"7\", \"6\", \"H\"], \"t\": [20, 22, 0.5]}\n]",
        "[{'grid': '@', 'note': None, 'by': \"it's\"}, {'grid': '@', 'ok': "
        "True}]",
        "{\"columns\":[\"name\",\"grid\"],\"index\":[0,1],\"data\":[[\"a\",\"@"
        "\",null],[\"b\",\"@\",7]]}",
        "{\"name\":{\"0\":\"a\",\"1\":\"b\"},\"grid\":{\"0\":\"@\",\"1\":\"@\"}"
        "}",
        "{\"version\":1,\"easy\":\"@\",\"hard\":\"@\",\"count\":2}",
        "{\"train\":[\"@\"],\"test\":[\"@\"]}",
        "{\"@\":20,\"@\":22}",
        "[@,\n@]",
        "{\"seed\":7,\"note\":null}\n{\"grid\":\"@\",\"by\":\"\\u0041 "
        "\\\"]\"}{\"grid\":\"@\"}",
        "[\n\"@\", // easy\n# \"@\",\n\"@\",\n]",
        "[\"a\",\"@\"]\n[\"b\",\"@\"]",
        "[easy]\n@\n[[hard]\n@",
        "\xEF\xBB\xBF [\"@\",\"@\"]",
        "by:\n- name: x\nall:\n- name: a\n  tags:\n  - b\n  grid: @\n- grid: "
        "@\n  tags:\n  - c\nmore:\n- name: y",
        "a @\nb @\nThat is all"};
    for (int i = 0; i < COUNT(files); i++)
        assert_prints(solve_template(files[i]), 0, "2I\n2I\n");
}

TEST(a_grid_with_no_value_stops_the_run_at_its_line)
{
    const struct {
        const char *file;
        int answers, line;
    } cases[] = {
        {"@\nNA\n@", 1, 2},
        {"@\n\"\"\n@", 1, 2},
        {"~\nNaN\n~", 1, 10},
        {"[\n\"@\",\n\"\",\n\"@\"\n]", 1, 3},
        {"- @\n- null", 1, 2},
        {"@\nb <NA>", 1, 2},
        {"[\"@\", null]", 1, 1},
        {"[\"@\", \"927\", \"@\"]", 1, 1},
        {"[{\"grid\": \"@\"}, {\"grid\": null}]", 1, 1},
        {"[{\"grid\":\"@\"},{\"grid\":\"\"}]", 1, 1},
        {"[{\"grid\":\"@\"},{\"grid\":\"later\"}]", 1, 1},
        {"[{\"grid\": null}, {\"grid\": \"@\"}]", 0, 1},
        {"- grid: @\n- name: b\n  grid:\n- grid: @", 1, 3},
        {"- grid:\n- grid: @", 0, 1},
        {"grid = \"@\"\ngrid = \"\"", 1, 2},
        {"\"rows\": [\n~\n]\n\"rows\": null", 1, 12},
        {"\"rows\": [],\n\"rows\": [\n~\n]", 0, 1},
        {"{\"id\": 1, \"grid\": \"@\"}\n{\"id\": 2}", 1, 2},
        {"{\"grid\": \"@\", \"note\": null}\n{\"id\": 2, \"gr", 1, 2},
        {"a @\nb\nc @", 1, 2},
        {"a: @\nb: @\nc:", 2, 3},
        {"a: @\nb: @\nc: 9273543891", 2, 3},
        {"\"a\": \"@\",\n\"b\": \"@\",\n\"c\": null", 2, 3},
        {"\"a\": null,\n\"b\": \"@\",\n\"c\": \"@\"", 0, 1},
        {"a:\nb: @\nc: @", 0, 1},
        {"all:\n  a: \"\"\n  b: @\n  c: @", 0, 2},
        {"{\"a\":\"\",\"b\":\"@\",\"c\":\"@\"}", 0, 1},
        {"note:\ngrid: @\ngrid:", 1, 3},
        {"[{\"grid\":\"@\"},{\"id\":2},{\"grid\":\"@\"}]", 1, 1},
        {"[{\"grid\":\"@\"},{}]", 1, 1},
        {"[\n{\n\"id\":1\n},\n{\n\"grid\":\"@\"\n}\n]", 0, 2},
        {"{\"all\":[{\n\"rows\":[\n~\n]},\n{\n\"id\":2\n}]}", 1, 13},
        {"{\"grid\":\"@\"}\n{\"id\":2,\"gr\n{\"grid\":\"@\"}", 1, 2},
        {"@\n#SPILL!\n@", 1, 2},
        {"~\n#Nom?\n~", 1, 10},
        {"#10000000,@\n#10000001,NA", 1, 2},
        {",0\n0,@\n1,\n2,@", 1, 3},
        {",0\n0,TBD\n1,@", 0, 2},
        {",0\na,@\nb,0\nc,@", 1, 3},
        {"a,\"123456789\n123456789\"\nb,@", 0, 1},
        {"[\"@\",\"TBD\",\"@\"]", 1, 1},
        {"[\"@\",\nfalse,\"@\"]", 1, 2},
        {"[\"@\",0,\"@\"]", 1, 1},
        {"{\"a\":{\"grid\":\"@\"},\n\"b\":{\"grid\":\"TBD\"}}", 1, 2},
        {"[\"@\",[],\"@\"]", 1, 1},
        {"[\"@\",\"@\",{}]", 2, 1},
        {"[\"TBD\",\"@\",\"@\"]", 0, 1},
        {"[\n\"TBD\",\n\"@\"]", 0, 2},
        {"[[\"a\",\"@\"],\n[\"b\"],[\"c\",\"@\"]]", 1, 2},
        {"[[[\"@\"],[]]]", 1, 1},
        {"{\"all\":[\"@\",\"TBD\"]}", 1, 1},
        {"{\"a\":\"@\",\n\"b\":\"TBD\",\"c\":\"@\"}", 1, 2},
        {"{\"a\":{\"grid\":null},\n\"b\":{\"grid\":\"@\"}}", 0, 1},
        {"[{\"id\":1,\n\"grid\":\"TBD\"},{\"grid\":\"@\"}]", 0, 2},
        {"{\"id\": 1, \"grid\": null}\n{\"id\": 2, \"grid\": \"@\"}", 0, 1},
        {"{\"a\":\"@\",\n\"b\":\"@7\"}", 1, 2},
        {"{\"a\":\"@\",\n\"b\":9.27e+80}", 1, 2},
        {"[\"@\",\n\"@\",", 2, 1},
        {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[\"@\"]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]"
         "]]",
         0, 1},
        {"- name: a\n  grid: @\n- name: b\n- name: c\n  grid: @", 1, 3},
        {"- name: a\n- name: b\n  grid: @", 0, 1},
        {"all:\n  - grid: @\n  - name: b\nend: 1", 1, 3},
        {"- @\n- TBD\n- @", 1, 2},
        {"- grid: @\n- {}\n- grid: @", 1, 2},
        {"@\n123456789\n@", 1, 2}};
    for (int i = 0; i < COUNT(cases); i++) {
        char place[32];
        const struct result *result = solve_template(cases[i].file);
        snprintf(place, sizeof place, "stdin:%d: ", cases[i].line);
        if (result->status != 2 || !strstr(result->err, place) ||
            strlen(result->out) != cases[i].answers * strlen("2I\n"))
            fail_msg("%s%s from\n%s", result->out, result->err, cases[i].file);
    }
}

TEST(one_line_of_json_may_be_longer_than_the_limit_for_a_grid)
{
    assert_prints(run("",
                      "yes \"{\\\"grid\\\": \\\"$(tr -d '\\n' "
                      "<examples/grids/example-3.txt)\\\"},\" | "
                      "head -n 20000 | tr -d '\\n' | sed 's/^/[/; s/,$/]/' | "
                      "unscramble --batch | uniq -c | xargs"),
                  0, "20000 2I\n");
}

/* The second grid is written only when the first has its answer. */
TEST(an_array_is_answered_before_it_ends)
{
    assert_prints(
        run("",
            "g=$(tr -d '\\n' <examples/grids/example-3.txt); rm -f \"$T/out\"; "
            "{ echo \"[{'id': 1, 'grid': '$g'},\"; until [ -s \"$T/out\" ]; do "
            "sleep 0.01; done; "
            "echo \"{'grid': '$g'}]\"; } | unscramble --batch >\"$T/out\"; cat "
            "\"$T/out\""),
        0, "2I\n2I\n");
}
