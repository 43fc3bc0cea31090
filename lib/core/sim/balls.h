/* The bodies that hit one another. */
#ifndef GS_CORE_SIM_BALLS_H
#define GS_CORE_SIM_BALLS_H

#include "core/state/sim.h"

/* Moves the bodies that collide with one another, which cannot be moved one by one. */
bool gs_balls_step(gs_sim *sim, gs_error *error);

void gs_balls_free(struct gs_balls *balls);

#endif
