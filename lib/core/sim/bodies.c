#include "core/sim/bodies.h"

#include "base/caps.h"
#include "base/random.h"
#include "core/character/character.h"
#include "core/level/solids.h"
#include "core/physics/shortcuts.h"
#include "core/physics/weight.h"
#include "core/sim/sim.h"

#include <inttypes.h>
#include <stdatomic.h>

/* A batch goes through one kind of work at a time, and stays in the first cache meanwhile. */
enum { BATCH = GS_PASS_BATCH, BODIES_PER_PIECE = 4 * BATCH };

typedef struct {
    gs_sim *sim;
    atomic_bool lost_one;
} body_stage;

/* The bodies of a batch that are awake. */
typedef struct {
    size_t count;
    gs_actor actors[BATCH];
    bool was_resting[BATCH];
    gs_stillness before[BATCH]; /* of those that were */
} batch;

static bool is_lost(const gs_body *body)
{
    return !(gs_length_squared(body->position) + gs_length_squared(body->velocity) <=
             GS_MAX_TRAVEL * GS_MAX_TRAVEL);
}

static void start_bodies(void *context, size_t begin, size_t end, int thread)
{
    gs_sim *sim = context;
    gs_worker *worker = &sim->workers[thread];
    const uint64_t phases = gs_hash_text((uint64_t)sim->world->def.seed, "refresh");
    for (size_t i = begin; i < end; i++) {
        const gs_actor actor = gs_sim_actor(sim, i);
        const gs_body_def *def = actor.model->def;
        actor.state->position =
            gs_nearest_clearing(&sim->scene, def->position, def->radius, worker->ids);
        actor.state->velocity = def->velocity;
        gs_weight_start(worker, actor, gs_hash_text(phases, def->name));
        gs_find_footing(worker, actor);
        gs_character_start(actor, &def->character);
    }
}

static inline void prefetch(const void *start, size_t size)
{
#pragma GCC unroll 8
    for (size_t at = 0; at < size; at += 64)
        __builtin_prefetch((const char *)start + at);
}

static void move_batch(body_stage *stage, gs_worker *worker, size_t begin, size_t end, batch *awake)
{
    awake->count = 0;
    for (size_t i = begin; i < end; i++) {
        const gs_actor actor = gs_sim_actor(stage->sim, gs_sim_stepped(stage->sim, i));
        if (i + BATCH < gs_sim_stepped_count(stage->sim)) {
            const gs_actor later = gs_sim_actor(stage->sim, gs_sim_stepped(stage->sim, i + BATCH));
            prefetch(later.state, offsetof(gs_body, footing.normal));
            prefetch(later.cache, offsetof(gs_body_cache, pulls.ids[16]) + 32);
        }
        awake->was_resting[awake->count] = actor.state->footing.resting;
        if (actor.state->footing.resting) {
            if (gs_asleep(worker, actor)) {
                gs_weight_idle(worker, &actor.state->gravity);
                continue;
            }
            awake->before[awake->count] = gs_stillness_of(actor.state);
        }
        if (!actor.model->collides && !gs_coast(worker, actor))
            gs_move_alone(worker, actor);
        if (is_lost(actor.state))
            atomic_store(&stage->lost_one, true);
        else
            awake->actors[awake->count++] = actor;
    }
}

static void weigh_batch(const gs_sim *sim, gs_worker *worker, const batch *awake)
{
    const unsigned full = gs_weight_step(worker, awake->actors, awake->count, sim->switched);
    for (size_t i = 0; i < awake->count; i++)
        if (awake->was_resting[i] && full >> i & 1)
            gs_try_sleep(worker, awake->actors[i], &awake->before[i]);
}

static void lap(const gs_sim *sim, double *seconds, double *mark)
{
    if (!sim->stage_seconds)
        return;
    const double now = gs_seconds();
    *seconds += now - *mark;
    *mark = now;
}

static void step_some(void *context, size_t begin, size_t end, int thread)
{
    body_stage *stage = context;
    const gs_sim *sim = stage->sim;
    gs_worker *worker = &sim->workers[thread];
    const bool has_zones = sim->world->level.layers[GS_LAYER_ZONES].count > 0;
    double mark = sim->stage_seconds ? gs_seconds() : 0;
    for (; begin < end; begin += BATCH) {
        batch awake;
        move_batch(stage, worker, begin, end - begin < BATCH ? end : begin + BATCH, &awake);
        lap(sim, &worker->seconds.moves, &mark);
        if (has_zones) {
            for (size_t i = 0; i < awake.count; i++)
                gs_weight_follow_zones(worker, awake.actors[i]);
            lap(sim, &worker->seconds.zones, &mark);
        }
        weigh_batch(sim, worker, &awake);
        lap(sim, &worker->seconds.gravity, &mark);
    }
}

static bool fail_lost_body(const gs_sim *sim, gs_error *error)
{
    size_t lost = 0;
    while (!is_lost(&sim->bodies[lost]))
        lost++;
    const gs_body_def *def = sim->world->bodies.items[lost].def;
    return gs_fail(error, def->place,
                   "at tick %" PRId64 " the position or speed of body '%s' is past the limit of %g",
                   sim->tick, def->name, GS_MAX_TRAVEL);
}

void gs_bodies_start(gs_sim *sim)
{
    gs_pool_run(sim->pool, sim->world->bodies.count, BODIES_PER_PIECE, start_bodies, sim);
}

bool gs_bodies_step(gs_sim *sim, gs_error *error)
{
    body_stage stage = {.sim = sim};
    gs_pool_run(sim->pool, gs_sim_stepped_count(sim), BODIES_PER_PIECE, step_some, &stage);
    return !atomic_load(&stage.lost_one) || fail_lost_body(sim, error);
}
