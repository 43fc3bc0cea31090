/* The boom swings and shortens the arm before solids get in the way. Twenty times a second it tries
 * the arm at each moment of a forecast. It then makes the widest swing that any of them needs, and
 * pulls in just fast enough to be short in time for each. */
#include "core/camera/layers.h"
#include "core/camera/swing.h"

#define PLANS_A_SECOND 20

/* The arm shortens by at most this many lengths a second, unless the player is about to be hidden.
 */
#define MOST_CLOSING 2.6

/* A change of swing this small stays within the probe's clearance. */
#define SMALL_SWING 0.05

/* A swing that is not needed yet is put off by this many radians for each second to spare. */
#define SWING_RATE 1.0

#define NO_PLAN ((gs_boom_plan){.room = GS_FOREVER})

/* The Gibbs vector of what the rig will have turned by. */
static gs_vec3 rig_turn(const gs_camera *camera, double time)
{
    return gs_scale(camera->orbit.spin, time * GS_RADIANS_PER_DEGREE / 2);
}

/* From the player to the camera, `time` from now, if nothing is in the way. A smoothed value
 * settles to where its goal was one time constant earlier. */
GS_KERNEL gs_vec3 free_offset(const gs_camera *camera, const gs_rig *rig,
                              const gs_forecast_player *player, double time)
{
    const double smoothing = rig->def->smoothing;
    const gs_vec3 position = camera->frame.position;
    const gs_vec3 now = gs_gibbs_rotate(rig_turn(camera, time), gs_sub(position, camera->player));
    const gs_vec3 goal = gs_gibbs_rotate(rig_turn(camera, time - smoothing),
                                         gs_sub(camera->orbit.position, camera->player));
    const gs_vec3 trail =
        gs_clamp_length(gs_scale(gs_add(player->velocity, player->drift), smoothing),
                        GS_LONGEST_TRAIL * camera->frame.length);
    const gs_vec3 following =
        time > 0 ? gs_lerp(now, gs_sub(goal, trail), time / (time + smoothing / 2)) : now;
    return gs_lerp(following, gs_sub(position, player->position), camera->orbit.fixed);
}

static gs_arm arm_at(const gs_camera *camera, const gs_camera_context *context,
                     const gs_forecast *forecast, int moment, gs_vec3 before)
{
    const gs_forecast_player *player = &forecast->players[moment];
    const gs_vec3 turn = rig_turn(camera, moment * GS_MOMENTS_APART);
    const gs_vec3 way = free_offset(camera, context->rig, player, moment * GS_MOMENTS_APART);
    const gs_stance bearing = camera->orbit.bearing;
    return (gs_arm){
        .forecast = forecast,
        .time = moment * GS_MOMENTS_APART,
        .from = player->position,
        .direction = gs_unit_or(way, camera->frame.free_arm),
        .length = gs_length(way),
        .radius = context->rig->def->radius,
        .before = moment > 0 ? gs_transport(before, player[-1].up, player->up) : before,
        .player_up = player->up,
        .bearing = {gs_gibbs_rotate(turn, bearing.up), gs_gibbs_rotate(turn, bearing.forward)}};
}

static void limit_room(gs_boom_plan *plan, double room, double closing, double hold)
{
    plan->closing = gs_max(plan->closing, closing);
    if (room < plan->room) {
        plan->room = room;
        plan->hold = hold;
    }
}

/* What is in the way at a moment came there some time after the one before. */
static gs_boom_plan plan_from(const gs_camera *camera, const gs_camera_context *context,
                              const gs_forecast *forecast, int first)
{
    gs_boom_plan plan = NO_PLAN;
    gs_vec3 before = camera->frame.arm;
    for (int moment = first; moment < forecast->count; moment++) {
        const gs_arm arm = arm_at(camera, context, forecast, moment, before);
        const gs_clear_arm way = gs_find_clear_arm(camera, context, arm);
        before = way.direction;
        const gs_vec3 whole = gs_swing_between(arm.direction, way.direction);
        const gs_vec3 later =
            gs_clamp_length(whole, SWING_RATE * gs_max(arm.time - GS_MOMENTS_APART, 0));
        const gs_vec3 swing =
            gs_gibbs_rotate(gs_negate(rig_turn(camera, arm.time)), gs_sub(whole, later));
        if (gs_length_squared(swing) > gs_length_squared(plan.swing))
            plan.swing = swing;
        const double excess = camera->boom.reach * camera->frame.length - way.room;
        const double needed = excess / (gs_max(moment - 0.5, 0.5) * GS_MOMENTS_APART);
        if (way.room < arm.length)
            limit_room(&plan, way.room, gs_min(needed, MOST_CLOSING * arm.length), arm.time);
    }
    return plan;
}

/* The arm as it will really be: it goes on turning as it does now, and gathers speed toward the
 * swing that is planned. */
