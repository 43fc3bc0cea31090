/* Players who take teleporters, by the input `use`. */
#ifndef GS_CORE_AGENTS_TELEPORTERS_H
#define GS_CORE_AGENTS_TELEPORTERS_H

#include "core/state/sim.h"

/* Each body that has pressed `use` for this tick takes the nearest teleporter within reach. */
bool gs_teleporters_step(gs_sim *sim, gs_error *error);

#endif
