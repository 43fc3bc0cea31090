/* Free balls, from one impact to the next in order of time. Each stays at the start of its leg
 * until its next event, and has one in the queue at a time. */
#include "core/physics/colliders.h"

#include "base/heap.h"

/* A pair in touch is left to sink by this share of its size before it is stopped again. That bounds
 * the impacts of balls that press on each other, until they have joined a pile. */
#define ALLOWED_SINK 1e-5

/* Balls in touch that approach more slowly than this are not hitting. */
#define LEAST_IMPACT_SPEED 1e-6

static bool comes_first(const void *left, const void *right)
{
    const gs_queued_event *a = left;
    const gs_queued_event *b = right;
    if (a->moment != b->moment)
        return a->moment < b->moment;
    return a->rank != b->rank ? a->rank < b->rank : a->collider < b->collider;
}

static void plan_character(gs_collider *one, gs_ball *ball)
{
    const gs_move *move = &ball->move;
    one->solid = one->steps->sweep(&ball->move);
    ball->leg = (gs_leg){
        .end = one->solid.id == GS_NONE ? 1 : move->spent + one->solid.fraction * (1 - move->spent),
        .goal = one->solid.id};
}

static void plan(gs_colliders *all, uint32_t collider)
{
    gs_collider *one = &all->items[collider];
    gs_ball *ball = &all->moves[collider];
    const gs_body *body = one->actor.state;
    const double dt = ball->move.worker->dt;
    if (one->status == GS_COLLIDER_FREE && one->steps)
        plan_character(one, ball);
    else if (one->status == GS_COLLIDER_FREE && !gs_ball_plan(ball))
        one->status = GS_COLLIDER_WAITING;
    one->course = (gs_course){ball->move.footing.holed ? 0 : one->actor.model->radius,
                              body->position, .since = ball->move.spent, .until = 1};
    if (one->status != GS_COLLIDER_FREE)
        return;
    one->course.velocity = gs_scale(body->velocity, dt);
    one->course.acceleration = gs_scale(ball->leg.acceleration, dt * dt);
    one->course.until = ball->leg.end;
}

static void index_course(gs_colliders *all, uint32_t collider)
{
    const gs_course *course = &all->items[collider].course;
    const double span = course->until - course->since;
    const gs_box path = gs_box_include(gs_box_around(course->position, GS_ZERO),
                                       gs_course_at(course, course->until));
    gs_ball_index_place(&all->index, collider,
                        gs_box_grow(path, course->radius * (1 + 2 * GS_BALLS_TOUCH) +
                                              gs_largest(course->acceleration) * span * span / 8));
}

void gs_collider_begin(gs_colliders *all, uint32_t collider, gs_worker *worker)
{
    gs_collider *one = &all->items[collider];
    gs_ball *ball = &all->moves[collider];
    if (one->steps)
        one->steps->begin(&ball->move, worker, one->actor);
    else
        gs_ball_begin(ball, worker, one->actor);
    one->status = GS_COLLIDER_FREE;
    plan(all, collider);
    ball->move.worker = all->worker;
}

void gs_colliders_index(gs_colliders *all)
{
    for (size_t i = 0; i < all->free.count; i++)
        index_course(all, all->free.items[i]);
    all->worker->out_of_memory |= !gs_ball_index_refresh(&all->index, all->free.count);
}

/* The distance between two points is a convex function of their offset, so the gap is never less
 * than its tangent less what their accelerations can do. Each step goes to where that bound is zero
 * (conservative advancement). */
static double time_of_impact(const gs_course *a, const gs_course *b, double creeping,
                             bool *overlaps)
{
    enum { MOST_STEPS = 64 };
    const double from = gs_max(a->since, b->since);
    const double until = gs_min(a->until, b->until);
    const double size = a->radius + b->radius;
    const gs_vec3 acceleration = gs_sub(a->acceleration, b->acceleration);
    const double bending = gs_length(acceleration);
    double level = 0;
    double moment = from;
    for (int step = 0; moment <= until && step < MOST_STEPS; step++) {
        const gs_vec3 offset = gs_sub(gs_course_at(a, moment), gs_course_at(b, moment));
        const gs_vec3 velocity =
            gs_sub(gs_add_scaled(a->velocity, a->acceleration, moment - a->since),
                   gs_add_scaled(b->velocity, b->acceleration, moment - b->since));
        const double distance = gs_length(offset);
        if (distance < size * (1 - GS_BALLS_OVERLAP)) {
            *overlaps = true;
            return GS_FOREVER;
        }
        const double closing = -gs_dot(offset, velocity) / distance;
        if (step == 0 && distance <= size * (1 + GS_BALLS_TOUCH)) {
            if (closing > creeping)
                return moment;
            level = gs_min(distance - size, 0) - ALLOWED_SINK * size;
        }
        const double gap = distance - size - level;
        if (gap <= 1e-12 * size + 1e-15 * gs_largest(a->position))
            return closing > 0 ? moment : GS_FOREVER;
        const double root = sqrt(closing * closing + 2 * bending * gap);
        moment += closing > 0   ? 2 * gap / (root + closing)
                  : bending > 0 ? (root - closing) / bending
                                : GS_FOREVER;
    }
    return moment <= until ? moment : GS_FOREVER;
}

