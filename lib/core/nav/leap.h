/* A drop or a jump from one place to another, and how a character makes it. The rollout that proves
 * one and the agent that takes it both go by gs_leap_step. */
#ifndef GS_CORE_NAV_LEAP_H
#define GS_CORE_NAV_LEAP_H

#include "core/character/state.h"

/* Where the character's centre is, in the world. */
typedef struct {
    gs_vec3 start; /* it sets off from rest here */
    gs_vec3 takeoff, landing;
    gs_leap_kind kind;
} gs_leap;

typedef enum { GS_LEAP_IDLE, GS_LEAP_RUNNING, GS_LEAP_FLYING, GS_LEAP_LANDED } gs_leap_phase;

/* The longest that a leap may take, in seconds. */
#define GS_LONGEST_LEAP 6.0

/* Sets the character's controls for one tick, and returns the phase that it is then in. */
gs_leap_phase gs_leap_step(const gs_leap *leap, gs_leap_phase phase, gs_actor actor, double dt);

/* How long it takes to come down to `height` from a start at `rise` upward; 0 if it never gets that
 * high. */
static inline double gs_time_of_fall(double rise, double height, double gravity)
{
    const double squared = rise * rise - 2 * gravity * height;
    return squared >= 0 && gravity > 0 ? gs_max(rise + sqrt(squared), 0) / gravity : 0;
}

#endif
