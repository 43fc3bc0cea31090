/* The search is over links, not planets, since a wall can part two gates of one planet. A walk is
 * only measured, and a leap only rolled out, once its least length makes it the most promising. */
#include "core/nav/route.h"

#include "base/memory.h"

/* Where hops come first, one costs more than any walk. */
#define HOP_COST 0x1p33

/* In the agent's radii. */
#define LEAP_COST 6.0 /* for stopping to run up */
#define LEAP_MISS 3.0 /* how far from its landing a leap may end */

typedef struct {
    gs_router *router;
    const gs_route_query *query;
    const gs_navmesh_key *key;
    gs_navmesh_cache *cache;
    const gs_standpoint *from, *to; /* the second is NULL to search everywhere */
} journey;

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

static bool note_memory(const journey *trip, bool room)
{
    trip->cache->out_of_memory |= !room || trip->router->search.out_of_memory;
    return !trip->cache->out_of_memory;
}

static bool share_region(const gs_standpoint *a, const gs_standpoint *b)
{
    return a->entry && a->entry == b->entry &&
           gs_stand_region(a->entry, &a->stand) == gs_stand_region(b->entry, &b->stand);
}

static uint32_t island_of_gate(const journey *trip, uint32_t gate)
{
    return trip->key->set->now.island_of.items[trip->cache->galaxy.gates[gate].item];
}

/* Breadth first from the end: the fewest hops from each island, if walls are ignored. */
static bool count_hops(const journey *trip)
{
    gs_router *router = trip->router;
    const gs_nav_islands *islands = &trip->key->set->now;
    const bool guided = trip->to && !trip->query->gait;
    router->hops_left.count = guided ? islands->list.count : 0;
    if (!GS_RESERVE(router->hops_left, islands->list.count) ||
        !GS_RESERVE(router->order, islands->list.count))
        return false;
    uint32_t *hops = router->hops_left.items;
    uint32_t *queue = router->order.items;
    for (size_t i = 0; i < router->hops_left.count; i++)
        hops[i] = GS_NONE;
    if (guided)
        hops[queue[0] = islands->island_of.items[trip->to->item]] = 0;
    for (size_t done = 0, count = guided; done < count; done++) {
        for (uint32_t gate = islands->list.items[queue[done]].first_gate; gate != GS_NONE;
             gate = islands->next_gate.items[gate]) {
            const uint32_t far = island_of_gate(trip, gs_far_gate(gate));
            if (trip->cache->galaxy.gates[gs_far_gate(gate)].entrance && hops[far] == GS_NONE) {
                hops[far] = hops[queue[done]] + 1;
                queue[count++] = far;
            }
        }
    }
    return true;
}

static uint32_t hops_beyond(const journey *trip, uint32_t gate)
{
    const gs_ids *hops = &trip->router->hops_left;
    return gate == GS_NONE || hops->count == 0
               ? 0
               : hops->items[island_of_gate(trip, gs_far_gate(gate))];
}

static bool stand_at_gate(const journey *trip, uint32_t gate, gs_standpoint *found)
{
    const gs_gate *end = &trip->cache->galaxy.gates[gate];
    return gs_find_foothold(
        trip->key, gs_point_in_world(trip->key->scene, end->item, end->position), 0, found);
}

static void list_links(const journey *trip, const gs_standpoint *here)
{
    gs_router *router = trip->router;
    const gs_nav_islands *islands = &trip->key->set->now;
    gs_route_link link = {.lead = GS_NONE};
    for (link.gate = islands->list.items[islands->island_of.items[here->item]].first_gate;
         link.gate != GS_NONE; link.gate = islands->next_gate.items[link.gate])
        if (trip->cache->galaxy.gates[link.gate].entrance &&
            hops_beyond(trip, link.gate) != GS_NONE && stand_at_gate(trip, link.gate, &link.from) &&
            share_region(&link.from, here))
            note_memory(trip, GS_PUSH(router->links, link));
    link.lead = (uint32_t)router->leads.count;
    if (trip->query->gait)
        gs_find_leap_leads(trip->key, trip->query->gait, here, &router->leads);
    for (; link.lead < router->leads.count; link.lead++) {
        const gs_leap_lead *lead = &router->leads.items[link.lead];
        const double run = gs_distance(lead->start.position, lead->takeoff);
        if (gs_foothold_on(trip->key, &lead->start, true, run, &link.from) &&
            share_region(&link.from, here)) {
            link.from.stand.substitute = !link.from.entry->bare;
            note_memory(trip, GS_PUSH(router->links, link));
        }
    }
}

static gs_region_links links_from(const journey *trip, const gs_standpoint *here)
{
    gs_router *router = trip->router;
    gs_region_links links = {here->entry, gs_stand_region(here->entry, &here->stand),
                             (uint32_t)router->links.count};
    for (size_t i = 0; i < router->regions.count; i++)
        if (router->regions.items[i].entry == links.entry &&
            router->regions.items[i].region == links.region)
            return router->regions.items[i];
    list_links(trip, here);
    links.count = (uint32_t)router->links.count - links.first;
    note_memory(trip, GS_PUSH(router->regions, links));
    return links;
}

