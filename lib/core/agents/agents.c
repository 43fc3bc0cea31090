#include "core/agents/agents.h"

#include "base/digest.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"
#include "core/state/log.h"

#include <string.h>

/* This many with one target share one search of the whole mesh, which costs about as much as all
 * their own searches. */
enum { SHARING_AGENTS = 32 };

/* A body of that name comes first. */
#define TARGET_ROLES                                                                               \
    (GS_ROLE(GS_BODY) | GS_ROLE(GS_GOAL) | GS_ROLE(GS_OBSTACLE) | GS_ROLE(GS_ZONE) |               \
     GS_ROLE(GS_ATTRACTOR))

static bool name_teleporters(gs_world *world, gs_error *error)
{
    gs_level *level = &world->level;
    for (uint32_t i = 0; i < world->def.navigation.teleporters.count; i++) {
        gs_teleporter_def *def = (gs_teleporter_def *)&world->def.navigation.teleporters.items[i];
        if (def->name && !def->name[0])
            return gs_fail(error, def->place, "the name of a teleporter cannot be empty");
        def->name = gs_level_name(level, GS_TELEPORTER, (gs_name){def->name, def->place}, i, error);
        if (!def->name)
            return false;
    }
    return true;
}

static bool check_galaxy(const gs_world *world, gs_error *error)
{
    const gs_navigation_def *def = &world->def.navigation;
    if (def->planets.count == 0 && def->teleporters.count == 0)
        return true;
    gs_scene start;
    gs_galaxy galaxy = {0};
    const bool valid = (gs_scene_init(&start, &world->level, NULL) || gs_fail_memory(error)) &&
                       gs_galaxy_init(&galaxy, def, &start, error);
    gs_galaxy_free(&galaxy);
    gs_scene_free(&start);
    return valid;
}

static bool check_target(const gs_world *world, uint32_t body, gs_error *error)
{
    const gs_body_script *script = world->bodies.items[body].script;
    if (!script || !script->seek.given || !script->seek.target.text)
        return true;
    const gs_name name = script->seek.target;
    gs_target target;
    if (gs_world_find(world, GS_BODY, name.text) == body)
        return gs_fail(error, name.place, "'%s' cannot seek itself", name.text);
    return gs_level_resolve(&world->level, TARGET_ROLES, name, &target, error);
}

bool gs_agents_finish(gs_world *world, gs_error *error)
{
    bool valid = name_teleporters(world, error) && check_galaxy(world, error);
    for (uint32_t body = 0; valid && world->has_agents && body < world->bodies.count; body++)
        valid = check_target(world, body, error);
    return valid;
}

bool gs_agent_find_target(const gs_sim *sim, const gs_seek_def *seek, gs_party *target,
                          gs_error *error)
{
    gs_target found = {GS_BODY, gs_sim_find(sim, GS_BODY, seek->target.text)};
    if (seek->target.text && found.index == GS_NONE &&
        !gs_sim_resolve(sim, TARGET_ROLES, seek->target, &found, error))
        return false;
    *target = seek->target.text ? (gs_party){found.role, found.index} : GS_NOBODY;
    return true;
}

bool gs_agent_make(gs_sim *sim, uint32_t body)
{
    const gs_ref piece = gs_block_alloc(&sim->block, sizeof(gs_agent));
    if (!piece)
        return false;
    gs_sim_row(sim, body)->model.agent = piece;
    gs_agent *agent = gs_block_at(&sim->block, piece);
    agent->planned = -1;
    return gs_agent_find_target(sim, &gs_sim_source(sim, body)->script->seek, &agent->sought, NULL);
}

void gs_agent_release(gs_sim *sim, gs_ref piece, size_t size)
{
    if (!piece)
        return;
    gs_agent *agent = gs_block_at(&sim->block, piece);
    gs_block_release_array(&sim->block, &agent->route, sizeof(gs_waypoint));
    gs_block_release(&sim->block, piece, size);
}

gs_agent *gs_agent_of(const gs_sim *sim, uint32_t body)
{
    const gs_body_model *model = body == GS_NONE ? NULL : &gs_sim_row(sim, body)->model;
    return model && model->seeks && model->agent ? gs_block_at(&sim->block, model->agent) : NULL;
}

