#include "core/character/drive.h"

#include "core/character/air.h"
#include "core/character/ground.h"
#include "core/character/jump.h"

/* A pull that turns by more than 60 degrees in a tick has jumped to another surface. */
#define SAME_PULL_COSINE 0.5
#define SAME_UP_COSINE 0.999

static gs_vec3 approach(gs_vec3 from, gs_vec3 to, double most)
{
    const double distance = gs_distance(from, to);
    return distance <= most ? to : gs_lerp(from, to, most / distance);
}

/* The share of a change of velocity that a tick's mean velocity has, when `most` would take the
 * whole tick. Going by the mean, a character covers the same ground at any tick rate. */
static double mean_share(double change, double most)
{
    return change <= 1e-6 * most ? 1 : 1 - change / most / 2;
}

static gs_vec3 wished_velocity(const gs_character *character, gs_vec3 direction)
{
    const double strength = gs_min(gs_length(character->wish), 1);
    return gs_length_squared(direction) < 1e-18
               ? GS_ZERO
               : gs_scale(gs_unit_or(direction, GS_ZERO), strength * character->gait.speed);
}

static gs_vec3 wished_in_air(const gs_character *character)
{
    return wished_velocity(character, gs_flatten(character->wish, character->up));
}

/* Steering into a steep slope would hold a character up on it, so that part of a level `change` is
 * dropped. */
static gs_vec3 along_slopes(const gs_move *move, gs_vec3 own, gs_vec3 change)
{
    const gs_footing *footing = &move->actor.state->footing;
    const gs_character *character = move->actor.character;
    gs_contacts slopes = {.count = 0};
    for (int i = 0; i < footing->held_count && gs_dot(own, character->up) <= 0; i++) {
        const double lean = gs_dot(footing->held[i], character->up);
        const gs_vec3 across = gs_unit_or(gs_flatten(footing->held[i], character->up), GS_ZERO);
        if (lean > 1e-6 && lean < character->gait.slope_cosine)
            gs_contacts_add(&slopes, (gs_contact){.normal = across});
    }
    return slopes.count > 0 ? gs_contacts_solve(&slopes, change) : change;
}

/* Steering never brakes a character that already goes faster than it wishes to. */
static gs_vec3 steer_in_air(const gs_move *move, gs_vec3 own)
{
    gs_character *character = move->actor.character;
    own = gs_add(own, along_slopes(move, own, gs_flatten(character->surplus, character->up)));
    character->surplus = GS_ZERO;
    gs_vec3 wished = wished_in_air(character);
    if (gs_is_zero(wished))
        return own;
    const gs_vec3 level = gs_flatten(own, character->up);
    wished = gs_scale(wished, gs_max(gs_dot(level, wished) / gs_length_squared(wished), 1));
    const double most =
        character->gait.air_control * character->gait.acceleration * move->worker->dt;
    const gs_vec3 wanted = gs_sub(approach(level, wished, most), level);
    const gs_vec3 change = along_slopes(move, own, wanted);
    const double share = mean_share(gs_length(wanted), most);
    character->surplus = gs_scale(change, 1 - share);
    return gs_add_scaled(own, change, share);
}

static gs_vec3 after_falling(const gs_move *move, gs_vec3 own)
{
    return gs_scale(gs_add_scaled(own, move->acceleration, move->worker->dt),
                    move->actor.model->drag);
}

static gs_vec3 nearest_pull(const gs_body_gravity *gravity)
{
    return gravity->sum.count > 0 && !gravity->sum.has_kept
               ? gs_unit_or(gravity->sum.nearest_term, gravity->direction)
               : gravity->direction;
}

/* Whether something else has placed or pushed it since its last move. */
static bool was_moved(gs_actor actor)
{
    const gs_flight *flight = &actor.character->flight;
    return !gs_equal(actor.state->position, flight->position) ||
           !gs_equal(actor.state->velocity, flight->velocity);
}

