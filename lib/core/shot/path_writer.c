#include "core/shot/path_writer.h"

bool gs_path_writer_start(gs_path_writer *writer, const gs_shot_def *shot, gs_shot_sink sink,
                          const gs_shot_point *start)
{
    *writer = (gs_path_writer){shot, sink, start->position, start->time};
    return sink.take(sink.context, start);
}

/* The point on the way to `next` at which the path has this length. */
static gs_shot_point point_between(const gs_path_writer *writer, const gs_shot_point *next,
                                   double length)
{
    const double fraction = (length - writer->length) / (next->length - writer->length);
    gs_shot_point point =
        gs_plain_point(next->body, writer->time + (next->time - writer->time) * fraction,
                       gs_lerp(writer->position, next->position, fraction));
    point.length = length;
    point.steps = next->steps;
    return point;
}

static bool write_marks(gs_path_writer *writer, const gs_shot_point *next)
{
    const double spacing = writer->shot->spacing;
    writer->too_fine = next->length > spacing * GS_MOST_SPACED_POINTS;
    if (writer->too_fine)
        return false;
    /* A point that is kept anyway stands for a mark that falls on it. */
    const double last = next->length - (next->kind == GS_POINT_PLAIN ? 0 : spacing * 1e-6);
    for (; (double)(writer->marks + 1) * spacing <= next->length; writer->marks++) {
        const gs_shot_point mark =
            point_between(writer, next, (double)(writer->marks + 1) * spacing);
        if (mark.length > writer->length + (writer->on_event ? spacing * 1e-6 : 0) &&
            mark.length <= last && !writer->sink.take(writer->sink.context, &mark))
            return false;
    }
    return true;
}

bool gs_path_writer_add(gs_path_writer *writer, gs_shot_point *point)
{
    point->length = writer->length + gs_distance(point->position, writer->position);
    const bool cut = point->length > writer->shot->length;
    if (cut) {
        *point = point_between(writer, point, writer->shot->length);
        point->kind = GS_POINT_END;
    }
    const bool spaced = gs_given(writer->shot->spacing);
    if (spaced && !write_marks(writer, point))
        return false;
    writer->position = point->position;
    writer->time = point->time;
    writer->length = point->length;
    writer->on_event = point->kind != GS_POINT_PLAIN;
    return (spaced && !writer->on_event) ||
           (writer->sink.take(writer->sink.context, point) && !cut);
}

bool gs_path_writer_finish(const gs_path_writer *writer, gs_error *error)
{
    return !writer->too_fine ||
           gs_fail(error, writer->shot->place,
                   "a spacing of %g is past the limit of %d points on this path; make it wider",
                   writer->shot->spacing, GS_MOST_SPACED_POINTS);
}
