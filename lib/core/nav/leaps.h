/* The drops and jumps that might lead off a region. Only a rollout can tell which of them do. */
#ifndef GS_CORE_NAV_LEAPS_H
#define GS_CORE_NAV_LEAPS_H

#include "core/nav/leap.h"
#include "core/nav/standpoints.h"

#define GS_DEEPEST_DROP 2000.0 /* in the agent's radii */

/* In the world. */
typedef struct {
    gs_landing start, landing;
    gs_vec3 takeoff; /* a foot */
    gs_leap_kind kind;
    uint32_t zone; /* that it enters, or GS_NONE */
    gs_leap_aim aim;
    bool ends_route;
} gs_leap_candidate;

/* No leap, but a place for a route to end at. */
static inline gs_leap_candidate gs_ending_at(const gs_landing *end)
{
    return (gs_leap_candidate){*end,         *end,    end->position,
                               GS_LEAP_NONE, GS_NONE, .ends_route = true};
}

/* How far before its take-off a leap starts. */
static inline double gs_run_up_length(const gs_gait *gait, double radius)
{
    return gait->speed * gait->speed / (2 * gait->acceleration) + radius;
}

typedef GS_ARRAY(gs_leap_candidate) gs_leap_candidates;

/* Adds those that start in the region of a standpoint. */
void gs_find_leap_candidates(const gs_navmesh_key *key, const gs_gait *gait,
                             const gs_standpoint *region, gs_leap_candidates *candidates);

#endif
