/* What the rules of a level can change that bears on where the character may go. A pickup that
 * nothing needs is no such fact, nor is a checkpoint. */
#ifndef GS_TOOLS_EXPLORE_FACTS_H
#define GS_TOOLS_EXPLORE_FACTS_H

#include "tools/explore/environment.h"

/* Lists the environment's facts, targets and acting zones. False when memory runs out. */
bool gs_note_rules(gs_environment *env);

/* A set of facts has a bit for each, in so many words. */
static inline size_t gs_fact_words(const gs_environment *env)
{
    return env->facts.count / 64 + 1;
}

void gs_read_facts(const gs_environment *env, const gs_sim *sim, uint64_t *facts);
bool gs_facts_hold(const gs_environment *env, const gs_sim *sim, const uint64_t *facts);

/* Whether `more` has all of `fewer`; with `opening`, also whether each of the rest only opens ways.
 */
bool gs_facts_include(const gs_environment *env, const uint64_t *more, const uint64_t *fewer,
                      bool opening);

#endif
