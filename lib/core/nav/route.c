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
    gs_free(router->nodes.items);
    gs_free(router->regions.items);
    gs_free(router->links.items);
    gs_free(router->candidates.items);
    gs_free(router->trail.items);
    gs_mesh_search_free(&router->search);
}

void gs_router_clear(gs_router *router)
{
    router->links.count = router->candidates.count = router->regions.count = 0;
}

/* Breadth first from the end: the fewest hops from each island, if walls are ignored. */
static bool count_hops(const gs_route_search *job)
{
    gs_router *router = job->router;
    const gs_nav_islands *islands = &job->key->set->now;
    const bool guided =
        !job->is_flood_fill && job->to.place && !job->query->leaps && job->query->zones.count == 0;
    router->hops_left.count = guided ? islands->list.count : 0;
    if (!GS_RESERVE(router->hops_left, islands->list.count) ||
        !GS_RESERVE(router->order, islands->list.count))
        return false;
    uint32_t *hops = router->hops_left.items;
    uint32_t *queue = router->order.items;
    for (size_t i = 0; i < router->hops_left.count; i++)
        hops[i] = GS_NONE;
    if (guided)
        hops[queue[0] = islands->island_of.items[job->to.place->item]] = 0;
    for (size_t done = 0, count = guided; done < count; done++) {
        for (uint32_t gate = islands->list.items[queue[done]].first_gate; gate != GS_NONE;
             gate = islands->next_gate.items[gate]) {
            const uint32_t far = gs_island_of_gate(job, gs_far_gate(gate));
            if (job->cache->galaxy.gates[gs_far_gate(gate)].entrance && hops[far] == GS_NONE) {
                hops[far] = hops[queue[done]] + 1;
                queue[count++] = far;
            }
        }
    }
    return true;
}

static const gs_standpoint *start_of(const gs_route_search *job, const gs_route_node *node)
{
    const gs_router *router = job->router;
    return node->after == GS_NONE ? job->from
                                  : &router->links.items[router->nodes.items[node->after].link].to;
}

static const gs_standpoint *end_of(const gs_route_search *job, const gs_route_node *node)
{
    return node->link == GS_NONE ? job->to.place : &job->router->links.items[node->link].from;
}

/* NULL for a teleporter, and for the walk to a standpoint. */
static const gs_leap_candidate *candidate_of(const gs_route_search *job, uint32_t link)
{
    const uint32_t candidate = link == GS_NONE ? GS_NONE : job->router->links.items[link].candidate;
    return candidate == GS_NONE ? NULL : &job->router->candidates.items[candidate];
}

static bool ends_route(const gs_route_search *job, uint32_t link)
{
    return link == GS_NONE || (candidate_of(job, link) && candidate_of(job, link)->ends_route);
}

static bool is_hop(const gs_route_search *job, uint32_t link)
{
    return !ends_route(job, link) &&
           (!candidate_of(job, link) || candidate_of(job, link)->zone != GS_NONE);
}

/* The least that is left to walk from a point. Where something can carry the agent, that is 0. */
static double least_left(const gs_route_search *job, gs_vec3 point)
{
    if (job->is_flood_fill || job->cache->galaxy.gate_count > 0 || job->query->zones.count > 0)
        return 0;
    if (job->to.place)
        return gs_distance(point, gs_foot_of(job, job->to.place));
    double least = GS_FOREVER;
    for (size_t i = 0; i < job->to.items.count; i++) {
        const gs_shape *shape = gs_scene_shape(job->key->scene, job->to.items.ids[i]);
        least = gs_min(least, gs_box_distance(gs_shape_bounds(shape), point));
    }
    return least;
}

/* Sets the node's cost, with a walk of `length`, and puts it in the queue. */
static void queue_node(const gs_route_search *job, uint32_t index, double length)
{
    gs_router *router = job->router;
    gs_route_node *node = &router->nodes.items[index];
    const gs_route_link *link = node->link == GS_NONE ? NULL : &router->links.items[node->link];
    const gs_leap_candidate *candidate = candidate_of(job, node->link);
    node->walked = length + (node->after == GS_NONE ? 0 : router->nodes.items[node->after].walked);
    double ahead = 0;
    if (candidate && candidate->kind != GS_LEAP_NONE) {
        const double cost =
            (LEAP_COST + (candidate->kind == GS_LEAP_JUMP)) * job->key->set->walker.radius;
        const gs_vec3 end =
            is_hop(job, node->link) ? candidate->takeoff : candidate->landing.position;
        node->walked += gs_distance(candidate->start.position, end) + cost + link->penalty;
        ahead = candidate->ends_route ? 0 : least_left(job, end);
    }
    if (job->cache->galaxy.def->route == GS_ROUTE_HOPS)
        ahead += HOP_COST * (node->hops + (link ? gs_hops_beyond(job, link->gate) : 0));
    if (node->walked < GS_FOREVER)
        gs_route_search_fits(job, gs_queue_add(&router->open, node->walked + ahead, index));
}

