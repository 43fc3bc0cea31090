/* Walking along a route. Positions here are a body's centre, in the world. */
#ifndef GS_CORE_NAV_FOLLOWER_H
#define GS_CORE_NAV_FOLLOWER_H

#include "core/nav/route.h"

typedef struct {
    gs_route route;
    size_t next; /* the first point that has not been reached */
} gs_follower;

typedef struct {
    const gs_scene *scene;
    gs_vec3 centre;
    gs_vec3 up; /* the normal of its ground; zero in the air */
    double radius;
    double stride;   /* how far it goes in a tick */
    double lead;     /* how far along the route it looks */
    bool is_careful; /* it leaves out no point */
} gs_walker;

typedef struct {
    gs_vec3 centre;
    gs_vec3 normal; /* of the ground there */
} gs_lookahead;

/* Drops the points that the walker has reached or passed, short of any link, and returns the place
 * to make for. The route must have points. */
gs_lookahead gs_follow(gs_follower *follower, const gs_walker *walker);

/* How far the walker is from the stretch that it is on. */
double gs_follower_deviation(const gs_follower *follower, const gs_walker *walker);

/* About how far it still has to walk. */
double gs_follower_remaining(const gs_follower *follower, const gs_walker *walker);

/* Forgets the points that lie well behind. */
void gs_follower_trim(gs_follower *follower);

/* Whether none of the items that a route goes by has been removed. */
bool gs_route_is_in(const gs_scene *scene, const gs_route *route);

static inline bool gs_starts_link(const gs_waypoint *point)
{
    return point->teleporter != GS_NONE || point->leap != GS_LEAP_NONE;
}

/* Where the walker's centre is when it stands on a point. */
static inline gs_vec3 gs_centre_over(const gs_waypoint *point, const gs_walker *walker)
{
    return gs_point_in_world(walker->scene, point->item,
                             gs_add_scaled(point->position, point->normal, walker->radius));
}

#endif
