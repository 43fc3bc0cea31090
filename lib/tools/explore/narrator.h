/* Putting a recording into words. */
#ifndef GS_TOOLS_EXPLORE_NARRATOR_H
#define GS_TOOLS_EXPLORE_NARRATOR_H

#include "base/arena.h"
#include "tools/explore/leeway.h"

/* A jump that is yet to be measured. */
typedef struct {
    const gs_playthrough *play;
    gs_recorded_jump jump;
    gs_direction *direction;
} gs_told_jump;

typedef GS_ARRAY(gs_told_jump) gs_told_jumps;

/* Replays it in `trial`, and adds its jumps to the list. NULL on failure. */
const gs_guide *gs_narrate(const gs_venue *venue, gs_sim *trial, const gs_playthrough *play,
                           gs_told_jumps *jumps, gs_arena *arena, gs_error *error);

#endif
