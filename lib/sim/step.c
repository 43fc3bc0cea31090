/* The stages of a tick, in order. */
#include "base/caps.h"
#include "base/random.h"
#include "physics/move.h"
#include "physics/overlap.h"
#include "physics/weight.h"
#include "sim/parts.h"
#include "sim/sim.h"
#include "sim/timeline.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { BODIES_PER_PIECE = 128 };

typedef struct {
    gs_sim *sim;
    atomic_bool lost_one;
} body_stage;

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
    }
}

static void step_bodies(void *context, size_t begin, size_t end, int thread)
{
    body_stage *stage = context;
    gs_worker *worker = &stage->sim->workers[thread];
    for (size_t i = begin; i < end; i++) {
        const gs_actor actor = gs_sim_actor(stage->sim, gs_sim_stepped(stage->sim, i));
        if (!actor.model->collides)
            gs_move_body(worker, actor);
        if (is_lost(actor.state))
            atomic_store(&stage->lost_one, true);
        else
            gs_weight_step(worker, actor, stage->sim->switched);
    }
}

void gs_sim_collect_events(gs_sim *sim)
{
    for (gs_worker *worker = sim->workers; worker < sim->workers + sim->threads; worker++) {
        for (size_t i = 0; i < worker->events.count; i++) {
            worker->events.items[i].order = sim->events.count;
            worker->out_of_memory |= !GS_PUSH(sim->events, worker->events.items[i]);
        }
        worker->events.count = 0;
    }
}

static int compare_events(const void *left, const void *right)
{
    const gs_event *a = left;
    const gs_event *b = right;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    if (a->body != b->body)
        return a->body < b->body ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/* Puts the tick's events in an order that does not depend on which thread logged them. */
static bool close_tick(gs_sim *sim, gs_error *error)
{
    gs_sim_collect_events(sim);
    if (sim->events.count > 1)
        qsort(sim->events.items, sim->events.count, sizeof(gs_event), compare_events);
    for (size_t i = 0; i < sim->events.count; i++)
        sim->events.items[i].order = i;
    for (int i = 0; i < sim->threads; i++)
        if (sim->workers[i].out_of_memory)
            return gs_fail_memory(error);
    return true;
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

static void for_bodies(gs_sim *sim, gs_pool_task *task, void *context)
{
    gs_pool_run(sim->pool, gs_sim_stepped_count(sim), BODIES_PER_PIECE, task, context);
    gs_sim_collect_events(sim);
}

bool gs_sim_start(gs_sim *sim, gs_error *error)
{
    gs_timeline_switch(sim);
    for_bodies(sim, start_bodies, sim);
    gs_timeline_move(sim);
    for (size_t i = 0; i < GS_PARTS; i++)
        if (gs_parts[i]->start && !gs_parts[i]->start(sim, error))
            return false;
    return close_tick(sim, error);
}

/* The level goes first, so that bodies meet it where it will be. */
static bool advance_level(gs_sim *sim, gs_error *error)
{
    if (!gs_scene_advance(&sim->scene, gs_sim_time(sim)))
        return gs_fail_memory(error);
    sim->switched = gs_timeline_switch(sim);
    return true;
}

/* Each body moves under the gravity that it had, then feels that of its new place. */
static bool advance_bodies(gs_sim *sim, gs_error *error)
{
    body_stage stage = {.sim = sim};
    for_bodies(sim, step_bodies, &stage);
    if (atomic_load(&stage.lost_one))
        return fail_lost_body(sim, error);
    gs_timeline_move(sim);
    return true;
}

static const struct {
    bool (*run)(gs_sim *sim, gs_error *error);
    bool in_dry_runs;
} stages[] = {
    {advance_level, true},   {gs_controls_step, false}, {gs_balls_step, true},
    {advance_bodies, true},  {gs_agents_step, false},   {gs_shots_step, true},
    {gs_camera_step, false},
};

bool gs_sim_step(gs_sim *sim, gs_error *error)
{
    sim->tick++;
    sim->events.count = 0;
    for (size_t i = 0; i < GS_COUNT_OF(stages); i++) {
        if (sim->only.ids && !stages[i].in_dry_runs)
            continue;
        if (!stages[i].run(sim, error))
            return false;
        gs_sim_collect_events(sim);
    }
    return close_tick(sim, error);
}
