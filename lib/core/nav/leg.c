/* The graph's own shortest path zigzags, so it may pass the wrong side of a rock or of a cube's
 * corner, which no straightening mends. Every distinct way that the graph rates nearly as short is
 * therefore straightened too. */
#include "core/nav/leg.h"

#include "core/nav/unfold.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WAYS = 16 };

#define ZIGZAG 1.14       /* the most by which the graph overstates a walk */
#define GOOD_ENOUGH 1.005 /* times the least that a walk can be */

typedef struct {
    gs_leg_finder *finder;
    gs_terrain *terrain;
    const gs_graph *graph;
    const gs_spot *from, *to;
    double shortest, good_enough;
} leg;

bool gs_navmesh_build(gs_navmesh *navmesh)
{
    navmesh->built = navmesh->built || gs_graph_build(&navmesh->graph, &navmesh->terrain);
    return navmesh->built;
}

bool gs_navmesh_prepare(gs_navmesh *navmesh)
{
    const gs_terrain *terrain = &navmesh->terrain;
    const bool plain = terrain->ground.list.items[0].shape.kind == GS_SPHERE || gs_is_box(terrain);
    return (plain && gs_terrain_is_bare(terrain)) || gs_navmesh_build(navmesh);
}

static const gs_spot *spot_of(const leg *job, uint32_t node)
{
    return &job->graph->nodes.items[node].spot;
}

static void begin_trial(const leg *job)
{
    job->finder->trial.spots.count = 0;
    gs_trail_add(&job->finder->trial, job->from);
}

/* Ways are compared as they will be drawn, which is shorter where they meet a corner at a slant. */
static double drawn_length(const leg *job)
{
    gs_trail *drawn = &job->finder->spare;
    gs_draw_corners(job->terrain, &job->finder->trial, drawn);
    double length = 0;
    for (size_t i = 1; i < drawn->spots.count; i++)
        length += gs_distance(drawn->spots.items[i - 1].foot, drawn->spots.items[i].foot);
    return length;
}

static void judge_trial(leg *job, double length)
{
    gs_leg_finder *finder = job->finder;
    if (length > job->good_enough) {
        length = gs_straighten(&finder->straightener, job->terrain, &finder->trial,
                               job->shortest + 2 * job->terrain->lift);
        length = job->terrain->convex ? length : drawn_length(job);
    }
    finder->out_of_memory |= finder->trial.out_of_memory || finder->spare.out_of_memory;
    if (length < job->shortest) {
        const gs_trail beaten = finder->best;
        finder->best = finder->trial;
        finder->trial = beaten;
        job->shortest = length;
    }
}

static bool is_settled(const leg *job)
{
    return job->shortest <= job->good_enough || job->finder->out_of_memory;
}

/* Links the start or the end to the nearest `most` nodes within `reach` that it can walk to. */
static void attach(leg *job, bool start, double reach, size_t most)
{
    gs_leg_finder *finder = job->finder;
    const gs_spot *spot = start ? job->from : job->to;
    gs_nav_links *links = start ? &finder->starts : &finder->ends;
    gs_nav_links *near = &finder->near;
    links->count = 0;
    finder->out_of_memory |= !gs_graph_near(job->graph, spot, reach, near);

    /* Heapifies the list in place. */
    const size_t count = near->count;
    near->count = 0;
    for (size_t i = 0; i < count; i++)
        if (!job->graph->nodes.items[near->items[i].node].blocked)
            gs_nav_links_push(near, near->items[i]);
    for (size_t tries = 0; near->count > 0 && links->count < most && tries < 4 * most; tries++) {
        const uint32_t node = gs_nav_links_pop(near).node;
        const double cost = start ? gs_walk(job->terrain, spot, spot_of(job, node), NULL)
                                  : gs_walk(job->terrain, spot_of(job, node), spot, NULL);
        if (cost < GS_FOREVER)
            finder->out_of_memory |= !GS_PUSH(*links, (gs_nav_link){cost, node});
    }
}

static bool share_a_region(const leg *job)
{
    const gs_node_spot *nodes = job->graph->nodes.items;
    const gs_leg_finder *finder = job->finder;
    for (size_t i = 0; i < finder->starts.count; i++)
        for (size_t j = 0; j < finder->ends.count; j++)
            if (nodes[finder->starts.items[i].node].region ==
                nodes[finder->ends.items[j].node].region)
                return true;
    return false;
}

/* Links both ends to the graph, with a wider reach if they do not yet share a region. */
static bool attach_both(leg *job)
{
    for (size_t effort = 1; effort <= 3; effort += 2) {
        const double reach = 1.5 * (double)effort * job->terrain->cell;
        attach(job, true, reach, 12 * effort);
        attach(job, false, reach, 12 * effort);
        if (share_a_region(job))
            return true;
    }
    return false;
}

