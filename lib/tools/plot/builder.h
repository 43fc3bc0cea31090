/* A picture of a run while its tracks are being gathered, and the plots that are made that way. */
#ifndef GS_TOOLS_PLOT_BUILDER_H
#define GS_TOOLS_PLOT_BUILDER_H

#include "tools/plot/data.h"
#include "tools/plot/panels.h"

/* Running out of memory is reported by gs_plot_draw. */
typedef struct {
    const gs_plot_data *data;
    gs_sim *sim; /* or NULL */
    const gs_plot_target *target;
    gs_error *error;
    gs_picture picture;

    gs_inventory level; /* once it is posed */
    GS_ARRAY(gs_track) tracks;
    GS_ARRAY(gs_vec3) points; /* of the next track */
    gs_arena arena;
    bool out_of_memory;
} gs_plot;

/* A point that breaks a line. */
#define GS_BREAK ((gs_vec3){GS_UNSET, GS_UNSET, GS_UNSET})

void gs_plot_free(gs_plot *plot);
void gs_plot_add_point(gs_plot *plot, gs_vec3 point);

/* Adds a track of the points since the last, unless there are none. */
void gs_plot_add_track(gs_plot *plot, gs_track track);

/* Poses the level at the time that was asked for, or else at `usual`. */
bool gs_plot_pose_level(gs_plot *plot, double usual);

/* The time of the last row of the bodies. */
double gs_plot_end_time(const gs_plot *plot);

/* The bodies' paths over a span of time, and marks for their events: those in `only`, a list
 * that ends with NULL, or else all. */
void gs_plot_add_bodies(gs_plot *plot, gs_span times);
void gs_plot_add_events(gs_plot *plot, const char *const *only);

void gs_plot_add_teleporters(gs_plot *plot, const gs_galaxy_view *galaxy);

/* The bodies as circles, where the scenario puts them. */
void gs_plot_add_starts(gs_plot *plot);

/* Completes the picture with its tracks and, unless it has a title, "NAME: what". */
bool gs_plot_complete(gs_plot *plot, const char *what);
gs_plot_result gs_plot_draw(gs_plot *plot, const char *what);

/* Fails, saying that there is no `what` to draw. */
gs_plot_result gs_plot_fail_empty(const gs_plot *plot, const char *what);

/* Draws the column samplers against time. */
gs_plot_result gs_draw_panels(gs_plot *plot, const char *what, const gs_panel *panels,
                              size_t count);

gs_plot_result gs_draw_field(gs_plot *plot);
gs_plot_result gs_draw_camera(gs_plot *plot);
gs_plot_result gs_draw_layers(gs_plot *plot);
gs_plot_result gs_draw_frames(gs_plot *plot);
gs_plot_result gs_draw_navigation(gs_plot *plot);
gs_plot_result gs_draw_shots(gs_plot *plot);

#endif
