/* Building a graph: the stages in order, and the links between nodes that are not on the grid. */
#include "core/nav/builder.h"

#include <stdlib.h>

/* A node looks for one neighbour of each sort in each direction, and tries the nearest few. */
enum { ALIKE, TURNED, OUTLINE, SORTS };
enum { DIRECTIONS = 8, TRIES = 4 };

#define STEEPEST_APPROACH 0.4 /* the sine of a walk's angle to the outline that it leaves */

uint32_t gs_builder_add(gs_builder *builder, const gs_node_spot *node)
{
    builder->out_of_memory = builder->out_of_memory ||
                             !GS_PUSH(builder->lists, (gs_node_links){GS_NONE, false}) ||
                             !gs_graph_add(builder->graph, node);
    return builder->out_of_memory ? GS_NONE : (uint32_t)builder->graph->nodes.count - 1;
}

static void note_link(gs_builder *builder, uint32_t node, gs_nav_link link)
{
    uint32_t *newest = &builder->lists.items[node].newest;
    if (GS_PUSH(builder->tried, (gs_tried_link){link, *newest}))
        *newest = (uint32_t)builder->tried.count - 1;
    else
        builder->out_of_memory = true;
}

bool gs_builder_join(gs_builder *builder, uint32_t a, uint32_t b)
{
    const gs_node_spot *nodes = builder->graph->nodes.items;
    if (a == GS_NONE || b == GS_NONE || a == b || nodes[a].blocked || nodes[b].blocked)
        return false;
    const gs_tried_link *tried = builder->tried.items;
    for (uint32_t i = builder->lists.items[a].newest; i != GS_NONE; i = tried[i].next)
        if (tried[i].link.node == b)
            return tried[i].link.cost < GS_FOREVER;

    /* Always from the lower node, so that a path can repeat the very walk. */
    const double cost =
        gs_walk(builder->terrain, &nodes[a < b ? a : b].spot, &nodes[a < b ? b : a].spot, NULL);
    note_link(builder, a, (gs_nav_link){cost, b});
    note_link(builder, b, (gs_nav_link){cost, a});
    return cost < GS_FOREVER;
}

typedef struct {
    int count;
    gs_nav_link nearest[TRIES];
} shortlist;

static void consider(shortlist *list, gs_nav_link candidate)
{
    int place = list->count < TRIES ? list->count++ : TRIES;
    for (; place > 0 && candidate.cost < list->nearest[place - 1].cost; place--)
        if (place < TRIES)
            list->nearest[place] = list->nearest[place - 1];
    if (place < TRIES)
        list->nearest[place] = candidate;
}

static int direction_of(double x, double y)
{
    return (x < 0) + 2 * (y < 0) + 4 * (fabs(x) < fabs(y));
}

/* Whether a walk from a node on an outline would plainly run into that very obstacle. */
static bool heads_inward(const gs_builder *builder, uint32_t node, gs_vec3 way, double squared)
{
    const double outward = gs_dot(builder->lists.items[node].away, way);
    return outward < 0 && outward * outward > STEEPEST_APPROACH * STEEPEST_APPROACH * squared;
}

