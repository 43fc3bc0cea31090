/* A priority queue of ids: the least key first, and of equal keys the least id. Start one at {0}
 * and free its `items`. */
#ifndef GS_BASE_QUEUE_H
#define GS_BASE_QUEUE_H

#include "base/array.h"
#include "base/heap.h"

typedef struct {
    double key;
    uint32_t id;
} gs_queue_entry;

typedef GS_ARRAY(gs_queue_entry) gs_queue;

static inline bool gs_queue_precedes(const void *left, const void *right)
{
    const gs_queue_entry *a = left;
    const gs_queue_entry *b = right;
    return (a->key < b->key) | ((a->key == b->key) & (a->id < b->id));
}

/* False when memory runs out. */
static inline bool gs_queue_add(gs_queue *queue, double key, uint32_t id)
{
    if (!GS_RESERVE(*queue, queue->count + 1))
        return false;
    gs_heap_push(queue->items, queue->count++, &(gs_queue_entry){key, id}, sizeof *queue->items,
                 gs_queue_precedes);
    return true;
}

static inline gs_queue_entry gs_queue_take(gs_queue *queue)
{
    const gs_queue_entry first = queue->items[0];
    gs_heap_pop(queue->items, queue->count--, sizeof first, gs_queue_precedes);
    return first;
}

#endif
