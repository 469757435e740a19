/*
 * What is posted on Code Golf, in Markdown or in HTML. A *post* has one or more
 * *answers*, each a heading and some code:
 *
 *     # [Perl 5](https://www.perl.org/) `-p0`, <s>99</s> 7 bytes
 *
 *         $_="2I"
 *
 * People write these by hand, with prose, examples and older versions all
 * round. So the heading's *claim* finds the code: the source is what has that
 * size.
 */
#ifndef POSTS_H
#define POSTS_H

#include "../base/base.h"

enum markup { NO_MARKUP, MARKDOWN, HTML };

/* ==== heading.c: the language, the flags and the claim ==================== */

enum unit { NO_UNIT, IN_BYTES, IN_CHARACTERS, OTHER_UNIT };
enum { MAX_SIZES = 32 };

struct size {
    double number;
    enum unit unit;
};

/* The numbers that a heading gives for a size, as in "372 + 2 = 374 bytes". */
struct claim {
    struct size size[MAX_SIZES];
    size_t sizes;
    struct size chief; /* the one that a reader would quote */
};

struct heading {
    char *language; /* as it is written, or "" */
    char *flags;    /* likewise */
    struct claim claim;
    bool adds_bytes;  /* as for flags */
    bool is_sure;     /* unlike "Round 12", it plainly gives a size */
    bool is_sentence; /* words go on after that */
};

bool claim_gives(const struct claim *claim, size_t number, enum unit unit);

/* ==== post.c: reading a whole file ======================================== */

/* How the source was found. */
struct finding {
    size_t line;     /* of its block, if nothing had the claimed size; else 0 */
    bool is_escaped; /* that block has entities, which Markdown leaves alone */
};

struct answer {
    struct heading heading;
    struct bytes source;
    struct bytes header, footer; /* where post_add_part has written them */
    struct finding finding;
    struct words asides;    /* further headings that start no answer */
    char cause[CAUSE_SIZE]; /* if it cannot be read */
};

/* With no answer and no cause, the file is a document. */
struct post {
    struct answer *answer;
    size_t answers;
    char cause[CAUSE_SIZE]; /* if none of it can be read */
};

/* Whether the judge can run a language, or at least has heard of it. */
struct known_languages {
    bool (*hold)(const char *language, const void *argument);
    const void *argument;
};

enum markup markup_of_path(const char *path);
struct post post_read(struct bytes file, enum markup markup,
                      struct known_languages known);
void post_free(struct post *post);

/* ==== writing.c: Markdown that reads back ================================= */

void post_add_heading(struct bytes *text, const char *language,
                      const char *flags, size_t size);
void post_add_block(struct bytes *text, struct bytes code);
void post_add_part(struct bytes *text, const char *name, struct bytes code);

#endif
