/* The outcome of every angle and power that `aim` tried. */
#ifndef GS_TOOLS_PLOT_AIM_MAP_H
#define GS_TOOLS_PLOT_AIM_MAP_H

#include "tools/figure/figure.h"

gs_plot_result gs_draw_aim_map(const gs_aim_result *result, const gs_plot_target *target,
                               gs_error *error);

#endif
