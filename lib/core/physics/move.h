/* A body's move through one tick: velocity first, then a swept path that spends the whole tick
 * across any contacts.
 *
 * The scene is already at the tick's end. A solid that moved is taken to get there in a straight
 * line, at the velocity that it has where the body starts, so that a rider is carried exactly. */
#ifndef GS_CORE_PHYSICS_MOVE_H
#define GS_CORE_PHYSICS_MOVE_H

#include "core/physics/body.h"
#include "core/physics/contacts.h"

typedef struct {
    gs_worker *worker;
    gs_actor actor;
    gs_vec3 start;
    double spent;         /* the fraction of the tick that has passed */
    gs_vec3 acceleration; /* what presses it against surfaces in this tick */
    double speed_before;  /* over its ground */
    double flattest_wall; /* the cosine of the steepest slope that counts as ground */
    bool slides_freely;   /* friction and rolling do not apply */
    bool among_balls;     /* other balls hold it up */
    bool in_pile;         /* it is among balls that lie on one another */

    gs_contacts contacts; /* that it leans on at this very spot */
    gs_vec3 incoming;     /* its velocity before those */
    int meetings, meetings_here;
    int within_reach;   /* solids and goals that its last look could not rule out */
    bool clear_ahead;   /* it slides along the only one, and so can meet nothing more */
    gs_footing footing; /* so far; it becomes the body's at the end */
} gs_move;

/* How fast a point that is fixed to an item goes in this tick; zero for GS_NONE. */
static inline gs_vec3 gs_surface_velocity(const gs_worker *worker, uint32_t item, gs_vec3 point)
{
    if (item == GS_NONE || !gs_scene_moved(worker->scene, item))
        return GS_ZERO;
    return gs_scale(gs_scene_shift(worker->scene, item, point), 1 / worker->dt);
}

/* Updates the velocity. */
void gs_move_begin(gs_move *move, gs_worker *worker, gs_actor actor);

/* The next solid or goal in the rest of the tick; the hit's fraction is of that rest. */
gs_hit gs_move_look(gs_move *move);

/* Goes straight on through a fraction of the rest of the tick. */
void gs_move_advance(gs_move *move, double fraction);

/* Bounces off, or leans on, a solid that it has advanced to. False when it can go no farther in
 * this tick: it is jammed, or what it met is a goal. */
bool gs_move_meet(gs_move *move, const gs_hit *hit);

/* Another ball changes its velocity. After a `sharp` push, whatever it meets is a new contact. */
void gs_move_push(gs_move *move, gs_vec3 change, bool sharp);

/* Leans on a ball that goes at `velocity` and does not give way. False when it is jammed. */
bool gs_move_lean_on_ball(gs_move *move, gs_vec3 normal, gs_vec3 velocity);

/* Stops it in a pile that goes at `carry`. */
void gs_move_wedge(gs_move *move, gs_vec3 carry);

/* Settles its footing, and logs landing and rest. */
void gs_move_finish(gs_move *move);

/* All of the above. */
void gs_move_body(gs_worker *worker, gs_actor actor);

/* Sets the footing of a body that has just been put somewhere. Its gravity must be up to date. */
void gs_find_footing(gs_worker *worker, gs_actor actor);

/* For a velocity that was changed from outside: whatever it meets next is a new contact, and a
 * goal lets it go. */
static inline void gs_disturb(gs_footing *footing)
{
    footing->held_count = 0;
    footing->resting = footing->holed = false;
}

/* A solid's own restitution and friction replace the body's. */
static inline gs_material gs_material_between(const gs_body_model *body, gs_material solid)
{
    return (gs_material){gs_given(solid.restitution) ? solid.restitution : body->restitution,
                         gs_given(solid.friction) ? solid.friction : body->friction};
}

#endif
