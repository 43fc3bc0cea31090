/* What a character can stand on, and keeping it there. */
#ifndef GS_CORE_PHYSICS_CHARACTER_GROUND_H
#define GS_CORE_PHYSICS_CHARACTER_GROUND_H

#include "core/physics/move.h"

/* Whether it can stand on a surface that it would touch with its centre at `centre`. */
bool gs_can_stand(const gs_move *move, uint32_t solid, gs_vec3 centre, gs_vec3 normal);

/* Ends a move on the ground that is within reach, with the velocity turned along it, or else in the
 * air. `from` is the footing that it walked from. */
void gs_keep_to_ground(gs_move *move, const gs_footing *from);

/* `v` without what would take it into any steep surface that the footing is held by. */
gs_vec3 gs_along_walls(const gs_move *move, const gs_footing *footing, gs_vec3 up, gs_vec3 v);

#endif
