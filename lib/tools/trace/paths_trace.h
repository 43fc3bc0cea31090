/* The rows of a path, as `gravsim path` and paths.csv have them. */
#ifndef GS_TOOLS_TRACE_PATHS_TRACE_H
#define GS_TOOLS_TRACE_PATHS_TRACE_H

#include "tools/output/rows.h"

enum { GS_PATH_COLUMNS = 9 };

gs_columns gs_path_columns(void);

/* Fills GS_PATH_COLUMNS cells. */
void gs_path_cells(const gs_sim *sim, const gs_galaxy_view *galaxy, const gs_path_point *point,
                   gs_cell *cells);

#endif