static gs_vec3 arm_in_transition(const gs_camera *camera, const gs_rig *rig, gs_vec3 swing,
                                 const gs_forecast_player *player, double time)
{
    const gs_vec3 turn = rig_turn(camera, time);
    const gs_vec3 coasting =
        gs_gibbs_rotate(gs_scale(camera->frame.turn, time / rig->step), gs_frame_arm(camera));
    const gs_vec3 free = gs_unit_or(free_offset(camera, rig, player, time), coasting);
    const gs_vec3 goal = gs_swung(gs_gibbs_rotate(turn, swing), free);
    const double gained = gs_min(rig->def->turn_acceleration * time * time / 2, 180);
    return gs_turn_toward(coasting, goal, gs_quick_sincos(gained));
}

/* Shortens the arm faster if the player would be hidden before the plan has taken effect. */
static void check_transition(gs_boom_plan *plan, const gs_camera *camera,
                             const gs_camera_context *context, const gs_forecast *forecast)
{
    const gs_frame *frame = &camera->frame;
    const double length = camera->boom.reach * frame->length;
    const gs_vec3 swing = gs_swing_between(frame->free_arm, gs_frame_arm(camera));
    if (plan->room >= length && gs_distance(swing, plan->swing) < SMALL_SWING)
        return;
    for (int half = 1; half <= 2; half++) {
        const double time = half * GS_MOMENTS_APART / 2;
        gs_forecast_player player = forecast->players[1];
        player.position = gs_lerp(camera->player, player.position, half / 2.0);
        const gs_vec3 arm = arm_in_transition(camera, context->rig, plan->swing, &player, time);
        const gs_hit hit = gs_forecast_cast(forecast, time, player.position, gs_scale(arm, length),
                                            gs_sight_radius(context));
        const double room = gs_max(hit.fraction * length, gs_close_up(context, frame->length));
        if (room < length)
            limit_room(plan, room, (length - room) / time, time);
    }
}

/* Such a camera is known to have room now, so the present moment needs no cast. */
static bool is_unobstructed(const gs_camera *camera)
{
    return !gs_boom_avoids_solid(&camera->boom) && gs_is_zero(camera->last.shift);
}

static void replan(gs_camera *camera, const gs_camera_context *context)
{
    const gs_boom_plan last = camera->boom.plan;
    gs_forecast forecast;
    gs_forecast_make(&forecast, camera, context);
    gs_boom_plan plan = plan_from(camera, context, &forecast, is_unobstructed(camera) ? 1 : 0);
    check_transition(&plan, camera, context, &forecast);

    /* An obstruction may slip between two moments, so it is remembered until it is due. */
    if (last.hold > 0 && last.room < plan.room)
        limit_room(&plan, last.room, last.closing, last.hold);
    camera->boom.plan = plan;
    camera->boom.coming_up = forecast.players[GS_MOMENTS - 1].up;
}

void gs_boom_replan(gs_camera *camera, const gs_camera_context *context)
{
    gs_boom *boom = &camera->boom;
    boom->plans_due += context->worker->dt * PLANS_A_SECOND;
    const double due = floor(boom->plans_due + 1e-6);
    boom->plans_due -= due;
    if (!camera->settings.in_force.occlusion)
        boom->plan = NO_PLAN;
    else if (due > 0)
        replan(camera, context);
}

void gs_boom_start(gs_camera *camera, const gs_camera_context *context)
{
    gs_boom *boom = &camera->boom;
    *boom = (gs_boom){.plan = NO_PLAN, .reach = 1};
    if (!camera->settings.in_force.occlusion)
        return;
    gs_forecast forecast;
    gs_forecast_make(&forecast, camera, context);
    boom->plan = plan_from(camera, context, &forecast, 0);
    boom->swing = boom->half_swing = boom->plan.swing;
    if (boom->plan.room < camera->frame.length)
        boom->reach = boom->plan.room / camera->frame.length;
}

void gs_boom_step(gs_camera *camera, const gs_rig *rig)
{
    gs_boom *boom = &camera->boom;
    gs_boom_plan *plan = &boom->plan;
    if (!gs_equal(boom->swing, plan->swing) || !gs_equal(boom->half_swing, plan->swing)) {
        boom->half_swing = gs_ease_vec3(boom->half_swing, plan->swing, rig->quick_ease);
        boom->swing = gs_ease_vec3(boom->swing, boom->half_swing, rig->quick_ease);
    }
    plan->hold = gs_max(plan->hold - rig->step, 0);
    const double full = camera->frame.length;
    const double allowed = plan->room < full ? plan->room / full : 1;
    boom->reach = boom->reach > allowed
                      ? gs_max(boom->reach - plan->closing * rig->step / full, allowed)
                      : gs_min(gs_ease(boom->reach, 1, rig->recovery_ease), allowed);
}
