#include "physics/character.h"

/* TO FILL */
bool gs_body_walks(const gs_body_def *def)
{
    return def->character.to_fill;
}
void gs_character_drive(gs_move *move)
{
    (void)move;
}
void gs_character_settle(gs_move *move)
{
    (void)move;
}
