/* Vectors in a plane. */
#ifndef GS_BASE_PLANAR_H
#define GS_BASE_PLANAR_H

#include "base/vec.h"

static inline gs_vec2 gs_add2(gs_vec2 a, gs_vec2 b)
{
    return (gs_vec2){a.x + b.x, a.y + b.y};
}

static inline gs_vec2 gs_sub2(gs_vec2 a, gs_vec2 b)
{
    return (gs_vec2){a.x - b.x, a.y - b.y};
}

static inline gs_vec2 gs_scale2(gs_vec2 v, double factor)
{
    return (gs_vec2){v.x * factor, v.y * factor};
}

/* a + b * factor */
static inline gs_vec2 gs_add_scaled2(gs_vec2 a, gs_vec2 b, double factor)
{
    return gs_add2(a, gs_scale2(b, factor));
}

static inline gs_vec2 gs_lerp2(gs_vec2 a, gs_vec2 b, double fraction)
{
    return gs_add_scaled2(a, gs_sub2(b, a), fraction);
}

static inline double gs_dot2(gs_vec2 a, gs_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive when `b` points to the left of `a`. */
static inline double gs_cross2(gs_vec2 a, gs_vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/* A quarter turn clockwise. */
static inline gs_vec2 gs_right_of(gs_vec2 v)
{
    return (gs_vec2){v.y, -v.x};
}

/* Rotates `v` by the angle whose cosine and sine are in `turn`. */
static inline gs_vec2 gs_turn2(gs_vec2 v, gs_vec2 turn)
{
    return (gs_vec2){v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

static inline double gs_length2(gs_vec2 v)
{
    return sqrt(gs_dot2(v, v));
}

static inline double gs_distance2(gs_vec2 a, gs_vec2 b)
{
    return gs_length2(gs_sub2(a, b));
}

static inline gs_vec2 gs_unit2_or(gs_vec2 v, gs_vec2 fallback)
{
    const double length = gs_length2(v);
    return length > 1e-150 ? gs_scale2(v, 1 / length) : fallback;
}

#endif
