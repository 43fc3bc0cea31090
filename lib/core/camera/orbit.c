/* Layers 2 to 4: yaw, dolly and zoom, which place the camera's goal about the pivot. */
#include "core/camera/layers.h"

/* `auto_rotate: wide` lets the player face this far aside. */
#define WIDE_ANGLE 45.0

/* A body that does not walk faces its way of travel from this speed on. */
#define TRAVEL_SPEED 0.5

/* The rig tilts to keep the player within this share of `framing` of a target. */
#define SHARE_OF_FRAMING 0.8

/* Past the dead zone the stick starts from nothing, so that there is no step. */
static double past_dead_zone(double stick, double dead_zone)
{
    return copysign(gs_max(fabs(stick) - dead_zone, 0) / (1 - dead_zone), stick);
}

/* The sine and cosine are turned on by the step's small angle, which costs less than finding them
 * anew. One of Newton's steps keeps them on the unit circle. */
static void add_yaw(gs_camera *camera, double degrees)
{
    gs_orbit *orbit = &camera->orbit;
    const gs_angle from = orbit->turn;
    const gs_angle by = gs_quick_sincos(degrees);
    const double unit = 1.5 - (from.sin * from.sin + from.cos * from.cos) / 2;
    orbit->yaw += degrees;
    orbit->turn = (gs_angle){unit * (from.sin * by.cos + from.cos * by.sin),
                             unit * (from.cos * by.cos - from.sin * by.sin)};
    orbit->bearing = gs_stance_yawed(camera->pivot.stance, orbit->turn);
}

static void turn_by_stick(gs_orbit *orbit, const gs_rig *rig, double push)
{
    const gs_camera_def *def = rig->def;
    if (push * orbit->push_time <= 0)
        orbit->push_time = orbit->stick_speed = 0;
    if (push == 0)
        return;
    const double time = fabs(orbit->push_time) + rig->step / 2;
    double ramp = time < def->yaw_ramp ? time / def->yaw_ramp : 1;
    if (ramp < 1 && def->yaw_curve != 1)
        ramp = gs_exp(def->yaw_curve * gs_log(ramp));
    orbit->stick_speed = push * ramp * def->yaw_speed;
    orbit->push_time += copysign(rig->step, push);
    orbit->since_look = 0;
}

/* The sticks move the dolly and the zoom directly; only a zone's change is eased. */
static void move_dolly_and_zoom(gs_camera *camera, const gs_camera_context *context,
                                double dolly_stick, double zoom_stick)
{
    const gs_rig *rig = context->rig;
    const gs_camera_def *def = rig->def;
    const gs_view_settings *view = &camera->settings.in_force;
    gs_orbit *orbit = &camera->orbit;
    const gs_span range = def->zoom_range;
    const double rise = past_dead_zone(dolly_stick, def->dead_zone.dolly) * def->dolly_speed;
    const double growth = past_dead_zone(zoom_stick, def->dead_zone.zoom) * def->zoom_speed;
    const double dolly = gs_clamp(view->dolly + rise * rig->step, 0, 1);
    const double zoom = gs_clamp(view->zoom + growth * rig->step, range.min, range.max);
    orbit->dolly = gs_clamp(orbit->dolly + (dolly - view->dolly), 0, 1);
    orbit->zoom = gs_clamp(orbit->zoom + (zoom - view->zoom), range.min, range.max);
    gs_settings_adjust(camera, context, dolly, zoom);
}

static void follow_sticks(gs_camera *camera, const gs_camera_context *context, gs_sticks sticks)
{
    const gs_rig *rig = context->rig;
    gs_orbit *orbit = &camera->orbit;
    const gs_vec2 look = camera->settings.in_force.manual ? sticks.look : (gs_vec2){0, 0};
    const bool moves = sticks.move.x != 0 || sticks.move.y != 0;
    orbit->since_look += rig->step;
    orbit->since_move = moves ? 0 : orbit->since_move + rig->step;
    turn_by_stick(orbit, rig, look.x == 0 ? 0 : past_dead_zone(look.x, rig->def->dead_zone.yaw));
    if (orbit->stick_speed != 0)
        add_yaw(camera, orbit->stick_speed * rig->step);
    else
        orbit->bearing = gs_stance_yawed(camera->pivot.stance, orbit->turn);
    if (look.y != 0 || sticks.zoom != 0)
        move_dolly_and_zoom(camera, context, look.y, sticks.zoom);
}

