#include "core/character/jump.h"

#include "core/character/air.h"

/* The upward speed during the first tick of a jump that rises by exactly `height` under
 * semi-implicit Euler. It rises for n ticks, at speeds that fall by `loss` from each to the next.
 */
static double jump_speed(const gs_move *move, double height)
{
    const double dt = move->worker->dt;
    const double loss = gs_length(move->acceleration) * dt;
    if (height <= 0 || loss * dt < 1e-100)
        return 0;
    const double n = gs_max(ceil((sqrt(1 + 8 * height / (loss * dt)) - 1) / 2), 1);
    return height / (n * dt) + loss * (n - 1) / 2;
}

gs_vec3 gs_with_rise(const gs_move *move, gs_vec3 own)
{
    const gs_character *character = move->actor.character;
    return gs_add_scaled(gs_flatten(own, character->up), character->up,
                         jump_speed(move, character->flight.rise));
}

void gs_start_jump(const gs_move *move, double height, uint32_t from)
{
    gs_character *character = move->actor.character;
    character->flight.rise = height;
    character->jumping = character->guided = character->ascending = true;
    character->jump = false;
    character->timers.buffer = character->timers.coyote = 0;
    gs_log_event(move->worker, move->actor, GS_EVENT_JUMP, gs_item_party(move->worker->scene, from),
                 0);
}

/* A jump goes along with the planet that it is from. An air jump keeps only the level velocity of
 * any other floor, or it would fall with a lift that it has left. */
static gs_vec3 drift_of_jump(const gs_move *move, bool from_floor)
{
    const gs_character *character = move->actor.character;
    const gs_flight *flight = &character->flight;
    const gs_body *body = move->actor.state;
    if (flight->takeoff != GS_NONE && flight->takeoff == body->gravity.sum.nearest)
        return gs_surface_velocity(move->worker, flight->takeoff, body->position);
    const gs_vec3 planet = gs_planet_velocity(move);
    return from_floor ? flight->drift
                      : gs_add(planet, gs_flatten(gs_sub(flight->drift, planet), character->up));
}

gs_vec3 gs_jump_in_air(const gs_move *move, gs_vec3 own)
{
    gs_character *character = move->actor.character;
    const gs_gait *gait = &character->gait;
    gs_flight *flight = &character->flight;
    const bool from_floor = character->timers.coyote > 0;
    if (!gs_wants_jump(character) || gs_is_zero(move->acceleration) ||
        !(from_floor || character->air_jumps_made < gait->air_jumps))
        return own;
    character->air_jumps_made += !from_floor;
    gs_start_jump(move, from_floor ? gait->jump_height : gait->air_jump_height,
                  from_floor ? flight->takeoff : GS_NONE);
    const gs_vec3 velocity = gs_add(own, flight->drift);
    flight->drift = drift_of_jump(move, from_floor);
    return gs_with_rise(move, gs_sub(velocity, flight->drift));
}

/* From the moment within the tick at which it is let go, it rises by `min_jump_height` at most. */
static gs_vec3 cut_short(const gs_move *move, gs_vec3 own)
{
    gs_character *character = move->actor.character;
    const double held = character->timers.hold;
    const double speed = gs_dot(own, character->up);
    const double speed_held = speed + gs_length(move->acceleration) * (move->worker->dt - held) / 2;
    const double rise = speed_held * held + character->gait.min_jump_height;
    character->flight.rise = gs_min(character->flight.rise, rise);
    character->ascending = false;
    return gs_add_scaled(own, character->up, gs_min(jump_speed(move, rise) - speed, 0));
}

/* What rounding leaves of a whole number of ticks is no time. */
static double run_down(double timer, double dt)
{
    return timer - dt > 1e-9 ? timer - dt : 0;
}

gs_vec3 gs_time_jump(const gs_move *move, gs_vec3 own)
{
    gs_character *character = move->actor.character;
    gs_jump_timers *timers = &character->timers;
    const double dt = move->worker->dt;
    character->ascending &= character->jumping && gs_dot(own, character->up) > 0;
    if (character->ascending && timers->hold < dt && character->gait.min_jump_height < GS_FOREVER)
        own = cut_short(move, own);
    timers->buffer = character->jump ? character->gait.jump_buffer : run_down(timers->buffer, dt);
    timers->hold =
        character->ascending || timers->buffer > 0 ? run_down(timers->hold, dt) : GS_FOREVER;
    if (!character->walking)
        timers->coyote = run_down(timers->coyote, dt);
    character->jump = false;
    return own;
}
