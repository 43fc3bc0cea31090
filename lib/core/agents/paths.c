/* The public questions about paths, answered in world coordinates. */
#include "core/agents/agents.h"

#include "base/caps.h"
#include "core/character/character.h"

/* As the `navigation` section and the defaults have it. */
static gs_gait usual_gait(const gs_sim *sim, double radius)
{
    const gs_navigation_def *def = &sim->world->def.navigation;
    gs_body_def usual = gs_default_body();
    if (gs_given(def->max_slope))
        usual.character.walk.max_slope = def->max_slope;
    return gs_gait_of(&usual.character.walk, radius);
}

static void make_default_traveller(gs_sim *sim)
{
    const gs_navigation_def *def = &sim->world->def.navigation;
    const gs_body_def usual = gs_default_body();
    const double radius = gs_given(def->agent_radius) ? def->agent_radius : usual.radius;
    sim->agents->usual_model = (gs_body_model){.radius = radius, .mass = usual.mass, .drag = 1};
    sim->agents->usual_gait = usual_gait(sim, radius);
}

/* The body that was asked about, or else a usual character. */
static gs_traveller traveller(gs_sim *sim, gs_path_options options)
{
    if (sim->agents->usual_model.radius == 0)
        make_default_traveller(sim);
    gs_traveller who = {sim,
                        sim->agents->usual_model,
                        .gait = sim->agents->usual_gait,
                        .identity = {""},
                        .time = sim->scene.time,
                        .sought = GS_NONE};
    const uint32_t body = options.body == GS_NONE ? GS_NONE : gs_body_slot(sim, options.body);
    if (body != GS_NONE) {
        who.model = gs_sim_row(sim, body)->model;
        who.identity = gs_identity_of(sim, body);
        who.gait = who.model.walks ? gs_sim_walker(sim, body).character->gait
                                   : usual_gait(sim, who.model.radius);
    }
    who.model.kind = who.identity.kind = options.kind;
    return who;
}

bool gs_open_key_now(gs_sim *sim, gs_path_options options, gs_navmesh_key *key)
{
    const gs_traveller who = traveller(sim, options);
    return gs_navmesh_key_open(key, &sim->agents->cache, &sim->scene, gs_scene_stamp(&sim->scene),
                               gs_traveller_build(&who));
}

/* `who` is filled in, and must outlast the query. */
static bool open_query(gs_sim *sim, const gs_vec3 ends[2], gs_path_options options,
                       gs_traveller *who, gs_route_query *query, gs_error *error)
{
    if (!gs_agents_open(sim, error) ||
        (options.body != GS_NONE && gs_need_body(sim, options.body, error) == GS_NONE))
        return false;
    *who = traveller(sim, options);
    *query = (gs_route_query){.leaps = options.jumps,
                              .jumps_in = options.jumps || !who->identity.seeks,
                              .gait = &who->gait,
                              gs_try_leap,
                              who};
    return (gs_list_planets(sim) && gs_open_key_now(sim, options, &query->key) &&
            gs_plan_round_zones(who, ends[0], ends[1], query)) ||
           gs_fail_memory(error);
}

static bool had_memory(const gs_sim *sim, const gs_route_query *query, gs_error *error)
{
    return !(sim->agents->cache.out_of_memory || query->key.cache->out_of_memory) ||
           gs_fail_memory(error);
}

static bool check_point(gs_vec3 point, gs_error *error)
{
    return gs_length(point) <= GS_MAX_TRAVEL ||
           gs_fail(error, GS_NOWHERE, "a path needs points within %g of the origin", GS_MAX_TRAVEL);
}

static uint32_t planet_of(const gs_sim *sim, uint32_t item)
{
    return item == GS_NONE ? GS_NONE : sim->agents->planets.planet_of.items[item];
}

