/* Gravity from bodies' own lists of attractors. The pulls of a whole batch are found in one run of
 * lanes. Each body's are then sorted, and those are filtered and added up with a lane for each
 * body, which leaves next to no branch to mispredict. */
#include "base/double_lanes.h"
#include "base/sort_lanes.h"
#include "core/gravity/kernels.h"

/* Most lists are no longer than this, and then take paths whose loops have a fixed length. */
enum { USUAL_LANES = 16, LISTS_AT_ONCE = GS_WIDTH == 128 ? 1 : 4 };

/* One body's part of the field's lanes. */
typedef struct {
    const gs_pass *pass;
    size_t first, width;
    unsigned traits;
    uint64_t pulling, added; /* a bit for each of its lanes */
    size_t count;            /* in `order`; 0 leaves the pulls to the scalar filter */
    uint8_t order[GS_NEARBY_MOST];
} pull_list;

GS_KERNEL void lay_out_some(gs_pull_lanes *lanes, size_t at, const uint32_t *entries, gs_vec3 point,
                            size_t owner)
{
    memcpy(&lanes->entries[at], entries, GS_WIDEST_LANES * sizeof *entries);
    memset(&lanes->owners[at], (int)owner, GS_WIDEST_LANES);
#pragma GCC unroll 4
    for (size_t lane = at; lane < at + GS_WIDEST_LANES; lane += GS_DOUBLE_LANES) {
        gs_doubles_store(&lanes->x[lane], gs_doubles_all(point.x));
        gs_doubles_store(&lanes->y[lane], gs_doubles_all(point.y));
        gs_doubles_store(&lanes->z[lane], gs_doubles_all(point.z));
    }
}

/* Writes past the end of the list, where the next one will go. */
GS_KERNEL void lay_out(gs_pull_lanes *lanes, size_t first, const gs_pass *pass, size_t owner)
{
    const gs_vec3 point = pass->probe.position;
    const uint32_t *entries = pass->nearby->ids;
    const size_t count = pass->nearby->count;
    lay_out_some(lanes, first, entries, point, owner);
    lay_out_some(lanes, first + GS_WIDEST_LANES,
                 entries + (size_t)(count > GS_WIDEST_LANES) * GS_WIDEST_LANES, point, owner);
    for (size_t i = USUAL_LANES; i < count; i += GS_WIDEST_LANES)
        lay_out_some(lanes, first + i, entries + i, point, owner);
}

GS_KERNEL uint64_t without_pull(const double *distances, size_t width)
{
    uint64_t lanes = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < width; i += GS_DOUBLE_LANES)
        lanes |= gs_doubles_at_most(gs_doubles_all(GS_FOREVER), gs_doubles_load(&distances[i]))
                 << i;
    return lanes;
}

static uint64_t added_lanes(const gs_pull_record *const *records, uint64_t lanes)
{
    uint64_t added = 0;
    while (lanes) {
        const int lane = gs_take_bit(&lanes);
        added |= (uint64_t)(records[lane]->extras && records[lane]->extras->adds) << lane;
    }
    return added;
}

static uint64_t of_highest_priority(const gs_pull_record *const *records, uint64_t lanes)
{
    uint64_t best = 0;
    for (int highest = INT32_MIN; lanes;) {
        const int lane = gs_take_bit(&lanes);
        const int priority = records[lane]->priority;
        best = (best & -(uint64_t)(priority <= highest)) | (uint64_t)(priority >= highest) << lane;
        highest = priority > highest ? priority : highest;
    }
    return best;
}

/* None at all if two of a group are equally near. */
static uint64_t nearest_of_groups(gs_gravity_field *field, size_t first, uint64_t lanes)
{
    const double *distances = &field->lanes->distance[first];
    gs_marks *groups = &field->groups;
    groups->pass++;
    for (uint64_t left = lanes; left;) {
        const uint32_t lane = (uint32_t)gs_take_bit(&left);
        const uint32_t group = field->lanes->records[first + lane]->group;
        if (group == GS_NONE)
            continue;
        const uint32_t rival = gs_mark(groups, group) ? lane : groups->firsts[group];
        const bool wins = distances[lane] < distances[rival];
        if (lane != rival && distances[lane] == distances[rival])
            return 0;
        lanes ^= (uint64_t)(lane != rival) << (wins ? rival : lane);
        groups->firsts[group] = wins ? lane : rival;
    }
    return lanes;
}

