/*
 * A source as its tool gets it, and its errors as its author should see them.
 *
 * A function that is to be compiled goes into a *template*, a wrapper with
 * these blanks. The first two are remarks on lines of their own.
 *
 *     UNSCRAMBLE_IMPORTS     the source's imports, in Java and Go
 *     UNSCRAMBLE_HELPERS     all the rest, but for a lambda that stands alone
 *     UNSCRAMBLE_FUNCTION    that lambda, or else the last function's name
 */
#include "private.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define IMPORTS_BLANK "// UNSCRAMBLE_IMPORTS"
#define HELPERS_BLANK "// UNSCRAMBLE_HELPERS"
#define FUNCTION_BLANK "UNSCRAMBLE_FUNCTION"

/* ==== Filling in a template =============================================== */

/* On lines of its own, whose numbers are noted. */
static void add_passage(struct wrapped *wrapped, struct bytes source,
                        struct stretch passage)
{
    struct bytes *text = &wrapped->text;
    size_t before = (size_t)(passage.start - source.data);
    size_t size = (size_t)(passage.end - passage.start);
    bytes_print(text, "\n");
    wrapped->passage[wrapped->passages++] =
        (struct passage){.line = 1 + count_newlines(text->data, text->size),
                         .own_line = 1 + count_newlines(source.data, before),
                         .lines = 1 + count_newlines(passage.start, size)};
    bytes_add(text, passage.start, size);
    bytes_print(text, "\n");
}

static void add_helpers(struct wrapped *wrapped, struct bytes source,
                        const struct outline *outline)
{
    struct stretch helpers = {outline->imports.end, source.data + source.size};
    if (outline->lambda.start) {
        add_passage(wrapped, source,
                    (struct stretch){helpers.start, outline->lambda.start});
        helpers.start = outline->after_lambda;
    }
    add_passage(wrapped, source, helpers);
}

/*
 * A lambda's lone parameter gets its type, if the language needs that. The name
 * then stands on a line of the wrapper's, and the arrow starts the passage.
 */
static void add_lambda(struct wrapped *wrapped, struct bytes source,
                       struct stretch lambda, const char *type)
{
    const char *arrow = type ? strstr(lambda.start, "->") : lambda.start;
    char *head =
        string_print("%.*s", (int)(arrow - lambda.start), lambda.start);
    if (type && text_matches(head, "^[( ]*[^() ]+[) ]*$")) {
        const char *name = head + strspn(head, "( ");
        bytes_print(&wrapped->text, "(%s %.*s)", type, (int)strcspn(name, ") "),
                    name);
        lambda.start = arrow;
    }
    add_passage(wrapped, source, lambda);
    free(head);
}

static void add_function(struct wrapped *wrapped, struct bytes source,
                         const struct outline *outline,
                         const struct syntax *syntax)
{
    if (outline->lambda.start) {
        add_lambda(wrapped, source, outline->lambda, syntax->parameter_type);
        snprintf(wrapped->called, NAME_SIZE, "the last expression");
        return;
    }
    struct stretch name = outline->name;
    char *own = string_print("%.*s", (int)(name.end - name.start), name.start);
    struct bytes mention = {0};
    bytes_print(&mention, "%s",
                syntax->mention ? syntax->mention : FUNCTION_BLANK);
    bytes_replace(&mention, FUNCTION_BLANK, own);
    bytes_join(&wrapped->text, mention);
    bytes_free(&mention);

    bytes_add_printable(&mention, own, strlen(own));
    snprintf(wrapped->called, NAME_SIZE, "%s", mention.data);
    bytes_free(&mention);
    free(own);
}

static void fill_in(struct wrapped *wrapped, const struct form *form,
                    struct bytes source)
{
    const struct syntax *syntax = form->tool->syntax;
    struct outline outline;
    outline_find(&outline, syntax, source.data);
    for (const char *at = form->template->text; *at;) {
        if (starts_with(at, IMPORTS_BLANK)) {
            add_passage(wrapped, source, outline.imports);
            at += strlen(IMPORTS_BLANK);
        } else if (starts_with(at, HELPERS_BLANK)) {
            add_helpers(wrapped, source, &outline);
            at += strlen(HELPERS_BLANK);
        } else if (starts_with(at, FUNCTION_BLANK)) {
            add_function(wrapped, source, &outline, syntax);
            at += strlen(FUNCTION_BLANK);
        } else {
            bytes_add(&wrapped->text, at++, 1);
        }
    }
}

