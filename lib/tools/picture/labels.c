/* Placing text on a canvas, so that none covers other text or a sign. */
#include "tools/picture/canvas.h"

#include <string.h>

enum { RINGS = 5, RING_STEP = 16 /* pixels */ };

double gs_text_width(const char *text)
{
    double width = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        const bool continues = (*at & 0xc0) == 0x80;
        const bool wide = *at >= 0xe0 || strchr("mwMW@%", *at);
        const bool narrow = strchr("fijlrtI .,:;'()[]-", *at);
        width += continues ? 0 : wide ? 1.8 : narrow ? 0.7 : *at >= 'A' && *at <= 'Z' ? 1.3 : 1.1;
    }
    return width * GS_CHARACTER_WIDTH;
}

static gs_box box_about(gs_vec2 centre, gs_vec2 size)
{
    return gs_box_around((gs_vec3){centre.x, centre.y, 0}, (gs_vec3){size.x / 2, size.y / 2, 0});
}

static gs_box box_of_text(const char *text, gs_vec2 centre)
{
    return box_about(centre, (gs_vec2){gs_text_width(text) + 4, GS_LINE_HEIGHT});
}

void gs_canvas_reserve(gs_canvas *canvas, gs_vec2 centre, gs_vec2 size)
{
    if (canvas->label_count < GS_MOST_LABELS)
        canvas->labels[canvas->label_count++] = box_about(centre, size);
}

/* `pixel` must be on the canvas. */
static int cell_of(double pixel, double size)
{
    return (int)gs_min(pixel / size * GS_CLUTTER_CELLS, GS_CLUTTER_CELLS - 1);
}

void gs_canvas_clutter(gs_canvas *canvas, gs_vec2 spot)
{
    const gs_vec2 size = canvas->view.size;
    if (gs_view_shows(&canvas->view, (gs_vec3){spot.x, spot.y, 0}, 0))
        canvas->clutter[cell_of(spot.y, size.y)][cell_of(spot.x, size.x)] = true;
}

void gs_canvas_clutter_line(gs_canvas *canvas, const gs_track *line)
{
    for (size_t i = 1; i < line->points.count; i++) {
        const gs_vec3 from = gs_view_project(&canvas->view, line->points.items[i - 1]);
        const gs_vec3 to = gs_view_project(&canvas->view, line->points.items[i]);
        const double cells = GS_CLUTTER_CELLS * (fabs(to.x - from.x) / canvas->view.size.x +
                                                 fabs(to.y - from.y) / canvas->view.size.y);
        const int steps = isfinite(cells) ? (int)gs_min(cells, 2 * GS_CLUTTER_CELLS) + 1 : 0;
        for (int step = 0; step < steps; step++) {
            const gs_vec3 spot = gs_lerp(from, to, (double)step / steps);
            gs_canvas_clutter(canvas, (gs_vec2){spot.x, spot.y});
        }
    }
}

static bool is_cluttered(const gs_canvas *canvas, gs_box box)
{
    const gs_vec2 size = canvas->view.size;
    for (int y = cell_of(gs_max(box.min.y, 0), size.y); y <= cell_of(box.max.y, size.y); y++)
        for (int x = cell_of(gs_max(box.min.x, 0), size.x); x <= cell_of(box.max.x, size.x); x++)
            if (canvas->clutter[y][x])
                return true;
    return false;
}

static bool is_free(const gs_canvas *canvas, gs_box box, bool minds_clutter)
{
    if (canvas->label_count == GS_MOST_LABELS || !gs_view_shows(&canvas->view, box.min, 4) ||
        !gs_view_shows(&canvas->view, box.max, 4))
        return false;
    for (int i = 0; i < canvas->label_count; i++) {
        const gs_box *other = &canvas->labels[i];
        if (box.min.x < other->max.x && other->min.x < box.max.x && box.min.y < other->max.y &&
            other->min.y < box.max.y)
            return false;
    }
    return !minds_clutter || !is_cluttered(canvas, box);
}

static void write_label(gs_canvas *canvas, const char *text, gs_box box, unsigned colour)
{
    const gs_vec3 centre = gs_box_centre(box);
    canvas->labels[canvas->label_count++] = box;
    gs_figure_command(canvas->figure, "set label %s at %.1f,%.1f center front tc rgb '#%06x'",
                      gs_figure_quote(canvas->figure, text), centre.x, centre.y, colour);
}

bool gs_canvas_label(gs_canvas *canvas, const char *text, gs_vec2 centre, unsigned colour)
{
    const gs_box box = box_of_text(text, centre);
    const bool fits = is_free(canvas, box, true);
    if (fits)
        write_label(canvas, text, box, colour);
    return fits;
}

static bool label_in_ring(gs_canvas *canvas, const char *text, gs_vec2 spot, unsigned colour,
                          int ring, bool minds_clutter)
{
    static const gs_vec2 ways[] = {{1, 0.6}, {-1, 0.6}, {1, -0.6}, {-1, -0.6}, {0, 1}, {0, -1}};
    const double away = 9 + ring * RING_STEP;
    for (const gs_vec2 *way = ways; way < ways + GS_COUNT_OF(ways); way++) {
        const gs_vec2 end = {spot.x + way->x * away, spot.y + way->y * away};
        const gs_box box =
            box_of_text(text, (gs_vec2){end.x + way->x * (gs_text_width(text) / 2 + 2),
                                        end.y + way->y * GS_LINE_HEIGHT / 2});
        if (!is_free(canvas, box, minds_clutter))
            continue;
        write_label(canvas, text, box, colour);
        if (ring > 0)
            gs_figure_command(
                canvas->figure,
                "set arrow from %.1f,%.1f to %.1f,%.1f nohead front lw 0.6 lc rgb '#%06x'", spot.x,
                spot.y, end.x, end.y, colour);
        return true;
    }
    return false;
}

void gs_canvas_label_near(gs_canvas *canvas, const char *text, gs_vec2 spot, unsigned colour)
{
    for (int ring = 0; ring < RINGS; ring++)
        if (label_in_ring(canvas, text, spot, colour, ring, true))
            return;
    label_in_ring(canvas, text, spot, GS_TEXT_COLOUR, 0, false);
}
