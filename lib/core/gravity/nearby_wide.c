/* The pulls of up to 64 attractors a body, found and filtered side by side. Each step is done for
 * a whole batch of bodies before the next, so that one body's square roots and divisions run while
 * the next body's are set up. */
#include "base/double_lanes.h"
#include "core/geometry/box.h"
#include "core/gravity/kernels.h"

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

/* One body's part of the field's lanes. */
typedef struct {
    const gs_pass *pass;
    gs_pull_lanes *lanes;
    size_t first, width;
    uint64_t pulling;
    uint64_t deep; /* the point is in the core, which the vector code does not handle */
    int count;     /* in `order`; 0 leaves the pulls to the scalar filter */
    uint8_t order[GS_NEARBY_MOST];
} pull_list;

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
            gs_first_bits(count - first) &
            gs_doubles_at_most(box.length - box.member[ROUNDING],
                               (box.member[RANGE_MAX] + padded) * (1 + 1e-12));
        for (size_t lane = 0; lane < GS_DOUBLE_LANES; lane++) {
            ids[kept] = own[lane];
            kept += reaching >> lane & 1;
        }
    }
    return kept;
}

GS_KERNEL void find_records(const gs_scene *scene, const gs_nearby *nearby, size_t first,
                            const double **records)
{
    const gs_item *items = scene->level->items.items;
    if (nearby->traits & (GS_TRAIT_MOVES | GS_TRAIT_ADDED)) {
#pragma GCC unroll 8
        for (size_t lane = 0; lane < GS_DOUBLE_LANES; lane++)
            records[lane] = gs_entry_record(scene, nearby->ids[first + lane]);
    } else {
#pragma GCC unroll 8
        for (size_t lane = 0; lane < GS_DOUBLE_LANES; lane++)
            records[lane] = &items[nearby->ids[first + lane]].range.min;
    }
}

GS_KERNEL void fetch_records(const gs_scene *scene, const gs_nearby *nearby, size_t first)
{
    const double *records[GS_DOUBLE_LANES];
    find_records(scene, nearby, first, records);
#pragma GCC unroll 8
    for (size_t lane = 0; lane < GS_DOUBLE_LANES; lane++) {
        __builtin_prefetch(records[lane]);
        __builtin_prefetch(records[lane] + RECORD / 2);
        if (nearby->traits & (GS_TRAIT_INTRICATE | GS_TRAIT_RANKED))
            __builtin_prefetch(&((const gs_item *)records[lane])->inside);
    }
}

/* gs_pull_of for one vector of lanes. */
GS_KERNEL void pull_boxes(const gs_scene *scene, pull_list *list, size_t first)
{
    const gs_nearby *nearby = list->pass->nearby;
    const double *records[GS_DOUBLE_LANES];
    find_records(scene, nearby, first, records);
    boxes box;
    measure_boxes(records, list->pass->probe.position, &box);
    const gs_doubles factor = box.member[FACTOR];
    const gs_vec3s away = gs_vec3s_add_scaled(
        gs_vec3s_add_scaled(gs_vec3s_scale(box.x, box.away.x), box.y, box.away.y), box.z,
        box.away.z);
    const gs_vec3s direction =
        gs_vec3s_scale(away, gs_doubles_flip(gs_doubles_all(-1), factor) / box.length);
    const gs_doubles distance = gs_doubles_abs(box.length - box.member[ROUNDING]);
    const size_t at = list->first + first;
    gs_doubles_store(&list->lanes->x[at], direction.x);
    gs_doubles_store(&list->lanes->y[at], direction.y);
    gs_doubles_store(&list->lanes->z[at], direction.z);
    gs_doubles_store(&list->lanes->distance[at], distance);
    gs_doubles_store(&list->lanes->strength[at], gs_doubles_abs(factor));
    list->deep |= gs_doubles_at_most(box.length, gs_doubles_all(GS_BOX_TOUCHING)) << first;
    list->pulling |= (gs_doubles_at_most(box.member[RANGE_MIN], distance) &
                      gs_doubles_at_most(distance, box.member[RANGE_MAX]))
                     << first;
}

