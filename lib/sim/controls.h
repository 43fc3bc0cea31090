/* The sticks of the bodies that take inputs. */
#ifndef GS_SIM_CONTROLS_H
#define GS_SIM_CONTROLS_H

#include "physics/character_state.h"

/* As they are held in the current tick; at rest for a body that has had no input. */
gs_sticks gs_sticks_of(const gs_sim *sim, uint32_t body);

#endif
