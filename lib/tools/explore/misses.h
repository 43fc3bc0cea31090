/* Where the way to each target that was not reached breaks off. That need not be near the target:
 * it is the miss from which the rest of the way, over ground that was not reached, looks easiest.
 */
#ifndef GS_TOOLS_EXPLORE_MISSES_H
#define GS_TOOLS_EXPLORE_MISSES_H

#include "tools/explore/search.h"

typedef struct {
    gs_near_miss miss; /* its cell is GS_NONE for a target that was reached */
    uint32_t item;     /* that it misses: a solid, or the target */
    uint32_t sample;   /* of that ground, or GS_NONE */
} gs_route_break;

/* Fills one for each target. False when memory runs out. */
bool gs_find_breaks(const gs_search *search, gs_route_break *breaks);

#endif
