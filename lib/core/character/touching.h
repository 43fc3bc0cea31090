/* Which surfaces a character is in touch with, so that a slide along one is a single contact. They
 * are its ground, and the normals that its footing holds. */
#ifndef GS_CORE_CHARACTER_TOUCHING_H
#define GS_CORE_CHARACTER_TOUCHING_H

#include "core/character/character.h"

bool gs_is_new_touch(const gs_move *move, gs_vec3 normal);

/* Up to this speed it only settles against one more surface, which is no contact. */
double gs_settling_speed(const gs_move *move, gs_vec3 normal);

/* At the end of a move. A sweep does not report a wall that is only slid along, so those of the
 * last tick are looked for. */
void gs_keep_in_touch(gs_move *move);

#endif
