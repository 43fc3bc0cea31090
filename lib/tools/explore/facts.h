/* What the rules of a level can change that bears on where the character may go. A pickup that
 * nothing needs is no such fact, nor is a checkpoint. */
#ifndef GS_TOOLS_EXPLORE_FACTS_H
#define GS_TOOLS_EXPLORE_FACTS_H

#include "tools/explore/venue.h"

/* Lists the venue's facts, targets and acting zones. False when memory runs out. */
bool gs_note_rules(gs_venue *venue);

/* A set of facts has a bit for each, in so many words. */
static inline size_t gs_fact_words(const gs_venue *venue)
{
    return venue->facts.count / 64 + 1;
}

void gs_read_facts(const gs_venue *venue, const gs_sim *sim, uint64_t *facts);
bool gs_facts_hold(const gs_venue *venue, const gs_sim *sim, const uint64_t *facts);

/* Whether `more` has all of `fewer`; with `opening`, also whether each of the rest only opens ways.
 */
bool gs_facts_include(const gs_venue *venue, const uint64_t *more, const uint64_t *fewer,
                      bool opening);

#endif
