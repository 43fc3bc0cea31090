/* What the camera shows of the player, and how comfortable it is to watch. */
#include "core/camera/layers.h"

/* A pop is measured over one frame of a game, whatever the tick rate. */
#define POP_SECONDS (1.0 / 60)

static bool is_off_screen(gs_stance view, double half_height, double aspect, gs_vec3 toward)
{
    const double height = gs_dot(toward, view.forward) * half_height;
    return fabs(gs_dot(toward, view.up)) > height ||
           fabs(gs_dot(toward, gs_stance_right(view))) > height * aspect;
}

/* In the view's axes, so that a turn while pulled in is no pop. */
static gs_vec3 shift_in_view(gs_stance view, gs_vec3 shift)
{
    return gs_to_axes(&(gs_axes){gs_stance_right(view), view.up, view.forward}, shift);
}

/* The shift is taken to change evenly through a tick. Ticks shorter than a frame are resampled. */
static double pop(gs_last_view *last, gs_vec3 last_shift, double dt)
{
    if (dt >= POP_SECONDS)
        return gs_distance(last->shift, last_shift) * POP_SECONDS / dt;
    const double samples = dt * GS_POP_SAMPLES / POP_SECONDS;
    double largest = 0;
    last->samples_due += samples;
    while (last->samples_due > 1 - 1e-9) {
        last->samples_due -= 1;
        const gs_vec3 shift = gs_lerp(last->shift, last_shift, last->samples_due / samples);
        largest = gs_max(largest, gs_distance(shift, last->earlier_shifts[0]));
        for (int i = 1; i < GS_POP_SAMPLES; i++)
            last->earlier_shifts[i - 1] = last->earlier_shifts[i];
        last->earlier_shifts[GS_POP_SAMPLES - 1] = shift;
    }
    return largest;
}

/* Rounding does not move the worst moment along a plateau. */
static void note_peak(double *peak, gs_moment *worst, double value, gs_moment now)
{
    if (value > *peak + 1e-6)
        *worst = now;
    *peak = gs_max(*peak, value);
}

static void note_unseen(double *total, gs_moment *worst, gs_time_unseen *unseen, double dt,
                        gs_moment now)
{
    if (unseen->length == 0 && dt > 0)
        unseen->start = now;
    unseen->length = dt > 0 ? unseen->length + dt : 0;
    *total += dt;
    note_peak(&unseen->longest, worst, unseen->length, unseen->start);
}

#define MEASURE(name) &last->measures.name, &last->measures.worst.name

static void measure_turn(gs_last_view *last, gs_stance view, double dt, gs_moment now)
{
    const gs_vec3 spin = gs_scale(gs_rotation_between(last->view, view), 1 / dt);
    note_peak(MEASURE(peak_angular_speed), gs_length(spin), now);
    note_peak(MEASURE(peak_angular_acceleration), gs_distance(spin, last->spin) / dt, now);
    note_peak(MEASURE(peak_up_speed), gs_quick_angle(last->view.up, view.up) / dt, now);
    last->spin = spin;
}

void gs_measures_update(gs_camera *camera, const gs_camera_context *context, gs_camera_place place,
                        gs_vec3 arm, gs_continuity continuity)
{
    gs_last_view *last = &camera->last;
    const gs_stance view = camera->frame.view;
    const gs_moment now = {context->worker->scene->time, camera->player};
    const double dt = continuity == GS_VIEW_STARTS ? 0 : context->worker->dt;
    const gs_vec3 toward = gs_sub(camera->player, place.position);
    const gs_vec3 last_shift = last->shift;
    const gs_vec3 free = gs_add_scaled(camera->player, arm, camera->frame.length);
    last->shift = shift_in_view(view, gs_sub(place.position, free));
    if (continuity == GS_VIEW_CONTINUES || continuity == GS_VIEW_TELEPORTS)
        measure_turn(last, view, dt, now);
    else
        last->spin = GS_ZERO;
    if (continuity == GS_VIEW_CONTINUES) {
        note_peak(MEASURE(largest_pop), pop(last, last_shift, dt), now);
    } else {
        for (int i = 0; i < GS_POP_SAMPLES; i++)
            last->earlier_shifts[i] = last->shift;
    }
    last->position = place.position;
    last->view = view;
    last->player_angle = gs_quick_angle(view.forward, toward);
    last->hidden = place.hidden;
    last->off_screen =
        is_off_screen(view, camera->orbit.half_height, context->rig->def->aspect, toward);
    note_peak(MEASURE(peak_player_angle), last->player_angle, now);
    note_unseen(MEASURE(time_hidden), &last->hidden_for, last->hidden ? dt : 0, now);
    note_unseen(MEASURE(time_off_screen), &last->off_screen_for, last->off_screen ? dt : 0, now);
}

void gs_measures_start(gs_camera *camera, const gs_camera_context *context)
{
    const gs_moment now = {context->worker->scene->time, camera->player};
    camera->last.measures = (gs_camera_measures){.worst = {now, now, now, now, now, now, now}};
}
