/* Running a search's sorties, and entering what they bring back. */
#ifndef GS_TOOLS_EXPLORE_LEDGER_H
#define GS_TOOLS_EXPLORE_LEDGER_H

#include "tools/explore/search_state.h"

/* Enters the start of the run as the first station. False when memory runs out. */
bool gs_ledger_begin(gs_search *search);

/* Adds a survey to the batch, which must have room; the caller may make an attempt of it. */
gs_sortie *gs_add_sortie(gs_search *search, uint32_t station);
bool gs_run_sorties(gs_search *search, gs_error *error);

/* What keys of `seen` are about. */
typedef enum {
    GS_SEEN_ENTERED,
    GS_SEEN_MISHAP,
    GS_SEEN_TELEPORTER,
    GS_SEEN_SPRING,
    GS_SEEN_PAIR,
    GS_SEEN_LONG_SHOT,
    GS_SEEN_CROSSING
} gs_seen_kind;

static inline uint64_t gs_seen_key(gs_seen_kind kind, uint32_t situation, uint32_t thing)
{
    return gs_hash(gs_hash(kind, situation), thing);
}

/* Whether a key is new, which it then no longer is. If memory runs out, the crew has failed. */
bool gs_first_sight(gs_search *search, uint64_t key);

/* NULL if no maneuver was aimed at that want. */
const gs_near_miss *gs_miss_of(const gs_search *search, uint32_t want);

#endif
