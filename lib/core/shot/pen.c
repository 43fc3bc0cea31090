#include "core/shot/pen.h"

bool gs_pen_start(gs_shot_pen *pen, const gs_shot_def *shot, gs_shot_sink sink,
                  const gs_shot_point *start)
{
    *pen = (gs_shot_pen){shot, sink, start->position, start->time};
    return sink.take(sink.context, start);
}

/* The point on the way to `next` at which the path has this length. */
static gs_shot_point point_between(const gs_shot_pen *pen, const gs_shot_point *next, double length)
{
    const double fraction = (length - pen->length) / (next->length - pen->length);
    gs_shot_point point =
        gs_plain_point(next->body, pen->time + (next->time - pen->time) * fraction,
                       gs_lerp(pen->position, next->position, fraction));
    point.length = length;
    point.steps = next->steps;
    return point;
}

static bool draw_marks(gs_shot_pen *pen, const gs_shot_point *next)
{
    const double spacing = pen->shot->spacing;
    pen->too_fine = next->length > spacing * GS_MOST_SPACED_POINTS;
    if (pen->too_fine)
        return false;
    /* A point that is kept anyway stands for a mark that falls on it. */
    const double last = next->length - (next->kind == GS_POINT_PLAIN ? 0 : spacing * 1e-6);
    for (; (double)(pen->marks + 1) * spacing <= next->length; pen->marks++) {
        const gs_shot_point mark = point_between(pen, next, (double)(pen->marks + 1) * spacing);
        if (mark.length > pen->length + (pen->on_event ? spacing * 1e-6 : 0) &&
            mark.length <= last && !pen->sink.take(pen->sink.context, &mark))
            return false;
    }
    return true;
}

bool gs_pen_draw(gs_shot_pen *pen, gs_shot_point *point)
{
    point->length = pen->length + gs_distance(point->position, pen->position);
    const bool cut = point->length > pen->shot->length;
    if (cut) {
        *point = point_between(pen, point, pen->shot->length);
        point->kind = GS_POINT_END;
    }
    const bool spaced = gs_given(pen->shot->spacing);
    if (spaced && !draw_marks(pen, point))
        return false;
    pen->position = point->position;
    pen->time = point->time;
    pen->length = point->length;
    pen->on_event = point->kind != GS_POINT_PLAIN;
    return (spaced && !pen->on_event) || (pen->sink.take(pen->sink.context, point) && !cut);
}

bool gs_pen_finish(const gs_shot_pen *pen, gs_error *error)
{
    return !pen->too_fine ||
           gs_fail(error, pen->shot->place,
                   "a spacing of %g is past the limit of %d points on this path; make it wider",
                   pen->shot->spacing, GS_MOST_SPACED_POINTS);
}
