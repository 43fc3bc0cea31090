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
static double pop(gs_sight *sight, gs_vec3 last_shift, double dt)
{
    if (dt >= POP_SECONDS)
        return gs_distance(sight->shift, last_shift) * POP_SECONDS / dt;
    const double samples = dt * GS_POP_SAMPLES / POP_SECONDS;
    double largest = 0;
    sight->samples_due += samples;
    while (sight->samples_due > 1 - 1e-9) {
        sight->samples_due -= 1;
        const gs_vec3 shift = gs_lerp(sight->shift, last_shift, sight->samples_due / samples);
        largest = gs_max(largest, gs_distance(shift, sight->earlier_shifts[0]));
        for (int i = 1; i < GS_POP_SAMPLES; i++)
            sight->earlier_shifts[i - 1] = sight->earlier_shifts[i];
        sight->earlier_shifts[GS_POP_SAMPLES - 1] = shift;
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

static void note_spell(double *total, gs_moment *worst, gs_spell *spell, double dt, gs_moment now)
{
    if (spell->length == 0 && dt > 0)
        spell->start = now;
    spell->length = dt > 0 ? spell->length + dt : 0;
    *total += dt;
    note_peak(&spell->longest, worst, spell->length, spell->start);
}

#define MEASURE(name) &sight->measures.name, &sight->measures.worst.name

static void measure_turn(gs_sight *sight, gs_stance view, double dt, gs_moment now)
{
    const gs_vec3 spin = gs_scale(gs_rotation_between(sight->view, view), 1 / dt);
    note_peak(MEASURE(peak_angular_speed), gs_length(spin), now);
    note_peak(MEASURE(peak_angular_acceleration), gs_distance(spin, sight->spin) / dt, now);
    note_peak(MEASURE(peak_up_speed), gs_quick_angle(sight->view.up, view.up) / dt, now);
    sight->spin = spin;
}

void gs_sight_measure(gs_camera *camera, const gs_cue *cue, gs_perch perch, gs_vec3 arm,
                      gs_take take)
{
    gs_sight *sight = &camera->sight;
    const gs_stance view = camera->frame.view;
    const gs_moment now = {cue->worker->scene->time, camera->player};
    const double dt = take == GS_TAKE_FIRST ? 0 : cue->worker->dt;
    const gs_vec3 toward = gs_sub(camera->player, perch.position);
    const gs_vec3 last_shift = sight->shift;
    const gs_vec3 free = gs_add_scaled(camera->player, arm, camera->frame.length);
    sight->shift = shift_in_view(view, gs_sub(perch.position, free));
    if (take == GS_TAKE_GOES_ON || take == GS_TAKE_MOVED)
        measure_turn(sight, view, dt, now);
    else
        sight->spin = GS_ZERO;
    if (take == GS_TAKE_GOES_ON) {
        note_peak(MEASURE(largest_pop), pop(sight, last_shift, dt), now);
    } else {
        for (int i = 0; i < GS_POP_SAMPLES; i++)
            sight->earlier_shifts[i] = sight->shift;
    }
    sight->position = perch.position;
    sight->view = view;
    sight->player_angle = gs_quick_angle(view.forward, toward);
    sight->hidden = perch.hidden;
    sight->off_screen =
        is_off_screen(view, camera->orbit.half_height, cue->rig->def->aspect, toward);
    note_peak(MEASURE(peak_player_angle), sight->player_angle, now);
    note_spell(MEASURE(time_hidden), &sight->hiding, sight->hidden ? dt : 0, now);
    note_spell(MEASURE(time_off_screen), &sight->straying, sight->off_screen ? dt : 0, now);
}

void gs_sight_start(gs_camera *camera, const gs_cue *cue)
{
    const gs_moment now = {cue->worker->scene->time, camera->player};
    camera->sight.measures = (gs_camera_measures){.worst = {now, now, now, now, now, now, now}};
}
