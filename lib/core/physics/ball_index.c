#include "core/physics/ball_index.h"

#include "base/memory.h"

/* Putting a ball in a tree costs about as much as trying this many boxes. */
enum { COST_OF_BUILDING = 64 };

bool gs_ball_index_init(gs_ball_index *index, size_t capacity)
{
    *index = (gs_ball_index){.boxes = gs_malloc(capacity * sizeof *index->boxes),
                             .fat_boxes = gs_malloc(capacity * sizeof *index->fat_boxes),
                             .loose = gs_malloc(capacity * sizeof *index->loose),
                             .is_loose = gs_malloc(capacity * sizeof *index->is_loose),
                             .entries = gs_malloc(capacity * sizeof *index->entries)};
    return index->boxes && index->fat_boxes && index->loose && index->is_loose && index->entries;
}

void gs_ball_index_free(gs_ball_index *index)
{
    gs_index_free(&index->tree);
    gs_free(index->entries);
    gs_free(index->is_loose);
    gs_free(index->loose);
    gs_free(index->fat_boxes);
    gs_free(index->boxes);
}

void gs_ball_index_reset(gs_ball_index *index, size_t count)
{
    index->count = index->loose_count = count;
    for (uint32_t ball = 0; ball < count; ball++) {
        index->is_loose[ball] = true;
        index->loose[ball] = ball;
    }
}

bool gs_ball_index_refresh(gs_ball_index *index, size_t queries)
{
    if (index->loose_count * queries <= COST_OF_BUILDING * index->count ||
        index->count <= COST_OF_BUILDING)
        return true;
    for (uint32_t ball = 0; ball < index->count; ball++) {
        const gs_box box = index->boxes[ball];
        index->fat_boxes[ball] = gs_box_grow(box, gs_largest(gs_box_half(box)) / 4);
        index->entries[ball] = gs_index_entry_of(index->fat_boxes[ball], ball);
        index->is_loose[ball] = false;
    }
    index->loose_count = 0;
    if (gs_index_build(&index->tree, index->entries, index->count))
        return true;
    gs_ball_index_reset(index, index->count);
    return false;
}

size_t gs_ball_index_near(const gs_ball_index *index, gs_box box, uint32_t *ids)
{
    const size_t found =
        index->loose_count < index->count ? gs_index_overlap(&index->tree, &box, ids) : 0;
    size_t count = 0;
    for (size_t i = 0; i < found; i++) {
        const uint32_t ball = ids[i];
        ids[count] = ball;
        count += !index->is_loose[ball] & gs_boxes_meet(index->boxes[ball], box);
    }
    for (size_t i = 0; i < index->loose_count; i++)
        if (gs_boxes_meet(index->boxes[index->loose[i]], box))
            ids[count++] = index->loose[i];
    return count;
}
