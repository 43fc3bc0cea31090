/* Walking and jumping, as two steps of a body's move. */
#ifndef GS_CORE_PHYSICS_CHARACTER_H
#define GS_CORE_PHYSICS_CHARACTER_H

#include "core/physics/move.h"

/* Two unit vectors at right angles. */
typedef struct {
    gs_vec3 up, forward;
} gs_stance;

/* The cosine of the steepest slope that it can stand on. */
double gs_walk_slope_cosine(const gs_walk_def *walk);

/* The upward speed during the first tick of a jump that rises by exactly `height` under
 * semi-implicit Euler, against an acceleration of `gravity`. */
double gs_jump_speed(double height, double gravity, double dt);

/* `v` after the shortest turn from one unit vector to another. An exact reversal has no shortest
 * turn, and leaves alone what is at right angles to them. */
gs_vec3 gs_transport(gs_vec3 v, gs_vec3 from, gs_vec3 to);

/* The stance with that up which looks most nearly along `forward`. */
gs_stance gs_stance_toward(gs_vec3 up, gs_vec3 forward);

/* The stance after the shortest turn to a new up. */
static inline gs_stance gs_stance_carry(gs_stance stance, gs_vec3 up)
{
    return gs_stance_toward(up, gs_transport(stance.forward, stance.up, up));
}

static inline gs_vec3 gs_stance_right(gs_stance stance)
{
    return gs_cross(stance.forward, stance.up);
}

/* Gives a new character its heading. Its gravity must be up to date. */
void gs_character_start(gs_actor actor);

/* The up of a body, without the lag of its `turn_rate`, and its heading as carried to there. */
gs_stance gs_character_stance(gs_actor actor);

/* At the end of gs_move_begin: turns the character's wish into velocity. */
void gs_character_drive(gs_move *move);

/* At the start of gs_move_finish: keeps it on its ground. */
void gs_character_settle(gs_move *move);

#endif
