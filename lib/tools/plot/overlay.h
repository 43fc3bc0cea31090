/* The paths of two traces in one picture, with the place where they diverge. */
#ifndef GS_TOOLS_PLOT_OVERLAY_H
#define GS_TOOLS_PLOT_OVERLAY_H

#include "tools/diff/diff.h"
#include "tools/picture/picture.h"

/* Reads the diff's files again. `scene` may be NULL. */
gs_plot_result gs_draw_overlay(const gs_diff *diff, const gs_inventory *scene,
                               const gs_plot_target *target, gs_error *error);

#endif
