/* The stages that build a graph, and what they share. */
#ifndef GS_CORE_NAV_BUILDER_H
#define GS_CORE_NAV_BUILDER_H

#include "core/nav/graph.h"

/* A pair of nodes that has been tried, as one of them lists it. */
typedef struct {
    gs_nav_link link; /* its cost is GS_FOREVER when there is no walk */
    uint32_t next;
} gs_tried_link;

typedef struct {
    uint32_t newest; /* of its tried links, or GS_NONE */
    bool regular;    /* it has all its neighbours on the grid, and needs no others */
    gs_vec3 away;    /* on an outline, the normal of its obstacle; otherwise zero */
} gs_node_links;

enum { GS_RECENT_NODES = 8 };

typedef struct {
    gs_terrain *terrain;
    gs_graph *graph;
    GS_ARRAY(gs_node_links) lists; /* by node */
    GS_ARRAY(gs_tried_link) tried;
    gs_nav_links near;
    uint32_t recent[GS_RECENT_NODES]; /* a ring of the last nodes that gs_cover found in place */
    size_t matches;                   /* how many it has found in all */
    bool out_of_memory;
} gs_builder;

/* Returns the new node, or GS_NONE when memory runs out. */
uint32_t gs_builder_add(gs_builder *builder, const gs_node_spot *node);

/* Joins two nodes if the straight walk between them is clear. */
bool gs_builder_join(gs_builder *builder, uint32_t a, uint32_t b);

/* Fills `builder->near`. */
static inline void gs_builder_near(gs_builder *builder, const gs_spot *spot, double reach)
{
    builder->out_of_memory |= !gs_graph_near(builder->graph, spot, reach, &builder->near);
}

/* On the same sheet of ground, facing the same way, and both blocked or both free. */
bool gs_nodes_alike(const gs_terrain *terrain, const gs_node_spot *a, const gs_node_spot *b);

/* The node that stands for the ground nearest to `centre`: a new one, unless one like it is within
 * `reach`. GS_NONE if the agent does not fit there. */
uint32_t gs_cover(gs_builder *builder, gs_vec3 centre, double reach);

/* Casts the six grids of a cube at the planet's middle, and joins each node to its neighbours. */
void gs_lay_grid(gs_builder *builder);

/* Adds nodes wherever the ground has none yet: in holes and caves, under overhangs, round edges. */
void gs_fill_bare_ground(gs_builder *builder);

/* Whether a passage that the agent fits could run between the nodes. */
static inline bool gs_may_hide_tunnels(const gs_terrain *terrain)
{
    return terrain->rough && terrain->cell > 2 * terrain->radius;
}

/* Follows every such passage that has a node in it, out to its mouths. */
void gs_explore_tunnels(gs_builder *builder);

/* Adds a chain of nodes round each obstacle, which leads through every gap that the agent fits. */
void gs_outline_obstacles(gs_builder *builder);

#endif
