/* What a character's move is made of, on the ground and in the air.
 *
 * Along any surface it goes in legs of half its radius at most, so that it meets the same things at
 * any tick rate. Within a leg its velocity is always the one nearest to what it set out with that
 * goes into none of the walls met so far, which is what makes it still in a corner. */
#ifndef GS_CORE_CHARACTER_LEG_H
#define GS_CORE_CHARACTER_LEG_H

#include "core/character/ground.h"

static inline gs_vec3 gs_own_velocity(const gs_move *move)
{
    return gs_sub(move->actor.state->velocity, move->footing.carry);
}

static inline bool gs_clears(const gs_contact *contact, gs_vec3 velocity)
{
    return gs_closing_speed(contact, velocity) <=
           1e-9 * (1 + gs_largest(velocity) + gs_largest(contact->surface_velocity));
}

void gs_start_leg(gs_move *move);

/* Goes straight, in a share of the tick or in no time. */
void gs_travel(gs_move *move, gs_vec3 delta, double share);
void gs_shift_to(gs_move *move, gs_vec3 place);

void gs_stand_on(gs_move *move, const gs_ground *ground);
void gs_leave_ground(gs_move *move);

/* Adds a wall to those of the leg. */
void gs_slide_along(gs_move *move, const gs_contact *contact);

/* Forgets the walls, so that it pushes again as it did before it met them. */
void gs_resume_stride(gs_move *move);

/* False if `solid` gives it no rebound. */
bool gs_bounce_off(gs_move *move, const gs_contact *contact, uint32_t solid);

#endif
