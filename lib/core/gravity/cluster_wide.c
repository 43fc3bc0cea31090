/* The pulls of clusters: through the index where only the nearest can count, or else shell by shell
 * outward from the point.
 *
 * Every pull that is kept hides all that lies wholly within its merge cone. Each shell finds the
 * exact pulls only of the members that no cone hides, and filters them. A handful of shells covers
 * every direction. */
#include "core/gravity/pool.h"

#include <float.h>

/* With more than this many within the cutoff, shells are quicker. */
enum { MOST_TRIED = 96 };

/* How many members the first shell is meant to hold, and how many times as many are within each
 * next. */
enum { FIRST_SHELL = 20, SHELL_GROWTH = 8 };

/* Most of a block's members lie within this share of its outline's radius. */
#define CORE 0.7F

/* A block is held against no more of the cones that may touch it than this. */
enum { MOST_CONES = 64 };

static const gs_pull_cluster *cluster_of(const gs_pull_pool *pool, uint32_t entry)
{
    return &pool->field->scene->clusters.items[entry & (GS_CHECKED_ENTRY - 1)];
}

static inline bool counts(const gs_pull_pool *pool, uint32_t entry, uint32_t id)
{
    const gs_scene *scene = pool->field->scene;
    if (scene->traits[id] & (GS_TRAIT_APART | GS_TRAIT_OFF) ||
        (entry & GS_CHECKED_ENTRY && !gs_zoning_admits(&pool->field->zoning, id)))
        return false;
    gs_meter_note(scene->meter, GS_LAYER_PULLS, (gs_id_view){&id, 1}, pool->pass->probe.position);
    return true;
}

typedef struct {
    gs_pull_pool *pool;
    uint32_t entry;
    size_t tried;
    double limit; /* no farther one of the cluster can count */
} index_search;

static double bound_of(const index_search *near)
{
    const double padded = gs_padded_reach(near->pool->pass->probe.position, near->limit);
    return near->tried > MOST_TRIED ? -1 : padded * padded;
}

static double try_member(void *context, uint32_t id)
{
    index_search *near = context;
    gs_pull_pool *pool = near->pool;
    near->tried++;
    if (!counts(pool, near->entry, id))
        return bound_of(near);
    const gs_pull pull = gs_pull_of(pool->field->scene, id, &pool->pass->probe, pool->pass->meshes);
    if (pull.verdict == GS_KEPT && pull.distance <= near->limit) {
        const double most =
            cluster_of(pool, near->entry)->is_one_group ? 1 : pool->field->rules->cutoff;
        near->limit = gs_min(near->limit, most * pull.distance);
        gs_pool_offer(pool, &pull);
    }
    return bound_of(near);
}

/* No pull of a priority can count beyond this, by those that have entered the pool. */
static double limit_of(const gs_pull_pool *pool, int priority)
{
    const gs_gravity_field *field = pool->field;
    if (pool->priority != priority || isinf(field->rules->cutoff))
        return GS_FOREVER;
    double nearest = pool->sum.count > 0 ? field->pulls->distance : GS_FOREVER;
    for (size_t i = 0; pool->sum.count == 0 && i < pool->waiting; i++)
        nearest = gs_min(nearest, field->pool.distance[i]);
    return field->rules->cutoff * nearest;
}

/* False, and with nothing added to the pool, if it has to be searched by shells. */
static bool search_index(gs_pull_pool *pool, uint32_t entry)
{
    const gs_pull_cluster *cluster = cluster_of(pool, entry);
    if (!cluster->is_one_group && isinf(pool->field->rules->cutoff))
        return false;
    const size_t before = pool->priority == cluster->priority ? pool->waiting : 0;
    index_search near = {pool, entry, 0, limit_of(pool, cluster->priority)};
    gs_index_nearest(&cluster->index, pool->pass->probe.position, gs_splat(1), bound_of(&near),
                     try_member, &near);
    if (near.tried > MOST_TRIED && pool->priority == cluster->priority)
        pool->waiting = before;
    return near.tried <= MOST_TRIED;
}

/* A cluster as seen from the point. */
typedef struct {
    const gs_pull_cluster *cluster;
    uint32_t entry;
    float point[3];
    float error; /* of any length */
    float cosine, sine;
    float inner, outer; /* the shell holds what may be as near as the second, but not the first */
} view;

