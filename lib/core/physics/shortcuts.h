/* Ticks that need less than a whole move. Each gives just what the whole one would. */
#ifndef GS_CORE_PHYSICS_SHORTCUTS_H
#define GS_CORE_PHYSICS_SHORTCUTS_H

#include "core/physics/crossings.h"

/* Moves a body that has nothing around to meet. False if it needs gs_move_body. */
static inline bool gs_coast(gs_worker *worker, gs_actor actor)
{
    const gs_layer_size *layers = worker->scene->layers;
    gs_body *body = actor.state;
    if (actor.model->walks || actor.spin || actor.model->drag != 1 ||
        layers[GS_LAYER_GOALS].count > 0)
        return false;
    const gs_vec3 velocity = gs_add_scaled(body->velocity, body->gravity.acceleration, worker->dt);
    if (layers[GS_LAYER_SOLIDS].count > 0) {
        const gs_nearby *solids = &actor.cache->solids;
        const gs_near_query path = {body->position,
                                    actor.model->radius + gs_length(velocity) * worker->dt};
        if (body->footing.ground != GS_NONE || body->footing.held_count > 0 ||
            body->footing.going > GS_FLYING || body->footing.crushed || solids->count > 0 ||
            !gs_nearby_covers(solids, worker->scene, &path))
            return false;
    }
    const gs_vec3 delta = gs_scale(velocity, worker->dt);
    gs_cross_zones(worker, actor,
                   &(gs_passage){body->position, delta, actor.model->radius, 0, 1, body->position});
    body->velocity = velocity;
    body->footing.going = GS_FLYING;
    body->position = gs_add(body->position, delta);
    return true;
}

/* Whether a body at rest has already been seen to stay just as it is, with nothing new around it.
 */
static inline bool gs_asleep(const gs_worker *worker, gs_actor actor)
{
    return actor.cache->sleep_epoch == worker->scene->epoch && actor.state->footing.resting &&
           gs_equal(actor.state->position, actor.cache->last_position);
}

/* What a tick must leave unchanged, beside its position, for a body to fall asleep. */
typedef struct {
    gs_vec3 gravity, up;
} gs_stillness;

static inline gs_stillness gs_stillness_of(const gs_body *body)
{
    return (gs_stillness){body->gravity.acceleration, body->gravity.up};
}

/* After a whole tick, with a full pass, of a body that was resting before it. */
void gs_try_sleep(const gs_worker *worker, gs_actor actor, const gs_stillness *before);

#endif