/* Returns the lanes that are left to be sorted. */
GS_KERNEL uint64_t narrow_down(gs_gravity_field *field, pull_list *list, size_t width)
{
    const gs_pull_record *const *records = &field->lanes->records[list->first];
    const double *distances = &field->lanes->distance[list->first];
    uint64_t pulling =
        gs_first_bits(list->width < width ? list->width : width) & ~without_pull(distances, width);
    list->added = list->traits & GS_TRAIT_ADDS ? added_lanes(records, pulling) : 0;
    list->pulling = pulling ^= list->added;
    if (list->traits & GS_TRAIT_RANKED)
        pulling = nearest_of_groups(field, list->first, of_highest_priority(records, pulling));
    list->count = (size_t)__builtin_popcountll(pulling);
    return pulling;
}

/* For up to LISTS_AT_ONCE, and as if none were longer than usual. */
static void order_usual_lists(gs_gravity_field *field, pull_list *lists, size_t count)
{
    enum { PARTS = USUAL_LANES / GS_FLOAT_LANES };
    gs_floats keys[LISTS_AT_ONCE * PARTS];
#pragma GCC unroll 4
    for (size_t i = 0; i < LISTS_AT_ONCE; i++)
        gs_make_keys(&field->lanes->rough_distance[i < count ? lists[i].first : 0], USUAL_LANES,
                     i < count ? narrow_down(field, &lists[i], USUAL_LANES) : 0, &keys[i * PARTS]);
    gs_sort_keys(keys, LISTS_AT_ONCE * USUAL_LANES, USUAL_LANES);
#pragma GCC unroll 4
    for (size_t i = 0; i < LISTS_AT_ONCE; i++) {
        memset(lists[i].order, 0, sizeof lists[i].order);
        gs_places_of_keys(&keys[i * PARTS], USUAL_LANES, lists[i].order);
    }
}

static void sort_many(const float *values, size_t count, uint64_t chosen, uint8_t *order)
{
    if (count <= GS_MOST_SORTED_LANES / 2)
        gs_sort_roughly(values, GS_MOST_SORTED_LANES / 2, chosen, order);
    else
        gs_sort_roughly(values, GS_MOST_SORTED_LANES, chosen, order);
}

static void order_lists(gs_gravity_field *field, pull_list *lists, size_t count)
{
    uint64_t long_lists = 0;
    for (size_t i = 0; i < count; i++)
        long_lists |= (uint64_t)(lists[i].width > USUAL_LANES) << i;
    for (size_t i = 0; i < count; i += LISTS_AT_ONCE)
        order_usual_lists(field, &lists[i], count - i);
    while (long_lists) {
        pull_list *list = &lists[gs_take_bit(&long_lists)];
        sort_many(&field->lanes->rough_distance[list->first], list->width,
                  narrow_down(field, list, list->width), list->order);
    }
}

typedef struct {
    gs_vec3s direction;
    gs_doubles distance, strength;
} pulls;

/* Each body's nth nearest. */
GS_KERNEL pulls pulls_of_rank(const gs_pull_lanes *lanes, pull_list *const *lists, size_t rank)
{
#define PLACE(body) (lists[body]->first + lists[body]->order[rank])
    const size_t at[] = {GS_EACH_LANE(PLACE)};
    return (pulls){{gs_doubles_gather(lanes->x, at), gs_doubles_gather(lanes->y, at),
                    gs_doubles_gather(lanes->z, at)},
                   gs_doubles_gather(lanes->distance, at),
                   gs_doubles_gather(lanes->strength, at)};
}

/* The end of gs_filter_pulls for a vector of bodies, of which the last has the most pulls.
 * Distances that are equal, or out of order, are left to the scalar filter. */
