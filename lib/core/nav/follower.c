#include "core/nav/follower.h"

#include <string.h>

/* How many short stretches ahead are looked at, in case the walker has cut across them. */
enum { STRETCHES_AHEAD = 6 };

typedef struct {
    gs_vec3 point;
    double distance;
    bool passed; /* the walker is level with the stretch's end, or beyond it */
} projection;

static bool ends_leg(const gs_route *route, size_t index)
{
    return index + 1 == route->count || gs_starts_link(&route->items[index]);
}

static gs_vec3 normal_at(const gs_waypoint *point, const gs_walker *walker)
{
    return gs_way_in_world(walker->scene, point->item, point->normal);
}

/* The nearest point of the stretch that leads to point `index`. */
static projection project_onto(const gs_route *route, size_t index, const gs_walker *walker)
{
    const gs_waypoint *end = &route->items[index];
    const bool starts_leg = index == 0 || end[-1].teleporter != GS_NONE;
    const gs_vec3 to = gs_centre_over(end, walker);
    const gs_vec3 from = starts_leg ? to : gs_centre_over(end - 1, walker);
    const gs_vec3 line = gs_sub(to, from);
    /* A step is passed when the walker is over it, however high. */
    const bool is_level = !starts_leg && gs_dot(end[-1].normal, end->normal) > 0.99 &&
                          gs_length(line) < 2 * walker->radius;
    const gs_vec3 run = is_level ? gs_flatten(line, normal_at(end, walker)) : line;
    const double squared = gs_length_squared(run);
    const bool is_sheer = squared <= (is_level ? gs_length_squared(line) / 4 : 0);
    const double share = is_sheer ? 1 : gs_dot(gs_sub(walker->centre, from), run) / squared;
    const gs_vec3 point = gs_add_scaled(from, line, gs_clamp(share, 0, 1));
    return (projection){point, gs_distance(point, walker->centre), share >= 1};
}

/* Whether a point is beyond a hollow corner that the walker has yet to climb into. */
static bool is_unclimbed(const gs_waypoint *point, size_t index, const gs_walker *walker)
{
    if (index == 0 || !point->creased)
        return false;
    const gs_vec3 before = normal_at(point - 1, walker);
    const gs_vec3 beyond = normal_at(point, walker);
    return gs_dot(before, beyond) < 0.5 && gs_dot(walker->up, before) > 0.99;
}

static projection skip_passed_points(gs_follower *follower, const gs_walker *walker)
{
    const gs_route *route = &follower->route;
    projection here = project_onto(route, follower->next, walker);
    while (here.passed && !ends_leg(route, follower->next) &&
           !is_unclimbed(&route->items[follower->next], follower->next, walker))
        here = project_onto(route, ++follower->next, walker);

    /* Only a stretch close along the route counts: one that is merely near may lie behind a wall.
     */
    const size_t last = follower->next + (walker->is_careful ? 0 : STRETCHES_AHEAD);
    const double near = 2 * (walker->lead + walker->radius);
    for (size_t i = follower->next; i < last && !ends_leg(route, i); i++) {
        if (gs_distance(gs_centre_over(&route->items[i], walker), here.point) > near ||
            is_unclimbed(&route->items[i], i, walker))
            break;
        const projection later = project_onto(route, i + 1, walker);
        if (later.distance <= here.distance) {
            here = later;
            follower->next = i + 1;
        }
    }
    return here;
}

gs_lookahead gs_follow(gs_follower *follower, const gs_walker *walker)
{
    const gs_route *route = &follower->route;
    const projection here = skip_passed_points(follower, walker);
    const gs_vec3 up = normal_at(&route->items[follower->next], walker);
    const gs_waypoint *next = &route->items[follower->next];
    if (is_unclimbed(next, follower->next, walker))
        return (gs_lookahead){gs_add_scaled(gs_centre_over(next, walker), up, -walker->radius / 2),
                              walker->up};
    gs_vec3 aim = here.point;
    double lead = walker->lead;
    for (size_t i = follower->next;; i++) {
        const gs_vec3 point = gs_centre_over(&route->items[i], walker);
        const gs_vec3 normal = normal_at(&route->items[i], walker);
        const gs_vec3 way = gs_sub(point, aim);
        const double distance = gs_length(gs_dot(normal, up) > 0.99 ? gs_flatten(way, up) : way);
        /* From far off the route, it comes back at a slant. */
        if (distance > lead)
            return (gs_lookahead){
                gs_lerp(aim, point, gs_min(gs_max(lead, here.distance) / distance, 1)), normal};
        if (ends_leg(route, i) || gs_dot(normal, up) < 0.5)
            return (gs_lookahead){point, normal};
        aim = point;
        lead -= distance;
    }
}

double gs_follower_deviation(const gs_follower *follower, const gs_walker *walker)
{
    const gs_waypoint *next = &follower->route.items[follower->next];
    const double stretch = follower->next > 0 ? next->length - next[-1].length : 0;
    /* On a large planet, a stretch runs well under the ground between its ends. */
    return project_onto(&follower->route, follower->next, walker).distance - 0.04 * stretch;
}

double gs_follower_remaining(const gs_follower *follower, const gs_walker *walker)
{
    const gs_route *route = &follower->route;
    const gs_waypoint *next = &route->items[follower->next];
    return gs_distance(walker->centre, gs_centre_over(next, walker)) +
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

bool gs_route_is_in(const gs_scene *scene, const gs_route *route)
{
    for (size_t i = 0; i < route->count; i++) {
        const gs_waypoint *point = &route->items[i];
        if (!gs_scene_has(scene, point->item) ||
            (point->zone != GS_NONE && !gs_scene_has(scene, point->zone)))
            return false;
    }
    return true;
}
