/* The pulls of up to 64 attractors, found and filtered side by side. */
#include "base/double_lanes.h"
#include "gravity/kernels.h"

/* The doubles that an item or a mover starts with. */
enum {
    RANGE_MIN,
    RANGE_MAX,
    FACTOR,
    HALF,
    ROUNDING = HALF + 3,
    POSITION,
    AXIS_X = POSITION + 3,
    AXIS_Y = AXIS_X + 3,
    RECORD = AXIS_Y + 3
};

_Static_assert(offsetof(gs_item, shape.size) == HALF * sizeof(double) &&
                   offsetof(gs_item, shape.position) == POSITION * sizeof(double) &&
                   offsetof(gs_item, shape.axes.z) == RECORD * sizeof(double) &&
                   offsetof(gs_item, shape) == offsetof(gs_mover_state, shape),
               "the kernel reads items as rows of doubles");

/* Most lists fit in this many lanes, and then take a path whose loops have a fixed length. */
enum { USUAL_LANES = 16 };

typedef struct {
    gs_doubles member[RECORD];
    gs_vec3s x, y, z;
    gs_vec3s away; /* from the core, in the shape's own axes */
    gs_doubles length;
} boxes;

typedef struct {
    double x[GS_NEARBY_MOST], y[GS_NEARBY_MOST], z[GS_NEARBY_MOST];
    double distance[GS_NEARBY_MOST], strength[GS_NEARBY_MOST];
} pull_lanes;

