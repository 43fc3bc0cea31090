/* The quickest way to rule an item out, for those that are round or small. */
#ifndef GS_CORE_LEVEL_FAR_OFF_H
#define GS_CORE_LEVEL_FAR_OFF_H

#include "core/level/solids.h"

/* True only if the passage keeps clear of a ball round the item. It knows no such ball for one that
 * moves or is not of the box family. */
static inline bool gs_is_far_off(const gs_item *item, const gs_passage *passage)
{
    const gs_shape *shape = &item->shape;
    if (shape->family != GS_FAMILY_BOX || item->mover != GS_NONE)
        return false;
    const double reach = shape->size.x + shape->size.y + shape->size.z + shape->rounding +
                         passage->radius + 2 * gs_largest(passage->delta);
    const double padded = reach + 100 * gs_slop(2 * (gs_largest(passage->from) + reach));
    return gs_length_squared(gs_sub(passage->from, shape->position)) > padded * padded;
}

#endif
