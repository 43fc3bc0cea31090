/* Moves the bodies that collide through a tick, one meeting after another in order of time. Each
 * ball stays at its last meeting until its next, and has one plan for what that will be. */
#include "core/sim/balls.h"

#include "core/character/character.h"
#include "core/physics/ball.h"
#include "core/physics/ball_index.h"
#include "core/sim/log.h"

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

/* Working memory, which never changes a result. */
struct gs_balls {
    gs_ids bodies;   /* the roster's own list */
    uint64_t roster; /* its version */
    size_t capacity;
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
        ball->move.actor = actor;
        ball->touches = gs_block_at(&sim->block, actor.model->ball);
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

void gs_balls_free(struct gs_balls *all)
{
    if (!all)
        return;
    gs_ball_index_free(&all->index);
    free(all->queue.items);
    free(all->ids);
    free(all->plans);
    free(all->balls);
    free(all);
}

static struct gs_balls *new_balls(size_t capacity, size_t threads)
{
    struct gs_balls *all = calloc(1, sizeof *all);
    if (!all)
        return NULL;
    all->capacity = capacity;
    all->balls = malloc(capacity * sizeof *all->balls);
    all->plans = malloc(capacity * sizeof *all->plans);
    all->ids = malloc(threads * capacity * sizeof *all->ids);
    if (all->balls && all->plans && all->ids && gs_ball_index_init(&all->index, capacity))
        return all;
    gs_balls_free(all);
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
    struct gs_balls *all = sim->balls;
    if (all->roster == sim->roster.version)
        return true;
    all->roster = sim->roster.version;
    all->bodies = *bodies;
    all->index.count = bodies->count;
    memset(all->balls, 0, bodies->count * sizeof *all->balls);
    memset(all->plans, 0, bodies->count * sizeof *all->plans);
    return true;
}

bool gs_balls_step(gs_sim *sim, gs_error *error)
{
    if (sim->roster.balls.count == 1)
        gs_move_alone(sim->workers, gs_sim_actor(sim, sim->roster.balls.items[0]));
    if (sim->roster.balls.count <= 1)
        return true;
    if (!follow_roster(sim))
        return gs_fail_memory(error);
    struct gs_balls *all = sim->balls;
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
