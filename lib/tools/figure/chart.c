#include "tools/figure/chart.h"

#include "base/vec.h"

#include <string.h>

enum {
    MOST_POINTS = 48000, /* of lines in a figure; a mark takes the room of MARK_COST */
    MARK_COST = 8,
    MOST_LABELS = 20,
    WIDTH = 960,
    NO_LEGEND = 3, /* characters of margin */
};

/* The lowest and highest of each run of `stride` points, in their order, and any gap. */
static void write_thinned(gs_figure *figure, const gs_series *series, size_t stride)
{
    const gs_vec2 *points = series->points.items;
    const size_t count = series->points.count;
    for (size_t start = 0, end; start < count; start = end) {
        end = start == 0 || start + 1 == count ? start + 1 : start + stride;
        end = end >= count && start + 1 < count ? count - 1 : end;
        size_t low = start;
        size_t high = start;
        for (size_t i = start; i < end; i++) {
            low = points[i].y < points[low].y || isnan(points[low].y) ? i : low;
            high = points[i].y > points[high].y || isnan(points[high].y) ? i : high;
        }
        const size_t first = low < high ? low : high;
        const size_t last = low < high ? high : low;
        gs_figure_point(figure, points[first].x, points[first].y);
        if (last != first)
            gs_figure_point(figure, points[last].x, points[last].y);
    }
}

static const char *const styles[] = {"lines lw 1.6", "points pt 7 ps 0.7",
                                     "linespoints lw 1.6 pt 7 ps 0.7", "lines lw 1.5 dt (6,5)"};

static unsigned colour_of(const gs_series *list, size_t index)
{
    return list[index].colour ? list[index].colour : gs_series_colour(index);
}

static void add_legend(gs_figure *figure, const gs_series *list, size_t count)
{
    for (size_t i = 0; i < count && i < MOST_LABELS; i++)
        if (list[i].label)
            gs_figure_legend(figure, list[i].label, "with %s lc rgb '#%06x'", styles[list[i].style],
                             colour_of(list, i));
}

static void add_series(gs_figure *figure, const gs_series *list, size_t count, size_t budget)
{
    for (size_t i = 0; i < count; i++) {
        const gs_series *series = &list[i];
        const bool lone = series->points.count == 1;
        const gs_series_style style = lone ? GS_SERIES_POINTS : series->style;
        const bool marked = style == GS_SERIES_POINTS || style == GS_SERIES_LINE_AND_POINTS;
        const double room = (double)budget / (double)count / (marked ? MARK_COST : 1) + 2;
        const double excess = (double)series->points.count / room;
        gs_figure_layer(figure, NULL, "with %s lc rgb '#%06x'", styles[style], colour_of(list, i));
        write_thinned(figure, series, excess <= 1 ? 1 : (size_t)(2 * excess) + 1);
    }
}

static void set_labels(gs_figure *figure, const char *title, const char *x, const char *y)
{
    gs_figure_command(figure, "set title %s", gs_figure_quote(figure, title));
    gs_figure_command(figure, "set xlabel %s", gs_figure_quote(figure, x));
    gs_figure_command(figure, "set ylabel %s", gs_figure_quote(figure, y));
}

/* Widens `box` to the points that the chart's axes can show. */
static gs_box include_chart(gs_box box, const gs_chart *chart)
{
    for (size_t i = 0; i < chart->series.count; i++)
        for (size_t k = 0; k < chart->series.items[i].points.count; k++) {
            const gs_vec2 point = chart->series.items[i].points.items[k];
            if (isfinite(point.x) && isfinite(point.y) && (!chart->log_x || point.x > 0) &&
                (!chart->log_y || point.y > 0))
                box = gs_box_include(box, (gs_vec3){point.x, point.y, 0});
        }
    return box;
}

/* Always a range that gnuplot takes, also for no values or equal ones. Returns its size. */
static double set_axis(gs_figure *figure, char axis, gs_span span, bool logarithmic, double margin)
{
    if (span.min > span.max)
        span = (gs_span){1, 1};
    const double size = gs_max(fabs(span.min), fabs(span.max));
    /* The rounding of a trace is not worth magnifying. */
    const bool flat = span.max - span.min <= gs_max(size * 1e-9, gs_min(size * 1e-6, 1e-5));
    const double pad = flat ? (size > 0 ? size / 10 : 1) : (span.max - span.min) * margin;
    span = logarithmic ? (gs_span){span.min / 1.25, span.max * 1.25}
                       : (gs_span){span.min - pad, span.max + pad};
    gs_figure_command(figure, "unset logscale %c; set %crange [%.15e:%.15e]", axis, axis, span.min,
                      span.max);
    gs_figure_command(figure, "set format %c '%%.10g'", axis);
    if (logarithmic)
        gs_figure_command(figure, "set logscale %c", axis);
    return span.max - span.min;
}

