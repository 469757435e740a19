/* libFuzzer target: any bytes can be read as a post, and posted as code. */
#include "../../examples/judge/posts/posts.h"

#include <assert.h>
#include <string.h>

static void assert_read_safely(struct bytes file, enum markup markup)
{
    struct post post;
    enum post_kind kind = post_read(&post, file, markup);
    assert((kind == READABLE_POST) == (*post.cause == '\0'));
    if (kind == READABLE_POST) {
        assert(post.source.data[post.source.size] == '\0');
        assert(!strchr(post.language, '\n') && !strchr(post.flags, '\n'));
    }
    post_free(&post);
}

static void assert_reads_back(struct bytes code)
{
    struct bytes text = {0};
    struct post post;
    post_add_heading(&text, "C", "", code.size);
    post_add_block(&text, code);
    post_add_block(&text, bytes_of("another block"));
    assert(post_read(&post, text, MARKDOWN) == READABLE_POST);
    assert(bytes_equal(post.source, code));
    assert(post.claim.size == (double)code.size);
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
