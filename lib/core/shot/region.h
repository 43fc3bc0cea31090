/* Places that a shot must reach or avoid. */
#ifndef GS_CORE_SHOT_REGION_H
#define GS_CORE_SHOT_REGION_H

#include "core/physics/body.h"

/* A place for a ball: any of some items, or else near a point. */
typedef struct {
    gs_ids items;  /* slots, all goals, all zones or all solids */
    gs_vec3 point; /* optional */
    double within;
} gs_region;

static inline bool gs_region_given(const gs_region *region)
{
    return region->items.count > 0 || gs_given(region->point.x);
}

static inline bool gs_ids_hold(const gs_ids *ids, uint32_t id)
{
    for (size_t i = 0; i < ids->count; i++)
        if (ids->items[i] == id)
            return true;
    return false;
}

/* Of the nearest of its items. */
gs_vec3 gs_region_centre(const gs_region *region, const gs_scene *scene, gs_vec3 seen_from);

/* How near to the region a ball comes on a straight path; at most 0 where it is there. */
double gs_region_miss(const gs_region *region, const gs_scene *scene, gs_vec3 from, gs_vec3 to,
                      double radius);

/* Whether a ball is in one of these zones, or stands on one of these solids or zones. */
bool gs_ball_is_at(const gs_ids *items, const gs_scene *scene, const gs_body_row *ball);
bool gs_ball_is_at_item(const gs_scene *scene, uint32_t item, const gs_body_row *ball);

#endif
