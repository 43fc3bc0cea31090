/* The accelerations of a ball under gravity and the solids that it is on. */
#include "core/physics/ball.h"

#include "core/physics/solver.h"

/* Where there is no closed form, a ball is solved for this long at a time. */
#define LONGEST_SOLVED_LEG (1.0 / 60)

static gs_vec3 own_velocity(const gs_ball *ball, int point)
{
    return gs_sub(ball->move.actor.state->velocity, ball->supports[point].surface);
}

/* The acceleration away from a surface that just keeps the ball on it. */
static double needed(const gs_ball *ball, int point)
{
    const double bend = ball->supports[point].bend;
    return bend == 0 ? 0 : -bend * gs_length_squared(own_velocity(ball, point));
}

static double pressing(const gs_ball *ball, int point)
{
    return needed(ball, point) -
           gs_dot(ball->move.acceleration, ball->manifold.points[point].normal);
}

static double leaving_speed(const gs_ball *ball, int point)
{
    return gs_dot(own_velocity(ball, point), ball->manifold.points[point].normal);
}

/* Keeps the ball on a point that it would be back on at once, and on those that it is on already.
 * Where that would take more than its speed off that point, as in a groove, it must be far slower.
 */
static void drop_hop(gs_ball *ball, int point)
{
    const double leaving = leaving_speed(ball, point);
    const double gentle =
        gs_bounce_threshold(gs_min(pressing(ball, point), gs_length(ball->move.acceleration)));
    if (leaving > gentle)
        return;
    gs_planes planes = {0};
    for (int i = 0; i < ball->manifold.count; i++)
        if (i == point || ball->supports[i].active)
            gs_planes_add(&planes, ball->manifold.points[i].normal, -leaving_speed(ball, i));
    const double change = gs_length(planes.shortest);
    if (change > gs_max(leaving + GS_STILL, gentle / 16))
        return;
    gs_body *body = ball->move.actor.state;
    body->velocity = gs_add(body->velocity, planes.shortest);
    gs_ball_restore_energy(ball, point, change);
    ball->supports[point].active = true;
}

/* Makes active the points that it is not leaving. */
GS_KERNEL void find_candidates(gs_ball *ball, int points)
{
    for (int i = 0; i < points; i++) {
        gs_ball_find_curvature(ball, i);
        ball->supports[i].active = leaving_speed(ball, i) <= GS_STILL;
    }
    for (int i = 0; i < points; i++)
        if (!ball->supports[i].active)
            drop_hop(ball, i);
}

/* Returns how many bear a load. */
GS_KERNEL int share_weight(gs_ball *ball, int points)
{
    gs_halfspace planes[GS_MOST_HALFSPACES];
    int count = 0;
    for (int i = 0; i < points; i++)
        if (ball->supports[i].active) {
            const double least = pressing(ball, i);
            planes[count++] =
                (gs_halfspace){ball->manifold.points[i].normal, least, gs_max(least, 0)};
        }
    gs_vec3 support;
    if (count > 1)
        gs_halfspaces_solve(planes, count, &support);
    const double least = 1e-12 * gs_largest(ball->move.acceleration);
    int loaded = 0;
    for (int i = 0, plane = 0; i < points; i++) {
        const double load = ball->supports[i].active ? planes[plane++].push : 0;
        ball->supports[i].load = load > least ? load : 0;
        loaded += load > least;
    }
    return loaded;
}

/* The loaded point that bears most of the weight. */
GS_KERNEL int find_main_support(const gs_ball *ball, int points)
{
    int main_support = -1;
    double most = -GS_FOREVER;
    for (int i = 0; i < points; i++) {
        const double load = ball->supports[i].load;
        const double borne =
            -load * gs_dot(ball->manifold.points[i].normal, ball->move.acceleration);
        if (load > 0 && borne > most) {
            most = borne;
            main_support = i;
        }
    }
    return main_support;
}

GS_KERNEL void aim_leg(gs_leg *leg, const gs_velocities *from, const gs_velocities *to)
{
    leg->acceleration = gs_scale(gs_sub(to->linear, from->linear), 1 / leg->seconds);
    leg->rim_acceleration = gs_scale(gs_sub(to->rim, from->rim), 1 / leg->seconds);
}

