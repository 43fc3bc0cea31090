#include "core/character/leg.h"

#define LEG_IN_RADII 0.5

enum { MOST_LEGS = 64 };

/* The legs that are left are of one length, so that none is too short to detect a wall. */
void gs_start_leg(gs_move *move)
{
    gs_character *character = move->actor.character;
    const double radius = move->actor.model->radius;
    const double left = 1 - move->spent;
    const double length = gs_length(gs_own_velocity(move)) * left * move->worker->dt;
    const double wanted = gs_min(length / (LEG_IN_RADII * radius), MOST_LEGS * left);
    const double legs = wanted > 1 ? ceil(wanted) : 1;
    character->leg_end = legs > 1 ? move->spent + left / legs : 1;

    /* By the time that an edge is too steep to stand on, it has sunk part of a step already. */
    const gs_gait *gait = &character->gait;
    const double step = gait->step_height - radius * (1 - gait->slope_cosine);
    character->leg_reach = gs_max(gait->snap, step) + length / legs + 1e-5 * radius;
}

void gs_travel(gs_move *move, gs_vec3 delta, double share)
{
    if (gs_largest(delta) > 1e-7)
        move->hits_here = 0;
    gs_move_go(move, delta, share);
}

void gs_shift_to(gs_move *move, gs_vec3 place)
{
    if (!gs_equal(place, move->actor.state->position))
        gs_travel(move, gs_sub(place, move->actor.state->position), 0);
}

void gs_stand_on(gs_move *move, const gs_ground *ground)
{
    gs_character *character = move->actor.character;
    gs_shift_to(move, ground->centre);
    move->footing.ground = character->flight.takeoff = ground->solid;
    move->footing.normal = ground->normal;
    move->footing.carry = character->flight.drift = gs_carry_of(move, ground->solid);
    character->jumping = character->guided = false;
}

void gs_leave_ground(gs_move *move)
{
    move->actor.character->walking = false;
    move->footing.ground = GS_NONE;
    move->footing.normal = move->footing.carry = GS_ZERO;
}

void gs_slide_along(gs_move *move, const gs_contact *contact)
{
    if (move->contacts.count == 0)
        move->incoming = move->actor.state->velocity;
    gs_contacts_add(&move->contacts, *contact);
    move->actor.state->velocity = gs_contacts_solve(&move->contacts, move->incoming);
}

void gs_resume_stride(gs_move *move)
{
    if (move->contacts.count > 0)
        move->actor.state->velocity = move->incoming;
    move->contacts.count = 0;
}

bool gs_bounce_off(gs_move *move, const gs_contact *contact, uint32_t solid)
{
    gs_body *body = move->actor.state;
    const double push =
        gs_move_rebound(move, solid, contact->normal, gs_closing_speed(contact, body->velocity));
    if (push == 0)
        return false;
    body->velocity = gs_add_scaled(body->velocity, contact->normal, push);
    move->contacts.count = 0;
    move->actor.character->pushed = true;
    return true;
}
