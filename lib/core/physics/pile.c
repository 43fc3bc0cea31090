/* Which balls are in piles, and the steps that those take through a tick. */
#include "core/physics/colliders.h"

#include "core/physics/ball_pair.h"
#include "core/physics/shortcuts.h"

/* In a step no ball goes farther than its radius within its pile, or falls from rest by more than
 * this share of it. */
#define LONGEST_FALL (1.0 / 64)
enum { MOST_STEPS = 64 };

/* Round all that it could reach in `seconds`. */
static gs_box reach_of(const gs_collider *one, gs_vec3 place, gs_vec3 velocity, double seconds)
{
    const double pull = gs_length(one->actor.state->gravity.acceleration);
    const double travel = (gs_length(velocity) + pull * seconds) * seconds;
    return gs_box_around(place, gs_splat(one->actor.model->radius * (1 + GS_PILE_MARGIN) + travel));
}

static gs_collider_status status_of(gs_worker *worker, const gs_collider *one)
{
    const gs_footing *footing = &one->actor.state->footing;
    if (footing->holed || footing->going == GS_ON_COURSE)
        return GS_COLLIDER_OUT;
    if (one->pile->asleep)
        return gs_asleep(worker, one->actor) || !gs_sleeper_is_disturbed(worker, one)
                   ? GS_COLLIDER_ASLEEP
                   : GS_COLLIDER_PILED;
    if (one->pile->pressed)
        return GS_COLLIDER_PILED;
    return footing->going != GS_PILED && gs_asleep(worker, one->actor) ? GS_COLLIDER_RESTING
                                                                       : GS_COLLIDER_FREE;
}

static void join_pile(gs_colliders *all, uint32_t collider)
{
    gs_collider *one = &all->items[collider];
    gs_ball *ball = &all->moves[collider];
    gs_body *body = one->actor.state;
    one->energy = gs_length_squared(gs_sub(body->velocity, body->footing.carry));
    if (one->steps)
        one->steps->begin(&ball->move, all->worker, one->actor);
    else
        gs_ball_open(ball, all->worker, one->actor);
    one->status = GS_COLLIDER_PILED;
    one->velocity = body->velocity;
    one->correction = GS_ZERO;
    one->loaded = one->pile->asleep = false;
    all->piled.items[all->piled.count++] = collider;
}

static void wake_near(gs_colliders *all, gs_box box)
{
    const size_t count = gs_ball_index_near(&all->index, box, all->ids);
    gs_ids_sort(all->ids, count);
    for (size_t i = 0; i < count; i++)
        if (all->items[all->ids[i]].status == GS_COLLIDER_ASLEEP)
            join_pile(all, all->ids[i]);
}

/* The gap within which two may come to touch in `seconds`, even if one of them is stopped or struck
 * meanwhile. */
static double neighbourhood(const gs_collider *a, const gs_collider *b, gs_vec3 normal,
                            double seconds, double *speed)
{
    const double closing = gs_dot(gs_sub(b->velocity, a->velocity), normal);
    const double fastest = gs_max(a->relative_speed, b->relative_speed);
    const double smaller = gs_min(a->course.radius, b->course.radius);
    *speed = gs_max(closing, fastest);
    return GS_PILE_MARGIN * (a->course.radius + b->course.radius) +
           gs_max(closing * seconds, gs_min(fastest * seconds, smaller));
}

/* A free ball that is about to hit a sleeping pile is part of it from now. */
static void join_if_about_to_wake(gs_colliders *all, uint32_t collider)
{
    const gs_collider *one = &all->items[collider];
    const gs_body *body = one->actor.state;
    const double dt = all->worker->dt;
    const gs_vec3 delta =
        gs_scale(gs_add_scaled(body->velocity, body->gravity.acceleration, dt), dt);
    const size_t count = gs_ball_index_near(&all->index, all->index.boxes[collider], all->ids);
    for (size_t i = 0; i < count && !body->footing.resting && one->status == GS_COLLIDER_FREE;
         i++) {
        const gs_collider *other = &all->items[all->ids[i]];
        if (other->status == GS_COLLIDER_ASLEEP &&
            gs_ball_sweep(gs_sub(body->position, other->course.position), delta,
                          one->course.radius + other->course.radius, 0) <= 1)
            join_pile(all, collider);
    }
}

static void index_reaches(gs_colliders *all, const gs_ids *colliders)
{
    for (const uint32_t *i = colliders->items; i < colliders->items + colliders->count; i++) {
        const gs_collider *one = &all->items[*i];
        const gs_body *body = one->actor.state;
        gs_ball_index_place(&all->index, *i,
                            reach_of(one, body->position, body->velocity, all->worker->dt));
    }
}

