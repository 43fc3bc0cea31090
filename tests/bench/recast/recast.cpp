#include "recast.h"

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <vector>

struct recast_mesh {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtCrowd crowd;
    dtQueryFilter filter;
};

namespace
{
const float CELL = 0.125F;
const float LAYER = 0.05F;
const int HEIGHT = 20, CLIMB = 6, RADIUS = 4; /* in layers and cells */
const int MOST_STEPS = 2048;
const float EXTENT[3] = {1, 1, 1};

void find_ground(const float *vertices, int vertex_count, const int *triangles, int triangle_count,
                 rcCompactHeightfield &ground)
{
    rcContext context(false);
    float min[3];
    float max[3];
    int width = 0;
    int depth = 0;
    rcCalcBounds(vertices, vertex_count, min, max);
    rcCalcGridSize(min, max, CELL, &width, &depth);
    rcHeightfield solid;
    std::vector<unsigned char> areas(triangle_count);
    rcCreateHeightfield(&context, solid, width, depth, min, max, CELL, LAYER);
    rcMarkWalkableTriangles(&context, 50, vertices, vertex_count, triangles, triangle_count,
                            areas.data());
    rcRasterizeTriangles(&context, vertices, vertex_count, triangles, areas.data(), triangle_count,
                         solid, CLIMB);
    rcFilterLowHangingWalkableObstacles(&context, CLIMB, solid);
    rcFilterLedgeSpans(&context, HEIGHT, CLIMB, solid);
    rcFilterWalkableLowHeightSpans(&context, HEIGHT, solid);
    rcBuildCompactHeightfield(&context, HEIGHT, CLIMB, solid, ground);
    rcErodeWalkableArea(&context, RADIUS, ground);
    rcBuildDistanceField(&context, ground);
    rcBuildRegions(&context, ground, 0, 64, 400);
}
} // namespace

/* Without the detail mesh, which paths do not need. */
recast_mesh *recast_build(const float *vertices, int vertex_count, const int *triangles,
                          int triangle_count)
{
    rcContext context(false);
    rcCompactHeightfield *ground = rcAllocCompactHeightfield();
    rcContourSet *contours = rcAllocContourSet();
    rcPolyMesh *polygons = rcAllocPolyMesh();
    find_ground(vertices, vertex_count, triangles, triangle_count, *ground);
    rcBuildContours(&context, *ground, 1.3F, 96, *contours);
    rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons);
    std::fill_n(polygons->flags, polygons->npolys, 1);

    dtNavMeshCreateParams params = {};
    params.verts = polygons->verts;
    params.vertCount = polygons->nverts;
    params.polys = polygons->polys;
    params.polyAreas = polygons->areas;
    params.polyFlags = polygons->flags;
    params.polyCount = polygons->npolys;
    params.nvp = polygons->nvp;
    params.walkableHeight = HEIGHT * LAYER;
    params.walkableRadius = RADIUS * CELL;
    params.walkableClimb = CLIMB * LAYER;
    rcVcopy(params.bmin, polygons->bmin);
    rcVcopy(params.bmax, polygons->bmax);
    params.cs = CELL;
    params.ch = LAYER;
    params.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    recast_mesh *mesh = dtCreateNavMeshData(&params, &data, &size) ? new recast_mesh : nullptr;
    if (mesh) {
        mesh->mesh.init(data, size, DT_TILE_FREE_DATA);
        mesh->query.init(&mesh->mesh, 8 * MOST_STEPS);
    }
    rcFreePolyMesh(polygons);
    rcFreeContourSet(contours);
    rcFreeCompactHeightfield(ground);
    return mesh;
}

void recast_free(recast_mesh *mesh)
{
    delete mesh;
}

double recast_path(recast_mesh *mesh, const float *from, const float *to)
{
    static dtPolyRef corridor[MOST_STEPS];
    static float points[MOST_STEPS][3];
    dtPolyRef first = 0;
    dtPolyRef last = 0;
    int count = 0;
    mesh->query.findNearestPoly(from, EXTENT, &mesh->filter, &first, nullptr);
    mesh->query.findNearestPoly(to, EXTENT, &mesh->filter, &last, nullptr);
    mesh->query.findPath(first, last, from, to, &mesh->filter, corridor, &count, MOST_STEPS);
    if (count == 0 || corridor[count - 1] != last)
        return -1;
    mesh->query.findStraightPath(from, to, corridor, count, points[0], nullptr, nullptr, &count,
                                 MOST_STEPS);
    double length = 0;
    for (int i = 1; i < count; i++)
        length += dtVdist(points[i - 1], points[i]);
    return length;
}

void recast_start_crowd(recast_mesh *mesh, const float *starts, int count)
{
    dtCrowdAgentParams params = {};
    params.radius = 0.5F;
    params.height = 1;
    params.maxAcceleration = 60;
    params.maxSpeed = 5;
    params.collisionQueryRange = 6;
    params.pathOptimizationRange = 15;
    params.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
    mesh->crowd.init(count, params.radius, &mesh->mesh);
    for (int i = 0; i < count; i++, starts += 3) {
        const float end[3] = {-starts[0], starts[1], -starts[2]};
        dtPolyRef polygon = 0;
        mesh->query.findNearestPoly(end, EXTENT, &mesh->filter, &polygon, nullptr);
        mesh->crowd.requestMoveTarget(mesh->crowd.addAgent(starts, &params), polygon, end);
    }
}

void recast_step_crowd(recast_mesh *mesh, float dt)
{
    mesh->crowd.update(dt, nullptr);
}
