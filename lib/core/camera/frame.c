/* Layer 5: the final position and aim.
 *
 * Two limits hold together: `turn_rate` on the view and its up, and `framing` on the player's angle
 * from the view. They can because the arm from the player to the camera is held to `turn_rate`
 * first. The view goes round with the arm, which keeps the player where it was on the screen, and
 * spends only what is left of the rate on aiming and levelling. */
#include "base/caps.h"
#include "core/camera/layers.h"

/* Keeps the limits true of a trace too, whose numbers are rounded. */
#define MARGIN 0.99

/* However fast the player goes, the camera trails its goal by at most this share of its arm. */
#define LONGEST_TRAIL 0.5

#define HARDLY_PULLED_IN 0.9

/* The sines of the angles from straight up or down between which the horizon stops levelling the
 * view, and the rig's own right takes over. */
#define STEEP 0.5
#define SHEER 0.2

static void smooth(gs_camera *camera, double share)
{
    gs_frame *frame = &camera->frame;
    const gs_orbit *orbit = &camera->orbit;
    const double trail = gs_distance(frame->position, orbit->position);
    const double longest = LONGEST_TRAIL * gs_distance(orbit->position, camera->player);
    const double haste = trail > longest && orbit->fixed == 0 ? 1 - longest / trail : 0;
    frame->position = gs_ease_vec3(frame->position, orbit->position, gs_max(share, haste));
    frame->aim = gs_ease_vec3(frame->aim, orbit->aim, gs_max(share, haste));
    const gs_vec3 up = camera->pivot.stance.up;
    frame->sky = gs_unit_or(gs_ease_vec3(frame->sky, up, share), up);
}

/* Rising over the player's own horizon is gentler than pulling in once an edge has hidden them. */
static gs_vec3 above_ground(const gs_camera *camera, const gs_cue *cue, gs_vec3 arm, double length)
{
    const gs_footing *footing = &cue->player.state->footing;
    const double headroom = gs_max(cue->rig->def->radius - cue->player.model->radius, 0);
    const double sine = gs_min(headroom / gs_max(length, GS_MIN_LENGTH), 1);
    if (footing->ground == GS_NONE || gs_dot(arm, footing->normal) >= sine ||
        !camera->settings.in_force.occlusion)
        return arm;
    const gs_vec3 level =
        gs_add_scaled(gs_scale(footing->normal, sine),
                      gs_stance_toward(footing->normal, arm).forward, sqrt(1 - sine * sine));

    /* After a landing it would whip round, so it takes its time unless it has had to pull in. */
    const bool settling = camera->pivot.abrupt || camera->pivot.transition_left > 0;
    return settling && camera->frame.reach > HARDLY_PULLED_IN
               ? gs_turn_by(arm, level, gs_angle_between(arm, level) * cue->rig->slow_ease)
               : level;
}

/* A camera at a fixed position stays there, whatever the player does. */
static void swing_arm(gs_camera *camera, const gs_cue *cue, double most)
{
    gs_frame *frame = &camera->frame;
    const gs_vec3 out = gs_sub(frame->position, camera->player);
    const gs_vec3 free_arm = gs_length(out) > GS_MIN_LENGTH ? gs_unit_or(out, GS_UP) : frame->arm;
    if (camera->orbit.fixed > 0) {
        frame->arm = free_arm;
        return;
    }
    const gs_vec3 wanted = gs_is_zero(frame->refuge) ? free_arm : frame->refuge;
    frame->arm = gs_turn_by(frame->arm, above_ground(camera, cue, wanted, gs_length(out)), most);
    if (!gs_equal(frame->arm, free_arm))
        frame->position = gs_add_scaled(camera->player, frame->arm, gs_length(out));
}

/* From within the player's body there is nothing to frame. */
static gs_vec3 wanted_forward(const gs_camera *camera, const gs_cue *cue)
{
    const gs_frame *frame = &camera->frame;
    const gs_vec3 forward = gs_unit_or(gs_sub(frame->aim, frame->position), frame->view.forward);
    if (gs_view_aims(&camera->settings.in_force) ||
        gs_distance(frame->position, camera->player) < cue->player.model->radius)
        return forward;
    return gs_turn_by(gs_negate(frame->arm), forward, MARGIN * cue->rig->def->framing);
}

static gs_vec3 wanted_up(const gs_camera *camera, gs_vec3 forward, gs_vec3 otherwise)
{
    gs_vec3 right = gs_cross(forward, camera->frame.sky);
    const double sine = gs_length(right);
    if (sine < STEEP) {
        const gs_vec3 own = gs_flatten(gs_stance_right(gs_camera_bearing(camera)), forward);
        const gs_vec3 level =
            gs_scale(right, copysign(1 / gs_max(sine, SHEER), gs_dot(right, own)));
        right = gs_lerp(level, own, gs_min((STEEP - sine) / (STEEP - SHEER), 1));
    }
    return gs_unit_or(gs_cross(right, forward), otherwise);
}

/* Rolls about the forward, which an exact reversal must not leave. */
static gs_vec3 rolled(gs_vec3 forward, gs_vec3 up, gs_vec3 wanted, double most)
{
    const bool reversed = gs_dot(up, wanted) < -0.999999 && most < 90;
    return gs_turn_by(up, reversed ? gs_cross(forward, up) : wanted, most);
}

static void turn_view(gs_camera *camera, const gs_cue *cue, gs_vec3 old_arm, double most)
{
    gs_frame *frame = &camera->frame;
    const gs_stance old = frame->view;
    gs_vec3 forward = old.forward;
    if (camera->orbit.fixed == 0)
        forward = gs_unit_or(gs_transport(forward, old_arm, frame->arm), forward);
    forward = gs_turn_by(forward, wanted_forward(camera, cue),
                         most - gs_angle_between(old.forward, forward));

    /* With their parts swapped, a stance carries its up along with its forward. */
    const gs_vec3 up = gs_stance_carry((gs_stance){old.forward, old.up}, forward).forward;
    const double left = most - gs_angle_between(old.forward, forward);
    frame->view = (gs_stance){rolled(forward, up, wanted_up(camera, forward, up), left), forward};
}

void gs_frame_start(gs_camera *camera, const gs_cue *cue)
{
    gs_frame *frame = &camera->frame;
    const gs_stance bearing = gs_camera_bearing(camera);
    *frame = (gs_frame){.position = camera->orbit.position,
                        .aim = camera->orbit.aim,
                        .sky = bearing.up,
                        .arm = gs_negate(bearing.forward),
                        .refuge = frame->refuge,
                        .view = bearing,
                        .reach = 1};
    swing_arm(camera, cue, 180);
    frame->view.forward = wanted_forward(camera, cue);
    frame->view.up = wanted_up(camera, frame->view.forward, gs_perpendicular(frame->view.forward));
}

void gs_frame_step(gs_camera *camera, const gs_cue *cue)
{
    const gs_rig *rig = cue->rig;
    const double most = MARGIN * rig->def->turn_rate * rig->step;
    const gs_vec3 old_arm = camera->frame.arm;
    smooth(camera, rig->ease);
    swing_arm(camera, cue, most);
    turn_view(camera, cue, old_arm, most);
}
