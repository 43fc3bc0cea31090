/* Predicted shots: the dotted path, its bounces, and the ghost ball at the first. */
#include "tools/plot/sketch.h"

/* Of a row of GS_TAP_SHOT_EVENTS; a row of GS_TAP_SHOTS has the first. */
enum {
    RADIUS = GS_ROW_REST,
    HEADING,
    STRUCK = HEADING + 3,
    STRUCK_HEADING = STRUCK + 3,
    SHOT = STRUCK_HEADING + 3
};

static void add_heading(gs_sketch *sketch, const double *from, const double *heading, double length)
{
    if (!gs_given(from[0] + heading[0]))
        return;
    gs_sketch_point(sketch, gs_vec3_at(from));
    gs_sketch_point(sketch, gs_add_scaled(gs_vec3_at(from), gs_vec3_at(heading), length));
}

/* Where the ball is at the shot's first contact, and where it and a struck ball go from there. */
static void add_ghost(gs_sketch *sketch, size_t shot, double length, bool *labelled)
{
    const gs_tap *events = &sketch->recording->taps[GS_TAP_SHOT_EVENTS];
    const gs_strand contacts = gs_tap_strand(events, "contact");
    for (size_t i = 0; i < contacts.rows; i++) {
        const double *row = gs_tap_row(events, &contacts, i);
        if (row[SHOT] != (double)shot)
            continue;
        gs_sketch_point(sketch, gs_vec3_at(row));
        gs_sketch_track(sketch, (gs_track){*labelled ? NULL : "ghost ball", .style = GS_TRACK_BALLS,
                                           .colour = gs_series_colour(shot),
                                           .radius = gs_max(row[RADIUS], 0)});
        length = gs_max(4 * row[RADIUS], length);
        add_heading(sketch, row, row + HEADING, length);
        add_heading(sketch, row + STRUCK, row + STRUCK_HEADING, length);
        gs_sketch_track(sketch, (gs_track){*labelled ? NULL : "ways out", .style = GS_TRACK_ARROWS,
                                           .colour = GS_INK});
        *labelled = true;
        return;
    }
}

static void add_marks(gs_sketch *sketch, const char *event, gs_track track)
{
    const gs_tap *events = &sketch->recording->taps[GS_TAP_SHOT_EVENTS];
    const gs_strand points = gs_tap_strand(events, event);
    for (size_t i = 0; i < points.rows; i++)
        gs_sketch_point(sketch, gs_vec3_at(gs_tap_row(events, &points, i)));
    track.style = GS_TRACK_MARKS;
    track.shy = true;
    gs_sketch_track(sketch, track);
}

gs_plot_result gs_draw_shots(gs_sketch *sketch)
{
    const gs_tap *shots = &sketch->recording->taps[GS_TAP_SHOTS];
    if (shots->strands.count == 0 && !sketch->sim)
        return gs_sketch_lacks(sketch, "shot");
    if (sketch->sim)
        gs_sketch_starts(sketch);
    gs_box all = gs_box_empty();
    for (size_t i = 0; i < shots->strands.count; i++) {
        const gs_strand *strand = &shots->strands.items[i];
        for (size_t k = 0; k < strand->rows; k++) {
            gs_sketch_point(sketch, gs_vec3_at(gs_tap_row(shots, strand, k)));
            all = gs_box_include(all, gs_vec3_at(gs_tap_row(shots, strand, k)));
        }
        gs_sketch_track(sketch, (gs_track){strand->name, .style = GS_TRACK_DOTTED,
                                           .colour = gs_series_colour(i)});
    }
    bool labelled = false;
    for (size_t i = 0; i < shots->strands.count; i++)
        add_ghost(sketch, i, gs_largest(gs_box_half(all)) / 8, &labelled);
    if (!(sketch->picture.hidden & GS_HIDE_EVENTS)) {
        add_marks(sketch, "goal",
                  (gs_track){"goes in", .colour = 0x0b7a45, .symbol = GS_SYMBOL_STAR});
        add_marks(sketch, "rest", (gs_track){"rest", .colour = GS_INK, .symbol = GS_SYMBOL_SQUARE});
        add_marks(sketch, "contact",
                  (gs_track){"bounce", .colour = GS_INK, .symbol = GS_SYMBOL_CROSS});
    }
    sketch->picture.hidden |= GS_HIDE_CAMERA_ZONES;
    const double start =
        shots->strands.count ? gs_tap_row(shots, shots->strands.items, 0)[GS_ROW_TIME] : 0;
    return gs_sketch_pose(sketch, gs_max(start, 0)) ? gs_sketch_draw(sketch, "predicted shots")
                                                    : GS_PLOT_FAILED;
}