/* Damping never quite stops a ball, so one that it would keep below GS_STOP_SPEED is stopped. */
static inline bool is_damped_to_rest(const gs_ball *ball, const gs_velocities *own)
{
    const gs_move *move = &ball->move;
    const double loss = 1 - move->actor.model->drag;
    return loss > 0 && gs_length(own->linear) + gs_length(own->rim) < GS_STOP_SPEED &&
           gs_length(ball->leg.acceleration) * move->worker->dt <= GS_STOP_SPEED * loss;
}

/* Along the one loaded surface, or for a ball that does not spin, along the groove of several. */
GS_KERNEL void slide(gs_ball *ball, int points)
{
    gs_ground_forces forces = {.normal = ball->manifold.points[ball->main_support].normal};
    gs_planes planes;
    planes.count = 0;
    planes.shortest = GS_ZERO;
    for (int i = 0; i < points; i++) {
        const gs_support *support = &ball->supports[i];
        if (support->load == 0)
            continue;
        gs_planes_add(&planes, ball->manifold.points[i].normal, 0);
        forces.friction += support->material.friction * support->load;
        forces.rolling += support->material.rolling * support->load;
    }
    forces.pull = gs_along_planes(&planes, ball->move.acceleration);
    const gs_velocities from = {gs_along_planes(&planes, own_velocity(ball, ball->main_support)),
                                ball->rim};
    gs_velocities to = from;
    ball->leg.rolls = gs_slide(&to, gs_inertia(ball->move.actor), &forces, &ball->leg.seconds);
    aim_leg(&ball->leg, &from, &to);
}

static void solve(gs_ball *ball, double seconds)
{
    const gs_move *move = &ball->move;
    const gs_velocities from = gs_ball_over(ball, GS_ZERO);
    const gs_velocities pulled = {gs_add_scaled(from.linear, move->acceleration, seconds),
                                  from.rim};
    gs_solver_body bodies[2] = {[1] = gs_solver_body_of(pulled, 1, gs_inertia(move->actor))};
    const bool spins = move->actor.spin != NULL;
    gs_velocities earlier[2];
    gs_row rows[GS_MOST_HALFSPACES];
    gs_friction_row frictions[GS_MOST_HALFSPACES];
    uint32_t count = 0;
    for (int i = 0; i < ball->manifold.count; i++) {
        const gs_support *support = &ball->supports[i];
        const gs_vec3 normal = ball->manifold.points[i].normal;
        if (!support->active)
            continue;
        rows[count] = gs_row_of(bodies, 1, 0, normal,
                                gs_dot(support->surface, normal) + needed(ball, i) * seconds);
        rows[count].push = support->load * seconds;
        frictions[count] = (gs_friction_row){
            support->surface, support->material.friction + (spins ? 0 : support->material.rolling),
            spins ? support->material.rolling : 0, .row = count, .on_solid = true};
        count++;
    }
    gs_solve(&(gs_problem){bodies, earlier, 1, 2, rows, frictions, count, count}, 1e-13, 256);

    gs_planes planes = {0};
    for (int i = 0, row = 0; i < ball->manifold.count; i++) {
        ball->supports[i].load = ball->supports[i].active ? rows[row++].push / seconds : 0;
        if (ball->supports[i].load > 0)
            gs_planes_add(&planes, ball->manifold.points[i].normal, 0);
    }
    ball->main_support = find_main_support(ball, ball->manifold.count);
    gs_velocities to = bodies[1].motion;
    const gs_vec3 surface = ball->supports[ball->main_support < 0 ? 0 : ball->main_support].surface;
    /* The solver only comes near to stillness. */
    if (gs_largest(gs_sub(to.linear, surface)) + gs_largest(to.rim) <
        1e-5 * gs_largest(move->acceleration) * seconds)
        to = (gs_velocities){surface, GS_ZERO};
    to.linear = gs_add(from.linear, gs_along_planes(&planes, gs_sub(to.linear, from.linear)));
    ball->may_overlap = true;
    ball->leg.seconds = seconds;
    ball->leg.rolls = false;
    aim_leg(&ball->leg, &from, &to);
}

