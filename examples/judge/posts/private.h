/* What the files of posts/ offer only to each other. */
#ifndef POSTS_PRIVATE_H
#define POSTS_PRIVATE_H

#include "posts.h"

#define BLANKS " \t"
#define HEADING_TAGS "h1 h2 h3 h4 h5 h6"

/* It stands above a header or a footer, whose name it has. */
#define PART_SENTENCE "It runs with this %s, which is not counted:"

/* It stands under a dump. */
#define DUMP_SENTENCE "That is a dump, which `xxd -r` reverses."

/*
 * Here a stretch is part of a file. It may hold NULs, and the file ends with
 * one.
 */

/* ==== characters.c ======================================================== */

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
const char *code_span_read(struct bytes *code, struct stretch rest,
                           enum markup markup);

/* ==== dump.c ============================================================== */

bool dump_read(struct bytes *bytes, struct bytes dump);
void dump_write(struct bytes *dump, struct bytes bytes);

/* ==== heading_text.c and heading.c ======================================== */

struct heading_text {
    struct bytes words; /* with single spaces, and without the flags */
    struct bytes flags;
    bool has_struck_text;
};

struct heading_text heading_without_markup(struct stretch marked,
                                           enum markup markup);
bool heading_read(struct heading *heading, struct stretch marked,
                  enum markup markup);
void heading_free(struct heading *heading);

/* ==== html.c and markdown.c: a file as lines of text and blocks of code === */

struct block {
    struct bytes code; /* without the line end that closes it */
    size_t line;
    bool is_preformatted;  /* so its entities are decoded */
    char flaw[CAUSE_SIZE]; /* why it may not be what its author meant, or "" */
};

struct text_line {
    struct stretch text;
    size_t number;
    bool is_marked; /* as a heading, or in bold */
};

/* It hears of both in their order, and borrows them. */
struct listener {
    /* It returns true for a heading. */
    bool (*hear_line)(void *self, struct text_line line);
    void (*hear_block)(void *self, const struct block *block);
    void *self;
};

const char *preformatted_read(struct block *block, struct stretch text);
void block_hand_over(struct block *block, const struct listener *listener);
void html_read(struct stretch text, const struct listener *listener);
void markdown_read(struct stretch text, const struct listener *listener);

/* ==== choice.c: which code is the source ================================== */

/* With the best first. */
enum fit {
    EXACT_BLOCK,
    EXACT_DUMP,
    EXACT_INLINE,
    LARGE_BLOCK,
    ANY_BLOCK,
    NO_FIT
};

struct choice {
    enum fit fit;
    struct block block;
    char *flags; /* the first inline code that looks like them, or NULL */
};

void choice_see_block(struct choice *choice, const struct heading *heading,
                      const struct block *block);
void choice_see_inline(struct choice *choice, const struct heading *heading,
                       struct bytes code);
void choice_settle(struct choice *choice, struct answer *answer);
void choice_clear(struct choice *choice);

#endif
