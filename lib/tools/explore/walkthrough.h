/* A recording told as steps in words, with the error that each jump forgives. */
#ifndef GS_TOOLS_EXPLORE_WALKTHROUGH_H
#define GS_TOOLS_EXPLORE_WALKTHROUGH_H

#include "base/array.h"
#include "base/vec.h"

/* How far a jump may be off its best, and still work. GS_FOREVER stands for any amount. */
typedef struct {
    bool measured;
    double early,
        late;      /* of the press, in seconds; if any earlier works, from the run-up's start */
    double angle;  /* of the stick, in degrees to either side */
    double chance; /* the seconds for which movers let the run-up begin */
} gs_jump_tolerance;

static inline double gs_timing_window(const gs_jump_tolerance *tolerance)
{
    return gs_min(tolerance->early + tolerance->late, tolerance->chance);
}

typedef struct {
    const char *kind; /* walk, wait, ride, jump, fall, fly, use, or the name of an event */
    const char *text;
    double time, duration;
    gs_vec3 position;                   /* of the character's centre as it begins */
    const gs_jump_tolerance *tolerance; /* of a jump, or NULL */
} gs_route_step;

typedef struct {
    GS_LIST(gs_route_step) steps;
    GS_LIST(gs_vec3) path; /* GS_UNSET breaks it, where the character is put somewhere else */
} gs_walkthrough;

/* The jump with the least tolerance in timing, or in direction; NULL if none has a limit. */
static inline const gs_route_step *gs_tightest_jump(const gs_walkthrough *walkthrough,
                                                    bool by_angle)
{
    const gs_route_step *tightest = NULL;
    double least = GS_FOREVER;
    for (size_t i = 0; i < walkthrough->steps.count; i++) {
        const gs_jump_tolerance *tolerance = walkthrough->steps.items[i].tolerance;
        if (!tolerance || !tolerance->measured)
            continue;
        const double amount = by_angle ? tolerance->angle : gs_timing_window(tolerance);
        tightest = amount < least ? &walkthrough->steps.items[i] : tightest;
        least = gs_min(least, amount);
    }
    return tightest;
}

#endif
