/* How a tick's time grows over a sweep of `gravsim bench`. */
#ifndef GS_TOOLS_PLOT_SCALING_PLOT_H
#define GS_TOOLS_PLOT_SCALING_PLOT_H

#include "tools/bench/profile.h"
#include "tools/figure/figure.h"

enum { GS_MOST_SWEPT = 32 };

gs_plot_result gs_draw_scaling(const gs_profile *profiles, const double *values, size_t count,
                               const char *title, const char *key, const gs_plot_target *target,
                               gs_error *error);

#endif
