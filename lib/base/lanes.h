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

static inline gs_float_bits gs_lane_numbers(void)
{
#if GS_WIDTH == 512
    return (gs_float_bits){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
#elif GS_WIDTH == 256
    return (gs_float_bits){0, 1, 2, 3, 4, 5, 6, 7};
#else
    return (gs_float_bits){0, 1, 2, 3};
#endif
}

/* `a` in the lanes whose bits are set, and `b` in the rest. */
static inline gs_floats gs_floats_either(gs_float_bits first, gs_floats a, gs_floats b)
{
#if GS_WIDTH == 512
    return (gs_floats)_mm512_ternarylogic_epi32((__m512i)first, (__m512i)a, (__m512i)b, 0xCA);
#else
    return (gs_floats)((first & (gs_float_bits)a) | (~first & (gs_float_bits)b));
#endif
}

/* Each lane must be below 128. */
static inline void gs_store_bytes(uint8_t *to, gs_float_bits lanes)
{
#if GS_WIDTH == 256
    const __m128i shorts = _mm_packs_epi32(_mm256_castsi256_si128((__m256i)lanes),
                                           _mm256_extracti128_si256((__m256i)lanes, 1));
    _mm_storel_epi64((void *)to, _mm_packs_epi16(shorts, shorts));
#else
    typedef uint8_t bytes __attribute__((vector_size(GS_FLOAT_LANES)));
    const bytes narrow = __builtin_convertvector(lanes, bytes);
    memcpy(to, &narrow, sizeof narrow);
#endif
}

/* Exchanges the lanes whose numbers differ by just one bit. */
static inline gs_floats gs_floats_swap(gs_floats a, int bit)
{
#if GS_WIDTH == 512
    return _mm512_permutexvar_ps((__m512i)(gs_lane_numbers() ^ bit), a);
#elif GS_WIDTH == 256
    return bit == 1   ? _mm256_permute_ps(a, 0xB1)
           : bit == 2 ? _mm256_permute_ps(a, 0x4E)
                      : _mm256_permute2f128_ps(a, a, 1);
#else
    return (gs_floats){a[bit], a[1 ^ bit], a[2 ^ bit], a[3 ^ bit]};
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
