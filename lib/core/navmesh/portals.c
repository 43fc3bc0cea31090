/* From passages to portals: drawn in from the ledges, and laid flat for the search. */
#include "core/navmesh/builder.h"

#include "core/navmesh/sets.h"

/* In the agent's radii. */
#define LEDGE_MARGIN 0.5
#define SHORTEST_BRIDGE 0.05

enum { MOST_NUDGES = 8 };

/* Lists in `builder->near` the ledges that may be within the margin of a polygon, on its side. */
static void gather_ledges(gs_navmesh_builder *builder, const gs_face *polygon)
{
    const gs_navmesh *mesh = builder->mesh;
    builder->near.count = 0;
    if (mesh->ledges.list.count == 0)
        return;
    const gs_box box =
        gs_box_grow(gs_face_box(&mesh->polygons, polygon), LEDGE_MARGIN * mesh->walker.radius);
    uint32_t *ids = builder->near.items;
    const size_t found = gs_index_overlap(&mesh->ledges.index, &box, ids);
    for (size_t i = 0; i < found; i++) {
        const gs_face *other = &mesh->polygons.list.items[mesh->ledges.list.items[ids[i]].polygon];
        if (gs_dot(other->normal, polygon->normal) > 0)
            ids[builder->near.count++] = ids[i];
    }
}

static double distance_from_ledges(const gs_navmesh_builder *builder, gs_vec3 point)
{
    double squared = GS_FOREVER;
    for (size_t i = 0; i < builder->near.count; i++) {
        const gs_vec3 *ends = builder->mesh->ledges.list.items[builder->near.items[i]].ends;
        const gs_vec3 closest =
            gs_lerp(ends[0], ends[1], gs_share_of_segment(ends[0], ends[1], point));
        squared = gs_min(squared, gs_length_squared(gs_sub(closest, point)));
    }
    return sqrt(squared);
}

/* The share of a passage, from one of its ends, that is too near a ledge. It never closes: on a
 * narrow plank, the way is down the middle. */
static double share_near_ledge(const gs_navmesh_builder *builder, const gs_passage_over *passage,
                               int end)
{
    const double margin = LEDGE_MARGIN * builder->mesh->walker.radius;
    const double length = gs_distance(passage->edge[0], passage->edge[1]);
    const double most = gs_min(0.45, 3 * margin / length);
    double share = 0;
    for (int i = 0; i < MOST_NUDGES && share < most; i++) {
        const gs_vec3 point = gs_lerp(passage->edge[end], passage->edge[1 - end], share);
        const double lacking = margin - distance_from_ledges(builder, point);
        if (lacking < margin / 50)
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

static gs_passage_over kept_from_ledges(const gs_navmesh_builder *builder, gs_passage_over passage)
{
    if (builder->near.count > 0) {
        const double right = share_near_ledge(builder, &passage, 0);
        const double left = share_near_ledge(builder, &passage, 1);
        shorten(passage.edge, right, left);
        shorten(passage.landing, right, left);
    }
    return passage;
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
static bool lay_portal(const gs_navmesh_builder *builder, size_t index)
{
    gs_navmesh *mesh = builder->mesh;
    const gs_passage_over passage = kept_from_ledges(builder, mesh->parts.passages.items[index]);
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

void gs_lay_portals(gs_navmesh_builder *builder)
{
    gs_navmesh *mesh = builder->mesh;
    const size_t count = mesh->parts.passages.count;
    const size_t polygons = mesh->polygons.list.count;
    builder->out_of_memory |= !GS_RESERVE(mesh->portals, count + count / 4 + 1) ||
                              !GS_RESERVE(mesh->first_portal, polygons + 1) ||
                              !GS_RESERVE(mesh->regions, polygons + 1) ||
                              !GS_RESERVE(builder->near, mesh->ledges.list.count + GS_INDEX_WIDTH);
    if (builder->out_of_memory)
        return;
    mesh->portals.count = count;
    mesh->first_portal.count = polygons + 1;
    for (size_t cell = 0, i = 0; cell <= polygons; cell++) {
        while (i < count && mesh->parts.passages.items[i].from < cell)
            i++;
        mesh->first_portal.items[cell] = (uint32_t)i;
    }
    for (size_t cell = 0, i = 0; cell < polygons; cell++) {
        gather_ledges(builder, &mesh->polygons.list.items[cell]);
        for (; i < mesh->first_portal.items[cell + 1] && !builder->out_of_memory; i++)
            builder->out_of_memory = !lay_portal(builder, i);
    }
    find_regions(mesh);
}
