/* Vectors of doubles, of the width that a *_wide.c file is being compiled for. Each lane rounds
 * exactly as the scalar operation of the same name does. */
#ifndef GS_BASE_DOUBLE_LANES_H
#define GS_BASE_DOUBLE_LANES_H

#include "base/lanes.h"
#include "base/vec.h"

enum { GS_DOUBLE_LANES = GS_WIDTH / 64 };

typedef double gs_doubles __attribute__((vector_size(GS_WIDTH / 8)));

typedef struct {
    gs_doubles x, y, z;
} gs_vec3s;

static inline gs_doubles gs_doubles_load(const double *values)
{
    gs_doubles lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

static inline void gs_doubles_store(double *values, gs_doubles lanes)
{
    memcpy(values, &lanes, sizeof lanes);
}

static inline gs_doubles gs_doubles_all(double value)
{
    return value - (gs_doubles){0};
}

static inline gs_doubles gs_doubles_max(gs_doubles a, gs_doubles b)
{
#ifdef GS_X86
    return GS_X86(max_pd)(a, b);
#else
    return (gs_doubles){gs_max(a[0], b[0]), gs_max(a[1], b[1])};
#endif
}

static inline gs_doubles gs_doubles_min(gs_doubles a, gs_doubles b)
{
#ifdef GS_X86
    return GS_X86(min_pd)(a, b);
#else
    return (gs_doubles){gs_min(a[0], b[0]), gs_min(a[1], b[1])};
#endif
}

static inline double gs_doubles_least(gs_doubles a)
{
#if GS_WIDTH == 512
    return _mm512_reduce_min_pd(a);
#elif GS_WIDTH == 256
    return gs_min(gs_min(a[0], a[1]), gs_min(a[2], a[3]));
#else
    return gs_min(a[0], a[1]);
#endif
}

static inline gs_doubles gs_doubles_sqrt(gs_doubles a)
{
#ifdef GS_X86
    return GS_X86(sqrt_pd)(a);
#else
    return (gs_doubles){sqrt(a[0]), sqrt(a[1])};
#endif
}

/* A bit for each lane in which a <= b. */
static inline uint64_t gs_doubles_at_most(gs_doubles a, gs_doubles b)
{
#if GS_WIDTH == 512
    return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ);
#elif defined(GS_X86)
    return (uint64_t)GS_X86(movemask_pd)((gs_doubles)(a <= b));
#else
    return (uint64_t)(a[0] <= b[0]) | (uint64_t)(a[1] <= b[1]) << 1;
#endif
}

typedef int64_t gs_lane_bits __attribute__((vector_size(GS_WIDTH / 8)));

/* Negates the lanes of `a` in which `sign` is negative. */
static inline gs_doubles gs_doubles_flip(gs_doubles a, gs_doubles sign)
{
    return (gs_doubles)((gs_lane_bits)a ^ ((gs_lane_bits)sign & INT64_MIN));
}

static inline gs_doubles gs_doubles_abs(gs_doubles a)
{
    return (gs_doubles)((gs_lane_bits)a & INT64_MAX);
}

/* A choice of lanes, for `&`, `|` and `~`. */
#if GS_WIDTH == 512
typedef unsigned gs_mask;
#define GS_COMPARE(a, operator, name, b) _mm512_cmp_pd_mask(a, b, _CMP_##name##_OQ)
#else
typedef gs_lane_bits gs_mask;
// NOLINTNEXTLINE(bugprone-macro-parentheses): `operator` is one
#define GS_COMPARE(a, operator, name, b) ((gs_mask)((a) operator(b)))
#endif

static inline gs_mask gs_less(gs_doubles a, gs_doubles b)
{
    return GS_COMPARE(a, <, LT, b);
}

static inline gs_mask gs_no_more(gs_doubles a, gs_doubles b)
{
    return GS_COMPARE(a, <=, LE, b);
}

static inline gs_mask gs_same(gs_doubles a, gs_doubles b)
{
    return GS_COMPARE(a, ==, EQ, b);
}

/* The lanes in which the two have a bit in common. */
static inline gs_mask gs_share_bits(gs_lane_bits a, gs_lane_bits b)
{
#if GS_WIDTH == 512
    return _mm512_test_epi64_mask((__m512i)a, (__m512i)b);
#else
    return (gs_mask)((a & b) != 0);
#endif
}

/* A bit for each lane. */
static inline uint64_t gs_mask_bits(gs_mask mask)
{
#if GS_WIDTH == 512
    return mask & 0xff;
#elif defined(GS_X86)
    return (uint64_t)GS_X86(movemask_pd)((gs_doubles)mask);
#else
    return (uint64_t)((mask[0] & 1) | (mask[1] & 2));
#endif
}

/* `a` in the chosen lanes, and `b` in the rest. */
static inline gs_doubles gs_select(gs_mask chosen, gs_doubles a, gs_doubles b)
{
#if GS_WIDTH == 512
    return _mm512_mask_blend_pd((__mmask8)chosen, b, a);
#elif GS_WIDTH == 256
    return _mm256_blendv_pd(b, a, (gs_doubles)chosen);
#else
    return (gs_doubles)((chosen & (gs_lane_bits)a) | (~chosen & (gs_lane_bits)b));
#endif
}

static inline gs_lane_bits gs_select_bits(gs_mask chosen, gs_lane_bits a, gs_lane_bits b)
{
    return (gs_lane_bits)gs_select(chosen, (gs_doubles)a, (gs_doubles)b);
}

