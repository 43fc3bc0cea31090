#include "core/physics/solver.h"

#include "base/wide.h"

static inline double grip_mass(const gs_solver_body *a, const gs_solver_body *b)
{
    return 1 / (a->lightness + a->rim_lightness + b->lightness + b->rim_lightness);
}

GS_KERNEL gs_vec3 grip_of(const gs_solver_body *bodies, const gs_row *row, gs_vec3 surface,
                          double mass)
{
    const gs_solver_body *a = &bodies[row->a];
    const gs_solver_body *b = &bodies[row->b];
    const gs_velocities between = {gs_sub(gs_sub(a->motion.linear, b->motion.linear), surface),
                                   gs_add(a->motion.rim, b->motion.rim)};
    return gs_scale(gs_slip(&between, row->normal), -mass);
}

GS_KERNEL void apply_grip(gs_solver_body *bodies, const gs_row *row, gs_vec3 grip)
{
    gs_solver_body *a = &bodies[row->a];
    gs_solver_body *b = &bodies[row->b];
    const gs_vec3 torque = gs_cross(grip, row->normal);
    a->motion.linear = gs_add_scaled(a->motion.linear, grip, a->lightness);
    a->motion.rim = gs_add_scaled(a->motion.rim, torque, a->rim_lightness);
    b->motion.linear = gs_add_scaled(b->motion.linear, grip, -b->lightness);
    b->motion.rim = gs_add_scaled(b->motion.rim, torque, b->rim_lightness);
}

gs_vec3 gs_row_grip(const gs_solver_body *bodies, const gs_row *row, gs_vec3 surface)
{
    return grip_of(bodies, row, surface, grip_mass(&bodies[row->a], &bodies[row->b]));
}

void gs_row_apply_grip(gs_solver_body *bodies, const gs_row *row, gs_vec3 grip)
{
    apply_grip(bodies, row, grip);
}

static void apply_brake(gs_solver_body *ball, gs_vec3 normal, gs_vec3 brake)
{
    ball->motion.linear = gs_add_scaled(ball->motion.linear, brake, ball->lightness);
    ball->motion.rim = gs_add_scaled(ball->motion.rim, gs_cross(normal, brake), ball->lightness);
}

/* Rolling resistance, and friction about the normal. Returns the squared change of speed. */
static double resist_spin(gs_solver_body *ball, const gs_row *row, gs_friction_row *rub)
{
    const gs_vec3 normal = row->normal;
    const double most = GS_TWIST_ARM * rub->friction * row->push;
    const double twist =
        gs_clamp(rub->twist - gs_dot(ball->motion.rim, normal) / ball->rim_lightness, -most, most);
    const double turned = (twist - rub->twist) * ball->rim_lightness;
    ball->motion.rim = gs_add_scaled(ball->motion.rim, normal, turned);
    rub->twist = twist;

    gs_velocities stopped = {gs_sub(ball->motion.linear, rub->surface), ball->motion.rim};
    const gs_vec3 before = stopped.linear;
    gs_brake(&stopped, normal, ball->lightness / ball->rim_lightness, GS_FOREVER);
    const gs_vec3 brake =
        gs_limited(gs_add_scaled(rub->brake, gs_sub(stopped.linear, before), row->mass),
                   rub->rolling * row->push);
    const gs_vec3 change = gs_sub(brake, rub->brake);
    apply_brake(ball, normal, change);
    rub->brake = brake;
    return turned * turned + gs_length_squared(gs_scale(change, ball->lightness));
}

static void start_warm(const gs_problem *problem)
{
    gs_solver_body *bodies = problem->bodies;
    for (gs_row *row = problem->rows; row < problem->rows + problem->row_count; row++) {
        row->step = 0;
        if (row->push != 0)
            gs_row_apply(bodies, row, row->push);
    }
    for (size_t i = 0; i < problem->friction_count; i++) {
        gs_friction_row *rub = &problem->frictions[i];
        rub->step = rub->brake = GS_ZERO;
        const gs_row *row = &problem->rows[rub->row];
        rub->twist = 0;
        rub->mass = grip_mass(&bodies[row->a], &bodies[row->b]);
        apply_grip(bodies, row, rub->grip);
    }
    for (uint32_t i = problem->first; i < problem->end; i++)
        problem->earlier[i] = bodies[i].motion;
}

