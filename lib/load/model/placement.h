/* Where a model puts one of its nodes: any affine map, which nesting can shear. */
#ifndef GS_LOAD_MODEL_PLACEMENT_H
#define GS_LOAD_MODEL_PLACEMENT_H

#include "base/rotation.h"

typedef struct {
    gs_axes axes; /* of any length, at any angles */
    gs_vec3 origin;
} gs_placement;

#define GS_UNMOVED ((gs_placement){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}})

static inline gs_vec3 gs_placed(const gs_placement *at, gs_vec3 point)
{
    return gs_add(at->origin, gs_from_axes(&at->axes, point));
}

/* Negative for a mirror. */
static inline double gs_placement_volume(const gs_placement *at)
{
    return gs_dot(gs_cross(at->axes.x, at->axes.y), at->axes.z);
}

/* Of the axis that it lengthens most. */
static inline double gs_placement_stretch(const gs_placement *at)
{
    return gs_max(gs_length(at->axes.x), gs_max(gs_length(at->axes.y), gs_length(at->axes.z)));
}

/* `outer` after `inner`. */
gs_placement gs_placement_nest(const gs_placement *outer, const gs_placement *inner);

/* The map must not flatten. */
gs_placement gs_placement_inverse(const gs_placement *at);
gs_placement gs_placement_of_pose(gs_pose pose);
gs_placement gs_placement_of_shape(const gs_shape_def *shape);

/* Gives a shape this position, rotation and scale. False, with the position alone set, if the map
 * shears or flattens. */
bool gs_placement_apply(const gs_placement *at, gs_shape_def *shape);

/* Whether a kind of shape keeps its form under the map. */
bool gs_placement_suits(const gs_placement *at, gs_shape_kind kind);

#endif
