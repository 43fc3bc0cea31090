/* Which way a body stands and faces. */
#ifndef GS_CORE_CHARACTER_STANCE_H
#define GS_CORE_CHARACTER_STANCE_H

#include "core/character/state.h"

/* Two unit vectors at right angles. */
typedef struct {
    gs_vec3 up, forward;
} gs_stance;

/* `v` after the shortest turn from one unit vector to another. An exact reversal has no shortest
 * turn, and leaves alone what is at right angles to them. It is made of two reflections. */
static inline gs_vec3 gs_transport(gs_vec3 v, gs_vec3 from, gs_vec3 to)
{
    if (gs_equal(from, to))
        return v;
    const gs_vec3 middle = gs_add(from, to);
    const double size = gs_length_squared(middle);
    const gs_vec3 turned = gs_add_scaled(v, from, -2 * gs_dot(v, from));
    return size < 1e-12 ? turned
                        : gs_add_scaled(turned, middle, -2 * gs_dot(turned, middle) / size);
}

/* `v` raised or lowered along `up` into the plane with that normal, so that it keeps its bearing.
 */
static inline gs_vec3 gs_raised_onto(gs_vec3 v, gs_vec3 up, gs_vec3 normal)
{
    const double lift = -gs_dot(v, normal) / gs_max(gs_dot(up, normal), 0.01);
    return gs_flatten(gs_add_scaled(v, up, lift), normal);
}

/* The stance with that up which looks most nearly along `forward`. */
static inline gs_stance gs_stance_toward(gs_vec3 up, gs_vec3 forward)
{
    const gs_vec3 level = gs_flatten(forward, up);
    const bool along_up = gs_length_squared(level) <= 1e-14 * gs_length_squared(forward);
    return (gs_stance){up, along_up ? gs_perpendicular(up) : gs_unit_or(level, GS_UP)};
}

/* The stance after the shortest turn to a new up. */
static inline gs_stance gs_stance_carry(gs_stance stance, gs_vec3 up)
{
    return gs_stance_toward(up, gs_transport(stance.forward, stance.up, up));
}

static inline gs_vec3 gs_stance_right(gs_stance stance)
{
    return gs_cross(stance.forward, stance.up);
}

/* The up of a body, without the lag of its `turn_rate`, and its heading as carried to there. */
gs_stance gs_character_stance(gs_actor actor);

#endif
