/* The layout of a picture in space: its canvas and axes. */
#include "tools/picture/canvas.h"

#include "base/text.h"
#include "base/words.h"
#include "tools/picture/framing.h"

#include <string.h>

enum { WIDTH = 1000, TALLEST = 760, SHORTEST = 400, TICK_SPACING = 64 };

typedef struct {
    double left, bottom, right, top;
} margins;

unsigned gs_mix_colours(unsigned from, unsigned to, double fraction)
{
    unsigned mixed = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        const double start = from >> shift & 0xff;
        mixed |= (unsigned)round(start + ((to >> shift & 0xff) - start) * fraction) << shift;
    }
    return mixed;
}

const char *gs_written_name(const gs_item_info *item)
{
    const char *noun = gs_role_noun(item->role);
    const size_t length = strlen(noun);
    return strncmp(item->name, noun, length) == 0 && item->name[length] == '#' ? NULL : item->name;
}

/* The part of a plane that the frame looks at. */
static void cut_plane(const gs_canvas *canvas, gs_shape *shape)
{
    const gs_view within = {shape->position, shape->axes};
    const double beyond = canvas->oblique ? 0 : 4 * gs_largest(gs_box_half(canvas->frame));
    const gs_box part = gs_view_seen_box(&within, gs_box_grow(canvas->frame, beyond));
    shape->position = gs_shape_to_world(shape, gs_flatten(gs_box_centre(part), GS_UP));
    shape->size = gs_flatten(gs_box_half(part), GS_UP);
    shape->kind = GS_QUAD;
}

bool gs_canvas_fit_shape(const gs_canvas *canvas, gs_shape *shape)
{
    const gs_view *view = &canvas->view;
    if (shape->kind == GS_PLANE)
        cut_plane(canvas, shape);
    const gs_box bounds = gs_shape_bounds(shape);
    const gs_vec3 core = gs_box_half(gs_shape_core_box(shape));
    const double pixel = gs_view_pixel(view, gs_box_centre(bounds));
    if (shape->kind == GS_LINE || shape->kind == GS_SPLINE || shape->kind == GS_TRIANGLE ||
        gs_min(core.x, gs_min(core.y, core.z)) < pixel)
        shape->rounding = gs_max(shape->rounding, view->perspective ? gs_min(pixel, 0.02) : pixel);
    if (view->perspective)
        return true;
    if (canvas->oblique)
        return gs_boxes_meet(canvas->frame, bounds);
    /* What is well in front of the frame would only block the view. */
    const gs_box seen = gs_view_seen_box(view, bounds);
    const double depth = gs_view_seen_box(view, canvas->frame).max.z;
    const gs_vec3 reach = {view->size.x / 2 * pixel, view->size.y / 2 * pixel, depth};
    return seen.min.x < reach.x && seen.max.x > -reach.x && seen.min.y < reach.y &&
           seen.max.y > -reach.y && seen.min.z <= reach.z &&
           seen.max.z >= -reach.z - gs_largest(reach);
}

void gs_canvas_place(const gs_canvas *canvas, gs_vec2 corner, gs_vec2 whole)
{
    const gs_vec2 size = canvas->view.size;
    gs_figure_command(canvas->figure, "set lmargin at screen %.5f; set rmargin at screen %.5f",
                      corner.x / whole.x, (corner.x + size.x) / whole.x);
    gs_figure_command(canvas->figure, "set bmargin at screen %.5f; set tmargin at screen %.5f",
                      corner.y / whole.y, (corner.y + size.y) / whole.y);
    gs_figure_command(canvas->figure, "set xrange [0:%g]; set yrange [0:%g]; set clip two", size.x,
                      size.y);
}

static gs_vec3 unit_along(int axis)
{
    return (gs_vec3){axis == 0, axis == 1, axis == 2};
}