static inline void pull_the_rest(const gs_scene *scene, pull_list *list)
{
    const gs_pass *pass = list->pass;
    const uint64_t done = gs_first_bits(pass->nearby->plain) & ~list->deep;
    list->pulling &= done;
    for (uint64_t rest = gs_first_bits(pass->nearby->count) & ~done; rest;) {
        const int lane = gs_take_bit(&rest);
        const size_t at = list->first + (size_t)lane;
        const gs_pull pull = gs_pull_of(scene, gs_entry_item(scene, pass->nearby->ids[lane]),
                                        &pass->probe, pass->meshes);
        list->lanes->x[at] = pull.direction.x;
        list->lanes->y[at] = pull.direction.y;
        list->lanes->z[at] = pull.direction.z;
        list->lanes->distance[at] = pull.distance;
        list->lanes->strength[at] = pull.strength;
        list->pulling |= (uint64_t)(pull.verdict == GS_KEPT) << lane;
    }
}

static inline gs_vec3 direction_at(const gs_pull_lanes *lanes, size_t at)
{
    return (gs_vec3){lanes->x[at], lanes->y[at], lanes->z[at]};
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

/* Sorts by counting, for each pull, those that are nearer. Equal distances go by the order of the
 * file, which is left to the scalar filter. */
GS_KERNEL void order_by_distance(pull_list *list, size_t width)
{
    const double *distances = &list->lanes->distance[list->first];
    const uint64_t pulling = list->pulling;
    uint64_t ranks = 0;
    for (uint64_t left = pulling; left;) {
        const int lane = gs_take_bit(&left);
        const gs_doubles own = gs_doubles_all(distances[lane]);
        uint64_t not_nearer = 0;
#pragma GCC unroll 2
        for (size_t i = 0; i < width; i += GS_DOUBLE_LANES)
            not_nearer |= gs_doubles_at_most(own, gs_doubles_load(&distances[i])) << i;
        const int rank = __builtin_popcountll(pulling & ~not_nearer);
        list->order[rank] = (uint8_t)lane;
        ranks |= (uint64_t)1 << rank;
    }
    const int count = __builtin_popcountll(pulling);
    list->count = __builtin_popcountll(ranks) == count ? count : 0;
}

static void keep_nearest_of_groups(gs_gravity_field *field, pull_list *list)
{
    int kept = 0;
    field->groups.pass++;
    for (int i = 0; i < list->count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): `count` places of `order` are set
        const uint32_t group = item_in(field->scene, list->pass->nearby, list->order[i])->group;
        list->order[kept] = list->order[i];
        kept += group == GS_NONE || gs_mark(&field->groups, group);
    }
    list->count = kept;
}

static gs_pull_sum filter_one_by_one(gs_gravity_field *field, const pull_list *list)
{
    size_t count = 0;
    for (uint64_t left = list->pulling; left;) {
        const int lane = gs_take_bit(&left);
        const size_t at = list->first + (size_t)lane;
        const uint32_t id = gs_entry_item(field->scene, list->pass->nearby->ids[lane]);
        field->pulls[count++] =
            (gs_pull){direction_at(list->lanes, at), list->lanes->distance[at],
                      list->lanes->strength[at], id, gs_scene_item(field->scene, id)->group};
    }
    return gs_filter_pulls(field->rules, field->pulls, count, &field->groups);
}

GS_KERNEL uint64_t merging_with(const pull_list *list, gs_vec3 direction, size_t width,
                                double cosine)
{
    const gs_pull_lanes *lanes = list->lanes;
    uint64_t merging = 0;
#pragma GCC unroll 2
    for (size_t i = 0; i < width; i += GS_DOUBLE_LANES) {
        const size_t at = list->first + i;
        const gs_vec3s others = {gs_doubles_load(&lanes->x[at]), gs_doubles_load(&lanes->y[at]),
                                 gs_doubles_load(&lanes->z[at])};
        merging |= gs_doubles_at_most(gs_doubles_all(cosine),
                                      gs_vec3s_dot(gs_vec3s_all(direction), others))
                   << i;
    }
    return merging;
}

