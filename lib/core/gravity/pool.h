/* The filter for more pulls than a list holds. They wait in a pool, in any order, and are drawn
 * from it nearest first. Each that is kept clears the pool of those that merge with it. */
#ifndef GS_CORE_GRAVITY_POOL_H
#define GS_CORE_GRAVITY_POOL_H

#include "base/double_lanes.h"
#include "core/gravity/kernels.h"

/* Whatever enters once a pull has been kept must be farther than that, and of its priority. */
typedef struct {
    gs_gravity_field *field;
    const gs_pass *pass;
    gs_pull_sum sum;
    size_t waiting;
    size_t added;  /* these wait at the end of the field's pulls */
    size_t queued; /* entries in the field's lanes, whose pulls have yet to be found */
    unsigned traits;
    int64_t priority; /* of all but the added; INT64_MIN while there is none */
} gs_pull_pool;

#define gs_pool_offer GS_WIDE(gs_pool_offer)
#define gs_pool_flush GS_WIDE(gs_pool_flush)
#define gs_pool_draw GS_WIDE(gs_pool_draw)

/* For a pull that has passed steps 1 to 4, while none has been kept. */
void gs_pool_offer(gs_pull_pool *pool, const gs_pull *pull);

/* Finds the pulls of what is queued, and admits those that merge with none that is kept. */
void gs_pool_flush(gs_pull_pool *pool);

/* Filters all that wait within a distance. None that is as near may enter afterwards. */
void gs_pool_draw(gs_pull_pool *pool, double within);

static inline void gs_pool_queue(gs_pull_pool *pool, uint32_t entry, unsigned traits)
{
    enum { MOST_QUEUED = 256 };
    pool->field->lanes->entries[pool->queued++] = entry;
    pool->traits |= traits;
    if (pool->queued == MOST_QUEUED)
        gs_pool_flush(pool);
}

/* Four vectors of ways go at once, so that each cone is loaded once for them all. */
enum { GS_WAYS_AT_ONCE = 4, GS_WAY_LANES = GS_WAYS_AT_ONCE * GS_FLOAT_LANES };

typedef struct {
    gs_floats way[GS_WAYS_AT_ONCE][3];
    gs_floats best[GS_WAYS_AT_ONCE]; /* the greatest dot product with any cone so far */
} gs_ways;

GS_KERNEL void gs_ways_meet_cone(gs_ways *ways, float *const *cones, size_t cone)
{
#pragma GCC unroll 4
    for (size_t part = 0; part < GS_WAYS_AT_ONCE; part++) {
        const gs_floats *way = ways->way[part];
        gs_floats dot = way[0] * cones[0][cone];
        dot = gs_floats_mul_add(way[1], gs_floats_all(cones[1][cone]), dot);
        dot = gs_floats_mul_add(way[2], gs_floats_all(cones[2][cone]), dot);
        ways->best[part] = gs_floats_max(ways->best[part], dot);
    }
}

#endif
