/* A picture of a run while its tracks are being gathered, and the plots that are made that way. */
#ifndef GS_TOOLS_PLOT_SKETCH_H
#define GS_TOOLS_PLOT_SKETCH_H

#include "tools/plot/panels.h"
#include "tools/plot/recording.h"

/* Running out of memory is reported by gs_sketch_draw. */
typedef struct {
    const gs_recording *recording;
    gs_sim *sim; /* or NULL */
    const gs_plot_target *target;
    gs_error *error;
    gs_picture picture;

    gs_inventory level; /* once it is posed */
    GS_ARRAY(gs_track) tracks;
    GS_ARRAY(gs_vec3) points; /* of the next track */
    gs_arena arena;
    bool spoilt;
} gs_sketch;

/* A point that breaks a line. */
#define GS_BREAK ((gs_vec3){GS_UNSET, GS_UNSET, GS_UNSET})

void gs_sketch_free(gs_sketch *sketch);
void gs_sketch_point(gs_sketch *sketch, gs_vec3 point);

/* Adds a track of the points since the last, unless there are none. */
void gs_sketch_track(gs_sketch *sketch, gs_track track);

/* Poses the level at the time that was asked for, or else at `usual`. */
bool gs_sketch_pose(gs_sketch *sketch, double usual);

/* The time of the last row of the bodies. */
double gs_sketch_end(const gs_sketch *sketch);

/* The bodies' paths over a span of time, and marks for their events: those in `only`, a list
 * that ends with NULL, or else all. */
void gs_sketch_bodies(gs_sketch *sketch, gs_span times);
void gs_sketch_events(gs_sketch *sketch, const char *const *only);

/* The bodies as circles, where the scenario puts them. */
void gs_sketch_starts(gs_sketch *sketch);

/* Completes the picture with its tracks and, unless it has a title, "NAME: what". */
bool gs_sketch_complete(gs_sketch *sketch, const char *what);
gs_plot_result gs_sketch_draw(gs_sketch *sketch, const char *what);

/* Fails, saying that there is no `what` to draw. */
gs_plot_result gs_sketch_lacks(const gs_sketch *sketch, const char *what);

/* Draws the column taps against time.  */
gs_plot_result gs_draw_panels(gs_sketch *sketch, const char *what, const gs_panel *panels,
                              size_t count);

gs_plot_result gs_draw_field(gs_sketch *sketch);
gs_plot_result gs_draw_camera(gs_sketch *sketch);
gs_plot_result gs_draw_layers(gs_sketch *sketch);
gs_plot_result gs_draw_frames(gs_sketch *sketch);
gs_plot_result gs_draw_navigation(gs_sketch *sketch);
gs_plot_result gs_draw_shots(gs_sketch *sketch);

#endif