/* The end of gs_filter_pulls. A merged pull is added with a weight of 0, which saves a branch. */
GS_KERNEL void add_up(const gs_gravity_rules *rules, const pull_list *list, size_t width,
                      gs_pull_sum *sum)
{
    static const double none_or_all[] = {0, 1};
    const gs_pull_lanes *lanes = list->lanes;
    const size_t first = list->first + list->order[0];
    const double nearest = lanes->distance[first];
    const double farthest = rules->cutoff * nearest;
    uint64_t kept = (uint64_t)1 << list->order[0];
    gs_vec3 others = GS_ZERO;
    double total = lanes->strength[first];
    for (int i = 1; i < list->count; i++) {
        const size_t at = list->first + list->order[i];
        if (lanes->distance[at] > farthest)
            break;
        const gs_vec3 direction = direction_at(lanes, at);
        const uint64_t keep = !(merging_with(list, direction, width, rules->merge_cosine) & kept);
        const double ratio = nearest / lanes->distance[at];
        const double weight = lanes->strength[at] * (ratio * ratio) * none_or_all[keep];
        others = gs_add_scaled(others, direction, weight);
        total += weight;
        kept |= keep << list->order[i];
    }
    *sum = (gs_pull_sum){gs_scale(direction_at(lanes, first), lanes->strength[first]), others,
                         total, sum->nearest, (unsigned)__builtin_popcountll(kept) & 0x7f};
}

static inline bool is_usual(const pull_list *list)
{
    return GS_WIDTH == 512 && list->width <= USUAL_LANES;
}

static inline void rank_pulls(gs_gravity_field *field, pull_list *list)
{
    const bool ranked = list->pass->nearby->traits & GS_TRAIT_RANKED;
    if (ranked)
        list->pulling = of_highest_priority(field->scene, list->pass->nearby, list->pulling);
    if (is_usual(list))
        order_by_distance(list, USUAL_LANES);
    else
        order_by_distance(list, list->width);
    if (ranked)
        keep_nearest_of_groups(field, list);
}

static inline void sum_pulls(gs_gravity_field *field, const pull_list *list)
{
    gs_pull_sum *sum = list->pass->sum;
    if (list->count == 0) {
        *sum = filter_one_by_one(field, list);
        return;
    }
    // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): as above
    sum->nearest = gs_entry_item(field->scene, list->pass->nearby->ids[list->order[0]]);
    if (is_usual(list))
        add_up(field->rules, list, USUAL_LANES, sum);
    else
        add_up(field->rules, list, list->width, sum);
}

void GS_WIDE(gs_sum_in_lanes)(gs_gravity_field *field, const gs_pass *const *passes, size_t count)
{
    /* Every vector of every list, so that one loop with no branch in it can do them all. */
    enum { MOST_VECTORS = GS_NEARBY_MOST / GS_DOUBLE_LANES, AHEAD = 24 / GS_DOUBLE_LANES };
    pull_list lists[GS_PASS_BATCH];
    uint8_t owners[(GS_PASS_BATCH + 1) * MOST_VECTORS];
    size_t vectors = 0;
    for (size_t i = 0; i < count; i++) {
        pull_list *list = &lists[i];
        list->pass = passes[i];
        list->lanes = field->lanes;
        list->first = vectors * GS_DOUBLE_LANES;
        list->width = passes[i]->nearby->count;
        list->pulling = list->deep = 0;
        memset(&owners[vectors], (int)i, MOST_VECTORS);
        vectors += (list->width + GS_DOUBLE_LANES - 1) / GS_DOUBLE_LANES;
    }
    for (size_t vector = 0; vector < vectors; vector++) {
        if (vector + AHEAD < vectors) {
            const pull_list *later = &lists[owners[vector + AHEAD]];
            fetch_records(field->scene, later->pass->nearby,
                          (vector + AHEAD) * GS_DOUBLE_LANES - later->first);
        }
        pull_list *list = &lists[owners[vector]];
        pull_boxes(field->scene, list, vector * GS_DOUBLE_LANES - list->first);
    }
    for (size_t i = 0; i < count; i++)
        pull_the_rest(field->scene, &lists[i]);
    gs_meter_lap(field->scene->meter, GS_FINDING_PULLS);

    for (size_t i = 0; i < count; i++)
        rank_pulls(field, &lists[i]);
    for (size_t i = 0; i < count; i++)
        sum_pulls(field, &lists[i]);
    gs_meter_lap(field->scene->meter, GS_FILTERING_PULLS);
}
