/* Seeded random numbers (SplitMix64) and hashing. */
#ifndef GS_BASE_RANDOM_H
#define GS_BASE_RANDOM_H

#include "base/vec.h"

typedef struct {
    uint64_t state;
} gs_random;

/* Folds `value` into `hash`. Chain it from the seed to give each user a stream of its own. */
static inline uint64_t gs_hash(uint64_t hash, uint64_t value)
{
    uint64_t bits = hash + (value + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline uint64_t gs_hash_text(uint64_t hash, const char *text)
{
    uint64_t sum = 0;
    for (; *text; text++)
        sum = (sum ^ (unsigned char)*text) * 0x100000001b3U + 1;
    return gs_hash(hash, sum);
}

static inline uint64_t gs_random_bits(gs_random *random)
{
    const uint64_t bits = gs_hash(random->state, 0);
    random->state += 0x9e3779b97f4a7c15U;
    return bits;
}

/* From `low` up to, but not including, `high`. */
static inline double gs_random_between(gs_random *random, double low, double high)
{
    return low + (high - low) * ((double)(gs_random_bits(random) >> 11) * 0x1p-53);
}

static inline gs_vec3 gs_random_in_box(gs_random *random, gs_box box)
{
    /* One statement each: the order in which initialisers run is up to the compiler. */
    const double x = gs_random_between(random, box.min.x, box.max.x);
    const double y = gs_random_between(random, box.min.y, box.max.y);
    const double z = gs_random_between(random, box.min.z, box.max.z);
    return (gs_vec3){x, y, z};
}

/* Evenly through the ball of radius 1. */
static inline gs_vec3 gs_random_in_ball(gs_random *random)
{
    for (;;) {
        const gs_vec3 point = gs_random_in_box(random, gs_box_around(GS_ZERO, gs_splat(1)));
        if (gs_length_squared(point) <= 1)
            return point;
    }
}

static inline gs_vec3 gs_random_direction(gs_random *random)
{
    return gs_unit_or(gs_random_in_ball(random), GS_UP);
}

#endif
