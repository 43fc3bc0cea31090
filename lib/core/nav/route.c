/* The search is over teleporters, not planets, since a wall can part two gates of one planet. A
 * walk is only measured once its least length makes it the most promising, so few navmeshes are
 * built. */
#include "core/nav/route.h"

#include <stdlib.h>

/* Where hops come first, one costs more than any walk. */
#define HOP_COST 0x1p33

typedef struct {
    gs_router *router;
    const gs_navmesh_key *key;
    uint32_t from_planet, to_planet; /* the second is GS_NONE to search everywhere */
    gs_stand from, to;
    bool parted; /* the end is known not to be a walk away from the start */
} journey;

void gs_router_free(gs_router *router)
{
    free(router->drawn.spots.items);
    free(router->queue.items);
    free(router->hops_left.items);
    free(router->taken.items);
    free(router->open.items);
    free(router->offers.items);
    gs_navmesh_cache_free(&router->cache);
}

/* Breadth first from the end: the fewest hops from each planet, if walls are ignored. */
static void count_hops(const journey *trip)
{
    const gs_galaxy *galaxy = &trip->router->cache.galaxy;
    uint32_t *hops = trip->router->hops_left.items;
    uint32_t *queue = trip->router->queue.items;
    for (size_t i = 0; i < galaxy->planets.count; i++)
        hops[i] = trip->to_planet == GS_NONE ? 0 : GS_NONE;
    if (trip->to_planet == GS_NONE)
        return;
    hops[trip->to_planet] = 0;
    queue[0] = trip->to_planet;
    for (size_t done = 0, count = 1; done < count; done++) {
        const gs_ids *gates = &galaxy->gates_on[queue[done]];
        for (size_t i = 0; i < gates->count; i++) {
            const gs_gate *far = &galaxy->gates[gs_far_gate(gates->items[i])];
            if (far->entrance && hops[far->planet] == GS_NONE) {
                hops[far->planet] = hops[queue[done]] + 1;
                queue[count++] = far->planet;
            }
        }
    }
}

/* Where an offer leaves the agent; for GS_NONE, the start. */
typedef struct {
    gs_navmesh_entry *entry;
    uint32_t planet, gate;
    const gs_stand *stand; /* NULL if it is blocked */
} arrival;

static arrival arrival_after(const journey *trip, uint32_t offer)
{
    gs_navmesh_cache *cache = &trip->router->cache;
    if (offer == GS_NONE)
        return (arrival){gs_navmesh_lookup(cache, trip->key, trip->from_planet), trip->from_planet,
                         GS_NONE, &trip->from};
    const uint32_t gate = gs_far_gate(trip->router->offers.items[offer].gate);
    const uint32_t planet = cache->galaxy.gates[gate].planet;
    gs_navmesh_entry *entry = gs_navmesh_lookup(cache, trip->key, planet);
    return (arrival){entry, planet, gate, entry ? gs_navmesh_gate(cache, entry, gate) : NULL};
}

static const gs_stand *stand_for(const journey *trip, gs_navmesh_entry *entry, uint32_t gate)
{
    return gate == GS_NONE ? &trip->to : gs_navmesh_gate(&trip->router->cache, entry, gate);
}

static uint32_t hops_beyond(const gs_router *router, uint32_t gate)
{
    return gate == GS_NONE
               ? 0
               : router->hops_left.items[router->cache.galaxy.gates[gs_far_gate(gate)].planet];
}

static void queue_offer(const journey *trip, uint32_t index)
{
    gs_router *router = trip->router;
    const gs_offer *offer = &router->offers.items[index];
    double cost = offer->walked;
    if (router->cache.galaxy.def->route == GS_ROUTE_HOPS)
        cost += HOP_COST * (offer->hops + hops_beyond(router, offer->gate));
    router->cache.out_of_memory |= !gs_nav_links_push(&router->open, (gs_nav_link){cost, index});
}

static void offer_walk(const journey *trip, uint32_t after, const arrival *here, uint32_t gate)
{
    gs_router *router = trip->router;
    const gs_stand *there = stand_for(trip, here->entry, gate);
    if (!there || hops_beyond(router, gate) == GS_NONE)
        return;
    gs_offer offer = after == GS_NONE ? (gs_offer){0} : router->offers.items[after];
    offer.after = after;
    offer.gate = gate;
    offer.hops += gate != GS_NONE;
    offer.walked += gs_terrain_least_walk(&here->entry->navmesh.terrain, here->stand->clear.foot,
                                          there->clear.foot);
    offer.measured = false;
    if (GS_PUSH(router->offers, offer))
        queue_offer(trip, (uint32_t)router->offers.count - 1);
    else
        router->cache.out_of_memory = true;
}

