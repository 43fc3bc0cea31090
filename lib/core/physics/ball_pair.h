/* Two balls in closed form: when they meet, and how they part. */
#ifndef GS_CORE_PHYSICS_BALL_PAIR_H
#define GS_CORE_PHYSICS_BALL_PAIR_H

#include "core/physics/body.h"
#include "core/physics/pile_state.h"

/* A ball's centre is `offset` from another's and moves by `delta`; they touch at `reach` apart.
 * Returns the fraction of `delta` at which it hits, or GS_FOREVER. As with any sweep, touching is
 * not hitting: it must be about to sink in by more than `slop`. */
static inline double gs_ball_sweep(gs_vec3 offset, gs_vec3 delta, double reach, double slop)
{
    const double closing = -gs_dot(offset, delta);
    const double travel_squared = gs_length_squared(delta);
    if (closing <= 0 || travel_squared == 0)
        return GS_FOREVER;
    const double abreast = closing / travel_squared;
    const double least_squared =
        gs_length_squared(gs_add_scaled(offset, delta, gs_min(abreast, 1)));
    if (least_squared >= reach * reach ||
        sqrt(least_squared) >= gs_min(gs_length(offset), reach) - slop)
        return GS_FOREVER;

    /* Pythagoras: back from where the centres are abreast, until they are `reach` apart. */
    const double aside_squared = gs_length_squared(gs_add_scaled(offset, delta, abreast));
    const double back = sqrt(gs_max(reach * reach - aside_squared, 0) / travel_squared);
    return gs_clamp(abreast - back, 0, 1);
}

static inline double gs_ball_restitution(const gs_body_model *a, const gs_body_model *b)
{
    return gs_min(a->restitution, b->restitution);
}

static inline double gs_ball_friction(const gs_pile_state *a, const gs_pile_state *b)
{
    return gs_min(a->ball_friction, b->ball_friction);
}

/* Logs a contact for each of the two, `a` first. `normal` is toward `a`. */
static inline void gs_log_ball_contact(gs_worker *worker, gs_actor a, gs_actor b, double moment,
                                       gs_vec3 normal, double impulse)
{
    gs_log_contact(worker, a, gs_body_party(b), moment, normal, impulse / a.model->mass);
    gs_log_contact(worker, b, gs_body_party(a), moment, gs_negate(normal), impulse / b.model->mass);
}

#endif
