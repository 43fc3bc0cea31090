/* The end of an island's tick: coming to rest, falling asleep, and what wakes it. */
#include "core/physics/colliders.h"

#include "core/physics/goal.h"

/* An island sleeps once it has been slow on the whole for this long, unless it is gathering speed.
 */
#define SECONDS_TO_SLEEP 0.25

/* The square of its speed within its island, as a share of a slow one's. */
static double motion_of(const gs_collider *one, const gs_island *island)
{
    return gs_length_squared(gs_sub(one->velocity, island->carry)) /
           gs_max(gs_slow_squared(one), 1e-100);
}

/* A character that presses on others may go on pushing them, however slowly. */
static bool is_pushing(const gs_collider *one, const gs_island *island)
{
    return one->steps && one->loaded && gs_distance(one->velocity, island->carry) >= GS_STOP_SPEED;
}

/* Whether an island has come to rest. */
static bool update_rest(gs_colliders *all, const gs_island *island)
{
    bool may_stop = true;
    bool loaded = false;
    double motion = 0;
    double growth = 0;
    for (uint32_t i = island->first; i < island->end; i++) {
        const uint32_t collider = all->members.items[i].collider;
        const gs_collider *one = &all->items[collider];
        const bool rolls_by = !one->loaded && all->moves[collider].move.footing.ground != GS_NONE;
        const double own = motion_of(one, island);
        may_stop &= own <= (rolls_by ? 4 : GS_OUTLIER_RATIO * GS_OUTLIER_RATIO) &&
                    !one->pile->crowded && !is_pushing(one, island);
        loaded |= one->loaded;
        motion += own;
        growth += gs_length_squared(gs_sub(one->velocity, island->carry)) - one->energy - 1e-14;
    }
    const bool slow = motion <= island->end - island->first;
    for (uint32_t i = island->first; i < island->end; i++) {
        gs_pile_state *pile = all->items[all->members.items[i].collider].pile;
        pile->slow_time =
            slow ? (float)gs_min((double)pile->slow_time + all->worker->dt, SECONDS_TO_SLEEP) : 0;
        may_stop &= (double)pile->slow_time == SECONDS_TO_SLEEP;
    }
    return may_stop && loaded && growth <= 0;
}

/* A character has only been given its velocity, and moves itself. */
static void finish_character(gs_collider *one, gs_move *move, const gs_island *island, bool at_rest)
{
    const gs_body *body = one->actor.state;
    const gs_vec3 way = gs_sub(gs_sub(one->course.position, one->correction), body->position);
    const gs_hit hit = gs_scene_cast(move->worker->scene, GS_LAYER_SOLIDS, body->position,
                                     one->correction, one->actor.model->radius);
    gs_move_go(move, gs_scale(one->correction, hit.fraction), 0);
    if (one->loaded)
        one->steps->push(move, gs_sub(gs_scale(way, 1 / move->worker->dt), body->velocity), false);
    move->settled = (at_rest || body->footing.resting) && one->loaded && !is_pushing(one, island);
    if (move->settled && move->footing.ground == GS_NONE)
        move->footing.carry = island->carry;
    gs_move_on(one->steps, move);
}

static void finish_ball(gs_collider *one, gs_ball *ball, const gs_island *island, bool at_rest,
                        bool sleeps)
{
    gs_move *move = &ball->move;
    gs_body *body = one->actor.state;
    const bool borne = one->loaded || move->footing.held_count > 0;
    const bool rests = at_rest || (body->footing.resting && borne && motion_of(one, island) <= 1);
    gs_move_depenetrate(move, ball->may_overlap);
    gs_store_spin(one->actor, at_rest ? GS_ZERO : ball->rim, ball->turned);
    move->footing.going = borne || at_rest ? GS_PILED : GS_FLYING;
    if (move->footing.ground == GS_NONE && (borne || sleeps))
        move->footing.carry = island->carry;
    gs_move_close(move, rests);
    body->velocity = sleeps ? body->footing.carry : one->velocity;
    one->pile->asleep = sleeps;
    if (sleeps) {
        gs_to_floats(one->pile->sleep_position, body->position);
        gs_to_floats(one->pile->gravity, body->gravity.acceleration);
    }
}

/* Whether all its solids have one velocity, which is that of the last tick. Seen from them, they
 * then stand still. */
static bool has_steady_solids(const gs_colliders *all, const gs_island *island)
{
    const gs_body *body = all->items[all->members.items[island->first].collider].actor.state;
    const gs_box box =
        gs_box_include(gs_box_include(island->surfaces, island->carry), body->footing.carry);
    return gs_same_carry(all->worker, body, box.min, box.max);
}

void gs_finish_island(gs_colliders *all, const gs_island *island)
{
    const bool at_rest = update_rest(all, island);

    /* A character never sleeps, so nothing would wake what it held up when it went. */
    bool may_sleep = at_rest && has_steady_solids(all, island);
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
            finish_character(one, &ball->move, island, at_rest);
        else
            finish_ball(one, ball, island, at_rest, sleeps);
    }
}

bool gs_sleeper_is_disturbed(gs_worker *worker, const gs_collider *one)
{
    const gs_body *body = one->actor.state;
    const gs_vec3 gravity = gs_from_floats(one->pile->gravity);
    if (!body->footing.resting ||
        gs_distance(body->gravity.acceleration, gravity) > 1e-3 * gs_length(gravity))
        return true;
    const double radius = one->actor.model->radius * (1 + GS_PILE_MARGIN);
    const gs_vec3 carry = body->footing.carry;
    const bool rides = !gs_is_zero(carry);
    const gs_passage stay = {body->position, gs_scale(carry, worker->dt), radius, 0, 1,
                             body->position};
    const double travel = rides ? gs_length(stay.delta) : 0;
    const gs_id_view near =
        gs_actor_near(worker, one->actor, GS_LAYER_SOLIDS,
                      &(gs_near_query){body->position, radius + travel, travel});
    for (size_t i = 0; i < near.count; i++) {
        const gs_id_view solid = {&near.ids[i], 1};
        const bool moves =
            rides ? !gs_same_carry(worker, body, carry,
                                   gs_surface_velocity(worker, near.ids[i], body->position))
                  : gs_scene_moved(worker->scene, near.ids[i]);
        if (moves && (gs_nearest_of_solids(worker->scene, solid, &stay, 0, NULL).id != GS_NONE ||
                      gs_sweep_solids(worker->scene, solid, &stay).id != GS_NONE))
            return true;
    }
    gs_passage own = stay;
    own.radius = one->actor.model->radius;
    gs_hit goal = GS_NO_HIT;
    gs_look_for_goals(worker, one->actor, &own, carry, GS_ZERO, &goal);
    if (goal.id == GS_NONE && !rides)
        gs_cross_zones(worker, one->actor, &own);
    one->actor.cache->last_position = body->position;
    return goal.id != GS_NONE;
}

void gs_carry_riders(gs_colliders *all, double begin, double end)
{
    for (const uint32_t *i = all->riders.items; i < all->riders.items + all->riders.count; i++) {
        gs_collider *one = &all->items[*i];
        gs_body *body = one->actor.state;
        if (one->status != GS_COLLIDER_ASLEEP)
            continue;
        const gs_vec3 delta = gs_scale(body->footing.carry, (end - begin) * all->worker->dt);
        gs_cross_zones(
            all->worker, one->actor,
            &(gs_passage){body->position, delta, one->course.radius, begin, end, body->position});
        body->position = gs_add(body->position, delta);
        gs_to_floats(one->pile->sleep_position, body->position);
        gs_collider_hold(all, *i);
    }
}
