/* Keeping a body's gravity up to date: its zones, its passes, its timer and its up. */
#ifndef GS_CORE_PHYSICS_BODY_GRAVITY_H
#define GS_CORE_PHYSICS_BODY_GRAVITY_H

#include "core/physics/body.h"

/* For a new body. `phase`, any number, staggers its passes against other bodies'. */
void gs_body_gravity_start(gs_worker *worker, gs_actor actor, uint64_t phase);

/* A full pass at once, as after a teleport. */
void gs_body_gravity_refresh(gs_worker *worker, gs_actor actor);

/* After the move of each tick, for up to GS_PASS_BATCH bodies. `force` makes every pass a full one,
 * whatever `refresh` is. Returns a bit for each body whose pass was. */
unsigned gs_body_gravity_step(gs_worker *worker, const gs_actor *actors, size_t count, bool force);

/* In place of that, for a body whose gravity cannot have changed: only its timers run. */
void gs_body_gravity_idle(const gs_worker *worker, gs_body_gravity *gravity);

#endif
