/* The command line. */
#include "options.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define USAGE                                                                  \
    "Usage: " PROGRAM " rank [OPTION]... PATH...\n"                            \
    "       " PROGRAM " try [OPTION]... ENTRY\n"

/* clang-format off */
static const char HELP[] =
USAGE
"\n"
"rank runs entries to Flippin' Squares on many grids, and ranks those that pass.\n"
"A PATH is a source file, a post in .md or .html, or a folder of them. try judges\n"
"one entry on the same grids, and shows what it printed; with --grids, it shows\n"
"every run. FILE.header and FILE.footer run with FILE, but are not counted.\n"
"\n"
"  --timeout SECONDS  the time allowed for each grid (5)\n"
"  --memory MB        the memory allowed for each run (2048)\n"
"  --seed N|random    chooses the grids (random)\n"
"  --count N          how many random solvable grids, in addition to the fixed\n"
"                     grids (1500)\n"
"  --grids FILE       judge on these grids instead; may be repeated\n"
"  --add-grids FILE   judge on these grids too, and first; may be repeated\n"
"  --strict           do not forgive a final newline after the moves\n"
"  --jobs N           run N grids at a time (one for each processor)\n"
"  --way NAME         try only this way, such as 'Python function' or bash\n"
"  --language 'EXT=COMMAND'  run files named *.EXT so, with the file as \"$1\"\n"
"  --build 'EXT=COMMAND'     build them first, from \"$1\" into \"$2\"\n"
"                     For either, EXT may be a pattern, such as '*/flags.pl'.\n"
"  --code-page EXT    count each character of that language as one byte\n"
"  --markdown         print rank's table, or try's entry, ready to post\n"
"  -h, --help, --version\n"
"An entry can reach only its own folder and its language. It may also:\n"
"  --allow-read PATH  read and run what is there\n"
"  --allow-write PATH read and change what is there\n"
"  --allow-env NAME   see that variable\n"
"  --allow-all        do anything that you can\n"
"For rank alone:\n"
"  -r, --recursive    take the entries in subfolders too\n"
"  --save DIR         keep reports there, and judge only what has changed\n"
"  --rank-by COLUMN   bytes, characters, moves or seconds (bytes)\n"
"  --tsv              print the table with tabs\n"
"\n"
"Example:  " PROGRAM " rank examples/entries\n"
"Exit status: 0 all pass, 1 some entry fails, 2 trouble.\n";

static const char NO_COMMAND_HELP[] =
USAGE
"To run a FILE by a COMMAND of your own, use:\n"
"       " PROGRAM " rank --language 'FILE=COMMAND \"$1\"' FILE\n"
"Try --help for more.\n";
/* clang-format on */

