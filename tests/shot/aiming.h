/* What the tests of aiming share. */
#ifndef TESTS_SHOT_AIMING_H
#define TESTS_SHOT_AIMING_H

#include "support/check.h"

#include "base/maths.h"
#include "base/vec.h"

/* The ball slows by 4.905 m/s each second, so a speed of v takes it v^2 / 9.81. */
#define GREEN                                                                                      \
    "duration: 3\nbodies: [{name: b, position: [0, 0.1, 0], radius: 0.1, friction: 0,"             \
    " rolling: 0.5}]\nobstacles:\n- {shape: plane}\n"

static inline gs_aim_def quick_aim(double most_power)
{
    gs_aim_def def = gs_default_aim();
    def.tries = 600;
    def.count = 2;
    def.bounds[GS_POWER] = (gs_span){0, most_power};
    return def;
}

static inline gs_aim_result aim(gs_sim *sim, const gs_aim_def *def)
{
    gs_error error;
    gs_aim_result result;
    if (!gs_sim_aim(sim, def, &result, &error))
        fail_msg("%s", error.message);
    return result;
}

/* The one shot along the ground with this angle and power. */
static inline gs_attempt attempt(gs_sim *sim, gs_aim_def def, double angle, double power)
{
    def.bounds[GS_ANGLE] = (gs_span){angle, angle};
    def.bounds[GS_LOFT] = (gs_span){0, 0};
    def.bounds[GS_POWER] = (gs_span){power, power};
    gs_aim_result result = aim(sim, &def);
    const gs_attempt only = *result.grid.cells;
    gs_aim_result_free(&result);
    return only;
}

#endif
