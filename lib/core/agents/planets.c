/* The planets as users know them, and the public views of them. Navigation itself goes by solids.
 */
#include "core/agents/agents.h"

#include <string.h>

static bool is_present_solid(const gs_scene *scene, uint32_t id)
{
    return gs_scene_has(scene, id) && gs_scene_present(scene, id) &&
           gs_item_in(gs_scene_item(scene, id), GS_LAYER_SOLIDS);
}

/* An added solid joins the planet of its group. Unless the planets are listed, it may also be a new
 * one. */
static uint32_t number_solid(const gs_sim *sim, gs_planet_list *list, uint32_t id)
{
    const gs_scene *scene = &sim->scene;
    const gs_galaxy *galaxy = &sim->agents->cache.galaxy;
    const uint32_t known = gs_world_planet_of(galaxy, scene, id);
    if (known != GS_NONE || galaxy->def->planets.count > 0)
        return known;
    const gs_item *item = gs_scene_item(scene, id);
    const uint32_t group = item->role == GS_ATTRACTOR ? item->group : GS_NONE;
    if (group != GS_NONE && list->by_group.items[group] != GS_NONE)
        return list->by_group.items[group];
    if (group != GS_NONE)
        list->by_group.items[group] = (uint32_t)list->planets.count;
    list->planets.items[list->planets.count] =
        (gs_planet){group == GS_NONE ? item->name : gs_scene_group_name(scene, group)};
    return (uint32_t)list->planets.count++;
}

bool gs_list_planets(gs_sim *sim)
{
    const gs_scene *scene = &sim->scene;
    const gs_galaxy *galaxy = &sim->agents->cache.galaxy;
    gs_planet_list *list = &sim->agents->planets;
    /* The names of what has been added are the scene's, and do not outlast a restore. */
    if (list->valid && list->stamp == scene->stamp && scene->slots == scene->world_items)
        return true;
    list->valid = GS_RESERVE(list->planets, scene->slots + 1) &&
                  GS_RESERVE(list->items, scene->slots + 1) &&
                  GS_RESERVE(list->planet_of, scene->slots + 1) &&
                  GS_RESERVE(list->by_group, scene->capacity + 1);
    if (!list->valid)
        return false;
    list->stamp = scene->stamp;
    memset(list->by_group.items, 0xff, scene->capacity * sizeof(uint32_t));
    gs_planet *planets = list->planets.items;
    for (list->planets.count = 0; list->planets.count < galaxy->names.count; list->planets.count++)
        planets[list->planets.count] = (gs_planet){galaxy->names.items[list->planets.count]};
    uint32_t *planet_of = list->planet_of.items;
    for (uint32_t id = 0; id < scene->slots; id++) {
        planet_of[id] = is_present_solid(scene, id) ? number_solid(sim, list, id) : GS_NONE;
        if (planet_of[id] != GS_NONE)
            planets[planet_of[id]].item_count++;
    }
    for (size_t i = 0, first = 0; i < list->planets.count; i++) {
        planets[i].items = list->items.items + first;
        first += planets[i].item_count;
        planets[i].item_count = 0;
    }
    for (uint32_t id = 0; id < scene->slots; id++) {
        gs_planet *planet = planet_of[id] == GS_NONE ? NULL : &planets[planet_of[id]];
        if (planet)
            ((uint32_t *)planet->items)[planet->item_count++] = gs_scene_public_id(scene, id);
    }
    return true;
}

bool gs_sim_galaxy(gs_sim *sim, gs_galaxy_view *view, gs_error *error)
{
    if (!gs_agents_open(sim, error))
        return false;
    struct gs_agents *all = sim->agents;
    const gs_galaxy *galaxy = &all->cache.galaxy;
    const size_t count = galaxy->gate_count / 2;
    if (!GS_RESERVE(all->teleporters, count + 1) || !gs_list_planets(sim))
        return gs_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        const gs_gate *ends = &galaxy->gates[2 * i];
        all->teleporters.items[i] = (gs_teleporter){
            .name = galaxy->def->teleporters.items[i].name,
            .place = galaxy->def->teleporters.items[i].place,
            .from = gs_point_in_world(&sim->scene, ends[0].item, ends[0].position),
            .to = gs_point_in_world(&sim->scene, ends[1].item, ends[1].position),
            .from_planet = galaxy->planet_of[ends[0].item],
            .to_planet = galaxy->planet_of[ends[1].item],
            .both_ways = ends[1].entrance,
        };
    }
    *view = (gs_galaxy_view){{all->planets.planets.items, all->planets.planets.count},
                             {all->teleporters.items, count}};
    return true;
}

/* One entry that has a part of a planet. */
typedef struct {
    gs_sim *sim;
    uint32_t planet;
    const gs_navmesh_entry *entry;
    uint32_t first_region; /* those of the entries before it come first */
} planet_part;

static bool is_of_planet(const planet_part *part, uint32_t solid)
{
    return part->sim->agents->planets.planet_of.items[part->entry->mesh.solids.items[solid].item] ==
           part->planet;
}

