/* Ready-made charts: lines and points on two axes, and heat maps. Any text may be a user's, and any
 * may be NULL. */
#ifndef GS_TOOLS_FIGURE_CHART_H
#define GS_TOOLS_FIGURE_CHART_H

#include "tools/figure/figure.h"

typedef enum {
    GS_SERIES_LINE,
    GS_SERIES_POINTS,
    GS_SERIES_LINE_AND_POINTS,
    GS_SERIES_DASHED,
} gs_series_style;

typedef struct {
    const char *label;
    GS_LIST(gs_vec2) points; /* one that is not finite breaks the line */
    gs_series_style style;
    unsigned colour; /* 0 for the next usual one */
} gs_series;

typedef struct {
    const char *title, *x_label, *y_label;
    bool log_x, log_y;
    GS_LIST(gs_series) series;
} gs_chart;

/* Several charts stand one above another, and share the x range; the first has the title and the
 * last the x label. Long series are thinned without losing their peaks. */
gs_plot_result gs_draw_charts(const gs_chart *charts, size_t count, const gs_plot_target *target,
                              gs_error *error);

typedef struct {
    const char *label;
    unsigned colour;
} gs_heat_class;

typedef struct {
    const char *title, *x_label, *y_label, *value_label;
    gs_span x, y; /* the centres of the first and last cells */
    size_t columns, rows;
    const double *values; /* row by row from y.min; GS_UNSET leaves a cell blank */

    /* With classes, each value is the index of one, and a legend replaces the colour bar. */
    GS_LIST(gs_heat_class) classes;
    GS_LIST(gs_series) series; /* drawn on top */
} gs_heat_map;

gs_plot_result gs_draw_heat_map(const gs_heat_map *map, const gs_plot_target *target,
                                gs_error *error);

#endif