/* The members of a vector, from a macro that gives one lane's. */
#if GS_WIDTH == 512
#define GS_EACH_LANE(of) of(0), of(1), of(2), of(3), of(4), of(5), of(6), of(7)
#elif GS_WIDTH == 256
#define GS_EACH_LANE(of) of(0), of(1), of(2), of(3)
#else
#define GS_EACH_LANE(of) of(0), of(1)
#endif

static inline gs_doubles gs_doubles_gather(const double *values, const size_t *places)
{
#define GS_VALUE(lane) values[places[lane]]
    return (gs_doubles){GS_EACH_LANE(GS_VALUE)};
#undef GS_VALUE
}

static inline gs_mask gs_mask_of(uint64_t bits)
{
#if GS_WIDTH == 512
    return (gs_mask)bits;
#else
#define GS_BIT(lane) (1 << (lane))
    return gs_share_bits((gs_lane_bits){GS_EACH_LANE(GS_BIT)}, (gs_lane_bits){0} + (int64_t)bits);
#undef GS_BIT
#endif
}

static inline gs_vec3s gs_vec3s_select(gs_mask chosen, gs_vec3s a, gs_vec3s b)
{
    return (gs_vec3s){gs_select(chosen, a.x, b.x), gs_select(chosen, a.y, b.y),
                      gs_select(chosen, a.z, b.z)};
}

static inline gs_vec3s gs_vec3s_at(const gs_doubles *members)
{
    return (gs_vec3s){members[0], members[1], members[2]};
}

static inline gs_vec3s gs_vec3s_add(gs_vec3s a, gs_vec3s b)
{
    return (gs_vec3s){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline gs_vec3s gs_vec3s_mul_each(gs_vec3s a, gs_vec3s b)
{
    return (gs_vec3s){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline gs_doubles gs_vec3s_largest(gs_vec3s v)
{
    return gs_doubles_max(gs_doubles_abs(v.x),
                          gs_doubles_max(gs_doubles_abs(v.y), gs_doubles_abs(v.z)));
}

static inline gs_vec3s gs_vec3s_all(gs_vec3 v)
{
    return (gs_vec3s){gs_doubles_all(v.x), gs_doubles_all(v.y), gs_doubles_all(v.z)};
}

static inline gs_vec3s gs_vec3s_sub(gs_vec3s a, gs_vec3s b)
{
    return (gs_vec3s){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline gs_vec3s gs_vec3s_scale(gs_vec3s v, gs_doubles factor)
{
    return (gs_vec3s){v.x * factor, v.y * factor, v.z * factor};
}

static inline gs_vec3s gs_vec3s_add_scaled(gs_vec3s a, gs_vec3s b, gs_doubles factor)
{
    return (gs_vec3s){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline gs_doubles gs_vec3s_dot(gs_vec3s a, gs_vec3s b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline gs_vec3s gs_vec3s_cross(gs_vec3s a, gs_vec3s b)
{
    return (gs_vec3s){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Half a vector from each of two places. */
static inline gs_doubles gs_doubles_join(const double *low, const double *high)
{
#if GS_WIDTH == 512
    return _mm512_insertf64x4(_mm512_castpd256_pd512(_mm256_loadu_pd(low)), _mm256_loadu_pd(high),
                              1);
#elif GS_WIDTH == 256
    return _mm256_insertf128_pd(_mm256_castpd128_pd256(_mm_loadu_pd(low)), _mm_loadu_pd(high), 1);
#else
    return (gs_doubles){*low, *high};
#endif
}

/* These zip two vectors within each half. */
#if GS_WIDTH == 512
#define GS_ZIP_LOW 0, 8, 1, 9, 4, 12, 5, 13
#define GS_ZIP_HIGH 2, 10, 3, 11, 6, 14, 7, 15
#elif GS_WIDTH == 256
#define GS_ZIP_LOW 0, 4, 2, 6
#define GS_ZIP_HIGH 1, 5, 3, 7
#else
#define GS_ZIP_LOW 0, 1
#define GS_ZIP_HIGH 2, 3
#endif

#ifdef __clang__
#define GS_SHUFFLE(a, b, lanes) __builtin_shufflevector(a, b, lanes)
#else
#define GS_SHUFFLE(a, b, lanes) __builtin_shuffle(a, b, (gs_lane_bits){lanes})
#endif

/* The first `count` doubles of each lane's record, as a vector for each. `count` is a multiple of
 * four. The loads put the halves in place, and each half is then a square to transpose. */
GS_KERNEL void gs_doubles_load_records(const void *const *records, int count, gs_doubles *members)
{
    enum { HALF = GS_DOUBLE_LANES / 2 };
#pragma GCC unroll 16
    for (int first = 0; first < count; first += HALF) {
        gs_doubles *rows = &members[first];
#pragma GCC unroll 4
        for (int i = 0; i < HALF; i++)
            rows[i] = gs_doubles_join((const double *)records[i] + first,
                                      (const double *)records[i + HALF] + first);
#pragma GCC unroll 2
        for (int round = 1; round < HALF; round *= 2) {
            gs_doubles zipped[HALF];
#pragma GCC unroll 4
            for (int i = 0; i < HALF; i++)
                zipped[i] = i % 2 ? GS_SHUFFLE(rows[i / 2], rows[(i + HALF) / 2], GS_ZIP_HIGH)
                                  : GS_SHUFFLE(rows[i / 2], rows[(i + HALF) / 2], GS_ZIP_LOW);
#pragma GCC unroll 4
            for (int i = 0; i < HALF; i++)
                rows[i] = zipped[i];
        }
    }
}

#endif
