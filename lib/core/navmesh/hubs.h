/* Hub labels: each node of a graph knows its shortest ways to a few hubs, so chosen that the
 * shortest way between any two nodes goes through a hub of both. */
#ifndef GS_CORE_NAVMESH_HUBS_H
#define GS_CORE_NAVMESH_HUBS_H

#include "base/array.h"

/* A shortest way that comes to a node at its front goes on at its back, and the other way round. */
typedef enum { GS_FRONT_SIDE, GS_ANY_SIDE, GS_BACK_SIDE, GS_NODE_SIDES } gs_node_side;

static inline uint32_t gs_port(uint32_t node, gs_node_side side)
{
    return GS_NODE_SIDES * node + side;
}

/* It can be taken either way. */
typedef struct {
    uint32_t ports[2];
    float length;
} gs_graph_link;

typedef struct {
    uint32_t hub;
    float distance;
} gs_hub_label;

/* From a node toward a hub. */
typedef struct {
    uint32_t link; /* twice its number, and 1 more if it is taken backward; GS_NONE at the hub */
    uint32_t next; /* the step from the other end */
} gs_hub_step;

/* Start one at {0}. */
typedef struct {
    gs_ids first; /* label whose way leaves by each port, and one more for the end */
    GS_ARRAY(gs_hub_label) labels;
    gs_ids first_step;           /* by label */
    GS_ARRAY(gs_hub_step) steps; /* those toward each hub are together */
} gs_hubs;

/* Makes no labels if they would be more than `most`. False when memory runs out. */
bool gs_hubs_build(gs_hubs *hubs, uint32_t nodes, const gs_graph_link *links, size_t link_count,
                   size_t most);
void gs_hubs_free(gs_hubs *hubs);

/* Where a way may come onto the graph or leave it, and what it costs to. */
typedef struct {
    uint32_t port;
    float cost;
    uint32_t name; /* the caller's */
} gs_terminal;

typedef GS_ARRAY(gs_terminal) gs_terminals;

/* For its start and its end: a terminal, and that node's first step toward the hub where they meet.
 */
typedef struct {
    const gs_terminal *terminals[2];
    uint32_t steps[2];
} gs_hub_way;

/* Working memory: start with this for each node, and it is left so. */
#define GS_UNREACHED_HUB UINT64_MAX

/* The length of the shortest way from any of `ends[0]` to any of `ends[1]`, or infinity. */
double gs_hubs_join(const gs_hubs *hubs, const gs_terminals *ends, uint64_t *reached,
                    gs_hub_way *way);

#endif
