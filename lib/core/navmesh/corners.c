/* A shortest walk only turns at the end of a portal. On level ground, it only does where a wall
 * juts out, and then touches that wall without heading into it. */
#include "core/navmesh/visibility.h"

#include "base/memory.h"
#include "core/navmesh/sets.h"

/* Of polygons that count as one plane. */
#define LEVEL_COSINE (1 - 1e-6)

/* A place in a cell where portals end. Those that a portal joins make a set, which is a vertex. */
typedef struct {
    gs_vec2 position;
    gs_vec3 point;
    uint32_t cell, polygon; /* the polygon is the nearest, on a bridge */
    uint32_t next;          /* in the cell */
    bool is_open[2];        /* a portal runs from here along the cell's next edge, or its last */

    /* The rest is of the whole vertex, at the root of the set. */
    bool is_uneven;
    uint32_t wall_counts[2];
    gs_vec3 walls[2];
    uint32_t corner;
} wedge;

typedef struct {
    const gs_navmesh *mesh;
    double same;
    GS_ARRAY(wedge) wedges;
    gs_ids sets;
    gs_range *ranges; /* for now, the last wedge of each cell and how many it has */
} finder;

/* There must be room for it. */
static uint32_t wedge_at(finder *job, wedge like)
{
    gs_range *range = &job->ranges[like.cell];
    for (uint32_t i = 0, id = range->first; i < range->count;
         i++, id = job->wedges.items[id].next) {
        const gs_vec2 apart = gs_sub2(job->wedges.items[id].position, like.position);
        if (gs_dot2(apart, apart) <= job->same * job->same)
            return id;
    }
    like.next = range->first;
    const uint32_t id = (uint32_t)job->wedges.count++;
    *range = (gs_range){id, range->count + 1};
    job->wedges.items[id] = like;
    return job->sets.items[id] = id;
}

static wedge *vertex_of(const finder *job, uint32_t id)
{
    return &job->wedges.items[gs_set_of(job->sets.items, id)];
}

static void add_portal_end(finder *job, uint32_t cell, const gs_portal *portal, int end)
{
    const gs_navmesh *mesh = job->mesh;
    const gs_face *faces = mesh->polygons.list.items;
    const uint32_t polygon = cell < mesh->regions.count ? cell : portal->lands;
    const uint32_t before = wedge_at(
        job, (wedge){end ? portal->left : portal->right, portal->ends[end], cell, polygon});
    const uint32_t beyond =
        wedge_at(job, (wedge){gs_add_scaled2(portal->entry, portal->along, end * portal->length),
                              portal->ends[end], portal->to,
                              portal->to == portal->lands ? portal->lands : polygon});
    job->wedges.items[before].is_open[end] = true;
    const bool was_uneven = vertex_of(job, before)->is_uneven || vertex_of(job, beyond)->is_uneven;
    gs_join_sets(job->sets.items, before, beyond);
    vertex_of(job, before)->is_uneven =
        was_uneven || cell != polygon || portal->to != portal->lands ||
        portal->length <= 2 * job->same ||
        gs_dot(faces[cell].normal, faces[portal->to].normal) < LEVEL_COSINE;
}

/* Adds to its vertex the edges that run from a wedge and have no portal. */
static void note_walls(const finder *job, uint32_t id)
{
    const wedge *here = &job->wedges.items[id];
    wedge *vertex = vertex_of(job, id);
    if (vertex->is_uneven || (here->is_open[0] && here->is_open[1]))
        return;
    const gs_face *face = &job->mesh->polygons.list.items[here->cell];
    const gs_face_plane plane = gs_plane_of(&job->mesh->polygons, face);
    const gs_vec3 *corners = gs_face_corners(&job->mesh->polygons, face);
    const gs_vec3 point = gs_off_plane(&plane, here->position);
    uint32_t found[2] = {0, 0};
    for (uint32_t i = 0; i < face->count; i++) {
        const gs_vec3 ends[2] = {corners[gs_next_corner(i, face->count)], corners[i]};
        const gs_vec3 closest =
            gs_lerp(ends[0], ends[1], gs_share_of_segment(ends[0], ends[1], point));
        if (gs_length_squared(gs_sub(closest, point)) > job->same * job->same)
            continue;
        for (int side = 0; side < 2; side++) {
            if (here->is_open[side] || gs_distance(ends[side], point) <= job->same)
                continue;
            found[side]++;
            vertex->wall_counts[side]++;
            vertex->walls[side] = gs_unit_or(gs_sub(ends[side], ends[1 - side]), GS_ZERO);
        }
    }
    vertex->is_uneven = found[0] + here->is_open[0] != 1 || found[1] + here->is_open[1] != 1;
}