/* In characters, the same for every panel so that their axes line up. */
static int legend_width(const gs_chart *charts, size_t count)
{
    size_t longest = 0;
    for (const gs_chart *chart = charts; chart < charts + count; chart++)
        for (size_t i = 0; i < chart->series.count && i < MOST_LABELS; i++) {
            const char *label = chart->series.items[i].label;
            longest = label && strlen(label) > longest ? strlen(label) : longest;
        }
    return longest == 0 ? NO_LEGEND : (int)gs_min((double)longest, 36) + 8;
}

gs_plot_result gs_draw_charts(const gs_chart *charts, size_t count, const gs_plot_target *target,
                              gs_error *error)
{
    const int usual_height = count > 1 ? 100 + (count > 4 ? 140 : 190) * (int)count : 560;
    const double height = target->height ? target->height : usual_height;
    gs_figure *figure = gs_figure_new(target, WIDTH, usual_height);
    gs_box all = gs_box_empty();
    for (size_t i = 0; i < count; i++)
        all = include_chart(all, &charts[i]);
    gs_figure_command(figure, "set multiplot; set lmargin 12; set rmargin %d",
                      legend_width(charts, count));
    const bool lines = charts->series.count && charts->series.items[0].style == GS_SERIES_LINE;
    const bool one_legend = count > 1 && legend_width(charts + 1, count - 1) == NO_LEGEND;
    const double top = 1 - gs_min(50 / height, 0.2);
    const double panel = (top - gs_min(30 / height, 0.1)) / (double)count;
    for (size_t i = 0; i < count; i++) {
        const gs_chart *chart = &charts[i];
        const gs_box own = include_chart(gs_box_empty(), chart);
        const double above = top - panel * (double)i;
        gs_figure_command(figure, "set tmargin at screen %.4f; set bmargin at screen %.4f", above,
                          above - panel + gs_min(34 / height, panel / 4));
        gs_figure_command(figure, "set key at graph 1.01, 1 left top");
        set_labels(figure, i == 0 ? chart->title : NULL, i + 1 == count ? chart->x_label : NULL,
                   chart->y_label);
        set_axis(figure, 'x', (gs_span){all.min.x, all.max.x}, chart->log_x, lines ? 0 : 0.03);
        const double range =
            set_axis(figure, 'y', (gs_span){own.min.y, own.max.y}, chart->log_y, 0.06);
        if (count > 1 && !chart->log_y) /* gnuplot's own ticks are too many for a low panel */
            gs_figure_command(figure, "set ytics %.3e",
                              gs_round_step(range / (panel * height / 28)));
        else
            gs_figure_command(figure, "set ytics autofreq");
        add_series(figure, chart->series.items, chart->series.count, MOST_POINTS / count);
        if (!one_legend)
            add_legend(figure, chart->series.items, chart->series.count);
        gs_figure_plot(figure);
    }
    if (one_legend) { /* beside all the panels, where it has room */
        gs_figure_command(figure,
                          "set tmargin at screen %.4f; unset border; unset tics; unset grid", top);
        set_labels(figure, NULL, NULL, NULL);
        add_legend(figure, charts->series.items, charts->series.count);
    }
    return gs_figure_finish(figure, error);
}

/* The distance between the centres of cells. */
static double cell_size(gs_span centres, size_t count)
{
    return count > 1 && centres.max != centres.min
               ? (centres.max - centres.min) / (double)(count - 1)
               : 1;
}

/* From dark blue through green to yellow, with lightness rising evenly. */
static const unsigned heat_colours[] = {0x3b1c6b, 0x34618d, 0x1f988b, 0x6ccd5a, 0xfbe723};

