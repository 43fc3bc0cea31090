/* The closest point of a spline. On a span, half the slope of the squared distance is a quintic.
 * Its signs at a few steps bracket the minima, and Newton's method finds each.
 *
 * A minimum that this passes over has a maximum within a step of it, and is then hardly nearer than
 * the next: by less than a ten-thousandth of the span, in a hairpin bend.
 *
 * Lanes hold the spans of one spline, or one span of each of several. Each lane's arithmetic is its
 * own, so the bits are the same either way. */
#include "core/geometry/mesh_lanes.h"

enum { STEPS = 16, MOST_MINIMA = 3, MOST_ITERATIONS = 40 };

/* After a step of the parameter this small, Newton's next would be lost in rounding. */
#define CONVERGED 1e-8

/* The terms of scaled cubics, with the point as their origin. */
typedef struct {
    gs_vec3s term[4];
    gs_doubles bulge; /* the most that each strays from its chord */
} cubics;

GS_KERNEL cubics load_spans(const gs_spline_span *const *spans, gs_vec3s scale, gs_vec3s point)
{
    _Static_assert(offsetof(gs_spline_span, bulge) == 12 * sizeof(double), "a row of doubles");
    gs_doubles members[16];
    gs_doubles_load_records((const void *const *)spans, 16, members);
    return (cubics){{gs_vec3s_sub(gs_vec3s_mul_each(gs_vec3s_at(&members[0]), scale), point),
                     gs_vec3s_mul_each(gs_vec3s_at(&members[3]), scale),
                     gs_vec3s_mul_each(gs_vec3s_at(&members[6]), scale),
                     gs_vec3s_mul_each(gs_vec3s_at(&members[9]), scale)},
                    members[12] * gs_vec3s_largest(scale)};
}

/* Its number is the parameter. */
GS_KERNEL gs_approaches approach_at(const cubics *span, gs_doubles t)
{
    const gs_vec3s *term = span->term;
    const gs_vec3s at = gs_vec3s_add_scaled(
        term[0], gs_vec3s_add_scaled(term[1], gs_vec3s_add_scaled(term[2], term[3], t), t), t);
    return (gs_approaches){gs_vec3s_dot(at, at), {0 - at.x, 0 - at.y, 0 - at.z}, t};
}

GS_KERNEL gs_doubles slope_at(const gs_doubles *c, gs_doubles t)
{
    const gs_doubles square = t * t;
    return (c[0] + c[1] * t) + square * ((c[2] + c[3] * t) + square * (c[4] + c[5] * t));
}

GS_KERNEL gs_doubles curvature_at(const gs_doubles *c, gs_doubles t)
{
    const gs_doubles square = t * t;
    return (c[1] + 2 * c[2] * t) + square * ((3 * c[3] + 4 * c[4] * t) + square * (5 * c[5]));
}

/* The parameter after a number of steps. They are shorter near the knots, where a span that has a
 * much shorter neighbour turns sharply. */
GS_KERNEL gs_doubles after_steps(gs_doubles steps)
{
    const gs_doubles share = steps * (1.0 / STEPS);
    return share * share * (3 - 2 * share);
}

/* The root within a step. Where Newton's method would leave the bracket, it is halved. */
GS_KERNEL gs_doubles find_root(const gs_doubles *c, gs_doubles nth, gs_mask searching)
{
    gs_doubles low = after_steps(nth);
    gs_doubles high = after_steps(nth + 1);
    const gs_doubles before = slope_at(c, low);
    gs_doubles t = low + before / (before - slope_at(c, high)) * (high - low);
    for (int i = 0; i < MOST_ITERATIONS && gs_mask_bits(searching); i++) {
        const gs_doubles slope = slope_at(c, t);
        const gs_mask falls = gs_less(slope, GS_ZEROS);
        low = gs_select(falls, t, low);
        high = gs_select(falls, high, t);
        const gs_doubles step = slope / curvature_at(c, t);
        const gs_doubles next = t - step;
        const gs_mask within = gs_no_more(low, next) & gs_no_more(next, high);
        t = gs_select(searching, gs_select(within, next, (low + high) * 0.5), t);
        searching &= ~gs_less(gs_doubles_abs(step), gs_doubles_all(CONVERGED)) | ~within;
        searching &= gs_less(low + 1e-15, high);
    }
    return t;
}

