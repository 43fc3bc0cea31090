/* The exact shortest way over a bare box, which is a straight line once its faces are laid flat. */
#ifndef GS_CORE_NAV_UNFOLD_H
#define GS_CORE_NAV_UNFOLD_H

#include "core/nav/terrain.h"

enum { GS_BOX_FACES = 6 };

typedef struct {
    double length;
    int count;
    gs_spot crossings[2 * GS_BOX_FACES]; /* each edge from both its sides; `room` is unset */
} gs_box_way;

/* Whether the ground is the outside of one box with sharp edges. */
static inline bool gs_is_box(const gs_terrain *terrain)
{
    const gs_shape *shape = &terrain->ground.list.items[0].shape;
    return terrain->convex && shape->kind == GS_CUBE && shape->rounding == 0;
}

/* False on any other ground. Takes no account of obstacles or gravity. */
bool gs_unfold_box(const gs_terrain *terrain, const gs_spot *from, const gs_spot *to,
                   gs_box_way *way);

#endif
