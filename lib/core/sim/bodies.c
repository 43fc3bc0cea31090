#include "core/sim/bodies.h"

#include "base/caps.h"
#include "base/random.h"
#include "core/character/character.h"
#include "core/physics/body_gravity.h"
#include "core/physics/shortcuts.h"
#include "core/state/progress.h"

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
    gs_stillness before[BATCH]; /* of those that were, or that are on a solid */
} batch;

static bool is_lost(const gs_body *body)
{
    return !(gs_length_squared(body->position) + gs_length_squared(body->velocity) <=
             GS_MAX_TRAVEL * GS_MAX_TRAVEL);
}

void gs_body_start(gs_sim *sim, gs_worker *worker, uint32_t body)
{
    const gs_body_source *source = gs_sim_source(sim, body);
    const gs_actor actor = gs_sim_actor(sim, body);
    const uint64_t phases = gs_hash_text((uint64_t)sim->world->def.seed, "refresh");
    gs_place_new_body(worker, actor, gs_hash_text(phases, source->name));
    if (!actor.character)
        return;
    const gs_body_def def = gs_body_source_def(source);
    gs_character_start(actor, &def.character);
}

static void start_bodies(void *context, size_t begin, size_t end, int thread)
{
    gs_sim *sim = context;
    for (uint32_t body = (uint32_t)begin; body < end; body++)
        gs_body_start(sim, &sim->workers[thread], body);
}

GS_KERNEL void prefetch(const void *start, size_t size)
{
#pragma GCC unroll 8
    for (size_t at = 0; at < size; at += 64)
        __builtin_prefetch((const char *)start + at);
    __builtin_prefetch((const char *)start + size - 1);
}

static void fly_launch(const gs_sim *sim, gs_worker *worker, uint32_t body)
{
    const gs_actor actor = gs_sim_actor(sim, body);
    if (actor.model->walks)
        gs_character_suspend(actor);
    gs_launch_move(worker, actor, gs_current_launch(sim, body));
}

static void move_batch(body_stage *stage, gs_worker *worker, size_t begin, size_t end, batch *awake)
{
    const gs_ids *bodies = &stage->sim->roster.all;
    awake->count = 0;
    for (size_t i = begin; i < end; i++) {
        const gs_actor actor = gs_sim_actor(stage->sim, bodies->items[i]);
        if (i + BATCH < bodies->count) {
            const uint32_t later = bodies->items[i + BATCH];
            prefetch(gs_sim_row(stage->sim, later), offsetof(gs_body_row, state.footing.normal));
            prefetch(&stage->sim->caches.items[later], sizeof(gs_body_cache));
        }
        gs_nearby_prefetch(&actor.cache->pulls);
        if (actor.cache->meshes)
            prefetch(actor.cache->meshes, sizeof(gs_mesh_hint));
        awake->was_resting[awake->count] = actor.state->footing.resting;
        if (actor.state->footing.resting) {
            if (gs_asleep(worker, actor)) {
                gs_body_gravity_idle(worker, &actor.state->gravity);
                continue;
            }
            awake->before[awake->count] = gs_stillness_of(actor.state);
        }
        if (actor.state->footing.going == GS_ON_COURSE)
            fly_launch(stage->sim, worker, bodies->items[i]);
        else if (!actor.model->collides && !gs_coast(worker, actor))
            gs_move_alone(worker, actor);
        if (actor.state->footing.going == GS_SUPPORTED)
            awake->before[awake->count].gravity = actor.state->gravity.acceleration;
        if (is_lost(actor.state))
            atomic_store(&stage->lost_one, true);
        else
            awake->actors[awake->count++] = actor;
    }
}

static void weigh_batch(const gs_sim *sim, gs_worker *worker, const batch *awake)
{
    const unsigned full = gs_body_gravity_step(worker, awake->actors, awake->count, sim->switched);
    for (size_t i = 0; i < awake->count; i++) {
        const gs_body *body = awake->actors[i].state;
        if (awake->was_resting[i] && full >> i & 1)
            gs_try_sleep(worker, awake->actors[i], &awake->before[i]);
        if (body->footing.going == GS_SUPPORTED &&
            !gs_equal(body->gravity.acceleration, awake->before[i].gravity))
            // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): move_batch set it for such a ball
            gs_ball_correct_work(worker, awake->actors[i], awake->before[i].gravity);
    }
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
    double mark = sim->stage_seconds ? gs_seconds() : 0;
    for (; begin < end; begin += BATCH) {
        batch awake;
        move_batch(stage, worker, begin, end - begin < BATCH ? end : begin + BATCH, &awake);
        lap(sim, &worker->seconds.moves, &mark);
        weigh_batch(sim, worker, &awake);
        lap(sim, &worker->seconds.gravity, &mark);
    }
}

static bool fail_lost_body(const gs_sim *sim, gs_error *error)
{
    const uint32_t *lost = sim->roster.all.items;
    while (!is_lost(&gs_sim_row(sim, *lost)->state))
        lost++;
    const gs_body_source *source = gs_sim_source(sim, *lost);
    return gs_fail(error, source->place,
                   "at tick %" PRId64 " the position or speed of body '%s' is past the limit of %g",
                   gs_sim_tick(sim), source->name, GS_MAX_TRAVEL);
}

void gs_bodies_start(gs_sim *sim)
{
    gs_pool_run(sim->pool, sim->world->bodies.count, BODIES_PER_PIECE, start_bodies, sim);
}

bool gs_bodies_step(gs_sim *sim, gs_error *error)
{
    body_stage stage = {.sim = sim};
    gs_pool_run(sim->pool, sim->roster.all.count, BODIES_PER_PIECE, step_some, &stage);
    return !atomic_load(&stage.lost_one) || fail_lost_body(sim, error);
}
