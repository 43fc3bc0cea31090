#include "core/character/walking.h"

/* What closes in at less than 30 degrees to the ground does not drive it along, but squeezes it. */
#define SQUEEZING_SINE 0.5

enum { MOST_GROUNDS_HERE = 8 };

/* The axis along which walls are projected onto the ground. On its own planet that is the normal,
 * since the pull lags a tick behind a change of slope. */
static gs_vec3 plan_axis(const gs_move *move, uint32_t solid, gs_vec3 normal)
{
    return gs_pulls_to_surface(move->worker, move->actor, solid) ? normal
                                                                 : move->actor.character->up;
}

/* A change of slope takes nothing from its speed, and keeps its bearing. */
static gs_vec3 turned_onto(const gs_move *move, gs_vec3 velocity, const gs_ground *ground)
{
    const gs_vec3 carry = gs_carry_of(move, ground->solid);
    const gs_vec3 own = gs_flatten(gs_sub(velocity, carry), move->footing.normal);
    if (gs_equal(ground->normal, move->footing.normal) || gs_is_zero(own))
        return gs_add(carry, own);
    if (gs_pulls_to_surface(move->worker, move->actor, ground->solid))
        return gs_add(carry, gs_transport(own, move->footing.normal, ground->normal));
    const gs_vec3 way = gs_raised_onto(own, move->actor.character->up, ground->normal);
    return gs_add_scaled(carry, gs_unit_or(way, GS_ZERO), gs_length(own));
}

/* Raises it enough to pass an edge in this leg, and keep_to_ground takes back what was too much.
 * False if there is no room. */
static bool lift_over(gs_move *move, const gs_contact *edge, gs_vec3 velocity, gs_ground *ground)
{
    gs_character *character = move->actor.character;
    const gs_vec3 up = character->up;
    const double run =
        gs_closing_speed(edge, velocity) * (character->leg_end - move->spent) * move->worker->dt;
    const double to_top = ground->sunk / gs_max(gs_dot(ground->normal, up), 0.01);
    const double margin = 10 * gs_slop(gs_largest(ground->centre));
    const double lift = gs_min(run / gs_max(gs_dot(edge->normal, up), 1e-9), to_top) + margin;
    const gs_vec3 above = gs_character_slide(move, ground->centre, up, lift, GS_ZERO).end.centre;
    const gs_vec3 gain = gs_sub(above, ground->centre);
    if (gs_dot(gain, up) < margin / 2)
        return false;
    ground->centre = above;
    character->leg_reach += gs_length(gain);
    return true;
}

bool gs_walk_onto(gs_move *move, const gs_contact *contact)
{
    gs_body *body = move->actor.state;

    /* In a corner where each slope deflects it into the next, they all count as walls. */
    if (move->hits_here > MOST_GROUNDS_HERE)
        return false;
    const gs_sphere_touch touch = {body->position, contact->normal, contact->solid};
    gs_ground ground = gs_ground_touched(move, touch);
    if (ground.solid == GS_NONE && touch.solid == move->footing.ground &&
        gs_same_surface(touch.normal, move->footing.normal) && gs_is_bowl(move, touch.solid))
        ground = (gs_ground){touch.centre, touch.normal, 0, touch.solid};
    if (ground.solid == GS_NONE)
        ground = gs_ground_of_step(move, touch, move->actor.character->leg_reach);
    if (ground.solid == GS_NONE)
        return false;

    /* A wall beside a step still guides it while it is lifted. */
    const gs_vec3 velocity = turned_onto(move, body->velocity, &ground);
    if (!gs_clears(contact, velocity) && !lift_over(move, contact, velocity, &ground))
        return false;
    gs_resume_stride(move);
    body->velocity = turned_onto(move, body->velocity, &ground);
    gs_stand_on(move, &ground);
    return true;
}

/* Replaces a surface by the upright wall through its line on the ground, so that a slide along it
 * is the same on any slope. False
 * if the surface is a ceiling, or all but one, that squeezes the character. */
