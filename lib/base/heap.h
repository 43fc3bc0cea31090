/* A binary heap of any type, in the caller's array. Once inlined, the size and the order are
 * constants, and it is as fast as one written for that type. */
#ifndef GS_BASE_HEAP_H
#define GS_BASE_HEAP_H

#include "base/wide.h"

#include <assert.h>
#include <stdbool.h>
#include <string.h>

/* Whether `a` comes out before `b`. Make it a total order, so that ties cannot change a result. */
typedef bool gs_heap_order(const void *a, const void *b);

/* Adds an item, which must not lie in the array, to a heap of `count` with room for one more. */
GS_KERNEL void gs_heap_push(void *items, size_t count, const void *item, size_t size,
                            gs_heap_order *before)
{
    char *heap = items;
    size_t hole = count;
    for (; hole > 0 && before(item, heap + (hole - 1) / 2 * size); hole = (hole - 1) / 2)
        memcpy(heap + hole * size, heap + (hole - 1) / 2 * size, size);
    memcpy(heap + hole * size, item, size);
}

/* Drops the first item of a heap of `count`; read it before. */
GS_KERNEL void gs_heap_pop(void *items, size_t count, size_t size, gs_heap_order *before)
{
    assert(count > 0);
    char *heap = items;
    const char *last = heap + --count * size;
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        /* Just past the end still lies `last`, which then ends the loop. */
        child += before(heap + (child + 1) * size, heap + child * size);
        if (!before(heap + child * size, last))
            break;
        memcpy(heap + hole * size, heap + child * size, size);
        hole = child;
    }
    memmove(heap + hole * size, last, size);
}

#endif
