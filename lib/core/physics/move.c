#include "core/physics/move.h"

#include "core/level/solids.h"
#include "core/physics/crossings.h"
#include "core/physics/friction.h"
#include "core/physics/goal.h"
#include "core/physics/surfaces.h"

gs_hit gs_move_sweep_solids(const gs_move *move, const gs_passage *passage)
{
    const double travel = gs_length(passage->delta);
    const gs_near_query query = {passage->from, passage->radius + travel, travel};
    return gs_sweep_solids(move->worker->scene,
                           gs_actor_near(move->worker, move->actor, GS_LAYER_SOLIDS, &query),
                           passage);
}

void gs_move_open(gs_move *move, gs_worker *worker, gs_actor actor)
{
    const gs_body *body = actor.state;
    move->worker = worker;
    move->actor = actor;
    move->start = body->position;
    move->spent = 0;
    move->acceleration = body->gravity.acceleration;
    move->speed_before =
        actor.model->drag < 1 ? gs_distance(body->velocity, body->footing.carry) : 0;
    move->pinned = body->footing.crushed;
    move->settled = false;
    move->contacts.count = move->hits = move->hits_here = 0;
    move->footing = GS_AIRBORNE;
    actor.cache->sleep_epoch = 0;
    actor.cache->last_position = body->position;
}

static inline gs_hit sweep_until(gs_move *move, double end)
{
    gs_worker *worker = move->worker;
    const gs_body *body = move->actor.state;
    const gs_passage rest = gs_move_passage(
        move, gs_scale(body->velocity, (end - move->spent) * worker->dt), move->spent, end);
    const double travel = gs_length(body->velocity) * worker->dt * end;
    const gs_near_query query = {body->position, rest.radius + travel, travel};
    gs_hit hit = gs_sweep_solids(
        worker->scene, gs_actor_near(worker, move->actor, GS_LAYER_SOLIDS, &query), &rest);
    if (gs_scene_has_goals(worker->scene))
        gs_look_for_goals(worker, move->actor, &rest, body->velocity, GS_ZERO, &hit);
    return hit;
}

gs_hit gs_move_sweep(gs_move *move)
{
    return sweep_until(move, 1);
}

gs_hit gs_move_sweep_until(gs_move *move, double end)
{
    return sweep_until(move, end);
}

bool gs_footing_holds(const gs_footing *footing, gs_vec3 normal)
{
    for (int i = 0; i < footing->held_count; i++)
        if (gs_same_surface(footing->held[i], normal))
            return true;
    return false;
}

void gs_footing_hold(gs_footing *footing, gs_vec3 normal)
{
    int slot = 0;
    while (slot < footing->held_count && slot < GS_MOST_HELD - 1 &&
           !gs_same_surface(footing->held[slot], normal))
        slot++;
    footing->held[slot] = normal;
    footing->held_count += slot == footing->held_count;
}

double gs_move_rebound(const gs_move *move, uint32_t solid, gs_vec3 normal, double inward)
{
    const double restitution =
        gs_material_met(move->worker, move->actor, move->actor.state->position, solid, normal)
            .restitution;

    /* The velocity of a tick is the true one at its middle. Reflecting that of the moment itself
     * keeps a perfect bounce from gaining or losing height. */
    const double pressing = -gs_dot(move->acceleration, normal) * move->worker->dt;
    const double since_middle = pressing * (move->spent - 0.5);
    const double rebound = restitution * (inward + since_middle);
    const double push = inward + rebound + since_middle;
    return restitution == 0 || rebound <= gs_max(1.5 * pressing, 1e-6) || push <= inward ? 0 : push;
}

bool gs_move_enters_goal(gs_move *move, const gs_hit *hit)
{
    const gs_scene *scene = move->worker->scene;
    if (gs_scene_item(scene, hit->id)->role != GS_GOAL)
        return false;
    move->footing.goal = hit->id;
    move->footing.holed = true;
    gs_log_event(move->worker, move->actor, GS_EVENT_GOAL, gs_item_party(scene, hit->id),
                 move->spent);
    return true;
}

