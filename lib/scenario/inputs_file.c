#include "scenario/inputs_file.h"

/* TO FILL */
bool gs_read_inputs_file(gs_character_def *character, gs_arena *arena, gs_error *error)
{
    return character && arena && error;
}
