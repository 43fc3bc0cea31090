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

/* Over its middle, and at least as high as all of it. */
static inline gs_vec3 gs_top_of(const gs_shape *shape, gs_vec3 up)
{
    const gs_box box = gs_shape_bounds(shape);
    return gs_add_scaled(gs_box_centre(box), up,
                         shape->kind == GS_PLANE ? 0 : gs_dot(gs_box_half(box), gs_abs_each(up)));
}

/* Adds the candidates that enter a zone from the region of a standpoint. */
void gs_approach_zone(const gs_navmesh_key *key, const gs_gait *gait, bool jumps,
                      const gs_standpoint *region, gs_zone_way way, gs_leap_candidates *candidates);

/* A place well onto a solid in the region of a standpoint: the near side of a planet that stands
 * still, and else the middle of its top. False if the region has no part of it. */
bool gs_approach_solid(const gs_navmesh_key *key, const gs_standpoint *region, uint32_t solid,
                       gs_landing *place);

#endif
