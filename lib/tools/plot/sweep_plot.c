#include "tools/plot/sweep_plot.h"

#include "tools/figure/chart.h"
#include "tools/output/text.h"

enum { PASSED_COLOUR = 0x1b7fbd, FAILED_COLOUR = 0xf2a65a, MOST_PANELS = 6, MOST_NAMED = 12 };

/* For a panel's y, in place of a column of the results. */
#define SECOND_AXIS SIZE_MAX

typedef struct {
    const gs_sweep_table *table;
    const gs_sweep_plan *plan;
    const char *title;
    gs_arena arena;
    bool out_of_memory;
} drawing;

static void *take_memory(drawing *draw, size_t size)
{
    void *memory = gs_arena_alloc(&draw->arena, size);
    draw->out_of_memory |= !memory;
    return memory;
}

/* Values that are not numbers stand at 1, 2, 3... */
static double coordinate(const drawing *draw, size_t row, size_t axis)
{
    const gs_sweep_value value =
        gs_sweep_plan_value(draw->plan, gs_sweep_run_of(draw->table, row), axis);
    return draw->plan->axes[axis].numeric ? value.number : (double)value.index + 1;
}

static const char *axis_label(drawing *draw, size_t index)
{
    const gs_sweep_axis *axis = &draw->plan->axes[index];
    const char *label = axis->key;
    for (size_t i = 0; label && !axis->numeric && i < axis->count && i < MOST_NAMED; i++)
        label = gs_arena_format(&draw->arena, "%s%s %zu = %s", label, i > 0 ? "," : ":", i + 1,
                                axis->listed[i]);
    return label;
}

/* The runs whose `passed` is as given, or with GS_UNSET all of them. */
static gs_series series_of(drawing *draw, size_t column, double passed)
{
    gs_vec2 *points = take_memory(draw, draw->table->rows * sizeof *points);
    size_t count = 0;
    for (size_t row = 0; points && row < draw->table->rows; row++) {
        const double *results = gs_sweep_results(draw->table, row);
        if (!gs_given(passed) || results[0] == passed)
            points[count++] =
                (gs_vec2){coordinate(draw, row, 0),
                          column == SECOND_AXIS ? coordinate(draw, row, 1) : results[column]};
    }
    if (!gs_given(passed))
        return (gs_series){NULL, {points, count}, GS_SERIES_POINTS, GS_MUTED_COLOUR};
    return (gs_series){passed != 0 ? "passed" : "failed",
                       {points, count},
                       GS_SERIES_POINTS,
                       passed != 0 ? PASSED_COLOUR : FAILED_COLOUR};
}

static gs_chart panel(drawing *draw, size_t column, const char *label)
{
    gs_chart chart = {draw->title, axis_label(draw, 0), label};
    gs_series *series = take_memory(draw, 3 * sizeof *series);
    const bool judged = draw->table->expectations.count > 0;
    const bool in_order =
        draw->plan->axis_count == 1 && draw->plan->samples == 0 && !draw->plan->axes[0].listed;
    if (series && (in_order || !judged)) {
        series[chart.series.count] = series_of(draw, column, GS_UNSET);
        series[chart.series.count++].style = !in_order ? GS_SERIES_POINTS
                                             : judged  ? GS_SERIES_LINE
                                                       : GS_SERIES_LINE_AND_POINTS;
    }
    for (int passed = 1; series && judged && passed >= 0; passed--)
        series[chart.series.count++] = series_of(draw, column, passed);
    chart.series.items = series;
    return chart;
}

/* Against the first key: the second key or else what passed, and each measure. */
static gs_plot_result draw_panels(drawing *draw, const gs_plot_target *target, gs_error *error)
{
    const gs_sweep_table *table = draw->table;
    const size_t measures = table->options->measures.count;
    gs_chart charts[MOST_PANELS];
    size_t count = 0;
    if (draw->plan->axis_count > 1 && (table->expectations.count > 0 || measures == 0))
        charts[count++] = panel(draw, SECOND_AXIS, axis_label(draw, 1));
    else if (measures == 0)
        charts[count++] = panel(draw, 0, "passed");
    for (size_t i = 0; i < measures && count < MOST_PANELS; i++)
        charts[count++] =
            panel(draw, 1 + table->expectations.count + i, table->options->measures.items[i]);
    if (!draw->out_of_memory)
        return gs_draw_charts(charts, count, target, error);
    gs_fail_memory(error);
    return GS_PLOT_FAILED;
}

static bool is_even(const gs_sweep_axis *axis)
{
    return axis->count > 1 && !(axis->listed && axis->numeric);
}

static gs_plot_result draw_grid(drawing *draw, const gs_plot_target *target, gs_error *error)
{
    static const gs_heat_class classes[] = {{"failed", FAILED_COLOUR}, {"passed", PASSED_COLOUR}};
    const gs_sweep_table *table = draw->table;
    const bool judged = table->expectations.count > 0 || table->options->measures.count == 0;
    double *values = take_memory(draw, table->rows * sizeof *values);
    if (!values) {
        gs_fail_memory(error);
        return GS_PLOT_FAILED;
    }
    const gs_heat_map map = {.title = draw->title,
                             .x_label = axis_label(draw, 0),
                             .y_label = axis_label(draw, 1),
                             .value_label = judged ? NULL : table->options->measures.items[0],
                             .x = {coordinate(draw, 0, 0), coordinate(draw, table->rows - 1, 0)},
                             .y = {coordinate(draw, 0, 1), coordinate(draw, table->rows - 1, 1)},
                             .columns = draw->plan->axes[0].count,
                             .rows = draw->plan->axes[1].count,
                             .values = values,
                             .classes = {classes, judged ? GS_COUNT_OF(classes) : 0}};
    for (size_t run = 0; run < table->rows; run++)
        values[run % map.rows * map.columns + run / map.rows] =
            gs_sweep_results(table, run)[judged ? 0 : 1];
    return gs_draw_heat_map(&map, target, error);
}

gs_plot_result gs_draw_sweep(const gs_sweep_table *table, const gs_plot_target *target,
                             gs_error *error)
{
    const gs_sweep_plan *plan = table->options->plan;
    drawing draw = {table, plan};
    draw.title = table->expectations.count == 0
                     ? gs_arena_format(&draw.arena, "%s: %zu run%s", table->name, table->rows,
                                       gs_plural(table->rows))
                     : gs_arena_format(&draw.arena, "%s: %zu of %zu runs pass", table->name,
                                       gs_sweep_passes(table), table->rows);
    const bool is_grid = plan->axis_count == 2 && plan->samples == 0 && table->rows == plan->runs &&
                         is_even(&plan->axes[0]) && is_even(&plan->axes[1]);
    const gs_plot_result result = (is_grid ? draw_grid : draw_panels)(&draw, target, error);
    gs_arena_free(&draw.arena);
    return result;
}
