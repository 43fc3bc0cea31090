/* Finding places on a navigation mesh. */
#include "core/navmesh/navmesh.h"

#include "base/memory.h"

gs_spot gs_navmesh_spot(const gs_navmesh *mesh, const gs_face *face, gs_vec3 point)
{
    const gs_navmesh_solid *solid = &mesh->solids.items[face->solid];
    gs_spot spot = {point, face->normal, face->solid};
    if (!solid->curved)
        return spot;
    const gs_nearest nearest = gs_shape_nearest(&solid->shape, point, NULL);
    const double likeness = gs_dot(nearest.normal, face->normal);
    spot.foot = gs_closest_point(point, &nearest);
    /* At a rim, the nearest may be the face beyond it. */
    if (fabs(likeness) > 0.9)
        spot.normal = gs_scale(nearest.normal, copysign(1, likeness));
    return spot;
}

uint32_t gs_navmesh_solid_of(const gs_navmesh *mesh, uint32_t item)
{
    size_t low = 0;
    for (size_t high = mesh->solids.count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(mesh->solids.items[middle].item <= item ? &low : &high) = middle;
    }
    return (uint32_t)low;
}

uint32_t gs_shared_region(const gs_navmesh *mesh, const gs_mesh_point *a, const gs_mesh_point *b)
{
    for (uint32_t i = 0; i < a->count; i++)
        for (uint32_t k = 0; k < b->count; k++)
            if (mesh->regions.items[a->polygons[i]] == mesh->regions.items[b->polygons[k]])
                return mesh->regions.items[a->polygons[i]];
    return GS_NONE;
}

void gs_navmesh_parts_free(gs_navmesh_parts *parts)
{
    gs_free(parts->passages.items);
    gs_free(parts->tiles.items);
    gs_faces_free(&parts->faces);
    *parts = (gs_navmesh_parts){0};
}

void gs_navmesh_free(gs_navmesh *mesh)
{
    gs_navmesh_parts_free(&mesh->parts);
    gs_free(mesh->blocked.items);
    gs_free(mesh->ledges.list.items);
    gs_index_free(&mesh->ledges.index);
    gs_free(mesh->walls.list.items);
    gs_index_free(&mesh->walls.index);
    gs_free(mesh->first_portal.items);
    gs_free(mesh->portals.items);
    gs_free(mesh->regions.items);
    gs_index_free(&mesh->index);
    gs_faces_free(&mesh->polygons);
    gs_free(mesh->solids.items);
    *mesh = (gs_navmesh){0};
}

typedef struct {
    const gs_navmesh *mesh;
    const gs_scene *scene;
    const gs_spot *spot;
    gs_vec3 centre;
    double slack; /* how far the faces may be from the true surface here */
    double least;
    uint32_t region;
    gs_mesh_point *found;
} locator;

static void keep_polygon(locator *job, uint32_t id, gs_vec3 point, double distance)
{
    gs_mesh_point *found = job->found;
    const double same = 0.02 * job->mesh->walker.radius;
    const bool overlaps = found->count > 0 && gs_distance(point, found->point) <= same;
    if (!overlaps && distance >= job->least)
        return;
    found->count = overlaps ? found->count : 0;
    found->count -= found->count == GS_MOST_OVERLAPS;
    found->polygons[found->count++] = id;
    if (distance < job->least) {
        found->polygons[found->count - 1] = found->polygons[0];
        found->polygons[0] = id;
        found->point = point;
        job->least = distance;
    }
}

static double try_polygon(void *context, uint32_t id)
{
    locator *job = context;
    const gs_navmesh *mesh = job->mesh;
    const double radius = mesh->walker.radius;
    const gs_face *face = &mesh->polygons.list.items[id];
    const gs_vec3 point = gs_face_closest(&mesh->polygons, face, job->spot->foot);
    const gs_vec3 offset = gs_sub(point, job->spot->foot);
    const gs_vec3 turn = gs_sub(face->normal, job->spot->normal);
    /* Between the feet and between the centres, so that the side of a sheet counts. */
    const double distance =
        (gs_length(offset) + gs_length(gs_add_scaled(offset, turn, radius + job->slack))) / 2;
    if (distance <= job->least + 0.02 * radius &&
        (job->region == GS_NONE || job->region == mesh->regions.items[id])) {
        const gs_vec3 centre = gs_add_scaled(point, face->normal, radius);
        if (!job->scene || job->slack > radius / 2 ||
            gs_distance(centre, job->centre) < radius / 2 ||
            gs_scene_cast(job->scene, GS_LAYER_SOLIDS, job->centre, gs_sub(centre, job->centre),
                          radius / 100)
                    .id == GS_NONE)
            keep_polygon(job, id, point, distance);
    }
    const double bound = 2 * job->least + 0.04 * radius;
    return bound * bound;
}

/* Far from other solids, the faces of a large round one lie well under its surface. */
static double try_depth(void *context, uint32_t id)
{
    locator *job = context;
    const gs_navmesh *mesh = job->mesh;
    const gs_face *face = &mesh->polygons.list.items[id];
    const gs_vec3 point = gs_face_closest(&mesh->polygons, face, job->spot->foot);
    const double distance = gs_distance(point, job->spot->foot);
    if (distance < job->least) {
        job->least = distance;
        job->slack = 1.5 * gs_distance(point, gs_navmesh_spot(mesh, face, point).foot);
    }
    return job->least * job->least;
}

static double slack_at(const gs_navmesh *mesh, const gs_spot *spot)
{
    locator job = {.mesh = mesh, .spot = spot, .least = GS_FOREVER};
    if (spot->solid != GS_NONE && mesh->solids.items[spot->solid].curved)
        gs_index_nearest(&mesh->index, spot->foot, gs_splat(1), GS_FOREVER, try_depth, &job);
    return job.slack;
}

bool gs_navmesh_locate(const gs_navmesh *mesh, const gs_scene *scene, const gs_spot *spot,
                       double reach, uint32_t region, gs_mesh_point *found)
{
    const double slack = slack_at(mesh, spot);
    locator job = {
        mesh,  scene,         spot,   gs_add_scaled(spot->foot, spot->normal, mesh->walker.radius),
        slack, reach + slack, region, found};
    found->count = 0;
    gs_index_nearest(&mesh->index, spot->foot, gs_splat(1), 4 * job.least * job.least, try_polygon,
                     &job);
    return found->count > 0;
}
