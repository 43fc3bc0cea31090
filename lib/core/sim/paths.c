/* The public questions about paths, answered in world coordinates. */
#include "core/sim/agents.h"

#include "base/caps.h"

static gs_navmesh_key key_now(const gs_sim *sim, uint32_t kind)
{
    return (gs_navmesh_key){&sim->scene, gs_scene_stamp(&sim->scene), kind};
}

static const gs_galaxy *galaxy_of(const gs_sim *sim)
{
    return &sim->agents->router.cache.galaxy;
}

static bool check_memory(const gs_sim *sim, gs_error *error)
{
    return gs_navmesh_cache_is_sound(&sim->agents->router.cache) || gs_fail_memory(error);
}

static bool locate(const gs_sim *sim, gs_vec3 point, gs_whereabouts *place, gs_error *error)
{
    if (!(gs_length(point) <= GS_MAX_TRAVEL))
        return gs_fail(error, GS_NOWHERE, "a path needs points within %g of the origin",
                       GS_MAX_TRAVEL);
    *place = (gs_whereabouts){gs_galaxy_landing(galaxy_of(sim), &sim->scene, point, NULL).planet};
    if (place->planet != GS_NONE) {
        const gs_local_frame frame = gs_planet_frame(galaxy_of(sim), &sim->scene, place->planet);
        place->local = gs_into_frame(&frame, point);
    }
    return true;
}

static gs_vec3 gate_position(const gs_sim *sim, const gs_gate *gate)
{
    const gs_local_frame frame = gs_planet_frame(galaxy_of(sim), &sim->scene, gate->planet);
    return gs_out_of_frame(&frame, gate->local);
}

/* With users' ids for their items. */
static bool show_planets(const gs_sim *sim)
{
    struct gs_agents *all = sim->agents;
    const gs_galaxy *galaxy = galaxy_of(sim);
    if (!GS_RESERVE(all->shown_planets, galaxy->planets.count) ||
        !GS_RESERVE(all->shown_items, galaxy->slots))
        return false;
    uint32_t *ids = all->shown_items.items;
    for (size_t i = 0; i < galaxy->planets.count; i++) {
        const gs_planet *planet = &galaxy->planets.items[i];
        all->shown_planets.items[i] = (gs_planet){planet->name, ids, planet->item_count};
        for (size_t item = 0; item < planet->item_count; item++)
            *ids++ = gs_scene_public_id(&sim->scene, planet->items[item]);
    }
    return true;
}

bool gs_sim_galaxy(gs_sim *sim, gs_galaxy_view *view, gs_error *error)
{
    if (!gs_agents_open(sim, error))
        return false;
    struct gs_agents *all = sim->agents;
    const gs_galaxy *galaxy = galaxy_of(sim);
    const size_t count = galaxy->gate_count / 2;
    if (!GS_RESERVE(all->teleporters, count + 1))
        return gs_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        const gs_gate *ends = &galaxy->gates[2 * i];
        all->teleporters.items[i] = (gs_teleporter){
            .name = galaxy->def->teleporters.items[i].name,
            .place = galaxy->def->teleporters.items[i].place,
            .from = gate_position(sim, &ends[0]),
            .to = gate_position(sim, &ends[1]),
            .from_planet = ends[0].planet,
            .to_planet = ends[1].planet,
            .both_ways = ends[1].entrance,
        };
    }
    if (!show_planets(sim))
        return gs_fail_memory(error);
    *view = (gs_galaxy_view){{all->shown_planets.items, galaxy->planets.count},
                             {all->teleporters.items, count}};
    return true;
}

/* Fills in a path's points from a route's, from `first` on, with each position once. */
static bool publish(const gs_sim *sim, const gs_route *route, size_t first, gs_route *points,
                    gs_path *path, gs_error *error)
{
    points->count = 0;
    if (!GS_RESERVE(*points, route->count + 1))
        return gs_fail_memory(error);
    for (size_t i = first; i < route->count; i++) {
        gs_path_point point = route->items[i];
        const gs_local_frame frame = gs_planet_frame(galaxy_of(sim), &sim->scene, point.planet);
        point.position = gs_out_of_frame(&frame, point.position);
        point.normal = gs_from_axes(&frame.axes, point.normal);
        point.length -= route->items[first].length;
        const gs_path_point *last = i > first ? &points->items[points->count - 1] : NULL;
        if (last && last->teleporter == GS_NONE && point.length - last->length < 1e-9)
            points->count--;
        points->items[points->count++] = point;
        path->length = point.length;
    }
    path->points.items = points->items;
    path->points.count = points->count;
    return true;
}

