/* A 16-wide tree of boxes: the one spatial index behind attractors, zones, solids and triangles.
 *
 * Its boxes are floats, rounded outward. A query therefore reports everything that the exact test
 * would, and a little more; the caller finishes in doubles. */
#ifndef GS_BASE_INDEX_H
#define GS_BASE_INDEX_H

#include "base/vec.h"
#include "base/wide.h"

enum {
    GS_INDEX_WIDTH = 16,
    GS_INDEX_LEVELS = 8,
    GS_INDEX_STACK = GS_INDEX_LEVELS * GS_INDEX_WIDTH
};

typedef struct {
    float min[3], max[3];
    uint32_t id;
} gs_index_entry;

/* The children of a leaf are entries' ids; those of any other node are nodes. */
typedef struct {
    float min[3][GS_INDEX_WIDTH], max[3][GS_INDEX_WIDTH];
    uint32_t child[GS_INDEX_WIDTH];
} gs_index_node;

/* Start one at {0}. The root is node 0, and the leaves come last. */
typedef struct {
    gs_index_node *nodes;
    uint32_t first_leaf, count, capacity;
    uint64_t *visits; /* NULL, or where a timing report counts the nodes that searches open */
} gs_index;

static inline void gs_index_count_visits(const gs_index *index, uint64_t visits)
{
    if (index->visits)
        *index->visits += visits;
}

static inline float gs_float_below(double value)
{
    return (float)gs_clamp(value - fabs(value) * 0x1p-23 - 1e-30, -1e30, 1e30);
}

static inline float gs_float_above(double value)
{
    return -gs_float_below(-value);
}

static inline gs_index_entry gs_index_entry_of(gs_box box, uint32_t id)
{
    return (gs_index_entry){
        {gs_float_below(box.min.x), gs_float_below(box.min.y), gs_float_below(box.min.z)},
        {gs_float_above(box.max.x), gs_float_above(box.max.y), gs_float_above(box.max.z)},
        id};
}

/* Builds or rebuilds, and puts `entries` in the order of the leaves. False when memory runs out. */
bool gs_index_build(gs_index *index, gs_index_entry *entries, size_t count);

/* Takes the new boxes of the same entries, in that order. The tree keeps its form. */
void gs_index_refit(gs_index *index, const gs_index_entry *entries, size_t count);
void gs_index_free(gs_index *index);

/* Looks at one entry and returns the new bound of the search, which must not grow. */
typedef double gs_index_visitor(void *context, uint32_t id);

/* A box of half-size `pad` that moves from `from` by up to `limit` times `delta`. */
typedef struct {
    gs_vec3 from, delta, pad;
    double limit;
} gs_index_ray;

GS_DECLARE_WIDE(size_t, gs_index_overlap, const gs_index *index, const gs_box *box, uint32_t *ids);
GS_DECLARE_WIDE(void, gs_index_nearest, const gs_index *index, gs_vec3 point, gs_vec3 scale,
                double bound, gs_index_visitor *visit, void *context);
GS_DECLARE_WIDE(void, gs_index_cast, const gs_index *index, const gs_index_ray *ray,
                gs_index_visitor *visit, void *context);

/* Lists the entries that touch `box`, in no set order. `ids` must have room for all entries. */
#define gs_index_overlap GS_WIDEST(gs_index_overlap)

/* Visits the entries whose squared distance from `point` is within the bound, near ones early.
 * Distances along each axis are multiplied by `scale`. */
#define gs_index_nearest GS_WIDEST(gs_index_nearest)

/* Visits the entries that the ray meets within the bound, a fraction of `delta`. A negative bound
 * ends the search. */
#define gs_index_cast GS_WIDEST(gs_index_cast)

#endif
