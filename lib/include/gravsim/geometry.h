/* A shape where it stands, and the questions that every shape answers. Include gravsim.h, not this
 * file. A gs_shape is a plain value: a copy may be moved, or grown by more `rounding`. */
#ifndef GRAVSIM_GEOMETRY_H
#define GRAVSIM_GEOMETRY_H

typedef struct {
    gs_vec3 min, max;
} gs_box;

/* Where a frame's own x, y and z point. A mirrored frame is left-handed. */
typedef struct {
    gs_vec3 x, y, z;
} gs_axes;

/* Each shape is a core of one of these forms, grown by a rounding. */
typedef enum {
    GS_FAMILY_BOX,     /* sphere, capsule, cube, quad, plane */
    GS_FAMILY_FRUSTUM, /* half_sphere, half_capsule, cylinder, cone */
    GS_FAMILY_RING,    /* disc, donut */
    GS_FAMILY_MESH     /* triangle, line, spline, convex_mesh, concave_mesh */
} gs_family;

/* A plane is a quad of this half-size, which no body can reach the end of. */
#define GS_PLANE_REACH 1e15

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

/* Round all of it, in the world's axes; round the core, in the shape's own. */
gs_box gs_shape_bounds(const gs_shape *shape);
gs_box gs_shape_core_box(const gs_shape *shape);

/* No part of the shape is farther than this from its position. */
double gs_shape_reach(const gs_shape *shape);

typedef struct {
    uint64_t mesh;     /* a hash of it, since its address may be used again */
    uint32_t triangle; /* one that was the nearest */
    bool inside;       /* holds within `clearance` of `point`, in the mesh's own coordinates */
    double clearance;
    gs_vec3 point, offset; /* the offset is from the closest point to that one */
} gs_mesh_hint;

enum { GS_MESH_HINTS = 4 };

/* What the last queries near meshes learnt, to speed up the next; it never changes an answer.
 * Start one at {0}. Wherever one is asked for, NULL will do. */
typedef struct {
    gs_mesh_hint hints[GS_MESH_HINTS];
    unsigned replaced;
} gs_mesh_cache;

typedef struct {
    gs_vec3 point, normal; /* on the surface; a unit vector out of the shape */
    double distance;       /* negative inside */
    int feature;           /* the face, edge or corner: a number below 32 */
} gs_closest;

/* All is GS_UNSET for a point that is not a number or lies beyond 1e12. */
gs_closest gs_shape_closest(const gs_shape *shape, gs_vec3 point, gs_mesh_cache *cache);

/* As the key `disable` names it; "surface" for a feature without a name. */
const char *gs_feature_name(gs_shape_kind kind, int feature);

/* A sphere that moves from `from` to `from + delta`; a ray has no radius. */
typedef struct {
    gs_vec3 from, delta;
    double radius;
} gs_ray;

/* A sphere against a surface. Unless something was `found`, the ids are GS_NONE, the fraction is 1,
 * the gap is infinite and the vectors are GS_UNSET. */
typedef struct {
    bool found;
    uint32_t item, body; /* whose surface it is; the other is GS_NONE */
    double fraction;     /* of a ray's `delta` */
    double gap;          /* between the two; negative where they overlap */
    gs_vec3 point;       /* on the surface */
    gs_vec3 normal;      /* a unit vector, toward the sphere */
} gs_touch;

/* Where a ray first meets the shape: from the inside if `within`. A sphere that slides along a
 * surface, or leaves it, meets nothing; nor does a ray that is not a number or goes beyond 1e12. */
gs_touch gs_shape_cast(const gs_shape *shape, const gs_ray *ray, bool within);

/* Sets `first[i]` to the lowest index of a shape that shape i is joined to by a chain of surfaces
 * that cross or come within `gap`. Those belong in one `group`. False when memory runs out. */
bool gs_shapes_touching(const gs_shape *shapes, size_t count, double gap, uint32_t *first);

/* Anticlockwise from outside. */
typedef struct {
    gs_vec3 corner[3];
    gs_vec3 normal[3]; /* out of the shape at each corner; smoothed across a mesh's gentle edges */
} gs_facet;

/* Start one at {0}, and clear `count` to use it again. */
typedef struct {
    gs_facet *items;
    size_t count, capacity;
} gs_surface;

/* Adds the shape's facets, in the world, to `surface`. False when memory runs out.
 *
 * A circle is cut into `segments` sides (4 to 256); flat faces are not cut up, however large.
 * A plane is cut off at `clip`, which no other shape heeds. Flat shapes and open meshes get both of
 * their sides, and a line or spline without an offset has no facets.
 *
 * Corners lie on the true surface, except on a shape of the mesh family that has an offset: there
 * facets overlap and sink in at creases, and a mesh of many triangles is only pushed out along its
 * normals. Use gs_shape_closest where that matters. */
bool gs_shape_surface(const gs_shape *shape, int segments, gs_box clip, gs_surface *surface);
void gs_surface_free(gs_surface *surface);

/* A mesh as it was welded, in its own coordinates. A curve has a triangle for each segment, which
 * runs from the first corner to the second. */
typedef struct {
    GS_LIST(gs_vec3) vertices;
    GS_LIST(gs_triangle) triangles;
    size_t boundary_edges;
    bool open; /* it is a surface that has no inside */
} gs_mesh_info;

gs_mesh_info gs_mesh_describe(const gs_mesh *mesh);

#endif
