#include "core/nav/leap.h"

#include "core/character/stance.h"

/* The level velocity that brings it over the landing as it comes down to there. */
static gs_vec3 pace_for(const gs_leap *leap, gs_actor actor, gs_vec3 from, gs_vec3 up, double rise)
{
    const gs_vec3 way = gs_sub(leap->landing, from);
    const gs_vec3 level = gs_flatten(way, up);
    const double time =
        gs_time_of_fall(rise, gs_dot(way, up), gs_length(actor.state->gravity.acceleration));
    const double least = gs_length(level) / actor.character->gait.speed;
    return gs_scale(level, 1 / gs_max(gs_max(time, least), 0.1));
}

static gs_leap_phase run_up(const gs_leap *leap, gs_actor actor, gs_vec3 up, double dt)
{
    gs_character *character = actor.character;
    const gs_body *body = actor.state;
    const gs_gait *gait = &character->gait;
    const bool jumps = leap->kind == GS_LEAP_JUMP;
    const double rise =
        jumps ? sqrt(2 * gs_length(body->gravity.acceleration) * gait->jump_height) : 0;
    character->wish = gs_scale(pace_for(leap, actor, leap->takeoff, up, rise), 1 / gait->speed);
    const gs_vec3 run = gs_flatten(gs_sub(leap->takeoff, leap->start), up);
    const double strength = gs_length(character->wish);
    if (strength < 0.25 && gs_length(run) > 1e-6)
        character->wish = gs_scale(gs_unit_or(run, GS_ZERO), 0.25);
    const gs_vec3 soon = gs_add_scaled(body->position, character->stride, dt / 2);
    character->jump |=
        jumps && (gs_length(run) <= 1e-6 || gs_dot(gs_sub(soon, leap->takeoff), run) >= 0);
    return GS_LEAP_RUNNING;
}

/* Steering in the air never brakes, unless it is against the way that the character goes. */
static gs_leap_phase fly(const gs_leap *leap, gs_actor actor, gs_vec3 up)
{
    const gs_body *body = actor.state;
    const gs_vec3 pace = pace_for(leap, actor, body->position, up, gs_dot(body->velocity, up));
    const gs_vec3 level = gs_flatten(body->velocity, up);
    const double speed = actor.character->gait.speed;
    const bool too_fast = gs_dot(gs_sub(level, pace), level) > 0.02 * speed * speed;
    actor.character->wish =
        too_fast ? gs_unit_or(gs_sub(pace, level), GS_ZERO) : gs_scale(pace, 1 / speed);
    return GS_LEAP_FLYING;
}

gs_leap_phase gs_leap_step(const gs_leap *leap, gs_leap_phase phase, gs_actor actor, double dt)
{
    const gs_vec3 up = gs_character_stance(actor).up;
    actor.character->wish = GS_ZERO;
    if (actor.state->footing.ground == GS_NONE)
        return fly(leap, actor, up);
    /* A drop may brush the edge on its way, or be no more than a long step. */
    const double left = gs_distance(actor.state->position, leap->landing);
    const bool is_over =
        phase == GS_LEAP_FLYING
            ? leap->kind == GS_LEAP_JUMP ||
                  gs_distance(actor.state->position, leap->takeoff) > actor.model->radius
            : left < actor.model->radius / 2;
    return is_over ? GS_LEAP_LANDED : run_up(leap, actor, up, dt);
}