static void approach_spans(const cubics *span, gs_approaches *nearest)
{
    const gs_vec3s *a = span->term;
    const gs_doubles c[] = {gs_vec3s_dot(a[0], a[1]),
                            2 * gs_vec3s_dot(a[0], a[2]) + gs_vec3s_dot(a[1], a[1]),
                            3 * (gs_vec3s_dot(a[0], a[3]) + gs_vec3s_dot(a[1], a[2])),
                            4 * gs_vec3s_dot(a[1], a[3]) + 2 * gs_vec3s_dot(a[2], a[2]),
                            5 * gs_vec3s_dot(a[2], a[3]),
                            3 * gs_vec3s_dot(a[3], a[3])};
    gs_doubles starts[MOST_MINIMA] = {gs_doubles_all(-1), gs_doubles_all(-1), gs_doubles_all(-1)};
    gs_mask fell = gs_less(c[0], GS_ZEROS);
#pragma GCC unroll 16
    for (int step = 1; step <= STEPS; step++) {
        const gs_mask falls = gs_less(slope_at(c, after_steps(gs_doubles_all(step))), GS_ZEROS);
        const gs_mask turns = fell & ~falls;
        starts[2] = gs_select(turns, starts[1], starts[2]);
        starts[1] = gs_select(turns, starts[0], starts[1]);
        starts[0] = gs_select(turns, gs_doubles_all(step - 1), starts[0]);
        fell = falls;
    }
    const gs_approaches start = approach_at(span, GS_ZEROS);
    const gs_approaches end = approach_at(span, gs_doubles_all(1));
    gs_approaches best = gs_approaches_select(gs_less(end.squared, start.squared), end, start);
    for (int i = 0; i < MOST_MINIMA && gs_mask_bits(gs_no_more(GS_ZEROS, starts[i])); i++) {
        const gs_mask found = gs_no_more(GS_ZEROS, starts[i]);
        const gs_approaches own = approach_at(span, find_root(c, starts[i], found));
        best = gs_approaches_select(found & gs_no_more(own.squared, best.squared), own, best);
    }
    *nearest = best;
}

#define SPAN(lane) &splines[lane]->spans[numbers[lane]]
#define NUMBER(lane) (double)(int)numbers[lane]

/* For each spline, a bit for each span that may come nearer than the nearest of its knots. */
GS_KERNEL void shortlist(const gs_mesh *const *splines, gs_vec3s scale, gs_vec3s point,
                         uint64_t *chosen)
{
    size_t most = 0;
    for (int lane = 0; lane < GS_DOUBLE_LANES; lane++)
        most = splines[lane]->span_count > most ? splines[lane]->span_count : most;
    gs_doubles least[GS_MOST_SPANS];
    gs_doubles knot = gs_doubles_all(GS_FOREVER);
    for (size_t i = 0; i < most; i++) {
#define OR_LAST(lane) (i < splines[lane]->span_count ? i : splines[lane]->span_count - 1)
        const size_t numbers[] = {GS_EACH_LANE(OR_LAST)};
        const cubics span =
            load_spans((const gs_spline_span *[]){GS_EACH_LANE(SPAN)}, scale, point);
        const gs_approaches end = approach_at(&span, gs_doubles_all(1));
        const gs_vec3s start = gs_vec3s_scale(span.term[0], gs_doubles_all(-1));
        knot = gs_doubles_min(knot, gs_doubles_min(end.squared, gs_vec3s_dot(start, start)));
        least[i] =
            gs_doubles_sqrt(gs_edges_approach(start, end.way, gs_vec3s_all(GS_ZERO)).squared) -
            span.bulge - 1e-12 * gs_vec3s_largest(span.term[1]);
    }
    const gs_doubles bound = gs_doubles_sqrt(knot) * (1 + 1e-12);
    gs_lane_bits spans = {0};
    for (size_t i = 0; i < most; i++)
        spans = gs_select_bits(gs_less(bound, least[i]), spans,
                               spans | ((gs_lane_bits){0} + 1) << (int)i);
    for (int lane = 0; lane < GS_DOUBLE_LANES; lane++)
        chosen[lane] = (uint64_t)spans[lane] & gs_first_bits(splines[lane]->span_count);
}

