/* Putting a recording into words. */
#ifndef GS_TOOLS_EXPLORE_DESCRIBE_H
#define GS_TOOLS_EXPLORE_DESCRIBE_H

#include "base/arena.h"
#include "tools/explore/tolerance.h"

/* A jump that is yet to be measured. */
typedef struct {
    const gs_playthrough *play;
    gs_recorded_jump jump;
    gs_route_step *step;
} gs_listed_jump;

typedef GS_ARRAY(gs_listed_jump) gs_listed_jumps;

/* Replays it in `trial`, and adds its jumps to the list. NULL on failure. */
const gs_walkthrough *gs_describe(const gs_environment *env, gs_sim *trial,
                                  const gs_playthrough *play, gs_listed_jumps *jumps,
                                  gs_arena *arena, gs_error *error);

#endif
