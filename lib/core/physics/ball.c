#include "core/physics/ball.h"

#include "core/physics/goal.h"

/* The iteration budget: legs in a tick, and in a row that take no time. */
enum { MOST_LEGS = 10000, MOST_LEGS_HERE = 64 };

static inline bool rides(const gs_move *move)
{
    const uint32_t ground = move->actor.state->footing.ground;
    return ground != GS_NONE && !move->pinned && gs_scene_moved(move->worker->scene, ground);
}

/* A velocity over its ground, as that carries it in this tick. */
GS_KERNEL gs_vec3 carried(const gs_move *move, gs_vec3 own)
{
    const gs_footing *footing = &move->actor.state->footing;
    if (rides(move))
        return gs_add(gs_scene_turn(move->worker->scene, footing->ground, own),
                      gs_surface_velocity(move->worker, footing->ground, move->start));
    /* With no ground it may be on a pile of balls that rides a solid. */
    return footing->ground == GS_NONE && !gs_is_zero(footing->carry) ? gs_add(own, footing->carry)
                                                                     : own;
}

/* Whether a ball that has been put somewhere, or struck, sets off along a surface or into one. */
static bool starts_in_touch(gs_ball *ball, gs_vec3 velocity)
{
    const gs_contact_query from = gs_ball_query(ball, 0);
    gs_find_manifold(&ball->manifold, &from, gs_skin(from.centre, from.actor.model->radius));
    for (int i = 0; i < ball->manifold.count; i++) {
        const gs_contact_point *point = &ball->manifold.points[i];
        const gs_vec3 own = gs_add_scaled(velocity, point->shift, -1 / from.worker->dt);
        if (gs_dot(own, point->normal) <= 1e-6 * gs_length(own) + GS_STILL)
            return true;
    }
    return false;
}

void gs_ball_open(gs_ball *ball, gs_worker *worker, gs_actor actor)
{
    gs_move *move = &ball->move;
    gs_body *body = actor.state;
    const gs_spin *spin = actor.spin;
    const double drag = actor.model->drag;
    gs_move_open(move, worker, actor);
    ball->rim = spin ? gs_scale(spin->rate, actor.model->radius * drag) : GS_ZERO;
    ball->turned = GS_ZERO;
    ball->touching = ball->has_moved = ball->may_overlap = ball->manifold.sweeps_exact = false;
    ball->legs = ball->legs_here = 0;
    body->velocity = carried(move, gs_scale(gs_sub(body->velocity, body->footing.carry), drag));
    if (rides(move)) {
        move->acceleration = gs_scene_turn(worker->scene, body->footing.ground, move->acceleration);
        ball->rim = gs_scene_turn(worker->scene, body->footing.ground, ball->rim);
    }
}

void gs_ball_begin(gs_ball *ball, gs_worker *worker, gs_actor actor)
{
    gs_body *body = actor.state;
    const gs_vec3 own = gs_sub(body->velocity, body->footing.carry);
    gs_ball_open(ball, worker, actor);
    ball->flying = body->footing.going == GS_FLYING ||
                   (body->footing.going == GS_LAUNCHED && !starts_in_touch(ball, body->velocity));
    if (ball->flying)
        body->velocity = carried(
            &ball->move, gs_scale(gs_add_scaled(own, body->gravity.acceleration, worker->dt),
                                  actor.model->drag));
}

void gs_ball_end_flight(gs_ball *ball)
{
    if (!ball->flying)
        return;
    const gs_move *move = &ball->move;
    gs_body *body = move->actor.state;
    const double gone = move->spent;
    const bool at_launch = gone == 0 && body->footing.going == GS_LAUNCHED;
    const gs_vec3 gain = gs_scale(move->acceleration, move->worker->dt * move->actor.model->drag);
    body->velocity = gs_add_scaled(body->velocity, gain, at_launch ? -1 : gone - 0.5);
    ball->flying = false;

    /* Within a tick the straight step lies below the true arc, where the ball would fall faster. */
    const double fallen = gs_length_squared(gain) * gone * (1 - gone);
    if (fallen > 0) {
        const gs_vec3 down = gs_unit_or(gain, GS_ZERO);
        const double falling = gs_dot(body->velocity, down);
        body->velocity = gs_add_scaled(
            body->velocity, down, copysign(sqrt(falling * falling + fallen), falling) - falling);
    }
}

/* False if it would meet a solid. */
static bool plan_flight(gs_ball *ball)
{
    gs_move *move = &ball->move;
    const gs_hit hit = gs_move_sweep(move);
    if (hit.id != GS_NONE && gs_scene_item(move->worker->scene, hit.id)->role != GS_GOAL)
        return false;
    const double share = hit.fraction * (1 - move->spent);
    const double seconds = share * move->worker->dt;
    gs_leg_start(&ball->leg, seconds, GS_ZERO);
    ball->leg.end = hit.id == GS_NONE ? 1 : move->spent + share;
    ball->leg.delta = gs_scale(move->actor.state->velocity, seconds);
    ball->leg.goal = hit.id;
    return true;
}

bool gs_ball_plan(gs_ball *ball)
{
    const gs_move *move = &ball->move;
    if (move->spent == 1 || move->footing.holed || ++ball->legs > MOST_LEGS ||
        ++ball->legs_here > MOST_LEGS_HERE)
        return false;
    if (ball->flying && plan_flight(ball))
        return true;
    gs_ball_end_flight(ball);
    gs_ball_resolve_contacts(ball);
    gs_ball_find_forces(ball);
    gs_ball_cut_leg(ball);
    return true;
}

