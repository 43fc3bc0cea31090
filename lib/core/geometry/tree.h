/* A dynamic tree of boxes, for what comes and goes one at a time: each change costs its depth. A
 * box goes where it adds least area, and rotations keep the tree balanced, as in an AVL tree.
 *
 * Its queries are those of index.h, which is faster to search but can only be built whole. */
#ifndef GS_CORE_GEOMETRY_TREE_H
#define GS_CORE_GEOMETRY_TREE_H

#include "base/array.h"
#include "base/index.h"

typedef struct {
    gs_index_entry box; /* the id is a leaf's */
    uint32_t parent;    /* or, of a free node, the next */
    uint32_t child[2];
    uint32_t height; /* 0 for a leaf */
} gs_tree_node;

/* Start one at {0}. Node 0 stands for none. */
typedef struct {
    GS_ARRAY(gs_tree_node) nodes;
    uint32_t root, first_free;
} gs_tree;

/* Returns the new leaf, or 0 when memory runs out. */
uint32_t gs_tree_insert(gs_tree *tree, gs_index_entry entry);
void gs_tree_remove(gs_tree *tree, uint32_t leaf);
void gs_tree_free(gs_tree *tree);

size_t gs_tree_overlap(const gs_tree *tree, const gs_box *box, uint32_t *ids);
void gs_tree_nearest(const gs_tree *tree, gs_vec3 point, double bound, gs_index_visitor *visit,
                     void *context);
void gs_tree_cast(const gs_tree *tree, const gs_index_ray *ray, gs_index_visitor *visit,
                  void *context);

#endif
