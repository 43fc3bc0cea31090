/* A character's move through a tick: collide and slide, step up, and keep to the ground.
 *
 * Along any surface it goes in legs of half its radius at most, so that it feels the same things at
 * any tick rate. Within a leg its velocity is always the one nearest to what it set out with that
 * goes into none of the walls met so far, which is what makes it still in a corner. */
#include "core/character/drive.h"

#include "core/character/ground.h"
#include "core/character/touching.h"
#include "core/physics/goal.h"

/* In place of a solid's id in a hit: the end of a leg. */
#define LEG_END (GS_NONE - 1)

#define LEG_IN_RADII 0.5

/* What closes in at less than 30 degrees to the ground does not drive it along, but squeezes it. */
#define SQUEEZING_SINE 0.5

enum { MOST_LEGS = 64, MOST_MEETINGS = 512, MOST_GROUNDS_HERE = 8 };

static gs_vec3 own_velocity(const gs_move *move)
{
    return gs_sub(move->actor.state->velocity, move->footing.carry);
}

/* The legs that are left are of one length, so that none is too short to feel a wall. */
static void start_leg(gs_move *move)
{
    gs_character *character = move->actor.character;
    const double radius = move->actor.model->radius;
    const double left = 1 - move->spent;
    const double length = gs_length(own_velocity(move)) * left * move->worker->dt;
    const double wanted = gs_min(length / (LEG_IN_RADII * radius), MOST_LEGS * left);
    const double legs = wanted > 1 ? ceil(wanted) : 1;
    character->leg_end = legs > 1 ? move->spent + left / legs : 1;

    /* By the time that an edge is too steep to stand on, it has sunk part of a step already. */
    const gs_gait *gait = &character->gait;
    const double step = gait->step_height - radius * (1 - gait->slope_cosine);
    character->leg_reach = gs_max(gait->snap, step) + length / legs + 1e-5 * radius;
}

static void begin(gs_move *move, gs_worker *worker, gs_actor actor)
{
    gs_move_open(move, worker, actor);
    move->pinned = actor.state->footing.crushed;
    gs_drive(move);
    actor.character->leg_end = 1;
    actor.character->jostled = false;
    actor.character->stuck &= actor.character->walking && actor.state->footing.held_count > 0;
    if (actor.character->walking)
        start_leg(move);
}

static gs_hit look(gs_move *move)
{
    const gs_scene *scene = move->worker->scene;
    if (gs_is_zero(move->actor.state->velocity) && scene->movers.count == 0 &&
        !gs_scene_has_goals(scene))
        return GS_NO_HIT;
    const gs_hit hit = gs_move_look(move);
    const double leg_end = move->actor.character->leg_end;
    if (leg_end == 1 || move->spent >= 1)
        return hit;
    const double fraction = gs_max(leg_end - move->spent, 0) / (1 - move->spent);
    return fraction < hit.fraction ? (gs_hit){.fraction = fraction, .id = LEG_END} : hit;
}

static void go(gs_move *move, gs_vec3 delta, double share)
{
    if (gs_largest(delta) > 1e-7)
        move->meetings_here = 0;
    gs_move_go(move, delta, share);
}

/* In no time. */
static void go_to(gs_move *move, gs_vec3 place)
{
    if (!gs_equal(place, move->actor.state->position))
        go(move, gs_sub(place, move->actor.state->position), 0);
}

static void advance(gs_move *move, double fraction)
{
    const double share = fraction * (1 - move->spent);
    go(move, gs_scale(move->actor.state->velocity, share * move->worker->dt), share);
}

/* Forgets the walls, so that it pushes again as it did before it met them. */
static void resume_stride(gs_move *move)
{
    if (move->contacts.count > 0)
        move->actor.state->velocity = move->incoming;
    move->contacts.count = 0;
}

/* The axis along which it sees the ground as a plan. Its own planet's pull may have yet to catch up
 * with a slope. */
static gs_vec3 plan_axis(const gs_move *move, uint32_t solid, gs_vec3 normal)
{
    return gs_pulls_to_surface(move, solid) ? normal : move->actor.character->up;
}

/* A change of slope takes nothing from its speed, and keeps its bearing. */
static gs_vec3 turned_onto(const gs_move *move, gs_vec3 velocity, const gs_ground *ground)
{
    const gs_vec3 carry = gs_carry_of(move, ground->solid);
    const gs_vec3 own = gs_flatten(gs_sub(velocity, carry), move->footing.normal);
    if (gs_equal(ground->normal, move->footing.normal) || gs_is_zero(own))
        return gs_add(carry, own);
    if (gs_pulls_to_surface(move, ground->solid))
        return gs_add(carry, gs_transport(own, move->footing.normal, ground->normal));
    const gs_vec3 way = gs_raised_onto(own, move->actor.character->up, ground->normal);
    return gs_add_scaled(carry, gs_unit_or(way, GS_ZERO), gs_length(own));
}

