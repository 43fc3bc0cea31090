/* The stage that moves the bodies and gives them their gravity, shared out among the threads. */
#ifndef GS_CORE_SIM_BODIES_H
#define GS_CORE_SIM_BODIES_H

#include "core/state/sim.h"

void gs_bodies_start(gs_sim *sim);

/* For one whose row is new. */
void gs_body_start(gs_sim *sim, gs_worker *worker, uint32_t body);

/* Each body moves under the gravity that it had, then feels that of its new place. */
bool gs_bodies_step(gs_sim *sim, gs_error *error);

#endif
