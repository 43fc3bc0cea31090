/* What a mesh holds. */
#ifndef GS_CORE_GEOMETRY_MESH_DATA_H
#define GS_CORE_GEOMETRY_MESH_DATA_H

#include "base/index.h"
#include "core/geometry/slabs.h"
#include "core/geometry/triangle.h"
#include "core/geometry/voxels.h"

typedef enum {
    GS_MESH_OPEN,     /* no inside */
    GS_MESH_ORIENTED, /* inside where the surface winds round the point, so parts may overlap */
    GS_MESH_MIXED,    /* closed, but with faces turned either way: inside by odd crossings */
    GS_MESH_CURVE,    /* each triangle is a segment, from its first corner to its second */
} gs_mesh_form;

struct gs_mesh {
    gs_vec3 *vertices; /* with room for one more, since vector code reads past each */
    gs_triangle *triangles;
    size_t vertex_count, triangle_count;
    uint64_t digest; /* of those; never 0 */
    uint32_t place;  /* among its level's meshes */
    gs_box box;
    gs_slabs slabs;
    gs_index index;
    gs_voxels voxels;
    gs_mesh_form form;
    size_t boundary_edges;
    bool inside_out; /* its faces are clockwise from outside */

    bool loop; /* a curve that has no ends */

    /* Until a spline is written out it has no `vertices`, `triangles` or slabs, and its index holds
     * these. */
    struct gs_spline_span *spans;
    size_t span_count;
    gs_index span_index; /* round the true curve, if there are more than GS_FEW_SPANS */
};

#endif
