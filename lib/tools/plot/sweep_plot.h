/* The picture of a sweep: where its runs pass, and how its measures change. */
#ifndef GS_TOOLS_PLOT_SWEEP_PLOT_H
#define GS_TOOLS_PLOT_SWEEP_PLOT_H

#include "tools/figure/figure.h"
#include "tools/sweep/sweep.h"

gs_plot_result gs_draw_sweep(const gs_sweep_table *table, const gs_plot_target *target,
                             gs_error *error);

#endif
