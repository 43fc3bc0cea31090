/* A recording told as steps in words, with the error that each jump forgives. */
#ifndef GS_TOOLS_EXPLORE_GUIDE_H
#define GS_TOOLS_EXPLORE_GUIDE_H

#include "base/array.h"
#include "base/vec.h"

/* How far a jump may be off its best, and still work. GS_FOREVER stands for any amount. */
typedef struct {
    bool measured;
    double early,
        late;      /* of the press, in seconds; if any earlier works, from the run-up's start */
    double angle;  /* of the stick, in degrees to either side */
    double chance; /* the seconds for which movers let the run-up begin */
} gs_leeway;

static inline double gs_leeway_window(const gs_leeway *leeway)
{
    return gs_min(leeway->early + leeway->late, leeway->chance);
}

typedef struct {
    const char *kind; /* walk, wait, ride, jump, fall, fly, use, or the name of an event */
    const char *text;
    double time, duration;
    gs_vec3 position;        /* of the character's centre as it begins */
    const gs_leeway *leeway; /* of a jump, or NULL */
} gs_direction;

typedef struct {
    GS_LIST(gs_direction) directions;
    GS_LIST(gs_vec3) path; /* GS_UNSET breaks it, where the character is put somewhere else */
} gs_guide;

/* The jump with the least leeway in timing, or in direction; NULL if none has a limit. */
static inline const gs_direction *gs_tightest_jump(const gs_guide *guide, bool by_angle)
{
    const gs_direction *tightest = NULL;
    double least = GS_FOREVER;
    for (size_t i = 0; i < guide->directions.count; i++) {
        const gs_leeway *leeway = guide->directions.items[i].leeway;
        if (!leeway || !leeway->measured)
            continue;
        const double amount = by_angle ? leeway->angle : gs_leeway_window(leeway);
        tightest = amount < least ? &guide->directions.items[i] : tightest;
        least = gs_min(least, amount);
    }
    return tightest;
}

#endif
