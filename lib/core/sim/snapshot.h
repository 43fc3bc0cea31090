/* Making a run's caches follow its block. Each is false when memory runs out. */
#ifndef GS_CORE_SIM_SNAPSHOT_H
#define GS_CORE_SIM_SNAPSHOT_H

#include "core/state/sim.h"

/* Once the block and the scope have been replaced. */
bool gs_adopt_block(gs_sim *sim);

/* The scene alone. */
bool gs_resume_scene(gs_sim *sim);

/* Puts checked settings into the block and the rules. */
bool gs_store_gravity(gs_sim *sim, const gs_gravity_def *def);

#endif