void gs_agents_free(struct gs_agents *all)
{
    if (!all)
        return;
    gs_free(all->corners.items);
    gs_free(all->polygons.items);
    gs_free(all->node_of.items);
    gs_free(all->edges.items);
    gs_free(all->nodes.items);
    gs_free(all->reached.items);
    gs_free(all->teleporters.items);
    gs_free(all->agent_path.items);
    gs_free(all->path.items);
    gs_free(all->planets.by_group.items);
    gs_free(all->planets.planet_of.items);
    gs_free(all->planets.items.items);
    gs_free(all->planets.planets.items);
    gs_free(all->crowd_places.items);
    gs_crowd_view_free(&all->crowd);
    gs_free(all->targets.items);
    gs_free(all->seekers.items);
    gs_scene_free(&all->surveyed);
    gs_free(all->locks.items);
    gs_free(all->members.items);
    gs_free(all->stopovers.items);
    gs_free(all->kept.items);
    gs_sim_free(all->dry_run);
    gs_free(all->ways.items);
    gs_sim_free(all->planning);
    gs_sim_free(all->trial);
    gs_free(all->asked.items);
    gs_router_free(&all->router);
    gs_navmesh_cache_free(&all->cache);
    gs_free(all);
}

static bool renew_cache(gs_sim *sim, gs_error *error)
{
    struct gs_agents *all = sim->agents;
    gs_navmesh_cache_free(&all->cache);
    all->router.search.out_of_memory = false;
    all->rules = sim->rules;
    all->has_cache = gs_navmesh_cache_init(&all->cache, &sim->world->level, &all->rules,
                                           &sim->world->def.navigation, error);
    return all->has_cache;
}

bool gs_agents_open(gs_sim *sim, gs_error *error)
{
    if (!sim->agents && !(sim->agents = gs_calloc(1, sizeof *sim->agents)))
        return gs_fail_memory(error);
    struct gs_agents *all = sim->agents;
    const uint64_t freed_meshes = sim->scene.freed_meshes + all->surveyed.freed_meshes;
    if (all->has_cache && all->freed_meshes != freed_meshes)
        gs_navmesh_cache_forget_changes(&all->cache);
    all->freed_meshes = freed_meshes;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false alarm only costs time
    const bool same_rules = memcmp(&all->rules, &sim->rules, sizeof all->rules) == 0;
    return (all->has_cache && same_rules && !all->cache.out_of_memory) || renew_cache(sim, error);
}

static int64_t review_ticks(const gs_world *world)
{
    return (int64_t)gs_max(floor(world->def.rate / 2), 1);
}

/* A planet that moves is meshed afresh at most every half second, and for all its agents at once.
 */
static bool renew_survey(gs_sim *sim)
{
    const gs_scene *scene = &sim->scene;
    gs_survey_state *survey = &gs_state(sim)->survey;
    if (survey->taken && survey->level_stamp == scene->stamp && !sim->switched &&
        gs_sim_tick(sim) % review_ticks(sim->world) != 0)
        return true;
    survey->taken = true;
    survey->time = scene->time;
    survey->stamp = gs_scene_stamp(scene) + gs_sim_rules_hash(sim);
    survey->level_stamp = scene->stamp;
    gs_block_array *poses = &survey->poses;
    poses->count = 0;
    for (uint32_t i = 0; poses && i < gs_state(sim)->level.changes.count; i++) {
        const gs_item_change change =
            ((gs_item_change *)gs_block_at(&sim->block, gs_state(sim)->level.changes.items))[i];
        if (!change.drive)
            continue;
        const gs_surveyed_pose pose = {gs_scene_mover(scene, change.slot)->pose, change.slot};
        poses = gs_block_extend(&sim->block, poses, &pose, 1, sizeof pose);
    }
    return poses != NULL;
}

