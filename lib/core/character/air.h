/* What the air does to a character: drag, and a top falling speed. */
#ifndef GS_CORE_CHARACTER_AIR_H
#define GS_CORE_CHARACTER_AIR_H

#include "core/character/character.h"

/* Of the nearest attractor that pulls it, as a whole: without the spin. */
gs_vec3 gs_planet_velocity(const gs_move *move);

/* Both take and return its velocity apart from the drift. `wished` is what its stick asks for. */
gs_vec3 gs_drag_in_air(const gs_move *move, gs_vec3 own, gs_vec3 wished);
gs_vec3 gs_limit_fall(const gs_move *move, gs_vec3 own);

#endif