/* How far to the right of the camera's bearing a direction lies; 0 for one along up. */
static double angle_to(const gs_camera *camera, gs_vec3 direction)
{
    const gs_stance bearing = camera->orbit.bearing;
    const double right = gs_dot(direction, gs_stance_right(bearing));
    const double ahead = gs_dot(direction, bearing.forward);
    return right * right + ahead * ahead > 1e-12 * gs_max(gs_length_squared(direction), 1)
               ? gs_quick_atan2(right, ahead)
               : 0;
}

/* From `point` toward what the settings aim at. */
static gs_vec3 toward_aim(const gs_camera *camera, const gs_camera_context *context, gs_vec3 point)
{
    const gs_view_settings *view = &camera->settings.in_force;
    return view->has_target ? gs_sub(gs_settings_target(camera, context), point)
                            : gs_unit_or(view->direction, GS_UP);
}

static gs_vec3 player_forward(const gs_camera *camera, const gs_camera_context *context)
{
    const gs_body *body = context->player.state;
    if (context->player.model->walks)
        return gs_stance_carry(gs_character_stance(context->player), camera->pivot.stance.up)
            .forward;
    if (camera->settings.in_force.auto_rotate != GS_AUTO_FOLLOW)
        return camera->pivot.stance.forward;
    const gs_vec3 travel =
        gs_flatten(gs_sub(body->velocity, body->footing.carry), camera->pivot.stance.up);
    return gs_length(travel) >= TRAVEL_SPEED ? travel : GS_ZERO;
}

/* The turn that the camera would make by itself. */
static double angle_wanted(const gs_camera *camera, const gs_camera_context *context)
{
    const gs_view_settings *view = &camera->settings.in_force;
    const gs_orbit *orbit = &camera->orbit;
    if (gs_given(view->position.x))
        return angle_to(camera, gs_view_aims(view) ? toward_aim(camera, context, view->position)
                                                   : gs_sub(camera->player, view->position));
    if (orbit->since_look <= view->auto_delay)
        return 0;
    if (gs_view_aims(view))
        return angle_to(camera, toward_aim(camera, context, camera->player));

    /* Turning under a held stick bends the player's path, so only `follow` does it. */
    const bool idle = orbit->since_move > view->auto_delay;
    if (view->auto_rotate == GS_AUTO_NONE || (view->auto_rotate != GS_AUTO_FOLLOW && !idle))
        return 0;
    const double angle = angle_to(camera, player_forward(camera, context));
    return view->auto_rotate == GS_AUTO_WIDE ? angle - gs_clamp(angle, -WIDE_ANGLE, WIDE_ANGLE)
                                             : angle;
}

static void turn_automatically(gs_camera *camera, const gs_camera_context *context)
{
    const gs_rig *rig = context->rig;
    const gs_view_settings *view = &camera->settings.in_force;
    const bool fixed = gs_given(view->position.x);
    const double most = (fixed ? rig->def->turn_rate : view->auto_speed) * rig->step;
    const double angle = angle_wanted(camera, context);
    if (fabs(angle) > 1e-9)
        add_yaw(camera, gs_clamp(angle * (fixed ? rig->ease : rig->slow_ease), -most, most));
}

GS_KERNEL void follow_settings(gs_orbit *orbit, const gs_view_settings *view, double share)
{
    const double last_fov = orbit->fov;
    orbit->dolly = gs_ease(orbit->dolly, view->dolly, share);
    orbit->zoom = gs_ease(orbit->zoom, view->zoom, share);
    orbit->fov = gs_ease(orbit->fov, view->fov, share);
    orbit->offset = gs_ease_vec3(orbit->offset, view->offset, share);
    if (orbit->fov != last_fov) {
        const gs_angle half = gs_sincos(orbit->fov / 2);
        orbit->half_height = half.sin / half.cos;
    }
}

