/* When a press of the jump button becomes a jump, and how high that goes. Velocities here are the
 * character's own: apart from the drift of its flight. */
#ifndef GS_CORE_CHARACTER_JUMP_H
#define GS_CORE_CHARACTER_JUMP_H

#include "core/character/character.h"

/* Whether a press, of this tick or from the buffer, asks for a jump that it is able to make. */
static inline bool gs_wants_jump(const gs_character *character)
{
    return (character->jump || character->timers.buffer > 0) && character->gait.jump_height > 0;
}

/* Uses up the press. `from` is a solid, or GS_NONE in the air. */
void gs_start_jump(const gs_move *move, double height, uint32_t from);

/* `own` with the upward speed that gains what is left of the jump's height. */
gs_vec3 gs_with_rise(const gs_move *move, gs_vec3 own);

/* Off the ground: a jump in coyote time, or else an air jump, if it wants and has one. */
gs_vec3 gs_jump_in_air(const gs_move *move, gs_vec3 own);

/* Cuts a jump short if the button is let go in this tick, and runs the timers down. */
gs_vec3 gs_time_jump(const gs_move *move, gs_vec3 own);

#endif
