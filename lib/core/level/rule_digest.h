/* A summary of the rules of a set of zones, so that a run can skip work that none of them needs. It
 * is conservative: an entry that is out of date costs time and changes no result. */
#ifndef GS_CORE_LEVEL_RULE_DIGEST_H
#define GS_CORE_LEVEL_RULE_DIGEST_H

#include "base/arena.h"
#include "base/table.h"

/* Start one at {0}. */
typedef struct {
    bool any;
    double greatest_need;

    /* Who can set off a rule that other bodies feel: all that do not seek, and these bodies and
     * kinds. */
    bool all_share;
    gs_table sharers;
} gs_rule_digest;

/* `rules` may be NULL. Names are copied into `arena`. False when memory runs out. */
bool gs_rule_digest_add(gs_rule_digest *digest, const gs_rules_def *rules, gs_arena *arena);
void gs_rule_digest_clear(gs_rule_digest *digest);

#endif
