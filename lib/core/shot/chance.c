/* A chance is integrated by a lattice rule, which is exact to one sample in each control alone, and
 * maximised by a compass search and mean shift. */
#include "core/shot/chance.h"

#include "base/caps.h"

/* Every 8th and every 32nd sample are lattices too. */
enum { FINE = 1, ROUGH = 8, COARSE = 32 };

/* Chosen one by one for the least worst-case error (P2) of those three lattices together. */
static const int generators[GS_AIM_CONTROLS] = {
    [GS_ANGLE] = 1, [GS_POWER] = 463, [GS_LOFT] = 405, [GS_TOP] = 73, [GS_SIDE] = 373};

/* Steps of the search, in standard deviations. */
static const double strides[] = {4, 2, 1, 0.5};

enum { MOST_SHIFTS = 3 };

/* By Newton's method, which rises to it from any `x` from 0 up to it. */
static double normal_quantile(double probability, double x)
{
    double step = 1;
    while (step > 1e-12) {
        /* The distribution is a half plus the density times x + x^3/3 + x^5/15 + ... */
        double series = 0;
        double term = x;
        for (int odd = 3; series + term > series; odd += 2) {
            series += term;
            term *= x * x / odd;
        }
        step = (probability - 0.5) * sqrt(2 * GS_PI) * gs_exp(x * x / 2) - series;
        x += step;
    }
    return x;
}

void gs_hand_init(gs_hand *hand)
{
    double x = 0;
    for (int i = GS_HAND_SAMPLES / 2; i < GS_HAND_SAMPLES; i++) {
        x = normal_quantile((i + 0.5) / GS_HAND_SAMPLES, x);
        hand->quantiles[i] = x;
        hand->quantiles[GS_HAND_SAMPLES - 1 - i] = -x;
    }
}

double gs_hand_deviation(const gs_aim_def *def, gs_aim_values controls, gs_aim_control which)
{
    return def->hand.of[which] * (which == GS_POWER ? controls.of[which] : 1);
}

typedef struct {
    double chance;
    gs_aim_values shift; /* uphill: the variance times the slope of the chance's logarithm */
} estimate;

static estimate sample(gs_aim_worker *worker, const gs_hand *hand, gs_aim_values controls,
                       int every)
{
    const gs_aim_def *def = &worker->setup->def;
    gs_aim_values sum = {0};
    int successes = 0;
    for (int i = 0; i < GS_HAND_SAMPLES; i += every) {
        gs_aim_values errors; /* in standard deviations */
        gs_aim_values played = controls;
        for (gs_aim_control which = 0; which < GS_AIM_CONTROLS; which++) {
            errors.of[which] = hand->quantiles[i * generators[which] % GS_HAND_SAMPLES + every / 2];
            played.of[which] += gs_hand_deviation(def, controls, which) * errors.of[which];
        }
        played.of[GS_POWER] = gs_clamp(played.of[GS_POWER], 0, GS_MAX_COORDINATE / 2);
        if (gs_attempt_shot(worker, played).outcome != GS_AIM_IN)
            continue;
        successes++;
        /* The shift is the successes' mean error, plus a term since power scales its own error. */
        const double power = errors.of[GS_POWER];
        errors.of[GS_POWER] += def->hand.of[GS_POWER] * (power * power - 1);
        for (gs_aim_control which = 0; which < GS_AIM_CONTROLS; which++)
            sum.of[which] += gs_hand_deviation(def, controls, which) * errors.of[which];
    }
    estimate result = {(double)(successes * every) / GS_HAND_SAMPLES};
    for (gs_aim_control which = 0; successes > 0 && which < GS_AIM_CONTROLS; which++)
        result.shift.of[which] = sum.of[which] / successes;
    return result;
}

double gs_rough_chance(gs_aim_worker *worker, const gs_hand *hand, gs_aim_values controls)
{
    return sample(worker, hand, controls, ROUGH).chance;
}

typedef struct {
    gs_aim_worker *worker;
    const gs_hand *hand;
    gs_aim_values cell;
    gs_attempt shot;
    estimate best;
} climb;

static gs_aim_values shifted(const climb *job, gs_aim_values controls, gs_aim_values shift)
{
    for (gs_aim_control which = 0; which < GS_AIM_CONTROLS; which++)
        if (job->cell.of[which] > 0)
            controls = gs_aim_change(job->worker->setup, controls, which, shift.of[which]);
    return controls;
}

/* Goes over to a shot if that itself goes in, and has a better chance. */
static bool move_to(climb *job, gs_aim_values controls, int every)
{
    const gs_attempt next = gs_attempt_shot(job->worker, controls);
    if (next.outcome != GS_AIM_IN)
        return false;
    const estimate found = sample(job->worker, job->hand, controls, every);
    if (found.chance <= job->best.chance)
        return false;
    job->shot = next;
    job->best = found;
    return true;
}

/* The other controls follow, so that it keeps to a ridge that runs aslant. */
static bool step_along(climb *job, gs_aim_control which, double stride)
{
    const gs_aim_values from = job->shot.controls;
    const double spread = gs_hand_deviation(&job->worker->setup->def, from, which);
    const gs_aim_values to = gs_aim_change(job->worker->setup, from, which,
                                           stride * (spread > 0 ? spread : job->cell.of[which]));
    if (job->best.chance == 1 || to.of[which] == from.of[which])
        return false;
    gs_aim_values shift = sample(job->worker, job->hand, to, COARSE).shift;
    shift.of[which] = 0;
    return move_to(job, shifted(job, to, shift), ROUGH);
}

double gs_maximise_chance(gs_aim_worker *worker, const gs_hand *hand, gs_attempt *shot,
                          gs_aim_values cell)
{
    climb job = {worker, hand, cell, *shot, sample(worker, hand, shot->controls, ROUGH)};
    for (size_t i = 0; i < GS_COUNT_OF(strides); i++)
        for (gs_aim_control which = 0; which < GS_AIM_CONTROLS; which++)
            for (int sign = -1; cell.of[which] > 0 && sign <= 1; sign += 2)
                while (step_along(&job, which, sign * strides[i]))
                    continue;
    job.best = sample(worker, hand, job.shot.controls, FINE);
    for (int i = 0; i < MOST_SHIFTS && job.best.chance < 1; i++)
        if (!move_to(&job, shifted(&job, job.shot.controls, job.best.shift), FINE))
            break;
    *shot = job.shot;
    return job.best.chance;
}