static view view_of(const gs_pull_pool *pool, uint32_t entry, gs_span shell)
{
    const gs_pull_cluster *cluster = cluster_of(pool, entry);
    const gs_vec3 position = pool->pass->probe.position;
    const gs_vec3 from = gs_sub(position, cluster->origin);
    const double error = 4e-6 * (gs_largest(from) + cluster->extent) +
                         gs_slop(gs_largest(position) + gs_largest(cluster->origin));
    const double cosine = gs_max(pool->field->rules->merge_cosine, 0);
    return (view){cluster,
                  entry,
                  {(float)from.x, (float)from.y, (float)from.z},
                  (float)error,
                  (float)cosine,
                  (float)sqrt(gs_max(1 - cosine * cosine, 0)),
                  (float)(shell.min + error),
                  (float)(shell.max + error)};
}

/* Returns the squared distances. */
GS_KERNEL gs_floats ways_to(const gs_pull_cluster_spheres *spheres, size_t lane, const float *point,
                            gs_floats *way)
{
    gs_floats squared = gs_floats_all(0);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        way[axis] = gs_floats_load(&spheres->centre[axis][lane]) - point[axis];
        squared = gs_floats_mul_add(way[axis], way[axis], squared);
    }
    return squared;
}

/* The lanes whose length, given by its square, is at most a limit that may be negative. */
GS_KERNEL uint64_t no_longer(gs_floats squared, gs_floats limit)
{
    return gs_floats_at_most(squared, limit * gs_floats_abs(limit));
}

/* The kept pulls whose cones may touch a block. */
typedef struct {
    float *const *axes;
    uint32_t chosen[MOST_CONES + GS_FLOAT_LANES];
    size_t count;
} cone_list;

/* A bit for each of a block's members. */
typedef struct {
    uint64_t within_inner, within_outer, hidden;
} visibility;

/* A sphere of radius r at distance D is within a cone of half-angle M if the cone's axis has a dot
 * product of at least D cos M + r sin M with the way to it. */
GS_KERNEL void find_visibility(const view *from, const gs_pull_cluster_block *block, size_t first,
                               const cone_list *cones, visibility *seen)
{
    gs_ways ways;
    gs_floats squares[GS_WAYS_AT_ONCE];
#pragma GCC unroll 4
    for (size_t part = 0; part < GS_WAYS_AT_ONCE; part++) {
        const size_t lane = first + part * GS_FLOAT_LANES;
        const gs_floats radius = gs_floats_load(&block->bounds.radius[lane]);
        gs_floats *way = ways.way[part];
        squares[part] = ways_to(&block->bounds, lane, from->point, way);
        seen->within_inner |= no_longer(squares[part], radius + from->inner) << lane;
        seen->within_outer |= no_longer(squares[part], radius + from->outer) << lane;
        if (from->cluster->has_groups)
            squares[part] = ways_to(&block->aims, lane, from->point, way);
        if (from->cluster->pushes) {
            way[0] = -way[0];
            way[1] = -way[1];
            way[2] = -way[2];
        }
        ways.best[part] = gs_floats_all(0);
    }
    for (size_t i = 0; i < cones->count; i++)
        gs_ways_meet_cone(&ways, cones->axes, cones->chosen[i]);
#pragma GCC unroll 4
    for (size_t part = 0; part < GS_WAYS_AT_ONCE; part++) {
        const size_t lane = first + part * GS_FLOAT_LANES;
        const gs_floats spare =
            gs_floats_load(&block->aims.radius[lane]) * from->sine + from->error;
        seen->hidden |=
            no_longer(squares[part] * (from->cosine * from->cosine), ways.best[part] - spare)
            << lane;
    }
}

