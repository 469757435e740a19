/*
 * Code pages. A golfing language has 256 characters of its own, and the site
 * counts each as a byte. But text packed into other characters is no such
 * thing.
 *
 * A row of code_pages.tsv has a language, its other names and extensions, its
 * characters beyond ASCII, and where those were read.
 */
#include "private.h"

#include <stdlib.h>
#include <string.h>

enum column { NAME, OTHER_NAMES, PAGE, COLUMNS };

/*
 * The page `latin-1` is U+0080 to U+00FF, and what Windows-1252 shows for some.
 */
#define LATIN_1 "latin-1"
#define WINDOWS_1252 "€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ"

struct row {
    struct words names;
    char *page; /* NULL if there is no such row */
};

static void row_free(struct row *row)
{
    words_free(&row->names);
    free(row->page);
    row->page = NULL;
}

static struct row row_read(const char *line)
{
    struct row row = {0};
    char *copy = string_print("%.*s", (int)strcspn(line, "\n"), line);
    char *cell[COLUMNS];
    char *rest = copy;
    for (enum column column = NAME; column < COLUMNS; column++)
        cell[column] = strsep(&rest, "\t");
    words_add(&row.names, cell[NAME]);
    if (strcmp(cell[OTHER_NAMES], "-") != 0)
        while (cell[OTHER_NAMES])
            words_add(&row.names, strsep(&cell[OTHER_NAMES], ","));
    row.page = string_copy(cell[PAGE]);
    free(copy);
    return row;
}

static struct row row_for(const struct naming *naming)
{
    for (const char *line = CODE_PAGES_TSV.text; *line;
         line = strchr(line, '\n') + 1) {
        struct row row = row_read(line);
        for (size_t i = 0; i < row.names.count; i++)
            if (naming_has_key(naming, row.names.word[i]))
                return row;
        row_free(&row);
    }
    return (struct row){0};
}

/* Such a language answers to all its names, as GolfScript does to `gs`. */
void naming_add_other_names(struct naming *naming)
{
    struct row row = row_for(naming);
    words_join(&naming->keys, row.names);
    naming->is_golfing_language = row.page != NULL;
    row_free(&row);
}

static bool page_holds(const char *page, const char *character, size_t length)
{
    if (strcmp(page, LATIN_1) != 0)
        return memmem(page, strlen(page), character, length);
    bool is_below_256 = *character == '\xC2' || *character == '\xC3';
    return is_below_256 || page_holds(WINDOWS_1252, character, length);
}

/* The first character that is not in the page, or 0. */
static wchar_t first_stranger(const char *page, struct bytes source)
{
    for (size_t at = 0; at < source.size;) {
        wchar_t character;
        size_t length =
            character_read(source.data + at, source.size - at, &character);
        if (length > 1 && !page_holds(page, source.data + at, length))
            return character;
        at += length ? length : 1;
    }
    return 0;
}

/*
 * The judge has no page for a language of --code-page, and takes the
 * organiser's word. A name earns nothing if the source's own #! line makes it
 * Python, say.
 */
struct paging source_paging(const struct options *options,
                            const struct naming *naming, const struct way *way,
                            const struct parts *parts)
{
    for (size_t i = 0; i < options->code_pages.count; i++)
        if (naming_has_key(naming, options->code_pages.word[i]))
            return (struct paging){.has_page = true};
    if (way->has_line && way->form->tool->name && !parts_have_shebang(parts))
        return (struct paging){0};
    struct row row = row_for(naming);
    struct paging paging = {.has_page = row.page != NULL};
    if (row.page)
        paging.stranger = first_stranger(row.page, parts->text[SOURCE_PART]);
    row_free(&row);
    return paging;
}
