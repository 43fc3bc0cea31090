/* Making and freeing a run, and reading its clock. */
#include "core/state/sim.h"

#include "base/memory.h"
#include "core/agents/agents.h"
#include "core/schema/records.h"
#include "core/sim/balls.h"
#include "core/sim/body_pool.h"

#include <string.h>

/* So that a small run never allocates in a tick, it starts with room for all that its bodies are
 * likely to want, up to this many of them. */
enum { BODIES_PROVIDED_FOR = 256, LIST_BYTES_A_BODY = 1024, EVENTS_A_BODY = 8 };

static bool fit_worker(gs_worker *worker)
{
    if (worker->ids && worker->gravity.capacity > worker->scene->capacity)
        return true;
    gs_free(worker->ids);
    worker->ids = gs_malloc(((size_t)worker->scene->capacity + 1) * sizeof *worker->ids);
    return worker->ids && gs_gravity_field_fit(&worker->gravity);
}

static bool provide_for(gs_sim *sim, size_t more, size_t total)
{
    const size_t events = EVENTS_A_BODY * total;
    bool done = GS_RESERVE(sim->events, events) &&
                (!sim->world->level.rules.any ||
                 (GS_RESERVE(sim->firings, events) && GS_RESERVE(sim->by_body, events)));
    for (gs_worker *worker = sim->workers; done && worker < sim->workers + sim->threads; worker++)
        done = GS_RESERVE(worker->events, events) && GS_RESERVE(worker->zone_changes, total) &&
               gs_arena_reserve(&worker->new_zones, 64 * total) &&
               gs_arena_reserve(&worker->gravity.lists->arena, LIST_BYTES_A_BODY * more);
    return done;
}

static bool fit_caches(gs_sim *sim, size_t bodies)
{
    const size_t count = sim->caches.count;
    if (bodies <= count)
        return true;
    if (bodies > sim->caches.capacity) {
        const size_t capacity = bodies + (bodies - sim->world->bodies.count) / 2;
        if (!gs_grow_bulk(&sim->caches.items, count, capacity, sizeof(gs_body_cache)))
            return false;
        sim->caches.capacity = capacity;
    }
    memset(sim->caches.items + count, 0, (bodies - count) * sizeof(gs_body_cache));
    sim->caches.count = bodies;
    const size_t provided = bodies < BODIES_PROVIDED_FOR ? bodies : BODIES_PROVIDED_FOR;
    return count >= provided || provide_for(sim, provided - count, provided);
}

bool gs_sim_fit(gs_sim *sim)
{
    for (int i = 0; i < sim->threads; i++)
        if (!fit_worker(&sim->workers[i]))
            return false;
    return fit_caches(sim, gs_body_slots(sim));
}

static bool allocate(gs_sim *sim)
{
    const gs_world *world = sim->world;
    sim->gravity.g = GS_UNSET;
    sim->workers = gs_calloc((size_t)sim->threads, sizeof *sim->workers);
    sim->pool = gs_pool_new(sim->threads);
    if (!sim->workers || !sim->pool || !gs_scene_init(&sim->scene, &world->level, &sim->block))
        return false;
    for (gs_worker *worker = sim->workers; worker < sim->workers + sim->threads; worker++) {
        worker->scene = &sim->scene;
        worker->dt = 1 / world->def.rate;
        if (!gs_gravity_field_init(&worker->gravity, &sim->scene, &sim->rules))
            return false;
    }
    return true;
}

gs_sim *gs_sim_blank(const gs_world *world, int threads, gs_error *error)
{
    if (!world || !world->finished || threads < 1 || threads > GS_MAX_THREADS) {
        gs_error_set(error, GS_BAD_INPUT, GS_NOWHERE, NULL,
                     "a run needs a finished world and 1 to %d threads", GS_MAX_THREADS);
        return NULL;
    }
    gs_sim *sim = gs_calloc(1, sizeof *sim);
    if (sim) {
        sim->world = world;
        sim->threads = threads;
    }
    if (sim && allocate(sim))
        return sim;
    gs_sim_free(sim);
    gs_fail_memory(error);
    return NULL;
}

gs_sim *gs_sim_new(const gs_world *world, int threads, gs_error *error)
{
    gs_sim *sim = gs_sim_blank(world, threads, error);
    if (!sim || gs_sim_start(sim, error))
        return sim;
    gs_sim_free(sim);
    return NULL;
}

static void free_worker(gs_worker *worker)
{
    gs_gravity_field_free(&worker->gravity);
    gs_arena_free(&worker->new_zones);
    gs_free(worker->zone_changes.items);
    gs_free(worker->events.items);
    gs_free(worker->ids);
}

void gs_sim_free(gs_sim *sim)
{
    if (!sim)
        return;
    gs_sim_free(sim->spare);
    gs_pool_free(sim->pool);
    for (int i = 0; sim->workers && i < sim->threads; i++)
        free_worker(&sim->workers[i]);
    gs_agents_free(sim->agents);
    gs_balls_free(sim->balls);
    gs_body_pool_free(sim);
    gs_scene_free(&sim->scene);
    gs_block_free(&sim->block);
    gs_free(sim->by_body.items);
    gs_free(sim->firings.items);
    gs_free(sim->packed.items);
    gs_free(sim->scope.bodies.items);
    gs_free(sim->events.items);
    gs_free(sim->workers);
    gs_free_bulk(sim->caches.items);
    gs_free(sim);
}

bool gs_sim_changed(gs_sim *sim, bool done, gs_error *error)
{
    sim->failed |= !done;
    return done || gs_fail_memory(error);
}

const gs_world *gs_sim_world(const gs_sim *sim)
{
    return sim->world;
}

int64_t gs_sim_tick(const gs_sim *sim)
{
    return gs_state(sim)->tick;
}

double gs_sim_time(const gs_sim *sim)
{
    return (double)gs_state(sim)->tick / sim->world->def.rate;
}
