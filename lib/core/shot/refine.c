#include "core/shot/refine.h"

enum { MOST_HOMING_ROUNDS = 40, HOMING_HALVINGS = 12, EDGE_HALVINGS = 10, CENTRING_ROUNDS = 2 };

/* A margin is found in steps that start at this share of a cell and grow to a whole one. */
#define FIRST_STEP (1.0 / 64)

static bool is_full_circle(const gs_shooter *shooter, gs_aim_control which)
{
    return which == GS_ANGLE && gs_span_width(shooter->setup->def.bounds[which]) == 360;
}

/* How far a control may change in a direction, which is 1 or -1. */
static double room_for(const gs_shooter *shooter, const gs_attempt *shot, gs_aim_control which,
                       double direction)
{
    const gs_span bounds = shooter->setup->def.bounds[which];
    const double value = shot->controls.of[which];
    if (is_full_circle(shooter, which))
        return 180;
    return gs_max(direction > 0 ? bounds.max - value : value - bounds.min, 0);
}

static gs_attempt vary(gs_shooter *shooter, const gs_attempt *shot, gs_aim_control which,
                       double change)
{
    const gs_span bounds = shooter->setup->def.bounds[which];
    gs_aim_values controls = shot->controls;
    double *value = &controls.of[which];
    *value += change;
    if (is_full_circle(shooter, which))
        *value += *value < bounds.min ? 360 : *value > bounds.max ? -360 : 0;
    return gs_attempt_shot(shooter, controls);
}

/* A compass search: it steps to whichever side misses by less, and else halves its steps. */
static gs_attempt home_in(gs_shooter *shooter, gs_attempt best, gs_aim_values cell)
{
    double share = 0.5;
    for (int round = 0, halvings = 0; round < MOST_HOMING_ROUNDS && halvings < HOMING_HALVINGS;
         round++) {
        const double before = best.miss;
        for (int side = 0; side < 2 * GS_AIM_CONTROLS && best.outcome != GS_AIM_IN; side++) {
            const gs_aim_control which = (gs_aim_control)(side / 2);
            const double direction = side % 2 ? -1 : 1;
            const double step =
                gs_min(share * cell.of[which], room_for(shooter, &best, which, direction));
            const gs_attempt next = step > 0 ? vary(shooter, &best, which, direction * step) : best;
            if (next.miss < best.miss || next.outcome == GS_AIM_IN)
                best = next;
        }
        if (best.miss == before) {
            share /= 2;
            halvings++;
        }
    }
    return best;
}

/* How far a control can change in a direction before the first miss. */
static double find_edge(gs_shooter *shooter, const gs_attempt *shot, gs_aim_control which,
                        double direction, double cell)
{
    const double room = room_for(shooter, shot, which, direction);
    double in = 0;
    double out = 0;
    for (double step = cell * FIRST_STEP; out == in;) {
        if (in == room)
            return room;
        out = gs_min(in + step, room);
        if (vary(shooter, shot, which, direction * out).outcome == GS_AIM_IN)
            in = out;
        step = gs_clamp(in / 4, step, cell);
    }
    for (int i = 0; i < EDGE_HALVINGS; i++) {
        const double middle = (in + out) / 2;
        *(vary(shooter, shot, which, direction * middle).outcome == GS_AIM_IN ? &in : &out) =
            middle;
    }
    return in;
}

/* Moves a shot to the middle of its run of successes along one control. */
static void centre(gs_shooter *shooter, gs_attempt *shot, gs_aim_control which, double cell)
{
    const double above = find_edge(shooter, shot, which, 1, cell);
    const double below = find_edge(shooter, shot, which, -1, cell);
    const gs_attempt middle = vary(shooter, shot, which, (above - below) / 2);
    if (middle.outcome == GS_AIM_IN)
        *shot = middle;
}

gs_aimed_shot gs_refine_shot(gs_shooter *shooter, gs_attempt shot, gs_aim_values cell)
{
    gs_aimed_shot aimed = {shot.outcome == GS_AIM_IN ? shot : home_in(shooter, shot, cell),
                           .score = 1};
    if (aimed.attempt.outcome != GS_AIM_IN)
        return aimed;
    for (int round = 0; round < CENTRING_ROUNDS; round++)
        for (gs_aim_control which = 0; which < GS_AIM_CONTROLS; which++)
            if (cell.of[which] > 0)
                centre(shooter, &aimed.attempt, which, cell.of[which]);
    for (gs_aim_control which = 0; which < GS_AIM_CONTROLS; which++) {
        if (cell.of[which] == 0)
            continue;
        const double above = find_edge(shooter, &aimed.attempt, which, 1, cell.of[which]);
        const double below = find_edge(shooter, &aimed.attempt, which, -1, cell.of[which]);
        aimed.margins.of[which] = gs_min(above, below);
        aimed.score *=
            2 * aimed.margins.of[which] / gs_span_width(shooter->setup->def.bounds[which]);
    }
    return aimed;
}
