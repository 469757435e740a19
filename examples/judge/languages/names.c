/*
 * What a source's language is called. A file says that by its extension, and a
 * post by a name such as "Python 3 (PyPy) + numpy". Either gives a list of
 * *keys* for --language, --build and --code-page, with the most exact first.
 */
#include "private.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* ==== Keys ================================================================ */

struct naming naming_of_extension(const char *path, const char *extension)
{
    struct naming naming = {.path = path, .flags = ""};
    naming.extension = string_copy(extension);
    naming.language = language_for_extension(naming.extension);
    words_add(&naming.keys, naming.extension);
    return naming;
}

/* Where "(gcc)" or "+ coreutils" starts. The name "C++" has no such remark. */
static bool starts_remark(const char *at)
{
    return text_matches(at, "^([(/]|[+][a-z]| [+&]| (with|and)( |$))");
}

/* To be freed. */
static char *without_remarks(const char *name)
{
    size_t size = 0;
    while (name[size] && (size == 0 || !starts_remark(name + size)))
        size++;
    while (size > 0 && name[size - 1] == ' ')
        size--;
    return string_print("%.*s", (int)size, name);
}

/* The name above gives itself, "python 3", "python" and "py3". */
struct naming naming_of_post(const char *path, const struct post *post)
{
    struct naming naming = {.path = path, .flags = post->flags};
    char *whole = string_copy(post->language);
    for (char *at = whole; *at; at++)
        if (*at >= 'A' && *at <= 'Z')
            *at = (char)tolower((unsigned char)*at);
    char *bare = without_remarks(whole);
    const struct language *language = language_for_name(whole);
    if (!language)
        language = language_for_name(bare);

    words_take(&naming.keys, whole);
    words_take(&naming.keys, bare);
    words_take(&naming.keys,
               string_print("%.*s", (int)strcspn(bare, " "), bare));
    if (language)
        words_add(&naming.keys, language->extension);
    const char *version = bare + strcspn(bare, "0123456789");
    if (*version)
        naming.version =
            string_print("%.*s", (int)strspn(version, "0123456789."), version);
    naming.language = language;
    naming.extension = string_copy(language ? language->extension : bare);
    return naming;
}

void naming_free(struct naming *naming)
{
    free(naming->extension);
    free(naming->version);
    words_free(&naming->keys);
}

/* ==== Code pages ========================================================== */

/* These have 256 characters of their own, so the site counts each as a byte. */
static const char *const CODE_PAGES[] = {
    "05ab1e",    "abe",    "apl",      "dyalog", "gnu apl", "bqn",
    "brachylog", "canvas", "charcoal", "husk",   "japt",    "jelly",
    "mathgolf",  "stax",   "uiua",     "ua",     "vyxal",   "vy"};

static bool naming_has_key(const struct naming *naming, const char *key)
{
    for (size_t i = 0; i < naming->keys.count; i++)
        if (strcasecmp(naming->keys.word[i], key) == 0)
            return true;
    return false;
}

/* A name earns nothing if the source's own #! line makes it Python, say. */
bool source_has_code_page(const struct options *options,
                          const struct naming *naming, const struct way *way,
                          const struct parts *parts)
{
    bool is_misnamed =
        way->has_line && way->form->tool->name && !parts_have_shebang(parts);
    for (size_t i = 0; i < COUNT(CODE_PAGES) && !is_misnamed; i++)
        if (naming_has_key(naming, CODE_PAGES[i]))
            return true;
    for (size_t i = 0; i < options->code_pages.count; i++)
        if (naming_has_key(naming, options->code_pages.word[i]))
            return true;
    return false;
}
