#include "core/gravity/pool.h"

/* Covers the rounding of a dot product of unit vectors in floats. */
#define ROUGH_COSINE 1e-6

/* Whether it is the nearest of its group so far. One that merges still stands for its group. */
static inline bool leads_group(gs_gravity_field *field, const gs_pull *pull)
{
    double *nearest = &field->pool.group_distance[pull->group];
    uint32_t *first = &field->groups.firsts[pull->group];
    if (!gs_mark(&field->groups, pull->group) &&
        (*nearest < pull->distance || (*nearest == pull->distance && *first < pull->item)))
        return false;
    *nearest = pull->distance;
    *first = pull->item;
    return true;
}

GS_KERNEL void offer(gs_pull_pool *pool, const gs_pull *pull, bool merged)
{
    gs_gravity_field *field = pool->field;
    if (pull->added) {
        field->pulls[field->capacity - ++pool->added] = *pull;
        return;
    }
    if (pull->priority > pool->priority) {
        pool->priority = pull->priority;
        pool->waiting = 0;
        field->groups.pass++;
    }
    if (pull->priority < pool->priority || (pull->group != GS_NONE && !leads_group(field, pull)) ||
        merged)
        return;
    const size_t at = pool->waiting++;
    field->pool.x[at] = pull->direction.x;
    field->pool.y[at] = pull->direction.y;
    field->pool.z[at] = pull->direction.z;
    field->pool.distance[at] = pull->distance;
    field->pool.strength[at] = pull->strength;
    field->pool.item[at] = pull->item;
    field->pool.group[at] = pull->group;
}

void gs_pool_offer(gs_pull_pool *pool, const gs_pull *pull)
{
    offer(pool, pull, false);
}

static bool merges_exactly(const gs_pull_pool *pool, size_t at)
{
    const gs_gravity_field *field = pool->field;
    const gs_vec3 direction = gs_pull_in_lane(field, at).direction;
    for (size_t i = 0; i < pool->sum.count; i++)
        if (gs_dot(direction, field->pulls[i].direction) >= field->rules->merge_cosine)
            return true;
    return false;
}

static inline gs_floats rounded(const double *values)
{
    typedef double twice_as_wide __attribute__((vector_size(GS_WIDTH / 4)));
    twice_as_wide lanes;
    memcpy(&lanes, values, sizeof lanes);
    return __builtin_convertvector(lanes, gs_floats);
}

/* Of the `pulling` among GS_WAY_LANES of the field's lanes, those that merge with a kept pull. */
static uint64_t merging_lanes(const gs_pull_pool *pool, size_t first, uint64_t pulling)
{
    const gs_gravity_field *field = pool->field;
    const double cosine = field->rules->merge_cosine;
    const double *const axes[] = {field->lanes->x, field->lanes->y, field->lanes->z};
    gs_ways ways;
#pragma GCC unroll 4
    for (size_t part = 0; part < GS_WAYS_AT_ONCE; part++) {
        ways.best[part] = gs_floats_all(-2);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            ways.way[part][axis] = rounded(&axes[axis][first + part * GS_FLOAT_LANES]);
    }
    for (size_t cone = 0; cosine <= 1 && cone < pool->sum.count; cone++)
        gs_ways_meet_cone(&ways, field->pool.cones, cone);
    uint64_t surely = 0;
    uint64_t perhaps = 0;
#pragma GCC unroll 4
    for (size_t part = 0; part < GS_WAYS_AT_ONCE; part++) {
        surely |= gs_floats_at_most(gs_floats_all((float)(cosine + ROUGH_COSINE)), ways.best[part])
                  << part * GS_FLOAT_LANES;
        perhaps |= gs_floats_at_most(gs_floats_all((float)(cosine - ROUGH_COSINE)), ways.best[part])
                   << part * GS_FLOAT_LANES;
    }
    for (uint64_t doubts = pulling & perhaps & ~surely; doubts;) {
        const int lane = gs_take_bit(&doubts);
        surely |= (uint64_t)merges_exactly(pool, first + (size_t)lane) << lane;
    }
    return surely;
}

static void admit(gs_pull_pool *pool, size_t first)
{
    uint64_t pulling =
        gs_first_bits(pool->queued - first < GS_WAY_LANES ? pool->queued - first : GS_WAY_LANES);
#pragma GCC unroll 4
    for (size_t i = 0; i < GS_WAY_LANES; i += GS_FLOAT_LANES)
        pulling &=
            ~(gs_floats_at_most(gs_floats_all(INFINITY),
                                gs_floats_load(&pool->field->lanes->rough_distance[first + i]))
              << i);
    const uint64_t merging = merging_lanes(pool, first, pulling);
    for (uint64_t left = pool->traits & GS_TRAIT_RANKED ? pulling : pulling & ~merging; left;) {
        const int lane = gs_take_bit(&left);
        const gs_pull pull = gs_pull_in_lane(pool->field, first + (size_t)lane);
        offer(pool, &pull, merging >> lane & 1);
    }
}

void gs_pool_flush(gs_pull_pool *pool)
{
    gs_gravity_field *field = pool->field;
    const gs_vec3 point = pool->pass->probe.position;
    if (pool->queued == 0)
        return;
    for (size_t at = 0; at < pool->queued; at += GS_DOUBLE_LANES) {
        gs_doubles_store(&field->lanes->x[at], gs_doubles_all(point.x));
        gs_doubles_store(&field->lanes->y[at], gs_doubles_all(point.y));
        gs_doubles_store(&field->lanes->z[at], gs_doubles_all(point.z));
    }
    memset(field->lanes->owners, 0, pool->queued);
    GS_WIDE(gs_find_pulls)(field, &pool->pass, pool->queued, pool->traits);
    for (size_t first = 0; first < pool->queued; first += GS_WAY_LANES)
        admit(pool, first);
    pool->queued = 0;
    pool->traits = 0;
}

