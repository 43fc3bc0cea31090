#include "core/character/flying.h"

#include "core/character/drive.h"

/* A steep slope may turn it aside or slow its fall, but gives it no upward speed. */
static void forbid_climbing(gs_move *move)
{
    gs_body *body = move->actor.state;
    const gs_vec3 down = gs_unit_or(move->acceleration, GS_ZERO);
    double rise = -gs_dot(move->incoming, down);
    for (int i = 0; i < move->contacts.count; i++)
        rise = gs_max(rise, -gs_dot(move->contacts.items[i].surface_velocity, down));
    const gs_contact ceiling = {down, gs_scale(down, -rise), .solid = GS_NONE};
    if (gs_clears(&ceiling, body->velocity))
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
    gs_stand_on(move, ground);
    const gs_vec3 own = gs_flatten(gs_own_velocity(move), ground->normal);
    character->walking = !gs_is_thrown(&character->gait, own);
    if (character->walking) {
        body->velocity = gs_add(move->footing.carry, own);
        move->contacts.count = 0;
        gs_start_leg(move);
    } else {
        gs_slide_along(move, contact);
        move->incoming = body->velocity;
    }
}

bool gs_fly_into(gs_move *move, const gs_contact *contact, bool fresh)
{
    gs_body *body = move->actor.state;
    if (fresh && gs_bounce_off(move, contact, contact->solid)) {
        move->footing.held_count = body->footing.held_count = 0;
        gs_leave_ground(move);
        return true;
    }
    if (move->contacts.count == 0)
        gs_start_leg(move);
    const gs_vec3 own = gs_sub(body->velocity, contact->surface_velocity);
    const gs_sphere_touch touch = {body->position, contact->normal, contact->solid};
    gs_ground ground = gs_ground_touched(move, touch);

    /* Past the edge of a ledge on its way up, it has not landed yet. */
    if (ground.solid == GS_NONE || gs_dot(own, ground.normal) > 0) {
        gs_slide_along(move, contact);
        forbid_climbing(move);
        const bool may_be_wedged =
            move->contacts.count > 1 &&
            gs_dot(gs_sub(move->incoming, contact->surface_velocity), move->acceleration) > 0;
        ground = may_be_wedged ? gs_ground_downhill(move, touch, move->actor.model->radius / 100)
                               : GS_NO_GROUND;
    }
    if (ground.solid != GS_NONE)
        land(move, &ground, contact);
    return move->actor.character->walking || gs_clears(contact, body->velocity);
}
