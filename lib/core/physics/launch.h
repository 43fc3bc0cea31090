/* A launch: a flight at a steady speed along a spline, heedless of gravity and of other bodies. */
#ifndef GS_CORE_PHYSICS_LAUNCH_H
#define GS_CORE_PHYSICS_LAUNCH_H

#include "core/physics/body.h"

/* It lies in the run's block. After its knots come as many doubles: the length up to each. */
typedef struct {
    double elapsed, duration;
    uint64_t count;
    gs_vec3 knots[];
} gs_launch_state;

/* For one with that many points in `via`. */
static inline size_t gs_launch_size(size_t via)
{
    return sizeof(gs_launch_state) + (via + 2) * (sizeof(gs_vec3) + sizeof(double));
}

/* `late` is how much of the duration has passed already. */
void gs_launch_plan(gs_launch_state *launch, const gs_launch_def *def, gs_vec3 from, double late);

/* A tick of a body that is GS_ON_COURSE. It slides along what it grazes, and is let go at rest at
 * the end, or once solids hold it farther from its course than it is wide. */
void gs_launch_move(gs_worker *worker, gs_actor actor, gs_launch_state *launch);

#endif
