/* What edits and rules share: switching items, and updating the bodies that a change affects. */
#ifndef GS_CORE_STATE_DISTURB_H
#define GS_CORE_STATE_DISTURB_H

#include "core/state/sim.h"

/* Notes that an edit can be felt within a box. */
void gs_disturb_bodies(gs_sim *sim, gs_box box);

/* The same for the balls that a body bears or blocks. */
void gs_disturb_neighbours(gs_sim *sim, gs_actor actor);

/* Brings the bodies up to date with all such edits. */
void gs_bodies_catch_up(gs_sim *sim);

/* For an item that has just come, or is about to go. */
void gs_note_presence(gs_sim *sim, uint32_t slot, bool comes);

/* gs_sim_enable by slot. The bodies have then to catch up. False when memory runs out. */
bool gs_switch_item(gs_sim *sim, uint32_t slot, bool enabled);

/* The attractors of a group, or the one item, that a target stands for, in turn. Start `at` at 0;
 * GS_NONE ends them. */
uint32_t gs_next_member(const gs_scene *scene, gs_target target, size_t *at);

#endif
