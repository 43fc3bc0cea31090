/* Which balls are in piles, the steps that those take through a tick, and their sleep. */
#include "core/physics/colliders.h"

#include "core/physics/ball_pair.h"
#include "core/physics/crossings.h"
#include "core/physics/goal.h"
#include "core/physics/shortcuts.h"

/* Balls this share of their size apart are neighbours even when they are still. */
#define MARGIN 0.03

/* In a step no ball goes farther than its radius within its pile, or falls from rest by more than
 * this share of it. */
#define LONGEST_FALL (1.0 / 64)
enum { MOST_STEPS = 64 };

/* An island sleeps once it has been slow on the whole for this long, unless it is gathering speed.
 */
#define SECONDS_TO_SLEEP 0.25

/* Round all that it could reach in `seconds`. */
static gs_box reach_of(const gs_collider *one, gs_vec3 place, gs_vec3 velocity, double seconds)
{
    const double pull = gs_length(one->actor.state->gravity.acceleration);
    const double travel = (gs_length(velocity) + pull * seconds) * seconds;
    return gs_box_around(place, gs_splat(one->actor.model->radius * (1 + MARGIN) + travel));
}

/* Whether anything but another ball is about to move one that is asleep. */
static bool is_disturbed(gs_worker *worker, const gs_collider *one)
{
    const gs_body *body = one->actor.state;
    const gs_vec3 gravity = gs_from_floats(one->pile->gravity);
    if (!body->footing.resting ||
        gs_distance(body->gravity.acceleration, gravity) > 1e-3 * gs_length(gravity))
        return true;
    const double radius = one->actor.model->radius * (1 + MARGIN);
    const gs_passage stay = {body->position, GS_ZERO, radius, 0, 1, body->position};
    const gs_id_view near = gs_actor_near(worker, one->actor, GS_LAYER_SOLIDS,
                                          &(gs_near_query){body->position, radius, 0});
    for (size_t i = 0; i < near.count; i++) {
        const gs_id_view solid = {&near.ids[i], 1};
        if (gs_scene_moved(worker->scene, near.ids[i]) &&
            (gs_nearest_of_solids(worker->scene, solid, &stay, 0, NULL).id != GS_NONE ||
             gs_sweep_solids(worker->scene, solid, &stay).id != GS_NONE))
            return true;
    }
    gs_passage own = stay;
    own.radius = one->actor.model->radius;
    gs_hit goal = GS_NO_HIT;
    gs_look_for_goals(worker, one->actor, &own, GS_ZERO, GS_ZERO, &goal);
    if (goal.id == GS_NONE)
        gs_cross_zones(worker, one->actor, &own);
    one->actor.cache->last_position = body->position;
    return goal.id != GS_NONE;
}

static gs_collider_status status_of(gs_worker *worker, const gs_collider *one)
{
    const gs_footing *footing = &one->actor.state->footing;
    if (footing->holed || footing->going == GS_ON_COURSE)
        return GS_COLLIDER_OUT;
    if (one->pile->asleep)
        return gs_asleep(worker, one->actor) || !is_disturbed(worker, one) ? GS_COLLIDER_ASLEEP
                                                                           : GS_COLLIDER_PILED;
    if (one->pile->pressed)
        return GS_COLLIDER_PILED;
    return footing->going != GS_PILED && gs_asleep(worker, one->actor) ? GS_COLLIDER_DOZING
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
    const double fastest = gs_max(a->haste, b->haste);
    const double smaller = gs_min(a->course.radius, b->course.radius);
    *speed = gs_max(closing, fastest);
    return MARGIN * (a->course.radius + b->course.radius) +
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

void gs_colliders_sort_out(gs_colliders *all)
{
    all->free.count = all->piled.count = all->asleep = 0;
    size_t pressed = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        gs_collider *one = &all->items[i];
        const gs_collider_status was = one->status;
        one->status = status_of(all->worker, one);
        one->member = GS_NONE;
        one->turns = one->effort = 0;
        const bool still = one->status == GS_COLLIDER_ASLEEP || one->status == GS_COLLIDER_DOZING;
        if (!still || was != one->status ||
            !gs_equal(one->course.position, one->actor.state->position))
            gs_collider_hold(all, i);
        all->asleep += one->status == GS_COLLIDER_ASLEEP;
        pressed += one->status == GS_COLLIDER_PILED;
        if (one->status == GS_COLLIDER_OUT) {
            if (one->actor.state->footing.holed)
                gs_ride_goal(all->worker, one->actor, 1);
            one->course.radius = 0;
        } else if (!still) {
            all->free.items[all->free.count++] = i;
        }
    }
    if (pressed == 0 && (all->asleep == 0 || all->free.count == 0))
        return;
    for (const uint32_t *i = all->free.items; i < all->free.items + all->free.count; i++) {
        const gs_collider *one = &all->items[*i];
        const gs_body *body = one->actor.state;
        gs_ball_index_place(&all->index, *i,
                            reach_of(one, body->position, body->velocity, all->worker->dt));
    }
    all->worker->out_of_memory |= !gs_ball_index_tidy(&all->index, all->free.count);
    for (const uint32_t *i = all->free.items; i < all->free.items + all->free.count; i++) {
        const gs_collider *one = &all->items[*i];
        const bool roused = one->pile->asleep;
        if (one->status == GS_COLLIDER_PILED)
            join_pile(all, *i);
        else if (all->asleep > 0)
            join_if_about_to_wake(all, *i);
        /* It may have been taken from under others. */
        if (roused)
            wake_near(all, gs_box_around(gs_from_floats(one->pile->bed),
                                         gs_splat(one->course.radius * (1 + 2 * MARGIN))));
    }
}

