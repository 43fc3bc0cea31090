/* Running a search's tasks, and adding their results to it. */
#ifndef GS_TOOLS_EXPLORE_BATCH_H
#define GS_TOOLS_EXPLORE_BATCH_H

#include "tools/explore/search_state.h"

/* Enters the start of the run as the first cell. False when memory runs out. */
bool gs_add_start_cell(gs_search *search);

/* Adds an expansion to the batch, which must have room; the caller may make an attempt of it. */
gs_task *gs_add_task(gs_search *search, uint32_t cell);
bool gs_run_tasks(gs_search *search, gs_error *error);

/* What keys of `seen` are about. */
typedef enum {
    GS_SEEN_ENTERED,
    GS_SEEN_FAILURE,
    GS_SEEN_TELEPORTER,
    GS_SEEN_BOOST,
    GS_SEEN_PAIR,
    GS_SEEN_LONG_SHOT,
    GS_SEEN_CROSSING,
    GS_SEEN_REPEAT
} gs_seen_kind;

static inline uint64_t gs_seen_key(gs_seen_kind kind, uint32_t rule_state, uint32_t thing)
{
    return gs_hash(gs_hash(kind, rule_state), thing);
}

/* Whether a key is new, which it then no longer is. If memory runs out, the first worker has
 * failed. */
bool gs_mark_seen(gs_search *search, uint64_t key);

/* NULL if no maneuver was aimed at that subgoal. */
const gs_near_miss *gs_miss_of(const gs_search *search, uint32_t subgoal);

#endif
