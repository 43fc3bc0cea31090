/* The closest points of a vector of meshes or splines, each to its own point in its own axes. */
#ifndef GS_CORE_GEOMETRY_MESH_LANES_H
#define GS_CORE_GEOMETRY_MESH_LANES_H

#include "core/geometry/mesh.h"
#include "core/geometry/nearest_lanes.h"

typedef struct {
    gs_vec3s scale, point;
    gs_doubles reach; /* a mesh that is farther than this may be said to be farther still */
    const gs_mesh *meshes[GS_DOUBLE_LANES];
    gs_mesh_cache *caches[GS_DOUBLE_LANES];
} gs_mesh_queries;

/* Without parts. A lane whose mesh is NULL is in doubt. */
void GS_WIDE(gs_meshes_nearest)(const gs_mesh_queries *queries, gs_nearests *nearest);

typedef struct {
    gs_doubles squared;
    gs_vec3s way;
    gs_doubles number; /* of the triangle or the span */
} gs_approaches;

static inline gs_approaches gs_approaches_select(gs_mask chosen, gs_approaches a, gs_approaches b)
{
    return (gs_approaches){gs_select(chosen, a.squared, b.squared),
                           gs_vec3s_select(chosen, a.way, b.way),
                           gs_select(chosen, a.number, b.number)};
}

GS_KERNEL gs_approaches gs_edges_approach(gs_vec3s start, gs_vec3s end, gs_vec3s point)
{
    const gs_vec3s run = gs_vec3s_sub(end, start);
    const gs_vec3s from_start = gs_vec3s_sub(point, start);
    const gs_doubles length = gs_vec3s_dot(run, run);
    const gs_doubles along = gs_vec3s_dot(from_start, run);
    gs_vec3s way = gs_vec3s_add_scaled(from_start, run, -along / length);
    way = gs_vec3s_select(gs_less(along, GS_ZEROS) | gs_same(length, GS_ZEROS), from_start, way);
    way = gs_vec3s_select(gs_less(length, along), gs_vec3s_sub(point, end), way);
    return (gs_approaches){gs_vec3s_dot(way, way), way};
}

/* Of equals, the lowest number wins. */
GS_KERNEL void gs_approaches_offer(gs_approaches *best, gs_approaches own, gs_doubles number)
{
    own.number = number;
    *best = gs_approaches_select(
        gs_less(own.squared, best->squared) |
            (gs_same(own.squared, best->squared) & gs_less(number, best->number)),
        own, *best);
}

/* gs_spline_nearest, for splines of no more than this many spans. */
enum { GS_MOST_SPANS = 32 };

void GS_WIDE(gs_splines_approach)(const gs_mesh *const *splines, const gs_vec3s *scale,
                                  const gs_vec3s *point, gs_approaches *nearest);

#endif
