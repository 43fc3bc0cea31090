/* Takes the bodies that collide through the stages of physics/colliders.h. */
#include "core/sim/balls.h"

#include "base/memory.h"
#include "core/character/character.h"
#include "core/physics/colliders.h"
#include "core/state/log.h"

enum { BALLS_PER_PIECE = 256 };

struct gs_balls {
    gs_colliders all;
    size_t capacity;
    uint64_t roster; /* the version that they are of */
};

static void begin_some(void *context, size_t begin, size_t end, int thread)
{
    gs_sim *sim = context;
    gs_colliders *all = &sim->balls->all;
    for (size_t i = begin; i < end; i++)
        gs_collider_begin(all, all->free.items[i], &sim->workers[thread]);
}

static void predict_some(void *context, size_t begin, size_t end, int thread)
{
    gs_colliders *all = &((gs_sim *)context)->balls->all;
    for (size_t i = begin; i < end; i++)
        gs_collider_predict(all, all->free.items[i], all->ids + (size_t)thread * all->count);
}

static void finish_some(void *context, size_t begin, size_t end, int thread)
{
    gs_sim *sim = context;
    gs_colliders *all = &sim->balls->all;
    for (size_t i = begin; i < end; i++)
        gs_collider_finish(all, all->free.items[i], &sim->workers[thread]);
}

static void for_free_balls(gs_sim *sim, gs_pool_task *task)
{
    if (sim->threads > 1)
        gs_sim_collect_events(sim);
    gs_pool_run(sim->pool, sim->balls->all.free.count, BALLS_PER_PIECE, task, sim);
    if (sim->threads > 1)
        gs_sim_collect_events(sim);
}

void gs_balls_free(struct gs_balls *balls)
{
    if (balls)
        gs_colliders_free(&balls->all);
    gs_free(balls);
}

static struct gs_balls *new_balls(size_t capacity, size_t threads)
{
    struct gs_balls *balls = gs_calloc(1, sizeof *balls);
    if (balls && gs_colliders_init(&balls->all, capacity, threads)) {
        balls->capacity = capacity;
        return balls;
    }
    gs_balls_free(balls);
    return NULL;
}

/* False when memory runs out. */
static bool follow_roster(gs_sim *sim)
{
    const gs_ids *bodies = &sim->roster.balls;
    if (!sim->balls || sim->balls->capacity < bodies->count) {
        const size_t capacity = bodies->count + (sim->balls ? bodies->count / 2 : 0);
        gs_balls_free(sim->balls);
        if (!(sim->balls = new_balls(capacity, (size_t)sim->threads)))
            return false;
    }
    gs_colliders *all = &sim->balls->all;
    if (sim->balls->roster != sim->roster.version)
        gs_colliders_reset(all, bodies->count);
    sim->balls->roster = sim->roster.version;
    all->worker = sim->workers;
    for (size_t i = 0; i < all->count; i++) {
        gs_collider *one = &all->items[i];
        one->actor = gs_sim_actor(sim, bodies->items[i]);
        one->pile = gs_sim_pile(sim, one->actor.model);
        one->steps = one->actor.model->walks ? &gs_character_steps : NULL;
    }
    return true;
}

bool gs_balls_step(gs_sim *sim, gs_error *error)
{
    if (sim->roster.balls.count == 1) {
        const gs_actor actor = gs_sim_actor(sim, sim->roster.balls.items[0]);
        if (actor.state->footing.going != GS_ON_COURSE)
            gs_move_alone(sim->workers, actor);
    }
    if (sim->roster.balls.count <= 1)
        return true;
    if (!follow_roster(sim))
        return gs_fail_memory(error);
    gs_colliders *all = &sim->balls->all;
    gs_colliders_classify(all);
    gs_step_piles(all);
    if (all->worker->out_of_memory)
        return gs_fail_memory(error);
    for_free_balls(sim, begin_some);
    gs_colliders_index(all);
    for_free_balls(sim, predict_some);
    gs_colliders_resolve(all);
    for_free_balls(sim, finish_some);
    return true;
}
