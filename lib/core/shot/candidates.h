/* The cells of a grid of attempts that are worth a closer look. */
#ifndef GS_CORE_SHOT_CANDIDATES_H
#define GS_CORE_SHOT_CANDIDATES_H

#include "base/array.h"

enum {
    GS_SPARE_CANDIDATES = 7,
    GS_MOST_AIM_CANDIDATES = GS_MOST_AIMED_SHOTS + GS_SPARE_CANDIDATES
};

typedef struct {
    double share; /* of its grid that its patch of successes covers; 0 for a miss */
    gs_attempt attempt;
} gs_aim_candidate;

/* The best of any number of grids: large patches first, and then near misses. */
typedef struct {
    size_t most, count;
    gs_aim_candidate items[GS_MOST_AIM_CANDIDATES];
} gs_aim_candidates;

/* Adds the innermost cell of each patch of successes, and the misses that are nearer than all
 * around them. False when memory runs out. */
bool gs_find_candidates(const gs_aim_grid *grid, gs_aim_candidates *candidates);

#endif