static void open_node(const gs_route_search *job, uint32_t after, uint32_t link)
{
    gs_router *router = job->router;
    gs_route_node node = {after, link, after == GS_NONE ? 0 : router->nodes.items[after].hops};
    node.hops += is_hop(job, link);
    if (gs_route_search_fits(job, GS_PUSH(router->nodes, node)))
        queue_node(job, (uint32_t)router->nodes.count - 1,
                   gs_distance(start_of(job, &node)->stand.clear.point,
                               end_of(job, &node)->stand.clear.point));
}

static void open_nodes(const gs_route_search *job, uint32_t after)
{
    const gs_standpoint here = *start_of(job, &(gs_route_node){.after = after});
    if (job->is_flood_fill && gs_known_region(job->router, &here))
        return;
    if (job->to.place && gs_share_region(&here, job->to.place))
        open_node(job, after, GS_NONE);
    const gs_region_links links = gs_links_from(job, &here);
    for (uint32_t i = links.first; i < links.first + links.count; i++)
        if (job->router->links.items[i].state < GS_LINK_TAKEN)
            open_node(job, after, i);
}

static gs_walk_demand demand_for(const gs_route_search *job, const gs_route_node *node)
{
    if (node->link == GS_NONE)
        return job->query->shared ? GS_WALK_TO_SHARED_END : GS_WALK_ALONE;
    const bool joins_gates = node->after != GS_NONE && !candidate_of(job, node->link) &&
                             !candidate_of(job, job->router->nodes.items[node->after].link);
    return joins_gates ? GS_WALK_RECURS : GS_WALK_ALONE;
}

static double walk(const gs_route_search *job, const gs_route_node *node, gs_trail *trail)
{
    const gs_standpoint *from = start_of(job, node);
    const double length = gs_entry_walk(from->entry, &job->router->search, &from->stand,
                                        &end_of(job, node)->stand, demand_for(job, node), trail);
    return gs_route_search_fits(job, true) ? length : GS_FOREVER;
}

/* The node that gets to the end, or GS_NONE. */
static uint32_t search(const gs_route_search *job)
{
    gs_router *router = job->router;
    router->nodes.count = router->open.count = 0;
    job->cache->field.scene = job->key->scene;
    if (!gs_route_search_fits(job, gs_islands_place_gates(&job->key->set->now, &job->cache->field,
                                                          &job->cache->galaxy) &&
                                       count_hops(job)))
        return GS_NONE;
    open_nodes(job, GS_NONE);
    while (router->open.count > 0 && !job->cache->out_of_memory) {
        const uint32_t index = gs_queue_take(&router->open).id;
        gs_route_node *node = &router->nodes.items[index];
        if (node->link != GS_NONE && !gs_link_is_open(job, &router->links.items[node->link]))
            continue;
        /* For a flood fill, it is enough to be in the same region. */
        if (!node->measured && !job->is_flood_fill) {
            node->measured = true;
            queue_node(job, index, walk(job, node, NULL));
        } else if (ends_route(job, node->link)) {
            return index;
        } else {
            router->links.items[node->link].state = GS_LINK_TAKEN;
            open_nodes(job, index);
        }
    }
    return GS_NONE;
}

static void add_waypoint(const gs_route_search *job, gs_route *route, const gs_scene *scene,
                         const gs_landing *ground, double step)
{
    const gs_waypoint point = {gs_point_on_item(scene, ground->item, ground->position),
                               gs_way_on_item(scene, ground->item, ground->normal),
                               step +
                                   (route->count > 0 ? route->items[route->count - 1].length : 0),
                               ground->item,
                               GS_NONE,
                               .zone = GS_NONE};
    gs_route_search_fits(job, GS_PUSH(*route, point));
}

/* From its spot number `first` on. */
static void add_trail(const gs_route_search *job, const gs_navmesh_entry *entry, size_t first,
                      gs_route *route)
{
    const gs_trail *trail = &job->router->trail;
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
        add_waypoint(job, route, entry->scene, &ground, step);
        if (creased && !job->cache->out_of_memory)
            route->items[route->count - 1].creased = true;
    }
}

