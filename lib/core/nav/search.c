#include "core/nav/search.h"

#include "base/vec.h"

#include <stdlib.h>

/* Without branches, which a heap would mispredict half the time. */
static inline bool comes_before(gs_link a, gs_link b)
{
    return (int)(a.cost < b.cost) | ((int)(a.cost == b.cost) & (int)(a.node < b.node));
}

bool gs_heap_push(gs_links *heap, gs_link link)
{
    if (!GS_RESERVE(*heap, heap->count + 1))
        return false;
    size_t hole = heap->count++;
    for (; hole > 0 && comes_before(link, heap->items[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap->items[hole] = heap->items[(hole - 1) / 2];
    heap->items[hole] = link;
    return true;
}

gs_link gs_heap_pop(gs_links *heap)
{
    gs_link *items = heap->items;
    const gs_link top = items[0];
    const gs_link last = items[--heap->count];
    size_t hole = 0;
    for (size_t child = 1; child < heap->count; child = 2 * hole + 1) {
        /* Just past the end still lies `last`, which then ends the loop. */
        child += comes_before(items[child + 1], items[child]);
        if (!comes_before(items[child], last))
            break;
        items[hole] = items[child];
        hole = child;
    }
    items[hole] = last;
    return top;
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
    search->out_of_memory |= !gs_heap_push(&search->open, (gs_link){cost + visit->estimate, node});
}

bool gs_search_begin(gs_search *search, const gs_network *network, gs_link const *starts,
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
        const uint32_t node = gs_heap_pop(&search->open).node;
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
