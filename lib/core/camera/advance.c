#include "core/camera/layers.h"

#include <string.h>

/* The zones that the player may touch on its way from where the camera last saw it. */
static gs_id_view zones_near(const gs_camera *camera, const gs_cue *cue)
{
    const gs_worker *worker = cue->worker;
    if (cue->rig->def->zones.count == 0)
        return (gs_id_view){NULL, 0};
    const gs_vec3 position = cue->player.state->position;
    const double reach = gs_distance(position, camera->player) + cue->player.model->radius;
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
static void cut(gs_camera *camera, const gs_cue *cue)
{
    gs_frame_start(camera);
    gs_boom_start(camera, cue);
    gs_frame_cut(camera, cue);
}

static void finish(gs_camera *camera, const gs_cue *cue, gs_take take, gs_vec3 last_player)
{
    const gs_vec3 arm = gs_frame_arm(camera);
    gs_perch perch = gs_find_perch(camera, cue, arm);
    if (take == GS_TAKE_GOES_ON)
        perch = gs_reach_perch(camera, cue, perch, last_player);
    gs_sight_measure(camera, cue, perch, arm, take);
}

void gs_camera_start(gs_camera *camera, const gs_cue *cue)
{
    memset(camera, 0, gs_camera_size(cue->rig));
    camera->player = cue->player.state->position;
    gs_settings_start(camera, cue);
    gs_settings_follow(camera, cue, zones_near(camera, cue));
    gs_pivot_start(camera, cue);
    gs_orbit_start(camera, cue);
    gs_sight_start(camera, cue);
    cut(camera, cue);
    finish(camera, cue, GS_TAKE_FIRST, camera->player);
}

/* After a teleport the rig goes along at once, and only turns by degrees. */
static void go_along(gs_camera *camera, gs_vec3 player)
{
    const gs_vec3 shift = gs_sub(player, camera->player);
    camera->player = camera->pivot.takeoff = player;
    camera->orbit.position = gs_add(camera->orbit.position, shift);
    camera->frame.position = gs_add(camera->frame.position, shift);
    camera->frame.aim = gs_add(camera->frame.aim, shift);
    camera->orbit.fixed = 0;
}

/* Where its old view leaves the camera no room, it cannot take its time. */
static gs_take arrive(gs_camera *camera, const gs_cue *cue)
{
    gs_boom_start(camera, cue);
    if (!gs_find_perch(camera, cue, gs_frame_arm(camera)).cramped)
        return GS_TAKE_MOVED;
    camera->pivot.stance = gs_stance_carry(camera->pivot.stance, camera->pivot.goal);
    gs_orbit_cut(camera, cue);
    cut(camera, cue);
    return GS_TAKE_CUT;
}

void gs_camera_advance(gs_camera *camera, const gs_cue *cue)
{
    const gs_vec3 to = cue->player.state->position;
    if (cue->teleported)
        go_along(camera, to);
    const gs_vec3 from = camera->player;
    const gs_id_view near = zones_near(camera, cue);
    gs_stance last_bearing = camera->orbit.bearing;
    gs_pivot_aim(camera, cue);
    for (int step = 1; step <= cue->rig->steps; step++) {
        const double fraction = (double)step / cue->rig->steps;
        camera->player = gs_lerp(to, from, 1 - fraction);
        last_bearing = camera->orbit.bearing;

        /* A teleport happens at the end of its tick, and the zones must not hear of it sooner. */
        if (!cue->teleported || step == cue->rig->steps)
            gs_settings_follow(camera, cue, near);
        gs_pivot_step(camera, cue, fraction);
        gs_orbit_step(camera, cue, cue->sticks[step - 1]);
        gs_boom_step(camera, cue->rig);
        gs_frame_step(camera, cue);
    }
    camera->orbit.spin =
        gs_scale(gs_rotation_between(last_bearing, camera->orbit.bearing), 1 / cue->rig->step);
    gs_boom_look(camera, cue);
    finish(camera, cue, cue->teleported ? arrive(camera, cue) : GS_TAKE_GOES_ON, from);
}

gs_camera_state gs_camera_report(const gs_camera *camera, const gs_rig *rig)
{
    const gs_orbit *orbit = &camera->orbit;
    const gs_sight *sight = &camera->sight;
    const uint32_t held = camera->settings.held_count;
    return (gs_camera_state){
        .position = sight->position,
        .forward = sight->view.forward,
        .up = sight->view.up,
        .fov = orbit->fov,
        .aspect = rig->def->aspect,
        .pivot_up = camera->pivot.stance.up,
        .pivot_lag = gs_quick_angle(camera->pivot.stance.up, camera->pivot.goal),
        .yaw = orbit->yaw,
        .dolly = orbit->dolly,
        .zoom = orbit->zoom,
        .tilt = orbit->tilt + rig->def->zoom_tilt * (orbit->zoom - 1),
        .pulled_in = gs_length(sight->shift),
        .body = rig->body,
        .zone = held > 0 ? rig->zones[camera->zones[held - 1].entered].item : GS_NONE,
        .player_angle = sight->player_angle,
        .angular_speed = gs_length(sight->spin),
        .hidden = sight->hidden,
        .off_screen = sight->off_screen,
        .measures = sight->measures,
    };
}
