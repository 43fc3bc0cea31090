/* Growing arrays. Start one at {0} and free its `items`. */
#ifndef GS_BASE_ARRAY_H
#define GS_BASE_ARRAY_H

#include "gravsim.h"

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): `type` is a type
#define GS_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Each is false when memory runs out, and then leaves the array as it was. */
#define GS_RESERVE(array, total)                                                                   \
    (((array).items && (total) <= (array).capacity) ||                                             \
     gs_array_grow(&(array).items, &(array).capacity, (total), sizeof *(array).items))
#define GS_PUSH(array, ...)                                                                        \
    (GS_RESERVE(array, (array).count + 1) && ((array).items[(array).count++] = (__VA_ARGS__), true))

#define GS_COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof(fixed_array)[0])
// NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression)

typedef GS_ARRAY(uint32_t) gs_ids;

typedef struct {
    const uint32_t *ids;
    size_t count;
} gs_id_view;

bool gs_array_grow(void *items_pointer, size_t *capacity, size_t total, size_t item_size);

/* As calloc, for a large array that is read on every tick: aligned for vectors, and on huge pages
 * where the system has them. Only gs_free_bulk frees it. */
void *gs_alloc_bulk(size_t count, size_t item_size);
void gs_free_bulk(void *items);

/* Moves such an array, or NULL, to one of `count` items, and keeps the first `kept`. The rest are
 * not set. False when memory runs out, and then leaves it as it was. */
bool gs_grow_bulk(void *items_pointer, size_t kept, size_t count, size_t item_size);

bool gs_ids_assign(gs_ids *to, const uint32_t *ids, size_t count);
void gs_ids_sort(uint32_t *ids, size_t count);
bool gs_sorted_ids_have(const uint32_t *ids, size_t count, uint32_t id);

#endif