static void stand_on(gs_move *move, const gs_ground *ground)
{
    gs_character *character = move->actor.character;
    go_to(move, ground->centre);
    move->footing.ground = character->flight.takeoff = ground->solid;
    move->footing.normal = ground->normal;
    move->footing.carry = character->flight.drift = gs_carry_of(move, ground->solid);
    character->jumping = character->guided = false;
}

static void leave_ground(gs_move *move)
{
    move->actor.character->walking = false;
    move->footing.ground = GS_NONE;
    move->footing.normal = move->footing.carry = GS_ZERO;
}

static void keep_to_ground(gs_move *move)
{
    gs_body *body = move->actor.state;
    const gs_character *character = move->actor.character;
    const gs_ground ground = gs_ground_below(move, character->leg_reach);
    if (ground.solid != GS_NONE) {
        body->velocity = turned_onto(move, body->velocity, &ground);
        stand_on(move, &ground);

        /* A slope that it has slid back down stops it as a wall does. */
        const double uphill = -gs_dot(own_velocity(move), ground.slide);
        if (uphill > 0) {
            const gs_vec3 along = gs_add_scaled(own_velocity(move), ground.slide, uphill);
            body->velocity =
                gs_add(move->footing.carry, gs_raised_onto(along, character->up, ground.normal));
            move->meetings++;
        }
        return;
    }

    /* Rolling over the lip of a ledge must not fling it downward. */
    const gs_vec3 own = own_velocity(move);
    if (gs_dot(own, character->up) < 0)
        body->velocity =
            gs_add(move->footing.carry, gs_transport(own, move->footing.normal, character->up));
    gs_footing_hold(&move->footing, move->footing.normal);
    leave_ground(move);
}

static void end_leg(gs_move *move)
{
    gs_character *character = move->actor.character;
    if (character->walking) {
        resume_stride(move);
        keep_to_ground(move);
    }
    move->contacts.count = 0;
    character->leg_end = 1;
    if (character->walking)
        start_leg(move);
}

/* How fast a velocity goes into a surface. */
static double closing_speed(const gs_contact *contact, gs_vec3 velocity)
{
    return gs_dot(gs_sub(contact->surface_velocity, velocity), contact->normal);
}

static bool clears(const gs_contact *contact, gs_vec3 velocity)
{
    return closing_speed(contact, velocity) <=
           1e-9 * (1 + gs_largest(velocity) + gs_largest(contact->surface_velocity));
}

/* Raises it enough to pass an edge in this leg, and keep_to_ground takes back what was too much.
 * False if there is no room. */
static bool lift_over(gs_move *move, const gs_contact *edge, gs_vec3 velocity, gs_ground *ground)
{
    gs_character *character = move->actor.character;
    const gs_vec3 up = character->up;
    const double run =
        closing_speed(edge, velocity) * (character->leg_end - move->spent) * move->worker->dt;
    const double to_top = ground->sunk / gs_max(gs_dot(ground->normal, up), 0.01);
    const double margin = 10 * gs_slop(gs_largest(ground->centre));
    const double lift = gs_min(run / gs_max(gs_dot(edge->normal, up), 1e-9), to_top) + margin;
    const gs_vec3 above = gs_feel_gliding(move, ground->centre, up, lift, GS_ZERO).end.centre;
    const gs_vec3 gain = gs_sub(above, ground->centre);
    if (gs_dot(gain, up) < margin / 2)
        return false;
    ground->centre = above;
    character->leg_reach += gs_length(gain);
    return true;
}

/* False if what it has walked into is a wall. In a nook where each ground turns it into the next,
 * they all are. */
static bool walk_onto(gs_move *move, const gs_contact *contact)
{
    gs_body *body = move->actor.state;
    if (move->meetings_here > MOST_GROUNDS_HERE)
        return false;
    const gs_felt touch = {body->position, contact->normal, contact->solid};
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
    if (!clears(contact, velocity) && !lift_over(move, contact, velocity, &ground))
        return false;
    resume_stride(move);
    body->velocity = turned_onto(move, body->velocity, &ground);
    stand_on(move, &ground);
    return true;
}

