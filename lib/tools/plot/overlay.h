/* The paths of two traces in one picture, with the place where they diverge. */
#ifndef GS_TOOLS_PLOT_OVERLAY_H
#define GS_TOOLS_PLOT_OVERLAY_H

#include "tools/picture/picture.h"
#include "tools/suite/change_summary.h"

/* Reads the diff's files again. `scene` may be NULL, and so may `summary`, which gives the title
 * and marks. */
gs_plot_result gs_draw_overlay(const gs_diff *diff, const gs_inventory *scene,
                               const gs_change_summary *summary, const gs_plot_target *target,
                               gs_error *error);

#endif