static bool is_undisturbed(gs_actor actor)
{
    const gs_body *body = actor.state;
    const gs_flight *flight = &actor.character->flight;
    return !was_moved(actor) && body->gravity.sum.nearest == flight->attractor &&
           gs_dot(nearest_pull(&body->gravity), flight->pull) > SAME_PULL_COSINE;
}

/* Under one pull the rise is aimed afresh on each tick, which makes up for curves, fades and drag.
 * `last` is its own velocity in the last tick. */
static void count_rise(const gs_move *move, gs_vec3 old_up, gs_vec3 last)
{
    const gs_body *body = move->actor.state;
    gs_flight *flight = &move->actor.character->flight;
    const gs_vec3 up = move->actor.character->up;
    const double dt = move->worker->dt;
    const gs_vec3 expected_up = gs_transport(old_up, flight->pull, nearest_pull(&body->gravity));
    const double gained = gs_dot(last, gs_unit_or(gs_add(old_up, up), up)) * dt;
    const bool alone = body->gravity.sum.count <= 1 && !gs_is_zero(move->acceleration) &&
                       gs_dot(expected_up, up) > SAME_UP_COSINE;
    const bool rising = flight->rise > 0 && gained > gs_length(move->acceleration) * dt * dt;
    flight->rise = alone && rising ? gs_max(flight->rise - gained, 0) : 0;
}

/* Bends a flight round the planet, as a walk is bent. Otherwise a running jump would go too high,
 * and on a small planet into orbit. Returns the velocity apart from the drift. */
static gs_vec3 follow_planet(const gs_move *move, gs_vec3 old_up)
{
    const gs_scene *scene = move->worker->scene;
    const gs_body *body = move->actor.state;
    gs_character *character = move->actor.character;
    gs_flight *flight = &character->flight;

    /* A jump goes along with the planet that it is from. */
    const uint32_t planet = flight->takeoff;
    const bool rides = character->guided && planet != GS_NONE && planet == flight->attractor &&
                       gs_scene_moved(scene, planet);
    const gs_vec3 last = gs_sub(flight->velocity, flight->drift);
    if (rides) {
        flight->drift = gs_surface_velocity(move->worker, planet, body->position);
        flight->pull = gs_scene_turn(scene, planet, flight->pull);
        old_up = gs_scene_turn(scene, planet, old_up);
    }
    gs_vec3 own =
        after_falling(move, gs_transport(last, flight->pull, nearest_pull(&body->gravity)));
    if (character->guided)
        count_rise(move, old_up, last);
    if (character->guided && flight->rise > 0)
        own = gs_with_rise(move, own);
    return rides ? gs_scene_turn(scene, planet, own) : own;
}

/* This and the next three return its velocity apart from the drift. */
static gs_vec3 drive_in_air(const gs_move *move, gs_vec3 old_up)
{
    const gs_body *body = move->actor.state;
    gs_character *character = move->actor.character;
    const bool undisturbed = is_undisturbed(move->actor);
    character->guided = character->guided && undisturbed;
    if (undisturbed && (character->guided || !gs_is_zero(character->wish)))
        return steer_in_air(move, follow_planet(move, old_up));
    const gs_vec3 carry = body->footing.carry;
    const gs_vec3 velocity = gs_add(after_falling(move, gs_sub(body->velocity, carry)), carry);
    return steer_in_air(move, gs_sub(velocity, character->flight.drift));
}

static gs_vec3 take_off(const gs_move *move, gs_vec3 own)
{
    gs_footing *footing = &move->actor.state->footing;
    gs_start_jump(move, move->actor.character->gait.jump_height, footing->ground);
    footing->ground = GS_NONE;
    return gs_with_rise(move, steer_in_air(move, gs_flatten(own, footing->normal)));
}