static bool follow_survey(gs_sim *sim)
{
    struct gs_agents *all = sim->agents;
    gs_scene *scene = &all->surveyed;
    const gs_survey_state *survey = &gs_state(sim)->survey;
    if (scene->level && all->surveyed_stamp == survey->stamp)
        return true;
    bool done = (scene->level || gs_scene_init(scene, &sim->world->level, &sim->block)) &&
                gs_scene_sync(scene) && gs_scene_seek(scene, survey->time);
    const gs_surveyed_pose *poses = gs_block_at(&sim->block, survey->poses.items);
    for (size_t i = 0; done && i < survey->poses.count; i++)
        done = gs_scene_pose(scene, (uint32_t)poses[i].slot, poses[i].pose);
    if (done && survey->poses.count > 0)
        gs_scene_follow_clusters(scene);
    all->surveyed_stamp = survey->stamp;
    if (!done) {
        gs_scene_free(scene);
        *scene = (gs_scene){.freed_meshes = scene->freed_meshes + 1};
    }
    return done;
}

/* Notes which agents share their target with many. */
static bool count_targets(gs_sim *sim)
{
    struct gs_agents *all = sim->agents;
    const gs_ids *seekers = &sim->roster.seekers;
    if (all->seekers.count == seekers->count && all->roster_version == sim->roster.version)
        return true;
    if (!GS_RESERVE(all->seekers, seekers->count) || !GS_RESERVE(all->targets, seekers->count))
        return false;
    gs_queue_entry *targets = all->targets.items;
    for (uint32_t i = 0; i < seekers->count; i++) {
        const gs_party sought = gs_agent_of(sim, seekers->items[i])->sought;
        const gs_vec3 *point = &gs_sim_source(sim, seekers->items[i])->script->seek.point;
        const uint64_t hash = sought.id == GS_NONE ? gs_digest(point, sizeof *point)
                                                   : gs_hash(sought.role, sought.id);
        all->seekers.items[i].target = hash | 1;
        targets[i] = (gs_queue_entry){(double)(hash >> 11), i};
    }
    gs_sort(targets, seekers->count, sizeof *targets, gs_queue_precedes);
    for (size_t first = 0, end = 0; first < seekers->count; first = end) {
        while (end < seekers->count && targets[end].key == targets[first].key)
            end++;
        for (size_t i = first; i < end; i++)
            all->seekers.items[targets[i].id].shared = end - first >= SHARING_AGENTS;
    }
    all->seekers.count = seekers->count;
    all->roster_version = sim->roster.version;
    return true;
}

gs_traveller gs_traveller_of(gs_sim *sim, uint32_t body)
{
    const gs_actor actor = gs_sim_walker(sim, body);
    return (gs_traveller){sim,
                          *actor.model,
                          actor.character->gait,
                          gs_identity_of(sim, body),
                          sim->scene.time,
                          GS_NONE,
                          actor.model->scripted};
}

gs_walker_build gs_body_build(const gs_sim *sim, const gs_body_model *model, const gs_gait *gait)
{
    return gs_walker_for(
        &sim->world->def.navigation,
        (gs_walker_build){model->radius, gait->slope_cosine, gait->step_height, model->kind});
}

/* False if it has been removed, or there never was one. */
static bool locate_target(const gs_sim *sim, gs_agent_job *job)
{
    const gs_party sought = job->agent->sought;
    job->target = job->seek->point;
    if (sought.id == GS_NONE)
        return gs_given(job->target.x);
    const uint32_t slot = sought.role == GS_BODY ? gs_body_slot(sim, sought.id)
                                                 : gs_scene_slot(&sim->scene, sought.id);
    if (slot == GS_NONE)
        return false;
    job->target_body = sought.role == GS_BODY ? &gs_sim_row(sim, slot)->state : NULL;
    job->target_radius = job->target_body ? gs_sim_row(sim, slot)->model.radius : 0;
    job->target =
        job->target_body ? job->target_body->position : gs_scene_shape(&sim->scene, slot)->position;
    return true;
}

static void give_up(const gs_agent_job *job)
{
    if (job->agent->status == GS_PATH_FOUND && !job->agent->near)
        gs_log_event(job->worker, job->actor, GS_EVENT_UNREACHABLE, job->agent->sought, 1);
    job->agent->status = GS_PATH_NO_ROUTE;
    job->agent->leap = GS_LEAP_IDLE;
    job->agent->route.count = job->agent->next = 0;
    job->actor.character->wish = GS_ZERO;
}

