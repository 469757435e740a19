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
"is a source file or a folder of them. FILE.header and FILE.footer run with\n"
"FILE, but are not counted. The second form measures each SOURCE, and runs its\n"
"COMMAND with sh -c. This is no sandbox: read an entry first.\n"
"\n"
"  --timeout SECONDS  the time allowed for each grid (5)\n"
"  --seed N|random    chooses the grids (1)\n"
"  --count N          how many random solvable grids, in addition to the fixed\n"
"                     grids (1500 for rank, or else 8)\n"
"  --grids FILE       judge on these grids instead\n"
"  --add-grids FILE   judge on these grids too, and first; may be repeated\n"
"  --strict           do not forgive a final newline after the moves\n"
"  --rank-by COLUMN   bytes, characters, moves or seconds (bytes)\n"
"  --tsv, --markdown  print the table with tabs, or to paste into a post\n"
"  -h, --help, --version\n"
"For rank alone:\n"
"  -r, --recursive    take the entries in subfolders too\n"
"  --jobs N           run N grids at a time (one for each processor)\n"
"  --memory MB        the memory allowed for each process\n"
"  --save DIR         keep reports there, and judge only what has changed\n"
"  --way NAME         try only this way, such as 'Python function' or bash\n"
"  --language 'EXT=COMMAND'  run files named *.EXT so, with the file as \"$1\"\n"
"  --build 'EXT=COMMAND'     build them first, from \"$1\" into \"$2\"\n"
"                     For either, EXT may be a pattern, such as '*/flags.pl'.\n"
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
    OPTION_BUILD = 1 << 20,
    OPTION_WAY = 1 << 21,
    OPTION_RECURSIVE = 1 << 22,
    OPTION_HELP = 1 << 23,
    OPTION_VERSION = 1 << 24,
    OPTION_ADD_GRIDS = 1 << 25,
    RANK_OPTIONS = OPTION_JOBS | OPTION_MEMORY | OPTION_SAVE | OPTION_LANGUAGE |
                   OPTION_BUILD | OPTION_WAY | OPTION_RECURSIVE,
};

static const struct option OPTIONS[] = {
    {"timeout", required_argument, NULL, OPTION_TIMEOUT},
    {"seed", required_argument, NULL, OPTION_SEED},
    {"count", required_argument, NULL, OPTION_COUNT},
    {"grids", required_argument, NULL, OPTION_GRIDS},
    {"add-grids", required_argument, NULL, OPTION_ADD_GRIDS},
    {"strict", no_argument, NULL, OPTION_STRICT},
    {"rank-by", required_argument, NULL, OPTION_RANK_BY},
    {"tsv", no_argument, NULL, OPTION_TSV},
    {"markdown", no_argument, NULL, OPTION_MARKDOWN},
    {"jobs", required_argument, NULL, OPTION_JOBS},
    {"memory", required_argument, NULL, OPTION_MEMORY},
    {"save", required_argument, NULL, OPTION_SAVE},
    {"language", required_argument, NULL, OPTION_LANGUAGE},
    {"build", required_argument, NULL, OPTION_BUILD},
    {"way", required_argument, NULL, OPTION_WAY},
    {"recursive", no_argument, NULL, OPTION_RECURSIVE},
    /* Without this, --recursive would make the short form --r ambiguous. */
    {"r", required_argument, NULL, OPTION_RANK_BY},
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

/* A plain word, perhaps after a dot, is an extension. All else is a pattern. */
static bool is_extension(const char *key)
{
    if (*key == '.')
        key++;
    return *key && !strpbrk(key, "/.*?[ ");
}

/* False if the text is not KEY=COMMAND, or its command takes no file. */
static bool overrides_add(struct overrides *list, const char *text)
{
    const char *equals = strchr(text, '=');
    if (!equals || equals == text || !strchr(equals, '$'))
        return false;
    char *key = string_copy(text);
    key[equals - text] = '\0';
    bool is_pattern = !is_extension(key);
    if (!is_pattern && *key == '.')
        memmove(key, key + 1, strlen(key));
    list->override =
        resize(list->override, list->count + 1, sizeof *list->override);
    list->override[list->count++] = (struct override){.text = text,
                                                      .key = key,
                                                      .is_pattern = is_pattern,
                                                      .command = equals + 1};
    return true;
}

static void overrides_free(struct overrides *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->override[i].key);
    free(list->override);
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
        options->timeout_text = value;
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
        if (options->grids)
            warn("--grids %s replaces --grids %s; to judge on both, use "
                 "--add-grids",
                 value, options->grids);
        options->grids = value;
        break;
    case OPTION_ADD_GRIDS:
        list_add(options->added_grids, value);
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
        if (!overrides_add(&options->languages, value))
            die("--language takes EXT=COMMAND with the file as \"$1\", as in "
                "'tcl=tclsh \"$1\"', not '%s'",
                value);
        break;
    case OPTION_BUILD:
        if (!overrides_add(&options->builds, value))
            die("--build takes EXT=COMMAND with the source as \"$1\" and the "
                "program as \"$2\", as in 'hs=ghc -o \"$2\" \"$1\"', not '%s'",
                value);
        break;
    case OPTION_WAY:
        list_add(options->way, value);
        break;
    case OPTION_HELP:
        fputs(HELP, stdout);
        solver_exit(EXIT_SUCCESS);
    case OPTION_VERSION:
        printf(PROGRAM " %s\n", SOLVER_VERSION);
        solver_exit(EXIT_SUCCESS);
    default:
        break;
    }
}

