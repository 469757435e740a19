/*
 * An answer as it is posted on Code Golf, in Markdown or in HTML. A *post*
 * starts with a heading that gives a size, and has a block of code:
 *
 *     # [Perl 5](https://www.perl.org/) `-p0`, <s>99</s> 7 bytes
 *
 *         $_="2I"
 *
 * Only that shape is known here, and no more of either markup than it needs.
 */
#ifndef POSTS_H
#define POSTS_H

#include "../base/base.h"

enum markup { NO_MARKUP, MARKDOWN, HTML };
enum unit { NO_UNIT, IN_BYTES, IN_CHARACTERS, OTHER_UNIT };

/* The size that a heading gives. */
struct claim {
    double size;
    enum unit unit;
};

struct post {
    char *language; /* as it is written; NULL if no heading was read */
    char *flags;    /* as for words_split, or "" */
    struct claim claim;
    bool may_be_title; /* the heading could as well be "Round 12" */
    struct bytes source;
    char cause[CAUSE_SIZE]; /* if it is a document, or unreadable */
};

enum post_kind { READABLE_POST, UNREADABLE_POST, DOCUMENT };

/* ==== post.c: reading a whole file ======================================== */

enum markup markup_of_path(const char *path);
enum post_kind post_read(struct post *post, struct bytes file,
                         enum markup markup);
void post_free(struct post *post);

/* ==== writing.c: Markdown that reads back ================================= */

void post_add_heading(struct bytes *text, const char *language,
                      const char *flags, size_t size);
void post_add_block(struct bytes *text, struct bytes code);

#endif
