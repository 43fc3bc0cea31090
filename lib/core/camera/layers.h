/* The layers of the camera, for update.c to call in order. Each has a `start`, which puts it at its
 * goal, and a `step`, which is one of the rig's steps. */
#ifndef GS_CORE_CAMERA_LAYERS_H
#define GS_CORE_CAMERA_LAYERS_H

#include "core/camera/camera.h"
#include "core/camera/turning.h"

/* However fast the player goes, the camera trails its goal by at most this share of its arm. */
#define GS_LONGEST_TRAIL 0.5

/* It snaps to the goal at the end, which exponential smoothing alone never reaches. */
static inline double gs_ease(double from, double to, double share)
{
    return fabs(to - from) < 1e-12 ? to : from + (to - from) * share;
}

static inline gs_vec3 gs_ease_vec3(gs_vec3 from, gs_vec3 to, double share)
{
    return gs_largest(gs_sub(to, from)) < 1e-12 ? to : gs_lerp(from, to, share);
}

/* The radius of the sphere that is cast to find solids. It must fit where the player is,
 * without touching what the player does. */
static inline double gs_probe_radius(const gs_camera_context *context)
{
    return gs_min(context->rig->def->radius, 0.9 * context->player.model->radius);
}

/* Nearer than this, the player would fill the screen. */
static inline double gs_close_up(const gs_camera_context *context, double length)
{
    const double touching = context->player.model->radius + context->rig->def->radius;
    return gs_min(gs_max(2 * touching, length / 4), length);
}

/* The line of sight to the player is kept this clear of solids. */
static inline double gs_sight_radius(const gs_camera_context *context)
{
    return gs_min(context->rig->def->radius, context->player.model->radius) / 2;
}

/* Enters and leaves those of the `near` zones that the player has. */
void gs_settings_follow(gs_camera *camera, const gs_camera_context *context, gs_id_view near);
void gs_settings_start(gs_camera *camera, const gs_camera_context *context);

/* Sets the dolly and the zoom for the player, in the base or in the zone that decides each. */
void gs_settings_adjust(gs_camera *camera, const gs_camera_context *context, double dolly,
                        double zoom);

/* The mean of the targets in force. There must be one. */
gs_vec3 gs_settings_target(const gs_camera *camera, const gs_camera_context *context);

static inline bool gs_view_aims(const gs_view_settings *view)
{
    return view->has_target || gs_given(view->direction.x);
}

void gs_pivot_start(gs_camera *camera, const gs_camera_context *context);

/* Once a tick, before the steps. */
void gs_pivot_aim(gs_camera *camera, const gs_camera_context *context);

/* `fraction` is how much of the tick has passed at the end of the step. */
void gs_pivot_step(gs_camera *camera, const gs_camera_context *context, double fraction);

void gs_orbit_start(gs_camera *camera, const gs_camera_context *context);
void gs_orbit_step(gs_camera *camera, const gs_camera_context *context, gs_sticks sticks);

/* Places the rig anew, once the pivot has been put at its goal. */
void gs_orbit_cut(gs_camera *camera, const gs_camera_context *context);

/* The boom starts between these two: it needs the free arm, and the view needs its swing. */
void gs_frame_start(gs_camera *camera);
void gs_frame_cut(gs_camera *camera, const gs_camera_context *context);
void gs_frame_step(gs_camera *camera, const gs_camera_context *context);

/* The direction from the player to the camera. */
gs_vec3 gs_frame_arm(const gs_camera *camera);

static inline bool gs_boom_avoids_solid(const gs_boom *boom)
{
    return boom->plan.room < GS_FOREVER || !gs_is_zero(boom->plan.swing);
}

void gs_boom_start(gs_camera *camera, const gs_camera_context *context);
void gs_boom_step(gs_camera *camera, const gs_rig *rig);

/* Once a tick, after the steps: makes a new plan when one is due. */
void gs_boom_replan(gs_camera *camera, const gs_camera_context *context);

typedef struct {
    gs_vec3 position;
    bool hidden;  /* a solid is between it and the player */
    bool cramped; /* it is nearer to one than its radius */
} gs_camera_place;

/* Once a tick: where solids let the camera be. It shortens the boom if it has to. */
gs_camera_place gs_find_camera_place(gs_camera *camera, const gs_camera_context *context,
                                     gs_vec3 arm);

/* That placement, or another if a solid stands between it and where the camera was. */
gs_camera_place gs_move_to_camera_place(gs_camera *camera, const gs_camera_context *context,
                                        gs_camera_place place, gs_vec3 last_player);

/* How a tick's picture follows on from the last. */
typedef enum {
    GS_VIEW_STARTS,
    GS_VIEW_CONTINUES,
    GS_VIEW_TELEPORTS, /* a teleport took the camera along, and its view went on turning */
    GS_VIEW_CUTS       /* its view started anew too */
} gs_continuity;

void gs_measures_start(gs_camera *camera, const gs_camera_context *context);
void gs_measures_update(gs_camera *camera, const gs_camera_context *context, gs_camera_place place,
                        gs_vec3 arm, gs_continuity continuity);

#endif
