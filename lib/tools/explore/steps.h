/* Replays a recording from the values that its file holds, to prove it and to list its steps. */
#ifndef GS_TOOLS_EXPLORE_STEPS_H
#define GS_TOOLS_EXPLORE_STEPS_H

#include "base/arena.h"
#include "tools/explore/environment.h"
#include "tools/explore/playthrough.h"

/* Fills in the steps, `time` and `end` of a playthrough that has the rest. `*proved` says whether
 * its event happened; without one, whether it ended at `end`. */
bool gs_prove_playthrough(const gs_environment *env, gs_sim *trial, gs_playthrough *play,
                          gs_arena *arena, bool *proved, gs_error *error);

#endif