static bool visit_parts(gs_sim *sim, uint32_t planet, uint32_t kind,
                        bool (*visit)(const planet_part *), gs_error *error)
{
    struct gs_agents *all = sim->agents;
    gs_navmesh_key key;
    if (!gs_list_planets(sim) || !gs_open_key_now(sim, (gs_path_options){kind, GS_NONE}, &key))
        return gs_fail_memory(error);
    if (planet >= all->planets.planets.count || all->planets.planets.items[planet].item_count == 0)
        return gs_fail(error, GS_NOWHERE, "there is no planet number %u", planet);
    const gs_planet *whole = &all->planets.planets.items[planet];
    planet_part part = {sim, planet};
    for (size_t i = 0; i < whole->item_count; i++) {
        const uint32_t item = gs_scene_slot(&sim->scene, whole->items[i]);
        if (!(part.entry = gs_navmesh_lookup(&key, item, true)))
            return gs_fail_memory(error);
        /* Each entry is taken up at the first of the planet's solids in it. */
        uint32_t first = 0;
        while (!is_of_planet(&part, first))
            first++;
        if (part.entry->mesh.solids.items[first].item != item)
            continue;
        if (!visit(&part))
            return gs_fail_memory(error);
        part.first_region += (uint32_t)part.entry->mesh.regions.count;
    }
    return true;
}

static bool add_node(const planet_part *part, const gs_spot *spot, uint32_t region)
{
    const gs_scene *scene = &part->sim->scene;
    return GS_PUSH(part->sim->agents->nodes,
                   (gs_graph_node){gs_point_out_of_entry(part->entry, scene, spot->foot),
                                   gs_way_out_of_entry(part->entry, scene, spot->normal),
                                   region == GS_NONE, region});
}

static bool leads_to(const gs_navmesh *mesh, uint32_t first_portal, uint32_t end, uint32_t polygon)
{
    for (uint32_t i = first_portal; i < end; i++)
        if (mesh->portals.items[i].lands == polygon)
            return true;
    return false;
}

static bool add_edges(const planet_part *part, uint32_t from)
{
    struct gs_agents *all = part->sim->agents;
    const gs_navmesh *mesh = &part->entry->mesh;
    const uint32_t *firsts = mesh->first_portal.items;
    bool room = true;
    for (uint32_t i = firsts[from]; room && i < firsts[from + 1]; i++) {
        const uint32_t to = mesh->portals.items[i].lands;
        if (all->node_of.items[to] != GS_NONE && !leads_to(mesh, firsts[from], i, to) &&
            (from < to || !leads_to(mesh, firsts[to], firsts[to + 1], from)))
            room = GS_PUSH(all->edges,
                           (gs_graph_edge){all->node_of.items[from], all->node_of.items[to]});
    }
    return room;
}

static bool add_graph(const planet_part *part)
{
    struct gs_agents *all = part->sim->agents;
    const gs_navmesh *mesh = &part->entry->mesh;
    bool room = GS_RESERVE(all->node_of, mesh->regions.count + 1);
    for (uint32_t i = 0; room && i < mesh->regions.count; i++) {
        const gs_face *face = &mesh->polygons.list.items[i];
        all->node_of.items[i] =
            is_of_planet(part, face->solid) ? (uint32_t)all->nodes.count : GS_NONE;
        if (all->node_of.items[i] == GS_NONE)
            continue;
        const gs_spot spot = gs_navmesh_spot(
            mesh, face, gs_middle_of(gs_face_corners(&mesh->polygons, face), face->count));
        room = add_node(part, &spot, part->first_region + mesh->regions.items[i]);
    }
    for (uint32_t i = 0; room && i < mesh->regions.count; i++)
        room = all->node_of.items[i] == GS_NONE || add_edges(part, i);
    for (size_t i = 0; room && i < mesh->blocked.count; i++)
        room = !is_of_planet(part, mesh->blocked.items[i].solid) ||
               add_node(part, &mesh->blocked.items[i], GS_NONE);
    return room;
}

bool gs_sim_graph(gs_sim *sim, uint32_t planet, uint32_t kind, gs_graph_view *view, gs_error *error)
{
    if (!gs_agents_open(sim, error))
        return false;
    struct gs_agents *all = sim->agents;
    all->nodes.count = all->edges.count = 0;
    if (!visit_parts(sim, planet, kind, add_graph, error))
        return false;
    *view =
        (gs_graph_view){{all->nodes.items, all->nodes.count}, {all->edges.items, all->edges.count}};
    return true;
}

static bool add_polygons(const planet_part *part)
{
    struct gs_agents *all = part->sim->agents;
    const gs_scene *scene = &part->sim->scene;
    const gs_navmesh *mesh = &part->entry->mesh;
    bool room = true;
    for (uint32_t i = 0; room && i < mesh->regions.count; i++) {
        const gs_face *face = &mesh->polygons.list.items[i];
        if (!is_of_planet(part, face->solid))
            continue;
        room = GS_PUSH(all->polygons,
                       (gs_ground_polygon){{NULL, face->count},
                                           gs_way_out_of_entry(part->entry, scene, face->normal),
                                           part->first_region + mesh->regions.items[i]});
        for (uint32_t k = 0; room && k < face->count; k++)
            room = GS_PUSH(all->corners,
                           gs_point_out_of_entry(part->entry, scene,
                                                 gs_face_corners(&mesh->polygons, face)[k]));
    }
    return room;
}

bool gs_sim_navmesh(gs_sim *sim, uint32_t planet, uint32_t kind, gs_navmesh_view *view,
                    gs_error *error)
{
    if (!gs_agents_open(sim, error))
        return false;
    struct gs_agents *all = sim->agents;
    all->polygons.count = all->corners.count = 0;
    if (!visit_parts(sim, planet, kind, add_polygons, error))
        return false;
    for (size_t i = 0, first = 0; i < all->polygons.count;
         first += all->polygons.items[i++].corners.count)
        all->polygons.items[i].corners.items = all->corners.items + first;
    *view = (gs_navmesh_view){{all->polygons.items, all->polygons.count}};
    return true;
}
