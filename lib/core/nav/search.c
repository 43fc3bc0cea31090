#include "core/nav/search.h"

#include "base/heap.h"
#include "base/vec.h"

#include <stdlib.h>

/* Without branches, which a heap would mispredict half the time. */
static inline bool comes_before(const void *left, const void *right)
{
    const gs_nav_link *a = left;
    const gs_nav_link *b = right;
    return (int)(a->cost < b->cost) | ((int)(a->cost == b->cost) & (int)(a->node < b->node));
}

bool gs_nav_links_push(gs_nav_links *heap, gs_nav_link link)
{
    if (!GS_RESERVE(*heap, heap->count + 1))
        return false;
    gs_heap_push(heap->items, heap->count++, &link, sizeof link, comes_before);
    return true;
}

gs_nav_link gs_nav_links_pop(gs_nav_links *heap)
{
    const gs_nav_link first = heap->items[0];
    gs_heap_pop(heap->items, heap->count--, sizeof first, comes_before);
    return first;
}

/* A node that is reached more cheaply is pushed again, and its older entry skipped later. */
static inline void reach(gs_search *search, uint32_t node, uint32_t parent, double cost)
{
    gs_visit *visit = &search->visits.items[node];
    if (visit->search != search->number)
        *visit = (gs_visit){GS_FOREVER, search->estimate(search->context, node), GS_NONE, false,
                            search->number};
    if (cost >= visit->cost || visit->closed || visit->estimate == GS_FOREVER)
        return;
    visit->cost = cost;
    visit->parent = parent;
    search->out_of_memory |=
        !gs_nav_links_push(&search->open, (gs_nav_link){cost + visit->estimate, node});
}

bool gs_search_begin(gs_search *search, const gs_network *network, gs_nav_link const *starts,
                     size_t start_count, gs_estimate *estimate, const void *context)
{
    if (!GS_RESERVE(search->visits, network->node_count + 1)) {
        search->out_of_memory = true;
        return false;
    }
    while (search->visits.count < network->node_count)
        search->visits.items[search->visits.count++] = (gs_visit){0};
    search->network = network;
    search->estimate = estimate;
    search->context = context;
    search->open.count = 0;
    search->number++;
    for (size_t i = 0; i < start_count; i++)
        reach(search, starts[i].node, GS_NONE, starts[i].cost);
    return !search->out_of_memory;
}

uint32_t gs_search_next(gs_search *search, double limit)
{
    const gs_network *network = search->network;
    while (search->open.count > 0 && search->open.items[0].cost <= limit) {
        const uint32_t node = gs_nav_links_pop(&search->open).node;
        gs_visit *visit = &search->visits.items[node];
        if (visit->closed)
            continue;
        visit->closed = true;
        for (uint32_t i = network->first[node]; i < network->first[node + 1]; i++)
            reach(search, network->links[i].node, node, visit->cost + network->links[i].cost);
        return node;
    }
    return GS_NONE;
}

void gs_search_free(gs_search *search)
{
    free(search->open.items);
    free(search->visits.items);
}
