/* Putting a body somewhere, and bringing one up to date with a level that has been edited. */
#ifndef GS_CORE_PHYSICS_PLACE_H
#define GS_CORE_PHYSICS_PLACE_H

#include "core/physics/body.h"

/* For a new body, whose position is as it was given. `phase`, any number, staggers its gravity
 * passes against other bodies'. */
void gs_place_new_body(gs_worker *worker, gs_actor actor, uint64_t phase);

/* Puts a body somewhere, clear of solids and with the gravity of that place. It keeps its own
 * velocity, but not its ground's. `through` is what the event names. */
void gs_relocate(gs_worker *worker, gs_actor actor, gs_vec3 position, gs_event_kind kind,
                 gs_party through);

static inline void gs_teleport(gs_worker *worker, gs_actor actor, gs_vec3 position,
                               gs_party through)
{
    gs_relocate(worker, actor, position, GS_EVENT_TELEPORT, through);
}

/* Takes a body back to a point of this tick's path. It keeps its zones, gravity and ground. */
void gs_put_back(const gs_worker *worker, gs_actor actor, gs_vec3 position);

/* Whether an event is of a body that was put somewhere. */
static inline bool gs_event_relocates(const gs_event *event)
{
    return event->kind == GS_EVENT_TELEPORT || event->kind == GS_EVENT_RESPAWN;
}

/* Whether an event is of a body that a zone has launched, thrown or put somewhere. */
static inline bool gs_event_moves(const gs_event *event)
{
    return event->other_role == GS_ZONE &&
           (gs_event_relocates(event) || event->kind == GS_EVENT_LAUNCH ||
            event->kind == GS_EVENT_IMPULSE);
}

/* What the edits since the last tick come to. All zero for none. */
typedef struct {
    gs_box box;         /* round all that they can have changed */
    uint32_t any;       /* whether there is such a box */
    uint16_t withdrawn; /* whether some item has gone, or has been switched off */
    uint16_t blocking;  /* whether some solid has come */
} gs_disturbance;

/* The body lets go of what has gone, gets out of what has come, and updates its gravity.
 * False if the edits were nowhere near it. */
bool gs_body_apply_edits(gs_worker *worker, gs_actor actor, const gs_disturbance *edits);

#endif