/* Whether a rider may meet a ball that does not move with it. */
static bool nears_other_ball(gs_colliders *all, uint32_t rider)
{
    const gs_collider *one = &all->items[rider];
    const size_t count = gs_ball_index_near(&all->index, all->index.boxes[rider], all->ids);
    for (size_t i = 0; i < count; i++) {
        const gs_collider *other = &all->items[all->ids[i]];
        if (other->course.radius > 0 &&
            !gs_same_carry(all->worker, one->actor.state, one->velocity, other->velocity))
            return true;
    }
    return false;
}

/* Lists in `piled` the balls that the tick's islands grow from. */
static void form_piles(gs_colliders *all)
{
    index_reaches(all, &all->free);
    index_reaches(all, &all->riders);
    all->worker->out_of_memory |=
        !gs_ball_index_refresh(&all->index, all->free.count + all->riders.count);
    for (const uint32_t *i = all->free.items; i < all->free.items + all->free.count; i++) {
        const gs_collider *one = &all->items[*i];
        const bool woken = one->pile->asleep;
        if (one->status == GS_COLLIDER_PILED)
            join_pile(all, *i);
        else if (all->asleep > 0)
            join_if_about_to_wake(all, *i);
        /* It may have been taken from under others. */
        if (woken)
            wake_near(all, gs_box_around(gs_from_floats(one->pile->sleep_position),
                                         gs_splat(one->course.radius * (1 + 2 * GS_PILE_MARGIN))));
    }
    for (const uint32_t *i = all->riders.items; i < all->riders.items + all->riders.count; i++)
        if (all->items[*i].status == GS_COLLIDER_ASLEEP && nears_other_ball(all, *i))
            join_pile(all, *i);
}

void gs_colliders_classify(gs_colliders *all)
{
    all->free.count = all->piled.count = all->riders.count = all->asleep = 0;
    size_t pressed = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        gs_collider *one = &all->items[i];
        const gs_collider_status was = one->status;
        one->status = status_of(all->worker, one);
        one->member = GS_NONE;
        one->version = one->cost = 0;
        const bool still = one->status == GS_COLLIDER_ASLEEP || one->status == GS_COLLIDER_RESTING;
        if (!still || was != one->status ||
            !gs_equal(one->course.position, one->actor.state->position))
            gs_collider_hold(all, i);
        all->asleep += one->status == GS_COLLIDER_ASLEEP;
        pressed += one->status == GS_COLLIDER_PILED;
        if (one->status == GS_COLLIDER_ASLEEP && !gs_is_zero(one->actor.state->footing.carry))
            all->riders.items[all->riders.count++] = i;
        if (one->status == GS_COLLIDER_OUT) {
            if (one->actor.state->footing.holed)
                gs_ride_goal(all->worker, one->actor, 1);
            one->course.radius = 0;
        } else if (!still) {
            all->free.items[all->free.count++] = i;
        }
    }
    if (pressed > 0 || all->riders.count > 0 || (all->asleep > 0 && all->free.count > 0))
        form_piles(all);
}

static uint32_t add_member(gs_colliders *all, uint32_t collider)
{
    gs_collider *one = &all->items[collider];
    if (one->status != GS_COLLIDER_PILED)
        join_pile(all, collider);
    if (one->member == GS_NONE) {
        one->member = (uint32_t)all->members.count;
        const gs_body_model *model = one->actor.model;
        all->members.items[all->members.count++] = (gs_member){.position = one->course.position,
                                                               .radius = model->radius,
                                                               .restitution = model->restitution,
                                                               .friction = one->pile->ball_friction,
                                                               .pile = one->pile,
                                                               .id = model->id,
                                                               .walks = model->walks,
                                                               .collider = collider};
    }
    return one->member;
}