/* With each position once. */
static void add_point(gs_path_points *points, gs_path_point point)
{
    gs_path_point *end = points->items + points->count;
    if (points->count > 0 && end[-1].teleporter == GS_NONE && end[-1].zone == GS_NONE &&
        point.length - end[-1].length < 1e-9)
        points->count--;
    points->items[points->count++] = point;
}

/* To run into a zone is no drop. */
static gs_leap_kind leap_from(const gs_route *route, size_t index)
{
    const gs_waypoint *start = index > 0 ? &route->items[index - 1] : NULL;
    return !start || (start->zone != GS_NONE && start->leap == GS_LEAP_DROP) ? GS_LEAP_NONE
                                                                             : start->leap;
}

/* Fills in a path's points from a route's, from `first` on. */
static bool publish(const gs_sim *sim, const gs_route *route, size_t first, gs_path_points *points,
                    gs_path *path, gs_error *error)
{
    const gs_scene *scene = &sim->scene;
    points->count = 0;
    if (!GS_RESERVE(*points, 2 * route->count + 1))
        return gs_fail_memory(error);
    gs_spot last = {0};
    for (size_t i = first; i < route->count; i++) {
        const gs_waypoint *point = &route->items[i];
        /* After a zone comes the place that the agent steers for, and then where it comes down. */
        if (i > 1 && point[-2].zone != GS_NONE)
            continue;
        const gs_spot spot = {gs_point_in_world(scene, point->item, point->position),
                              gs_way_in_world(scene, point->item, point->normal)};
        const uint32_t planet = planet_of(sim, point->item);
        path->length = point->length - route->items[first].length;
        gs_vec3 crease;
        if (i > first && point->creased && gs_find_crease(&last, &spot, &crease))
            add_point(points, (gs_path_point){
                                  crease, gs_unit_or(gs_add(last.normal, spot.normal), spot.normal),
                                  path->length - gs_distance(crease, spot.foot), planet, GS_NONE,
                                  .zone = GS_NONE});
        add_point(points,
                  (gs_path_point){spot.foot, spot.normal, path->length, planet, point->teleporter,
                                  leap_from(route, i),
                                  i > 0 ? gs_scene_public_id(scene, point[-1].zone) : GS_NONE});
        last = spot;
    }
    path->points.items = points->items;
    path->points.count = points->count;
    return true;
}

bool gs_sim_path_for(gs_sim *sim, gs_vec3 from, gs_vec3 to, gs_path_options options, gs_path *path,
                     gs_error *error)
{
    gs_traveller who;
    gs_route_query query;
    if (!check_point(from, error) || !check_point(to, error) ||
        !open_query(sim, (gs_vec3[]){from, to}, options, &who, &query, error))
        return false;
    struct gs_agents *all = sim->agents;
    gs_standpoint start;
    gs_standpoint end;
    const bool has_start = gs_find_standpoint(&query.key, from, 0, &start);
    const bool has_end = gs_find_standpoint(&query.key, to, 0, &end);
    *path = (gs_path){GS_PATH_FOUND, planet_of(sim, start.item), planet_of(sim, end.item)};
    if (!has_start || !has_end)
        path->status = start.item == GS_NONE ? GS_PATH_NO_PLANET
                       : has_start           ? GS_PATH_END_BLOCKED
                                             : GS_PATH_START_BLOCKED;
    else if (!gs_find_route(&all->router, &query, &start, (gs_destination){&end}, &all->asked))
        path->status = GS_PATH_NO_ROUTE;
    return had_memory(sim, &query, error) &&
           (path->status != GS_PATH_FOUND || publish(sim, &all->asked, 0, &all->path, path, error));
}

bool gs_sim_path(gs_sim *sim, gs_vec3 from, gs_vec3 to, uint32_t kind, gs_path *path,
                 gs_error *error)
{
    return gs_sim_path_for(sim, from, to, (gs_path_options){kind, GS_NONE}, path, error);
}