static void add_up(const gs_gravity_field *field, pull_list *const *lists)
{
#define COUNT(body) (double)(int)lists[body]->count
    const gs_doubles counts = {GS_EACH_LANE(COUNT)};
    const pulls nearest = pulls_of_rank(field->lanes, lists, 0);
    const gs_doubles cosine = gs_doubles_all(field->rules->merge_cosine);
    const gs_doubles farthest = field->rules->cutoff * nearest.distance;
    const gs_vec3s term = gs_vec3s_scale(nearest.direction, nearest.strength);
    gs_vec3s others = gs_vec3s_all(GS_ZERO);
    gs_doubles total = nearest.strength;
    gs_doubles count = gs_doubles_all(1);
    /* The direction of a pull that is dropped is not a number here, so that none merges with it. */
    gs_vec3s kept[GS_NEARBY_MOST];
    kept[0] = nearest.direction;
    gs_doubles last = nearest.distance;
    gs_mask tied = gs_mask_of(0);
    for (size_t rank = 1; rank < lists[GS_DOUBLE_LANES - 1]->count; rank++) {
        const pulls pull = pulls_of_rank(field->lanes, lists, rank);
        gs_doubles closest = gs_doubles_all(-2);
        for (size_t nearer = 0; nearer < rank; nearer++)
            closest = gs_doubles_max(gs_vec3s_dot(pull.direction, kept[nearer]), closest);
        const gs_mask exists = gs_less(gs_doubles_all((int)rank), counts);
        tied |= exists & gs_no_more(pull.distance, last);
        last = pull.distance;
        const gs_mask dropped =
            ~exists | gs_less(farthest, pull.distance) | gs_no_more(cosine, closest);
        const gs_doubles ratio = nearest.distance / pull.distance;
        const gs_doubles weight = pull.strength * (ratio * ratio);
        kept[rank] = pull.direction;
        kept[rank].z = gs_select(dropped, gs_doubles_all(GS_UNSET), pull.direction.z);
        others =
            gs_vec3s_select(dropped, others, gs_vec3s_add_scaled(others, pull.direction, weight));
        total = gs_select(dropped, total, total + weight);
        count = gs_select(dropped, count, count + 1);
    }
    for (size_t body = 0; body < GS_DOUBLE_LANES; body++) {
        pull_list *list = lists[body];
        gs_pull_sum *sum = list->pass->sum;
        sum->nearest_term = (gs_vec3){term.x[body], term.y[body], term.z[body]};
        sum->other_terms = (gs_vec3){others.x[body], others.y[body], others.z[body]};
        sum->weight = total[body];
        sum->nearest =
            gs_entry_item(field->scene, field->lanes->entries[list->first + list->order[0]]);
        sum->count = (uint8_t)count[body];
        sum->is_whole = sum->has_kept = false;
        list->count = gs_mask_bits(tied) >> body & 1 ? 0 : list->count;
    }
}

/* Bodies with about as many pulls share a vector. The first is filled up with copies. */
static void add_up_all(gs_gravity_field *field, pull_list *lists, size_t count)
{
    _Static_assert(GS_PASS_BATCH == GS_MOST_SORTED_LANES / 2 &&
                       (int)GS_NEARBY_MOST == GS_MOST_SORTED_LANES,
                   "as sort_many takes them");
    float counts[GS_PASS_BATCH] = {0};
    uint8_t order[GS_PASS_BATCH];
    pull_list *sorted[GS_WIDEST_LANES + GS_PASS_BATCH];
    order_lists(field, lists, count);
    for (size_t i = 0; i < count; i++)
        counts[i] = (float)(int)lists[i].count;
    sort_many(counts, count, gs_first_bits(count), order);
    const size_t spare = -count % GS_DOUBLE_LANES;
    for (size_t i = 0; i < count; i++)
        sorted[spare + i] = &lists[order[i]];
    for (size_t i = 0; i < spare; i++)
        sorted[i] = sorted[spare];
    for (size_t i = 0; i < count; i += GS_DOUBLE_LANES)
        add_up(field, sorted + i);
}

/* Sorts by counting, for each pull, those that are nearer. False if two are equally near. */
GS_KERNEL bool order_alone(const double *distances, uint64_t pulling, pull_list *list)
{
    uint64_t ranks = 0;
    for (uint64_t left = pulling; left;) {
        const int lane = gs_take_bit(&left);
        uint64_t nearer = 0;
        for (size_t i = 0; i < list->width; i += GS_DOUBLE_LANES)
            nearer |= gs_mask_bits(
                          gs_less(gs_doubles_load(&distances[i]), gs_doubles_all(distances[lane])))
                      << i;
        const int rank = __builtin_popcountll(pulling & nearer);
        list->order[rank] = (uint8_t)lane;
        ranks |= (uint64_t)1 << rank;
    }
    return __builtin_popcountll(ranks) == __builtin_popcountll(pulling);
}

/* add_up for a body that has too little company to fill a vector: the lanes hold its own pulls. One
 * that merges is added with a weight of 0, which saves a branch. */
