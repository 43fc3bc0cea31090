#include "core/physics/character.h"

#include "core/physics/character_ground.h"

/* A character that goes this much faster than it can walk has been thrown, and may leave the
 * ground as any body would. */
#define THROWN_RATIO 1.5
#define THROWN_MARGIN 1.0

/* A pull that turns by more than 60 degrees in a tick has jumped to another surface. */
#define SAME_PULL_COSINE 0.5
#define SAME_UP_COSINE 0.999

static const gs_walk_def *walk_of(gs_actor actor)
{
    return &actor.character->walk;
}

bool gs_body_walks(const gs_body_def *def)
{
    return def->character.walk.given || def->seek.given;
}

/* The margin lets it stand on a slope of exactly the limit. */
double gs_walk_slope_cosine(const gs_walk_def *walk)
{
    return gs_sincos(walk->max_slope).cos - 1e-9;
}

/* It rises for n ticks, at speeds that fall by `loss` from each to the next. */
double gs_jump_speed(double height, double gravity, double dt)
{
    const double loss = gravity * dt;
    if (height <= 0 || loss * dt < 1e-100)
        return 0;
    const double n = gs_max(ceil((sqrt(1 + 8 * height / (loss * dt)) - 1) / 2), 1);
    return height / (n * dt) + loss * (n - 1) / 2;
}

/* Two reflections make the turn. */
gs_vec3 gs_transport(gs_vec3 v, gs_vec3 from, gs_vec3 to)
{
    if (gs_equal(from, to))
        return v;
    const gs_vec3 middle = gs_add(from, to);
    const double size = gs_length_squared(middle);
    const gs_vec3 turned = gs_add_scaled(v, from, -2 * gs_dot(v, from));
    return size < 1e-12 ? turned
                        : gs_add_scaled(turned, middle, -2 * gs_dot(turned, middle) / size);
}

gs_stance gs_stance_toward(gs_vec3 up, gs_vec3 forward)
{
    const gs_vec3 level = gs_flatten(forward, up);
    const bool along_up = gs_length_squared(level) <= 1e-14 * gs_length_squared(forward);
    return (gs_stance){up, along_up ? gs_perpendicular(up) : gs_unit_or(level, GS_UP)};
}

static void take_stance(gs_character *character, gs_stance stance)
{
    character->up = stance.up;
    character->heading = stance.forward;
}

void gs_character_start(gs_actor actor)
{
    take_stance(actor.character,
                gs_stance_toward(actor.state->gravity.up, actor.character->facing));
    actor.character->flight = (gs_flight){.attractor = GS_NONE, .takeoff = GS_NONE};
}

static gs_stance stance_within(gs_actor actor, double slope_cosine)
{
    const gs_body *body = actor.state;
    const gs_character *character = actor.character;
    gs_vec3 up = gs_unit_or(gs_negate(body->gravity.acceleration), character->up);

    /* It has walked round an edge or into a crease, and its gravity has yet to follow. */
    const double slope = gs_dot(up, body->footing.normal);
    if (character->walking && body->footing.ground != GS_NONE && slope < slope_cosine &&
        body->footing.ground == body->gravity.sum.nearest && slope > -0.9)
        up = body->footing.normal;
    return gs_stance_carry((gs_stance){character->up, character->heading}, up);
}

gs_stance gs_character_stance(gs_actor actor)
{
    if (actor.model->walks)
        return stance_within(actor, gs_walk_slope_cosine(walk_of(actor)));
    const gs_body_gravity *gravity = &actor.state->gravity;
    return gs_stance_toward(gs_unit_or(gs_negate(gravity->acceleration), gravity->up),
                            actor.character ? actor.character->facing : (gs_vec3){0, 0, -1});
}

static gs_vec3 approach(gs_vec3 from, gs_vec3 to, double most)
{
    const double distance = gs_distance(from, to);
    return distance <= most ? to : gs_lerp(from, to, most / distance);
}

static gs_vec3 wished_velocity(gs_actor actor, gs_vec3 direction)
{
    const double strength = gs_min(gs_length(actor.character->wish), 1);
    return gs_length_squared(direction) < 1e-18
               ? GS_ZERO
               : gs_scale(gs_unit_or(direction, GS_ZERO), strength * walk_of(actor)->speed);
}

static gs_vec3 nearest_pull(const gs_body_gravity *gravity)
{
    return gravity->sum.count > 0 ? gs_unit_or(gravity->sum.nearest_term, gravity->direction)
                                  : gravity->direction;
}

