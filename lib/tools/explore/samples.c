/* Samples of the level's surfaces: the ground that the search has yet to stand on. */
#include "tools/explore/map.h"
#include "tools/explore/standing.h"

/* In strides. */
#define SPACING 1.4

/* A large solid's samples lie farther apart, but each of its facets has one. */
enum { SAMPLES_A_SOLID = 40000, MOST_SAMPLES = 4000000, SEGMENTS = 16 };

typedef struct {
    const gs_environment *env;
    gs_subgoals *samples;
    gs_map taken;
    gs_mesh_cache cache;

    uint32_t item;
    gs_item_info solid;
    double spacing;
} sampler;

/* Samples are one if they face the same way and share a voxel, which is shallow in that direction.
 */
static uint64_t voxel_of(const sampler *job, gs_vec3 point, gs_vec3 normal)
{
    const gs_vec3 size = gs_abs_each(normal);
    const int axis = size.y >= size.x && size.y >= size.z ? 1 : size.x >= size.z ? 0 : 2;
    const double wide = 1 / (SPACING * job->env->stride);
    const double deep = 1 / job->env->radius;
    const gs_vec3 scale = {axis == 0 ? deep : wide, axis == 1 ? deep : wide,
                           axis == 2 ? deep : wide};
    const uint64_t facing = 2 * (uint64_t)axis + (gs_component(normal, axis) > 0);
    return gs_hash_voxel(gs_hash(job->item, facing), gs_mul_each(point, scale));
}

static bool add_sample(sampler *job, gs_vec3 point, gs_vec3 outward)
{
    const gs_environment *env = job->env;
    const gs_shape *shape = job->solid.shape;
    const uint64_t voxel = voxel_of(job, point, outward);
    if (gs_map_get(&job->taken, voxel) != GS_NONE || job->samples->count == MOST_SAMPLES)
        return true;
    const double side = job->solid.inside == GS_INSIDE_INVERT ? -1 : 1;
    gs_vec3 normal = gs_scale(outward, side);
    if (shape->family != GS_FAMILY_MESH || shape->rounding > 0) {
        const gs_closest closest =
            gs_shape_closest(shape, gs_add_scaled(point, normal, env->radius / 8), &job->cache);
        point = closest.point;
        normal = gs_scale(closest.normal, side);
    }
    const uint32_t frame = gs_frame_of(env, job->item);
    const gs_subgoal sample = {
        gs_site_at(env->origin, frame, gs_add_scaled(point, normal, env->radius)),
        frame == GS_NONE ? normal : gs_to_axes(&shape->axes, normal), job->item, GS_SUBGOAL_GROUND};
    return gs_map_put(&job->taken, voxel, 0) && GS_PUSH(*job->samples, sample);
}

static gs_vec3 twice_area(const gs_facet *facet)
{
    return gs_cross(gs_sub(facet->corner[1], facet->corner[0]),
                    gs_sub(facet->corner[2], facet->corner[0]));
}

static int pieces_in(const sampler *job, double length)
{
    return (int)gs_clamp(ceil(length / job->spacing), 1, SAMPLES_A_SOLID);
}

/* In rows along its longest edge. */
static bool sample_facet(sampler *job, const gs_facet *facet)
{
    const gs_vec3 *corner = facet->corner;
    int apex = 0;
    for (int i = 1; i < 3; i++)
        if (gs_distance(corner[(i + 1) % 3], corner[(i + 2) % 3]) >
            gs_distance(corner[(apex + 1) % 3], corner[(apex + 2) % 3]))
            apex = i;
    const gs_vec3 left = corner[(apex + 1) % 3];
    const gs_vec3 right = corner[(apex + 2) % 3];
    const gs_vec3 area = twice_area(facet);
    if (gs_is_zero(area))
        return true;
    const int rows = pieces_in(job, gs_length(area) / gs_distance(left, right));
    for (int row = 0; row < rows; row++) {
        const gs_vec3 from = gs_lerp(left, corner[apex], (row + 1.0 / 3) / rows);
        const gs_vec3 to = gs_lerp(right, corner[apex], (row + 1.0 / 3) / rows);
        const int count = pieces_in(job, gs_distance(from, to));
        for (int i = 0; i < count; i++)
            if (!add_sample(job, gs_lerp(from, to, (i + 0.5) / count), gs_unit_or(area, GS_UP)))
                return false;
    }
    return true;
}

static bool sample_solid(sampler *job, gs_surface *surface)
{
    surface->count = 0;
    if (!gs_shape_surface(job->solid.shape, SEGMENTS, job->env->bounds, surface))
        return false;
    double area = 0;
    for (size_t i = 0; i < surface->count; i++)
        area += gs_length(twice_area(&surface->items[i])) / 2;
    job->spacing = gs_max(SPACING * job->env->stride, sqrt(area / SAMPLES_A_SOLID));
    for (size_t i = 0; i < surface->count; i++)
        if (!sample_facet(job, &surface->items[i]))
            return false;
    return true;
}

bool gs_sample_surfaces(const gs_environment *env, gs_subgoals *samples)
{
    sampler job = {env, samples};
    gs_surface surface = {0};
    bool room = true;
    for (; room && job.item < gs_world_item_count(env->world); job.item++) {
        job.solid = gs_sim_item(env->origin, job.item);
        room = !(job.solid.solid || job.solid.role == GS_OBSTACLE) || sample_solid(&job, &surface);
    }
    gs_surface_free(&surface);
    gs_map_free(&job.taken);
    return room;
}
