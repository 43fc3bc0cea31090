/* The sticks of the bodies that take inputs. */
#ifndef GS_CORE_SIM_CONTROLS_H
#define GS_CORE_SIM_CONTROLS_H

#include "core/character/stance.h"
#include "core/character/state.h"

/* Turns the inputs that are due into characters' wishes. */
bool gs_controls_step(gs_sim *sim, gs_error *error);

/* As they are held at the start of each of `steps` equal parts of the current tick. A body moves by
 * whole ticks, but a camera can heed an input that falls between two. */
void gs_sticks_through_tick(const gs_sim *sim, uint32_t body, int steps, gs_sticks *sticks);

/* What `move` is relative to, for a body that walks. */
gs_stance gs_stick_frame(const gs_sim *sim, uint32_t body, gs_sticks sticks);

#endif
