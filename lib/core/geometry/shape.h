/* A shape placed in the world, and the questions that every shape answers.
 *
 * The 16 kinds fall into four families, each a core grown by `rounding`:
 *   box      sphere, capsule, cube, quad, plane
 *   frustum  half_sphere, half_capsule, cylinder, cone
 *   ring     disc, donut
 *   mesh     triangle, line, spline, convex_mesh, concave_mesh */
#ifndef GS_CORE_GEOMETRY_SHAPE_H
#define GS_CORE_GEOMETRY_SHAPE_H

#include "base/rotation.h"

/* A plane is a quad of this half-size, which no body can reach the end of. */
#define GS_PLANE_REACH 1e15

typedef enum { GS_FAMILY_BOX, GS_FAMILY_FRUSTUM, GS_FAMILY_RING, GS_FAMILY_MESH } gs_family;

typedef struct {
    /* box: half-sizes; frustum: bottom radius, half-height, top radius;
     * ring: outer radius, 0, inner radius; mesh: the scale */
    gs_vec3 size;
    double rounding;
    gs_vec3 position;
    gs_axes axes; /* orthonormal, and mirrored by a negative scale */
    union {
        double dome;         /* frustum: how far the bottom bulges */
        const gs_mesh *mesh; /* mesh */
    };
    gs_shape_kind kind;
    gs_family family;
} gs_shape;

typedef struct {
    double distance; /* to the surface; negative inside */
    gs_vec3 normal;  /* a unit vector out of the shape at the closest point */
    int feature;     /* see features.h */
} gs_nearest;

/* What the last query near a mesh learnt, to speed up the next; it never changes an answer.
 * Start one at {0}. */
typedef struct {
    const gs_mesh *mesh;
    uint32_t triangle, leaf; /* the nearest, and the node that it is in */
    bool inside; /* holds within `clearance` of `point`, in the mesh's own coordinates */
    double clearance;
    gs_vec3 point;
} gs_mesh_hint;

enum { GS_MESH_HINTS = 4 };

typedef struct {
    gs_mesh_hint hints[GS_MESH_HINTS];
    unsigned replaced;
} gs_mesh_cache;

/* A sphere that moves from `from` to `from + delta`. */
typedef struct {
    gs_vec3 from, delta;
    double radius;
    bool within; /* it is inside a hollow shape, and meets the surface from there */
} gs_sweep;

typedef struct {
    double fraction; /* of `delta` */
    double gap;      /* between the sphere and the surface there: zero, or less if they overlap */
    gs_vec3 normal;  /* toward the sphere */
    uint32_t id;     /* of what was hit */
} gs_hit;

#define GS_NO_HIT ((gs_hit){.fraction = 1, .gap = GS_FOREVER, .id = GS_NONE})

/* The names of the kinds, then NULL. */
extern const char *const gs_shape_names[GS_SHAPE_KINDS + 1];

gs_family gs_shape_family(gs_shape_kind kind);

/* The pose that a definition starts from, before any motion. */
gs_pose gs_shape_def_pose(const gs_shape_def *def);

/* Places a checked definition. One of the mesh family must have its `mesh`. */
gs_shape gs_shape_place(const gs_shape_def *def, const gs_pose *pose);

/* Whether a scale keeps every round section of the shape round. */
bool gs_shape_takes_scale(const gs_shape_def *def, gs_vec3 scale);

/* The box of the core, in the shape's own axes. */
gs_box gs_shape_core_box(const gs_shape *shape);
gs_box gs_shape_bounds(const gs_shape *shape);

/* No part of the shape is farther than this from its position. */
double gs_shape_reach(const gs_shape *shape);

static inline gs_vec3 gs_shape_to_local(const gs_shape *shape, gs_vec3 point)
{
    return gs_to_axes(&shape->axes, gs_sub(point, shape->position));
}

static inline gs_vec3 gs_shape_to_world(const gs_shape *shape, gs_vec3 local)
{
    return gs_add(shape->position, gs_from_axes(&shape->axes, local));
}

/* `cache` may be NULL. */
gs_nearest gs_shape_nearest(const gs_shape *shape, gs_vec3 point, gs_mesh_cache *cache);

/* The same in the shape's own axes, for the core alone. */
gs_nearest gs_core_nearest(const gs_shape *shape, gs_vec3 local, gs_mesh_cache *cache);

static inline gs_vec3 gs_closest_point(gs_vec3 point, const gs_nearest *nearest)
{
    return gs_add_scaled(point, nearest->normal, -nearest->distance);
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

/* Gaps this small count as touching, for things about `size` from the origin. */
static inline double gs_slop(double size)
{
    return gs_max(1e-9, size * 1e-13);
}

#endif
