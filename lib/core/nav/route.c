/* The search is over links, not planets, since a wall can part two gates of one planet. A walk is
 * only measured, and a leap only rolled out, once its least length makes it the most promising. */
#include "core/nav/route.h"

#include "base/memory.h"
#include "core/nav/links.h"

/* Where hops come first, one costs more than any walk. */
#define HOP_COST 0x1p33

#define LEAP_COST 6.0 /* for stopping to run up, in the agent's radii */

void gs_router_free(gs_router *router)
{
    gs_free(router->order.items);
    gs_free(router->hops_left.items);
    gs_free(router->open.items);
    gs_free(router->offers.items);
    gs_free(router->regions.items);
    gs_free(router->links.items);
    gs_free(router->leads.items);
    gs_free(router->trail.items);
    gs_mesh_search_free(&router->search);
}

void gs_router_clear(gs_router *router)
{
    router->links.count = router->leads.count = router->regions.count = 0;
}

/* Breadth first from the end: the fewest hops from each island, if walls are ignored. */
static bool count_hops(const gs_journey *trip)
{
    gs_router *router = trip->router;
    const gs_nav_islands *islands = &trip->key->set->now;
    const bool guided =
        !trip->floods && trip->to.place && !trip->query->leaps && trip->query->zones.count == 0;
    router->hops_left.count = guided ? islands->list.count : 0;
    if (!GS_RESERVE(router->hops_left, islands->list.count) ||
        !GS_RESERVE(router->order, islands->list.count))
        return false;
    uint32_t *hops = router->hops_left.items;
    uint32_t *queue = router->order.items;
    for (size_t i = 0; i < router->hops_left.count; i++)
        hops[i] = GS_NONE;
    if (guided)
        hops[queue[0] = islands->island_of.items[trip->to.place->item]] = 0;
    for (size_t done = 0, count = guided; done < count; done++) {
        for (uint32_t gate = islands->list.items[queue[done]].first_gate; gate != GS_NONE;
             gate = islands->next_gate.items[gate]) {
            const uint32_t far = gs_island_of_gate(trip, gs_far_gate(gate));
            if (trip->cache->galaxy.gates[gs_far_gate(gate)].entrance && hops[far] == GS_NONE) {
                hops[far] = hops[queue[done]] + 1;
                queue[count++] = far;
            }
        }
    }
    return true;
}

static const gs_standpoint *start_of(const gs_journey *trip, const gs_offer *offer)
{
    const gs_router *router = trip->router;
    return offer->after == GS_NONE
               ? trip->from
               : &router->links.items[router->offers.items[offer->after].link].to;
}

static const gs_standpoint *end_of(const gs_journey *trip, const gs_offer *offer)
{
    return offer->link == GS_NONE ? trip->to.place : &trip->router->links.items[offer->link].from;
}

/* NULL for a teleporter, and for the walk to a foothold. */
static const gs_leap_lead *lead_of(const gs_journey *trip, uint32_t link)
{
    const uint32_t lead = link == GS_NONE ? GS_NONE : trip->router->links.items[link].lead;
    return lead == GS_NONE ? NULL : &trip->router->leads.items[lead];
}

static bool ends_route(const gs_journey *trip, uint32_t link)
{
    return link == GS_NONE || (lead_of(trip, link) && lead_of(trip, link)->ends_route);
}

static bool is_hop(const gs_journey *trip, uint32_t link)
{
    return !ends_route(trip, link) &&
           (!lead_of(trip, link) || lead_of(trip, link)->zone != GS_NONE);
}

/* The least that is left to walk from a point. Where something can carry the agent, that is 0. */
static double least_left(const gs_journey *trip, gs_vec3 point)
{
    if (trip->floods || trip->cache->galaxy.gate_count > 0 || trip->query->zones.count > 0)
        return 0;
    if (trip->to.place)
        return gs_distance(point, gs_foot_of(trip, trip->to.place));
    double least = GS_FOREVER;
    for (size_t i = 0; i < trip->to.items.count; i++) {
        const gs_shape *shape = gs_scene_shape(trip->key->scene, trip->to.items.ids[i]);
        least = gs_min(least, gs_box_distance(gs_shape_bounds(shape), point));
    }
    return least;
}

/* Sets the offer's cost, with a walk of `length`, and puts it in the queue. */
static void queue_offer(const gs_journey *trip, uint32_t index, double length)
{
    gs_router *router = trip->router;
    gs_offer *offer = &router->offers.items[index];
    const gs_route_link *link = offer->link == GS_NONE ? NULL : &router->links.items[offer->link];
    const gs_leap_lead *lead = lead_of(trip, offer->link);
    offer->walked =
        length + (offer->after == GS_NONE ? 0 : router->offers.items[offer->after].walked);
    double ahead = 0;
    if (lead && lead->kind != GS_LEAP_NONE) {
        const double cost =
            (LEAP_COST + (lead->kind == GS_LEAP_JUMP)) * trip->key->set->walker.radius;
        const gs_vec3 end = is_hop(trip, offer->link) ? lead->takeoff : lead->landing.position;
        offer->walked += gs_distance(lead->start.position, end) + cost + link->penalty;
        ahead = lead->ends_route ? 0 : least_left(trip, end);
    }
    if (trip->cache->galaxy.def->route == GS_ROUTE_HOPS)
        ahead += HOP_COST * (offer->hops + (link ? gs_hops_beyond(trip, link->gate) : 0));
    if (offer->walked < GS_FOREVER)
        gs_journey_fits(trip, gs_queue_add(&router->open, offer->walked + ahead, index));
}

