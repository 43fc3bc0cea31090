#include "base/array.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

bool gs_array_grow(void *items_pointer, size_t *capacity, size_t total, size_t item_size)
{
    const size_t usual = *capacity + *capacity / 2 + 4;
    const size_t wanted = total > usual ? total : usual;
    void *items = NULL;
    memcpy(&items, items_pointer, sizeof items);
    items = reallocarray(items, wanted, item_size);
    if (!items)
        return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = wanted;
    return true;
}

void *gs_alloc_bulk(size_t count, size_t item_size)
{
    enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };
    const size_t size = count * item_size;
    void *memory = NULL;
    if (posix_memalign(&memory, size < HUGE_PAGE ? CACHE_LINE : HUGE_PAGE, size) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE)
        madvise(memory, size, MADV_HUGEPAGE);
#endif
    return memset(memory, 0, size);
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

static int compare_ids(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void gs_ids_sort(uint32_t *ids, size_t count)
{
    if (count > 1)
        qsort(ids, count, sizeof *ids, compare_ids);
}

bool gs_sorted_ids_have(const uint32_t *ids, size_t count, uint32_t id)
{
    return count > 0 && bsearch(&id, ids, count, sizeof *ids, compare_ids) != NULL;
}
