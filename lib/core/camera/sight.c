/* Keeping the camera clear of solids, and measuring what it shows of the player. */
#include "core/camera/layers.h"
#include "core/level/solids.h"

/* A camera bigger than the player does not fit where the player is. Its way out is then tried with
 * a sphere of this share of the player's radius. */
#define THIN_PROBE 0.6

enum { MOST_BACKINGS = 8, TRIES_OUTSIDE = 8 };

/* Where solids let the camera stand, on an arm from the player. */
typedef struct {
    gs_vec3 position;
    double reach;  /* the share of the arm at which it is */
    bool aside;    /* it found no room on the arm itself */
    bool enclosed; /* the arm leads out of a hollow world */
} perch;

static bool fits_in_player(const gs_cue *cue)
{
    return cue->rig->def->radius <= cue->player.model->radius;
}

/* Makes room for the whole camera at the end of a thin probe's way: by backing along the arm from
 * surfaces that face the player, and failing that by stepping aside. */
static void make_room(const gs_cue *cue, gs_vec3 player, gs_vec3 out, perch *place)
{
    const gs_worker *worker = cue->worker;
    const double radius = cue->rig->def->radius;
    for (int i = 0; i < MOST_BACKINGS; i++) {
        const gs_hit overlap = gs_nearest_solid(worker->scene, place->position, radius,
                                                -gs_slop(gs_largest(place->position)), worker->ids);
        if (overlap.id == GS_NONE)
            return;
        const double facing = -gs_dot(overlap.normal, out);
        if (facing * place->reach <= -overlap.gap)
            break;
        place->reach += overlap.gap / facing;
        place->position = gs_add_scaled(player, out, place->reach);
    }
    place->position = gs_nearest_clearing(worker->scene, place->position, radius, worker->ids);
    place->aside = true;
}

/* As far toward `goal` as solids allow, and at most `reach` of the way. */
static perch find_perch(const gs_camera *camera, const gs_cue *cue, gs_vec3 goal, double reach)
{
    const gs_scene *scene = cue->worker->scene;
    const gs_vec3 out = gs_sub(goal, camera->player);
    const double probe =
        fits_in_player(cue) ? cue->rig->def->radius : THIN_PROBE * cue->player.model->radius;
    const gs_hit hit = gs_scene_cast(scene, GS_LAYER_SOLIDS, camera->player, out, probe);
    perch place = {.reach = gs_min(reach, hit.fraction)};
    place.position = gs_add_scaled(goal, out, place.reach - 1);
    if (!fits_in_player(cue)) {
        place.enclosed = hit.id != GS_NONE && gs_scene_within(scene, hit.id, camera->player);
        make_room(cue, camera->player, out, &place);
    }
    return place;
}

/* Stepping aside would take the player out of the frame, so the arm swings there instead. */
void gs_sight_seek_refuge(gs_camera *camera, const gs_cue *cue)
{
    camera->frame.refuge = GS_ZERO;
    if (fits_in_player(cue) || !camera->settings.in_force.occlusion)
        return;
    const perch place = find_perch(camera, cue, camera->orbit.position, 1);
    if (!place.aside)
        return;
    gs_vec3 arm = gs_sub(place.position, camera->player);

    /* With a wall at the player's back it goes along the wall, and not round to the front. */
    const gs_stance bearing = gs_camera_bearing(camera);
    if (gs_dot(arm, bearing.forward) > 0) {
        const gs_vec3 along = gs_unit_or(gs_flatten(arm, bearing.forward), bearing.up);
        const double length = gs_distance(camera->orbit.position, camera->player);
        const gs_vec3 goal =
            gs_nearest_clearing(cue->worker->scene, gs_add_scaled(camera->player, along, length),
                                cue->rig->def->radius, cue->worker->ids);
        arm = gs_sub(find_perch(camera, cue, goal, 1).position, camera->player);
    }
    camera->frame.refuge = gs_unit_or(arm, GS_ZERO);
}

