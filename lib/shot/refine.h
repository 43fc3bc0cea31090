/* From a cell of the grid to a shot that is worth giving. */
#ifndef GS_SHOT_REFINE_H
#define GS_SHOT_REFINE_H

#include "shot/attempt.h"

/* Homes in on the target if `shot` misses it; then, if it goes in, moves it to the middle of the
 * shots around it that do, and measures its margins. `cell` is the grid's step in angle and power,
 * each 0 if that is fixed. */
gs_aimed_shot gs_refine_shot(gs_shooter *shooter, gs_attempt shot, gs_vec2 cell);

#endif
