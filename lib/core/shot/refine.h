/* From a cell of the grid to a shot that is worth giving. */
#ifndef GS_CORE_SHOT_REFINE_H
#define GS_CORE_SHOT_REFINE_H

#include "core/shot/attempt.h"

/* Homes in on the target if `shot` misses it; then, if it goes in, moves it to the middle of the
 * shots around it that do. `cell` is the step between the shots that were tried, and 0 for a
 * control that is fixed. */
gs_attempt gs_refine_shot(gs_aim_worker *worker, gs_attempt shot, gs_aim_values cell);

/* Its margins, if it goes in. */
gs_aimed_shot gs_measure_shot(gs_aim_worker *worker, gs_attempt shot, gs_aim_values cell);

#endif
