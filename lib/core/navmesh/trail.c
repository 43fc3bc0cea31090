#include "core/navmesh/trail.h"

#include "core/navmesh/funnel.h"

static void add_spot(const gs_tracer *job, gs_spot spot)
{
    gs_trace_spot(job, &spot);
}

static gs_spot spot_on(const gs_tracer *job, uint32_t polygon, gs_vec3 point)
{
    return gs_navmesh_spot(job->mesh, &job->mesh->polygons.list.items[polygon], point);
}

/* Where the line between two points of the plane goes through a corridor's portal. */
static gs_vec3 crossing(const gs_corridor *corridor, const gs_portal *portal, gs_vec2 from,
                        gs_vec2 to)
{
    const double before = gs_max(gs_cross2(corridor->along, gs_sub2(from, corridor->origin)), 0);
    const double beyond = gs_max(gs_cross2(gs_sub2(to, corridor->origin), corridor->along), 0);
    const gs_vec2 point = gs_lerp2(from, to, before / (before + beyond + 1e-300));
    const double along = gs_dot2(gs_sub2(point, corridor->origin), corridor->along);
    return gs_lerp(portal->ends[0], portal->ends[1], gs_clamp(along / portal->length, 0, 1));
}

/* Halfway round an edge that is sharper than a right angle. */
static gs_spot over_rim(const gs_tracer *job, const gs_portal *portal, const gs_face *before,
                        gs_vec3 point)
{
    const gs_vec3 beyond = job->mesh->polygons.list.items[portal->lands].normal;
    const gs_vec3 way = gs_sub(portal->ends[1], portal->ends[0]);
    gs_spot spot = gs_navmesh_spot(job->mesh, before, point);
    spot.normal = gs_unit_or(gs_cross(way, gs_sub(before->normal, beyond)), beyond);
    return spot;
}

/* Backward through a portal, to the polygon that the walk `came_from`. */
static void add_crossing(const gs_tracer *job, uint32_t index, uint32_t came_from, gs_vec3 point,
                         bool turns)
{
    const gs_navmesh *mesh = job->mesh;
    const gs_portal *portal = &mesh->portals.items[index];
    const gs_face *before = &mesh->polygons.list.items[came_from];
    const gs_face *beyond = &mesh->polygons.list.items[portal->lands];
    const bool leaves_bridge = index >= mesh->first_portal.items[mesh->regions.count];
    if (leaves_bridge) {
        add_spot(job, spot_on(job, portal->lands, point));
    } else if (portal->to != portal->lands) {
        add_spot(job, spot_on(job, came_from, point));
    } else if (turns || before->solid != beyond->solid ||
               gs_dot(before->normal, beyond->normal) < 1 - 1e-12) {
        add_spot(job, spot_on(job, portal->lands, point));
        if (gs_dot(before->normal, beyond->normal) < -0.1)
            add_spot(job, over_rim(job, portal, before, point));
        if (gs_dot(before->normal, beyond->normal) <= GS_SMOOTH_COSINE)
            add_spot(job, spot_on(job, came_from, point));
    }
}

void gs_trace_back(gs_mesh_search *search, const gs_navmesh *mesh, const gs_walk_end *end,
                   gs_vec3 point, gs_trail *trail)
{
    const gs_tracer job = {search, mesh, trail, trail->count};
    const gs_corridor *corridors = search->corridors.items;
    const gs_walk_corner *corner = &search->corners.items[end->corner];
    uint32_t index = end->corridor;
    gs_vec2 ahead = end->position;
    add_spot(&job, spot_on(&job,
                           corridors[index].portal == GS_NONE
                               ? corridors[index].came_from
                               : mesh->portals.items[corridors[index].portal].lands,
                           point));
    for (; corridors[index].portal != GS_NONE; index = corridors[index].parent) {
        const gs_corridor *corridor = &corridors[index];
        while (corner->corridor > index) {
            ahead = corner->position;
            corner = &search->corners.items[corner->parent];
        }
        const gs_portal *portal = &mesh->portals.items[corridor->portal];
        add_crossing(&job, corridor->portal, corridor->came_from,
                     crossing(corridor, portal, corner->position, ahead),
                     corner->corridor == index);
    }
    add_spot(&job, spot_on(&job, corridors[index].came_from, search->start.point));
}

void gs_trace_window(const gs_tracer *job, const gs_window *windows, const gs_window *window,
                     gs_vec2 point, bool backward)
{
    const size_t first = job->trail->count;
    const gs_tracer leg = {job->search, job->mesh, job->trail, backward ? first : job->first};
    for (; window->folded; window = &windows[window->parent]) {
        const gs_portal *portal = &job->mesh->portals.items[window->portal];
        const gs_vec2 way = gs_sub2(point, window->apex);
        const double along =
            gs_cross2(way, gs_sub2(window->apex, portal->entry)) / gs_cross2(way, portal->along);
        const double share = along > 0 ? gs_min(along / portal->length, 1) : 0;
        const uint32_t before = windows[window->parent].cell;
        add_crossing(&leg, window->portal,
                     before < job->mesh->regions.count ? before : portal->lands,
                     gs_lerp(portal->ends[0], portal->ends[1], share), false);
        point = gs_lerp2(portal->right, portal->left, share);
    }
    if (backward)
        gs_trail_reverse(job->trail, first);
}

void gs_trail_reverse(gs_trail *trail, size_t first)
{
    for (size_t low = first, high = trail->count; low + 1 < high; low++, high--) {
        const gs_spot spot = trail->items[low];
        trail->items[low] = trail->items[high - 1];
        trail->items[high - 1] = spot;
    }
}
