/* Layer 5: the final position and aim.
 *
 * The layers below, smoothed, and the swing that solids call for, give a goal for the view. The
 * view tracks it within `turn_rate` and `turn_acceleration`, and takes the arm from the player to
 * the camera along. So however far the view lags, the player stays where the goal has it on the
 * screen, which is within `framing`. */
#include "base/caps.h"
#include "core/camera/layers.h"

/* The sines of the angles from straight up or down between which the horizon stops levelling the
 * view, and the rig's own right takes over. */
#define STEEP 0.5
#define VERTICAL 0.2

/* What a swing has beyond this many radians takes the horizon along. Otherwise a view that went
 * over the top would roll half a turn, with all the speed that it needs for getting round. */
#define LEVEL_SWING 1.0

/* A view that is catching up plans to brake with this share of its acceleration, which leaves the
 * rest for a goal that slows down too. */
#define BRAKING 0.5

static void smooth(gs_camera *camera, double share)
{
    gs_frame *frame = &camera->frame;
    const gs_orbit *orbit = &camera->orbit;
    const double trail = gs_length_squared(gs_sub(frame->position, orbit->position));
    const double longest =
        gs_length_squared(gs_scale(gs_sub(orbit->position, camera->player), GS_LONGEST_TRAIL));
    const double least_share = trail > longest && orbit->fixed == 0 ? 1 - sqrt(longest / trail) : 0;
    frame->position = gs_ease_vec3(frame->position, orbit->position, gs_max(share, least_share));
    frame->aim = gs_ease_vec3(frame->aim, orbit->aim, gs_max(share, least_share));
    const gs_vec3 up = camera->pivot.stance.up;
    if (!gs_equal(frame->horizon_up, up))
        frame->horizon_up = gs_unit_or(gs_ease_vec3(frame->horizon_up, up, share), up);
}

GS_KERNEL void measure_arm(gs_camera *camera)
{
    gs_frame *frame = &camera->frame;
    const gs_vec3 out = gs_sub(frame->position, camera->player);
    frame->length = gs_length(out);
    if (frame->length > GS_MIN_LENGTH)
        frame->free_arm = gs_scale(out, 1 / frame->length);
}

/* From within the player's body there is nothing to frame. */
GS_KERNEL gs_vec3 free_forward(const gs_camera *camera, const gs_camera_context *context)
{
    const gs_frame *frame = &camera->frame;
    const gs_vec3 forward = gs_unit_or(gs_sub(frame->aim, frame->position), frame->goal.forward);
    if (gs_view_aims(&camera->settings.in_force) || frame->length < context->player.model->radius)
        return forward;
    return gs_turn_toward(gs_negate(frame->free_arm), forward, context->rig->framing);
}

GS_KERNEL gs_vec3 level_up(const gs_camera *camera, gs_vec3 forward, gs_vec3 horizon_up)
{
    gs_vec3 right = gs_cross(forward, horizon_up);
    if (gs_length_squared(right) < STEEP * STEEP) {
        const double sine = gs_length(right);
        const gs_vec3 own = gs_flatten(gs_stance_right(camera->orbit.bearing), forward);
        const gs_vec3 level =
            gs_scale(right, copysign(1 / gs_max(sine, VERTICAL), gs_dot(right, own)));
        right = gs_lerp(level, own, gs_min((STEEP - sine) / (STEEP - VERTICAL), 1));
    }
    const gs_vec3 up = gs_cross(right, forward);
    return gs_length_squared(up) > 1e-12 ? gs_unit_or(up, GS_UP) : gs_perpendicular(forward);
}

/* Sets the goal of the view, and the arm to go with it. */
GS_KERNEL void set_goal(gs_camera *camera, const gs_camera_context *context)
{
    gs_frame *frame = &camera->frame;
    gs_vec3 forward = free_forward(camera, context);
    const gs_vec3 swing = camera->boom.swing;
    gs_vec3 horizon_up = frame->horizon_up;
    frame->arm = frame->free_arm;
    if (!gs_is_zero(swing)) {
        frame->arm = gs_swung(swing, frame->arm);
        horizon_up = gs_swung(gs_sub(swing, gs_clamp_length(swing, LEVEL_SWING)), horizon_up);
        forward = gs_transport(forward, frame->free_arm, frame->arm);
    }
    frame->goal = (gs_stance){level_up(camera, forward, horizon_up), forward};
}

/* The turn in a step that makes up for a `lag`: as fast as it can still brake from, and then easing
 * in. Both are Gibbs vectors. */
static gs_vec3 catch_up(const gs_rig *rig, gs_vec3 lag)
{
    const double tangent = gs_length(lag);
    if (tangent < 1e-12)
        return lag;
    const double left = gs_quick_atan2(tangent, 1) * GS_RADIANS_PER_DEGREE;
    const double turn = gs_min(sqrt(2 * BRAKING * rig->most_gain * left), left * rig->quick_ease);
    return gs_scale(lag, turn / tangent);
}

/* A view that can keep up with its goal does so exactly. */
static void turn_view(gs_frame *frame, const gs_rig *rig, gs_stance last_goal)
{
    gs_vec3 wanted = gs_gibbs_between(last_goal, frame->goal);
    bool lags = !gs_equal(frame->view.forward, last_goal.forward) ||
                !gs_equal(frame->view.up, last_goal.up);
    if (lags) {
        const gs_vec3 lag = gs_gibbs_between(frame->view, last_goal);
        wanted = gs_add(wanted, catch_up(rig, lag));
        lags = gs_largest(lag) > 1e-9;
    }
    const gs_vec3 gain = gs_sub(gs_clamp_length(wanted, rig->most_turn), frame->turn);
    frame->turn = gs_add(frame->turn, gs_clamp_length(gain, rig->most_gain));
    if (!lags && gs_largest(gs_sub(frame->turn, wanted)) < 1e-12) {
        frame->view = frame->goal;
        return;
    }
    frame->view = gs_stance_rotated(frame->view, frame->turn);
}

void gs_frame_start(gs_camera *camera)
{
    const gs_stance bearing = camera->orbit.bearing;
    camera->frame = (gs_frame){.position = camera->orbit.position,
                               .aim = camera->orbit.aim,
                               .horizon_up = bearing.up,
                               .free_arm = gs_negate(bearing.forward),
                               .goal = bearing};
    measure_arm(camera);
    camera->frame.arm = gs_negate(bearing.forward);
}

void gs_frame_cut(gs_camera *camera, const gs_camera_context *context)
{
    set_goal(camera, context);
    camera->frame.view = camera->frame.goal;
}

void gs_frame_step(gs_camera *camera, const gs_camera_context *context)
{
    const gs_stance last_goal = camera->frame.goal;
    smooth(camera, context->rig->ease);
    measure_arm(camera);
    set_goal(camera, context);
    turn_view(&camera->frame, context->rig, last_goal);
}

/* A camera at a fixed position stays there, however its view lags. */
gs_vec3 gs_frame_arm(const gs_camera *camera)
{
    const gs_frame *frame = &camera->frame;
    const gs_vec3 arm = gs_transport(frame->arm, frame->goal.forward, frame->view.forward);
    return gs_unit_or(gs_lerp(arm, frame->arm, camera->orbit.fixed), arm);
}
