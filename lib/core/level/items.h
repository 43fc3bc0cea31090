/* Turning definitions into items, for a world or for a run. A `def` is that of an attractor, an
 * obstacle, a zone or a goal, as its `role` says; each starts with its gs_shape_def. */
#ifndef GS_CORE_LEVEL_ITEMS_H
#define GS_CORE_LEVEL_ITEMS_H

#include "core/level/level.h"

typedef union {
    gs_shape_def shape;
    gs_attractor_def attractor;
    gs_obstacle_def obstacle;
    gs_zone_def zone;
    gs_goal_def goal;
} gs_item_def;

const gs_record *gs_record_of_role(gs_role role);
bool gs_item_check(gs_role role, const void *def, gs_error *error);

typedef struct {
    gs_arena *arena;

    /* The index of a group, kind or counter, which is made on first use. GS_NONE when memory runs
     * out. */
    uint32_t (*word)(void *context, gs_role role, const char *name);
    void *context;
} gs_item_maker;

/* Makes the counters that a zone collects. False when memory runs out. */
bool gs_make_counters(const gs_rules_def *rules, const gs_item_maker *maker);

gs_item gs_bare_item(gs_role role, unsigned layers, gs_place place);

/* Sets all but the item's id, name, shape and mover, and a zone's ids. This and the next are false
 * when memory runs out. */
bool gs_item_make(gs_item *item, gs_role role, const void *def, const gs_item_maker *maker);

/* Sets all but its item and birth. A shape of the mesh family must have its `mesh`. */
bool gs_mover_make(gs_mover *mover, const gs_shape_def *def, gs_arena *arena);

#endif