static void slide_dolly(gs_orbit *orbit, const gs_rig *rig)
{
    const gs_dolly_point point = gs_rig_dolly(rig, orbit->dolly);
    orbit->dolly_position = point.position;
    orbit->dolly_aim = point.aim;
}

/* The way back from a fixed position is as slow as the way there was. */
static void follow_fixed_position(gs_orbit *orbit, const gs_view_settings *view, double dt)
{
    const bool fixed = gs_given(view->position.x);
    if (!fixed && orbit->fixed == 0)
        return;
    if (fixed)
        orbit->fixed_smoothing = view->position_smoothing;
    const double share = gs_ease_share(orbit->fixed_smoothing, dt);
    const double weight = gs_ease(orbit->fixed, fixed, share);

    /* Weighted so that the blend of rig and fixed position heads straight for the new one. */
    if (fixed)
        orbit->fixed_position = gs_ease_vec3(orbit->fixed_position, view->position,
                                             orbit->fixed > 0 ? gs_min(share / weight, 1) : 1);
    orbit->fixed = !fixed && weight < 1e-4 ? 0 : weight;
}

/* In the rig's axes, about its x: raises what lies behind. */
static gs_vec3 raised(gs_vec3 v, double degrees)
{
    return degrees == 0 ? v : gs_rotate(gs_quat_about((gs_vec3){-1, 0, 0}, degrees), v);
}

static double elevation_of(gs_vec3 v, gs_vec3 up)
{
    return gs_atan2(gs_dot(v, up), gs_length(gs_flatten(v, up)));
}

/* The tilt that has the player in view along with the aim. It never takes the camera below the
 * player, where the floor is. */
static double tilt_for_aim(const gs_camera *camera, const gs_camera_context *context,
                           gs_vec3 position)
{
    const gs_view_settings *view = &camera->settings.in_force;
    if (!gs_view_aims(view))
        return 0;
    const gs_vec3 way = toward_aim(camera, context, camera->player);
    const double in_line = -elevation_of(way, camera->pivot.stance.up);
    const double slack = view->has_target ? SHARE_OF_FRAMING * context->rig->def->framing : 0;
    const double now = gs_atan2(position.y, position.z);
    return gs_max(gs_clamp(now, in_line - slack, in_line + slack), gs_min(now, 0)) - now;
}

/* The yaw brings the view round to the aim; this is the rest of the way, downward. */
static double pitch_for_aim(const gs_camera *camera, const gs_camera_context *context,
                            gs_vec3 anchor, const gs_dolly_point *point)
{
    const gs_view_settings *view = &camera->settings.in_force;
    if (!gs_view_aims(view))
        return 0;
    const gs_vec3 up = camera->pivot.stance.up;
    const gs_vec3 way = toward_aim(camera, context, anchor);
    const gs_vec3 from = view->has_target ? point->position : GS_ZERO;
    const gs_vec3 sight = gs_sub(point->aim, point->position);
    return gs_atan2(sight.y, -sight.z) -
           gs_atan2(gs_dot(way, up) - from.y, gs_length(gs_flatten(way, up)) + from.z);
}

static gs_vec3 anchor_of(const gs_camera *camera)
{
    const gs_vec3 up = camera->pivot.stance.up;
    const double height = gs_dot(gs_sub(camera->player, camera->pivot.takeoff), up);
    const bool stays = !camera->settings.in_force.follow_jumps && camera->pivot.jump_time > 0;
    return stays ? gs_add_scaled(camera->player, up, -gs_max(height, 0)) : camera->player;
}