/* The ticks of the canvas's x (0) or y (1) axis, in a view along one of the world's. */
static void set_ticks(const gs_canvas *canvas, int side)
{
    const gs_view *view = &canvas->view;
    const gs_vec3 way = side ? view->axes.y : view->axes.x;
    const int axis = fabs(way.x) > 0.5 ? 0 : fabs(way.y) > 0.5 ? 1 : 2;
    const double middle = gs_component(view->origin, axis);
    const double half = (side ? view->size.y : view->size.x) / 2;
    const double step = gs_round_step(TICK_SPACING / view->scale);
    const double first = ceil((middle - half / view->scale) / step);
    gs_figure_command(canvas->figure, "set %clabel '%c (m)' offset %s; set %ctics ()", "xy"[side],
                      "xyz"[axis], side ? "0.5, 0" : "0, 0.5", "xy"[side]);
    for (int i = 0; (first + i) * step <= middle + half / view->scale; i++) {
        const double value = (first + i) * step;
        gs_figure_command(canvas->figure, "set %ctics add ('%.10g' %.2f)", "xy"[side], value + 0.0,
                          half + (value - middle) * view->scale * gs_component(way, axis));
    }
}

static void add_grid_line(const gs_canvas *canvas, gs_vec3 from, gs_vec3 to)
{
    const gs_vec3 ends[] = {gs_view_project(&canvas->view, from),
                            gs_view_project(&canvas->view, to)};
    for (int i = 0; i < 2; i++)
        gs_write_pixel(canvas->figure, (gs_vec2){ends[i].x, ends[i].y});
    gs_figure_gap(canvas->figure);
}

/* `point` with one coordinate taken from `other`. */
static gs_vec3 with_axis(gs_vec3 point, int axis, double value)
{
    return gs_add_scaled(point, unit_along(axis), value - gs_component(point, axis));
}

static void write_number(gs_canvas *canvas, double value, gs_vec2 spot)
{
    char text[32];
    gs_format(text, sizeof text, "%.10g", value + 0.0);
    gs_canvas_reserve(canvas, spot, (gs_vec2){gs_text_width(text), GS_LINE_HEIGHT});
    gs_figure_command(canvas->figure, "set label '%s' at %.1f,%.1f center tc rgb '#%06x'", text,
                      spot.x, spot.y, GS_MUTED_COLOUR);
}

/* The grid lines of one axis on the floor and the far walls, or else their numbers. */
static void add_box_axis(gs_canvas *canvas, int axis, gs_vec3 far, gs_vec3 near, bool numbers)
{
    const gs_view *view = &canvas->view;
    const double slant = gs_length(gs_flatten(unit_along(axis), view->axes.z));
    const double step =
        gs_round_step((axis == 1 ? 0.6 : 0.85) * TICK_SPACING / view->scale / gs_max(slant, 0.05));
    const double first = ceil(gs_component(canvas->frame.min, axis) / step);
    /* Numbers go along the floor's near edges, and up the wall that ends on the left. */
    const int outward = axis != 1 ? 2 - axis : (near.x - far.x) * view->axes.x.x < 0 ? 0 : 2;
    const gs_vec3 edge = with_axis(far, outward, gs_component(near, outward));
    const gs_vec3 out = gs_unit_or(gs_flatten(gs_sub(edge, far), view->axes.z), GS_ZERO);
    for (int i = 0; (first + i) * step <= gs_component(canvas->frame.max, axis); i++) {
        const double value = (first + i) * step;
        const gs_vec3 start = with_axis(far, axis, value);
        for (int other = 0; other < 3 && !numbers; other++)
            if (other != axis)
                add_grid_line(canvas, start, with_axis(start, other, gs_component(near, other)));
        const gs_vec3 spot = gs_view_project(
            view, gs_add_scaled(with_axis(edge, axis, value), out, 20 / view->scale));
        const bool in_corner =
            axis == 1 && fabs(value - far.y) * view->scale < 1.5 * GS_LINE_HEIGHT;
        if (numbers && !in_corner)
            write_number(canvas, value, (gs_vec2){spot.x, spot.y});
    }
    const gs_vec3 middle = with_axis(edge, axis, gs_component(view->origin, axis));
    const gs_vec3 spot = gs_view_project(view, gs_add_scaled(middle, out, 58 / view->scale));
    if (numbers)
        gs_figure_command(canvas->figure, "set label '%c (m)' at %.1f,%.1f center", "xyz"[axis],
                          spot.x, spot.y);
    else
        add_grid_line(canvas, far, with_axis(far, axis, gs_component(near, axis)));
}

