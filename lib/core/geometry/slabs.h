/* Tight bounds for a mesh's tree. An axis-aligned box round a sloping patch sticks far out of the
 * surface, and a search from any height must open every box that does. These lie along the surface:
 * an oriented box of three slabs for each node, and each triangle drawn in its own plane.
 *
 * They hold only under an even scale. Like the tree's own boxes they are floats with a margin. */
#ifndef GS_CORE_GEOMETRY_SLABS_H
#define GS_CORE_GEOMETRY_SLABS_H

#include "base/index.h"

/* Covers the rounding of the vertices, of the slabs and of a search's arithmetic. */
#define GS_SLAB_MARGIN 1e-6F

/* Beyond any point that is searched from. */
#define GS_SLAB_FAR 1e17F

/* For each child, the points whose dot product with `normal` is within `half` of `middle`. */
typedef struct {
    float normal[3][GS_INDEX_WIDTH], middle[GS_INDEX_WIDTH], half[GS_INDEX_WIDTH];
} gs_slab;

/* For each triangle, a coordinate: the dot product with `normal`, less `start`. */
typedef struct {
    float normal[3][GS_INDEX_WIDTH], start[GS_INDEX_WIDTH];
} gs_plane_axis;

typedef struct {
    gs_slab axes[3];
    float sample[3][GS_INDEX_WIDTH]; /* a point of each child's surface, near its middle */
    uint32_t child[GS_INDEX_WIDTH];
} gs_slab_branch;

typedef struct {
    gs_slab plane;
    gs_plane_axis u, v; /* in the plane, from corner a; u runs to b */
    float b_u[GS_INDEX_WIDTH], c_u[GS_INDEX_WIDTH], c_v[GS_INDEX_WIDTH]; /* the other corners */
    uint32_t triangle[GS_INDEX_WIDTH];
} gs_slab_leaf;

enum { GS_SLAB_TOPS = 4 };

/* Numbered as the nodes of the mesh's index. Coordinates are (point - origin) * zoom, which puts
 * the mesh within a sphere of radius 1. */
typedef struct {
    gs_slab_branch *branches;
    gs_slab_leaf *leaves; /* NULL when the mesh has no slabs */
    gs_vec3 origin;
    double zoom;
    uint32_t tops[GS_SLAB_TOPS], top_count; /* the root, or its children if they are few */
    uint32_t height;                        /* the levels of branches from those down */
} gs_slabs;

/* Fills in slabs that have been allocated for a mesh whose index is built. */
GS_DECLARE_WIDE(void, gs_slabs_fill, gs_mesh *mesh);

/* Visits every triangle that may be the nearest to a point, and few others; what `visit` returns is
 * not used. The surface must be within `reach`. */
GS_DECLARE_WIDE(void, gs_slabs_nearest, const gs_mesh *mesh, const gs_vec3 *point, double reach,
                gs_index_visitor *visit, void *context);

enum { GS_SHORTLISTS = 8, GS_MOST_CANDIDATES = 64 };

/* Those triangles, for a point in the slabs' coordinates. Any beyond `reach` may be left out. */
typedef struct {
    const gs_mesh *mesh;
    float point[3], reach;
    uint32_t count;
    uint32_t triangles[GS_MOST_CANDIDATES + GS_INDEX_WIDTH];
} gs_shortlist;

/* Fills in the lists that have a bit in `which`, much sooner than one by one. Returns a bit for
 * each that it gave up on, since too much of the mesh is about as near. */
GS_DECLARE_WIDE(uint64_t, gs_slabs_shortlist, gs_shortlist *lists, uint64_t which);

/* As gs_index_cast, for a sphere of radius `ray->pad.x`. It is best for a move of a few radii. */
GS_DECLARE_WIDE(void, gs_slabs_cast, const gs_mesh *mesh, const gs_index_ray *ray,
                gs_index_visitor *visit, void *context);

#endif
