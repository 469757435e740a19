/*
 * The machine that entries run on. To find out anything about one of its tools
 * takes a run, and many entries share a tool. So each *fact* is remembered,
 * under the question that it answers.
 */
#include "private.h"

#include <stdlib.h>
#include <string.h>

struct fact {
    char *question;
    void *answer;
    void (*forget)(void *answer);
    struct fact *next;
};

void machine_open(struct machine *machine, const struct options *options)
{
    *machine =
        (struct machine){.options = options,
                         .access = access_begin(options),
                         .environment = environment_visible(&options->allow)};
    machine->runner = runner_open(options, &machine->access);
}

/* The answer, or NULL if it is not known yet. */
void *machine_recall(const struct machine *machine, const char *question)
{
    for (const struct fact *fact = machine->facts; fact; fact = fact->next)
        if (strcmp(fact->question, question) == 0)
            return fact->answer;
    return NULL;
}

/* The answer lasts until the machine is closed, and then `forget` frees it. */
void machine_remember(struct machine *machine, const char *question,
                      void *answer, void (*forget)(void *answer))
{
    struct fact *fact = allocate(1, sizeof *fact);
    *fact =
        (struct fact){string_copy(question), answer, forget, machine->facts};
    machine->facts = fact;
}

void machine_close(struct machine *machine)
{
    while (machine->facts) {
        struct fact *fact = machine->facts;
        machine->facts = fact->next;
        fact->forget(fact->answer);
        free(fact->question);
        free(fact);
    }
    runner_close(machine->runner);
    words_free(&machine->environment);
    access_free(&machine->access);
}
