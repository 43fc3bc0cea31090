#include "tools/plot/scaling_plot.h"

#include "tools/figure/chart.h"

gs_plot_result gs_draw_scaling(const gs_profile *profiles, const double *values, size_t count,
                               const char *title, const char *key, const gs_plot_target *target,
                               gs_error *error)
{
    enum { LINES = 3 };
    static const char *const metrics[LINES] = {"tick_p50", "tick_p99", "budget"};
    static const char *const labels[LINES] = {"median tick", "99th percentile", "frame budget"};
    gs_vec2 points[LINES][GS_MOST_SWEPT];
    gs_series series[LINES];
    for (size_t line = 0; line < LINES; line++) {
        for (size_t i = 0; i < count; i++)
            points[line][i] = (gs_vec2){values[i], gs_profile_value(&profiles[i], metrics[line])};
        series[line] = (gs_series){labels[line], {points[line], count}, GS_SERIES_LINE_AND_POINTS};
    }
    series[LINES - 1].style = GS_SERIES_DASHED;
    series[LINES - 1].colour = GS_ALERT_COLOUR;
    gs_span span = {GS_FOREVER, -GS_FOREVER};
    for (size_t i = 0; i < count; i++)
        span = (gs_span){gs_min(span.min, values[i]), gs_max(span.max, values[i])};
    const gs_chart chart = {title,          key,
                            "milliseconds", span.min > 0 && span.max >= 10 * span.min,
                            true,           {series, LINES}};
    return gs_draw_charts(&chart, 1, target, error);
}
