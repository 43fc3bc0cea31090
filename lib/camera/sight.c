/* Keeping the camera clear of solids, and measuring what it shows of the player. */
#include "camera/layers.h"
#include "physics/overlap.h"

/* A camera bigger than the player does not fit where the player is. Its way out is then tried with
 * a sphere of this share of the player's radius. */
#define THIN_PROBE 0.6

enum { MOST_BACKINGS = 8 };

/* Makes room for the whole camera at the end of a thin probe's way: by backing along the arm from
 * surfaces that face the player, and failing that by stepping aside. */
static gs_vec3 make_room(gs_camera *camera, const gs_cue *cue, gs_vec3 out)
{
    const gs_worker *worker = cue->worker;
    const double radius = cue->rig->def->radius;
    double *reach = &camera->frame.reach;
    gs_vec3 point = gs_add_scaled(camera->player, out, *reach);
    for (int i = 0; i < MOST_BACKINGS; i++) {
        const gs_hit overlap = gs_nearest_solid(worker->scene, point, radius,
                                                -gs_slop(gs_largest(point)), worker->ids);
        if (overlap.id == GS_NONE)
            return point;
        const double facing = -gs_dot(overlap.normal, out);
        if (facing * *reach <= -overlap.gap)
            break;
        *reach += overlap.gap / facing;
        point = gs_add_scaled(camera->player, out, *reach);
    }
    return gs_nearest_clearing(worker->scene, point, radius, worker->ids);
}

/* It pulls in at once and eases back out, along its arm, so that the view does not turn. */
static gs_vec3 clear_position(gs_camera *camera, const gs_cue *cue)
{
    gs_frame *frame = &camera->frame;
    const gs_vec3 out = gs_sub(frame->position, camera->player);
    frame->reach = gs_ease(frame->reach, 1, cue->rig->recovery_ease);
    if (camera->settings.in_force.occlusion) {
        const bool fits = cue->rig->def->radius <= cue->player.model->radius;
        const double probe = fits ? cue->rig->def->radius : THIN_PROBE * cue->player.model->radius;
        const gs_hit hit =
            gs_scene_cast(cue->worker->scene, GS_LAYER_SOLIDS, camera->player, out, probe);
        frame->reach = gs_min(frame->reach, hit.fraction);
        if (!fits)
            return make_room(camera, cue, out);
    }
    return gs_add_scaled(frame->position, out, frame->reach - 1);
}

static bool is_off_screen(const gs_camera_state *view, gs_vec3 toward)
{
    const gs_angle half = gs_sincos(view->fov / 2);
    const double height = gs_dot(toward, view->forward) * half.sin / half.cos;
    return fabs(gs_dot(toward, view->up)) > height ||
           fabs(gs_dot(toward, gs_cross(view->forward, view->up))) > height * view->aspect;
}

/* The angle of the one rotation that takes a frame to another. The squares of how far its three
 * axes move add up to 8 sin^2 of half that angle. */
static double angle_turned(const gs_camera_state *from, const gs_camera_state *to)
{
    const gs_vec3 across = gs_sub(gs_cross(to->forward, to->up), gs_cross(from->forward, from->up));
    const double moved = gs_length_squared(gs_sub(to->forward, from->forward)) +
                         gs_length_squared(gs_sub(to->up, from->up)) + gs_length_squared(across);
    return 2 * gs_atan2(sqrt(moved), sqrt(gs_max(8 - moved, 0)));
}

static void measure(gs_camera_state *now, const gs_camera_state *before, double dt)
{
    gs_camera_measures *measures = &now->measures;
    *measures = before->measures;
    measures->peak_player_angle = gs_max(measures->peak_player_angle, now->player_angle);
    if (dt == 0)
        return;
    now->angular_speed = angle_turned(before, now) / dt;
    measures->peak_angular_speed = gs_max(measures->peak_angular_speed, now->angular_speed);
    measures->peak_up_speed =
        gs_max(measures->peak_up_speed, gs_angle_between(before->up, now->up) / dt);
    measures->time_hidden += now->hidden ? dt : 0;
    measures->time_off_screen += now->off_screen ? dt : 0;
}

void gs_sight_finish(gs_camera *camera, const gs_cue *cue, double dt)
{
    const gs_orbit *orbit = &camera->orbit;
    const gs_vec3 position = clear_position(camera, cue);
    const gs_vec3 toward = gs_sub(camera->player, position);
    const size_t visits = camera->visits.count;
    gs_camera_state now = {
        .position = position,
        .forward = camera->frame.view.forward,
        .up = camera->frame.view.up,
        .fov = orbit->fov,
        .aspect = cue->rig->def->aspect,
        .pivot_up = camera->pivot.stance.up,
        .pivot_lag = gs_angle_between(camera->pivot.stance.up, camera->pivot.goal),
        .yaw = orbit->yaw,
        .dolly = orbit->dolly,
        .zoom = orbit->zoom,
        .tilt = orbit->tilt + cue->rig->def->zoom_tilt * (orbit->zoom - 1),
        .pulled_in = gs_distance(position, camera->frame.position),
        .body = cue->rig->body,
        .zone = visits > 0 ? camera->visits.items[visits - 1].item : GS_NONE,
        .player_angle = gs_angle_between(camera->frame.view.forward, toward),
    };
    const bool just_cleared =
        camera->settings.in_force.occlusion && cue->rig->def->radius <= cue->player.model->radius;
    now.hidden = !just_cleared && gs_scene_cast(cue->worker->scene, GS_LAYER_SOLIDS, camera->player,
                                                gs_negate(toward), 0)
                                          .id != GS_NONE;
    now.off_screen = is_off_screen(&now, toward);
    measure(&now, &camera->result, dt);
    camera->result = now;
}
