/* What the rules of a level have to do with a finding. Each sets `*cause` to a phrase, or leaves it
 * if they have no clear part in it, and is false when memory runs out. */
#ifndef GS_TOOLS_EXPLORE_CAUSES_H
#define GS_TOOLS_EXPLORE_CAUSES_H

#include "tools/explore/search.h"

/* A zone whose `needs` were never met: "'lock' needs 26 coins, but the level has only 25". */
bool gs_explain_unreached(const gs_search *search, uint32_t target, gs_arena *arena,
                          const char **cause);

/* The one fact but for which a cell's place is safe: "without 'key'". */
bool gs_explain_soft_lock(const gs_search *search, uint32_t cell, gs_arena *arena,
                          const char **cause);

#endif
