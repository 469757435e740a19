/* Which of the organiser's --language and --build apply to a source. */
#include "private.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A pattern may match the whole path, or its last few parts. */
bool override_matches_path(const struct override *override, const char *path)
{
    char *dotted = string_print("./%s", path);
    bool matches = fnmatch(override->key, path, 0) == 0 ||
                   fnmatch(override->key, dotted, FNM_PATHNAME) == 0;
    for (const char *slash = strchr(path, '/'); slash && !matches;
         slash = strchr(slash + 1, '/'))
        matches = fnmatch(override->key, slash + 1, FNM_PATHNAME) == 0;
    free(dotted);
    return matches;
}

/* Here and below, a later option beats an earlier one, and none gives NULL. */
static const struct override *find_by_pattern(struct overrides list,
                                              const char *path)
{
    for (size_t i = list.count; i-- > 0;)
        if (list.override[i].is_pattern &&
            override_matches_path(&list.override[i], path))
            return &list.override[i];
    return NULL;
}

static const struct override *find_by_key(struct overrides list,
                                          const char *key)
{
    for (size_t i = list.count; i-- > 0;)
        if (strcasecmp(list.override[i].key, key) == 0)
            return &list.override[i];
    return NULL;
}

/* A pattern beats a key. */
const struct override *overrides_find(struct overrides list,
                                      const struct naming *naming)
{
    const struct override *found = find_by_pattern(list, naming->path);
    for (size_t i = 0; i < naming->keys.count && !found; i++)
        found = find_by_key(list, naming->keys.word[i]);
    return found;
}

bool naming_is_overridden(const struct naming *naming,
                          const struct options *options)
{
    return overrides_find(options->languages, naming) ||
           overrides_find(options->builds, naming);
}

/* With --language 'md=...', such files are sources, and no posts. */
bool extension_is_overridden(const char *extension,
                             const struct options *options)
{
    return find_by_key(options->languages, extension) ||
           find_by_key(options->builds, extension);
}
