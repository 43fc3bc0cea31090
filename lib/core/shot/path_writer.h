/* Passes a path to a sink point by point: measures it, cuts it at a shot's `length`, and re-cuts it
 * at its `spacing`. */
#ifndef GS_CORE_SHOT_PATH_WRITER_H
#define GS_CORE_SHOT_PATH_WRITER_H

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
} gs_path_writer;

/* Each is false once the path is over: it has reached its length, or the sink has stopped it. */
bool gs_path_writer_start(gs_path_writer *writer, const gs_shot_def *shot, gs_shot_sink sink,
                          const gs_shot_point *start);
bool gs_path_writer_add(gs_path_writer *writer, gs_shot_point *point);

/* Fails if the spacing was too fine. */
bool gs_path_writer_finish(const gs_path_writer *writer, gs_error *error);

static inline gs_shot_point gs_plain_point(uint32_t body, double time, gs_vec3 position)
{
    const gs_vec3 unset = gs_splat(GS_UNSET);
    return (gs_shot_point){GS_POINT_PLAIN, body, "", time, 0, 0, position, unset, unset, unset};
}

#endif
