/* From passages to portals: drawn in from the ledges, and laid flat for the search. */
#include "core/navmesh/builder.h"

#include "base/memory.h"
#include "core/navmesh/sets.h"

/* In the agent's radii. */
#define LEDGE_MARGIN 0.5
#define STEP_MARGIN 0.25
#define SHORTEST_BRIDGE 0.05

enum { MOST_NUDGES = 8 };

/* A kind of border, and how far passages keep from it. */
typedef struct {
    const gs_borders *borders;
    double margin;
    gs_ids near; /* those that may be within the margin of the present polygon, on its side */
} clearance;

static void gather_borders(const gs_navmesh *mesh, const gs_face *polygon, clearance *from)
{
    from->near.count = 0;
    if (from->borders->list.count == 0)
        return;
    const gs_box box = gs_box_grow(gs_face_box(&mesh->polygons, polygon), from->margin);
    uint32_t *ids = from->near.items;
    const size_t found = gs_index_overlap(&from->borders->index, &box, ids);
    for (size_t i = 0; i < found; i++) {
        const gs_face *other =
            &mesh->polygons.list.items[from->borders->list.items[ids[i]].polygon];
        if (gs_dot(other->normal, polygon->normal) > 0)
            ids[from->near.count++] = ids[i];
    }
}

static double distance_from_borders(const clearance *from, gs_vec3 point)
{
    double squared = GS_FOREVER;
    for (size_t i = 0; i < from->near.count; i++) {
        const gs_vec3 *ends = from->borders->list.items[from->near.items[i]].ends;
        const gs_vec3 closest =
            gs_lerp(ends[0], ends[1], gs_share_of_segment(ends[0], ends[1], point));
        squared = gs_min(squared, gs_length_squared(gs_sub(closest, point)));
    }
    return sqrt(squared);
}

/* The share of a passage, from one of its ends, that is too near a border. It never closes: on a
 * narrow plank, the way is down the middle. */
static double share_near_border(const clearance *from, const gs_passage_over *passage, int end)
{
    const double length = gs_distance(passage->edge[0], passage->edge[1]);
    const double most = gs_min(0.45, 3 * from->margin / length);
    double share = 0;
    for (int i = 0; i < MOST_NUDGES && share < most; i++) {
        const gs_vec3 point = gs_lerp(passage->edge[end], passage->edge[1 - end], share);
        const double lacking = from->margin - distance_from_borders(from, point);
        if (lacking < from->margin / 50)
            break;
        share += lacking / length;
    }
    return gs_min(share, most);
}

static void shorten(gs_vec3 *ends, double right, double left)
{
    const gs_vec3 run = gs_sub(ends[1], ends[0]);
    ends[0] = gs_add_scaled(ends[0], run, right);
    ends[1] = gs_add_scaled(ends[1], run, -left);
}

static void keep_clear(const clearance *from, gs_passage_over *passage)
{
    if (from->near.count == 0)
        return;
    const double right = share_near_border(from, passage, 0);
    const double left = share_near_border(from, passage, 1);
    shorten(passage->edge, right, left);
    shorten(passage->landing, right, left);
}

bool gs_find_crease(const gs_spot *from, const gs_spot *to, gs_vec3 *crease)
{
    const gs_vec3 across = gs_sub(to->foot, from->foot);
    const double cosine = gs_dot(from->normal, to->normal);
    const double to_height = gs_dot(across, from->normal);
    const double from_height = -gs_dot(across, to->normal);
    /* Each of two planes that meet between the spots rises about as far over the other. */
    if (fabs(cosine) > 0.9 || gs_min(to_height, from_height) <= gs_max(to_height, from_height) / 2)
        return false;
    const gs_vec3 down = gs_add_scaled(gs_scale(from->normal, to_height - cosine * from_height),
                                       to->normal, from_height - cosine * to_height);
    *crease = gs_add_scaled(gs_lerp(from->foot, to->foot, 0.5), down, -0.5 / (1 - cosine * cosine));
    return true;
}

/* How far the ground runs from one end of a passage's edge to its landing. */
static double depth_of(const gs_navmesh *mesh, const gs_passage_over *passage, int end)
{
    const gs_face *faces = mesh->polygons.list.items;
    const gs_spot from = {passage->edge[end], faces[passage->from].normal};
    const gs_spot to = {passage->landing[end], faces[passage->to].normal};
    gs_vec3 crease = from.foot;
    gs_find_crease(&from, &to, &crease);
    return gs_distance(from.foot, crease) + gs_distance(crease, to.foot);
}

static bool needs_bridge(const gs_navmesh *mesh, const gs_passage_over *passage)
{
    return gs_max(gs_distance(passage->edge[0], passage->landing[0]),
                  gs_distance(passage->edge[1], passage->landing[1])) >
           SHORTEST_BRIDGE * mesh->walker.radius;
}

/* Fills in how a portal enters the polygon that its passage leads to. */
static void land(const gs_navmesh *mesh, const gs_passage_over *passage, gs_portal *portal)
{
    const gs_face_plane plane =
        gs_plane_of(&mesh->polygons, &mesh->polygons.list.items[passage->to]);
    portal->entry = gs_onto_plane(&plane, passage->landing[0]);
    portal->along = gs_unit2_or(gs_sub2(gs_onto_plane(&plane, passage->landing[1]), portal->entry),
                                (gs_vec2){0, 1});
    portal->to = portal->lands = passage->to;
}

