/*
 * Which of an answer's code is its source. The candidates come one at a time,
 * and the first of the best fit is kept.
 */
#include "private.h"

#include <stdlib.h>
#include <string.h>

static size_t count_characters(struct bytes code)
{
    size_t count = 0;
    for (size_t i = 0; i < code.size; i++)
        if (!is_within_character(code.data[i]))
            count++;
    return count;
}

/* Whatever the unit, since a code page makes a character a byte. */
static bool has_claimed_size(struct bytes code, const struct claim *claim)
{
    return claim_gives(claim, code.size, NO_UNIT) ||
           claim_gives(claim, count_characters(code), NO_UNIT);
}

static void choice_offer(struct choice *choice, enum fit fit,
                         struct block block)
{
    if (fit >= choice->fit)
        return;
    bytes_free(&choice->block.code);
    choice->fit = fit;
    choice->block = block;
    choice->block.code = (struct bytes){0};
    bytes_join(&choice->block.code, block.code);
}

/* Of a <pre> with a flaw, the true size is not known. */
void choice_see_block(struct choice *choice, const struct heading *heading,
                      const struct block *block)
{
    const struct claim *claim = &heading->claim;
    bool is_measurable = !block->is_preformatted || !*block->flaw;
    struct block candidate = *block;
    struct bytes dumped = {0};
    enum fit exact = EXACT_BLOCK;
    if (!has_claimed_size(block->code, claim) &&
        dump_read(&dumped, block->code)) {
        candidate.code = dumped;
        exact = EXACT_DUMP;
    }
    if (is_measurable && has_claimed_size(candidate.code, claim))
        choice_offer(choice, exact, candidate);
    else if (2 * (double)candidate.code.size >= claim->chief.number)
        choice_offer(choice, LARGE_BLOCK, candidate);
    else
        choice_offer(choice, ANY_BLOCK, candidate);
    bytes_free(&dumped);
}

void choice_see_inline(struct choice *choice, const struct heading *heading,
                       struct bytes code)
{
    bool lacks_flags =
        heading->adds_bytes && !*heading->flags && !choice->flags;
    if (lacks_flags && starts_with(bytes_text(code), "-"))
        choice->flags =
            string_print("%.*s", (int)strcspn(code.data, "\n"), code.data);
    else if (code.size > 0 && has_claimed_size(code, &heading->claim))
        choice_offer(choice, EXACT_INLINE, (struct block){.code = code});
}

void choice_clear(struct choice *choice)
{
    bytes_free(&choice->block.code);
    free(choice->flags);
    *choice = (struct choice){.fit = NO_FIT};
}

/* Give the answer its source, or else a cause. The choice is then clear. */
void choice_settle(struct choice *choice, struct answer *answer)
{
    struct block *block = &choice->block;
    bytes_join(&answer->source, block->code);
    if (choice->flags) {
        free(answer->heading.flags);
        answer->heading.flags = string_copy(choice->flags);
    }
    if (choice->fit == NO_FIT) {
        snprintf(answer->cause, CAUSE_SIZE,
                 "it has no block of code, and no inline code of the size that "
                 "it claims");
    } else if (choice->fit >= LARGE_BLOCK) {
        memcpy(answer->cause, block->flaw, CAUSE_SIZE);
        answer->finding.line = block->line;
        answer->finding.is_escaped =
            !block->is_preformatted &&
            text_matches(answer->source.data, "&(amp|lt|gt|quot|#[0-9]+);");
    }
    choice_clear(choice);
}
