#include "tools/plot/plots.h"

#include "base/text.h"
#include "load/file/file.h"
#include "tools/figure/chart.h"
#include "tools/output/kinds.h"
#include "tools/plot/builder.h"

#include <stdlib.h>
#include <string.h>

const char *const gs_plot_names[GS_PLOT_KINDS + 1] = {
    "trajectories", "level",  "field",      "columns", "camera",
    "layers",       "frames", "navigation", "shots",   NULL};

gs_plot_options gs_default_plot_options(void)
{
    return (gs_plot_options){
        .from = GS_UNSET, .time = GS_UNSET, .through = {GS_UNSET}, .frames = 8};
}

static gs_plot_result draw_trajectories(gs_plot *plot)
{
    gs_plot_add_bodies(plot, GS_ALL_TIME);
    gs_plot_add_events(plot, NULL);

    if (!plot->sim && plot->tracks.count == 0)
        return gs_plot_fail_empty(plot, "path");
    return gs_plot_pose_level(plot, gs_plot_end_time(plot)) ? gs_plot_draw(plot, "trajectories")
                                                            : GS_PLOT_FAILED;
}

static gs_plot_result draw_level(gs_plot *plot)
{
    gs_plot_add_starts(plot);
    return gs_plot_pose_level(plot, 0) ? gs_plot_draw(plot, "level") : GS_PLOT_FAILED;
}

static gs_series series_of(gs_plot *plot, const gs_sampler *sampler, const gs_row_group *group,
                           const char *label)
{
    gs_vec2 *points = gs_arena_alloc(&plot->arena, group->rows * sizeof *points);
    gs_series series = {label[0] ? label : NULL, {points, 0}};
    plot->out_of_memory |= !points;
    for (size_t i = 0; points && i < group->rows; i++) {
        const double *row = gs_sampler_row(sampler, group, i);

        points[series.points.count++] = (gs_vec2){row[0], row[1]};
    }
    return series;
}

/* A series for each group of each of the panel's columns. */
static gs_chart chart_of(gs_plot *plot, const gs_panel *panel, bool with_legend)
{
    gs_series *series = gs_arena_alloc(&plot->arena, GS_MOST_ROW_GROUPS * sizeof *series);
    gs_chart chart = {NULL, "time (s)", panel->label, .series = {series, 0}};
    plot->out_of_memory |= !series;
    for (const char *const *column = panel->columns; series && *column; column++)
        for (size_t i = GS_SAMPLER_COLUMNS; i < GS_MOST_SAMPLERS; i++) {
            const gs_sampler *sampler = &plot->data->samplers[i];
            if (!sampler->def.trace || sampler->def.columns[1] != *column ||
                !gs_sampler_has_second_column(sampler))
                continue;
            for (size_t k = 0; k < sampler->groups.count && chart.series.count < GS_MOST_ROW_GROUPS;
                 k++) {
                const gs_row_group *group = &sampler->groups.items[k];
                const char *label = panel->columns[1] ? *column : with_legend ? group->name : "";
                series[chart.series.count++] = series_of(plot, sampler, group, label);
            }
        }
    return chart;
}

gs_plot_result gs_draw_panels(gs_plot *plot, const char *what, const gs_panel *panels, size_t count)
{
    gs_chart charts[GS_MOST_PLOTTED_COLUMNS];
    size_t filled = 0;
    for (size_t i = 0; i < count; i++) {
        charts[filled] = chart_of(plot, &panels[i], i == 0);
        filled += charts[filled].series.count > 0;
    }
    if (!gs_plot_complete(plot, what))
        return GS_PLOT_FAILED;
    if (filled == 0)
        return gs_plot_fail_empty(plot, "row of that trace");
    charts[0].title = plot->picture.title;
    return gs_draw_charts(charts, filled, plot->target, plot->error);
}

static gs_plot_result draw_columns(gs_plot *plot)
{
    const gs_plot_options *options = plot->data->options;
    gs_panel panels[GS_MOST_PLOTTED_COLUMNS];
    for (size_t i = 0; i < options->columns.count; i++)
        panels[i] = (gs_panel){options->columns.items[i], {options->columns.items[i]}};
    return gs_draw_panels(plot, "columns against time", panels, options->columns.count);
}

