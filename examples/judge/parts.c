/*
 * Headers and footers. FILE.header and FILE.footer are the *parts* that run
 * joined to the source FILE, but are not counted with it.
 */
#include "judge.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *const PART_NAMES[PARTS] = {
    [HEADER] = "header", [FOOTER] = "footer"};

/* ==== Reading ============================================================= */

/* The path of the source that this is a part of, to be freed; or else NULL. */
char *part_source_path(const char *path)
{
    const char *extension = path_extension(path);
    for (enum part part = HEADER; part < PARTS; part++) {
        if (strcmp(extension, PART_NAMES[part]) == 0) {
            char *source = string_copy(path);
            *strrchr(source, '.') = '\0';
            return source;
        }
    }
    return NULL;
}

/* How an editor saved a part must change neither the run nor the table. */
static void part_clean(struct bytes *part)
{
    size_t kept = 0;
    bytes_drop_mark(part);
    for (size_t i = 0; i < part->size; i++)
        if (part->data[i] != '\r' || part->data[i + 1] != '\n')
            part->data[kept++] = part->data[i];
    part->size = kept;
    part->data[kept] = '\0';
}

/* Return why it cannot be read, or else NULL. One that is absent is empty. */
static const char *part_read(struct bytes *part, const char *path)
{
    /* Enough to pass the limit, even if all of it is CRLFs. */
    size_t limit = (size_t)2 * MAX_SUBMISSION + sizeof UTF8_MARK;
    struct stat status;
    bytes_add(part, "", 0);
    if (lstat(path, &status) != 0 && (errno == ENOENT || errno == ENAMETOOLONG))
        return NULL;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return "not a regular file";
    if (!file_read(path, limit, part))
        return strerror(errno);
    part_clean(part);
    return NULL;
}

/* If one cannot be read, say so and return false. Either way, free them. */
bool parts_read(struct parts *parts, const char *source_path)
{
    const char *trouble = NULL;
    *parts = (struct parts){0};
    for (enum part part = HEADER; part < PARTS && !trouble; part++) {
        struct bytes path = {0};
        bytes_print(&path, "%s.%s", source_path, PART_NAMES[part]);
        trouble = part_read(&parts->text[part], path.data);
        if (trouble)
            warn("%s: not judged: cannot read %s: %s", source_path, path.data,
                 trouble);
        bytes_free(&path);
    }
    return !trouble;
}

void parts_free(struct parts *parts)
{
    for (enum part part = HEADER; part < PARTS; part++)
        bytes_free(&parts->text[part]);
}

/* ==== Joining ============================================================= */

bool parts_have_shebang(const struct parts *parts)
{
    return shebang_size(bytes_text(parts->text[HEADER])) > 0;
}

/* A remark must not swallow the next piece, but `f=\` must go on into it. */
static void add_piece(struct bytes *joined, const char *piece, size_t size)
{
    if (size > 0 && joined->size > 0 && joined->data[joined->size - 1] != '\n')
        bytes_print(joined, "\n");
    bytes_add(joined, piece, size);
}

/*
 * The source's #! line stays first, unless the header's takes its place. Its
 * byte order mark goes, since that would no longer be at the start.
 */
static void add_header_and_source(struct bytes *joined,
                                  const struct parts *parts,
                                  struct bytes source)
{
    struct bytes header = parts->text[HEADER];
    const char *line = after_mark(source.data);
    const char *rest = line + shebang_size(source.data);
    if (!parts_have_shebang(parts))
        add_piece(joined, line, (size_t)(rest - line));
    add_piece(joined, header.data, header.size);
    add_piece(joined, rest, source.size - (size_t)(rest - source.data));
}

struct bytes parts_join(const struct parts *parts, struct bytes source)
{
    struct bytes joined = {0};
    if (parts->text[HEADER].size > 0)
        add_header_and_source(&joined, parts, source);
    else
        bytes_join(&joined, source);
    add_piece(&joined, parts->text[FOOTER].data, parts->text[FOOTER].size);
    return joined;
}

/* How much higher the source's line numbers are once it is joined. */
size_t parts_added_lines(const struct parts *parts, struct bytes source)
{
    struct bytes header = parts->text[HEADER];
    size_t lines = 0;
    for (size_t i = 0; i < header.size; i++)
        if (header.data[i] == '\n' || i + 1 == header.size)
            lines++;
    bool replaces_line = parts_have_shebang(parts) && shebang_size(source.data);
    return replaces_line ? lines - 1 : lines;
}

/* ==== Showing what was not counted ======================================== */

static void add_words(struct bytes *text, char **words)
{
    for (; *words; words++) {
        bytes_print(text, " ");
        bytes_add_printable(text, *words, strlen(*words));
    }
}

/* The bytes of the header's #! line that the language and its flags show. */
static size_t shown_size(const struct shebang *shebang, const char *header)
{
    size_t words = shebang_words_size(shebang);
    size_t line = shebang_size(header);
    bool has_more = words + strspn(header + words, " \t\n") < line;
    return words == 0 || has_more ? words : line;
}

/* As in " -p0 (+39)", since a header could hold the whole solution. */
void parts_add_label(struct bytes *text, const struct parts *parts)
{
    const char *header = bytes_text(parts->text[HEADER]);
    struct shebang shebang;
    shebang_read(&shebang, header);
    add_words(text, shebang.setting);
    add_words(text, shebang.flag);
    size_t uncounted = parts->text[HEADER].size + parts->text[FOOTER].size -
                       shown_size(&shebang, header);
    if (uncounted > 0)
        bytes_print(text, " (+%zu)", uncounted);
    shebang_free(&shebang);
}