static gs_vec3 foot_of(const journey *trip, const gs_standpoint *place)
{
    return gs_point_out_of_entry(place->entry, trip->key->scene, place->stand.clear.point);
}

static bool try_leap(const journey *trip, gs_route_link *link)
{
    const gs_leap_lead *lead = &trip->router->leads.items[link->lead];
    const double radius = trip->key->set->walker.radius;
    const gs_vec3 start =
        gs_equal(lead->takeoff, lead->start.position) ? lead->takeoff : foot_of(trip, &link->from);
    const gs_leap leap = {gs_add_scaled(start, lead->start.normal, radius),
                          gs_add_scaled(lead->takeoff, lead->start.normal, radius),
                          gs_add_scaled(lead->landing.position, lead->landing.normal, radius),
                          lead->kind};
    gs_vec3 end;
    gs_standpoint reached;
    return gs_foothold_on(trip->key, &lead->landing, true, 0, &link->to) &&
           trip->query->try_leap(trip->query->context, &leap, &end) &&
           gs_distance(end, leap.landing) <= LEAP_MISS * radius &&
           gs_find_foothold(trip->key, end, radius, &reached) && share_region(&reached, &link->to);
}

/* Whether a link can be taken, and has not been. */
static bool is_open(const journey *trip, gs_route_link *link)
{
    if (link->state == GS_LINK_UNTRIED) {
        const bool open = link->gate == GS_NONE
                              ? try_leap(trip, link)
                              : stand_at_gate(trip, gs_far_gate(link->gate), &link->to);
        link->state = open ? GS_LINK_OPEN : GS_LINK_SHUT;
    }
    return link->state == GS_LINK_OPEN;
}

static const gs_standpoint *start_of(const journey *trip, const gs_offer *offer)
{
    const gs_router *router = trip->router;
    return offer->after == GS_NONE
               ? trip->from
               : &router->links.items[router->offers.items[offer->after].link].to;
}

static const gs_standpoint *end_of(const journey *trip, const gs_offer *offer)
{
    return offer->link == GS_NONE ? trip->to : &trip->router->links.items[offer->link].from;
}

/* Sets the offer's cost, with a walk of `length`, and puts it in the queue. */
static void queue_offer(const journey *trip, uint32_t index, double length)
{
    gs_router *router = trip->router;
    gs_offer *offer = &router->offers.items[index];
    const gs_route_link *link = offer->link == GS_NONE ? NULL : &router->links.items[offer->link];
    offer->walked =
        length + (offer->after == GS_NONE ? 0 : router->offers.items[offer->after].walked);
    double ahead = 0;
    if (link && link->lead != GS_NONE) {
        const gs_leap_lead *lead = &router->leads.items[link->lead];
        const double cost =
            (LEAP_COST + (lead->kind == GS_LEAP_JUMP)) * trip->key->set->walker.radius;
        offer->walked += gs_distance(lead->start.position, lead->landing.position) + cost;
        if (trip->to && trip->cache->galaxy.gate_count == 0)
            ahead = gs_distance(lead->landing.position, foot_of(trip, trip->to));
    }
    if (trip->cache->galaxy.def->route == GS_ROUTE_HOPS)
        ahead += HOP_COST * (offer->hops + (link ? hops_beyond(trip, link->gate) : 0));
    if (offer->walked < GS_FOREVER)
        note_memory(trip, gs_queue_add(&router->open, offer->walked + ahead, index));
}

static void offer_walk(const journey *trip, uint32_t after, uint32_t link)
{
    gs_router *router = trip->router;
    gs_offer offer = {after, link, after == GS_NONE ? 0 : router->offers.items[after].hops};
    offer.hops += link != GS_NONE && router->links.items[link].gate != GS_NONE;
    if (note_memory(trip, GS_PUSH(router->offers, offer)))
        queue_offer(trip, (uint32_t)router->offers.count - 1,
                    gs_distance(start_of(trip, &offer)->stand.clear.point,
                                end_of(trip, &offer)->stand.clear.point));
}

static void offer_walks(const journey *trip, uint32_t after)
{
    const gs_standpoint here = *start_of(trip, &(gs_offer){.after = after});
    if (trip->to && share_region(&here, trip->to))
        offer_walk(trip, after, GS_NONE);
    const gs_region_links links = links_from(trip, &here);
    for (uint32_t i = links.first; i < links.first + links.count; i++)
        if (trip->router->links.items[i].state < GS_LINK_TAKEN)
            offer_walk(trip, after, i);
}

static double walk(const journey *trip, const gs_offer *offer, gs_trail *trail)
{
    const gs_standpoint *from = start_of(trip, offer);
    const double length =
        gs_entry_walk(from->entry, &trip->router->search, &from->stand, &end_of(trip, offer)->stand,
                      trip->query->shared && offer->link == GS_NONE, trail);
    return note_memory(trip, true) ? length : GS_FOREVER;
}