/* A surface as a line in the plan of the ground. A slide along that is the same on any slope. False
 * if the surface is a ceiling, or all but one, that squeezes the character. */
static bool make_upright(const gs_move *move, gs_vec3 axis, gs_contact *wall)
{
    const gs_footing *footing = &move->footing;
    const double lean = gs_dot(wall->normal, axis) / gs_max(gs_dot(footing->normal, axis), 0.01);
    const gs_vec3 across = gs_flatten(gs_add_scaled(wall->normal, footing->normal, -lean), axis);
    const double sine = gs_length(across);
    const double closing = closing_speed(wall, footing->carry);
    if (sine < (clears(wall, footing->carry) ? 1e-9 : SQUEEZING_SINE))
        return false;
    wall->normal = gs_scale(across, 1 / sine);
    wall->surface_velocity = gs_add_scaled(footing->carry, wall->normal, closing / sine);
    wall->solid = GS_NONE;
    return true;
}

static void slide(gs_move *move, const gs_contact *contact)
{
    if (move->contacts.count == 0)
        move->incoming = move->actor.state->velocity;
    gs_contacts_add(&move->contacts, *contact);
    move->actor.state->velocity = gs_contacts_solve(&move->contacts, move->incoming);
}

static bool bounce(gs_move *move, const gs_contact *contact, uint32_t solid)
{
    gs_body *body = move->actor.state;
    const double push =
        gs_move_rebound(move, solid, contact->normal, closing_speed(contact, body->velocity));
    if (push == 0)
        return false;
    body->velocity = gs_add_scaled(body->velocity, contact->normal, push);
    move->contacts.count = 0;
    move->actor.character->jostled = true;
    return true;
}

/* This and meet_in_air are false when it is jammed. */
static bool meet_wall(gs_move *move, const gs_contact *contact, bool fresh)
{
    gs_body *body = move->actor.state;
    const gs_vec3 axis = plan_axis(move, move->footing.ground, move->footing.normal);
    gs_contact wall = *contact;
    if (make_upright(move, axis, &wall)) {
        if (!fresh || !bounce(move, &wall, contact->solid))
            slide(move, &wall);
        body->velocity = gs_add(move->footing.carry,
                                gs_raised_onto(own_velocity(move), axis, move->footing.normal));
        if (clears(&wall, body->velocity))
            return true;
    }
    body->velocity = move->footing.carry;
    return false;
}

/* A steep slope may turn it aside or slow its fall, but gives it no upward speed. */
static void forbid_climbing(gs_move *move)
{
    gs_body *body = move->actor.state;
    const gs_vec3 down = gs_unit_or(move->acceleration, GS_ZERO);
    double rise = -gs_dot(move->incoming, down);
    for (int i = 0; i < move->contacts.count; i++)
        rise = gs_max(rise, -gs_dot(move->contacts.items[i].surface_velocity, down));
    const gs_contact ceiling = {down, gs_scale(down, -rise), .solid = GS_NONE};
    if (clears(&ceiling, body->velocity))
        return;
    gs_contacts all = move->contacts;
    gs_contacts_add(&all, ceiling);
    body->velocity = gs_contacts_solve(&all, move->incoming);
}

/* Unless it is thrown, it walks on from here. */
static void land(gs_move *move, const gs_ground *ground, const gs_contact *contact)
{
    gs_body *body = move->actor.state;
    gs_character *character = move->actor.character;
    stand_on(move, ground);
    const gs_vec3 own = gs_flatten(own_velocity(move), ground->normal);
    character->walking = !gs_is_thrown(&character->gait, own);
    if (character->walking) {
        body->velocity = gs_add(move->footing.carry, own);
        move->contacts.count = 0;
        start_leg(move);
    } else {
        slide(move, contact);
        move->incoming = body->velocity;
    }
}

/* Past the edge of a ledge on its way up, it has not landed yet. */
static bool meet_in_air(gs_move *move, const gs_contact *contact, bool fresh)
{
    gs_body *body = move->actor.state;
    if (fresh && bounce(move, contact, contact->solid)) {
        move->footing.held_count = body->footing.held_count = 0;
        leave_ground(move);
        return true;
    }
    if (move->contacts.count == 0)
        start_leg(move);
    const gs_vec3 own = gs_sub(body->velocity, contact->surface_velocity);
    const gs_felt touch = {body->position, contact->normal, contact->solid};
    gs_ground ground = gs_ground_touched(move, touch);
    if (ground.solid == GS_NONE || gs_dot(own, ground.normal) > 0) {
        slide(move, contact);
        forbid_climbing(move);
        const bool may_be_wedged =
            move->contacts.count > 1 &&
            gs_dot(gs_sub(move->incoming, contact->surface_velocity), move->acceleration) > 0;
        ground = may_be_wedged ? gs_ground_downhill(move, touch, move->actor.model->radius / 100)
                               : GS_NO_GROUND;
    }
    if (ground.solid != GS_NONE)
        land(move, &ground, contact);
    return move->actor.character->walking || clears(contact, body->velocity);
}

