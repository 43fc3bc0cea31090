/* The edits of a run's level that its own rules make too. */
#ifndef GS_CORE_SIM_EDIT_LEVEL_H
#define GS_CORE_SIM_EDIT_LEVEL_H

#include "core/sim/sim.h"

/* gs_sim_enable by slot. The bodies have then to catch up. False when memory runs out. */
bool gs_switch_item(gs_sim *sim, uint32_t slot, bool enabled);

/* The attractors of a group, or the one item, that a target stands for, in turn. Start `at` at 0;
 * GS_NONE ends them. */
uint32_t gs_next_member(const gs_scene *scene, gs_target target, size_t *at);

#endif
