/* A planet's graph: spots all over its terrain, joined by straight walks. */
#ifndef GS_CORE_NAV_GRAPH_H
#define GS_CORE_NAV_GRAPH_H

#include "core/nav/search.h"
#include "core/nav/walk.h"

typedef struct {
    gs_spot spot;
    uint32_t region; /* the same for nodes that are joined by any walk */
    bool blocked;
    bool on_outline; /* of an obstacle */
} gs_node_spot;

/* A node's entry in the hash of cubes that finds those near a point. */
typedef struct {
    gs_vec3 place;
    uint64_t cube;
    uint32_t next; /* in the same bucket */
} gs_filed_node;

/* Start one at {0}. */
typedef struct {
    GS_ARRAY(gs_node_spot) nodes;
    gs_network network;
    double cube_size, lift;
    GS_ARRAY(gs_filed_node) filed;
    gs_ids buckets;
} gs_graph;

/* Each of these is false when memory runs out. */
bool gs_graph_build(gs_graph *graph, gs_terrain *terrain);
bool gs_graph_add(gs_graph *graph, const gs_node_spot *node);

/* Where a spot counts as being, for finding its neighbours. */
static inline gs_vec3 gs_graph_place(const gs_graph *graph, const gs_spot *spot)
{
    return gs_add_scaled(spot->foot, spot->normal, graph->lift);
}

/* Lists the nodes within `reach` of a spot, with their squared distances. */
bool gs_graph_near(const gs_graph *graph, const gs_spot *spot, double reach, gs_nav_links *near);

void gs_graph_free(gs_graph *graph);

#endif
