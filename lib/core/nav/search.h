/* A* with a binary heap, one node at a time, so that the caller says when it is over. */
#ifndef GS_CORE_NAV_SEARCH_H
#define GS_CORE_NAV_SEARCH_H

#include "base/array.h"

typedef struct {
    double cost;
    uint32_t node;
} gs_nav_link;

/* Start one at {0}. */
typedef GS_ARRAY(gs_nav_link) gs_nav_links;

/* As a heap: least cost first, then lowest node. False when memory runs out. */
bool gs_nav_links_push(gs_nav_links *heap, gs_nav_link link);
gs_nav_link gs_nav_links_pop(gs_nav_links *heap);

/* The links of node n are those from first[n] up to first[n + 1]. */
typedef struct {
    size_t node_count;
    uint32_t *first;
    gs_nav_link *links;
} gs_network;

/* At most the cost from a node to the goal, or GS_FOREVER to leave the node out. */
typedef double gs_estimate(const void *context, uint32_t node);

typedef struct {
    double cost, estimate;
    uint32_t parent; /* GS_NONE at a start */
    bool closed;
    uint64_t search; /* the rest holds only for this one */
} gs_visit;

/* Start one at {0}. It can be used again and again. */
typedef struct {
    const gs_network *network;
    gs_estimate *estimate;
    const void *context;
    GS_ARRAY(gs_visit) visits;
    gs_nav_links open;
    uint64_t number;
    bool out_of_memory;
} gs_search;

/* False when memory runs out. */
bool gs_search_begin(gs_search *search, const gs_network *network, gs_nav_link const *starts,
                     size_t start_count, gs_estimate *estimate, const void *context);

/* Closes the most promising node and returns it; GS_NONE when no way can cost `limit` or less. */
uint32_t gs_search_next(gs_search *search, double limit);

/* NULL unless the node is closed, which makes its cost final. */
static inline const gs_visit *gs_search_closed(const gs_search *search, uint32_t node)
{
    const gs_visit *visit = &search->visits.items[node];
    return visit->search == search->number && visit->closed ? visit : NULL;
}

void gs_search_free(gs_search *search);

#endif