static bool frames_player(const gs_camera *camera, const gs_cue *cue, gs_vec3 position)
{
    return gs_angle_between(camera->frame.view.forward, gs_sub(camera->player, position)) <
           cue->rig->def->framing;
}

/* It pulls in at once and eases back out, along its arm, so that the view does not turn. Until the
 * arm has swung to where there is room, it stays out, and lets the player be hidden. */
static gs_vec3 clear_position(gs_camera *camera, const gs_cue *cue)
{
    const gs_worker *worker = cue->worker;
    gs_frame *frame = &camera->frame;
    frame->reach = gs_ease(frame->reach, 1, cue->rig->recovery_ease);
    if (!camera->settings.in_force.occlusion)
        return gs_lerp(frame->position, camera->player, 1 - frame->reach);
    perch place = find_perch(camera, cue, frame->position, frame->reach);
    if (place.aside && frame->reach < 1 && !frames_player(camera, cue, place.position))
        place = find_perch(camera, cue, frame->position, 1);
    frame->reach = place.reach;
    if (!place.aside || place.enclosed || frames_player(camera, cue, place.position))
        return place.position;
    for (int i = 0; i < TRIES_OUTSIDE; i++) {
        const gs_vec3 outside = gs_nearest_clearing(
            worker->scene, gs_lerp(camera->player, frame->position, 1 + i / 2.0),
            cue->rig->def->radius, worker->ids);
        if (frames_player(camera, cue, outside)) {
            frame->reach = 1;
            return outside;
        }
    }
    return place.position;
}

static bool is_off_screen(gs_stance view, double fov, double aspect, gs_vec3 toward)
{
    const gs_angle half = gs_sincos(fov / 2);
    const double height = gs_dot(toward, view.forward) * half.sin / half.cos;
    return fabs(gs_dot(toward, view.up)) > height ||
           fabs(gs_dot(toward, gs_stance_right(view))) > height * aspect;
}

/* The angle of the one rotation that takes a frame to another. The squares of how far its three
 * axes move add up to 8 sin^2 of half that angle. */
static double angle_turned(gs_stance from, gs_stance to)
{
    const gs_vec3 across = gs_sub(gs_stance_right(to), gs_stance_right(from));
    const double moved = gs_length_squared(gs_sub(to.forward, from.forward)) +
                         gs_length_squared(gs_sub(to.up, from.up)) + gs_length_squared(across);
    return 2 * gs_atan2(sqrt(moved), sqrt(gs_max(8 - moved, 0)));
}

static void measure(gs_sight *now, const gs_sight *before, double dt)
{
    gs_camera_measures *measures = &now->measures;
    *measures = before->measures;
    measures->peak_player_angle = gs_max(measures->peak_player_angle, now->player_angle);
    if (dt == 0)
        return;
    now->angular_speed = angle_turned(before->view, now->view) / dt;
    measures->peak_angular_speed = gs_max(measures->peak_angular_speed, now->angular_speed);
    measures->peak_up_speed =
        gs_max(measures->peak_up_speed, gs_angle_between(before->view.up, now->view.up) / dt);
    measures->time_hidden += now->hidden ? dt : 0;
    measures->time_off_screen += now->off_screen ? dt : 0;
}

void gs_sight_finish(gs_camera *camera, const gs_cue *cue, double dt)
{
    const gs_vec3 position = clear_position(camera, cue);
    const gs_vec3 toward = gs_sub(camera->player, position);
    gs_sight now = {.position = position,
                    .view = camera->frame.view,
                    .player_angle = gs_angle_between(camera->frame.view.forward, toward)};
    const bool just_cleared = camera->settings.in_force.occlusion && fits_in_player(cue);
    now.hidden = !just_cleared && gs_scene_cast(cue->worker->scene, GS_LAYER_SOLIDS, camera->player,
                                                gs_negate(toward), 0)
                                          .id != GS_NONE;
    now.off_screen = is_off_screen(now.view, camera->orbit.fov, cue->rig->def->aspect, toward);
    measure(&now, &camera->sight, dt);
    camera->sight = now;
}
