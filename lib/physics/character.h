/* Walking and jumping, as two steps of a body's move. */
#ifndef GS_PHYSICS_CHARACTER_H
#define GS_PHYSICS_CHARACTER_H

#include "physics/move.h"

bool gs_body_walks(const gs_body_def *def);

/* At the end of gs_move_begin: turns the character's wish into velocity. */
void gs_character_drive(gs_move *move);

/* At the start of gs_move_finish: keeps it on its ground. */
void gs_character_settle(gs_move *move);

#endif