void gs_collider_predict(gs_colliders *all, uint32_t collider, uint32_t *ids)
{
    gs_collider *one = &all->items[collider];
    const bool ends_early = one->course.until < 1 || all->moves[collider].leg.goal != GS_NONE;
    one->partner = GS_NONE;
    one->moment = one->status == GS_COLLIDER_FREE && ends_early ? one->course.until : GS_FOREVER;
    if (one->course.radius == 0)
        return;
    const size_t count = gs_ball_index_near(&all->index, all->index.boxes[collider], ids);
    for (size_t i = 0; i < count; i++) {
        const gs_collider *other = &all->items[ids[i]];
        if (other == one || other->course.radius == 0)
            continue;
        const double moment =
            time_of_impact(&one->course, &other->course, LEAST_IMPACT_SPEED * all->worker->dt,
                           &one->pile->pressed);
        if (moment < gs_min(one->moment, 1) ||
            (moment == one->moment && one->partner != GS_NONE && ids[i] < one->partner)) {
            one->moment = moment;
            one->partner = ids[i];
            one->partner_version = other->version;
        }
    }
}

static void schedule(gs_colliders *all, uint32_t collider)
{
    const gs_collider *one = &all->items[collider];
    const gs_queued_event added = {one->moment, one->partner == GS_NONE ? 0 : one->version + 1,
                                   collider, one->version};
    if (one->moment == GS_FOREVER)
        return;
    if (GS_RESERVE(all->queue, all->queue.count + 1))
        gs_heap_push(all->queue.items, all->queue.count++, &added, sizeof added, comes_first);
    else
        all->worker->out_of_memory = true;
}

static void reschedule(gs_colliders *all, uint32_t collider)
{
    gs_collider_predict(all, collider, all->ids);
    schedule(all, collider);
}

static void change_course(gs_colliders *all, uint32_t collider)
{
    all->items[collider].version++;
    plan(all, collider);
    index_course(all, collider);
    all->worker->out_of_memory |= !gs_ball_index_refresh(&all->index, 8 * all->index.loose_count);
}

void gs_collider_advance(gs_colliders *all, uint32_t collider, double moment)
{
    gs_collider *one = &all->items[collider];
    gs_ball *ball = &all->moves[collider];
    if (one->status == GS_COLLIDER_RESTING) {
        gs_collider_begin(all, collider, all->worker);
        all->free.items[all->free.count++] = collider;
    }
    if (!one->steps)
        gs_ball_advance(ball, moment);
    else if (moment > ball->move.spent)
        one->steps->advance(&ball->move, (moment - ball->move.spent) / (1 - ball->move.spent));
}

static void end_leg(gs_colliders *all, uint32_t collider)
{
    gs_collider *one = &all->items[collider];
    gs_ball *ball = &all->moves[collider];
    if (!one->steps) {
        gs_ball_advance(ball, ball->leg.end);
        return;
    }
    one->steps->advance(&ball->move, one->solid.fraction);
    if (one->solid.id != GS_NONE && !one->steps->resolve(&ball->move, &one->solid))
        one->status = GS_COLLIDER_WAITING;
}

static bool gives_way(const gs_collider *one)
{
    return one->status == GS_COLLIDER_FREE || one->status == GS_COLLIDER_RESTING;
}

/* What has been through its tick already is met in the next, as part of a pile. */
static void wait_for_pile(gs_colliders *all, uint32_t collider, double moment)
{
    gs_collider_advance(all, collider, moment);
    all->items[collider].status = GS_COLLIDER_WAITING;
    all->items[collider].pile->pressed = true;
    change_course(all, collider);
    reschedule(all, collider);
}

static void handle_event(gs_colliders *all, uint32_t collider)
{
    const gs_collider *one = &all->items[collider];
    const uint32_t partner = one->partner;
    if (partner == GS_NONE) {
        end_leg(all, collider);
        change_course(all, collider);
        reschedule(all, collider);
    } else if (one->partner_version != all->items[partner].version) {
        reschedule(all, collider);
    } else if (!gives_way(one) || !gives_way(&all->items[partner])) {
        wait_for_pile(all, gives_way(one) ? collider : partner, one->moment);
        if (one->status != GS_COLLIDER_WAITING || one->partner == partner)
            reschedule(all, collider);
    } else {
        gs_collide_cluster(all, collider, partner, one->moment);
        for (size_t i = 1; i < all->members.count; i++)
            change_course(all, all->members.items[i].collider);
        for (size_t i = 1; i < all->members.count; i++)
            reschedule(all, all->members.items[i].collider);
    }
}

void gs_colliders_resolve(gs_colliders *all)
{
    all->queue.count = 0;
    for (size_t i = 0; i < all->free.count; i++)
        schedule(all, all->free.items[i]);
    while (all->queue.count > 0 && !all->worker->out_of_memory) {
        const gs_queued_event next = all->queue.items[0];
        gs_heap_pop(all->queue.items, all->queue.count--, sizeof next, comes_first);
        const gs_collider *one = &all->items[next.collider];
        if (next.version == one->version && next.moment == one->moment)
            handle_event(all, next.collider);
    }
}

void gs_collider_finish(gs_colliders *all, uint32_t collider, gs_worker *worker)
{
    const gs_collider *one = &all->items[collider];
    gs_ball *ball = &all->moves[collider];
    ball->move.worker = worker;
    if (one->status == GS_COLLIDER_FREE)
        end_leg(all, collider);
    if (one->steps)
        one->steps->finish(&ball->move);
    else
        gs_ball_finish(ball);
}