/* Takes the lowest bit of each lane's; one that has run out takes its last again. Returns whether
 * any has more. */
GS_KERNEL bool take_each(uint64_t *bits, size_t *taken)
{
    uint64_t more = 0;
#pragma GCC unroll 8
    for (int lane = 0; lane < GS_DOUBLE_LANES; lane++) {
        uint64_t rest = bits[lane];
        taken[lane] = (size_t)gs_take_bit(&rest);
        bits[lane] = rest | (bits[lane] & -(uint64_t)(rest == 0));
        more |= rest;
    }
    return more != 0;
}

void GS_WIDE(gs_splines_approach)(const gs_mesh *const *splines, const gs_vec3s *scale,
                                  const gs_vec3s *point, gs_approaches *nearest)
{
    uint64_t chosen[GS_DOUBLE_LANES];
    shortlist(splines, *scale, *point, chosen);
    *nearest = (gs_approaches){gs_doubles_all(GS_FOREVER)};
    for (bool more = true; more;) {
        size_t numbers[GS_DOUBLE_LANES];
        more = take_each(chosen, numbers);
        const cubics span =
            load_spans((const gs_spline_span *[]){GS_EACH_LANE(SPAN)}, *scale, *point);
        gs_approaches own;
        approach_spans(&span, &own);
        gs_approaches_offer(nearest, own, (gs_doubles){GS_EACH_LANE(NUMBER)});
    }
}

/* A search of one spline, whose spans wait until they fill a vector. */
typedef struct {
    const gs_mesh *spline;
    gs_vec3 scale, point;
    uint32_t waiting[GS_DOUBLE_LANES];
    int count;
    double bound;
    gs_spline_place best;
} search;

static void try_waiting(search *near)
{
#define WAITING(lane) &near->spline->spans[near->waiting[(lane) < near->count ? (lane) : 0]]
    const cubics span = load_spans((const gs_spline_span *[]){GS_EACH_LANE(WAITING)},
                                   gs_vec3s_all(near->scale), gs_vec3s_all(near->point));
    gs_approaches own;
    approach_spans(&span, &own);
    for (int lane = 0; lane < near->count; lane++)
        if (own.squared[lane] < near->best.squared ||
            (own.squared[lane] == near->best.squared && near->waiting[lane] < near->best.span))
            near->best = (gs_spline_place){own.squared[lane],
                                           {own.way.x[lane], own.way.y[lane], own.way.z[lane]},
                                           own.number[lane],
                                           near->waiting[lane]};
    near->bound = gs_min(near->bound, near->best.squared);
    near->count = 0;
}

/* No span's answer is farther than its start. */
static double take_span(void *context, uint32_t span)
{
    search *near = context;
    const gs_vec3 start = gs_mul_each(near->spline->spans[span].cubic.term[0], near->scale);
    near->bound = gs_min(near->bound, gs_length_squared(gs_sub(start, near->point)));
    near->waiting[near->count++] = span;
    if (near->count == GS_DOUBLE_LANES)
        try_waiting(near);
    return near->bound;
}

gs_spline_place GS_WIDE(gs_spline_nearest)(const gs_mesh *spline, const gs_vec3 *scale,
                                           const gs_vec3 *point)
{
    search near = {spline, *scale, *point, .bound = GS_FOREVER, {GS_FOREVER, .span = GS_NONE}};
    if (spline->span_count > GS_FEW_SPANS)
        gs_index_nearest(&spline->span_index, gs_div_each(*point, *scale), *scale, GS_FOREVER,
                         take_span, &near);
    for (uint32_t span = 0; spline->span_count <= GS_FEW_SPANS && span < spline->span_count; span++)
        take_span(&near, span);
    if (near.count > 0)
        try_waiting(&near);
    return near.best;
}
