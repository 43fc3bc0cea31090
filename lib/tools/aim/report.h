/* What `aim` found, for people and for programs. */
#ifndef GS_TOOLS_AIM_REPORT_H
#define GS_TOOLS_AIM_REPORT_H

#include "tools/output/rows.h"

/* The shots as a `shots` section of a scenario, or everything as one JSON object. `sim` is the run
 * that was aimed in. */
bool gs_aim_print(const gs_sim *sim, const gs_aim_result *result, bool json, FILE *file,
                  gs_error *error);

/* One line on the shot that came nearest. */
void gs_aim_print_miss(const gs_aim_result *result, FILE *file);

/* Writes every attempt of the grid to a CSV file. */
bool gs_aim_save_grid(const gs_aim_grid *grid, const char *path, int decimals, gs_error *error);

#endif