void gs_agent_read_events(gs_sim *sim, uint32_t body)
{
    const gs_body_model *model = &gs_sim_row(sim, body)->model;
    gs_agent *agent = gs_block_at(&sim->block, model->agent);
    if (agent->leap == GS_LEAP_IDLE || agent->leap == GS_LEAP_ENTERED)
        return;
    const uint32_t zone = gs_stored_route(sim, agent).items[agent->next].zone;
    if (!gs_scene_has(&sim->scene, zone))
        return;
    gs_sim_collect_events(sim);
    for (size_t i = 0; i < sim->events.count; i++) {
        if (gs_event_enters(&sim->events.items[i], model->id,
                            gs_scene_public_id(&sim->scene, zone))) {
            agent->leap = GS_LEAP_ENTERED;
            agent->leap_end = gs_sim_tick(sim) + gs_world_tick_at(sim->world, GS_LONGEST_FLIGHT);
        }
    }
}

static bool add_zones(void *traveller, gs_vec3 from, gs_vec3 to, gs_route_query *query)
{
    return gs_plan_round_zones(traveller, from, to, query);
}

/* False when memory runs out. */
static bool step_agent(gs_sim *sim, size_t seeker)
{
    struct gs_agents *all = sim->agents;
    const gs_run_state *state = gs_state(sim);
    const uint32_t body = sim->roster.seekers.items[seeker];
    const gs_body_source *source = gs_sim_source(sim, body);
    const gs_actor actor = gs_sim_walker(sim, body);
    gs_agent *agent = gs_agent_of(sim, body);
    gs_seeker_notes *notes = &all->seekers.items[seeker];
    gs_traveller who = gs_traveller_of(sim, body);
    gs_follower follower = {gs_stored_route(sim, agent), agent->next};
    const gs_waypoint *stored = follower.route.items;
    gs_agent_job job = {.agent = agent,
                        .follower = &follower,
                        .new_route = &all->asked,
                        .worker = sim->workers,
                        .actor = actor,
                        .name = source->name,
                        .seek = &source->script->seek,
                        .pace = 1,
                        .router = &all->router,
                        .query = {.shared = notes->shared,
                                  .leaps = source->script->seek.jumps,
                                  .jumps_in = source->script->seek.jumps,
                                  .gait = &who.gait,
                                  gs_try_leap,
                                  &who},
                        .add_zones = add_zones,
                        .seed = (uint64_t)sim->world->def.seed,
                        .tick = state->tick,
                        .review_ticks = review_ticks(sim->world)};
    notes->room = 0;
    gs_agent_read_events(sim, body);
    const bool has_target = locate_target(sim, &job);
    if (gs_has_patrol_or_sight(job.seek)) {
        gs_patrol_choose_target(&job, has_target);
    } else if (!has_target) {
        give_up(&job);
        return true;
    }
    if (!gs_navmesh_key_open(&job.query.key, &all->cache, &all->surveyed, state->survey.stamp,
                             gs_traveller_build(&who)))
        return false;
    notes->room = gs_agent_step(&job);
    notes->bearing = gs_sub(job.target, actor.state->position);
    const gs_route *route = &follower.route;
    agent->next = (uint32_t)follower.next;
    agent->route.count = route->items == stored ? (uint32_t)route->count : 0;
    return !all->cache.out_of_memory &&
           (route->items == stored || gs_block_extend(&sim->block, &agent->route, route->items,
                                                      route->count, sizeof *route->items));
}

bool gs_agents_step(gs_sim *sim, gs_error *error)
{
    const size_t count = sim->roster.seekers.count;
    if (count == 0)
        return true;
    if (!gs_agents_open(sim, error))
        return false;
    bool done =
        renew_survey(sim) && follow_survey(sim) && count_targets(sim) && gs_agents_open(sim, error);
    for (size_t i = 0; done && i < count; i++)
        done = step_agent(sim, i);
    return (done && gs_agents_avoid(sim)) || gs_fail_memory(error);
}
