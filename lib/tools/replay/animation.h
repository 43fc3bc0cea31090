/* Each take of a film as a glTF animation. */
#ifndef GS_TOOLS_REPLAY_ANIMATION_H
#define GS_TOOLS_REPLAY_ANIMATION_H

#include "tools/replay/scene.h"

/* The first take also gets the ghosts and the trails. What only the page knows how to play is put
 * in the animations' `extras`. */
void gs_add_animations(gs_replay_scene *scene);

#endif
