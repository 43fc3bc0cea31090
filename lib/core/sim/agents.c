/* Navigation as a part of a world and of a run. */
#include "core/sim/agents.h"

#include "core/sim/parts.h"

#include <stdlib.h>
#include <string.h>

/* Planets and teleporters can only be checked against the finished level. */
static bool check_galaxy(const gs_world *world, gs_error *error)
{
    const gs_navigation_def *def = &world->def.navigation;
    if (def->planets.count == 0 && def->teleporters.count == 0)
        return true;
    gs_scene start;
    gs_galaxy galaxy = {0};
    const bool valid = (gs_scene_init(&start, &world->level) || gs_fail_memory(error)) &&
                       gs_galaxy_init(&galaxy, def, &start, error);
    gs_galaxy_free(&galaxy);
    gs_scene_free(&start);
    return valid;
}

static bool find_target(const gs_world *world, const gs_body_model *body, gs_target *target,
                        gs_error *error)
{
    const unsigned roles = GS_ROLE(GS_BODY) | GS_ROLE(GS_GOAL) | GS_ROLE(GS_OBSTACLE) |
                           GS_ROLE(GS_ZONE) | GS_ROLE(GS_ATTRACTOR);
    const gs_name name = body->def->seek.target;
    *target = (gs_target){GS_BODY, name.text ? gs_world_find(world, GS_BODY, name.text) : GS_NONE};
    if (target->index == body->id)
        return gs_fail(error, name.place, "'%s' cannot seek itself", name.text);
    return !name.text || target->index != GS_NONE ||
           gs_level_resolve(&world->level, roles, name, target, error);
}

static bool list_seekers(gs_world *world, gs_error *error)
{
    struct gs_navigation *navigation = world->navigation = calloc(1, sizeof *navigation);
    if (!navigation)
        return gs_fail_memory(error);
    navigation->review_ticks = (int64_t)gs_max(floor(world->def.rate / 2), 1);
    navigation->seeker_of = malloc(world->bodies.count * sizeof *navigation->seeker_of);
    if (!navigation->seeker_of)
        return gs_fail_memory(error);
    for (uint32_t id = 0; id < world->bodies.count; id++) {
        const gs_body_model *body = &world->bodies.items[id];
        const bool seeks = body->def->seek.given;
        gs_target target;
        navigation->seeker_of[id] = seeks ? (uint32_t)navigation->bodies.count : GS_NONE;
        if (seeks && !find_target(world, body, &target, error))
            return false;
        if (seeks && !(GS_PUSH(navigation->bodies, id) && GS_PUSH(navigation->targets, target)))
            return gs_fail_memory(error);
    }
    return true;
}

static bool prepare(gs_world *world, gs_error *error)
{
    bool any = false;
    for (size_t i = 0; !any && i < world->bodies.count; i++)
        any = world->bodies.items[i].def->seek.given;
    return check_galaxy(world, error) && (!any || list_seekers(world, error));
}

static void release(gs_world *world)
{
    struct gs_navigation *navigation = world->navigation;
    if (!navigation)
        return;
    free(navigation->targets.items);
    free(navigation->bodies.items);
    free(navigation->seeker_of);
    free(navigation);
}

static size_t seeker_count(const gs_sim *sim)
{
    return sim->world->navigation ? sim->world->navigation->bodies.count : 0;
}

const gs_agent *gs_agent_of(const gs_sim *sim, uint32_t body)
{
    const struct gs_navigation *navigation = sim->world->navigation;
    if (!navigation || body >= sim->world->bodies.count || navigation->seeker_of[body] == GS_NONE)
        return NULL;
    return &sim->agents->agents[navigation->seeker_of[body]];
}

static void free_agents(gs_sim *sim)
{
    struct gs_agents *all = sim->agents;
    if (!all)
        return;
    for (size_t i = 0; all->agents && i < seeker_count(sim); i++)
        free(all->agents[i].follower.route.items);
    free(all->edges.items);
    free(all->nodes.items);
    free(all->reached.items);
    free(all->teleporters.items);
    free(all->agent_path.items);
    free(all->path.items);
    free(all->asked.items);
    free(all->meshes);
    gs_router_free(&all->router);
    gs_scene_free(&all->surveyed);
    free(all->agents);
    free(all);
    sim->agents = NULL;
}

bool gs_agents_open(gs_sim *sim, gs_error *error)
{
    if (sim->agents)
        return true;
    const gs_world *world = sim->world;
    sim->agents = calloc(1, sizeof *sim->agents);
    if (!sim->agents)
        return gs_fail_memory(error);
    if (gs_atlas_init(&sim->agents->router.atlas, &world->level, &world->rules,
                      &world->def.navigation, error))
        return true;
    free_agents(sim);
    return false;
}

/* A planet that changes is charted afresh at most this often, and for all its agents at once. */
static bool renew_survey(gs_sim *sim)
{
    struct gs_agents *all = sim->agents;
    if (sim->tick % sim->world->navigation->review_ticks != 0 && !sim->switched)
        return true;
    const uint64_t stamp = gs_scene_stamp(&sim->scene);
    const bool same = stamp == all->stamp;
    all->stamp = stamp;
    return same || gs_scene_copy(&all->surveyed, &sim->scene);
}

bool gs_agents_step(gs_sim *sim, gs_error *error)
{
    if (!sim->world->navigation)
        return true;
    if (!renew_survey(sim))
        return gs_fail_memory(error);
    const gs_atlas *atlas = &sim->agents->router.atlas;
    for (size_t i = 0; i < seeker_count(sim) && gs_atlas_is_sound(atlas); i++)
        gs_agent_step(sim, i);
    return gs_atlas_is_sound(atlas) || gs_fail_memory(error);
}

static bool start(gs_sim *sim, gs_error *error)
{
    if (!sim->world->navigation)
        return true;
    if (!gs_agents_open(sim, error))
        return false;
    struct gs_agents *all = sim->agents;
    all->agents = calloc(seeker_count(sim), sizeof *all->agents);
    all->meshes = calloc(2 * seeker_count(sim), sizeof *all->meshes);
    if (!all->agents || !all->meshes || !gs_scene_init(&all->surveyed, &sim->world->level))
        return gs_fail_memory(error);
    return gs_agents_step(sim, error);
}

static bool copy_agent(gs_agent *to, const gs_agent *from)
{
    gs_route route = to->follower.route;
    const gs_route *wanted = &from->follower.route;
    if (!GS_RESERVE(route, wanted->count + 1))
        return false;
    route.count = wanted->count;
    if (route.count > 0)
        memcpy(route.items, wanted->items, route.count * sizeof *route.items);
    *to = *from;
    to->follower.route = route;
    return true;
}

static bool copy(gs_sim *to, const gs_sim *from)
{
    if (!from->world->navigation)
        return true;
    bool done = to->agents->stamp == from->agents->stamp ||
                gs_scene_copy(&to->agents->surveyed, &from->agents->surveyed);
    to->agents->stamp = from->agents->stamp;
    for (size_t i = 0; done && i < seeker_count(from); i++)
        done = copy_agent(&to->agents->agents[i], &from->agents->agents[i]);
    return done;
}

const gs_part gs_agents_part = {
    .prepare = prepare, .release = release, .start = start, .copy = copy, .free = free_agents};
