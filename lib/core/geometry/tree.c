#include "core/geometry/tree.h"

#include "base/memory.h"

#include <assert.h>

/* An AVL tree of 2^32 nodes is less deep than this. */
enum { DEEPEST = 64 };

static inline gs_index_entry joined(const gs_index_entry *a, const gs_index_entry *b)
{
    gs_index_entry both = {.id = GS_NONE};
    for (int axis = 0; axis < 3; axis++) {
        both.min[axis] = a->min[axis] < b->min[axis] ? a->min[axis] : b->min[axis];
        both.max[axis] = a->max[axis] > b->max[axis] ? a->max[axis] : b->max[axis];
    }
    return both;
}

static gs_box box_of(const gs_index_entry *entry)
{
    return (gs_box){{(double)entry->min[0], (double)entry->min[1], (double)entry->min[2]},
                    {(double)entry->max[0], (double)entry->max[1], (double)entry->max[2]}};
}

static inline double area_of(const gs_index_entry *entry)
{
    const gs_vec3 half = gs_box_half(box_of(entry));
    return half.x * half.y + half.y * half.z + half.z * half.x;
}

/* What hanging an entry somewhere under a node adds at the least. */
static inline double cost_under(const gs_tree_node *node, const gs_index_entry *entry)
{
    const gs_index_entry both = joined(&node->box, entry);
    return area_of(&both) - (node->height > 0 ? area_of(&node->box) : 0);
}

static uint32_t find_sibling(const gs_tree *tree, const gs_index_entry *entry)
{
    const gs_tree_node *nodes = tree->nodes.items;
    uint32_t at = tree->root;
    while (nodes[at].height > 0) {
        const uint32_t *child = nodes[at].child;
        /* A large tree is not in the cache, and fetching a level ahead halves the wait. */
        for (int i = 0; i < 4; i++)
            __builtin_prefetch(&nodes[nodes[child[i / 2]].child[i % 2]]);
        const double costs[] = {cost_under(&nodes[child[0]], entry),
                                cost_under(&nodes[child[1]], entry)};
        at = child[costs[0] == costs[1]
                       ? area_of(&nodes[child[1]].box) < area_of(&nodes[child[0]].box)
                       : costs[1] < costs[0]];
    }
    return at;
}

static void refit(gs_tree_node *nodes, uint32_t at)
{
    const gs_tree_node *left = &nodes[nodes[at].child[0]];
    const gs_tree_node *right = &nodes[nodes[at].child[1]];
    nodes[at].box = joined(&left->box, &right->box);
    nodes[at].height = 1 + (left->height > right->height ? left->height : right->height);
}

/* Hangs `node` where `old` hung from `parent`. */
static void replace(gs_tree *tree, uint32_t parent, uint32_t old, uint32_t node)
{
    gs_tree_node *nodes = tree->nodes.items;
    nodes[node].parent = parent;
    *(parent ? &nodes[parent].child[nodes[parent].child[1] == old] : &tree->root) = node;
}

/* Children have no order, so one swap, of the low child with the taller half of the high one, does
 * for every rotation. */
static void balance(gs_tree *tree, uint32_t at)
{
    gs_tree_node *nodes = tree->nodes.items;
    const int side = nodes[nodes[at].child[1]].height > nodes[nodes[at].child[0]].height;
    const uint32_t high = nodes[at].child[side];
    const uint32_t low = nodes[at].child[!side];
    if (nodes[high].height <= nodes[low].height + 1)
        return;
    const uint32_t *halves = nodes[high].child;
    const uint32_t taller = halves[nodes[halves[1]].height > nodes[halves[0]].height];
    replace(tree, at, low, taller);
    replace(tree, high, taller, low);
    refit(nodes, high);
}

static bool same_box_and_height(const gs_tree_node *a, const gs_tree_node *b)
{
    bool alike = a->height == b->height;
    for (int axis = 0; axis < 3; axis++)
        alike &= a->box.min[axis] == b->box.min[axis] && a->box.max[axis] == b->box.max[axis];
    return alike;
}

/* Up to the first node that looks the same as before from above. */
static void refit_upward(gs_tree *tree, uint32_t at)
{
    for (gs_tree_node *nodes = tree->nodes.items; at; at = nodes[at].parent) {
        const gs_tree_node before = nodes[at];
        balance(tree, at);
        refit(nodes, at);
        if (same_box_and_height(&nodes[at], &before))
            return;
    }
}

static uint32_t take_node(gs_tree *tree, gs_tree_node node)
{
    uint32_t at = tree->first_free;
    if (at)
        tree->first_free = tree->nodes.items[at].parent;
    else
        at = (uint32_t)tree->nodes.count++;
    tree->nodes.items[at] = node;
    return at;
}

static void release_node(gs_tree *tree, uint32_t at)
{
    tree->nodes.items[at].parent = tree->first_free;
    tree->first_free = at;
}

