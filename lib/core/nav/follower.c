#include "core/nav/follower.h"

#include <string.h>

/* How many short stretches ahead are looked at, in case the walker has cut across them. */
enum { STRETCHES_AHEAD = 6 };

typedef struct {
    gs_vec3 point;
    double distance;
    bool passed; /* the walker is level with the stretch's end, or beyond it */
} bearing;

static bool ends_leg(const gs_route *route, size_t index)
{
    return index + 1 == route->count || route->items[index].teleporter != GS_NONE;
}

/* The nearest point of the stretch that leads to point `index`. */
static bearing bearing_on(const gs_route *route, size_t index, const gs_walker *walker)
{
    const gs_path_point *end = &route->items[index];
    const bool starts_leg = index == 0 || end[-1].teleporter != GS_NONE;
    const gs_vec3 to = gs_centre_over(end, walker->radius);
    const gs_vec3 from = starts_leg ? to : gs_centre_over(end - 1, walker->radius);
    const gs_vec3 line = gs_sub(to, from);
    const double squared = gs_length_squared(line);
    const double share = squared > 0 ? gs_dot(gs_sub(walker->centre, from), line) / squared : 1;
    const gs_vec3 point = gs_add_scaled(from, line, gs_clamp(share, 0, 1));
    return (bearing){point, gs_distance(point, walker->centre), share >= 1};
}

static bearing catch_up(gs_follower *follower, const gs_walker *walker)
{
    const gs_route *route = &follower->route;
    bearing here = bearing_on(route, follower->next, walker);
    while (here.passed && !ends_leg(route, follower->next))
        here = bearing_on(route, ++follower->next, walker);

    /* Only a stretch close along the route counts: one that is merely near may lie behind a wall.
     */
    const size_t last = follower->next + STRETCHES_AHEAD;
    const double near = 2 * (walker->lead + walker->radius);
    for (size_t i = follower->next; i < last && !ends_leg(route, i); i++) {
        if (gs_distance(gs_centre_over(&route->items[i], walker->radius), here.point) > near)
            break;
        const bearing later = bearing_on(route, i + 1, walker);
        if (later.distance <= here.distance) {
            here = later;
            follower->next = i + 1;
        }
    }
    return here;
}

gs_waypoint gs_follow(gs_follower *follower, const gs_walker *walker)
{
    const gs_route *route = &follower->route;
    const bearing here = catch_up(follower, walker);
    const gs_vec3 up = route->items[follower->next].normal;
    gs_vec3 aim = here.point;
    double lead = walker->lead;
    for (size_t i = follower->next;; i++) {
        const gs_vec3 point = gs_centre_over(&route->items[i], walker->radius);
        const double distance = gs_distance(aim, point);
        const gs_vec3 normal = route->items[i].normal;
        /* From far off the route, it comes back at a slant. */
        if (distance > lead)
            return (gs_waypoint){
                gs_lerp(aim, point, gs_min(gs_max(lead, here.distance) / distance, 1)), normal};
        if (ends_leg(route, i) || gs_dot(normal, up) < 0.5)
            return (gs_waypoint){point, normal};
        aim = point;
        lead -= distance;
    }
}

double gs_follower_astray(const gs_follower *follower, const gs_walker *walker)
{
    const gs_path_point *next = &follower->route.items[follower->next];
    const double stretch = follower->next > 0 ? next->length - next[-1].length : 0;
    /* On a large planet, a stretch runs well under the ground between its ends. */
    return bearing_on(&follower->route, follower->next, walker).distance - 0.04 * stretch;
}

double gs_follower_remaining(const gs_follower *follower, const gs_walker *walker)
{
    const gs_route *route = &follower->route;
    const gs_path_point *next = &route->items[follower->next];
    return gs_distance(walker->centre, gs_centre_over(next, walker->radius)) +
           route->items[route->count - 1].length - next->length;
}

void gs_follower_trim(gs_follower *follower)
{
    gs_route *route = &follower->route;
    if (follower->next < 2)
        return;
    route->count -= follower->next - 1;
    memmove(route->items, &route->items[follower->next - 1], route->count * sizeof *route->items);
    follower->next = 1;
}