static void offer_walk(const gs_journey *trip, uint32_t after, uint32_t link)
{
    gs_router *router = trip->router;
    gs_offer offer = {after, link, after == GS_NONE ? 0 : router->offers.items[after].hops};
    offer.hops += is_hop(trip, link);
    if (gs_journey_fits(trip, GS_PUSH(router->offers, offer)))
        queue_offer(trip, (uint32_t)router->offers.count - 1,
                    gs_distance(start_of(trip, &offer)->stand.clear.point,
                                end_of(trip, &offer)->stand.clear.point));
}

static void offer_walks(const gs_journey *trip, uint32_t after)
{
    const gs_standpoint here = *start_of(trip, &(gs_offer){.after = after});
    if (trip->floods && gs_known_region(trip->router, &here))
        return;
    if (trip->to.place && gs_share_region(&here, trip->to.place))
        offer_walk(trip, after, GS_NONE);
    const gs_region_links links = gs_links_from(trip, &here);
    for (uint32_t i = links.first; i < links.first + links.count; i++)
        if (trip->router->links.items[i].state < GS_LINK_TAKEN)
            offer_walk(trip, after, i);
}

static gs_walk_demand demand_for(const gs_journey *trip, const gs_offer *offer)
{
    if (offer->link == GS_NONE)
        return trip->query->shared ? GS_WALK_TO_SHARED_END : GS_WALK_ALONE;
    const bool joins_gates = offer->after != GS_NONE && !lead_of(trip, offer->link) &&
                             !lead_of(trip, trip->router->offers.items[offer->after].link);
    return joins_gates ? GS_WALK_RECURS : GS_WALK_ALONE;
}

static double walk(const gs_journey *trip, const gs_offer *offer, gs_trail *trail)
{
    const gs_standpoint *from = start_of(trip, offer);
    const double length =
        gs_entry_walk(from->entry, &trip->router->search, &from->stand, &end_of(trip, offer)->stand,
                      demand_for(trip, offer), trail);
    return gs_journey_fits(trip, true) ? length : GS_FOREVER;
}

/* The offer that gets to the end, or GS_NONE. */
static uint32_t search(const gs_journey *trip)
{
    gs_router *router = trip->router;
    router->offers.count = router->open.count = 0;
    trip->cache->field.scene = trip->key->scene;
    if (!gs_journey_fits(trip, gs_islands_place_gates(&trip->key->set->now, &trip->cache->field,
                                                      &trip->cache->galaxy) &&
                                   count_hops(trip)))
        return GS_NONE;
    offer_walks(trip, GS_NONE);
    while (router->open.count > 0 && !trip->cache->out_of_memory) {
        const uint32_t index = gs_queue_take(&router->open).id;
        gs_offer *offer = &router->offers.items[index];
        if (offer->link != GS_NONE && !gs_link_is_open(trip, &router->links.items[offer->link]))
            continue;
        /* For a flood, it is enough to be in the same region. */
        if (!offer->measured && !trip->floods) {
            offer->measured = true;
            queue_offer(trip, index, walk(trip, offer, NULL));
        } else if (ends_route(trip, offer->link)) {
            return index;
        } else {
            router->links.items[offer->link].state = GS_LINK_TAKEN;
            offer_walks(trip, index);
        }
    }
    return GS_NONE;
}

static void add_waypoint(const gs_journey *trip, gs_route *route, const gs_scene *scene,
                         const gs_landing *ground, double step)
{
    const gs_waypoint point = {gs_point_on_item(scene, ground->item, ground->position),
                               gs_way_on_item(scene, ground->item, ground->normal),
                               step +
                                   (route->count > 0 ? route->items[route->count - 1].length : 0),
                               ground->item,
                               GS_NONE,
                               .zone = GS_NONE};
    gs_journey_fits(trip, GS_PUSH(*route, point));
}

/* From its spot number `first` on. */
static void add_trail(const gs_journey *trip, const gs_navmesh_entry *entry, size_t first,
                      gs_route *route)
{
    const gs_trail *trail = &trip->router->trail;
    for (size_t i = first; i < trail->count; i++) {
        const gs_spot *spot = &trail->items[i];
        const gs_spot *last = i > 0 ? spot - 1 : spot;
        gs_vec3 crease = last->foot;
        const bool creased = !entry->bare && gs_find_crease(last, spot, &crease);
        const double step = gs_distance(last->foot, crease) + gs_distance(crease, spot->foot);
        if (i > 0 && step <= 1e-9 && gs_dot(last->normal, spot->normal) > 1 - 1e-9)
            continue;
        const gs_landing ground = {spot->foot, spot->normal, 0,
                                   entry->mesh.solids.items[spot->solid].item};
        add_waypoint(trip, route, entry->scene, &ground, step);
        if (creased && !trip->cache->out_of_memory)
            route->items[route->count - 1].creased = true;
    }
}

