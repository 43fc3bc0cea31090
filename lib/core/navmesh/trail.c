/* Folds a walk in the plane back onto the ground. */
#include "core/navmesh/funnel.h"

/* Ground that turns more than this at an edge has a spot for each side of it. */
#define SMOOTH_COSINE 0.95

typedef struct {
    gs_mesh_search *search;
    const gs_navmesh *mesh;
    gs_trail *trail;
    size_t first;
} tracer;

static void add_spot(const tracer *job, gs_spot spot)
{
    gs_trail *trail = job->trail;
    if (trail->count > job->first) {
        const gs_spot *last = &trail->items[trail->count - 1];
        if (gs_distance(last->foot, spot.foot) <= 10 * job->mesh->tolerance &&
            gs_dot(last->normal, spot.normal) > SMOOTH_COSINE)
            return;
    }
    job->search->out_of_memory |= !GS_PUSH(*trail, spot);
}

static gs_spot spot_on(const tracer *job, uint32_t polygon, gs_vec3 point)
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
static gs_spot over_rim(const tracer *job, const gs_portal *portal, const gs_face *before,
                        gs_vec3 point)
{
    const gs_vec3 beyond = job->mesh->polygons.list.items[portal->lands].normal;
    const gs_vec3 way = gs_sub(portal->ends[1], portal->ends[0]);
    gs_spot spot = gs_navmesh_spot(job->mesh, before, point);
    spot.normal = gs_unit_or(gs_cross(way, gs_sub(before->normal, beyond)), beyond);
    return spot;
}

static void add_crossing(const tracer *job, const gs_corridor *corridor, gs_vec3 point, bool turns)
{
    const gs_navmesh *mesh = job->mesh;
    const gs_portal *portal = &mesh->portals.items[corridor->portal];
    const gs_face *before = &mesh->polygons.list.items[corridor->came_from];
    const gs_face *beyond = &mesh->polygons.list.items[portal->lands];
    const bool leaves_bridge = corridor->portal >= mesh->first_portal.items[mesh->regions.count];
    if (leaves_bridge) {
        add_spot(job, spot_on(job, portal->lands, point));
    } else if (portal->to != portal->lands) {
        add_spot(job, spot_on(job, corridor->came_from, point));
    } else if (turns || before->solid != beyond->solid ||
               gs_dot(before->normal, beyond->normal) < 1 - 1e-12) {
        add_spot(job, spot_on(job, portal->lands, point));
        if (gs_dot(before->normal, beyond->normal) < -0.1)
            add_spot(job, over_rim(job, portal, before, point));
        if (gs_dot(before->normal, beyond->normal) <= SMOOTH_COSINE)
            add_spot(job, spot_on(job, corridor->came_from, point));
    }
}

void gs_trace_back(gs_mesh_search *search, const gs_navmesh *mesh, const gs_walk_end *end,
                   gs_vec3 point, gs_trail *trail)
{
    const tracer job = {search, mesh, trail, trail->count};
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
        add_crossing(&job, corridor, crossing(corridor, portal, corner->position, ahead),
                     corner->corridor == index);
    }
    add_spot(&job, spot_on(&job, corridors[index].came_from, search->start.point));
}
