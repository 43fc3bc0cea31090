/* A recording in the making. It turns directions in the world into few, rounded stick values. */
#ifndef GS_TOOLS_EXPLORE_TAPE_H
#define GS_TOOLS_EXPLORE_TAPE_H

#include "tools/explore/playthrough.h"

/* From the tidiest to the most exact. */
enum { GS_TAPE_GRADES = 4 };

/* Start one at {0}. */
typedef struct {
    GS_ARRAY(gs_input_row) rows;
    int grade;
} gs_tape;

/* Gives a character the buttons, and a stick that takes it nearly along `way` in the coming tick.
 */
bool gs_tape_steer(gs_tape *tape, gs_sim *sim, uint32_t body, gs_vec3 way, unsigned buttons,
                   gs_error *error);

#endif
