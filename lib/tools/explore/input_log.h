/* A recording in the making. It turns directions in the world into few, rounded stick values. */
#ifndef GS_TOOLS_EXPLORE_INPUT_LOG_H
#define GS_TOOLS_EXPLORE_INPUT_LOG_H

#include "tools/explore/playthrough.h"

/* From the tidiest to the most exact. */
enum { GS_INPUT_LOG_GRADES = 4 };

/* Start one at {0}. */
typedef struct {
    GS_ARRAY(gs_input_row) rows;
    int grade;
} gs_input_log;

/* Gives a character the buttons, and a stick that takes it nearly along `way` in the coming tick.
 */
bool gs_input_log_steer(gs_input_log *input_log, gs_sim *sim, uint32_t body, gs_vec3 way,
                        unsigned buttons, gs_error *error);

#endif
