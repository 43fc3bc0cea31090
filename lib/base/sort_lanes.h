/* Sorting a few floats that are not negative, without a branch. Each becomes a key that carries its
 * place in its last bits, so those that are nearly equal may come out in the wrong order. */
#ifndef GS_BASE_SORT_LANES_H
#define GS_BASE_SORT_LANES_H

#include "base/lanes.h"

#include <float.h>

enum { GS_MOST_SORTED_LANES = 64 };

/* For a whole number of vectors. Those that are not `chosen` will come last. */
GS_KERNEL void gs_make_keys(const float *values, int count, uint64_t chosen, gs_floats *keys)
{
#pragma GCC unroll 8
    for (int first = 0; first < count; first += GS_FLOAT_LANES) {
        const gs_float_bits idle =
            ((1 << gs_lane_numbers()) & (int32_t)(chosen >> first & 0xffff)) == 0;
        const gs_floats value =
            gs_floats_either(idle, gs_floats_all(FLT_MAX), gs_floats_load(&values[first]) + 1e-30F);
        keys[first / GS_FLOAT_LANES] = (gs_floats)(((gs_float_bits)value & -GS_MOST_SORTED_LANES) |
                                                   (gs_lane_numbers() + first));
    }
}

/* One stage of a bitonic sort: keys that are `gap` apart are put in order, which rises and falls by
 * turns in runs of `run`. */
GS_KERNEL void gs_sort_pairs(gs_floats *keys, int count, int run, int gap)
{
#pragma GCC unroll 8
    for (int part = 0; part < count / GS_FLOAT_LANES; part++) {
        const int other = part ^ gap / GS_FLOAT_LANES;
        if (other < part)
            continue;
        const gs_floats partner = other == part ? gs_floats_swap(keys[part], gap) : keys[other];
        const gs_floats low = gs_floats_min(keys[part], partner);
        const gs_floats high = gs_floats_max(keys[part], partner);
        const gs_float_bits places = gs_lane_numbers() + part * GS_FLOAT_LANES;
        const gs_float_bits takes_low = ((places & run) == 0) == ((places & gap) == 0);
        keys[other] = gs_floats_either(takes_low, high, low);
        keys[part] = gs_floats_either(takes_low, low, high);
    }
}

/* Sorts each run of `length` among `count` keys; both are powers of two. Several runs at once are
 * hardly slower than one, whose stages have to wait for each other. */
GS_KERNEL void gs_sort_keys(gs_floats *keys, int count, int length)
{
#pragma GCC unroll 6
    for (int power = 1; power <= __builtin_ctz((unsigned)length); power++) {
#pragma GCC unroll 6
        for (int step = power - 1; step >= 0; step--)
            gs_sort_pairs(keys, count, 1 << power == length ? count : 1 << power, 1 << step);
    }
}

GS_KERNEL void gs_places_of_keys(const gs_floats *keys, int count, uint8_t *places)
{
#pragma GCC unroll 8
    for (int first = 0; first < count; first += GS_FLOAT_LANES)
        gs_store_bytes(&places[first],
                       (gs_float_bits)keys[first / GS_FLOAT_LANES] & (GS_MOST_SORTED_LANES - 1));
}

/* Makes the keys, sorts them, and writes their places to `order`. */
GS_KERNEL void gs_sort_roughly(const float *values, int count, uint64_t chosen, uint8_t *order)
{
    gs_floats keys[GS_MOST_SORTED_LANES / GS_FLOAT_LANES];
    gs_make_keys(values, count, chosen, keys);
    gs_sort_keys(keys, count, count);
    gs_places_of_keys(keys, count, order);
}

#endif
