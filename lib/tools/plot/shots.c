/* Predicted shots: the dotted path, its bounces, and the ghost ball at the first. */
#include "tools/plot/builder.h"

/* Of a row of GS_SAMPLER_SHOT_EVENTS; a row of GS_SAMPLER_SHOTS has the first. */
enum {
    RADIUS = GS_ROW_REST,
    HEADING,
    STRUCK = HEADING + 3,
    STRUCK_HEADING = STRUCK + 3,
    SHOT = STRUCK_HEADING + 3
};

static void add_heading(gs_plot *plot, const double *from, const double *heading, double length)
{
    if (!gs_given(from[0] + heading[0]))
        return;
    gs_plot_add_point(plot, gs_vec3_at(from));
    gs_plot_add_point(plot, gs_add_scaled(gs_vec3_at(from), gs_vec3_at(heading), length));
}

/* Where the ball is at the shot's first contact, and where it and a struck ball go from there. */
static void add_ghost(gs_plot *plot, size_t shot, double length, bool *labelled)
{
    const gs_sampler *events = &plot->data->samplers[GS_SAMPLER_SHOT_EVENTS];
    const gs_row_group contacts = gs_sampler_group(events, "contact");
    for (size_t i = 0; i < contacts.rows; i++) {
        const double *row = gs_sampler_row(events, &contacts, i);
        if (row[SHOT] != (double)shot)
            continue;
        gs_plot_add_point(plot, gs_vec3_at(row));
        gs_plot_add_track(plot, (gs_track){*labelled ? NULL : "ghost ball", .style = GS_TRACK_BALLS,
                                           .colour = gs_series_colour(shot),
                                           .radius = gs_max(row[RADIUS], 0)});
        length = gs_max(4 * row[RADIUS], length);
        add_heading(plot, row, row + HEADING, length);
        add_heading(plot, row + STRUCK, row + STRUCK_HEADING, length);
        gs_plot_add_track(plot, (gs_track){*labelled ? NULL : "ways out", .style = GS_TRACK_ARROWS,
                                           .colour = GS_TEXT_COLOUR});
        *labelled = true;
        return;
    }
}

static void add_marks(gs_plot *plot, const char *event, gs_track track)
{
    const gs_sampler *events = &plot->data->samplers[GS_SAMPLER_SHOT_EVENTS];
    const gs_row_group points = gs_sampler_group(events, event);
    for (size_t i = 0; i < points.rows; i++)
        gs_plot_add_point(plot, gs_vec3_at(gs_sampler_row(events, &points, i)));
    track.style = GS_TRACK_MARKS;
    track.sparse = true;
    gs_plot_add_track(plot, track);
}

gs_plot_result gs_draw_shots(gs_plot *plot)
{
    const gs_sampler *shots = &plot->data->samplers[GS_SAMPLER_SHOTS];
    if (shots->groups.count == 0 && !plot->sim)
        return gs_plot_fail_empty(plot, "shot");
    if (plot->sim)
        gs_plot_add_starts(plot);
    gs_box all = gs_box_empty();
    for (size_t i = 0; i < shots->groups.count; i++) {
        const gs_row_group *group = &shots->groups.items[i];
        for (size_t k = 0; k < group->rows; k++) {
            gs_plot_add_point(plot, gs_vec3_at(gs_sampler_row(shots, group, k)));
            all = gs_box_include(all, gs_vec3_at(gs_sampler_row(shots, group, k)));
        }
        gs_plot_add_track(
            plot, (gs_track){group->name, .style = GS_TRACK_DOTTED, .colour = gs_series_colour(i)});
    }
    bool labelled = false;
    for (size_t i = 0; i < shots->groups.count; i++)
        add_ghost(plot, i, gs_largest(gs_box_half(all)) / 8, &labelled);
    if (!(plot->picture.hidden & GS_HIDE_EVENTS)) {
        add_marks(plot, "goal",
                  (gs_track){"goes in", .colour = 0x0b7a45, .symbol = GS_SYMBOL_STAR});
        add_marks(plot, "rest",
                  (gs_track){"rest", .colour = GS_TEXT_COLOUR, .symbol = GS_SYMBOL_SQUARE});
        add_marks(plot, "contact",
                  (gs_track){"bounce", .colour = GS_TEXT_COLOUR, .symbol = GS_SYMBOL_CROSS});
    }
    plot->picture.hidden |= GS_HIDE_CAMERA_ZONES;
    const double start =
        shots->groups.count ? gs_sampler_row(shots, shots->groups.items, 0)[GS_ROW_TIME] : 0;
    return gs_plot_pose_level(plot, gs_max(start, 0)) ? gs_plot_draw(plot, "predicted shots")
                                                      : GS_PLOT_FAILED;
}
