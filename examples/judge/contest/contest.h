/* Finding the entries, trying their ways on the grids, and the verdict. */
#ifndef CONTEST_H
#define CONTEST_H

#include "../grids/grids.h"
#include "../languages/languages.h"

struct judging {
    const struct options *options;
    struct machine *machine;
    struct tests tests;
    size_t entry, entries; /* for the progress line */
};

/* ==== verdict.c: judging one run ========================================== */

enum verdict { OK, WRONG, FORMAT, CRASH, TIMEOUT, BUILD, VERDICTS };

extern const char *const VERDICT_NAMES[VERDICTS];

/* A run or a build, and what the judge makes of it. */
struct judgement {
    enum verdict verdict;
    size_t test;            /* the index of its grid */
    long moves;             /* if it passed */
    char cause[CAUSE_SIZE]; /* if it failed */
    int jobs; /* how many ran at a time when it did; 0 if not known */
    int call; /* which of several calls in one process, or else 0 */
    struct outcome outcome;
};

/* A *summary* is a failure's cause in one line, and these if it has them. */
#define CALLED_LEAD "; called: "
#define STDERR_LEAD "; stderr: "

void judgement_add_summary(struct bytes *text, const struct judgement *failure);

/* ==== trial.c: judging a program on all the grids ========================= */

/* How much of a run's stdout is shown, by a report and by try. */
enum { SHOWN_BYTES = 160, TRY_SHOWN_BYTES = 2000 };

/* What came of one way. */
struct result {
    const struct way *way;
    bool tried;
    bool is_passed_over;      /* the sample grid showed that it was not meant */
    uint64_t moves, shortest; /* over the grids passed */
    double seconds;
    struct judgement failure; /* the earliest, or else its verdict is OK */
    struct bytes summary;     /* of that */
    bool by_chance;           /* it did not recur, or was a second time-out */
    bool printed;             /* it wrote on stdout, up to that failure */
    bool erred;               /* some run ended with a status other than 0 */
    /*
     * For try: each grid's run with an excerpt as stderr, or NULL if it is not
     * to be shown or was not tried.
     */
    struct judgement **shown;
};

/* ==== repeated_calls.c: calling a function several times in one process === */

enum { MAX_CALLS = 4 };

struct calls {
    size_t test[MAX_CALLS]; /* the last is the first again */
    size_t count;
};

struct calls calls_choose(const struct tests *tests);

/* ==== sizes.c: measuring a source ========================================= */

/* What most entries in a real folder have, and which adds to their size. */
enum habit { FINAL_NEWLINES, SHEBANG_LINE, HABITS };

struct sizes {
    size_t bytes, characters;
    size_t habit[HABITS]; /* the bytes that each adds */
    size_t crlfs;
    bool is_utf8, has_mark;
    bool has_code_page; /* so each character counts as a byte */
    wchar_t stranger;   /* or else the first that its page lacks, or 0 */
};

/* ==== entries.c: the list of entries ====================================== */

struct entry {
    char *path;                /* as given */
    char *place;               /* and as resolved */
    struct words linked_parts; /* its header and footer, if they are links */
    struct ways ways;
    struct result *results; /* one for each way */
    struct sizes sizes;
    struct claim *claim;    /* of its post, or NULL if it is a file */
    struct finding finding; /* how the source was found there */
    struct words asides;    /* and the headings that start no answer */

    off_t spooled;           /* where its parts wait */
    size_t part_size[PARTS]; /* and how long they are */
    struct parts parts;      /* empty, unless it is loaded */

    struct result *decisive; /* it passed or is reported; NULL until judged */
    bool forgiven;           /* one time-out; see trial.c */
};

/* Something that is or may hold an entry, and has no row. */
struct miss {
    char *path;
    char *reason;
};

struct entries {
    struct entry *entry;
    size_t count;
    struct miss *miss;
    size_t misses;
    int spool; /* the file in which their parts wait */
};

void entry_load(const struct entries *entries, struct entry *entry);
void entry_unload(struct entry *entry, const struct tests *tests);
bool entry_also_tried(const struct entry *entry, const struct result *result);
void entries_free(struct entries *entries);

/* ==== find_entries.c: the entries in the PATHs ============================ */

struct entries entries_in_paths(struct machine *machine);

/* ==== way_order.c: which ways are tried, and which one counts ============= */

/* A way is due, or else this is why not. */
enum turn { DUE, DECIDED, PASSED_OVER, TOO_SLOW, IS_A_PROGRAM, NOT_INSTALLED };

bool way_is_left_out(struct machine *machine, const struct entry *entry,
                     const struct way *way);
enum turn result_turn(struct machine *machine, const struct entry *entry,
                      const struct result *result);

/* ==== judging.c: taking an entry through its ways ========================= */

void entry_judge(const struct judging *judging, struct entries *entries,
                 struct entry *entry);
void entry_show_rest(const struct judging *judging, struct entry *entry);
bool result_fails_again(const struct judging *judging,
                        const struct entry *entry, const struct result *result);

#endif