static bool meet_solid(gs_move *move, const gs_hit *hit)
{
    const gs_body *body = move->actor.state;
    gs_character *character = move->actor.character;
    if (gs_is_shallow(move, hit))
        go_to(move, gs_feel_out_of(move, body->position, hit));
    const gs_contact contact = {hit->normal, gs_carry_of(move, hit->id), .solid = hit->id};
    const bool fresh = gs_is_new_touch(move, hit->normal);
    const double gentle = gs_settling_speed(move, hit->normal);
    const gs_vec3 before = body->velocity;
    gs_footing_hold(&move->footing, hit->normal);
    character->jostled |= !clears(&contact, move->footing.carry);
    const bool going = character->walking
                           ? walk_onto(move, &contact) || meet_wall(move, &contact, fresh)
                           : meet_in_air(move, &contact, fresh);

    /* A step is no contact, for there it keeps its velocity. */
    const double push = gs_dot(gs_sub(body->velocity, before), hit->normal);
    if (fresh && push > gentle && (!character->stuck || character->jostled))
        gs_log_contact(move->worker, move->actor, gs_item_party(move->worker->scene, hit->id),
                       move->spent, hit->normal, push);
    return going;
}

static bool meet(gs_move *move, const gs_hit *hit)
{
    if (hit->id == LEG_END) {
        end_leg(move);
        return true;
    }
    if (gs_move_enters_goal(move, hit))
        return false;
    move->meetings++;
    move->meetings_here++;
    return meet_solid(move, hit) && move->meetings < MOST_MEETINGS;
}

static void take_push(gs_move *move, gs_vec3 change, bool sharp)
{
    gs_body *body = move->actor.state;
    body->velocity = gs_add(body->velocity, change);
    move->contacts.count = move->meetings_here = 0;
    move->actor.character->jostled = true;
    if (sharp)
        body->footing.resting = false;
    if (!move->actor.character->walking && gs_dot(own_velocity(move), move->footing.normal) > 1e-6)
        leave_ground(move);
}

/* Whether steps and slopes have taken back all that its stride gained. If so it stays where it was,
 * or it could go up and fall back for ever. */
static bool undo_vain_stride(gs_move *move)
{
    gs_body *body = move->actor.state;
    const gs_character *character = move->actor.character;
    if (!character->walking || move->meetings == 0 || character->jostled ||
        body->footing.ground == GS_NONE ||
        !gs_is_gentle(&character->gait, move->footing.normal, move->acceleration))
        return false;
    const gs_vec3 carry = gs_carry_of(move, body->footing.ground);
    const gs_vec3 place = gs_add_scaled(move->start, carry, move->worker->dt);
    const gs_vec3 gain = gs_sub(body->position, place);
    const bool stayed = gs_largest(gain) <= 1e-4 * gs_largest(character->stride) * move->worker->dt;
    if (!stayed && gs_dot(gain, gs_flatten(character->stride, character->up)) >= 0)
        return false;
    go_to(move, place);
    body->velocity = move->footing.carry = carry;
    move->footing.ground = body->footing.ground;
    move->footing.normal = body->footing.normal;
    return true;
}

static void finish(gs_move *move)
{
    if (move->footing.holed) {
        gs_move_stay_in_goal(move);
    } else {
        move->spent = 1;
        if (move->actor.character->walking)
            keep_to_ground(move);
        move->actor.character->stuck = undo_vain_stride(move);
        gs_move_depenetrate(move, false);
        gs_keep_in_touch(move);
        gs_move_close(move, gs_move_has_stopped(move));
    }
    gs_drive_finish(move->actor);
}

const gs_move_steps gs_character_steps = {begin, look, advance, meet, take_push, finish};

void gs_character_move(gs_worker *worker, gs_actor actor)
{
    if (actor.state->footing.holed) {
        gs_ride_goal(worker, actor, 1);
        return;
    }
    gs_move move;
    begin(&move, worker, actor);
    gs_move_on(&gs_character_steps, &move);
}