static gs_vec3 take_stride(gs_move *move, gs_vec3 own)
{
    const gs_footing *footing = &move->actor.state->footing;
    const gs_vec3 normal = footing->normal;
    gs_character *character = move->actor.character;

    const gs_vec3 way = gs_raised_onto(character->wish, character->up, normal);
    const gs_vec3 from =
        gs_add(gs_flatten(own, normal), gs_raised_onto(character->surplus, character->up, normal));
    const double most = character->gait.acceleration * move->worker->dt;
    const gs_vec3 end = approach(from, wished_velocity(character, way), most);
    character->stride = gs_lerp(end, from, 1 - mean_share(gs_distance(from, end), most));
    character->surplus = gs_sub(end, character->stride);
    if (gs_is_thrown(&character->gait, character->stride))
        return gs_add_scaled(character->stride, move->acceleration, move->worker->dt);
    character->walking = true;
    move->footing.ground = footing->ground;
    move->footing.normal = normal;
    move->footing.carry = character->flight.drift;
    return character->stride;
}

static gs_vec3 drive_on_ground(gs_move *move)
{
    const gs_worker *worker = move->worker;
    gs_body *body = move->actor.state;
    gs_character *character = move->actor.character;
    const uint32_t ground = body->footing.ground;
    gs_vec3 own = gs_sub(body->velocity, body->footing.carry);
    if (gs_scene_moved(worker->scene, ground)) {
        own = gs_scene_turn(worker->scene, ground, own);
        body->footing.normal = gs_scene_turn(worker->scene, ground, body->footing.normal);
        character->up = gs_scene_turn(worker->scene, ground, character->up);
        character->heading = gs_scene_turn(worker->scene, ground, character->heading);
    }
    const gs_vec3 drift = gs_carry_of(move, ground);
    character->flight = (gs_flight){.takeoff = ground, .drift = drift, .attractor = GS_NONE};
    character->jumping = character->guided = false;

    const gs_vec3 normal = body->footing.normal;
    const gs_vec3 centre = gs_add_scaled(body->position, drift, worker->dt);
    if (gs_dot(own, normal) > gs_length(move->acceleration) * worker->dt ||
        !gs_can_stand(worker, move->actor, ground, centre, normal))
        return gs_jump_in_air(move, steer_in_air(move, after_falling(move, own)));
    character->timers.coyote = character->gait.coyote_time;
    character->air_jumps_made = 0;
    character->was_airborne = false;
    return gs_wants_jump(character) ? take_off(move, own) : take_stride(move, own);
}

static gs_vec3 apply_air(const gs_move *move, gs_vec3 own)
{
    const gs_character *character = move->actor.character;
    if (character->gait.air_drag > 0)
        own = gs_drag_in_air(move, own, wished_in_air(character));
    return character->gait.max_fall_speed < GS_FOREVER ? gs_limit_fall(move, own) : own;
}

void gs_drive(gs_move *move)
{
    gs_body *body = move->actor.state;
    gs_character *character = move->actor.character;
    const gs_vec3 old_up = character->up;
    const gs_stance stance = gs_character_stance(move->actor);
    character->up = stance.up;
    character->heading = stance.forward;
    character->walking = false;
    if (was_moved(move->actor)) {
        character->timers.coyote = 0;
        character->ascending = character->was_airborne = false;
    }
    gs_vec3 own = body->footing.ground != GS_NONE
                      ? drive_on_ground(move)
                      : gs_jump_in_air(move, drive_in_air(move, old_up));
    own = gs_time_jump(move, character->walking ? own : apply_air(move, own));
    character->was_airborne = !character->walking;
    body->velocity = gs_add(character->flight.drift, own);

    const gs_vec3 way = gs_flatten(character->wish, character->up);
    if (!character->strafes && gs_length_squared(way) > 1e-12)
        character->heading = gs_unit_or(way, character->heading);
    character->flight.pull = nearest_pull(&body->gravity);
    character->flight.attractor = body->gravity.sum.nearest;
    character->flight.velocity = body->velocity;
}

void gs_drive_finish(gs_actor actor)
{
    const gs_body *body = actor.state;
    gs_flight *flight = &actor.character->flight;

    /* A ceiling or a ball has cut the jump short. */
    if (fabs(gs_dot(gs_sub(body->velocity, flight->velocity), actor.character->up)) > 1e-9)
        flight->rise = 0;
    flight->position = body->position;
    flight->velocity = body->velocity;
}