/* Repeats the walk that made an edge, which was from its lower node. */
static void walk_edge(leg *job, uint32_t from, uint32_t to)
{
    gs_leg_finder *finder = job->finder;
    if (from < to) {
        gs_walk(job->terrain, spot_of(job, from), spot_of(job, to), &finder->trial);
        return;
    }
    finder->spare.spots.count = 0;
    gs_trail_add(&finder->spare, spot_of(job, to));
    gs_walk(job->terrain, spot_of(job, to), spot_of(job, from), &finder->spare);
    for (size_t i = finder->spare.spots.count; i > 1; i--)
        gs_trail_add(&finder->trial, &finder->spare.spots.items[i - 2]);
}

/* Appends the nodes from `node` to where a search started. */
static void trace_back(gs_leg_finder *finder, const gs_search *search, uint32_t node)
{
    for (; node != GS_NONE; node = gs_search_closed(search, node)->parent)
        finder->out_of_memory |= !GS_PUSH(finder->nodes, node);
}

/* Ways that run side by side come to the same when taut, unless an obstacle or a fold of rough
 * ground parts them. */
static void mark_explored(leg *job, uint32_t node)
{
    const gs_network *network = &job->graph->network;
    const gs_vec3 normal = spot_of(job, node)->normal;
    bool *explored = job->finder->explored.items;
    explored[node] = true;
    for (uint32_t i = network->first[node]; i < network->first[node + 1]; i++) {
        const gs_node_spot *beside = &job->graph->nodes.items[network->links[i].node];
        const bool folded = job->terrain->rough && gs_dot(normal, beside->spot.normal) < 0.9;
        explored[network->links[i].node] |= !beside->on_outline && !folded;
    }
}

/* Straightens the way through `via`; after that it goes on by `next`, which may be GS_NONE. */
static void try_way(leg *job, uint32_t via, uint32_t next)
{
    gs_leg_finder *finder = job->finder;
    gs_ids *nodes = &finder->nodes;
    nodes->count = 0;
    trace_back(finder, &finder->forward, via);
    for (size_t i = 0; i < nodes->count / 2; i++) {
        const uint32_t swapped = nodes->items[i];
        nodes->items[i] = nodes->items[nodes->count - 1 - i];
        nodes->items[nodes->count - 1 - i] = swapped;
    }
    trace_back(finder, &finder->backward, next);
    if (finder->out_of_memory)
        return;

    begin_trial(job);
    gs_walk(job->terrain, job->from, spot_of(job, nodes->items[0]), &finder->trial);
    for (size_t i = 0; i < nodes->count; i++) {
        mark_explored(job, nodes->items[i]);
        if (i > 0)
            walk_edge(job, nodes->items[i - 1], nodes->items[i]);
    }
    gs_walk(job->terrain, spot_of(job, nodes->items[nodes->count - 1]), job->to, &finder->trial);
    judge_trial(job, GS_FOREVER);
}

static double estimate_to_end(const void *context, uint32_t node)
{
    const leg *job = context;
    return gs_terrain_least_walk(job->terrain, spot_of(job, node)->foot, job->to->foot);
}

static double cost_from_start(const void *context, uint32_t node)
{
    const gs_visit *visit = gs_search_closed(context, node);
    return visit ? visit->cost : GS_FOREVER;
}

/* The last node of the graph's shortest path. */
static uint32_t search_forward(leg *job)
{
    gs_leg_finder *finder = job->finder;
    const gs_nav_links *ends = &finder->ends;
    double farthest = 0;
    for (size_t i = 0; i < ends->count; i++)
        farthest = gs_max(farthest, 1.1 * ends->items[i].cost);
    gs_nav_link best = {GS_FOREVER, GS_NONE};
    for (uint32_t node; (node = gs_search_next(&finder->forward, best.cost)) != GS_NONE;) {
        const gs_visit *visit = gs_search_closed(&finder->forward, node);
        for (size_t i = 0; visit->estimate <= farthest && i < ends->count; i++)
            if (ends->items[i].node == node && visit->cost + ends->items[i].cost < best.cost)
                best = (gs_nav_link){visit->cost + ends->items[i].cost, node};
    }
    return best.node;
}

/* The search back from the end meets nodes in order of the shortest way through them. Such a way is
 * one of its own, not a detour from another, where the searches from both ends agree on an edge. */
