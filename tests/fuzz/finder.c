/* libFuzzer target: any bytes can lie among the entries, as a post. */
#include "../../examples/judge/contest/contest.h"

#include <assert.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[] = "/tmp/unscramble-fuzz-XXXXXX";
static struct options options = {
    .command = RANK_COMMAND, .allow = {.all = true}, .timeout = 5, .jobs = 1};
static struct machine machine;

static void put(const char *name, struct bytes contents)
{
    char *path = string_print("%s/%s", folder, name);
    unlink(path);
    assert(file_write(path, contents));
    free(path);
}

static void clear_up(void)
{
    folder_remove(folder);
}

/*
 * The folder always has one entry, or the judge would stop. The judge catches
 * the signal by which the fuzzer keeps time, and must give that back.
 */
static void prepare(void)
{
    struct sigaction timer;
    solver_use_utf8();
    assert(mkdtemp(folder));
    atexit(clear_up);
    put("plain.dash", bytes_of(":"));
    words_add(&options.operands, folder);
    sigaction(SIGALRM, NULL, &timer);
    machine_open(&machine, &options);
    sigaction(SIGALRM, &timer, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct bytes file = {.data = (char *)data, .size = size};
    if (!machine.runner)
        prepare();
    put("a.md", file);
    put("b.html", file);
    put("c.java", file);
    struct entries entries = entries_in_paths(&machine);
    for (size_t i = 0; i < entries.count; i++) {
        struct entry *entry = &entries.entry[i];
        entry_load(&entries, entry);
        assert(entry->sizes.characters <= entry->parts.text[SOURCE_PART].size);
        for (size_t k = 0; k < entry->ways.count; k++)
            free(way_wrap(&machine, &entry->ways.way[k], &entry->parts)
                     .text.data);
        entry_unload(entry, &(struct tests){0});
    }
    entries_free(&entries);
    return 0;
}
