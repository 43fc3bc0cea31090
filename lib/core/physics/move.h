/* A body's move through one tick: velocity first, then a swept path that spends the whole tick
 * across any contacts.
 *
 * The scene is already at the tick's end. A solid that moved is taken to get there in a straight
 * line, at the velocity that it has where the body starts, so that a rider is carried exactly. */
#ifndef GS_CORE_PHYSICS_MOVE_H
#define GS_CORE_PHYSICS_MOVE_H

#include "base/wide.h"
#include "core/physics/body.h"
#include "core/physics/contacts.h"

typedef struct {
    gs_worker *worker;
    gs_actor actor;
    gs_vec3 start;
    double spent;         /* the fraction of the tick that has passed */
    gs_vec3 acceleration; /* what presses it against surfaces in this tick */
    double speed_before;  /* over its ground */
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

/* The steps above, as a ball takes them or as a character does. */
typedef struct {
    void (*begin)(gs_move *move, gs_worker *worker, gs_actor actor);
    gs_hit (*look)(gs_move *move);
    void (*advance)(gs_move *move, double fraction);
    bool (*meet)(gs_move *move, const gs_hit *hit);
    void (*push)(gs_move *move, gs_vec3 change, bool sharp);
    void (*finish)(gs_move *move);
} gs_move_steps;

extern const gs_move_steps gs_ball_steps;

/* A body in a goal goes where the goal goes, for a share of the tick. */
void gs_ride_goal(const gs_worker *worker, gs_body *body, double share);

/* A whole move with no other body in the way. */
GS_KERNEL void gs_move_by(const gs_move_steps *steps, gs_worker *worker, gs_actor actor)
{
    if (actor.state->footing.holed) {
        gs_ride_goal(worker, actor.state, 1);
        return;
    }
    gs_move move;
    steps->begin(&move, worker, actor);
    for (bool going = true; going;) {
        const gs_hit hit = steps->look(&move);
        steps->advance(&move, hit.fraction);
        going = hit.id != GS_NONE && steps->meet(&move, &hit);
    }
    steps->finish(&move);
}

/* The parts that both kinds of steps are made of. First: a move that has yet to change anything. */
void gs_move_open(gs_move *move, gs_worker *worker, gs_actor actor);

/* Goes straight by `delta` in a share of the tick, which may be none, through any zones. */
void gs_move_go(gs_move *move, gs_vec3 delta, double share);

/* If the hit is of a goal, the body stops there, and its move ends with gs_move_stay_in_goal. */
bool gs_move_enters_goal(gs_move *move, const gs_hit *hit);
void gs_move_stay_in_goal(gs_move *move);

/* The change of speed in a bounce off a solid that it goes into at `inward`. Zero when the rebound
 * would be lost within a tick or two. */
double gs_move_rebound(const gs_move *move, uint32_t solid, gs_vec3 normal, double inward);

/* Takes it out of what it has sunk into, or what has moved into it. */
void gs_move_depenetrate(gs_move *move);

/* Whether it is still, on something that bears it or with no weight. */
bool gs_move_has_stopped(const gs_move *move);

/* Gives the body the move's footing, and logs landing and rest. */
void gs_move_close(gs_move *move, bool resting);

/* Normals within 15 degrees of each other are of one surface, curving. */
static inline bool gs_same_surface(gs_vec3 normal, gs_vec3 other)
{
    return gs_dot(normal, other) > 0.9659;
}

bool gs_footing_holds(const gs_footing *footing, gs_vec3 normal);
void gs_footing_hold(gs_footing *footing, gs_vec3 normal);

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
