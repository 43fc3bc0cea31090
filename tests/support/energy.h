/* The energy that a ball keeps when nothing takes it. */
#ifndef GS_TESTS_ENERGY_H
#define GS_TESTS_ENERGY_H

#include "core/state/sim.h"

/* For each kilogram, under even gravity, from the level of `origin`. In flight a velocity is that
 * of the middle of the last tick, and is brought to its end. */
static inline double energy_of(const gs_sim *sim, uint32_t body, gs_vec3 origin)
{
    const gs_actor ball = gs_sim_actor(sim, body);
    const gs_vec3 gravity = ball.state->gravity.acceleration;
    const double lag = ball.state->footing.going == GS_FLYING ? sim->workers->dt / 2 : 0;
    const gs_vec3 rim = ball.spin ? gs_scale(ball.spin->rate, ball.model->radius) : GS_ZERO;
    return gs_length_squared(gs_add_scaled(ball.state->velocity, gravity, lag)) / 2 +
           gs_inertia(ball) * gs_length_squared(rim) / 2 -
           gs_dot(gravity, gs_sub(ball.state->position, origin));
}

#endif
