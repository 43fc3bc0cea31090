/* Double-precision vectors and boxes. */
#ifndef GS_BASE_VEC_H
#define GS_BASE_VEC_H

#include "gravsim.h"

#define GS_ZERO ((gs_vec3){0, 0, 0})
#define GS_UP ((gs_vec3){0, 1, 0})
#define GS_FOREVER ((double)INFINITY)

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double gs_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double gs_max(double a, double b)
{
    return a > b ? a : b;
}

static inline double gs_clamp(double value, double low, double high)
{
    return gs_min(gs_max(value, low), high);
}

static inline bool gs_given(double optional)
{
    return !isnan(optional);
}

/* Gaps this small count as touching, for things about `size` from the origin. */
static inline double gs_slop(double size)
{
    return gs_max(1e-9, size * 1e-13);
}

/* Of an optional span; 0 when it is not given. */
static inline double gs_span_width(gs_span span)
{
    return gs_given(span.min) ? span.max - span.min : 0;
}

static inline gs_vec3 gs_splat(double value)
{
    return (gs_vec3){value, value, value};
}

static inline gs_vec3 gs_add(gs_vec3 a, gs_vec3 b)
{
    return (gs_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline gs_vec3 gs_sub(gs_vec3 a, gs_vec3 b)
{
    return (gs_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline gs_vec3 gs_scale(gs_vec3 v, double factor)
{
    return (gs_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline gs_vec3 gs_negate(gs_vec3 v)
{
    return (gs_vec3){-v.x, -v.y, -v.z};
}

/* a + b * factor */
static inline gs_vec3 gs_add_scaled(gs_vec3 a, gs_vec3 b, double factor)
{
    return gs_add(a, gs_scale(b, factor));
}

static inline gs_vec3 gs_lerp(gs_vec3 a, gs_vec3 b, double fraction)
{
    return gs_add_scaled(a, gs_sub(b, a), fraction);
}

static inline gs_vec3 gs_mul_each(gs_vec3 a, gs_vec3 b)
{
    return (gs_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline gs_vec3 gs_div_each(gs_vec3 a, gs_vec3 b)
{
    return (gs_vec3){a.x / b.x, a.y / b.y, a.z / b.z};
}

static inline gs_vec3 gs_min_each(gs_vec3 a, gs_vec3 b)
{
    return (gs_vec3){gs_min(a.x, b.x), gs_min(a.y, b.y), gs_min(a.z, b.z)};
}

static inline gs_vec3 gs_max_each(gs_vec3 a, gs_vec3 b)
{
    return (gs_vec3){gs_max(a.x, b.x), gs_max(a.y, b.y), gs_max(a.z, b.z)};
}

static inline gs_vec3 gs_abs_each(gs_vec3 v)
{
    return (gs_vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static inline gs_vec3 gs_vec3_at(const double *values)
{
    return (gs_vec3){values[0], values[1], values[2]};
}

/* The largest component, ignoring signs. */
static inline double gs_largest(gs_vec3 v)
{
    return gs_max(fabs(v.x), gs_max(fabs(v.y), fabs(v.z)));
}

static inline double gs_component(gs_vec3 v, int axis)
{
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline double gs_dot(gs_vec3 a, gs_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline gs_vec3 gs_cross(gs_vec3 a, gs_vec3 b)
{
    return (gs_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double gs_length_squared(gs_vec3 v)
{
    return gs_dot(v, v);
}

static inline double gs_length(gs_vec3 v)
{
    return sqrt(gs_dot(v, v));
}

static inline double gs_distance(gs_vec3 a, gs_vec3 b)
{
    return gs_length(gs_sub(a, b));
}

static inline bool gs_equal(gs_vec3 a, gs_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool gs_is_zero(gs_vec3 v)
{
    return gs_equal(v, GS_ZERO);
}

/* The direction of `v`, or `fallback` when it has none. */
static inline gs_vec3 gs_unit_or(gs_vec3 v, gs_vec3 fallback)
{
    const double length = gs_length(v);
    return length > 1e-150 ? gs_scale(v, 1 / length) : fallback;
}

static inline gs_vec3 gs_clamp_length(gs_vec3 v, double most)
{
    const double squared = gs_length_squared(v);
    return squared > most * most ? gs_scale(v, most / sqrt(squared)) : v;
}

/* `v` without its part along the unit vector `normal`. */
static inline gs_vec3 gs_flatten(gs_vec3 v, gs_vec3 normal)
{
    return gs_add_scaled(v, normal, -gs_dot(v, normal));
}

/* Some unit vector at right angles to `v`, always the same one. */
static inline gs_vec3 gs_perpendicular(gs_vec3 v)
{
    const gs_vec3 across =
        fabs(v.x) <= fabs(v.z) ? (gs_vec3){0, v.z, -v.y} : (gs_vec3){-v.y, v.x, 0};
    return gs_unit_or(across, GS_UP);
}

#define GS_EVERYWHERE ((gs_box){gs_splat(-GS_FOREVER), gs_splat(GS_FOREVER)})

static inline gs_box gs_box_empty(void)
{
    return (gs_box){gs_splat(GS_FOREVER), gs_splat(-GS_FOREVER)};
}

static inline gs_box gs_box_around(gs_vec3 centre, gs_vec3 half)
{
    return (gs_box){gs_sub(centre, half), gs_add(centre, half)};
}

static inline gs_box gs_box_grow(gs_box box, double margin)
{
    return (gs_box){gs_sub(box.min, gs_splat(margin)), gs_add(box.max, gs_splat(margin))};
}

static inline gs_box gs_box_union(gs_box a, gs_box b)
{
    return (gs_box){gs_min_each(a.min, b.min), gs_max_each(a.max, b.max)};
}

static inline gs_box gs_box_include(gs_box box, gs_vec3 point)
{
    return gs_box_union(box, (gs_box){point, point});
}

static inline gs_vec3 gs_box_centre(gs_box box)
{
    return gs_scale(gs_add(box.min, box.max), 0.5);
}

static inline gs_vec3 gs_box_half(gs_box box)
{
    return gs_scale(gs_sub(box.max, box.min), 0.5);
}

static inline bool gs_box_holds(gs_box outer, gs_box inner)
{
    return gs_equal(gs_min_each(outer.min, inner.min), outer.min) &&
           gs_equal(gs_max_each(outer.max, inner.max), outer.max);
}

static inline bool gs_boxes_meet(gs_box a, gs_box b)
{
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) &
           (b.min.y <= a.max.y) & (a.min.z <= b.max.z) & (b.min.z <= a.max.z);
}

/* Zero for a point inside. */
static inline double gs_box_distance(gs_box box, gs_vec3 point)
{
    return gs_distance(point, gs_min_each(gs_max_each(point, box.min), box.max));
}

#endif
