/* What the queries about space share. */
#ifndef GS_CORE_QUERY_TOUCH_H
#define GS_CORE_QUERY_TOUCH_H

#include "base/caps.h"
#include "core/geometry/shape.h"

/* Each is false for anything that is not a number. */
static inline bool gs_sphere_in_range(gs_vec3 centre, double radius)
{
    return gs_length_squared(centre) <= GS_MAX_TRAVEL * GS_MAX_TRAVEL && radius >= 0 &&
           radius <= GS_MAX_TRAVEL;
}

static inline bool gs_ray_in_range(const gs_ray *ray)
{
    return gs_sphere_in_range(ray->from, ray->radius) &&
           gs_sphere_in_range(gs_add(ray->from, ray->delta), 0);
}

static inline gs_touch gs_no_touch(void)
{
    return (gs_touch){
        false, GS_NONE, GS_NONE, 1, GS_FOREVER, gs_splat(GS_UNSET), gs_splat(GS_UNSET)};
}

/* The touch of a sphere that is at `centre` at the moment of a hit, for the caller to give an id.
 */
static inline gs_touch gs_touch_of(const gs_hit *hit, gs_vec3 centre, double radius)
{
    const gs_vec3 point = gs_add_scaled(centre, hit->normal, -(radius + hit->gap));
    return (gs_touch){true, GS_NONE, GS_NONE, hit->fraction, hit->gap, point, hit->normal};
}

static inline gs_touch gs_touch_along(const gs_hit *hit, const gs_ray *ray)
{
    return gs_touch_of(hit, gs_add_scaled(ray->from, ray->delta, hit->fraction), ray->radius);
}

#endif