static uint32_t enlist(gs_colliders *all, uint32_t collider)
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
                                   MARGIN * one->course.radius);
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
            (gs_pair){member, enlist(all, all->ids[i]), normal, gap};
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
        gs_island island = {.first_pair = (uint32_t)all->pairs.count};
        island.first = enlist(all, all->piled.items[i]);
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
        all->worker->out_of_memory |= !gs_ball_index_tidy(&all->index, all->piled.count);
        const double steps = gs_clamp(find_islands(all, (1 - moment) * dt), 1, MOST_STEPS - step);
        const double end = steps > 1 ? moment + (1 - moment) / steps : 1;
        for (size_t i = 0; i < all->islands.count && !all->worker->out_of_memory; i++)
            gs_step_island(all, &all->islands.items[i], moment, end);
        moment = end;
    }
}

/* The square of its speed within its island, as a share of a slow one's. */
static double unrest_of(const gs_collider *one, const gs_island *island)
{
    return gs_length_squared(gs_sub(one->velocity, island->carry)) /
           gs_max(gs_slow_squared(one), 1e-100);
}

/* A character that leans on others may go on pushing them, however slowly. */
static bool is_pushing(const gs_collider *one, const gs_island *island)
{
    return one->steps && one->loaded && gs_distance(one->velocity, island->carry) >= GS_CRAWL;
}

/* Whether an island has come to rest. */
static bool calm_down(gs_colliders *all, const gs_island *island)
{
    bool may_stop = true;
    bool loaded = false;
    double unrest = 0;
    double growth = 0;
    for (uint32_t i = island->first; i < island->end; i++) {
        const uint32_t collider = all->members.items[i].collider;
        const gs_collider *one = &all->items[collider];
        const bool rolls_by = !one->loaded && all->moves[collider].move.footing.ground != GS_NONE;
        const double own = unrest_of(one, island);
        may_stop &= own <= (rolls_by ? 4 : GS_RATTLING * GS_RATTLING) && !one->pile->crowded &&
                    !is_pushing(one, island);
        loaded |= one->loaded;
        unrest += own;
        growth += gs_length_squared(gs_sub(one->velocity, island->carry)) - one->energy - 1e-14;
    }
    const bool slow = unrest <= island->end - island->first;
    for (uint32_t i = island->first; i < island->end; i++) {
        gs_pile_state *pile = all->items[all->members.items[i].collider].pile;
        pile->calm =
            slow ? (float)gs_min((double)pile->calm + all->worker->dt, SECONDS_TO_SLEEP) : 0;
        may_stop &= (double)pile->calm == SECONDS_TO_SLEEP;
    }
    return may_stop && loaded && growth <= 0;
}

/* A character has only been given its velocity, and moves itself. */
static void finish_character(gs_collider *one, gs_move *move, const gs_island *island, bool calm)
{
    const gs_body *body = one->actor.state;
    const gs_vec3 way = gs_sub(gs_sub(one->course.position, one->correction), body->position);
    const gs_hit hit = gs_scene_cast(move->worker->scene, GS_LAYER_SOLIDS, body->position,
                                     one->correction, one->actor.model->radius);
    gs_move_go(move, gs_scale(one->correction, hit.fraction), 0);
    if (one->loaded)
        one->steps->push(move, gs_sub(gs_scale(way, 1 / move->worker->dt), body->velocity), false);
    move->settled = (calm || body->footing.resting) && one->loaded && !is_pushing(one, island);
    if (move->settled && move->footing.ground == GS_NONE)
        move->footing.carry = island->carry;
    gs_move_on(one->steps, move);
}

static void finish_ball(gs_collider *one, gs_ball *ball, const gs_island *island, bool calm,
                        bool sleeps)
{
    gs_move *move = &ball->move;
    gs_body *body = one->actor.state;
    const bool borne = one->loaded || move->footing.held_count > 0;
    const bool rests = calm || (body->footing.resting && borne && unrest_of(one, island) <= 1);
    gs_move_depenetrate(move, ball->unsure);
    gs_store_spin(one->actor, calm ? GS_ZERO : ball->rim, ball->turned);
    move->footing.going = borne || calm ? GS_PILED : GS_FLYING;
    if (move->footing.ground == GS_NONE && borne)
        move->footing.carry = island->carry;
    gs_move_close(move, rests);
    body->velocity = sleeps ? GS_ZERO : one->velocity;
    one->pile->asleep = sleeps;
    if (sleeps) {
        gs_to_floats(one->pile->bed, body->position);
        gs_to_floats(one->pile->gravity, body->gravity.acceleration);
    }
}

static void finish_island(gs_colliders *all, const gs_island *island)
{
    const bool calm = calm_down(all, island);

    /* A character never sleeps, so nothing would wake what it held up when it went. */
    bool may_sleep = calm && !island->moved;
    for (uint32_t i = island->first; i < island->end && may_sleep; i++) {
        const gs_collider *one = &all->items[all->members.items[i].collider];
        may_sleep = !(one->steps && one->loaded);
    }
    for (uint32_t i = island->first; i < island->end; i++) {
        const gs_member *member = &all->members.items[i];
        gs_collider *one = &all->items[member->collider];
        gs_ball *ball = &all->moves[member->collider];
        if (one->course.radius == 0)
            continue;
        const bool sleeps = may_sleep && !one->steps;
        one->pile->pressed = !sleeps && (one->loaded || one->pile->crowded);
        if (one->steps)
            finish_character(one, &ball->move, island, calm);
        else
            finish_ball(one, ball, island, calm, sleeps);
    }
}

void gs_step_piles(gs_colliders *all)
{
    if (all->piled.count == 0)
        return;
    take_steps(all);
    for (size_t i = 0; i < all->islands.count && !all->worker->out_of_memory; i++)
        finish_island(all, &all->islands.items[i]);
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
