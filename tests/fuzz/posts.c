/* libFuzzer target: any bytes can be read as a post, and posted as code. */
#include "../../examples/judge/posts/posts.h"

#include <assert.h>
#include <string.h>

static bool is_c(const char *language, const void *unused)
{
    (void)unused;
    return strcmp(language, "C") == 0;
}

static const struct known_languages JUST_C = {is_c, NULL};

static void assert_read_safely(struct bytes file, enum markup markup)
{
    struct post post = post_read(file, markup, JUST_C);
    assert(post.answers == 0 || *post.cause == '\0');
    for (size_t i = 0; i < post.answers; i++) {
        const struct answer *answer = &post.answer[i];
        assert(answer->source.data[answer->source.size] == '\0');
        assert(!strchr(answer->heading.language, '\n') &&
               !strchr(answer->heading.flags, '\n'));
    }
    post_free(&post);
}

static void assert_reads_back(struct bytes code)
{
    struct bytes text = {0};
    post_add_heading(&text, "C", "", code.size);
    post_add_block(&text, code);
    post_add_block(&text, bytes_of("another block"));
    struct post post = post_read(text, MARKDOWN, JUST_C);
    assert(post.answers == 1 && bytes_equal(post.answer->source, code));
    assert(post.answer->heading.claim.chief.number == (double)code.size);
    post_free(&post);
    bytes_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct bytes file = {0};
    struct bytes headed = {0};
    solver_use_utf8();
    bytes_add(&file, (const char *)data, size);
    bytes_print(&headed, "<h1>C, 5 bytes</h1>\n");
    bytes_join(&headed, file);
    for (enum markup markup = MARKDOWN; markup <= HTML; markup++) {
        assert_read_safely(file, markup);
        assert_read_safely(headed, markup);
    }
    assert_reads_back(file);
    bytes_free(&file);
    bytes_free(&headed);
    return 0;
}
