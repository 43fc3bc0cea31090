/* From the chain of maneuvers by which a search got somewhere to a short, tidy recording that is
 * known to replay. */
#ifndef GS_TOOLS_EXPLORE_RECORD_H
#define GS_TOOLS_EXPLORE_RECORD_H

#include "tools/explore/plan.h"

/* Makes the recordings in `arena`, on all the search's threads. */
bool gs_record_witnesses(gs_search *search, gs_witness *witnesses, size_t count, gs_arena *arena,
                         gs_error *error);

#endif
