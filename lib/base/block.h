/* One run of bytes with an allocator inside it. Its pieces refer to one another by offset, so the
 * whole can be copied, saved and hashed as it is. The same calls always give the same bytes.
 *
 * Allocating may move the block, and so ends every pointer into it. */
#ifndef GS_BASE_BLOCK_H
#define GS_BASE_BLOCK_H

#include "gravsim.h"

/* Where a piece is, in units. No piece is at 0. */
typedef uint32_t gs_ref;

enum { GS_BLOCK_UNIT = 16, GS_BLOCK_SIZE_CLASSES = 143 };

typedef struct {
    uint32_t used;                      /* in units */
    gs_ref free[GS_BLOCK_SIZE_CLASSES]; /* a list of released pieces for each class of size */
} gs_block_header;

/* Start one at {0}. */
typedef struct {
    char *bytes;
    size_t capacity;
} gs_block;

static inline void *gs_block_at(const gs_block *block, gs_ref piece)
{
    return block->bytes + (size_t)piece * GS_BLOCK_UNIT;
}

static inline size_t gs_block_size(const gs_block *block)
{
    return block->bytes ? ((const gs_block_header *)block->bytes)->used * (size_t)GS_BLOCK_UNIT : 0;
}

/* The first piece of every block. */
#define GS_BLOCK_ROOT ((gs_ref)(sizeof(gs_block_header) / GS_BLOCK_UNIT))

/* Makes the capacity at least `size` bytes. False when memory runs out. */
bool gs_block_fit(gs_block *block, size_t size);
void gs_block_free(gs_block *block);

/* A zeroed piece that is never released. This and the next give 0 when memory runs out. */
gs_ref gs_block_append(gs_block *block, size_t size);

/* A zeroed piece, to be released with the same size. */
gs_ref gs_block_alloc(gs_block *block, size_t size);
void gs_block_release(gs_block *block, gs_ref piece, size_t size);

/* A growing array. It lies in the block, as its items do. */
typedef struct {
    gs_ref items;
    uint32_t count, capacity;
} gs_block_array;

/* Each returns where the array then is, or NULL when memory runs out. */
gs_block_array *gs_block_reserve(gs_block *block, gs_block_array *array, size_t total,
                                 size_t item_size);

/* `items` must lie outside the block. */
gs_block_array *gs_block_extend(gs_block *block, gs_block_array *array, const void *items,
                                size_t count, size_t item_size);

void gs_block_release_array(gs_block *block, gs_block_array *array, size_t item_size);

#endif
