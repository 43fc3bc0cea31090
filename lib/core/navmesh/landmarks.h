/* What landmarks tell a search about the walk that is left. */
#ifndef GS_CORE_NAVMESH_LANDMARKS_H
#define GS_CORE_NAVMESH_LANDMARKS_H

#include "base/wide.h"
#include "core/navmesh/navmesh.h"

/* A smaller mesh is searched as soon without landmarks or haste. */
enum { GS_FEW_PORTALS = 400 };

/* The walk from each landmark to a goal lies between these. */
typedef struct {
    float least[GS_LANDMARKS], most[GS_LANDMARKS];
} gs_goal_walks;

gs_goal_walks gs_bound_goal(const gs_navmesh *mesh, const gs_mesh_point *goal);

/* Passes over a `value` that is not a number. */
static inline float gs_larger_float(float value, float bound)
{
    return value > bound ? value : bound;
}

/* No walk from a portal's end to the goal is shorter. */
GS_KERNEL double gs_least_left(const gs_goal_walks *goal, const float *walks)
{
    /* Side by side, for the compiler to vectorise. */
    enum { HALF = GS_LANDMARKS / 2 };
    float bounds[GS_LANDMARKS];
    for (int i = 0; i < GS_LANDMARKS; i++)
        bounds[i] = gs_larger_float(goal->least[i] - walks[i],
                                    gs_larger_float(walks[i] - goal->most[i], 0));
    float halved[HALF];
    for (int i = 0; i < HALF; i++)
        halved[i] = gs_larger_float(bounds[i], bounds[HALF + i]);
    float least = halved[0];
    for (int i = 1; i < HALF; i++)
        least = gs_larger_float(halved[i], least);
    return (double)least;
}

#endif
