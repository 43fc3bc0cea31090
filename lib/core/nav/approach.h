/* From a region to a thing: where to stand on a solid, and how to get into a zone. */
#ifndef GS_CORE_NAV_APPROACH_H
#define GS_CORE_NAV_APPROACH_H

#include "core/nav/leaps.h"

/* What entering a zone or a goal is for. */
typedef enum {
    GS_ZONE_SOUGHT,  /* the route ends there */
    GS_ZONE_CARRIES, /* it launches or teleports */
    GS_ZONE_THROWS,  /* it gives a velocity, and the body can steer */
} gs_zone_use;

typedef struct {
    uint32_t zone;
    gs_zone_use use;
} gs_zone_way;

/* Adds the leads that enter a zone from the region of a foothold. */
void gs_approach_zone(const gs_navmesh_key *key, const gs_gait *gait, bool jumps,
                      const gs_standpoint *region, gs_zone_way way, gs_leap_leads *leads);

/* A place well onto a solid in the region of a foothold: the middle of an obstacle, and the near
 * side of a planet. False if the region has no part of it. */
bool gs_approach_solid(const gs_navmesh_key *key, const gs_standpoint *region, uint32_t solid,
                       gs_landing *place);

#endif