static bool is_on_planets(const gs_sim *sim, const gs_route *route)
{
    for (size_t i = 0; i < route->count; i++)
        if (route->items[i].item >= sim->scene.slots ||
            planet_of(sim, route->items[i].item) == GS_NONE)
            return false;
    return gs_route_is_in(&sim->scene, route);
}

bool gs_sim_agent_path(gs_sim *sim, uint32_t body, gs_path *path, int64_t *planned, gs_error *error)
{
    const gs_agent *agent = gs_agent_of(sim, gs_body_slot(sim, body));
    *path = (gs_path){GS_PATH_NO_ROUTE, GS_NONE, GS_NONE};
    *planned = agent ? agent->planned : -1;
    if (!agent || agent->review == 0)
        return true;
    if (!gs_agents_open(sim, error) || !(gs_list_planets(sim) || gs_fail_memory(error)))
        return false;
    const gs_route route = gs_stored_route(sim, agent);
    if (!is_on_planets(sim, &route))
        return true;
    const size_t next = agent->next;
    const size_t first = agent->planned == gs_sim_tick(sim) || next == 0 ? 0 : next - 1;
    *path = (gs_path){
        agent->status,
        planet_of(sim, route.count > 0 ? route.items[first].item : agent->plan_start.item),
        planet_of(sim, agent->target.item)};
    return publish(sim, &route, first, &sim->agents->agent_path, path, error);
}

static void mark_planets(const gs_sim *sim, const gs_standpoint *reached, bool *planets)
{
    const gs_navmesh_entry *entry = reached->entry;
    const gs_navmesh *mesh = &entry->mesh;
    if (entry->bare)
        planets[planet_of(sim, mesh->solids.items[0].item)] = true;
    for (size_t i = 0; !entry->bare && i < mesh->regions.count; i++)
        if (mesh->regions.items[i] == gs_stand_region(entry, &reached->stand))
            planets[planet_of(sim, mesh->solids.items[mesh->polygons.list.items[i].solid].item)] =
                true;
}

bool gs_sim_reach_for(gs_sim *sim, gs_vec3 from, gs_path_options options, gs_reach *reach,
                      gs_error *error)
{
    gs_traveller who;
    gs_route_query query;
    if (!check_point(from, error) ||
        !open_query(sim, (gs_vec3[]){from, from}, options, &who, &query, error))
        return false;
    struct gs_agents *all = sim->agents;
    const size_t teleporter_count = all->cache.galaxy.gate_count / 2;
    if (!GS_RESERVE(all->reached, all->planets.planets.count + teleporter_count + 1))
        return gs_fail_memory(error);
    bool *planets = all->reached.items;
    bool *teleporters = planets + all->planets.planets.count;
    for (bool *reached = planets; reached < teleporters + teleporter_count; reached++)
        *reached = false;
    gs_standpoint start;
    const bool stands = gs_find_standpoint(&query.key, from, 0, &start);
    *reach = (gs_reach){stands                  ? GS_PATH_FOUND
                        : start.item == GS_NONE ? GS_PATH_NO_PLANET
                                                : GS_PATH_START_BLOCKED,
                        planet_of(sim, start.item),
                        {planets, all->planets.planets.count},
                        {teleporters, teleporter_count}};
    gs_router *router = &all->router;
    gs_router_clear(router);
    if (stands)
        gs_find_reach(router, &query, &start, (gs_destination){0});
    if (!had_memory(sim, &query, error))
        return false;
    for (size_t i = 0; i < router->regions.count; i++)
        mark_planets(sim, &router->regions.items[i].place, planets);
    for (size_t i = 0; i < router->links.count; i++)
        if (router->links.items[i].gate != GS_NONE)
            teleporters[router->links.items[i].gate / 2] |=
                router->links.items[i].state == GS_LINK_TAKEN;
    return true;
}

bool gs_sim_reach(gs_sim *sim, gs_vec3 from, uint32_t kind, gs_reach *reach, gs_error *error)
{
    return gs_sim_reach_for(sim, from, (gs_path_options){kind, GS_NONE}, reach, error);
}