/* The offer that gets to the end, or GS_NONE. */
static uint32_t search(const journey *trip)
{
    gs_router *router = trip->router;
    router->offers.count = router->open.count = 0;
    router->links.count = router->leads.count = router->regions.count = 0;
    trip->cache->field.scene = trip->key->scene;
    if (!note_memory(trip, gs_islands_place_gates(&trip->key->set->now, &trip->cache->field,
                                                  &trip->cache->galaxy) &&
                               count_hops(trip)))
        return GS_NONE;
    offer_walks(trip, GS_NONE);
    while (router->open.count > 0 && !trip->cache->out_of_memory) {
        const uint32_t index = gs_queue_take(&router->open).id;
        gs_offer *offer = &router->offers.items[index];
        if (offer->link != GS_NONE && !is_open(trip, &router->links.items[offer->link]))
            continue;
        /* With no end to get to, it is enough to be in the same region. */
        if (!offer->measured && trip->to) {
            offer->measured = true;
            queue_offer(trip, index, walk(trip, offer, NULL));
        } else if (offer->link == GS_NONE) {
            return index;
        } else {
            router->links.items[offer->link].state = GS_LINK_TAKEN;
            offer_walks(trip, index);
        }
    }
    return GS_NONE;
}

static void add_waypoint(const journey *trip, gs_route *route, const gs_scene *scene,
                         const gs_landing *ground, double step)
{
    const gs_waypoint point = {gs_point_on_item(scene, ground->item, ground->position),
                               gs_way_on_item(scene, ground->item, ground->normal),
                               step +
                                   (route->count > 0 ? route->items[route->count - 1].length : 0),
                               ground->item, GS_NONE};
    note_memory(trip, GS_PUSH(*route, point));
}

/* From its spot number `first` on. */
static void add_trail(const journey *trip, const gs_navmesh_entry *entry, size_t first,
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

static void add_link(const journey *trip, const gs_route_link *link, gs_route *route)
{
    gs_waypoint *last = &route->items[route->count - 1];
    if (link->gate != GS_NONE) {
        last->teleporter = link->gate / 2;
        return;
    }
    const gs_leap_lead *lead = &trip->router->leads.items[link->lead];
    const gs_scene *scene = trip->key->scene;
    last->leap = lead->kind;
    const gs_vec3 start = gs_point_in_world(scene, last->item, last->position);
    const gs_vec3 takeoff = gs_equal(lead->takeoff, lead->start.position) ? start : lead->takeoff;
    add_waypoint(trip, route, scene,
                 &(gs_landing){takeoff, lead->start.normal, 0, lead->start.item},
                 gs_distance(start, takeoff));
    add_waypoint(trip, route, scene, &lead->landing, gs_distance(takeoff, lead->landing.position));
}

static void add_legs(const journey *trip, uint32_t last, gs_route *route)
{
    gs_router *router = trip->router;
    router->order.count = 0;
    for (uint32_t offer = last; offer != GS_NONE; offer = router->offers.items[offer].after)
        note_memory(trip, GS_PUSH(router->order, offer));
    bool has_landed = false;
    while (router->order.count > 0) {
        const gs_offer *offer = &router->offers.items[router->order.items[--router->order.count]];
        /* Each of these walks has been found before, so only memory can fail. */
        if (walk(trip, offer, &router->trail) == GS_FOREVER)
            return;
        add_trail(trip, start_of(trip, offer)->entry, has_landed, route);
        if (offer->link != GS_NONE && !trip->cache->out_of_memory) {
            add_link(trip, &router->links.items[offer->link], route);
            has_landed = router->links.items[offer->link].gate == GS_NONE;
        }
    }
}

bool gs_find_route(gs_router *router, const gs_route_query *query, const gs_standpoint *from,
                   const gs_standpoint *to, gs_route *route)
{
    const journey trip = {router, query, &query->key, query->key.cache, from, to};
    const gs_galaxy *galaxy = &trip.cache->galaxy;
    route->count = 0;
    /* Where no link could do better than a walk, there is nothing to choose. */
    if (from->entry == to->entry &&
        (galaxy->def->route == GS_ROUTE_HOPS || galaxy->gate_count == 0)) {
        const double length = walk(&trip, &(gs_offer){GS_NONE, GS_NONE}, &router->trail);
        const double least = gs_distance(from->stand.clear.point, to->stand.clear.point) +
                             LEAP_COST * query->key.set->walker.radius;
        if (length < (query->gait ? least : GS_FOREVER)) {
            add_trail(&trip, from->entry, 0, route);
            return !trip.cache->out_of_memory;
        }
    }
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
    const journey trip = {router, &(gs_route_query){*key}, key, key->cache, &from, to};
    if (!gs_foothold_on(key, &end, true, 0, &from) || !share_region(&from, to) ||
        walk(&trip, &(gs_offer){GS_NONE, GS_NONE}, &router->trail) >
            1.5 * gs_distance(from.stand.clear.point, to->stand.clear.point) +
                key->set->walker.radius)
        return false;
    add_trail(&trip, from.entry, 1, route);
    return true;
}

void gs_find_reach(gs_router *router, const gs_route_query *query, const gs_standpoint *from)
{
    search(&(journey){router, query, &query->key, query->key.cache, from, NULL});
}