bool gs_sim_path(gs_sim *sim, gs_vec3 from, gs_vec3 to, uint32_t kind, gs_path *path,
                 gs_error *error)
{
    gs_whereabouts ends[2];
    if (!gs_agents_open(sim, error) || !locate(sim, from, &ends[0], error) ||
        !locate(sim, to, &ends[1], error))
        return false;
    struct gs_agents *all = sim->agents;
    const gs_navmesh_key key = key_now(sim, kind);
    *path = (gs_path){gs_find_route(&all->router, &key, &ends[0], &ends[1], &all->asked),
                      ends[0].planet, ends[1].planet};
    return check_memory(sim, error) && publish(sim, &all->asked, 0, &all->path, path, error);
}

bool gs_sim_agent_path(gs_sim *sim, uint32_t body, gs_path *path, int64_t *planned, gs_error *error)
{
    const gs_agent *agent = gs_agent_of(sim, gs_body_slot(sim, body));
    *path = (gs_path){GS_PATH_NO_ROUTE, GS_NONE, GS_NONE};
    *planned = agent ? agent->planned : -1;
    if (!agent || agent->review == 0 || agent->planets != gs_state(sim)->survey.planets)
        return true;
    if (!gs_agents_open(sim, error))
        return false;
    const gs_route route = {gs_block_at(&sim->block, agent->route.items), agent->route.count};
    *path = (gs_path){agent->status, agent->self.planet, agent->target.planet};
    const size_t next = agent->next;
    const size_t first = agent->planned == gs_sim_tick(sim) || next == 0 ? 0 : next - 1;
    return publish(sim, &route, first, &sim->agents->agent_path, path, error);
}

bool gs_sim_reach(gs_sim *sim, gs_vec3 from, uint32_t kind, gs_reach *reach, gs_error *error)
{
    gs_whereabouts start;
    if (!gs_agents_open(sim, error) || !locate(sim, from, &start, error))
        return false;
    struct gs_agents *all = sim->agents;
    const gs_galaxy *galaxy = galaxy_of(sim);
    const gs_navmesh_key key = key_now(sim, kind);
    const gs_path_status status = gs_find_reach(&all->router, &key, &start);
    const size_t count = galaxy->planets.count + galaxy->gate_count / 2;
    if (!check_memory(sim, error) || !GS_RESERVE(all->reached, count + 1))
        return gs_fail_memory(error);
    bool *planets = all->reached.items;
    bool *teleporters = planets + galaxy->planets.count;
    for (size_t i = 0; i < count; i++)
        planets[i] = i == start.planet && status == GS_PATH_FOUND;
    for (uint32_t gate = 0; status == GS_PATH_FOUND && gate < galaxy->gate_count; gate++)
        if (all->router.taken.items[gate])
            teleporters[gate / 2] = planets[galaxy->gates[gs_far_gate(gate)].planet] = true;
    *reach = (gs_reach){status,
                        start.planet,
                        {planets, galaxy->planets.count},
                        {teleporters, galaxy->gate_count / 2}};
    return true;
}

bool gs_sim_graph(gs_sim *sim, uint32_t planet, uint32_t kind, gs_graph_view *view, gs_error *error)
{
    if (!gs_agents_open(sim, error))
        return false;
    if (planet >= galaxy_of(sim)->planets.count ||
        galaxy_of(sim)->planets.items[planet].item_count == 0)
        return gs_fail(error, GS_NOWHERE, "there is no planet number %u", planet);
    struct gs_agents *all = sim->agents;
    const gs_navmesh_key key = key_now(sim, kind);
    gs_navmesh_entry *entry = gs_navmesh_lookup(&all->router.cache, &key, planet);
    if (!entry || !gs_navmesh_build(&entry->navmesh))
        return gs_fail_memory(error);
    const gs_graph *graph = &entry->navmesh.graph;
    const gs_network *network = &graph->network;
    if (!GS_RESERVE(all->nodes, network->node_count + 1) ||
        !GS_RESERVE(all->edges, network->first[network->node_count] / 2 + 1))
        return gs_fail_memory(error);

    const gs_local_frame frame = gs_planet_frame(galaxy_of(sim), &sim->scene, planet);
    size_t edges = 0;
    for (uint32_t i = 0; i < network->node_count; i++) {
        const gs_node_spot *node = &graph->nodes.items[i];
        all->nodes.items[i] = (gs_graph_node){gs_out_of_frame(&frame, node->spot.foot),
                                              gs_from_axes(&frame.axes, node->spot.normal),
                                              node->blocked, node->region};
        for (uint32_t link = network->first[i]; link < network->first[i + 1]; link++)
            if (i < network->links[link].node)
                all->edges.items[edges++] = (gs_graph_edge){i, network->links[link].node};
    }
    *view = (gs_graph_view){{all->nodes.items, network->node_count}, {all->edges.items, edges}};
    return true;
}
