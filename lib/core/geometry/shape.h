/* The core's own questions about a gs_shape, beyond those of gravsim/geometry.h. */
#ifndef GS_CORE_GEOMETRY_SHAPE_H
#define GS_CORE_GEOMETRY_SHAPE_H

#include "base/rotation.h"
#include "base/words.h"

typedef struct {
    double distance; /* to the surface; negative inside */
    gs_vec3 normal;  /* a unit vector out of the shape at the closest point */
    int feature;     /* see features.h */
} gs_nearest;

/* A sphere that moves from `from` to `from + delta`. */
typedef struct {
    gs_vec3 from, delta;
    double radius;
    bool within; /* it is inside a hollow shape, and meets the surface from there */
    bool gives;  /* it may sink into what it starts in touch with, as the chord of a curve does */
} gs_sweep;

/* As shares of a sphere's radius: the gap within which it is in touch, and how far it may sink. */
#define GS_SKIN 0x1p-20
#define GS_GIVE 0x1p-8

typedef struct {
    double fraction; /* of `delta` */
    double gap;      /* between the sphere and the surface there: zero, or less if they overlap */
    gs_vec3 normal;  /* toward the sphere */
    uint32_t id;     /* of what was hit */
} gs_hit;

#define GS_NO_HIT ((gs_hit){.fraction = 1, .gap = GS_FOREVER, .id = GS_NONE})

gs_family gs_shape_family(gs_shape_kind kind);

/* The pose that a definition starts from, before any motion. */
gs_pose gs_shape_def_pose(const gs_shape_def *def);

/* Places a checked definition. One of the mesh family must have its `mesh`. */
gs_shape gs_shape_place(const gs_shape_def *def, const gs_pose *pose);

/* Whether a scale keeps every round section of the shape round. */
bool gs_shape_takes_scale(const gs_shape_def *def, gs_vec3 scale);

/* `cache` may be NULL. */
gs_nearest gs_shape_nearest(const gs_shape *shape, gs_vec3 point, gs_mesh_cache *cache);

/* The same in the shape's own axes, for the core alone. */
gs_nearest gs_core_nearest(const gs_shape *shape, gs_vec3 local, gs_mesh_cache *cache);

static inline gs_nearest gs_from_inside(gs_nearest nearest)
{
    return (gs_nearest){-nearest.distance, gs_negate(nearest.normal), nearest.feature};
}

static inline gs_vec3 gs_closest_point(gs_vec3 point, const gs_nearest *nearest)
{
    return gs_add_scaled(point, nearest->normal, -nearest->distance);
}

/* A hollow shape is a wall from either side: for a point that it holds, this turns the distance
 * and the normal inward. */
static inline gs_nearest gs_nearest_wall(gs_nearest nearest, bool hollow)
{
    return hollow && nearest.distance < 0 ? gs_from_inside(nearest) : nearest;
}

/* Whether a sweep from a point meets the shape from within. */
static inline bool gs_shape_encloses(const gs_shape *shape, bool hollow, gs_vec3 point)
{
    return hollow && gs_shape_nearest(shape, point, NULL).distance < 0;
}

/* The normal of a mesh at `point`, averaged over `smoothing` so that it never jumps. */
gs_vec3 gs_shape_smooth_normal(const gs_shape *shape, gs_vec3 point, const gs_nearest *nearest,
                               double smoothing, gs_mesh_cache *cache);

/* Replaces `hit`, and labels it `id`, if the sphere meets the shape before that. Start from
 * GS_NO_HIT. Of hits at one moment the deepest wins, then the lowest id, so the order of the calls
 * does not matter.
 *
 * Touching is not hitting: a sphere that slides along a surface, or leaves it, meets nothing. */
bool gs_shape_sweep(const gs_shape *shape, uint32_t id, const gs_sweep *sweep, gs_hit *hit);

/* Whether the surface curves toward a sphere that slides along it. A sweep lets such a sphere sink
 * in by a hundredth of its radius, or it could not move at all; the caller lifts it out again. */
bool gs_shape_curves_inward(const gs_shape *shape, bool within);

#endif