static void add_link(const gs_route_search *job, const gs_route_link *link, gs_route *route)
{
    gs_waypoint *last = &route->items[route->count - 1];
    if (link->gate != GS_NONE) {
        last->teleporter = link->gate / 2;
        return;
    }
    const gs_leap_candidate *candidate = &job->router->candidates.items[link->candidate];
    const gs_scene *scene = job->key->scene;
    if (candidate->kind == GS_LEAP_NONE)
        return;
    const gs_vec3 start = gs_point_in_world(scene, last->item, last->position);
    /* A walk to the rim of a sheet ends on one side of it, and the leap was proved from the rim. */
    if (gs_equal(candidate->takeoff, candidate->start.position) &&
        gs_dot(gs_way_in_world(scene, last->item, last->normal), candidate->start.normal) < 0.5)
        add_waypoint(job, route, scene,
                     &(gs_landing){start, candidate->start.normal, 0, last->item}, 0);
    last = &route->items[route->count - 1];
    last->leap = candidate->kind;
    last->zone = candidate->zone;
    last->aim = candidate->aim;
    const gs_vec3 takeoff =
        gs_equal(candidate->takeoff, candidate->start.position) ? start : candidate->takeoff;
    add_waypoint(job, route, scene,
                 &(gs_landing){takeoff, candidate->start.normal, 0, candidate->start.item},
                 gs_distance(start, takeoff));
    add_waypoint(job, route, scene, &candidate->landing,
                 candidate->zone != GS_NONE && !candidate->ends_route
                     ? 0
                     : gs_distance(takeoff, candidate->landing.position));
}

static void add_legs(const gs_route_search *job, uint32_t last, gs_route *route)
{
    gs_router *router = job->router;
    router->order.count = 0;
    for (uint32_t node = last; node != GS_NONE; node = router->nodes.items[node].after)
        gs_route_search_fits(job, GS_PUSH(router->order, node));
    bool has_landed = false;
    while (router->order.count > 0) {
        const gs_route_node *node =
            &router->nodes.items[router->order.items[--router->order.count]];
        /* Each of these walks has been found before, so only memory can fail. */
        if (walk(job, node, &router->trail) == GS_FOREVER)
            return;
        add_trail(job, start_of(job, node)->entry, has_landed, route);
        if (node->link != GS_NONE && !job->cache->out_of_memory) {
            add_link(job, &router->links.items[node->link], route);
            has_landed = !is_hop(job, node->link);
        }
    }
}

bool gs_find_route(gs_router *router, const gs_route_query *query, const gs_standpoint *from,
                   gs_destination to, gs_route *route)
{
    const gs_route_search job = {router, query, &query->key, query->key.cache, from, to};
    const gs_galaxy *galaxy = &job.cache->galaxy;
    route->count = 0;
    /* Where no link could do better than a walk, there is nothing to choose. */
    if (to.place && from->entry == to.place->entry &&
        (galaxy->def->route == GS_ROUTE_HOPS || galaxy->gate_count + query->zones.count == 0)) {
        const double length = walk(&job, &(gs_route_node){GS_NONE, GS_NONE}, &router->trail);
        const double least = gs_distance(from->stand.clear.point, to.place->stand.clear.point) +
                             LEAP_COST * query->key.set->walker.radius;
        if (length < (query->leaps ? least : GS_FOREVER)) {
            add_trail(&job, from->entry, 0, route);
            return !job.cache->out_of_memory;
        }
    }
    gs_router_clear(router);
    const uint32_t last = search(&job);
    if (last != GS_NONE)
        add_legs(&job, last, route);
    return last != GS_NONE && !job.cache->out_of_memory;
}

bool gs_extend_route(gs_router *router, const gs_navmesh_key *key, const gs_standpoint *to,
                     gs_route *route)
{
    const gs_waypoint *last = &route->items[route->count - 1];
    const gs_landing end = {gs_point_in_world(key->scene, last->item, last->position),
                            gs_way_in_world(key->scene, last->item, last->normal), 0, last->item};
    gs_standpoint from;
    const gs_route_search job = {router, &(gs_route_query){*key}, key, key->cache, &from, {to}};
    if (!gs_standpoint_on(key, &end, true, 0, &from) || !gs_share_region(&from, to) ||
        walk(&job, &(gs_route_node){GS_NONE, GS_NONE}, &router->trail) >
            1.5 * gs_distance(from.stand.clear.point, to->stand.clear.point) +
                key->set->walker.radius)
        return false;
    add_trail(&job, from.entry, 1, route);
    return true;
}

bool gs_find_reach(gs_router *router, const gs_route_query *query, const gs_standpoint *from,
                   gs_destination to)
{
    return search(&(gs_route_search){router, query, &query->key, query->key.cache, from, to,
                                     true}) != GS_NONE;
}
