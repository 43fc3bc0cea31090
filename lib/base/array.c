#include "base/array.h"

#include "base/memory.h"
#include "base/platform.h"
#include "base/sort.h"

#include <stdlib.h>
#include <string.h>

bool gs_array_grow(void *items_pointer, size_t *capacity, size_t total, size_t item_size)
{
    const size_t usual = *capacity + *capacity / 2 + 4;
    const size_t wanted = total > usual ? total : usual;
    void *items = NULL;
    memcpy(&items, items_pointer, sizeof items);
    items = wanted <= SIZE_MAX / item_size ? gs_realloc(items, wanted * item_size) : NULL;
    if (!items)
        return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = wanted;
    return true;
}

/* Windows has no aligned memory that free() takes, so this aligns within a larger block, and keeps
 * the block's address just before the part that it returns. */
static void *alloc_aligned(size_t size)
{
    enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };
    const size_t alignment = size < HUGE_PAGE ? CACHE_LINE : HUGE_PAGE;
    char *block = gs_malloc(size + alignment);
    if (!block)
        return NULL;
    char *memory = block + alignment - (uintptr_t)block % alignment;
    memcpy(memory - sizeof block, (void *)&block, sizeof block);
    if (size >= HUGE_PAGE)
        gs_ask_for_huge_pages(memory, size);
    return memory;
}

void gs_free_bulk(void *items)
{
    void *block = NULL;
    if (items)
        memcpy((void *)&block, (char *)items - sizeof block, sizeof block);
    gs_free(block);
}

void *gs_alloc_bulk(size_t count, size_t item_size)
{
    void *memory = alloc_aligned(count * item_size);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

bool gs_grow_bulk(void *items_pointer, size_t kept, size_t count, size_t item_size)
{
    void *old = NULL;
    memcpy(&old, items_pointer, sizeof old);
    void *items = alloc_aligned(count * item_size);
    if (!items)
        return false;
    if (kept > 0)
        memcpy(items, old, kept * item_size);
    gs_free_bulk(old);
    memcpy(items_pointer, &items, sizeof items);
    return true;
}

bool gs_ids_assign(gs_ids *to, const uint32_t *ids, size_t count)
{
    if (!GS_RESERVE(*to, count))
        return false;
    if (count > 0)
        memcpy(to->items, ids, count * sizeof *ids);
    to->count = count;
    return true;
}

static bool is_lower(const void *left, const void *right)
{
    return *(const uint32_t *)left < *(const uint32_t *)right;
}

void gs_ids_sort(uint32_t *ids, size_t count)
{
    gs_sort(ids, count, sizeof *ids, is_lower);
}

bool gs_sorted_ids_have(const uint32_t *ids, size_t count, uint32_t id)
{
    for (; count > 1; count -= count / 2)
        ids += (size_t)(ids[count / 2] <= id) * (count / 2);
    return count > 0 && *ids == id;
}
