/*
 * Headers and footers. FILE.header and FILE.footer run joined to the source
 * FILE, but are not counted with it. The three are an entry's *parts*.
 */
#include "private.h"

#include <stdlib.h>
#include <string.h>

const char *const PART_NAMES[PARTS] = {[SOURCE_PART] = "source",
                                       [HEADER_PART] = "header",
                                       [FOOTER_PART] = "footer"};

/*
 * The source of which this is the header or the footer, to be freed; or NULL.
 */
char *part_source_path(const char *path)
{
    const char *extension = path_extension(path);
    for (enum part part = HEADER_PART; part < PARTS; part++) {
        if (strcmp(extension, PART_NAMES[part]) == 0) {
            char *source = string_copy(path);
            *strrchr(source, '.') = '\0';
            return source;
        }
    }
    return NULL;
}

/* To be freed. */
char *part_path(const char *source_path, enum part part)
{
    if (part == SOURCE_PART)
        return string_copy(source_path);
    return string_print("%s.%s", source_path, PART_NAMES[part]);
}

void parts_free(struct parts *parts)
{
    for (enum part part = SOURCE_PART; part < PARTS; part++)
        bytes_free(&parts->text[part]);
}

bool parts_have_shebang(const struct parts *parts)
{
    return shebang_size(bytes_text(parts->text[HEADER_PART])) > 0;
}

static void respell(struct bytes *flags, const struct tool *tool)
{
    for (const struct respelling *rule = tool->respellings;
         rule && rule->pattern; rule++) {
        if (text_matches(flags->data, rule->pattern)) {
            bytes_cut(flags, flags->size - 1);
            bytes_print(flags, "%s", rule->ending);
        }
    }
    if (text_matches(flags->data, "(^| )-$"))
        bytes_cut(flags, flags->size > 1 ? flags->size - strlen(" -") : 0);
}

/* Start the header with a #! line that has a post's flags. */
void parts_add_line(struct parts *parts, const struct tool *tool,
                    const char *interpreter, const char *flags)
{
    struct bytes header = {0};
    struct bytes respelled = {0};
    bytes_print(&respelled, "%s", flags);
    respell(&respelled, tool);
    if (respelled.size > 0)
        bytes_print(&header, "#!%s %s\n", interpreter, respelled.data);
    bytes_join(&header, parts->text[HEADER_PART]);
    bytes_free(&parts->text[HEADER_PART]);
    bytes_free(&respelled);
    parts->text[HEADER_PART] = header;
}

/* The header's #! line takes the place of the source's. */
struct shebang parts_shebang(const struct machine *machine,
                             const struct parts *parts)
{
    bool in_header = parts_have_shebang(parts);
    enum part part = in_header ? HEADER_PART : SOURCE_PART;
    return shebang_read(bytes_text(parts->text[part]), in_header,
                        machine->environment);
}

/* The name that its #! line gives, to be freed; or NULL. */
char *parts_interpreter(const struct machine *machine,
                        const struct parts *parts)
{
    struct shebang shebang = parts_shebang(machine, parts);
    char *name = NULL;
    if (shebang.interpreter)
        name = string_copy(path_base(shebang.interpreter));
    shebang_free(&shebang);
    return name;
}

/* ==== Joining ============================================================= */

/* A run of whole lines in the joined text, which come from one part. */
struct piece {
    enum part part;
    const char *text;
    size_t size;
};

enum { PIECES = 4 };

/*
 * Under a header, the source's #! line stays first, unless the header's takes
 * its place. Its byte order mark goes, since that would not be at the start.
 */
static void parts_cut(const struct parts *parts, struct piece piece[PIECES])
{
    struct bytes header = parts->text[HEADER_PART];
    struct bytes footer = parts->text[FOOTER_PART];
    const char *source = bytes_text(parts->text[SOURCE_PART]);
    const char *end = source + parts->text[SOURCE_PART].size;
    const char *line = header.size > 0 ? after_mark(source) : source;
    const char *rest = header.size > 0 ? line + shebang_size(source) : source;
    size_t kept = parts_have_shebang(parts) ? 0 : (size_t)(rest - line);
    piece[0] = (struct piece){SOURCE_PART, line, kept};
    piece[1] = (struct piece){HEADER_PART, header.data, header.size};
    piece[2] = (struct piece){SOURCE_PART, rest, (size_t)(end - rest)};
    piece[3] = (struct piece){FOOTER_PART, footer.data, footer.size};
}

/* A remark must not swallow the next piece, but `f=\` must go on into it. */
struct bytes parts_join(const struct parts *parts)
{
    struct piece piece[PIECES];
    struct bytes joined = {0};
    parts_cut(parts, piece);
    for (size_t i = 0; i < PIECES; i++) {
        bool is_open = joined.size > 0 && joined.data[joined.size - 1] != '\n';
        if (is_open && piece[i].size > 0)
            bytes_print(&joined, "\n");
        bytes_add(&joined, piece[i].text, piece[i].size);
    }
    return joined;
}

/* After any #! line, and on the line of the code, so that no number changes. */
static void add_opening(struct bytes *source, const char *opening)
{
    struct bytes opened = {0};
    bytes_drop_mark(source);
    size_t line = shebang_size(source->data);
    bytes_add(&opened, source->data, line);
    bytes_print(&opened, "%s", opening);
    bytes_add(&opened, source->data + line, source->size - line);
    bytes_free(source);
    *source = opened;
}

/* The same, with a start that is fit for the tool to read. */
struct bytes parts_join_to_run(const struct machine *machine,
                               const struct parts *parts,
                               const struct form *form)
{
    struct bytes joined = parts_join(parts);
    struct shebang shebang = shebang_read(
        joined.data, parts_have_shebang(parts), machine->environment);
    shebang_clean(&joined, &shebang, form->tool);
    shebang_free(&shebang);
    if (form->opening)
        add_opening(&joined, form->opening);
    return joined;
}

/* ==== Line numbers ======================================================== */

static size_t count_lines(const char *text, size_t size)
{
    size_t lines = 0;
    for (size_t i = 0; i < size; i++)
        if (text[i] == '\n' || i + 1 == size)
            lines++;
    return lines;
}

/* How much higher the source's line numbers are once it is joined. */
size_t parts_added_lines(const struct parts *parts)
{
    struct bytes header = parts->text[HEADER_PART];
    size_t lines = count_lines(header.data, header.size);
    bool replaces_line = parts_have_shebang(parts) &&
                         shebang_size(bytes_text(parts->text[SOURCE_PART])) > 0;
    return replaces_line ? lines - 1 : lines;
}

/*
 * Which part has this line of the joined text? For a header or a footer, `line`
 * becomes its number there.
 */
enum part parts_locate_line(const struct parts *parts, size_t *line)
{
    struct piece piece[PIECES];
    parts_cut(parts, piece);
    if (*line == 0)
        return SOURCE_PART;
    for (size_t i = 0; i < PIECES; i++) {
        size_t lines = count_lines(piece[i].text, piece[i].size);
        if (*line <= lines)
            return piece[i].part;
        *line -= lines;
    }
    return SOURCE_PART;
}
