/* Timed events. One that is due at a tick shows in that tick's state. */
#ifndef GS_CORE_SIM_TIMELINE_H
#define GS_CORE_SIM_TIMELINE_H

#include "core/physics/body.h"

/* Resolves the events' names and puts them in order. */
bool gs_timeline_finish(gs_world *world, gs_error *error);

/* Switches the attractors that are due, before bodies feel this tick's gravity. True if any were.
 */
bool gs_timeline_switch(gs_sim *sim);

/* Moves the bodies that are due, after the tick's own move. */
void gs_timeline_move(gs_sim *sim);

/* Puts a body somewhere, clear of solids and with the gravity of that place. It keeps its own
 * velocity, but not its ground's. `through` is what the event names. */
void gs_teleport(gs_worker *worker, gs_actor actor, gs_vec3 position, gs_party through);

/* Undoes gs_sim_pose_level. */
bool gs_timeline_restore_level(gs_sim *sim, gs_error *error);

#endif
