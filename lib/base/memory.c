#include "base/memory.h"

#include "gravsim.h"

#include <stdlib.h>
#include <string.h>

/* The library's only global state. All zeros while the C library serves. */
static gs_allocator host;

void gs_set_allocator(const gs_allocator *allocator)
{
    host = allocator ? *allocator : (gs_allocator){0};
}

void *gs_malloc(size_t size)
{
    return host.allocate ? host.allocate(host.context, size > 0 ? size : 1) : malloc(size);
}

/* calloc leaves the pages of a large block untouched until they are used. */
void *gs_calloc(size_t count, size_t item_size)
{
    if (!host.allocate)
        return calloc(count, item_size);
    if (item_size > 0 && count > SIZE_MAX / item_size)
        return NULL;
    void *memory = gs_malloc(count * item_size);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

void *gs_realloc(void *memory, size_t size)
{
    if (!host.allocate)
        return realloc(memory, size);
    return memory ? host.resize(host.context, memory, size > 0 ? size : 1) : gs_malloc(size);
}

void gs_free(void *memory)
{
    if (!host.allocate)
        free(memory);
    else if (memory)
        host.release(host.context, memory);
}