/* A pull leaves the pool by becoming infinitely far. So is the rest of the last vector. */
static void compact(gs_pull_pool *pool)
{
    const gs_pool_memory all = pool->field->pool;
    const gs_doubles forever = gs_doubles_all(GS_FOREVER);
    size_t to = 0;
    for (size_t first = 0; first < pool->waiting; first += 64) {
        uint64_t left = 0;
        for (size_t i = 0; i < 64 && first + i < pool->waiting; i += GS_DOUBLE_LANES)
            left |= gs_mask_bits(gs_less(gs_doubles_load(&all.distance[first + i]), forever)) << i;
        for (; left; to++) {
            const size_t from = first + (size_t)gs_take_bit(&left);
            all.x[to] = all.x[from];
            all.y[to] = all.y[from];
            all.z[to] = all.z[from];
            all.distance[to] = all.distance[from];
            all.strength[to] = all.strength[from];
            all.item[to] = all.item[from];
            all.group[to] = all.group[from];
        }
    }
    pool->waiting = to;
    gs_doubles_store(&all.distance[to], forever);
}

/* Drops those that merge with a direction, and returns the distance of the nearest that is left. */
static inline double cull_cone(const gs_pull_pool *pool, gs_vec3 direction, double cosine)
{
    const gs_pool_memory all = pool->field->pool;
    const gs_doubles forever = gs_doubles_all(GS_FOREVER);
    gs_doubles least = forever;
    for (size_t at = 0; at < pool->waiting; at += GS_DOUBLE_LANES) {
        const gs_vec3s own = {gs_doubles_load(&all.x[at]), gs_doubles_load(&all.y[at]),
                              gs_doubles_load(&all.z[at])};
        const gs_doubles distance = gs_select(
            gs_no_more(gs_doubles_all(cosine), gs_vec3s_dot(own, gs_vec3s_all(direction))), forever,
            gs_doubles_load(&all.distance[at]));
        gs_doubles_store(&all.distance[at], distance);
        least = gs_doubles_min(least, distance);
    }
    return gs_doubles_least(least);
}

/* The first in the file of those that are just so far. */
static inline size_t find_at(const gs_pull_pool *pool, double distance)
{
    const gs_pool_memory *all = &pool->field->pool;
    size_t best = SIZE_MAX;
    for (size_t first = 0; first < pool->waiting; first += 64) {
        uint64_t equal = 0;
        for (size_t i = 0; i < 64 && first + i < pool->waiting; i += GS_DOUBLE_LANES)
            equal |= gs_mask_bits(gs_same(gs_doubles_load(&all->distance[first + i]),
                                          gs_doubles_all(distance)))
                     << i;
        while (equal) {
            const size_t at = first + (size_t)gs_take_bit(&equal);
            best = best == SIZE_MAX || all->item[at] < all->item[best] ? at : best;
        }
    }
    return best;
}

/* Takes a pull out of the pool. False if a nearer member of its group has entered since. */
static inline bool take(const gs_pull_pool *pool, size_t at, gs_pull *pull)
{
    const gs_pool_memory *all = &pool->field->pool;
    *pull = (gs_pull){{all->x[at], all->y[at], all->z[at]},
                      all->distance[at],
                      all->strength[at],
                      all->item[at],
                      all->group[at],
                      (int)pool->priority,
                      GS_KEPT,
                      GS_NONE};
    all->distance[at] = GS_FOREVER;
    return pull->group == GS_NONE || pool->field->groups.firsts[pull->group] == pull->item;
}

/* When nothing merges, all that is needed is to sort. The groups have been dealt with. */
static void draw_all_at_once(gs_pull_pool *pool, double within)
{
    gs_gravity_field *field = pool->field;
    size_t end = pool->sum.count;
    for (size_t at = 0; at < pool->waiting; at++)
        if (field->pool.distance[at] <= within)
            end += take(pool, at, &field->pulls[end]);
    gs_filter_more(field->rules, field->pulls, end, NULL, &pool->sum);
}

static void draw_one_by_one(gs_pull_pool *pool, double within)
{
    enum { LARGE_POOL = 256, KEPT_BETWEEN_COMPACTIONS = 8 };
    gs_gravity_field *field = pool->field;
    for (double least = cull_cone(pool, GS_UP, 2); least <= within && least < GS_FOREVER;) {
        if (pool->sum.count > 0 && least > field->rules->cutoff * field->pulls->distance)
            break;
        gs_pull *pull = &field->pulls[pool->sum.count];
        const bool kept = take(pool, find_at(pool, least), pull);
        least = cull_cone(pool, pull->direction, kept ? field->rules->merge_cosine : 2);
        if (!kept)
            continue;
        field->pool.cones[0][pool->sum.count] = (float)pull->direction.x;
        field->pool.cones[1][pool->sum.count] = (float)pull->direction.y;
        field->pool.cones[2][pool->sum.count] = (float)pull->direction.z;
        gs_sum_keep(&pool->sum, pull, field->pulls->distance);
        if (pool->waiting > LARGE_POOL && pool->sum.count % KEPT_BETWEEN_COMPACTIONS == 0)
            compact(pool);
    }
}

void gs_pool_draw(gs_pull_pool *pool, double within)
{
    gs_doubles_store(&pool->field->pool.distance[pool->waiting], gs_doubles_all(GS_FOREVER));
    if (pool->field->rules->merge_cosine > 1)
        draw_all_at_once(pool, within);
    else
        draw_one_by_one(pool, within);
    compact(pool);
}