static gs_portal portal_over(const gs_navmesh *mesh, const gs_passage_over *passage)
{
    const gs_face_plane plane =
        gs_plane_of(&mesh->polygons, &mesh->polygons.list.items[passage->from]);
    gs_portal portal = {.right = gs_onto_plane(&plane, passage->edge[0]),
                        .left = gs_onto_plane(&plane, passage->edge[1]),
                        .along = {0, 1},
                        .ends = {passage->edge[0], passage->edge[1]},
                        .lands = passage->to};
    portal.length = gs_distance2(portal.right, portal.left);
    return portal;
}

/* A bridge is entered along its y axis, and crossed along its x axis. */
static gs_portal portal_off_bridge(const gs_navmesh *mesh, const gs_passage_over *passage)
{
    gs_portal portal = {
        .right = {depth_of(mesh, passage, 0), 0},
        .left = {depth_of(mesh, passage, 1), gs_distance(passage->edge[0], passage->edge[1])},
        .ends = {passage->landing[0], passage->landing[1]}};
    portal.length = gs_distance2(portal.right, portal.left);
    land(mesh, passage, &portal);
    return portal;
}

static void find_regions(gs_navmesh *mesh)
{
    uint32_t *regions = mesh->regions.items;
    mesh->regions.count = mesh->polygons.list.count;
    for (uint32_t i = 0; i < mesh->regions.count; i++)
        regions[i] = i;
    for (size_t i = 0; i < mesh->parts.passages.count; i++)
        gs_join_sets(regions, mesh->parts.passages.items[i].from, mesh->parts.passages.items[i].to);
    /* A parent comes before its children, and so is numbered by the time that they are. */
    for (uint32_t i = 0, count = 0; i < mesh->regions.count; i++)
        regions[i] = regions[i] == i ? count++ : regions[regions[i]];
}

/* The portals off bridges come after all the others, in the order of their bridges. */
static bool lay_portal(gs_navmesh *mesh, size_t index, gs_passage_over passage)
{
    gs_portal *portal = &mesh->portals.items[index];
    *portal = portal_over(mesh, &passage);
    if (!needs_bridge(mesh, &passage)) {
        land(mesh, &passage, portal);
        return true;
    }
    portal->to = (uint32_t)mesh->first_portal.count - 1;
    return GS_PUSH(mesh->portals, portal_off_bridge(mesh, &passage)) &&
           GS_PUSH(mesh->first_portal, (uint32_t)mesh->portals.count);
}

/* A step ends where it only just can be taken, and no agent keeps that exactly to its route. So a
 * passage over one keeps clear of walls as well as of ledges. */
static bool lay_portals_of(gs_navmesh *mesh, size_t cell, clearance *ledges, clearance *walls)
{
    const gs_face *polygon = &mesh->polygons.list.items[cell];
    bool has_walls = false;
    gather_borders(mesh, polygon, ledges);
    for (size_t i = mesh->first_portal.items[cell]; i < mesh->first_portal.items[cell + 1]; i++) {
        gs_passage_over passage = mesh->parts.passages.items[i];
        keep_clear(ledges, &passage);
        if (needs_bridge(mesh, &passage)) {
            if (!has_walls)
                gather_borders(mesh, polygon, walls);
            has_walls = true;
            keep_clear(walls, &passage);
        }
        if (!lay_portal(mesh, i, passage))
            return false;
    }
    return true;
}

void gs_lay_portals(gs_navmesh_builder *builder)
{
    gs_navmesh *mesh = builder->mesh;
    const size_t count = mesh->parts.passages.count;
    const size_t polygons = mesh->polygons.list.count;
    builder->out_of_memory |= !GS_RESERVE(mesh->portals, count + count / 4 + 1) ||
                              !GS_RESERVE(mesh->first_portal, polygons + 1) ||
                              !GS_RESERVE(mesh->regions, polygons + 1);
    if (builder->out_of_memory)
        return;
    mesh->portals.count = count;
    mesh->first_portal.count = polygons + 1;
    for (size_t cell = 0, i = 0; cell <= polygons; cell++) {
        while (i < count && mesh->parts.passages.items[i].from < cell)
            i++;
        mesh->first_portal.items[cell] = (uint32_t)i;
    }
    clearance ledges = {&mesh->ledges, LEDGE_MARGIN * mesh->walker.radius};
    clearance walls = {&mesh->walls, STEP_MARGIN * mesh->walker.radius};
    builder->out_of_memory = !GS_RESERVE(ledges.near, mesh->ledges.list.count + GS_INDEX_WIDTH) ||
                             !GS_RESERVE(walls.near, mesh->walls.list.count + GS_INDEX_WIDTH);
    for (size_t cell = 0; cell < polygons && !builder->out_of_memory; cell++)
        builder->out_of_memory = !lay_portals_of(mesh, cell, &ledges, &walls);
    gs_free(walls.near.items);
    gs_free(ledges.near.items);
    find_regions(mesh);
}