static gs_span set_colour_bar(gs_figure *figure, const gs_heat_map *map)
{
    gs_span span = {GS_FOREVER, -GS_FOREVER};
    for (size_t i = 0; i < map->rows * map->columns; i++)
        if (isfinite(map->values[i]))
            span = (gs_span){gs_min(span.min, map->values[i]), gs_max(span.max, map->values[i])};
    if (!(span.max > span.min))
        span = span.max == span.min ? (gs_span){span.min, span.min + gs_max(fabs(span.min), 1)}
                                    : (gs_span){0, 1};
    gs_figure_command(figure,
                      "set palette defined (0 '#%06x', 1 '#%06x', 2 '#%06x', 3 '#%06x', "
                      "4 '#%06x')",
                      heat_colours[0], heat_colours[1], heat_colours[2], heat_colours[3],
                      heat_colours[4]);
    gs_figure_command(figure, "set cbrange [%.15e:%.15e]; set cblabel %s", span.min, span.max,
                      gs_figure_quote(figure, map->value_label));
    gs_figure_command(figure, "set key below horizontal");
    /* Only a layer that uses the palette brings up the colour bar. */
    gs_figure_layer(figure, NULL, "with dots lc palette");
    gs_figure_row(figure, (const double[]){map->x.min, map->y.min, span.min}, 3);
    return span;
}

/* Red, green, blue and opacity, each from 0 to 255. */
static void cell_colour(const gs_heat_map *map, gs_span span, double value, double *channels)
{
    const bool classed = map->classes.count > 0;
    const bool shown = classed ? value >= 0 && value < (double)map->classes.count : isfinite(value);
    const double along = shown && !classed ? 4 * (value - span.min) / (span.max - span.min) : 0;
    const int step = (int)gs_min(along, 3);
    const unsigned from =
        shown && classed ? map->classes.items[(size_t)value].colour : heat_colours[step];
    for (int i = 0, shift = 16; i < 3; i++, shift -= 8) {
        const double low = from >> shift & 0xff;
        channels[i] =
            round(low + ((heat_colours[step + 1] >> shift & 0xff) - low) * (along - step));
    }
    channels[3] = shown ? 255 : 0;
}

/* Viewers blur an image of few pixels, so each cell is made several. */
static void add_cells(gs_figure *figure, const gs_heat_map *map, gs_span span, gs_vec2 cell)
{
    const size_t across = map->columns * (200 / map->columns + 1);
    const size_t up = map->rows * (150 / map->rows + 1);
    gs_figure_layer(figure, NULL, "with rgbalpha");
    for (size_t y = 0; y < up; y++)
        for (size_t x = 0; x < across; x++) {
            const double column = ((double)x + 0.5) * (double)map->columns / (double)across;
            const double row = ((double)y + 0.5) * (double)map->rows / (double)up;
            double pixel[6] = {map->x.min + (column - 0.5) * cell.x,
                               map->y.min + (row - 0.5) * cell.y};
            cell_colour(map, span, map->values[(size_t)row * map->columns + (size_t)column],
                        pixel + 2);
            gs_figure_row(figure, pixel, 6);
        }
}

gs_plot_result gs_draw_heat_map(const gs_heat_map *map, const gs_plot_target *target,
                                gs_error *error)
{
    gs_figure *figure = gs_figure_new(target, WIDTH, 640);
    const gs_vec2 cell = {cell_size(map->x, map->columns), cell_size(map->y, map->rows)};
    set_labels(figure, map->title, map->x_label, map->y_label);
    gs_figure_command(figure, "unset grid; set xrange [%.15e:%.15e]; set yrange [%.15e:%.15e]",
                      map->x.min - cell.x / 2, map->x.min + cell.x * ((double)map->columns - 0.5),
                      map->y.min - cell.y / 2, map->y.min + cell.y * ((double)map->rows - 0.5));
    const gs_span span = map->classes.count > 0 ? (gs_span){0, 1} : set_colour_bar(figure, map);
    if (map->columns > 0 && map->rows > 0)
        add_cells(figure, map, span, cell);
    for (size_t i = 0; i < map->classes.count; i++)
        gs_figure_legend(figure, map->classes.items[i].label, "with boxes fs solid lc rgb '#%06x'",
                         map->classes.items[i].colour);
    add_series(figure, map->series.items, map->series.count, MOST_POINTS / 2);
    add_legend(figure, map->series.items, map->series.count);
    return gs_figure_finish(figure, error);
}
