/* The bodies that hit one another. */
#ifndef GS_CORE_SIM_BALLS_H
#define GS_CORE_SIM_BALLS_H

#include "core/sim/sim.h"

/* Every body with `collide`, sorted. The list lasts as long as the run. */
gs_id_view gs_balls_of(const gs_sim *sim);

#endif