static const struct {
    gs_plot_result (*draw)(gs_plot *plot);
    const gs_trace *trace; /* its main one, or NULL */
    bool needs_scenario;
    const char *file; /* in a run's folder */
} plots[GS_PLOT_KINDS] = {
    [GS_PLOT_TRAJECTORIES] = {draw_trajectories, &gs_bodies_trace, false, "trajectories.svg"},
    [GS_PLOT_LEVEL] = {draw_level, NULL, true},
    [GS_PLOT_FIELD] = {gs_draw_field, NULL, true},
    [GS_PLOT_COLUMNS] = {draw_columns, &gs_bodies_trace},
    [GS_PLOT_CAMERA] = {gs_draw_camera, &gs_camera_trace, false, "camera.svg"},
    [GS_PLOT_LAYERS] = {gs_draw_layers, &gs_camera_trace, false, "layers.svg"},
    [GS_PLOT_FRAMES] = {gs_draw_frames, &gs_camera_trace, true, "frames.svg"},
    [GS_PLOT_NAVIGATION] = {gs_draw_navigation, &gs_paths_trace, false, "navigation.svg"},
    [GS_PLOT_SHOTS] = {gs_draw_shots, &gs_shots_trace, false, "shots.svg"},
};

bool gs_plot_needs_traces(gs_plot_kind kind)
{
    return plots[kind].trace != NULL;
}

bool gs_plot_needs_scenario(gs_plot_kind kind)
{
    return plots[kind].needs_scenario;
}

unsigned gs_usual_plots(const gs_world *world)
{
    unsigned kinds = 0;
    for (unsigned kind = 0; kind < GS_PLOT_KINDS; kind++)
        if (plots[kind].file && gs_trace_present(plots[kind].trace, world))
            kinds |= 1U << kind;
    return kinds;
}

/* Against the scenario they were checked at the start, but files may have other names. */
static bool check_bodies(const gs_plot_data *data, gs_error *error)
{
    const gs_sampler *sampler = &data->samplers[GS_SAMPLER_BODIES];
    sampler = sampler->def.trace ? sampler : &data->samplers[GS_SAMPLER_COLUMNS];
    for (size_t i = 0;
         sampler->names.count > 0 && sampler->key != GS_NONE && i < sampler->def.wanted.count;
         i++) {
        gs_suggestion suggestion = {.typed = sampler->def.wanted.items[i]};
        if (gs_table_get(&sampler->names, suggestion.typed) != GS_NONE)
            continue;
        for (size_t slot = 0; slot < sampler->names.capacity; slot++)
            if (sampler->names.slots[slot].key)
                gs_suggestion_offer(&suggestion, sampler->names.slots[slot].key);
        return gs_fail(error, GS_NOWHERE, "the trace has no body named '%s'%s", suggestion.typed,
                       gs_suggestion_text(&suggestion));
    }
    return true;
}

gs_plot_result gs_draw_plot(gs_plot_kind kind, const gs_plot_data *data, gs_sim *sim,
                            const gs_plot_target *target, gs_error *error)
{
    const gs_plot_options *options = data->options;
    gs_plot plot = {data, sim, target, error, options->picture};
    plot.picture.scene = sim ? &plot.level : NULL;
    const gs_plot_result result =
        check_bodies(data, error) ? plots[kind].draw(&plot) : GS_PLOT_FAILED;
    gs_plot_free(&plot);
    return result;
}

bool gs_may_draw_usual_plots(const gs_world *world, const char *folder, gs_error *error)
{
    gs_file_path path;
    for (int kind = 0; kind < GS_PLOT_KINDS; kind++)
        if (gs_usual_plots(world) >> kind & 1 &&
            !(gs_path_in(&path, folder, plots[kind].file, error) &&
              gs_may_write(&gs_picture_output, path.text, error)))
            return false;
    return true;
}

gs_plot_result gs_draw_usual_plots(const gs_plot_data *data, gs_sim *sim, const char *folder,
                                   gs_error *error)
{
    gs_file_path paths[GS_PLOT_KINDS];
    for (int kind = 0; kind < GS_PLOT_KINDS; kind++)
        if (plots[kind].file &&
            !(gs_path_in(&paths[kind], folder, plots[kind].file, error) &&
              gs_remove_own_output(&gs_picture_output, paths[kind].text, error)))
            return GS_PLOT_FAILED;
    gs_plot_result result = GS_PLOT_DRAWN;
    for (int kind = 0; kind < GS_PLOT_KINDS && result == GS_PLOT_DRAWN; kind++)
        if (gs_usual_plots(gs_sim_world(sim)) >> kind & 1)
            result = gs_draw_plot((gs_plot_kind)kind, data, sim,
                                  &(gs_plot_target){paths[kind].text}, error);
    return result;
}
