/* Walking along a route. Positions here are a body's centre, in the axes of its planet. */
#ifndef GS_CORE_NAV_FOLLOWER_H
#define GS_CORE_NAV_FOLLOWER_H

#include "core/nav/route.h"

typedef struct {
    gs_route route;
    size_t next; /* the first point that has not been reached */
} gs_follower;

typedef struct {
    gs_vec3 centre;
    double radius;
    double stride; /* how far it goes in a tick */
    double lead;   /* how far along the route it looks */
} gs_walker;

typedef struct {
    gs_vec3 centre;
    gs_vec3 normal; /* of the ground there */
} gs_waypoint;

/* Drops the points that the walker has reached or passed, short of any teleporter, and returns the
 * place to make for. The route must have points. */
gs_waypoint gs_follow(gs_follower *follower, const gs_walker *walker);

/* How far the walker is from the stretch that it is on. */
double gs_follower_astray(const gs_follower *follower, const gs_walker *walker);

/* About how far it still has to walk. */
double gs_follower_remaining(const gs_follower *follower, const gs_walker *walker);

/* Forgets the points that lie well behind. */
void gs_follower_trim(gs_follower *follower);

/* Where the walker's centre is when it stands on a point. */
static inline gs_vec3 gs_centre_over(const gs_path_point *point, double radius)
{
    return gs_add_scaled(point->position, point->normal, radius);
}

#endif
