/* The camera: its path and view directions, its layers over time, and what it sees. */
#include "tools/plot/builder.h"

#include "base/text.h"
#include "tools/picture/canvas.h"

/* Of a row of GS_SAMPLER_CAMERA. */
enum { FORWARD = GS_ROW_REST, UP = FORWARD + 3, FOV = UP + 3 };

enum {
    MOST_ARROWS = 28,
    CAMERA_COLOUR = 0x3d3d8f,
    WIDTH = 1200,
    GAP = 8,
    CAPTION = 22,
    TITLE = 40
};

/* How much of a body's path a frame shows behind it, in seconds. */
#define TRAIL 1.5

gs_plot_result gs_draw_layers(gs_plot *plot)
{
    return gs_draw_panels(plot, "camera layers", gs_layer_panels, GS_LAYER_PANELS);
}

gs_plot_result gs_draw_camera(gs_plot *plot)
{
    const gs_sampler *sampler = &plot->data->samplers[GS_SAMPLER_CAMERA];
    const gs_row_group rows = gs_sampler_group(sampler, "");
    if (rows.rows == 0)
        return gs_plot_fail_empty(plot, "camera");
    gs_plot_add_bodies(plot, GS_ALL_TIME);
    gs_box all = gs_box_empty();
    double length = 0;
    for (size_t i = 0; i < rows.rows; i++) {
        const gs_vec3 point = gs_vec3_at(gs_sampler_row(sampler, &rows, i));
        length += i > 0 ? gs_distance(point, gs_vec3_at(gs_sampler_row(sampler, &rows, i - 1))) : 0;
        all = gs_box_include(all, point);
        gs_plot_add_point(plot, point);
    }
    gs_plot_add_track(plot,
                      (gs_track){"camera", .style = GS_TRACK_DASHED, .colour = CAMERA_COLOUR});
    const double arrow = gs_max(gs_largest(gs_box_half(all)) / 5, 2);
    const size_t count = (size_t)gs_min(2 * length / arrow + 2, MOST_ARROWS);
    for (size_t i = 0; i < count; i++) {
        const double *row = gs_sampler_row(sampler, &rows, i * (rows.rows - 1) / (count - 1));
        const gs_vec3 tip = gs_add_scaled(gs_vec3_at(row), gs_vec3_at(row + FORWARD), arrow);
        const size_t drawn = plot->points.count;
        if (drawn > 0 && gs_distance(tip, plot->points.items[drawn - 1]) < arrow / 2 &&
            gs_distance(gs_vec3_at(row), plot->points.items[drawn - 2]) < arrow / 2)
            continue;
        gs_plot_add_point(plot, gs_vec3_at(row));
        gs_plot_add_point(plot, tip);
    }
    gs_plot_add_track(plot,
                      (gs_track){"view direction", .style = GS_TRACK_ARROWS, .colour = 0xb97a00});
    gs_plot_add_events(plot, (const char *const[]){"jump", "land", "teleport", NULL});
    plot->picture.hidden |= GS_HIDE_ZONES | GS_HIDE_RANGES;
    return gs_plot_pose_level(plot, gs_plot_end_time(plot)) ? gs_plot_draw(plot, "camera")
                                                            : GS_PLOT_FAILED;
}

/* The field of view is the vertical one. */
static gs_view view_through(const double *row, gs_vec2 size)
{
    const gs_vec3 back = gs_negate(gs_unit_or(gs_vec3_at(row + FORWARD), (gs_vec3){0, 0, -1}));
    const gs_vec3 right = gs_unit_or(gs_cross(gs_vec3_at(row + UP), back), gs_perpendicular(back));
    const gs_angle half = gs_sincos(gs_clamp(row[FOV], 1, 179) / 2);
    return (gs_view){gs_vec3_at(row),
                     {right, gs_cross(back, right), back},
                     size.y / 2 * half.cos / half.sin,
                     size,
                     true};
}

/* Draws one frame on a canvas that has its place in the figure. */
static bool draw_frame(gs_plot *plot, gs_canvas *canvas, double time)
{
    if (!gs_inventory_take(&plot->level, plot->sim, gs_max(time, 0), plot->error))
        return false;

    plot->tracks.count = 0;
    gs_plot_add_bodies(plot, (gs_span){time - TRAIL, time + 1e-6});
    if (!gs_plot_complete(plot, ""))
        return false;
    gs_figure_command(canvas->figure,
                      "unset label; set label '%.2f s' at graph 0, 0 offset 0, -0.7 "
                      "tc rgb '#%06x'",
                      time, GS_TEXT_COLOUR);
    gs_draw_level(canvas, &plot->picture);
    gs_draw_tracks(canvas, &plot->picture);
    gs_figure_plot(canvas->figure);
    gs_raster_free(&canvas->solids);
    return true;
}

gs_plot_result gs_draw_frames(gs_plot *plot)
{
    const gs_sampler *sampler = &plot->data->samplers[GS_SAMPLER_CAMERA];
    const gs_row_group rows = gs_sampler_group(sampler, "");
    if (rows.rows == 0)
        return gs_plot_fail_empty(plot, "camera");
    if (!gs_plot_complete(plot, "what the camera sees"))
        return GS_PLOT_FAILED;
    const int count = plot->data->options->frames;
    const int lines = (count + 3) / 4;
    const int across = (count + lines - 1) / lines;
    gs_vec2 whole = {plot->target->width ? plot->target->width : WIDTH, plot->target->height};
    gs_vec2 size = {floor((whole.x - GAP) / across - GAP), 0};
    whole.y = whole.y > 0 ? whole.y : TITLE + lines * (round(size.x * 9 / 16) + CAPTION + GAP);
    size.y = gs_max(floor((whole.y - TITLE) / lines - CAPTION - GAP), 8);
    gs_figure *figure = gs_figure_new(plot->target, (int)whole.x, (int)whole.y);
    gs_figure_command(figure, "set multiplot title %s font ',15'",
                      gs_figure_quote(figure, plot->picture.title));
    gs_figure_command(figure, "unset key; unset tics; unset grid; set border 15 front");
    gs_figure_command(figure, "set object rectangle from graph 0, 0 to graph 1, 1 behind "
                              "fs solid noborder fc rgb '#f6f8fb'");
    plot->picture.hidden |= GS_HIDE_ZONES | GS_HIDE_RANGES | GS_HIDE_CAMERA_ZONES | GS_HIDE_NAMES;
    for (int i = 0; i < count; i++) {
        const size_t index =
            count > 1 ? (size_t)i * (rows.rows - 1) / (size_t)(count - 1) : rows.rows - 1;
        const double *row = gs_sampler_row(sampler, &rows, index);
        gs_canvas canvas = {figure, view_through(row, size), plot->picture.scene,
                            gs_box_around(gs_vec3_at(row), gs_splat(1000)), .share = 1.0 / count};
        const int line = i / across;
        gs_canvas_place(&canvas,
                        (gs_vec2){GAP + i % across * (size.x + GAP),
                                  whole.y - TITLE - size.y - line * (size.y + CAPTION + GAP)},
                        whole);
        if (!draw_frame(plot, &canvas, row[GS_ROW_TIME]))
            gs_figure_fail_memory(figure);
    }
    return gs_figure_finish(figure, plot->error);
}