static inline uint64_t first_bits(size_t count)
{
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

static inline gs_vec3s vector_at(const gs_doubles *members)
{
    return (gs_vec3s){members[0], members[1], members[2]};
}

static inline gs_doubles overshoot(gs_doubles half, gs_doubles along)
{
    return along - gs_doubles_min(gs_doubles_max(along, -half), half);
}

/* gs_box_nearest, up to the length. A box looks the same in a mirror, so either sign of z will do.
 */
GS_KERNEL void measure_boxes(const double *const *records, gs_vec3 point, boxes *box)
{
#pragma GCC unroll 8
    for (int first = 0; first < RECORD; first += GS_DOUBLE_LANES) {
#pragma GCC unroll 8
        for (int lane = 0; lane < GS_DOUBLE_LANES; lane++)
            box->member[first + lane] = gs_doubles_load(records[lane] + first);
        gs_doubles_transpose(&box->member[first]);
    }
    const gs_vec3s half = vector_at(&box->member[HALF]);
    const gs_vec3s from = gs_vec3s_sub(gs_vec3s_all(point), vector_at(&box->member[POSITION]));
    box->x = vector_at(&box->member[AXIS_X]);
    box->y = vector_at(&box->member[AXIS_Y]);
    box->z = gs_vec3s_cross(box->x, box->y);
    box->away = (gs_vec3s){overshoot(half.x, gs_vec3s_dot(box->x, from)),
                           overshoot(half.y, gs_vec3s_dot(box->y, from)),
                           overshoot(half.z, gs_vec3s_dot(box->z, from))};
    box->length = gs_doubles_sqrt(gs_vec3s_dot(box->away, box->away));
}

size_t GS_WIDE(gs_keep_reaching)(const gs_scene *scene, uint32_t *ids, size_t count, gs_vec3 point,
                                 double padded)
{
    size_t kept = 0;
    for (size_t first = 0; first < count; first += GS_DOUBLE_LANES) {
        const double *records[GS_DOUBLE_LANES];
        uint32_t own[GS_DOUBLE_LANES];
        for (size_t lane = 0; lane < GS_DOUBLE_LANES; lane++) {
            own[lane] = ids[first + lane < count ? first + lane : first];
            records[lane] = &gs_scene_item(scene, own[lane])->range.min;
        }
        boxes box;
        measure_boxes(records, point, &box);
        const uint64_t reaching =
            first_bits(count - first) &
            gs_doubles_at_most(box.length - box.member[ROUNDING],
                               (box.member[RANGE_MAX] + padded) * (1 + 1e-12));
        for (size_t lane = 0; lane < GS_DOUBLE_LANES; lane++) {
            ids[kept] = own[lane];
            kept += reaching >> lane & 1;
        }
    }
    return kept;
}

/* gs_pull_of for one vector of lanes. Returns those that pull, and notes in `deep` those where the
 * point is in the core, which this does not handle. */
GS_KERNEL uint64_t pull_boxes(const gs_scene *scene, const gs_nearby *nearby, gs_vec3 point,
                              size_t first, pull_lanes *pulls, uint64_t *deep)
{
    const double *records[GS_DOUBLE_LANES];
    const gs_item *items = scene->level->items.items;
    if (nearby->traits & GS_TRAIT_MOVES) {
#pragma GCC unroll 8
        for (size_t lane = 0; lane < GS_DOUBLE_LANES; lane++)
            records[lane] = gs_entry_record(scene, nearby->ids[first + lane]);
    } else {
#pragma GCC unroll 8
        for (size_t lane = 0; lane < GS_DOUBLE_LANES; lane++)
            records[lane] = &items[nearby->ids[first + lane]].range.min;
    }
    boxes box;
    measure_boxes(records, point, &box);
    const gs_doubles factor = box.member[FACTOR];
    const gs_vec3s local = gs_vec3s_scale(box.away, gs_doubles_flip(-1 / box.length, factor));
    const gs_vec3s direction = gs_vec3s_add_scaled(
        gs_vec3s_add_scaled(gs_vec3s_scale(box.x, local.x), box.y, local.y), box.z, local.z);
    const gs_doubles distance = gs_doubles_abs(box.length - box.member[ROUNDING]);
    gs_doubles_store(&pulls->x[first], direction.x);
    gs_doubles_store(&pulls->y[first], direction.y);
    gs_doubles_store(&pulls->z[first], direction.z);
    gs_doubles_store(&pulls->distance[first], distance);
    gs_doubles_store(&pulls->strength[first], gs_doubles_abs(factor));
    *deep |= gs_doubles_at_most(box.length, gs_doubles_all(1e-150)) << first;
    return (gs_doubles_at_most(box.member[RANGE_MIN], distance) &
            gs_doubles_at_most(distance, box.member[RANGE_MAX]))
           << first;
}

static uint64_t pull_one_by_one(const gs_scene *scene, const gs_probe *probe,
                                const gs_nearby *nearby, uint64_t lanes, gs_mesh_cache *meshes,
                                pull_lanes *pulls)
{
    uint64_t pulling = 0;
    while (lanes) {
        const int lane = gs_take_bit(&lanes);
        const gs_pull pull =
            gs_pull_of(scene, gs_entry_item(scene, nearby->ids[lane]), probe, meshes);
        pulls->x[lane] = pull.direction.x;
        pulls->y[lane] = pull.direction.y;
        pulls->z[lane] = pull.direction.z;
        pulls->distance[lane] = pull.distance;
        pulls->strength[lane] = pull.strength;
        pulling |= (uint64_t)(pull.verdict == GS_KEPT) << lane;
    }
    return pulling;
}

static inline gs_vec3 direction_in(const pull_lanes *pulls, int lane)
{
    return (gs_vec3){pulls->x[lane], pulls->y[lane], pulls->z[lane]};
}

static inline const gs_item *item_in(const gs_scene *scene, const gs_nearby *nearby, int lane)
{
    return gs_scene_item(scene, gs_entry_item(scene, nearby->ids[lane]));
}

static uint64_t of_highest_priority(const gs_scene *scene, const gs_nearby *nearby, uint64_t lanes)
{
    uint64_t best = 0;
    for (int highest = INT32_MIN; lanes;) {
        const int lane = gs_take_bit(&lanes);
        const int priority = item_in(scene, nearby, lane)->priority;
        best = (priority > highest ? 0 : best) | (uint64_t)(priority >= highest) << lane;
        highest = priority > highest ? priority : highest;
    }
    return best;
}

/* Equal distances go by the order of the file, which is left to the scalar filter. */
static gs_pull_sum filter_with_ties(gs_gravity_field *field, const gs_nearby *nearby,
                                    const pull_lanes *pulls, uint64_t lanes)
{
    size_t count = 0;
    while (lanes) {
        const int lane = gs_take_bit(&lanes);
        const uint32_t id = gs_entry_item(field->scene, nearby->ids[lane]);
        field->pulls[count++] =
            (gs_pull){direction_in(pulls, lane), pulls->distance[lane], pulls->strength[lane], id,
                      gs_scene_item(field->scene, id)->group};
    }
    return gs_filter_pulls(field->rules, field->pulls, count, &field->groups);
}

/* Sorts by counting, for each pull, those that are nearer. False if two are equally far. */
GS_KERNEL bool order_by_distance(const pull_lanes *pulls, uint64_t pulling, size_t width,
                                 uint8_t *order)
{
    uint64_t ranks = 0;
    for (uint64_t left = pulling; left;) {
        const int lane = gs_take_bit(&left);
        const gs_doubles own = gs_doubles_all(pulls->distance[lane]);
        uint64_t not_nearer = 0;
#pragma GCC unroll 2
        for (size_t i = 0; i < width; i += GS_DOUBLE_LANES)
            not_nearer |= gs_doubles_at_most(own, gs_doubles_load(&pulls->distance[i])) << i;
        const int rank = __builtin_popcountll(pulling & ~not_nearer);
        order[rank] = (uint8_t)lane;
        ranks |= (uint64_t)1 << rank;
    }
    return __builtin_popcountll(ranks) == __builtin_popcountll(pulling);
}

GS_KERNEL uint64_t merging_with(const pull_lanes *pulls, gs_vec3 direction, size_t width,
                                double cosine)
{
    uint64_t lanes = 0;
#pragma GCC unroll 2
    for (size_t i = 0; i < width; i += GS_DOUBLE_LANES) {
        const gs_vec3s others = {gs_doubles_load(&pulls->x[i]), gs_doubles_load(&pulls->y[i]),
                                 gs_doubles_load(&pulls->z[i])};
        lanes |= gs_doubles_at_most(gs_doubles_all(cosine),
                                    gs_vec3s_dot(gs_vec3s_all(direction), others))
                 << i;
    }
    return lanes;
}

/* Marks each group as it is met, and leaves only the nearest of each in `order`. */
static int nearest_of_groups(gs_gravity_field *field, const gs_nearby *nearby, uint8_t *order,
                             int count)
{
    int kept = 0;
    field->groups.pass++;
    for (int i = 0; i < count; i++) {
        const uint32_t group = item_in(field->scene, nearby, order[i])->group;
        order[kept] = order[i];
        kept += group == GS_NONE || gs_mark(&field->groups, group);
    }
    return kept;
}

/* The end of gs_filter_pulls. A dropped pull is added with a weight of 0, which saves a branch. */
GS_KERNEL void add_up(const gs_gravity_rules *rules, const pull_lanes *pulls, size_t width,
                      const uint8_t *order, int count, gs_pull_sum *sum)
{
    const double nearest = pulls->distance[order[0]];
    const double farthest = rules->cutoff * nearest;
    const double cosine = rules->merge_cosine;
    uint64_t kept = (uint64_t)1 << order[0];
    gs_vec3 others = GS_ZERO;
    double total = pulls->strength[order[0]];
    sum->nearest_term = gs_scale(direction_in(pulls, order[0]), total);
    for (int i = 1; i < count && !(pulls->distance[order[i]] > farthest); i++) {
        const int lane = order[i];
        const gs_vec3 direction = direction_in(pulls, lane);
        const bool keep = !(merging_with(pulls, direction, width, cosine) & kept);
        const double ratio = nearest / pulls->distance[lane];
        const double weight = pulls->strength[lane] * (ratio * ratio) * keep;
        others = gs_add_scaled(others, direction, weight);
        total += weight;
        kept |= (uint64_t)keep << lane;
    }
    sum->other_terms = others;
    sum->weight = total;
    sum->count = (uint32_t)__builtin_popcountll(kept);
}

GS_KERNEL void sum_lanes(gs_gravity_field *field, const gs_probe *probe, const gs_nearby *nearby,
                         size_t width, gs_mesh_cache *meshes, gs_pull_sum *sum)
{
    const gs_scene *scene = field->scene;
    _Alignas(64) pull_lanes pulls;
    uint64_t pulling = 0;
    uint64_t deep = 0;
#pragma GCC unroll 2
    for (size_t i = 0; i < width; i += GS_DOUBLE_LANES)
        pulling |= pull_boxes(scene, nearby, probe->position, i, &pulls, &deep);
    const uint64_t done = first_bits(nearby->plain) & ~deep;
    pulling &= done;
    if (done != first_bits(nearby->count))
        pulling |= pull_one_by_one(scene, probe, nearby, first_bits(nearby->count) & ~done, meshes,
                                   &pulls);
    gs_meter_pulls_found(scene->meter);

    if (nearby->traits & GS_TRAIT_RANKED)
        pulling = of_highest_priority(scene, nearby, pulling);
    uint8_t order[GS_NEARBY_MOST];
    if (!pulling || !order_by_distance(&pulls, pulling, width, order)) {
        *sum = filter_with_ties(field, nearby, &pulls, pulling);
        return;
    }
    int count = __builtin_popcountll(pulling);
    if (nearby->traits & GS_TRAIT_RANKED)
        count = nearest_of_groups(field, nearby, order, count);
    sum->nearest = gs_entry_item(scene, nearby->ids[order[0]]);
    add_up(field->rules, &pulls, width, order, count, sum);
}

void GS_WIDE(gs_sum_nearby)(gs_gravity_field *field, const gs_probe *probe, const gs_nearby *nearby,
                            gs_mesh_cache *meshes, gs_pull_sum *sum)
{
    if (GS_WIDTH == 512 && nearby->count <= USUAL_LANES)
        sum_lanes(field, probe, nearby, USUAL_LANES, meshes, sum);
    else
        sum_lanes(field, probe, nearby, nearby->count, meshes, sum);
}
