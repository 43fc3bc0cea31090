/* Moves the bodies that collide through a tick, one meeting after another in order of time. Each
 * ball stays at its last meeting until its next, and has one plan for what that will be. */
#include "core/sim/balls.h"

#include "core/character/character.h"
#include "core/physics/ball.h"
#include "core/physics/ball_index.h"
#include "core/sim/parts.h"

#include <stdlib.h>
#include <string.h>

enum { BALLS_PER_PIECE = 256 };

typedef struct {
    gs_hit solid;           /* the next on its course */
    uint32_t turns;         /* how often its course has changed in this tick */
    uint32_t partner;       /* the ball that it meets before that solid, or GS_NONE */
    uint32_t partner_turns; /* if the partner has turned since, the plan is void */
    uint32_t overlapped;    /* a ball that it started the tick inside, or GS_NONE */
    double moment;          /* of the meeting, or GS_FOREVER */
} plan;

typedef struct {
    double moment;
    uint32_t rank; /* within a moment: solids first, then the balls that have waited longest */
    uint32_t ball;
    uint32_t turns; /* if the ball has turned since, this is stale */
} appointment;

struct gs_balls {
    gs_ids bodies;
    gs_touches *touches; /* the only part that is state; the rest never changes a result */
    gs_ball *balls;
    plan *plans;
    gs_ball_index index;
    GS_ARRAY(appointment) queue; /* a binary heap */
    uint32_t *ids;               /* room for every ball, for each thread */
};

static bool comes_first(const appointment *a, const appointment *b)
{
    if (a->moment != b->moment)
        return a->moment < b->moment;
    return a->rank != b->rank ? a->rank < b->rank : a->ball < b->ball;
}