/* What gs_move_begin made of a velocity, undone. */
static gs_vec3 before_gravity(const gs_move *move, gs_vec3 own, gs_vec3 acceleration)
{
    return gs_add_scaled(gs_scale(own, 1 / gs_max(move->actor.model->drag, 1e-100)), acceleration,
                         -move->worker->dt);
}

static gs_vec3 with_rise(const gs_move *move, gs_vec3 own)
{
    const gs_character *character = move->actor.character;
    const double speed =
        gs_jump_speed(character->flight.rise, gs_length(move->acceleration), move->worker->dt);
    return gs_add_scaled(gs_flatten(own, character->up), character->up, speed);
}

/* The share of a change of velocity that a tick's mean velocity has, when `most` would take the
 * whole tick. Going by the mean, a character covers the same ground at any tick rate. */
static double mean_share(double change, double most)
{
    return change <= 1e-6 * most ? 1 : 1 - change / most / 2;
}

/* Steering never brakes a character that already goes faster than it wishes to. */
static gs_vec3 steer_in_air(const gs_move *move, gs_vec3 own)
{
    const gs_walk_def *walk = walk_of(move->actor);
    gs_body *body = move->actor.state;
    gs_character *character = move->actor.character;
    own = gs_add(own, gs_along_walls(move, &body->footing, character->up,
                                     gs_flatten(character->surplus, character->up)));
    character->surplus = GS_ZERO;
    gs_vec3 wished = wished_velocity(move->actor, gs_flatten(character->wish, character->up));
    if (gs_is_zero(wished))
        return own;
    const gs_vec3 level = gs_flatten(own, character->up);
    wished = gs_scale(wished, gs_max(gs_dot(level, wished) / gs_length_squared(wished), 1));
    const double most = walk->air_control * walk->acceleration * move->worker->dt;
    const gs_vec3 wanted = gs_sub(approach(level, wished, most), level);
    const gs_vec3 change = gs_along_walls(move, &body->footing, character->up, wanted);
    const double share = mean_share(gs_length(wanted), most);
    character->surplus = gs_scale(change, 1 - share);
    return gs_add_scaled(own, change, share);
}

/* This and the next take and return its velocity over the ground, without this tick's gravity. */
static gs_vec3 take_off(gs_move *move, gs_vec3 own)
{
    gs_body *body = move->actor.state;
    move->actor.character->flight.rise = walk_of(move->actor)->jump_height;
    move->actor.character->flight.guided = true;
    gs_log_event(move->worker, move->actor, GS_EVENT_JUMP,
                 gs_item_party(move->worker->scene, body->footing.ground), 0);
    own = with_rise(move, steer_in_air(move, own));
    body->footing = GS_AIRBORNE;
    return own;
}

static gs_vec3 take_stride(gs_move *move, gs_vec3 normal, gs_vec3 own)
{
    const gs_walk_def *walk = walk_of(move->actor);
    gs_character *character = move->actor.character;

    /* The wish is raised straight onto the slope, so that it keeps its bearing. */
    const double lift =
        -gs_dot(character->wish, normal) / gs_max(gs_dot(character->up, normal), 0.01);
    const gs_vec3 way = gs_flatten(gs_add_scaled(character->wish, character->up, lift), normal);
    const gs_vec3 from = gs_flatten(gs_add(own, character->surplus), normal);
    const double most = walk->acceleration * move->worker->dt;
    const gs_vec3 end = approach(from, wished_velocity(move->actor, way), most);
    character->stride = gs_lerp(end, from, 1 - mean_share(gs_distance(from, end), most));
    character->surplus = gs_sub(end, character->stride);
    character->walking = gs_length(character->stride) <= THROWN_RATIO * walk->speed + THROWN_MARGIN;
    return character->walking
               ? character->stride
               : gs_add_scaled(character->stride, move->acceleration, move->worker->dt);
}

static bool is_undisturbed(const gs_move *move)
{
    const gs_body *body = move->actor.state;
    const gs_flight *flight = &move->actor.character->flight;
    const gs_vec3 before = before_gravity(move, body->velocity, move->acceleration);
    return gs_equal(body->position, flight->position) &&
           gs_distance(before, flight->velocity) <= 1e-9 * (1 + gs_largest(before)) &&
           body->gravity.sum.nearest == flight->attractor &&
           gs_dot(nearest_pull(&body->gravity), flight->pull) > SAME_PULL_COSINE;
}

/* Under one pull the rise is aimed afresh on each tick, which makes up for curves, fades and drag.
 * `last` is its own velocity in the last tick. */
