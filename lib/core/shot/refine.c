#include "core/shot/refine.h"

enum { MOST_SEARCH_ROUNDS = 40, SEARCH_HALVINGS = 12, EDGE_HALVINGS = 10, CENTRING_ROUNDS = 2 };
enum { SPINS_TO_TRY = 5 };

/* A margin is found in steps that start at this share of a cell and grow to a whole one. */
#define FIRST_STEP (1.0 / 64)

static gs_attempt vary(gs_aim_worker *worker, const gs_attempt *shot, gs_aim_control which,
                       double change)
{
    return gs_attempt_shot(worker, gs_aim_change(worker->setup, shot->controls, which, change));
}

/* Spin acts mostly after the first contact, so a shot that is nearly right is worth trying with
 * every spin before it is changed. */
static gs_attempt try_spins(gs_aim_worker *worker, gs_attempt best)
{
    const gs_aim_def *def = &worker->setup->def;
    const gs_aim_values controls = best.controls;
    const int count = gs_count_spins(def, SPINS_TO_TRY);
    for (int i = 0; count > 1 && i < count; i++) {
        const gs_attempt next =
            gs_attempt_shot(worker, gs_with_spin(def, controls, SPINS_TO_TRY, i));
        if (gs_is_nearer(&next, &best))
            best = next;
    }
    return best;
}

/* A compass search: it steps to whichever side misses by less, and else halves its steps. */
static gs_attempt compass_search(gs_aim_worker *worker, gs_attempt best, gs_aim_values cell)
{
    double share = 0.5;
    for (int round = 0, halvings = 0; round < MOST_SEARCH_ROUNDS && halvings < SEARCH_HALVINGS;
         round++) {
        const gs_attempt before = best;
        for (int side = 0; side < 2 * GS_AIM_CONTROLS && best.outcome != GS_AIM_IN; side++) {
            const gs_aim_control which = (gs_aim_control)(side / 2);
            const double direction = side % 2 ? -1 : 1;
            const double step = gs_min(share * cell.of[which],
                                       gs_aim_room(worker->setup, best.controls, which, direction));
            const gs_attempt next = step > 0 ? vary(worker, &best, which, direction * step) : best;
            if (gs_is_nearer(&next, &best))
                best = next;
        }
        if (!gs_is_nearer(&best, &before)) {
            share /= 2;
            halvings++;
        }
    }
    return best;
}

/* How far a control can change in a direction before the first miss. */
static double find_edge(gs_aim_worker *worker, const gs_attempt *shot, gs_aim_control which,
                        double direction, double cell)
{
    const double room = gs_aim_room(worker->setup, shot->controls, which, direction);
    double in = 0;
    double out = 0;
    for (double step = cell * FIRST_STEP; out == in;) {
        if (in == room)
            return room;
        out = gs_min(in + step, room);
        if (vary(worker, shot, which, direction * out).outcome == GS_AIM_IN)
            in = out;
        step = gs_clamp(in / 4, step, cell);
    }
    for (int i = 0; i < EDGE_HALVINGS; i++) {
        const double middle = (in + out) / 2;
        *(vary(worker, shot, which, direction * middle).outcome == GS_AIM_IN ? &in : &out) = middle;
    }
    return in;
}

/* Moves a shot to the middle of its run of successes along one control. */
static void centre(gs_aim_worker *worker, gs_attempt *shot, gs_aim_control which, double cell)
{
    const double above = find_edge(worker, shot, which, 1, cell);
    const double below = find_edge(worker, shot, which, -1, cell);
    const gs_attempt middle = vary(worker, shot, which, (above - below) / 2);
    if (middle.outcome == GS_AIM_IN)
        *shot = middle;
}

gs_aimed_shot gs_measure_shot(gs_aim_worker *worker, gs_attempt shot, gs_aim_values cell)
{
    gs_aimed_shot aimed = {shot, .score = 1, .chance = GS_UNSET};
    for (gs_aim_control which = 0; shot.outcome == GS_AIM_IN && which < GS_AIM_CONTROLS; which++) {
        if (cell.of[which] == 0)
            continue;
        const double above = find_edge(worker, &shot, which, 1, cell.of[which]);
        const double below = find_edge(worker, &shot, which, -1, cell.of[which]);
        aimed.margins.of[which] = gs_min(above, below);
        aimed.score *=
            2 * aimed.margins.of[which] / gs_span_width(worker->setup->def.bounds[which]);
    }
    return aimed;
}

gs_attempt gs_refine_shot(gs_aim_worker *worker, gs_attempt shot, gs_aim_values cell)
{
    if (shot.outcome != GS_AIM_IN)
        shot = compass_search(worker, try_spins(worker, shot), cell);
    for (int round = 0; shot.outcome == GS_AIM_IN && round < CENTRING_ROUNDS; round++)
        for (gs_aim_control which = 0; which < GS_AIM_CONTROLS; which++)
            if (cell.of[which] > 0)
                centre(worker, &shot, which, cell.of[which]);
    return shot;
}
