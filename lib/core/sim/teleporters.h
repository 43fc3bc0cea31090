/* Players who take teleporters, by the input `use`. */
#ifndef GS_CORE_SIM_TELEPORTERS_H
#define GS_CORE_SIM_TELEPORTERS_H

#include "core/sim/sim.h"

/* In the body's radii: how near to an entrance it must be. */
#define GS_AT_HAND 4.0

/* Takes the nearest teleporter at hand. `*taken` says whether there was one. */
bool gs_use_teleporter(gs_sim *sim, uint32_t body, bool *taken, gs_error *error);

/* Does that for the bodies that have pressed `use` for this tick. */
bool gs_teleporters_step(gs_sim *sim, gs_error *error);

#endif
