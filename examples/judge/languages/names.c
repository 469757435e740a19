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
    static const char *const starts[] = {"(", " +", " &", " with ", " and "};
    for (size_t i = 0; i < COUNT(starts); i++)
        if (starts_with(at, starts[i]))
            return true;
    return (*at == '+' && islower((unsigned char)at[1])) ||
           strcmp(at, " with") == 0;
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
struct naming naming_of_heading(const char *path, const struct heading *heading)
{
    struct naming naming = {.path = path, .flags = heading->flags};
    char *whole = string_copy(heading->language);
    for (char *at = whole; *at; at++)
        if (*at >= 'A' && *at <= 'Z')
            *at = (char)tolower((unsigned char)*at);
    char *bare = without_remarks(whole);
    const struct language *language = language_for_name(whole);
    if (!language)
        language = language_for_name(bare);
    if (!language &&
        strchr(bare, '/')) { /* as in "Python 3/NumPy", but not "Pari/GP" */
        char *first = string_print("%.*s", (int)strcspn(bare, "/"), bare);
        language = language_for_name(first);
        free(first);
    }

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
    naming_add_other_names(&naming);
    return naming;
}

void naming_free(struct naming *naming)
{
    free(naming->extension);
    free(naming->version);
    words_free(&naming->keys);
}

bool naming_has_key(const struct naming *naming, const char *key)
{
    for (size_t i = 0; i < naming->keys.count; i++)
        if (strcasecmp(naming->keys.word[i], key) == 0)
            return true;
    return false;
}

/* Whether the judge has heard of the name, whatever file it is in. */
bool naming_is_known(const struct naming *naming, const struct options *options)
{
    for (size_t i = 0; i < naming->keys.count; i++)
        if (extension_is_overridden(naming->keys.word[i], options))
            return true;
    return naming->language || naming->is_golfing_language;
}