static void add_box_axes(gs_canvas *canvas)
{
    const gs_vec3 toward = canvas->view.axes.z;
    const int corner = (toward.x > 0) + 2 * (toward.y > 0) + 4 * (toward.z > 0);
    for (int i = 0; i < 6; i++) {
        if (i == 3)
            gs_figure_layer(canvas->figure, NULL, "with lines lc rgb '#%06x'", GS_GRID_COLOUR);
        add_box_axis(canvas, i % 3, gs_box_corner(canvas->frame, 7 - corner),
                     gs_box_corner(canvas->frame, corner), i < 3);
    }
}

/* In pixels. The level's entries are not known until it is drawn, so they get their usual room. */
static gs_vec2 legend_size(const gs_picture *picture, int entries)
{
    const int signs = picture->scene ? gs_most_sign_entries(picture->scene) : 0;
    size_t longest = signs > 0 ? 20 : picture->scene ? 17 : 0;
    entries += picture->scene ? 6 + signs : 0;
    for (size_t i = 0; i < picture->tracks.count; i++) {
        const char *label = picture->tracks.items[i].label;
        entries += label != NULL;
        longest = label && strlen(label) > longest ? strlen(label) : longest;
    }
    return (gs_vec2){64 + GS_CHARACTER_WIDTH * gs_min((double)longest, 34), 21 * entries};
}

void gs_canvas_open(gs_canvas *canvas, const gs_picture *picture, const gs_plot_target *target,
                    int more_entries)
{
    const gs_framing framing = gs_choose_framing(picture);
    const bool oblique = framing.kind == GS_VIEW_3D;
    const gs_vec3 seen = gs_sub(framing.seen.max, framing.seen.min);
    const gs_vec3 extent = gs_max_each(seen, gs_splat(gs_largest(seen) / 1000));
    const double width = target->width ? target->width : WIDTH;
    const gs_vec2 entries = legend_size(picture, more_entries);
    const double legend = gs_min(entries.x, width / 3);
    const margins margin = framing.bare
                               ? (margins){12, 12, legend, 46}
                               : (margins){78, oblique ? 36 : 56, legend + (oblique ? 30 : 0), 46};
    const double across = floor(width - margin.left - margin.right);
    const double fitting =
        gs_max(across * extent.y / extent.x, entries.y) + margin.bottom + margin.top;
    const double height =
        target->height ? target->height : ceil(gs_clamp(fitting, SHORTEST, TALLEST));
    const gs_vec2 size = {across, height - margin.bottom - margin.top};
    *canvas = (gs_canvas){
        .figure = gs_figure_new(target, (int)width, (int)height),
        .view = {gs_box_centre(framing.frame), framing.axes,
                 gs_min(size.x / extent.x, size.y / extent.y), size},
        .scene = picture->scene,
        .frame = framing.frame,
        .oblique = oblique,
        .share = 1,
    };
    if (framing.bare)
        canvas->view.origin =
            gs_add(canvas->view.origin, gs_from_axes(&framing.axes, gs_box_centre(framing.seen)));
    gs_canvas_place(canvas, (gs_vec2){margin.left, margin.bottom}, (gs_vec2){width, height});
    gs_figure_command(canvas->figure, "set title %s",
                      gs_figure_quote(canvas->figure, picture->title));
    gs_figure_command(canvas->figure, "set key at screen %.4f, graph 1 left top maxcols 1",
                      1 - (legend - 8) / width);
    if (oblique)
        gs_figure_command(canvas->figure, "unset border; unset tics; unset grid");
    if (oblique && !framing.bare)
        add_box_axes(canvas);
    for (int side = 0; side < 2 && !oblique; side++)
        set_ticks(canvas, side);
}

gs_plot_result gs_canvas_finish(gs_canvas *canvas, gs_error *error)
{
    gs_raster_free(&canvas->solids);
    return gs_figure_finish(canvas->figure, error);
}

gs_plot_result gs_draw_picture(const gs_picture *picture, const gs_plot_target *target,
                               gs_error *error)
{
    gs_canvas canvas;
    gs_canvas_open(&canvas, picture, target, 0);
    for (size_t i = 0; i < picture->tracks.count; i++)
        if (picture->tracks.items[i].repels_labels)
            gs_canvas_clutter_line(&canvas, &picture->tracks.items[i]);
    if (picture->scene)
        gs_draw_level(&canvas, picture);
    gs_draw_tracks(&canvas, picture);
    return gs_canvas_finish(&canvas, error);
}