static void join_around(gs_builder *builder, uint32_t node)
{
    const gs_node_spot *nodes = builder->graph->nodes.items;
    const gs_spot *here = &nodes[node].spot;
    const double cell = builder->terrain->cell;
    const gs_vec3 place = gs_graph_place(builder->graph, here);
    const gs_vec3 x = gs_perpendicular(here->normal);
    const gs_vec3 y = gs_cross(here->normal, x);
    shortlist lists[SORTS][DIRECTIONS];
    for (int i = 0; i < SORTS * DIRECTIONS; i++)
        lists[i / DIRECTIONS][i % DIRECTIONS].count = 0;

    gs_builder_near(builder, here, (nodes[node].on_outline ? 1.4 : 2) * cell);
    for (size_t i = 0; i < builder->near.count; i++) {
        const gs_nav_link near = builder->near.items[i];
        const gs_node_spot *other = &nodes[near.node];
        const double turn = gs_dot(here->normal, other->spot.normal);
        const bool facing = gs_dot(gs_sub(other->spot.foot, here->foot), here->normal) > 0;
        if (near.node == node || other->blocked || (turn < -0.4 && !facing))
            continue;
        const gs_vec3 line = gs_sub(gs_graph_place(builder->graph, &other->spot), place);
        if (turn > 0.95 && (heads_inward(builder, node, line, near.cost) ||
                            heads_inward(builder, near.node, gs_negate(line), near.cost)))
            continue;
        /* Round a sharp edge the feet are together, and the normal gives the direction. */
        const gs_vec3 way = gs_add_scaled(line, other->spot.normal, 0.05 * cell);
        const int sort = other->on_outline ? OUTLINE : turn < 0.75 ? TURNED : ALIKE;
        consider(&lists[sort][direction_of(gs_dot(way, x), gs_dot(way, y))],
                 (gs_nav_link){near.cost + (1 - turn) * cell * cell, near.node});
    }
    for (int i = 0; i < SORTS * DIRECTIONS; i++) {
        const shortlist *list = &lists[i / DIRECTIONS][i % DIRECTIONS];
        for (int rank = 0; rank < list->count; rank++)
            if (gs_builder_join(builder, node, list->nearest[rank].node))
                break;
    }
}

static bool make_network(gs_builder *builder)
{
    gs_network *network = &builder->graph->network;
    const gs_tried_link *tried = builder->tried.items;
    network->node_count = builder->graph->nodes.count;
    network->first = malloc((network->node_count + 1) * sizeof *network->first);
    network->links = malloc((builder->tried.count + 1) * sizeof *network->links);
    if (!network->first || !network->links)
        return false;
    uint32_t count = 0;
    for (size_t node = 0; node < network->node_count; node++) {
        network->first[node] = count;
        for (uint32_t i = builder->lists.items[node].newest; i != GS_NONE; i = tried[i].next)
            if (tried[i].link.cost < GS_FOREVER)
                network->links[count++] = tried[i].link;
    }
    network->first[network->node_count] = count;
    return true;
}

/* A region is named after its lowest node. */
static bool find_regions(gs_graph *graph)
{
    gs_node_spot *nodes = graph->nodes.items;
    const gs_network *network = &graph->network;
    uint32_t *stack = malloc((graph->nodes.count + 1) * sizeof *stack);
    if (!stack)
        return false;
    for (size_t i = 0; i < graph->nodes.count; i++)
        nodes[i].region = GS_NONE;
    for (uint32_t seed = 0; seed < graph->nodes.count; seed++) {
        if (nodes[seed].blocked || nodes[seed].region != GS_NONE)
            continue;
        nodes[seed].region = stack[0] = seed;
        for (size_t waiting = 1; waiting > 0;) {
            const uint32_t node = stack[--waiting];
            for (uint32_t i = network->first[node]; i < network->first[node + 1]; i++) {
                const uint32_t next = network->links[i].node;
                if (nodes[next].region == GS_NONE) {
                    nodes[next].region = seed;
                    stack[waiting++] = next;
                }
            }
        }
    }
    free(stack);
    return true;
}

bool gs_graph_build(gs_graph *graph, gs_terrain *terrain)
{
    *graph = (gs_graph){.cube_size = 2 * terrain->cell, .lift = terrain->lift};
    gs_builder builder = {terrain, graph};
    gs_lay_grid(&builder);
    /* The grid is all that a plain sphere needs. */
    if (!terrain->convex || terrain->doubtful ||
        terrain->ground.list.items[0].shape.kind != GS_SPHERE)
        gs_fill_bare_ground(&builder);
    if (gs_may_hide_tunnels(terrain))
        gs_explore_tunnels(&builder);
    gs_outline_obstacles(&builder);
    for (uint32_t node = 0; !builder.out_of_memory && node < graph->nodes.count; node++)
        if (!graph->nodes.items[node].blocked && !builder.lists.items[node].regular)
            join_around(&builder, node);
    const bool done = !builder.out_of_memory && make_network(&builder) && find_regions(graph);
    free(builder.near.items);
    free(builder.tried.items);
    free(builder.lists.items);
    if (!done)
        gs_graph_free(graph);
    return done;
}
