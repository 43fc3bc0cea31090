/* Each clip of a capture as a glTF animation. */
#ifndef GS_TOOLS_REPLAY_ANIMATION_H
#define GS_TOOLS_REPLAY_ANIMATION_H

#include "tools/replay/scene.h"

/* The first clip also gets the ghosts and the trails. What only the page knows how to play is put
 * in the animations' `extras`. */
void gs_add_animations(gs_replay_scene *scene);

#endif
