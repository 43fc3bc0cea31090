/* Draws a path from point to point: measures it, cuts it at a shot's `length`, and re-cuts it at
 * its `spacing`. */
#ifndef GS_CORE_SHOT_PEN_H
#define GS_CORE_SHOT_PEN_H

#include "base/error.h"
#include "base/vec.h"

enum { GS_MOST_SPACED_POINTS = 10000000 };

typedef struct {
    const gs_shot_def *shot;
    gs_shot_sink sink;
    gs_vec3 position; /* this and the next two are of the last point */
    double time, length;
    int64_t marks; /* spaced points so far */
    bool on_event; /* the last point was not a plain one */
    bool too_fine; /* there would be more than GS_MOST_SPACED_POINTS */
} gs_shot_pen;

/* Each is false once the path is over: it has reached its length, or the sink has had enough. */
bool gs_pen_start(gs_shot_pen *pen, const gs_shot_def *shot, gs_shot_sink sink,
                  const gs_shot_point *start);
bool gs_pen_draw(gs_shot_pen *pen, gs_shot_point *point);

/* Fails if the spacing was too fine. */
bool gs_pen_finish(const gs_shot_pen *pen, gs_error *error);

static inline gs_shot_point gs_plain_point(uint32_t body, double time, gs_vec3 position)
{
    const gs_vec3 unset = gs_splat(GS_UNSET);
    return (gs_shot_point){GS_POINT_PLAIN, body, "", time, 0, 0, position, unset, unset, unset};
}

#endif
