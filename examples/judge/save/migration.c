/*
 * Records of versions 1 to 3. Their hash of the rules covers a way's commands
 * as the text of a shell script, so that text is made again here to compare
 * with it. A way whose rules have changed since, as those of every function
 * have, gets a text that no record has, and is judged afresh.
 */
#include "private.h"

#include <string.h>

#define RUN_THE_FILE "exec \"$1\""

static void add_build(struct bytes *rules, const struct way *way)
{
    const struct tool *tool = way->method->tool;
    const char *chosen = tool_chosen_compiler(tool);
    if (way->build)
        bytes_print(
            rules, "set -- \"$1\" \"${1%%/*}/built\"; (%s\n) >&2 && cat \"$2\"",
            way->build->command);
    else if (tool->compiler)
        bytes_print(rules, "LC_ALL=C %s %s \"${1##*/}\"%s%s >&2 && cat built",
                    chosen ? chosen : tool->compiler, tool->compiler_arguments,
                    tool->libraries ? " " : "",
                    tool->libraries ? tool->libraries : "");
}

static void add_interpreting(struct bytes *rules, const struct way *way)
{
    const struct tool *tool = way->method->tool;
    struct bytes words = {0};
    if (tool->preload) {
        bytes_print(rules, "printf %%s ");
        bytes_add_literal(rules, tool->preload->text);
        bytes_print(rules, " >%s && ", tool->preload->name);
    }
    bytes_print(rules, "exec");
    if (way->settings.count > 0) {
        for (size_t i = 0; i < way->settings.count; i++) {
            const char *setting = way->settings.word[i];
            bytes_print(&words, "%s%s ", strchr(setting, '=') ? "" : "-u ",
                        setting);
        }
        bytes_print(&words, "%s", way->interpreter);
        for (size_t i = 0; i < way->flags.count; i++)
            bytes_print(&words, " %s", way->flags.word[i]);
        bytes_print(rules, " /usr/bin/env -S");
        bytes_add_argument(rules, words.data);
    } else {
        bytes_add_argument(rules, way->interpreter);
        if (tool->first_flags)
            bytes_print(rules, " %s", tool->first_flags);
        for (size_t i = 0; i < way->flags.count; i++)
            bytes_add_argument(rules, way->flags.word[i]);
    }
    bytes_print(rules, " %s \"$1\"", way->file_flag ? way->file_flag : "");
    bytes_free(&words);
}

void migration_add_commands(struct bytes *rules, const struct way *way)
{
    add_build(rules, way);
    bytes_print(rules, "\n");
    if (way->language)
        bytes_print(rules, "%s", way->language->command);
    else if (way->interpreter)
        add_interpreting(rules, way);
    else
        bytes_print(rules, "%s", RUN_THE_FILE);
    bytes_print(rules, "%s\n", way->method->form->suffix);
}
