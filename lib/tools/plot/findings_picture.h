/* A level with the linter's findings marked on it. */
#ifndef GS_TOOLS_PLOT_FINDINGS_PICTURE_H
#define GS_TOOLS_PLOT_FINDINGS_PICTURE_H

#include "tools/lint/lint.h"
#include "tools/picture/picture.h"

/* Marks the report's first `count` findings, numbered in order, on the level as it is at the time
 * of the first. `picture` gives the title and the view. */
gs_plot_result gs_draw_findings(gs_picture picture, const gs_world *world,
                                const gs_lint_report *report, size_t count,
                                const gs_plot_target *target, gs_error *error);

#endif