/* False if there is nowhere to stand after that offer. */
static bool offer_walks(const journey *trip, uint32_t after)
{
    const gs_galaxy *galaxy = &trip->router->cache.galaxy;
    const arrival here = arrival_after(trip, after);
    if (!here.entry || !here.stand)
        return false;
    if (here.planet == trip->to_planet && !(after == GS_NONE && trip->parted))
        offer_walk(trip, after, &here, GS_NONE);
    const gs_ids *gates = &galaxy->gates_on[here.planet];
    const bool *taken = trip->router->taken.items;
    for (size_t i = 0; i < gates->count; i++) {
        /* A teleporter that has been taken either way leads nowhere new. */
        const uint32_t gate = gates->items[i];
        if (galaxy->gates[gate].entrance && !taken[gate] && !taken[gs_far_gate(gate)])
            offer_walk(trip, after, &here, gate);
    }
    return true;
}

static double walk_length(const journey *trip, const gs_offer *offer)
{
    gs_navmesh_cache *cache = &trip->router->cache;
    const arrival here = arrival_after(trip, offer->after);
    const gs_terrain *terrain = &here.entry->navmesh.terrain;

    /* With no end to get to, it is enough to know that there is a walk. */
    if (trip->to_planet == GS_NONE && gs_terrain_is_bare(terrain))
        return 0;
    if (here.gate != GS_NONE && offer->gate != GS_NONE)
        return gs_navmesh_gate_walk(cache, here.entry, here.gate, offer->gate);
    return gs_find_leg(&cache->finder, &here.entry->navmesh, &here.stand->clear,
                       &stand_for(trip, here.entry, offer->gate)->clear, trip->key->hasty);
}

static void measure(const journey *trip, uint32_t index)
{
    gs_offer *offers = trip->router->offers.items;
    gs_offer *offer = &offers[index];
    offer->measured = true;
    offer->walked =
        walk_length(trip, offer) + (offer->after == GS_NONE ? 0 : offers[offer->after].walked);
    if (offer->walked < GS_FOREVER)
        queue_offer(trip, index);
}

/* The offer that gets to the end, or GS_NONE. */
static uint32_t search(const journey *trip)
{
    gs_router *router = trip->router;
    const gs_galaxy *galaxy = &router->cache.galaxy;
    if (!GS_RESERVE(router->taken, galaxy->gate_count + 1) ||
        !GS_RESERVE(router->hops_left, galaxy->planets.count) ||
        !GS_RESERVE(router->queue, galaxy->planets.count + galaxy->gate_count + 1)) {
        router->cache.out_of_memory = true;
        return GS_NONE;
    }
    for (size_t i = 0; i < galaxy->gate_count; i++)
        router->taken.items[i] = false;
    router->offers.count = router->open.count = 0;
    count_hops(trip);
    offer_walks(trip, GS_NONE);
    while (router->open.count > 0 && gs_navmesh_cache_is_sound(&router->cache)) {
        const uint32_t index = gs_nav_links_pop(&router->open).node;
        const gs_offer offer = router->offers.items[index];
        if (offer.gate != GS_NONE && router->taken.items[offer.gate])
            continue;
        if (!offer.measured)
            measure(trip, index);
        else if (offer.gate == GS_NONE)
            return index;
        else
            router->taken.items[offer.gate] = offer_walks(trip, index);
    }
    return GS_NONE;
}

static void add_point(gs_router *router, gs_route *route, uint32_t planet, const gs_spot *spot)
{
    gs_path_point point = {spot->foot, spot->normal, 0, planet, GS_NONE};
    if (route->count > 0) {
        const gs_path_point *last = &route->items[route->count - 1];
        const bool walked = last->teleporter == GS_NONE;
        const double step = walked ? gs_distance(last->position, spot->foot) : 0;
        if (walked && step < 1e-9 && gs_dot(last->normal, spot->normal) > 1 - 1e-9)
            return;
        point.length = last->length + step;
    }
    router->cache.out_of_memory |= !GS_PUSH(*route, point);
}

static void add_trail(gs_router *router, gs_route *route, uint32_t planet, gs_terrain *terrain)
{
    gs_draw_corners(terrain, &router->cache.finder.best, &router->drawn);
    router->cache.out_of_memory |= router->drawn.out_of_memory;
    for (size_t i = 0; i < router->drawn.spots.count; i++)
        add_point(router, route, planet, &router->drawn.spots.items[i]);
}

/* The very point that was asked for, unless some other place had to do. */
static void add_end(gs_router *router, gs_route *route, uint32_t planet, const gs_stand *stand)
{
    if (!stand->substitute)
        add_point(router, route, planet, &stand->under);
}