enum {
    MAX_COUNT = 100 * 1000,
    MAX_MEGABYTES = 1000 * 1000,
    DEFAULT_COUNT = 1500, /* (1 - 1/500)^1500 is just under 1/20 */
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
    OPTION_ALLOW_READ = 1 << 26,
    OPTION_ALLOW_WRITE = 1 << 27,
    OPTION_ALLOW_ENV = 1 << 28,
    OPTION_ALLOW_ALL = 1 << 29,
    OPTION_CODE_PAGE = 1 << 30,
    RANK_OPTIONS = OPTION_RECURSIVE | OPTION_SAVE | OPTION_RANK_BY | OPTION_TSV,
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
    {"code-page", required_argument, NULL, OPTION_CODE_PAGE},
    {"way", required_argument, NULL, OPTION_WAY},
    {"recursive", no_argument, NULL, OPTION_RECURSIVE},
    {"allow-read", required_argument, NULL, OPTION_ALLOW_READ},
    {"allow-write", required_argument, NULL, OPTION_ALLOW_WRITE},
    {"allow-env", required_argument, NULL, OPTION_ALLOW_ENV},
    {"allow-all", no_argument, NULL, OPTION_ALLOW_ALL},
    {"help", no_argument, NULL, OPTION_HELP},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

/* ==== Values ============================================================== */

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
static bool overrides_add(struct overrides *list, const char *option,
                          const char *text)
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
    list->override[list->count++] = (struct override){.option = option,
                                                      .text = text,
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

static void add_code_page(struct words *list, const char *key)
{
    const char *name = *key == '.' ? key + 1 : key;
    if (!*name || strpbrk(name, "*=,"))
        die("--code-page takes one extension, or one language as a post names "
            "it, not '%s'",
            key);
    words_add(list, name);
}

/* Allowances are sets, since their order must not matter to a saved result. */
static void allow_path(struct words *list, const char *option, const char *path)
{
    char *place = realpath(path, NULL);
    if (!place)
        die("--%s %s: %s", option, path, strerror(errno));
    set_add(list, place);
    free(place);
}

static void allow_variable(struct words *list, const char *name)
{
    if (!*name || strchr(name, '='))
        die("--allow-env takes the name of a variable, not '%s'", name);
    set_add(list, name);
}

static void add_option_for_each(struct bytes *text, const char *option,
                                struct words values)
{
    for (size_t i = 0; i < values.count; i++) {
        bytes_print(text, " --%s", option);
        bytes_add_argument(text, values.word[i]);
    }
}

/* As they would be typed, each after a space. */
void allowances_add_options(struct bytes *text, const struct allowances *allow)
{
    if (allow->all) {
        bytes_print(text, " --allow-all");
        return;
    }
    add_option_for_each(text, "allow-read", allow->read);
    add_option_for_each(text, "allow-write", allow->write);
    add_option_for_each(text, "allow-env", allow->variables);
}

/* ==== Options ============================================================= */

static void options_set(struct options *options, int id, char *value)
{
    switch (id) {
    case OPTION_TIMEOUT:
        options->timeout = parse_seconds(value);
        options->timeout_text = value;
        break;
    case OPTION_SEED:
        options->seed = strcmp(value, "random") == 0
                            ? solver_fresh_seed()
                            : solver_number("seed", value, 0, UINT64_MAX);
        break;
    case OPTION_COUNT:
        options->count = solver_number("count", value, 0, MAX_COUNT);
        break;
    case OPTION_GRIDS:
        words_add(&options->grids, value);
        break;
    case OPTION_ADD_GRIDS:
        words_add(&options->added_grids, value);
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
        if (!overrides_add(&options->languages, "language", value))
            die("--language takes EXT=COMMAND with the file as \"$1\", as in "
                "'tcl=tclsh \"$1\"', not '%s'",
                value);
        break;
    case OPTION_BUILD:
        if (!overrides_add(&options->builds, "build", value))
            die("--build takes EXT=COMMAND with the source as \"$1\" and the "
                "program as \"$2\", as in 'hs=ghc -o \"$2\" \"$1\"', not '%s'",
                value);
        break;
    case OPTION_CODE_PAGE:
        add_code_page(&options->code_pages, value);
        break;
    case OPTION_WAY:
        words_add(&options->ways, value);
        break;
    case OPTION_ALLOW_READ:
        allow_path(&options->allow.read, "allow-read", value);
        words_add(&options->allow.as_given, value);
        break;
    case OPTION_ALLOW_WRITE:
        allow_path(&options->allow.write, "allow-write", value);
        words_add(&options->allow.as_given, value);
        break;
    case OPTION_ALLOW_ENV:
        allow_variable(&options->allow.variables, value);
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

static void options_check(const struct options *options, int given)
{
    if (options->command == RANK_COMMAND && options->operands.count == 0)
        die("rank needs a file or a folder; try --help");
    if (options->command == TRY_COMMAND && options->operands.count == 0)
        die("try needs the file of an entry; try --help");
    for (const struct option *option = OPTIONS; option->name; option++)
        if (options->command == TRY_COMMAND &&
            option->val & given & RANK_OPTIONS)
            die("option '--%s' goes only with rank; try --help", option->name);
    if (given & OPTION_TSV && given & OPTION_MARKDOWN)
        die("--tsv and --markdown cannot be combined");
    if (given & OPTION_GRIDS && given & (OPTION_SEED | OPTION_COUNT))
        die("--grids cannot be combined with --seed or --count");
}

/* Fill in what follows from the set of options that were given. */
static void options_settle(struct options *options, int given)
{
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    options->strict = given & OPTION_STRICT;
    options->recursive = given & OPTION_RECURSIVE;
    options->allow.all = given & OPTION_ALLOW_ALL;
    options->seed_given = given & OPTION_SEED;
    options->memory_given = given & OPTION_MEMORY;
    options->style = given & OPTION_TSV        ? TSV_TABLE
                     : given & OPTION_MARKDOWN ? MARKDOWN_TABLE
                                               : PLAIN_TABLE;
    if (!options->seed_given)
        options->seed = solver_fresh_seed();
    if (!options->memory_given && !options->allow.all)
        options->megabytes = DEFAULT_MEGABYTES;
    if (!(given & OPTION_COUNT))
        options->count = DEFAULT_COUNT;
    if (!(given & OPTION_JOBS) && processors > 1)
        options->jobs = processors < MAX_JOBS ? (int)processors : MAX_JOBS;
}

/* Whether any grid depends on the seed. */
bool options_use_seed(const struct options *options)
{
    return options->grids.count == 0;
}

bool options_show_every_run(const struct options *options)
{
    return options->command == TRY_COMMAND && options->grids.count > 0;
}

bool options_write_post(const struct options *options)
{
    return options->command == TRY_COMMAND && options->style == MARKDOWN_TABLE;
}

/* ==== The words =========================================================== */

/*
 * Options may stand anywhere, but the name of a file is never one. Otherwise an
 * entry named --allow-all would be obeyed in `rank *`.
 */
static bool is_operand(const char *word)
{
    struct stat status;
    return word[0] != '-' || word[1] == '\0' || lstat(word, &status) == 0;
}

static _Noreturn void refuse_for_want_of_command(void)
{
    fputs(NO_COMMAND_HELP, stderr);
    exit(EXIT_TROUBLE);
}

static enum judge_command command_named(const char *word)
{
    if (strcmp(word, "rank") == 0)
        return RANK_COMMAND;
    if (strcmp(word, "try") == 0)
        return TRY_COMMAND;
    refuse_for_want_of_command();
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
    struct options options = {
        .self = argv[0], .timeout = 5, .timeout_text = "5", .jobs = 1};
    int given = 0;
    bool options_ended = false;
    while (optind < argc) {
        if (!options_ended && !is_operand(argv[optind])) {
            int id = options_take(&options, argc, argv);
            options_ended = id == 0;
            given |= id;
        } else if (options.command == NO_COMMAND) {
            options.command = command_named(argv[optind++]);
        } else {
            words_add(&options.operands, argv[optind++]);
        }
    }
    if (options.command == NO_COMMAND)
        refuse_for_want_of_command();
    options_check(&options, given);
    options_settle(&options, given);
    return options;
}

void options_free(struct options *options)
{
    words_free(&options->operands);
    words_free(&options->ways);
    words_free(&options->code_pages);
    words_free(&options->grids);
    words_free(&options->added_grids);
    words_free(&options->allow.read);
    words_free(&options->allow.write);
    words_free(&options->allow.variables);
    words_free(&options->allow.as_given);
    overrides_free(&options->languages);
    overrides_free(&options->builds);
}
