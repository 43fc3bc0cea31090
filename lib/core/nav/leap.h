/* A drop or a jump from one place to another, or into a zone, and how a character makes it. The
 * rollout that proves one and the agent that takes it both go by gs_leap_step. */
#ifndef GS_CORE_NAV_LEAP_H
#define GS_CORE_NAV_LEAP_H

#include "core/character/state.h"

typedef enum {
    GS_AIM_AT_LANDING,
    GS_AIM_THROUGH_ZONE, /* and at the landing once it has entered that */
    GS_AIM_INTO_ZONE,    /* which then carries it */
} gs_leap_aim;

/* Where the character's centre is, in the world. A drop into a zone may be no more than a run. */
typedef struct {
    gs_vec3 start; /* it sets off from rest here */
    gs_vec3 takeoff, landing;
    gs_leap_kind kind;
    gs_leap_aim aim;
    uint32_t zone; /* or goal, that it is to enter; or GS_NONE */
    gs_vec3 landing_velocity;
} gs_leap;

/* The caller, who sees the events, sets GS_LEAP_ENTERED. */
typedef enum {
    GS_LEAP_IDLE,
    GS_LEAP_RUNNING,
    GS_LEAP_FLYING,
    GS_LEAP_LANDED,
    GS_LEAP_ENTERED
} gs_leap_phase;

/* The longest that a leap may take, in seconds, and the longest that a zone may then carry it. */
#define GS_LONGEST_LEAP 6.0
#define GS_LONGEST_FLIGHT 120.0

/* Sets the character's controls for one tick, and returns the phase that it is then in. */
gs_leap_phase gs_leap_step(const gs_leap *leap, gs_leap_phase phase, const gs_worker *worker,
                           gs_actor actor);

/* Where a body at `from` should make for, to get well into a zone. */
gs_vec3 gs_point_within(const gs_shape *zone, gs_vec3 from, double radius);

static inline bool gs_event_enters(const gs_event *event, uint32_t body, uint32_t zone)
{
    return event->body == body && event->other == zone &&
           (event->kind == GS_EVENT_ENTER || event->kind == GS_EVENT_GOAL);
}

/* On the ground, and not about to be thrown off it. */
static inline bool gs_is_standing(const gs_body *body)
{
    const gs_footing *footing = &body->footing;
    const gs_vec3 own = gs_sub(body->velocity, footing->carry);
    return footing->ground != GS_NONE && gs_dot(own, footing->normal) <= 1 + gs_length(own) / 4;
}

/* How long it takes to come down to `height` from a start at `rise` upward; 0 if it never gets that
 * high. */
static inline double gs_time_of_fall(double rise, double height, double gravity)
{
    const double squared = rise * rise - 2 * gravity * height;
    return squared >= 0 && gravity > 0 ? gs_max(rise + sqrt(squared), 0) / gravity : 0;
}

/* The most that its jumps gain, with those in the air, and the longest that they keep it above
 * `height`. */
double gs_top_of_jumps(const gs_gait *gait);
double gs_longest_jump(const gs_gait *gait, double height, double gravity);

#endif