static bool is_corner(const finder *job, wedge *vertex)
{
    const uint32_t *counts = vertex->wall_counts;
    vertex->is_uneven |= counts[0] != counts[1] || counts[0] > 1;
    if (vertex->is_uneven || counts[0] == 0)
        return vertex->is_uneven;
    const double sine = gs_dot(gs_cross(vertex->walls[0], vertex->walls[1]),
                               job->mesh->polygons.list.items[vertex->polygon].normal);
    /* A walk can go every way from the tip of a thin wall. */
    vertex->is_uneven = gs_dot(vertex->walls[0], vertex->walls[1]) > 0.99;
    return vertex->is_uneven || sine < -1e-9;
}

static gs_cell_corner cell_corner_of(const finder *job, const wedge *here, const wedge *vertex)
{
    const gs_face *face = &job->mesh->polygons.list.items[here->polygon];
    gs_cell_corner cell_corner = {here->position,
                                  .spot = gs_navmesh_spot(job->mesh, face, here->point), here->cell,
                                  vertex->corner};
    const gs_face_plane plane = gs_plane_of(&job->mesh->polygons, face);
    for (int side = 0; side < 2 && !vertex->is_uneven; side++)
        cell_corner.walls[side] =
            (gs_vec2){gs_dot(vertex->walls[side], plane.x), gs_dot(vertex->walls[side], plane.y)};
    return cell_corner;
}

static bool add_cell_corners(const finder *job, gs_visibility_graph *graph, uint32_t cell)
{
    const gs_range wedges = job->ranges[cell];
    const size_t first = graph->cell_corners.count;
    for (uint32_t i = 0, id = wedges.first; i < wedges.count;
         i++, id = job->wedges.items[id].next) {
        const wedge *vertex = vertex_of(job, id);
        if (vertex->corner != GS_NONE &&
            !GS_PUSH(graph->cell_corners, cell_corner_of(job, &job->wedges.items[id], vertex)))
            return false;
    }
    job->ranges[cell] = (gs_range){(uint32_t)first, (uint32_t)(graph->cell_corners.count - first)};
    return true;
}

bool gs_find_corners(gs_visibility_graph *graph, const gs_navmesh *mesh, gs_id_view cells,
                     gs_range *ranges)
{
    finder job = {mesh, GS_GRAZE * mesh->tolerance, .ranges = ranges};
    bool room = true;
    for (size_t i = 0; room && i < cells.count; i++) {
        const uint32_t *exits = &mesh->first_portal.items[cells.ids[i]];
        const size_t most = job.wedges.count + 4 * (size_t)(exits[1] - exits[0]) + 1;
        room = GS_RESERVE(job.wedges, most) && GS_RESERVE(job.sets, most);
        for (uint32_t end = 2 * exits[0]; room && end < 2 * exits[1]; end++)
            add_portal_end(&job, cells.ids[i], &mesh->portals.items[end / 2], (int)(end % 2));
    }
    for (uint32_t i = 0; room && i < job.wedges.count; i++)
        note_walls(&job, i);
    for (uint32_t i = 0; room && i < job.wedges.count; i++) {
        wedge *here = &job.wedges.items[i];
        here->corner = job.sets.items[i] == i && is_corner(&job, here) ? graph->corners++ : GS_NONE;
    }
    for (size_t i = 0; room && i < cells.count; i++)
        room = add_cell_corners(&job, graph, cells.ids[i]);
    gs_free(job.sets.items);
    gs_free(job.wedges.items);
    return room;
}