static bool add_leg(const journey *trip, const arrival *here, uint32_t gate, gs_route *route)
{
    gs_router *router = trip->router;
    const gs_stand *there = here->stand ? stand_for(trip, here->entry, gate) : NULL;
    if (!there || gs_find_leg(&router->cache.finder, &here->entry->navmesh, &here->stand->clear,
                              &there->clear, trip->key->hasty) == GS_FOREVER)
        return false;
    add_end(router, route, here->planet, here->stand);
    add_trail(router, route, here->planet, &here->entry->navmesh.terrain);
    add_end(router, route, here->planet, there);
    if (gate != GS_NONE && route->count > 0)
        route->items[route->count - 1].teleporter = gate / 2;
    return true;
}

static void add_legs(const journey *trip, uint32_t last, gs_route *route)
{
    const gs_offer *offers = trip->router->offers.items;
    uint32_t *order = trip->router->queue.items;
    size_t count = 0;
    for (uint32_t offer = last; offer != GS_NONE; offer = offers[offer].after)
        order[count++] = offer;
    while (count > 0) {
        const gs_offer *offer = &offers[order[--count]];
        const arrival here = arrival_after(trip, offer->after);
        /* Each of these walks has been found before, so only memory can fail. */
        trip->router->cache.out_of_memory |= !add_leg(trip, &here, offer->gate, route);
    }
}

static bool find_stand(gs_router *router, const gs_navmesh_key *key, const gs_whereabouts *place,
                       gs_stand *stand)
{
    gs_navmesh_entry *entry = gs_navmesh_lookup(&router->cache, key, place->planet);
    return entry && gs_terrain_stand(&entry->navmesh.terrain, place->local, place->leeway, stand);
}

gs_path_status gs_find_route(gs_router *router, const gs_navmesh_key *key,
                             const gs_whereabouts *from, const gs_whereabouts *to, gs_route *route)
{
    const gs_galaxy *galaxy = &router->cache.galaxy;
    journey trip = {router, key, from->planet, to->planet};
    route->count = 0;
    if (from->planet == GS_NONE)
        return GS_PATH_NO_PLANET;
    if (!find_stand(router, key, from, &trip.from))
        return GS_PATH_START_BLOCKED;
    if (!find_stand(router, key, to, &trip.to))
        return GS_PATH_END_BLOCKED;

    /* Where no teleporter could do better than a walk, there is nothing to choose. */
    if (from->planet == to->planet &&
        (galaxy->def->route == GS_ROUTE_HOPS || galaxy->gates_on[from->planet].count == 0)) {
        const arrival here = arrival_after(&trip, GS_NONE);
        if (add_leg(&trip, &here, GS_NONE, route))
            return GS_PATH_FOUND;
        trip.parted = true;
    }
    const uint32_t last = search(&trip);
    if (last == GS_NONE)
        return GS_PATH_NO_ROUTE;
    add_legs(&trip, last, route);
    return GS_PATH_FOUND;
}

bool gs_extend_route(gs_router *router, const gs_navmesh_key *key, const gs_whereabouts *to,
                     gs_route *route)
{
    const gs_path_point *last = &route->items[route->count - 1];
    const double height = 0.5 * router->cache.galaxy.def->agent_radius;
    const gs_whereabouts from = {last->planet, gs_add_scaled(last->position, last->normal, height)};
    gs_stand ends[2];
    if (last->planet != to->planet || !find_stand(router, key, &from, &ends[0]) ||
        !find_stand(router, key, to, &ends[1]))
        return false;
    gs_terrain *terrain = &gs_navmesh_lookup(&router->cache, key, to->planet)->navmesh.terrain;
    gs_trail *trail = &router->cache.finder.best;
    trail->spots.count = 0;
    gs_trail_add(trail, &ends[0].clear);
    if (gs_walk(terrain, &ends[0].clear, &ends[1].clear, trail) == GS_FOREVER)
        return false;
    router->cache.out_of_memory |= trail->out_of_memory;
    add_trail(router, route, to->planet, terrain);
    add_end(router, route, to->planet, &ends[1]);
    return true;
}

gs_path_status gs_find_reach(gs_router *router, const gs_navmesh_key *key,
                             const gs_whereabouts *from)
{
    journey trip = {router, key, from->planet, GS_NONE};
    if (from->planet == GS_NONE)
        return GS_PATH_NO_PLANET;
    if (!find_stand(router, key, from, &trip.from))
        return GS_PATH_START_BLOCKED;
    search(&trip);
    return GS_PATH_FOUND;
}
