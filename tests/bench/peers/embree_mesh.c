/* The closest point of a mesh on Embree: its point query, with a triangle test in floats. */
#include "peers.h"

#include "core/state/sim.h"

#include <embree3/rtcore.h>
#include <stdlib.h>

struct embree_mesh {
    RTCDevice device;
    RTCScene scene;
    const float_mesh *source;
};

typedef struct {
    float x, y, z;
} float3;

typedef struct {
    const float_mesh *mesh;
    float3 point;
    float squared;
    uint32_t triangle;
} search;

static inline float3 minus(float3 a, float3 b)
{
    return (float3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline float dot(float3 a, float3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float3 cross(float3 a, float3 b)
{
    return (float3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float least(float a, float b)
{
    return a < b ? a : b;
}

static inline float3 from_edge(float3 run, float3 away)
{
    const float along = dot(away, run) / dot(run, run);
    const float t = along > 0 ? least(along, 1) : 0;
    return minus(away, (float3){run.x * t, run.y * t, run.z * t});
}

/* Without branches on the region, which are the larger part of the usual method's cost. */
static inline float to_triangle(const search *near, uint32_t triangle)
{
    const float3 *vertices = (const float3 *)near->mesh->vertices;
    const int *corner = &near->mesh->corners[3 * (size_t)triangle];
    const float3 normal = cross(minus(vertices[corner[1]], vertices[corner[0]]),
                                minus(vertices[corner[2]], vertices[corner[0]]));
    float nearest_edge = 1e30F;
    float inward = 1;
    for (int i = 0; i < 3; i++) {
        const float3 run = minus(vertices[corner[(i + 1) % 3]], vertices[corner[i]]);
        const float3 away = minus(near->point, vertices[corner[i]]);
        const float3 rest = from_edge(run, away);
        nearest_edge = least(dot(rest, rest), nearest_edge);
        inward = least(dot(cross(run, away), normal), inward);
    }
    const float height = dot(minus(near->point, vertices[corner[0]]), normal);
    return inward > 0 ? height * height / dot(normal, normal) : nearest_edge;
}

static bool try_triangle(struct RTCPointQueryFunctionArguments *arguments)
{
    search *near = arguments->userPtr;
    const float squared = to_triangle(near, arguments->primID);
    if (squared >= near->squared)
        return false;
    near->squared = squared;
    near->triangle = arguments->primID;
    arguments->query->radius = sqrtf(squared);
    return true;
}

double embree_mesh_distance(const embree_mesh *mesh, gs_vec3 point, uint32_t *triangle)
{
    search near = {
        mesh->source, {(float)point.x, (float)point.y, (float)point.z}, 1e30F, *triangle};
    if (*triangle != GS_NONE)
        near.squared = to_triangle(&near, *triangle);
    struct RTCPointQuery query = {near.point.x, near.point.y, near.point.z, 0, sqrtf(near.squared)};
    struct RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    rtcPointQuery(mesh->scene, &query, &context, try_triangle, &near);
    *triangle = near.triangle;
    return (double)query.radius;
}

gs_vec3 embree_mesh_pull(const embree_mesh *mesh, gs_vec3 point, uint32_t *triangle)
{
    embree_mesh_distance(mesh, point, triangle);
    const float3 *vertices = (const float3 *)mesh->source->vertices;
    const int *corner = &mesh->source->corners[3 * (size_t)*triangle];
    const float3 at = {(float)point.x, (float)point.y, (float)point.z};
    const float3 normal = cross(minus(vertices[corner[1]], vertices[corner[0]]),
                                minus(vertices[corner[2]], vertices[corner[0]]));
    float3 way =
        dot(minus(at, vertices[corner[0]]), normal) < 0 ? minus((float3){0}, normal) : normal;
    float nearest = 1e30F;
    for (int i = 0; i < 3; i++) {
        const float3 run = minus(vertices[corner[(i + 1) % 3]], vertices[corner[i]]);
        const float3 away = minus(at, vertices[corner[i]]);
        const float3 rest = from_edge(run, away);
        if (dot(cross(run, away), normal) <= 0 && dot(rest, rest) < nearest) {
            nearest = dot(rest, rest);
            way = rest;
        }
    }
    return gs_unit_or((gs_vec3){(double)-way.x, (double)-way.y, (double)-way.z}, GS_UP);
}

typedef struct {
    gs_vec3 position, velocity, gravity, up;
    uint32_t triangle;
} body;

struct embree_planet {
    const embree_mesh *mesh;
    gs_gravity_rules rules;
    double dt;
    size_t count;
    body bodies[];
};

embree_planet *embree_planet_new(const embree_mesh *mesh, const gs_sim *start)
{
    const size_t count = start->world->bodies.count;
    embree_planet *planet = malloc(sizeof *planet + count * sizeof(body));
    *planet = (embree_planet){mesh, start->rules, 1 / start->world->def.rate, count};
    for (uint32_t i = 0; i < count; i++) {
        const gs_body_state state = gs_sim_body(start, i);
        planet->bodies[i] =
            (body){state.position, state.velocity, state.gravity, state.up, GS_NONE};
    }
    return planet;
}

void embree_planet_step(embree_planet *planet)
{
    for (body *each = planet->bodies; each < planet->bodies + planet->count; each++) {
        each->velocity = gs_add_scaled(each->velocity, each->gravity, planet->dt);
        each->position = gs_add_scaled(each->position, each->velocity, planet->dt);
        const gs_vec3 down = embree_mesh_pull(planet->mesh, each->position, &each->triangle);
        each->gravity = gs_scale(down, planet->rules.g);
        each->up = gs_turn_toward(each->up, gs_negate(down), planet->rules.turn);
    }
}

void embree_planet_free(embree_planet *planet)
{
    free(planet);
}

embree_mesh *embree_mesh_new(const float_mesh *mesh, bool thorough)
{
    embree_mesh *built = malloc(sizeof *built);
    built->source = mesh;
    built->device = rtcNewDevice("threads=1,hugepages=1");
    built->scene = rtcNewScene(built->device);
    rtcSetSceneBuildQuality(built->scene,
                            thorough ? RTC_BUILD_QUALITY_HIGH : RTC_BUILD_QUALITY_MEDIUM);
    RTCGeometry geometry = rtcNewGeometry(built->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                               mesh->vertices, 0, sizeof(float3), (size_t)mesh->vertex_count);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh->corners,
                               0, 3 * sizeof(int), (size_t)mesh->triangle_count);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(built->scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(built->scene);
    return built;
}

void embree_mesh_free(embree_mesh *mesh)
{
    rtcReleaseScene(mesh->scene);
    rtcReleaseDevice(mesh->device);
    free(mesh);
}
