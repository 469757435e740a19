/* Which variables an entry sees. */
#include "private.h"

#include <stdlib.h>
#include <string.h>

extern char **environ; /* NOLINT(readability-redundant-declaration) */

static const char *const VISIBLE_NAMES[] = {
    "PATH",    "TZ",         "LANG",        "LANGUAGE",
    "LC_ALL",  "LC_CTYPE",   "LC_COLLATE",  "LC_MESSAGES",
    "LC_TIME", "LC_NUMERIC", "LC_MONETARY",
};

static bool is_visible(const struct allowances *allow, const char *name)
{
    for (size_t i = 0; i < COUNT(VISIBLE_NAMES); i++)
        if (strcmp(name, VISIBLE_NAMES[i]) == 0)
            return true;
    return allow->all || words_hold(allow->variables, name);
}

/* The judge's own, as far as an entry may see it. */
struct words environment_visible(const struct allowances *allow)
{
    struct words environment = {0};
    for (char **setting = environ; *setting; setting++) {
        char *name =
            string_print("%.*s", (int)strcspn(*setting, "="), *setting);
        if (is_visible(allow, name))
            words_add(&environment, *setting);
        free(name);
    }
    return environment;
}

struct words environment_whole(void)
{
    return environment_visible(&(struct allowances){.all = true});
}

/* A setting is NAME=VALUE, or a NAME to unset. */
void environment_set(struct words *environment, const char *setting)
{
    size_t size = strcspn(setting, "=");
    for (size_t i = environment->count; i-- > 0;)
        if (strncmp(environment->word[i], setting, size) == 0 &&
            environment->word[i][size] == '=')
            words_remove(environment, i);
    if (setting[size])
        words_add(environment, setting);
}

/* Set a variable, unless --allow-env asks for the organiser's own value. */
void environment_point(struct words *environment,
                       const struct allowances *allow, const char *name,
                       const char *value)
{
    if (words_hold(allow->variables, name))
        return;
    char *setting = string_print("%s=%s", name, value);
    environment_set(environment, setting);
    free(setting);
}
