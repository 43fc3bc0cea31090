/* Searching the tree, a whole node at a time. */
#include "base/index.h"
#include "base/lanes.h"

typedef struct {
    uint32_t node;
    float key; /* the search must reach this far for the node to matter */
} pending;

/* Works out each child's key, and returns the children whose key is within `bound`. */
typedef uint64_t node_test(const gs_index_node *node, const void *query, float bound, float *keys);

/* Room for the rounding of a few float operations. */
static float generous(double bound)
{
    return bound < 0 ? -1 : (float)gs_min(bound * (1 + 2e-6) + 1e-30, 1e38);
}

/* Stacks the chosen children with the lowest key on top. */
static inline size_t push_children(const gs_index_node *node, uint64_t lanes, const float *keys,
                                   pending *stack, size_t depth)
{
    const size_t base = depth;
    while (lanes) {
        const int lane = gs_take_bit(&lanes);
        size_t at = depth++;
        for (; at > base && stack[at - 1].key < keys[lane]; at--)
            stack[at] = stack[at - 1];
        stack[at] = (pending){node->child[lane], keys[lane]};
    }
    return depth;
}

GS_KERNEL void search(const gs_index *index, node_test *test, const void *query, double start,
                      gs_index_visitor *visit, void *context)
{
    pending stack[GS_INDEX_STACK];
    stack[0] = (pending){0, 0};
    float bound = generous(start);
    for (size_t depth = index->count > 0; depth > 0;) {
        const pending top = stack[--depth];
        if (top.key > bound)
            continue;
        const gs_index_node *node = &index->nodes[top.node];
        gs_index_count_visits(index, 1);
        float keys[GS_INDEX_WIDTH];
        uint64_t lanes = test(node, query, bound, keys);
        if (top.node < index->first_leaf) {
            depth = push_children(node, lanes, keys, stack, depth);
            continue;
        }
        while (lanes) {
            const int lane = gs_take_bit(&lanes);
            if (keys[lane] <= bound)
                bound = generous(visit(context, node->child[lane]));
        }
    }
}

/* Writes just the chosen ones, side by side. */
static inline size_t pick_children(uint32_t *to, const gs_index_node *node, uint64_t lanes)
{
    const size_t count = (size_t)__builtin_popcountll(lanes);
#if GS_WIDTH == 512
    _mm512_mask_storeu_epi32(
        to, (__mmask16)gs_first_bits(count),
        _mm512_maskz_compress_epi32((__mmask16)lanes, _mm512_loadu_si512(node->child)));
#else
    while (lanes)
        *to++ = node->child[gs_take_bit(&lanes)];
#endif
    return count;
}

static inline uint64_t test_overlap(const gs_index_node *node, const gs_index_entry *query)
{
    uint64_t lanes = 0;
#pragma GCC unroll 4
    for (int i = 0; i < GS_INDEX_WIDTH; i += GS_FLOAT_LANES) {
        gs_floats gaps[3];
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            gaps[axis] = gs_floats_max(gs_floats_load(&node->min[axis][i]) - query->max[axis],
                                       query->min[axis] - gs_floats_load(&node->max[axis][i]));
        lanes |= gs_floats_at_most(gs_floats_max(gs_floats_max(gaps[0], gaps[1]), gaps[2]),
                                   gs_floats_all(0))
                 << i;
    }
    return lanes;
}

/* The leaves below a branch do not go through the stack, so that their loads overlap. */
size_t GS_WIDE(gs_index_overlap)(const gs_index *index, const gs_box *box, uint32_t *ids)
{
    const gs_index_entry query = gs_index_entry_of(*box, 0);
    uint32_t stack[GS_INDEX_STACK];
    stack[0] = 0;
    size_t count = 0;
    for (size_t depth = index->count > 0; depth > 0;) {
        const gs_index_node *node = &index->nodes[stack[--depth]];
        size_t chosen = pick_children(index->first_leaf > 0 ? stack + depth : ids, node,
                                      test_overlap(node, &query));
        gs_index_count_visits(index, 1);
        if (index->first_leaf == 0)
            return chosen;
        if (node->child[0] < index->first_leaf) {
            depth += chosen;
            continue;
        }
        gs_index_count_visits(index, chosen);
        while (chosen > 0) {
            const gs_index_node *leaf = &index->nodes[stack[depth + --chosen]];
            count += pick_children(ids + count, leaf, test_overlap(leaf, &query));
        }
    }
    return count;
}

typedef struct {
    gs_index_entry point;
    float scale[3];
} point_query;

static inline uint64_t test_distance(const gs_index_node *node, const void *query, float bound,
                                     float *keys)
{
    const point_query *from = query;
    uint64_t lanes = 0;
    for (int i = 0; i < GS_INDEX_WIDTH; i += GS_FLOAT_LANES) {
        gs_floats sum = gs_floats_all(0);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const gs_floats before = gs_floats_load(&node->min[axis][i]) - from->point.max[axis];
            const gs_floats after = from->point.min[axis] - gs_floats_load(&node->max[axis][i]);
            const gs_floats gap =
                gs_floats_max(gs_floats_max(before, after), gs_floats_all(0)) * from->scale[axis];
            sum += gap * gap;
        }
        gs_floats_store(&keys[i], sum);
        lanes |= gs_floats_at_most(sum, gs_floats_all(bound)) << i;
    }
    return lanes;
}

void GS_WIDE(gs_index_nearest)(const gs_index *index, gs_vec3 point, gs_vec3 scale, double bound,
                               gs_index_visitor *visit, void *context)
{
    const gs_box around = gs_box_around(point, gs_splat(gs_largest(point) * 1e-12));
    const point_query query = {gs_index_entry_of(around, 0),
                               {(float)scale.x, (float)scale.y, (float)scale.z}};
    search(index, test_distance, &query, bound, visit, context);
}

typedef struct {
    gs_index_entry start;
    float pace[3]; /* the inverse of delta, for the slab test */
} ray_query;

static inline uint64_t test_slabs(const gs_index_node *node, const void *query, float bound,
                                  float *keys)
{
    const ray_query *ray = query;
    uint64_t lanes = 0;
    for (int i = 0; i < GS_INDEX_WIDTH; i += GS_FLOAT_LANES) {
        gs_floats enter = gs_floats_all(0);
        gs_floats leave = gs_floats_all(bound);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            const float pace = ray->pace[axis];
            const gs_floats low =
                (gs_floats_load(&node->min[axis][i]) - ray->start.max[axis]) * pace;
            const gs_floats high =
                (gs_floats_load(&node->max[axis][i]) - ray->start.min[axis]) * pace;
            enter = gs_floats_max(enter, pace > 0 ? low : high);
            leave = gs_floats_min(leave, (pace > 0 ? high : low) * (1 + 2e-6F));
        }
        gs_floats_store(&keys[i], enter);
        lanes |= gs_floats_at_most(enter, leave) << i;
    }
    return lanes;
}

static float pace_of(double delta)
{
    return (float)copysign(1 / gs_max(fabs(delta), 1e-36), delta);
}

void GS_WIDE(gs_index_cast)(const gs_index *index, const gs_index_ray *ray, gs_index_visitor *visit,
                            void *context)
{
    const ray_query query = {gs_index_entry_of(gs_box_around(ray->from, ray->pad), 0),
                             {pace_of(ray->delta.x), pace_of(ray->delta.y), pace_of(ray->delta.z)}};
    search(index, test_slabs, &query, ray->limit, visit, context);
}