static void try_other_ways(leg *job)
{
    gs_leg_finder *finder = job->finder;
    const double margin = 0.25 * job->terrain->cell;
    while (gs_search_next(&finder->forward, ZIGZAG * job->shortest + margin) != GS_NONE)
        continue;
    if (!gs_search_begin(&finder->backward, &job->graph->network, finder->ends.items,
                         finder->ends.count, cost_from_start, &finder->forward))
        return;
    for (int ways = 1; ways < MOST_WAYS && !is_settled(job);) {
        const uint32_t node = gs_search_next(&finder->backward, ZIGZAG * job->shortest + margin);
        if (node == GS_NONE)
            return;
        const uint32_t next = gs_search_closed(&finder->backward, node)->parent;
        if (finder->explored.items[node] ||
            (next != GS_NONE && gs_search_closed(&finder->forward, next)->parent != node))
            continue;
        try_way(job, node, next);
        ways++;
    }
}

static void search_graph(leg *job, bool hasty)
{
    gs_leg_finder *finder = job->finder;
    const size_t count = job->graph->nodes.count;
    if (!attach_both(job))
        return;
    if (!GS_RESERVE(finder->explored, count) ||
        !gs_search_begin(&finder->forward, &job->graph->network, finder->starts.items,
                         finder->starts.count, estimate_to_end, job)) {
        finder->out_of_memory = true;
        return;
    }
    memset(finder->explored.items, 0, count * sizeof(bool));
    const uint32_t last = search_forward(job);
    if (last != GS_NONE)
        try_way(job, last, GS_NONE);
    if (!hasty && !is_settled(job))
        try_other_ways(job);
    finder->out_of_memory |= finder->forward.out_of_memory || finder->backward.out_of_memory;
}

/* Opposite points of a sphere have no one straight walk between them, and any will do. */
static double walk_straight(const leg *job)
{
    gs_terrain *terrain = job->terrain;
    gs_trail *trail = &job->finder->trial;
    begin_trial(job);
    if (!terrain->convex || gs_dot(job->from->normal, job->to->normal) > -0.99)
        return gs_walk(terrain, job->from, job->to, trail);
    const gs_vec3 aside = gs_flatten(job->to->normal, job->from->normal);
    const gs_vec3 way = gs_length_squared(aside) > 1e-12 ? gs_unit_or(aside, GS_UP)
                                                         : gs_perpendicular(job->from->normal);
    gs_spot via;
    if (!gs_terrain_settle(
            terrain, gs_add_scaled(terrain->middle, way, gs_length(gs_box_half(terrain->box))),
            &via) ||
        !gs_terrain_allows(terrain, &via))
        return GS_FOREVER;
    const double there = gs_walk(terrain, job->from, &via, trail);
    return there < GS_FOREVER ? there + gs_walk(terrain, &via, job->to, trail) : GS_FOREVER;
}

static double walk_over_box(const leg *job, gs_box_way *way)
{
    gs_trail *trail = &job->finder->trial;
    const gs_spot *here = job->from;
    double length = 0;
    begin_trial(job);
    for (int i = 0; i < way->count && length < GS_FOREVER; here = &way->crossings[i++])
        length += gs_terrain_allows(job->terrain, &way->crossings[i])
                      ? gs_walk(job->terrain, here, &way->crossings[i], trail)
                      : GS_FOREVER;
    return length < GS_FOREVER ? length + gs_walk(job->terrain, here, job->to, trail) : GS_FOREVER;
}

double gs_find_leg(gs_leg_finder *finder, gs_navmesh *navmesh, const gs_spot *from,
                   const gs_spot *to, bool hasty)
{
    gs_terrain *terrain = &navmesh->terrain;
    gs_box_way way;
    const bool box = gs_unfold_box(terrain, from, to, &way);
    const double least = box ? way.length : gs_terrain_least_walk(terrain, from->foot, to->foot);
    leg job = {finder, terrain, &navmesh->graph, from, to, GS_FOREVER, GOOD_ENOUGH * least + 1e-12};

    /* In the open, the straight walk is often plainly the shortest. */
    const double straight = box ? walk_over_box(&job, &way) : walk_straight(&job);
    if (straight < GS_FOREVER)
        judge_trial(&job, straight);
    if (!is_settled(&job)) {
        if (gs_navmesh_build(navmesh))
            search_graph(&job, hasty);
        else
            finder->out_of_memory = true;
    }
    return finder->out_of_memory ? GS_FOREVER : job.shortest;
}

void gs_leg_finder_free(gs_leg_finder *finder)
{
    free(finder->explored.items);
    free(finder->nodes.items);
    free(finder->ends.items);
    free(finder->starts.items);
    free(finder->near.items);
    gs_search_free(&finder->backward);
    gs_search_free(&finder->forward);
    gs_straightener_free(&finder->straightener);
    free(finder->spare.spots.items);
    free(finder->trial.spots.items);
    free(finder->best.spots.items);
}
