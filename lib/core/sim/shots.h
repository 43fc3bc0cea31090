/* A world's shots, and taking them. */
#ifndef GS_CORE_SIM_SHOTS_H
#define GS_CORE_SIM_SHOTS_H

#include "core/state/sim.h"

/* Checks the shots against the finished level, names them and puts them in order. */
bool gs_shots_finish(gs_world *world, gs_error *error);

/* Fires the shots that are due. */
bool gs_shots_step(gs_sim *sim, gs_error *error);

/* Finds the slots of the body that a shot launches and the one that its prediction follows. */
bool gs_shot_resolve(const gs_sim *sim, const gs_shot_def *shot, uint32_t *body, uint32_t *followed,
                     gs_error *error);

#endif
