#include "core/nav/leap.h"

#include "core/character/stance.h"

enum { MOST_AIR_JUMPS = 4 }; /* that a leap counts on */

static double air_jumps_of(const gs_gait *gait)
{
    return gait->jump_height > 0 ? gs_min((double)gait->air_jumps, MOST_AIR_JUMPS) : 0;
}

double gs_top_of_jumps(const gs_gait *gait)
{
    return gait->jump_height + air_jumps_of(gait) * gait->air_jump_height;
}

double gs_longest_jump(const gs_gait *gait, double height, double gravity)
{
    const double fall = gs_time_of_fall(sqrt(2 * gravity * gs_top_of_jumps(gait)), height, gravity);
    const double each = gs_time_of_fall(sqrt(2 * gravity * gait->air_jump_height), 0, gravity);
    return fall > 0 ? fall + air_jumps_of(gait) * each : 0;
}

gs_vec3 gs_point_within(const gs_shape *zone, gs_vec3 from, double radius)
{
    const gs_nearest nearest = gs_shape_nearest(zone, from, NULL);
    const gs_vec3 surface = gs_closest_point(from, &nearest);
    const double depth = gs_distance(surface, gs_box_centre(gs_shape_bounds(zone)));
    return gs_add_scaled(surface, nearest.normal, -gs_min(2 * radius, depth));
}

/* What the character makes for just now. */
typedef struct {
    gs_actor actor;
    gs_vec3 up;
    gs_vec3 point, velocity;
    bool is_zone;
} leap_target;

/* The level velocity of its own that brings it over the point as it comes down to there. It passes
 * under a zone that is higher than its jump at the top of that jump. */
static gs_vec3 velocity_toward(const leap_target *aim, gs_vec3 from, double rise, gs_vec3 drift)
{
    const gs_vec3 way = gs_sub(aim->point, from);
    const double gravity = gs_length(aim->actor.state->gravity.acceleration);
    double time = gs_time_of_fall(rise, gs_dot(way, aim->up), gravity);
    if (aim->is_zone && gravity > 0)
        time = gs_max(time, rise / gravity);
    time = gs_max(time, 0.1);
    const gs_vec3 level =
        gs_flatten(gs_add_scaled(way, gs_sub(aim->velocity, drift), time), aim->up);
    return gs_scale(level, 1 / gs_max(time, gs_length(level) / aim->actor.character->gait.speed));
}

static gs_leap_phase run_up(const gs_leap *leap, const leap_target *aim, double dt)
{
    gs_character *character = aim->actor.character;
    const gs_body *body = aim->actor.state;
    const gs_gait *gait = &character->gait;
    const bool jumps = leap->kind == GS_LEAP_JUMP;
    const double rise =
        jumps ? sqrt(2 * gs_length(body->gravity.acceleration) * gait->jump_height) : 0;
    const gs_vec3 from = aim->is_zone && !jumps ? body->position : leap->takeoff;
    character->wish =
        gs_scale(velocity_toward(aim, from, rise, body->footing.carry), 1 / gait->speed);
    const gs_vec3 run = gs_flatten(gs_sub(leap->takeoff, leap->start), aim->up);
    /* A run-up too short to have a direction means a jump from the spot. */
    const bool runs = gs_length(run) > (jumps ? aim->actor.model->radius / 8 : 1e-6);
    if (runs && gs_length(character->wish) < 0.25)
        character->wish = gs_scale(gs_unit_or(run, GS_ZERO), 0.25);
    const gs_vec3 soon = gs_add_scaled(body->position, character->stride, dt / 2);
    character->jump |= jumps && (!runs || gs_dot(gs_sub(soon, leap->takeoff), run) >= 0);
    return GS_LEAP_RUNNING;
}

/* At the top of a jump that is too low, and else as late as it can. */
static bool needs_air_jump(const leap_target *aim, double rise, double dt)
{
    const gs_character *character = aim->actor.character;
    const gs_vec3 way = gs_sub(aim->point, aim->actor.state->position);
    const double radius = aim->actor.model->radius;
    const double height = gs_dot(way, aim->up);
    return character->air_jumps_made < character->gait.air_jumps && rise <= 0 &&
           height > 2 * rise * dt && gs_length(way) > (height > radius / 4 ? 0 : 2 * radius);
}

/* Steering in the air never brakes, unless it is against the way that the character goes. */
static void fly(const leap_target *aim, double dt)
{
    const gs_body *body = aim->actor.state;
    gs_character *character = aim->actor.character;
    const gs_vec3 drift = character->flight.drift;
    const double rise = gs_dot(gs_sub(body->velocity, aim->velocity), aim->up);
    const gs_vec3 pace = velocity_toward(aim, body->position, rise, drift);
    const gs_vec3 level = gs_flatten(gs_sub(body->velocity, drift), aim->up);
    const double speed = character->gait.speed;
    const bool too_fast = gs_dot(gs_sub(level, pace), level) > 0.02 * speed * speed;
    character->wish =
        too_fast ? gs_unit_or(gs_sub(pace, level), GS_ZERO) : gs_scale(pace, 1 / speed);
    character->jump |= needs_air_jump(aim, rise, dt);
}

static leap_target target_of(const gs_leap *leap, gs_leap_phase phase, const gs_worker *worker,
                             gs_actor actor)
{
    const gs_vec3 up = gs_character_stance(actor).up;
    if (leap->aim == GS_AIM_AT_LANDING || phase == GS_LEAP_ENTERED)
        return (leap_target){actor, up, leap->landing, leap->landing_velocity, false};
    const gs_vec3 point = gs_point_within(gs_scene_shape(worker->scene, leap->zone),
                                          actor.state->position, actor.model->radius);
    return (leap_target){actor, up, point, gs_surface_velocity(worker, leap->zone, point), true};
}

gs_leap_phase gs_leap_step(const gs_leap *leap, gs_leap_phase phase, const gs_worker *worker,
                           gs_actor actor)
{
    const leap_target aim = target_of(leap, phase, worker, actor);
    const gs_body *body = actor.state;
    actor.character->wish = GS_ZERO;
    if (phase == GS_LEAP_ENTERED) {
        if (body->footing.ground == GS_NONE && leap->aim != GS_AIM_INTO_ZONE &&
            body->footing.going != GS_ON_COURSE)
            fly(&aim, worker->dt);
        return gs_is_standing(body) || body->footing.holed ? GS_LEAP_LANDED : phase;
    }
    if (body->footing.ground == GS_NONE) {
        fly(&aim, worker->dt);
        return GS_LEAP_FLYING;
    }
    /* A drop may brush the edge on its way, or be no more than a long step. */
    const double radius = actor.model->radius;
    const bool is_over =
        phase == GS_LEAP_FLYING
            ? leap->kind == GS_LEAP_JUMP || gs_distance(body->position, leap->takeoff) > radius
            : leap->zone == GS_NONE && gs_distance(body->position, leap->landing) < radius / 2;
    return is_over ? GS_LEAP_LANDED : run_up(leap, &aim, worker->dt);
}
