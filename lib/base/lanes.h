/* Vectors of floats, of the width that a *_wide.c file is being compiled for; see wide.h. */
#ifndef GS_BASE_LANES_H
#define GS_BASE_LANES_H

#include "base/wide.h"

#include <stdint.h>
#include <string.h>

#if defined(__AVX512DQ__) && GS_WIDTH == 512
#include <immintrin.h>
#define GS_WIDE(name) name##_512
#define GS_X86(operation) _mm512_##operation
#elif defined(__AVX2__) && GS_WIDTH == 256
#include <immintrin.h>
#define GS_WIDE(name) name##_256
#define GS_X86(operation) _mm256_##operation
#else
#define GS_WIDE(name) name##_128
#ifdef __x86_64__
#include <emmintrin.h>
#define GS_X86(operation) _mm_##operation
#endif
#endif

enum { GS_FLOAT_LANES = GS_WIDTH / 32 };

typedef float gs_floats __attribute__((vector_size(GS_WIDTH / 8)));

typedef int32_t gs_float_bits __attribute__((vector_size(GS_WIDTH / 8)));

static inline gs_floats gs_floats_load(const float *values)
{
    gs_floats lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

static inline void gs_floats_store(float *values, gs_floats lanes)
{
    memcpy(values, &lanes, sizeof lanes);
}

static inline gs_floats gs_floats_all(float value)
{
    return value - (gs_floats){0};
}

static inline gs_floats gs_floats_max(gs_floats a, gs_floats b)
{
#ifdef GS_X86
    return GS_X86(max_ps)(a, b);
#else
    for (int i = 0; i < GS_FLOAT_LANES; i++)
        a[i] = a[i] > b[i] ? a[i] : b[i];
    return a;
#endif
}

static inline gs_floats gs_floats_min(gs_floats a, gs_floats b)
{
#ifdef GS_X86
    return GS_X86(min_ps)(a, b);
#else
    return -gs_floats_max(-a, -b);
#endif
}

/* A bit for each lane in which a <= b. */
static inline uint64_t gs_floats_at_most(gs_floats a, gs_floats b)
{
#if GS_WIDTH == 512
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
#elif defined(GS_X86)
    return (uint64_t)GS_X86(movemask_ps)((gs_floats)(a <= b));
#else
    uint64_t bits = 0;
    for (int i = 0; i < GS_FLOAT_LANES; i++)
        bits |= (uint64_t)(a[i] <= b[i]) << i;
    return bits;
#endif
}

static inline gs_floats gs_floats_abs(gs_floats a)
{
    return (gs_floats)((gs_float_bits)a & INT32_MAX);
}

static inline float gs_floats_least(gs_floats a)
{
#if GS_WIDTH == 512
    return _mm512_reduce_min_ps(a);
#elif GS_WIDTH == 256
    a = gs_floats_min(a, _mm256_permute2f128_ps(a, a, 1));
    a = gs_floats_min(a, _mm256_permute_ps(a, 0x4E));
    return gs_floats_min(a, _mm256_permute_ps(a, 0xB1))[0];
#else
    a = gs_floats_min(a, (gs_floats){a[2], a[3], a[0], a[1]});
    return a[0] < a[1] ? a[0] : a[1];
#endif
}

static inline gs_floats gs_floats_sqrt(gs_floats a)
{
#ifdef GS_X86
    return GS_X86(sqrt_ps)(a);
#else
    for (int i = 0; i < GS_FLOAT_LANES; i++)
        a[i] = __builtin_sqrtf(a[i]);
    return a;
#endif
}

/* a * b + c, rounded once or twice: only for bounds that allow for either. */
static inline gs_floats gs_floats_mul_add(gs_floats a, gs_floats b, gs_floats c)
{
#if GS_WIDTH == 512
    return _mm512_fmadd_ps(a, b, c);
#else
    return a * b + c;
#endif
}

static inline uint64_t gs_first_bits(size_t count)
{
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

/* Removes the lowest bit and returns its number. */
static inline int gs_take_bit(uint64_t *bits)
{
    const int lowest = __builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return lowest;
}

/* Moves the chosen lanes of a vector of 32-bit values down to `to`, side by side. It may write as
 * far as a whole vector. */
static inline void gs_pack_lanes(void *to, const void *from, uint64_t lanes)
{
#if GS_WIDTH == 512
    _mm512_storeu_si512(to,
                        _mm512_maskz_compress_epi32((__mmask16)lanes, _mm512_loadu_si512(from)));
#else
    for (char *next = to; lanes; next += 4)
        memmove(next, (const char *)from + 4 * gs_take_bit(&lanes), 4);
#endif
}

#endif
