#include "core/nav/limits.h"

/* The velocity on the edge of limit `index` that is nearest to `wanted` and within those before it.
 */
static bool best_on_edge(const gs_velocity_limit *limits, int index, double speed, gs_vec2 wanted,
                         gs_vec2 *best)
{
    const gs_velocity_limit edge = limits[index];
    if (fabs(edge.least) > speed)
        return false;
    const gs_vec2 foot = gs_scale2(edge.normal, edge.least);
    const gs_vec2 along = gs_right_of(edge.normal);
    const double half = sqrt(speed * speed - edge.least * edge.least);
    gs_span span = {-half, half};
    for (const gs_velocity_limit *other = limits; other < limits + index; other++) {
        const double slope = gs_dot2(along, other->normal);
        const double lacking = other->least - gs_dot2(foot, other->normal);
        if (slope > 1e-9)
            span.min = gs_max(span.min, lacking / slope);
        else if (slope < -1e-9)
            span.max = gs_min(span.max, lacking / slope);
        else if (lacking > 1e-9)
            return false;
    }
    if (span.min > span.max)
        return false;
    *best = gs_add_scaled2(foot, along, gs_clamp(gs_dot2(wanted, along), span.min, span.max));
    return true;
}

gs_vec2 gs_nearest_allowed(gs_velocity_limit *limits, int count, double speed, gs_vec2 wanted)
{
    gs_vec2 best = wanted;
    for (int i = 0; i < count; i++) {
        gs_velocity_limit *next = &limits[i];
        const double has = gs_dot2(best, next->normal);
        for (int tries = 0; has < next->least && !best_on_edge(limits, i, speed, wanted, &best);
             tries++)
            next->least = tries == 0 && next->least > 0 ? 0
                          : tries < 2                   ? (has + next->least) / 2
                                                        : has;
    }
    return best;
}
