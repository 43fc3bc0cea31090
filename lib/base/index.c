/* Building the tree: median splits, placed so that every node but the last of a level is full. */
#include "base/index.h"

#include "base/array.h"

#include <float.h>
#include <stdlib.h>

#define NOTHING ((gs_index_entry){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}, 0})

typedef struct {
    gs_index *index;
    uint32_t branches, leaves; /* made so far */
} builder;

static float middle(const gs_index_entry *entry, int axis)
{
    return entry->min[axis] + entry->max[axis];
}

/* Judged from a sample, which is as good and much cheaper. */
static int widest_axis(const gs_index_entry *entries, size_t count)
{
    float low[3] = {FLT_MAX, FLT_MAX, FLT_MAX};
    float high[3] = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (size_t i = 0; i < count; i += 1 + count / 128) {
        for (int axis = 0; axis < 3; axis++) {
            const float value = middle(&entries[i], axis);
            low[axis] = value < low[axis] ? value : low[axis];
            high[axis] = value > high[axis] ? value : high[axis];
        }
    }
    const int wider = high[1] - low[1] > high[0] - low[0];
    return high[2] - low[2] > high[wider] - low[wider] ? 2 : wider;
}

/* Moves the entries below `pivot` to the front, without a branch to mispredict. */
static size_t partition(gs_index_entry *entries, size_t count, int axis, float pivot)
{
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        const gs_index_entry entry = entries[i];
        const bool is_below = middle(&entries[i], axis) < pivot;
        entries[i] = entries[below];
        entries[below] = entry;
        below += is_below;
    }
    return below;
}

static float choose_pivot(const gs_index_entry *entries, size_t count, int axis,
                          uint32_t *random_state)
{
    float sample[3];
    for (int i = 0; i < 3; i++) {
        *random_state = *random_state * 1664525U + 1013904223U;
        sample[i] = middle(&entries[(*random_state * (uint64_t)count) >> 32], axis);
    }
    const float low = sample[0] < sample[1] ? sample[0] : sample[1];
    const float high = sample[0] < sample[1] ? sample[1] : sample[0];
    return sample[2] < low ? low : sample[2] > high ? high : sample[2];
}

/* Puts the `rank` lowest entries along the widest axis first. */
static void split(gs_index_entry *entries, size_t count, size_t rank)
{
    const int axis = widest_axis(entries, count);
    for (uint32_t random_state = 1; rank > 0 && rank < count;) {
        const float pivot = choose_pivot(entries, count, axis, &random_state);
        size_t below = partition(entries, count, axis, pivot);
        if (below == 0) {
            below = partition(entries, count, axis, nextafterf(pivot, FLT_MAX));
            if (below >= rank)
                return;
        }
        if (below > rank) {
            count = below;
        } else {
            entries += below;
            count -= below;
            rank -= below;
        }
    }
}

/* Orders the entries so that each run of `size` lies close together. */
static void cluster(gs_index_entry *entries, size_t count, size_t size)
{
    if (count <= size)
        return;
    const size_t first = (count + size - 1) / size / 2 * size;
    split(entries, count, first);
    cluster(entries, first, size);
    cluster(entries + first, count - first, size);
}

static void put_box(gs_index_node *node, size_t lane, const gs_index_entry *box)
{
    for (int axis = 0; axis < 3; axis++) {
        node->min[axis][lane] = box->min[axis];
        node->max[axis][lane] = box->max[axis];
    }
}

static gs_index_entry box_of(const gs_index_node *node)
{
    gs_index_entry whole = NOTHING;
    for (int axis = 0; axis < 3; axis++) {
        for (size_t lane = 0; lane < GS_INDEX_WIDTH; lane++) {
            whole.min[axis] =
                node->min[axis][lane] < whole.min[axis] ? node->min[axis][lane] : whole.min[axis];
            whole.max[axis] =
                node->max[axis][lane] > whole.max[axis] ? node->max[axis][lane] : whole.max[axis];
        }
    }
    return whole;
}

/* Returns the new node with its box. Each child holds up to `child_size` entries. */
static gs_index_entry build_node(builder *build, gs_index_entry *entries, size_t count,
                                 size_t child_size)
{
    const bool leaf = child_size == 1;
    const uint32_t id = leaf ? build->index->first_leaf + build->leaves++ : build->branches++;
    if (!leaf)
        cluster(entries, count, child_size);
    gs_index_node *node = &build->index->nodes[id];
    for (size_t lane = 0; lane < GS_INDEX_WIDTH; lane++) {
        const size_t begin = lane * child_size;
        gs_index_entry child = NOTHING;
        if (begin < count && leaf)
            child = entries[begin];
        else if (begin < count)
            child = build_node(build, entries + begin,
                               count - begin < child_size ? count - begin : child_size,
                               child_size / GS_INDEX_WIDTH);
        node->child[lane] = begin < count ? child.id : GS_NONE;
        put_box(node, lane, &child);
    }
    gs_index_entry whole = box_of(node);
    whole.id = id;
    return whole;
}

bool gs_index_build(gs_index *index, gs_index_entry *entries, size_t count)
{
    const size_t leaves = (count + GS_INDEX_WIDTH - 1) / GS_INDEX_WIDTH;
    size_t nodes = leaves;
    size_t child_size = 1;
    for (size_t level = leaves; level > 1; child_size *= GS_INDEX_WIDTH) {
        level = (level + GS_INDEX_WIDTH - 1) / GS_INDEX_WIDTH;
        nodes += level;
    }
    if (nodes > index->capacity) {
        gs_free_bulk(index->nodes);
        index->count = index->capacity = 0;
        index->nodes = gs_alloc_bulk(nodes, sizeof *index->nodes);
        if (!index->nodes)
            return false;
        index->capacity = (uint32_t)nodes;
    }
    index->count = (uint32_t)nodes;
    index->first_leaf = (uint32_t)(nodes - leaves);
    if (count > 0)
        build_node(&(builder){.index = index}, entries, count, child_size);
    return true;
}

void gs_index_refit(gs_index *index, const gs_index_entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put_box(&index->nodes[index->first_leaf + i / GS_INDEX_WIDTH], i % GS_INDEX_WIDTH,
                &entries[i]);
    /* Every node comes before its children. */
    for (uint32_t branch = index->first_leaf; branch-- > 0;) {
        gs_index_node *node = &index->nodes[branch];
        for (size_t lane = 0; lane < GS_INDEX_WIDTH && node->child[lane] != GS_NONE; lane++) {
            const gs_index_entry box = box_of(&index->nodes[node->child[lane]]);
            put_box(node, lane, &box);
        }
    }
}

void gs_index_free(gs_index *index)
{
    gs_free_bulk(index->nodes);
    *index = (gs_index){0};
}
