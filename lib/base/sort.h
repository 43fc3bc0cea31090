/* Quicksort, for the inside of a tick: the C library's qsort allocates. It is not stable, so the
 * order must be total. */
#ifndef GS_BASE_SORT_H
#define GS_BASE_SORT_H

#include "base/wide.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { GS_LARGEST_SORTED = 256 };

typedef bool gs_precedes(const void *a, const void *b);

GS_KERNEL void gs_swap_bytes(char *a, char *b, size_t size)
{
    char held[GS_LARGEST_SORTED];
    memcpy(held, a, size);
    memmove(a, b, size);
    memcpy(b, held, size);
}

GS_KERNEL void gs_insertion_sort(char *items, size_t count, size_t size, gs_precedes *precedes)
{
    for (size_t i = 1; i < count; i++)
        for (char *at = items + i * size; at > items && precedes(at, at - size); at -= size)
            gs_swap_bytes(at, at - size, size);
}

/* Hoare's partition about the first item. Returns where that then is. */
GS_KERNEL size_t gs_partition(char *items, size_t count, size_t size, gs_precedes *precedes)
{
    for (size_t low = 1, high = count - 1;; low++, high--) {
        while (low <= high && precedes(items + low * size, items))
            low++;
        while (precedes(items, items + high * size))
            high--;
        if (low >= high) {
            gs_swap_bytes(items, items + high * size, size);
            return high;
        }
        gs_swap_bytes(items + low * size, items + high * size, size);
    }
}

/* `size` is at most GS_LARGEST_SORTED. */
GS_KERNEL void gs_sort(void *items, size_t count, size_t size, gs_precedes *precedes)
{
    /* The larger part waits, so no more wait than a count has bits. */
    struct {
        char *items;
        size_t count;
    } waiting[64], part = {items, count};
    uint64_t random_state = 1;
    for (int depth = 0;; part = waiting[--depth]) {
        while (part.count > 12) {
            random_state = random_state * 6364136223846793005U + 1442695040888963407U;
            gs_swap_bytes(part.items, part.items + (random_state >> 33) % part.count * size, size);
            const size_t below = gs_partition(part.items, part.count, size, precedes);
            const size_t above = part.count - below - 1;
            char *upper = part.items + (below + 1) * size;
            waiting[depth].items = below > above ? part.items : upper;
            waiting[depth++].count = below > above ? below : above;
            part.items = below > above ? upper : part.items;
            part.count = below > above ? above : below;
        }
        gs_insertion_sort(part.items, part.count, size, precedes);
        if (depth == 0)
            return;
    }
}

#endif