/* One that is left out only costs time. */
GS_KERNEL void choose_cones(const gs_pull_pool *pool, const view *from, size_t block,
                            float distance, cone_list *cones)
{
    const gs_pull_cluster_spheres *outlines = &from->cluster->outlines[block / GS_CLUSTER_BLOCK];
    const size_t lane = block % GS_CLUSTER_BLOCK;
    const float radius = outlines->radius[lane] * CORE;
    const float least =
        distance > radius
            ? (distance - radius * radius / (2 * distance)) * from->cosine - radius * from->sine
            : -FLT_MAX;
    const size_t kept = from->cosine <= 1 ? pool->sum.count : 0;
    gs_floats way[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        way[axis] = gs_floats_all((outlines->centre[axis][lane] - from->point[axis]) *
                                  (from->cluster->pushes ? -1.0F : 1.0F));
    gs_float_bits places = gs_lane_numbers();
    size_t count = 0;
    cones->axes = pool->field->pool.cones;
    for (size_t first = 0; first < kept && count < MOST_CONES; first += GS_FLOAT_LANES) {
        gs_floats dot = gs_floats_load(&cones->axes[0][first]) * way[0];
        dot = gs_floats_mul_add(gs_floats_load(&cones->axes[1][first]), way[1], dot);
        dot = gs_floats_mul_add(gs_floats_load(&cones->axes[2][first]), way[2], dot);
        const uint64_t touching =
            gs_floats_at_most(gs_floats_all(least), dot) & gs_first_bits(kept - first);
        gs_pack_lanes(&cones->chosen[count], &places, touching);
        count += (size_t)__builtin_popcountll(touching);
        places += GS_FLOAT_LANES;
    }
    cones->count = count;
}

/* Returns whether any of its members beyond the shell is still visible. */
GS_KERNEL bool open_block(gs_pull_pool *pool, const view *from, size_t number,
                          const cone_list *cones)
{
    const gs_scene *scene = pool->field->scene;
    const gs_pull_cluster_block *block = &from->cluster->blocks[number];
    visibility seen = {0};
    for (size_t first = 0; first < GS_CLUSTER_BLOCK; first += GS_WAY_LANES)
        find_visibility(from, block, first, cones, &seen);
    const uint64_t visible =
        gs_first_bits(from->cluster->count - number * GS_CLUSTER_BLOCK) & ~seen.hidden;
    for (uint64_t lanes = visible & seen.within_outer & ~seen.within_inner; lanes;) {
        const uint32_t id = block->id[gs_take_bit(&lanes)];
        if (counts(pool, from->entry, id))
            gs_pool_queue(pool, gs_entry_of(scene, id), scene->traits[id]);
    }
    return visible & ~seen.within_outer;
}

static inline gs_floats outline_radii(const gs_pull_cluster *cluster, size_t block)
{
    return gs_floats_load(
        &cluster->outlines[block / GS_CLUSTER_BLOCK].radius[block % GS_CLUSTER_BLOCK]);
}

/* A block that is done with is put at minus infinity, which is behind every later shell.
 * The cones of several are chosen at once, so that none has to be waited for. */
static void queue_shell(gs_pull_pool *pool, const view *from, float *distances)
{
    const size_t blocks = gs_pull_cluster_blocks(from->cluster->count);
    for (size_t first = 0; first < blocks; first += GS_FLOAT_LANES) {
        const gs_floats distance = gs_floats_load(&distances[first]);
        const gs_floats reach = outline_radii(from->cluster, first) + from->error;
        const uint64_t open = gs_first_bits(blocks - first) &
                              gs_floats_at_most(distance - reach, gs_floats_all(from->outer)) &
                              gs_floats_at_most(gs_floats_all(from->inner), distance + reach);
        cone_list cones[GS_FLOAT_LANES];
        for (uint64_t left = open; left;) {
            const size_t lane = (size_t)gs_take_bit(&left);
            choose_cones(pool, from, first + lane, distances[first + lane], &cones[lane]);
        }
        for (uint64_t left = open; left;) {
            const size_t lane = (size_t)gs_take_bit(&left);
            distances[first + lane] = open_block(pool, from, first + lane, &cones[lane])
                                          ? distances[first + lane]
                                          : -INFINITY;
        }
    }
}

/* Finds the distance to each outline's centre, and returns how many members there are. */
static size_t measure_outlines(const gs_pull_pool *pool, gs_id_view clusters)
{
    float *distances = pool->field->block_distances;
    size_t members = 0;
    for (size_t i = 0; i < clusters.count; i++) {
        const view from = view_of(pool, clusters.ids[i], (gs_span){0, 0});
        for (size_t block = 0; block < gs_pull_cluster_blocks(from.cluster->count);
             block += GS_FLOAT_LANES) {
            gs_floats way[3];
            gs_floats_store(
                &distances[block],
                gs_floats_sqrt(ways_to(&from.cluster->outlines[block / GS_CLUSTER_BLOCK],
                                       block % GS_CLUSTER_BLOCK, from.point, way)));
        }
        distances += gs_pull_cluster_outline_room(from.cluster);
        members += from.cluster->count;
    }
    return members;
}

/* Roughly how many members are within a radius, by how far that reaches across each outline. */
static float members_within(const gs_pull_pool *pool, gs_id_view clusters, float radius)
{
    const float *distances = pool->field->block_distances;
    gs_floats blocks = gs_floats_all(0);
    for (size_t i = 0; i < clusters.count; i++) {
        const gs_pull_cluster *cluster = cluster_of(pool, clusters.ids[i]);
        for (size_t block = 0; block < gs_pull_cluster_blocks(cluster->count);
             block += GS_FLOAT_LANES) {
            const gs_floats own = outline_radii(cluster, block);
            const gs_floats across = (radius - gs_floats_load(&distances[block]) + own) / (2 * own);
            const gs_floats share =
                gs_floats_min(gs_floats_max(across, gs_floats_all(0)), gs_floats_all(1));
            /* The lanes past the last block have no radius. */
            blocks += (gs_floats)((gs_float_bits)(share * share * share) & (own > 0));
        }
        distances += gs_pull_cluster_outline_room(cluster);
    }
    float sum = 0;
    for (int lane = 0; lane < GS_FLOAT_LANES; lane++)
        sum += blocks[lane];
    return sum * GS_CLUSTER_BLOCK;
}

/* A radius beyond the last that takes in about that many: by doubling, then by halving the gap. */
static double next_radius(const gs_pull_pool *pool, gs_id_view clusters, double last, double wanted)
{
    double low = gs_max(last, 0);
    double high = GS_FOREVER;
    double radius = last > 0 ? 1.5 * last : (double)(pool->field->block_distances[0] + 1e-6F);
    for (int i = 0; i < 40; i++) {
        const double found = (double)members_within(pool, clusters, (float)radius);
        if (found > 0.75 * wanted && found < 1.33 * wanted)
            break;
        *(found < wanted ? &low : &high) = radius;
        radius = isinf(high) ? 2 * radius : (low + high) / 2;
    }
    return radius;
}

static void search_shells(gs_pull_pool *pool, gs_id_view clusters, int priority)
{
    const double members = (double)measure_outlines(pool, clusters);
    gs_span shell = {0, -GS_FOREVER};
    for (size_t wanted = FIRST_SHELL; shell.max < limit_of(pool, priority);
         wanted *= SHELL_GROWTH) {
        const double radius = 1.5 * (double)wanted < members
                                  ? next_radius(pool, clusters, shell.max, (double)wanted)
                                  : GS_FOREVER;
        shell = (gs_span){shell.max, gs_min(radius, limit_of(pool, priority))};
        float *distances = pool->field->block_distances;
        for (size_t i = 0; i < clusters.count; i++) {
            const view from = view_of(pool, clusters.ids[i], shell);
            queue_shell(pool, &from, distances);
            distances += gs_pull_cluster_outline_room(from.cluster);
        }
        gs_pool_flush(pool);
        if (pool->priority == priority)
            gs_pool_draw(pool, shell.max);
    }
}

/* Takes the first of the clusters, and all of its priority. Returns how many those are. */
static size_t search_one_priority(gs_pull_pool *pool, gs_id_view clusters)
{
    const int priority = cluster_of(pool, clusters.ids[0])->priority;
    uint32_t *by_shells = pool->field->cluster_entries;
    size_t left = 0;
    size_t count = 0;
    for (; count < clusters.count && cluster_of(pool, clusters.ids[count])->priority == priority;
         count++)
        if (!search_index(pool, clusters.ids[count]))
            by_shells[left++] = clusters.ids[count];
    if (left > 0)
        search_shells(pool, (gs_id_view){by_shells, left}, priority);
    return count;
}

void GS_WIDE(gs_sum_long_list)(gs_gravity_field *field, const gs_pass *pass, gs_id_view list)
{
    gs_pull_pool pool = {field, pass, GS_NO_PULLS, .priority = INT64_MIN};
    size_t next = gs_without_clusters(list).count;
    for (size_t i = 0; i < next; i++)
        gs_pool_queue(&pool, list.ids[i], pass->nearby->traits);
    gs_pool_flush(&pool);
    gs_meter_lap(field->scene->meter, GS_FINDING_PULLS);
    if (next < list.count && list.ids[next] & GS_CHECKED_ENTRY)
        gs_zoning_set(&field->zoning, field->scene, pass->zones);
    while (next < list.count && cluster_of(&pool, list.ids[next])->priority >= pool.priority)
        next += search_one_priority(&pool, (gs_id_view){list.ids + next, list.count - next});
    gs_pool_draw(&pool, GS_FOREVER);
    *pass->sum = pool.sum;
    gs_pass_finish_from_end(field, pass, pool.added);
    gs_meter_lap(field->scene->meter, GS_FILTERING_PULLS);
}
