/* Recorded inputs in a CSV file. */
#ifndef GS_LOAD_SCENARIO_INPUTS_FILE_H
#define GS_LOAD_SCENARIO_INPUTS_FILE_H

#include "base/arena.h"

/* If the character's `inputs` names a file, fills its list from there. */
bool gs_read_inputs_file(gs_character_def *character, gs_arena *arena, gs_error *error);

#endif
