/* A body's script: its steps, taken in order. How it gets to places is in autopilot.h. */
#ifndef GS_CORE_SCRIPT_SCRIPT_H
#define GS_CORE_SCRIPT_SCRIPT_H

#include "core/state/sim.h"

/* Fails at a name in the steps that stands for nothing: in a finished level, or in a run. */
bool gs_scripts_finish(const gs_world *world, gs_error *error);
bool gs_script_check_added(const gs_sim *sim, const gs_body_def *def, gs_error *error);

/* Gives a scripted body its state. False when memory runs out. */
bool gs_script_make(gs_sim *sim, uint32_t body);

/* For a host that plays the body itself from now on. */
void gs_script_abandon(gs_sim *sim, uint32_t body);

/* Whether a script has the body's controls. */
bool gs_script_plays(const gs_sim *sim, uint32_t body);

/* Before a tick, sets the players' controls. */
bool gs_scripts_act(gs_sim *sim, gs_error *error);

/* After a tick, moves on from the steps that are done. */
bool gs_scripts_advance(gs_sim *sim, gs_error *error);

#endif
