/* What the files of posts/ offer only to each other. */
#ifndef POSTS_PRIVATE_H
#define POSTS_PRIVATE_H

#include "posts.h"

/* ==== characters.c ======================================================== */

struct bytes file_as_text(struct bytes file);
const char *add_html_character(struct bytes *text, const char *at);

/* ==== markup.c ============================================================ */

const char *line_end(struct stretch text);
const char *next_line(struct stretch text);
bool line_holds_only(struct stretch text, const char *characters);
size_t run_length(const char *at, char character);
size_t tag_size(const char *at);
bool tag_is(const char *at, const char *names);
const char *find_tag(struct stretch text, const char *names);
const char *after_comment(struct stretch text);

/* ==== heading_text.c and heading.c ======================================== */

struct heading {
    struct bytes words; /* with single spaces, and without the flags */
    struct bytes flags;
    bool has_struck_text;
};

struct heading heading_without_markup(struct stretch marked,
                                      enum markup markup);
bool heading_read(struct post *post, struct stretch marked, enum markup markup);

/* ==== blocks.c ============================================================ */

enum post_kind block_read(struct post *post, struct stretch body,
                          enum markup markup);

#endif