static bool enqueue(struct gs_balls *all, uint32_t ball)
{
    const plan *next = &all->plans[ball];
    if (next->moment == GS_FOREVER)
        return true;
    const appointment added = {next->moment, next->partner == GS_NONE ? 0 : next->turns + 1, ball,
                               next->turns};
    if (!GS_PUSH(all->queue, added))
        return false;
    appointment *heap = all->queue.items;
    size_t at = all->queue.count - 1;
    for (; at > 0 && comes_first(&added, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = added;
    return true;
}

static appointment dequeue(struct gs_balls *all)
{
    appointment *heap = all->queue.items;
    const appointment first = heap[0];
    const size_t count = --all->queue.count;
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * child + 1) {
        child += child + 1 < count && comes_first(&heap[child + 1], &heap[child]);
        if (!comes_first(&heap[child], &heap[count]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return first;
}

static gs_course course_of(const gs_ball *ball, double dt)
{
    const gs_move *move = &ball->move;
    const gs_body *body = move->actor.state;
    const bool in_play = ball->status != GS_BALL_OUT && !move->footing.holed;
    return (gs_course){body->position,
                       gs_ball_travels(ball) ? gs_scale(body->velocity, dt) : GS_ZERO, move->spent,
                       in_play ? move->actor.model->radius : 0};
}

/* Returns the ball that it overlaps, if any. */
static uint32_t make_plan(struct gs_balls *all, uint32_t ball, uint32_t *ids)
{
    plan *next = &all->plans[ball];
    const double since = all->index.courses[ball].since;
    const gs_ball_hit hit = gs_ball_index_first_hit(&all->index, ball, ids);
    next->moment =
        next->solid.id == GS_NONE ? GS_FOREVER : since + next->solid.fraction * (1 - since);
    next->partner = GS_NONE;
    if (hit.moment < next->moment) {
        next->moment = hit.moment;
        next->partner = hit.ball;
        next->partner_turns = all->plans[hit.ball].turns;
    }
    return hit.overlapped;
}

static void begin_some(void *context, size_t begin, size_t end, int thread)
{
    gs_sim *sim = context;
    struct gs_balls *all = sim->balls;
    gs_worker *worker = &sim->workers[thread];
    for (size_t i = begin; i < end; i++) {
        gs_ball *ball = &all->balls[i];
        const gs_actor actor = gs_sim_actor(sim, all->bodies.items[i]);
        if (!gs_ball_dozes(ball, worker, actor, all->plans[i].turns == 0)) {
            ball->steps = actor.model->walks ? &gs_character_steps : &gs_ball_steps;
            all->plans[i] = (plan){.solid = gs_ball_begin(ball, worker, actor)};
            all->index.courses[i] = course_of(ball, worker->dt);
        }
        ball->move.worker = sim->workers;
    }
}

static void plan_some(void *context, size_t begin, size_t end, int thread)
{
    struct gs_balls *all = ((gs_sim *)context)->balls;
    for (size_t i = begin; i < end; i++)
        all->plans[i].overlapped =
            make_plan(all, (uint32_t)i, all->ids + (size_t)thread * all->bodies.count);
}

static void finish_some(void *context, size_t begin, size_t end, int thread)
{
    gs_sim *sim = context;
    for (gs_ball *ball = sim->balls->balls + begin; ball < sim->balls->balls + end; ball++) {
        ball->move.worker = &sim->workers[thread];
        gs_ball_finish(ball);
    }
}

static void for_balls(gs_sim *sim, gs_pool_task *task)
{
    gs_pool_run(sim->pool, sim->balls->bodies.count, BALLS_PER_PIECE, task, sim);
    gs_sim_collect_events(sim);
}

/* This and the next three are false when memory runs out. */
static bool change_course(struct gs_balls *all, uint32_t index)
{
    gs_ball *ball = &all->balls[index];
    all->plans[index].turns++;
    all->plans[index].solid = gs_ball_look(ball);
    all->index.courses[index] = course_of(ball, ball->move.worker->dt);
    return gs_ball_index_update(&all->index, index);
}

static bool plan_again(struct gs_balls *all, uint32_t ball)
{
    make_plan(all, ball, all->ids);
    return enqueue(all, ball);
}

static bool carry_out_plan(struct gs_balls *all, uint32_t ball)
{
    const plan *next = &all->plans[ball];
    const uint32_t partner = next->partner;
    if (partner == GS_NONE) {
        gs_ball_meet_solid(&all->balls[ball], &next->solid);
        return change_course(all, ball) && plan_again(all, ball);
    }
    if (next->partner_turns != all->plans[partner].turns)
        return plan_again(all, ball);
    gs_balls_meet(&all->balls[ball], &all->balls[partner], next->moment);
    return change_course(all, ball) && change_course(all, partner) && plan_again(all, ball) &&
           plan_again(all, partner);
}

static bool hold_meetings(struct gs_balls *all)
{
    all->queue.count = 0;
    for (uint32_t ball = 0; ball < all->bodies.count; ball++)
        if (!enqueue(all, ball))
            return false;
    while (all->queue.count > 0) {
        const appointment next = dequeue(all);
        if (next.turns == all->plans[next.ball].turns && !carry_out_plan(all, next.ball))
            return false;
    }
    return true;
}

/* Balls never move into each other, but they can be put there. */
static void separate_overlaps(gs_sim *sim)
{
    const struct gs_balls *all = sim->balls;
    for (size_t i = 0; i < all->bodies.count; i++)
        if (all->plans[i].overlapped != GS_NONE)
            gs_balls_separate(&sim->scene, all->balls[i].move.actor,
                              all->balls[all->plans[i].overlapped].move.actor);
}

/* A dry run may be of one body that does not collide. */
static bool steps_balls(const gs_sim *sim)
{
    return sim->balls && (!sim->only.ids || sim->only.ids == sim->balls->bodies.items);
}

bool gs_balls_step(gs_sim *sim, gs_error *error)
{
    struct gs_balls *all = sim->balls;
    if (!steps_balls(sim))
        return true;
    if (all->bodies.count == 1) {
        gs_move_alone(sim->workers, gs_sim_actor(sim, all->bodies.items[0]));
        return true;
    }
    for_balls(sim, begin_some);
    if (!gs_ball_index_build(&all->index))
        return gs_fail_memory(error);
    for_balls(sim, plan_some);
    if (!hold_meetings(all))
        return gs_fail_memory(error);
    gs_sim_collect_events(sim);
    for_balls(sim, finish_some);
    separate_overlaps(sim);
    return true;
}

gs_id_view gs_balls_of(const gs_sim *sim)
{
    return sim->balls ? (gs_id_view){sim->balls->bodies.items, sim->balls->bodies.count}
                      : (gs_id_view){0};
}

static bool allocate(struct gs_balls *all, size_t threads)
{
    const size_t count = all->bodies.count;
    all->touches = calloc(count, sizeof *all->touches);
    all->balls = calloc(count, sizeof *all->balls);
    all->plans = calloc(count, sizeof *all->plans);
    all->ids = malloc(threads * count * sizeof *all->ids);
    if (!all->touches || !all->balls || !all->plans || !all->ids)
        return false;
    for (size_t i = 0; i < count; i++)
        all->balls[i].touches = &all->touches[i];
    return gs_ball_index_init(&all->index, count);
}

static bool start(gs_sim *sim, gs_error *error)
{
    for (uint32_t body = 0; body < sim->world->bodies.count; body++) {
        if (!sim->world->bodies.items[body].collides)
            continue;
        if (!sim->balls)
            sim->balls = calloc(1, sizeof *sim->balls);
        if (!sim->balls || !GS_PUSH(sim->balls->bodies, body))
            return gs_fail_memory(error);
    }
    return !sim->balls || allocate(sim->balls, (size_t)sim->threads) || gs_fail_memory(error);
}

static bool copy(gs_sim *to, const gs_sim *from)
{
    if (steps_balls(to))
        memcpy(to->balls->touches, from->balls->touches,
               from->balls->bodies.count * sizeof(gs_touches));
    return true;
}

static void free_balls(gs_sim *sim)
{
    struct gs_balls *all = sim->balls;
    if (!all)
        return;
    gs_ball_index_free(&all->index);
    free(all->queue.items);
    free(all->ids);
    free(all->plans);
    free(all->balls);
    free(all->touches);
    free(all->bodies.items);
    free(all);
}

const gs_part gs_balls_part = {.start = start, .copy = copy, .free = free_balls};
