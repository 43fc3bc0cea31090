/* The velocity nearest to a wanted one, within some half-planes and a top speed. */
#ifndef GS_CORE_NAV_LIMITS_H
#define GS_CORE_NAV_LIMITS_H

#include "base/planar.h"

/* The velocities where dot(velocity, normal) >= least. */
typedef struct {
    gs_vec2 normal;
    double least;
} gs_velocity_limit;

/* Seidel's incremental method. The limits come in order of need, and one that cannot be met along
 * with those before it gives way as far as it must. */
gs_vec2 gs_nearest_allowed(gs_velocity_limit *limits, int count, double speed, gs_vec2 wanted);

#endif
