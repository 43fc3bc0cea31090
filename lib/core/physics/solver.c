#include "core/physics/solver.h"

#include "base/wide.h"

static inline double grip_mass(const gs_solver_body *a, const gs_solver_body *b)
{
    return 1 / (a->inverse_mass + a->inverse_rim_mass + b->inverse_mass + b->inverse_rim_mass);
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
    a->motion.linear = gs_add_scaled(a->motion.linear, grip, a->inverse_mass);
    a->motion.rim = gs_add_scaled(a->motion.rim, torque, a->inverse_rim_mass);
    b->motion.linear = gs_add_scaled(b->motion.linear, grip, -b->inverse_mass);
    b->motion.rim = gs_add_scaled(b->motion.rim, torque, b->inverse_rim_mass);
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
    ball->motion.linear = gs_add_scaled(ball->motion.linear, brake, ball->inverse_mass);
    ball->motion.rim = gs_add_scaled(ball->motion.rim, gs_cross(normal, brake), ball->inverse_mass);
}

/* Rolling resistance, and friction about the normal. Returns the squared change of speed. */
static double resist_spin(gs_solver_body *ball, const gs_row *row, gs_friction_row *friction)
{
    const gs_vec3 normal = row->normal;
    const double most = GS_TWIST_ARM * friction->friction * row->push;
    const double twist = gs_clamp(
        friction->twist - gs_dot(ball->motion.rim, normal) / ball->inverse_rim_mass, -most, most);
    const double turned = (twist - friction->twist) * ball->inverse_rim_mass;
    ball->motion.rim = gs_add_scaled(ball->motion.rim, normal, turned);
    friction->twist = twist;

    gs_velocities stopped = {gs_sub(ball->motion.linear, friction->surface), ball->motion.rim};
    const gs_vec3 before = stopped.linear;
    gs_apply_rolling(&stopped, normal, ball->inverse_mass / ball->inverse_rim_mass, GS_FOREVER);
    const gs_vec3 brake =
        gs_clamp_length(gs_add_scaled(friction->brake, gs_sub(stopped.linear, before), row->mass),
                        friction->rolling * row->push);
    const gs_vec3 change = gs_sub(brake, friction->brake);
    apply_brake(ball, normal, change);
    friction->brake = brake;
    return turned * turned + gs_length_squared(gs_scale(change, ball->inverse_mass));
}

static void warm_start(const gs_problem *problem)
{
    gs_solver_body *bodies = problem->bodies;
    for (gs_row *row = problem->rows; row < problem->rows + problem->row_count; row++) {
        row->step = 0;
        if (row->push != 0)
            gs_row_apply(bodies, row, row->push);
    }
    for (size_t i = 0; i < problem->friction_count; i++) {
        gs_friction_row *friction = &problem->frictions[i];
        friction->step = friction->brake = GS_ZERO;
        const gs_row *row = &problem->rows[friction->row];
        friction->twist = 0;
        friction->mass = grip_mass(&bodies[row->a], &bodies[row->b]);
        apply_grip(bodies, row, friction->grip);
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
        const double speed = change * (bodies[row->a].inverse_mass + bodies[row->b].inverse_mass);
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
        gs_friction_row *friction = &problem->frictions[i];
        const gs_row *row = &problem->rows[friction->row];
        const gs_vec3 guess = gs_add_scaled(friction->grip, friction->step, momentum);
        if (row->push == 0 && gs_is_zero(guess) && gs_is_zero(friction->grip) &&
            !friction->on_solid) {
            friction->step = GS_ZERO;
            continue;
        }
        const gs_vec3 grip =
            gs_clamp_length(gs_add(guess, grip_of(bodies, row, friction->surface, friction->mass)),
                            friction->friction * row->push);
        const gs_vec3 change = gs_sub(grip, guess);
        apply_grip(bodies, row, change);
        friction->step = gs_sub(grip, friction->grip);
        friction->grip = grip;
        const double inverse_mass = bodies[row->a].inverse_mass + bodies[row->b].inverse_mass;
        residual += gs_length_squared(change) * inverse_mass * inverse_mass;
    }
    return residual;
}

/* These impulses are not extrapolated, so their change is added to the earlier velocities too. */
static double sweep_spins(const gs_problem *problem)
{
    double residual = 0;
    for (size_t i = 0; i < problem->friction_count; i++) {
        gs_friction_row *friction = &problem->frictions[i];
        const gs_row *row = &problem->rows[friction->row];
        gs_solver_body *ball = &problem->bodies[row->a];
        if (!friction->on_solid || ball->inverse_rim_mass == 0)
            continue;
        const gs_velocities before = ball->motion;
        residual += resist_spin(ball, row, friction);
        gs_velocities *earlier = &problem->earlier[row->a];
        earlier->linear = gs_add(earlier->linear, gs_sub(ball->motion.linear, before.linear));
        earlier->rim = gs_add(earlier->rim, gs_sub(ball->motion.rim, before.rim));
    }
    return residual;
}

static inline void extrapolate(gs_vec3 *value, gs_vec3 *earlier, double momentum)
{
    const gs_vec3 now = *value;
    *value = gs_add_scaled(now, gs_sub(now, *earlier), momentum);
    *earlier = now;
}

static void extrapolate_bodies(const gs_problem *problem, double momentum)
{
    for (uint32_t i = problem->first; i < problem->end; i++) {
        gs_solver_body *body = &problem->bodies[i];
        extrapolate(&body->motion.linear, &problem->earlier[i].linear, momentum);
        if (problem->friction_count > 0 && body->inverse_rim_mass > 0)
            extrapolate(&body->motion.rim, &problem->earlier[i].rim, momentum);
    }
}

void gs_solve(const gs_problem *problem, double tolerance, int most)
{
    warm_start(problem);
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
        extrapolate_bodies(problem, momentum);
    }
}
