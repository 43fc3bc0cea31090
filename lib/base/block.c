#include "base/block.h"

#include "base/array.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(gs_block_header) % GS_BLOCK_UNIT == 0, "the root follows the header");

/* Up to this many units each size is a class; past it there are four classes to a doubling. */
enum { EXACT_UNITS = 32, EXACT_BITS = 5 };

typedef struct {
    size_t index, units;
} size_class;

static size_t units_of(size_t size)
{
    return (size + GS_BLOCK_UNIT - 1) / GS_BLOCK_UNIT;
}

static size_class class_of(size_t size)
{
    const size_t units = size > 0 ? units_of(size) : 1;
    if (units <= EXACT_UNITS)
        return (size_class){units - 1, units};
    const size_t bits = 63 - (size_t)__builtin_clzll(units - 1);
    const size_t quarters = ((units - 1) >> (bits - 2)) + 1;
    return (size_class){EXACT_UNITS + 4 * (bits - EXACT_BITS) + quarters - 5,
                        quarters << (bits - 2)};
}

static gs_block_header *header_of(const gs_block *block)
{
    return (gs_block_header *)block->bytes;
}

bool gs_block_fit(gs_block *block, size_t size)
{
    if (size <= block->capacity)
        return true;
    assert(size >= sizeof(gs_block_header));
    const size_t usual = block->capacity + block->capacity / 4;
    const size_t capacity = size > usual ? size : usual;
    if (!gs_grow_bulk(&block->bytes, gs_block_size(block), capacity, 1))
        return false;
    if (block->capacity == 0)
        header_of(block)->used = 0;
    block->capacity = capacity;
    return true;
}

void gs_block_free(gs_block *block)
{
    gs_free_bulk(block->bytes);
    *block = (gs_block){0};
}

gs_ref gs_block_append(gs_block *block, size_t size)
{
    const size_t used = gs_block_size(block) / GS_BLOCK_UNIT;
    const size_t piece = used > 0 ? used : GS_BLOCK_ROOT;
    const size_t end = piece + units_of(size);
    if (end > UINT32_MAX || !gs_block_fit(block, end * GS_BLOCK_UNIT))
        return 0;
    memset(gs_block_at(block, (gs_ref)used), 0, (end - used) * GS_BLOCK_UNIT);
    header_of(block)->used = (uint32_t)end;
    return (gs_ref)piece;
}

gs_ref gs_block_alloc(gs_block *block, size_t size)
{
    const size_class class = class_of(size);
    if (class.index >= GS_BLOCK_SIZE_CLASSES)
        return 0;
    gs_ref *first = &header_of(block)->free[class.index];
    const gs_ref piece = *first;
    if (!piece)
        return gs_block_append(block, class.units * GS_BLOCK_UNIT);
    memcpy(first, gs_block_at(block, piece), sizeof *first);
    memset(gs_block_at(block, piece), 0, class.units * GS_BLOCK_UNIT);
    return piece;
}

void gs_block_release(gs_block *block, gs_ref piece, size_t size)
{
    if (!piece)
        return;
    assert(piece + units_of(size) <= header_of(block)->used);
    gs_ref *first = &header_of(block)->free[class_of(size).index];
    memcpy(gs_block_at(block, piece), first, sizeof *first);
    *first = piece;
}

gs_block_array *gs_block_reserve(gs_block *block, gs_block_array *array, size_t total,
                                 size_t item_size)
{
    if (total <= array->capacity)
        return array;
    const size_t offset = (size_t)((char *)array - block->bytes);
    assert(offset < gs_block_size(block));
    const gs_block_array old = *array;
    const size_t capacity = total > 2 * (size_t)old.capacity ? total : 2 * (size_t)old.capacity;
    const gs_ref items = capacity <= UINT32_MAX ? gs_block_alloc(block, capacity * item_size) : 0;
    if (!items)
        return NULL;
    memcpy(gs_block_at(block, items), gs_block_at(block, old.items), old.count * item_size);
    gs_block_release(block, old.items, old.capacity * item_size);
    array = (gs_block_array *)(block->bytes + offset);
    *array = (gs_block_array){items, old.count, (uint32_t)capacity};
    return array;
}

gs_block_array *gs_block_extend(gs_block *block, gs_block_array *array, const void *items,
                                size_t count, size_t item_size)
{
    array = gs_block_reserve(block, array, array->count + count, item_size);
    if (array && count > 0) {
        memcpy((char *)gs_block_at(block, array->items) + array->count * item_size, items,
               count * item_size);
        array->count += (uint32_t)count;
    }
    return array;
}

void gs_block_release_array(gs_block *block, gs_block_array *array, size_t item_size)
{
    gs_block_release(block, array->items, array->capacity * item_size);
    *array = (gs_block_array){0};
}