static bool make_upright(const gs_move *move, gs_vec3 axis, gs_contact *wall)
{
    const gs_footing *footing = &move->footing;
    const double lean = gs_dot(wall->normal, axis) / gs_max(gs_dot(footing->normal, axis), 0.01);
    const gs_vec3 across = gs_flatten(gs_add_scaled(wall->normal, footing->normal, -lean), axis);
    const double sine = gs_length(across);
    const double closing = gs_closing_speed(wall, footing->carry);
    if (sine < (gs_clears(wall, footing->carry) ? 1e-9 : SQUEEZING_SINE))
        return false;
    wall->normal = gs_scale(across, 1 / sine);
    wall->surface_velocity = gs_add_scaled(footing->carry, wall->normal, closing / sine);
    wall->solid = GS_NONE;
    return true;
}

bool gs_walk_into_wall(gs_move *move, const gs_contact *contact, bool fresh)
{
    gs_body *body = move->actor.state;
    const gs_vec3 axis = plan_axis(move, move->footing.ground, move->footing.normal);
    gs_contact wall = *contact;
    if (make_upright(move, axis, &wall)) {
        if (!fresh || !gs_bounce_off(move, &wall, contact->solid))
            gs_slide_along(move, &wall);
        body->velocity = gs_add(move->footing.carry,
                                gs_raised_onto(gs_own_velocity(move), axis, move->footing.normal));
        if (gs_clears(&wall, body->velocity))
            return true;
    }
    body->velocity = move->footing.carry;
    return false;
}

/* Rolling over the lip of a ledge must not fling it downward. */
static void step_off(gs_move *move)
{
    const gs_vec3 up = move->actor.character->up;
    const gs_vec3 own = gs_own_velocity(move);
    if (gs_dot(own, up) < 0)
        move->actor.state->velocity =
            gs_add(move->footing.carry, gs_transport(own, move->footing.normal, up));
    gs_footing_hold(&move->footing, move->footing.normal);
    gs_leave_ground(move);
}

/* Where it would be now, had it stood still on the ground that it began the tick on. */
static gs_ground first_ground(const gs_move *move)
{
    const gs_footing *first = &move->actor.state->footing;
    const gs_vec3 carry = gs_carry_of(move, first->ground);
    return (gs_ground){gs_add_scaled(move->start, carry, move->spent * move->worker->dt),
                       first->normal, 0, first->ground};
}

static bool may_go_back(const gs_move *move)
{
    return move->actor.state->footing.ground != GS_NONE && !move->actor.character->pushed;
}

static void stop_on(gs_move *move, const gs_ground *ground)
{
    gs_stand_on(move, ground);
    move->actor.state->velocity = move->footing.carry;
}

void gs_keep_to_ground(gs_move *move)
{
    gs_body *body = move->actor.state;
    const gs_character *character = move->actor.character;
    const gs_ground ground = gs_ground_below(move, character->leg_reach);
    if (ground.solid != GS_NONE) {
        body->velocity = turned_onto(move, body->velocity, &ground);
        gs_stand_on(move, &ground);
    }

    /* Ground that has grown too steep under it on the way up stops it as a wall does. */
    const double uphill = -gs_dot(gs_own_velocity(move), ground.slide);
    move->hits += uphill > 0;
    if (uphill > 0 && ground.solid != GS_NONE) {
        const gs_vec3 along = gs_add_scaled(gs_own_velocity(move), ground.slide, uphill);
        body->velocity =
            gs_add(move->footing.carry, gs_raised_onto(along, character->up, ground.normal));
    } else if (uphill > 0 && may_go_back(move)) {
        const gs_ground first = first_ground(move);
        stop_on(move, &first);
    } else if (ground.solid == GS_NONE) {
        step_off(move);
    }
}

bool gs_undo_blocked_stride(gs_move *move)
{
    const gs_character *character = move->actor.character;
    if (!character->walking || move->hits == 0 || !may_go_back(move) ||
        !gs_is_walkable(&character->gait, move->footing.normal, move->acceleration))
        return false;
    const gs_ground first = first_ground(move);
    const gs_vec3 gain = gs_sub(move->actor.state->position, first.centre);
    const bool stayed = gs_largest(gain) <= 1e-4 * gs_largest(character->stride) * move->worker->dt;
    if (!stayed && gs_dot(gain, gs_flatten(character->stride, character->up)) >= 0)
        return false;
    stop_on(move, &first);
    return true;
}
