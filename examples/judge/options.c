/* The command line. */
#include "judge.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* clang-format off */
static const char HELP[] =
"Usage: " PROGRAM " rank [OPTION]... PATH...\n"
"       " PROGRAM " [OPTION]... SOURCE COMMAND [SOURCE COMMAND]...\n"
"\n"
"Run entries to Flippin' Squares on many grids, and rank those that pass. A PATH\n"
"is a source file or a folder of them. The second form measures each SOURCE, and\n"
"runs its COMMAND with sh -c. This is no sandbox: read an entry first.\n"
"\n"
"  --timeout SECONDS  the time allowed for each grid (5)\n"
"  --seed N|random    chooses the grids (1)\n"
"  --count N          how many random solvable grids (1500 for rank, or else 8)\n"
"  --grids FILE       judge on these grids instead\n"
"  --strict           do not forgive a final newline after the moves\n"
"  --rank-by COLUMN   bytes, characters, moves or seconds (bytes)\n"
"  --tsv, --markdown  print the table with tabs, or to paste into a post\n"
"  -h, --help, --version\n"
"For rank alone:\n"
"  --jobs N           run N grids at a time (one for each processor)\n"
"  --memory MB        the memory allowed for each process\n"
"  --save DIR         keep reports there, and judge only what has changed\n"
"  --language 'EXT=COMMAND'  run files named *.EXT so, with the file as \"$1\"\n"
"\n"
"Example:  " PROGRAM " rank examples/entries\n"
"Exit status: 0 all pass, 1 some entry fails, 2 trouble.\n";
/* clang-format on */

enum {
    MAX_COUNT = 100 * 1000,
    MAX_MEGABYTES = 1000 * 1000,
    COMMAND_COUNT = 8,
    RANK_COUNT = 1500, /* (1 - 1/500)^1500 is just under 1/20 */
};

/* Bits, so that options can form sets; all above any short option's byte. */
enum option_id {
    OPTION_TIMEOUT = 1 << 8,
    OPTION_SEED = 1 << 9,
    OPTION_COUNT = 1 << 10,
    OPTION_GRIDS = 1 << 11,
    OPTION_STRICT = 1 << 12,
    OPTION_RANK_BY = 1 << 13,
    OPTION_TSV = 1 << 14,
    OPTION_MARKDOWN = 1 << 15,
    OPTION_JOBS = 1 << 16,
    OPTION_MEMORY = 1 << 17,
    OPTION_SAVE = 1 << 18,
    OPTION_LANGUAGE = 1 << 19,
    OPTION_HELP = 1 << 20,
    OPTION_VERSION = 1 << 21,
    RANK_OPTIONS = OPTION_JOBS | OPTION_MEMORY | OPTION_SAVE | OPTION_LANGUAGE,
};

