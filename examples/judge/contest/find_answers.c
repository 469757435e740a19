/*
 * The entries in a post. Its first answer has the file's name, and any further
 * one a name such as a.md#2.
 */
#include "private.h"

#include <stdlib.h>
#include <string.h>

static bool knows_language(const char *language, const void *options)
{
    struct naming naming =
        naming_of_heading("", &(struct heading){.language = (char *)language});
    bool is_known = naming_is_known(&naming, options);
    naming_free(&naming);
    return is_known;
}

static void miss_language(struct finder *finder, const struct naming *naming,
                          const struct heading *heading)
{
    if (!*heading->language) {
        entries_miss(&finder->entries, naming->path,
                     "its heading names no language");
        return;
    }
    char *value = string_print("%s=COMMAND \"$1\"", naming->extension);
    struct bytes option = {0};
    bytes_add_word(&option, value);
    entries_miss(&finder->entries, naming->path,
                 "%s is no language that the judge can run; pass --language %s",
                 heading->language, option.data);
    bytes_free(&option);
    free(value);
}

/* A header or a footer in a file of its own beats one in the post. */
static void parts_take_answer(struct parts *parts, const struct answer *answer)
{
    bytes_join(&parts->text[SOURCE_PART], answer->source);
    if (parts->text[HEADER_PART].size == 0)
        bytes_join(&parts->text[HEADER_PART], answer->header);
    if (parts->text[FOOTER_PART].size == 0)
        bytes_join(&parts->text[FOOTER_PART], answer->footer);
}

static void take_answer(struct finder *finder, const char *name,
                        struct parts *parts, const struct answer *answer)
{
    struct naming naming = naming_of_heading(name, &answer->heading);
    struct ways ways;
    struct entry *entry = NULL;
    parts_take_answer(parts, answer);
    if (ways_find(&ways, finder->machine, &naming, parts))
        entry = finder_take_entry(finder, &naming, parts, &ways,
                                  &answer->heading.claim);
    else if (!finder_miss_interpreter(finder, name, parts))
        miss_language(finder, &naming, &answer->heading);
    if (entry) {
        entry->finding = answer->finding;
        words_join(&entry->asides, answer->asides);
    }
    naming_free(&naming);
}

static void take_numbered(struct finder *finder,
                          const struct candidate *candidate,
                          const struct post *post, size_t number)
{
    const struct answer *answer = &post->answer[number - 1];
    struct candidate named = *candidate;
    struct parts parts = {0};
    named.path = answer_name(candidate->path, number);
    if (finder_sees_first(finder, named.path) &&
        finder_read_header_and_footer(finder, &named, &parts)) {
        if (*answer->cause)
            entries_miss(&finder->entries, named.path, "%s", answer->cause);
        else
            take_answer(finder, named.path, &parts, answer);
    }
    parts_free(&parts);
    free(named.path);
}

/* try takes one entry, so there a post stands for its first answer. */
static void take_wanted(struct finder *finder,
                        const struct candidate *candidate,
                        const struct post *post)
{
    size_t wanted = candidate->answer;
    if (wanted > post->answers)
        die("%s has only %zu answer%s", candidate->path, post->answers,
            plural(post->answers));
    if (wanted == 0 && post->answers > 1 &&
        finder->options->command == TRY_COMMAND) {
        warn("%s has %zu answers; to try the next, add #2 to its name",
             candidate->path, post->answers);
        wanted = 1;
    }
    for (size_t number = 1; number <= post->answers; number++)
        if (wanted == 0 || number == wanted)
            take_numbered(finder, candidate, post, number);
}

/* False if the file is only a document. */
bool finder_take_post(struct finder *finder, const struct candidate *candidate,
                      struct bytes file)
{
    if (file.size > MAX_SUBMISSION) {
        entries_miss(&finder->entries, candidate->path,
                     "a post may have 16 MiB at most");
        return true;
    }
    struct post post =
        post_read(file, markup_of_path(candidate->path),
                  (struct known_languages){knows_language, finder->options});
    bool is_post = post.answers > 0 || *post.cause;
    if (!*post.cause)
        take_wanted(finder, candidate, &post);
    else if (finder_sees_first(finder, candidate->path))
        entries_miss(&finder->entries, candidate->path, "%s", post.cause);
    post_free(&post);
    return is_post;
}