/* Returns the most radii a second at which any of its pairs moves. */
static double add_neighbours(gs_colliders *all, uint32_t member, double seconds)
{
    const gs_collider *one = &all->items[all->members.items[member].collider];
    const gs_box box = gs_box_grow(reach_of(one, one->course.position, one->velocity, seconds),
                                   GS_PILE_MARGIN * one->course.radius);
    const size_t found = gs_ball_index_near(&all->index, box, all->ids);
    /* Boxes meet at their corners too, so most of these are out of reach. */
    const double own_reach = (box.max.x - box.min.x) / 2;
    size_t count = 0;
    for (size_t i = 0; i < found; i++) {
        const gs_collider *other = &all->items[all->ids[i]];
        const gs_box *its = &all->index.boxes[all->ids[i]];
        const double reach = (own_reach + (its->max.x - its->min.x) / 2) * (1 + 1e-6);
        all->ids[count] = all->ids[i];
        count += (other->member > member) & (other->course.radius > 0) &
                 (gs_length_squared(gs_sub(one->course.position, other->course.position)) <=
                  reach * reach);
    }
    gs_ids_sort(all->ids, count);
    if (!GS_RESERVE(all->pairs, all->pairs.count + count)) {
        all->worker->out_of_memory = true;
        return 0;
    }
    double pace = 0;
    for (size_t i = 0; i < count; i++) {
        const gs_collider *other = &all->items[all->ids[i]];
        const gs_vec3 offset = gs_sub(one->course.position, other->course.position);
        const double distance = gs_length(offset);
        const gs_vec3 normal = distance > 0 ? gs_scale(offset, 1 / distance)
                                            : gs_perpendicular(one->actor.state->gravity.up);
        const double gap = distance - one->course.radius - other->course.radius;
        double speed = 0;
        if (gap > neighbourhood(one, other, normal, seconds, &speed))
            continue;
        pace = gs_max(pace, speed / gs_min(one->course.radius, other->course.radius));
        all->pairs.items[all->pairs.count++] =
            (gs_pair){member, add_member(all, all->ids[i]), normal, gap};
    }
    return pace;
}

/* Lists the members and pairs, island by island, taking in any ball that they may touch. Returns
 * how many steps the rest of the tick needs. */
static double find_islands(gs_colliders *all, double seconds)
{
    all->members.count = 1;
    all->pairs.count = all->islands.count = 0;
    double pace = 0;
    double heaviest = 0;
    for (size_t i = 0; i < all->piled.count; i++) {
        const gs_collider *seed = &all->items[all->piled.items[i]];
        if (seed->member != GS_NONE || seed->course.radius == 0)
            continue;
        gs_island island = {.first_pair = (uint32_t)all->pairs.count, .surfaces = gs_box_empty()};
        island.first = add_member(all, all->piled.items[i]);
        for (island.end = island.first; island.end < all->members.count; island.end++) {
            const gs_collider *one = &all->items[all->members.items[island.end].collider];
            pace = gs_max(pace, add_neighbours(all, island.end, seconds));
            heaviest = gs_max(heaviest, gs_length_squared(one->actor.state->gravity.acceleration) /
                                            (one->course.radius * one->course.radius));
        }
        island.end_pair = (uint32_t)all->pairs.count;
        all->worker->out_of_memory |= !GS_PUSH(all->islands, island);
    }
    return ceil(seconds * gs_max(pace, sqrt(sqrt(heaviest) / (2 * LONGEST_FALL))));
}

static void take_steps(gs_colliders *all)
{
    const double dt = all->worker->dt;
    double moment = 0;
    for (int step = 0; moment < 1 && !all->worker->out_of_memory; step++) {
        for (size_t i = 0; step > 0 && i < all->piled.count; i++) {
            gs_collider *one = &all->items[all->piled.items[i]];
            one->member = GS_NONE;
            gs_ball_index_place(
                &all->index, all->piled.items[i],
                reach_of(one, one->course.position, one->velocity, (1 - moment) * dt));
        }
        all->worker->out_of_memory |= !gs_ball_index_refresh(&all->index, all->piled.count);
        const double steps = gs_clamp(find_islands(all, (1 - moment) * dt), 1, MOST_STEPS - step);
        const double end = steps > 1 ? moment + (1 - moment) / steps : 1;
        for (size_t i = 0; i < all->islands.count && !all->worker->out_of_memory; i++)
            gs_step_island(all, &all->islands.items[i], moment, end);
        gs_carry_riders(all, moment, end);
        moment = end;
    }
}

void gs_step_piles(gs_colliders *all)
{
    if (all->piled.count == 0) {
        gs_carry_riders(all, 0, 1);
        return;
    }
    take_steps(all);
    for (size_t i = 0; i < all->islands.count && !all->worker->out_of_memory; i++)
        gs_finish_island(all, &all->islands.items[i]);
    for (const uint32_t *i = all->piled.items; i < all->piled.items + all->piled.count; i++) {
        gs_collider *one = &all->items[*i];
        one->member = GS_NONE;
        if (one->course.radius == 0)
            gs_ball_finish(&all->moves[*i]);
        gs_collider_hold(all, *i);
        if (one->actor.state->footing.holed) {
            *one->pile = (gs_pile_state){one->pile->ball_friction};
            one->course.radius = 0;
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < all->free.count; i++)
        if (all->items[all->free.items[i]].status == GS_COLLIDER_FREE)
            all->free.items[count++] = all->free.items[i];
    all->free.count = count;
}
