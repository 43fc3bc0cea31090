/* A summary of the rules of a set of zones, so that a run can skip work that none of them needs. It
 * is conservative: an entry that is out of date costs time and changes no result. */
#ifndef GS_CORE_LEVEL_RULE_DIGEST_H
#define GS_CORE_LEVEL_RULE_DIGEST_H

#include "base/arena.h"
#include "base/table.h"

/* Start one at {0}. */
typedef struct {
    bool any;
    gs_table needs; /* each count of a counter that meets a need */

    /* Who can set off a rule that other bodies feel: all that do not seek, and these bodies and
     * kinds. */
    bool all_share;
    gs_table sharers;
} gs_rule_digest;

/* `rules` may be NULL. Names are copied into `arena`. False when memory runs out. */
bool gs_rule_digest_add(gs_rule_digest *digest, const gs_rules_def *rules, gs_arena *arena);
void gs_rule_digest_clear(gs_rule_digest *digest);
void gs_rule_digest_free(gs_rule_digest *digest);

/* Whether a counter that has just reached `count` may have met a need. */
bool gs_rule_digest_awaits(const gs_rule_digest *digest, const char *counter, uint32_t count);

#endif