static const struct option OPTIONS[] = {
    {"timeout", required_argument, NULL, OPTION_TIMEOUT},
    {"seed", required_argument, NULL, OPTION_SEED},
    {"count", required_argument, NULL, OPTION_COUNT},
    {"grids", required_argument, NULL, OPTION_GRIDS},
    {"strict", no_argument, NULL, OPTION_STRICT},
    {"rank-by", required_argument, NULL, OPTION_RANK_BY},
    {"tsv", no_argument, NULL, OPTION_TSV},
    {"markdown", no_argument, NULL, OPTION_MARKDOWN},
    {"jobs", required_argument, NULL, OPTION_JOBS},
    {"memory", required_argument, NULL, OPTION_MEMORY},
    {"save", required_argument, NULL, OPTION_SAVE},
    {"language", required_argument, NULL, OPTION_LANGUAGE},
    {"help", no_argument, NULL, OPTION_HELP},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

static double parse_seconds(const char *text)
{
    char *end;
    double seconds = strtod(text, &end);
    if (*end || text[strspn(text, "0123456789.")] || seconds <= 0)
        die("--timeout takes a number of seconds above 0, not '%s'", text);
    return seconds;
}

static enum measure parse_measure(const char *text)
{
    static const char *const names[MEASURES] = {"bytes", "characters", "moves",
                                                "seconds"};
    for (enum measure measure = BYTES; measure < MEASURES; measure++)
        if (strcmp(text, names[measure]) == 0)
            return measure;
    die("--rank-by takes bytes, characters, moves or seconds, not '%s'", text);
}

static char *parse_language(char *text)
{
    char *extension = text + (*text == '.');
    size_t length = strcspn(extension, "=/. ");
    if (length == 0 || extension[length] != '=' || !strstr(text, "$"))
        die("--language takes EXT=COMMAND with the file as \"$1\", as in "
            "'lua=lua \"$1\"', not '%s'",
            text);
    return extension;
}

static void list_add(char **list, char *word)
{
    while (*list)
        list++;
    *list = word;
}

static void options_set(struct options *options, int id, char *value)
{
    switch (id) {
    case OPTION_TIMEOUT:
        options->timeout = parse_seconds(value);
        break;
    case OPTION_SEED:
        options->seed_drawn = strcmp(value, "random") == 0;
        options->seed = options->seed_drawn
                            ? solver_fresh_seed()
                            : solver_number("seed", value, 0, UINT64_MAX);
        break;
    case OPTION_COUNT:
        options->count = solver_number("count", value, 0, MAX_COUNT);
        break;
    case OPTION_GRIDS:
        options->grids = value;
        break;
    case OPTION_RANK_BY:
        options->rank_by = parse_measure(value);
        break;
    case OPTION_JOBS:
        options->jobs = (int)solver_number("jobs", value, 1, MAX_JOBS);
        break;
    case OPTION_MEMORY:
        options->megabytes = solver_number("memory", value, 1, MAX_MEGABYTES);
        break;
    case OPTION_SAVE:
        options->save = value;
        break;
    case OPTION_LANGUAGE:
        list_add(options->language, parse_language(value));
        break;
    case 'h':
    case OPTION_HELP:
        fputs(HELP, stdout);
        finish(EXIT_SUCCESS);
    case OPTION_VERSION:
        printf(PROGRAM " %s\n", SOLVER_VERSION);
        finish(EXIT_SUCCESS);
    default:
        break;
    }
}

/* Check the options as a whole, and fill in what follows from them. */
static void options_settle(struct options *options, int given, int operands)
{
    for (const struct option *option = OPTIONS; option->name; option++)
        if (option->val & given & RANK_OPTIONS && !options->rank)
            die("option '--%s' goes only with rank; try --help", option->name);
    if (given & OPTION_TSV && given & OPTION_MARKDOWN)
        die("--tsv and --markdown cannot be combined");
    if (given & OPTION_GRIDS && given & (OPTION_SEED | OPTION_COUNT))
        die("--grids cannot be combined with --seed or --count");
    if (options->rank && operands == 0)
        die("rank needs a file or a folder; try --help");
    if (!options->rank && (operands == 0 || operands % 2))
        die("each entry needs a SOURCE and a COMMAND, or else use rank; try "
            "--help");

    options->strict = given & OPTION_STRICT;
    options->style = given & OPTION_TSV        ? TSV
                     : given & OPTION_MARKDOWN ? MARKDOWN
                                               : PLAIN;
    if (!(given & OPTION_COUNT))
        options->count = options->rank ? RANK_COUNT : COMMAND_COUNT;
    if (!(given & OPTION_JOBS) && options->rank) {
        long processors = sysconf(_SC_NPROCESSORS_ONLN);
        options->jobs = processors < MAX_JOBS ? (int)processors : MAX_JOBS;
    }
}

static char **list_make(int room)
{
    size_t size = ((size_t)room + 1) * sizeof(char *);
    return memset(resize(NULL, 1, size), 0, size);
}

/* Options may stand anywhere, but a COMMAND or a file's name is never one. */
struct options options_read(int argc, char **argv)
{
    struct options options = {.self = argv[0],
                              .operand = list_make(argc),
                              .language = list_make(argc),
                              .seed = 1,
                              .timeout = 5,
                              .jobs = 1};
    int given = 0;
    int operands = 0;
    for (bool dashes = false; optind < argc;) {
        char *word = argv[optind];
        bool operand = dashes || word[0] != '-' || !word[1] ||
                       (!options.rank && operands % 2) ||
                       ((operands || word[1] != '-') && file_is_regular(word));
        if (!operand) {
            int id = getopt_long(argc, argv, "+:h", OPTIONS, NULL);
            if (id == '?' || id == ':')
                solver_refuse_option(id, word);
            dashes = id == -1;
            given |= dashes ? 0 : id;
            options_set(&options, id, optarg);
            continue;
        }
        optind++;
        if (!operands && !options.rank && strcmp(word, "rank") == 0 &&
            !file_is_regular(word))
            options.rank = true;
        else
            options.operand[operands++] = word;
    }
    options_settle(&options, given, operands);
    return options;
}
