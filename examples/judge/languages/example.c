/*
 * The command that a post's reader would type, to run its source on grid.txt.
 */
#include "private.h"

#include <string.h>

static void add_words(struct bytes *text, struct words words)
{
    for (size_t i = 0; i < words.count; i++)
        bytes_add_argument(text, words.word[i]);
}

/* Its "$1" and "$2" come from the shell's own `set`. */
static void add_override(struct bytes *text, const struct override *override,
                         const char *first, const struct way *way)
{
    bytes_print(text, "set --");
    bytes_add_argument(text, first);
    bytes_print(text, "%s", override == way->build ? " ./entry" : "");
    add_words(text, way->posted_words);
    bytes_print(text, "; { %s; }", override->command);
}

static void add_build(struct bytes *text, const struct way *way)
{
    const struct tool *tool = way->form->tool;
    if (way->build) {
        add_override(text, way->build, way->file_name.data, way);
    } else {
        bytes_print(text, "%s -o entry", tool->plain_build);
        bytes_add_argument(text, way->file_name.data);
        if (tool->libraries)
            bytes_print(text, " %s", tool->libraries);
        add_words(text, way->posted_words);
    }
    bytes_print(text, " && ");
}

static void add_interpreting(struct bytes *text, const struct machine *machine,
                             const struct way *way, const struct parts *parts)
{
    const struct tool *tool = way->form->tool;
    bool source_has_line =
        way->has_line && !way_heading_gives_line(machine, way, parts);
    bytes_add_word(text, path_base(way->interpreter));
    if (tool->free_flag && words_hold(way->flags, tool->free_flag) &&
        !words_hold(way->all_flags, tool->free_flag))
        bytes_add_argument(text, tool->free_flag);
    add_words(text, source_has_line ? way->flags : way->all_flags);
    if (way->form->opening) {
        bytes_print(text, "%s \"$(cat %s)\"", way->form->suffix,
                    way->file_name.data);
        return;
    }
    if (way->file_flag && !tool->compiler)
        bytes_add_argument(text, way->file_flag);
    bytes_add_argument(text, way->file_name.data);
}

/* What needs a wrapper needs the judge. */
void way_add_example(struct bytes *text, const struct machine *machine,
                     const struct way *way, const struct parts *parts)
{
    if (way->form->wrapper || way->form->template) {
        bytes_print(text, PROGRAM " try --grids grid.txt --way");
        bytes_add_argument(text, way->name.data);
        bytes_add_argument(text, way->file_name.data);
        return;
    }
    bool is_built = way_is_built(way) && !way->interpreter;
    if (is_built)
        add_build(text, way);
    if (way->language)
        add_override(text, way->language,
                     is_built ? "./entry" : way->file_name.data, way);
    else if (is_built)
        bytes_print(text, "./entry");
    else
        add_interpreting(text, machine, way, parts);
    bytes_print(text, " <grid.txt");
}