struct wrapped way_wrap(const struct machine *machine, const struct way *way,
                        const struct parts *parts)
{
    struct wrapped wrapped = {.way = way};
    struct bytes source = parts_join_to_run(machine, parts, way->form);
    if (way->form->template) {
        fill_in(&wrapped, way->form, source);
        bytes_free(&source);
    } else {
        wrapped.text = source;
    }
    return wrapped;
}

/* ==== Taking the wrapper out of stderr ==================================== */

/*
 * The source's number for a line of the filled template, or 0 for the
 * wrapper's.
 */
static size_t own_line(const struct wrapped *wrapped, size_t line)
{
    for (size_t i = 0; i < wrapped->passages; i++) {
        const struct passage *passage = &wrapped->passage[i];
        if (line >= passage->line && line < passage->line + passage->lines)
            return line - passage->line + passage->own_line;
    }
    return 0;
}

/* The number in `entry.c:7`, or in a compiler's margin, `7 | code`; or NULL. */
static const char *line_number_in(const struct wrapped *wrapped,
                                  const char *line)
{
    struct bytes name = wrapped->way->file_name;
    const char *found = strstr(line, name.data);
    if (found && found[name.size] == ':' &&
        isdigit((unsigned char)found[name.size + 1]))
        return found + name.size + 1;
    const char *margin = line + strspn(line, " ");
    size_t digits = strspn(margin, "0123456789");
    return digits > 0 && starts_with(margin + digits, " |") ? margin : NULL;
}

static bool mentions(const char *line, const struct wrapper *wrapper)
{
    return wrapper && strstr(line, wrapper->name);
}

/* All that a template defines has a name that starts so. */
static bool speaks_of_wrapper(const struct form *form, const char *line)
{
    return mentions(line, form->wrapper) || mentions(line, form->library) ||
           (form->template && strstr(line, "unscramble_"));
}

/*
 * Add a line with the source's own number, or return false if it is about the
 * wrapper. An error there, as when a function wants two arguments, still has a
 * cause that the author needs.
 */
static bool add_unless_wrappers(struct bytes *text,
                                const struct wrapped *wrapped, const char *line)
{
    const struct form *form = wrapped->way->form;
    const char *number = form->template ? line_number_in(wrapped, line) : NULL;
    char *end = NULL;
    size_t own = number ? own_line(wrapped, strtoul(number, &end, 10)) : 0;
    if (own > 0) {
        int width = starts_with(end, " |") ? (int)(end - number) : 0;
        bytes_print(text, "%.*s%*zu%s\n", (int)(number - line), line, width,
                    own, end);
        return true;
    }
    if (!number && !speaks_of_wrapper(form, line)) {
        bytes_print(text, "%s\n", line);
        return true;
    }
    const char *message = strstr(line, ": ");
    if (message && !isspace((unsigned char)*line) && strstr(message, "rror"))
        bytes_print(text, "%s\n", message + strlen(": "));
    return false;
}

/* What is indented under a line about the wrapper is its code, and goes too. */
static void drop_wrappers_lines(struct bytes *err,
                                const struct wrapped *wrapped)
{
    struct bytes kept = {0};
    size_t dropped_indent = SIZE_MAX;
    for (size_t i = 0; i < err->size; i++)
        if (err->data[i] == '\0')
            err->data[i] = '?';
    char *rest = err->data;
    while (rest && *rest) {
        const char *line = strsep(&rest, "\n");
        size_t indent = strspn(line, " \t");
        if (indent <= dropped_indent)
            dropped_indent =
                add_unless_wrappers(&kept, wrapped, line) ? SIZE_MAX : indent;
    }
    bytes_free(err);
    *err = kept;
}

static void amend_errors(struct outcome *outcome, const void *wrapped)
{
    drop_wrappers_lines(&outcome->err, wrapped);
}

/* A filled template leaves no word of which function it calls. */
static void amend_errors_and_name(struct outcome *outcome, const void *source)
{
    const struct wrapped *wrapped = source;
    amend_errors(outcome, wrapped);
    memcpy(outcome->called, wrapped->called, NAME_SIZE);
}

/* No outcome of this program will show the wrapper. It borrows `wrapped`. */
void wrapped_screen(const struct wrapped *wrapped, struct program *program)
{
    const struct form *form = wrapped->way->form;
    if (form->template && program->purpose == TO_CALL)
        program->amendment = (struct amendment){amend_errors_and_name, wrapped};
    else if (form->template || form->wrapper)
        program->amendment = (struct amendment){amend_errors, wrapped};
}
