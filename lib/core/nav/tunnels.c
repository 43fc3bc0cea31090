/* A tunnel that is narrower than a cell gets a node here and there by luck, and none at its mouths.
 * From each node under a low roof, the agent feels its way along the walls in every direction, and
 * leaves a node wherever it gets to that no walk led to before. Those are explored in their turn.
 */
#include "core/nav/builder.h"

enum { DIRECTIONS = 8, MOST_STEPS = 24 };

/* Whether a node like the one at `spot` is close to it and joined to `from`. */
static bool is_known(gs_builder *builder, uint32_t from, const gs_node_spot *spot)
{
    const gs_terrain *terrain = builder->terrain;
    gs_builder_near(builder, &spot->spot, 0.5 * terrain->cell);
    for (size_t i = 0; i < builder->near.count; i++) {
        const gs_nav_link near = builder->near.items[i];
        if (gs_nodes_alike(terrain, spot, &builder->graph->nodes.items[near.node]) &&
            (near.node == from || near.cost < terrain->radius * terrain->radius ||
             gs_builder_join(builder, from, near.node)))
            return true;
    }
    return false;
}

/* Pushes the agent one way for about a cell, sliding along whatever it meets. It stops at a mouth,
 * where the ground falls away. */
static gs_spot slide(gs_terrain *terrain, const gs_spot *start, gs_vec3 way)
{
    const double step = gs_max(0.8 * terrain->radius, terrain->cell / MOST_STEPS);
    gs_spot here = *start;
    for (int i = 0; i < MOST_STEPS && gs_distance(start->foot, here.foot) < 0.8 * terrain->cell;
         i++) {
        const gs_vec3 centre = gs_spot_centre(terrain, &here);
        gs_spot next;
        if (!gs_terrain_settle(terrain, gs_add_scaled(centre, way, step), &next) ||
            gs_dot(gs_sub(gs_spot_centre(terrain, &next), centre), way) < 0.1 * step)
            break;
        here = next;
        if (gs_dot(here.normal, way) > 0.5)
            break;
    }
    return here;
}

static void explore_from(gs_builder *builder, uint32_t node)
{
    gs_terrain *terrain = builder->terrain;
    const gs_spot start = builder->graph->nodes.items[node].spot;
    const gs_vec3 centre = gs_spot_centre(terrain, &start);
    const gs_vec3 above = gs_add_scaled(centre, start.normal, terrain->cell);
    const gs_hit roof = gs_solids_sweep(&terrain->ground, centre, above, 0.9 * terrain->radius);
    if (roof.id == GS_NONE || gs_dot(roof.normal, start.normal) > -0.7)
        return;
    gs_cover(builder, gs_lerp(centre, above, roof.fraction), 0.85 * terrain->cell);

    const gs_vec3 x = gs_perpendicular(start.normal);
    const gs_vec3 y = gs_cross(start.normal, x);
    for (int i = 0; i < DIRECTIONS; i++) {
        const gs_angle angle = gs_sincos(i * 360.0 / DIRECTIONS);
        const gs_vec3 way = gs_add_scaled(gs_scale(x, angle.cos), y, angle.sin);
        gs_node_spot end = {.spot = slide(terrain, &start, way)};
        if (gs_terrain_allows(terrain, &end.spot) && !is_known(builder, node, &end))
            gs_builder_join(builder, node, gs_builder_add(builder, &end));
    }
}

void gs_explore_tunnels(gs_builder *builder)
{
    const gs_graph *graph = builder->graph;
    for (uint32_t node = 0; !builder->out_of_memory && node < graph->nodes.count; node++)
        if (!graph->nodes.items[node].blocked)
            explore_from(builder, node);
}