static void options_settle_rank(struct options *options, int given,
                                int operands)
{
    if (operands == 0)
        die("rank needs a file or a folder; try --help");
    if (!(given & OPTION_COUNT))
        options->count = RANK_COUNT;
    if (!(given & OPTION_JOBS)) {
        long processors = sysconf(_SC_NPROCESSORS_ONLN);
        if (processors > 1)
            options->jobs = processors < MAX_JOBS ? (int)processors : MAX_JOBS;
    }
}

static void options_settle_commands(struct options *options, int given,
                                    int operands)
{
    for (const struct option *option = OPTIONS; option->name; option++)
        if (option->val & given & RANK_OPTIONS)
            die("option '--%s' goes only with rank; try --help", option->name);
    if (operands == 0 || operands % 2 == 1)
        die("each entry needs a SOURCE and a COMMAND, or else use rank; try "
            "--help");
    if (!(given & OPTION_COUNT))
        options->count = COMMAND_COUNT;
}

/* Check the options as a whole, and fill in what follows from them. */
static void options_settle(struct options *options, int given, int operands)
{
    if (given & OPTION_TSV && given & OPTION_MARKDOWN)
        die("--tsv and --markdown cannot be combined");
    if (given & OPTION_GRIDS && given & (OPTION_SEED | OPTION_COUNT))
        die("--grids cannot be combined with --seed or --count");
    options->strict = given & OPTION_STRICT;
    options->recursive = given & OPTION_RECURSIVE;
    options->style = given & OPTION_TSV        ? TSV_TABLE
                     : given & OPTION_MARKDOWN ? MARKDOWN_TABLE
                                               : PLAIN_TABLE;
    if (options->rank)
        options_settle_rank(options, given, operands);
    else
        options_settle_commands(options, given, operands);
}

/* Options may stand anywhere, but a COMMAND or a file's name is never one. */
static bool is_operand(const struct options *options, const char *word,
                       int operands)
{
    bool is_command = !options->rank && operands % 2 == 1;
    bool may_be_file = operands > 0 || !starts_with(word, "--");
    return word[0] != '-' || word[1] == '\0' || is_command ||
           (may_be_file && file_is_regular(word));
}

/*
 * A SOURCE may be named rank too. But `rank in >rank` makes an empty file of
 * that name, and no COMMAND starts as a long option does.
 */
static bool is_rank_command(char **words)
{
    return strcmp(words[0], "rank") == 0 &&
           (!file_has_contents("rank") ||
            (words[1] && starts_with(words[1], "--")));
}

/*
 * Take one option and return its bit, or return 0 for the `--` that ends them.
 */
static int options_take(struct options *options, int argc, char **argv)
{
    const char *word = argv[optind];
    int id = getopt_long(argc, argv, "+:hr", OPTIONS, NULL);
    if (id == -1)
        return 0;
    if (id == '?' || id == ':')
        solver_refuse_option(id, word);
    if (id == 'h')
        id = OPTION_HELP;
    if (id == 'r')
        id = OPTION_RECURSIVE;
    options_set(options, id, optarg);
    return id;
}

struct options options_read(int argc, char **argv)
{
    struct options options = {.self = argv[0],
                              .operand = allocate((size_t)argc, sizeof *argv),
                              .way = allocate((size_t)argc, sizeof *argv),
                              .added_grids =
                                  allocate((size_t)argc, sizeof *argv),
                              .seed = 1,
                              .timeout = 5,
                              .timeout_text = "5",
                              .jobs = 1};
    int given = 0;
    int operands = 0;
    bool options_ended = false;
    while (optind < argc) {
        if (!options_ended && !is_operand(&options, argv[optind], operands)) {
            int id = options_take(&options, argc, argv);
            options_ended = id == 0;
            given |= id;
        } else if (operands == 0 && !options.rank &&
                   is_rank_command(argv + optind)) {
            options.rank = true;
            optind++;
        } else {
            options.operand[operands++] = argv[optind++];
        }
    }
    options_settle(&options, given, operands);
    return options;
}

void options_free(struct options *options)
{
    free(options->operand);
    free(options->way);
    free(options->added_grids);
    overrides_free(&options->languages);
    overrides_free(&options->builds);
}
