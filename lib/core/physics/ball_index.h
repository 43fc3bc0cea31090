/* Finds the balls near a box, while they move.
 *
 * The tree holds each ball in a fat box, which is its own with a margin. One that leaves it is
 * loose, and is tried against every query until there are enough of those to be worth a new tree.
 */
#ifndef GS_CORE_PHYSICS_BALL_INDEX_H
#define GS_CORE_PHYSICS_BALL_INDEX_H

#include "base/index.h"

/* Start one at {0}. */
typedef struct {
    size_t count;
    gs_box *boxes, *fat_boxes;
    uint32_t *loose;
    bool *is_loose;
    size_t loose_count;
    gs_index tree;
    gs_index_entry *entries;
} gs_ball_index;

/* This and gs_ball_index_refresh are false when memory runs out. */
bool gs_ball_index_init(gs_ball_index *index, size_t capacity);
void gs_ball_index_free(gs_ball_index *index);

/* For another set of balls, each of which must then be placed. */
void gs_ball_index_reset(gs_ball_index *index, size_t count);

static inline void gs_ball_index_place(gs_ball_index *index, uint32_t ball, gs_box box)
{
    index->boxes[ball] = box;
    if (!index->is_loose[ball] && !gs_box_holds(index->fat_boxes[ball], box)) {
        index->is_loose[ball] = true;
        index->loose[index->loose_count++] = ball;
    }
}

/* Builds a new tree if that would pay for itself within so many queries. */
bool gs_ball_index_refresh(gs_ball_index *index, size_t queries);

/* Lists, in no set order, the balls whose boxes meet `box`. `ids` has room for every ball. */
size_t gs_ball_index_near(const gs_ball_index *index, gs_box box, uint32_t *ids);

#endif
