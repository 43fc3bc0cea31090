/* How long a leg lasts. */
#include "core/physics/ball.h"

#include "core/level/solids.h"
#include "core/physics/goal.h"
#include "core/physics/surfaces.h"

/* The most that a curved surface turns under one leg, in radians, and the cosine of twice that. */
#define MOST_TURN (1.0 / 12)
#define TURNED_COSINE 0.986

/* A leg goes this share of the radius past the end of a face, so that the next finds what follows.
 */
#define OVERSHOOT 1e-4

static gs_vec3 path_for(gs_vec3 velocity, gs_vec3 acceleration, double seconds)
{
    return gs_scale(gs_add_scaled(velocity, acceleration, seconds / 2), seconds);
}

/* The leg as a surface sees it. */
static gs_vec3 path_over(const gs_ball *ball, gs_vec3 surface)
{
    return path_for(gs_sub(ball->move.actor.state->velocity, surface), ball->leg.acceleration,
                    ball->leg.seconds);
}

static void cut_to(gs_ball *ball, double seconds)
{
    ball->leg.seconds = gs_min(ball->leg.seconds, seconds);
}

/* The first time at which a height of `height`, with that speed and acceleration, falls to zero. */
static double time_to_fall(double height, double speed, double acceleration)
{
    const double spread = speed * speed - 2 * acceleration * height;
    if (spread < 0 || (speed >= 0 && acceleration >= 0))
        return GS_FOREVER;
    return speed < 0 ? 2 * height / (sqrt(spread) - speed) : (speed + sqrt(spread)) / -acceleration;
}

/* Sweeps go along the chord, so the arc must stay near it. */
static void keep_near_chord(gs_ball *ball)
{
    const gs_vec3 velocity = ball->move.actor.state->velocity;
    const gs_vec3 acceleration = ball->leg.acceleration;
    const double give = 0.9 * GS_GIVE * ball->move.actor.model->radius;
    const double seconds = ball->leg.seconds;
    if (2 * gs_largest(acceleration) * seconds * seconds <= 8 * give)
        return;
    const double speed_squared = gs_length_squared(velocity);
    const double slowing = -gs_dot(velocity, acceleration);
    if (speed_squared <= GS_STILL * GS_STILL)
        return;
    if (slowing * seconds > speed_squared * (1 + 1e-9))
        cut_to(ball, speed_squared / slowing);
    const double swerve = gs_length(gs_cross(velocity, acceleration)) / sqrt(speed_squared);
    if (swerve > 0)
        cut_to(ball, sqrt(8 * give / swerve));
}

/* Ends the leg just past a share of `delta`, its way over a surface. */
GS_KERNEL void cut_to_share(gs_ball *ball, gs_vec3 surface, gs_vec3 delta, double share)
{
    if (share >= 1)
        return;
    const double length = gs_length(delta);
    const gs_vec3 own = gs_sub(ball->move.actor.state->velocity, surface);
    cut_to(ball, time_to_fall(share * length + OVERSHOOT * ball->move.actor.model->radius,
                              -gs_dot(own, delta) / length,
                              -gs_dot(ball->leg.acceleration, delta) / length));
}

static void keep_to_face(gs_ball *ball, const gs_contact_query *from, int index)
{
    const gs_contact_point *point = &ball->manifold.points[index];
    const gs_vec3 surface = ball->supports[index].surface;
    const gs_vec3 delta = path_over(ball, surface);
    const gs_beside sphere = gs_beside_solid(from, point);
    cut_to_share(ball, surface, delta, gs_face_run(&sphere, point->piece, &delta));
}

/* Whether the leg ends near enough to a curved surface to be put back on it. */
static bool ends_on_curve(const gs_ball *ball, const gs_contact_query *from, int index)
{
    const gs_contact_point *point = &ball->manifold.points[index];
    const gs_support *support = &ball->supports[index];
    gs_beside sphere = gs_beside_solid(from, point);
    sphere.centre = gs_add(sphere.centre, path_over(ball, support->surface));
    const gs_piece there = gs_piece_at(&sphere, point->piece);
    const double give = 2 * GS_GIVE * sphere.radius;
    const double weight = gs_max(support->load, 0) + gs_length(ball->move.acceleration);
    const double fall =
        weight * ball->leg.seconds * ball->leg.seconds + gs_skin(from->centre, sphere.radius);
    const bool smoothed = support->bend != support->curvature;
    return there.gap >= -give && there.gap <= (smoothed ? give : gs_min(give, fall)) &&
           gs_dot(there.normal, point->normal) >= TURNED_COSINE;
}

static void keep_to_curve(gs_ball *ball, const gs_contact_query *from, int index)
{
    gs_support *support = &ball->supports[index];
    const double give = GS_GIVE * from->actor.model->radius;
    const double speed = gs_distance(from->actor.state->velocity, support->surface);
    if (speed <= GS_STILL && gs_is_zero(ball->leg.acceleration))
        return;
    const double curvature = fabs(support->curvature);
    if (curvature > 1e-12)
        cut_to(ball, time_to_fall(gs_min(sqrt(2 * give / curvature), MOST_TURN / curvature), -speed,
                                  -gs_length(ball->leg.acceleration)));
    while (!ends_on_curve(ball, from, index)) {
        if (!(gs_largest(path_over(ball, support->surface)) > give)) {
            support->active = false;
            ball->may_overlap = true;
            return;
        }
        ball->leg.seconds /= 2;
    }
    ball->leg.curved = true;
}

