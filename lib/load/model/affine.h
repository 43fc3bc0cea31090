/* Where a model puts one of its nodes: any affine map, which nesting can shear. */
#ifndef GS_LOAD_MODEL_AFFINE_H
#define GS_LOAD_MODEL_AFFINE_H

#include "base/rotation.h"

typedef struct {
    gs_axes axes; /* of any length, at any angles */
    gs_vec3 origin;
} gs_affine;

#define GS_AFFINE_IDENTITY ((gs_affine){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}})

/* The relative error of a model's numbers. They are floats, so right angles and equal scales are
 * only nearly so. */
#define GS_MODEL_EPSILON 2e-6

static inline gs_vec3 gs_affine_apply(const gs_affine *at, gs_vec3 point)
{
    return gs_add(at->origin, gs_from_axes(&at->axes, point));
}

/* Negative for a mirror. */
static inline double gs_affine_determinant(const gs_affine *at)
{
    return gs_dot(gs_cross(at->axes.x, at->axes.y), at->axes.z);
}

/* Of the axis that it lengthens most. */
static inline double gs_affine_largest_scale(const gs_affine *at)
{
    return gs_max(gs_length(at->axes.x), gs_max(gs_length(at->axes.y), gs_length(at->axes.z)));
}

/* `outer` after `inner`. */
gs_affine gs_affine_compose(const gs_affine *outer, const gs_affine *inner);

/* The map must not flatten. */
gs_affine gs_affine_inverse(const gs_affine *at);
gs_affine gs_affine_of_pose(gs_pose pose);
gs_affine gs_affine_of_shape(const gs_shape_def *shape);

/* Gives a shape this position, rotation and scale. False, with the position alone set, if the map
 * shears or flattens. */
bool gs_affine_to_pose(const gs_affine *at, gs_shape_def *shape);

/* Whether a kind of shape keeps its form under the map. */
bool gs_affine_preserves(const gs_affine *at, gs_shape_kind kind);

#endif