static bool has_sunk(const gs_move *move)
{
    gs_worker *worker = move->worker;
    const gs_actor actor = move->actor;
    const gs_near_query query = {actor.state->position, actor.model->radius,
                                 gs_length(actor.state->velocity) * worker->dt};
    const gs_id_view near = gs_actor_near(worker, actor, GS_LAYER_SOLIDS, &query);
    for (size_t i = 0; i < near.count; i++) {
        const gs_item *solid = gs_scene_item(worker->scene, near.ids[i]);
        if (gs_may_sink_into(solid) &&
            gs_solid_gap(worker->scene, near.ids[i], query.centre, query.radius).gap <
                -gs_slop(gs_largest(query.centre)))
            return true;
    }
    return false;
}

bool gs_move_has_stopped(const gs_move *move)
{
    const gs_body *body = move->actor.state;
    const bool damped = move->actor.model->drag < 1;
    const bool can_stay = gs_is_zero(move->acceleration) ? damped || move->footing.held_count > 0
                                                         : move->footing.ground != GS_NONE;
    if (!can_stay)
        return false;
    const double speed = gs_distance(body->velocity, move->footing.carry);
    return speed < GS_STILL ||
           (damped && speed <= move->speed_before && move->speed_before < GS_STOP_SPEED);
}

void gs_ride_goal(gs_worker *worker, gs_actor actor, double share)
{
    gs_body *body = actor.state;
    body->velocity = gs_surface_velocity(worker, body->footing.goal, body->position);
    const gs_vec3 delta = gs_scale(body->velocity, share * worker->dt);
    gs_cross_zones(
        worker, actor,
        &(gs_passage){body->position, delta, actor.model->radius, 1 - share, 1, body->position});
    actor.cache->last_position = body->position;
    body->position = gs_add(body->position, delta);
    body->footing.carry = body->velocity;
    body->footing.resting = true;
}

void gs_move_stay_in_goal(gs_move *move)
{
    move->actor.state->footing = move->footing;
    gs_ride_goal(move->worker, move->actor, 1 - move->spent);
}

void gs_move_depenetrate(gs_move *move, bool may_overlap)
{
    if (!may_overlap && !has_sunk(move))
        return;
    gs_worker *worker = move->worker;
    gs_body *body = move->actor.state;
    const gs_clearance place =
        gs_depenetrate(worker->scene, body->position, move->actor.model->radius,
                       body->footing.crushed, worker->ids);
    if (!gs_equal(place.centre, body->position))
        gs_move_go(move, gs_sub(place.centre, body->position), 0);
    move->footing.crushed = place.crusher != GS_NONE;
    if (move->footing.crushed && !body->footing.crushed)
        gs_log_event(worker, move->actor, GS_EVENT_CRUSH,
                     gs_item_party(worker->scene, place.crusher), 1);
}

void gs_move_close(gs_move *move, bool resting)
{
    gs_body *body = move->actor.state;
    gs_footing *footing = &move->footing;
    footing->resting = resting;
    if (footing->resting)
        body->velocity = footing->carry;
    const gs_party ground = gs_item_party(move->worker->scene, footing->ground);
    if (footing->ground != GS_NONE && body->footing.ground == GS_NONE)
        gs_log_event(move->worker, move->actor, GS_EVENT_LAND, ground, 1);
    if (footing->resting && !body->footing.resting)
        gs_log_event(move->worker, move->actor, GS_EVENT_REST, ground, 1);
    const uint32_t goal = body->footing.goal;
    const bool lingers = goal != GS_NONE && gs_goal_holds(move->worker->scene, goal, body->position,
                                                          move->actor.model->radius);
    footing->goal = lingers ? goal : GS_NONE;
    body->footing = *footing;
}

void gs_find_footing(gs_worker *worker, gs_actor actor)
{
    gs_body *body = actor.state;
    const gs_vec3 down = gs_unit_or(body->gravity.acceleration, GS_ZERO);
    const gs_hit below = gs_scene_cast(worker->scene, GS_LAYER_SOLIDS, body->position,
                                       gs_scale(down, 1e-5), actor.model->radius);
    body->footing = GS_AIRBORNE;
    if (below.id != GS_NONE && -gs_dot(below.normal, down) >= GS_FLATTEST_WALL_COSINE &&
        gs_dot(body->velocity, below.normal) < 1e-6) {
        body->footing.ground = below.id;
        body->footing.normal = below.normal;
    }
}
