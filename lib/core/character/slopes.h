/* Which surfaces are level enough to stand on. */
#ifndef GS_CORE_CHARACTER_SLOPES_H
#define GS_CORE_CHARACTER_SLOPES_H

#include "core/character/character.h"

/* Whether a slope is within the gait's limit. `down` may have any length; with none, none is. */
static inline bool gs_is_walkable(const gs_gait *gait, gs_vec3 normal, gs_vec3 down)
{
    return -gs_dot(normal, gs_unit_or(down, GS_ZERO)) >= gait->slope_cosine;
}

/* Whether it can stand on a surface that it would touch with its centre at `centre`. Of the actor,
 * this reads the gait, the gravity, the radius and the kind. */
bool gs_can_stand(const gs_worker *worker, gs_actor actor, uint32_t solid, gs_vec3 centre,
                  gs_vec3 normal);

/* Whether a solid is the character's own planet, with a pull that turns with each of its edges. */
bool gs_pulls_to_surface(const gs_worker *worker, gs_actor actor, uint32_t solid);

#endif
