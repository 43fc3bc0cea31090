#include "core/physics/friction.h"

#include "base/wide.h"

static void push_at_contact(gs_velocities *ball, gs_vec3 normal, double response, gs_vec3 push)
{
    ball->linear = gs_add(ball->linear, push);
    ball->rim = gs_add_scaled(ball->rim, gs_cross(push, normal), response);
}

void gs_apply_friction(gs_velocities *ball, gs_vec3 normal, double inertia, double most)
{
    const double response = gs_rim_response(inertia);
    const gs_vec3 to_grip = gs_scale(gs_slip(ball, normal), -1 / (1 + response));
    push_at_contact(ball, normal, response, gs_clamp_length(to_grip, most));
}

void gs_apply_rolling(gs_velocities *ball, gs_vec3 normal, double inertia, double most)
{
    const gs_vec3 rolling =
        gs_add_scaled(gs_flatten(ball->linear, normal), gs_cross(ball->rim, normal), inertia);
    const gs_vec3 push = gs_clamp_length(gs_scale(rolling, -1 / (1 + inertia)), most);
    ball->linear = gs_add(ball->linear, push);
    if (inertia > 0)
        ball->rim = gs_add(ball->rim, gs_cross(normal, push));
}

/* A velocity under a steady `pull` and a dry friction of `drag`, by the midpoint rule. That is
 * exact while it keeps its direction, and the time is cut short where it would turn back. */
GS_KERNEL gs_vec3 under_friction(gs_vec3 velocity, gs_vec3 pull, double drag, double *seconds)
{
    const double speed = gs_length(velocity);
    const double slowing = speed > GS_STILL ? drag - gs_dot(pull, velocity) / speed : 0;
    if (speed > GS_STILL && slowing * *seconds < speed) {
        const gs_vec3 way = gs_is_zero(pull)
                                ? gs_scale(velocity, 1 / speed)
                                : gs_unit_or(gs_add_scaled(velocity, pull, *seconds / 2), GS_ZERO);
        return gs_add_scaled(velocity, gs_add_scaled(pull, way, -drag), *seconds);
    }
    if (speed > GS_STILL)
        *seconds = speed / slowing;
    const gs_vec3 unchecked = gs_add_scaled(velocity, pull, *seconds);
    const gs_vec3 left = gs_sub(unchecked, gs_clamp_length(unchecked, drag * *seconds));
    return gs_largest(left) > GS_STILL * *seconds ? left : GS_ZERO;
}

static void slow_twist(gs_velocities *ball, gs_vec3 normal, double most)
{
    const double twist = gs_dot(ball->rim, normal);
    ball->rim = gs_add_scaled(ball->rim, normal, -gs_clamp(twist, -most, most));
}

bool gs_slide(gs_velocities *ball, double inertia, const gs_ground_forces *forces, double *seconds)
{
    const gs_vec3 normal = forces->normal;
    if (inertia == 0) {
        ball->linear =
            under_friction(ball->linear, forces->pull, forces->friction + forces->rolling, seconds);
        return false;
    }
    const double response = 1 / inertia;
    const double grip = forces->friction * (1 + response);
    const gs_vec3 slip = gs_slip(ball, normal);
    const bool rolls = gs_length_squared(slip) <= GS_STILL * GS_STILL &&
                       gs_length_squared(forces->pull) <= grip * grip;
    if (rolls) {
        ball->linear = under_friction(ball->linear, gs_scale(forces->pull, 1 / (1 + inertia)),
                                      forces->rolling, seconds);
        ball->rim =
            gs_add_scaled(gs_cross(normal, ball->linear), normal, gs_dot(ball->rim, normal));
    } else {
        const gs_vec3 change = gs_sub(under_friction(slip, forces->pull, grip, seconds), slip);
        const gs_vec3 pulled = gs_scale(forces->pull, *seconds);
        ball->linear = gs_add(ball->linear, pulled);
        push_at_contact(ball, normal, response,
                        gs_scale(gs_sub(change, pulled), 1 / (1 + response)));
    }
    slow_twist(ball, normal, GS_TWIST_ARM * forces->friction * response * *seconds);
    return rolls;
}

void gs_do_work(gs_velocities *ball, gs_vec3 normal, double inertia, bool rolls, double work)
{
    const double energy = gs_length_squared(ball->linear) * (rolls ? 1 + inertia : 1) / 2;
    if (energy <= GS_STILL * GS_STILL)
        return;
    const double growth = sqrt(gs_max(1 + work / energy, 0)) - 1;
    ball->linear = gs_add_scaled(ball->linear, ball->linear, growth);
    if (rolls)
        ball->rim = gs_add_scaled(ball->rim, gs_flatten(ball->rim, normal), growth);
}