static void add_link(const gs_journey *trip, const gs_route_link *link, gs_route *route)
{
    gs_waypoint *last = &route->items[route->count - 1];
    if (link->gate != GS_NONE) {
        last->teleporter = link->gate / 2;
        return;
    }
    const gs_leap_lead *lead = &trip->router->leads.items[link->lead];
    const gs_scene *scene = trip->key->scene;
    if (lead->kind == GS_LEAP_NONE)
        return;
    const gs_vec3 start = gs_point_in_world(scene, last->item, last->position);
    /* A walk to the rim of a sheet ends on one side of it, and the leap was proved from the rim. */
    if (gs_equal(lead->takeoff, lead->start.position) &&
        gs_dot(gs_way_in_world(scene, last->item, last->normal), lead->start.normal) < 0.5)
        add_waypoint(trip, route, scene, &(gs_landing){start, lead->start.normal, 0, last->item},
                     0);
    last = &route->items[route->count - 1];
    last->leap = lead->kind;
    last->zone = lead->zone;
    last->aim = lead->aim;
    const gs_vec3 takeoff = gs_equal(lead->takeoff, lead->start.position) ? start : lead->takeoff;
    add_waypoint(trip, route, scene,
                 &(gs_landing){takeoff, lead->start.normal, 0, lead->start.item},
                 gs_distance(start, takeoff));
    add_waypoint(trip, route, scene, &lead->landing,
                 lead->zone != GS_NONE && !lead->ends_route
                     ? 0
                     : gs_distance(takeoff, lead->landing.position));
}

static void add_legs(const gs_journey *trip, uint32_t last, gs_route *route)
{
    gs_router *router = trip->router;
    router->order.count = 0;
    for (uint32_t offer = last; offer != GS_NONE; offer = router->offers.items[offer].after)
        gs_journey_fits(trip, GS_PUSH(router->order, offer));
    bool has_landed = false;
    while (router->order.count > 0) {
        const gs_offer *offer = &router->offers.items[router->order.items[--router->order.count]];
        /* Each of these walks has been found before, so only memory can fail. */
        if (walk(trip, offer, &router->trail) == GS_FOREVER)
            return;
        add_trail(trip, start_of(trip, offer)->entry, has_landed, route);
        if (offer->link != GS_NONE && !trip->cache->out_of_memory) {
            add_link(trip, &router->links.items[offer->link], route);
            has_landed = !is_hop(trip, offer->link);
        }
    }
}

bool gs_find_route(gs_router *router, const gs_route_query *query, const gs_standpoint *from,
                   gs_destination to, gs_route *route)
{
    const gs_journey trip = {router, query, &query->key, query->key.cache, from, to};
    const gs_galaxy *galaxy = &trip.cache->galaxy;
    route->count = 0;
    /* Where no link could do better than a walk, there is nothing to choose. */
    if (to.place && from->entry == to.place->entry &&
        (galaxy->def->route == GS_ROUTE_HOPS || galaxy->gate_count + query->zones.count == 0)) {
        const double length = walk(&trip, &(gs_offer){GS_NONE, GS_NONE}, &router->trail);
        const double least = gs_distance(from->stand.clear.point, to.place->stand.clear.point) +
                             LEAP_COST * query->key.set->walker.radius;
        if (length < (query->leaps ? least : GS_FOREVER)) {
            add_trail(&trip, from->entry, 0, route);
            return !trip.cache->out_of_memory;
        }
    }
    gs_router_clear(router);
    const uint32_t last = search(&trip);
    if (last != GS_NONE)
        add_legs(&trip, last, route);
    return last != GS_NONE && !trip.cache->out_of_memory;
}

bool gs_extend_route(gs_router *router, const gs_navmesh_key *key, const gs_standpoint *to,
                     gs_route *route)
{
    const gs_waypoint *last = &route->items[route->count - 1];
    const gs_landing end = {gs_point_in_world(key->scene, last->item, last->position),
                            gs_way_in_world(key->scene, last->item, last->normal), 0, last->item};
    gs_standpoint from;
    const gs_journey trip = {router, &(gs_route_query){*key}, key, key->cache, &from, {to}};
    if (!gs_foothold_on(key, &end, true, 0, &from) || !gs_share_region(&from, to) ||
        walk(&trip, &(gs_offer){GS_NONE, GS_NONE}, &router->trail) >
            1.5 * gs_distance(from.stand.clear.point, to->stand.clear.point) +
                key->set->walker.radius)
        return false;
    add_trail(&trip, from.entry, 1, route);
    return true;
}

bool gs_find_reach(gs_router *router, const gs_route_query *query, const gs_standpoint *from,
                   gs_destination to)
{
    return search(&(gs_journey){router, query, &query->key, query->key.cache, from, to, true}) !=
           GS_NONE;
}
