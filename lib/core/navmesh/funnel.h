/* The shortest walks through a corridor: Lee and Preparata's funnel, kept as a tree of corners so
 * that corridors with a common start share it. */
#ifndef GS_CORE_NAVMESH_FUNNEL_H
#define GS_CORE_NAVMESH_FUNNEL_H

#include "base/wide.h"
#include "core/navmesh/search.h"

/* The end of a walk in the unfolded plane. */
typedef struct {
    uint32_t corridor;
    uint32_t corner; /* the last that it turns at */
    gs_vec2 position;
    double length;
} gs_walk_end;

/* The corner of one side of the funnel that hides `point`, or else the apex. `side` is 1 for the
 * left and -1 for the right. */
GS_KERNEL uint32_t gs_funnel_side(const gs_walk_corner *corners, uint32_t corner, uint32_t apex,
                                  gs_vec2 point, double side)
{
    for (; corner != apex; corner = corners[corner].parent) {
        const gs_vec2 here = corners[corner].position;
        const gs_vec2 in = gs_sub2(here, corners[corners[corner].parent].position);
        const gs_vec2 out = gs_sub2(point, here);
        const double turn = side * gs_cross2(in, out);
        if (turn > 0 && turn * turn > 1e-12 * gs_dot2(in, in) * gs_dot2(out, out))
            break;
    }
    return corner;
}

/* The shortest walk through a corridor to a point beyond its portal. */
GS_KERNEL gs_walk_corner gs_funnel_reach(const gs_walk_corner *corners, const gs_corridor *corridor,
                                         gs_vec2 point)
{
    uint32_t last = gs_funnel_side(corners, corridor->left, corridor->apex, point, 1);
    if (last == corridor->apex)
        last = gs_funnel_side(corners, corridor->right, corridor->apex, point, -1);
    return (gs_walk_corner){
        point, corners[last].walked + gs_distance2(corners[last].position, point), last};
}

/* A point that is `place.x` along a corridor's portal from its right, and `place.y` beyond it. */
static inline gs_vec2 gs_corridor_point(const gs_corridor *corridor, gs_vec2 place)
{
    return gs_add_scaled2(gs_add_scaled2(corridor->origin, corridor->along, place.x),
                          gs_right_of(corridor->along), place.y);
}

/* trail.c: adds the walk to a trail, from its end back to its start. */
void gs_trace_back(gs_mesh_search *search, const gs_navmesh *mesh, const gs_walk_end *end,
                   gs_vec3 point, gs_trail *trail);

#endif