/* Relative to its main support, at the end of the leg. */
static double energy_gained(const gs_ball *ball)
{
    const gs_leg *leg = &ball->leg;
    const double inertia = gs_inertia(ball->move.actor);
    const gs_velocities from = gs_ball_over(
        ball, ball->main_support < 0 ? GS_ZERO : ball->supports[ball->main_support].surface);
    const gs_velocities to = {gs_add_scaled(from.linear, leg->acceleration, leg->seconds),
                              gs_add_scaled(from.rim, leg->rim_acceleration, leg->seconds)};
    return gs_kinetic_energy(&to, inertia) - gs_kinetic_energy(&from, inertia) -
           gs_dot(ball->move.acceleration, gs_add(from.linear, to.linear)) * leg->seconds / 2;
}

/* The solver does not say when the ball stops, so one that stops early on its way up would be taken
 * too high. */
static void solve_leg(gs_ball *ball, double seconds)
{
    enum { MOST_HALVINGS = 4 };
    solve(ball, seconds);
    for (int i = 0; i < MOST_HALVINGS && energy_gained(ball) > 1e-9; i++)
        solve(ball, ball->leg.seconds / 2);
}

/* How much faster than it must the leg takes the ball away from a point. */
static double slack(const gs_ball *ball, int point)
{
    return gs_dot(ball->leg.acceleration, ball->manifold.points[point].normal) -
           needed(ball, point);
}

GS_KERNEL bool is_driven_into_more(const gs_ball *ball, int points, double rounding)
{
    for (int i = 0; i < points; i++)
        if (ball->supports[i].active && ball->supports[i].load == 0 && slack(ball, i) < -rounding)
            return true;
    return false;
}

GS_KERNEL void find_ground(gs_ball *ball, gs_vec3 support, bool still)
{
    const gs_contact_point *point = &ball->manifold.points[ball->main_support];
    gs_move_find_ground(&ball->move, point->solid, point->normal, support,
                        ball->supports[ball->main_support].surface, still);
}

GS_KERNEL void find_forces(gs_ball *ball, int points)
{
    gs_move *move = &ball->move;
    const double left = (1 - move->spent) * move->worker->dt;
    const double rounding = 1e-9 * gs_largest(move->acceleration) + GS_STILL;
    const bool spins = gs_inertia(move->actor) > 0;
    gs_leg_start(&ball->leg, left, move->acceleration);
    find_candidates(ball, points);
    const int loaded = share_weight(ball, points);
    ball->main_support = find_main_support(ball, points);
    if (loaded == 1 || (loaded > 1 && !spins))
        slide(ball, points);
    if ((spins && loaded > 1) || is_driven_into_more(ball, points, rounding))
        solve_leg(ball, gs_min(left, LONGEST_SOLVED_LEG));

    gs_vec3 total = GS_ZERO;
    ball->touching = false;
    for (int i = 0; i < points; i++) {
        gs_support *support = &ball->supports[i];
        support->active &= support->load > 0 || slack(ball, i) <= rounding;
        if (!support->active)
            continue;
        ball->touching = true;
        ball->main_support = ball->main_support < 0 ? i : ball->main_support;
        total = gs_add_scaled(total, ball->manifold.points[i].normal, support->load);
        gs_footing_hold(&move->footing, ball->manifold.points[i].normal);
    }
    const gs_vec3 surface = ball->touching ? ball->supports[ball->main_support].surface : GS_ZERO;
    gs_velocities own = gs_ball_over(ball, surface);
    if (is_damped_to_rest(ball, &own)) {
        own = (gs_velocities){GS_ZERO, GS_ZERO};
        gs_ball_set_over(ball, surface, &own);
        ball->leg.acceleration = ball->leg.rim_acceleration = GS_ZERO;
    }
    const bool still = gs_largest(own.linear) + gs_largest(own.rim) <= 2 * GS_STILL &&
                       gs_largest(ball->leg.acceleration) * ball->leg.seconds <= 2 * GS_STILL;
    ball->has_moved |= !still;
    if (ball->touching)
        find_ground(ball, total, still);
}

/* A ball is nearly always on one point, and that case is compiled by itself, without loops. */
void gs_ball_find_forces(gs_ball *ball)
{
    if (ball->manifold.count == 1)
        find_forces(ball, 1);
    else
        find_forces(ball, ball->manifold.count);
}