static gs_dolly_point offset_and_zoom(const gs_orbit *orbit, gs_dolly_point point)
{
    point.position = gs_scale(gs_add(point.position, orbit->offset), orbit->zoom);
    point.aim = gs_scale(gs_add(point.aim, orbit->offset), orbit->zoom);
    return point;
}

/* The camera and its aim in the rig's axes. `share` eases the tilt and pitch that an aim needs. */
static gs_dolly_point local_pose(gs_camera *camera, const gs_camera_context *context,
                                 gs_vec3 anchor, double share)
{
    gs_orbit *orbit = &camera->orbit;
    gs_dolly_point point = {.position = orbit->dolly_position, .aim = orbit->dolly_aim};
    const double zoom_tilt = context->rig->def->zoom_tilt * (orbit->zoom - 1);
    if (!gs_view_aims(&camera->settings.in_force) && zoom_tilt == 0 && orbit->tilt == 0 &&
        orbit->pitch == 0)
        return offset_and_zoom(orbit, point);
    point.position = raised(point.position, zoom_tilt);
    orbit->tilt = gs_ease(orbit->tilt, tilt_for_aim(camera, context, point.position), share);
    point.position = raised(point.position, orbit->tilt);
    point.aim = raised(point.aim, zoom_tilt + orbit->tilt);
    point = offset_and_zoom(orbit, point);
    orbit->pitch = gs_ease(orbit->pitch, pitch_for_aim(camera, context, anchor, &point), share);
    point.aim = gs_add(point.position, raised(gs_sub(point.aim, point.position), orbit->pitch));
    return point;
}

static void place(gs_camera *camera, const gs_camera_context *context, double share)
{
    gs_orbit *orbit = &camera->orbit;
    const gs_vec3 anchor = anchor_of(camera);
    const gs_dolly_point point = local_pose(camera, context, anchor, share);
    const gs_stance bearing = camera->orbit.bearing;
    const gs_axes axes = {gs_stance_right(bearing), bearing.up, gs_negate(bearing.forward)};
    orbit->position = gs_add(anchor, gs_from_axes(&axes, point.position));
    orbit->aim = gs_add(anchor, gs_from_axes(&axes, point.aim));
    if (orbit->fixed == 0)
        return;
    gs_vec3 aim = anchor;
    if (gs_view_aims(&camera->settings.in_force)) {
        const gs_vec3 way =
            gs_unit_or(toward_aim(camera, context, orbit->fixed_position), bearing.forward);
        aim = gs_add_scaled(orbit->fixed_position, way,
                            gs_max(gs_distance(anchor, orbit->fixed_position), 1));
    }
    orbit->position = gs_lerp(orbit->position, orbit->fixed_position, orbit->fixed);
    orbit->aim = gs_lerp(orbit->aim, aim, orbit->fixed);
}

void gs_orbit_start(gs_camera *camera, const gs_camera_context *context)
{
    follow_settings(&camera->orbit, &camera->settings.in_force, 1);
    slide_dolly(&camera->orbit, context->rig);
    follow_fixed_position(&camera->orbit, &camera->settings.in_force, GS_FOREVER);
    camera->orbit.turn = (gs_angle){0, 1};
    camera->orbit.bearing = camera->pivot.stance;
    add_yaw(camera, angle_wanted(camera, context));
    place(camera, context, 1);
}

void gs_orbit_cut(gs_camera *camera, const gs_camera_context *context)
{
    add_yaw(camera, 0);
    camera->orbit.spin = GS_ZERO;
    place(camera, context, 1);
}

void gs_orbit_step(gs_camera *camera, const gs_camera_context *context, gs_sticks sticks)
{
    const double last_dolly = camera->orbit.dolly;
    follow_sticks(camera, context, sticks);
    turn_automatically(camera, context);
    follow_settings(&camera->orbit, &camera->settings.in_force, context->rig->ease);
    if (camera->orbit.dolly != last_dolly)
        slide_dolly(&camera->orbit, context->rig);
    follow_fixed_position(&camera->orbit, &camera->settings.in_force, context->rig->step);
    place(camera, context, context->rig->slow_ease);
}
