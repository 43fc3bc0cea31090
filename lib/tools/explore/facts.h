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

static inline bool gs_has_fact(const uint64_t *facts, size_t fact)
{
    return facts[fact / 64] >> fact % 64 & 1;
}

/* Whether it says that a pickup is taken, which does nothing else to the character. */
/* Whether the two are the same, but for pickups that only `more` has. */
bool gs_facts_add_pickups(const gs_environment *env, const uint64_t *more, const uint64_t *fewer);

static inline bool gs_is_pickup_fact(const gs_fact *fact)
{
    return fact->kind == GS_FACT_USED && fact->opens;
}

/* The tick by which all the one-shot movers that have started will have stopped. */
int64_t gs_settling_tick(const gs_environment *env, const gs_sim *sim);
bool gs_is_settled(const gs_environment *env, const uint64_t *facts);

void gs_read_facts(const gs_environment *env, const gs_sim *sim, uint64_t *facts);

/* With `at_any_time`, whether movers have settled is left out. */
bool gs_facts_hold(const gs_environment *env, const gs_sim *sim, const uint64_t *facts,
                   bool at_any_time);

/* Adds to a set the facts that may close a way. With a mover that the character can ride, and that
 * goes only once, those include that it has started and that it has stopped. Says if any was new.
 */
bool gs_add_closing_facts(const gs_environment *env, uint32_t ridden, uint64_t *closing);

/* Whether `more` has all of `fewer`, and besides none of `closing`, which may be NULL. */
bool gs_facts_include(const gs_environment *env, const uint64_t *more, const uint64_t *fewer,
                      const uint64_t *closing);

#endif
