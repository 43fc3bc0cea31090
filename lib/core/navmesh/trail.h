/* Folds a walk in the plane back onto the ground. */
#ifndef GS_CORE_NAVMESH_TRAIL_H
#define GS_CORE_NAVMESH_TRAIL_H

#include "core/navmesh/search.h"

/* Ground that turns more than this at an edge has a spot for each side of it. */
#define GS_SMOOTH_COSINE 0.95

typedef struct {
    gs_mesh_search *search;
    const gs_navmesh *mesh;
    gs_trail *trail;
    size_t first; /* of the spots of this walk */
} gs_tracer;

/* Unless it is the same as the last. */
static inline void gs_trace_spot(const gs_tracer *job, const gs_spot *spot)
{
    gs_trail *trail = job->trail;
    const double same = 10 * job->mesh->tolerance;
    if (trail->count > job->first) {
        const gs_spot *last = &trail->items[trail->count - 1];
        if (gs_length_squared(gs_sub(last->foot, spot->foot)) <= same * same &&
            gs_dot(last->normal, spot->normal) > GS_SMOOTH_COSINE)
            return;
    }
    job->search->out_of_memory |= !GS_PUSH(*trail, *spot);
}

/* Adds the folds on the line from a point that a window shows to its apex, or `backward` the other
 * way. The window's parents are among `windows`. */
void gs_trace_window(const gs_tracer *job, const gs_window *windows, const gs_window *window,
                     gs_vec2 point, bool backward);

/* Of the spots from `first` on. */
void gs_trail_reverse(gs_trail *trail, size_t first);

#endif
