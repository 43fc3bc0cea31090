/* The layers of the camera, for camera.c to call in order. Each has a `start`, which puts it at its
 * goal, and a `step`, which is one of the rig's steps. */
#ifndef GS_CORE_CAMERA_LAYERS_H
#define GS_CORE_CAMERA_LAYERS_H

#include "core/camera/camera.h"

/* The last stretch is cut off, or a value would creep on for ever. */
static inline double gs_ease(double from, double to, double share)
{
    return fabs(to - from) < 1e-12 ? to : from + (to - from) * share;
}

static inline gs_vec3 gs_ease_vec3(gs_vec3 from, gs_vec3 to, double share)
{
    return gs_largest(gs_sub(to, from)) < 1e-12 ? to : gs_lerp(from, to, share);
}

/* gs_turn_toward by an angle in degrees. */
static inline gs_vec3 gs_turn_by(gs_vec3 from, gs_vec3 to, double degrees)
{
    return gs_equal(from, to) ? to : gs_turn_toward(from, to, gs_sincos(gs_clamp(degrees, 0, 180)));
}

/* Turned to the right about its up. */
static inline gs_stance gs_stance_yawed(gs_stance stance, gs_angle yaw)
{
    const gs_vec3 ahead = gs_scale(stance.forward, yaw.cos);
    return (gs_stance){stance.up, gs_add_scaled(ahead, gs_stance_right(stance), yaw.sin)};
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

void gs_frame_start(gs_camera *camera, const gs_cue *cue);
void gs_frame_step(gs_camera *camera, const gs_cue *cue);

/* Before the frame's start, and before each tick's steps: sets its refuge. */
void gs_sight_seek_refuge(gs_camera *camera, const gs_cue *cue);

/* Once a tick, after the steps: fills in the sight. `dt` is 0 at the start. */
void gs_sight_finish(gs_camera *camera, const gs_cue *cue, double dt);

#endif
