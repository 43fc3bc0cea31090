/* Landmarks, each as far as can be from those before it. By the triangle inequality, the walks from
 * one to two places differ by no more than the walk between those. */
#include "core/navmesh/landmarks.h"

#include "core/navmesh/search.h"

#include <string.h>

/* On a large mesh, half as many keep the wait for the first path short. */
enum { MANY_PORTALS = 40000 };

/* Boyer and Moore's vote: a polygon of the region that has most of them, if any has. */
static uint32_t usual_polygon(const gs_navmesh *mesh)
{
    uint32_t leader = 0;
    for (uint32_t i = 0, lead = 0; i < mesh->regions.count; i++) {
        leader = lead == 0 ? i : leader;
        lead = mesh->regions.items[i] == mesh->regions.items[leader] ? lead + 1 : lead - 1;
    }
    return leader;
}

/* Returns the least of the walks to the portal from the landmarks so far. */
static float note_walks(gs_navmesh *mesh, gs_mesh_search *search, int landmark, uint32_t portal,
                        uint32_t polygon)
{
    gs_landmark_walks *walks = &mesh->landmarks.items[portal];
    const gs_vec3 *ends = mesh->portals.items[portal].ends;
    for (int end = 0; end < 2; end++) {
        /* Mostly it starts where the one before it ends. */
        if (end == 0 && portal > mesh->first_portal.items[polygon] &&
            portal < mesh->first_portal.items[polygon + 1] &&
            gs_equal(ends[0], mesh->portals.items[portal - 1].ends[1])) {
            walks->to[0][landmark] = walks[-1].to[1][landmark];
            continue;
        }
        const double length =
            gs_mesh_walk_back(search, mesh, &(gs_mesh_point){ends[end], {polygon}, 1}, NULL);
        walks->to[end][landmark] = length < GS_FOREVER ? (float)length : NAN;
    }
    float least = walks->to[0][0];
    for (int k = 1; k <= landmark; k++)
        least = walks->to[0][k] < least ? walks->to[0][k] : least;
    return least;
}

/* Returns the polygon that is farthest from all the landmarks so far, short of a plane's far ends.
 */
static uint32_t note_landmark(gs_navmesh *mesh, gs_mesh_search *search, int landmark)
{
    uint32_t farthest = GS_NONE;
    double most = -1;
    for (uint32_t cell = 0; cell + 1 < mesh->first_portal.count; cell++) {
        for (uint32_t i = mesh->first_portal.items[cell]; i < mesh->first_portal.items[cell + 1];
             i++) {
            const gs_portal *portal = &mesh->portals.items[i];
            const double least = (double)note_walks(
                mesh, search, landmark, i, cell < mesh->regions.count ? cell : portal->lands);
            if (least > most && portal->length < 1e4 * mesh->walker.radius) {
                most = least;
                farthest = portal->lands;
            }
        }
    }
    return farthest;
}

bool gs_navmesh_add_landmarks(gs_navmesh *mesh)
{
    if (mesh->portals.count < GS_FEW_PORTALS)
        return true;
    if (!GS_RESERVE(mesh->landmarks, mesh->portals.count))
        return false;
    gs_mesh_search search = {0};
    uint32_t polygon = usual_polygon(mesh);
    const int count = mesh->portals.count > MANY_PORTALS ? GS_LANDMARKS / 2 : GS_LANDMARKS;
    /* A float of all ones is not a number. */
    memset(mesh->landmarks.items, 0xff, mesh->portals.count * sizeof *mesh->landmarks.items);
    for (int i = 0; i < count && !search.out_of_memory; i++) {
        const gs_face *face = &mesh->polygons.list.items[polygon];
        const gs_vec3 middle = gs_middle_of(gs_face_corners(&mesh->polygons, face), face->count);
        gs_mesh_sweep(&search, mesh, &(gs_mesh_point){middle, {polygon}, 1});
        const uint32_t next = search.out_of_memory ? GS_NONE : note_landmark(mesh, &search, i);
        polygon = next == GS_NONE ? polygon : next;
    }
    mesh->landmarks.count = search.out_of_memory ? 0 : mesh->portals.count;
    gs_mesh_search_free(&search);
    return !search.out_of_memory;
}

gs_goal_walks gs_bound_goal(const gs_navmesh *mesh, const gs_mesh_point *goal)
{
    gs_goal_walks bounds;
    const uint32_t *first = &mesh->first_portal.items[goal->polygons[0]];
    for (int k = 0; k < GS_LANDMARKS; k++) {
        bounds.least[k] = 0;
        bounds.most[k] = INFINITY;
    }
    for (uint32_t i = 2 * first[0]; mesh->landmarks.count > 0 && i < 2 * first[1]; i++) {
        /* With room for the rounding of floats. */
        const float apart =
            (float)gs_distance(mesh->portals.items[i / 2].ends[i % 2], goal->point) * 1.000001F;
        const float *walks = mesh->landmarks.items[i / 2].to[i % 2];
        for (int k = 0; k < GS_LANDMARKS; k++) {
            const float least = walks[k] * 0.999999F - apart;
            const float most = walks[k] * 1.000001F + apart;
            bounds.least[k] = gs_larger_float(least, bounds.least[k]);
            bounds.most[k] = most < bounds.most[k] ? most : bounds.most[k];
        }
    }
    return bounds;
}
