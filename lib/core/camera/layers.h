/* The layers of the camera, for camera.c to call in order. Each has a `start`, which puts it at its
 * goal, and a `step`, which is one of the rig's steps. */
#ifndef GS_CORE_CAMERA_LAYERS_H
#define GS_CORE_CAMERA_LAYERS_H

#include "core/camera/camera.h"
#include "core/camera/turning.h"

/* However fast the player goes, the camera trails its goal by at most this share of its arm. */
#define GS_LONGEST_TRAIL 0.5

/* The last stretch is cut off, or a value would creep on for ever. */
static inline double gs_ease(double from, double to, double share)
{
    return fabs(to - from) < 1e-12 ? to : from + (to - from) * share;
}

static inline gs_vec3 gs_ease_vec3(gs_vec3 from, gs_vec3 to, double share)
{
    return gs_largest(gs_sub(to, from)) < 1e-12 ? to : gs_lerp(from, to, share);
}

static inline gs_vec3 gs_at_most(gs_vec3 v, double length)
{
    const double squared = gs_length_squared(v);
    return squared > length * length ? gs_scale(v, length / sqrt(squared)) : v;
}

/* The radius of the sphere that is sent ahead to feel for solids. It must fit where the player is,
 * without touching what the player does. */
static inline double gs_probe_radius(const gs_cue *cue)
{
    return gs_min(cue->rig->def->radius, 0.9 * cue->player.model->radius);
}

/* Nearer than this, the player would fill the screen. */
static inline double gs_close_up(const gs_cue *cue, double length)
{
    const double touching = cue->player.model->radius + cue->rig->def->radius;
    return gs_min(gs_max(2 * touching, length / 4), length);
}

/* The line of sight to the player is kept this clear of solids. */
static inline double gs_sight_radius(const gs_cue *cue)
{
    return gs_min(cue->rig->def->radius, cue->player.model->radius) / 2;
}

/* Enters and leaves those of the `near` zones that the player has. */
void gs_settings_follow(gs_camera *camera, const gs_cue *cue, gs_id_view near);
void gs_settings_start(gs_camera *camera, const gs_cue *cue);

/* Sets the dolly and the zoom for the player, in the base or in the zone that decides each. */
void gs_settings_adjust(gs_camera *camera, const gs_cue *cue, double dolly, double zoom);

/* The mean of the targets in force. There must be one. */
gs_vec3 gs_settings_target(const gs_camera *camera, const gs_cue *cue);

static inline bool gs_view_aims(const gs_view_settings *view)
{
    return view->has_target || gs_given(view->direction.x);
}

void gs_pivot_start(gs_camera *camera, const gs_cue *cue);

/* Once a tick, before the steps. */
void gs_pivot_aim(gs_camera *camera, const gs_cue *cue);

/* `fraction` is how much of the tick has passed at the end of the step. */
void gs_pivot_step(gs_camera *camera, const gs_cue *cue, double fraction);

void gs_orbit_start(gs_camera *camera, const gs_cue *cue);
void gs_orbit_step(gs_camera *camera, const gs_cue *cue, gs_sticks sticks);

/* Places the rig anew, once the pivot has been put at its goal. */
void gs_orbit_cut(gs_camera *camera, const gs_cue *cue);

/* The boom starts between these two: it needs the free arm, and the view needs its swing. */
void gs_frame_start(gs_camera *camera);
void gs_frame_cut(gs_camera *camera, const gs_cue *cue);
void gs_frame_step(gs_camera *camera, const gs_cue *cue);

/* The direction from the player to the camera. */
gs_vec3 gs_frame_arm(const gs_camera *camera);

void gs_boom_start(gs_camera *camera, const gs_cue *cue);
void gs_boom_step(gs_camera *camera, const gs_rig *rig);

/* Once a tick, after the steps: makes a new plan when one is due. */
void gs_boom_look(gs_camera *camera, const gs_cue *cue);

typedef struct {
    gs_vec3 position;
    bool hidden;  /* a solid is between it and the player */
    bool cramped; /* it is nearer to one than its radius */
} gs_perch;

/* Once a tick: where solids let the camera be. It shortens the boom if it has to. */
gs_perch gs_find_perch(gs_camera *camera, const gs_cue *cue, gs_vec3 arm);

/* That perch, or another if a solid stands between it and where the camera was. */
gs_perch gs_reach_perch(gs_camera *camera, const gs_cue *cue, gs_perch perch, gs_vec3 last_player);

/* How a tick's picture follows on from the last. */
typedef enum {
    GS_TAKE_FIRST,
    GS_TAKE_GOES_ON,
    GS_TAKE_MOVED, /* a teleport took the camera along, and its view went on turning */
    GS_TAKE_CUT    /* its view started anew too */
} gs_take;

void gs_sight_start(gs_camera *camera, const gs_cue *cue);
void gs_sight_measure(gs_camera *camera, const gs_cue *cue, gs_perch perch, gs_vec3 arm,
                      gs_take take);

#endif
