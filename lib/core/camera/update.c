#include "core/camera/layers.h"

#include <string.h>

/* The zones that the player may touch on its way from where the camera last saw it. */
static gs_id_view zones_near(const gs_camera *camera, const gs_camera_context *context)
{
    const gs_worker *worker = context->worker;
    if (context->rig->def->zones.count == 0)
        return (gs_id_view){NULL, 0};
    const gs_vec3 position = context->player.state->position;
    const double reach = gs_distance(position, camera->player) + context->player.model->radius;
    const size_t count =
        gs_scene_gather(worker->scene, GS_LAYER_CAMERA_ZONES, position, reach, worker->ids);
    gs_ids_sort(worker->ids, count);
    return (gs_id_view){worker->ids, count};
}

size_t gs_camera_size(const gs_rig *rig)
{
    return sizeof(gs_camera) + rig->def->zones.count * sizeof(gs_zone_state);
}

/* Puts layer 5 and the boom at their goals. */
static void cut(gs_camera *camera, const gs_camera_context *context)
{
    gs_frame_start(camera);
    gs_boom_start(camera, context);
    gs_frame_cut(camera, context);
}

static void finish(gs_camera *camera, const gs_camera_context *context, gs_continuity continuity,
                   gs_vec3 last_player)
{
    const gs_vec3 arm = gs_frame_arm(camera);
    gs_camera_place place = gs_find_camera_place(camera, context, arm);
    if (continuity == GS_VIEW_CONTINUES)
        place = gs_move_to_camera_place(camera, context, place, last_player);
    gs_measures_update(camera, context, place, arm, continuity);
}

void gs_camera_start(gs_camera *camera, const gs_camera_context *context)
{
    memset(camera, 0, gs_camera_size(context->rig));
    camera->player = context->player.state->position;
    gs_settings_start(camera, context);
    gs_settings_follow(camera, context, zones_near(camera, context));
    gs_pivot_start(camera, context);
    gs_orbit_start(camera, context);
    gs_measures_start(camera, context);
    cut(camera, context);
    finish(camera, context, GS_VIEW_STARTS, camera->player);
}

/* After a teleport the rig goes along at once, and only turns by degrees. */
static void teleport(gs_camera *camera, gs_vec3 player)
{
    const gs_vec3 shift = gs_sub(player, camera->player);
    camera->player = camera->pivot.takeoff = player;
    camera->orbit.position = gs_add(camera->orbit.position, shift);
    camera->frame.position = gs_add(camera->frame.position, shift);
    camera->frame.aim = gs_add(camera->frame.aim, shift);
    camera->orbit.fixed = 0;
}

/* After a teleport it cuts to its goal if its old view leaves it no room. */
static gs_continuity finish_teleport(gs_camera *camera, const gs_camera_context *context)
{
    gs_boom_start(camera, context);
    if (!gs_find_camera_place(camera, context, gs_frame_arm(camera)).cramped)
        return GS_VIEW_TELEPORTS;
    camera->pivot.stance = gs_stance_carry(camera->pivot.stance, camera->pivot.goal);
    gs_orbit_cut(camera, context);
    cut(camera, context);
    return GS_VIEW_CUTS;
}

void gs_camera_advance(gs_camera *camera, const gs_camera_context *context)
{
    const gs_vec3 to = context->player.state->position;
    if (context->teleported)
        teleport(camera, to);
    const gs_vec3 from = camera->player;
    const gs_id_view near = zones_near(camera, context);
    gs_stance last_bearing = camera->orbit.bearing;
    gs_pivot_aim(camera, context);
    for (int step = 1; step <= context->rig->steps; step++) {
        const double fraction = (double)step / context->rig->steps;
        camera->player = gs_lerp(to, from, 1 - fraction);
        last_bearing = camera->orbit.bearing;

        /* A teleport happens at the end of its tick, and the zones must not change sooner. */
        if (!context->teleported || step == context->rig->steps)
            gs_settings_follow(camera, context, near);
        gs_pivot_step(camera, context, fraction);
        gs_orbit_step(camera, context, context->sticks[step - 1]);
        gs_boom_step(camera, context->rig);
        gs_frame_step(camera, context);
    }
    camera->orbit.spin =
        gs_scale(gs_rotation_between(last_bearing, camera->orbit.bearing), 1 / context->rig->step);
    gs_boom_replan(camera, context);
    finish(camera, context,
           context->teleported ? finish_teleport(camera, context) : GS_VIEW_CONTINUES, from);
}

gs_camera_state gs_camera_report(const gs_camera *camera, const gs_rig *rig)
{
    const gs_orbit *orbit = &camera->orbit;
    const gs_last_view *last = &camera->last;
    const uint32_t held = camera->settings.held_count;
    return (gs_camera_state){
        .position = last->position,
        .forward = last->view.forward,
        .up = last->view.up,
        .fov = orbit->fov,
        .aspect = rig->def->aspect,
        .pivot_up = camera->pivot.stance.up,
        .pivot_lag = gs_quick_angle(camera->pivot.stance.up, camera->pivot.goal),
        .yaw = orbit->yaw,
        .dolly = orbit->dolly,
        .zoom = orbit->zoom,
        .tilt = orbit->tilt + rig->def->zoom_tilt * (orbit->zoom - 1),
        .pulled_in = gs_length(last->shift),
        .body = rig->body,
        .zone = held > 0 ? rig->zones[camera->zones[held - 1].entered].item : GS_NONE,
        .player_angle = last->player_angle,
        .angular_speed = gs_length(last->spin),
        .hidden = last->hidden,
        .off_screen = last->off_screen,
        .measures = last->measures,
    };
}