/* Each impulse first goes on by `momentum` times its last step, as the bodies already have. This
 * and the next return the sum of the squared changes of speed. */
static double sweep_rows(const gs_problem *problem, double momentum)
{
    gs_solver_body *bodies = problem->bodies;
    double residual = 0;
    for (gs_row *row = problem->rows; row < problem->rows + problem->row_count; row++) {
        const double guess = row->push + momentum * row->step;
        const double push = gs_max(guess + gs_row_excess(bodies, row) * row->mass, 0);
        const double change = push - guess;
        const double speed = change * (bodies[row->a].lightness + bodies[row->b].lightness);
        gs_row_apply(bodies, row, change);
        row->step = push - row->push;
        row->push = push;
        residual += speed * speed;
    }
    return residual;
}

static double sweep_frictions(const gs_problem *problem, double momentum)
{
    gs_solver_body *bodies = problem->bodies;
    double residual = 0;
    for (size_t i = 0; i < problem->friction_count; i++) {
        gs_friction_row *rub = &problem->frictions[i];
        const gs_row *row = &problem->rows[rub->row];
        const gs_vec3 guess = gs_add_scaled(rub->grip, rub->step, momentum);
        if (row->push == 0 && gs_is_zero(guess) && gs_is_zero(rub->grip) && !rub->on_solid) {
            rub->step = GS_ZERO;
            continue;
        }
        const gs_vec3 grip =
            gs_limited(gs_add(guess, grip_of(bodies, row, rub->surface, rub->mass)),
                       rub->friction * row->push);
        const gs_vec3 change = gs_sub(grip, guess);
        apply_grip(bodies, row, change);
        rub->step = gs_sub(grip, rub->grip);
        rub->grip = grip;
        const double lightness = bodies[row->a].lightness + bodies[row->b].lightness;
        residual += gs_length_squared(change) * lightness * lightness;
    }
    return residual;
}

/* These take no part in the momentum, so it is kept from seeing them. */
static double sweep_spins(const gs_problem *problem)
{
    double residual = 0;
    for (size_t i = 0; i < problem->friction_count; i++) {
        gs_friction_row *rub = &problem->frictions[i];
        const gs_row *row = &problem->rows[rub->row];
        gs_solver_body *ball = &problem->bodies[row->a];
        if (!rub->on_solid || ball->rim_lightness == 0)
            continue;
        const gs_velocities before = ball->motion;
        residual += resist_spin(ball, row, rub);
        gs_velocities *earlier = &problem->earlier[row->a];
        earlier->linear = gs_add(earlier->linear, gs_sub(ball->motion.linear, before.linear));
        earlier->rim = gs_add(earlier->rim, gs_sub(ball->motion.rim, before.rim));
    }
    return residual;
}

static inline void go_on(gs_vec3 *value, gs_vec3 *earlier, double momentum)
{
    const gs_vec3 now = *value;
    *value = gs_add_scaled(now, gs_sub(now, *earlier), momentum);
    *earlier = now;
}

static void carry_on(const gs_problem *problem, double momentum)
{
    for (uint32_t i = problem->first; i < problem->end; i++) {
        gs_solver_body *body = &problem->bodies[i];
        go_on(&body->motion.linear, &problem->earlier[i].linear, momentum);
        if (problem->friction_count > 0 && body->rim_lightness > 0)
            go_on(&body->motion.rim, &problem->earlier[i].rim, momentum);
    }
}

void gs_solve(const gs_problem *problem, double tolerance, int most)
{
    start_warm(problem);
    double momentum = 0;
    double last = 0;
    for (int sweep = 1;; sweep++) {
        double residual = sweep_rows(problem, momentum);
        residual += sweep_frictions(problem, momentum);
        residual += sweep_spins(problem);
        if (residual <= tolerance * tolerance || sweep >= most)
            return;
        momentum = residual < last ? residual / last : 0;
        last = residual;
        carry_on(problem, momentum);
    }
}
