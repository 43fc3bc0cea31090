/* The stage that moves the bodies and gives them their gravity, shared out among the threads. */
#ifndef GS_CORE_SIM_BODIES_H
#define GS_CORE_SIM_BODIES_H

#include "gravsim.h"

void gs_bodies_start(gs_sim *sim);

/* Each body moves under the gravity that it had, then feels that of its new place. */
bool gs_bodies_step(gs_sim *sim, gs_error *error);

#endif
