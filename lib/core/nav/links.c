#include "core/nav/links.h"

/* In the agent's radii. */
#define LEAP_MISS 3.0      /* how far from its landing a leap may end */
#define ARRIVAL_LEEWAY 8.0 /* a zone may put it down where a route would keep off */
#define GRAB_COST 60.0     /* of a last leap into a zone, since it is better to stand in it */
#define FATAL_COST 1e6     /* of a last leap that it does not come down from */

/* A last leap that ends lower than it began may end in a pit, so each metre down costs this many.
 */
#define DESCENT_COST 10.0

static bool stand_at_gate(const gs_journey *trip, uint32_t gate, gs_standpoint *found)
{
    const gs_gate *end = &trip->cache->galaxy.gates[gate];
    return gs_find_foothold(
        trip->key, gs_point_in_world(trip->key->scene, end->item, end->position), 0, found);
}

static void list_gates(const gs_journey *trip, const gs_standpoint *here)
{
    const gs_nav_islands *islands = &trip->key->set->now;
    gs_route_link link = {.lead = GS_NONE};
    for (link.gate = islands->list.items[islands->island_of.items[here->item]].first_gate;
         link.gate != GS_NONE; link.gate = islands->next_gate.items[link.gate])
        if (trip->cache->galaxy.gates[link.gate].entrance &&
            gs_hops_beyond(trip, link.gate) != GS_NONE &&
            stand_at_gate(trip, link.gate, &link.from) && gs_share_region(&link.from, here))
            gs_journey_fits(trip, GS_PUSH(trip->router->links, link));
}

static void find_leads(const gs_journey *trip, const gs_standpoint *here, gs_leap_leads *leads)
{
    const gs_route_query *query = trip->query;
    if (query->leaps)
        gs_find_leap_leads(trip->key, query->gait, here, leads);
    for (size_t i = 0; i < query->zones.count; i++)
        gs_approach_zone(trip->key, query->gait, query->jumps_in, here, query->zones.items[i],
                         leads);
    for (size_t i = 0; i < trip->to.items.count; i++) {
        const uint32_t item = trip->to.items.ids[i];
        gs_landing end;
        if (!gs_item_in(gs_scene_item(trip->key->scene, item), GS_LAYER_SOLIDS))
            gs_approach_zone(trip->key, query->gait, query->jumps_in, here,
                             (gs_zone_way){item, GS_ZONE_SOUGHT}, leads);
        else if (gs_approach_solid(trip->key, here, item, &end))
            gs_journey_fits(trip, GS_PUSH(*leads, gs_lead_to(&end)));
    }
}

static void list_leaps(const gs_journey *trip, const gs_standpoint *here)
{
    gs_router *router = trip->router;
    gs_route_link link = {.gate = GS_NONE, .lead = (uint32_t)router->leads.count};
    find_leads(trip, here, &router->leads);
    for (; link.lead < router->leads.count; link.lead++) {
        const gs_leap_lead *lead = &router->leads.items[link.lead];
        const double run = gs_distance(lead->start.position, lead->takeoff);
        if (gs_foothold_on(trip->key, &lead->start, true, run, &link.from) &&
            gs_share_region(&link.from, here)) {
            link.from.stand.substitute = !link.from.entry->bare;
            gs_journey_fits(trip, GS_PUSH(router->links, link));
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

gs_region_links gs_links_from(const gs_journey *trip, const gs_standpoint *here)
{
    gs_router *router = trip->router;
    const gs_region_links *known = gs_known_region(router, here);
    if (known)
        return *known;
    gs_region_links links = {*here, (uint32_t)router->links.count};
    list_gates(trip, here);
    list_leaps(trip, here);
    links.count = (uint32_t)router->links.count - links.first;
    gs_journey_fits(trip, GS_PUSH(router->regions, links));
    return links;
}

static gs_leap leap_of(const gs_journey *trip, const gs_route_link *link)
{
    const gs_leap_lead *lead = &trip->router->leads.items[link->lead];
    const double radius = trip->key->set->walker.radius;
    const gs_vec3 start = gs_equal(lead->takeoff, lead->start.position)
                              ? lead->takeoff
                              : gs_foot_of(trip, &link->from);
    return (gs_leap){gs_add_scaled(start, lead->start.normal, radius),
                     gs_add_scaled(lead->takeoff, lead->start.normal, radius),
                     gs_add_scaled(lead->landing.position, lead->landing.normal, radius),
                     lead->kind,
                     lead->aim,
                     lead->zone};
}

/* Only the rollout tells where this one comes out. */
static bool try_zone(const gs_journey *trip, gs_route_link *link)
{
    gs_leap_lead *lead = &trip->router->leads.items[link->lead];
    const double radius = trip->key->set->walker.radius;
    const gs_leap leap = leap_of(trip, link);
    gs_vec3 end;
    const gs_leap_outcome outcome = trip->query->try_leap(trip->query->context, &leap, &end);
    if (outcome == GS_LEAP_ARRIVES)
        return lead->ends_route = true;
    if (lead->ends_route) {
        const double descent = gs_max(gs_dot(gs_sub(leap.takeoff, end), lead->start.normal), 0);
        link->penalty = outcome == GS_LEAP_SUCCEEDS ? GRAB_COST * radius + DESCENT_COST * descent
                                                    : FATAL_COST * radius;
        return outcome != GS_LEAP_FAILS;
    }
    if (outcome != GS_LEAP_SUCCEEDS ||
        !gs_find_foothold(trip->key, end, ARRIVAL_LEEWAY * radius, &link->to))
        return false;
    if (lead->aim == GS_AIM_INTO_ZONE)
        lead->landing = gs_ground_at(trip->key, &link->to);
    return true;
}

static bool try_leap(const gs_journey *trip, gs_route_link *link)
{
    const gs_leap_lead *lead = &trip->router->leads.items[link->lead];
    if (lead->kind == GS_LEAP_NONE || lead->zone != GS_NONE)
        return lead->kind == GS_LEAP_NONE || try_zone(trip, link);
    const double radius = trip->key->set->walker.radius;
    const gs_leap leap = leap_of(trip, link);
    gs_vec3 end;
    gs_standpoint reached;
    return gs_foothold_on(trip->key, &lead->landing, true, 0, &link->to) &&
           !(trip->floods && gs_known_region(trip->router, &link->to)) &&
           trip->query->try_leap(trip->query->context, &leap, &end) == GS_LEAP_SUCCEEDS &&
           gs_distance(end, leap.landing) <= LEAP_MISS * radius &&
           gs_find_foothold(trip->key, end, radius, &reached) &&
           gs_share_region(&reached, &link->to);
}

bool gs_link_is_open(const gs_journey *trip, gs_route_link *link)
{
    if (link->state == GS_LINK_UNTRIED) {
        const bool open = link->gate == GS_NONE
                              ? try_leap(trip, link)
                              : stand_at_gate(trip, gs_far_gate(link->gate), &link->to);
        link->state = open ? GS_LINK_OPEN : GS_LINK_SHUT;
    }
    return link->state == GS_LINK_OPEN;
}
