/* Layer 1: the pivot stands on the player and turns its up against gravity. */
#include "core/camera/forecast.h"
#include "core/camera/layers.h"

/* An up that turns by more than this in a tick is another gravity. A walk over an edge turns it
 * quickly too, so the ground has the wider angle. */
#define ABRUPT_IN_AIR 15.0
#define ABRUPT_ON_GROUND 60.0

/* The rest of `turn_rate` is left for the layers above. */
#define SHARE_OF_TURN_RATE 0.8

/* The cosine of the angle from a turn's axis within which the arm can be swung over the ground. */
#define NEAR_AXIS 0.7

static bool is_grounded(const gs_camera_context *context)
{
    return context->player.state->footing.ground != GS_NONE;
}

static gs_vec3 reference_up(const gs_camera *camera, const gs_camera_context *context)
{
    const gs_view_settings *view = &camera->settings.in_force;
    const gs_body *body = context->player.state;
    if (gs_given(view->custom_up.x))
        return gs_unit_or(view->custom_up, GS_UP);
    if (view->up == GS_UP_GROUND && is_grounded(context))
        return body->footing.normal;
    const gs_vec3 up = gs_character_stance(context->player).up;
    return view->up == GS_UP_INVERTED ? gs_negate(up) : up;
}

void gs_pivot_start(gs_camera *camera, const gs_camera_context *context)
{
    const gs_vec3 up = reference_up(camera, context);
    camera->pivot = (gs_pivot){.stance = gs_stance_carry(gs_character_stance(context->player), up),
                               .from = up,
                               .goal = up,
                               .was_grounded = is_grounded(context),
                               .takeoff = camera->player};
}

/* Whether a jump is about to bend over 90 degrees round its planet, with a solid coming into the
 * camera's way. The up of its take-off would leave the camera on the wrong side of that planet. */
static bool jumps_round_edge(const gs_camera *camera, const gs_camera_context *context)
{
    const double side = camera->settings.in_force.up == GS_UP_INVERTED ? -1 : 1;
    return gs_jumps_round_planet(context) && gs_boom_avoids_solid(&camera->boom) &&
           side * gs_dot(camera->pivot.goal, camera->boom.coming_up) < 0;
}

void gs_pivot_aim(gs_camera *camera, const gs_camera_context *context)
{
    gs_pivot *pivot = &camera->pivot;
    const bool jumping = context->player.character && context->player.character->jumping;
    if (!jumping)
        pivot->takeoff = context->player.state->position;
    pivot->jump_time = !jumping              ? 0
                       : context->teleported ? GS_FOREVER
                                             : pivot->jump_time + context->worker->dt;
    const bool released =
        jumping && pivot->jump_time < GS_FOREVER && jumps_round_edge(camera, context);
    if (released)
        pivot->jump_time = GS_FOREVER;
    const bool holds = jumping && pivot->jump_time < context->rig->def->jump_hold &&
                       !gs_given(camera->settings.in_force.custom_up.x);
    pivot->from = pivot->goal;
    if (!holds)
        pivot->goal = reference_up(camera, context);
    const bool walked = pivot->was_grounded && is_grounded(context) && !context->teleported;
    pivot->abrupt = !released && gs_quick_angle(pivot->from, pivot->goal) >
                                     (walked ? ABRUPT_ON_GROUND : ABRUPT_IN_AIR);
    pivot->flipping |= pivot->abrupt;
    pivot->was_grounded = is_grounded(context);
}

/* The share of its speed that the pivot has, by a smoothstep from the last abrupt change. */
static double transition_ramp(gs_pivot *pivot, const gs_rig *rig)
{
    if (pivot->transition_left <= 0)
        return 1;
    pivot->transition_left = gs_max(pivot->transition_left - rig->step, 0);
    const double done = 1 - pivot->transition_left / rig->def->transition;
    return done * done * (3 - 2 * done);
}

/* Whether the shortest turn to `goal` would take the camera under the player's feet: the arm sinks
 * at first and rises at last, and is not so near the axis that it hardly does either. The boom
 * may have swung it past already. */
static bool passes_underfoot(const gs_camera *camera, gs_vec3 goal)
{
    const gs_vec3 up = camera->pivot.stance.up;
    const gs_vec3 axis = gs_unit_or(gs_cross(up, goal), GS_ZERO);
    const gs_vec3 sinking = gs_cross(axis, goal);
    const gs_vec3 arm = gs_unit_or(gs_sub(camera->orbit.position, camera->player), GS_ZERO);
    return gs_dot(arm, sinking) > 0 && gs_dot(camera->frame.arm, sinking) > 0 &&
           gs_dot(gs_transport(arm, up, goal), sinking) < 0 && fabs(gs_dot(arm, axis)) < NEAR_AXIS;
}

/* The unit axis to turn about when `goal` is `lag` degrees away, which is more than 90. */
static gs_vec3 axis_of_wide_turn(const gs_camera *camera, gs_vec3 goal, double lag)
{
    /* An exact reversal has no shortest way. A roll keeps the player facing the same way. */
    if (lag > 180 - 1e-4)
        return camera->orbit.bearing.forward;

    /* The long way ends in the same stance, and takes the camera over the player's head. */
    const bool avoids = camera->settings.in_force.occlusion && camera->orbit.fixed == 0;
    const gs_vec3 axis = gs_unit_or(gs_cross(camera->pivot.stance.up, goal), GS_UP);
    return avoids && camera->pivot.flipping && passes_underfoot(camera, goal) ? gs_negate(axis)
                                                                              : axis;
}

void gs_pivot_step(gs_camera *camera, const gs_camera_context *context, double fraction)
{
    const gs_rig *rig = context->rig;
    gs_pivot *pivot = &camera->pivot;
    const gs_vec3 up = pivot->stance.up;

    /* A change is known only at the end of the tick, so an abrupt one happens there. */
    gs_vec3 goal = fraction < 1 ? pivot->from : pivot->goal;
    if (!pivot->abrupt && !gs_equal(goal, pivot->goal))
        goal = gs_unit_or(gs_lerp(pivot->from, pivot->goal, fraction), pivot->goal);
    const gs_vec3 axis = gs_cross(up, goal);
    const double sine = gs_length(axis);
    const double lag = gs_quick_atan2(sine, gs_dot(up, goal));
    if (pivot->abrupt && fraction == 1 && pivot->transition_left == 0 &&
        gs_quick_angle(up, pivot->from) < ABRUPT_ON_GROUND)
        pivot->transition_left = rig->def->transition;
    const double most = SHARE_OF_TURN_RATE * rig->def->turn_rate * rig->step;
    const double turn = transition_ramp(pivot, rig) *
                        gs_min(lag * (is_grounded(context) ? rig->ease : rig->air_ease), most);
    if (fraction == 1 && lag < 90)
        pivot->flipping = false;
    if (lag == 0)
        return;
    if (lag < 1e-6 || turn >= lag) {
        pivot->stance = gs_stance_carry(pivot->stance, goal);
        return;
    }
    const gs_angle half = gs_quick_sincos(turn / 2);
    const gs_vec3 gibbs = lag <= 90
                              ? gs_scale(axis, half.sin / (half.cos * sine))
                              : gs_scale(axis_of_wide_turn(camera, goal, lag), half.sin / half.cos);
    pivot->stance = gs_stance_rotated(pivot->stance, gibbs);
}