static void add_up_alone(gs_gravity_field *field, pull_list *list)
{
    const gs_pull_lanes *lanes = field->lanes;
    const size_t first = list->first;
    if (!order_alone(&lanes->distance[first], narrow_down(field, list, list->width), list))
        list->count = 0;
    if (list->count == 0)
        return;
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): `count` of `order` are set
    const gs_pull nearest = gs_pull_in_lane(field, first + list->order[0]);
    gs_pull_sum sum = GS_NO_PULLS;
    gs_sum_keep(&sum, &nearest, nearest.distance);
    uint64_t kept = (uint64_t)1 << list->order[0];
    for (size_t rank = 1; rank < list->count; rank++) {
        const gs_pull pull = gs_pull_in_lane(field, first + list->order[rank]);
        if (pull.distance > field->rules->cutoff * nearest.distance)
            break;
        uint64_t merging = 0;
        for (size_t at = first; at < first + list->width; at += GS_DOUBLE_LANES) {
            const gs_vec3s others = {gs_doubles_load(&lanes->x[at]), gs_doubles_load(&lanes->y[at]),
                                     gs_doubles_load(&lanes->z[at])};
            merging |= gs_mask_bits(gs_no_more(gs_doubles_all(field->rules->merge_cosine),
                                               gs_vec3s_dot(gs_vec3s_all(pull.direction), others)))
                       << (at - first);
        }
        const int keep = !(merging & kept);
        const double weight = gs_pull_weight(pull.strength, pull.distance, nearest.distance) * keep;
        sum.other_terms = gs_add_scaled(sum.other_terms, pull.direction, weight);
        sum.weight += weight;
        kept |= (uint64_t)keep << list->order[rank];
    }
    sum.count = (uint8_t)__builtin_popcountll(kept);
    *list->pass->sum = sum;
}

/* For a list of one attractor, which needs no filter. */
static void take_only_pull(gs_gravity_field *field, pull_list *list)
{
    const gs_pull pull = gs_pull_in_lane(field, list->first);
    const bool pulls_at_all = pull.distance < GS_FOREVER;
    list->added = pulls_at_all && pull.added;
    list->count = list->pulling = pulls_at_all && !pull.added;
    *list->pass->sum = GS_NO_PULLS;
    gs_sum_keep(list->pass->sum, &pull, pull.distance);
}

static gs_pull_sum filter_one_by_one(gs_gravity_field *field, const pull_list *list)
{
    size_t count = 0;
    for (uint64_t left = list->pulling; left;)
        field->pulls[count++] = gs_pull_in_lane(field, list->first + (size_t)gs_take_bit(&left));
    return gs_filter_pulls(field->rules, field->pulls, count, &field->groups);
}

/* gs_sum_add_all, for a list that is in the order of the file. */
static void add_pulls(const gs_gravity_field *field, const pull_list *list)
{
    const double *strengths = &field->lanes->strength[list->first];
    int strongest = 0;
    double most = -1;
    for (uint64_t left = list->added; left;) {
        const int lane = gs_take_bit(&left);
        strongest = strengths[lane] > most ? lane : strongest;
        most = gs_max(most, strengths[lane]);
    }
    gs_pull_sum sum = *list->pass->sum;
    gs_pull pull = gs_pull_in_lane(field, list->first + (size_t)strongest);
    gs_sum_add(&sum, &pull);
    for (uint64_t left = list->added ^ (uint64_t)1 << strongest; left;) {
        pull = gs_pull_in_lane(field, list->first + (size_t)gs_take_bit(&left));
        gs_sum_add(&sum, &pull);
    }
    *list->pass->sum = sum;
}

static void finish(gs_gravity_field *field, const pull_list *list)
{
    if (list->count == 0)
        *list->pass->sum = list->pulling ? filter_one_by_one(field, list) : GS_NO_PULLS;
    gs_pass_settle(field, list->pass, list->added);
    if (list->added)
        add_pulls(field, list);
}

void GS_WIDE(gs_sum_lists)(gs_gravity_field *field, const gs_pass *const *passes, size_t count)
{
    pull_list lists[GS_PASS_BATCH];
    size_t lanes = 0;
    unsigned traits = 0;
    for (size_t i = 0; i < count; i++) {
        lists[i].pass = passes[i];
        lists[i].first = lanes;
        lay_out(field->lanes, lanes, passes[i], i);
        lanes += lists[i].width = passes[i]->nearby->count;
        traits |= lists[i].traits = passes[i]->nearby->traits;
    }
    GS_WIDE(gs_find_pulls)(field, passes, lanes, traits);
    gs_meter_lap(field->scene->meter, GS_FINDING_PULLS);

    if (lanes == count)
        for (size_t i = 0; i < count; i++)
            take_only_pull(field, &lists[i]);
    else if (count < GS_WIDEST_LANES)
        for (size_t i = 0; i < count; i++)
            add_up_alone(field, &lists[i]);
    else
        add_up_all(field, lists, count);
    for (size_t i = 0; i < count; i++)
        if (lists[i].count == 0 || lists[i].added)
            finish(field, &lists[i]);
    gs_meter_lap(field->scene->meter, GS_FILTERING_PULLS);
}
