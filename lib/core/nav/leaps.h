/* The drops and jumps that might lead off a region. Only a rollout can tell which of them do. */
#ifndef GS_CORE_NAV_LEAPS_H
#define GS_CORE_NAV_LEAPS_H

#include "core/nav/footholds.h"
#include "core/nav/leap.h"

/* In the world. */
typedef struct {
    gs_landing start, landing;
    gs_vec3 takeoff; /* a foot */
    gs_leap_kind kind;
} gs_leap_lead;

typedef GS_ARRAY(gs_leap_lead) gs_leap_leads;

/* Adds those that start in the region of a foothold. */
void gs_find_leap_leads(const gs_navmesh_key *key, const gs_gait *gait, const gs_standpoint *region,
                        gs_leap_leads *leads);

#endif
