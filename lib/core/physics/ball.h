/* What happens when two balls meet within a tick.
 *
 * Balls trade momentum two at a time. That alone would never end in a pile, or in a cluster without
 * bounce, so each ball has a limit of effort in a tick, and then stops where it is: wedged or
 * stalled. Neither adds energy, and neither lets balls overlap. */
#ifndef GS_CORE_PHYSICS_BALL_H
#define GS_CORE_PHYSICS_BALL_H

#include "core/physics/move.h"

typedef enum {
    GS_BALL_FREE,
    GS_BALL_WEDGED,  /* still within its pile: to gentle contacts it is a solid */
    GS_BALL_STALLED, /* it keeps its velocity, but goes no farther in this tick */
    GS_BALL_OUT,     /* in a goal since an earlier tick */
} gs_ball_status;

enum { GS_RECENT_TOUCHES = 6 };

/* The balls that one met last, so that a contact that lasts is logged once. Start it at {0}. */
typedef struct {
    uint32_t bodies[GS_RECENT_TOUCHES]; /* each plus one */
    double times[GS_RECENT_TOUCHES];
} gs_touches;

typedef struct {
    gs_ball_status status;
    int effort;
    int jostles;     /* meetings in a pile, or with a ball that has stopped */
    bool borne;      /* by another ball, and so in the end by a solid */
    gs_vec3 carry;   /* the velocity of the solid that bears it, or its pile */
    double firmness; /* the closing speed that it takes to shift it once it is wedged */
    int calm_ticks;  /* in a row, in which it has lain just as it is and met no ball */
    gs_touches *touches;
    const gs_move_steps *steps; /* for the caller to set before it begins */
    gs_move move;
} gs_ball;

/* A wedged ball still goes along with its pile. */
static inline bool gs_ball_travels(const gs_ball *ball)
{
    return ball->status == GS_BALL_FREE ||
           (ball->status == GS_BALL_WEDGED && !gs_is_zero(ball->move.actor.state->velocity));
}

/* Whether the ball's tick would begin just as its last did. Then it need not begin, unless another
 * meets it. `undisturbed` is whether it kept one course through the last. */
bool gs_ball_dozes(gs_ball *ball, const gs_worker *worker, gs_actor actor, bool undisturbed);

/* Starts the move of a tick, and meets the solids that the ball already touches. Returns the next
 * hit, as gs_ball_look does. */
gs_hit gs_ball_begin(gs_ball *ball, gs_worker *worker, gs_actor actor);

/* The next solid or goal on its course. */
gs_hit gs_ball_look(gs_ball *ball);
void gs_ball_meet_solid(gs_ball *ball, const gs_hit *hit);

/* Takes both to a moment of the tick at which they touch, and changes their velocities. */
void gs_balls_meet(gs_ball *a, gs_ball *b, double moment);

/* Spends the rest of the tick, which must be clear. */
void gs_ball_finish(gs_ball *ball);

/* Moves two bodies that overlap apart, without going into solids. */
void gs_balls_separate(const gs_scene *scene, gs_actor a, gs_actor b);

#endif