static void count_rise(gs_move *move, gs_vec3 old_up, gs_vec3 last)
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
static gs_vec3 follow_planet(gs_move *move, gs_vec3 old_up)
{
    const gs_scene *scene = move->worker->scene;
    gs_body *body = move->actor.state;
    gs_flight *flight = &move->actor.character->flight;
    const bool undisturbed = is_undisturbed(move);
    flight->guided = flight->guided && undisturbed;
    if (!undisturbed || (!flight->guided && gs_is_zero(move->actor.character->wish)))
        return gs_sub(body->velocity, flight->drift);

    /* A jump goes along with the planet that it is from. */
    const uint32_t planet = flight->takeoff;
    const bool rides =
        flight->guided && planet == flight->attractor && gs_scene_moved(scene, planet);
    const gs_vec3 last = gs_sub(flight->velocity, flight->drift);
    if (rides) {
        flight->drift = gs_surface_velocity(move->worker, planet, body->position);
        flight->pull = gs_scene_turn(scene, planet, flight->pull);
        old_up = gs_scene_turn(scene, planet, old_up);
    }
    gs_vec3 own = gs_transport(last, flight->pull, nearest_pull(&body->gravity));
    own =
        gs_scale(gs_add_scaled(own, move->acceleration, move->worker->dt), move->actor.model->drag);
    if (flight->guided)
        count_rise(move, old_up, last);
    if (flight->guided && flight->rise > 0)
        own = with_rise(move, own);
    return rides ? gs_scene_turn(scene, planet, own) : own;
}

/* False when it has no ground, or has been thrown off it. */
static bool try_ground(gs_move *move)
{
    gs_body *body = move->actor.state;
    gs_character *character = move->actor.character;
    const gs_scene *scene = move->worker->scene;
    const uint32_t ground = body->footing.ground;
    if (ground == GS_NONE)
        return false;
    gs_vec3 acceleration = move->acceleration;
    if (gs_scene_moved(scene, ground)) {
        acceleration = gs_scene_turn(scene, ground, acceleration);
        body->footing.normal = gs_scene_turn(scene, ground, body->footing.normal);
        character->up = gs_scene_turn(scene, ground, character->up);
        character->heading = gs_scene_turn(scene, ground, character->heading);
    }
    const gs_vec3 normal = body->footing.normal;
    const gs_vec3 drift = gs_surface_velocity(move->worker, ground, body->position);
    character->flight = (gs_flight){.takeoff = ground, .drift = drift, .attractor = GS_NONE};
    const gs_vec3 own = before_gravity(move, gs_sub(body->velocity, drift), acceleration);
    const gs_vec3 centre = gs_add_scaled(body->position, drift, move->worker->dt);
    if (gs_dot(own, normal) > gs_length(acceleration) * move->worker->dt ||
        !gs_can_stand(move, ground, centre, normal))
        return false;
    character->jumping = character->jump && walk_of(move->actor)->jump_height > 0;
    body->velocity = gs_add(drift, character->jumping ? take_off(move, gs_flatten(own, normal))
                                                      : take_stride(move, normal, own));
    return true;
}

void gs_character_drive(gs_move *move)
{
    gs_body *body = move->actor.state;
    gs_character *character = move->actor.character;
    const gs_vec3 old_up = character->up;
    move->flattest_wall = gs_walk_slope_cosine(walk_of(move->actor));
    move->slides_freely = true;
    take_stance(character, stance_within(move->actor, move->flattest_wall));
    character->walking = false;
    if (!try_ground(move)) {
        const gs_vec3 own = steer_in_air(move, follow_planet(move, old_up));
        body->velocity = gs_add(character->flight.drift, own);
    }
    const gs_vec3 way = gs_flatten(character->wish, character->up);
    if (!character->strafes && gs_length_squared(way) > 1e-12)
        character->heading = gs_unit_or(way, character->heading);
    character->jump = false;
    character->flight.pull = nearest_pull(&body->gravity);
    character->flight.attractor = body->gravity.sum.nearest;
    character->flight.velocity = body->velocity;
}

void gs_character_settle(gs_move *move)
{
    gs_body *body = move->actor.state;
    gs_character *character = move->actor.character;
    if (character->walking) {
        gs_keep_to_ground(move, &body->footing);
    } else if (move->footing.ground != GS_NONE) {
        character->jumping = false;
    } else if (fabs(gs_dot(gs_sub(body->velocity, character->flight.velocity), character->up)) >
               1e-9) {
        /* A ceiling or a slope has cut the jump short. */
        character->flight.rise = 0;
    }
    character->flight.position = body->position;
    character->flight.velocity = body->velocity;
}