uint32_t gs_tree_insert(gs_tree *tree, gs_index_entry entry)
{
    if (!GS_RESERVE(tree->nodes, tree->nodes.count + 3))
        return 0;
    tree->nodes.count += tree->nodes.count == 0;
    const uint32_t leaf = take_node(tree, (gs_tree_node){entry});
    if (!tree->root)
        return tree->root = leaf;
    gs_tree_node *nodes = tree->nodes.items;
    const uint32_t sibling = find_sibling(tree, &entry);
    const uint32_t branch = take_node(tree, (gs_tree_node){.child = {sibling, leaf}});
    replace(tree, nodes[sibling].parent, sibling, branch);
    nodes[sibling].parent = nodes[leaf].parent = branch;
    refit_upward(tree, branch);
    assert(nodes[tree->root].height < DEEPEST);
    return leaf;
}

void gs_tree_remove(gs_tree *tree, uint32_t leaf)
{
    const gs_tree_node *nodes = tree->nodes.items;
    assert(leaf > 0 && nodes[leaf].height == 0);
    const uint32_t branch = nodes[leaf].parent;
    release_node(tree, leaf);
    if (!branch) {
        tree->root = 0;
        return;
    }
    const uint32_t above = nodes[branch].parent;
    replace(tree, above, branch, nodes[branch].child[nodes[branch].child[0] == leaf]);
    release_node(tree, branch);
    refit_upward(tree, above);
}

void gs_tree_free(gs_tree *tree)
{
    gs_free(tree->nodes.items);
    *tree = (gs_tree){0};
}

/* A search is a measure of how far off a box is, which no box inside it comes under. */
typedef double lower_bound(const void *query, gs_box box);

GS_KERNEL void search(const gs_tree *tree, lower_bound *measure, const void *query, double bound,
                      gs_index_visitor *visit, void *context)
{
    const gs_tree_node *nodes = tree->nodes.items;
    struct {
        uint32_t node;
        double least;
    } stack[DEEPEST + 1];
    if (!tree->root)
        return;
    stack[0].node = tree->root;
    stack[0].least = measure(query, box_of(&nodes[tree->root].box));
    for (int depth = 1; depth-- > 0;) {
        const gs_tree_node *node = &nodes[stack[depth].node];
        if (stack[depth].least > bound)
            continue;
        if (node->height == 0) {
            bound = gs_min(bound, visit(context, node->box.id));
            continue;
        }
        const double both[] = {measure(query, box_of(&nodes[node->child[0]].box)),
                               measure(query, box_of(&nodes[node->child[1]].box))};
        for (int i = 0, side = both[1] > both[0]; i < 2; i++, side = !side) {
            stack[depth].node = node->child[side];
            stack[depth++].least = both[side];
        }
    }
}

static double apart_from(const void *query, gs_box box)
{
    return !gs_boxes_meet(*(const gs_box *)query, box);
}

static double list_id(void *context, uint32_t id)
{
    uint32_t **end = context;
    *(*end)++ = id;
    return 0;
}

size_t gs_tree_overlap(const gs_tree *tree, const gs_box *box, uint32_t *ids)
{
    uint32_t *end = ids;
    search(tree, apart_from, box, 0, list_id, (void *)&end);
    return (size_t)(end - ids);
}

static double squared_distance_from(const void *query, gs_box box)
{
    const double distance = gs_box_distance(box, *(const gs_vec3 *)query);
    return distance * distance * (1 - 1e-12);
}

void gs_tree_nearest(const gs_tree *tree, gs_vec3 point, double bound, gs_index_visitor *visit,
                     void *context)
{
    search(tree, squared_distance_from, &point, bound, visit, context);
}

/* The slab test. A miss is as far off as can be. */
static double fraction_to(const void *query, gs_box box)
{
    const gs_index_ray *ray = query;
    const gs_vec3 low = gs_sub(gs_sub(box.min, ray->pad), ray->from);
    const gs_vec3 high = gs_sub(gs_add(box.max, ray->pad), ray->from);
    gs_span within = {0, ray->limit};
    for (int axis = 0; axis < 3; axis++) {
        const double delta = gs_component(ray->delta, axis);
        const double a = gs_component(low, axis);
        const double b = gs_component(high, axis);
        if (delta != 0)
            within = (gs_span){gs_max(within.min, gs_min(a / delta, b / delta)),
                               gs_min(within.max, gs_max(a / delta, b / delta))};
        else if (a > 0 || b < 0)
            return GS_FOREVER;
    }
    return within.min <= within.max ? within.min : GS_FOREVER;
}

void gs_tree_cast(const gs_tree *tree, const gs_index_ray *ray, gs_index_visitor *visit,
                  void *context)
{
    search(tree, fraction_to, ray, ray->limit, visit, context);
}
