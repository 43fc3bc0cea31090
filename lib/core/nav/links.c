#include "core/nav/links.h"

/* In the agent's radii. */
#define LEAP_MISS 3.0      /* how far from its landing a leap may end */
#define ARRIVAL_LEEWAY 8.0 /* a zone may put it down where a route would keep off */
#define LEAP_IN_COST 60.0  /* of a last leap into a zone, since it is better to stand in it */
#define FATAL_COST 1e6     /* of a last leap that it does not come down from */

/* A last leap that ends lower than it began may end in a pit, so each metre down costs this many.
 */
#define DESCENT_COST 10.0

static bool stand_at_gate(const gs_route_search *job, uint32_t gate, gs_standpoint *found)
{
    const gs_gate *end = &job->cache->galaxy.gates[gate];
    return gs_find_standpoint(
        job->key, gs_point_in_world(job->key->scene, end->item, end->position), 0, found);
}

static void list_gates(const gs_route_search *job, const gs_standpoint *here)
{
    const gs_nav_islands *islands = &job->key->set->now;
    gs_route_link link = {.candidate = GS_NONE};
    for (link.gate = islands->list.items[islands->island_of.items[here->item]].first_gate;
         link.gate != GS_NONE; link.gate = islands->next_gate.items[link.gate])
        if (job->cache->galaxy.gates[link.gate].entrance &&
            gs_hops_beyond(job, link.gate) != GS_NONE &&
            stand_at_gate(job, link.gate, &link.from) && gs_share_region(&link.from, here))
            gs_route_search_fits(job, GS_PUSH(job->router->links, link));
}

static void find_candidates(const gs_route_search *job, const gs_standpoint *here,
                            gs_leap_candidates *candidates)
{
    const gs_route_query *query = job->query;
    if (query->leaps)
        gs_find_leap_candidates(job->key, query->gait, here, candidates);
    for (size_t i = 0; i < query->zones.count; i++)
        gs_approach_zone(job->key, query->gait, query->jumps_in, here, query->zones.items[i],
                         candidates);
    for (size_t i = 0; i < job->to.items.count; i++) {
        const uint32_t item = job->to.items.ids[i];
        gs_landing end;
        if (!gs_item_in(gs_scene_item(job->key->scene, item), GS_LAYER_SOLIDS))
            gs_approach_zone(job->key, query->gait, query->jumps_in, here,
                             (gs_zone_way){item, GS_ZONE_SOUGHT}, candidates);
        else if (gs_approach_solid(job->key, here, item, &end))
            gs_route_search_fits(job, GS_PUSH(*candidates, gs_ending_at(&end)));
    }
}

static void list_leaps(const gs_route_search *job, const gs_standpoint *here)
{
    gs_router *router = job->router;
    gs_route_link link = {.gate = GS_NONE, .candidate = (uint32_t)router->candidates.count};
    find_candidates(job, here, &router->candidates);
    for (; link.candidate < router->candidates.count; link.candidate++) {
        const gs_leap_candidate *candidate = &router->candidates.items[link.candidate];
        const double run = gs_distance(candidate->start.position, candidate->takeoff);
        if (gs_standpoint_on(job->key, &candidate->start, true, run, &link.from) &&
            gs_share_region(&link.from, here)) {
            link.from.stand.substitute = !link.from.entry->bare;
            gs_route_search_fits(job, GS_PUSH(router->links, link));
        }
    }
}

const gs_region_links *gs_known_region(const gs_router *router, const gs_standpoint *place)
{
    for (size_t i = 0; i < router->regions.count; i++)
        if (gs_share_region(&router->regions.items[i].place, place))
            return &router->regions.items[i];
    return NULL;
}

gs_region_links gs_links_from(const gs_route_search *job, const gs_standpoint *here)
{
    gs_router *router = job->router;
    const gs_region_links *known = gs_known_region(router, here);
    if (known)
        return *known;
    gs_region_links links = {*here, (uint32_t)router->links.count};
    list_gates(job, here);
    list_leaps(job, here);
    links.count = (uint32_t)router->links.count - links.first;
    gs_route_search_fits(job, GS_PUSH(router->regions, links));
    return links;
}

static gs_leap leap_of(const gs_route_search *job, const gs_route_link *link)
{
    const gs_leap_candidate *candidate = &job->router->candidates.items[link->candidate];
    const double radius = job->key->set->walker.radius;
    const gs_vec3 start = gs_equal(candidate->takeoff, candidate->start.position)
                              ? candidate->takeoff
                              : gs_foot_of(job, &link->from);
    return (gs_leap){gs_add_scaled(start, candidate->start.normal, radius),
                     gs_add_scaled(candidate->takeoff, candidate->start.normal, radius),
                     gs_add_scaled(candidate->landing.position, candidate->landing.normal, radius),
                     candidate->kind,
                     candidate->aim,
                     candidate->zone};
}

/* Only the rollout tells where this one comes out. */
static bool try_zone(const gs_route_search *job, gs_route_link *link)
{
    gs_leap_candidate *candidate = &job->router->candidates.items[link->candidate];
    const double radius = job->key->set->walker.radius;
    const gs_leap leap = leap_of(job, link);
    gs_vec3 end;
    const gs_leap_outcome outcome = job->query->try_leap(job->query->context, &leap, &end);
    if (outcome == GS_LEAP_ARRIVES)
        return candidate->ends_route = true;
    if (candidate->ends_route) {
        const double descent =
            gs_max(gs_dot(gs_sub(leap.takeoff, end), candidate->start.normal), 0);
        link->penalty = outcome == GS_LEAP_SUCCEEDS ? LEAP_IN_COST * radius + DESCENT_COST * descent
                                                    : FATAL_COST * radius;
        return outcome != GS_LEAP_FAILS;
    }
    if (outcome != GS_LEAP_SUCCEEDS ||
        !gs_find_standpoint(job->key, end, ARRIVAL_LEEWAY * radius, &link->to))
        return false;
    if (candidate->aim == GS_AIM_INTO_ZONE)
        candidate->landing = gs_ground_at(job->key, &link->to);
    return true;
}

static bool try_leap(const gs_route_search *job, gs_route_link *link)
{
    const gs_leap_candidate *candidate = &job->router->candidates.items[link->candidate];
    if (candidate->kind == GS_LEAP_NONE || candidate->zone != GS_NONE)
        return candidate->kind == GS_LEAP_NONE || try_zone(job, link);
    const double radius = job->key->set->walker.radius;
    const gs_leap leap = leap_of(job, link);
    gs_vec3 end;
    gs_standpoint reached;
    return gs_standpoint_on(job->key, &candidate->landing, true, 0, &link->to) &&
           !(job->is_flood_fill && gs_known_region(job->router, &link->to)) &&
           job->query->try_leap(job->query->context, &leap, &end) == GS_LEAP_SUCCEEDS &&
           gs_distance(end, leap.landing) <= LEAP_MISS * radius &&
           gs_find_standpoint(job->key, end, radius, &reached) &&
           gs_share_region(&reached, &link->to);
}

bool gs_link_is_open(const gs_route_search *job, gs_route_link *link)
{
    if (link->state == GS_LINK_UNTRIED) {
        const bool open = link->gate == GS_NONE
                              ? try_leap(job, link)
                              : stand_at_gate(job, gs_far_gate(link->gate), &link->to);
        link->state = open ? GS_LINK_OPEN : GS_LINK_SHUT;
    }
    return link->state == GS_LINK_OPEN;
}