void gs_ball_advance(gs_ball *ball, double moment)
{
    gs_move *move = &ball->move;
    gs_body *body = move->actor.state;
    const gs_leg *leg = &ball->leg;
    const bool whole = moment >= leg->end;
    const double seconds = whole ? leg->seconds : (moment - move->spent) * move->worker->dt;
    const gs_vec3 delta =
        whole ? leg->delta
              : gs_scale(gs_add_scaled(body->velocity, leg->acceleration, seconds / 2), seconds);
    gs_move_go(move, delta, moment - move->spent);
    move->spent = moment;
    ball->legs_here = seconds > 1e-9 ? 0 : ball->legs_here;
    if (!ball->flying)
        body->velocity = gs_add_scaled(body->velocity, leg->acceleration, seconds);
    if (gs_inertia(move->actor) > 0) {
        const gs_vec3 change = gs_scale(leg->rim_acceleration, seconds);
        ball->turned = gs_add_scaled(ball->turned, gs_add_scaled(ball->rim, change, 0.5), seconds);
        ball->rim = gs_add(ball->rim, change);
    }
    if (whole && leg->goal != GS_NONE)
        gs_move_enters_goal(move, &(gs_hit){.id = leg->goal});
    else if (leg->curved && seconds > 0)
        gs_ball_follow_curve(ball);
}

/* What is left of a sinking, or of a squeeze, is dealt with where the tick ends. */
static void depenetrate(gs_ball *ball)
{
    gs_move *move = &ball->move;
    if (ball->may_overlap && move->spent == 1) {
        ball->may_overlap = false;
        gs_ball_resolve_contacts(ball);
        ball->may_overlap |=
            ball->manifold.count > 0 &&
            ball->manifold.points[0].gap < -gs_skin(move->start, move->actor.model->radius);
    }
    if (ball->may_overlap || ball->flying || !ball->manifold.sweeps_exact)
        gs_move_depenetrate(move, ball->may_overlap);
}

void gs_ball_finish(gs_ball *ball)
{
    gs_move *move = &ball->move;
    gs_body *body = move->actor.state;
    if (move->footing.holed) {
        gs_move_stay_in_goal(move);
        gs_store_spin(move->actor, GS_ZERO, ball->turned);
        return;
    }
    depenetrate(ball);
    if (!ball->flying && !ball->touching)
        body->velocity = gs_add_scaled(body->velocity, move->acceleration, -move->worker->dt / 2);
    move->footing.going = ball->touching ? GS_SUPPORTED : GS_FLYING;
    const bool rests =
        !ball->has_moved && gs_largest(ball->rim) < GS_STOP_SPEED && gs_move_has_stopped(move);
    gs_store_spin(move->actor, rests ? GS_ZERO : ball->rim, ball->turned);
    gs_move_close(move, rests);
}

void gs_move_body(gs_worker *worker, gs_actor actor)
{
    if (actor.state->footing.holed) {
        gs_ride_goal(worker, actor, 1);
        return;
    }
    gs_ball ball;
    gs_ball_begin(&ball, worker, actor);
    while (gs_ball_plan(&ball))
        gs_ball_advance(&ball, ball.leg.end);
    gs_ball_finish(&ball);
}

/* The work along `way` that `before` leaves out, by the trapezoid rule. On level ground, such as a
 * planet's, the whole is known to be none; the way then lies between the two horizons. */
static double missing_work(const gs_body *body, gs_vec3 before, gs_vec3 way)
{
    const gs_vec3 now = body->gravity.acceleration;
    const gs_vec3 change = gs_sub(now, before);
    const double lean = gs_largest(gs_flatten(now, body->footing.normal));
    const bool level = body->footing.ground != GS_NONE && lean <= 1e-6 * gs_largest(now) &&
                       fabs(gs_dot(gs_add(now, before), way)) <= gs_length(change) * gs_length(way);
    return level ? -gs_dot(before, way) : gs_dot(change, way) / 2;
}

void gs_ball_correct_work(const gs_worker *worker, gs_actor actor, gs_vec3 before)
{
    gs_body *body = actor.state;
    const gs_footing *footing = &body->footing;
    if (footing->ground != GS_NONE && gs_scene_moved(worker->scene, footing->ground))
        before = gs_scene_turn(worker->scene, footing->ground, before);
    const gs_vec3 way = gs_add_scaled(gs_sub(body->position, actor.cache->last_position),
                                      footing->carry, -worker->dt);
    const double work = missing_work(body, before, way);
    gs_spin *spin = actor.spin;
    const double radius = actor.model->radius;
    gs_velocities own = {gs_sub(body->velocity, footing->carry),
                         spin ? gs_scale(spin->rate, radius) : GS_ZERO};
    const gs_vec3 normal = footing->ground != GS_NONE ? footing->normal : footing->held[0];
    const bool rolls = spin && gs_largest(gs_slip(&own, normal)) <= GS_STILL;
    gs_do_work(&own, normal, gs_inertia(actor), rolls, work);
    body->velocity = gs_add(own.linear, footing->carry);
    if (rolls)
        spin->rate = gs_scale(own.rim, 1 / radius);
}