/* A sweep would let it sink into a point that it is leaving, before it told of its return. */
static void stop_at_return(gs_ball *ball, int index)
{
    const gs_contact_point *point = &ball->manifold.points[index];
    const gs_vec3 own = gs_sub(ball->move.actor.state->velocity, ball->supports[index].surface);
    const double leaving = gs_dot(own, point->normal);
    const double bending = ball->supports[index].curvature * gs_length_squared(own);
    if (leaving > 1e-6)
        cut_to(ball,
               time_to_fall(0, leaving, gs_dot(ball->leg.acceleration, point->normal) + bending));
}

static gs_passage passage_of(const gs_ball *ball)
{
    const gs_move *move = &ball->move;
    const double end = move->spent + ball->leg.seconds / move->worker->dt;
    gs_passage passage = gs_move_passage(move, path_over(ball, GS_ZERO), move->spent, end);
    passage.gives = true;
    return passage;
}

static bool falls_back(const gs_ball *ball, int point)
{
    return gs_dot(path_over(ball, ball->supports[point].surface),
                  ball->manifold.points[point].normal) < 0;
}

GS_KERNEL bool may_hit(const gs_ball *ball, gs_vec3 delta)
{
    const double clearance = ball->manifold.clearance;
    if (clearance <= 0 || gs_length_squared(delta) >= clearance * clearance)
        return true;
    for (int i = 0; i < ball->manifold.count; i++)
        if (!ball->supports[i].active && falls_back(ball, i))
            return true;
    return false;
}

static gs_hit sweep(gs_ball *ball, const gs_passage *passage)
{
    gs_move *move = &ball->move;
    gs_hit hit = may_hit(ball, passage->delta) ? gs_move_sweep_solids(move, passage) : GS_NO_HIT;
    if (gs_scene_has_goals(move->worker->scene))
        gs_look_for_goals(move->worker, move->actor, passage, move->actor.state->velocity,
                          gs_scale(ball->leg.acceleration, ball->leg.seconds), &hit);
    return hit;
}

/* When the arc itself comes to the tangent plane at which its chord hit a solid. */
static double time_of_impact(const gs_ball *ball, const gs_passage *passage, const gs_hit *hit)
{
    const gs_move *move = &ball->move;
    const gs_vec3 surface = gs_carry_of(move, hit->id);
    const gs_vec3 chord = gs_add_scaled(passage->delta, surface, -ball->leg.seconds);
    return time_to_fall(gs_max(-gs_dot(chord, hit->normal) * hit->fraction, 0),
                        gs_dot(gs_sub(move->actor.state->velocity, surface), hit->normal),
                        gs_dot(ball->leg.acceleration, hit->normal));
}

/* Returns the leg's chord. */
static gs_vec3 stop_at_first_hit(gs_ball *ball)
{
    enum { MOST_TRIES = 32 };
    gs_leg *leg = &ball->leg;
    const gs_vec3 whole = path_over(ball, GS_ZERO);
    if (!gs_scene_has_goals(ball->move.worker->scene) && !may_hit(ball, whole))
        return whole;
    for (int i = 0; i < MOST_TRIES; i++) {
        const gs_passage passage = passage_of(ball);
        const gs_hit hit = sweep(ball, &passage);
        if (hit.id == GS_NONE)
            return passage.delta;
        const double on_chord = hit.fraction * leg->seconds;
        if (gs_scene_item(ball->move.worker->scene, hit.id)->role == GS_GOAL) {
            leg->goal = hit.id;
            leg->seconds = on_chord;
            return gs_scale(passage.delta, hit.fraction);
        }
        const double on_arc = time_of_impact(ball, &passage, &hit);
        leg->seconds = on_arc < leg->seconds ? on_arc : leg->seconds / 2;
        const gs_vec3 delta = path_over(ball, GS_ZERO);
        /* Beyond where the chord hit, the way has not been swept. */
        if (leg->seconds == on_arc &&
            gs_distance(delta, gs_scale(passage.delta, hit.fraction)) <= GS_GIVE * passage.radius)
            return delta;
    }
    leg->seconds = 0;
    return GS_ZERO;
}

/* A sweep lets the ball sink a little into what it starts in touch with and is not held out of. */
static bool may_sink(const gs_ball *ball)
{
    for (int i = 0; i < ball->manifold.count; i++)
        if (!ball->supports[i].active && (!ball->manifold.points[i].flat || falls_back(ball, i)))
            return true;
    return ball->manifold.crowded;
}

void gs_ball_cut_leg(gs_ball *ball)
{
    gs_move *move = &ball->move;
    gs_leg *leg = &ball->leg;
    const double left = (1 - move->spent) * move->worker->dt;
    const gs_contact_query from = gs_ball_query(ball, 0);
    keep_near_chord(ball);
    for (int i = 0; i < ball->manifold.count; i++) {
        if (ball->supports[i].active && ball->manifold.points[i].flat)
            keep_to_face(ball, &from, i);
        else if (ball->supports[i].active)
            keep_to_curve(ball, &from, i);
        else
            stop_at_return(ball, i);
    }
    if (ball->touching) {
        const gs_vec3 surface = ball->supports[ball->main_support].surface;
        const gs_vec3 delta = path_over(ball, surface);
        cut_to_share(ball, surface, delta,
                     gs_material_run(&from, &ball->manifold.points[ball->main_support], &delta));
    }
    leg->delta = stop_at_first_hit(ball);
    leg->end = leg->seconds < left ? gs_min(move->spent + leg->seconds / move->worker->dt, 1) : 1;
    ball->may_overlap |= may_sink(ball);
}
