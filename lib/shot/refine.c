#include "shot/refine.h"

typedef enum { ANGLE, POWER } control;

enum { MOST_HOMING_ROUNDS = 40, HOMING_HALVINGS = 12, EDGE_HALVINGS = 10, CENTRING_ROUNDS = 2 };

/* A margin is found in steps that start at this share of a cell and grow to a whole one. */
#define FIRST_STEP (1.0 / 64)

static double value_of(const gs_attempt *shot, control which)
{
    return which == ANGLE ? shot->angle : shot->power;
}

/* How far a control may change in a direction (1 or -1). A full circle has no end. */
static double room_for(const gs_shooter *shooter, const gs_attempt *shot, control which,
                       double direction)
{
    const gs_span bounds = which == ANGLE ? shooter->setup->def.angle : shooter->setup->def.power;
    if (which == ANGLE && bounds.max - bounds.min == 360)
        return 180;
    return gs_max(
        direction > 0 ? bounds.max - value_of(shot, which) : value_of(shot, which) - bounds.min, 0);
}

static gs_attempt vary(gs_shooter *shooter, const gs_attempt *shot, control which, double change)
{
    double angle = shot->angle + (which == ANGLE ? change : 0);
    const gs_span bounds = shooter->setup->def.angle;
    if (bounds.max - bounds.min == 360)
        angle += angle < bounds.min ? 360 : angle > bounds.max ? -360 : 0;
    return gs_attempt_shot(shooter, angle, shot->loft, shot->power + (which == POWER ? change : 0));
}

/* A compass search: it steps to whichever side misses by less, and else halves its steps. */
static gs_attempt home_in(gs_shooter *shooter, gs_attempt best, gs_vec2 cell)
{
    double share = 0.5;
    for (int round = 0, halvings = 0; round < MOST_HOMING_ROUNDS && halvings < HOMING_HALVINGS;
         round++) {
        const double before = best.miss;
        for (int side = 0; side < 4 && best.outcome != GS_AIM_IN; side++) {
            const control which = side < 2 ? ANGLE : POWER;
            const double direction = side % 2 ? -1 : 1;
            const double step = gs_min(share * (which == ANGLE ? cell.x : cell.y),
                                       room_for(shooter, &best, which, direction));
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
static double find_edge(gs_shooter *shooter, const gs_attempt *shot, control which,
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

/* Moves the shot to the middle of its run of successes along one control, if `centre`, and
 * returns the margin that it then has. */
static double measure(gs_shooter *shooter, gs_attempt *shot, control which, double cell,
                      bool centre)
{
    if (cell == 0)
        return 0;
    const double above = find_edge(shooter, shot, which, 1, cell);
    const double below = find_edge(shooter, shot, which, -1, cell);
    const gs_attempt middle = centre ? vary(shooter, shot, which, (above - below) / 2) : *shot;
    if (!centre || middle.outcome != GS_AIM_IN)
        return gs_min(above, below);
    *shot = middle;
    return (above + below) / 2;
}

static double share_of(double margin, gs_span bounds)
{
    return bounds.max > bounds.min ? 2 * margin / (bounds.max - bounds.min) : 1;
}

gs_aimed_shot gs_refine_shot(gs_shooter *shooter, gs_attempt shot, gs_vec2 cell)
{
    gs_aimed_shot aimed = {shot.outcome == GS_AIM_IN ? shot : home_in(shooter, shot, cell)};
    if (aimed.attempt.outcome != GS_AIM_IN)
        return aimed;
    for (int round = 0; round < CENTRING_ROUNDS; round++) {
        measure(shooter, &aimed.attempt, ANGLE, cell.x, true);
        aimed.power_margin = measure(shooter, &aimed.attempt, POWER, cell.y, true);
    }
    aimed.angle_margin = measure(shooter, &aimed.attempt, ANGLE, cell.x, false);
    aimed.score = share_of(aimed.angle_margin, shooter->setup->def.angle) *
                  share_of(aimed.power_margin, shooter->setup->def.power);
    return aimed;
}
